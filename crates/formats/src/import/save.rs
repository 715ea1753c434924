//! Writing imported effects, with their images and models.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sparkloom_core::files::{is_taken, read_limited, write_atomically};
use sparkloom_core::{Effect, Image};

use super::Imported;
use crate::names::{UniqueNames, candidates, plain};
use crate::{Error, pixels};

impl Imported {
    /// Writes the effect to `path`, and beside it its images as PNGs and its models as OBJ files. No image or
    /// model is ever replaced. Gives the effect as it was written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Effect, Error> {
        let path = path.as_ref();
        let write = |file: &Path, bytes: &[u8]| {
            write_atomically(file, bytes).map_err(|cause| Error::Unwritable { file: file.to_owned(), cause })
        };
        let stem = plain(&path.file_stem().unwrap_or_default().to_string_lossy());
        let mut renamed = BTreeMap::new();
        let mut save_beside =
            |old: &str, ending: &str, is_same: &dyn Fn(&Path) -> bool, bytes: &dyn Fn() -> Vec<u8>| {
                let own = plain(old.trim_end_matches(ending));
                let wanted =
                    if self.has_siblings || own.starts_with(&stem) { own } else { format!("{stem}-{own}") };
                let is_usable = |name: &String| {
                    !is_taken(&path.with_file_name(name)) || is_same(&path.with_file_name(name))
                };
                let name = candidates(&wanted).map(|name| name + ending).find(is_usable).unwrap_or_default();
                let file = path.with_file_name(&name);
                renamed.insert(old.to_owned(), name);
                if is_taken(&file) { Ok(()) } else { write(&file, &bytes()) }
            };
        for old in self.effect.image_paths() {
            let image = self.images.get(&old).ok_or_else(|| Error::MissingImage(old.clone()))?;
            let is_same = |file: &Path| Image::load(file).is_ok_and(|there| there == **image);
            save_beside(&old, ".png", &is_same, &|| pixels::png(image))?;
        }
        let used = self.effect.model_paths();
        for (old, text) in self.models.iter().filter(|(old, _)| used.contains(old)) {
            let is_same = |file: &Path| {
                read_limited(file, text.len() as u64).is_ok_and(|there| there == text.as_bytes())
            };
            save_beside(old, ".obj", &is_same, &|| text.as_bytes().to_vec())?;
        }
        let mut effect = self.effect.clone();
        effect.for_each_path(|old| renamed.get(old).into_iter().for_each(|new| old.clone_from(new)));
        write(path, effect.to_json().as_bytes())?;
        Ok(effect)
    }
}

/// Where each effect of one source goes: `output` for a lone one, or else `output-NAME.json`.
pub fn output_paths(effects: &[Imported], output: &Path) -> Vec<PathBuf> {
    if effects.len() == 1 {
        return vec![output.to_owned()];
    }
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = UniqueNames::default();
    let path = |imported: &Imported| {
        output.with_file_name(format!("{stem}-{}.json", names.claim(&plain(&imported.effect.name))))
    };
    effects.iter().map(path).collect()
}
