//! Turns a Sparkloom effect into files for a game.
//!
//! An [`Exporter`] takes one [`Job`] at a time. Its files appear all together or not at all.

mod bundle;
mod error;
mod exporter;
mod progress;
mod report;
mod staging;
mod target;

pub use error::ExportError;
pub use exporter::{Exporter, Job};
pub use progress::{Progress, Stage, Watcher};
pub use report::Report;
pub use target::Target;
