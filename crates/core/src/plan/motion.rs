//! An emitter's own movement, compiled. What is absent costs nothing.

use glam::{Mat3, Vec3};

use super::{RandomRange, RandomRangeVector, TrackPlan};
use crate::math::{Real, VecN, sin_cos_degrees};
use crate::model::{Ease, Effect, Emitter, Flow, Orbit, Space};
use crate::random::Channel;
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};
use crate::transform::{Placement, Spline, axis};

pub(crate) struct MotionPlan {
    pub(crate) speed: TrackPlan,
    pub(crate) steer: Option<TrackPlan>,
    /// Whether heading × speed changes over life, so that a particle has to remember its heading.
    pub(crate) is_aimed: bool,
    pub(crate) gravity: Option<RandomRangeVector>,
    pub(crate) drag: Option<TrackPlan>,
    /// Whether it never passes 4 a second.
    pub(crate) has_gentle_drag: bool,
    pub(crate) deceleration: Option<TrackPlan>,
    /// The limit, and how fast the excess is damped.
    pub(crate) speed_limit: Option<(TrackPlan, f32)>,
    pub(crate) radial: Option<TrackPlan>,
    pub(crate) tangential: Option<TrackPlan>,
    pub(crate) added: [Option<TrackPlan>; 3],
    pub(crate) radial_velocity: Option<TrackPlan>,
    /// In degrees a second, with the unit axis that it is round.
    pub(crate) orbital_velocity: Option<(TrackPlan, Vec3)>,
    pub(crate) orbit: Option<OrbitPlan>,
    pub(crate) flow: Option<FlowPlan>,
    pub(crate) max_speed: Option<f32>,
    /// In 1 / ticks.
    pub(crate) inverse_velocity_delay: Option<f32>,
    /// A particle that is no faster than this is at rest, and what is left of its travel has no direction.
    pub(crate) rest_speed: f32,
    /// Present if it can take the quick path.
    pub(crate) ballistic: Option<Ballistic>,
}

/// A gravity and a drag that are the same for every particle all the time.
pub(crate) struct Ballistic {
    pub(crate) gravity: Vec3,
    pub(crate) drag: f32,
}

pub(crate) struct OrbitPlan {
    pub(crate) radius: TrackPlan,
    pub(crate) angle: TrackPlan,
    /// Degrees a second.
    pub(crate) speed: RandomRange,
    /// Where angles 0 and 90 point.
    pub(crate) axes: [Vec3; 2],
}

pub(crate) struct FlowPlan {
    pub(crate) spline: Spline,
    pub(crate) ease: Ease,
    /// The point input at which it ends.
    pub(crate) target: Option<usize>,
    /// How the emitter's groups turn and scale the spline.
    pub(crate) basis: Mat3,
    pub(crate) scale: f32,
}

impl MotionPlan {
    pub(super) fn new(emitter: &Emitter, placement: &Placement, effect: &Effect) -> Self {
        let space = effect.space;
        let length = |track, channel| TrackPlan::unless_zero(track, placement.scale, channel);
        let steer = TrackPlan::unless_zero(&emitter.steer, 1.0, Channel::Steer);
        let delay = emitter.velocity_delay * TICKS_PER_SECOND;
        let added = emitter.velocity.as_ref();
        let radial_velocity = added.and_then(|added| length(&added.radial, Channel::RadialVelocity));
        // From the very point of the emitter, the heading says which way is out.
        let is_aimed = steer.is_some() || !emitter.speed.is_steady() || radial_velocity.is_some();
        // A speed curve is followed by adding up its changes, so one that comes to 0 leaves their rounding errors.
        let speeds = emitter.speed.bounds();
        let rounding = if is_aimed { 1e-4 * speeds.max().max(-speeds.min()) * placement.scale } else { 0.0 };
        let plan = Self {
            speed: TrackPlan::new(&emitter.speed, placement.scale, Channel::Speed),
            is_aimed,
            steer,
            gravity: RandomRangeVector::new(&emitter.gravity, placement.scale, Channel::Gravity),
            drag: TrackPlan::unless_zero(&emitter.drag, 1.0, Channel::Drag),
            has_gentle_drag: emitter.drag.bounds().max() <= 4.0,
            deceleration: length(&emitter.deceleration, Channel::Deceleration),
            speed_limit: emitter.speed_limit.as_ref().map(|limit| {
                (TrackPlan::new(&limit.speed, placement.scale, Channel::SpeedLimit), limit.damping as f32)
            }),
            radial: length(&emitter.radial, Channel::Radial),
            tangential: length(&emitter.tangential, Channel::Tangential),
            added: added.map_or([None, None, None], |added| {
                let z = length(&added.z, Channel::VelocityZ).filter(|_| space != Space::Flat);
                [length(&added.x, Channel::VelocityX), length(&added.y, Channel::VelocityY), z]
            }),
            radial_velocity,
            orbital_velocity: added.and_then(|added| {
                let track = TrackPlan::unless_zero(&added.orbital, 1.0, Channel::OrbitalVelocity)?;
                Some((track, placement.basis * axis(added.axis, space)))
            }),
            flow: emitter
                .flow
                .as_ref()
                .filter(|_| emitter.pattern.is_none())
                .map(|flow| FlowPlan::new(flow, placement, effect)),
            orbit: emitter.orbit.as_ref().map(|orbit| OrbitPlan::new(orbit, placement, space)),
            max_speed: emitter.max_speed.map(|speed| (speed * placement.scale) as f32),
            inverse_velocity_delay: (delay > 1e-6).then(|| delay.recip() as f32),
            rest_speed: rounding.max(1e-6) as f32,
            ballistic: None,
        };
        Self { ballistic: plan.as_ballistic(), ..plan }
    }

