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
                /// Tiles, scrolls and bends the texture. If unset, it is shown once, as it is.
                uv: Option<super::Uv> = None, since(2), aliases(&["scroll", "tiling", "panner"]), advanced();
                /// The probability that a particle's texture is mirrored.
                flip: Option<super::Flip> = None, since(2), aliases(&["mirror"]), advanced();
                /// Whether opacity comes from the texture's alpha channel or from its brightness.
                alpha_from: super::AlphaFrom = super::AlphaFrom::Alpha, since(2), advanced();
                /// A second texture that hides parts of the first: its luminance × alpha multiplies the
                /// opacity.
                mask: Option<super::TextureMask> = None, since(2), advanced();
                /// A second texture that displaces the main texture, for flowing fire and water.
                warp: Option<super::Warp> = None, since(2), aliases(&["flow map", "uv distortion"]), advanced();
                /// How much of the particle has dissolved: 0 is none, 1 is all. Add a curve to dissolve
                /// particles as they age.
                erosion: super::Track = super::Track::fixed(0.0), fraction(), since($since), aliases(&["dissolve"]),
                    advanced();
                /// The pattern that `erosion` dissolves in, and how its edge looks. If unset, it is noise,
                /// with a soft edge.
                dissolve: Option<super::Dissolve> = None, since(2), aliases(&["burn"]), advanced();
                /// Recolours the texture with a gradient, by its density: 0 is where it is faintest, and 1
                /// where it is solid white.
                remap: Option<super::Gradient> = None, since($since), aliases(&["gradient map"]), advanced();
                /// Multiplies the opacity by a curve over the texture's density: 0 is where it is faintest,
                /// and 1 where it is solid white.
                remap_alpha: Option<super::Keys> = None, fraction(), since(2), advanced();
                /// Cuts the `remap` into this many flat tones with anti-aliased edges, for a toon look. If
                /// unset, it blends.
                steps: Option<u32> = None, count(2.0, 8.0, 64.0), since(2), aliases(&["toon", "posterize"]), advanced();
                /// Pixels at least this opaque become solid and the rest transparent, which gives a crisp,
                /// anti-aliased edge.
                cutoff: Option<f64> = None, fraction(), since(2), aliases(&["toon", "alpha test"]), advanced();
                /// Draws a line just inside the edge of the particle's solid areas.
                outline: Option<super::Outline> = None, since(2), aliases(&["toon", "ink"]), advanced();
                /// Bends the background by this distance, as heat haze does, following the slope of the
                /// texture's opacity. The texture itself is then not drawn.
                distortion: super::Track = super::Track::fixed(0.0), unit($crate::param::Unit::Length),
                    slider(-40.0, 40.0), since(2), aliases(&["refraction", "heat haze", "shockwave"]), advanced();
                /// A normal map that steers the distortion in place of the opacity's slope: red is right and
                /// green is up. If unset, it follows the slope.
                normal_map: Option<super::Texture> = None, since(2), advanced();
                $($after)*
            }
        }
    };
}

pub(super) use surface_record;

choice! {
    /// Whether the texture repeats beyond its edges, or is transparent there.
    pub enum Wrap {
        /// The texture repeats in every direction.
        Repeat = "repeat",
        /// The texture does not repeat, and is transparent beyond its edges.
        Clear = "clear",
        /// The texture repeats horizontally, and is transparent above and below.
        RepeatU = "repeat-u",
        /// The texture repeats vertically, and is transparent to the left and right.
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
        /// How many times the texture repeats horizontally and vertically.
        tiling: [f64; 2] = [1.0, 1.0], parts(&["u", "v"]), slider(0.0, 8.0), limits(-1000.0, 1000.0);
        /// How fast the texture scrolls right and up. At 1 it moves by its own size each second.
        scroll: [f64; 2] = [0.0, 0.0], parts(&["u", "v"]), unit(crate::param::Unit::PerSecond), slider(-4.0, 4.0),
            limits(-1000.0, 1000.0);
        /// Slides the texture over each particle's lifetime. At 1 it has moved by its own size.
        offset: Option<UvOffset> = None, parts(&["x", "y"]), advanced();
        /// Whether each particle starts at a random uv offset, along the axes that repeat.
        random_start: bool = false;
        /// Whether the texture repeats beyond its edges, or is transparent there.
        wrap: Wrap = Wrap::Repeat;
        /// Whether the texture is bent into a circle: u runs anticlockwise around the centre, and v runs
        /// outward.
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
        /// Opacity comes from the texture's alpha channel.
        Alpha = "alpha",
        /// Opacity comes from the texture's brightness, so black is transparent. Use this for images painted
        /// on black.
        Luminance = "luminance",
    }
}

