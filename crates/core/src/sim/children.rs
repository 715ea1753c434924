//! Births that particles ask of other emitters.

use glam::Vec3;

use super::EmitterState;
use super::clock::Run;
use super::nursery::Heritage;
use super::path::Stride;
use super::pool::{Column, Columns, Line, Row};
use crate::math::V;
use crate::model::Trigger;
use crate::plan::{EmitterPlan, Link, draw_count, happens};
use crate::random::derive;
use crate::show::appearance;
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};

type Parent<'a> = Row<'a, &'a [Line]>;

/// One link, with both of its ends.
pub(crate) struct Lineage<'a> {
    pub(super) link: &'a Link,
    pub(super) parent: (&'a EmitterPlan, &'a EmitterState),
    pub(super) child: (&'a EmitterPlan, &'a mut EmitterState),
    pub(super) stride: &'a Stride,
}

impl<'a> Lineage<'a> {
    pub(crate) fn new(
        link: &'a Link,
        parent: usize,
        plans: &'a [EmitterPlan],
        states: &'a mut [EmitterState],
        stride: &'a Stride,
    ) -> Self {
        let [parent_state, child_state] =
            states.get_disjoint_mut([parent, link.emitter]).expect("no emitter is its own child");
        Self {
            link,
            parent: (&plans[parent], parent_state),
            child: (&plans[link.emitter], child_state),
            stride,
        }
    }

    /// For a link on birth: the parents from row `first` on, which have not yet moved.
    pub(crate) fn after_births(&mut self, first: usize) {
        let pool = &self.parent.1.pool;
        for row in (first..pool.len()).map(|index| pool.row(index)) {
            self.burst(&row, 0, -row.get(Column::Age), 0.0, row.point(Column::Position));
        }
    }

    /// For the other links, once the parents have settled.
    #[inline(never)]
    pub(super) fn after_movement(&mut self) {
        for (_, row) in self.parent.1.pool.rows() {
            let (age, end) = (row.get(Column::Age), row.get(Column::End));
            match self.link.on {
                Trigger::Death if age >= end && !row.is_silent() => {
                    self.burst(&row, 0, 1.0 - (age - end), end, row.point(Column::Position));
                }
                Trigger::Hit if row.get(Column::Hit) >= 0.0 => {
                    let hit = row.get(Column::Hit);
                    self.burst(&row, age as u32, 1.0 - (age - hit), hit, row.point(Column::HitPosition));
                }
                Trigger::Life => self.stream(&row),
                _ => {}
            }
        }
    }

    /// The key of a parent's `event`-th use of this link. It holds the child's seed, as its own births do.
    fn key(&self, row: &Parent<'_>, event: u32) -> u32 {
        derive(derive(row.bits(Column::Key), self.link.source) ^ self.child.1.seed, event)
    }

    fn burst(&mut self, row: &Parent<'_>, event: u32, moment: f32, age: f32, position: Vec3) {
        let key = self.key(row, event);
        if happens(self.link.chance, key) {
            let count = draw_count(self.link.count, self.child.1.factors.bursts, key);
            let run = Run::burst(moment.max(0.0).into(), count, key);
            self.request(row, run, age, position);
        }
    }

    fn stream(&mut self, row: &Parent<'_>) {
        let key = self.key(row, 0);
        if !happens(self.link.chance, key) {
            return;
        }
        let per_tick = f64::from(self.link.rate.draw(f32::from_bits(key)) * self.child.1.factors.rate)
            / TICKS_PER_SECOND;
        // The nudge keeps a birth that is due on the very end of a life from being rounded away.
        let born_by = |age: f32| (f64::from(age) * per_tick * (1.0 + 2e-7)) as u64;
        let last_age = row.last_age();
        let due = born_by(row.get(Column::Before))..born_by(last_age);
        let room = self.child.1.inbox.room(self.child.0.capacity) as u64;
        self.child.1.inbox.refuse(due.end.saturating_sub(due.start + room));
        for index in due.take(room as usize) {
            let age = (((index + 1) as f64 / per_tick) as f32).min(last_age);
            let moment = (1.0 - (row.get(Column::Age) - age)).max(0.0).into();
            let position =
                row.point(Column::Position) - row.point(Column::Travel) * ((last_age - age) * TICK_SECONDS);
            self.request(
                row,
                Run { first_index: index as u32, is_burst: false, ..Run::burst(moment, 1, key) },
                age,
                position,
            );
        }
    }

    fn request(&mut self, row: &Parent<'_>, run: Run, age: f32, position: Vec3) {
        let (link, (parent, parent_state)) = (self.link, self.parent);
        // After a bounce the tick's mean travel says little, but otherwise it holds every cause of movement.
        let column = if link.on == Trigger::Hit { Column::Velocity } else { Column::Travel };
        let velocity = row.point(column);
        let mut heritage = Heritage {
            position,
            velocity: velocity * link.inherit_velocity,
            tint: Vec3::ONE,
            width: None,
            strand: row.bits(Column::Key),
        };
        if link.inherit_color || link.inherit_size.is_some() {
            let seen = appearance(&parent.look, &parent_state.factors, row, age, V::<f32, 3>::from(velocity));
            heritage.tint = if link.inherit_color { seen.color.to_vec3() } else { Vec3::ONE };
            heritage.width = link.inherit_size.map(|share| share * seen.size[0]);
        }
        if parent.follows != self.child.0.follows {
            let frame = self.stride.at(run.moment as f32);
            (heritage.position, heritage.velocity) = if parent.follows {
                (frame.place(position), frame.basis * heritage.velocity)
            } else {
                (frame.unplace(position), frame.basis.transpose() * heritage.velocity)
            };
        }
        self.child.1.inbox.push(run, heritage, self.child.0.capacity);
    }
}
