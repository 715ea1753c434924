//! Quads as triangles, in runs of one style.
//!
//! The arithmetic is written once, for one quad and for sixteen, and gives the same bits either way.

use std::ops::Range;

use fearless_simd::{Level, prelude::*, u32x16};

use super::Vertex;
use super::baked_material::{BakedMaterial, BakedMaterials};
use super::fields::{QuadFields, QuadRun, packed_color};
use super::projector::{Placement, Projector};
use super::triangles::Triangles;
use crate::DrawList;
use crate::material::Material;
use crate::math::{Float4, IN_ORDER, LANES, Real, Wide, dispatch, lanes_of, store_part};
use crate::model::Facing;

/// A shorter run is quicker one quad at a time. Sorting leaves many, where it mixes several styles.
const MIN_WIDE_RUN: usize = 3;
/// A longer run is cut, so that the quads which were read to find its end are still in the cache.
const MAX_RUN: usize = 512;

pub(super) fn add_quads(
    triangles: &mut Triangles,
    list: &DrawList,
    mut range: Range<usize>,
    baked_materials: &BakedMaterials,
    projector: &Projector,
    level: Level,
) {
    while !range.is_empty() {
        let rest = &list.instances()[range.start..range.end.min(range.start + MAX_RUN)];
        let style = rest[0].style;
        let length = rest.iter().position(|quad| quad.style != style).unwrap_or(rest.len());
        let (material, baked) = (&list.materials()[usize::from(style)], baked_materials.get(style));
        let run = QuadRun::new(list, range.start..range.start + length, material);
        let writer = QuadWriter { run, material, baked, projector };
        let room = triangles.quad_room(writer.room_needed());
        let count =
            if length < MIN_WIDE_RUN { writer.write_singly(room) } else { writer.write_wide(level, room) };
        triangles.commit_quads(baked, count);
        range.start += length;
    }
}

/// A run, and all that its quads share.
pub(super) struct QuadWriter<'a> {
    pub(super) run: QuadRun<'a>,
    pub(super) material: &'a Material,
    pub(super) baked: &'a BakedMaterial,
    pub(super) projector: &'a Projector,
}

/// What a quad's four vertices are made of.
struct Corners<R> {
    placement: Placement<R>,
    color: [R; 4],
    /// The left, top, right and bottom of its part of the texture.
    cell: [R; 4],
}

impl QuadWriter<'_> {
    /// In quads. Lanes that are not kept are written too, after those that are.
    pub(super) fn room_needed(&self) -> usize {
        self.run.instances.len() * self.planes() + LANES
    }

    /// Writes the quads that show, one by one, and gives their number.
    pub(super) fn write_singly(&self, room: &mut [[Vertex; 4]]) -> usize {
        let mut count = 0;
        for index in 0..self.run.instances.len() {
            for plane in 0..self.planes() {
                let Corners { placement, color, cell: [left, top, right, bottom] } =
                    self.corners(&self.run.one(index), plane as f32);
                let color = color.map(|channel| channel as u8);
                let uvs = [[left, bottom], [right, bottom], [left, top], [right, top]];
                room[count] =
                    std::array::from_fn(|at| Vertex { position: placement.corners[at], color, uv: uvs[at] });
                count += usize::from(placement.shown > 0.0);
            }
        }
        count
    }

    /// The same, sixteen at a time.
    pub(super) fn write_wide(&self, level: Level, room: &mut [[Vertex; 4]]) -> usize {
        dispatch!(level, simd => self.write_lanes(simd, room))
    }

    #[inline(always)]
    fn write_lanes<S: Simd>(&self, simd: S, room: &mut [[Vertex; 4]]) -> usize {
        // Each instance of a cross takes two lanes, one for each plane.
        let (planes, last) = (self.planes() as u32, self.run.instances.len() as u32 - 1);
        let lanes = u32x16::load_array(simd, IN_ORDER);
        let (plane, total) = (Wide::from_int(lanes & (planes - 1)), (last + 1) * planes);
        let mut count = 0;
        for first in (0..total).step_by(LANES) {
            let indices = ((lanes + first) >> (planes - 1)).min(last).to_array();
            let Corners { placement, color, cell: [left, top, right, bottom] } =
                self.corners(&self.run.sixteen(simd, &indices), plane);
            let is_shown = Wide::splat(simd, 0.0).simd_lt(placement.shown) & (lanes + first).simd_lt(total);
            let (kept, color) = (is_shown.to_bitmask(), Wide::from_bits(packed_color(color)));
            let [a, b, c, d] = placement.corners;
            let quads = &mut room[count..count + LANES];
            let out: &mut [[Float4; 5]; LANES] =
                bytemuck::cast_slice_mut(quads).try_into().expect("there are sixteen");
            // Four vertices of five words each, cut into five parts of four.
            store_part([a[0], a[1], color, left], out, 0);
            store_part([bottom, b[0], b[1], color], out, 1);
            store_part([right, bottom, c[0], c[1]], out, 2);
            store_part([color, left, top, d[0]], out, 3);
            store_part([d[1], color, right, top], out, 4);
            // Lanes are seldom left out but at the end of a run, where that leaves no gap.
            if !(kept + 1).is_power_of_two() {
                close_gaps(quads, kept);
            }
            count += kept.count_ones() as usize;
        }
        count
    }

    /// How many quads an instance is drawn as.
    #[inline(always)]
    fn planes(&self) -> usize {
        if self.material.billboard.facing == Facing::Cross && !self.run.depths.is_empty() { 2 } else { 1 }
    }

    #[inline(always)]
    fn corners<R: Real>(&self, quad: &QuadFields<R>, plane: R) -> Corners<R> {
        let placement = self.projector.project_quad(quad, plane, &self.run, self.material);
        Corners {
            color: self.baked.color(quad.tint, placement.opacity),
            cell: self.baked.cell(quad.cell, quad.erosion),
            placement,
        }
    }
}

/// Moves the quads that have their bit in `kept` to the front.
#[inline(never)]
fn close_gaps(quads: &mut [[Vertex; 4]], kept: u64) {
    for (place, lane) in lanes_of(kept).enumerate() {
        quads[place] = quads[lane];
    }
}
