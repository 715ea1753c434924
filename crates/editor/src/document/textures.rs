//! Making a document's procedural textures: light ones at once, and for heavy ones a small draft, which stands in
//! until another thread has made them.

use sparkloom_core::model::{ImageLayer, LayerKind, ProceduralTexture, Texture, TextureLayer};
use sparkloom_core::{Effect, Images};

use super::Document;

/// The most [work](ProceduralTexture::work) that the window waits for: a few hundredths of a second.
const WORK_AT_ONCE: u64 = 8_000_000;

impl Document {
    /// The effect that [`Self::images`] are for, in which a texture that is still being made is smaller. Planning
    /// this makes no texture, where planning [`Self::effect`] would wait for all of them.
    pub(crate) fn playable_effect(&self) -> Effect {
        Effect { textures: self.generated.clone(), ..self.effect().clone() }
    }

    /// Makes the textures that `earlier` lacks, and gives whether all are at their full size.
    pub(super) fn generate_textures(&mut self, earlier: &Images) -> bool {
        let stale = self.stale_textures(earlier);
        let work: u64 = stale.iter().map(|&index| self.effect.textures[index].work()).sum();
        self.generated.clone_from(&self.effect.textures);
        if work > WORK_AT_ONCE {
            let scale = (WORK_AT_ONCE as f64 / work as f64).sqrt();
            for index in stale {
                let draft = &mut self.generated[index];
                draft.size = draft.size.map(|side| (side * scale).max(1.0));
            }
        }
        self.assets.generate(&self.playable_effect(), earlier);
        work <= WORK_AT_ONCE
    }

    /// The textures whose layers, or the images that those name, are not what `earlier` was made from.
    fn stale_textures(&self, earlier: &Images) -> Vec<usize> {
        let mut stale = Vec::new();
        for (index, texture) in self.effect.textures.iter().enumerate() {
            let has_new_source = sources(texture).any(|source| match source {
                Texture::File(path) => earlier.get(path) != self.images().get(path),
                Texture::Procedural(name) => {
                    self.effect.texture_index(name).is_some_and(|at| stale.contains(&at))
                }
                _ => false,
            });
            if has_new_source || !self.generated.contains(texture) {
                stale.push(index);
            }
        }
        stale
    }
}

/// The images that a texture's layers name.
pub(crate) fn sources(texture: &ProceduralTexture) -> impl Iterator<Item = &Texture> {
    texture.layers.iter().filter_map(|layer| match layer {
        TextureLayer { kind: LayerKind::Image(ImageLayer { texture, .. }), .. } => Some(texture),
        _ => None,
    })
}
