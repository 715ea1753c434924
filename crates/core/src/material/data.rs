//! What each particle or strip vertex tells the shader of a material with an extension.
//! These are laid out to be uploaded as they are.

use bytemuck::{Pod, Zeroable};

/// What all geometry has.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct SurfaceData {
    /// How far the texture, mask, warp and dissolve have moved right and up, in textures.
    pub uv_offsets: [[f32; 2]; 4],
    /// In the world's lengths.
    pub distortion: f32,
    /// The outline's width, in the world's lengths.
    pub outline: f32,
}

/// What an [`Instance`](crate::draw::Instance) needs besides.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct InstanceData {
    pub surface: SurfaceData,
    /// A ring's inner radius, as a share of its outer one.
    pub inner: f32,
    pub padding: f32,
    /// A unit quaternion that turns it after its rotation: within its facing's axes if it is flat, or else
    /// within the world's.
    pub orientation: [f32; 4],
}

impl InstanceData {
    pub const NEUTRAL: Self = Self {
        surface: SurfaceData { uv_offsets: [[0.0; 2]; 4], distortion: 0.0, outline: 0.0 },
        inner: 0.0,
        padding: 0.0,
        orientation: [0.0, 0.0, 0.0, 1.0],
    };
}

/// What a [`StripVertex`](crate::draw::StripVertex) needs besides.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct StripData {
    pub surface: SurfaceData,
    /// From 0 to 1.
    pub erosion: f32,
    /// In cells of noise.
    pub noise_phase: f32,
    /// The flipbook cell. Its fraction is how much of the next one shows.
    pub cell: f32,
}
