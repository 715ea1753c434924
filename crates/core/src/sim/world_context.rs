//! What a game's world adds to the tick of one of its effects.

use super::spawn::SpawnBudget;
use super::state::EmitterState;
use crate::math::Isometry;
use crate::plan::{ColliderPlan, EmitterPlan, ForcePlan, KillBoundsPlan};
use crate::pool::{Column, Columns, Line, Row};
use crate::pose::WorldTransform;
use crate::{EffectId, Event, EventKind, InstanceId, ParticleId};

pub(crate) struct WorldContext<'a> {
    pub(crate) objects: Option<&'a WorldObjects>,
    pub(crate) spawn_budget: SpawnBudget,
    /// Present if the game wants the events of this instance's particles.
    pub(crate) events: Option<EventSink<'a>>,
    /// The emitters of the instance that is played next, to be prefetched.
    pub(crate) next: &'a [EmitterState],
}

impl WorldContext<'_> {
    /// For an effect that plays by itself.
    pub(crate) const fn none() -> Self {
        Self { objects: None, spawn_budget: SpawnBudget::UNLIMITED, events: None, next: &[] }
    }
}

/// All that a game has put in its world. A slot is empty once its object has been removed or switched off.
#[derive(Default)]
pub(crate) struct WorldObjects {
    pub(crate) forces: Vec<Option<WorldObject<ForcePlan>>>,
    /// A container box is six planes.
    pub(crate) colliders: Vec<Option<WorldObject<[Option<ColliderPlan>; 6]>>>,
    pub(crate) bounds: Option<KillBoundsPlan>,
}

/// A force or collider that a game has put in its world.
pub(crate) struct WorldObject<T> {
    pub(crate) plan: T,
    /// The names or tags of the emitters that it acts on; `None` for all.
    pub(crate) affects: Option<Vec<String>>,
    /// Where the game has moved it to.
    pub(crate) to_world: WorldTransform,
}

impl<T> WorldObject<T> {
    /// Where to place it, and what to scale it by then, for particles whose coordinates are the world's
    /// transformed by `from_world` and multiplied by `inverse_scale`.
    pub(super) fn relative_to(&self, from_world: &Isometry, inverse_scale: f32) -> (Isometry, f32) {
        let WorldTransform { frame, scale } = &self.to_world;
        let origin = from_world.transform_point(frame.origin) / *scale;
        (Isometry { origin, basis: from_world.basis * frame.basis, ..*from_world }, scale * inverse_scale)
    }

    pub(super) fn acts_on(&self, emitter: &EmitterPlan) -> bool {
        let is_named = |name: &String| *name == emitter.name || *name == emitter.tag;
        self.affects.as_ref().is_none_or(|names| names.iter().any(is_named))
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
    pub(super) emitter: usize,
    pub(super) state: &'a EmitterState,
    pub(super) to_world: WorldTransform,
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
            position: source.to_world.point(position).into(),
            velocity: source.to_world.vector(row.point(Column::Velocity)).into(),
        });
    }
}
