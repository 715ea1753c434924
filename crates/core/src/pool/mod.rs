//! An emitter's particles: a structure of arrays, cut into tiles.
//!
//! A tile holds sixteen particles, with one cache line for each column. So a stage loads only the
//! columns that it needs, a small pool is one short run of memory, and threads take whole tiles.
//! Rows stay in birth order. A dead row is left as a hole until holes are worth closing.

mod layout;
mod prefetch;
mod view;

use fearless_simd::{Level, f32x16, mask32x16, prelude::*};

use crate::executor::Executor;
pub(crate) use crate::math::Line;
use crate::math::{dispatch, lanes_of};
use layout::{ABSENT, COLUMNS};
pub(crate) use layout::{Column, HOLE, Layout, TILE, WAITING};
pub(crate) use prefetch::{AHEAD, CACHED_LINES, prefetch, prefetch_all, prefetch_start};
pub(crate) use view::{Columns, Hold, Lanes, Row, Tiles, for_tiles};

/// Its counts come first, as they are often all that is read.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Pool {
    /// Rows in use, holes included.
    len: usize,
    /// Particles that outlive the latest tick.
    pub(crate) alive: usize,
    lines: Vec<Line>,
    layout: Layout,
}

impl Default for Pool {
    fn default() -> Self {
        Self {
            lines: Vec::new(),
            layout: Layout { offsets: [ABSENT; COLUMNS], width: 0, axes: 0 },
            len: 0,
            alive: 0,
        }
    }
}

impl Pool {
    pub(crate) fn new(axes: usize) -> Self {
        let mut pool = Self::default();
        pool.layout.axes = axes as u16;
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
        pool.layout.offsets[Column::DeathAge as usize] = pool.layout.offsets[Column::Life as usize];
        pool
    }

