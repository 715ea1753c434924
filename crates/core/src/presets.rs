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
    "fire" 1.0, "torch" 1.6, "campfire" 1.35, "ember-ring" 1.27, "rocket" 1.62, "flamethrower" 1.33,
        "heat-haze" 1.3, "burning-paper" 0.6,
    "smoke" 0.33, "steam" 1.6, "dust" 0.33,
    "explosion" 0.36, "shockwave" 0.22, "slash" 0.13, "hit" 0.07, "blood" 0.22, "muzzle-flash" 0.245,
        "missiles" 1.06, "rock-shatter" 0.56, "shield" 0.1,
    "toon-slash" 0.22, "sword-slash" 0.15, "toon-thrust" 0.17, "toon-hit" 0.075, "toon-explosion" 0.3,
        "toon-puff" 0.12, "toon-fire" 0.07, "toon-splash" 0.2, "speed-lines" 0.13,
    "fireball" 0.95, "ice-lance" 0.98, "poison" 1.26, "arcane-missiles" 1.05, "arc-bolt" 0.92,
    "laser" 1.33, "bolt" 1.0, "chain-lightning" 0.42, "healing-tether" 1.2, "life-drain" 1.6,
    "nova" 0.47, "heal" 0.75, "bless" 1.0, "sparkle" 0.19, "trail" 1.33, "portal" 0.5, "vortex" 0.55,
        "summon" 1.25, "frost" 0.5, "plasma" 0.4, "force-field" 1.1, "light-pillar" 0.62, "black-hole" 0.9,
        "wisp" 0.77,
    "rain" 1.6, "snow" 0.78, "lightning" 0.87, "tornado" 1.27, "meteors" 1.0,
    "bubbles" 0.48, "fountain" 1.06, "waterfall" 1.33, "leaves" 0.5, "fireflies" 1.9, "birds" 1.0,
        "galaxy" 0.8,
    "firework" 1.0, "confetti" 0.7, "coins" 1.88, "jackpot" 0.5, "level-up" 0.6,
    "button-burst" 0.09, "reward-chest" 0.75, "card-shine" 1.28,
    "ball-pit" 2.04, "debris" 0.57, "welding" 0.78, "snow-globe" 0.8,
    "pixel-fire" 0.7, "pixel-explosion" 0.3, "pixel-magic" 0.3,
];

/// The preset with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Preset> {
    ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}
