//! From another tool's file to effects: what all the readers share.

pub(crate) mod budget;
pub(crate) mod bytes;
pub(crate) mod color_spaces;
pub(crate) mod colors;
mod fields;
mod format;
pub(crate) mod hierarchy;
pub(crate) mod json;
pub(crate) mod looks;
pub(crate) mod mirror;
pub(crate) mod models;
pub(crate) mod parts;
pub(crate) mod project;
mod psd;
mod save;
pub(crate) mod signatures;
pub(crate) mod text;
pub(crate) mod textures;
pub(crate) mod tidy;
pub(crate) mod tracks;
pub(crate) mod unseen;
pub(crate) mod xml;

use std::path::Path;
use std::sync::Arc;

pub(crate) use fields::Fields;
pub use format::Format;
use models::Models;
use project::Projects;
pub use save::output_paths;
use sparkloom_core::model::Emitter;
use sparkloom_core::{Effect, Images};
use textures::Textures;

use crate::Report;
use crate::report::Notes;

pub(crate) const UNKNOWN_KEY: &str = "not a setting of this format that Sparkloom knows";
/// A file with more unknown keys than this is no better explained by listing them all.
pub(crate) const MAX_UNKNOWN_KEYS: usize = 32;

/// How to read a file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Whether to mirror the motion top to bottom, for a file whose y pointed the other way.
    pub flip: bool,
}

/// One effect read from another tool's file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// The effect, which has passed [`Effect::check`].
    pub effect: Effect,
    /// Its images and models, under the paths that it gives for them. They are on no disk until it is saved.
    pub images: Images,
    /// What was approximated or dropped, and any image that could not be had.
    pub report: Report,
    /// What its user should know that is no loss, such as that engines differ in how they draw it.
    pub notes: Vec<String>,
    /// The kind of file that it came from.
    pub format: Format,
    /// Whether the file did not say which way is up, so that [`ImportOptions::flip`] may be wanted.
    pub guessed_up: bool,
    /// Whether its file held other effects, which share its images.
    pub(crate) has_siblings: bool,
    /// The text of each model's file, by its path.
    pub(crate) models: Vec<(String, Arc<str>)>,
}

/// An effect as a reader leaves it.
#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) effect: Effect,
    pub(crate) report: Report,
    pub(crate) guessed_up: bool,
}

impl Draft {
    pub(crate) fn new(name: &str, emitters: Vec<Emitter>, report: Report) -> Self {
        Self {
            effect: Effect { name: name.to_owned(), emitters, ..Effect::default() },
            report,
            guessed_up: false,
        }
    }
}

/// The file being read.
pub(crate) struct InputFile<'a> {
    /// Its name without the extension; never blank.
    pub(crate) name: &'a str,
    pub(crate) path: &'a Path,
    pub(crate) bytes: &'a [u8],
    pub(crate) text: &'a str,
    pub(crate) projects: &'a mut Projects,
    pub(crate) textures: Textures,
    pub(crate) models: Models,
    /// For [`Imported::notes`].
    pub(crate) notes: &'a mut Vec<String>,
}

/// The most particles that a file allows. Some games set that in their code, and leave 0 in the file.
/// Then as many as the effect has been found to need stand in, or else a usual number.
pub(crate) fn count_or_stand_in(
    written: f64,
    needed: Option<f64>,
    field: &str,
    notes: &mut Notes<'_>,
) -> f64 {
    const USUAL_COUNT: f64 = 100.0;
    if written >= 1.0 {
        return written.trunc();
    }
    let count = needed.filter(|&needed| needed > 0.0).map_or(USUAL_COUNT, f64::ceil);
    notes.approximated(
        field,
        format!(
            "the file allows {written} particles, so the game must set the count; {count} is used instead"
        ),
    );
    count
}