    /// Adds a column if it is absent, with a value that changes nothing for the particles there are.
    #[inline]
    pub(crate) fn require(&mut self, column: Column) {
        use Column::{
            Acceleration, Aim, Direction, FlowAngles, FlowOffset, Hit, HitNormal, HitPosition, Origin,
            Position, Scale, Tint, Travel, Velocity,
        };
        if !self.layout.has(column) {
            let (lines, neutral) = match column {
                Position | Travel | Velocity | Aim | Direction | Origin | Acceleration | HitPosition
                | HitNormal | FlowOffset | FlowAngles => (self.layout.axes, 0.0),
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
    pub(crate) fn require_death_age(&mut self) {
        let life = self.layout.offset(Column::Life);
        if self.layout.offset(Column::DeathAge) == life {
            self.widen(Column::DeathAge, 1, 0.0);
            let end = self.layout.offset(Column::DeathAge);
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

    /// Makes room for this many more rows. It grows by a quarter at least, not by doubling, as pools can be huge.
    #[inline]
    pub(crate) fn reserve(&mut self, rows: usize) {
        let needed = (self.len + rows).div_ceil(TILE) * self.layout.width();
        if needed > self.lines.capacity() {
            self.lines.reserve_exact(needed.max(self.lines.capacity() * 5 / 4) - self.lines.len());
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

    /// Becomes a copy of one tile of another pool, keeping its own memory.
    pub(crate) fn become_tile_of(&mut self, other: &Self, tile: usize) {
        let width = other.layout.width();
        self.lines.clear();
        self.lines.extend_from_slice(&other.lines[tile * width..][..width]);
        (self.layout, self.len) = (other.layout, TILE);
    }

    /// A new last row, in which every column must be set.
    #[inline]
    pub(crate) fn push(&mut self) -> Row<'_, &mut [Line]> {
        if self.len.is_multiple_of(TILE) {
            self.add_tile();
        }
        self.len += 1;
        let lane = (self.len - 1) % TILE;
        let (tile, layout) = self.last_tile();
        Row { tile, layout, lane }
    }

    /// Adds a copy of a row of a pool that has the same columns, in the same places.
    pub(crate) fn push_copy(&mut self, source: &Row<'_, &[Line]>) -> Row<'_, &mut [Line]> {
        let row = self.push();
        for (line, from) in row.tile.iter_mut().zip(source.tile) {
            line.0[row.lane] = from.0[source.lane];
        }
        row
    }

    /// Mirrors in x the particles, if `particles` says so, and so many samples of their past positions.
    pub(crate) fn mirror(&mut self, particles: bool, samples: usize) {
        use Column::{
            Aim, Direction, FlowAngles, FlowOffset, Origin, Position, Rotation, Spin, Travel, Velocity,
        };
        let (layout, axes) = (self.layout, usize::from(self.layout.axes));
        // The first line of each is an x, or an angle round z.
        let columns =
            [Position, Travel, Velocity, Aim, Direction, Origin, FlowOffset, FlowAngles, Rotation, Spin];
        let own = columns
            .into_iter()
            .filter(|&column| particles && layout.has(column))
            .map(|column| layout.offset(column));
        for offset in own.chain((0..samples).map(|sample| layout.offset(Column::History) + sample * axes)) {
            for line in self.lines.iter_mut().skip(offset).step_by(layout.width().max(1)) {
                line.0 = line.0.map(|x| -x);
            }
        }
    }

    /// Keeps the rows that pass a test, one at a time. For a small pool that no stage runs over.
    pub(crate) fn retain(&mut self, keeps: impl Fn(&Row<'_, &[Line]>) -> bool) {
        let (width, mut kept) = (self.layout.width(), 0);
        for index in 0..self.len {
            if keeps(&self.row(index)) {
                for line in (0..width).filter(|_| kept < index) {
                    self.lines[kept / TILE * width + line].0[kept % TILE] =
                        self.lines[index / TILE * width + line].0[index % TILE];
                }
                kept += 1;
            }
        }
        self.lines.truncate(kept.div_ceil(TILE) * width);
        self.len = kept;
    }

    /// Adds the columns that `other` has gained since the two were alike.
    pub(crate) fn widen_like(&mut self, other: &Self) {
        if self.lines.is_empty() {
            self.layout = other.layout;
        }
        let mut optional = [Column::Scale, Column::Rotation, Column::Tint];
        optional.sort_by_key(|&column| other.layout.offsets[column as usize]);
        optional
            .into_iter()
            .filter(|&column| other.layout.has(column))
            .for_each(|column| self.require(column));
    }

    #[cold]
    fn add_tile(&mut self) {
        let start = self.lines.len();
        self.lines.resize(start + self.layout.width(), Line([0.0; TILE]));
        self.lines[start + self.layout.offset(Column::Age)] = Line([HOLE; TILE]);
        self.lines[start + self.layout.offset(Column::Life)] = Line([1.0; TILE]);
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

    pub(crate) fn last_tile(&mut self) -> (&mut [Line], &Layout) {
        let start = self.lines.len() - self.layout.width();
        (&mut self.lines[start..], &self.layout)
    }

    pub(crate) fn tiles_mut(&mut self) -> (&mut [Line], &Layout) {
        (&mut self.lines, &self.layout)
    }

    /// Runs a stage over all tiles, on threads if there are many. The stage counts who outlives the tick.
    /// `room` is its working room, of which each chunk on a thread gets its own.
    #[inline]
    pub(crate) fn update<Room: Default>(
        &mut self,
        executor: &Executor,
        room: &mut Room,
        stage: impl Fn(&mut [Line], &Layout, &mut Room) -> usize + Sync,
    ) {
        match executor.chunk_count(self.len) {
            1 => self.alive = stage(&mut self.lines, &self.layout, room),
            chunks => self.update_in_chunks(executor, chunks, &|tiles, layout| {
                stage(tiles, layout, &mut Room::default())
            }),
        }
    }

    #[inline(never)]
    fn update_in_chunks(
        &mut self,
        executor: &Executor,
        chunks: usize,
        stage: &(dyn Fn(&mut [Line], &Layout) -> usize + Sync),
    ) {
        let (lines, layout) = (self.len.div_ceil(TILE * chunks) * self.layout.width(), &self.layout);
        self.alive = executor.sum(self.lines.chunks_mut(lines), |tiles| stage(tiles, layout));
    }

    /// Closes the holes once they are an eighth of the rows, and cost a tile or are about to. When
    /// that happens changes no result.
    #[inline]
    pub(crate) fn compact_if_sparse(&mut self, level: Level) {
        let holes = self.len - self.alive;
        if self.alive == 0 {
            self.clear();
        } else if holes > self.len / 8 && (holes >= TILE || self.len.is_multiple_of(TILE)) {
            dispatch!(level, simd => self.compact(simd));
        }
    }

    #[inline(always)]
    fn compact<S: Simd>(&mut self, simd: S) {
        let (width, age, end) =
            (self.layout.width(), self.layout.offset(Column::Age), self.layout.offset(Column::DeathAge));
        let mut kept = 0;
        for source in (0..self.lines.len()).step_by(width) {
            let keep =
                f32x16::load_array(simd, self.lines[source + age].0).simd_lt(self.lines[source + end].0);
            let survivors = keep.to_bitmask();
            // With narrow registers, closing gaps in a vector takes several times as long as moving each number.
            if const { S::f32s::LEN <= 4 } {
                for lane in lanes_of(survivors) {
                    let (target, place) = (kept / TILE * width, kept % TILE);
                    for line in 0..width {
                        self.lines[target + line].0[place] = self.lines[source + line].0[lane];
                    }
                    kept += 1;
                }
                continue;
            }
            let (target, filled) = (kept / TILE * width, kept % TILE);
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
