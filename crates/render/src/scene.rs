//! What a picture shows, and what it is drawn into.

use std::sync::Arc;

use sparkloom_core::model::{ColorSpace, Fog, Glow, Rgb, ToneMap};
use sparkloom_core::{Camera, Effect, Image};

use crate::pipelines::Output;

/// Everything about a picture but its particles. A [`Renderer`](crate::Renderer) uses the size,
/// the camera, the fog and `overdraw`; the rest is for a [`Canvas`](crate::Canvas).
///
/// Start from [`Scene::new`], and set the fields that should differ.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// Where it is seen from.
    pub camera: Camera,
    /// What is behind the particles; absent, nothing. Glow and tone mapping leave it as it is.
    pub background: Option<Rgb>,
    /// An image behind the particles, on the background or else on black. Distortion bends it.
    pub backdrop: Option<Backdrop>,
    /// Whether a camera with perspective sees a grid at y = 0, which hides what is under it.
    pub ground: bool,
    /// Whether to show, in place of the particles, how many cover each pixel: 1 is blue, 4 green,
    /// 16 yellow, 64 red and 256 white.
    pub overdraw: bool,
    /// Shows, in place of the particles, how far distortion shifts each pixel. A red or green of 255 is this many
    /// pixels right or down, and one of 128 is none.
    #[doc(hidden)]
    pub offsets: Option<u32>,
    /// Where colours are blended.
    pub color_space: ColorSpace,
    /// Light that bleeds from the brightest parts.
    pub glow: Option<Glow>,
    /// How light brighter than white is brought back into range.
    pub tone_map: ToneMap,
    /// Multiplies all light before tone mapping.
    pub exposure: f64,
    /// Haze that takes over with distance from a camera with perspective.
    pub fog: Option<Fog>,
}

/// An image behind the particles, such as a screenshot of a game.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Backdrop {
    /// Its pixels, which stay hard where it is magnified.
    pub image: Arc<Image>,
    /// Its left, top, width and height, as shares of the picture's.
    pub rect: [f32; 4],
}

impl Backdrop {
    /// Stretched over the whole picture.
    pub fn new(image: impl Into<Arc<Image>>) -> Self {
        Self { image: image.into(), rect: [0.0, 0.0, 1.0, 1.0] }
    }
}

impl Scene {
    /// A transparent picture with the effect's own light settings.
    pub fn new(effect: &Effect, size: [u32; 2], camera: Camera) -> Self {
        Self {
            size,
            camera,
            background: None,
            backdrop: None,
            offsets: None,
            ground: false,
            overdraw: false,
            color_space: effect.blend_space(),
            glow: effect.glow.clone(),
            tone_map: effect.tone_map,
            exposure: effect.exposure,
            fog: effect.fog.clone(),
        }
    }

    /// The width over the height.
    pub fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    pub(crate) fn output(&self) -> Output {
        if self.overdraw { Output::Overdraw } else { self.offsets.map_or(Output::Color, Output::Offsets) }
    }

    /// The backdrop, if it will show.
    pub(crate) fn shown_backdrop(&self) -> Option<&Backdrop> {
        self.backdrop.as_ref().filter(|_| self.output() == Output::Color)
    }

    /// The colour behind all else, unless the picture is transparent.
    pub(crate) fn base_color(&self) -> Option<Rgb> {
        self.background.or(self.backdrop.as_ref().map(|_| Rgb::BLACK))
    }

    /// The glow, if it will show.
    pub(crate) fn shown_glow(&self) -> Option<&Glow> {
        self.glow.as_ref().filter(|glow| glow.is_visible() && !self.overdraw)
    }

    /// Whether the blended numbers are the picture, with nothing more to do.
    pub(crate) fn is_plain(&self) -> bool {
        match self.output() {
            Output::Color => {
                self.color_space == ColorSpace::Srgb
                    && self.shown_glow().is_none()
                    && self.tone_map == ToneMap::None
                    && self.exposure == 1.0
            }
            Output::Overdraw => false,
            Output::Offsets(_) => true,
        }
    }
}

/// The render pass that a [`Renderer`](crate::Renderer) will paint into. Start from [`Target::new`].
///
/// ```
/// use sparkloom_render::Target;
/// use sparkloom_render::wgpu::{CompareFunction, TextureFormat};
///
/// let mut target = Target::new(TextureFormat::Rgba16Float);
/// target.depth_test = Some((TextureFormat::Depth32Float, CompareFunction::Less));
/// assert_eq!(target.color_space, sparkloom_core::model::ColorSpace::Linear);
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Target {
    /// The format of its one colour attachment.
    pub format: wgpu::TextureFormat,
    /// What the numbers blended there stand for.
    pub color_space: ColorSpace,
    /// Its samples per pixel.
    pub samples: u32,
    /// The format of its depth attachment, and the test that particles must pass.
    pub depth_test: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
    /// The depth of solid things, which hide particles and which `soft` ones fade into: a view of
    /// the depth aspect, with one sample, of any size. The pass may have it attached only read-only.
    pub depth: Option<wgpu::TextureView>,
    /// Whether the solid pixels of opaque meshes write to the depth attachment, and so hide each other. Nothing
    /// else ever does.
    pub writes_depth: bool,
    /// What is behind the particles, for distortion to bend: a copy of the picture so far, in the numbers that the
    /// pass blends. It has one sample, can be filtered, and may be of any size. Without it, distortion is not drawn.
    pub scene_color: Option<wgpu::TextureView>,
    /// Whether the pass's alpha is part of the picture, and must be shifted with its colours.
    pub(crate) distorts_alpha: bool,
}

impl Target {
    /// A pass with one sample and no depth. An sRGB or float format is taken to hold linear light.
    pub fn new(format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let is_linear = format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        let color_space = if is_linear { ColorSpace::Linear } else { ColorSpace::Srgb };
        Self {
            format,
            color_space,
            samples: 1,
            depth_test: None,
            depth: None,
            writes_depth: false,
            scene_color: None,
            distorts_alpha: false,
        }
    }
}
