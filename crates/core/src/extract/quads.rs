//! Particles as instances.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::EmitterView;
use super::pack::LookSource;
use super::track_block::TrackBlock;
use crate::DrawList;
use crate::appearance::SimpleAppearance;
use crate::draw::streams_of;
use crate::executor::MAX_CHUNKS;
use crate::math::{Arithmetic, BLOCK, Float4, Wide, compress_store, dispatch};
use crate::model::Space;
use crate::plan::{LookPlan, SimpleLook};
use crate::pool::{AHEAD, CACHED_LINES, Column, Columns, Lanes, Layout, Line, TILE, prefetch};

/// Room for instances, and in 3D for depths.
type Out<'a> = (&'a mut [[Float4; 2]], &'a mut [[Float4; 1]]);

/// The most views that are drawn together.
const VIEWS: usize = 32;

/// Draws views of one emitter. Most have only a tile or two, so they are drawn together, and share the setting up.
#[inline]
pub(super) fn draw<'a>(views: impl Iterator<Item = EmitterView<'a>>, list: &mut DrawList) {
    let mut waiting = ArrayVec::<_, VIEWS>::new();
    views.filter(|view| !view.tiles.is_empty()).for_each(|view| {
        let is_alone = view.is_drawn_alone();
        waiting.push(view);
        if is_alone || waiting.is_full() {
            let (together, alone) = waiting.split_at(waiting.len() - usize::from(is_alone));
            draw_together(together, list);
            draw_together(alone, list);
            waiting.clear();
        }
    });
    draw_together(&waiting, list);
}

#[inline(never)]
fn draw_together(views: &[EmitterView<'_>], list: &mut DrawList) {
    let Some(first) = views.first() else { return };
    let (look, space) = (&first.emitter.look, first.emitter.space);
    let Some(style) = list.style_index(&look.style, || look.material.clone()) else { return };
    let mut lines = std::mem::take(&mut list.track_lines);
    lines.resize(size_of::<TrackBlock>() / size_of::<Line>(), Line::default());
    // With room for the last tile's spare lanes, which keeps it on the quick path.
    let rows = views.iter().map(|view| view.state.pool.len()).sum::<usize>() + TILE;
    let (instances, streams) = list.room(rows, streams_of(space, &look.material));
    let out = (bytemuck::cast_slice_mut(instances), bytemuck::cast_slice_mut(streams.depths));
    let writer = QuadWriter { look, style };
    let count = match first.executor.chunk_count(first.state.pool.len()) {
        1 => writer.write(views, &mut bytemuck::cast_slice_mut(&mut lines)[0], out),
        chunks => writer.write_in_chunks(first, chunks, out),
    };
    list.track_lines = lines;
    list.commit_quads(style, count);
    if first.is_drawn_alone() {
        first.finish_quads(count, list);
    }
}

impl EmitterView<'_> {
    /// Whether its quads are shared among threads, or need [finishing](Self::finish_quads).
    #[inline(always)]
    fn is_drawn_alone(&self) -> bool {
        let look = &self.emitter.look;
        self.mirror().0
            || look.surface.is_some()
            || !look.flip.is_never()
            || look.style.look.newest_behind
            || self.executor.chunk_count(self.state.pool.len()) > 1
    }

    /// Does what is left to do to its quads, which are the last `count` of the list.
    fn finish_quads(&self, count: usize, list: &mut DrawList) {
        let look = &self.emitter.look;
        if look.surface.is_some() || !look.flip.is_never() {
            self.complete(list.last_mut(count));
        }
        if self.mirror().0 {
            // Such a quad's width lies along its direction, which is mirrored already.
            let is_along_direction = self.emitter.space == Space::Deep
                && look.points_along_velocity
                && look.material.billboard.is_flat;
            list.mirror_last(count, usize::from(is_along_direction));
        }
        if look.style.look.newest_behind {
            list.reverse_last(count);
        }
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> &Layout {
        self.state.pool.tiles().1
    }

    #[inline(always)]
    fn count_in<S: Simd>(&self, simd: S, tiles: &[Line]) -> usize {
        let (mut count, layout) = (0, self.layout());
        for tile in tiles.chunks_exact(layout.width()) {
            count += self.showing(&Lanes { simd, tile, layout }).count_ones() as usize;
        }
        count
    }

    /// A bit for each particle that shows.
    #[inline(always)]
    fn showing<S: Simd>(&self, lanes: &Lanes<'_, S, &[Line]>) -> u64 {
        let age = self.age(lanes);
        (age.simd_lt(lanes.get(Column::DeathAge)) & !age.simd_lt(age.splat(0.0))).to_bitmask()
    }

    /// Asks for the lines of a tile that drawing reads.
    #[inline(always)]
    pub(super) fn prefetch<const D: usize>(&self, tiles: &[Line], first: usize) {
        for line in 0..4 + D {
            prefetch(tiles, first + line);
        }
        if self.rewind > 0.0 {
            for line in 4 + D..4 + 2 * D {
                prefetch(tiles, first + line);
            }
        }
    }
}

/// Writes an instance, and in 3D a depth, for each particle that shows. Its methods give how many.
struct QuadWriter<'a> {
    look: &'a LookPlan,
    style: u16,
}

