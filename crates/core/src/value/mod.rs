//! The value grammar: the kinds of value that parameters hold.

mod animation;
mod color;
mod ease;
mod keys;
mod range;
mod texture;
mod track;
mod vector;

pub use animation::{AnimatedField, Animation, KeyValue, Keyframe};
pub use color::{Color, ColorTrack, Gradient, Rgb};
pub use ease::{Ease, Easing};
#[doc(hidden)]
pub use keys::Curve;
pub use keys::{Key, Keys};
pub use range::Range;
pub use texture::{Builtin, Texture};
pub use track::Track;
pub use vector::{Point, RandomVector, Vector};
