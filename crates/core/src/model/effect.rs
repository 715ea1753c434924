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
        /// A 2D effect, measured in pixels.
        #[doc(alias("2d"))]
        Flat = "2d",
        /// A 3D effect, measured in metres.
        #[doc(alias("3d"))]
        Deep = "3d",
    }
}

record! {
    /// One particle effect: the whole of a file.
    pub struct Effect {
        /// The effect's name in tabs and in the effect browser.
        name: String = String::new(), section("Effect");
        /// A one-line description of the effect.
        description: String = String::new(), advanced();
        /// The category that the effect is listed under in the effect browser.
        category: String = String::new(), advanced();
        /// The random seed. A different seed gives a different variation of the same effect.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
        /// Whether the effect is 2D, measured in pixels, or 3D, measured in metres.
        space: Space = Space::Flat;
        /// The colour space in which particles are blended. If unset, it is sRGB in 2D and linear in 3D.
        color_space: Option<ColorSpace> = None, section("Light"), advanced();
        /// Adds a halo of light around the brightest parts of the effect.
        glow: Option<Glow> = None, aliases(&["bloom"]);
        /// How colours brighter than white are mapped to the range that a screen can show.
        tone_map: ToneMap = ToneMap::None, aliases(&["hdr"]);
        /// Brightens or darkens the whole effect, by multiplying its colours before tone mapping.
        exposure: f64 = 1.0, slider(0.0, 4.0), limits(0.0, 100.0), advanced();
        /// Fades particles into a fog colour as they get further from the camera.
        fog: Option<Fog> = None, only_3d();
        /// Numbers, colours and points that a game sets while the effect plays.
        inputs: Vec<Input> = Vec::new(), section("Inputs");
        /// Procedural textures, built from layers. Use one in any texture field as `"procedural:NAME"`.
        textures: Vec<ProceduralTexture> = Vec::new(), section("Textures"), since(2);
        /// Groups give several emitters a shared transform and delay.
        groups: Vec<Group> = Vec::new(), section("Groups"), max_items(limits::EMITTERS);
        /// The sources of particles, drawn in this order.
        emitters: Vec<Emitter> = Vec::new(), section("Parts"), max_items(limits::EMITTERS), required();
        /// Forces that move particles: vortices, attractors, wind and turbulence.
        forces: Vec<Force> = Vec::new();
        /// Shapes that particles bounce off.
        colliders: Vec<Collider> = Vec::new();
        /// Named, timed events that the game receives, for example to play a sound or deal damage.
        cues: Vec<Cue> = Vec::new(), section("Cues"), max_items(limits::CUES), since(2), aliases(&["events"]);
        /// Particles that leave this box are removed, without triggering sub-emitters or events.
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
        /// The centre of the box.
        position: Vector = Vector::ZERO, position();
        /// The full size of the box. A size of 0 means no limit on that axis.
        size: Vector = Vector::xy(1000.0, 1000.0), extent(2000.0);
    }
}

impl Space {
    #[doc(hidden)]
    pub fn from_is_3d(is_3d: bool) -> Self {
        if is_3d { Self::Deep } else { Self::Flat }
    }

    /// How many numbers its vectors have.
    pub fn axes(self) -> usize {
        if self == Self::Flat { 2 } else { 3 }
    }
}
