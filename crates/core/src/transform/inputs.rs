//! Folding an effect's inputs into one set of factors for each emitter.

use glam::Vec3;

use crate::model::{Effect, Emitter, Input, InputKind, Rgb, Scaled, affects};

/// However many inputs scale one parameter, their product stays below this.
const MAX_FACTOR: f32 = 1e4;

/// The present value of an input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InputValue {
    Number(f32),
    Color(Rgb),
    /// In the effect's space.
    Point(Vec3),
    WorldPoint(Vec3),
}

impl InputValue {
    /// The value that an input has until a game sets another.
    pub(crate) fn initial(input: &Input) -> Self {
        match &input.kind {
            InputKind::Number(number) => Self::Number(number.value as f32),
            InputKind::Color(color) => Self::Color(color.value),
            InputKind::Point(point) => Self::Point(point.value.to_array().map(|x| x as f32).into()),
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

impl Default for Factors {
    fn default() -> Self {
        Self::ONE
    }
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

/// The inputs that act on one emitter.
pub(crate) struct EmitterInputs {
    bindings: Vec<Binding>,
    /// That of the emitter's groups, which acts as a colour input does.
    tint: Vec3,
    /// What they multiply a life by, with each at its greatest.
    pub(crate) greatest_life_factor: f64,
}

struct Binding {
    /// An index among the effect's inputs.
    input: usize,
    /// What a number multiplies, once each.
    scales: Vec<Scaled>,
}

impl EmitterInputs {
    pub(crate) fn new(effect: &Effect, emitter: &Emitter) -> Self {
        let mut bindings = Vec::new();
        let mut greatest_life_factor = 1.0;
        for (index, input) in effect.inputs.iter().enumerate() {
            if !affects(input.affects.as_deref(), &emitter.name) {
                continue;
            }
            let mut scales = match &input.kind {
                InputKind::Number(number) => {
                    if number.scales.contains(&Scaled::Life) {
                        greatest_life_factor *= number.max;
                    }
                    Scaled::ALL.iter().copied().filter(|scaled| number.scales.contains(scaled)).collect()
                }
                InputKind::Color(_) => Vec::new(),
                InputKind::Point(_) => continue,
            };
            // A pattern spawns as one burst, but its count is fixed.
            scales.retain(|&scaled| scaled != Scaled::Bursts || emitter.pattern.is_none());
            bindings.push(Binding { input: index, scales });
        }
        let tint = effect.groups_of(emitter).map(|group| Vec3::from(group.tint.to_unit_f32())).product();
        Self { bindings, tint, greatest_life_factor }
    }

    /// `factors` times all that these inputs come to, given a value for each of the effect's inputs.
    pub(crate) fn apply_to(&self, mut factors: Factors, values: &[InputValue]) -> Factors {
        factors.tint *= self.tint;
        for Binding { input, scales } in &self.bindings {
            match values[*input] {
                InputValue::Number(value) => {
                    for &scaled in scales {
                        let factor = factors.of(scaled);
                        *factor = (*factor * value).min(MAX_FACTOR);
                    }
                }
                InputValue::Color(color) => factors.tint *= Vec3::from(color.to_unit_f32()),
                InputValue::Point(_) | InputValue::WorldPoint(_) => {}
            }
        }
        factors
    }
}
