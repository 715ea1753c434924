//! Other tools' particle files, in and out.
//!
//! [`import()`] reads them, and [`export()`] writes engines' own particle systems. Both give a
//! [`Report`] of whatever was approximated or dropped.

mod curve;
mod designer;
mod emitter_data;
mod error;
mod export;
mod godot;
mod import;
mod libgdx;
mod love;
#[doc(hidden)]
pub mod names;
mod pex;
mod phaser;
mod pixels;
mod pixi;
mod plist;
mod report;

pub use error::Error;
pub use export::{Exported, File, Target, export};
pub use import::{Format, ImportOptions, Imported, import, import_bytes};
pub use report::{Fate, Loss, Report};

// For Sparkloom's other crates. These may change in any release.
#[doc(hidden)]
pub use {
    export::{Sheet, SheetLayer, export_sheet, sheet_report},
    import::{flip, import_beside, output_paths},
};
