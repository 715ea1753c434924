//! What the effect's forces do to particles.

use fearless_simd::Simd;

use super::environment::{ActiveField, Environment};
use super::noise;
use crate::math::{Arithmetic, BLOCK, Line, Line3, Real, VecN, Wide};
use crate::model::Falloff;
use crate::plan::{EmitterPlan, ForceField};
use crate::pool::{Column, Columns, Tiles, for_tiles};
use crate::time::TICKS_PER_SECOND;

/// All that acts on a block of tiles during a tick.
#[derive(Default)]
pub(super) struct ForceSums {
    pub(super) accelerations: [Line3; BLOCK],
    /// A second.
    pub(super) drags: [Line; BLOCK],
    /// Velocities that move particles without being stored.
    pub(super) advections: [Line3; BLOCK],
    /// How much of one force the particles feel.
    weights: [Line; BLOCK],
}

impl ForceSums {
    /// Adds every force field, times `strength`, for tiles whose particles are at the life fractions `t`.
    #[inline(always)]
    pub(super) fn add_fields<S: Simd, const D: usize>(
        &mut self,
        block: &mut Tiles<'_, S>,
        t: &[Line],
        (environment, emitter, strength): (&Environment, &EmitterPlan, f32),
    ) {
        let simd = block.simd;
        for ActiveField { field, force } in &environment.fields {
            let over_life = force.and_then(|index| emitter.forces[index].over_life.as_ref());
            if let Some(over_life) = over_life {
                over_life.fill(simd, t, &mut self.weights);
            } else {
                for weight in self.weights.iter_mut().take(t.len()) {
                    weight.set(Wide::splat(simd, 1.0));
                }
            }
            self.add_field::<S, D>(block, *field, strength);
        }
    }

    #[inline(always)]
    fn add_field<S: Simd, const D: usize>(
        &mut self,
        block: &mut Tiles<'_, S>,
        field: ForceField,
        factor: f32,
    ) {
        let (simd, Self { accelerations, drags, advections, weights }) = (block.simd, self);
        let like = Wide::splat(simd, factor);
        match field {
            ForceField::Vortex { centre, axis, speed, scale, hold } => for_tiles!(block, D, |lanes, tile| {
                let swirl =
                    VecN::<_, D>::cross(axis, lanes.vector(Column::Position) - VecN::splat(like, centre));
                let nearness = (swirl.dot(swirl) + scale).safe_recip() * scale;
                let each_tick = swirl * like.splat(speed) - lanes.vector(Column::Velocity) * like.splat(hold);
                let weight = weights[tile].get(simd) * factor;
                advections[tile].add(each_tick * (nearness * weight * TICKS_PER_SECOND as f32));
            }),
            ForceField::Attractor { centre, strength, radius, falloff, .. } => {
                for_tiles!(block, D, |lanes, tile| {
                    let toward = VecN::<_, D>::splat(like, centre) - lanes.vector(Column::Position);
                    let distance = toward.length();
                    let pull =
                        falloff_at(distance, radius, falloff) * (weights[tile].get(simd) * factor) * strength;
                    accelerations[tile].add(toward * distance.safe_recip() * pull);
                });
            }
            ForceField::Wind { velocity, grip } => for_tiles!(block, D, |_, tile| {
                let grip = (weights[tile].get(simd) * factor * grip).clamp(0.0, 100.0);
                accelerations[tile].add(VecN::<_, D>::splat(like, velocity) * grip);
                drags[tile].set(drags[tile].get(simd) + grip);
            }),
            ForceField::Turbulence { strength, frequency, octaves, phase, seed } => {
                for_tiles!(block, D, |lanes, tile| {
                    let position = lanes.vector::<D>(Column::Position) * like.splat(frequency);
                    let flow = noise::curl(position, octaves, phase, seed);
                    advections[tile].add(flow * (weights[tile].get(simd) * factor * strength));
                });
            }
        }
    }
}

/// The share of an attractor's strength that reaches this far.
#[inline(always)]
fn falloff_at<R: Real>(distance: R, radius: Option<f32>, falloff: Falloff) -> R {
    let one = distance.splat(1.0);
    let Some(radius) = radius else { return one };
    let out = (distance * radius.max(1e-9).recip()).min(1e9);
    match falloff {
        Falloff::None => out.select_lt(one, one, distance.splat(0.0)),
        Falloff::Linear => (one - out).max(0.0),
        Falloff::InverseSquare => one / (out * out + 1.0),
    }
}
