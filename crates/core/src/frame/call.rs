//! One draw call, in terms that every graphics interface has.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Switches, ViewParams};
use crate::material::ExtensionParams;

/// Indexed, instanced triangles. Neither side of them is culled.
#[derive(Debug, Clone, PartialEq)]
pub struct DrawCall {
    pub switches: Switches,
    /// The texture that it draws into. [`SCENE_COLOR`](super::SCENE_COLOR) stands for the game's own target.
    pub target: u32,
    /// Whether the game must first copy its target to its scene colour texture.
    pub copies_scene: bool,
    /// Whether the target is first cleared to zeros, and its depth to the far distance. Never the game's own.
    pub clears: bool,
    pub blend: BlendMode,
    pub depth: DepthMode,
    /// What is read for each vertex, and then any that are read beside it.
    pub vertex_buffers: [Option<u32>; 4],
    pub index_buffer: u32,
    pub indices: Range<u32>,
    pub instances: Range<u32>,
    /// By [`TextureSlot`].
    pub textures: [Option<u32>; TextureSlot::NAMES.len()],
    pub params: CallParams,
}

/// What is written, given the shader's output `s` and what is there, `d`. Unless it says otherwise, alpha is as for `Over`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlendMode {
    /// `s + d × (1 - s.alpha)`.
    Over,
    /// `d × s`.
    Multiply,
    /// `s + d × (1 - s)`.
    Screen,
    /// `d - s`.
    Subtract,
    /// As `Over`, but alpha stays as it is.
    OverColor,
    /// `s`, alpha too.
    Replace,
    /// Alpha is replaced, and colour stays as it is.
    ReplaceAlpha,
}

/// A pixel passes the test if it is no farther than the target's depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DepthMode {
    Ignore,
    Test,
    TestAndWrite,
}

/// `CallParams` in `portable.wgsl`. The shader takes it as one array of vectors, which every engine can set.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct CallParams {
    pub view: ViewParams,
    pub extension: ExtensionParams,
    pub tint: [f32; 4],
    /// What a pass covers: its left, top, right and bottom, as shares of its target.
    pub rectangle: [f32; 4],
    pub exposure: f32,
    pub threshold: f32,
    pub strength: f32,
    pub upsample_share: f32,
}

macro_rules! slots {
    ($($slot:ident = $name:literal,)+) => {
        /// The textures that the shader reads.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum TextureSlot { $($slot,)+ }

        impl TextureSlot {
            /// The name of each in the shader.
            pub const NAMES: [&str; [$($name),+].len()] = [$(concat!("sparkloom_", $name)),+];
        }
    };
}

slots! {
    Materials = "materials",
    Ramps = "ramps",
    Builtins = "builtins",
    Noise = "noise",
    Image = "image",
    RawImage = "raw_image",
    Mask = "mask",
    Warp = "warp",
    DissolveMap = "dissolve_map",
    NormalMap = "normal_map",
    SceneColor = "scene_color",
    SceneDepth = "scene_depth",
    Source = "source",
    Behind = "behind",
    Glow = "glow",
}

impl DrawCall {
    pub(super) fn bind(&mut self, slot: TextureSlot, texture: u32) {
        self.textures[slot as usize] = Some(texture);
    }
}