impl QuadWriter<'_> {
    /// Counts what each chunk shows, so that each can then be written straight to its place.
    #[inline(never)]
    fn write_in_chunks(
        &self,
        view: &EmitterView<'_>,
        chunks: usize,
        (mut instances, mut depths): Out<'_>,
    ) -> usize {
        let lines = view.state.pool.len().div_ceil(TILE * chunks) * view.layout().width();
        let mut counts = [0; MAX_CHUNKS];
        view.executor.for_each(view.tiles.chunks(lines).zip(&mut counts), |(tiles, count)| {
            *count = dispatch!(view.executor.level, simd => view.count_in(simd, tiles));
        });
        let outs = counts.iter().map(|&count| {
            (
                instances.split_off_mut(..count).unwrap_or_default(),
                depths.split_off_mut(..count).unwrap_or_default(),
            )
        });
        view.executor.sum(view.tiles.chunks(lines).zip(outs), |(tiles, out)| {
            let mut block = TrackBlock::default();
            self.write(&[EmitterView { tiles, ..*view }], &mut block, out)
        })
    }

    #[inline(never)]
    fn write(&self, views: &[EmitterView<'_>], block: &mut TrackBlock, out: Out<'_>) -> usize {
        let simple =
            self.look.simple.filter(|_| views.iter().all(|view| SimpleAppearance::suits(view.layout())));
        let level = views[0].executor.level;
        match (views[0].emitter.space, &simple) {
            (Space::Flat, Some(simple)) => {
                dispatch!(level, simd => self.simple::<_, 2>(simd, views, simple, out))
            }
            (Space::Deep, Some(simple)) => {
                dispatch!(level, simd => self.simple::<_, 3>(simd, views, simple, out))
            }
            (Space::Flat, None) => dispatch!(level, simd => self.general::<_, 2>(simd, views, block, out)),
            (Space::Deep, None) => dispatch!(level, simd => self.general::<_, 3>(simd, views, block, out)),
        }
    }

    /// A simple look has few decisions to take, and so is quickest a tile at a time.
    #[inline(always)]
    fn simple<S: Simd, const D: usize>(
        &self,
        simd: S,
        views: &[EmitterView<'_>],
        simple: &SimpleLook,
        mut out: Out<'_>,
    ) -> usize {
        let mut count = 0;
        for (index, view) in views.iter().enumerate() {
            let (simple, layout) = (SimpleAppearance::new(simple, &view.state.factors), view.layout());
            let (lines, is_placed) = (layout.checked_width::<D>(), !view.to_world.is_identity());
            let is_large = view.tiles.len() > CACHED_LINES;
            let next = views.get(index + 2).map_or(&[][..], |next| next.tiles);
            let mut later = if is_large { view.tiles.get(AHEAD * lines..).unwrap_or_default() } else { next };
            let mut tiles = view.tiles;
            while let Some(tile) = tiles.split_off(..lines) {
                if let Some(later) = later.split_off(..lines) {
                    view.prefetch::<D>(later, 0);
                }
                prefetch_instances(out.0, count);
                let lanes = Lanes { simd, tile, layout };
                let shown = view.showing(&lanes);
                if shown != 0 {
                    let fields = view.pack::<S, D>(
                        &lanes,
                        self.look,
                        self.style,
                        LookSource::Simple(&simple),
                        is_placed,
                    );
                    count += store::<S, D>(fields, shown, &mut out, count);
                }
            }
        }
        count
    }

    /// Reads the tracks for a block of tiles at a time, whichever views those belong to.
    #[inline(always)]
    fn general<S: Simd, const D: usize>(
        &self,
        simd: S,
        views: &[EmitterView<'_>],
        block: &mut TrackBlock,
        mut out: Out<'_>,
    ) -> usize {
        let (mut count, mut views) = (0, views.iter());
        let Some(mut view) = views.next() else { return 0 };
        let (mut tiles, mut members) = (view.tiles, ArrayVec::<_, BLOCK>::new());
        loop {
            members.clear();
            while !members.is_full() {
                let Some(tile) = tiles.split_off(..view.layout().checked_width::<D>()) else {
                    let Some(next) = views.next() else { break };
                    (view, tiles) = (next, next.tiles);
                    continue;
                };
                members.push((view, tile));
            }
            if members.is_empty() {
                return count;
            }
            block.fill::<S, D>(simd, self.look, &members);
            for (index, &(view, tile)) in members.iter().enumerate() {
                let lanes = Lanes { simd, tile, layout: view.layout() };
                if view.tiles.len() > CACHED_LINES {
                    view.prefetch::<D>(tile, AHEAD * lanes.layout.checked_width::<D>());
                }
                let (shown, source, is_placed) =
                    (view.showing(&lanes), LookSource::Block(block, index), !view.to_world.is_identity());
                let fields = view.pack::<S, D>(&lanes, self.look, self.style, source, is_placed);
                count += store::<S, D>(fields, shown, &mut out, count);
            }
        }
    }
}

/// Asks for the room that a later tile will write to.
#[inline(always)]
fn prefetch_instances(instances: &[[Float4; 2]], count: usize) {
    for pair in 0..TILE / 2 {
        prefetch(instances, count + AHEAD * TILE + 2 * pair);
    }
}

/// Stores the instances and depths of the lanes that are `shown`, from `place` on. Gives how many.
#[inline(always)]
fn store<S: Simd, const D: usize>(
    (instance, depth): ([[Wide<S>; 4]; 2], [Wide<S>; 4]),
    shown: u64,
    (instances, depths): &mut Out<'_>,
    place: usize,
) -> usize {
    compress_store_within(instance, shown, &mut instances[place..]);
    if D == 3 {
        compress_store_within([depth], shown, &mut depths[place..]);
    }
    shown.count_ones() as usize
}

/// [`compress_store`], also at the end of a chunk, where there is room for no more than what is kept.
#[inline(always)]
fn compress_store_within<S: Simd, const N: usize>(
    fields: [[Wide<S>; 4]; N],
    kept: u64,
    out: &mut [[Float4; N]],
) {
    // One call for both cases, as it is a great deal of code.
    let mut spare = None;
    let room = match out.first_chunk_mut() {
        Some(room) => room,
        None => spare.insert([[[0.0; 4]; N]; TILE]),
    };
    compress_store(fields, kept, room);
    if let Some(spare) = &spare {
        let count = kept.count_ones() as usize;
        out[..count].copy_from_slice(&spare[..count]);
    }
}
