//! Runs the simulation and records what one emitter's particles do.

use std::collections::BTreeMap;

use glam::DVec3;
use sparkloom_core::model::{Emission, Emitter, Track};
use sparkloom_core::{Effect, Images, Particle, Plan, Player, Problem, WorkLimit};

use crate::export::launch::SPAWN_POINTS;
use crate::export::schedule;

/// The most particles that any one emitter is given while it is watched.
const MAX_ALIVE: u32 = 3000;
/// What bounds the plays of a sub-effect, each of which has its own capacity.
const WORK: WorkLimit = WorkLimit { nanoseconds: 4e6, gpu_cost: 1.0 };
const MAX_RUNS: u32 = 12;
const LONGEST_WATCH: f64 = 24.0;

#[derive(Clone)]
pub(super) struct Trajectory {
    pub(super) birth: DVec3,
    /// Which run it was in, and when in that run it was born.
    pub(super) born: (usize, f64),
    pub(super) samples: Vec<Sample>,
    /// Its age at death, if it died while watched.
    pub(super) lasted: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) age: f64,
    pub(super) t: f64,
    pub(super) place: DVec3,
    pub(super) width: f64,
    pub(super) color: [f64; 4],
}

impl Trajectory {
    pub(super) fn flatten(&mut self) {
        self.birth.z = 0.0;
        self.samples.iter_mut().for_each(|sample| sample.place.z = 0.0);
    }
}

/// A time and a place.
pub(super) type Birth = (f64, DVec3);

pub(super) struct Recording {
    /// A few hundred, from all through the runs.
    pub(super) trajectories: Vec<Trajectory>,
    /// Every birth, run by run.
    pub(super) births: Vec<Vec<Birth>>,
    /// How many births in the real effect each of those stands for.
    pub(super) weight: f64,
    /// Whether the births went on to the end of the watch, and would have gone on after.
    pub(super) is_endless: bool,
    /// How long its ancestors have been running when the effect starts.
    pub(super) prewarm: f64,
}

impl Recording {
    pub(super) fn of(
        effect: &Effect,
        index: usize,
        images: &Images,
        is_sub_emitter: bool,
    ) -> Result<Self, Problem> {
        let (isolated, index, weight) = isolate(effect, index, is_sub_emitter);
        let mut plan = Plan::new(&isolated, images)?;
        if isolated.has_sub_effects() {
            plan = plan.within(WORK);
        }
        let life = isolated.emitters[index].life;
        let kept_emitters =
            effect.emitters.iter().filter(|emitter| isolated.emitter_index(&emitter.name).is_some());
        let prewarm = kept_emitters.map(|emitter| emitter.emission.prewarm).fold(0.0, f64::max);
        let cycle = |emitter: &Emitter| {
            schedule::pulses(&emitter.emission).iter().filter_map(|pulse| pulse.period).fold(0.0, f64::max)
        };
        let longest_cycle = isolated.emitters.iter().map(cycle).fold(1.0, f64::max);
        let end = plan
            .length()
            .unwrap_or_else(|| plan.warm_up() + 3.0 * longest_cycle + life.max())
            .min(LONGEST_WATCH);
        let step = (life.mean() / 14.0).clamp(end / 600.0, (end / 14.0).max(end / 600.0)).max(1.0 / 240.0);

        let mut recording = Self {
            trajectories: Vec::new(),
            births: Vec::new(),
            weight,
            is_endless: plan.length().is_none(),
            prewarm,
        };
        for run in 0..MAX_RUNS {
            let player = Player::with_seed(&plan, effect.seed.wrapping_add(run));
            let trajectories = record(player, index, step, end, run as usize);
            recording
                .births
                .push(trajectories.iter().map(|trajectory| (trajectory.born.1, trajectory.birth)).collect());
            recording.trajectories.extend(trajectories);
            if recording.trajectories.len() >= SPAWN_POINTS && (!is_sub_emitter || run >= 2) {
                break;
            }
        }
        // Those that the end of the watch cut short would make a poor sample.
        let whole = recording.trajectories.iter().filter(|trajectory| trajectory.lasted.is_some()).count();
        recording.trajectories.retain(|trajectory| trajectory.lasted.is_some() || whole < 16);
        let all = std::mem::take(&mut recording.trajectories);
        let kept = all.len().min(SPAWN_POINTS);
        recording.trajectories = (0..kept).map(|i| all[i * all.len() / kept].clone()).collect();
        Ok(recording)
    }
}

