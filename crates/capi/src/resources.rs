//! The textures and buffers of a draw list.

use std::ffi::{CString, c_char, c_void};

use sparkloom_core::frame;

use crate::error::c_string;

/// What a texture is. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum TextureKind {
    /// The id is not in use, so free your texture for it.
    None,
    /// Four bytes a pixel, not an sRGB format. Its sides are powers of two. Make its mipmaps; it is trilinear, and repeats.
    Image,
    /// The material table: four 32-bit floats a pixel, not filtered.
    Table,
    /// To be drawn into: four bytes a pixel, not an sRGB format. It is filtered, and clamped at its edges.
    ByteTarget,
    /// The same with four 16-bit floats.
    HalfFloatTarget,
}

/// The ids of two textures that your game supplies. Their rows are in the same order as your target's.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum OwnTexture {
    /// As a call's target, this id means your own render target. As a texture, it means your latest copy of that
    /// target, filtered.
    SceneColor,
    /// The depth of your opaque scene, in its red channel.
    SceneDepth,
}

const _: () = assert!(
    OwnTexture::SceneColor as u32 == frame::SCENE_COLOR
        && OwnTexture::SceneDepth as u32 == frame::SCENE_DEPTH
);

/// A texture that draw calls read or draw into.
#[repr(C)]
#[derive(Debug)]
pub struct GpuTexture {
    /// Recreate the texture whenever this number differs from the last that you saw for its id. Start from 0.
    pub version: u64,
    /// What it is.
    pub kind: TextureKind,
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// Whether a target needs a depth buffer, of 24 bits or more.
    pub has_depth: bool,
    /// To be uploaded as they are, first row first. NULL for a target.
    pub pixels: *const c_void,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// What a buffer holds. The first six are always there, with these numbers as their ids. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum BufferKind {
    /// 32 bytes for each particle that is drawn as a quad or a mesh.
    Instances,
    /// More data for each of those particles, in 3D.
    Depths,
    /// More data for each of those particles, for materials with uvs, masks, meshes and the like.
    InstanceData,
    /// The vertices of trails, ribbons and beams.
    StripVertices,
    /// More data for each strip vertex, for such materials.
    StripData,
    /// 32-bit indices of strip vertices.
    StripIndices,
    /// The vertices of a quad, ring, cylinder, sphere or model.
    ModelVertices,
    /// 32-bit indices of those vertices.
    ModelIndices,
}

/// How an attribute's numbers are stored. The shader reads each as a float.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum NumberFormat {
    /// As 32-bit floats.
    Float32,
    /// As bytes, read as fractions of 255.
    Unorm8,
    /// As 16-bit numbers, read as fractions of 65535.
    Unorm16,
}

/// One input of the vertex shader.
#[repr(C)]
#[derive(Debug)]
pub struct Attribute {
    /// Its name in GLSL.
    pub name: *const c_char,
    /// Its location in GLSL, and its TEXCOORD index in HLSL. It is below 16.
    pub location: u32,
    /// How its numbers are stored.
    pub format: NumberFormat,
    /// The number of components, from 1 to 4.
    pub components: u32,
    /// Where it is in an item, in bytes.
    pub offset: u32,
}

/// Vertices, instances or indices. They are the world's own, and have not been copied.
#[repr(C)]
#[derive(Debug)]
pub struct Buffer {
    /// Upload the buffer whenever this number differs from the last that you saw for its id. Start from 0.
    pub version: u64,
    /// What it holds.
    pub kind: BufferKind,
    /// Whether it has an item for each instance, and not for each vertex.
    pub is_per_instance: bool,
    /// The first item.
    pub items: *const c_void,
    /// The number of items, which may be 0.
    pub count: usize,
    /// The size of an item, in bytes.
    pub stride: usize,
    /// What an item is made of, in order and with no gaps. Indices have none.
    pub attributes: *const Attribute,
    /// The number of items in `attributes`.
    pub attribute_count: usize,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

impl GpuTexture {
    pub(crate) fn new(texture: &frame::Texture) -> Self {
        let (pixels, [width, height]) = (texture.pixels(), texture.size);
        Self {
            version: texture.version,
            kind: match texture.kind {
                frame::TextureKind::None => TextureKind::None,
                frame::TextureKind::Image => TextureKind::Image,
                frame::TextureKind::Table => TextureKind::Table,
                frame::TextureKind::ByteTarget => TextureKind::ByteTarget,
                frame::TextureKind::HalfFloatTarget => TextureKind::HalfFloatTarget,
            },
            width,
            height,
            has_depth: texture.has_depth,
            pixels: if pixels.is_empty() { std::ptr::null() } else { pixels.as_ptr().cast() },
            reserved: [0; _],
        }
    }
}

/// The attributes of one kind of buffer as C reads them, with the names that they point to.
pub(crate) struct Layout {
    pub(crate) kind: frame::BufferKind,
    attributes: Vec<Attribute>,
    _names: Vec<CString>,
}

impl Layout {
    pub(crate) fn new(kind: frame::BufferKind) -> Self {
        let names: Vec<_> = kind.attributes().iter().map(|attribute| c_string(attribute.name)).collect();
        let attributes = kind.attributes().iter().zip(&names).scan(0, |end, (attribute, name)| {
            let offset = std::mem::replace(end, *end + attribute.bytes() as u32);
            let format = match attribute.format {
                frame::NumberFormat::Float32 => NumberFormat::Float32,
                frame::NumberFormat::Unorm8 => NumberFormat::Unorm8,
                frame::NumberFormat::Unorm16 => NumberFormat::Unorm16,
            };
            let frame::Attribute { location, components, .. } = *attribute;
            Some(Attribute { name: name.as_ptr(), location, format, components, offset })
        });
        Self { kind, attributes: attributes.collect(), _names: names }
    }
}

impl Buffer {
    pub(crate) fn new(frame::Buffer { kind, version, bytes }: frame::Buffer<'_>, layout: &Layout) -> Self {
        Self {
            version,
            kind: match kind {
                frame::BufferKind::Instances => BufferKind::Instances,
                frame::BufferKind::Depths => BufferKind::Depths,
                frame::BufferKind::InstanceData => BufferKind::InstanceData,
                frame::BufferKind::StripVertices => BufferKind::StripVertices,
                frame::BufferKind::StripData => BufferKind::StripData,
                frame::BufferKind::StripIndices => BufferKind::StripIndices,
                frame::BufferKind::ModelVertices => BufferKind::ModelVertices,
                frame::BufferKind::ModelIndices => BufferKind::ModelIndices,
            },
            is_per_instance: kind.is_per_instance(),
            items: if bytes.is_empty() { std::ptr::null() } else { bytes.as_ptr().cast() },
            count: bytes.len() / kind.stride(),
            stride: kind.stride(),
            attributes: layout.attributes.as_ptr(),
            attribute_count: layout.attributes.len(),
            reserved: [0; _],
        }
    }
}
