//! The value grammar: the kinds of value that parameters hold.

mod color;
mod ease;
mod keys;
mod range;
mod texture;
mod track;
mod vector;

pub use color::{Color, ColorTrack, Gradient, Rgb};
pub use ease::{Ease, Easing};
pub use keys::{Key, Keys};
pub use range::Range;
pub use texture::{Builtin, Texture};
pub use track::Track;
pub use vector::{Point, RandomVector, Vector};
