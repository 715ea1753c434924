//! What the effect's forces do to particles.

use fearless_simd::Simd;

use super::environment::{ActiveField, Environment};
use super::noise;
use crate::math::{Arithmetic, Real, VecN, Wide};
use crate::model::Falloff;
use crate::plan::{EmitterPlan, ForceField};
use crate::pool::{Column, Columns, Lanes, Line};
use crate::time::TICKS_PER_SECOND;

/// All that acts on a particle during a tick.
#[derive(Clone, Copy)]
pub(crate) struct ForceSum<R, const D: usize> {
    pub(crate) acceleration: VecN<R, D>,
    /// A second.
    pub(crate) drag: R,
    /// A velocity that moves it without being stored.
    pub(crate) advection: VecN<R, D>,
}

/// `sum` with every force field added, times `strength`, for particles at life fraction `t`.
#[inline(always)]
pub(super) fn add<S: Simd, const D: usize>(
    mut sum: ForceSum<Wide<S>, D>,
    environment: &Environment,
    emitter: &EmitterPlan,
    strength: f32,
    lanes: &Lanes<'_, S, &mut [Line]>,
    t: Wide<S>,
) -> ForceSum<Wide<S>, D> {
    let like = t;
    let (position, velocity) = (lanes.vector::<D>(Column::Position), lanes.vector::<D>(Column::Velocity));
    for ActiveField { field, force } in &environment.fields {
        let mut weight = like.splat(strength);
        if let Some(index) = *force
            && let Some(over_life) = &emitter.forces[index].over_life
        {
            weight = weight * over_life.at(t);
        }
        match *field {
            ForceField::Vortex { centre, axis, speed, scale, hold } => {
                let swirl = VecN::cross(axis, position - VecN::splat(like, centre));
                let nearness = (swirl.dot(swirl) + scale).safe_recip() * scale;
                let each_tick = swirl * like.splat(speed) - velocity * like.splat(hold);
                sum.advection = sum.advection + each_tick * (nearness * weight * TICKS_PER_SECOND as f32);
            }
            ForceField::Attractor { centre, strength, radius, falloff, .. } => {
                let toward = VecN::splat(like, centre) - position;
                let distance = toward.length();
                let pull = falloff_at(distance, radius, falloff) * weight * strength;
                sum.acceleration = sum.acceleration + toward * distance.safe_recip() * pull;
            }
            ForceField::Wind { velocity, grip } => {
                let grip = (weight * grip).clamp(0.0, 100.0);
                sum.acceleration = sum.acceleration + VecN::splat(like, velocity) * grip;
                sum.drag = sum.drag + grip;
            }
            ForceField::Turbulence { strength, frequency, octaves, phase, seed } => {
                let flow = noise::curl(position * like.splat(frequency), octaves, phase, seed);
                sum.advection = sum.advection + flow * (weight * strength);
            }
        }
    }
    sum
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
