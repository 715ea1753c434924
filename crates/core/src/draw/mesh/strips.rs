//! Trails, ribbons and beams as triangles.

use std::ops::Range;

use fearless_simd::{Level, prelude::*};
use glam::Vec2;

use super::Vertex;
use super::baked_material::{BakedMaterial, BakedMaterials};
use super::fields::{StripFields, packed_color};
use super::projector::{Projector, zero_if_finite};
use super::triangles::{QUAD, Triangles};
use crate::DrawList;
use crate::draw::StripVertex;
use crate::material::Material;
use crate::math::{LANES, Wide, dispatch};

pub(super) fn add_strips(
    triangles: &mut Triangles,
    list: &DrawList,
    range: Range<usize>,
    baked_materials: &BakedMaterials,
    projector: &Projector,
    level: Level,
) {
    let (mut window, mut last_added) = (Window::default(), None);
    // The last segment's style, cell and erosion, and the part of the texture that they chose.
    let (mut last_look, mut cell) = (None, [0.0; 4]);
    // A strip's segments are quads, each of which starts on the last two corners of the one before.
    for segment in list.strip_indices()[range].chunks_exact(QUAD.len()) {
        let first = segment[0] as usize;
        let vertices = &list.strip_vertices()[first..];
        let (corners, style) = (&vertices[..4], vertices[0].style);
        let baked = baked_materials.get(style);
        if window.style != style || first < window.range.start || first + 4 > window.range.end {
            let material = &list.materials()[usize::from(style)];
            (window.range, window.style) = (first..first + LANES, style);
            dispatch!(level, simd => window.project(simd, vertices, material, baked, projector));
        }
        let lane = first - window.range.start;
        if window.shown >> lane & 0b1111 != 0b1111 {
            continue;
        }

        let look = list
            .strip_data()
            .get(first)
            .map_or([0; 2], |data| [(data.cell * 256.0) as u16, (data.erosion * 65535.0) as u16]);
        if last_look.replace((style, look)) != Some((style, look)) {
            cell = baked.cell(f32::from(look[0]), f32::from(look[1]));
        }
        let (low, high) = (Vec2::new(cell[0], cell[1]), Vec2::new(cell[2], cell[3]));
        let vertex = |at: usize| {
            let uv = low + (high - low) * Vec2::from(corners[at].uv.map(f32::from)) / 65535.0;
            Vertex {
                position: [window.x[lane + at], window.y[lane + at]],
                color: window.colors[lane + at].to_le_bytes(),
                uv: uv.min(Vec2::ONE).into(),
            }
        };
        let is_joined = last_added.replace(first).is_some_and(|last| last + 2 == first);
        triangles.add_segment(baked, [vertex(0), vertex(1), vertex(2), vertex(3)], is_joined);
    }
}

/// Sixteen vertices in a row, projected and coloured together as if they all had one style.
#[derive(Default)]
struct Window {
    range: Range<usize>,
    style: u16,
    x: [f32; LANES],
    y: [f32; LANES],
    colors: [u32; LANES],
    /// A bit for each that has a place in the picture's plane.
    shown: u64,
}

impl Window {
    #[inline(always)]
    fn project<S: Simd>(
        &mut self,
        simd: S,
        vertices: &[StripVertex],
        material: &Material,
        baked: &BakedMaterial,
        projector: &Projector,
    ) {
        let vertex = StripFields::sixteen(simd, vertices);
        let ([x, y], opacity) = projector.project_strip_vertex(&vertex, material);
        (self.x, self.y) = (x.to_array(), y.to_array());
        self.colors = packed_color(baked.color(vertex.tint, opacity)).to_array();
        self.shown = zero_if_finite([x, y]).simd_lt(Wide::splat(simd, 1.0)).to_bitmask();
    }
}
