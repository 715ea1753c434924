//! The layers of a procedural texture.

use super::LayerFilter;
use crate::limits;
use crate::model::{Keys, Rgb, Texture};
use crate::param::{choice, kinds, record};

kinds! {
    /// What the layer shows.
    pub enum LayerKind {
        /// A filled circle.
        Disc(own: DiscLayer) = "disc",
        /// A circle's outline.
        Ring(own: RingLayer) = "ring",
        /// A star, with one point up.
        Star(own: StarLayer) = "star",
        /// A regular polygon, with one corner up.
        Polygon(own: PolygonLayer) = "polygon",
        /// Spikes from the centre, one of them up.
        Rays(own: RaysLayer) = "rays",
        /// A crescent that bulges to the right.
        Crescent(own: CrescentLayer) = "crescent",
        /// A fade from left to right.
        LinearRamp(own: LinearRampLayer) = "linear-ramp",
        /// A fade from the centre outward.
        RadialRamp(own: RadialRampLayer) = "radial-ramp",
        /// Noise that tiles, however it is moved, turned or scaled.
        Noise(own: NoiseLayer) = "noise",
        /// A net of cracks, which tiles as noise does.
        Cracks(own: CracksLayer) = "cracks",
        /// An image file, a built-in texture or an earlier procedural one.
        Image(own: ImageLayer) = "image",
    }
}

record! {
    /// One picture in a stack. It is white, with its value as its opacity. It is placed, filtered, coloured
    /// and then blended with the layers before it.
    pub struct TextureLayer(LayerKind) {
        /// Where its centre is. The texture's edges are at -1 and 1, and +y is up.
        position: [f64; 2] = [0.0, 0.0], parts(&["x", "y"]), slider(-1.0, 1.0), limits(-100.0, 100.0);
        /// How far it is turned anticlockwise about its centre.
        rotation: f64 = 0.0, angle();
        /// Stretches it, before it is turned.
        scale: [f64; 2] = [1.0, 1.0], parts(&["x", "y"]), slider(0.1, 3.0), limits(0.01, 100.0);
        /// Tints this layer, by multiplying its colour.
        color: Rgb = Rgb::WHITE;
        /// How it is combined with the layers before it.
        blend: LayerBlend = LayerBlend::Normal;
        /// How much it changes the layers before it.
        opacity: f64 = 1.0, fraction();
        /// What is done to this layer alone, in order.
        filters: Vec<LayerFilter> = Vec::new(), max_items(limits::TEXTURE_FILTERS);
        /// Whether it is a part of the stack.
        enabled: bool = true;
    }
}

choice! {
    /// How a layer is combined with the layers before it.
    pub enum LayerBlend {
        /// Covers them.
        Normal = "normal",
        /// Adds to them.
        Add = "add",
        /// Takes its opacity away from theirs.
        Subtract = "subtract",
        /// Keeps them only where it is, as a mask does, and tints them.
        Multiply = "multiply",
        /// Keeps whichever is the brighter.
        Max = "max",
        /// Fades from them to it, by its `opacity`: at 0.5 the result is their average.
        Mix = "mix",
        /// Paints its colour on them, and leaves their opacity as it is.
        Inside = "inside",
    }
}

