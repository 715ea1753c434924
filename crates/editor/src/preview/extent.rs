//! How far an effect reaches, in time and in space.

use std::time::Duration;

use sparkloom_core::model::Space;
use sparkloom_core::transform;
use sparkloom_core::{Bounds, DrawList, Plan, Player};

use super::Allowance;

/// The pause before a finished effect plays again, in seconds.
const BREATH: f64 = 0.3;
/// Briefer effects are given this long, or their replays would be a flicker.
const SHORTEST_RUN: f64 = 0.5;
const SAMPLES: u32 = 24;
/// A heavy effect is measured by as much of it as can be played in this time.
const PATIENCE: Duration = Duration::from_millis(150);

/// Tells when an effect that has finished should play again.
#[derive(Default)]
pub(crate) struct AutoReplay {
    finished_at: Option<f64>,
}

impl AutoReplay {
    /// To be asked after each advance.
    pub(crate) fn is_due(&mut self, player: &Player) -> bool {
        let now = player.time();
        self.finished_at = player.is_finished().then(|| self.finished_at.map_or(now, |then| then.min(now)));
        self.finished_at.is_some_and(|then| now > then.max(SHORTEST_RUN) + BREATH)
    }
}

/// A box round the origin and all that the effect shows over its course.
pub(crate) fn extent(plan: &Plan) -> Bounds {
    let length = plan.length().unwrap_or(plan.warm_up().max(1.0) + 1.0);
    let (mut player, mut list, mut allowance) =
        (Player::new(plan), DrawList::default(), Allowance::new(PATIENCE));
    let samples = (0..SAMPLES).map_while(|sample| {
        if sample > 0 && allowance.is_spent() {
            return None;
        }
        // Closer together at the start, where flashes come and go.
        player
            .advance_to_paced(length * (f64::from(sample + 1) / f64::from(SAMPLES)).powi(2), &mut allowance);
        list.clear();
        player.draw(&mut list);
        Some(list.bounds())
    });
    let shown = samples
        .flatten()
        .reduce(Bounds::union)
        .filter(|bounds| bounds.size().iter().all(|side| side.is_finite()));
    shown.map_or_else(
        || usual_room(plan.effect().space),
        |shown| shown.union(Bounds { min: [0.0; 3], max: [0.0; 3] }),
    )
}

fn usual_room(space: Space) -> Bounds {
    let half = 150.0 * transform::pixel(space) as f32;
    Bounds { min: [-half; 3], max: [half; 3] }
}
