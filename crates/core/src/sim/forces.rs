//! What the effect's forces do to particles.

use fearless_simd::Simd;
use glam::Vec3;

use super::motion::{Mover, Slice};
use super::noise;
use super::path::Frame;
use super::pool::{Column, Columns, Lanes, Line};
use crate::math::{Real, V, Wide};
use crate::model::Falloff;
use crate::plan::{Field, Obstacle};
use crate::time::TICKS_PER_SECOND;
use crate::value::Arithmetic;

/// What one emitter's particles meet during one tick, in their own coordinates.
#[derive(Default)]
pub(crate) struct Surroundings {
    /// Each with its index among the emitter's forces, if it is one of them.
    pub(crate) fields: Vec<(Field, Option<usize>)>,
    /// Whether one of them adds drag.
    pub(crate) has_wind: bool,
    pub(crate) obstacles: Vec<Obstacle>,
    /// Boxes outside which particles are culled: where each stands, and half its size.
    pub(crate) bounds: Vec<(Frame, Vec3)>,
}

impl Surroundings {
    pub(crate) fn clear(&mut self) {
        self.fields.clear();
        self.has_wind = false;
        self.obstacles.clear();
        self.bounds.clear();
    }

    pub(crate) fn add_field(&mut self, field: Field, own_index: Option<usize>) {
        self.fields.push((field, own_index));
        self.has_wind |= matches!(field, Field::Wind { .. });
        if let Field::Attractor { centre, kill_radius, .. } = field
            && kill_radius > 0.0
        {
            self.obstacles.push(Obstacle::kill_radius(centre, kill_radius));
        }
    }
}

/// All that acts on a particle during a tick.
#[derive(Clone, Copy)]
pub(crate) struct Push<R, const D: usize> {
    pub(crate) acceleration: V<R, D>,
    /// A second.
    pub(crate) drag: R,
    /// A velocity that moves it without being stored.
    pub(crate) carry: V<R, D>,
}

/// `push` with every force added.
#[inline(always)]
pub(super) fn add<S: Simd, const D: usize>(
    mover: &Mover<'_>,
    mut push: Push<Wide<S>, D>,
    lanes: &Lanes<'_, S, &mut [Line]>,
    slice: &Slice<Wide<S>>,
) -> Push<Wide<S>, D> {
    let like = slice.t;
    let (position, velocity) = (lanes.vector::<D>(Column::Position), lanes.vector::<D>(Column::Velocity));
    for (field, own_index) in &mover.surroundings.fields {
        let mut weight = like.constant(mover.factors.forces);
        if let Some(over_life) = own_index.and_then(|index| mover.emitter.forces[index].over_life.as_ref()) {
            weight = weight * over_life.at(slice.t);
        }
        match *field {
            Field::Vortex { centre, axis, speed, scale, hold } => {
                let round = (position - V::constant(like, centre)).round(axis);
                let nearness = (round.dot(round) + scale).safe_inverse() * scale;
                let each_tick = round * like.constant(speed) - velocity * like.constant(hold);
                push.carry = push.carry + each_tick * (nearness * weight * TICKS_PER_SECOND as f32);
            }
            Field::Attractor { centre, strength, radius, falloff, .. } => {
                let toward = V::constant(like, centre) - position;
                let distance = toward.length();
                let pull = reach(distance, radius, falloff) * weight * strength;
                push.acceleration = push.acceleration + toward * distance.safe_inverse() * pull;
            }
            Field::Wind { velocity, grip } => {
                let grip = (weight * grip).within(0.0, 100.0);
                push.acceleration = push.acceleration + V::constant(like, velocity) * grip;
                push.drag = push.drag + grip;
            }
            Field::Turbulence { strength, frequency, octaves, phase, seed } => {
                let flow = noise::curl(position * like.constant(frequency), octaves, phase, seed);
                push.carry = push.carry + flow * (weight * strength);
            }
        }
    }
    push
}

/// The share of an attractor's strength that reaches this far.
#[inline(always)]
fn reach<R: Real>(distance: R, radius: Option<f32>, falloff: Falloff) -> R {
    let one = distance.constant(1.0);
    let Some(radius) = radius else { return one };
    let out = (distance * radius.max(1e-9).recip()).at_most(1e9);
    match falloff {
        Falloff::None => out.if_below(one, one, distance.constant(0.0)),
        Falloff::Linear => (one - out).at_least(0.0),
        Falloff::InverseSquare => one / (out * out + 1.0),
    }
}
