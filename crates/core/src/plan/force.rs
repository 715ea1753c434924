//! Forces, compiled.

use glam::Vec3;

use super::Curve;
use super::keyframes::Keyed;
use crate::math::{Isometry, sin_cos_degrees};
use crate::model::{Attractor, Effect, Falloff, Force, ForceKind, Space};
use crate::random::derive;
use crate::time::{Flicks, flicks};
use crate::transform::{axis, point};

pub(crate) struct ForcePlan {
    /// Its place among the effect's forces.
    pub(crate) index: usize,
    pub(crate) over_life: Option<Curve>,
    /// The group that places it.
    pub(crate) group: Option<usize>,
    /// The point input that an attractor sits on.
    pub(crate) target: Option<usize>,
    field: ForceField,
    keys: Option<Box<Keyed<Force>>>,
    space: Space,
    /// Tells its eddies from those of other forces.
    seed: u32,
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
    /// A force that stands by itself, as a game's does.
    pub(crate) fn new(force: &Force, index: usize, space: Space) -> Self {
        let (period, gust) = match &force.kind {
            ForceKind::Vortex(_) | ForceKind::Attractor(_) => (0.0, 0.0),
            ForceKind::Wind(wind) => (wind.period, wind.gust),
            ForceKind::Turbulence(noise) => (noise.period, 0.0),
        };
        Self {
            index,
            over_life: force.over_life.as_ref().map(Curve::new),
            group: None,
            target: None,
            field: ForceField::new(&force.kind, space),
            keys: None,
            space,
            seed: index as u32,
            period: flicks(period),
            gust: gust as f32,
        }
    }

    /// One of an effect's own forces.
    pub(super) fn of_effect(effect: &Effect, index: usize) -> Self {
        let force = &effect.forces[index];
        let mut kind = force.kind.clone();
        let target =
            if let ForceKind::Attractor(attractor) = &mut kind { attractor.target.take() } else { None };
        Self {
            group: force.group.as_ref().and_then(|name| effect.group_index(name)),
            target: target.and_then(|name| effect.input_index(&name)),
            keys: Keyed::new(force, "", Force::from(kind)).map(Box::new),
            // Counted within its group, so that a nested effect has the eddies that it has alone.
            seed: effect.forces[..index].iter().filter(|other| other.group == force.group).count() as u32,
            ..Self::new(force, index, effect.space)
        }
    }

    /// The force at one time, if it stands at `frame`, without its keys.
    pub(crate) fn field(&self, frame: &Isometry, time: Flicks, effect_seed: u32) -> ForceField {
        self.placed(self.field, frame, time, effect_seed)
    }

    /// [`Self::field`], with its keys as they are at `key_time`.
    #[inline]
    pub(crate) fn keyed_field(
        &self,
        frame: &Isometry,
        time: Flicks,
        key_time: Flicks,
        effect_seed: u32,
    ) -> ForceField {
        let field = self
            .keys
            .as_ref()
            .map_or(self.field, |keys| ForceField::new(&keys.at(key_time).kind, self.space));
        self.placed(field, frame, time, effect_seed)
    }

    #[inline(always)]
    fn placed(&self, mut field: ForceField, frame: &Isometry, time: Flicks, effect_seed: u32) -> ForceField {
        let degrees = match self.period {
            0 => 0.0,
            period => (time.rem_euclid(period) as f64 / period as f64 * 360.0) as f32,
        };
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
                (*phase, *seed) = (sin_cos_degrees(degrees), derive(effect_seed, self.seed));
            }
        }
        field
    }
}

impl ForceField {
    fn new(kind: &ForceKind, space: Space) -> Self {
        match kind {
            ForceKind::Vortex(vortex) => {
                let (centre, axis) = (point(vortex.position, space), axis(vortex.axis, space));
                let [speed, scale, hold] = [vortex.speed, vortex.scale, vortex.hold].map(|x| x as f32);
                Self::Vortex { centre, axis, speed, scale, hold }
            }
            ForceKind::Attractor(attractor) => Self::attractor(attractor, space),
            ForceKind::Wind(wind) => {
                Self::Wind { velocity: point(wind.velocity, space), grip: wind.grip as f32 }
            }
            ForceKind::Turbulence(noise) => {
                let (strength, frequency) = (noise.strength as f32, noise.size.recip() as f32);
                Self::Turbulence { strength, frequency, octaves: noise.octaves, phase: (0.0, 1.0), seed: 0 }
            }
        }
    }

    /// The rest of its mirror image in x, once a mirroring frame has placed its centre and axis.
    pub(crate) fn mirrored(mut self) -> Self {
        match &mut self {
            Self::Vortex { speed, .. } => *speed = -*speed,
            Self::Wind { velocity, .. } => velocity.x = -velocity.x,
            Self::Attractor { .. } | Self::Turbulence { .. } => {}
        }
        self
    }

    /// With every length multiplied by `factor`.
    #[inline]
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
