//! Sparkloom's own palettes. Each ramp runs from dark to light.

use sparkloom_core::model::Rgb;

/// A palette that comes with Sparkloom.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct BuiltinPalette {
    /// What follows `builtin:` on the command line.
    pub name: &'static str,
    /// What it is for.
    pub about: &'static str,
    ramps: &'static [&'static str],
}

const FIRE: &str = "3a1014 7d1f1a c4401c ee7a24 fbb63f ffe790";
const ICE: &str = "141c44 1f3f86 2f76c4 52b4e8 a5e6f7";
const MAGIC: &str = "25123f 53217f 8f37bd d35fdc f7a8ee";
const VENOM: &str = "10281c 1d5a2e 3f9a34 8ad444 d8f58a";
const GREYS: &str = "17151b 34313b 5a5663 8b8795 c4c2cc";
const EARTH: &str = "2e1d14 5c3a22 94653a c99c62";
const WHITE: &str = "ffffff";

impl BuiltinPalette {
    /// Every one, in the order that lists show them.
    pub const ALL: &[Self] = &[
        Self { name: "fire", about: "Flames, with greys for their smoke", ramps: &[FIRE, WHITE, GREYS] },
        Self { name: "ice", about: "Frost, water and lightning", ramps: &[ICE, WHITE] },
        Self { name: "magic", about: "Violet spells, with blues", ramps: &[MAGIC, WHITE, ICE] },
        Self { name: "venom", about: "Poison, healing and leaves", ramps: &[VENOM, WHITE] },
        Self { name: "smoke", about: "Smoke, steam and dust", ramps: &[GREYS, WHITE, EARTH] },
        Self {
            name: "pocket",
            about: "Four greens, as on an old handheld",
            ramps: &["1b2a1e 41603a 8ba757 dcebaa"],
        },
        Self {
            name: "full",
            about: "Every ramp, for a whole game",
            ramps: &[FIRE, ICE, MAGIC, VENOM, EARTH, GREYS, WHITE],
        },
    ];

    /// Its colours, ramp by ramp.
    pub fn colors(self) -> Vec<Rgb> {
        self.ramps
            .iter()
            .flat_map(|ramp| ramp.split(' '))
            .map(|color| Rgb::parse(color).expect("it is a colour"))
            .collect()
    }
}
