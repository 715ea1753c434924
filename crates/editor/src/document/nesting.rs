//! Groups that play other effects' files: choosing one, making one from a group, and making one a plain group.

use std::path::Path;

use sparkloom_core::assets::Assets;
use sparkloom_core::files::write_atomically;
use sparkloom_core::model::{Group, unused_name};
use sparkloom_core::{Effect, nested};

use super::{Command, Document, Part, paths};

impl Document {
    /// Has a group play a file, or with no group adds one that does.
    pub(crate) fn nest(&mut self, group: Option<usize>, file: &Path) -> Result<(), String> {
        let mut edited = self.effect().clone();
        let index = group.unwrap_or_else(|| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let name = unused_name(&stem, |name| edited.has_group(name));
            edited.groups.push(Group { name, ..Group::default() });
            edited.groups.len() - 1
        });
        edited.groups.get_mut(index).ok_or(GONE)?.effect = Some(paths::reference(file, self.folder()));
        Effect::load(file).map_err(|problem| problem.to_string())?;
        let assets = Assets::load(&edited, self.folder());
        if self.path().is_some_and(|own| assets.files().any(|file| paths::same_file(&file, own))) {
            return Err(
                "That file is this effect, or contains it, so the two would play each other for ever."
                    .to_owned(),
            );
        }
        if let Some(problem) = assets.refusal(&edited) {
            return Err(problem.message);
        }
        self.apply(Command::Replace("choose effect".to_owned(), Box::new(edited)));
        self.select(Part::Group(index));
        Ok(())
    }

    /// Why a group cannot be made into a file, if it cannot.
    pub(crate) fn extraction_refusal(&self, group: usize) -> Option<String> {
        nested::extract(&mut self.effect().clone(), group, "inner.json").err().map(|problem| problem.message)
    }

    /// Writes all that is in a group to a file, which the group then plays. After a failure nothing has changed.
    pub(crate) fn extract(&mut self, group: usize, file: &Path) -> Result<(), String> {
        let (file, mut edited) = (paths::resolve(file), self.effect().clone());
        edited.groups.get(group).ok_or(GONE)?;
        if self
            .assets
            .files()
            .chain(self.path().map(Path::to_owned))
            .any(|used| paths::same_file(&used, &file))
        {
            return Err("This effect uses that file.".to_owned());
        }
        let reference = paths::reference(&file, self.folder());
        let mut inner = nested::extract(&mut edited, group, &reference).map_err(|problem| problem.message)?;
        paths::rebase(&mut inner, self.folder(), file.parent().unwrap_or(&file));
        write_atomically(&file, inner.to_json().as_bytes()).map_err(|error| error.to_string())?;
        let name = self.effect.groups[group].name.clone();
        let index = edited.group_index(&name);
        self.apply(Command::Replace("save group as file".to_owned(), Box::new(edited)));
        self.select(index.map_or(Part::Effect, Part::Group));
        Ok(())
    }

    /// Copies the parts of the file that a group plays into the group.
    pub(crate) fn make_plain(&mut self, group: usize) -> Result<(), String> {
        let mut edited = self.effect().clone();
        nested::make_plain(&mut edited, group, self.images()).map_err(|problem| problem.message)?;
        self.apply(Command::Replace("make plain group".to_owned(), Box::new(edited)));
        Ok(())
    }
}

/// A reload can take a group away while a path for it is being typed.
const GONE: &str = "The effect no longer has that group.";
