//! The copies of an effect that clicks in the viewport have fired.

use sparkloom_core::Player;

use super::Allowance;

const MAX_COPIES: usize = 32;
/// How long a copy of an endless effect plays before it is stopped, in seconds.
const ENDLESS_SECONDS: f64 = 1.5;

/// What makes a copy the same particles again after an edit.
#[derive(Clone, Copy)]
pub(super) struct CopySpawn {
    /// Added to the effect's own seed.
    pub(super) number: u32,
    pub(super) position: [f64; 3],
}

struct Fired {
    spawn: CopySpawn,
    player: Player,
    /// The time that it shows, or is on its way to.
    time: f64,
}

/// The oldest first.
#[derive(Default)]
pub(super) struct Copies {
    playing: Vec<Fired>,
    count: u32,
}

impl Copies {
    pub(super) fn players(&self) -> impl Iterator<Item = &Player> {
        self.playing.iter().map(|copy| &copy.player)
    }

    pub(super) fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.playing.iter_mut().map(|copy| &mut copy.player)
    }

    pub(super) fn clear(&mut self) {
        self.playing.clear();
    }

    pub(super) fn spawn(&mut self, position: [f64; 3], start: impl FnOnce(CopySpawn) -> Player) {
        if self.playing.len() == MAX_COPIES {
            self.playing.remove(0);
        }
        self.count += 1;
        let spawn = CopySpawn { number: self.count, position };
        self.playing.push(Fired { spawn, player: start(spawn), time: 0.0 });
    }

    /// Gives each a new player, which then catches up with the old one's time.
    pub(super) fn replay(&mut self, start: impl Fn(CopySpawn) -> Player) {
        self.playing.iter_mut().for_each(|copy| copy.player = start(copy.spawn));
    }

    pub(super) fn is_behind(&self) -> bool {
        self.playing.iter().any(|copy| copy.player.time() + super::FRAME < copy.time)
    }

    pub(super) fn advance(&mut self, seconds: f64, allowance: &mut Allowance) {
        for Fired { player, time, .. } in &mut self.playing {
            *time += seconds;
            let must_stop = player.plan().length().is_none() && *time > ENDLESS_SECONDS;
            if must_stop && player.advance_to_paced(ENDLESS_SECONDS, allowance) {
                player.stop();
            }
            player.advance_to_paced(*time, allowance);
        }
        self.playing.retain(|copy| !copy.player.is_finished());
    }

    /// Ends the oldest, until the rest are within this much of [`Player::work`]. The newest always stays.
    pub(super) fn hold_to(&mut self, work: f64) {
        while self.playing.len() > 1 && self.players().flat_map(Player::work).sum::<f64>() > work {
            self.playing.remove(0);
        }
    }
}
