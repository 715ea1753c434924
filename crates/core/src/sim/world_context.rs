//! What a game's world adds to the tick of one of its effects.

use std::ops::Range;

use super::emitter_state::EmitterState;
use super::scope::Scope;
use super::spawn::SpawnBudget;
use crate::math::{Isometry, Placing, Similarity};
use crate::plan::{ColliderTemplate, EmitterPlan, ForcePlan, KillBoundsPlan};
use crate::pool::{Column, Columns, Line, Row};
use crate::pose::Mirror;
use crate::time::Flicks;
use crate::{EffectId, Event, EventKind, InstanceId, ParticleId};

pub(crate) struct WorldContext<'a> {
    pub(crate) objects: Option<&'a WorldObjects>,
    /// The effect's times between which those have moved to where they are.
    pub(crate) frame: Range<Flicks>,
    pub(crate) spawn_budget: SpawnBudget,
    /// Present if the game wants the events of this instance's particles.
    pub(crate) events: Option<EventSink<'a>>,
    /// The emitters of the instance that is played next, to be prefetched.
    pub(crate) next: &'a [EmitterState],
}

impl WorldContext<'_> {
    /// For an effect that plays by itself.
    pub(crate) const fn none() -> Self {
        Self { objects: None, frame: 0..0, spawn_budget: SpawnBudget::UNLIMITED, events: None, next: &[] }
    }
}

/// All that a game has put in its world. A slot is empty once its object has been removed or switched off.
#[derive(Default)]
pub(crate) struct WorldObjects {
    pub(crate) forces: Vec<Option<WorldObject<ForcePlan>>>,
    pub(crate) colliders: Vec<Option<WorldObject<ColliderTemplate>>>,
    pub(crate) bounds: Option<KillBoundsPlan>,
}

/// A force or collider that a game has put in its world.
pub(crate) struct WorldObject<T> {
    pub(crate) plan: T,
    /// The names or tags of the emitters that it acts on; `None` for all.
    pub(crate) affects: Option<Vec<String>>,
    /// Where the game has moved it to.
    pub(crate) to_world: Similarity,
    /// Where it was at the update before, if it was there.
    pub(crate) earlier: Option<Similarity>,
}

impl<T> WorldObject<T> {
    /// How to place it among particles whose coordinates `from_world` leads to.
    pub(super) fn placing(&self, from_world: &Placing) -> Placing {
        placing(&self.to_world, from_world)
    }

    /// The same, a share of the way from its earlier place to its present one.
    pub(super) fn placing_between(&self, from_world: &Placing, share: f32) -> Placing {
        let (from, to) = (self.earlier.unwrap_or(self.to_world), self.to_world);
        let between = Similarity {
            frame: from.frame.lerp(&to.frame, share),
            scale: from.scale + (to.scale - from.scale) * share,
        };
        placing(&between.bounded(), from_world)
    }

    pub(super) fn acts_on(&self, emitter: &EmitterPlan) -> bool {
        let is_named = |name: &String| *name == emitter.name || *name == emitter.tag;
        self.affects.as_ref().is_none_or(|names| names.iter().any(is_named))
    }
}

fn placing(Similarity { frame, scale }: &Similarity, from_world: &Placing) -> Placing {
    let origin = from_world.frame.transform_point(frame.origin) / *scale;
    Placing {
        frame: Isometry { origin, basis: from_world.frame.basis * frame.basis, ..from_world.frame },
        scale: scale * from_world.scale,
    }
}

/// Where one instance's events go.
pub(crate) struct EventSink<'a> {
    pub(crate) instance: InstanceId,
    pub(crate) effect: EffectId,
    pub(crate) events: &'a mut Vec<Event>,
}

/// The emitter whose particles' events are being reported.
pub(super) struct EventSource<'a> {
    emitter: usize,
    state: &'a EmitterState,
    to_world: Similarity,
    mirror: Mirror,
}

impl<'a> EventSource<'a> {
    pub(super) fn new(scope: &Scope<'_>, emitter: usize, state: &'a EmitterState) -> Self {
        let to_world = scope.world_from_particles(&scope.plan.emitters[emitter]);
        Self { emitter, state, to_world, mirror: scope.state.trajectory.mirror }
    }
}

impl EventSink<'_> {
    /// Reports the particles from row `first` on, which have just spawned.
    pub(super) fn report_births(&mut self, source: &EventSource<'_>, first: usize) {
        let pool = &source.state.pool;
        for index in first..pool.len() {
            self.report(EventKind::Birth, source, &pool.row(index));
        }
    }

    /// Reports the hits and deaths of the latest tick.
    pub(super) fn report_hits_and_deaths(&mut self, source: &EventSource<'_>) {
        for (_, row) in source.state.pool.rows() {
            if row.has(Column::Hit) && row.get(Column::Hit) >= 0.0 {
                self.report(EventKind::Hit, source, &row);
            }
            if row.get(Column::Age) >= row.get(Column::DeathAge) && !row.is_culled() {
                self.report(EventKind::Death, source, &row);
            }
        }
    }

    fn report(&mut self, kind: EventKind, source: &EventSource<'_>, row: &Row<'_, &[Line]>) {
        let position = row.point(if kind == EventKind::Hit { Column::HitPosition } else { Column::Position });
        self.events.push(Event {
            kind,
            instance: self.instance,
            effect: self.effect,
            particle: Some(ParticleId {
                emitter: source.emitter,
                id: source.state.id(row.bits(Column::Serial)),
            }),
            cue: None,
            position: source.mirror.vector(source.to_world.point(position)).into(),
            velocity: source.mirror.vector(source.to_world.vector(row.point(Column::Velocity))).into(),
        });
    }
}
