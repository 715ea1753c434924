//! Gathering what an emitter's particles meet in a tick, in their own coordinates.

use glam::Vec3;

use super::path::{Frame, Stride};
use super::pool::Column;
use super::tick::Ticker;
use crate::plan::{EmitterPlan, point};
use crate::time::TICK;

impl Ticker<'_, '_> {
    /// Fills the scratch surroundings for one emitter, and gives its pool the columns that they need.
    #[inline]
    pub(crate) fn survey(&mut self, index: usize, stride: &Stride) {
        self.scratch.surroundings.clear();
        let is_disturbed = self.state.attractor.is_some() || self.outside.fixtures.is_some();
        // All that `fill_surroundings` can add. Asking here spares most emitters the call.
        let EmitterPlan { forces, obstacles, .. } = &self.plan.emitters[index];
        if is_disturbed
            || !forces.is_empty()
            || !obstacles.is_empty()
            || self.plan.effect.kill_bounds.is_some()
        {
            self.fill_surroundings(index, stride, is_disturbed);
        }
    }

    #[inline(never)]
    fn fill_surroundings(&mut self, index: usize, stride: &Stride, is_disturbed: bool) {
        let (emitter, state) = (&self.plan.emitters[index], &*self.state);
        let around = &mut self.scratch.surroundings;
        let frame = if emitter.follows { &Frame::IDENTITY } else { &stride.to };
        for (own_index, force) in emitter.forces.iter().enumerate() {
            if state.forces_on >> force.index & 1 == 1 {
                around.add_field(force.field(frame, state.tick * TICK, state.seed), Some(own_index));
            }
        }
        around.obstacles.extend(emitter.obstacles.iter().map(|obstacle| obstacle.placed(frame)));
        if let Some(bounds) = &self.plan.effect.kill_bounds {
            let origin = frame.place(point(bounds.position, emitter.space));
            around.add_bounds(Frame { origin, ..*frame }, point(bounds.size, emitter.space) * 0.5);
        }
        if is_disturbed {
            self.survey_world(index);
        }

        let (around, pool) = (&self.scratch.surroundings, &mut self.state.emitters[index].pool);
        if !around.obstacles.is_empty() {
            pool.require_end();
            pool.require(Column::Acceleration);
            if self.outside.events.is_some() {
                pool.require(Column::Hit);
                pool.require(Column::HitPosition);
            }
        }
        if !around.bounds.is_empty() {
            pool.require_end();
            pool.require(Column::Silent);
        }
    }

    /// Adds what is given in the world's coordinates.
    fn survey_world(&mut self, index: usize) {
        let (state, around) = (&*self.state, &mut self.scratch.surroundings);
        let (emitter, time) = (&self.plan.effect.emitters[index], state.tick * TICK);
        let to_world = state.path.to_world(self.plan.emitters[index].follows, time);
        let (world, shrink) = (to_world.frame.inverse(), to_world.scale.recip());
        if let Some(force) = state.attractor.as_ref().filter(|_| emitter.pattern.is_none()) {
            around.add_field(force.field(&world, time, 0).scaled(shrink), None);
        }
        let Some(fixtures) = self.outside.fixtures else { return };
        for force in fixtures.forces.iter().flatten().filter(|force| force.acts_on(emitter)) {
            let (frame, scale) = force.seen(&world, shrink);
            around.add_field(force.plan.field(&frame, time, 0).scaled(scale), None);
        }
        for collider in fixtures.colliders.iter().flatten().filter(|collider| collider.acts_on(emitter)) {
            let (frame, scale) = collider.seen(&world, shrink);
            around
                .obstacles
                .extend(collider.plan.iter().flatten().map(|obstacle| obstacle.placed(&frame).scaled(scale)));
        }
        if let Some((centre, half)) = fixtures.bounds.filter(|_| emitter.pattern.is_none()) {
            around.add_bounds(Frame { origin: world.place(centre) * shrink, ..world }, half * shrink);
        }
    }
}

impl super::Surroundings {
    /// An axis of no size is unbounded.
    fn add_bounds(&mut self, frame: Frame, half: Vec3) {
        self.bounds.push((frame, half.map(|side| if side > 0.0 { side } else { f32::INFINITY })));
    }
}
