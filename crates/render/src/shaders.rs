//! The source of the shaders that draw.

/// Functions that take all they need as arguments, so that other shader languages can be generated from them.
const SHADING: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/params.wgsl"),
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/billboard.wgsl"),
    include_str!("shaders/material.wgsl"),
    include_str!("shaders/stages.wgsl"),
);

/// The same, for materials with an extension. It follows [`SHADING`].
const EXTENDED_SHADING: &str = concat!(
    include_str!("shaders/mesh.wgsl"),
    include_str!("shaders/extension.wgsl"),
    include_str!("shaders/extended_stages.wgsl")
);

/// What wgpu binds and calls.
const ENTRY_POINTS: &str = include_str!("shaders/particles.wgsl");
const EXTENDED_ENTRY_POINTS: &str = include_str!("shaders/extended_particles.wgsl");

const COLOR: &str = include_str!("shaders/color.wgsl");
const FULL_SCREEN: &str = include_str!("shaders/full_screen.wgsl");

/// The parts of each whole shader.
pub(crate) const PARTICLES: &[&str] = &[SHADING, ENTRY_POINTS];
pub(crate) const EXTENDED_PARTICLES: &[&str] =
    &[SHADING, EXTENDED_SHADING, ENTRY_POINTS, EXTENDED_ENTRY_POINTS];
pub(crate) const GROUND: &[&str] = &[COLOR, FULL_SCREEN, include_str!("shaders/ground.wgsl")];
pub(crate) const POST: &[&str] =
    &[COLOR, FULL_SCREEN, include_str!("shaders/light.wgsl"), include_str!("shaders/post.wgsl")];

#[cfg(test)]
mod generate;
#[cfg(test)]
mod tests;
