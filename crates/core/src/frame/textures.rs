//! The textures of a frame, each under an id that lasts as long as it is needed.

use std::sync::{Arc, Weak};

use bytemuck::{cast_slice, cast_slice_mut};

use crate::material::{MaterialTable, Ramp, TextureSource};
use crate::model::Builtin;
use crate::{DrawList, Image};

/// The ids of the game's own textures: its copy of its target, and the depth of its solid things.
pub const SCENE_COLOR: u32 = 0;
pub const SCENE_DEPTH: u32 = 1;

/// Targets are kept for this many sizes of picture, each until it has gone unused for this many updates. So a game may
/// draw to several canvases, and resizing its window leaves nothing behind.
const PICTURE_SIZES: usize = 4;
const IDLE_UPDATES: u64 = 60;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TextureKind {
    /// The id is not in use, or is one of the game's own.
    #[default]
    None,
    /// Four bytes a pixel, with sides that are powers of two. It repeats, and has mipmaps that the engine makes.
    Image,
    /// Four floats a pixel, not filtered.
    Table,
    /// Drawn into, with four bytes a pixel. It is filtered, and clamped at its edges.
    ByteTarget,
    /// The same with four half floats.
    HalfFloatTarget,
}

#[derive(Debug, Default)]
pub struct Texture {
    /// It changes whenever anything else here does. 0 for one that has never been made.
    pub version: u64,
    pub kind: TextureKind,
    pub size: [u32; 2],
    /// Whether a target has a depth buffer.
    pub has_depth: bool,
    /// In words, to be aligned for floats.
    words: Vec<u32>,
    key: Key,
}

impl Texture {
    /// In rows from the top left. A target has none.
    pub fn pixels(&self) -> &[u8] {
        cast_slice(&self.words)
    }

    fn new(kind: TextureKind, size: [u32; 2], pixels: &[u8]) -> Self {
        let mut words =
            vec![0; (size[0] * size[1]) as usize * if kind == TextureKind::Table { 4 } else { 1 }];
        cast_slice_mut(&mut words)[..pixels.len()].copy_from_slice(pixels);
        Self { kind, size, words, ..Self::default() }
    }

    fn of_image(image: Image) -> Self {
        let padded = image.mipmaps().next().expect("an image is its own first level");
        Self::new(TextureKind::Image, [padded.width(), padded.height()], padded.rgba())
    }
}

/// What a texture holds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Key {
    #[default]
    Free,
    Games,
    Materials,
    Ramps,
    Builtins,
    Noise,
    /// An index into `Textures::images`.
    Image(usize),
    Target {
        role: Role,
        kind: TextureKind,
        picture: [u32; 2],
    },
}

/// What a target is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Where particles are blended.
    Light { has_depth: bool },
    /// The game's picture alone, as distortion has left it.
    Behind,
    /// What a distortion reads.
    Copy,
    /// A level of the [`GlowPyramid`](super::GlowPyramid).
    Glow(usize),
}

#[derive(Debug)]
pub(super) struct Textures {
    slots: Vec<Texture>,
    versions: u64,
    /// Each image, and whether it comes premultiplied. Its texture is freed once nothing else holds it.
    images: Vec<(Weak<Image>, bool)>,
    /// How many of the list's styles the table has.
    styles: usize,
    /// In the order of their tiles. Only those that have been drawn are there.
    builtins: Vec<Builtin>,
    /// Each size that has targets, with the update in which it was last drawn. The latest is the last.
    pictures: Vec<([u32; 2], u64)>,
}

impl Default for Textures {
    fn default() -> Self {
        let slots =
            [SCENE_COLOR, SCENE_DEPTH].map(|_| Texture { key: Key::Games, ..Texture::default() }).into();
        let (versions, images, styles, builtins, pictures) = Default::default();
        Self { slots, versions, images, styles, builtins, pictures }
    }
}

