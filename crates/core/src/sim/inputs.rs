//! What an effect's inputs come to for one emitter.

use glam::Vec3;

use crate::model::{Input, InputKind, Rgb, Scaled};
use crate::plan::channels;

/// The present value of an input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    Number(f32),
    Color(Rgb),
}

impl Setting {
    pub(crate) fn initial(input: &Input) -> Self {
        match &input.kind {
            InputKind::Number(number) => Self::Number(number.value as f32),
            InputKind::Color(color) => Self::Color(color.value),
        }
    }
}

/// What multiplies each parameter that inputs can scale.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    pub(crate) rate: f32,
    pub(crate) bursts: f32,
    pub(crate) life: f32,
    pub(crate) speed: f32,
    pub(crate) size: f32,
    pub(crate) alpha: f32,
    pub(crate) intensity: f32,
    pub(crate) gravity: f32,
    pub(crate) forces: f32,
    pub(crate) tint: Vec3,
}

impl Factors {
    pub(crate) const ONE: Self = Self {
        rate: 1.0,
        bursts: 1.0,
        life: 1.0,
        speed: 1.0,
        size: 1.0,
        alpha: 1.0,
        intensity: 1.0,
        gravity: 1.0,
        forces: 1.0,
        tint: Vec3::ONE,
    };

    /// However many inputs scale one parameter, their product stays below this.
    const MOST: f32 = 1e4;

    pub(crate) fn apply(&mut self, input: &Input, setting: Setting) {
        match (&input.kind, setting) {
            (InputKind::Number(number), Setting::Number(value)) => {
                for &scaled in Scaled::ALL.iter().filter(|scaled| number.scales.contains(scaled)) {
                    let factor = self.of(scaled);
                    *factor = (*factor * value).min(Self::MOST);
                }
            }
            (_, Setting::Color(color)) => self.tint *= Vec3::from(channels(color)),
            (InputKind::Color(_), Setting::Number(_)) => {}
        }
    }

    fn of(&mut self, scaled: Scaled) -> &mut f32 {
        match scaled {
            Scaled::Rate => &mut self.rate,
            Scaled::Bursts => &mut self.bursts,
            Scaled::Life => &mut self.life,
            Scaled::Speed => &mut self.speed,
            Scaled::Size => &mut self.size,
            Scaled::Alpha => &mut self.alpha,
            Scaled::Intensity => &mut self.intensity,
            Scaled::Gravity => &mut self.gravity,
            Scaled::Forces => &mut self.forces,
        }
    }
}
