//! Reading and writing one particle of a tile, or a register of them.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Column, Layout, Line, TILE};
use crate::math::{Real, V, Wide};

/// Reads the columns of one particle, or of a register of them.
pub(crate) trait Columns {
    type Real: Real;

    fn layout(&self) -> &Layout;
    fn line(&self, offset: usize) -> Self::Real;

    #[inline(always)]
    fn has(&self, column: Column) -> bool {
        self.layout().has(column)
    }

    #[inline(always)]
    fn get(&self, column: Column) -> Self::Real {
        self.line(self.layout().offset(column))
    }

    #[inline(always)]
    fn vector<const D: usize>(&self, column: Column) -> V<Self::Real, D> {
        let offset = self.layout().offset_in(column, D);
        let mut axes = [self.line(offset); D];
        for (axis, value) in axes.iter_mut().enumerate().skip(1) {
            *value = self.line(offset + axis);
        }
        V(axes)
    }

    /// The age at which the latest tick left it: its end, if it has died.
    #[inline(always)]
    fn last_age(&self) -> Self::Real {
        self.get(Column::Age).lesser(self.get(Column::End))
    }
}

/// One particle.
pub(crate) struct Row<'a, T> {
    pub(super) tile: T,
    pub(super) layout: &'a Layout,
    pub(super) lane: usize,
}

impl<T: AsRef<[Line]>> Columns for Row<'_, T> {
    type Real = f32;

    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.layout
    }

    #[inline(always)]
    fn line(&self, offset: usize) -> f32 {
        self.tile.as_ref()[offset].0[self.lane % TILE]
    }
}

impl<T: AsRef<[Line]>> Row<'_, T> {
    #[inline]
    pub(crate) fn bits(&self, column: Column) -> u32 {
        self.get(column).to_bits()
    }

    #[inline]
    pub(crate) fn point(&self, column: Column) -> Vec3 {
        self.point_at(self.layout.offset(column))
    }

    /// Whether it was culled.
    pub(crate) fn is_silent(&self) -> bool {
        self.has(Column::Silent) && self.get(Column::Silent) != 0.0
    }

    pub(crate) fn past(&self, sample: usize) -> Vec3 {
        self.point_at(self.layout.offset(Column::History) + sample * usize::from(self.layout.axes))
    }

    #[inline]
    fn point_at(&self, offset: usize) -> Vec3 {
        let z = if self.layout.axes == 3 { self.line(offset + 2) } else { 0.0 };
        Vec3::new(self.line(offset), self.line(offset + 1), z)
    }
}

impl Row<'_, &mut [Line]> {
    #[inline]
    pub(crate) fn set(&mut self, column: Column, value: f32) {
        self.tile[self.layout.offset(column)].0[self.lane % TILE] = value;
    }

    /// Sets a column of one line, if the pool has it.
    #[inline]
    pub(crate) fn offer(&mut self, column: Column, value: f32) {
        if self.has(column) {
            self.set(column, value);
        }
    }

    /// Sets a column of several lines, if the pool has it.
    #[inline]
    pub(crate) fn set_point(&mut self, column: Column, value: Vec3) {
        if self.has(column) {
            let lines = if matches!(column, Column::Tint) { 3 } else { self.layout.axes };
            self.set_lines(self.layout.offset(column), value, lines);
        }
    }

    pub(crate) fn set_past(&mut self, sample: usize, value: Vec3) {
        let axes = self.layout.axes;
        self.set_lines(self.layout.offset(Column::History) + sample * usize::from(axes), value, axes);
    }

    #[inline]
    fn set_lines(&mut self, offset: usize, value: Vec3, lines: u16) {
        self.tile[offset].0[self.lane % TILE] = value.x;
        self.tile[offset + 1].0[self.lane % TILE] = value.y;
        if lines == 3 {
            self.tile[offset + 2].0[self.lane % TILE] = value.z;
        }
    }
}

/// As many neighbouring particles of a tile as a register holds.
pub(crate) struct Lanes<'a, S, T> {
    pub(crate) simd: S,
    pub(crate) tile: T,
    pub(crate) layout: &'a Layout,
    /// The first of its lanes in the tile.
    pub(crate) first: usize,
}

impl<S: Simd, T: AsRef<[Line]>> Columns for Lanes<'_, S, T> {
    type Real = Wide<S>;

    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.layout
    }

    #[inline(always)]
    fn line(&self, offset: usize) -> Wide<S> {
        let first = self.first.min(TILE - Wide::<S>::LANES);
        Wide(S::f32s::from_slice(self.simd, &self.tile.as_ref()[offset].0[first..first + Wide::<S>::LANES]))
    }
}

impl<S: Simd> Lanes<'_, S, &mut [Line]> {
    #[inline(always)]
    pub(crate) fn set(&mut self, column: Column, value: Wide<S>) {
        self.set_line(self.layout.offset(column), value);
    }

    #[inline(always)]
    pub(crate) fn set_vector<const D: usize>(&mut self, column: Column, value: V<Wide<S>, D>) {
        for axis in 0..D {
            self.set_line(self.layout.offset_in(column, D) + axis, value.0[axis]);
        }
    }

    #[inline(always)]
    pub(crate) fn set_past<const D: usize>(&mut self, sample: usize, value: V<Wide<S>, D>) {
        for axis in 0..D {
            self.set_line(self.layout.offset(Column::History) + sample * D + axis, value.0[axis]);
        }
    }

    /// One of its particles.
    #[inline(always)]
    pub(crate) fn row(&mut self, lane: usize) -> Row<'_, &mut [Line]> {
        Row { tile: self.tile, layout: self.layout, lane: self.first + lane }
    }

    #[inline(always)]
    fn set_line(&mut self, offset: usize, value: Wide<S>) {
        let first = self.first.min(TILE - Wide::<S>::LANES);
        value.0.store_slice(&mut self.tile[offset].0[first..first + Wide::<S>::LANES]);
    }
}
