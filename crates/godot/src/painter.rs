//! Uploads each frame's particles, and drives the painter's scripts.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::image::Format;
use godot::classes::{GDScript, Image, ImageTexture, RenderingServer};
use godot::prelude::*;
use sparkloom_core::frame::{FixedBatch, FixedBatches, WordImage};
use sparkloom_core::{Bounds, Camera, DrawList, Plan, Player, ViewMatrices};

use crate::placement::{Placement, Spatial};

const FOLDER: &str = "res://addons/sparkloom/painter";
const FILES: [&str; 6] =
    ["materials.gd", "offscreen.gd", "painter.gd", "painter_2d.gd", "painter_3d.gd", "sparkloom.gdshaderinc"];
/// A texture has room for at least this many records, so that a small effect makes it once.
const LEAST_ROOM: usize = 64;

/// The scripts and the shader.
pub(crate) fn files() -> [String; 6] {
    FILES.map(|name| format!("{FOLDER}/{name}"))
}

/// A new object of one of the scripts. `None` if the add-on is not whole, which Godot reports.
fn new_object(script: &str, arguments: &[Variant]) -> Option<Gd<RefCounted>> {
    try_load::<GDScript>(&format!("{FOLDER}/{script}")).ok()?.call("new", arguments).try_to().ok()
}

fn image(size: [u32; 2], bytes: &PackedByteArray) -> Gd<Image> {
    Image::create_from_data(size[0] as i32, size[1] as i32, false, Format::RGBA8, bytes)
        .expect("the bytes fill the size")
}

/// What all nodes of one kind share to draw one effect.
pub(crate) struct Drawing {
    batches: FixedBatches,
    materials: Option<Gd<RefCounted>>,
}

impl Drawing {
    pub(crate) fn new(plan: &Plan, is_in_3d: bool) -> Self {
        let batches = FixedBatches::new(plan, is_in_3d);
        let (description, images) = batches.describe();
        let images = images.iter().map(|own| image(own.size, &own.bytes.as_slice().into()).to_variant());
        let arguments = [description.to_string().to_variant(), images.collect::<VarArray>().to_variant()];
        Self { batches, materials: new_object("materials.gd", &arguments) }
    }

    pub(crate) fn shortfalls(&self) -> &[String] {
        self.batches.shortfalls()
    }
}

/// Draws one node's particles, for as long as it lives.
pub(crate) struct Painter {
    drawing: Rc<RefCell<Drawing>>,
    script: Gd<RefCounted>,
    /// By batch.
    uploads: Vec<Upload>,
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
        let script = match node {
            Spatial::In2D(node) => new_object("painter_2d.gd", vslice![*node, materials, switches, glows]),
            Spatial::In3D(node) => new_object("painter_3d.gd", vslice![*node, materials, switches]),
        }?;
        let uploads = drawing.borrow().batches.batches().iter().map(|_| Upload::default()).collect();
        let needs_bounds = script.get("needs_bounds").booleanize();
        let (self_modulate, set_count) = (Color::WHITE, "set_count".into());
        Some(Self {
            drawing,
            script,
            uploads,
            needs_bounds,
            placed: None,
            self_modulate,
            layers: 1,
            set_count,
        })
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

    /// Shows what some players of the drawing's plan show.
    pub(crate) fn draw<'a>(&mut self, node: &Spatial, players: &(impl Iterator<Item = &'a Player> + Clone)) {
        let (batches, mut bounds) = (&mut self.drawing.borrow_mut().batches, None);
        for (index, upload) in self.uploads.iter_mut().enumerate() {
            let camera = batches.batches()[index].is_sorted.then(|| sorting_camera(node, &mut self.script));
            let (batch, list) = batches.draw(index, players, camera.as_ref());
            if self.needs_bounds {
                bounds = bounds.into_iter().chain(list.bounds()).reduce(Bounds::union);
            }
            let count = upload.write(batch, list, |name, value| {
                self.script.call("set_parameter", vslice![index as u32, name, value]);
            });
            if std::mem::replace(&mut upload.count, count) != count {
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

/// One batch's texture. It has each of the draw list's buffers as it is, with room to grow, and then a strip's indices.
#[derive(Default)]
struct Upload {
    texture: Option<Gd<ImageTexture>>,
    bytes: PackedByteArray,
    size: [u32; 2],
    /// In records.
    room: usize,
    /// The particles or strip segments that are drawn.
    count: usize,
}

impl Upload {
    /// Gives how many particles or strip segments there are. `set` sets a uniform of the batch.
    fn write(&mut self, batch: &FixedBatch, list: &DrawList, mut set: impl FnMut(&str, Variant)) -> usize {
        let records = if batch.is_strips { list.strip_vertices().len() } else { list.instances().len() };
        if records == 0 {
            return 0;
        }
        if records > self.room || 4 * records.max(LEAST_ROOM) < self.room {
            self.lay_out(batch, (records + records / 8).max(LEAST_ROOM), &mut set);
        }
        let mut rest = self.bytes.as_mut_slice();
        for kind in &batch.buffers {
            let (own, bytes) = (rest.split_off_mut(..self.room * kind.stride()), kind.bytes_in(list));
            own.expect("it has been laid out")[..bytes.len()].copy_from_slice(bytes);
        }
        let segments = list.strip_indices().as_chunks::<6>().0;
        for (corners, &[a, b, c, _, _, d]) in rest.as_chunks_mut::<16>().0.iter_mut().zip(segments) {
            *corners = bytemuck::cast([a, b, c, d]);
        }
        // A new image each time: one that is kept would share the bytes, and the next frame would have to copy them.
        let image = image(self.size, &self.bytes);
        if let Some(texture) = &self.texture {
            RenderingServer::singleton().texture_2d_update(texture.get_rid(), &image, 0);
        } else {
            self.texture = ImageTexture::create_from_image(&image);
            set("sparkloom_records", self.texture.to_variant());
            set("sparkloom_indices", self.texture.to_variant());
        }
        if batch.is_strips { segments.len() } else { records }
    }

    fn lay_out(&mut self, batch: &FixedBatch, room: usize, set: &mut impl FnMut(&str, Variant)) {
        let (mut columns, mut words) = ([[0; 2]; FixedBatches::WORDS + 1], 0);
        for kind in &batch.buffers {
            for (word, column) in columns[kind.first_word()..][..kind.words()].iter_mut().enumerate() {
                *column = [words + word, kind.words()].map(|number| number as i32);
            }
            words += room * kind.words();
        }
        set("sparkloom_columns", PackedInt32Array::from(columns.as_flattened()).to_variant());
        set("sparkloom_first_index", (words as i32).to_variant());
        // A strip has at most one segment, of four indices, for each two vertices.
        self.size = WordImage::size_for(words + if batch.is_strips { 2 * room } else { 0 });
        self.bytes.resize(4 * (self.size[0] * self.size[1]) as usize);
        (self.room, self.texture) = (room, None);
    }
}
