//! The engine that a frame is drawn in, and what it can do.

use glam::{Mat4, Vec3};

use super::{Switches, ViewParams};
use crate::ViewMatrices;
use crate::model::ColorSpace;

/// The game's own target, and how it is seen.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own, not a state")]
pub struct Host {
    /// With +y toward the top of the picture.
    pub camera: ViewMatrices,
    /// In pixels; neither side is 0.
    pub size: [u32; 2],
    /// Whether the target's first row is the bottom of the picture, as is usual in OpenGL.
    pub is_bottom_up: bool,
    /// What the numbers blended in the target stand for.
    pub color_space: ColorSpace,
    /// Whether 3D effects are tested against the target's depth. They are then drawn straight into it, and their
    /// glow and tone mapping are left to the game.
    pub has_depth_buffer: bool,
    /// Whether 2D effects are tested against it too, as planes in a 3D scene. They keep their glow and tone mapping.
    pub depth_tests_2d: bool,
    /// Whether the game can copy its target to a texture.
    pub has_scene_color: bool,
    /// Whether the game has the depth of its solid things in a texture.
    pub has_scene_depth: bool,
    /// Multiplies every particle's sRGB colour and opacity.
    pub tint: [f32; 4],
    /// The game's own fog, which takes the place of a 3D effect's.
    pub fog: Option<HostFog>,
}

/// Fog that goes by the depth in front of the camera, as most engines' does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HostFog {
    /// In the numbers that the target blends.
    pub color: [f32; 3],
    pub falloff: FogFalloff,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FogFalloff {
    /// A smoothstep from none at `near` to all at `far`.
    Smooth { near: f32, far: f32 },
    /// What is left of a colour is e to the power of -(density × depth)².
    ExponentialSquared { density: f32 },
}

impl HostFog {
    pub(super) fn switch(self) -> Switches {
        match self.falloff {
            FogFalloff::Smooth { .. } => Switches::SMOOTH_FOG,
            FogFalloff::ExponentialSquared { .. } => Switches::EXPONENTIAL_FOG,
        }
    }

    pub(super) fn applied_to(self, view: ViewParams) -> ViewParams {
        let [r, g, b] = self.color;
        let fog_range = match self.falloff {
            FogFalloff::Smooth { near, far } => [near, far],
            FogFalloff::ExponentialSquared { density } => [density, 0.0],
        };
        ViewParams { fog_color: [r, g, b, 1.0], fog_range, ..view }
    }
}

impl Host {
    /// The camera as the shader takes it, for which +y is always toward the first row.
    pub(super) fn camera_in_rows(&self) -> ViewMatrices {
        let flip = Mat4::from_scale(Vec3::new(1.0, if self.is_bottom_up { -1.0 } else { 1.0 }, 1.0));
        ViewMatrices { clip_from_view: (flip * self.camera.clip()).to_cols_array_2d(), ..self.camera }
    }
}

/// What cannot be drawn exactly by a host that cannot copy its target. The greater is the plainer to see.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortfall {
    /// An effect's colour space is not the host's, or it multiplies, screens or subtracts off screen.
    Blending,
    Distortion,
}
