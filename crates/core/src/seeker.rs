//! Going to any time, forward or back.

use crate::sim::State;
use crate::time::{Flicks, TICK, flicks, tick_showing};
use crate::{Pace, Player};

/// Ticks between checkpoints, until memory runs short.
const FIRST_SPACING: i64 = 30;

/// A player that can go to any time, by restoring a checkpoint and playing on.
///
/// Any order of seeks shows exactly what straight play would.
///
/// ```
/// # use sparkloom_core::{Effect, Images, Plan, Player, Seeker};
/// # let json = r#"{ "version": 1, "emitters": [{ "emission": { "rate": 10 }, "life": 9 }] }"#;
/// # let plan = Plan::new(&Effect::from_json(json)?.effect, &Images::default())?;
/// let mut seeker = Seeker::new(Player::new(&plan), 64 << 20);
/// seeker.seek(5.0, &mut ());
/// seeker.seek(2.0, &mut ());
/// assert_eq!(seeker.player().count(), 20);
/// # Ok::<(), sparkloom_core::Problem>(())
/// ```
#[doc(alias("scrub", "checkpoint"))]
#[derive(Clone)]
pub struct Seeker {
    player: Player,
    /// The state that the player was given in, from which all else can be played again.
    start: State,
    /// In order of time, each at a multiple of `spacing` ticks.
    checkpoints: Vec<State>,
    spacing: i64,
    memory: usize,
    /// Whether the next seek may leave out the ticks that no living particle remembers.
    may_skip: bool,
    /// Where ticks were left out, the time from which the player and its checkpoints show every particle.
    whole_from: Option<Flicks>,
    /// Whether the player has been steered by hand, so that playing again would not repeat it.
    is_steered: bool,
}

impl Seeker {
    /// Seeks within a player's future, keeping at most `memory` bytes of checkpoints.
    pub fn new(player: Player, memory: usize) -> Self {
        let start = player.state.clone();
        Self {
            player,
            start,
            checkpoints: Vec::new(),
            spacing: FIRST_SPACING,
            memory,
            may_skip: false,
            whole_from: None,
            is_steered: false,
        }
    }

    /// Starts over with another player, as after an edit.
    ///
    /// Where it can, the next seek plays only the longest chain of lives before its time. The
    /// particles are the same as from straight play, but children's ids may be lower.
    pub fn restart(&mut self, player: Player) {
        *self = Self::skipping(player, self.memory);
    }

    pub(crate) fn skipping(player: Player, memory: usize) -> Self {
        Self { may_skip: true, ..Self::new(player, memory) }
    }

    /// The player, at the time that the latest seek reached.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The player, to be moved or given inputs. That lasts until a seek goes back, which plays again without it.
    pub fn player_mut(&mut self) -> &mut Player {
        self.is_steered = true;
        &mut self.player
    }

    /// The player, without the checkpoints.
    pub(crate) fn into_player(self) -> Player {
        self.player
    }

    /// The bytes that its checkpoints take.
    pub fn memory_used(&self) -> usize {
        self.checkpoints.iter().map(State::bytes).sum()
    }

    /// Goes toward a time for as long as `pace` allows, and gives whether it got there.
    pub fn seek(&mut self, time: f64, pace: &mut dyn Pace) -> bool {
        let has_arrived = self.go_to(flicks(time).max(self.start.time), pace);
        // A seek has no sound.
        self.player.take_cues();
        has_arrived
    }

    fn go_to(&mut self, time: Flicks, pace: &mut dyn Pace) -> bool {
        self.restore_for(time);
        if self.may_skip && !self.skip_toward(time, pace) {
            return false;
        }
        loop {
            let next = (self.player.state.tick.max(-1) + 1 + self.spacing - 1) / self.spacing * self.spacing;
            if self.is_steered || next > tick_showing(time) || self.player.is_exhausted() {
                return self.player.play(time, pace);
            }
            if !self.player.play(time.min(next * TICK), pace) {
                return false;
            }
            self.keep_checkpoint();
        }
    }

    /// Puts the player at the best known state that is no later than `time`.
    fn restore_for(&mut self, time: Flicks) {
        let tick = tick_showing(time);
        let is_late = time < self.player.state.time;
        let is_covered = self.checkpoints.first().is_some_and(|first| first.tick <= tick);
        let is_lost =
            self.whole_from.take_if(|whole_from| time < *whole_from || (is_late && !is_covered)).is_some();
        if is_lost {
            self.checkpoints.clear();
            self.may_skip = true;
        }
        let nearest = self.checkpoints.iter().rfind(|checkpoint| checkpoint.tick <= tick);
        let is_shortcut =
            !self.is_steered && nearest.is_some_and(|nearest| nearest.tick > self.player.state.tick);
        if is_late || is_lost || is_shortcut {
            self.player.state.clone_from(nearest.unwrap_or(&self.start));
            self.player.state.time = self.player.state.time.min(time);
            self.is_steered = false;
        }
    }

    /// Runs only the clocks, up to the first tick whose births can still matter at `time`.
    fn skip_toward(&mut self, time: Flicks, pace: &mut dyn Pace) -> bool {
        let plan = self.player.plan.clone();
        while plan.0.can_skip_next_tick(self.player.state.tick, time) && !self.player.is_exhausted() {
            if !self.player.may_skip_tick(pace) {
                return false;
            }
            self.player.skip_tick();
            self.player.state.time = self.player.state.time.max(self.player.state.tick * TICK);
            self.whole_from = plan.0.lookback().map(|lookback| self.player.state.tick * TICK + lookback);
        }
        self.may_skip = false;
        true
    }

    fn keep_checkpoint(&mut self) {
        let state = &self.player.state;
        let Err(place) = self.checkpoints.binary_search_by_key(&state.tick, |checkpoint| checkpoint.tick)
        else {
            return;
        };
        if state.bytes() > self.memory {
            return;
        }
        self.checkpoints.insert(place, state.clone());
        while self.memory_used() > self.memory || self.checkpoints.len() > 256 {
            self.spacing *= 2;
            self.checkpoints.retain(|checkpoint| checkpoint.tick % self.spacing == 0);
        }
    }
}

impl std::fmt::Debug for Seeker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Seeker({:?}, {} checkpoints)", self.player, self.checkpoints.len())
    }
}
