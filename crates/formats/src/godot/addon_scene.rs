//! The scene that plays an effect with Sparkloom's add-on.

use sparkloom_core::Effect;

use super::dimensions;
use super::scene::{Properties, Scene, quoted};
use crate::export::Output;
use crate::{Exported, Target};

/// Writes the scene that plays the bundle whose effect is in `NAME.json` with the add-on.
pub(crate) fn runtime_scene(effect: &Effect, name: &str, is_one_shot: bool) -> Exported {
    let (mut output, mut scene) = (Output::new(name, Target::Godot), Scene::default());
    let mut root = Properties::default();
    root.set("effect", scene.external("SparkloomEffect", &format!("{name}.json")))
        .set("one_shot", is_one_shot);
    let class = format!("SparkloomEffect{}", dimensions(effect.space));
    scene.node(&output.stem, &class, &root);
    let file = output.text(None, "tscn", scene.text());
    output.finish(&format!(
        "Put Sparkloom's add-on in addons/sparkloom of a project in Godot 4.3 or later, and copy these files into any one \
         folder of it. Drag {file} into a scene, or play the effect once and forget it:

    {class}.spawn(preload({}), self, position)",
        quoted(&format!("res://effects/{name}.json"))
    ))
}
