//! A Godot 4 scene: a particle node for each pulse, under a root whose script starts them on time.

mod addon_scene;
mod damping;
mod import;
mod look;
mod process;
mod recording;
mod scene;
mod sprite_frames;
mod timing;

use sparkloom_core::Effect;
use sparkloom_core::model::{GodotNodes, Space};

use crate::Error;
use crate::export::profile::is_one_draw;
use crate::export::{Abilities, Drag, Layer, Motion, Output, Quads, Sheet};
use crate::names::{UniqueNames, plain};
pub(crate) use addon_scene::runtime_scene;
pub(crate) use import::read;
pub use recording::{PLAYER_FOLDER, Recording, export_recording, recording_report};
use scene::{Properties, Scene, packed};
pub use sprite_frames::SpriteFrames;

const FLAT: Abilities = Abilities {
    moves: |motion, emitter| match motion {
        // Damping is fitted together with speed and gravity, and nothing else.
        Motion::Drag => {
            is_one_draw(&emitter.drag) && emitter.radial.is_zero() && emitter.tangential.is_zero()
        }
        _ => motion.is_classic(emitter),
    },
    drag: Drag::Always,
    blends: &[],
    also_handles: "follow emission.prewarm look.filter",
    has_3d: true,
    quads: Quads::LikeTheImage,
    splits_colors: false,
};

const DEEP: Abilities = Abilities {
    // In 3D, Godot's tangent goes round the direction of gravity.
    moves: |motion, emitter| motion != Motion::Tangential && (FLAT.moves)(motion, emitter),
    also_handles: "follow emission.prewarm look.filter look.facing look.sorted look.soft look.near_fade look.fogged",
    ..FLAT
};

pub(crate) fn abilities(space: Space) -> &'static Abilities {
    if space == Space::Flat { &FLAT } else { &DEEP }
}

/// The ending of the names of Godot's classes for this space.
fn dimensions(space: Space) -> &'static str {
    if space == Space::Deep { "3D" } else { "2D" }
}

/// Which of the four particle nodes is being written.
#[derive(Clone, Copy)]
struct Kind {
    is_gpu: bool,
    is_deep: bool,
}

pub(crate) fn write(effect: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let kind =
        Kind { is_gpu: effect.export.godot_nodes == GodotNodes::Gpu, is_deep: effect.space == Space::Deep };
    let dimensions = dimensions(effect.space);
    let (mut scene, mut names) = (Scene::default(), UniqueNames::default());
    let script = scene.script(&include_str!("effect.gd").replace("Node2D", &format!("Node{dimensions}")));
    scene.node(&output.stem, &format!("Node{dimensions}"), Properties::default().set("script", script));
    for (order, layer) in layers.iter().enumerate() {
        let mut layer = layer.clone();
        let mut node = look::properties(&mut layer, order, kind, &mut scene, output)?;
        let notes = &mut output.report.on(&layer.emitter.name);
        let process = process::properties(&layer, kind, &mut scene, notes);
        if kind.is_gpu {
            node.set("process_material", scene.resource("ParticleProcessMaterial", &process))
                .set("fixed_fps", 0);
        } else {
            node.extend(&process);
        }
        for timing in timing::nodes(&layer.emitter, kind, notes) {
            let class = format!("{}Particles{dimensions}", if kind.is_gpu { "GPU" } else { "CPU" });
            scene.node(&names.claim(&plain(&layer.emitter.name)), &class, node.clone().extend(&timing));
        }
    }
    Ok(finish(&scene, output))
}

pub(crate) fn write_sheet(sheet: &Sheet, output: &mut Output) -> String {
    let mut scene = Scene::default();
    let [width, height] = sheet.frame_size.map(f64::from);
    let script = scene.script(include_str!("sheet.gd"));
    let cells = sheet.frames.iter().flat_map(|&(page, [x, y])| [page as f64, x.into(), y.into()]);
    let mut root = Properties::default();
    root.set("script", script)
        .number("fps", sheet.fps)
        .set("loops", sheet.loops)
        .set("cells", packed("PackedVector3Array", cells));
    scene.node(&output.stem, "Node2D", &root);
    for layer in &sheet.layers {
        let pages: Vec<_> = layer.pages.iter().map(|page| scene.texture(page)).collect();
        let material = scene.resource(
            "CanvasItemMaterial",
            Properties::default().set("blend_mode", u8::from(layer.is_added)),
        );
        let [x, y] = sheet.frames.first().map_or([0; 2], |frame| frame.1).map(f64::from);
        let mut sprite = Properties::default();
        sprite
            .set("texture_filter", if sheet.is_pixel_art { 1 } else { 2 })
            .set("material", material)
            .set("scale", packed("Vector2", [sheet.scale; 2]))
            .set("texture", pages.first().map_or("null", String::as_str))
            .set("centered", false)
            .set("offset", packed("Vector2", [-sheet.pivot[0] * width, -sheet.pivot[1] * height]))
            .set("region_enabled", true)
            .set("region_rect", packed("Rect2", [x, y, width, height]))
            .set("metadata/pages", format_args!("[{}]", pages.join(", ")));
        scene.node(if layer.is_added { "light" } else { "paint" }, "Sprite2D", &sprite);
    }
    finish(&scene, output)
}

fn finish(scene: &Scene, output: &mut Output) -> String {
    let file = output.text(None, "tscn", scene.text());
    format!(
        "Copy the files into any one folder of a project in Godot 4.2 or later. Drag {file} into a scene, or:

    var effect = preload(\"res://effects/{file}\").instantiate()
    add_child(effect)

It plays when it enters the tree, unless autoplay is off. It has play(), stop() and a finished signal."
    )
}
