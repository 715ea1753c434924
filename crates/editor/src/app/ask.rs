//! Asking for a path: through the system's dialog where there is one, or else by typing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, TryRecvError};

use sparkloom_core::{Image, Model};
use sparkloom_formats::Format;
use sparkloom_formats::names::file_stem;

use super::Editor;
use super::path_prompt::PathPrompt;
use super::prompt::Prompt;
use crate::dialog::{PathKind, PathRequest, Picked};
use crate::document::paths;
use crate::request::PathWanted;

/// What a path is wanted for.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Purpose {
    Open,
    SaveAs,
    Project,
    Library,
    Inspector(PathWanted),
    Backdrop,
    /// Whatever the export panel asks for.
    Export(PathRequest),
}

impl Editor {
    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let (request, (sender, answer)) = (self.request(&purpose), mpsc::channel());
        self.dialogs.open(&request, sender);
        self.prompts.push(Prompt::Dialog { title: request.title, purpose, answer });
        self.follow_dialog();
    }

    /// Acts on the answer of the system's dialog, if that is what the editor waits for and it has come.
    pub(super) fn follow_dialog(&mut self) {
        let Some(Prompt::Dialog { purpose, answer, .. }) = self.prompts.last() else { return };
        let (purpose, picked) = match answer.try_recv() {
            Err(TryRecvError::Empty) => return,
            picked => (purpose.clone(), picked.unwrap_or(Picked::NoDialog)),
        };
        self.prompts.pop();
        match picked {
            Picked::Path(path) => self.take_path(&purpose, path, true),
            Picked::Cancelled => self.closing = None,
            Picked::NoDialog => self.ask_for_typed_path(purpose),
        }
    }

    /// Whether a path is being chosen. What it is for is known by its index, so the effect must not change meanwhile.
    pub(super) fn is_asking_for_path(&self) -> bool {
        self.prompts.iter().any(|prompt| matches!(prompt, Prompt::Dialog { .. } | Prompt::Path(_)))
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
            Purpose::Library => ("Choose the library's folder", PathKind::Folder, &[][..]),
            Purpose::Inspector(PathWanted::Image(_)) => {
                ("Choose an image", PathKind::Existing, Image::EXTENSIONS)
            }
            Purpose::Inspector(PathWanted::Frames(_)) => {
                ("Choose a folder of frames", PathKind::Folder, &[][..])
            }
            Purpose::Inspector(PathWanted::Model(_)) => {
                ("Choose a model", PathKind::Existing, Model::EXTENSIONS)
            }
            Purpose::Inspector(PathWanted::Effect(_)) => {
                ("Choose an effect to play", PathKind::Existing, &["json"][..])
            }
            Purpose::Inspector(PathWanted::GroupFile(group)) => {
                let name = format!("{}.json", file_stem(&document.effect().groups[*group].name));
                return PathRequest {
                    title: "Save the group",
                    kind: PathKind::New,
                    extensions: vec!["json"],
                    folder,
                    name,
                };
            }
            Purpose::Inspector(PathWanted::Png(name)) => {
                let (title, name) = ("Save the texture", self.png_name(name));
                return PathRequest { title, kind: PathKind::New, extensions: vec!["png"], folder, name };
            }
            Purpose::Backdrop => ("Choose a screenshot", PathKind::Existing, Image::EXTENSIONS),
            Purpose::Export(request) => return request.clone(),
        };
        let name = match document.path() {
            _ if kind != PathKind::New => String::new(),
            Some(path) => paths::file_name(path),
            None => format!("{}.json", file_stem(&document.title())),
        };
        PathRequest { title, kind, extensions: extensions.to_vec(), folder, name }
    }

    /// Variants put their grid in the name, so that choosing the file later cuts it up again.
    fn png_name(&self, texture: &str) -> String {
        let effect = self.document().effect();
        let grid = effect.texture_index(texture).and_then(|index| effect.textures[index].flipbook());
        let grid = grid.map(|grid| format!("_{}x{}", grid.columns, grid.rows)).unwrap_or_default();
        format!("{}{grid}.png", file_stem(texture))
    }
}
