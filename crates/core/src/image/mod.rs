//! Pixels: users' images, and the textures that Sparkloom makes itself.

mod atlas;
mod builtin;
#[cfg(feature = "images")]
mod decode;
mod mipmaps;
mod noise;
mod procedural;
mod set;
#[cfg(all(feature = "files", feature = "images"))]
mod shared;

pub use set::Images;
#[cfg(all(feature = "files", feature = "images"))]
pub use shared::SharedImages;

use crate::{Problem, limits};

/// sRGB pixels with straight alpha, four bytes each, in rows from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Image {
    /// An image from its pixels.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Problem> {
        Self::check_size(width, height)?;
        let needed = width as usize * height as usize * 4;
        if rgba.len() != needed {
            return Err(Problem::general(format!(
                "{width} × {height} pixels need {needed} bytes, not {}",
                rgba.len()
            )));
        }
        Ok(Self { width, height, rgba })
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[(y * self.width + x) as usize]
    }

    fn from_fn(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let rgba = (0..side * side).flat_map(|index| pixel(index % side, index / side)).collect();
        Self { width: side, height: side, rgba }
    }

    fn check_size(width: u32, height: u32) -> Result<(), Problem> {
        let side = limits::IMAGE_SIDE;
        if [width, height].iter().all(|length| (1..=side).contains(length)) {
            return Ok(());
        }
        Err(Problem::general(format!(
            "the image is {width} × {height}; the limits are 1 × 1 and {side} × {side}"
        )))
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({} × {})", self.width, self.height)
    }
}
