//! The records that a draw list is made of, laid out to be uploaded as they are.

use bytemuck::{Pod, Zeroable};

use crate::growth::Growth;

/// One textured quad, in 32 bytes.
// Aligned, so that it is written by one store that never straddles two cache lines.
#[doc(alias("quad", "billboard"))]
#[repr(C, align(32))]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Instance {
    /// Where its pivot is, in the world.
    pub position: [f32; 2],
    /// Its full width and height. At 0 nothing is drawn, and below 0 it is mirrored about its pivot.
    pub size: [f32; 2],
    /// sRGB red, green and blue, and opacity, not premultiplied.
    pub color: [u8; 4],
    /// Anticlockwise, in 65536ths of a turn.
    pub rotation: u16,
    /// Multiplies the colour, in 256ths.
    pub intensity: u16,
    /// An index into [`DrawList::styles`](super::DrawList::styles).
    pub style: u16,
    /// The flipbook cell, in 256ths. The fraction is how much of the next cell shows; after the
    /// last cell comes the first.
    pub cell: u16,
    /// How much noise has eaten, in 65535ths.
    #[doc(alias = "dissolve")]
    pub erosion: u16,
    /// Where in the noise it is, in 1024ths of a noise cell. It starts anywhere, moves on for smoke,
    /// and wraps, so the noise must repeat after 64 cells.
    #[doc(alias = "noise phase")]
    pub drift: u16,
}

/// What an [`Instance`] needs besides in 3D.
#[doc(alias("3d"))]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Depth {
    /// The third coordinate of its position.
    pub z: f32,
    /// A unit vector: its velocity's direction if it faces or is aligned to that, or else its look's axis.
    pub direction: [f32; 3],
}

/// One side of one point of a trail, ribbon or beam.
///
/// It is drawn at `position + offset × side`, where `side` is the unit vector of
/// `toward the viewer × tangent`: in 2D, `(-tangent.y, tangent.x)`.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct StripVertex {
    /// The point on the strip's centre line.
    pub position: [f32; 3],
    /// Half the width: positive at the texture's top edge, negative at its bottom.
    pub offset: f32,
    /// A unit vector along the strip, toward its head.
    pub tangent: [f32; 3],
    /// Across and down the texture, in 65535ths.
    pub uv: [u16; 2],
    /// As [`Instance::color`].
    pub color: [u8; 4],
    /// As [`Instance::intensity`].
    pub intensity: u16,
    /// As [`Instance::style`].
    pub style: u16,
}

/// A quad in everyday units, for drawing things that are not simulated.
///
/// Build it with `..Default::default()`: later releases add fields.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    /// Where its pivot is.
    pub position: [f32; 3],
    /// Its full width and height.
    pub size: [f32; 2],
    /// Anticlockwise, in degrees.
    pub rotation: f32,
    /// sRGB red, green and blue, and opacity, from 0 to 1.
    pub color: [f32; 4],
    /// Multiplies the colour.
    pub intensity: f32,
    /// The flipbook cell.
    pub cell: f32,
    /// How much noise has eaten, from 0 to 1.
    pub erosion: f32,
    /// As [`Depth::direction`].
    pub direction: [f32; 3],
    #[doc(hidden)]
    pub growth: Growth,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            size: [1.0; 2],
            rotation: 0.0,
            color: [1.0; 4],
            intensity: 1.0,
            cell: 0.0,
            erosion: 0.0,
            direction: [0.0, 1.0, 0.0],
            growth: Growth::ROOM,
        }
    }
}

impl Instance {
    pub(crate) const STEPS_PER_DEGREE: f32 = 65536.0 / 360.0;
    pub(crate) const STEPS_PER_NOISE_CELL: f32 = 1024.0;

    /// The rotation in degrees, from 0 to 360.
    pub fn degrees(&self) -> f32 {
        f32::from(self.rotation) / Self::STEPS_PER_DEGREE
    }
}

impl Sprite {
    pub(super) fn pack(&self, style: u16) -> (Instance, Depth) {
        let [x, y, z] = self.position;
        let instance = Instance {
            position: [x, y],
            size: self.size,
            color: self.color.map(|channel| (channel * 255.0).round() as u8),
            rotation: (self.rotation * Instance::STEPS_PER_DEGREE).round() as i64 as u16,
            intensity: (self.intensity * 256.0).round() as u16,
            style,
            cell: (self.cell * 256.0) as u16,
            erosion: (self.erosion * 65535.0).round() as u16,
            drift: 0,
        };
        (instance, Depth { z, direction: self.direction })
    }
}
