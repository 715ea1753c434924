//! What a system's particles bounce off.

use glam::DVec3;
use sparkloom_core::Effect;
use sparkloom_core::model::{Body, Collider, ColliderKind, Emitter, Plane, Range};

use super::curves;
use super::system::System;
use super::tree::Node;
use super::yaml::Read;
use crate::import::hierarchy::{part_name, vector};
use crate::import::{looks, parts, tracks};
use crate::report::Notes;

/// Says whether they have anything to hit.
pub(super) fn apply(
    system: &System<'_>,
    nodes: &[Node<'_>],
    emitter: &mut Emitter,
    effect: &mut Effect,
    notes: &mut Notes<'_>,
) -> bool {
    let Some(module) = system.module("Collision") else { return false };
    // An old file has plain numbers, under other names.
    let share = |new: &str, old: &str, default: f64| {
        tracks::mean(&curves::track(&module[new], module[old].number(default))).clamp(0.0, 1.0)
    };
    let (dampen, life_loss) =
        (share("m_Dampen", "dampen", 0.0), share("m_EnergyLossOnCollision", "energyLossOnCollision", 0.0));
    let old_slots = (0..6).map(|index| &module[format!("plane{index}")]);
    let references = module["m_Planes"].items().iter().chain(old_slots).take(16).filter_map(Read::reference);
    let planes = references.filter_map(|plane| nodes.iter().find(|node| node.transform_id == plane.id));
    let mut planes: Vec<_> = planes
        .map(|node| (part_name(node.name), node.global.translation, node.global.matrix3.y_axis))
        .collect();
    if module["type"].whole(0) == 1 || planes.is_empty() {
        let height = (system.node.global.translation.y - 1.0).min(0.0);
        notes.approximated(
            "CollisionModule",
            format!("the colliders are not in the prefab; a floor at y = {height:.2} is used instead"),
        );
        planes = vec![("floor".to_owned(), DVec3::Y * height, DVec3::Y)];
    }
    notes.approximated_if(dampen > 0.0, "m_Dampen", "dampening reduces the bounce, and becomes friction");
    let kills_by_speed =
        module["minKillSpeed"].number(0.0) > 0.0 || module["maxKillSpeed"].number(10_000.0) < 1000.0;
    notes.dropped_if(kills_by_speed, "minKillSpeed", "particles are not killed by their speed");
    let radius = module["radiusScale"].number(0.0);
    emitter.body =
        (radius > 0.05).then(|| Body { radius: Range::fixed(radius), mutual: false, ..Body::default() });
    let mut has_collider = false;
    for (name, position, normal) in planes {
        let plane = Plane {
            position: vector(position),
            normal: vector(looks::rounded(normal.normalize_or(DVec3::Y))),
            ..Plane::default()
        };
        let collider = Collider {
            name,
            bounce: share("m_Bounce", "bounce", 1.0) * (1.0 - dampen),
            friction: dampen,
            life_loss: if life_loss < 1.0 { life_loss } else { 0.0 },
            die: life_loss == 1.0,
            ..ColliderKind::Plane(plane).into()
        };
        let is_added = parts::share(&mut effect.colliders, collider, &emitter.name, |own| &mut own.affects);
        notes.dropped_if(!is_added, "CollisionModule", parts::FULL);
        has_collider |= is_added;
    }
    has_collider
}
