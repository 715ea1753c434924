//! Gathering an emitter's [`Environment`].
//!
//! The effect's own forces and colliders move with the effect, and a game's stand in the world.
//! Particles are simulated in one or the other of those spaces. Moving the few forces into the
//! particles' space once a tick is cheaper than moving every particle into theirs.

use glam::{Mat3, Vec3};

use super::environment::Environment;
use super::scope::Scope;
use super::world_context::WorldContext;
use crate::math::{Isometry, Placing, Similarity};
use crate::plan::{EmitterPlan, ForceField, ForcePlan, KillBoundsPlan};
use crate::pool::{Column, Pool};
use crate::time::TICK;

impl Environment {
    /// Becomes the environment of one emitter, and gives that emitter's pool the columns that it needs for it.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        scope: &Scope<'_>,
        world: &WorldContext<'_>,
        emitter: &EmitterPlan,
        pool: &mut Pool,
    ) {
        self.clear();
        if !emitter.forces.is_empty() || !emitter.colliders.is_empty() || !emitter.kill_bounds.is_empty() {
            self.add_own(scope, emitter);
        }
        let has_worlds = scope.state.attractor.is_some() || world.objects.is_some();
        // A pattern is placed by its formula alone.
        if has_worlds && emitter.pattern.is_none() {
            self.add_world_objects(scope, world, emitter);
        }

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
    fn add_own(&mut self, scope: &Scope<'_>, emitter: &EmitterPlan) {
        for (own_index, force) in emitter.forces.iter().enumerate() {
            if scope.state.forces_on >> force.index & 1 == 1 {
                self.add_field(own_field(force, scope, emitter), Some(own_index));
            }
        }
        for collider in &emitter.colliders {
            let (group, home) = (collider.group, scope.home_of(collider.group));
            let jumps = |moment| (scope.group_jumps(group, moment), scope.jumps(emitter, moment));
            // To a particle that is carried into a wall, it is the wall that moves.
            let gives_speed = collider.gives_speed || emitter.is_carried();
            let moves = (gives_speed || collider.moves) && jumps(0.0) == jumps(1.0);
            let earlier = moves.then(|| (home.time(0.0), placing(scope, group, emitter, false)));
            collider.add_to(
                &mut self.colliders,
                home.time(1.0),
                &placing(scope, group, emitter, true),
                earlier,
                gives_speed,
            );
        }
        for (group, bounds) in &emitter.kill_bounds {
            self.add_bounds(bounds, &placing(scope, *group, emitter, true));
        }
    }

    #[inline(never)]
    fn add_world_objects(&mut self, scope: &Scope<'_>, world: &WorldContext<'_>, emitter: &EmitterPlan) {
        let (time, is_mirrored) = (scope.tick * TICK, scope.state.trajectory.mirror.0);
        let inverse = |to_world: Similarity| {
            let mut frame = to_world.frame.inverse();
            if is_mirrored {
                frame.basis *= Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0));
            }
            Placing { frame, scale: to_world.scale.recip() }
        };
        let from_world = inverse(scope.world_from_particles(emitter));
        let mut add = |force: &ForcePlan, Placing { frame, scale }| {
            let field = force.field(&frame, time, 0).scaled(scale);
            self.add_field(if is_mirrored { field.mirrored() } else { field }, None);
        };
        if let Some(force) = &scope.state.attractor {
            add(force, from_world);
        }
        let Some(objects) = world.objects else { return };
        for force in objects.forces.iter().flatten().filter(|force| force.acts_on(emitter)) {
            add(&force.plan, force.placing(&from_world));
        }
        for collider in objects.colliders.iter().flatten().filter(|collider| collider.acts_on(emitter)) {
            let gives_speed = collider.plan.gives_speed && !world.frame.is_empty();
            let place = |from_world: &Placing, time| {
                let share = (time - world.frame.start) as f32 / (world.frame.end - world.frame.start) as f32;
                if gives_speed {
                    collider.placing_between(from_world, share)
                } else {
                    collider.placing(from_world)
                }
            };
            let moves = (gives_speed || emitter.is_carried())
                && scope.jumps(emitter, 0.0) == scope.jumps(emitter, 1.0);
            let earlier = moves.then(|| {
                let to_world = scope.state.trajectory.to_world(false, 0) * scope.particle_space(emitter, 0.0);
                (0, place(&inverse(to_world), time - TICK))
            });
            collider.plan.add_to(&mut self.colliders, 0, &place(&from_world, time), earlier, moves);
        }
        if let Some(bounds) = &objects.bounds {
            self.add_bounds(bounds, &from_world);
        }
    }

    fn add_bounds(&mut self, bounds: &KillBoundsPlan, Placing { frame, scale }: &Placing) {
        self.add_kill_box(
            Isometry { origin: frame.transform_point(bounds.centre) * *scale, ..*frame },
            bounds.half_size * *scale,
        );
    }
}

fn own_field(force: &ForcePlan, scope: &Scope<'_>, emitter: &EmitterPlan) -> ForceField {
    let (home, place) = (scope.home_of(force.group), placing(scope, force.group, emitter, true));
    let time = scope.tick * TICK - home.birth();
    let mut field =
        force.keyed_field(&place.frame, time, home.time(0.5), scope.state.seed).scaled(place.scale);
    if let (Some(input), ForceField::Attractor { centre, .. }) = (force.target, &mut field) {
        *centre = scope.point_for(emitter, input, 1.0);
    }
    field
}

/// From the coordinates of a group, or of the effect, to those of an emitter's particles, at the tick's end or start.
#[inline(always)]
fn placing(scope: &Scope<'_>, group: Option<usize>, emitter: &EmitterPlan, is_at_end: bool) -> Placing {
    if group.is_none() && !emitter.is_carried() {
        let transform = scope.effect_transform();
        let transform = transform.seen_by(emitter);
        return Placing {
            frame: if is_at_end { transform.to } else { transform.from },
            scale: scope.scale().recip(),
        };
    }
    moving_placing(scope, group, emitter, f32::from(u8::from(is_at_end)))
}

#[inline(never)]
fn moving_placing(scope: &Scope<'_>, group: Option<usize>, emitter: &EmitterPlan, moment: f32) -> Placing {
    scope.group_frame(group, moment).relative_to(&scope.particle_space(emitter, moment)).into()
}
