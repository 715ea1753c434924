//! An emitter's particles: a structure of arrays, cut into tiles.
//!
//! A tile holds sixteen particles, with one cache line for each column. So a stage loads only the
//! columns that it needs, a small pool is one short run of memory, and threads take whole tiles.
//! Rows stay in birth order. A dead row is left as a hole until holes are worth closing.

use fearless_simd::{Level, dispatch, f32x16, mask32x16, prelude::*};
use glam::Vec3;

use crate::machine::{Machine, in_pieces};
use crate::math::{Real, V, Wide};

pub(crate) const TILE: usize = 16;

/// The age of a row that holds no particle.
pub(crate) const HOLE: f32 = f32::INFINITY;

/// One column of one tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Line(pub(crate) [f32; TILE]);

/// What a pool can hold for each particle. Ages are in ticks. Those marked "bits" hold a `u32`.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    /// At the end of the latest tick. Before its first movement a newborn's is negative, or zero.
    Age,
    /// What tracks run over.
    Life,
    /// Bits: the source of all its randomness.
    Key,
    /// Bits: the low half of its id.
    Serial,
    /// At the end of the latest tick, or where it died.
    Position,
    /// Its mean velocity over the latest tick, from all causes: what a frame steps back along.
    Travel,
    /// Heading × speed, plus what forces have added.
    Velocity,
    /// The age at which it dies. Unless something can cut lives short, this is the `Life` column.
    End,
    /// 1 if it was culled, and so has no death children or event.
    Silent,
    /// Its heading, worn down by drag.
    Aim,
    /// Where its emitter was at its birth.
    Origin,
    /// Its mean acceleration over the latest tick.
    Acceleration,
    /// Its age as the latest tick began.
    Before,
    /// Its age when it struck a collider in the latest tick, or negative.
    Hit,
    HitPosition,
    Radius,
    /// Bits: its place in its crowd in the latest tick.
    Seat,
    /// Multiplies its size.
    Scale,
    /// Added to its rotation.
    Turn,
    /// Multiplies its colour; always three lines.
    Tint,
    /// In a pattern, the life fraction that it starts from.
    Phase,
    /// Bits: which ribbon it is on.
    Strand,
    /// A ring of past positions, indexed by tick.
    History,
}

const COLUMNS: usize = Column::History as usize + 1;
const ABSENT: u16 = u16::MAX;

/// How many tiles ahead a stage asks for memory.
pub(crate) const AHEAD: usize = 12;

/// Fewer lines than this are likely to be in the cache already.
pub(crate) const CACHED_LINES: usize = 12_000;

/// Asks for memory that will soon be needed. The processor does not foresee a walk over some lines of each tile.
/// `index` may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "a SIMD intrinsic")]
    // SAFETY: a prefetch never faults and reads nothing that the program can see, whatever the
    // address, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

/// Where each column is in a tile.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    offsets: [u16; COLUMNS],
    /// Lines in a tile.
    width: u16,
    axes: u16,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn has(&self, column: Column) -> bool {
        self.offsets[column as usize] != ABSENT
    }

    #[inline(always)]
    fn offset(&self, column: Column) -> usize {
        self.offset_in(column, self.axes.into())
    }

    /// The columns that every pool has come first, so that where the axes are known, their places are constants.
    #[inline(always)]
    fn offset_in(&self, column: Column, axes: usize) -> usize {
        match column {
            Column::Age | Column::Life | Column::Key | Column::Serial => column as usize,
            Column::Position => 4,
            Column::Travel => 4 + axes,
            Column::Velocity => 4 + 2 * axes,
            _ => self.offsets[column as usize].into(),
        }
    }

    /// [`Self::width`], for the loop of a stage in `D` dimensions.
    #[inline(always)]
    pub(crate) fn checked_width<const D: usize>(&self) -> usize {
        assert!(self.width() >= 4 + 3 * D, "known to the compiler, this spares most bounds checks");
        self.width()
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.width.into()
    }
}

#[derive(Clone)]
pub(crate) struct Pool {
    lines: Vec<Line>,
    layout: Layout,
    /// Rows in use, holes included.
    len: usize,
    /// Particles that outlive the latest tick.
    pub(crate) alive: usize,
}

impl Pool {
    pub(crate) fn new(axes: usize) -> Self {
        let layout = Layout { offsets: [ABSENT; COLUMNS], width: 0, axes: axes as u16 };
        let mut pool = Self { lines: Vec::new(), layout, len: 0, alive: 0 };
        for column in [
            Column::Age,
            Column::Life,
            Column::Key,
            Column::Serial,
            Column::Position,
            Column::Travel,
            Column::Velocity,
        ] {
            pool.require(column);
        }
        pool.layout.offsets[Column::End as usize] = pool.layout.offsets[Column::Life as usize];
        pool
    }

    /// Adds a column if it is absent, with a value that changes nothing for the particles there are.
    #[inline]
    pub(crate) fn require(&mut self, column: Column) {
        use Column::{Acceleration, Aim, Hit, HitPosition, Origin, Position, Scale, Tint, Travel, Velocity};
        if !self.layout.has(column) {
            let (lines, neutral) = match column {
                Position | Travel | Velocity | Aim | Origin | Acceleration | HitPosition => {
                    (self.layout.axes, 0.0)
                }
                Tint => (3, 1.0),
                Scale => (1, 1.0),
                Hit => (1, -1.0),
                _ => (1, 0.0),
            };
            self.widen(column, lines, neutral);
        }
    }

    pub(crate) fn require_history(&mut self, samples: usize) {
        if samples > 0 {
            self.widen(Column::History, samples as u16 * self.layout.axes, 0.0);
        }
    }

