//! How particles are drawn.

use super::surface::surface_record;
use super::{Builtin, Keys, Lighting, ParticleGeometry, Range, Rim, Texture, Uv, Vector};
use crate::limits;
use crate::param::{Unit, choice, kinds, record};

choice! {
    /// How a particle is combined with what is behind it.
    pub enum Blend {
        /// Covers it, as paint does.
        Alpha = "alpha",
        /// Adds to it, as light does.
        Add = "add",
        /// Covers it, with a texture whose colours are already multiplied by its alpha.
        Premultiplied = "premultiplied",
        /// Darkens it, as tinted glass does.
        Multiply = "multiply",
        /// Lightens it, but never past white.
        Screen = "screen",
        /// Takes its colour away, as negative light would.
        Subtract = "subtract" since 2,
    }
}

impl Blend {
    /// Whether it only ever brightens what is behind it, so that black shows nothing.
    #[doc(hidden)]
    pub fn is_light(self) -> bool {
        matches!(self, Self::Add | Self::Screen)
    }
}

choice! {
    /// How a texture is read between its pixels.
    pub enum Filter {
        /// Smoothly.
        Linear = "linear",
        /// With hard pixels.
        Nearest = "nearest",
    }
}

choice! {
    /// Which way a 3D particle faces.
    pub enum Facing {
        /// Square to the camera.
        #[doc(alias("billboard"))]
        Camera = "camera",
        /// Its width lies along its velocity, and it rolls toward the camera.
        Velocity = "velocity",
        /// Its height lies along the axis, and it turns toward the camera.
        Axis = "axis",
        /// It lies flat, facing along the axis: for rings on the ground.
        Flat = "flat",
        /// Two quads that cross along the axis.
        Cross = "cross",
    }
}

kinds! {
    /// The kind of material.
    pub enum MaterialKind {
        /// The texture as it is.
        Sprite = "sprite",
        /// The texture stretched back along the particle's path, with a core past white.
        Spark(own: Spark) = "spark",
        /// The texture, shaded and eaten into by moving noise.
        Smoke(own: Smoke) = "smoke",
        /// A flat dot that needs no texture, and is unfogged by default.
        Mote = "mote",
    }
}

record! {
    /// How a particle's pixels are made.
    pub struct Material(MaterialKind) {}
}

record! {
    /// A streak. The particle's size is its thickness, and its least length.
    pub struct Spark {
        /// Its length is the particle's speed times this.
        stretch: f64 = 0.05, seconds(0.0, 0.3), limits(0.0, 10.0);
        /// Multiplies the light at its core.
        gain: f64 = 2.0, slider(1.0, 8.0), limits(0.0, 100.0);
    }
}

record! {
    /// A billowing puff.
    pub struct Smoke {
        /// How many lumps of noise fit across the puff.
        grain: f64 = 3.0, slider(1.0, 10.0), limits(0.1, 64.0);
        /// How fast the noise moves, in lumps a second.
        churn: f64 = 0.6, unit(Unit::PerSecond), slider(0.0, 4.0), limits(0.0, 30.0);
    }
}

surface_record! {
    /// How an emitter's particles are drawn.
    #[doc(alias("appearance", "renderer"))]
    pub struct Look {
        /// The shape that each particle is drawn as.
        geometry: ParticleGeometry = ParticleGeometry::default(), since(2), aliases(&["mesh"]);
        /// The picture that each particle is drawn with. A white one takes the emitter's colour exactly.
        texture: Texture = Texture::default();
        /// How it is combined with what is behind it.
        blend: Blend = Blend::Alpha, aliases(&["blendMode"]);
        /// How the texture is drawn: as it is, stretched into a spark, or billowing as smoke.
        material: Material = Material::default();
        /// The part of an atlas to use, in pixels from its top left. Absent, the whole image.
        rect: Option<[f64; 4]> = None, parts(&["x", "y", "width", "height"]), unit(Unit::Texels),
            slider(0.0, 1024.0), limits(0.0, limits::IMAGE_SIDE as f64), aliases(&["texRect", "atlas"]);
        /// The point of the sprite that sits on the particle, from `[0, 0]` at its bottom left to
        /// `[1, 1]`. EmitterData's halfTex is `[0.5, 0]`.
        pivot: [f64; 2] = [0.5, 0.5], parts(&["x", "y"]), limits(-10.0, 10.0), aliases(&["halfTex", "anchor"]);
        /// Cuts the image into cells, and chooses among them.
        flipbook: Option<Flipbook> = None, aliases(&["animation", "frames"]), advanced();
        /// How the image is read between its pixels.
        filter: Filter = Filter::Linear, advanced();
    } surface(since 1) {
        /// Shades it by which way it faces. Absent, it is unlit.
        light: Option<Lighting> = None, since(2), aliases(&["shading", "lit"]), advanced();
        /// Lights the parts that turn away from the camera.
        rim: Option<Rim> = None, since(2), aliases(&["fresnel"]), advanced();
        /// Whether new particles are drawn under old ones.
        newest_behind: bool = false, aliases(&["order"]), advanced();
        /// Which way each sprite faces: toward the camera, along its motion, or flat on the ground.
        facing: Facing = Facing::Camera, only_3d(), aliases(&["billboard"]);
        /// The axis for the facings that have one.
        axis: Vector = Vector::UP, direction(), only_3d(), advanced();
        /// Whether to draw from back to front, instead of oldest first. Neighbouring emitters that
        /// share a draw call and are all sorted are sorted together.
        sorted: bool = false, only_3d();
        /// The distance over which it fades as it nears solid things.
        soft: f64 = 0.0, extent(200.0), only_3d(), advanced();
        /// The distance over which it fades as it nears the camera.
        near_fade: f64 = 0.0, extent(500.0), only_3d(), advanced();
        /// Moves it toward the camera, without changing its place or size in the picture.
        camera_offset: f64 = 0.0, unit(Unit::Length), slider(-100.0, 100.0), only_3d(), advanced();
        /// Whether fog acts on it. Absent, it does for all but motes.
        fogged: Option<bool> = None, only_3d(), advanced();
    }
}