    /// Every field is listed, so that a new one does not compile until someone has decided whether the quick path handles it.
    fn as_ballistic(&self) -> Option<Ballistic> {
        let Self {
            speed: _,
            steer: _,
            is_aimed: false,
            gravity,
            drag,
            has_gentle_drag: _,
            deceleration: None,
            speed_limit: None,
            radial: None,
            tangential: None,
            added: [None, None, None],
            radial_velocity: None,
            orbital_velocity: None,
            orbit: None,
            // A pass of its own adds this afterwards.
            flow: _,
            max_speed: None,
            inverse_velocity_delay: None,
            rest_speed: _,
            ballistic: _,
        } = self
        else {
            return None;
        };
        let gravity = gravity.as_ref().map_or(Some(Vec3::ZERO), RandomRangeVector::as_fixed)?;
        let drag = drag.as_ref().map_or(Some(0.0), TrackPlan::as_fixed)?.max(0.0);
        Some(Ballistic { gravity, drag })
    }

    /// Whether particles need to remember where their emitter was.
    pub(crate) fn needs_origin(&self) -> bool {
        self.radial.is_some() || self.tangential.is_some() || self.swirls()
    }

    /// Whether it has a radial or an orbital velocity.
    #[inline(always)]
    pub(crate) fn swirls(&self) -> bool {
        self.radial_velocity.is_some() || self.orbital_velocity.is_some()
    }

    /// Heading × speed at life fraction `t`, where `aim` is the heading as drag has worn it down.
    #[inline(always)]
    pub(crate) fn aimed<R: Real, const D: usize>(&self, aim: VecN<R, D>, key: R, t: R) -> VecN<R, D> {
        key.outlined(
            #[inline(always)]
            move || {
                let mut velocity = aim * self.speed.at(key, t);
                if let Some(steer) = &self.steer {
                    let (sin, cos) = sin_cos_degrees(steer.at(key, t));
                    let up = velocity.0[1];
                    velocity = velocity * cos + VecN::cross(Vec3::Y, velocity) * sin;
                    if D == 3 {
                        velocity.0[1] = up;
                    }
                }
                velocity
            },
        )
    }

    /// `velocity` plus the added velocity tracks.
    #[inline(always)]
    pub(crate) fn with_added<R: Real, const D: usize>(
        &self,
        mut velocity: VecN<R, D>,
        key: R,
        t: R,
    ) -> VecN<R, D> {
        for (axis, track) in velocity.0.iter_mut().zip(&self.added) {
            if let Some(track) = track {
                *axis = *axis + track.at(key, t);
            }
        }
        velocity
    }

    /// `velocity` as far as the velocity delay has let it in at this age, in ticks.
    #[inline(always)]
    pub(crate) fn delayed<R: Real, const D: usize>(&self, velocity: VecN<R, D>, age: R) -> VecN<R, D> {
        if let Some(inverse_velocity_delay) = self.inverse_velocity_delay {
            velocity * (age * inverse_velocity_delay).min(1.0)
        } else {
            velocity
        }
    }
}

impl FlowPlan {
    fn new(flow: &Flow, placement: &Placement, effect: &Effect) -> Self {
        Self {
            spline: Spline::new(&flow.points, effect.space),
            ease: flow.ease,
            target: flow.to.as_ref().and_then(|name| effect.input_index(name)),
            basis: placement.basis,
            scale: placement.scale as f32,
        }
    }

    /// Where it begins, from the emitter.
    pub(crate) fn start(&self) -> Vec3 {
        self.basis * self.spline.at(0.0, None).0 * self.scale
    }
}

impl OrbitPlan {
    fn new(orbit: &Orbit, placement: &Placement, space: Space) -> Self {
        let axis = axis(orbit.axis, space);
        let zero = Vec3::X.reject_from_normalized(axis).try_normalize().unwrap_or(Vec3::Y);
        Self {
            radius: TrackPlan::new(&orbit.radius, placement.scale, Channel::OrbitRadius),
            angle: TrackPlan::new(&orbit.angle, 1.0, Channel::OrbitAngle),
            speed: RandomRange::new(orbit.speed, Channel::OrbitSpeed.salt(0)),
            axes: [zero, axis.cross(zero) * orbit.squash as f32].map(|direction| placement.basis * direction),
        }
    }

    /// The offset from the centre at this age, in ticks.
    #[inline(always)]
    pub(crate) fn offset<R: Real, const D: usize>(&self, key: R, age: R, t: R) -> VecN<R, D> {
        key.outlined(
            #[inline(always)]
            move || {
                let (sin, cos) =
                    sin_cos_degrees(self.angle.at(key, t) + self.speed.sample(key) * (age * TICK_SECONDS));
                (VecN::splat(key, self.axes[0]) * cos + VecN::splat(key, self.axes[1]) * sin)
                    * self.radius.at(key, t)
            },
        )
    }
}