    /// Lets lives be cut short.
    pub(crate) fn require_end(&mut self) {
        let life = self.layout.offset(Column::Life);
        if self.layout.offset(Column::End) == life {
            self.widen(Column::End, 1, 0.0);
            let end = self.layout.offset(Column::End);
            for tile in self.lines.chunks_exact_mut(self.layout.width()) {
                tile[end] = tile[life];
            }
        }
    }

    #[cold]
    fn widen(&mut self, column: Column, lines: u16, fill: f32) {
        if !self.lines.is_empty() {
            let added = std::iter::repeat_n(Line([fill; TILE]), lines.into());
            let tiles = self.lines.chunks_exact(self.layout.width());
            self.lines = tiles.flat_map(|tile| tile.iter().copied().chain(added.clone())).collect();
        }
        self.layout.offsets[column as usize] = self.layout.width;
        self.layout.width += lines;
    }

    /// Makes room for this many more rows. It grows by an eighth at least, not by doubling, as pools can be huge.
    pub(crate) fn reserve(&mut self, rows: usize) {
        let needed = (self.len + rows).div_ceil(TILE) * self.layout.width();
        if needed > self.lines.capacity() {
            self.lines.reserve_exact(needed + needed / 8 - self.lines.len());
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.lines.as_slice())
    }

    pub(crate) fn clear(&mut self) {
        self.lines.clear();
        (self.len, self.alive) = (0, 0);
    }

    /// A new last row, in which every column must be set.
    #[inline]
    pub(crate) fn push(&mut self) -> Row<'_, &mut [Line]> {
        if self.len.is_multiple_of(TILE) {
            let start = self.lines.len();
            self.lines.resize(start + self.layout.width(), Line([0.0; TILE]));
            self.lines[start + self.layout.offset(Column::Age)] = Line([HOLE; TILE]);
            self.lines[start + self.layout.offset(Column::Life)] = Line([1.0; TILE]);
        }
        self.len += 1;
        self.row_mut(self.len - 1)
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> Row<'_, &[Line]> {
        let width = self.layout.width();
        Row { tile: &self.lines[index / TILE * width..][..width], layout: &self.layout, lane: index % TILE }
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, index: usize) -> Row<'_, &mut [Line]> {
        let width = self.layout.width();
        Row {
            tile: &mut self.lines[index / TILE * width..][..width],
            layout: &self.layout,
            lane: index % TILE,
        }
    }

    /// The rows that took part in the latest tick, with their indices.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, Row<'_, &[Line]>)> {
        (0..self.len).map(|index| (index, self.row(index))).filter(|(_, row)| row.get(Column::Age) != HOLE)
    }

    pub(crate) fn tiles(&self) -> (&[Line], &Layout) {
        (&self.lines, &self.layout)
    }

    /// Runs a stage over all tiles, on threads if there are many. The stage counts who outlives the tick.
    #[inline]
    pub(crate) fn update(&mut self, machine: &Machine, stage: impl Fn(&mut [Line], &Layout) -> usize + Sync) {
        let (pieces, layout) = (machine.pieces(self.len), &self.layout);
        if pieces == 1 {
            self.alive = stage(&mut self.lines, layout);
            return;
        }
        let lines = self.len.div_ceil(TILE * pieces) * layout.width();
        let mut pieces = in_pieces(self.lines.chunks_mut(lines).map(|tiles| (tiles, 0)));
        machine.for_each(&mut pieces, |(tiles, alive)| *alive = stage(tiles, layout));
        self.alive = pieces.iter().map(|piece| piece.1).sum();
    }

    /// Closes the holes once they are an eighth of the rows. When that happens changes no result.
    pub(crate) fn tidy(&mut self, level: Level) {
        if self.alive == 0 {
            self.clear();
        } else if self.len - self.alive >= (self.len / 8).max(TILE / 2) {
            dispatch!(level, simd => self.compact(simd));
        }
    }

    #[inline(always)]
    fn compact<S: Simd>(&mut self, simd: S) {
        let (width, age, end) =
            (self.layout.width(), self.layout.offset(Column::Age), self.layout.offset(Column::End));
        let mut kept = 0;
        for source in (0..self.lines.len()).step_by(width) {
            let keep =
                f32x16::load_array(simd, self.lines[source + age].0).simd_lt(self.lines[source + end].0);
            let (target, filled) = (kept / TILE * width, kept % TILE);
            let survivors = keep.to_bitmask();
            // The survivors that do not fit in the target tile start the one after it.
            let mut spilled = survivors;
            for _ in 0..(TILE - filled).min(survivors.count_ones() as usize) {
                spilled &= spilled - 1;
            }
            let (free, spill) =
                (mask32x16::from_bitmask(simd, 0xffff << filled), mask32x16::from_bitmask(simd, spilled));
            for line in 0..width {
                let values = f32x16::load_array(simd, self.lines[source + line].0);
                let into = &mut self.lines[target + line].0;
                *into = values.compress(keep).expand_merge(free, *into).to_array();
                if spilled != 0 {
                    self.lines[target + width + line].0 = values.compress(spill).to_array();
                }
            }
            kept += survivors.count_ones() as usize;
        }
        self.lines.truncate(kept.div_ceil(TILE) * width);
        self.len = kept;
        for spare in kept..kept.next_multiple_of(TILE) {
            let mut row = self.row_mut(spare);
            row.set(Column::Age, HOLE);
            row.set(Column::Life, 1.0);
        }
    }
}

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
    tile: T,
    layout: &'a Layout,
    lane: usize,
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
