//! What an effect costs to play, and what a game can afford.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use sparkloom_core::Pace;

/// The share of each frame's measure that enters the running average.
const SMOOTHING: f64 = 0.1;

/// What a frame's time is spent on.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Phase {
    /// Turning the mouse, or a path, into moves and forces.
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
    /// The most work that each emitter has taken in a tick since the last edit.
    peak_work: Vec<f64>,
    this_frame: [Option<Duration>; 4],
}

impl Cost {
    pub(crate) fn add(&mut self, phase: Phase, time: Duration) {
        *self.this_frame[phase as usize].get_or_insert_default() += time;
    }

    /// Counts the mean of this many ticks: a game at 60 frames a second runs one a frame, whatever the editor does.
    pub(super) fn add_simulation(&mut self, allowance: &Allowance, ticks: u32) {
        if ticks > 0 {
            self.add(
                Phase::Simulation,
                allowance.began.elapsed().saturating_sub(allowance.colliding) / ticks,
            );
            self.add(Phase::Collision, allowance.colliding / ticks);
        }
    }

    pub(super) fn count(&mut self, live: usize) {
        self.live = live;
        self.peak = self.peak.max(live);
    }

    pub(super) fn note_work(&mut self, work: impl Iterator<Item = f64>) {
        let peaks = self.peak_work.iter().copied().chain(std::iter::repeat(0.0));
        self.peak_work = work.zip(peaks).map(|(work, peak)| work.max(peak)).collect();
    }

    pub(super) fn forget_peaks(&mut self) {
        (self.peak, self.peak_work) = (0, Vec::new());
    }

    /// The emitter whose particles take the most time to simulate, if any on the CPU has had particles.
    pub(crate) fn costliest_emitter(&self) -> Option<usize> {
        let busy = self.peak_work.iter().enumerate().filter(|(_, work)| **work > 0.0);
        busy.max_by(|a, b| a.1.total_cmp(b.1)).map(|(emitter, _)| emitter)
    }

    /// Ends a frame. One in which the effect did not play is not typical, and is left out.
    pub(crate) fn end_frame(&mut self, is_typical: bool) {
        let measures = std::mem::take(&mut self.this_frame);
        for (average, measure) in self.milliseconds.iter_mut().zip(measures).filter(|_| is_typical) {
            *average += measure.map_or(0.0, |measure| (measure.as_secs_f64() * 1e3 - *average) * SMOOTHING);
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

    /// Layers of overdraw.
    pub(crate) fn layers(self) -> f64 {
        match self {
            Self::Desktop => 16.0,
            Self::Mobile => 8.0,
        }
    }
}

/// A span of real time to simulate in, which also times the collisions.
pub(crate) struct Allowance {
    began: Instant,
    length: Duration,
    /// How many ticks it has allowed.
    pub(super) ticks: u32,
    colliding: Duration,
    colliding_since: Option<Instant>,
}

impl Allowance {
    pub(crate) fn new(length: Duration) -> Self {
        Self { began: Instant::now(), length, ticks: 0, colliding: Duration::ZERO, colliding_since: None }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.began.elapsed() > self.length
    }
}

impl Pace for Allowance {
    /// One tick is always allowed, so that even the slowest machine gets on.
    fn may_tick(&mut self) -> bool {
        let may_tick = self.ticks == 0 || !self.is_spent();
        self.ticks += u32::from(may_tick);
        may_tick
    }

    fn colliding(&mut self, active: bool) {
        self.colliding += self.colliding_since.map_or(Duration::ZERO, |since| since.elapsed());
        self.colliding_since = active.then(Instant::now);
    }
}
