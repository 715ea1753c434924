//! How particles are drawn.

use super::surface::surface_record;
use super::{Builtin, Keys, Lighting, ParticleGeometry, Range, Rim, Texture, Uv, Vector};
use crate::limits;
use crate::param::{Unit, choice, kinds, record};

choice! {
    /// How a particle is combined with what is behind it.
    pub enum Blend {
        /// The particle covers what is behind it, like paint.
        Alpha = "alpha",
        /// The particle's colour is added to what is behind it, like light. Use this for fire and magic.
        Add = "add",
        /// Like `alpha`, for a texture whose colours are already multiplied by its alpha.
        Premultiplied = "premultiplied",
        /// The particle darkens what is behind it, like tinted glass.
        Multiply = "multiply",
        /// The particle lightens what is behind it, but never past white.
        Screen = "screen",
        /// The particle's colour is subtracted from what is behind it.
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
    /// How the texture is filtered when it is scaled: smooth, or with hard pixels.
    pub enum Filter {
        /// Blends between the texture's pixels, for a smooth look.
        Linear = "linear",
        /// Keeps the texture's pixels sharp, for pixel art.
        Nearest = "nearest",
    }
}

choice! {
    /// Which way a 3D particle faces.
    pub enum Facing {
        /// The sprite always faces the camera, as a billboard.
        #[doc(alias("billboard"))]
        Camera = "camera",
        /// The sprite's width lies along its velocity, and it rolls to face the camera.
        Velocity = "velocity",
        /// The sprite's height lies along the `axis`, and it turns around that axis to face the camera.
        Axis = "axis",
        /// The sprite lies flat, facing along the `axis`. Use this for rings on the ground.
        Flat = "flat",
        /// The sprite is two quads that cross along the `axis`.
        Cross = "cross",
    }
}

kinds! {
    /// The kind of material.
    pub enum MaterialKind {
        /// Draws the texture unchanged.
        Sprite = "sprite",
        /// Stretches the texture back along the particle's path, with a core that is brighter than white.
        Spark(own: Spark) = "spark",
        /// Shades the texture and erodes it with moving noise, so that it billows.
        Smoke(own: Smoke) = "smoke",
        /// Draws a flat dot that needs no texture. By default, fog does not affect it.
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
        /// How far the spark stretches: its length is the particle's speed times this.
        stretch: f64 = 0.05, seconds(0.0, 0.3), limits(0.0, 10.0);
        /// Multiplies the brightness of the spark's core.
        gain: f64 = 2.0, slider(1.0, 8.0), limits(0.0, 100.0);
    }
}

record! {
    /// A billowing puff.
    pub struct Smoke {
        /// How many lumps of noise fit across the puff.
        grain: f64 = 3.0, slider(1.0, 10.0), limits(0.1, 64.0);
        /// How fast the smoke billows, in lumps of noise per second.
        churn: f64 = 0.6, unit(Unit::PerSecond), slider(0.0, 4.0), limits(0.0, 30.0);
    }
}

surface_record! {
    /// How an emitter's particles are drawn.
    #[doc(alias("appearance", "renderer"))]
    pub struct Look {
        /// The shape that each particle is drawn as.
        geometry: ParticleGeometry = ParticleGeometry::default(), since(2), aliases(&["mesh"]);
        /// The image that each particle is drawn with. A white image shows the emitter's colour exactly.
        texture: Texture = Texture::default();
        /// How each particle is blended with what is behind it.
        blend: Blend = Blend::Alpha, aliases(&["blendMode"]);
        /// How the texture is drawn: as it is, stretched into a spark, or billowing as smoke.
        material: Material = Material::default();
        /// The part of an atlas to use, in pixels from its top left. If unset, the whole image.
        rect: Option<[f64; 4]> = None, parts(&["x", "y", "width", "height"]), unit(Unit::Texels),
            slider(0.0, 1024.0), limits(0.0, limits::IMAGE_SIDE as f64), aliases(&["texRect", "atlas"]);
        /// The point of the sprite that sits at the particle's position, from `[0, 0]` at bottom left to
        /// `[1, 1]` at top right. EmitterData's halfTex is `[0.5, 0]`.
        pivot: [f64; 2] = [0.5, 0.5], parts(&["x", "y"]), limits(-10.0, 10.0), aliases(&["halfTex", "anchor"]);
        /// Cuts the texture into a grid of cells, to play as an animation or to pick from at random.
        flipbook: Option<Flipbook> = None, aliases(&["animation", "frames"]), advanced();
        /// How the texture is filtered when it is scaled: smooth, or with hard pixels.
        filter: Filter = Filter::Linear, advanced();
    } surface(since 1) {
        /// Shades each particle with a directional light. If unset, it is unlit.
        light: Option<Lighting> = None, since(2), aliases(&["shading", "lit"]), advanced();
        /// Adds rim light where the surface turns away from the camera.
        rim: Option<Rim> = None, since(2), aliases(&["fresnel"]), advanced();
        /// Whether new particles are drawn under old ones.
        newest_behind: bool = false, aliases(&["order"]), advanced();
        /// Which way each sprite faces: toward the camera, along its motion, or flat on the ground.
        facing: Facing = Facing::Camera, only_3d(), aliases(&["billboard"]);
        /// The direction used by the `axis`, `flat` and `cross` facings.
        axis: Vector = Vector::UP, direction(), only_3d(), advanced();
        /// Whether particles are drawn from back to front, instead of oldest first. Neighbouring emitters
        /// that share a draw call are sorted together, if all of them have this on.
        sorted: bool = false, only_3d();
        /// Soft particles: fades each particle out within this distance of solid geometry, to hide hard
        /// intersections.
        soft: f64 = 0.0, extent(200.0), only_3d(), advanced();
        /// Fades each particle out within this distance of the camera.
        near_fade: f64 = 0.0, extent(500.0), only_3d(), advanced();
        /// Moves particles toward the camera in depth, without changing their position or size on screen.
        camera_offset: f64 = 0.0, unit(Unit::Length), slider(-100.0, 100.0), only_3d(), advanced();
        /// Whether fog affects these particles. If unset, it is on for all but motes.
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
        /// The cells play `cycles` times over the particle's lifetime.
        Life = "life",
        /// The cells play in a loop, at `fps`.
        Rate = "rate",
        /// Each particle shows one random cell.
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
        /// How many of the grid's cells are used. If unset, all of them.
        cells: Option<u32> = None, count(1.0, 64.0, limits::FLIPBOOK_CELLS as f64), advanced();
        /// Whether the cells play as an animation, or each particle keeps one.
        play: Playback = Playback::Life;
        /// How many times the animation plays in a particle's lifetime.
        cycles: f64 = 1.0, slider(1.0, 10.0), limits(0.0, 1000.0), advanced();
        /// How far the cells have played over a particle's lifetime, from 0 to 1. If unset, they play at an
        /// even pace.
        curve: Option<Keys> = None, fraction(), since(2), aliases(&["frame over time"]), advanced();
        /// Cells per second, when `play` is `rate`.
        fps: Range = Range::fixed(12.0), unit(Unit::PerSecond), slider(0.0, 60.0), limits(0.0, 1000.0);
        /// Whether each particle starts at a random cell.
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
