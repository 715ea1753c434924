//! Drag as Godot's damping.
//!
//! Drag takes a share of the speed; damping takes the same amount from every particle. No formula
//! turns one into the other, so a few particles are flown both ways and the settings are tuned.

use glam::DVec2;
use sparkloom_core::model::{Emitter, Range};

const STEPS: u32 = 24;

pub(super) struct Damped {
    pub(super) speed: Range,
    /// Multiplies the gravity.
    pub(super) weight: f64,
    /// The damping at birth, and what it settles to.
    early: f64,
    late: f64,
    drag: f64,
}

impl Damped {
    pub(super) fn fit(emitter: &Emitter) -> Self {
        let (speed, drag) = (emitter.speed.at(0.0), emitter.drag.mean_at(0.0));
        let gravity = DVec2::new(emitter.gravity.x.mean(), emitter.gravity.y.mean());
        let with = |[slow, fast, weight, early, late]: [f64; 5]| Self {
            speed: Range::new(speed.min() + (speed.mean() - speed.min()) * (slow - 1.0), speed.max() * fast),
            weight,
            early: early * drag * speed.min().abs().max(speed.max().abs()),
            late: late * gravity.length(),
            drag,
        };
        let mut factors = [1.0, 1.0, 1.0, 0.7, 0.3];
        let mut least = with(factors).error(emitter, gravity);
        for step in [0.3, 0.3, 0.15, 0.15, 0.15, 0.07, 0.07, 0.07, 0.03, 0.03, 0.03, 0.015] {
            for (index, change) in (0..factors.len()).flat_map(|index| [(index, step), (index, -step)]) {
                let mut trial = factors;
                trial[index] = (trial[index] + change).max(0.0);
                let error = with(trial).error(emitter, gravity);
                if error < least {
                    (factors, least) = (trial, error);
                }
            }
        }
        with(factors)
    }

    /// The damping at an age.
    pub(super) fn at(&self, age: f64) -> f64 {
        self.late + (self.early - self.late) * (-self.drag * age).exp()
    }

    fn error(&self, emitter: &Emitter, gravity: DVec2) -> f64 {
        let step = emitter.life.mean() / f64::from(STEPS);
        let along = |range: Range, share: f64| range.from + (range.to - range.from) * share;
        let mut error = 0.0;
        for [pace, turn] in [[0.1, 0.4], [0.3, 0.9], [0.5, 0.1], [0.7, 0.6], [0.9, 0.25], [0.6, 0.75]] {
            let heading = DVec2::from_angle(along(emitter.angle, turn).to_radians());
            let launch = heading * along(emitter.speed.at(0.0), pace);
            let (mut place, mut velocity) = (DVec2::ZERO, heading * along(self.speed, pace));
            for index in 1..=STEPS {
                let (age, before) = (f64::from(index) * step, velocity);
                velocity += gravity * self.weight * step;
                velocity = velocity
                    .clamp_length_max((velocity.length() - self.at(age - step / 2.0) * step).max(0.0));
                place += (before + velocity) / 2.0 * step;
                let flown = (1.0 - (-self.drag * age).exp()) / self.drag;
                let wanted = launch * flown + gravity * (age - flown) / self.drag;
                error += place.distance_squared(wanted)
                    * (emitter.alpha.mean_at(f64::from(index) / f64::from(STEPS)) + 0.05);
            }
        }
        error
    }
}
