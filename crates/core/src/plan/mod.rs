//! An effect checked and compiled: flat, in `f32` and ticks, and shared by all who play it.

mod emitter;
mod force;
mod look;
mod motion;
mod order;
mod schedule;
pub(crate) mod shape;
mod solid;
mod timing;
mod values;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use emitter::*;
pub(crate) use force::*;
pub(crate) use look::*;
pub(crate) use motion::*;
pub(crate) use order::Step;
pub(crate) use schedule::*;
pub(crate) use shape::Share;
pub(crate) use solid::*;
pub(crate) use values::*;

use crate::check::Needs;
use crate::model::{Effect, Space, Vector};
use crate::time::{Flicks, TICK, flicks, tick_showing};
use crate::{Backend, Images, Problem};

/// An effect that is ready to play. Cloning shares it.
#[derive(Clone)]
pub struct Plan(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub(crate) effect: Effect,
    pub(crate) emitters: Vec<EmitterPlan>,
    /// What a tick does, in order.
    pub(crate) steps: Vec<Step>,
    /// The emitters of each set of particles that collide with each other.
    pub(crate) crowds: Vec<Vec<usize>>,
    /// 0, or below where an emitter is prewarmed.
    pub(crate) first_tick: i64,
    timing: timing::Timing,
}

impl Plan {
    /// Checks and compiles an effect. An image that `images` lacks is shown as a placeholder.
    pub fn new(effect: &Effect, images: &Images) -> Result<Self, Problem> {
        Self::with_needs(effect, images, &effect.checked_needs(Backend::Cpu)?)
    }

    pub(crate) fn with_needs(effect: &Effect, images: &Images, needs: &Needs) -> Result<Self, Problem> {
        let parents_first = crate::check::parents_first(effect)?;
        let emitters: Vec<_> =
            (0..effect.emitters.len()).map(|index| EmitterPlan::new(effect, index, needs, images)).collect();
        let (steps, crowds) = order::steps(&emitters, &parents_first);
        let start = emitters.iter().map(|emitter| emitter.schedule.start).fold(flicks(0.0), Ord::min);
        let timing = timing::Timing::new(&emitters, &parents_first);
        let first_tick = tick_showing(start);
        Ok(Self(Arc::new(Compiled { effect: effect.clone(), emitters, steps, crowds, first_tick, timing })))
    }

    /// The effect that it was made from.
    pub fn effect(&self) -> &Effect {
        &self.0.effect
    }

    /// No more particles than this are ever alive at once. `None` where that depends on hits,
    /// distance or inputs.
    pub fn peak(&self) -> Option<usize> {
        self.0.emitters.iter().map(|emitter| emitter.peak).sum()
    }

    /// [`Self::peak`] for one emitter.
    pub fn emitter_peak(&self, emitter: usize) -> Option<usize> {
        self.0.emitters.get(emitter)?.peak
    }

    /// The time in seconds by which the last particle has died. `None` if the effect goes on until it is stopped.
    pub fn length(&self) -> Option<f64> {
        self.0.timing.length
    }

    /// The time in seconds by which an endless effect has reached its steady state.
    pub fn warm_up(&self) -> f64 {
        self.0.timing.warm_up
    }

    /// The longest that a particle and its descendants can last together, in seconds.
    pub fn longest_chain(&self) -> f64 {
        self.0.timing.longest_chain
    }
}

impl Compiled {
    /// How far back the past can matter to what is seen; `None` if there is no end to that.
    pub(crate) fn recall(&self) -> Option<Flicks> {
        self.timing.recall
    }

    /// Whether nothing that is born in the tick after this one can matter from `time` on.
    pub(crate) fn forgets_next_tick(&self, tick: i64, time: Flicks) -> bool {
        self.recall().is_some_and(|recall| (tick + 1) * TICK < time - recall)
    }
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Plan({:?})", self.0.effect.name)
    }
}

/// A vector of the model, without its z in 2D.
pub(crate) fn point(vector: Vector, space: Space) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, if space == Space::Flat { 0.0 } else { vector.z as f32 })
}

/// A unit axis of the model; in 2D, z.
pub(crate) fn axis(vector: Vector, space: Space) -> Vec3 {
    if space == Space::Flat { Vec3::Z } else { point(vector, space).normalize_or(Vec3::Y) }
}

/// The angles for [`crate::math::rotation`], of which 2D has only the first.
pub(crate) fn angles(rotation: f64, tilt: f64, yaw: f64, space: Space) -> Vec3 {
    let all = Vec3::from(
        [rotation, tilt, yaw].map(|angle| if angle.abs() < 360.0 { angle } else { angle % 360.0 } as f32),
    );
    if space == Space::Flat { all * Vec3::X } else { all }
}
