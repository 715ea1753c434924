//! Core for JavaScript. The package's TypeScript, in `ts`, is its only user, and is what is promised.
//!
//! A steady frame must make no garbage there. So what it passes in is plain numbers, and what it gets back is lists of
//! numbers in the module's memory, which it reads in the order in which they are written here.

#![doc(hidden)]

mod effect;
mod error;
mod frame;
mod handle;
mod instance;
mod objects;
mod particles;
mod triangles;
mod view;
mod world;

pub use effect::{Effect, Files};
pub use error::report_panics;
pub use frame::{Frame, layout};
pub use triangles::Triangles;
pub use view::View;
pub use world::World;
