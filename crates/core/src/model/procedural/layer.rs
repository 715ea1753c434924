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
        /// Noise, which still tiles when it is moved, rotated or scaled.
        Noise(own: NoiseLayer) = "noise",
        /// A network of cracks, which tiles like noise.
        Cracks(own: CracksLayer) = "cracks",
        /// An image file, a built-in texture or an earlier procedural texture.
        Image(own: ImageLayer) = "image",
    }
}

record! {
    /// One picture in a stack. It is white, with its value as its opacity. It is placed, filtered, coloured
    /// and then blended with the layers before it.
    pub struct TextureLayer(LayerKind) {
        /// The position of the layer's centre. The texture's edges are at -1 and 1, and +y is up.
        position: [f64; 2] = [0.0, 0.0], parts(&["x", "y"]), slider(-1.0, 1.0), limits(-100.0, 100.0);
        /// Rotates the layer anticlockwise around its centre.
        rotation: f64 = 0.0, angle();
        /// Stretches the layer along x and y, before it is rotated.
        scale: [f64; 2] = [1.0, 1.0], parts(&["x", "y"]), slider(0.1, 3.0), limits(0.01, 100.0);
        /// Tints this layer, by multiplying its colour.
        color: Rgb = Rgb::WHITE;
        /// How the layer is blended with the layers below it.
        blend: LayerBlend = LayerBlend::Normal;
        /// How strongly the layer affects the layers below it.
        opacity: f64 = 1.0, fraction();
        /// Filters applied to this layer only, in order.
        filters: Vec<LayerFilter> = Vec::new(), max_items(limits::TEXTURE_FILTERS);
        /// Whether the layer is drawn.
        enabled: bool = true;
    }
}

choice! {
    /// How a layer is combined with the layers before it.
    pub enum LayerBlend {
        /// The layer covers the layers below.
        Normal = "normal",
        /// The layer is added to the layers below.
        Add = "add",
        /// The layer's opacity is subtracted from the layers below, which cuts holes in them.
        Subtract = "subtract",
        /// The layer masks and tints the layers below.
        Multiply = "multiply",
        /// Each pixel shows the brighter of this layer and the layers below.
        Max = "max",
        /// Cross-fades from the layers below to this layer, by its `opacity`. At 0.5 the result is their
        /// average.
        Mix = "mix",
        /// The layer paints its colour on the layers below, without changing their opacity.
        Inside = "inside",
    }
}

record! {
    /// A filled circle.
    pub struct DiscLayer {
        /// How far the shape reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// How far inward the shape's edge fades. At 0 the edge is crisp; at 1 only the middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A circle's outline.
    pub struct RingLayer {
        /// The distance from the ring's centre to the middle of its line.
        radius: f64 = 0.8, limits(0.0, 10.0);
        /// The width of the ring's line.
        width: f64 = 0.1, limits(0.0, 10.0);
        /// How far inward the shape's edge fades. At 0 the edge is crisp; at 1 only the middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A star.
    pub struct StarLayer {
        /// How many points the star has.
        points: u32 = 5, count(2.0, 16.0, 256.0);
        /// How far the shape reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// The radius of the notches between the star's points, as a fraction of its `radius`.
        inner: f64 = 0.4, fraction();
        /// Draws only the shape's outline, with this width. If unset, it is filled.
        outline: Option<f64> = None, slider(0.0, 0.3), limits(0.0, 10.0);
        /// How far inward the shape's edge fades. At 0 the edge is crisp; at 1 only the middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A regular polygon.
    pub struct PolygonLayer {
        /// How many sides the polygon has.
        sides: u32 = 6, count(3.0, 12.0, 256.0);
        /// How far the shape reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// Draws only the shape's outline, with this width. If unset, it is filled.
        outline: Option<f64> = None, slider(0.0, 0.3), limits(0.0, 10.0);
        /// How far inward the shape's edge fades. At 0 the edge is crisp; at 1 only the middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// Evenly spaced spikes.
    pub struct RaysLayer {
        /// How many rays there are.
        count: u32 = 12, count(1.0, 48.0, 256.0);
        /// How far the shape reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// A ray's width at the centre, from where it tapers to a point.
        width: f64 = 0.1, slider(0.0, 0.5), limits(0.0, 10.0);
        /// Shortens each ray by a random amount, up to this fraction of the radius.
        variation: f64 = 0.0, fraction();
        /// How far inward the shape's edge fades. At 0 the edge is crisp; at 1 only the middle is solid.
        softness: f64 = 0.0, fraction();
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
    }
}

record! {
    /// A disc, less the same disc moved to the left.
    pub struct CrescentLayer {
        /// How far the shape reaches from its centre. At 1 it touches the texture's edges.
        radius: f64 = 0.9, limits(0.0, 10.0);
        /// The crescent's width at its widest point.
        width: f64 = 0.4, limits(0.0, 10.0);
        /// How far inward the shape's edge fades. At 0 the edge is crisp; at 1 only the middle is solid.
        softness: f64 = 0.0, fraction();
    }
}

record! {
    /// A fade along x.
    pub struct LinearRampLayer {
        /// The ramp's value, from the left edge at 0 to the right edge at 1.
        curve: Keys = Keys::through([(0.0, 0.0), (1.0, 1.0)]), fraction();
    }
}

record! {
    /// A fade with distance from the centre.
    pub struct RadialRampLayer {
        /// The ramp's value, from the centre at 0 to the middle of each edge at 1.
        curve: Keys = Keys::through([(0.0, 1.0), (1.0, 0.0)]), fraction();
    }
}

choice! {
    /// What noise looks like.
    pub enum NoiseKind {
        /// Soft, cloud-like noise.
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
        style: NoiseKind = NoiseKind::Smooth;
        /// How many of the largest lumps fit across the texture.
        cells: u32 = 4, count(1.0, 32.0, 256.0), aliases(&["frequency"]);
        /// The number of noise layers, each twice as fine as the last. More layers add detail.
        octaves: u32 = 3, count(1.0, 6.0, 6.0);
        /// The strength of each noise layer relative to the one before. Higher values look rougher.
        roughness: f64 = 0.5, fraction();
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
    }
}

record! {
    /// The lines between irregular plates.
    pub struct CracksLayer {
        /// How many cells between the cracks fit across the texture.
        cells: u32 = 4, count(1.0, 16.0, 256.0);
        /// The width of a crack, as a fraction of a cell's width.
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
        /// The image that the layer draws: a file, a built-in or an earlier procedural texture. If it has
        /// variants or built-in cells, each variant of this texture uses the next one.
        texture: Texture = Texture::default();
        /// Whether the image repeats beyond its edges. Otherwise the layer is transparent there.
        repeat: bool = false;
        /// Whether the image becomes white, with its brightness as its opacity. Use this for an image on a
        /// black background.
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
            LayerKind::Noise(noise) if noise.style == NoiseKind::Cellular => 1 + 6 * noise.octaves,
            LayerKind::Noise(noise) => 1 + 3 * noise.octaves,
            LayerKind::Cracks(_) => 12,
            LayerKind::Image(_) => 16,
        };
        own + self.filters.iter().map(LayerFilter::steps).sum::<u32>()
    }
}
