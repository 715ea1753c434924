//! What a scene has beside its particles, and what its animations do that an effect cannot.

use std::collections::BTreeMap;

use sparkloom_core::Effect;
use sparkloom_core::model::Glow;

use super::Scene;
use super::placement::MOVING;
use super::system::System;
use super::tree::Tree;
use crate::import::looks;
use crate::report::Notes;

/// Parts of the names of the classes that draw something by themselves.
const DRAWN: [&str; 10] = [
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
        .then(|| format!("only its particles are taken, and not its other nodes: {}", list.join(", ")))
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
        notes.approximated("glow_enabled", "the effect's own glow stands in for the environment's");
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

/// Reports the animated properties that are left as they were saved.
pub(super) fn report_keys(system: &System<'_>, notes: &mut Notes<'_>) {
    let scene = system.scene;
    for node in scene.tree.lineage(system.index) {
        let is_own = node == system.index;
        for channel in scene.playing.channels(node) {
            let property = channel.whole_property();
            let is_kept = MOVING.contains(&property)
                || ["emitting", "amount_ratio", "modulate", "self_modulate"].contains(&property);
            let matters = if property == "visible" { channel.changes() } else { is_own };
            notes.dropped_if(matters && !is_kept, &channel.property, "its keys are not played");
        }
    }
}
