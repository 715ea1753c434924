//! Where sub-emitters fire: the `children` of the file format.
//!
//! When a parent particle spawns, dies or hits a collider, or all through its life, its link requests
//! spawns of another emitter. A request carries the moment within the tick and what the child inherits.
//! Parents are simulated before their sub-emitters, so the children spawn in that same tick.

use glam::Vec3;

use super::spawn::{Inherited, SpawnRun};
use super::state::EmitterState;
use super::trajectory::TickTransform;
use crate::appearance::appearance;
use crate::math::VecN;
use crate::model::Trigger;
use crate::plan::{EmitterPlan, SubEmitterLink, happens, sample_count};
use crate::pool::{Column, Columns, Line, Row};
use crate::random::derive;
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};

type Parent<'a> = Row<'a, &'a [Line]>;

/// One link, with the emitters at both of its ends.
pub(crate) struct SubEmitter<'a> {
    link: &'a SubEmitterLink,
    parent_plan: &'a EmitterPlan,
    parent_state: &'a EmitterState,
    child_plan: &'a EmitterPlan,
    child_state: &'a mut EmitterState,
    transform: &'a TickTransform,
}

impl<'a> SubEmitter<'a> {
    pub(crate) fn new(
        link: &'a SubEmitterLink,
        parent: usize,
        plans: &'a [EmitterPlan],
        states: &'a mut [EmitterState],
        transform: &'a TickTransform,
    ) -> Self {
        let [parent_state, child_state] =
            states.get_disjoint_mut([parent, link.emitter]).expect("no emitter is its own child");
        Self {
            link,
            parent_plan: &plans[parent],
            parent_state,
            child_plan: &plans[link.emitter],
            child_state,
            transform,
        }
    }

    /// Fires a link on birth, for the parents from row `first` on. They have just spawned, and have not yet moved.
    pub(crate) fn fire_on_birth(&mut self, first: usize) {
        let pool = &self.parent_state.pool;
        for row in (first..pool.len()).map(|index| pool.row(index)) {
            self.burst(&row, 0, -row.get(Column::Age), 0.0, row.point(Column::Position));
        }
    }

    /// Fires a link on death, on a hit or during life, once the parents have moved and collided.
    #[inline(never)]
    pub(super) fn fire_after_movement(&mut self) {
        for (_, row) in self.parent_state.pool.rows() {
            let (age, death_age) = (row.get(Column::Age), row.get(Column::DeathAge));
            match self.link.on {
                Trigger::Death if age >= death_age && !row.is_culled() => {
                    self.burst(&row, 0, 1.0 - (age - death_age), death_age, row.point(Column::Position));
                }
                Trigger::Hit if row.get(Column::Hit) >= 0.0 => {
                    let hit = row.get(Column::Hit);
                    self.burst(&row, age as u32, 1.0 - (age - hit), hit, row.point(Column::HitPosition));
                }
                Trigger::Life => self.stream(&row),
                Trigger::Birth | Trigger::Death | Trigger::Hit => {}
            }
        }
    }

    /// The key of a parent's `event`-th use of this link. It holds the child's seed, as its own spawns do.
    fn key(&self, row: &Parent<'_>, event: u32) -> u32 {
        derive(derive(row.bits(Column::Key), self.link.source) ^ self.child_state.seed, event)
    }

    fn burst(&mut self, row: &Parent<'_>, event: u32, moment: f32, age: f32, position: Vec3) {
        let key = self.key(row, event);
        if happens(self.link.chance, key) {
            let count = sample_count(self.link.count, self.child_state.factors.bursts, key);
            let run = SpawnRun::burst(moment.max(0.0).into(), count, key);
            self.request(row, run, age, position);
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
        if parent.follows != self.child_plan.follows {
            let frame = self.transform.at(run.moment as f32);
            (inherited.position, inherited.velocity) = if parent.follows {
                (frame.transform_point(position), frame.basis * inherited.velocity)
            } else {
                (frame.inverse_transform_point(position), frame.basis.transpose() * inherited.velocity)
            };
        }
        self.child_state.requests.push(run, inherited, self.child_plan.capacity);
    }
}
