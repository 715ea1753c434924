//! Particles as plain records.

use glam::Vec3;

use super::Snapshot;
use super::appearance::{Appearance, appearance};
use crate::math::V;
use crate::model::Space;
use crate::sim::{Column, Columns, Line, Row};
use crate::time::TICKS_PER_SECOND;

/// One particle at the time that is shown, in the world's coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// The index of its emitter in the effect.
    pub emitter: usize,
    /// How many were born in its emitter before it.
    pub id: u64,
    /// Seconds since its birth.
    pub age: f32,
    /// The seconds that it is to live.
    pub life: f32,
    /// In 2D, z is 0.
    pub position: [f32; 3],
    /// Heading × speed, what forces have added, and its velocity tracks. It leaves out what only
    /// carries a particle: vortices, turbulence and orbit.
    pub velocity: [f32; 3],
    /// Its full width and height, before a spark's stretch.
    pub size: [f32; 2],
    /// Degrees anticlockwise.
    pub rotation: f32,
    /// sRGB red, green and blue, and opacity, from 0 to 1.
    pub color: [f32; 4],
    /// What multiplies its colour.
    pub intensity: f32,
}

impl Snapshot<'_> {
    pub(crate) fn particle(&self, emitter: usize, row: &Row<'_, &[Line]>) -> Particle {
        let (seen, position) = self.look_at(row);
        let (age, key, motion) = (self.age(row), row.get(Column::Key), &self.emitter.motion);
        let mut velocity = row.point(Column::Velocity);
        if self.emitter.pattern.is_none() {
            // Only gravity is stepped back from the end of the tick, as it alone is known without a record.
            if let Some(gravity) = motion.gravity.as_ref().filter(|_| !row.has(Column::Acceleration)) {
                let ahead = (row.last_age() - age) / TICKS_PER_SECOND as f32;
                velocity -= gravity.draw::<f32, 3>(key).to_vec3() * self.state.factors.gravity * ahead;
            }
            velocity =
                motion.ramped(motion.with_added(V::<f32, 3>::from(velocity), key, seen.t), age).to_vec3();
        }
        let is_flat = self.emitter.space == Space::Flat;
        let [r, g, b] = seen.color.0.map(|channel| channel.clamp(0.0, 1.0));
        let life = row.get(Column::Life);
        Particle {
            emitter,
            id: self.state.id(row.bits(Column::Serial)),
            age: if row.has(Column::Phase) { seen.t * life } else { age } / TICKS_PER_SECOND as f32,
            life: life / TICKS_PER_SECOND as f32,
            position: self.to_world.point(position).into(),
            velocity: self.to_world.vector(if is_flat { velocity.with_z(0.0) } else { velocity }).into(),
            size: seen.size.map(|side| side * self.to_world.scale),
            rotation: seen.rotation + if is_flat { self.to_world.frame.angles.x } else { 0.0 },
            color: [r, g, b, seen.alpha],
            intensity: seen.intensity,
        }
    }

    /// A particle's appearance and position, in the emitter's coordinates.
    pub(super) fn look_at(&self, row: &Row<'_, &[Line]>) -> (Appearance<f32>, Vec3) {
        match self.emitter.space {
            Space::Flat => self.look_at_in::<2>(row),
            Space::Deep => self.look_at_in::<3>(row),
        }
    }

    fn look_at_in<const D: usize>(&self, row: &Row<'_, &[Line]>) -> (Appearance<f32>, Vec3) {
        let seen = appearance(
            &self.emitter.look,
            &self.state.factors,
            row,
            self.age(row),
            row.vector::<D>(Column::Travel),
        );
        (seen, self.position::<_, D>(row).to_vec3())
    }
}
