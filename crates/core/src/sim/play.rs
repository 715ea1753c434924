//! The plays of sub-effects. Each has its own clocks and pools, so that it is to its emitters what the effect is to
//! the rest.

use glam::Vec3;

use super::collide::ContactCache;
use super::emitter_state::EmitterState;
use super::scope::Scope;
use super::state::State;
use super::timeline::Timeline;
use crate::math::Isometry;
use crate::model::SubEffectFacing;
use crate::plan::Compiled;
use crate::time::{Flicks, TICK, in_ticks, tick_showing};

/// Where and when one play is.
#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(crate) sub_effect: usize,
    /// How many plays of its sub-effect came before it.
    serial: u64,
    /// The play that started it; `None` for the effect itself. That is kept for as long as this one lasts.
    pub(super) source: Option<PlayId>,
    pub(crate) timeline: Timeline,
    /// In the simulation's coordinates; but if its parent follows, in those of that particle.
    pub(super) motion: PlayMotion,
    pub(super) scale: f32,
    /// The part of `scale` that comes from the sizes of parent particles.
    pub(super) inherited_scale: f32,
    pub(super) tint: Vec3,
    /// `None` if an arrival started it.
    pub(super) parent: Option<Parent>,
}

#[derive(Clone, Copy)]
pub(crate) struct PlayId {
    sub_effect: usize,
    serial: u64,
}

/// The particle that started a play.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    pub(super) emitter: usize,
    /// Whether the play is kept in the moving frame of that emitter's particles.
    pub(super) follows: bool,
    pub(super) turn: SubEffectFacing,
    /// While the play rides on it: its id, and the row that it was last in.
    pub(super) attachment: Option<(u64, usize)>,
}

/// A play's movement during the latest tick.
#[derive(Clone, Copy)]
pub(super) struct PlayMotion {
    pub(super) from: Isometry,
    pub(super) to: Isometry,
    /// The moment at which it reaches `to`. If that is before the tick's end, its parent died then and it stays.
    pub(super) end: f32,
}

#[derive(Clone)]
pub(crate) struct PlayState {
    pub(crate) play: Play,
    /// One for each emitter of the sub-effect.
    pub(crate) emitters: Vec<EmitterState>,
    pub(super) contact_caches: Vec<ContactCache>,
    /// Whether it has more to show or to do, or has started a play that has.
    pub(super) is_needed: bool,
}

/// All the plays of one sub-effect.
#[derive(Default)]
pub(crate) struct SubEffectState {
    /// Oldest first.
    pub(crate) plays: Vec<PlayState>,
    /// Plays that are over, whose memory the next ones take.
    spare: Vec<PlayState>,
    started: u64,
}

impl Clone for SubEffectState {
    fn clone(&self) -> Self {
        Self { plays: self.plays.clone(), spare: Vec::new(), started: self.started }
    }
}

impl Play {
    /// A play that stays at `position`, turned and scaled as it was made. `source` starts it at a time in its tick.
    pub(super) fn new(
        source: &Scope<'_>,
        sub_effect: usize,
        (start, key): (Flicks, u32),
        position: Vec3,
    ) -> Self {
        let plan = &source.plan.sub_effects[sub_effect];
        let around = source.group_frame(plan.around, in_ticks(start - (source.tick - 1) * TICK));
        Self {
            sub_effect,
            serial: 0,
            source: source.play.map(|play| PlayId { sub_effect: play.sub_effect, serial: play.serial }),
            timeline: Timeline::new(&plan.scope, start, key),
            motion: PlayMotion::still(Isometry { origin: position, ..around.frame }),
            scale: around.scale,
            inherited_scale: 1.0,
            tint: source.home_of(plan.around).play.map_or(Vec3::ONE, |home| home.tint),
            parent: None,
        }
    }

    /// When it began, in the effect's time.
    pub(crate) fn start(&self) -> Flicks {
        self.timeline.start
    }
}

impl PlayMotion {
    pub(super) fn still(frame: Isometry) -> Self {
        Self { from: frame, to: frame, end: 1.0 }
    }

    pub(super) fn at(&self, moment: f32) -> Isometry {
        self.from.lerp(&self.to, if self.end < 1.0 { (moment / self.end.max(1e-3)).min(1.0) } else { moment })
    }
}

impl SubEffectState {
    pub(super) fn clear(&mut self) {
        self.spare.append(&mut self.plays);
    }

    fn index_of(&self, id: PlayId) -> usize {
        let found = self.plays.binary_search_by_key(&id.serial, |state| state.play.serial);
        found.expect("a play is kept while those that it started last")
    }
}

impl State {
    pub(super) fn play(&self, id: PlayId) -> &PlayState {
        let sub_effect = &self.sub_effects[id.sub_effect];
        &sub_effect.plays[sub_effect.index_of(id)]
    }

    /// Starts the plays that have been asked for, as far as there is room. `totals` are the states of all the
    /// effect's emitters, which count for all of their plays.
    pub(crate) fn start_plays(
        &mut self,
        plan: &Compiled,
        requests: &mut Vec<Play>,
        totals: &mut [EmitterState],
    ) {
        for play in requests.drain(..) {
            let (own_plan, own) =
                (&plan.sub_effects[play.sub_effect], &mut self.sub_effects[play.sub_effect]);
            let indices = &own_plan.scope.emitters;
            if own.plays.len() >= own_plan.max_plays {
                for &index in indices {
                    totals[index].dropped += 1;
                }
                continue;
            }
            let mut state = own.spare.pop().unwrap_or_else(|| PlayState {
                play,
                emitters: indices.iter().map(|&index| EmitterState::new(&plan.emitters[index])).collect(),
                contact_caches: vec![ContactCache::default(); own_plan.scope.collision_groups.len()],
                is_needed: true,
            });
            (state.play, state.is_needed) = (Play { serial: own.started, ..play }, true);
            own.started += 1;
            for (emitter, &index) in state.emitters.iter_mut().zip(indices) {
                emitter.reset(&plan.emitters[index], &play.timeline, tick_showing(play.start()));
            }
            state.update_factors(indices, totals);
            own.plays.push(state);
        }
    }

    /// Takes away the plays that are not needed. Each keeps the one that started it, so the last go first.
    pub(super) fn retire_plays(&mut self) {
        for index in (0..self.sub_effects.len()).rev() {
            let (earlier, [own, ..]) = self.sub_effects.split_at_mut(index) else { continue };
            own.spare.extend(own.plays.extract_if(.., |state| !state.is_needed));
            for id in own.plays.iter().filter_map(|state| state.play.source) {
                let source = &mut earlier[id.sub_effect];
                let place = source.index_of(id);
                source.plays[place].is_needed = true;
            }
        }
    }
}

impl PlayState {
    /// `indices` are those of its emitters among the effect's.
    pub(super) fn update_factors(&mut self, indices: &[usize], totals: &[EmitterState]) {
        for (emitter, &index) in self.emitters.iter_mut().zip(indices) {
            emitter.factors = totals[index].factors;
            emitter.factors.tint *= self.play.tint;
        }
    }
}