impl Textures {
    pub(super) fn all(&self) -> std::slice::Iter<'_, Texture> {
        self.slots.iter()
    }

    /// Frees what can no longer be used, and brings the material table up to date.
    pub(super) fn begin_frame(
        &mut self,
        list: &DrawList,
        has_new_styles: bool,
        picture: [u32; 2],
        update: u64,
    ) {
        self.pictures.retain(|&(size, last)| size != picture && update.saturating_sub(last) <= IDLE_UPDATES);
        self.pictures.drain(..self.pictures.len().saturating_sub(PICTURE_SIZES - 1));
        self.pictures.push((picture, update));
        for id in 0..self.slots.len() {
            let is_gone = match self.slots[id].key {
                Key::Image(index) => self.images[index].0.strong_count() == 0,
                Key::Target { picture, .. } => self.pictures.iter().all(|&(size, _)| size != picture),
                _ => false,
            };
            if is_gone {
                self.write(id, Key::Free, Texture::default());
            }
        }
        if std::mem::replace(&mut self.styles, list.styles().len()) != self.styles || has_new_styles {
            self.write_materials(list);
        }
    }

    /// The id of a texture that is there.
    pub(super) fn find(&self, key: Key) -> Option<u32> {
        self.slots.iter().position(|texture| texture.key == key).map(|id| id as u32)
    }

    pub(super) fn noise(&mut self) -> u32 {
        self.find(Key::Noise)
            .unwrap_or_else(|| self.set(Key::Noise, Texture::of_image(Image::noise().clone())))
    }

    /// An image, premultiplied; or if `is_raw` as it is, for one that already is.
    pub(super) fn image(&mut self, image: &Arc<Image>, is_raw: bool) -> u32 {
        let known =
            self.images.iter().position(|own| own.0.as_ptr() == Arc::as_ptr(image) && own.1 == is_raw);
        known.and_then(|index| self.find(Key::Image(index))).unwrap_or_else(|| {
            let free = self.images.iter().position(|(own, _)| own.strong_count() == 0);
            let index = free.unwrap_or(self.images.len());
            self.images.resize_with(self.images.len().max(index + 1), Default::default);
            self.images[index] = (Arc::downgrade(image), is_raw);
            let pixels = if is_raw { Image::clone(image) } else { image.premultiplied() };
            self.set(Key::Image(index), Texture::of_image(pixels))
        })
    }

    /// A target for a picture of the frame's size.
    pub(super) fn target(&mut self, role: Role, kind: TextureKind) -> u32 {
        let (picture, _) = *self.pictures.last().expect("a frame has begun");
        let key = Key::Target { role, kind, picture };
        self.find(key).unwrap_or_else(|| {
            let halvings = if let Role::Glow(level) = role { level + 1 } else { 0 };
            let size = picture.map(|side| side.div_ceil(1 << halvings));
            let has_depth = role == Role::Light { has_depth: true };
            self.set(key, Texture { kind, size, has_depth, ..Texture::default() })
        })
    }

    fn write_materials(&mut self, list: &DrawList) {
        let MaterialTable { mut params, ramps } = MaterialTable::new(list.materials());
        let tiles = self.builtins.len();
        for (params, material) in params.iter_mut().zip(list.materials()) {
            // A material with an extension has its texture to itself.
            if let (TextureSource::Builtin(builtin), None) =
                (&material.surface.texture, &material.surface.extension)
            {
                let known = self.builtins.iter().position(|own| own == builtin);
                params.fragment.texture_source = known.unwrap_or(self.builtins.len()) as f32;
                self.builtins.extend(known.is_none().then_some(*builtin));
            }
        }
        if self.builtins.len() != tiles {
            self.set(Key::Builtins, tiled(&self.builtins));
        }
        let rows = params.len().div_ceil(MaterialTable::MATERIALS_PER_ROW).max(1);
        let size = [MaterialTable::TEXELS_PER_ROW, rows].map(|side| side as u32);
        self.set(Key::Materials, Texture::new(TextureKind::Table, size, cast_slice(&params)));
        let size = [Ramp::WIDTH, ramps.len().next_power_of_two()].map(|side| side as u32);
        self.set(Key::Ramps, Texture::new(TextureKind::Image, size, ramps.as_flattened().as_flattened()));
    }

    /// Replaces the texture with this key, or adds it.
    fn set(&mut self, key: Key, texture: Texture) -> u32 {
        let id = self.find(key).or_else(|| self.find(Key::Free)).unwrap_or_else(|| {
            self.slots.push(Texture::default());
            self.slots.len() as u32 - 1
        });
        self.write(id as usize, key, texture);
        id
    }

    fn write(&mut self, id: usize, key: Key, texture: Texture) {
        self.versions += 1;
        self.slots[id] = Texture { version: self.versions, key, ..texture };
    }
}

/// The built-in textures side by side, in rows from the top left.
fn tiled(builtins: &[Builtin]) -> Texture {
    let side = Builtin::SIDE as usize;
    let columns = builtins.len().isqrt().next_power_of_two();
    let rows = builtins.len().div_ceil(columns).next_power_of_two();
    let mut texture =
        Texture::new(TextureKind::Image, [columns, rows].map(|count| (count * side) as u32), &[]);
    for (tile, builtin) in builtins.iter().enumerate() {
        for (y, line) in builtin.image().premultiplied().rgba().chunks(4 * side).enumerate() {
            let first = ((tile / columns * side + y) * columns + tile % columns) * side;
            cast_slice_mut(&mut texture.words[first..first + side]).copy_from_slice(line);
        }
    }
    texture
}
