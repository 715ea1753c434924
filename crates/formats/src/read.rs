//! Hands a file to its format's reader, and finishes what that gives.

use std::path::{Path, PathBuf};

use sparkloom_core::transform::flip;
use sparkloom_core::{files, limits};

use crate::error::{Fault, Parsed, fault};
use crate::import::textures::Textures;
use crate::import::{Draft, Format, ImportOptions, Imported, Source, output_paths, text, tidy, unseen};
use crate::names::candidates;
use crate::{Error, emitter_data, libgdx, pex, pixi, plist};

/// Reads the effects in another tool's particle file, which is recognised by its content.
/// Only EmitterData's XML gives more than one. Nothing is written.
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Vec<Imported>, Error> {
    let path = path.as_ref();
    let bytes = files::read_file_or_pipe(path, limits::FILE_BYTES as u64)?;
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

/// Imports a file and saves its effects beside it, under names that no file has yet.
pub fn import_beside(
    source: impl AsRef<Path>,
    options: &ImportOptions,
) -> Result<Vec<(PathBuf, Imported)>, Error> {
    let source = source.as_ref();
    let effects = import(source, options)?;
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let paths = candidates(&stem)
        .map(|stem| output_paths(&effects, &source.with_file_name(stem + ".json")))
        .find(|paths| !paths.iter().any(|path| files::is_taken(path)))
        .unwrap_or_default();
    for (path, imported) in paths.iter().zip(&effects) {
        imported.save(path)?;
    }
    Ok(paths.into_iter().zip(effects).collect())
}

fn read(bytes: &[u8], path: &Path, options: &ImportOptions) -> Parsed<Vec<Imported>> {
    if bytes.len() > limits::FILE_BYTES {
        fault!("the file is larger than the limit of {} MB", limits::FILE_BYTES >> 20);
    }
    let (text, encoding) = text::decode(bytes);
    let format = Format::of(bytes, &text)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("effect");
    let mut source =
        Source { name, bytes, text: &text, textures: Textures::near(path, encoding), notes: Vec::new() };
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
        let (images, notes) = (source.textures.images(), source.notes.clone());
        unseen::report(&effect, &images, &mut report);
        Ok(Imported { effect, images, report, notes, format, guessed_up, has_siblings })
    };
    drafts.into_iter().map(finish).collect()
}
