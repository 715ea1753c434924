//! What all the quads of one emitter have in common.

use std::sync::Arc;

use crate::model::{Blend, Look, Texture};
use crate::{Image, Images};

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
}

/// A look with its image found.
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
}

impl Style {
    /// Finds a look's image among `images`.
    pub fn new(look: &Look, images: &Images) -> Arc<Self> {
        Arc::new(Self::unshared(look, images))
    }

    pub(crate) fn unshared(look: &Look, images: &Images) -> Self {
        let image = (!matches!(look.texture, Texture::Builtin(_))).then(|| images.resolve(&look.texture));
        let variants = || images.variants(&look.texture).filter(|_| look.rect.is_none());
        Self {
            look: Look { flipbook: look.effective_flipbook().or_else(variants), ..look.clone() },
            image,
            aligned: false,
        }
    }

    /// The pipeline that its blend needs.
    pub fn mix(&self) -> Mix {
        match self.look.blend {
            Blend::Alpha | Blend::Add | Blend::Premultiplied => Mix::Over,
            Blend::Multiply => Mix::Multiply,
            Blend::Screen => Mix::Screen,
        }
    }

    /// The width and height in pixels of the part of the image that one quad shows.
    pub fn cell_size(&self) -> [f64; 2] {
        let side = crate::model::Builtin::SIDE;
        let whole = self.image.as_ref().map_or([side; 2], |image| [image.width(), image.height()]);
        let [width, height] =
            self.look.rect.map_or(whole.map(f64::from), |[_, _, width, height]| [width, height]);
        let [columns, rows] = self.look.flipbook.as_ref().map_or([1; 2], |book| [book.columns, book.rows]);
        [width / f64::from(columns), height / f64::from(rows)]
    }
}
