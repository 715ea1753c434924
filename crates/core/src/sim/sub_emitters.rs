//! Where sub-emitters fire: the `children` of the file format.
//!
//! When a parent particle spawns, dies or hits a collider, or all through its life, its link requests
//! spawns of another emitter. A request carries the moment within the tick and what the child inherits.
//! Parents are simulated before their sub-emitters, so the children spawn in that same tick.

use glam::Vec3;

use super::emitter_state::EmitterState;
use super::scope::Scope;
use super::spawn::{Inherited, SpawnRun};
use crate::appearance::appearance;
use crate::math::VecN;
use crate::model::Trigger;
use crate::plan::{EmitterPlan, SubEmitterLink, happens, sample_count};
use crate::pool::{Column, Columns, HOLE, Line, Row};
use crate::random::derive;
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};

type Parent<'a> = Row<'a, &'a [Line]>;

/// A particle's birth, death or hit in the latest tick.
pub(super) struct ParentEvent {
    /// Tells one hit of a particle from another.
    pub(super) number: u32,
    pub(super) moment: f32,
    pub(super) age: f32,
    pub(super) position: Vec3,
}

impl ParentEvent {
    /// For a birth, the particle must have just spawned and not yet moved. For the rest it must have moved and collided.
    #[inline]
    pub(super) fn of(row: &Parent<'_>, on: Trigger) -> Option<Self> {
        let (age, death_age) = (row.get(Column::Age), row.get(Column::DeathAge));
        let (number, own_age, column) = match on {
            _ if age == HOLE => return None,
            Trigger::Birth => (0, 0.0, Column::Position),
            Trigger::Death if age >= death_age && !row.is_culled() => (0, death_age, Column::Position),
            Trigger::Hit if row.get(Column::Hit) >= 0.0 => {
                (age as u32, row.get(Column::Hit), Column::HitPosition)
            }
            Trigger::Death | Trigger::Hit | Trigger::Life => return None,
        };
        let moment = if on == Trigger::Birth { -age } else { 1.0 - (age - own_age) };
        Some(Self { number, moment: moment.max(0.0), age: own_age, position: row.point(column) })
    }
}

/// One link, with the emitters at both of its ends.
pub(super) struct SubEmitter<'a> {
    link: &'a SubEmitterLink,
    parent_plan: &'a EmitterPlan,
    parent_state: &'a EmitterState,
    child_plan: &'a EmitterPlan,
    child_state: &'a mut EmitterState,
    scope: &'a Scope<'a>,
}

impl<'a> SubEmitter<'a> {
    /// `states` are those of the scope's emitters.
    pub(super) fn new(
        link: &'a SubEmitterLink,
        parent_plan: &'a EmitterPlan,
        scope: &'a Scope<'a>,
        states: &'a mut [EmitterState],
    ) -> Self {
        let child_plan = &scope.plan.emitters[link.emitter];
        let [parent_state, child_state] = states
            .get_disjoint_mut([parent_plan.slot, child_plan.slot])
            .expect("no emitter is its own child");
        Self { link, parent_plan, parent_state, child_plan, child_state, scope }
    }

    /// Fires the link for the parents from row `first` on.
    #[inline(never)]
    pub(super) fn fire(&mut self, first: usize) {
        let pool = &self.parent_state.pool;
        for row in (first..pool.len()).map(|index| pool.row(index)) {
            if let Some(event) = ParentEvent::of(&row, self.link.on) {
                self.burst(&row, &event);
            } else if self.link.on == Trigger::Life && row.get(Column::Age) != HOLE {
                self.stream(&row);
            }
        }
    }

    /// The key of a parent's `event`-th use of this link. It holds the child's seed, as its own spawns do.
    fn key(&self, row: &Parent<'_>, event: u32) -> u32 {
        derive(derive(row.bits(Column::Key), self.link.source) ^ self.child_state.seed, event)
    }

    fn burst(&mut self, row: &Parent<'_>, event: &ParentEvent) {
        let key = self.key(row, event.number);
        if happens(self.link.chance, key) {
            let count = sample_count(self.link.count, self.child_state.factors.bursts, key);
            let run = SpawnRun::burst(event.moment.into(), count, key);
            self.request(row, run, event.age, event.position);
        }
    }

    fn stream(&mut self, row: &Parent<'_>) {
        let key = self.key(row, 0);
        if !happens(self.link.chance, key) {
            return;
        }
        let per_tick = f64::from(self.link.rate.sample(f32::from_bits(key)) * self.child_state.factors.rate)
            / TICKS_PER_SECOND;
        // The nudge keeps a spawn that is due on the very end of a life from being rounded away.
        let spawned_by = |age: f32| (f64::from(age) * per_tick * (1.0 + 2e-7)) as u64;
        let last_age = row.last_age();
        let due = spawned_by(row.get(Column::PreviousAge))..spawned_by(last_age);
        let room = self.child_state.requests.room(self.child_plan.capacity) as u64;
        self.child_state.requests.refuse(due.end.saturating_sub(due.start + room));
        for index in due.take(room as usize) {
            let age = (((index + 1) as f64 / per_tick) as f32).min(last_age);
            let moment = (1.0 - (row.get(Column::Age) - age)).max(0.0).into();
            let position =
                row.point(Column::Position) - row.point(Column::Travel) * ((last_age - age) * TICK_SECONDS);
            self.request(
                row,
                SpawnRun { first_index: index as u32, is_burst: false, ..SpawnRun::burst(moment, 1, key) },
                age,
                position,
            );
        }
    }

    fn request(&mut self, row: &Parent<'_>, run: SpawnRun, age: f32, position: Vec3) {
        let Self { link, parent_plan: parent, parent_state, .. } = *self;
        // After a bounce the tick's mean travel says little, but otherwise it holds every cause of movement.
        let column = if link.on == Trigger::Hit { Column::Velocity } else { Column::Travel };
        let velocity = row.point(column);
        let mut inherited = Inherited {
            position,
            velocity: velocity * link.inherit_velocity,
            tint: Vec3::ONE,
            width: None,
            ribbon: row.bits(Column::Key),
        };
        if link.inherit_color || link.inherit_size.is_some() {
            let looks =
                appearance(&parent.look, &parent_state.factors, row, age, VecN::<f32, 3>::from(velocity));
            inherited.tint = if link.inherit_color { looks.color.to_vec3() } else { Vec3::ONE };
            inherited.width = link.inherit_size.map(|share| share * looks.size[0]);
        }
        let child = self.child_plan;
        let is_moving = |emitter: &EmitterPlan| emitter.follows && emitter.mount.is_some();
        if parent.follows != child.follows || is_moving(parent) || is_moving(child) {
            let moment = run.moment as f32;
            let own_moment =
                if link.on == Trigger::Death { self.scope.before_any_jump(parent, moment) } else { moment };
            let (from, to) =
                (self.scope.particle_space(parent, own_moment), self.scope.particle_space(child, moment));
            let mut velocity = from.vector(inherited.velocity);
            if parent.is_carried() && !child.follows && link.inherit_velocity != 0.0 {
                let carried = self.scope.velocity(parent, position, own_moment, link.on == Trigger::Birth);
                velocity += carried.unwrap_or_default() * link.inherit_velocity;
            }
            (inherited.position, inherited.velocity) =
                (to.inverse_point(from.point(position)), to.inverse_vector(velocity));
            inherited.width = inherited.width.map(|width| width * from.scale / to.scale);
        }
        self.child_state.requests.push(run, inherited, self.child_plan.capacity);
    }
}
