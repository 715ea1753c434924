//! What a renderer needs to know of a material to choose a pipeline for it.

use super::{Mix, Surface, TextureSource};

/// Materials with one `mix` can share a draw call, whose features are then those of them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaterialKey {
    pub mix: Mix,
    pub features: Features,
}

/// The optional parts of the shader. Those that a batch does not use are compiled out, as a software
/// driver runs both sides of every branch. A material that does not use one looks the same either way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features(pub(crate) u32);

impl Features {
    /// Samples the batch's image, with its colours multiplied by its alpha on upload.
    pub const IMAGE: Self = Self(1);
    /// Samples the batch's image as it is, since it comes premultiplied.
    pub const RAW_IMAGE: Self = Self(1 << 1);
    pub const CELL_BLENDING: Self = Self(1 << 2);
    /// Samples the noise texture, for erosion or smoke.
    pub const DISSOLVE: Self = Self(1 << 3);
    pub const REMAP: Self = Self(1 << 4);
    // Only a material with an extension has those from here on.
    /// Some texture repeats, and so is filtered across its seam.
    pub const REPEAT: Self = Self(1 << 5);
    pub const MASK: Self = Self(1 << 6);
    pub const WARP: Self = Self(1 << 7);
    pub const DISSOLVE_MAP: Self = Self(1 << 8);
    pub const NORMAL_MAP: Self = Self(1 << 9);
    pub const CUTOFF: Self = Self(1 << 10);
    pub const OUTLINE: Self = Self(1 << 11);
    pub const LIGHTING: Self = Self(1 << 12);
    pub const RIM: Self = Self(1 << 13);

    /// Each, with the name of its switch in the shader.
    pub const ALL: [(&str, Self); 14] = [
        ("IMAGE", Self::IMAGE),
        ("RAW_IMAGE", Self::RAW_IMAGE),
        ("CELL_BLENDING", Self::CELL_BLENDING),
        ("DISSOLVE", Self::DISSOLVE),
        ("REMAP", Self::REMAP),
        ("REPEAT", Self::REPEAT),
        ("MASK", Self::MASK),
        ("WARP", Self::WARP),
        ("DISSOLVE_MAP", Self::DISSOLVE_MAP),
        ("NORMAL_MAP", Self::NORMAL_MAP),
        ("CUTOFF", Self::CUTOFF),
        ("OUTLINE", Self::OUTLINE),
        ("LIGHTING", Self::LIGHTING),
        ("RIM", Self::RIM),
    ];

    pub(super) fn of(surface: &Surface, blends_cells: bool) -> Self {
        let texture = match surface.texture {
            TextureSource::Builtin(_) => Self::default(),
            TextureSource::Image { is_premultiplied: false, .. } => Self::IMAGE,
            TextureSource::Image { is_premultiplied: true, .. } => Self::RAW_IMAGE,
        };
        texture
            .with(surface.extension.as_ref().map(|extension| extension.features).unwrap_or_default())
            .with_if(blends_cells, Self::CELL_BLENDING)
            .with_if(surface.dissolve.uses_noise(), Self::DISSOLVE)
            .with_if(surface.ramp.is_some(), Self::REMAP)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn with_if(self, is_used: bool, other: Self) -> Self {
        if is_used { self.with(other) } else { self }
    }
}
