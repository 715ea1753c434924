//! The user's own library: a folder of plain JSON files, with a folder in it for each kind.
//!
//! The images and models that its entries use are copied into it, so that it can be shared whole.

use std::fs;
use std::path::{Path, PathBuf};

use sparkloom_core::files::{read_limited, write_atomically};
use sparkloom_core::model::for_each_path;
use sparkloom_core::{Effect, Model, Problem, Snippet, limits};
use sparkloom_formats::names::{candidates, portable};

use crate::document::copy::drop_loose_references;
use crate::document::paths;

/// The folder for images and models.
const FILES: &str = "files";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Any parts, saved as an effect.
    Emitter,
    Material,
    Texture,
    Curve,
    Gradient,
}

impl Kind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Emitter, Self::Material, Self::Texture, Self::Curve, Self::Gradient];

    pub(crate) fn noun(self) -> &'static str {
        ["emitter", "material", "texture", "curve", "gradient"][self as usize]
    }

    /// Also the name of its folder.
    pub(crate) fn plural(self) -> String {
        format!("{}s", self.noun())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Library {
    pub(crate) root: PathBuf,
}

impl Library {
    pub(crate) fn folders(&self) -> impl Iterator<Item = PathBuf> {
        Kind::ALL.into_iter().map(|kind| self.root.join(kind.plural()))
    }

    /// The file of each entry, by kind and then by name.
    pub(crate) fn entries(&self) -> Vec<(Kind, PathBuf)> {
        let files = Kind::ALL
            .into_iter()
            .zip(self.folders())
            .flat_map(|(kind, folder)| paths::entries(&folder).into_iter().map(move |file| (kind, file)));
        files
            .filter(|(_, file)| {
                paths::has_extension(file, &["json"]) && !paths::file_name(file).starts_with('.')
            })
            .collect()
    }

    /// The file for an entry of this name.
    pub(crate) fn file(&self, kind: Kind, name: &str) -> PathBuf {
        self.root.join(kind.plural()).join(format!("{}.json", portable(name.trim().trim_start_matches('.'))))
    }

    /// Writes an entry, in place of any of that name. The snippet's paths must be absolute.
    pub(crate) fn save(&self, kind: Kind, name: &str, mut snippet: Snippet) -> Result<(), String> {
        if let Some(effect) = &mut snippet.effect {
            drop_loose_references(effect, &Effect::default());
            name.trim().clone_into(&mut effect.name);
            if effect.emitters.len() == 1 {
                effect.rename_emitter(0, name.trim());
            }
            effect.check().map_err(|problem| problem.message)?;
        }
        let mut failure = None;
        for_each_path(&mut snippet, |path| match self.adopt(Path::new(path)) {
            Ok(name) => *path = format!("../{FILES}/{name}"),
            Err(reason) => failure = Some(reason),
        });
        failure.map_or_else(|| write(&self.file(kind, name), snippet.to_json().as_bytes()), Err)
    }

    /// Copies an image or a model in, unless the same is there already. Gives its name there.
    fn adopt(&self, source: &Path) -> Result<String, String> {
        let is_model = paths::has_extension(source, Model::EXTENSIONS);
        let bytes = if is_model {
            Model::read_self_contained(source)
        } else {
            read_limited(source, limits::IMAGE_BYTES)
        };
        let (bytes, folder) = (bytes.map_err(|problem| problem.to_string())?, self.root.join(FILES));
        let stem = portable(&source.file_stem().unwrap_or_default().to_string_lossy());
        let names = candidates(&stem)
            .map(|stem| Path::new(&stem).with_added_extension(source.extension().unwrap_or_default()));
        let is_free = |name: &PathBuf| fs::read(folder.join(name)).ok().is_none_or(|there| there == bytes);
        let name = names.into_iter().find(is_free).unwrap_or_default();
        write(&folder.join(&name), &bytes).map(|()| paths::file_name(&name))
    }
}

/// Reads an entry, and makes its paths absolute.
pub(crate) fn read(file: &Path) -> Result<Snippet, Problem> {
    let mut snippet = Snippet::from_json(read_limited(file, limits::FILE_BYTES as u64)?)?;
    paths::rebase(&mut snippet, file.parent().unwrap_or(file), Path::new(""));
    Ok(snippet)
}

fn write(file: &Path, bytes: &[u8]) -> Result<(), String> {
    let written =
        fs::create_dir_all(file.parent().unwrap_or(file)).and_then(|()| write_atomically(file, bytes));
    written.map_err(|error| format!("{}: {error}", file.display()))
}
