//! Other tools' particle files, in and out.
//!
//! [`import`] reads them, and [`export`] writes engines' own particle systems. Both give a
//! [`Report`] of whatever was approximated or dropped.

mod curve;
mod designer;
mod emitter_data;
mod error;
mod export;
mod import;
mod libgdx;
mod names;
mod pex;
mod pixels;
mod pixi;
mod plist;
mod report;

pub use error::Error;
pub use export::Target;
pub use import::{Format, ImportOptions, Imported, flip, import, import_beside, import_bytes, output_paths};
pub use report::{Fate, Loss, Report};
