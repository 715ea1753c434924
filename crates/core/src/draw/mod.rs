//! What to draw for one frame, in a form that any renderer can take.

mod instance;
mod list;
mod style;

pub use instance::{Depth, Instance, Sprite, StripVertex};
pub use list::{Batch, DrawList, Geometry};
pub use style::{Mix, Style};
