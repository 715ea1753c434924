//! The draw calls of a draw list, and the shader that they run.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use sparkloom_core::frame;

use crate::error::{Failure, c_string, guarded};

/// How a call is blended, given as its source and destination factors. Unless it says otherwise, those of alpha are
/// 1, and 1 - source alpha. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum BlendMode {
    /// 1, and 1 - source alpha.
    Over,
    /// 0, and source colour.
    Multiply,
    /// 1, and 1 - source colour.
    Screen,
    /// -1, and 1: the source is subtracted from the destination.
    Subtract,
    /// As `OVER`, but alpha is not written.
    OverColor,
    /// 1 and 0, for alpha too.
    Replace,
    /// As `REPLACE`, but only alpha is written.
    ReplaceAlpha,
}

/// What a call does with its target's depth. A pixel passes the test if it is no farther away.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum DepthMode {
    /// The call neither tests nor writes depth.
    Ignore,
    /// The call tests depth, and does not write it.
    Test,
    /// The call tests and writes depth.
    TestAndWrite,
}

/// A texture that a call reads.
#[repr(C)]
#[derive(Debug)]
pub struct Binding {
    /// The shader's name for it.
    pub name: *const c_char,
    /// Its register in HLSL, which also makes a good texture unit. It is below 16.
    pub slot: u32,
    /// Its id.
    pub texture: u32,
}

/// Indexed, instanced triangles. Draw them with face culling off.
#[repr(C)]
#[derive(Debug)]
pub struct DrawCall {
    /// The key under which to cache the compiled shader. A world numbers its programs from 0.
    pub program: u32,
    /// The lines that go before `sparkloom_shader`'s text to make that program.
    pub defines: *const c_char,
    /// The id of the texture that it draws into, with a viewport of all of it.
    pub target: u32,
    /// Whether you must first copy your own target to your scene colour texture.
    pub copies_scene: bool,
    /// Whether its target is first cleared to zeros, and its depth to the far plane. Never true for your own target.
    pub clears: bool,
    /// How it is blended.
    pub blend: BlendMode,
    /// What it does with depth.
    pub depth: DepthMode,
    /// The ids of the buffers that its attributes are in. The first has an item for each vertex.
    pub vertex_buffers: *const u32,
    /// The number of items in `vertex_buffers`.
    pub vertex_buffer_count: usize,
    /// The id of the buffer that its indices are in.
    pub index_buffer: u32,
    /// The first index that the call draws.
    pub first_index: u32,
    /// The number of indices that the call draws.
    pub index_count: u32,
    /// The first item that the call reads from each per-instance buffer.
    pub first_instance: u32,
    /// How many instances it draws; at least 1.
    pub instance_count: u32,
    /// The textures that it reads.
    pub bindings: *const Binding,
    /// The number of items in `bindings`.
    pub binding_count: usize,
    /// For the shader's `sparkloom_params`: vectors of four floats.
    pub params: *const f32,
    /// How many vectors there are.
    pub param_count: usize,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// The languages of the shader.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum Language {
    /// GLSL 3.30, for OpenGL.
    Glsl,
    /// GLSL ES 3.00, for OpenGL ES and WebGL2.
    GlslEs,
    /// For Direct3D 11 and 12.
    Hlsl,
    /// For LÖVE 11.
    Love,
}

/// The text of the shader in a `SparkloomLanguage`, or NULL on failure. Its first lines say how to compile it. It lasts
/// as long as the program.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_shader(language: u32) -> *const c_char {
    use sparkloom_shaders::{GLSL_330, GLSL_ES_300, HLSL, LOVE};
    const TEXTS: [&str; 4] = [GLSL_330, GLSL_ES_300, HLSL, LOVE];
    static ENDED: [OnceLock<CString>; TEXTS.len()] = [const { OnceLock::new() }; _];
    guarded(|| {
        let found = TEXTS.iter().zip(&ENDED).nth(language as usize);
        let (text, ended) =
            found.ok_or_else(|| Failure::argument(format_args!("{language} is not a language")))?;
        Ok(ended.get_or_init(|| c_string(text)).as_ptr())
    })
}

impl From<frame::BlendMode> for BlendMode {
    fn from(mode: frame::BlendMode) -> Self {
        match mode {
            frame::BlendMode::Over => Self::Over,
            frame::BlendMode::Multiply => Self::Multiply,
            frame::BlendMode::Screen => Self::Screen,
            frame::BlendMode::Subtract => Self::Subtract,
            frame::BlendMode::OverColor => Self::OverColor,
            frame::BlendMode::Replace => Self::Replace,
            frame::BlendMode::ReplaceAlpha => Self::ReplaceAlpha,
        }
    }
}

impl From<frame::DepthMode> for DepthMode {
    fn from(mode: frame::DepthMode) -> Self {
        match mode {
            frame::DepthMode::Ignore => Self::Ignore,
            frame::DepthMode::Test => Self::Test,
            frame::DepthMode::TestAndWrite => Self::TestAndWrite,
        }
    }
}
