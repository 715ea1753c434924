//! Gathering an emitter's [`Environment`].
//!
//! The effect's own forces and colliders move with the effect, and a game's stand in the world.
//! Particles are simulated in one or the other of those spaces. Moving the few forces into the
//! particles' space once a tick is cheaper than moving every particle into theirs.

use super::environment::Environment;
use super::state::State;
use super::trajectory::TickTransform;
use super::world_context::WorldContext;
use crate::math::Isometry;
use crate::plan::{Compiled, EmitterPlan};
use crate::pool::Column;
use crate::time::TICK;

impl Environment {
    /// Becomes the environment of one emitter, and gives that emitter's pool the columns that it needs for it.
    #[inline]
    pub(super) fn gather(
        &mut self,
        plan: &Compiled,
        state: &mut State,
        world: &WorldContext<'_>,
        index: usize,
        transform: &TickTransform,
    ) {
        self.clear();
        let emitter = &plan.emitters[index];
        let has_own =
            !emitter.forces.is_empty() || !emitter.colliders.is_empty() || plan.kill_bounds.is_some();
        if has_own {
            self.add_own(plan, state, emitter, transform);
        }
        let has_worlds = state.attractor.is_some() || world.objects.is_some();
        // A pattern is placed by its formula alone.
        if has_worlds && emitter.pattern.is_none() {
            self.add_world_objects(state, world, emitter);
        }

        let pool = &mut state.emitters[index].pool;
        if !self.colliders.is_empty() {
            pool.require_death_age();
            pool.require(Column::Acceleration);
            if world.events.is_some() {
                pool.require(Column::Hit);
                pool.require(Column::HitPosition);
            }
        }
        if !self.kill_boxes.is_empty() {
            pool.require_death_age();
            pool.require(Column::Culled);
        }
    }

    #[inline(never)]
    fn add_own(&mut self, plan: &Compiled, state: &State, emitter: &EmitterPlan, transform: &TickTransform) {
        let frame = if emitter.follows { &Isometry::IDENTITY } else { &transform.to };
        for (own_index, force) in emitter.forces.iter().enumerate() {
            if state.forces_on >> force.index & 1 == 1 {
                self.add_field(force.field(frame, state.tick * TICK, state.seed), Some(own_index));
            }
        }
        self.colliders.extend(emitter.colliders.iter().map(|collider| collider.placed(frame)));
        if let Some(bounds) = &plan.kill_bounds {
            self.add_kill_box(
                Isometry { origin: frame.transform_point(bounds.centre), ..*frame },
                bounds.half_size,
            );
        }
    }

    #[inline(never)]
    fn add_world_objects(&mut self, state: &State, world: &WorldContext<'_>, emitter: &EmitterPlan) {
        let time = state.tick * TICK;
        let to_world = state.trajectory.to_world(emitter.follows, time);
        let from_world = to_world.frame.inverse();
        let inverse_scale = to_world.scale.recip();
        if let Some(force) = &state.attractor {
            self.add_field(force.field(&from_world, time, 0).scaled(inverse_scale), None);
        }
        let Some(objects) = world.objects else { return };
        for force in objects.forces.iter().flatten().filter(|force| force.acts_on(emitter)) {
            let (frame, scale) = force.relative_to(&from_world, inverse_scale);
            self.add_field(force.plan.field(&frame, time, 0).scaled(scale), None);
        }
        for collider in objects.colliders.iter().flatten().filter(|collider| collider.acts_on(emitter)) {
            let (frame, scale) = collider.relative_to(&from_world, inverse_scale);
            self.colliders
                .extend(collider.plan.iter().flatten().map(|part| part.placed(&frame).scaled(scale)));
        }
        if let Some(bounds) = objects.bounds {
            let origin = from_world.transform_point(bounds.centre) * inverse_scale;
            self.add_kill_box(Isometry { origin, ..from_world }, bounds.half_size * inverse_scale);
        }
    }
}
