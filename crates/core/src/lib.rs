//! Sparkloom's particle effects: the file, the simulation and the draw list.

pub mod draw;
#[cfg(feature = "files")]
pub mod files;
pub mod limits;
pub mod model;
pub mod param;
#[cfg(feature = "presets")]
pub mod presets;

mod camera;
mod check;
mod image;
mod json;
mod problem;
mod random;
mod time;
mod value;

pub use camera::{Camera, FlatView, OrbitView, Ray, ViewMatrices};
pub use draw::{Bounds, DrawList};
pub use image::{Image, Images};
pub use json::Loaded;
pub use model::Effect;
pub use problem::{Place, Problem};
pub use time::TICKS_PER_SECOND;
