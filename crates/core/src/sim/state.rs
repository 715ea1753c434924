//! Everything that changes as an effect plays. A copy of it is a checkpoint.

use glam::Vec3;

use super::collide::ContactCache;
use super::emitter_state::EmitterState;
use super::play::{PlayMotion, SubEffectState};
use super::scope::Scope;
use super::spawn::ClockInput;
use super::timeline::Timeline;
use super::trajectory::{TickTransform, Trajectory};
use crate::plan::{Compiled, EmitterPlan, ForcePlan};
use crate::random::derive;
use crate::time::{Flicks, NEVER, TICK, TICK_SECONDS};
use crate::transform::{Factors, InputValue};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) seed: u32,
    /// The latest tick that has run; one before the plan's first until then.
    pub(crate) tick: i64,
    /// The time that is shown, within that tick.
    pub(crate) time: Flicks,
    pub(crate) trajectory: Trajectory,
    pub(super) timeline: Timeline,
    /// One for each emitter. That of a sub-effect's emitter has no particles, but counts for all of its plays.
    pub(crate) emitters: Vec<EmitterState>,
    /// One for each collision group.
    pub(super) contact_caches: Vec<ContactCache>,
    pub(crate) sub_effects: Vec<SubEffectState>,
    pub(crate) input_values: Vec<InputValue>,
    /// Multiplies the colour and opacity of every particle.
    pub(crate) tint: [f32; 4],
    /// A bit for each of the effect's forces that is switched on.
    pub(crate) forces_on: u64,
    /// One more force, in the world's coordinates.
    pub(crate) attractor: Option<std::sync::Arc<ForcePlan>>,
}

impl State {
    pub(crate) fn new(plan: &Compiled, seed: u32) -> Self {
        let emitter = |emitter: &EmitterPlan| {
            if emitter.scope.is_none() { EmitterState::new(emitter) } else { EmitterState::default() }
        };
        let mut state = Self {
            seed,
            tick: 0,
            time: 0,
            trajectory: Trajectory::new(plan.space),
            timeline: Timeline::new(&plan.root, 0, 0),
            emitters: plan.emitters.iter().map(emitter).collect(),
            contact_caches: vec![ContactCache::default(); plan.root.collision_groups.len()],
            sub_effects: vec![SubEffectState::default(); plan.sub_effects.len()],
            input_values: Vec::new(),
            tint: [1.0; 4],
            forces_on: 0,
            attractor: None,
        };
        state.reset(plan, seed);
        state
    }

