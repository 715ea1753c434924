//! From another tool's file to effects: what all the readers share.

mod fields;
mod format;
mod save;
pub(crate) mod text;
pub(crate) mod textures;
pub(crate) mod tidy;
pub(crate) mod xml;

pub(crate) use fields::Fields;
pub use format::Format;
pub(crate) use save::is_free;
pub use save::output_paths;
use sparkloom_core::model::Emitter;
use sparkloom_core::{Effect, Images};
use textures::Textures;

use crate::Report;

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
    /// Its images, under the paths that it gives for them. They are on no disk until it is saved.
    pub images: Images,
    /// What was approximated or dropped, and any image that could not be had.
    pub report: Report,
    /// The kind of file that it came from.
    pub format: Format,
    /// Whether the file did not say which way is up, so that [`ImportOptions::flip`] may be wanted.
    pub guessed_up: bool,
    /// Whether its file held other effects, which share its images.
    pub(crate) has_siblings: bool,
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
pub(crate) struct Source<'a> {
    /// Its name without the extension; never blank.
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a [u8],
    pub(crate) text: &'a str,
    pub(crate) textures: Textures,
}
