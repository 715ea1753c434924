//! Particles as instances.

use fearless_simd::{dispatch, prelude::*};

use super::Snapshot;
use super::appearance::{Appearance, appearance, cell};
use crate::DrawList;
use crate::draw::{Depth, Instance};
use crate::machine::in_pieces;
use crate::math::{Real, V, Wide, shuffled};
use crate::model::{Align, Space};
use crate::random::Channel;
use crate::sim::{AHEAD, CACHED_LINES, Column, Columns, Frame, Lanes, Layout, Line, TILE, prefetch};
use crate::time::TICK_SECONDS;
use crate::value::Arithmetic;

/// Words in an [`Instance`] and in a [`Depth`].
const INSTANCE_WORDS: usize = size_of::<Instance>() / 4;
const DEPTH_WORDS: usize = size_of::<Depth>() / 4;

/// Room for the words of instances, and in 3D of depths.
type Out<'a> = (&'a mut [u32], &'a mut [u32]);

impl Snapshot<'_> {
    pub(super) fn draw_quads(&self, list: &mut DrawList) {
        let style = &self.emitter.look.style;
        let Some(index) = list.style_index(style) else { return };
        let (tiles, layout) = self.state.pool.tiles();
        // With room for the last register's spare lanes, which keeps it on the quick path.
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
        let mut pieces = in_pieces(tiles.chunks(lines).map(|tiles| (tiles, 0, Out::default())));
        self.machine.for_each(&mut pieces, |(tiles, count, _)| {
            *count = dispatch!(self.machine.level, simd => self.count_in(simd, tiles, layout));
        });
        for (_, count, out) in &mut pieces {
            let own_instances = instances.split_off_mut(..*count * INSTANCE_WORDS).unwrap_or_default();
            *out = (own_instances, depths.split_off_mut(..*count * DEPTH_WORDS).unwrap_or_default());
        }
        self.machine.for_each(&mut pieces, |(tiles, _, out)| {
            self.write(tiles, layout, style, std::mem::take(out));
        });
        pieces.iter().map(|piece| piece.1).sum()
    }

    #[inline(always)]
    fn count_in<S: Simd>(&self, simd: S, tiles: &[Line], layout: &Layout) -> usize {
        let mut count = 0;
        for tile in tiles.chunks_exact(layout.width()) {
            for part in 0..TILE / Wide::<S>::LANES {
                count += self
                    .showing(&Lanes { simd, tile, layout, first: part * Wide::<S>::LANES })
                    .to_bitmask()
                    .count_ones() as usize;
            }
        }
        count
    }

    #[inline(always)]
    fn showing<S: Simd>(&self, lanes: &Lanes<'_, S, &[Line]>) -> S::mask32s {
        let age = self.age(lanes);
        age.below(lanes.get(Column::End)) & !age.below(age.constant(0.0))
    }

    fn write(&self, tiles: &[Line], layout: &Layout, style: u16, out: Out<'_>) -> usize {
        match self.emitter.space {
            Space::Flat => {
                dispatch!(self.machine.level, simd => self.write_in::<_, 2>(simd, tiles, layout, style, out))
            }
            Space::Deep => {
                dispatch!(self.machine.level, simd => self.write_in::<_, 3>(simd, tiles, layout, style, out))
            }
        }
    }

    /// Writes the words of an instance, and in 3D a depth, for each particle that shows. Gives how many.
    #[inline(always)]
    fn write_in<S: Simd, const D: usize>(
        &self,
        simd: S,
        tiles: &[Line],
        layout: &Layout,
        style: u16,
        (instances, depths): Out<'_>,
    ) -> usize {
        let width = Wide::<S>::LANES;
        let is_placed = self.to_world.frame != Frame::IDENTITY || self.to_world.scale != 1.0;
        let (mut count, lines) = (0, layout.checked_width::<D>());
        for tile in tiles.chunks_exact(lines) {
            if tiles.len() > CACHED_LINES {
                for line in 0..4 + 2 * D {
                    prefetch(tile, AHEAD * lines + line);
                }
                for line in 0..INSTANCE_WORDS {
                    prefetch(instances, (count + AHEAD * TILE) * INSTANCE_WORDS + line * TILE);
                }
            }
            for part in 0..TILE / width {
                let lanes = Lanes { simd, tile, layout, first: part * width };
                let shows = self.showing(&lanes);
                let shown = shows.to_bitmask().count_ones() as usize;
                if shown == 0 {
                    continue;
                }
                let (mut words, mut depth) = self.words::<S, D>(&lanes, style, is_placed);
                // With AVX-512, compressing costs less than a wrong guess about whether to.
                if width == TILE || shown < width {
                    words = compressed::<S, INSTANCE_WORDS>(words, shows);
                    depth = compressed::<S, DEPTH_WORDS>(depth, shows);
                }
                store_records::<S, INSTANCE_WORDS>(words, &mut instances[count * INSTANCE_WORDS..]);
                if D == 3 {
                    store_records::<S, DEPTH_WORDS>(depth, &mut depths[count * DEPTH_WORDS..]);
                }
                count += shown;
            }
        }
        count
    }

    #[inline(always)]
    fn words<S: Simd, const D: usize>(
        &self,
        lanes: &Lanes<'_, S, &[Line]>,
        style: u16,
        is_placed: bool,
    ) -> ([S::u32s; INSTANCE_WORDS], [S::u32s; DEPTH_WORDS]) {
        let look = &self.emitter.look;
        let (age, key) = (self.age(lanes).lesser(lanes.get(Column::End)), lanes.get(Column::Key));
        let (mut position, travel) = (self.position::<_, D>(lanes), lanes.vector::<D>(Column::Travel));
        let Appearance { t, mut size, mut rotation, color, alpha, intensity } =
            appearance(look, &self.state.factors, lanes, age, travel);

        let mut direction = V::<_, D>::constant(key, look.axis);
        if let Some(stretch) = look.stretch {
            // A spark reaches back no further than where it was born, and keeps its head on the particle.
            let speed = travel.length();
            let length = (speed * (age * TICK_SECONDS).at_most(stretch)).greater(size[0]);
            position = position - travel * ((length - size[0]) * speed.safe_inverse() * 0.5);
            size[0] = length;
        }
        if D == 3 && look.points_along_velocity {
            let (speed, least) = (travel.length(), key.constant(1e-9));
            for (axis, along) in direction.0.iter_mut().zip(travel.0) {
                *axis = speed.if_below(least, *axis, along * speed.safe_inverse());
            }
        }
        if is_placed {
            let (frame, scale) = (&self.to_world.frame, key.constant(self.to_world.scale));
            position = (position * scale).transformed(&frame.basis) + V::constant(key, frame.origin);
            size = [size[0] * scale, size[1] * scale];
            if D == 3 {
                direction = direction.transformed(&frame.basis);
            }
            if D == 2 || look.align == Align::Heading {
                rotation = rotation + frame.angles.x;
            }
        }

        let rgba = steps(color.0[0], 255.0)
            | steps(color.0[1], 255.0) << 8
            | steps(color.0[2], 255.0) << 16
            | steps(alpha, 255.0) << 24;
        let turn = steps((rotation * (1.0 / 360.0)).fraction(), 65536.0) & 0xffff;
        let (mut style_and_cell, mut noise) =
            (S::u32s::splat(lanes.simd, style.into()), S::u32s::splat(lanes.simd, 0));
        if let Some(book) = &look.flipbook {
            style_and_cell |= (cell(book, key, age, t) * 256.0).to_whole() << 16;
        }
        if let Some(churn) = look.churn {
            let lumps = key.uniform(const { Channel::Drift.salt(0) }) * 64.0 + age * (churn * TICK_SECONDS);
            noise = steps(lumps, Instance::STEPS_PER_LUMP) << 16;
        }
        if let Some(erosion) = &look.erosion {
            noise |= steps(erosion.at(key, t).within(0.0, 1.0), 65535.0);
        }
        let (x, y, z) = (position.0[0].bits(), position.0[1].bits(), position.0[D - 1].bits());
        (
            [
                x,
                y,
                size[0].bits(),
                size[1].bits(),
                rgba,
                turn | steps(intensity, 256.0) << 16,
                style_and_cell,
                noise,
            ],
            [z, direction.0[0].bits(), direction.0[1].bits(), direction.0[D - 1].bits()],
        )
    }
}

/// With the lanes that are not kept squeezed out.
#[inline(always)]
fn compressed<S: Simd, const N: usize>(mut words: [S::u32s; N], keep: S::mask32s) -> [S::u32s; N] {
    for word in &mut words {
        *word = word.compress(keep);
    }
    words
}

/// Stores a record of `N` words for each lane, as far as there is room.
#[inline(always)]
fn store_records<S: Simd, const N: usize>(words: [S::u32s; N], out: &mut [u32]) {
    let (width, registers) = (Wide::<S>::LANES, shuffled::<S, _, N>(words));
    if let Some(out) = out.get_mut(..N * width) {
        for (register, out) in registers.iter().zip(out.chunks_exact_mut(width)) {
            register.store_slice(out);
        }
    } else {
        for (register, out) in registers.into_iter().zip(out.chunks_mut(width)) {
            out.copy_from_slice(&register.as_slice()[..out.len()]);
        }
    }
}

/// A value that is not negative, as the nearest whole number of steps.
#[inline(always)]
fn steps<S: Simd>(value: Wide<S>, steps_in_one: f32) -> S::u32s {
    (value * steps_in_one + 0.5).to_whole()
}

const _: () = assert!(cfg!(target_endian = "little"), "instances are packed as little-endian words");
