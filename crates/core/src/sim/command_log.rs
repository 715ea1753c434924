//! What an emitter on the GPU does in a tick, instead of moving particles.
//!
//! Its clock stays on the CPU, and each tick is recorded as a command. The log keeps the commands
//! from the spawn of the oldest particle that may be alive. So a GPU can bring the particles up to
//! date from any player, whether that has played on, gone back or been copied.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::environment::Environment;
use super::spawn::SpawnRun;
use super::trajectory::TickTransform;
use crate::transform::Factors;

/// One tick of one emitter.
pub struct TickCommand {
    /// The ids of the particles that spawn in it.
    pub ids: Range<u64>,
    pub(crate) tick: i64,
    pub(crate) runs: Vec<AcceptedRun>,
    /// The effect's movement, as the emitter's particles see it.
    pub(crate) transform: TickTransform,
    pub(crate) factors: Factors,
    pub(crate) environment: Environment,
    /// Of the particles that spawn in it, in ticks.
    pub(crate) shortest_life: f64,
    pub(crate) longest_life: f64,
}

/// A run, and how many of its spawns there is room for.
pub(crate) struct AcceptedRun {
    pub(crate) run: SpawnRun,
    pub(crate) count: u32,
}

impl TickCommand {
    /// About how many of its particles are alive this many ticks after its end.
    pub(crate) fn survivors(&self, ticks: f64) -> f64 {
        let survivors = self.runs.iter().map(|AcceptedRun { run, count }| {
            let age = ticks + 1.0 - (run.moment + run.gap * f64::from(count - 1) / 2.0).min(1.0);
            let share = (self.longest_life - age) / (self.longest_life - self.shortest_life).max(1e-9);
            if age < 0.0 { 0.0 } else { share.clamp(0.0, 1.0) * f64::from(*count) }
        });
        survivors.sum()
    }

    fn has_expired_by(&self, tick: i64) -> bool {
        self.ids.is_empty() || (tick - self.tick) as f64 > self.longest_life + 1.0
    }
}

#[derive(Clone, Default)]
pub(crate) struct CommandLog {
    /// Consecutive ticks.
    pub(crate) commands: VecDeque<Arc<TickCommand>>,
    pub(crate) has_met_colliders: bool,
}

impl CommandLog {
    pub(crate) fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// About how much memory it holds on to.
    pub(super) fn bytes(&self) -> usize {
        self.commands.len() * size_of::<TickCommand>()
    }

    pub(super) fn push(&mut self, command: TickCommand) {
        self.has_met_colliders |= !command.environment.colliders.is_empty();
        self.commands.push_back(Arc::new(command));
    }

    /// Drops the commands whose particles are all dead by this tick.
    pub(super) fn drop_expired(&mut self, tick: i64) {
        // A seek skips ticks only if every particle from before them is dead by their end.
        if self.commands.back().is_some_and(|last| last.tick != tick - 1) {
            self.commands.clear();
        }
        while self.commands.pop_front_if(|first| first.has_expired_by(tick)).is_some() {}
    }
}
