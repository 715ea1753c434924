//! Sparkloom's shader in the languages of other engines, for its plug-ins. It promises nothing to other Rust programs.
//!
//! `cargo xtask generate` writes each text from the renderer's WGSL and a wrapper in `templates`.

#![doc(hidden)]

/// For WebGL2 and OpenGL ES 3.
pub const GLSL_ES_300: &str = include_str!("../generated/sparkloom.es300.glsl");
/// For OpenGL 3.3.
pub const GLSL_330: &str = include_str!("../generated/sparkloom.330.glsl");
/// For Direct3D 11 and 12.
pub const HLSL: &str = include_str!("../generated/sparkloom.hlsl");
/// For LÖVE 11.
pub const LOVE: &str = include_str!("../generated/sparkloom.love.glsl");
/// For Godot 4, with its canvas and spatial stages.
pub const GODOT: &str = include_str!("../generated/sparkloom.gdshaderinc");
