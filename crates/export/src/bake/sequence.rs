//! An effect at a list of times, which can be played through again and again.

use sparkloom_core::{DrawList, Plan, Player, TICKS_PER_SECOND};

use crate::error::Result;
use crate::progress::{Stage, Watcher, tell};

/// The most that is simulated between two chances to cancel, in seconds.
const STRIDE: f64 = 1.0 / TICKS_PER_SECOND;

/// An effect at a list of times. Replaying costs little, so no picture has to be kept.
pub(crate) struct FrameSequence {
    /// Already at the first time.
    first: Player,
    /// In order.
    times: Vec<f64>,
}

impl FrameSequence {
    pub(crate) fn new(plan: &Plan, times: Vec<f64>, watcher: &mut Watcher<'_>) -> Result<Self> {
        let mut first = start_player(plan);
        let start = times.first().copied().unwrap_or(0.0);
        advance(&mut first, start, |time| tell(watcher, Stage::Simulating, time / start))?;
        Ok(Self { first, times })
    }

    /// Gives `visit` the draw list at each of the first `count` times.
    pub(crate) fn play(
        &self,
        count: usize,
        stage: Stage,
        watcher: &mut Watcher<'_>,
        mut visit: impl FnMut(usize, &mut DrawList) -> Result<()>,
    ) -> Result<()> {
        let (mut player, mut list) = (self.first.clone(), DrawList::default());
        for (index, &time) in self.times.iter().take(count).enumerate() {
            advance(&mut player, time, |_| tell(watcher, stage, index as f64 / count as f64))?;
            list.clear();
            player.draw_from_own_position(&mut list);
            visit(index, &mut list)?;
        }
        Ok(())
    }
}

/// A player at time 0, moving as the effect's export settings say.
pub(crate) fn start_player(plan: &Plan) -> Player {
    start_player_with_seed(plan, plan.effect().seed)
}

pub(crate) fn start_player_with_seed(plan: &Plan, seed: u32) -> Player {
    let (mut player, settings) = (Player::with_seed(plan, seed), &plan.effect().export);
    if settings.is_moving() {
        player.set_velocity(settings.velocity.to_array());
    }
    player
}

/// Plays up to `time` in short strides, calling `check` with the time reached before each.
pub(super) fn advance(
    player: &mut Player,
    time: f64,
    mut check: impl FnMut(f64) -> Result<()>,
) -> Result<()> {
    loop {
        check(player.time())?;
        let next = time.min(player.time() + STRIDE);
        player.advance_to(next);
        if next == time {
            return Ok(());
        }
    }
}
