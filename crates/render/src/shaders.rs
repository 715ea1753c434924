//! The source of the particle shaders.

/// Functions that take all they need as arguments, so that other shader languages can be generated from them.
pub(crate) const SHADING: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/params.wgsl"),
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/billboard.wgsl"),
    include_str!("shaders/material.wgsl"),
    include_str!("shaders/stages.wgsl"),
);

/// The same, for materials with an extension. It follows [`SHADING`].
pub(crate) const EXTENDED_SHADING: &str = concat!(
    include_str!("shaders/mesh.wgsl"),
    include_str!("shaders/extension.wgsl"),
    include_str!("shaders/extended_stages.wgsl")
);

/// What wgpu binds and calls.
pub(crate) const ENTRY_POINTS: &str = include_str!("shaders/particles.wgsl");
pub(crate) const EXTENDED_ENTRY_POINTS: &str = include_str!("shaders/extended_particles.wgsl");

#[cfg(test)]
mod generate;
#[cfg(test)]
mod tests;
