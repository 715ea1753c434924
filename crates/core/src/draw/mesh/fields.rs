//! A draw list's packed records as plain numbers: of one record, or of sixteen side by side.
//!
//! Whole numbers keep the units that [`Instance`] gives them.

use std::mem::offset_of;
use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};

use crate::DrawList;
use crate::draw::{Depth, Instance, StripVertex};
use crate::material::{InstanceData, Material};
use crate::math::{Float4, IN_ORDER, LANES, VecN, Wide, gather};

/// Quads of one style, with those of the list's streams that it is drawn with. The others are empty.
pub(super) struct QuadRun<'a> {
    pub(super) instances: &'a [Instance],
    pub(super) depths: &'a [Depth],
    pub(super) data: &'a [InstanceData],
}

/// What a vertex's colour is made from.
#[derive(Clone, Copy)]
pub(super) struct Tint<R> {
    pub(super) color: [R; 4],
    pub(super) intensity: R,
}

/// An [`Instance`], with its [`Depth`] and its orientation. Each of those is 0 if its run has none.
pub(super) struct QuadFields<R> {
    pub(super) position: VecN<R, 3>,
    pub(super) size: [R; 2],
    pub(super) rotation: R,
    pub(super) tint: Tint<R>,
    pub(super) cell: R,
    pub(super) erosion: R,
    pub(super) direction: VecN<R, 3>,
    pub(super) orientation: [R; 4],
}

/// A [`StripVertex`].
pub(super) struct StripFields<R> {
    pub(super) position: VecN<R, 3>,
    pub(super) offset: R,
    pub(super) tangent: VecN<R, 3>,
    /// How far down the texture it is.
    pub(super) v: R,
    pub(super) tint: Tint<R>,
}

impl<'a> QuadRun<'a> {
    pub(super) fn new(list: &'a DrawList, range: Range<usize>, material: &Material) -> Self {
        let data = list.instance_data().get(range.clone()).filter(|_| material.billboard.is_turned);
        Self {
            depths: list.depths().get(range.clone()).unwrap_or_default(),
            data: data.unwrap_or_default(),
            instances: &list.instances()[range],
        }
    }

    #[inline(always)]
    pub(super) fn one(&self, index: usize) -> QuadFields<f32> {
        let (quad, depth) = (&self.instances[index], self.depths.get(index).copied().unwrap_or_default());
        QuadFields {
            position: VecN([quad.position[0], quad.position[1], depth.z]),
            size: quad.size,
            rotation: quad.rotation.into(),
            tint: Tint::new(quad.color, quad.intensity),
            cell: quad.cell.into(),
            erosion: quad.erosion.into(),
            direction: VecN(depth.direction),
            orientation: self.data.get(index).map_or([0.0; 4], |data| data.orientation),
        }
    }

    #[inline(always)]
    pub(super) fn sixteen<S: Simd>(&self, simd: S, indices: &[u32; LANES]) -> QuadFields<Wide<S>> {
        const PART: usize = size_of::<Float4>();
        let instances: &[[Float4; 2]] = bytemuck::cast_slice(self.instances);
        let [x, y, width, height] = gather(simd, instances, 0, indices);
        let [color, rotation_and_intensity, style_and_cell, erosion_and_drift] =
            gather(simd, instances, 1, indices);
        let (mut depth, mut orientation) = ([Wide::splat(simd, 0.0); 4], [Wide::splat(simd, 0.0); 4]);
        if !self.depths.is_empty() {
            depth = gather::<S, 1>(simd, bytemuck::cast_slice(self.depths), 0, indices);
        }
        if !self.data.is_empty() {
            let data: &[[Float4; size_of::<InstanceData>() / PART]] = bytemuck::cast_slice(self.data);
            orientation = gather(simd, data, offset_of!(InstanceData, orientation) / PART, indices);
        }
        let [rotation, intensity] = halves(rotation_and_intensity);
        QuadFields {
            position: VecN([x, y, depth[0]]),
            size: [width, height],
            rotation,
            tint: Tint { color: bytes(color), intensity },
            cell: halves(style_and_cell)[1],
            erosion: halves(erosion_and_drift)[0],
            direction: VecN([depth[1], depth[2], depth[3]]),
            orientation,
        }
    }
}

impl Tint<f32> {
    #[inline(always)]
    pub(super) fn new(color: [u8; 4], intensity: u16) -> Self {
        Self { color: color.map(f32::from), intensity: intensity.into() }
    }
}

impl<S: Simd> StripFields<Wide<S>> {
    /// The first sixteen vertices. If there are fewer, the last fills the other lanes.
    #[inline(always)]
    pub(super) fn sixteen(simd: S, vertices: &[StripVertex]) -> Self {
        // A vertex is ten words, so its last part overlaps the one before.
        let mut records = [[[0.0; 4]; 3]; LANES];
        for (lane, record) in records.iter_mut().enumerate() {
            let w: &[f32; 10] = bytemuck::cast_ref(&vertices[lane.min(vertices.len() - 1)]);
            *record = [[w[0], w[1], w[2], w[3]], [w[4], w[5], w[6], w[7]], [w[6], w[7], w[8], w[9]]];
        }
        let [x, y, z, offset] = gather(simd, &records, 0, &IN_ORDER);
        let tangent = gather(simd, &records, 1, &IN_ORDER);
        let [_, uv, color, intensity_and_style] = gather(simd, &records, 2, &IN_ORDER);
        Self {
            position: VecN([x, y, z]),
            offset,
            tangent: VecN::from_slice(&tangent),
            v: halves(uv)[1],
            tint: Tint { color: bytes(color), intensity: halves(intensity_and_style)[0] },
        }
    }
}

/// The two `u16`s of a word.
#[inline(always)]
fn halves<S: Simd>(word: Wide<S>) -> [Wide<S>; 2] {
    [Wide::from_int(word.bits() & 0xffff), Wide::from_int(word.bits() >> 16)]
}

/// The four `u8`s of a word.
#[inline(always)]
fn bytes<S: Simd>(word: Wide<S>) -> [Wide<S>; 4] {
    let bits = word.bits();
    [
        Wide::from_int(bits & 0xff),
        Wide::from_int((bits >> 8) & 0xff),
        Wide::from_int((bits >> 16) & 0xff),
        Wide::from_int(bits >> 24),
    ]
}

/// The opposite of [`bytes`], for channels from 0 to below 256. Their fractions are dropped.
#[inline(always)]
pub(super) fn packed_color<S: Simd>([r, g, b, a]: [Wide<S>; 4]) -> u32x16<S> {
    r.to_int() | g.to_int() << 8 | b.to_int() << 16 | a.to_int() << 24
}
