//! Pixel tests. They need a GPU driver; software Vulkan will do.

mod blending;
mod compute;
mod deep;
mod embedding;
mod light;
mod materials;
mod meshes;
mod presets;
mod quads;
mod stage;
mod strips;
mod textures;
