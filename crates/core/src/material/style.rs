//! What all the quads of one emitter have in common.

use std::sync::Arc;

use crate::model::{Blend, Builtin, GeometryKind, Look, ParticleGeometry, Texture};
use crate::{Image, Images, Model, geometry};

/// How a batch is combined with what is behind it. Each needs a pipeline of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "blend state")]
pub enum Mix {
    /// Premultiplied "over". It serves the alpha and premultiplied blends, and additive, which writes alpha 0.
    Over,
    /// Darkens.
    Multiply,
    /// Lightens.
    Screen,
    /// Takes its colour away.
    Subtract,
    /// Shows what is behind it, shifted.
    Distort,
}

/// A look with its images and its model found.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[doc(alias = "material")]
pub struct Style {
    /// The look, with its effective flipbook filled in.
    pub look: Look,
    /// The user's image, or the placeholder for a missing one. `None` for a built-in texture.
    pub image: Option<Arc<Image>>,
    /// In 3D, whether a quad that faces the camera, or lies flat, measures its rotation from its
    /// [`Depth::direction`](crate::draw::Depth::direction).
    pub aligned: bool,
    /// The images of its mask, warp, dissolve and normal map.
    pub(crate) maps: [Option<Arc<Image>>; 4],
    /// The columns and rows of cells in each of those.
    pub(crate) map_grids: [[u32; 2]; 4],
    /// The triangles that each particle is drawn as, unless that is a quad.
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) drawn_as: DrawnAs,
    /// The least intensity of its emitter's particles, where that is known.
    pub(crate) least_intensity: f32,
}

/// What an emitter makes of a look, which the look itself does not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawnAs {
    Particles,
    /// With an orientation.
    TurnedParticles,
    Strips,
    Beams,
}

impl Style {
    /// Finds a look's images and model among `images`.
    pub fn new(look: &Look, images: &Images) -> Arc<Self> {
        Arc::new(Self::unshared(look, DrawnAs::Particles, images))
    }

    pub(crate) fn unshared(look: &Look, drawn_as: DrawnAs, images: &Images) -> Self {
        let mut look = look.clone();
        if drawn_as == DrawnAs::Beams {
            look.geometry = ParticleGeometry::default();
        }
        // The default texture is a round glow, which would be a blotch on any other shape.
        if look.texture == Texture::default() && look.uv.is_none() {
            look.texture = Texture::Builtin(match look.geometry.kind {
                GeometryKind::Quad if drawn_as != DrawnAs::Beams => Builtin::Soft,
                GeometryKind::Quad | GeometryKind::Ring(_) => Builtin::Beam,
                GeometryKind::Cylinder(_) | GeometryKind::Sphere(_) | GeometryKind::Model(_) => {
                    Builtin::Square
                }
            });
        }
        let variants = || images.variants(&look.texture).filter(|_| look.rect.is_none());
        look.flipbook = look.effective_flipbook().or_else(variants);
        let model = match &look.geometry.kind {
            GeometryKind::Model(model) => {
                Some(Arc::clone(images.model(&model.file).unwrap_or(Model::placeholder())))
            }
            _ => geometry::shape(&look.geometry).map(Arc::new),
        };
        let grid = |texture: &Texture| {
            let book = Look { texture: texture.clone(), ..Look::default() }.effective_flipbook();
            book.or_else(|| images.variants(texture)).map_or([1; 2], |book| [book.columns, book.rows])
        };
        Self {
            map_grids: look.maps().map(|map| map.map_or([1; 2], grid)),
            image: (!matches!(look.texture, Texture::Builtin(_))).then(|| images.resolve(&look.texture)),
            maps: look.maps().map(|map| map.map(|texture| images.resolve(texture))),
            aligned: false,
            model,
            drawn_as,
            least_intensity: 1.0,
            look,
        }
    }

    /// Reads a procedural texture from the effect's atlas, if it is there. One with a `rect` stays as it is, since that
    /// may reach outside it.
    pub(crate) fn use_atlas(&mut self, images: &Images) {
        let image = self.image.as_ref().filter(|_| self.look.rect.is_none());
        if let Some((atlas, rect)) = image.and_then(|image| images.in_atlas(image)) {
            (self.image, self.look.rect) = (Some(Arc::clone(atlas)), Some(rect.map(f64::from)));
        }
    }

    /// The pipeline that its blend needs.
    pub fn mix(&self) -> Mix {
        match self.look.blend {
            _ if !self.look.distortion.is_zero() => Mix::Distort,
            Blend::Subtract => Mix::Subtract,
            Blend::Alpha | Blend::Add | Blend::Premultiplied => Mix::Over,
            Blend::Multiply => Mix::Multiply,
            Blend::Screen => Mix::Screen,
        }
    }

    /// The width and height in pixels of the part of the image that one quad shows.
    pub fn cell_size(&self) -> [f64; 2] {
        let side = Builtin::SIDE;
        let whole = self.image.as_ref().map_or([side; 2], |image| [image.width(), image.height()]);
        let [width, height] =
            self.look.rect.map_or(whole.map(f64::from), |[_, _, width, height]| [width, height]);
        let [columns, rows] = self.look.flipbook.as_ref().map_or([1; 2], |book| [book.columns, book.rows]);
        [width / f64::from(columns), height / f64::from(rows)]
    }
}
