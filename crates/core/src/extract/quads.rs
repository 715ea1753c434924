//! Particles as instances.

use fearless_simd::prelude::*;

use super::EmitterView;
use crate::DrawList;
use crate::appearance::SimpleAppearance;
use crate::draw::streams_of;
use crate::executor::MAX_CHUNKS;
use crate::math::{Arithmetic, Float4, Isometry, Wide, compress_store, dispatch};
use crate::model::Space;
use crate::pool::{AHEAD, CACHED_LINES, Column, Columns, Lanes, Layout, Line, TILE, prefetch};

/// Room for instances, and in 3D for depths.
type Out<'a> = (&'a mut [[Float4; 2]], &'a mut [[Float4; 1]]);

impl EmitterView<'_> {
    #[inline]
    pub(super) fn draw_quads(&self, list: &mut DrawList) {
        let look = &self.emitter.look;
        let Some(index) = list.style_index(&look.style, || look.material.clone()) else { return };
        let (tiles, layout) = self.state.pool.tiles();
        // With room for the last tile's spare lanes, which keeps it on the quick path.
        let (instances, streams) = list.room(
            self.state.pool.len().next_multiple_of(TILE),
            streams_of(self.emitter.space, &look.material),
        );
        let out = (bytemuck::cast_slice_mut(instances), bytemuck::cast_slice_mut(streams.depths));
        let count = match self.executor.chunk_count(self.state.pool.len()) {
            1 => self.write(tiles, layout, index, out),
            chunks => self.write_in_chunks(chunks, index, out),
        };
        list.commit_quads(index, count);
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

    /// Counts what each chunk shows, so that each can then be written straight to its place.
    #[inline(never)]
    fn write_in_chunks(&self, chunks: usize, style: u16, (mut instances, mut depths): Out<'_>) -> usize {
        let (tiles, layout) = self.state.pool.tiles();
        let lines = self.state.pool.len().div_ceil(TILE * chunks) * layout.width();
        let mut counts = [0; MAX_CHUNKS];
        self.executor.for_each(tiles.chunks(lines).zip(&mut counts), |(tiles, count)| {
            *count = dispatch!(self.executor.level, simd => self.count_in(simd, tiles, layout));
        });
        let outs = counts.iter().map(|&count| {
            (
                instances.split_off_mut(..count).unwrap_or_default(),
                depths.split_off_mut(..count).unwrap_or_default(),
            )
        });
        self.executor.sum(tiles.chunks(lines).zip(outs), |(tiles, out)| self.write(tiles, layout, style, out))
    }

    #[inline(always)]
    fn count_in<S: Simd>(&self, simd: S, tiles: &[Line], layout: &Layout) -> usize {
        let mut count = 0;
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

    #[inline(always)]
    fn write(&self, tiles: &[Line], layout: &Layout, style: u16, out: Out<'_>) -> usize {
        let level = self.executor.level;
        match (self.emitter.space, SimpleAppearance::new(&self.emitter.look, &self.state.factors, layout)) {
            (Space::Flat, Some(simple)) => {
                dispatch!(level, simd => self.write_in::<_, 2>(simd, tiles, layout, (style, Some(&simple)), out))
            }
            (Space::Deep, Some(simple)) => {
                dispatch!(level, simd => self.write_in::<_, 3>(simd, tiles, layout, (style, Some(&simple)), out))
            }
            (Space::Flat, None) => {
                dispatch!(level, simd => self.write_in::<_, 2>(simd, tiles, layout, (style, None), out))
            }
            (Space::Deep, None) => {
                dispatch!(level, simd => self.write_in::<_, 3>(simd, tiles, layout, (style, None), out))
            }
        }
    }

    /// Writes an instance, and in 3D a depth, for each particle that shows. Gives how many.
    /// It is compiled separately for simple looks, where it has few decisions left to take.
    #[inline(always)]
    fn write_in<S: Simd, const D: usize>(
        &self,
        simd: S,
        tiles: &[Line],
        layout: &Layout,
        (style, simple): (u16, Option<&SimpleAppearance>),
        (instances, depths): Out<'_>,
    ) -> usize {
        let is_placed = self.to_world.frame != Isometry::IDENTITY || self.to_world.scale != 1.0;
        let (mut count, lines) = (0, layout.checked_width::<D>());
        let is_large = tiles.len() > CACHED_LINES;
        let mut later = if is_large { tiles.get(AHEAD * lines..).unwrap_or_default() } else { self.next };
        for tile in tiles.chunks_exact(lines) {
            if let Some(later) = later.split_off(..lines) {
                for line in 0..4 + D {
                    prefetch(later, line);
                }
                if self.rewind > 0.0 {
                    for line in 4 + D..4 + 2 * D {
                        prefetch(later, line);
                    }
                }
            }
            if is_large {
                for pair in 0..TILE / 2 {
                    prefetch(instances, count + AHEAD * TILE + 2 * pair);
                }
            }
            let lanes = Lanes { simd, tile, layout };
            let shown = self.showing(&lanes);
            if shown != 0 {
                let (instance, depth) = self.pack::<S, D>(&lanes, style, simple, is_placed);
                compress_store_within(instance, shown, &mut instances[count..]);
                if D == 3 {
                    compress_store_within([depth], shown, &mut depths[count..]);
                }
                count += shown.count_ones() as usize;
            }
        }
        count
    }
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
