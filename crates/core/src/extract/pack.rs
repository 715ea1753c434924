//! Packing a tile of particles into the 32-bit words of their instances.

use fearless_simd::{prelude::*, u32x16};

use super::EmitterView;
use super::track_block::TrackBlock;
use crate::appearance::{Appearance, SimpleAppearance, appearance_from};
use crate::draw::Instance;
use crate::math::{Arithmetic, Real, VecN, Wide};
use crate::model::Align;
use crate::plan::LookPlan;
use crate::pool::{Column, Columns, Lanes, Line};
use crate::random::Channel;
use crate::time::TICK_SECONDS;

/// Where a tile's appearance comes from.
#[derive(Clone, Copy)]
pub(super) enum LookSource<'a> {
    Simple(&'a SimpleAppearance),
    /// With the tile's place in it.
    Block(&'a TrackBlock, usize),
}

impl EmitterView<'_> {
    /// The fields of an [`Instance`] and of its depth. Lanes that do not show hold anything.
    #[inline(always)]
    pub(super) fn pack<S: Simd, const D: usize>(
        &self,
        lanes: &Lanes<'_, S, &[Line]>,
        look: &LookPlan,
        style: u16,
        source: LookSource<'_>,
        is_placed: bool,
    ) -> ([[Wide<S>; 4]; 2], [Wide<S>; 4]) {
        let (age, key) = (self.age(lanes), lanes.get(Column::Key));
        let (travel, is_simple) =
            (lanes.vector::<D>(Column::Travel), matches!(source, LookSource::Simple(_)));
        let Appearance { mut size, mut rotation, color, alpha, intensity, .. } = match source {
            LookSource::Simple(simple) => simple.appearance(look, lanes, age),
            LookSource::Block(block, tile) => appearance_from::<_, D>(
                &block.values(lanes.simd, tile),
                look,
                &self.state.factors,
                lanes,
                age,
            ),
        };
        let rgba =
            byte(color.0[0]) & 0xff | byte(color.0[1]) << 8 | byte(color.0[2]) << 16 | byte(alpha) << 24;
        let (mut style_and_cell, mut noise) =
            (u32x16::splat(lanes.simd, style.into()), u32x16::splat(lanes.simd, 0));
        if let LookSource::Block(block, tile) = source {
            if look.flipbook.is_some() {
                style_and_cell |= (block.cells[tile].get(lanes.simd) * 256.0).to_int() << 16;
            }
            if let Some(churn) = look.churn {
                let noise_phase =
                    key.uniform(const { Channel::Drift.salt(0) }) * 64.0 + age * (churn * TICK_SECONDS);
                noise = (noise_phase * Instance::STEPS_PER_NOISE_CELL + 0.5).to_int() << 16;
            }
            if look.erosion.is_some() {
                noise |= rounded(block.erosion[tile].get(lanes.simd).clamp(0.0, 1.0) * 65535.0) & 0xffff;
            }
        }

        // At the very end of a tick, as in bakes and games with a fixed step, there is nothing to step back over.
        let mut position =
            if self.rewind > 0.0 { self.position::<_, D>(lanes) } else { lanes.vector(Column::Position) };
        let mut direction = VecN::<_, D>::splat(key, look.axis);
        if let Some(stretch) = look.stretch.filter(|_| !is_simple) {
            // A spark reaches back no further than where it was born, and keeps its head on the particle.
            let speed = travel.length();
            let length = (speed * (age * TICK_SECONDS).min(stretch)).max(size[0]);
            position = position - travel * ((length - size[0]) * speed.safe_recip() * 0.5);
            size[0] = length;
        }
        if D == 3 && !is_simple && look.points_along_velocity {
            let own = lanes.vector::<D>(Column::Direction);
            let (length, least) = (own.length(), key.splat(1e-9));
            for (axis, along) in direction.0.iter_mut().zip(own.0) {
                *axis = length.select_lt(least, *axis, along * length.safe_recip());
            }
        }
        if is_placed {
            let frame = &self.to_world.frame;
            if self.to_world.scale != 1.0 {
                let scale = key.splat(self.to_world.scale);
                (position, size) = (position * scale, [size[0] * scale, size[1] * scale]);
            }
            if frame.is_turned() {
                (position, direction) =
                    (position.transformed(&frame.basis), direction.transformed(&frame.basis));
                if D == 2 || look.align == Align::Heading {
                    rotation = rotation + frame.angles.x;
                }
            }
            position = position + VecN::splat(key, frame.origin);
        }

        let turn = rounded((rotation * (1.0 / 360.0)).fract() * 65536.0) & 0xffff;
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
