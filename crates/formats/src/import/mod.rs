//! From another tool's file to effects: what all the readers share.

mod fields;
mod flip;
mod format;
mod save;
pub(crate) mod text;
pub(crate) mod textures;
pub(crate) mod tidy;
pub(crate) mod xml;

use std::path::Path;

pub(crate) use fields::Fields;
pub use flip::flip;
pub use format::Format;
pub use save::{import_beside, output_paths};
use sparkloom_core::model::Emitter;
use sparkloom_core::{Effect, Images, files, limits};
use textures::Textures;

use crate::error::{Fault, Parsed, fault};
use crate::{Error, Report, emitter_data, libgdx, pex, pixi, plist};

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
    has_siblings: bool,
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

/// Reads the effects in another tool's particle file, which is recognised by its content.
/// Only EmitterData's XML gives more than one. Nothing is written.
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Vec<Imported>, Error> {
    let path = path.as_ref();
    let bytes = files::read_limited(path, limits::FILE_BYTES as u64)?;
    import_bytes(&bytes, path, options)
}

/// Like [`import`], for a file that is already in memory. Images are looked for near `path`.
pub fn import_bytes(
    bytes: &[u8],
    path: impl AsRef<Path>,
    options: &ImportOptions,
) -> Result<Vec<Imported>, Error> {
    let path = path.as_ref();
    read(bytes, path, options).map_err(|Fault(cause)| Error::Unreadable { file: path.to_owned(), cause })
}

fn read(bytes: &[u8], path: &Path, options: &ImportOptions) -> Parsed<Vec<Imported>> {
    if bytes.len() > limits::FILE_BYTES {
        fault!("the file is larger than the limit of {} MB", limits::FILE_BYTES >> 20);
    }
    let text = text::decode(bytes);
    let format = Format::of(bytes, &text)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("effect");
    let mut source = Source { name, bytes, text: &text, textures: Textures::near(path) };
    let drafts = match format {
        Format::Pex => vec![pex::read(&mut source)?],
        Format::Plist => vec![plist::read(&mut source)?],
        Format::Libgdx => vec![libgdx::read(&mut source)?],
        Format::Pixi => vec![pixi::read(&mut source)?],
        Format::EmitterData => emitter_data::read(&mut source)?,
    };
    let (ambiguous, has_siblings) = (text::ambiguous_number(&text), drafts.len() > 1);
    let finish = |Draft { mut effect, mut report, guessed_up }| {
        if let Some(number) = ambiguous {
            let detail =
                format!("commas were read as decimal points, so {number} is {}", number.replace(',', "."));
            report.on_effect().approximated("numbers", detail);
        }
        if options.flip {
            flip(&mut effect);
        }
        tidy::tidy(&mut effect, &mut report);
        effect.check().map_err(|problem| Fault(format!("it makes no playable effect: {problem}")))?;
        Ok(Imported { effect, images: source.textures.images(), report, format, guessed_up, has_siblings })
    };
    drafts.into_iter().map(finish).collect()
}
