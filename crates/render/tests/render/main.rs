//! Pixel tests. They need a GPU driver; software Vulkan will do.

mod blending;
mod stage;
