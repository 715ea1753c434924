//! Particles as plain records.

use glam::Vec3;

use super::EmitterView;
use crate::ParticleId;
use crate::appearance::{Appearance, appearance};
use crate::math::VecN;
use crate::model::Space;
use crate::pool::{Column, Columns, Line, Row};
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
    /// carries a particle: vortices, turbulence, orbits, flow, a radial velocity, and the frame that it follows.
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

impl Particle {
    /// What events, and the calls on single particles, know it by.
    pub fn particle_id(&self) -> ParticleId {
        ParticleId { emitter: self.emitter, id: self.id }
    }
}

impl EmitterView<'_> {
    pub(crate) fn particle(&self, emitter: usize, row: &Row<'_, &[Line]>) -> Particle {
        let (looks, position) = self.appearance_and_position(row);
        let (age, key, motion) = (self.age(row), row.get(Column::Key), &self.emitter.motion);
        let mut velocity = row.point(Column::Velocity);
        if self.emitter.pattern.is_none() {
            // Only gravity is stepped back from the end of the tick, as it alone is known without a record.
            if let Some(gravity) = motion.gravity.as_ref().filter(|_| !row.has(Column::Acceleration)) {
                let ahead = (row.last_age() - age) / TICKS_PER_SECOND as f32;
                velocity -= gravity.sample::<f32, 3>(key).to_vec3() * self.state.factors.gravity * ahead;
            }
            velocity = motion
                .delayed(motion.with_added(VecN::<f32, 3>::from(velocity), key, looks.t), age)
                .to_vec3();
        }
        let is_flat = self.emitter.space == Space::Flat;
        let [r, g, b] = looks.color.0.map(|channel| channel.clamp(0.0, 1.0));
        let (life, mirror) = (row.get(Column::Life), self.mirror());
        let rotation = looks.rotation + if is_flat { self.to_world.frame.angles.x } else { 0.0 };
        Particle {
            emitter,
            id: self.state.id(row.bits(Column::Serial)),
            age: if row.has(Column::Phase) { looks.t * life } else { age } / TICKS_PER_SECOND as f32,
            life: life / TICKS_PER_SECOND as f32,
            position: mirror.vector(self.to_world.point(position)).into(),
            velocity: mirror
                .vector(self.to_world.vector(if is_flat { velocity.with_z(0.0) } else { velocity }))
                .into(),
            size: looks.size.map(|side| side * self.to_world.scale),
            rotation: if mirror.0 { -rotation } else { rotation },
            color: [r, g, b, looks.alpha],
            intensity: looks.intensity,
        }
    }

    /// A particle's appearance and position, in the emitter's coordinates.
    pub(super) fn appearance_and_position(&self, row: &Row<'_, &[Line]>) -> (Appearance<f32>, Vec3) {
        match self.emitter.space {
            Space::Flat => self.appearance_and_position_in::<2>(row),
            Space::Deep => self.appearance_and_position_in::<3>(row),
        }
    }

    fn appearance_and_position_in<const D: usize>(&self, row: &Row<'_, &[Line]>) -> (Appearance<f32>, Vec3) {
        let looks = appearance(
            &self.emitter.look,
            &self.state.factors,
            row,
            // A trail that drains keeps the look that its particle died with.
            self.age(row).min(row.get(Column::DeathAge)),
            row.vector::<D>(Column::Travel),
        );
        (looks, self.position::<_, D>(row).to_vec3())
    }
}
