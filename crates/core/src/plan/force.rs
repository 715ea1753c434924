//! Forces, compiled.

use glam::Vec3;

use super::Curve;
use crate::math::{Isometry, sin_cos_degrees};
use crate::model::{Attractor, Falloff, Force, ForceKind, Space};
use crate::random::derive;
use crate::time::{Flicks, flicks};
use crate::transform::{axis, point};

pub(crate) struct ForcePlan {
    /// Its place among the effect's forces.
    pub(crate) index: usize,
    pub(crate) over_life: Option<Curve>,
    field: ForceField,
    /// The time in which gusts or eddies repeat; 0 if they stand still.
    period: Flicks,
    gust: f32,
}

/// What a force does during one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ForceField {
    Vortex {
        centre: Vec3,
        axis: Vec3,
        speed: f32,
        scale: f32,
        hold: f32,
    },
    Attractor {
        centre: Vec3,
        strength: f32,
        radius: Option<f32>,
        falloff: Falloff,
        kill_radius: f32,
    },
    Wind {
        velocity: Vec3,
        grip: f32,
    },
    /// `phase` is the sine and cosine of how far the eddies have turned.
    Turbulence {
        strength: f32,
        frequency: f32,
        octaves: u32,
        phase: (f32, f32),
        seed: u32,
    },
}

impl ForcePlan {
    pub(crate) fn new(force: &Force, index: usize, space: Space) -> Self {
        let (field, period, gust) = match &force.kind {
            ForceKind::Vortex(vortex) => {
                let (centre, axis) = (point(vortex.position, space), axis(vortex.axis, space));
                let [speed, scale, hold] = [vortex.speed, vortex.scale, vortex.hold].map(|x| x as f32);
                (ForceField::Vortex { centre, axis, speed, scale, hold }, 0.0, 0.0)
            }
            ForceKind::Attractor(attractor) => (ForceField::attractor(attractor, space), 0.0, 0.0),
            ForceKind::Wind(wind) => (
                ForceField::Wind { velocity: point(wind.velocity, space), grip: wind.grip as f32 },
                wind.period,
                wind.gust,
            ),
            ForceKind::Turbulence(noise) => {
                let (strength, frequency) = (noise.strength as f32, noise.size.recip() as f32);
                let (octaves, phase, seed) = (noise.octaves, (0.0, 1.0), index as u32);
                (ForceField::Turbulence { strength, frequency, octaves, phase, seed }, noise.period, 0.0)
            }
        };
        let over_life = force.over_life.as_ref().map(Curve::new);
        Self { index, over_life, field, period: flicks(period), gust: gust as f32 }
    }

    /// The force at one time, for an effect that stands at `frame`.
    pub(crate) fn field(&self, frame: &Isometry, time: Flicks, effect_seed: u32) -> ForceField {
        let degrees = match self.period {
            0 => 0.0,
            period => (time.rem_euclid(period) as f64 / period as f64 * 360.0) as f32,
        };
        let mut field = self.field;
        match &mut field {
            ForceField::Vortex { centre, axis, .. } => {
                (*centre, *axis) = (frame.transform_point(*centre), frame.basis * *axis);
            }
            ForceField::Attractor { centre, .. } => *centre = frame.transform_point(*centre),
            ForceField::Wind { velocity, .. } => {
                // Two waves, so that gusts come unevenly.
                let wave = 0.7 * sin_cos_degrees(degrees).0 + 0.3 * sin_cos_degrees(degrees * 3.0 + 70.0).0;
                *velocity *= 1.0 + self.gust * wave;
            }
            ForceField::Turbulence { phase, seed, .. } => {
                (*phase, *seed) = (sin_cos_degrees(degrees), derive(effect_seed, *seed));
            }
        }
        field
    }
}

impl ForceField {
    /// With every length multiplied by `factor`.
    pub(crate) fn scaled(mut self, factor: f32) -> Self {
        match &mut self {
            Self::Vortex { centre, scale, .. } => {
                (*centre, *scale) = (*centre * factor, *scale * factor * factor);
            }
            Self::Attractor { centre, strength, radius, kill_radius, .. } => {
                (*centre, *strength, *kill_radius) =
                    (*centre * factor, *strength * factor, *kill_radius * factor);
                *radius = radius.map(|radius| radius * factor);
            }
            Self::Wind { velocity, .. } => *velocity *= factor,
            Self::Turbulence { strength, frequency, .. } => {
                (*strength, *frequency) = (*strength * factor, *frequency / factor);
            }
        }
        self
    }

    fn attractor(attractor: &Attractor, space: Space) -> Self {
        Self::Attractor {
            centre: point(attractor.position, space),
            strength: attractor.strength as f32,
            radius: attractor.radius.map(|radius| radius as f32),
            falloff: attractor.falloff,
            kill_radius: attractor.kill_radius as f32,
        }
    }
}
