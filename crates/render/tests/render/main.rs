//! Pixel tests. They need a GPU driver; software Vulkan will do.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod atlas;
mod blending;
mod compute;
mod conformance;
mod crop;
mod deep;
mod distortion;
mod embedding;
mod geometry;
mod light;
mod materials;
mod meshes;
mod presets;
mod quads;
mod stage;
mod strips;
mod surfaces;
mod textures;
