//! Particles as instances.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};
use glam::Vec3;

use super::Snapshot;
use super::appearance::{Appearance, appearance, cell, is_plain, plain_appearance};
use crate::DrawList;
use crate::draw::Instance;
use crate::machine::MOST_PIECES;
use crate::math::{Quad, Real, V, Wide, dispatch, store_kept};
use crate::model::{Align, Space};
use crate::plan::PlainLook;
use crate::random::Channel;
use crate::sim::{AHEAD, CACHED_LINES, Column, Columns, Frame, Lanes, Layout, Line, TILE, prefetch};
use crate::time::TICK_SECONDS;
use crate::value::Arithmetic;

/// Room for instances, and in 3D for depths.
type Out<'a> = (&'a mut [[Quad; 2]], &'a mut [[Quad; 1]]);

/// Stands in for the end of an [`Out`] that has no room for a whole tile.
type Spare = (Option<[[Quad; 2]; TILE]>, Option<[[Quad; 1]; TILE]>);

impl Snapshot<'_> {
    pub(super) fn draw_quads(&self, list: &mut DrawList) {
        let style = &self.emitter.look.style;
        let Some(index) = list.style_index(style) else { return };
        let (tiles, layout) = self.state.pool.tiles();
        // With room for the last tile's spare lanes, which keeps it on the quick path.
        let (instances, depths) = list.room(self.state.pool.len().next_multiple_of(TILE), self.emitter.space);
        let out = (bytemuck::cast_slice_mut(&mut *instances), bytemuck::cast_slice_mut(&mut *depths));
        let count = match self.machine.pieces(self.state.pool.len()) {
            1 => self.write(tiles, layout, index, out),
            pieces => self.write_in_pieces(pieces, index, out),
        };
        if style.look.newest_behind {
            instances[..count].reverse();
            depths.get_mut(..count).unwrap_or_default().reverse();
        }
        list.commit_quads(style, count);
    }

    /// Counts what each piece shows, so that each can then be written straight to its place.
    fn write_in_pieces(&self, pieces: usize, style: u16, (mut instances, mut depths): Out<'_>) -> usize {
        let (tiles, layout) = self.state.pool.tiles();
        let lines = self.state.pool.len().div_ceil(TILE * pieces) * layout.width();
        let mut counts = [0; MOST_PIECES];
        self.machine.for_each(tiles.chunks(lines).zip(&mut counts), |(tiles, count)| {
            *count = dispatch!(self.machine.level, simd => self.count_in(simd, tiles, layout));
        });
        let outs = counts.iter().map(|&count| {
            (
                instances.split_off_mut(..count).unwrap_or_default(),
                depths.split_off_mut(..count).unwrap_or_default(),
            )
        });
        self.machine.sum(tiles.chunks(lines).zip(outs), |(tiles, out)| self.write(tiles, layout, style, out))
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
        (age.below(lanes.get(Column::End)) & !age.below(age.constant(0.0))).to_bitmask()
    }

    fn write(&self, tiles: &[Line], layout: &Layout, style: u16, out: Out<'_>) -> usize {
        let level = self.machine.level;
        match (self.emitter.space, self.emitter.look.plain.filter(|_| is_plain(layout))) {
            (Space::Flat, Some(plain)) => {
                dispatch!(level, simd => self.write_in::<_, 2>(simd, tiles, layout, (style, Some(plain)), out))
            }
            (Space::Deep, Some(plain)) => {
                dispatch!(level, simd => self.write_in::<_, 3>(simd, tiles, layout, (style, Some(plain)), out))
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
    /// It is compiled apart for plain looks, where it has few decisions left to take.
    #[inline(always)]
    fn write_in<S: Simd, const D: usize>(
        &self,
        simd: S,
        tiles: &[Line],
        layout: &Layout,
        (style, plain): (u16, Option<PlainLook>),
        (instances, depths): Out<'_>,
    ) -> usize {
        let is_placed = self.to_world.frame != Frame::IDENTITY || self.to_world.scale != 1.0;
        let (mut count, lines) = (0, layout.checked_width::<D>());
        let mut spare = Spare::default();

        for tile in tiles.chunks_exact(lines) {
            if tiles.len() > CACHED_LINES {
                for line in 0..4 + D {
                    prefetch(tile, AHEAD * lines + line);
                }
                if self.back > 0.0 {
                    for line in 4 + D..4 + 2 * D {
                        prefetch(tile, AHEAD * lines + line);
                    }
                }
                for pair in 0..TILE / 2 {
                    prefetch(instances, count + AHEAD * TILE + 2 * pair);
                }
            }
            let lanes = Lanes { simd, tile, layout };
            let shown = self.showing(&lanes);
            if shown == 0 {
                continue;
            }
            let (instance, depth) = self.words::<S, D>(&lanes, style, plain.as_ref(), is_placed);
            store_kept(instance, shown, room(instances, count, &mut spare.0));
            if D == 3 {
                store_kept([depth], shown, room(depths, count, &mut spare.1));
            }
            let written = count..count + shown.count_ones() as usize;
            if count + TILE > instances.len() {
                std::hint::cold_path();
                copy_spare(&spare, (instances, depths), written.clone());
            }
            count = written.end;
        }
        count
    }

    #[inline(always)]
    fn words<S: Simd, const D: usize>(
        &self,
        lanes: &Lanes<'_, S, &[Line]>,
        style: u16,
        plain: Option<&PlainLook>,
        is_placed: bool,
    ) -> ([[Wide<S>; 4]; 2], [Wide<S>; 4]) {
        let look = &self.emitter.look;
        let (age, key) = (self.age(lanes), lanes.get(Column::Key));
        let travel = lanes.vector::<D>(Column::Travel);
        let Appearance { t, mut size, mut rotation, color, alpha, intensity } = match plain {
            Some(plain) => plain_appearance(look, plain, &self.state.factors, lanes, age),
            None => appearance(look, &self.state.factors, lanes, age, travel),
        };
        let rgba =
            byte(color.0[0]) & 0xff | byte(color.0[1]) << 8 | byte(color.0[2]) << 16 | byte(alpha) << 24;
        let (mut style_and_cell, mut noise) =
            (u32x16::splat(lanes.simd, style.into()), u32x16::splat(lanes.simd, 0));
        if plain.is_none() {
            if let Some(book) = &look.flipbook {
                style_and_cell |= (cell(book, key, age, t) * 256.0).to_whole() << 16;
            }
            if let Some(churn) = look.churn {
                let lumps =
                    key.uniform(const { Channel::Drift.salt(0) }) * 64.0 + age * (churn * TICK_SECONDS);
                noise = (lumps * Instance::STEPS_PER_LUMP + 0.5).to_whole() << 16;
            }
            if let Some(erosion) = &look.erosion {
                noise |= rounded(erosion.at(key, t).within(0.0, 1.0) * 65535.0) & 0xffff;
            }
        }

        // At the very end of a tick, as in bakes and games with a fixed step, there is nothing to step back over.
        let mut position =
            if self.back > 0.0 { self.position::<_, D>(lanes) } else { lanes.vector(Column::Position) };
        let mut direction = V::<_, D>::constant(key, look.axis);
        if let Some(stretch) = look.stretch.filter(|_| plain.is_none()) {
            // A spark reaches back no further than where it was born, and keeps its head on the particle.
            let speed = travel.length();
            let length = (speed * (age * TICK_SECONDS).at_most(stretch)).greater(size[0]);
            position = position - travel * ((length - size[0]) * speed.safe_inverse() * 0.5);
            size[0] = length;
        }
        if D == 3 && plain.is_none() && look.points_along_velocity {
            let (speed, least) = (travel.length(), key.constant(1e-9));
            for (axis, along) in direction.0.iter_mut().zip(travel.0) {
                *axis = speed.if_below(least, *axis, along * speed.safe_inverse());
            }
        }
        if is_placed {
            let (frame, scale) = (&self.to_world.frame, key.constant(self.to_world.scale));
            position = position * scale;
            if frame.angles != Vec3::ZERO {
                (position, direction) =
                    (position.transformed(&frame.basis), direction.transformed(&frame.basis));
                if D == 2 || look.align == Align::Heading {
                    rotation = rotation + frame.angles.x;
                }
            }
            position = position + V::constant(key, frame.origin);
            size = [size[0] * scale, size[1] * scale];
        }

        let turn = rounded((rotation * (1.0 / 360.0)).fraction() * 65536.0) & 0xffff;
        let turn_and_intensity = turn | rounded(intensity * 256.0) << 16;
        let packed = [
            Wide::from_bits(rgba),
            Wide::from_bits(turn_and_intensity),
            Wide::from_bits(style_and_cell),
            Wide::from_bits(noise),
        ];
        (
            [[position.0[0], position.0[1], size[0], size[1]], packed],
            [position.0[D - 1], direction.0[0], direction.0[1], direction.0[D - 1]],
        )
    }
}

#[inline(always)]
fn room<'a, const N: usize>(
    out: &'a mut [[Quad; N]],
    from: usize,
    spare: &'a mut Option<[[Quad; N]; TILE]>,
) -> &'a mut [[Quad; N]; TILE] {
    out[from..].first_chunk_mut().unwrap_or_else(|| spare.insert([[[0.0; 4]; N]; TILE]))
}

#[inline(never)]
fn copy_spare(spare: &Spare, (instances, depths): Out<'_>, range: Range<usize>) {
    if let Some(spare) = &spare.0 {
        instances[range.clone()].copy_from_slice(&spare[..range.len()]);
    }
    if let Some(spare) = &spare.1 {
        depths[range.clone()].copy_from_slice(&spare[..range.len()]);
    }
}

/// In the low 23 bits, the nearest whole number to a value that fits there: adding 2²³ leaves no room for a fraction.
#[inline(always)]
fn rounded<S: Simd>(value: Wide<S>) -> u32x16<S> {
    (value + 8_388_608.0).bits()
}

#[inline(always)]
fn byte<S: Simd>(share: Wide<S>) -> u32x16<S> {
    rounded(share * 255.0)
}

const _: () = assert!(cfg!(target_endian = "little"), "instances are packed as little-endian words");
