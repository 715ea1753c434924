//! The ready-made effects, compiled in.

use crate::Effect;

/// A ready-made effect.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Preset {
    /// What the command line calls it.
    pub name: &'static str,
    /// Its file.
    pub json: &'static str,
}

impl Preset {
    /// A fresh copy of the effect.
    pub fn effect(&self) -> Effect {
        Effect::from_json(self.json).expect("every preset is checked by the tests").effect
    }
}

macro_rules! presets {
    ($($name:literal),* $(,)?) => {
        &[$(Preset { name: $name, json: include_str!(concat!(env!("EFFECTS"), "/", $name, ".json")) }),*]
    };
}

/// Every preset, in the order that browsers list them: a category to a line.
#[rustfmt::skip]
pub const ALL: &[Preset] = presets![
    "fire", "torch", "campfire", "ember-ring", "rocket", "flamethrower", "heat-haze", "burning-paper",
    "smoke", "steam", "dust", "toon-puff",
    "explosion", "shockwave", "slash", "sword-slash", "hit", "blood", "muzzle-flash", "laser", "missiles", "shield",
    "nova", "heal", "bless", "sparkle", "trail", "portal", "vortex", "summon", "frost", "plasma",
        "force-field", "light-pillar", "black-hole",
    "arc-bolt", "life-drain", "wisp",
    "rain", "snow", "lightning", "bolt", "tornado", "meteors",
    "bubbles", "fountain", "leaves", "fireflies", "birds", "galaxy",
    "firework", "confetti", "coins", "jackpot", "level-up",
    "ball-pit", "debris", "welding", "snow-globe",
    "pixel-fire", "pixel-explosion", "pixel-magic",
];

/// The preset with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Preset> {
    ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}
