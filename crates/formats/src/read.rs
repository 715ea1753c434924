//! Hands a file to its format's reader, and finishes what that gives.

use std::path::{Path, PathBuf};

use sparkloom_core::transform::flip;
use sparkloom_core::{files, limits};

use crate::error::{Fault, Parsed, fault};
use crate::import::models::Models;
use crate::import::project::Projects;
use crate::import::textures::Textures;
use crate::import::{Draft, Format, ImportOptions, Imported, InputFile, output_paths, text, tidy, unseen};
use crate::names::candidates;
use crate::{Error, designer, emitter_data, godot, libgdx, pex, pixi, plist, unity};

/// Reads the effects in another tool's particle file, which is recognised by its content. EmitterData's XML, a Unity
/// package, and a Godot scene with both 2D and 3D particles give more than one. Nothing is written.
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Vec<Imported>, Error> {
    Importer::new(options).import(path.as_ref())
}

/// Like [`import`], for a file that is already in memory. Images are looked for near `path`.
pub fn import_bytes(
    bytes: &[u8],
    path: impl AsRef<Path>,
    options: &ImportOptions,
) -> Result<Vec<Imported>, Error> {
    Importer::new(options).import_bytes(bytes, path.as_ref())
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

/// Imports many files, and indexes each Godot or Unity project that they are in only once.
pub struct Importer {
    options: ImportOptions,
    projects: Projects,
}

impl Importer {
    /// One that has met no project yet.
    pub fn new(options: &ImportOptions) -> Self {
        Self { options: options.clone(), projects: Projects::default() }
    }

    /// As [`import`].
    pub fn import(&mut self, path: &Path) -> Result<Vec<Imported>, Error> {
        self.import_bytes(&files::read_file_or_pipe(path, Format::most_bytes_of(path))?, path)
    }

    fn import_bytes(&mut self, bytes: &[u8], path: &Path) -> Result<Vec<Imported>, Error> {
        let mut notes = Vec::new();
        match self.read(bytes, path, &mut notes) {
            Ok(effects) if effects.is_empty() => Err(Error::NoParticles { file: path.to_owned(), notes }),
            result => result.map_err(|Fault(cause)| Error::Unreadable { file: path.to_owned(), cause }),
        }
    }

    fn read(&mut self, bytes: &[u8], path: &Path, notes: &mut Vec<String>) -> Parsed<Vec<Imported>> {
        let signed = Format::by_signature(bytes);
        let most = signed.map_or(limits::FILE_BYTES as u64, Format::most_bytes);
        if bytes.len() as u64 > most {
            fault!("the file is larger than the limit of {} MB", most >> 20);
        }
        let (text, encoding) = text::decode(if signed == Some(Format::UnityPackage) { &[] } else { bytes });
        let format = signed.map_or_else(|| Format::of(bytes, &text), Ok)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut source = InputFile {
            name: Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("effect"),
            path,
            bytes,
            text: &text,
            projects: &mut self.projects,
            textures: Textures::near(path, encoding),
            models: Models::default(),
            notes,
        };
        let drafts = match format {
            Format::Pex => vec![pex::read(&mut source)?],
            Format::Plist => vec![plist::read(&mut source)?],
            Format::DesignerJson => vec![designer::json::read(&mut source)?],
            Format::Libgdx => vec![libgdx::read(&mut source)?],
            Format::Pixi => vec![pixi::read(&mut source)?],
            Format::EmitterData => emitter_data::read(&mut source)?,
            Format::Godot => godot::read(&mut source)?,
            Format::UnityPrefab => unity::read_prefab(&mut source)?,
            Format::UnityPackage => unity::read_package(&mut source)?,
        };
        // The engines write their own files, and never with a decimal comma.
        let ambiguous = if signed.is_none() { text::ambiguous_number(&text) } else { None };
        let has_siblings = drafts.len() > 1;
        let mut images = source.textures.images();
        source.models.add_to(&mut images);
        let (mut effects, mut faults) = (Vec::new(), Vec::new());
        for Draft { mut effect, mut report, guessed_up } in drafts {
            if let Some(number) = ambiguous {
                let detail = format!(
                    "commas were read as decimal points, so {number} is {}",
                    number.replace(',', ".")
                );
                report.on_effect().approximated("numbers", detail);
            }
            if self.options.flip {
                flip(&mut effect);
            }
            tidy::tidy(&mut effect, &mut report);
            match effect.check() {
                Ok(_) => unseen::report(&effect, &images, &mut report),
                // One bad prefab must not cost the rest of its package.
                Err(problem) if format == Format::UnityPackage => {
                    faults.push(format!(
                        "{:?} does not convert to a playable effect, and is left out: {problem}",
                        effect.name
                    ));
                    continue;
                }
                Err(problem) => fault!("it does not convert to a playable effect: {problem}"),
            }
            let (images, models) = (images.clone(), source.models.files());
            effects.push(Imported {
                effect,
                images,
                models,
                report,
                notes: Vec::new(),
                format,
                guessed_up,
                has_siblings,
            });
        }
        notes.extend(faults);
        // A package's notes are about the whole of it, and are said once.
        for imported in effects.iter_mut().take(if format == Format::UnityPackage { 1 } else { usize::MAX }) {
            imported.notes.clone_from(notes);
        }
        Ok(effects)
    }
}