    /// Goes back to before the first tick, keeping its memory. `plan` must be the one that it was made for.
    pub(crate) fn reset(&mut self, plan: &Compiled, seed: u32) {
        self.seed = seed;
        self.tick = plan.first_tick - 1;
        self.time = 0;
        self.trajectory = Trajectory::new(plan.space);
        self.timeline = Timeline::new(&plan.root, 0, derive(0, seed));
        self.tint = [1.0; 4];
        self.attractor = None;
        self.forces_on = plan.forces_on;
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            state.reset(emitter, &self.timeline, plan.first_tick);
            state.clock.is_done |= emitter.scope.is_some();
        }
        self.sub_effects.iter_mut().for_each(SubEffectState::clear);
        self.input_values.clone_from(&plan.input_values);
        self.update_factors(plan);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.timeline.stop != NEVER
    }

    /// Stops all that nothing else will: not what an arrival stops, or what rides on a particle.
    pub(crate) fn stop(&mut self, plan: &Compiled) {
        self.timeline.stop_at(&plan.root, self.tick * TICK);
        for (state, emitter) in
            self.emitters.iter_mut().zip(&plan.emitters).filter(|(_, emitter)| emitter.stop.is_none())
        {
            state.clock.stop(&emitter.schedule);
        }
    }

    /// Removes every particle and play, and lets nothing more happen.
    pub(crate) fn kill(&mut self, plan: &Compiled) {
        self.timeline.stop_at(&plan.root, self.tick * TICK);
        self.timeline.end_events();
        for state in &mut self.emitters {
            state.clear();
            state.clock.is_done = true;
        }
        self.sub_effects.iter_mut().for_each(SubEffectState::clear);
    }

    /// Has keys, paths, cues and one-shot emitters begin again with the next tick.
    pub(crate) fn restart(&mut self, plan: &Compiled) {
        self.timeline = Timeline::new(&plan.root, self.tick * TICK + 1, derive(self.timeline.key, 0));
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            if emitter.pattern.is_none() && emitter.scope.is_none() {
                state.clock.restart(emitter);
            }
        }
    }

    /// Makes it the mirror image of what it was, about its own position, but leaves in place all that stays in the world.
    pub(crate) fn mirror(&mut self, plan: &Compiled) {
        self.trajectory.toggle_mirror();
        let mirror = |state: &mut EmitterState, emitter: &EmitterPlan| {
            let history = if emitter.follows && emitter.is_fixed() { 0 } else { emitter.look.history() };
            state.pool.mirror(!emitter.follows, history);
            state.draining.mirror(!emitter.follows || emitter.is_carried(), history);
        };
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            mirror(state, emitter);
        }
        for state in self.sub_effects.iter_mut().flat_map(|sub_effect| &mut sub_effect.plays) {
            let play = &mut state.play;
            if play.parent.is_none_or(|parent| !parent.follows) {
                play.motion = PlayMotion {
                    from: play.motion.from.mirrored(),
                    to: play.motion.to.mirrored(),
                    ..play.motion
                };
            }
            for (state, &index) in
                state.emitters.iter_mut().zip(&plan.sub_effects[play.sub_effect].scope.emitters)
            {
                mirror(state, &plan.emitters[index]);
            }
        }
    }

    /// Whether nothing is left to come, but for what its particles have still to do.
    pub(crate) fn has_only_particles(&self) -> bool {
        let mut plays = self.sub_effects.iter().flat_map(|sub_effect| &sub_effect.plays);
        let is_over = |timeline: &Timeline, emitters: &[EmitterState]| {
            emitters.iter().all(EmitterState::has_only_its_pool) && !timeline.has_events_after(self.tick)
        };
        is_over(&self.timeline, &self.emitters)
            && plays.all(|state| is_over(&state.play.timeline, &state.emitters))
    }

    /// Whether further ticks would change nothing.
    #[inline]
    pub(crate) fn is_exhausted(&self) -> bool {
        self.emitters.iter().all(EmitterState::is_exhausted)
            && !self.timeline.has_events_after(self.tick)
            && self.sub_effects.iter().all(|sub_effect| sub_effect.plays.is_empty())
    }

    /// How many particles outlive the latest tick.
    pub(crate) fn alive(&self) -> usize {
        self.emitters.iter().map(|emitter| emitter.pool.alive + emitter.alive_in_plays).sum()
    }

    /// How many more particles the emitters that are still emitting may come to have, where that is known.
    pub(crate) fn headroom(&self, plan: &Compiled) -> usize {
        let emitting = self.emitters.iter().zip(&plan.emitters).filter(|(state, _)| !state.clock.is_done);
        emitting.filter_map(|(state, emitter)| emitter.peak?.checked_sub(state.pool.alive)).sum()
    }

    /// The spawns that are due up to `last_tick`. Those of sub-emitters and sub-effects are taken to be as many as since
    /// the last call.
    pub(crate) fn demand(&mut self, plan: &Compiled, last_tick: i64) -> u64 {
        if last_tick <= self.tick {
            return 0;
        }
        let (mut spawns, mut transform) = (0, TickTransform::STILL);
        for index in 0..self.emitters.len() {
            spawns += std::mem::take(&mut self.emitters[index].requests.recent_demand);
            let (state, emitter) = (&self.emitters[index], &plan.emitters[index]);
            if state.clock.is_done {
                continue;
            }
            // Only spawning by distance depends on how the effect moves.
            if emitter.schedule.per_distance > 0.0 {
                transform.to.origin = Vec3::X * self.trajectory.speed(self.time) as f32 * TICK_SECONDS;
            }
            let mut clock = state.clock;
            for tick in self.tick + 1..=last_tick {
                let scope = &Scope::ticking(plan, self, &transform).in_tick(tick);
                let input = ClockInput { scope, emitter, factors: &state.factors, seed: state.seed };
                clock.tick(&input, &mut |run| spawns += u64::from(run.count));
            }
        }
        spawns
    }

    /// Works out each emitter's factors again, after an input or the tint has changed.
    pub(crate) fn update_factors(&mut self, plan: &Compiled) {
        let [r, g, b, alpha] = self.tint;
        let tinted = Factors { tint: Vec3::new(r, g, b), alpha, ..Factors::ONE };
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            let share = emitter.thinning.map_or(1.0, |thinning| thinning.share);
            let thinned = Factors { rate: share, bursts: share, ..tinted };
            state.factors = emitter.inputs.apply_to(thinned, &self.input_values);
        }
        for (sub_effect, own) in self.sub_effects.iter_mut().zip(&plan.sub_effects) {
            for play in &mut sub_effect.plays {
                play.update_factors(&own.scope.emitters, &self.emitters);
            }
        }
    }

    /// Moves on to the next tick, and gives the effect's movement during it.
    #[inline]
    pub(super) fn begin_tick(&mut self) -> TickTransform {
        self.tick += 1;
        self.trajectory.tick_transform((self.tick - 1) * TICK, self.tick * TICK)
    }

    /// Runs the clocks for a tick and counts the spawns, but makes no particle.
    pub(crate) fn skip_tick(&mut self, plan: &Compiled) {
        let transform = self.begin_tick();
        let mut emitters = std::mem::take(&mut self.emitters);
        for (state, emitter) in emitters.iter_mut().zip(&plan.emitters) {
            let mut spawns = 0;
            state.tick_clock(&Scope::ticking(plan, self, &transform), emitter, |run| {
                spawns += u64::from(run.count);
            });
            state.spawned += spawns;
            state.pool.clear();
            state.draining.clear();
            state.alive_in_plays = 0;
        }
        self.emitters = emitters;
        self.sub_effects.iter_mut().for_each(SubEffectState::clear);
    }

    /// About how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let scope = |emitters: &[EmitterState], caches: &[ContactCache]| {
            emitters
                .iter()
                .map(EmitterState::bytes)
                .chain(caches.iter().map(ContactCache::bytes))
                .sum::<usize>()
        };
        let plays = self.sub_effects.iter().flat_map(|sub_effect| &sub_effect.plays);
        let plays: usize =
            plays.map(|play| size_of_val(play) + scope(&play.emitters, &play.contact_caches)).sum();
        size_of::<Self>() + scope(&self.emitters, &self.contact_caches) + plays
    }
}
