//! Writing imported effects and their images.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sparkloom_core::files::{is_taken, write_atomically};
use sparkloom_core::{Effect, Image};

use super::Imported;
use crate::names::{UniqueNames, candidates, plain};
use crate::{Error, pixels};

impl Imported {
    /// Writes the effect to `path`, and its images as PNGs beside it. No image
    /// file is ever replaced. Gives the effect as it was written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Effect, Error> {
        let path = path.as_ref();
        let write = |file: &Path, bytes: &[u8]| {
            write_atomically(file, bytes).map_err(|cause| Error::Unwritable { file: file.to_owned(), cause })
        };
        let stem = plain(&path.file_stem().unwrap_or_default().to_string_lossy());
        let mut renamed = BTreeMap::new();
        for old in self.effect.image_paths() {
            let image = self.images.get(&old).ok_or_else(|| Error::MissingImage(old.clone()))?;
            let own = plain(old.trim_end_matches(".png"));
            let wanted =
                if self.has_siblings || own.starts_with(&stem) { own } else { format!("{stem}-{own}") };
            let is_usable = |name: &String| {
                let file = path.with_file_name(name);
                !is_taken(&file) || Image::load(&file).is_ok_and(|there| there == **image)
            };
            let name = candidates(&wanted).map(|name| name + ".png").find(is_usable).unwrap_or_default();
            let file = path.with_file_name(&name);
            if !is_taken(&file) {
                write(&file, &pixels::png(image))?;
            }
            renamed.insert(old, name);
        }
        let mut effect = self.effect.clone();
        effect.for_each_image_path(|old| *old = renamed[old].clone());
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
