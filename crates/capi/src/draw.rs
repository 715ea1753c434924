//! A world as plain triangles.

use std::mem::offset_of;

use sparkloom_core::draw::{self, MeshBatch, TextureId};
use sparkloom_core::{Camera, FlatView, ViewMatrices, model};

use crate::draw_list::choose;
use crate::error::{Failure, Outcome};
use crate::foreign::{finite, or_usual, required, unused};
use crate::particles::lend;
use crate::world::WorldState;
use crate::{Instance, World};

/// What a picture shows.
#[repr(C)]
#[derive(Debug)]
pub struct View {
    /// The picture's width and height.
    pub pixels: [f32; 2],
    /// The point of the world at its centre.
    pub center: [f32; 2],
    /// How much of the world it shows. All zeros means `pixels`.
    pub size: [f32; 2],
    /// Whether the two matrices, each column by column, are used instead of `center` and `size`.
    pub has_matrices: bool,
    /// A rotation and a translation, after which the camera looks along -z with +y up.
    pub view_from_world: [f32; 16],
    /// The projection.
    pub clip_from_view: [f32; 16],
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// One vertex of a triangle, laid out as SDL 2's `SDL_Vertex` is.
#[repr(C)]
#[derive(Debug)]
pub struct Vertex {
    /// In pixels, right and down from the picture's top left.
    pub position: [f32; 2],
    /// sRGB red, green and blue, and opacity, which multiply the texture.
    pub color: [u8; 4],
    /// Right and down from the texture's top left, from 0 to 1.
    pub uv: [f32; 2],
}

// Core's vertices are lent as these.
const _: () = assert!(
    size_of::<Vertex>() == size_of::<draw::Vertex>()
        && offset_of!(Vertex, position) == offset_of!(draw::Vertex, position)
        && offset_of!(Vertex, color) == offset_of!(draw::Vertex, color)
        && offset_of!(Vertex, uv) == offset_of!(draw::Vertex, uv)
);

/// How a batch is blended, given as its source and destination factors. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum Blend {
    /// Source alpha, and 1 - source alpha.
    Alpha,
    /// Source alpha, and 1.
    Add,
    /// 1, and 1 - source alpha.
    Premultiplied,
    /// Destination colour, and 1 - source alpha.
    Multiply,
    /// 1, and 1 - source colour.
    Screen,
    /// -1, and 1: the source is subtracted from the destination.
    Subtract,
}

/// Pixels to upload, as they are, the first time that their id is seen.
#[repr(C)]
#[derive(Debug)]
pub struct Texture {
    /// The key under which to cache the uploaded texture. A world numbers its textures from 0.
    pub id: u32,
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// Whether to sample the texture with nearest filtering, instead of linear.
    pub nearest: bool,
    /// Four bytes for each pixel, in rows from the top left.
    pub rgba: *const u8,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 2],
}

/// One draw call: triangles with one texture and one blend. They may wind either way.
#[repr(C)]
#[derive(Debug)]
pub struct Batch {
    /// Its texture.
    pub texture: Texture,
    /// How it is blended.
    pub blend: Blend,
    /// The batch's vertices.
    pub vertices: *const Vertex,
    /// The number of items in `vertices`.
    pub vertex_count: usize,
    /// Three for each triangle, counted from `vertices`.
    pub indices: *const u16,
    /// The number of items in `indices`.
    pub index_count: usize,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

// SAFETY: its pointers are into the mesh that is kept beside it, and Rust never follows them.
unsafe impl Send for Batch {}

/// A list of batches. The list, and all that it points to, is valid until the world next returns batches.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Batches {
    /// The first item.
    pub items: *const Batch,
    /// The number of items in `items`.
    pub count: usize,
}

/// Everything that a view shows, in drawing order. Each material is approximated by a plain sprite.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_draw(world: World, view: Option<&View>) -> Batches {
    world.with(|state| {
        state.world.draw(&mut state.list);
        triangles(state, view)
    })
}

/// Draws only these instances, in this order, so that they can go between your own sprites. Instances that are gone are
/// skipped.
///
/// # Safety
/// `instances` must point to `count` handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_draw_instances(
    world: World,
    view: Option<&View>,
    instances: *const Instance,
    count: usize,
) -> Batches {
    world.with(|state| {
        // SAFETY: the caller answers for the handles.
        unsafe { choose(&mut state.chosen, instances, count) }?;
        state.world.draw_instances(&state.chosen, &mut state.list);
        triangles(state, view)
    })
}

/// Sets the most vertices in a batch, clamped from 4 to 65535. A batch has at most three times as many indices.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_batch_limit(world: World, vertices: usize) -> bool {
    world.with(|state| {
        state.mesh.set_batch_limit(vertices);
        Ok(true)
    })
}

/// Whether a texture may be drawn again. After its effects have been unloaded or changed, and the
/// next draw, it will not be, and its upload can be freed.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_keeps_texture(world: World, id: u32) -> bool {
    world.with(|state| Ok(state.mesh.keeps(TextureId::from_bits(id))))
}

/// What a view shows of the state's list.
fn triangles(state: &mut WorldState, view: Option<&View>) -> Outcome<Batches> {
    let view = required(view, "the view")?;
    let (camera, [width, height]) = (view.camera()?, view.pixels);
    state.list.cull(&camera, width / height);
    state.list.sort(&camera);
    state.mesh.build(&state.list, &camera, view.pixels);
    let (items, count) = lend(&mut state.batches, state.mesh.batches().map(Batch::new));
    Ok(Batches { items, count })
}

impl View {
    pub(crate) fn camera(&self) -> Outcome<Camera> {
        unused(&self.reserved)?;
        let size = finite(or_usual(self.size, self.pixels), "`size`")?;
        if finite(self.pixels, "`pixels`")?.iter().chain(&size).any(|&side| side <= 0.0) {
            return Err(Failure::argument("the view has no area"));
        }
        if !self.has_matrices {
            return Ok(Camera::Flat(FlatView { center: finite(self.center, "`center`")?, size }));
        }
        let columns =
            |matrix| finite(matrix, "a matrix").map(|all| std::array::from_fn(|at| all.as_chunks().0[at]));
        let (view_from_world, clip_from_view) =
            (columns(self.view_from_world)?, columns(self.clip_from_view)?);
        Ok(Camera::Custom(ViewMatrices { view_from_world, clip_from_view }))
    }
}

impl Batch {
    fn new(batch: MeshBatch<'_>) -> Self {
        let image = &batch.texture.image;
        Self {
            texture: Texture {
                id: batch.texture.id.to_bits(),
                width: image.width(),
                height: image.height(),
                nearest: batch.texture.filter == model::Filter::Nearest,
                rgba: image.rgba().as_ptr(),
                reserved: [0; _],
            },
            blend: match batch.blend {
                model::Blend::Add => Blend::Add,
                model::Blend::Premultiplied => Blend::Premultiplied,
                model::Blend::Multiply => Blend::Multiply,
                model::Blend::Screen => Blend::Screen,
                model::Blend::Subtract => Blend::Subtract,
                _ => Blend::Alpha,
            },
            vertices: batch.vertices.as_ptr().cast(),
            vertex_count: batch.vertices.len(),
            indices: batch.indices.as_ptr(),
            index_count: batch.indices.len(),
            reserved: [0; _],
        }
    }
}
