//! What a scene has beside its particles, and what its animations do that an effect cannot.

use std::collections::{BTreeMap, BTreeSet};

use sparkloom_core::Effect;
use sparkloom_core::model::Glow;

use super::Scene;
use super::channel::Channel;
use super::placement::MOVING;
use super::system::System;
use super::tree::Tree;
use crate::import::looks;
use crate::report::Notes;

/// Parts of the names of the classes that draw something by themselves.
const DRAWN: [&str; 11] = [
    "Sprite",
    "MeshInstance",
    "Line2D",
    "Polygon2D",
    "Decal",
    "CSG",
    "TileMap",
    "GridMap",
    "TextureRect",
    "FogVolume",
    "CanvasModulate",
];

fn is_light(class: &str) -> bool {
    ["Light", "Light2D", "Light3D"].iter().any(|ending| class.ends_with(ending))
}

fn is_drawn(class: &str) -> bool {
    DRAWN.iter().any(|part| class.contains(part))
}

/// Says which visible nodes are not part of the effect.
pub(super) fn left_out(tree: &Tree) -> Option<String> {
    let mut counts = BTreeMap::new();
    for node in tree.of_class(|class| is_drawn(class) || is_light(class)) {
        *counts.entry(&tree.settings(node).class).or_insert(0) += 1;
    }
    let list: Vec<_> =
        counts.iter().take(12).map(|(class, count)| format!("{count} {}", class.escape_debug())).collect();
    counts
        .keys()
        .any(|class| is_drawn(class))
        .then(|| format!("only the scene's particles are imported, not its other nodes: {}", list.join(", ")))
}

/// Gives the effect the scene's glow, and reports the effect's lights.
pub(super) fn apply(scene: &Scene<'_>, systems: &[usize], effect: &mut Effect, notes: &mut Notes<'_>) {
    let tree = scene.tree;
    let environments = tree.of_class(|class| class == "WorldEnvironment").into_iter();
    let mut environments =
        environments.filter_map(|node| scene.loader.open(tree.settings(node).get("environment")).ok()?);
    if let Some(environment) = environments.find(|environment| environment.is_on("glow_enabled", false)) {
        effect.glow =
            Some(Glow { threshold: environment.number("glow_hdr_threshold", 1.0), ..Glow::default() });
        notes.approximated("glow_enabled", "the effect's own glow replaces the environment's");
    }
    let is_sorted = |node: usize| {
        tree.settings(node).is_on("y_sort_enabled", false) || tree.settings(node).class == "YSort"
    };
    let sorted = systems.iter().filter(|&&node| tree.nodes[node].parent.is_some_and(is_sorted));
    notes.dropped_if(sorted.count() > 1, "y_sort_enabled", "emitters are drawn in the order of the tree");
    let placing: BTreeSet<_> = systems.iter().flat_map(|&node| scene.placing(node)).collect();
    for remote in tree.of_class(|class| class.starts_with("RemoteTransform")) {
        let path = tree.settings(remote).get("remote_path").text();
        let is_driving =
            !path.is_empty() && tree.find(remote, path).is_some_and(|node| placing.contains(&node));
        notes.dropped_if(is_driving, "remote_path", "the node stays where it was saved");
    }
    // In an actor or a level, a light is that scene's own, as its sprites and meshes are.
    let is_only_an_effect = tree.of_class(is_drawn).is_empty();
    let is_of_effect = |light: &usize| {
        is_only_an_effect || tree.lineage(*light).any(|node| node > 0 && systems.contains(&node))
    };
    for light in tree.of_class(is_light).into_iter().take(256).filter(is_of_effect) {
        looks::glow_for_light(effect, &tree.settings(light).class, notes);
    }
}

/// Reports what a node and its ancestors have that an emitter cannot, such as most animated properties.
pub(super) fn report_unsupported(system: &System<'_>, notes: &mut Notes<'_>) {
    let scene = system.scene;
    let is_set = |node: usize, key: &str| scene.tree.settings(node).number(key, 0.0) != 0.0;
    notes.dropped_if(
        is_set(system.index, "interp_to_end"),
        "interp_to_end",
        "particles age at their normal speed",
    );
    for node in scene.placing(system.index) {
        notes.dropped_if(is_set(node, "skew"), "skew", "a group cannot be sheared");
        let mut spans = scene.moving_channels(node).map(Channel::span);
        let is_mixed = spans.next().is_some_and(|first| spans.any(|span| span != first));
        notes.approximated_if(
            is_mixed,
            "AnimationPlayer",
            "all animations that move a node use the longest one's timing",
        );
    }
    for node in scene.tree.lineage(system.index) {
        let is_own = node == system.index;
        for channel in scene.playing.channels(node) {
            let property = channel.whole_property();
            let is_kept = MOVING.contains(&property)
                || ["emitting", "amount_ratio", "modulate", "self_modulate"].contains(&property);
            let moves =
                property == "skew" || property.starts_with("global_") || property.starts_with("rect_");
            let matters = if property == "visible" { channel.changes() } else { is_own || moves };
            notes.dropped_if(matters && !is_kept, &channel.property, "its keyframes are not played");
        }
    }
}