record! {
    /// A texture that hides part of another.
    pub struct TextureMask {
        /// The mask image. The particle shows where the mask is white, and is hidden where it is black or
        /// transparent.
        texture: Texture = Texture::default();
        /// Tiles, scrolls and bends the mask. If unset, it is shown once, as it is.
        uv: Option<Uv> = None;
    }
}

record! {
    /// A texture that displaces another.
    pub struct Warp {
        /// The warp image. Its red channel shifts the main texture along u, and its green channel along v.
        /// Mid grey shifts nothing.
        texture: Texture = Texture::default();
        /// How far white shifts the main texture right and up, as a fraction of its size. Black shifts it as
        /// far the other way.
        strength: [f64; 2] = [0.1, 0.1], parts(&["u", "v"]), slider(-0.5, 0.5), limits(-100.0, 100.0);
        /// Tiles, scrolls and bends the warp image. If unset, it is laid on once, as it is.
        uv: Option<Uv> = None;
    }
}

record! {
    /// What erosion eats by, and how its edge looks.
    pub struct Dissolve {
        /// The dissolve pattern: each pixel disappears when `erosion` passes this texture's luminance × alpha
        /// there. If unset, it is noise.
        texture: Option<Texture> = None;
        /// Tiles, scrolls and bends the dissolve texture. If unset, it is laid on once, as it is.
        uv: Option<Uv> = None, advanced();
        /// How gradually each pixel fades as `erosion` rises. At 0 the edge is crisp.
        softness: f64 = 0.1, fraction();
        /// Adds a coloured band along the dissolving edge, as on burning paper.
        edge: Option<DissolveEdge> = None, aliases(&["glow"]);
    }
}

record! {
    /// A band along a dissolving edge. The particle's own colour does not tint it.
    pub struct DissolveEdge {
        /// The width of the band. It covers the pixels that this much more `erosion` would remove.
        width: f64 = 0.08, slider(0.0, 0.3), fraction();
        /// The colour of the band along the dissolving edge, such as orange for embers.
        color: Rgb = Rgb([255, 150, 40]);
        /// Multiplies the band's brightness. Above 1, the band can be brighter than white and glow more.
        intensity: f64 = 1.0, slider(0.0, 8.0), limits(0.0, 255.0);
    }
}

record! {
    /// A line of even width, just inside the edge of all that is solid.
    pub struct Outline {
        /// The width of the outline.
        width: f64 = 2.0, extent(10.0);
        /// The colour of the outline. The particle's colour does not tint it.
        color: Rgb = Rgb::BLACK;
    }
}

record! {
    /// One distant light, fixed in the world. It shades the texture before the remap.
    pub struct Lighting {
        /// The direction that the light comes from: 0 is the right, and 90 is above.
        angle: f64 = 120.0, angle();
        /// How far the light is tilted toward the front: at 90 it shines from +z.
        tilt: f64 = 35.0, angle(), slider(-90.0, 90.0);
        /// The colour that multiplies the unlit sides.
        shadow: Rgb = Rgb([70, 70, 90]), aliases(&["ambient"]);
    }
}

record! {
    /// Light where a surface turns away from the camera.
    #[doc(alias("fresnel"))]
    pub struct Rim {
        /// The colour of the rim light.
        color: Rgb = Rgb::WHITE;
        /// Multiplies the rim's brightness. Above 1, the rim can be brighter than white and glow more.
        intensity: f64 = 1.0, slider(0.0, 8.0), limits(0.0, 255.0);
        /// How thin the rim is. Higher values give a thinner rim.
        power: f64 = 2.0, slider(0.5, 8.0), limits(0.1, 64.0);
        /// The opacity where the surface faces the camera. At 0 only the rim is left, as on a force field.
        center_alpha: f64 = 1.0, fraction();
    }
}
