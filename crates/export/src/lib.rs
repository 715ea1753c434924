//! Turns a Sparkloom effect into files for a game.
//!
//! An [`Exporter`] takes one [`Job`] at a time. Its files appear all together or not at all.
//!
//! This crate is a part of the `sparkloom` program, and is published only so that the program can be.
//! **Its Rust interface is not promised**, and may change in any release. To export from a tool of your own,
//! run `sparkloom export`.

mod apng;
mod bake;
mod bundle;
mod effect_palette;
mod engine;
mod error;
mod exporter;
mod frames;
mod framing;
mod gif_file;
mod job;
mod measures;
mod palette;
mod pixels;
mod png_file;
mod preview;
mod progress;
mod recording;
mod report;
mod run;
mod sheet;
mod staging;
mod still;
mod target;
mod timeline;

pub use bake::standing_note;
pub use effect_palette::palette_from_effect;
pub use error::ExportError;
pub use exporter::Exporter;
pub use framing::Framing;
pub use job::Job;
pub use measures::{Difference, Measures};
pub use palette::{BuiltinPalette, PALETTE_EXTENSIONS, PALETTE_FORMS, read_palette};
pub use preview::{Frame, LivePreview, PagePreview, Preview};
pub use progress::{Progress, Stage, Watcher};
pub use recording::recorded_effect;
pub use report::Report;
pub use still::render_png;
pub use target::Target;
pub use timeline::Timeline;
