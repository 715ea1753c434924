//! What an effect costs to play, and what a game can afford.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use sparkloom_core::Pace;

/// The share of each frame's measure that enters the running average.
const SMOOTHING: f64 = 0.1;

/// What a frame's time is spent on.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Phase {
    /// Taking in edits, and moves of the mouse.
    Input,
    Simulation,
    Collision,
    /// Building the draw list. What the GPU then takes depends on the game, and is not counted.
    Drawing,
}

/// The measures of recent frames.
#[derive(Debug, Default)]
pub(crate) struct Cost {
    pub(crate) live: usize,
    /// The most that have been alive since the last edit.
    pub(crate) peak: usize,
    pub(crate) draw_calls: usize,
    /// Running averages, by [`Phase`].
    pub(crate) milliseconds: [f64; 4],
    this_frame: [Duration; 4],
}

impl Cost {
    pub(crate) fn add(&mut self, phase: Phase, time: Duration) {
        self.this_frame[phase as usize] += time;
    }

    pub(super) fn add_simulation(&mut self, allowance: &Allowance) {
        self.add(Phase::Simulation, allowance.began.elapsed().saturating_sub(allowance.colliding));
        self.add(Phase::Collision, allowance.colliding);
    }

    pub(super) fn count(&mut self, live: usize) {
        self.live = live;
        self.peak = self.peak.max(live);
    }

    /// Ends a frame. One in which the effect did not play is not typical, and is left out.
    pub(crate) fn end_frame(&mut self, is_typical: bool) {
        let measures = std::mem::take(&mut self.this_frame);
        for (average, measure) in self.milliseconds.iter_mut().zip(measures).filter(|_| is_typical) {
            *average += (measure.as_secs_f64() * 1e3 - *average) * SMOOTHING;
        }
    }
}

/// What a kind of machine can spare for one effect.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Budget {
    #[default]
    Desktop,
    Mobile,
}

impl Budget {
    /// Particles, draw calls, and milliseconds a frame.
    pub(crate) fn allowed(self) -> [f64; 3] {
        match self {
            Self::Desktop => [10_000.0, 3.0, 0.5],
            Self::Mobile => [2_000.0, 2.0, 0.3],
        }
    }
}

/// A span of real time to simulate in, which also times the collisions.
pub(crate) struct Allowance {
    began: Instant,
    length: Duration,
    has_ticked: bool,
    colliding: Duration,
    colliding_since: Option<Instant>,
}

impl Allowance {
    pub(crate) fn new(length: Duration) -> Self {
        Self {
            began: Instant::now(),
            length,
            has_ticked: false,
            colliding: Duration::ZERO,
            colliding_since: None,
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.began.elapsed() > self.length
    }
}

impl Pace for Allowance {
    /// One tick is always allowed, so that even the slowest machine gets on.
    fn may_tick(&mut self) -> bool {
        !std::mem::replace(&mut self.has_ticked, true) || !self.is_spent()
    }

    fn colliding(&mut self, active: bool) {
        self.colliding += self.colliding_since.map_or(Duration::ZERO, |since| since.elapsed());
        self.colliding_since = active.then(Instant::now);
    }
}
