//! The compiled material: all that drawing needs to know of a look, in one form for every back end.
//!
//! [`Material::new`] is the only place that interprets a look. Its matches are exhaustive, so a new
//! option does not compile until it has a meaning here. Shaders read the result as a [`MaterialTable`].
//! Whatever bakes it into an image calls [`Surface`], which is the shader's twin on the CPU.

mod data;
mod extension;
mod key;
mod layers;
mod part;
mod ramp;
mod style;
mod surface;
mod table;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use data::{InstanceData, StripData, SurfaceData};
pub use extension::{Extension, ExtensionParams, MeshMaterial, Opacity};
pub use key::{Features, MaterialKey};
pub use part::{Faces, Part, Pixels};
pub use ramp::Ramp;
pub(crate) use style::DrawnAs;
pub use style::{Mix, Style};
pub use surface::{CellGrid, Dissolve, NoiseSample, Shaded, Surface, Texel, TextureSource};
pub use table::{CONSTANTS, FragmentParams, MaterialParams, MaterialTable, ParamLayout, VertexParams};

use crate::Images;
use crate::model::{Blend, Builtin, Facing, Filter, MaterialKind, Smoke, Texture};

/// In pixels. Anything thinner would break up, so it is drawn this thick, and fainter for it.
pub(crate) const MIN_SPARK_PIXELS: f32 = 2.5;
pub(crate) const MIN_STRIP_PIXELS: f32 = 2.0;

/// A [`Style`], compiled. Cloning shares its images.
#[derive(Debug, Clone)]
pub struct Material {
    pub key: MaterialKey,
    pub blend: Blend,
    pub filter: Filter,
    pub surface: Surface,
    /// Whether each flipbook cell fades into the next.
    pub blends_cells: bool,
    /// Multiplies the light where the texture is solid.
    pub gain: f64,
    /// The distance over which it fades as it nears the scene's depth; 0 for a hard edge.
    pub soft_distance: f32,
    /// The distance over which it fades as it nears the camera.
    pub near_fade_distance: f32,
    pub is_fogged: bool,
    pub billboard: Billboard,
}

/// How a quad is placed and turned.
#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own, not a state")]
pub struct Billboard {
    pub facing: Facing,
    /// As [`Style::aligned`].
    pub is_aligned: bool,
    pub axis: Vec3,
    /// From (0, 0) at the quad's bottom left to (1, 1).
    pub pivot: Vec2,
    pub camera_offset: f32,
    /// A spark is never drawn thinner than `MIN_SPARK_PIXELS`, and seen end on it opens out to a dot.
    pub is_spark: bool,
    /// Whether it may leave the plane of its facing: it has an orientation, or is no flat shape.
    pub is_turned: bool,
    /// Whether it turns as `facing` says. If not, it is turned within the world's axes.
    pub is_flat: bool,
    /// How far it reaches to the front and back, as a share of its width.
    pub half_depth: f32,
}

impl Material {
    pub fn new(style: &Style) -> Self {
        let look = &style.look;
        let mut texture = texture_source(style);
        let mut cells = CellGrid::of(style);
        let mut blends_cells = look.flipbook.as_ref().is_some_and(|book| book.smooth);
        let mut dissolve =
            Dissolve { is_eroded: !look.erosion.is_zero(), is_smoke: false, grain: Smoke::default().grain };
        let mut spark_gain = None;
        match &look.material.kind {
            MaterialKind::Sprite => {}
            MaterialKind::Spark(spark) => spark_gain = Some(spark.gain),
            MaterialKind::Smoke(smoke) => {
                dissolve = Dissolve { is_smoke: true, grain: smoke.grain, ..dissolve }
            }
            MaterialKind::Mote => {
                texture = TextureSource::Builtin(Builtin::Circle);
                cells = CellGrid::WHOLE_BUILTIN;
                blends_cells = false;
            }
        }
        let surface = Surface {
            texture,
            cells,
            dissolve,
            ramp: Ramp::of(look).map(Arc::new),
            extension: Extension::new(style, dissolve).map(Arc::new),
        };
        Self {
            key: MaterialKey { mix: style.mix(), features: Features::of(&surface, blends_cells) },
            blend: look.blend,
            filter: look.filter,
            surface,
            blends_cells,
            gain: spark_gain.unwrap_or(1.0),
            soft_distance: look.soft as f32,
            near_fade_distance: look.near_fade as f32,
            is_fogged: look.is_fogged(),
            billboard: Billboard {
                facing: look.facing,
                is_aligned: style.aligned,
                axis: look.axis.to_array().map(|x| x as f32).into(),
                pivot: look.pivot.map(|share| share as f32).into(),
                camera_offset: look.camera_offset as f32,
                is_spark: spark_gain.is_some(),
                is_turned: style.drawn_as == DrawnAs::TurnedParticles || !look.geometry.is_flat(),
                is_flat: look.geometry.is_flat(),
                half_depth: style.model.as_ref().map_or(0.0, |model| model.half_depth),
            },
        }
    }

    /// What each instance is drawn as, unless that is a quad.
    pub fn mesh(&self) -> Option<&MeshMaterial> {
        self.surface.extension.as_ref()?.mesh.as_ref()
    }
}

fn texture_source(style: &Style) -> TextureSource {
    match &style.look.texture {
        Texture::Builtin(builtin) => TextureSource::Builtin(*builtin),
        Texture::File(_) | Texture::Procedural(_) => TextureSource::Image {
            image: style.image.clone().unwrap_or_else(|| Arc::clone(Images::placeholder())),
            is_premultiplied: style.look.blend == Blend::Premultiplied,
        },
    }
}