record! {
    /// A filled circle.
    pub struct DiscLayer {
        /// How far it reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// How far inward its edge fades. At 1 only its middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A circle's outline.
    pub struct RingLayer {
        /// The distance from its centre to the middle of its line.
        radius: f64 = 0.8, limits(0.0, 10.0);
        /// The width of its line.
        width: f64 = 0.1, limits(0.0, 10.0);
        /// How far inward its edge fades. At 1 only its middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A star.
    pub struct StarLayer {
        /// How many points it has.
        points: u32 = 5, count(2.0, 16.0, 256.0);
        /// How far it reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// How far out the notches between its points are, as a share of its radius.
        inner: f64 = 0.4, fraction();
        /// The width of a line along its edge, which is drawn in its place. Absent, it is filled.
        outline: Option<f64> = None, slider(0.0, 0.3), limits(0.0, 10.0);
        /// How far inward its edge fades. At 1 only its middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A regular polygon.
    pub struct PolygonLayer {
        /// How many sides it has.
        sides: u32 = 6, count(3.0, 12.0, 256.0);
        /// How far it reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// The width of a line along its edge, which is drawn in its place. Absent, it is filled.
        outline: Option<f64> = None, slider(0.0, 0.3), limits(0.0, 10.0);
        /// How far inward its edge fades. At 1 only its middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// Evenly spaced spikes.
    pub struct RaysLayer {
        /// How many rays there are.
        count: u32 = 12, count(1.0, 48.0, 256.0);
        /// How far it reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// A ray's width at the centre, from where it tapers to a point.
        width: f64 = 0.1, slider(0.0, 0.5), limits(0.0, 10.0);
        /// The most that a ray is shortened by chance, as a share of the radius.
        variation: f64 = 0.0, fraction();
        /// How far inward its edge fades. At 1 only its middle is solid.
        softness: f64 = 0.0, fraction();
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
    }
}

record! {
    /// A disc, less the same disc moved to the left.
    pub struct CrescentLayer {
        /// How far it reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// Its width where it is widest.
        width: f64 = 0.4, limits(0.0, 10.0);
        /// How far inward its edge fades. At 1 only its middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A fade along x.
    pub struct LinearRampLayer {
        /// Its value, from the left edge at 0 to the right edge at 1.
        curve: Keys = Keys::through([(0.0, 0.0), (1.0, 1.0)]), fraction();
    }
}

record! {
    /// A fade with distance from the centre.
    pub struct RadialRampLayer {
        /// Its value, from the centre at 0 to the middle of each edge at 1.
        curve: Keys = Keys::through([(0.0, 1.0), (1.0, 0.0)]), fraction();
    }
}

choice! {
    /// What noise looks like.
    pub enum LayerNoise {
        /// Clouds.
        Smooth = "smooth",
        /// Round lumps that meet in creases.
        Cellular = "cellular",
        /// Streaks along x, eight times as long as they are wide.
        Streaked = "streaked",
    }
}

record! {
    /// Noise that tiles.
    pub struct NoiseLayer {
        /// The kind of noise, which decides what it looks like.
        style: LayerNoise = LayerNoise::Smooth;
        /// How many of the largest lumps fit across the texture.
        cells: u32 = 4, count(1.0, 32.0, 256.0), aliases(&["frequency"]);
        /// Levels of detail, each twice as fine as the last.
        octaves: u32 = 3, count(1.0, 6.0, 6.0);
        /// How strong each level of detail is beside the last.
        roughness: f64 = 0.5, fraction();
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
    }
}

record! {
    /// The lines between irregular plates.
    pub struct CracksLayer {
        /// How many plates fit across the texture.
        cells: u32 = 4, count(1.0, 16.0, 256.0);
        /// A crack's width, as a share of a plate's.
        width: f64 = 0.06, slider(0.0, 0.3), fraction();
        /// How much the cracks thin out and break off.
        gaps: f64 = 0.0, fraction();
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
    }
}

record! {
    /// An image, stretched over the texture.
    pub struct ImageLayer {
        /// What the layer draws: a file, a built-in or an earlier texture. If that has variants or built-in cells,
        /// each variant of this texture takes the next.
        texture: Texture = Texture::default();
        /// Whether it repeats beyond its edges, instead of being clear there.
        repeat: bool = false;
        /// Whether it is made white, with its brightness as its opacity: for a picture on black.
        luminance: bool = false;
    }
}

impl TextureLayer {
    /// The most steps of [work](super::ProceduralTexture::work) that it takes for each pixel.
    pub(super) fn steps(&self) -> u32 {
        let own = match &self.kind {
            LayerKind::Disc(_) | LayerKind::Ring(_) | LayerKind::Crescent(_) => 2,
            LayerKind::LinearRamp(_) | LayerKind::RadialRamp(_) => 3,
            LayerKind::Star(_) | LayerKind::Polygon(_) | LayerKind::Rays(_) => 5,
            LayerKind::Noise(noise) if noise.style == LayerNoise::Cellular => 1 + 6 * noise.octaves,
            LayerKind::Noise(noise) => 1 + 3 * noise.octaves,
            LayerKind::Cracks(_) => 12,
            LayerKind::Image(_) => 16,
        };
        own + self.filters.iter().map(LayerFilter::steps).sum::<u32>()
    }
}
