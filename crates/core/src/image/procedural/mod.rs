//! Making an effect's procedural textures.

use super::{Image, Images};
use crate::model::ProceduralTexture;

/// The texture must have passed its checks. `images` has all that its layers name.
pub(super) fn generate(_texture: &ProceduralTexture, _images: &Images) -> Image {
    Image::clone(Images::placeholder())
}
