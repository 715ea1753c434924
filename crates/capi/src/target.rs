//! What a game tells a draw list of its own render target.

use sparkloom_core::ViewMatrices;
use sparkloom_core::frame::Host;
use sparkloom_core::model::ColorSpace;

use crate::View;
use crate::error::{Failure, Outcome};
use crate::foreign::{finite, unused};

/// No GPU has larger textures.
const MAX_PIXELS: f32 = 65536.0;

/// What your game draws into, and what it can do with it.
#[repr(C)]
#[derive(Debug)]
pub struct Target {
    /// What it shows, with +y toward the top of the picture.
    pub view: View,
    /// A 2D engine's transform: where the world's x axis, y axis and origin fall, each in pixels right and down from
    /// the picture's top left.
    pub transform: [f32; 6],
    /// Multiplies the sRGB colour and the opacity of every particle.
    pub tint: [f32; 4],
    /// Whether `transform` is used instead of `view`, except for `view.pixels`.
    pub has_transform: bool,
    /// Whether `tint` is used.
    pub has_tint: bool,
    /// Whether its first row is the bottom of the picture, as is usual in OpenGL.
    pub is_bottom_up: bool,
    /// Whether the depth of `view.clip_from_view` runs from -1 to 1, as is usual in OpenGL, and not from 0 to 1.
    pub has_signed_depth: bool,
    /// Whether it blends linear light, as an sRGB or float format does, and not sRGB numbers.
    pub is_linear: bool,
    /// Whether 3D effects are tested against its depth buffer. They are then drawn straight into it, and their glow
    /// and tone mapping are left to your own.
    pub has_depth_buffer: bool,
    /// Whether you can copy it to a texture when a call asks. Distortion needs that, and so do some blends.
    pub has_scene_color: bool,
    /// Whether you have the depth of your opaque scene in a texture. The scene then hides 3D particles, and soft
    /// particles fade into it.
    pub has_scene_depth: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

impl Target {
    pub(crate) fn read(&self) -> Outcome<Host> {
        unused(&self.reserved)?;
        let (camera, pixels @ [width, height]) = (self.view.camera()?, self.view.pixels);
        if pixels.iter().any(|&side| side > MAX_PIXELS || side.fract() != 0.0) {
            return Err(Failure::argument(format_args!("`pixels` must be whole numbers up to {MAX_PIXELS}")));
        }
        let camera = if self.has_transform {
            ViewMatrices::from_transform(finite(self.transform, "`transform`")?, pixels)
        } else if self.has_signed_depth && self.view.has_matrices {
            camera.matrices(width / height).with_unsigned_depth()
        } else {
            camera.matrices(width / height)
        };
        Ok(Host {
            camera,
            size: pixels.map(|side| side as u32),
            is_bottom_up: self.is_bottom_up,
            color_space: if self.is_linear { ColorSpace::Linear } else { ColorSpace::Srgb },
            has_depth_buffer: self.has_depth_buffer,
            depth_tests_2d: false,
            has_scene_color: self.has_scene_color,
            has_scene_depth: self.has_scene_depth,
            tint: if self.has_tint {
                finite(self.tint, "`tint`")?.map(|part| part.max(0.0))
            } else {
                [1.0; 4]
            },
            fog: None,
        })
    }
}