impl Look {
    /// Whether fog acts on it: as `fogged` says, or else unless it is a mote.
    pub fn is_fogged(&self) -> bool {
        self.fogged.unwrap_or(self.material.kind != MaterialKind::Mote)
    }

    /// The textures of its mask, warp, dissolve and normal map.
    #[doc(hidden)]
    pub fn maps(&self) -> [Option<&Texture>; 4] {
        [
            self.mask.as_ref().map(|mask| &mask.texture),
            self.warp.as_ref().map(|warp| &warp.texture),
            self.dissolve.as_ref().and_then(|dissolve| dissolve.texture.as_ref()),
            self.normal_map.as_ref(),
        ]
    }

    /// Where its texture, mask, warp and dissolve are read.
    #[doc(hidden)]
    pub fn uvs(&self) -> [Option<&Uv>; 4] {
        [
            self.uv.as_ref(),
            self.mask.as_ref().and_then(|mask| mask.uv.as_ref()),
            self.warp.as_ref().and_then(|warp| warp.uv.as_ref()),
            self.dissolve.as_ref().and_then(|dissolve| dissolve.uv.as_ref()),
        ]
    }

    /// The flipbook in use: its own, or else that of a whole built-in texture with several cells.
    pub fn effective_flipbook(&self) -> Option<Flipbook> {
        let square = |side, play| Some(Flipbook { columns: side, rows: side, play, ..Flipbook::default() });
        match self.texture {
            _ if self.flipbook.is_some() || self.rect.is_some() => self.flipbook.clone(),
            Texture::Builtin(Builtin::Smoke | Builtin::Flame | Builtin::Bolt) => square(2, Playback::Random),
            Texture::Builtin(Builtin::Bird | Builtin::Coin) => square(4, Playback::Life),
            _ => None,
        }
    }
}

choice! {
    /// How a flipbook's cell is chosen.
    pub enum Playback {
        /// The cells play `cycles` times over the particle's life.
        Life = "life",
        /// The cells play at `fps`, round and round.
        Rate = "rate",
        /// Each particle keeps one cell, chosen by chance.
        Random = "random",
    }
}

record! {
    /// An image cut into equal cells, counted along rows from the top left.
    #[doc(alias("sprite sheet", "texture sheet animation"))]
    pub struct Flipbook {
        /// How many cells there are across the image.
        columns: u32 = 1, count(1.0, 16.0, limits::FLIPBOOK_CELLS as f64);
        /// How many cells there are down the image.
        rows: u32 = 1, count(1.0, 16.0, limits::FLIPBOOK_CELLS as f64);
        /// How many cells are in use. Absent, all of them.
        cells: Option<u32> = None, count(1.0, 64.0, limits::FLIPBOOK_CELLS as f64), advanced();
        /// Whether the cells play as an animation, or each particle keeps one.
        play: Playback = Playback::Life;
        /// How many times the cells play in a life.
        cycles: f64 = 1.0, slider(1.0, 10.0), limits(0.0, 1000.0), advanced();
        /// How far the cells have played over a life, from 0 to 1. Absent, they play at an even pace.
        curve: Option<Keys> = None, fraction(), since(2), aliases(&["frame over time"]), advanced();
        /// Cells a second, when it plays at a rate.
        fps: Range = Range::fixed(12.0), unit(Unit::PerSecond), slider(0.0, 60.0), limits(0.0, 1000.0);
        /// Whether each particle starts from a cell chosen by chance.
        random_start: bool = false, advanced();
        /// Whether one cell fades into the next.
        smooth: bool = false, aliases(&["blend"]);
    }
}

impl Flipbook {
    /// How many cells are in use.
    pub fn cell_count(&self) -> u32 {
        let all = self.columns.saturating_mul(self.rows);
        self.cells.map_or(all, |cells| cells.min(all))
    }
}
