//! An effect as plain data: exactly what its file says.
//!
//! Units are seconds, degrees, and pixels (2D) or metres (3D). +y is up, and angles run
//! anticlockwise from +x. Build values with `..Default::default()`: later releases add fields.

mod child;
mod collider;
mod cue;
mod effect;
mod emission;
mod emitter;
mod export;
mod force;
mod geometry;
mod group;
mod hierarchy;
mod input;
mod look;
mod motion;
mod pattern;
mod procedural;
mod references;
mod scene;
mod shape;
mod strip;
mod surface;

#[doc(hidden)]
pub use crate::value::Curve;
pub use crate::value::{
    AnimatedField, Animation, Builtin, Color, ColorTrack, Ease, Easing, Gradient, Key, KeyValue, Keyframe,
    Keys, Point, RandomVector, Range, Rgb, Texture, Track, Vector,
};
pub use child::*;
pub use collider::*;
pub use cue::*;
pub use effect::*;
pub use emission::*;
pub use emitter::*;
pub use export::*;
pub use force::*;
pub use geometry::*;
pub use group::*;
pub use input::*;
pub use look::*;
pub use motion::*;
pub use pattern::*;
pub use procedural::*;
pub use references::{affects, for_each_path, unused_name};
pub use scene::*;
pub use shape::*;
pub use strip::*;
pub use surface::*;
