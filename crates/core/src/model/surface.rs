//! How a texture is read and shaded: what a look and a strip have in common.

use super::{Rgb, Texture, Track};
use crate::param::{choice, record};

/// Declares a record with the fields of a surface between its own. `since` is the version that brought it
/// `erosion` and `remap`.
macro_rules! surface_record {
    ($(#[$($attribute:tt)*])* pub struct $name:ident { $($before:tt)* } surface(since $since:literal) { $($after:tt)* }) => {
        $crate::param::record! {
            $(#[$($attribute)*])*
            pub struct $name {
                $($before)*
                /// Tiles, scrolls and bends the texture. Absent, it is shown once, as it is.
                uv: Option<super::Uv> = None, since(2), aliases(&["scroll", "tiling", "panner"]), advanced();
                /// The chance that the picture is mirrored.
                flip: Option<super::Flip> = None, since(2), aliases(&["mirror"]), advanced();
                /// What gives the texture its opacity.
                alpha_from: super::AlphaFrom = super::AlphaFrom::Alpha, since(2), advanced();
                /// A second texture, whose luminance × alpha multiplies the opacity.
                mask: Option<super::TextureMask> = None, since(2), advanced();
                /// A texture that displaces the first, for flowing fire and water.
                warp: Option<super::Warp> = None, since(2), aliases(&["flow map", "uv distortion"]), advanced();
                /// How much of the particle noise has eaten: 0 is none, 1 all.
                erosion: super::Track = super::Track::fixed(0.0), fraction(), since($since), aliases(&["dissolve"]),
                    advanced();
                /// What erosion eats by, and how its edge looks. Absent, it eats by noise, with a soft edge.
                dissolve: Option<super::Dissolve> = None, since(2), aliases(&["burn"]), advanced();
                /// Colours the image by its own density: 0 where it is thinnest, 1 where it is solid white.
                remap: Option<super::Gradient> = None, since($since), aliases(&["gradient map"]), advanced();
                /// Multiplies the opacity, by the same density.
                remap_alpha: Option<super::Keys> = None, fraction(), since(2), advanced();
                /// Cuts the remap into this many flat tones, with smooth edges between them. Absent, it blends.
                steps: Option<u32> = None, count(2.0, 8.0, 64.0), since(2), aliases(&["toon", "posterize"]), advanced();
                /// Texels at least this opaque are solid, and the rest clear, with a smooth edge.
                cutoff: Option<f64> = None, fraction(), since(2), aliases(&["toon", "alpha test"]), advanced();
                /// A line just inside the edge of all that is solid.
                outline: Option<super::Outline> = None, since(2), aliases(&["toon", "ink"]), advanced();
                /// How far what is behind is shifted, down the slope of the texture's opacity. Nothing else is then
                /// drawn.
                distortion: super::Track = super::Track::fixed(0.0), unit($crate::param::Unit::Length),
                    slider(-40.0, 40.0), since(2), aliases(&["refraction", "heat haze", "shockwave"]), advanced();
                /// A normal map for distortion to follow: red is right and green is up. Absent, it follows the slope.
                normal_map: Option<super::Texture> = None, since(2), advanced();
                $($after)*
            }
        }
    };
}

pub(super) use surface_record;

choice! {
    /// What is read outside a texture's rectangle.
    pub enum Wrap {
        /// The texture again.
        Repeat = "repeat",
        /// Nothing.
        Clear = "clear",
        /// The texture again to the left and right, and nothing above and below.
        RepeatU = "repeat-u",
        /// The texture again above and below, and nothing to the left and right.
        RepeatV = "repeat-v",
    }
}

impl Wrap {
    /// Whether it repeats along u, and along v.
    #[doc(hidden)]
    pub fn repeats(self) -> [bool; 2] {
        [matches!(self, Self::Repeat | Self::RepeatU), matches!(self, Self::Repeat | Self::RepeatV)]
    }
}

record! {
    /// Where a texture is read: at place × `tiling` − `scroll` × age − `offset`, with u to the right and v up.
    pub struct Uv {
        /// How many times the texture fits across and up.
        tiling: [f64; 2] = [1.0, 1.0], parts(&["u", "v"]), slider(0.0, 8.0), limits(-1000.0, 1000.0);
        /// How fast the picture moves right and up, in textures a second.
        scroll: [f64; 2] = [0.0, 0.0], parts(&["u", "v"]), unit(crate::param::Unit::PerSecond), slider(-4.0, 4.0),
            limits(-1000.0, 1000.0);
        /// How far the picture is moved over life, in textures.
        offset: Option<UvOffset> = None, parts(&["x", "y"]), advanced();
        /// Whether each particle starts at a place chosen by chance, along the axes that repeat.
        random_start: bool = false;
        /// What is read outside the texture.
        wrap: Wrap = Wrap::Repeat;
        /// Whether u runs anticlockwise round the middle, and v out from it.
        polar: bool = false, aliases(&["radial"]), advanced();
    }
}

record! {
    /// How far a picture is moved, in textures.
    pub struct UvOffset {
        /// Slides the texture to the right, along u.
        x: Track = Track::fixed(0.0), slider(-1.0, 1.0), limits(-1000.0, 1000.0);
        /// Slides the texture up, along v.
        y: Track = Track::fixed(0.0), slider(-1.0, 1.0), limits(-1000.0, 1000.0);
    }
}

record! {
    /// The chance that a particle is mirrored about its pivot: 1 is always, and 0.5 half of them.
    pub struct Flip {
        /// The chance that a particle is mirrored left to right.
        x: f64 = 0.0, fraction();
        /// The chance that a particle is mirrored top to bottom.
        y: f64 = 0.0, fraction();
    }
}

choice! {
    /// What gives a texture its opacity.
    pub enum AlphaFrom {
        /// Its alpha channel.
        Alpha = "alpha",
        /// Its brightness, so that black is clear: for pictures that are painted on black.
        Luminance = "luminance",
    }
}

record! {
    /// A texture that hides part of another.
    pub struct TextureMask {
        /// What is white here shows, and what is black or clear does not.
        texture: Texture = Texture::default();
        /// Tiles, scrolls and bends the mask. Absent, it is shown once, as it is.
        uv: Option<Uv> = None;
    }
}

record! {
    /// A texture that displaces another.
    pub struct Warp {
        /// Its red moves the picture along u, and its green along v. Mid grey moves nothing.
        texture: Texture = Texture::default();
        /// How far white moves the picture right and up, in textures. Black moves it as far the other way.
        strength: [f64; 2] = [0.1, 0.1], parts(&["u", "v"]), slider(-0.5, 0.5), limits(-100.0, 100.0);
        /// Tiles, scrolls and bends the warp. Absent, it is laid on once, as it is.
        uv: Option<Uv> = None;
    }
}

record! {
    /// What erosion eats by, and how its edge looks.
    pub struct Dissolve {
        /// A pixel goes when the erosion passes this texture's luminance × alpha there. Absent, it is noise.
        texture: Option<Texture> = None;
        /// Tiles, scrolls and bends that texture. Absent, it is laid on once, as it is.
        uv: Option<Uv> = None, advanced();
        /// The span of erosion over which a pixel fades; 0 is a crisp edge.
        softness: f64 = 0.1, fraction();
        /// A band of another colour along the edge.
        edge: Option<DissolveEdge> = None, aliases(&["glow"]);
    }
}

record! {
    /// A band along a dissolving edge. The particle's own colour does not tint it.
    pub struct DissolveEdge {
        /// It covers what this much more erosion would take.
        width: f64 = 0.08, slider(0.0, 0.3), fraction();
        /// The colour of the band at the eaten edge, such as an ember's orange.
        color: Rgb = Rgb([255, 150, 40]);
        /// Multiplies that colour; past 1 it feeds glow.
        intensity: f64 = 1.0, slider(0.0, 8.0), limits(0.0, 255.0);
    }
}

record! {
    /// A line of even width, just inside the edge of all that is solid.
    pub struct Outline {
        /// How wide the line is.
        width: f64 = 2.0, extent(10.0);
        /// The line's colour. The particle's own does not tint it.
        color: Rgb = Rgb::BLACK;
    }
}

record! {
    /// One distant light, fixed in the world. It shades the texture before the remap.
    pub struct Lighting {
        /// Where it comes from: 0 is the right, and 90 above.
        angle: f64 = 120.0, angle();
        /// How far toward the front it is: 90 is from +z.
        tilt: f64 = 35.0, angle(), slider(-90.0, 90.0);
        /// What multiplies the sides that it does not reach.
        shadow: Rgb = Rgb([70, 70, 90]), aliases(&["ambient"]);
    }
}

record! {
    /// Light where a surface turns away from the camera.
    #[doc(alias("fresnel"))]
    pub struct Rim {
        /// The colour that is added there.
        color: Rgb = Rgb::WHITE;
        /// Multiplies the rim's colour; past 1 it feeds glow.
        intensity: f64 = 1.0, slider(0.0, 8.0), limits(0.0, 255.0);
        /// The higher, the thinner the rim.
        power: f64 = 2.0, slider(0.5, 8.0), limits(0.1, 64.0);
        /// The opacity where the surface faces the camera. At 0 only the rim is left, as on a force field.
        center_alpha: f64 = 1.0, fraction();
    }
}
