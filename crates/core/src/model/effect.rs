//! The effect as a whole.

use super::{
    Collider, ColorSpace, Cue, Emitter, ExportSettings, Fog, Force, Glow, Group, Input, ProceduralTexture,
    ToneMap, Vector,
};
use crate::limits;
use crate::param::{choice, record};

/// The newest version of the file format that this release reads. Saving writes the lowest version that can
/// say the effect.
pub const FORMAT_VERSION: u32 = 2;

choice! {
    /// How many dimensions an effect has.
    pub enum Space {
        /// Two, counted in pixels.
        #[doc(alias("2d"))]
        Flat = "2d",
        /// Three, counted in metres.
        #[doc(alias("3d"))]
        Deep = "3d",
    }
}

record! {
    /// One particle effect: the whole of a file.
    pub struct Effect {
        /// What the effect is called in tabs and browsers.
        name: String = String::new(), section("Effect");
        /// One line on what it is.
        description: String = String::new(), advanced();
        /// Where it is listed in a browser.
        category: String = String::new(), advanced();
        /// Chooses all of its randomness: another seed gives another take of the same effect.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
        /// Whether it is flat, in pixels, or has depth, in metres.
        space: Space = Space::Flat;
        /// Where colours are blended. Absent, it is sRGB in 2D and linear in 3D.
        color_space: Option<ColorSpace> = None, section("Light"), advanced();
        /// Light that bleeds from the brightest parts.
        glow: Option<Glow> = None, aliases(&["bloom"]);
        /// How light brighter than white is brought back into range.
        tone_map: ToneMap = ToneMap::None, aliases(&["hdr"]);
        /// Multiplies all light before tone mapping.
        exposure: f64 = 1.0, slider(0.0, 4.0), limits(0.0, 100.0), advanced();
        /// Haze that takes over with distance from the camera.
        fog: Option<Fog> = None, only_3d();
        /// Numbers, colours and points that a game sets while the effect plays.
        inputs: Vec<Input> = Vec::new(), section("Inputs");
        /// Images made from layers, each used as `"procedural:NAME"` wherever a texture is.
        textures: Vec<ProceduralTexture> = Vec::new(), section("Textures"), since(2);
        /// Transforms and delays that several emitters share.
        groups: Vec<Group> = Vec::new(), section("Groups"), max_items(limits::EMITTERS);
        /// The sources of particles, drawn in this order.
        emitters: Vec<Emitter> = Vec::new(), section("Parts"), max_items(limits::EMITTERS), required();
        /// What pushes particles about.
        forces: Vec<Force> = Vec::new();
        /// What particles bounce off.
        colliders: Vec<Collider> = Vec::new();
        /// Moments that a game is told of, for its sounds and damage.
        cues: Vec<Cue> = Vec::new(), section("Cues"), max_items(limits::CUES), since(2), aliases(&["events"]);
        /// A box outside which particles vanish, without children or events.
        kill_bounds: Option<KillBounds> = None, section("Bounds");
        /// How the effect is baked and exported.
        export: ExportSettings = ExportSettings::default(), section("Export"), unversioned();
    }
}

impl Effect {
    /// The index of the emitter with this name.
    pub fn emitter_index(&self, name: &str) -> Option<usize> {
        self.emitters.iter().position(|emitter| emitter.name == name)
    }

    /// The index of the first force with this name.
    pub fn force_index(&self, name: &str) -> Option<usize> {
        self.forces.iter().position(|force| force.name == name)
    }

    /// Where colours are blended, with the default filled in.
    pub fn blend_space(&self) -> ColorSpace {
        let usual = if self.space == Space::Flat { ColorSpace::Srgb } else { ColorSpace::Linear };
        self.color_space.unwrap_or(usual)
    }
}

record! {
    /// A box, fixed to the effect, outside which particles vanish.
    pub struct KillBounds {
        /// Where the centre of the box is.
        position: Vector = Vector::ZERO, position();
        /// Its full size. An axis of size 0 is unbounded.
        size: Vector = Vector::xy(1000.0, 1000.0), extent(2000.0);
    }
}

impl Space {
    /// How many numbers its vectors have.
    pub fn axes(self) -> usize {
        if self == Self::Flat { 2 } else { 3 }
    }
}