/// The effect cut down to an emitter and its ancestors, few enough to be quick; the emitter's
/// index there; and by how much its births were thinned.
fn isolate(effect: &Effect, index: usize, is_sub_emitter: bool) -> (Effect, usize, f64) {
    let name = &effect.emitters[index].name;
    let mut needed = vec![name];
    while let Some(parent) = effect.emitters.iter().find(|emitter| {
        is_sub_emitter
            && !needed.contains(&&emitter.name)
            && emitter.children.iter().any(|link| needed.contains(&&link.emitter) || link.group.is_some())
    }) {
        needed.push(&parent.name);
    }
    let mut isolated = effect.clone();
    while let Some(spare) = isolated.emitters.iter().position(|emitter| !needed.contains(&&emitter.name)) {
        isolated.remove_emitter(spare);
    }
    let most_alive = isolated.emitters.iter().map(schedule::room).max().unwrap_or(1);
    // Thinning both the plays and what is in them would thin twice over.
    let has_plays = isolated.has_sub_effects();
    let weight = if has_plays { 1.0 } else { (f64::from(most_alive) / 500.0).max(1.0) };
    for emitter in &mut isolated.emitters {
        (emitter.trail, emitter.ribbon, emitter.emission.prewarm) = (None, None, 0.0);
        emitter.capacity = Some(
            emitter.capacity.map_or(MAX_ALIVE, |own| (f64::from(own) / weight).ceil() as u32).min(MAX_ALIVE),
        );
        if let Some(pattern) = &mut emitter.pattern {
            pattern.count = pattern.count.min(500);
        } else if is_sub_emitter {
            emitter.emission.rate = emitter.emission.rate.scaled(1.0 / weight);
            emitter
                .emission
                .bursts
                .iter_mut()
                .for_each(|burst| burst.count = burst.count.map(|count| (count / weight).ceil()));
        } else {
            // Its own timing stays as it is in the export, so any steady supply will do.
            let duration = emitter.life.mean().clamp(0.5, 4.0);
            let rate = Track::fixed((SPAWN_POINTS as f64 + 1.0) / duration);
            (emitter.emission, emitter.capacity) =
                (Emission { rate, duration: Some(duration), ..Emission::default() }, None);
        }
    }
    let index = isolated.emitter_index(name).unwrap_or(0);
    (isolated, index, weight)
}

fn record(mut player: Player, emitter: usize, step: f64, end: f64, run: usize) -> Vec<Trajectory> {
    let (mut alive, mut done) = (BTreeMap::<u64, Trajectory>::new(), Vec::new());
    let widen = |vector: [f32; 3]| DVec3::from(vector.map(f64::from));
    for time in (1..=(end / step).ceil() as u32 + 1).map(|count| f64::from(count) * step) {
        player.advance_to(time);
        let mut before = std::mem::take(&mut alive);
        for Particle { id, age, life, position, velocity, size, color, .. } in
            player.particles().filter(|p| p.emitter == emitter)
        {
            let (age, place) = (f64::from(age), widen(position));
            // A pattern's particle never dies, but starts its life again.
            let is_older =
                |trajectory: &Trajectory| trajectory.samples.last().is_some_and(|last| last.age < age);
            let known = before.get(&id).is_some_and(is_older).then(|| before.remove(&id)).flatten();
            if known.is_none() && age > 1.5 * step {
                continue;
            }
            let mut trajectory = known.unwrap_or_else(|| Trajectory {
                birth: place - widen(velocity) * age,
                born: (run, time - age),
                samples: Vec::new(),
                lasted: None,
            });
            let (width, color) = (f64::from(size[0]), color.map(f64::from));
            trajectory.samples.push(Sample { age, t: age / f64::from(life), place, width, color });
            alive.insert(id, trajectory);
        }
        let ended = |trajectory: Trajectory| Trajectory {
            lasted: trajectory.samples.last().map(|last| last.age + step / 2.0),
            ..trajectory
        };
        done.extend(before.into_values().map(ended));
    }
    done.extend(alive.into_values());
    done.sort_by(|a, b| a.born.1.total_cmp(&b.born.1));
    done
}
