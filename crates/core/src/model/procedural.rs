//! Images that an effect makes for itself, from layers.

use super::Flipbook;
use crate::param::record;

record! {
    /// An image made from a stack of layers.
    pub struct ProceduralTexture {
        /// Unique among the effect's textures.
        name: String = "texture".to_owned(), required();
    }
}

impl ProceduralTexture {
    /// How its variants are laid out, if it has several.
    pub fn flipbook(&self) -> Option<Flipbook> {
        None
    }
}
