//! From an effect to an engine: what all the writers share.
//!
//! Each emitter is first lowered to a [`Layer`]: the nearest emitter that the target's
//! [`Abilities`] can express. A writer then only has to spell it, and says what it still loses.

mod abilities;
mod appearance;
mod choreography;
mod extension;
mod fit;
mod flatten;
pub(crate) mod launch;
mod layer;
pub(crate) mod literal;
mod lower;
mod output;
pub(crate) mod profile;
pub(crate) mod schedule;
pub(crate) mod sheet;
pub(crate) mod sprite;
mod unhandled;

pub(crate) use abilities::{Abilities, Drag, Motion, Quads};
pub(crate) use layer::Layer;
pub(crate) use lower::lower;
pub(crate) use output::Output;
pub use output::{Exported, File};
pub(crate) use sheet::report_movement;
pub use sheet::{Sheet, SheetLayer, sheet_report};
