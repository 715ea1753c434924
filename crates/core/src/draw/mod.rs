//! What to draw for one frame, in a form that any renderer can take.

mod bounds;
mod cull;
mod instance;
mod list;
mod sort;
mod style;

pub use bounds::Bounds;
pub use instance::{Depth, Instance, Sprite, StripVertex};
pub use list::{Batch, DrawList, Geometry};
pub use style::{Mix, Style};
