//! Reading and writing one particle of a tile, or all of them.

use fearless_simd::{mask32x16, prelude::*};
use glam::Vec3;

use super::{Column, Layout, Line, TILE};
use crate::math::{Real, VecN, Wide};

/// Reads the columns of one particle, or of a whole tile.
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
    fn vector<const D: usize>(&self, column: Column) -> VecN<Self::Real, D> {
        self.lines(self.layout().offset_in(column, D))
    }

    #[inline(always)]
    fn lines<const D: usize>(&self, offset: usize) -> VecN<Self::Real, D> {
        let mut axes = [self.line(offset); D];
        for (axis, value) in axes.iter_mut().enumerate().skip(1) {
            *value = self.line(offset + axis);
        }
        VecN(axes)
    }

    #[inline(always)]
    fn hold(&self) -> Hold<Self::Real> {
        Hold(if self.has(Column::HoldAge) {
            Some([self.get(Column::HoldAge), self.get(Column::Wait)])
        } else {
            None
        })
    }

    /// The age at which the latest tick left it: its end, if it has died.
    #[inline(always)]
    fn last_age(&self) -> Self::Real {
        self.get(Column::Age).min(self.get(Column::DeathAge))
    }
}

/// When a particle begins to wait, and for how long, if it does.
#[derive(Clone, Copy)]
pub(crate) struct Hold<R>(Option<[R; 2]>);

impl<R: Real> Hold<R> {
    /// How much of its life it has used at an age, in ticks.
    #[inline(always)]
    pub(crate) fn lived(self, age: R) -> R {
        match self.0 {
            None => age,
            Some([start, wait]) => age.min(start) + (age - start - wait).max(0.0),
        }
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
    pub(crate) fn is_culled(&self) -> bool {
        self.has(Column::Culled) && self.get(Column::Culled) != 0.0
    }

    pub(crate) fn history(&self, sample: usize) -> Vec3 {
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
    pub(crate) fn set_if_present(&mut self, column: Column, value: f32) {
        if self.has(column) {
            self.set(column, value);
        }
    }

    /// Sets a column with a line for each axis, if the pool has it.
    #[inline]
    pub(crate) fn set_point(&mut self, column: Column, value: Vec3) {
        if self.has(column) {
            self.set_lines(self.layout.offset(column), value);
        }
    }

    pub(crate) fn set_history(&mut self, sample: usize, value: Vec3) {
        self.set_lines(self.layout.offset(Column::History) + sample * usize::from(self.layout.axes), value);
    }

    #[inline]
    fn set_lines(&mut self, offset: usize, value: Vec3) {
        self.tile[offset].0[self.lane % TILE] = value.x;
        self.tile[offset + 1].0[self.lane % TILE] = value.y;
        if self.layout.axes == 3 {
            self.tile[offset + 2].0[self.lane % TILE] = value.z;
        }
    }
}

/// A block of tiles of one pool.
pub(crate) struct Tiles<'a, S> {
    pub(crate) simd: S,
    pub(crate) lines: &'a mut [Line],
    pub(crate) layout: &'a Layout,
}

/// Runs `$pass` on the [`Lanes`] and the place of each of some [`Tiles`], in `$d` dimensions. A closure would lose the
/// instruction set.
macro_rules! for_tiles {
    ($block:expr, $d:expr, |$lanes:pat_param, $place:ident| $pass:expr) => {{
        let (simd, layout, mut rest) = ($block.simd, $block.layout, &mut *$block.lines);
        let width = layout.checked_width::<$d>();
        for $place in 0..$crate::math::BLOCK {
            let Some(tile) = rest.split_off_mut(..width) else { break };
            let $lanes = $crate::pool::Lanes { simd, tile, layout };
            $pass
        }
    }};
}
pub(crate) use for_tiles;

/// All the particles of a tile.
pub(crate) struct Lanes<'a, S, T> {
    pub(crate) simd: S,
    pub(crate) tile: T,
    pub(crate) layout: &'a Layout,
}

impl<S: Simd, T: AsRef<[Line]>> Columns for Lanes<'_, S, T> {
    type Real = Wide<S>;

    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.layout
    }

    #[inline(always)]
    fn line(&self, offset: usize) -> Wide<S> {
        Wide::load(self.simd, &self.tile.as_ref()[offset].0)
    }
}

impl<S: Simd> Lanes<'_, S, &mut [Line]> {
    #[inline(always)]
    pub(crate) fn set(&mut self, column: Column, value: Wide<S>) {
        self.set_line(self.layout.offset(column), value);
    }

    #[inline(always)]
    pub(crate) fn set_vector<const D: usize>(&mut self, column: Column, value: VecN<Wide<S>, D>) {
        for axis in 0..D {
            self.set_line(self.layout.offset_in(column, D) + axis, value.0[axis]);
        }
    }

    /// Sets some lanes of a column, if the pool has it.
    #[inline(always)]
    pub(crate) fn set_if_present(&mut self, column: Column, lanes: mask32x16<S>, value: Wide<S>) {
        if self.has(column) {
            self.blend(self.layout.offset(column), lanes, value);
        }
    }

    #[inline(always)]
    pub(crate) fn set_vector_if_present<const D: usize>(
        &mut self,
        column: Column,
        lanes: mask32x16<S>,
        value: VecN<Wide<S>, D>,
    ) {
        if self.has(column) {
            for axis in 0..D {
                self.blend(self.layout.offset_in(column, D) + axis, lanes, value.0[axis]);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn history<const D: usize>(&self, sample: usize) -> VecN<Wide<S>, D> {
        self.lines(self.layout.offset(Column::History) + sample * D)
    }

    #[inline(always)]
    pub(crate) fn set_history<const D: usize>(&mut self, sample: usize, value: VecN<Wide<S>, D>) {
        for axis in 0..D {
            self.set_line(self.layout.offset(Column::History) + sample * D + axis, value.0[axis]);
        }
    }

    /// One of its particles.
    #[inline(always)]
    pub(crate) fn row(&mut self, lane: usize) -> Row<'_, &mut [Line]> {
        Row { tile: self.tile, layout: self.layout, lane }
    }

    #[inline(always)]
    fn blend(&mut self, offset: usize, lanes: mask32x16<S>, value: Wide<S>) {
        // Hidden, or the compiler makes this a masked store, which many AMD processors take ten times as long over.
        let old = Wide::load(self.simd, std::hint::black_box(&self.tile[offset].0));
        self.set_line(offset, Wide::select(lanes, value, old));
    }

    #[inline(always)]
    fn set_line(&mut self, offset: usize, value: Wide<S>) {
        value.0.store_array(&mut self.tile[offset].0);
    }
}
