//! How a node draws: its place, texture and material.

use sparkloom_core::model::{Align, Blend, Facing, Filter, Playback};

use super::Kind;
use super::scene::{Properties, Scene, packed};
use crate::Error;
use crate::export::{Layer, Output};

/// How far GPU particles may go before Godot stops drawing them, in pixels and in metres.
const REACH: [f64; 2] = [4000.0, 100.0];

/// Also adapts the layer's sprite to the way that Godot will turn it.
pub(super) fn properties(
    layer: &mut Layer,
    order: usize,
    kind: Kind,
    scene: &mut Scene,
    output: &mut Output,
) -> Result<Properties, Error> {
    let emitter = &mut layer.emitter;
    let notes = &mut output.report.on(&emitter.name);
    if kind.is_deep && emitter.look.facing == Facing::Velocity {
        emitter.align = Align::Velocity;
    }
    if emitter.align != Align::None {
        // Godot points a particle's y axis along its velocity, where we point its x axis.
        emitter.size = emitter.size.scaled(layer.sprite.height() / layer.sprite.width());
        layer.sprite = layer.sprite.turned(kind.is_deep)?;
    }
    let is_billboard = emitter.align == Align::None && emitter.look.facing == Facing::Camera;
    if kind.is_deep && !is_billboard {
        notes.approximated("look.facing", "Godot's closest billboard mode is used, without rotation");
        notes.approximated_if(
            emitter.look.flipbook.take().is_some(),
            "look.flipbook",
            "only the first cell is used",
        );
        layer.sprite.cells = layer.sprite.cells[..1].into();
    }
    let (image, grid) = layer.add_grid(output)?;
    let (emitter, look) = (&layer.emitter, &layer.emitter.look);
    let has_gaps = (grid[0] * grid[1]) as usize > layer.sprite.cells.len();
    output.report.on(&emitter.name).approximated_if(
        has_gaps,
        "look.flipbook",
        "the grid's unused cells are shown too",
    );

    let (mut node, mut material) = (Properties::default(), Properties::default());
    material.set("blend_mode", u8::from(look.blend == Blend::Add));
    if !kind.is_deep {
        material.set("particles_animation", look.flipbook.is_some());
    } else if is_billboard {
        material.set("billboard_mode", 3).set("billboard_keep_scale", true);
    }
    if look.flipbook.is_some() || (kind.is_deep && is_billboard) {
        let loops = look
            .flipbook
            .as_ref()
            .is_some_and(|book| book.random_start || book.cycles != 1.0 || book.play == Playback::Rate);
        material
            .set("particles_anim_h_frames", grid[0])
            .set("particles_anim_v_frames", grid[1])
            .set("particles_anim_loop", loops);
    }
    node.set("local_coords", emitter.follow);
    let texture = scene.texture(&image);
    if kind.is_deep {
        material.set("render_priority", order.min(127)).set("albedo_texture", texture);
        solid(layer, kind, &mut node, &mut material, scene);
    } else {
        node.set("position", packed("Vector2", [emitter.position.x, -emitter.position.y]))
            .set("texture_filter", if look.filter == Filter::Nearest { 1 } else { 2 })
            .set("material", scene.resource("CanvasItemMaterial", &material))
            .set("texture", texture)
            .set("draw_order", 1);
        if kind.is_gpu {
            node.set("visibility_rect", packed("Rect2", [-1.0, -1.0, 2.0, 2.0].map(|x| x * REACH[0])));
        }
    }
    Ok(node)
}

/// A 3D node draws a quad with an unshaded material.
fn solid(layer: &Layer, kind: Kind, node: &mut Properties, material: &mut Properties, scene: &mut Scene) {
    let (emitter, look) = (&layer.emitter, &layer.emitter.look);
    material
        .set("transparency", 1)
        .set("cull_mode", 2)
        .set("shading_mode", 0)
        .set("disable_fog", !look.is_fogged())
        .set("vertex_color_use_as_albedo", true)
        .set("vertex_color_is_srgb", true)
        .set("texture_filter", if look.filter == Filter::Nearest { 0 } else { 3 })
        .set("texture_repeat", false);
    if emitter.align == Align::None && matches!(look.facing, Facing::Axis | Facing::Cross) {
        material.set("billboard_mode", 2).set("billboard_keep_scale", true);
    }
    if look.soft > 0.0 {
        material.set("proximity_fade_enabled", true).number("proximity_fade_distance", look.soft);
    }
    if look.near_fade > 0.0 {
        material.set("distance_fade_mode", 1).number("distance_fade_max_distance", look.near_fade);
    }
    let mut quad = Properties::default();
    quad.set("material", scene.resource("StandardMaterial3D", material))
        .set("size", packed("Vector2", [1.0, layer.sprite.height() / layer.sprite.width()]))
        .set("orientation", if look.facing == Facing::Flat { 1 } else { 2 });
    node.set("position", packed("Vector3", emitter.position.to_array()))
        .set("cast_shadow", 0)
        .set(if kind.is_gpu { "draw_pass_1" } else { "mesh" }, scene.resource("QuadMesh", &quad))
        .set("draw_order", if look.sorted { 2 + u8::from(kind.is_gpu) } else { 1 });
    if kind.is_gpu {
        node.set("visibility_aabb", packed("AABB", [-1.0, -1.0, -1.0, 2.0, 2.0, 2.0].map(|x| x * REACH[1])));
        // Faces the camera, with its y axis along the velocity.
        node.set("transform_align", if emitter.align == Align::None { 0 } else { 3 });
    }
}
