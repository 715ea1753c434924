//! The source of the particle shaders.

/// Functions that take all they need as arguments, so that other shader languages can be generated from them.
pub(crate) const SHADING: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/params.wgsl"),
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/billboard.wgsl"),
    include_str!("shaders/material.wgsl"),
);

/// What wgpu binds and calls.
pub(crate) const ENTRY_POINTS: &str = include_str!("shaders/particles.wgsl");

#[cfg(test)]
mod generate;
#[cfg(test)]
mod tests;
