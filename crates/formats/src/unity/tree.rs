//! A prefab's game objects, each with its components, in right-handed axes.

use std::collections::BTreeMap;

use glam::{DAffine3, DQuat, DVec3, DVec4};
use serde_json::Value;

use super::nesting::Objects;
use super::yaml::{Object, Read, class};
use crate::error::{Parsed, fault};
use crate::import::budget::MAX_TREE_DEPTH;

/// From Unity's left-handed axes to ours, and back.
pub(super) const FLIP_Z: DVec3 = DVec3::new(1.0, 1.0, -1.0);
/// The same, for angles round the axes.
pub(super) const FLIP_TURNS: DVec3 = DVec3::new(-1.0, -1.0, 1.0);

pub(super) struct Node<'a> {
    pub(super) name: &'a str,
    pub(super) parent: Option<usize>,
    /// Whether it and its ancestors are. A root that is not is switched on by the game.
    pub(super) is_active: bool,
    pub(super) local: DAffine3,
    pub(super) local_scale: DVec3,
    pub(super) global: DAffine3,
    pub(super) transform_id: i64,
    pub(super) system: Option<&'a Object>,
    pub(super) renderer: &'a Value,
}

/// In the hierarchy's order, so that a parent comes before its children.
pub(super) fn nodes(objects: &Objects) -> Parsed<Vec<Node<'_>>> {
    let id = |value: &Value| value.reference().map(|reference| reference.id);
    let is_transform = |object: &Object| [class::TRANSFORM, class::RECT_TRANSFORM].contains(&object.class);
    let (mut components, mut children) = (BTreeMap::new(), BTreeMap::<Option<i64>, Vec<&Object>>::new());
    for object in objects.values() {
        if is_transform(object) {
            let father =
                id(&object.body["m_Father"]).filter(|father| objects.get(father).is_some_and(is_transform));
            children.entry(father).or_default().push(object);
        } else if let Some(owner) = id(&object.body["m_GameObject"]) {
            components.insert((owner, object.class), object);
        }
    }
    let roots = children.remove(&None).unwrap_or_default();
    let has_one_root = roots.len() == 1;
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, None::<usize>, 0)).collect();
    let mut nodes: Vec<Node<'_>> = Vec::new();
    while let Some((transform, parent, depth)) = waiting.pop() {
        if depth > MAX_TREE_DEPTH {
            fault!("objects are nested deeper than the limit of {MAX_TREE_DEPTH}");
        }
        let (body, owner) = (&transform.body, id(&transform.body["m_GameObject"]));
        // One whose game object has been removed takes its children with it.
        if owner.is_some_and(|owner| !objects.contains_key(&owner)) {
            continue;
        }
        let game_object = owner.map_or(&Value::Null, |owner| &objects[&owner].body);
        let component = |class: u32| components.get(&(owner?, class)).copied();
        let (is_root, local_scale) =
            (parent.is_none() && has_one_root, body["m_LocalScale"].vector(DVec3::ONE));
        // The root's position is only where it sat in some scene.
        let position = if is_root {
            DVec3::ZERO
        } else {
            body["m_AnchoredPosition"].vector(body["m_LocalPosition"].vector(DVec3::ZERO))
        };
        let turn = (body["m_LocalRotation"].vector(DVec3::ZERO) * FLIP_TURNS)
            .extend(body["m_LocalRotation"]["w"].number(1.0));
        let local = DAffine3::from_scale_rotation_translation(
            local_scale,
            DQuat::from_vec4(turn.normalize_or(DVec4::W)),
            position * FLIP_Z,
        );
        let outer = parent.map(|parent| &nodes[parent]);
        nodes.push(Node {
            name: game_object["m_Name"].text(),
            parent,
            is_active: is_root
                || (game_object["m_IsActive"].is_on(true) && outer.is_none_or(|outer| outer.is_active)),
            local,
            local_scale,
            global: outer.map_or(local, |outer| outer.global * local),
            transform_id: transform.id,
            system: component(class::SYSTEM),
            renderer: component(class::RENDERER).map_or(&Value::Null, |renderer| &renderer.body),
        });
        let listed: BTreeMap<_, _> =
            body["m_Children"].items().iter().filter_map(id).zip(0_usize..).collect();
        let mut own = children.remove(&Some(transform.id)).unwrap_or_default();
        own.sort_by_key(|child| listed.get(&child.id).copied().unwrap_or(usize::MAX));
        waiting.extend(own.into_iter().rev().map(|child| (child, Some(nodes.len() - 1), depth + 1)));
    }
    Ok(nodes)
}
