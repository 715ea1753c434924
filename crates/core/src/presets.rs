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
    /// When it looks its best, in seconds.
    #[doc(hidden)]
    pub best_time: f64,
}

impl Preset {
    /// A fresh copy of the effect.
    pub fn effect(&self) -> Effect {
        Effect::from_json(self.json).expect("every preset is checked by the tests").effect
    }
}

macro_rules! presets {
    ($($name:literal $best_time:literal),* $(,)?) => {
        &[$(Preset {
            name: $name,
            json: include_str!(concat!(env!("EFFECTS"), "/", $name, ".json")),
            best_time: $best_time,
        }),*]
    };
}

/// Every preset, in the order that browsers list them: a category to a line, and each with its best time.
#[rustfmt::skip]
pub const ALL: &[Preset] = presets![
    "fire" 1.0, "torch" 1.0, "campfire" 1.0, "ember-ring" 1.0, "rocket" 1.0, "flamethrower" 1.0, "heat-haze" 1.0, "burning-paper" 1.0,
    "smoke" 1.0, "steam" 1.0, "dust" 0.38, "toon-puff" 0.21,
    "explosion" 0.21, "shockwave" 0.12, "slash" 0.12, "sword-slash" 0.12, "hit" 0.06, "blood" 0.3, "muzzle-flash" 0.13, "laser" 1.0, "missiles" 0.55, "shield" 1.0,
    "nova" 0.38, "heal" 0.77, "bless" 0.77, "sparkle" 0.21, "trail" 0.3, "portal" 1.0, "vortex" 1.0, "summon" 1.2, "frost" 0.55, "plasma" 1.0,
        "force-field" 1.0, "light-pillar" 0.55, "black-hole" 1.0,
    "arc-bolt" 1.0, "life-drain" 1.0, "wisp" 1.0,
    "rain" 1.0, "snow" 1.0, "lightning" 0.38, "bolt" 1.0, "tornado" 1.0, "meteors" 1.0,
    "bubbles" 1.0, "fountain" 1.0, "leaves" 1.0, "fireflies" 1.0, "birds" 1.0, "galaxy" 1.0,
    "firework" 1.0, "confetti" 0.55, "coins" 0.55, "jackpot" 1.0, "level-up" 0.55,
    "ball-pit" 3.6, "debris" 0.55, "welding" 1.0, "snow-globe" 1.0,
    "pixel-fire" 1.0, "pixel-explosion" 0.21, "pixel-magic" 1.0,
];

/// The preset with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Preset> {
    ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}
