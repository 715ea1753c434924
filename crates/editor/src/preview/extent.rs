//! How far an effect reaches, in time and in space.

use std::time::Duration;

use sparkloom_core::model::{Emission, Emitter, Space};
use sparkloom_core::transform;
use sparkloom_core::{Bounds, DrawList, Effect, Plan, Player};

use super::Allowance;

/// The pause before a finished effect plays again, in seconds.
const REPLAY_PAUSE: f64 = 0.3;
/// Briefer effects are given this long, or their replays would be a flicker.
const SHORTEST_RUN: f64 = 0.5;
const SAMPLES: u32 = 24;
/// A heavy effect is measured by as much of it as can be played in this time.
const TIME_BUDGET: Duration = Duration::from_millis(150);

/// Tells when an effect that has finished should play again.
#[derive(Default)]
pub(super) struct AutoReplay {
    finished_at: Option<f64>,
}

impl AutoReplay {
    /// To be asked after each advance.
    pub(super) fn is_due(&mut self, player: &Player) -> bool {
        let now = player.time();
        self.finished_at = player.is_finished().then(|| self.finished_at.map_or(now, |then| then.min(now)));
        self.finished_at.is_some_and(|then| now > then.max(SHORTEST_RUN) + REPLAY_PAUSE)
    }
}

/// The seconds in which all that an effect does has happened once.
pub(crate) fn full_duration(plan: &Plan) -> f64 {
    let effect = plan.effect();
    let emitters = effect.emitters.iter().map(|emitter| first_pass(effect, emitter));
    let endless = || emitters.fold(plan.warm_up(), f64::max).max(2.0) * 1.5;
    let keys = effect.animations().map(|(_, animation)| animation.delay + animation.duration());
    let arrivals = effect.groups.iter().filter_map(|group| effect.arrival(group));
    keys.chain(arrivals).fold(plan.length().unwrap_or_else(endless), f64::max)
}

/// The time by which an emitter has been through its delay, duration and bursts once.
pub(crate) fn first_pass(effect: &Effect, emitter: &Emitter) -> f64 {
    let emission = &emitter.emission;
    effect.group_delay(emitter.group.as_deref())
        + emission.delay
        + emission.duration.unwrap_or(last_burst(emission))
        + emission.rest
}

/// When the latest of its bursts first fires.
pub(crate) fn last_burst(emission: &Emission) -> f64 {
    emission.bursts.iter().map(|burst| burst.time).fold(0.0, f64::max)
}

/// A box around the origin, the paths, and all that the effect shows from start to end.
pub(crate) fn extent(plan: &Plan) -> Bounds {
    let length = plan.length().unwrap_or(plan.warm_up().max(1.0) + 1.0);
    let (mut player, mut list, mut allowance) =
        (Player::new(plan), DrawList::default(), Allowance::new(TIME_BUDGET));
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
        .chain(along_paths(plan).map(|place| Bounds { min: place, max: place }))
        .reduce(Bounds::union)
        .filter(|bounds| bounds.size().iter().all(|side| side.is_finite()));
    shown.map_or_else(
        || usual_room(plan.effect().space),
        |shown| shown.union(Bounds { min: [0.0; 3], max: [0.0; 3] }),
    )
}

/// Places that the groups with paths pass through. A path is drawn before anything rides on it.
fn along_paths(plan: &Plan) -> impl Iterator<Item = [f32; 3]> {
    let effect = plan.effect();
    effect.groups.iter().enumerate().flat_map(move |(index, group)| {
        let start = effect.group_delay(Some(&group.name));
        let times = group.path.iter().flat_map(move |path| {
            (0..=SAMPLES).map(move |sample| start + path.duration * f64::from(sample) / f64::from(SAMPLES))
        });
        times.map(move |time| {
            let [.., x, y, z, _] = plan.group_frame(Some(index), time, &[]);
            [x, y, z]
        })
    })
}

fn usual_room(space: Space) -> Bounds {
    let half = 150.0 * transform::pixel(space) as f32;
    Bounds { min: [-half; 3], max: [half; 3] }
}
