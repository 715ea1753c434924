//! One tick: first the effect's own emitters, and then each play of each sub-effect.

use super::collide::ParticleSolver;
use super::emitter_state::EmitterState;
use super::environment::Environment;
use super::integrate::MotionBlock;
use super::play::Play;
use super::scope::Scope;
use super::spawn::SpawnQueue;
use super::stages::Stages;
use super::state::State;
use super::sub_effects::Parents;
use super::trajectory::TickTransform;
use super::world_context::WorldContext;
use crate::FiredCue;
use crate::executor::Executor;
use crate::plan::Compiled;
use crate::pool::Pool;
use crate::time::{NEVER, tick_showing};

/// Lets a caller, who has a clock, limit and time the simulation, which has none.
#[doc(alias = "time budget")]
pub trait Pace {
    /// Asked before each tick. Answer `false` to stop short.
    fn may_tick(&mut self) -> bool {
        true
    }

    /// Told when work on collisions begins and ends.
    fn colliding(&mut self, _active: bool) {}
}

/// No limit, and no timing.
impl Pace for () {}

/// Working memory, which carries nothing from one tick to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) spawn_queue: SpawnQueue,
    pub(super) environment: Environment,
    pub(super) solver: ParticleSolver,
    pub(super) motion_block: MotionBlock,
    pub(super) tile_copy: Pool,
    pub(super) order: Vec<(u32, u32)>,
    /// The plays that have been asked for, and have not started yet.
    pub(crate) plays: Vec<Play>,
    /// For each emitter of a sub-effect, how many particles its plays have.
    alive: Vec<usize>,
}

pub(crate) struct Simulator<'a, 'w> {
    pub(crate) plan: &'a Compiled,
    pub(crate) state: &'a mut State,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) executor: &'a Executor,
    pub(crate) world: &'a mut WorldContext<'w>,
    pub(crate) pace: &'a mut dyn Pace,
    pub(crate) cues: &'a mut Vec<FiredCue>,
}

impl Simulator<'_, '_> {
    /// A scope's emitters are taken out of the state while they step, so that they can read all the rest of it.
    pub(crate) fn tick(&mut self) {
        let transform = self.state.begin_tick();
        let mut emitters = std::mem::take(&mut self.state.emitters);
        let mut contact_caches = std::mem::take(&mut self.state.contact_caches);
        Stages {
            scope: Scope::ticking(self.plan, self.state, &transform),
            emitters: &mut emitters,
            totals: &mut [],
            next: self.world.next,
            scratch: self.scratch,
            executor: self.executor,
            world: self.world,
            pace: self.pace,
        }
        .run(&mut contact_caches, self.cues);
        if !self.plan.sub_effects.is_empty() {
            self.tick_sub_effects(&transform, &mut emitters);
        }
        (self.state.emitters, self.state.contact_caches) = (emitters, contact_caches);
    }

    /// `root` has the states of all the effect's emitters.
    #[inline(never)]
    fn tick_sub_effects(&mut self, transform: &TickTransform, root: &mut [EmitterState]) {
        for (sub_effect, own) in self.plan.sub_effects.iter().enumerate() {
            self.state.start_plays(self.plan, &mut self.scratch.plays, root);
            self.scratch.alive.clear();
            self.scratch.alive.resize(own.scope.emitters.len(), 0);
            for index in 0..self.state.sub_effects[sub_effect].plays.len() {
                self.follow_source(sub_effect, index, transform, root);
                self.tick_play(sub_effect, index, transform, root);
            }
            for (&index, &alive) in own.scope.emitters.iter().zip(&self.scratch.alive) {
                root[index].alive_in_plays = alive;
            }
        }
        self.state.retire_plays();
    }

    /// An attached play rides on its parent, and one that an arrival started is stopped when its source is.
    fn follow_source(
        &mut self,
        sub_effect: usize,
        index: usize,
        transform: &TickTransform,
        root: &[EmitterState],
    ) {
        let own = &self.state.sub_effects[sub_effect].plays[index].play;
        let is_riding =
            own.parent.is_some_and(|parent| parent.attachment.is_some()) || own.motion.from != own.motion.to;
        if !is_riding && own.parent.is_some() {
            return;
        }
        let (mut play, source) =
            (*own, Scope::ticking(self.plan, self.state, transform).with_play(own).source());
        if let Some(parent) = own.parent {
            let states = own.source.map_or(root, |id| &self.state.play(id).emitters);
            let state = &states[self.plan.emitters[parent.emitter].slot];
            Parents { scope: &source, index: parent.emitter, state }.carry(&mut play);
        } else if source.timeline().stop != NEVER {
            play.timeline
                .stop_at(&self.plan.sub_effects[sub_effect].scope, source.timeline().stop.max(play.start()));
        }
        self.state.sub_effects[sub_effect].plays[index].play = play;
    }

    fn tick_play(
        &mut self,
        sub_effect: usize,
        index: usize,
        transform: &TickTransform,
        root: &mut [EmitterState],
    ) {
        let own = &mut self.state.sub_effects[sub_effect].plays[index];
        let (mut emitters, mut contact_caches) =
            (std::mem::take(&mut own.emitters), std::mem::take(&mut own.contact_caches));
        let plays = &self.state.sub_effects[sub_effect].plays;
        Stages {
            scope: Scope::ticking(self.plan, self.state, transform).with_play(&plays[index].play),
            emitters: &mut emitters,
            totals: root,
            next: plays.get(index + 1).map_or(&[], |next| &next.emitters),
            scratch: self.scratch,
            executor: self.executor,
            world: self.world,
            pace: self.pace,
        }
        .run(&mut contact_caches, self.cues);
        for (alive, emitter) in self.scratch.alive.iter_mut().zip(&emitters) {
            *alive += emitter.pool.alive;
        }
        let own = &mut self.state.sub_effects[sub_effect].plays[index];
        // Even one that has only a cue lasts through its first tick, so that an editor sees when it came.
        own.is_needed = tick_showing(own.play.start()) >= self.state.tick
            || own.play.timeline.has_events_after(self.state.tick)
            || !emitters.iter().all(EmitterState::is_exhausted);
        (own.emitters, own.contact_caches) = (emitters, contact_caches);
    }
}
