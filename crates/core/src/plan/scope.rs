//! What plays together on one clock: the effect itself, or a sub-effect.

use super::EmitterPlan;
use super::stages::{Stage, stages};
use crate::check::ScopeIndex;
use crate::model::{Cue, Effect};
use crate::resolve::Resolved;
use crate::time::{Flicks, flicks};

pub(crate) struct ScopePlan {
    /// The indices of its emitters, parents first.
    pub(crate) emitters: Vec<usize>,
    /// What a tick does, in order.
    pub(crate) stages: Vec<Stage>,
    /// The emitters of each set of particles that collide with each other.
    pub(crate) collision_groups: Vec<Vec<usize>>,
    pub(crate) events: Vec<TimedEvent>,
}

pub(crate) struct SubEffectPlan {
    pub(crate) scope: ScopePlan,
    /// The index of its group, and of the one around that, which turns and scales its plays.
    pub(crate) group: usize,
    pub(crate) around: Option<usize>,
    pub(crate) max_plays: usize,
}

/// Something that happens at fixed times, counted from the start of its scope.
pub(crate) struct TimedEvent {
    pub(crate) action: Action,
    first: Flicks,
    every: Option<Flicks>,
    /// When an arrival ends its repeats. Otherwise a stop does.
    until: Option<Flicks>,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// One of the effect's cues, and the group that it is in.
    Cue { index: usize, group: Option<usize> },
    /// A group reaches the end of its path, and plays a sub-effect.
    Arrival {
        group: usize,
        then: usize,
        /// Tells its plays from those of other paths.
        source: u32,
        variations: Option<u32>,
    },
}

impl ScopePlan {
    pub(super) fn new(resolved: &Resolved<'_>, scope: ScopeIndex, emitters: &[EmitterPlan]) -> Self {
        let (effect, order) = (resolved.effect(), &resolved.order);
        let own: Vec<_> = order.emitters_in(scope).collect();
        let (stages, collision_groups) = stages(emitters, &own);
        let is_own = |(_, cue): &(usize, &Cue)| {
            effect.are_groups_enabled(cue.group.as_deref())
                && order.scope_of(effect, cue.group.as_deref()) == scope
        };
        let cues =
            effect.cues.iter().enumerate().filter(is_own).map(|(index, _)| TimedEvent::cue(effect, index));
        let arrivals =
            order.groups_in(effect, scope).filter_map(|(index, _)| TimedEvent::arrival(resolved, index));
        Self { emitters: own, stages, collision_groups, events: cues.chain(arrivals).collect() }
    }

    /// When the last of its events comes, if it is stopped at this time.
    pub(crate) fn last_event(&self, stop: Flicks) -> Option<Flicks> {
        self.events.iter().map(|event| event.time(event.count(stop) - 1)).max()
    }

    pub(super) fn has_arrivals(&self) -> bool {
        self.events.iter().any(|event| matches!(event.action, Action::Arrival { .. }))
    }
}

impl SubEffectPlan {
    pub(super) fn new(resolved: &Resolved<'_>, index: usize, emitters: &[EmitterPlan]) -> Self {
        let (effect, group) = (resolved.effect(), resolved.order.sub_effects[index]);
        Self {
            scope: ScopePlan::new(resolved, Some(index), emitters),
            group,
            around: effect.groups[group].parent.as_deref().and_then(|name| effect.group_index(name)),
            max_plays: resolved.capacities.plays[index],
        }
    }
}

impl TimedEvent {
    fn cue(effect: &Effect, index: usize) -> Self {
        let cue = &effect.cues[index];
        let group = cue.group.as_deref();
        Self {
            action: Action::Cue { index, group: group.and_then(|name| effect.group_index(name)) },
            first: flicks(effect.group_delay(group)) + flicks(cue.time),
            every: cue.every.map(flicks),
            until: effect.stop_time(group).map(flicks),
        }
    }

    /// `None` if the group plays nothing on arrival.
    fn arrival(resolved: &Resolved<'_>, group: usize) -> Option<Self> {
        let effect = resolved.effect();
        let (name, path) = (Some(effect.groups[group].name.as_str()), effect.groups[group].path.as_ref()?);
        let then = resolved.order.played(effect, path.then.as_deref())?;
        // Counted among the paths that play the same group, so that no other edit moves a particle.
        let earlier = effect.groups[..group].iter().filter_map(|other| other.path.as_ref());
        let source = earlier.filter(|other| other.then == path.then).count() as u32;
        Some(Self {
            action: Action::Arrival { group, then, source, variations: path.variations },
            first: flicks(effect.group_delay(name)) + flicks(path.duration),
            every: path.r#loop.then(|| flicks(path.duration)),
            until: effect.stop_time(name).map(flicks),
        })
    }

    /// When it happens after so many repeats.
    pub(crate) fn time(&self, repeats: i64) -> Flicks {
        self.first + self.every.unwrap_or(0) * repeats
    }

    /// How many times it has happened by `time`, in a scope that is stopped at `stop`.
    pub(crate) fn count_by(&self, time: Flicks, stop: Flicks) -> i64 {
        if time < self.first { 0 } else { self.count(stop).min(self.count_until(time)) }
    }

    /// It happens once, however early the stop.
    fn count(&self, stop: Flicks) -> i64 {
        self.count_until(self.until.unwrap_or(stop))
    }

    fn count_until(&self, time: Flicks) -> i64 {
        self.every.map_or(1, |every| (time - self.first).max(0) / every + 1)
    }
}
