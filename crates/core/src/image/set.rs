//! The images, models and nested effects that an effect's paths stand for.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::atlas::Atlas;
use super::{Image, procedural};
use crate::Model;
use crate::model::{Effect, Flipbook, ProceduralTexture, Texture};
use crate::param::{Slot, walk};

/// Images, models and nested effects, by the paths that an effect gives for them. Cloning shares them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Images {
    files: BTreeMap<String, Arc<Image>>,
    models: BTreeMap<String, Arc<Model>>,
    effects: BTreeMap<String, Nested>,
    /// By name.
    generated: BTreeMap<String, Arc<Generated>>,
    atlas: Option<Arc<Atlas>>,
}

#[derive(Debug, Clone, PartialEq)]
struct Nested {
    effect: Arc<Effect>,
    /// The length of the file that it was read from; 0 if a game has built it.
    file_bytes: u64,
}

/// An effect that can be played has no NaN in it.
impl Eq for Nested {}

/// A procedural texture's pixels, with all that they depend on.
#[derive(Debug, PartialEq)]
struct Generated {
    texture: ProceduralTexture,
    /// The images that its layers name.
    sources: Vec<Arc<Image>>,
    image: Arc<Image>,
}

/// A checked texture has no NaN in it.
impl Eq for Generated {}

impl Images {
    /// Sets the image for a path.
    pub fn insert(&mut self, path: impl Into<String>, image: impl Into<Arc<Image>>) {
        self.files.insert(path.into(), image.into());
    }

    /// The image for a path, if there is one.
    pub fn get(&self, path: &str) -> Option<&Arc<Image>> {
        self.files.get(path)
    }

    /// Sets the model for a path.
    pub fn insert_model(&mut self, path: impl Into<String>, model: impl Into<Arc<Model>>) {
        self.models.insert(path.into(), model.into());
    }

    /// The model for a path, if there is one.
    pub fn model(&self, path: &str) -> Option<&Arc<Model>> {
        self.models.get(path)
    }

    /// Sets the effect for a path that a group plays. What that effect names in turn goes under its folder: if
    /// `fx/boom.json` names `puff.png`, that image's path is `fx/puff.png`.
    pub fn insert_effect(&mut self, path: impl Into<String>, effect: impl Into<Arc<Effect>>) {
        self.insert_effect_file(path.into(), effect.into(), 0);
    }

    pub(crate) fn insert_effect_file(&mut self, path: String, effect: Arc<Effect>, file_bytes: u64) {
        self.effects.insert(path, Nested { effect, file_bytes });
    }

    /// What an effect counts as toward [`NESTED_BYTES`](crate::limits::NESTED_BYTES).
    pub(crate) fn effect_bytes(&self, path: &str) -> u64 {
        self.effects.get(path).map_or(0, |nested| nested.file_bytes)
    }

    /// The effect for a path, if there is one.
    pub fn effect(&self, path: &str) -> Option<&Arc<Effect>> {
        Some(&self.effects.get(path)?.effect)
    }

    /// A texture's pixels. A missing image is a magenta chequerboard.
    pub fn resolve(&self, texture: &Texture) -> Arc<Image> {
        Arc::clone(self.find(texture).unwrap_or(Self::placeholder()))
    }

    pub(crate) fn find(&self, texture: &Texture) -> Option<&Arc<Image>> {
        match texture {
            Texture::Builtin(builtin) => Some(builtin.image()),
            Texture::File(path) => self.get(path),
            Texture::Procedural(name) => self.generated.get(name).map(|generated| &generated.image),
        }
    }

    /// The flipbook of a procedural texture that has several variants.
    pub(crate) fn variants(&self, texture: &Texture) -> Option<Flipbook> {
        let Texture::Procedural(name) = texture else { return None };
        self.generated.get(name)?.texture.flipbook()
    }

    /// Makes the procedural textures of an effect that has passed its checks. Those that are here already,
    /// from the same layers and images, are kept.
    #[doc(hidden)]
    pub fn generate(&mut self, effect: &Effect) {
        let mut earlier = std::mem::take(&mut self.generated);
        for texture in &effect.textures {
            let mut sources = Vec::new();
            walk(texture, &mut |_, _, slot| {
                if let Slot::Texture(source) = slot {
                    sources.push(self.resolve(source));
                }
            });
            let kept =
                earlier.remove(&texture.name).filter(|old| old.texture == *texture && old.sources == sources);
            let generated = kept.unwrap_or_else(|| {
                let image = Arc::new(procedural::generate(texture, self));
                Arc::new(Generated { texture: texture.clone(), sources, image })
            });
            self.generated.insert(texture.name.clone(), generated);
        }
        let sprites: Vec<_> =
            effect.procedural_sprites().map(|name| Arc::clone(&self.generated[name].image)).collect();
        let kept = self.atlas.take().filter(|atlas| atlas.is_made_of(&sprites));
        self.atlas = kept.or_else(|| Atlas::pack(&sprites).map(Arc::new));
    }

    /// The atlas that has a copy of this image, and the copy's left, top, width and height.
    pub(crate) fn in_atlas(&self, image: &Arc<Image>) -> Option<(&Arc<Image>, [u32; 4])> {
        let atlas = self.atlas.as_ref()?;
        Some((&atlas.image, atlas.rect(image)?))
    }

    /// Takes another set's procedural textures, for [`Self::generate`] to keep those that still hold.
    pub(crate) fn adopt_generated(&mut self, other: &Self) {
        self.generated.clone_from(&other.generated);
        self.atlas.clone_from(&other.atlas);
    }

    pub(crate) fn placeholder() -> &'static Arc<Image> {
        static PLACEHOLDER: LazyLock<Arc<Image>> = LazyLock::new(|| {
            let square =
                |x: u32, y: u32| if (x ^ y) & 16 == 0 { [255, 0, 255, 255] } else { [40, 0, 40, 255] };
            Arc::new(Image::from_fn(64, square))
        });
        &PLACEHOLDER
    }
}
