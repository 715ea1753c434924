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
mod read;
mod report;
mod runtime;
mod target;
mod unity;
mod write;

pub use error::Error;
pub use export::{Exported, File};
pub use import::{Format, ImportOptions, Imported};
pub use read::{import, import_bytes};
pub use report::{Fate, Loss, Report};
pub use target::Target;
pub use write::export;

// For Sparkloom's other crates. These may change in any release.
#[doc(hidden)]
pub use {
    export::{Sheet, SheetLayer, sheet_report},
    godot::{PLAYER_FOLDER, Recording, SpriteFrames, export_recording, recording_report},
    import::{output_paths, project::project_entries},
    pixels::png,
    read::{Importer, import_beside},
    runtime::runtime_steps,
    write::export_sheet,
};
