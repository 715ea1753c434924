//! Drives the painter's scripts, and gives them each frame's particles.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::GDScript;
use godot::prelude::*;
use sparkloom_core::frame::FixedBatches;
use sparkloom_core::{Bounds, Camera, Plan, Player, ViewMatrices};

use crate::placement::{Placement, Spatial};
use crate::records::{Records, Slot, image};

const FOLDER: &str = "res://addons/sparkloom/painter";
const FILES: [&str; 6] =
    ["materials.gd", "offscreen.gd", "painter.gd", "painter_2d.gd", "painter_3d.gd", "sparkloom.gdshaderinc"];

/// The scripts and the shader.
pub(crate) fn files() -> [String; 6] {
    FILES.map(|name| format!("{FOLDER}/{name}"))
}

/// A new object of one of the scripts. `None` if the add-on is not whole, which Godot reports.
fn new_object(script: &str, arguments: &[Variant]) -> Option<Gd<RefCounted>> {
    try_load::<GDScript>(&format!("{FOLDER}/{script}")).ok()?.call("new", arguments).try_to().ok()
}

/// What all nodes of one kind share to draw one effect.
pub(crate) struct Drawing {
    batches: FixedBatches,
    materials: Option<Gd<RefCounted>>,
    records: Records,
}

impl Drawing {
    pub(crate) fn new(plan: &Plan, is_in_3d: bool) -> Self {
        let batches = FixedBatches::new(plan, is_in_3d);
        let (description, images) = batches.describe();
        let images = images.iter().map(|own| image(own.size, &own.bytes.as_slice().into()).to_variant());
        let arguments = [description.to_string().to_variant(), images.collect::<VarArray>().to_variant()];
        Self { batches, materials: new_object("materials.gd", &arguments), records: Records::default() }
    }

    pub(crate) fn shortfalls(&self) -> &[String] {
        self.batches.shortfalls()
    }
}

/// Draws one node's particles, for as long as it lives.
pub(crate) struct Painter {
    drawing: Rc<RefCell<Drawing>>,
    script: Gd<RefCounted>,
    /// By batch, with how many particles or strip segments are drawn.
    slots: Vec<(Slot, usize)>,
    needs_bounds: bool,
    placed: Option<(Transform3D, bool)>,
    self_modulate: Color,
    layers: u32,
    /// Making a name takes longer than the call.
    set_count: StringName,
}

impl Painter {
    pub(crate) fn new(node: &Spatial, drawing: Rc<RefCell<Drawing>>, glows: bool) -> Option<Self> {
        let (materials, switches) = (drawing.borrow().materials.as_ref()?.to_variant(), VarArray::new());
        let mut script = match node {
            Spatial::In2D(node) => new_object("painter_2d.gd", vslice![*node, materials, switches, glows]),
            Spatial::In3D(node) => new_object("painter_3d.gd", vslice![*node, materials, switches]),
        }?;
        let (records, batches) =
            (drawing.borrow().records.clone(), drawing.borrow().batches.batches().len() as u32);
        for batch in 0..batches {
            script.call("set_records", vslice![batch, records.texture()]);
        }
        let slots = (0..batches).map(|_| (Slot::new(&records), 0)).collect();
        let needs_bounds = script.get("needs_bounds").booleanize();
        let (self_modulate, set_count) = (Color::WHITE, "set_count".into());
        Some(Self { drawing, script, slots, needs_bounds, placed: None, self_modulate, layers: 1, set_count })
    }

    /// Follows what the node says of how it is drawn.
    pub(crate) fn follow(&mut self, node: &Spatial, placement: &Placement, layers: u32) {
        let placed = (placement.drawn, placement.is_local);
        if self.placed.replace(placed) != Some(placed) {
            self.script.call("place", vslice![placed.0, placed.1]);
        }
        if let Spatial::In2D(node) = node {
            let color = node.get_self_modulate();
            if std::mem::replace(&mut self.self_modulate, color) != color {
                self.script.call("set_self_modulate", vslice![color]);
            }
        } else if std::mem::replace(&mut self.layers, layers) != layers {
            self.script.call("set_layers", vslice![layers]);
        }
    }

    /// Shows what some players show. What was playing out at a reload has kept the old effect, and is left out.
    pub(crate) fn draw<'a>(&mut self, node: &Spatial, players: &(impl Iterator<Item = &'a Player> + Clone)) {
        let (batches, mut bounds) = (&mut self.drawing.borrow_mut().batches, None);
        let plan = batches.plan().clone();
        let players = &players.clone().filter(|player| std::ptr::eq(player.plan().effect(), plan.effect()));
        for (index, (slot, drawn)) in self.slots.iter_mut().enumerate() {
            let camera = batches.batches()[index].is_sorted.then(|| sorting_camera(node, &mut self.script));
            let (batch, list) = batches.draw(index, players, camera.as_ref());
            if self.needs_bounds {
                bounds = bounds.into_iter().chain(list.bounds()).reduce(Bounds::union);
            }
            let count = slot.write(batch, list, |name, value| {
                self.script.call("set_parameter", vslice![index as u32, name, value]);
            });
            if std::mem::replace(drawn, count) != count {
                self.script.call(&self.set_count, vslice![index as u32, count as u32]);
            }
        }
        if let Some(bounds) = bounds {
            let aabb = Aabb::new(Vector3::from_array(bounds.min), Vector3::from_array(bounds.size()));
            self.script.set("bounds", &aabb.to_variant());
        }
    }
}

/// One that has only the direction of the node's, which is all that sorting reads.
fn sorting_camera(node: &Spatial, script: &mut Gd<RefCounted>) -> Camera {
    let toward = node.is_3d().then(|| script.call("toward_camera", &[]).try_to().ok()).flatten();
    let Vector3 { x, y, z } = toward.unwrap_or(Vector3::BACK);
    let view_from_world = [x, y, z, 0.0].map(|part| [0.0, 0.0, part, 0.0]);
    Camera::Custom(ViewMatrices { view_from_world, clip_from_view: view_from_world })
}
