//! What a game's world adds to the tick of one of its effects.

use glam::Vec3;

use super::EmitterState;
use super::path::{Frame, ToWorld};
use super::pool::{Column, Columns, Line, Row};
use crate::model::Emitter;
use crate::plan::{ForcePlan, Obstacle};
use crate::world::{EffectId, Event, EventKind, InstanceId, ParticleId};

/// Something that a game has put in its world.
pub(crate) struct Fixture<T> {
    pub(crate) plan: T,
    /// The names or tags of the emitters that it acts on; `None` for all.
    pub(crate) affects: Option<Vec<String>>,
    /// Where the game has moved it to.
    pub(crate) to_world: ToWorld,
}

impl<T> Fixture<T> {
    /// The frame to place it at, and what to scale it by then, for particles whose own coordinates are
    /// the world's placed at `world` and scaled by `shrink`.
    pub(super) fn seen(&self, world: &Frame, shrink: f32) -> (Frame, f32) {
        let ToWorld { frame, scale } = &self.to_world;
        (
            Frame { origin: world.place(frame.origin) / *scale, basis: world.basis * frame.basis, ..*world },
            scale * shrink,
        )
    }

    pub(super) fn acts_on(&self, emitter: &Emitter) -> bool {
        let is_named = |name: &String| *name == emitter.name || *name == emitter.tag;
        emitter.pattern.is_none() && self.affects.as_ref().is_none_or(|names| names.iter().any(is_named))
    }
}

/// All that a game has put in its world. A slot is empty once its fixture has been removed or switched off.
#[derive(Default)]
pub(crate) struct Fixtures {
    pub(crate) forces: Vec<Option<Fixture<ForcePlan>>>,
    pub(crate) colliders: Vec<Option<Fixture<[Option<Obstacle>; 6]>>>,
    /// The centre and half the size of a box outside which particles are culled.
    pub(crate) bounds: Option<(Vec3, Vec3)>,
}

/// How much of what an effect asks for it gets.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// The share of births that happen.
    pub(crate) births: f32,
    /// Multiplies the life of newborns.
    pub(crate) life: f32,
    /// How many more particles the world has room for.
    pub(crate) room: usize,
}

impl Allowance {
    pub(crate) const ALL: Self = Self { births: 1.0, life: 1.0, room: usize::MAX };

    /// Whether a birth happens. Each one asked for earns its share in `credit`, so thinning is even.
    /// What finds no room keeps its credit, and is first in line next time.
    #[inline]
    pub(super) fn admits(&mut self, credit: &mut f32) -> bool {
        *credit = (*credit + self.births).min(2.0);
        let is_admitted = *credit >= 1.0 && self.room > 0;
        if is_admitted {
            *credit -= 1.0;
            self.room -= 1;
        }
        is_admitted
    }
}

pub(crate) struct Outside<'a> {
    pub(crate) fixtures: Option<&'a Fixtures>,
    pub(crate) allowance: Allowance,
    /// Where its particles' events go, if the game wants them.
    pub(crate) events: Option<(InstanceId, EffectId, &'a mut Vec<Event>)>,
    /// The emitters of the instance that is played next.
    pub(crate) next: &'a [EmitterState],
}

impl Outside<'_> {
    /// For an effect that plays by itself.
    pub(crate) const fn none() -> Self {
        Self { fixtures: None, allowance: Allowance::ALL, events: None, next: &[] }
    }

    /// Reports the births from row `first` on.
    pub(crate) fn report_births(
        &mut self,
        emitter: usize,
        state: &EmitterState,
        to_world: &ToWorld,
        first: usize,
    ) {
        for index in first..state.pool.len() {
            self.report(
                EventKind::Birth,
                (emitter, state),
                to_world,
                &state.pool.row(index),
                Column::Position,
            );
        }
    }

    /// Reports the hits and deaths of the latest tick.
    pub(super) fn report_fates(&mut self, emitter: usize, state: &EmitterState, to_world: &ToWorld) {
        for (_, row) in state.pool.rows() {
            if row.has(Column::Hit) && row.get(Column::Hit) >= 0.0 {
                self.report(EventKind::Hit, (emitter, state), to_world, &row, Column::HitPosition);
            }
            if row.get(Column::Age) >= row.get(Column::End) && !row.is_silent() {
                self.report(EventKind::Death, (emitter, state), to_world, &row, Column::Position);
            }
        }
    }

    fn report(
        &mut self,
        kind: EventKind,
        (emitter, state): (usize, &EmitterState),
        to_world: &ToWorld,
        row: &Row<'_, &[Line]>,
        at: Column,
    ) {
        if let Some((instance, effect, events)) = &mut self.events {
            events.push(Event {
                kind,
                instance: *instance,
                effect: *effect,
                particle: Some(ParticleId { emitter, id: state.id(row.bits(Column::Serial)) }),
                position: to_world.point(row.point(at)).into(),
                velocity: to_world.vector(row.point(Column::Velocity)).into(),
            });
        }
    }
}
