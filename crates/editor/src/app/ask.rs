//! Asking for a path: through the system's dialog where there is one, or else by typing.

use std::path::{Path, PathBuf};

use sparkloom_core::Image;
use sparkloom_core::param::FieldPath;
use sparkloom_formats::Format;

use super::Editor;
use super::path_prompt::PathPrompt;
use super::prompt::Prompt;
use crate::dialog::{PathKind, PathRequest, Picked};
use crate::document::paths;

/// What a path is wanted for.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Purpose {
    Open,
    SaveAs,
    Project,
    /// For a texture field.
    Image(FieldPath),
    Backdrop,
    /// Whatever the export panel asks for.
    Export(PathRequest),
}

impl Editor {
    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let request = self.request(&purpose);
        match self.dialogs.pick(&request) {
            Picked::Path(path) => self.take_path(&purpose, path, true),
            Picked::Cancelled => self.closing = None,
            Picked::NoDialog => self.ask_for_typed_path(purpose),
        }
    }

    pub(super) fn ask_for_typed_path(&mut self, purpose: Purpose) {
        self.prompts.push(Prompt::Path(Box::new(PathPrompt::new(self.request(&purpose), purpose))));
    }

    fn request(&self, purpose: &Purpose) -> PathRequest {
        let document = self.document();
        let known =
            [document.path(), self.settings.recent.first().map(PathBuf::as_path)].into_iter().flatten();
        let mut folders = known.filter_map(Path::parent).chain(self.settings.project.as_deref());
        let folder = paths::resolve(folders.find(|folder| folder.is_dir()).unwrap_or(Path::new(".")));
        let (title, kind, extensions) = match purpose {
            Purpose::Open => ("Open an effect", PathKind::Existing, Format::EXTENSIONS),
            Purpose::SaveAs => ("Save the effect", PathKind::New, &["json"][..]),
            Purpose::Project => ("Open a folder of effects", PathKind::Folder, &[][..]),
            Purpose::Image(_) => ("Choose an image", PathKind::Existing, Image::EXTENSIONS),
            Purpose::Backdrop => ("Choose a screenshot", PathKind::Existing, Image::EXTENSIONS),
            Purpose::Export(request) => return request.clone(),
        };
        let name = match document.path() {
            _ if kind != PathKind::New => String::new(),
            Some(path) => paths::file_name(path),
            None => format!("{}.json", sparkloom_formats::names::file_stem(&document.title())),
        };
        PathRequest { title, kind, extensions: extensions.to_vec(), folder, name }
    }
}
