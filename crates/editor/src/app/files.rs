//! Opening, saving and closing, with a question wherever work could be lost.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;
use sparkloom_core::files::check_regular;
use sparkloom_core::{Effect, Image, Model};
use sparkloom_formats::{Format, ImportOptions};

use super::project::Project;
use super::prompt::Prompt;
use super::tab::ImportNote;
use super::{Action, Center, Editor, Purpose, Tab};
use crate::document::paths::{self, has_extension};
use crate::document::{DiskProblem, Document, Part, sheet};
use crate::gallery::Source;
use crate::request::PathWanted;
use crate::settings::Backdrop;
use crate::widgets::sentence;

/// What is being closed, while questions about unsaved work are answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Closing {
    /// The one in front.
    Tab,
    Window,
    /// The window, with nothing left to ask.
    Done,
}

/// A Unity package may hold hundreds of effects.
const MAX_IMPORTED_TABS: usize = 8;

impl Editor {
    /// Opens a document in front. It takes the place of an untitled one that was never touched.
    pub(super) fn add_tab(&mut self, document: Document) {
        let is_untouched = |tab: &Tab| {
            let old = &tab.session.document;
            old.path().is_none()
                && !old.is_unsaved()
                && old.redo_label().is_none()
                && !tab.export.is_exporting()
        };
        if self.tabs.get(self.active).is_some_and(is_untouched) {
            self.tabs.remove(self.active);
        }
        self.tabs_opened += 1;
        self.tabs.push(Tab::new(self.tabs_opened, document, &self.settings));
        self.active = self.tabs.len() - 1;
        self.center = Center::Viewport;
    }

    /// Opens whatever a path leads to: an effect, another tool's file, or a folder.
    pub(super) fn open(&mut self, path: &Path) {
        if path.is_dir() {
            self.settings.project = Some(paths::resolve(path)).filter(|path| path.to_str().is_some());
            self.project = Some(Project::scan(paths::resolve(path)));
        } else if let Some(index) = self.tab_of(path) {
            (self.active, self.center) = (index, Center::Viewport);
        } else if let Err(problem) = check_regular(path) {
            self.complain(format!("Cannot open {}", paths::file_name(path)), format!("{problem}."));
        } else if !path.is_file() {
            self.settings.recent.retain(|recent| recent != path);
            self.complain(
                format!("Cannot open {}", paths::file_name(path)),
                format!("There is no file at {}.", path.display()),
            );
        } else if Format::of_file(path).is_some() {
            self.import(path);
        } else {
            let document = Document::open(path);
            // A broken effect opens, to load once it is mended. Anything else must not come under Save.
            if let Some(DiskProblem::Broken(problem)) =
                document.disk_problem().filter(|_| !has_extension(path, &["json"]))
            {
                let detail = format!(
                    "It is not an effect, or a particle file that can be imported: {}.",
                    problem.message
                );
                return self.complain(format!("Cannot open {}", paths::file_name(path)), detail);
            }
            self.add_tab(document);
            self.settings.remember(&paths::resolve(path));
        }
    }

    /// A dropped image or folder of frames becomes the selected emitter's texture, and a model its geometry.
    /// Anything else is opened.
    pub(super) fn take_drop(&mut self, path: &Path) {
        let is_picture =
            if path.is_dir() { sheet::is_sequence(path) } else { has_extension(path, Image::EXTENSIONS) };
        let is_model = has_extension(path, Model::EXTENSIONS);
        match self.document().selection() {
            Part::Emitter(emitter) if is_model => self.set_model(emitter, path),
            _ if is_model => self.say("Select an emitter first: a dropped model becomes its geometry."),
            _ if !is_picture => self.open(path),
            part @ Part::Emitter(_) => {
                self.set_image(&part.path().join("look").join("texture"), path.to_owned());
            }
            _ => self.say("Select an emitter first: a dropped image becomes its texture."),
        }
    }

    pub(super) fn tab_of(&self, path: &Path) -> Option<usize> {
        self.documents().position(|document| document.path().is_some_and(|own| paths::same_file(own, path)))
    }

    fn import(&mut self, source: &Path) {
        let name = paths::file_name(source);
        match sparkloom_formats::import_beside(source, &ImportOptions::default()) {
            Ok(imports) => {
                let unopened = imports.len().saturating_sub(MAX_IMPORTED_TABS);
                for (path, imported) in imports.into_iter().take(MAX_IMPORTED_TABS) {
                    self.add_tab(Document::open(&path));
                    self.settings.remember(&paths::resolve(&path));
                    let mut lines = vec![format!("Imported from {name}, and saved beside it.")];
                    lines.extend((unopened > 0).then(|| {
                        format!("{unopened} more of its effects are there too, and are not opened.")
                    }));
                    lines.extend(imported.notes.iter().map(|note| sentence(note)));
                    let losses = imported.report.to_string();
                    lines.push(if losses.is_empty() { "Nothing was lost.".to_owned() } else { losses });
                    let text = lines.join("\n");
                    self.tab_mut().import =
                        Some(ImportNote { text: text.trim().to_owned(), offers_flip: imported.guessed_up });
                }
            }
            Err(error) => self.complain(format!("Cannot import {name}"), error.to_string()),
        }
    }

    /// Acts on a path that was asked for. A system dialog has already asked about replacing a file.
    pub(super) fn take_path(&mut self, purpose: &Purpose, path: PathBuf, may_replace: bool) {
        match purpose {
            Purpose::Open | Purpose::Project => {
                self.open(&path);
                if path.is_dir() {
                    self.browse(Source::Folder);
                }
            }
            Purpose::Library if path.is_file() || path.to_str().is_none() => {
                self.complain(
                    "Cannot keep the library there",
                    format!("{} is a file, or its name is not valid text.", path.display()),
                );
            }
            Purpose::Library => {
                self.settings.library = Some(paths::resolve(&path));
                self.browse(Source::Library);
            }
            Purpose::SaveAs => {
                // What follows the dot in `fire v1.2` is no ending.
                let is_bare =
                    !has_extension(&path, &["json"]) && !path.is_dir() && self.tab_of(&path).is_none();
                let path = if is_bare { path.with_added_extension("json") } else { path };
                match self.tab_of(&path) {
                    Some(index) if index == self.active => self.save_active(),
                    Some(_) => self.complain(
                        "Not saved",
                        format!("{} is open in another tab. Close that first.", path.display()),
                    ),
                    None if path.is_file() && (is_bare || !may_replace) => {
                        self.prompts.push(Prompt::Replace(path));
                    }
                    None => self.write(&path),
                }
            }
            Purpose::Inspector(PathWanted::Image(field) | PathWanted::Frames(field)) => {
                self.set_image(field, path);
            }
            Purpose::Inspector(PathWanted::Model(field)) => self.set_model_file(field, &path),
            Purpose::Inspector(PathWanted::Effect(group)) => self.nest(*group, &path),
            Purpose::Inspector(PathWanted::GroupFile(group)) => {
                if let Some(path) = self.free_path(purpose, path, "json", may_replace) {
                    self.save_group(*group, &path);
                }
            }
            Purpose::Inspector(PathWanted::Png(texture)) => {
                if let Some(path) = self.free_path(purpose, path, "png", may_replace) {
                    self.save_texture(texture, &path);
                }
            }
            Purpose::Backdrop => match self.viewport_state.load_screenshot(&path) {
                Ok(()) => {
                    self.settings.screenshot =
                        Some(paths::resolve(&path)).filter(|path| path.to_str().is_some());
                    self.settings.backdrop = Backdrop::Image;
                    self.tab_mut().view.zoom = 1.0;
                }
                Err(problem) => self.complain("Cannot use that image", problem.to_string()),
            },
            Purpose::Export(request) => {
                let tab = self.tab_mut();
                tab.export.take_path(&mut tab.session.document, request.kind, path);
            }
        }
    }

    /// A path to write a part of the effect to, with its ending; `None` if there is first a question to ask.
    fn free_path(
        &mut self,
        purpose: &Purpose,
        path: PathBuf,
        ending: &str,
        may_replace: bool,
    ) -> Option<PathBuf> {
        let is_bare = !has_extension(&path, &[ending]) && !path.is_dir();
        let path = if is_bare { path.with_added_extension(ending) } else { path };
        if path.is_file() && (is_bare || !may_replace) {
            self.prompts.push(Prompt::ReplaceWithPart(purpose.clone(), path));
            return None;
        }
        Some(path)
    }

    pub(super) fn save_active(&mut self) {
        let document = self.document_mut();
        match (document.save_risk(), document.path().map(Path::to_owned)) {
            (Some(risk), Some(path)) => self.prompts.push(Prompt::Risk(risk, path)),
            (None, Some(path)) => self.write(&path),
            (_, None) => self.ask_for_path(Purpose::SaveAs),
        }
    }

    /// Saves with no further question, and goes on with any closing that waited for it.
    pub(super) fn write(&mut self, path: &Path) {
        let name = paths::file_name(path);
        let is_copy = self.document().path().is_some_and(|own| !paths::same_file(own, path));
        if let Err(error) = self.document_mut().save_as(path) {
            let reason = match path.parent() {
                Some(folder) if error.kind() == std::io::ErrorKind::NotFound => {
                    format!("there is no folder {}", folder.display())
                }
                _ => error.to_string(),
            };
            let detail = format!(
                "{}: {reason}.\n\nNothing on disk was changed, and your work is still open here.",
                path.display()
            );
            return self.complain(format!("Cannot save {name}"), detail);
        }
        self.settings.remember(&paths::resolve(path));
        // A copy's exports may have the same file names as the original's, and would write over them.
        let was_on_save = is_copy && std::mem::take(&mut self.tab_mut().export.destination_mut().is_on_save);
        self.say(format!(
            "Saved {name}.{}",
            if was_on_save { " Export on every save is off for it." } else { "" }
        ));
        if self.tab_mut().export.destination_mut().is_on_save && Action::ExportAll.applies_to(self.document())
        {
            self.export_all();
        }
        self.go_on_closing();
    }

    /// Writes the exports of the effect in front, in the background.
    pub(super) fn export_all(&mut self) {
        let tab = &mut self.tabs[self.active];
        match tab.export.export_all(&tab.session.document, self.screen.as_ref()) {
            Some(reason) if !tab.export.is_open => self.complain("Not exported", reason),
            _ => {}
        }
    }

    /// Takes up any closing that waited for an answer.
    pub(super) fn go_on_closing(&mut self) {
        if let Some(closing) = self.closing {
            self.close(closing);
        }
    }

    /// Closes, or asks about the next running export or unsaved document that stands in the way.
    pub(super) fn close(&mut self, closing: Closing) {
        let question = |(index, tab): (usize, &Tab)| match tab {
            _ if closing == Closing::Tab && index != self.active => None,
            _ if tab.export.is_exporting() => Some((index, Prompt::Exporting)),
            _ => tab.session.document.is_unsaved().then_some((index, Prompt::Unsaved)),
        };
        let in_way = self.tabs.iter().enumerate().find_map(question);
        self.closing = Some(closing);
        if let Some((index, question)) = in_way {
            // The other questions were about the tab that was in front.
            self.prompts.retain(|prompt| matches!(prompt, Prompt::Recover { .. }));
            self.active = index;
            self.prompts.push(question);
        } else if closing == Closing::Tab {
            self.discard_active();
        } else {
            self.closing = Some(Closing::Done);
            self.autosave_now();
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Closes the tab in front without a question, and goes on closing the window if that was begun.
    pub(super) fn discard_active(&mut self) {
        self.tabs.remove(self.active);
        self.active = self.active.min(self.tabs.len().saturating_sub(1));
        if self.tabs.is_empty() {
            self.add_tab(Document::new(Effect::default()));
        }
        if self.closing.take() == Some(Closing::Window) {
            self.close(Closing::Window);
        }
    }

    /// Reports a failure, which also stops any closing.
    pub(super) fn complain(&mut self, title: impl Into<String>, detail: String) {
        self.closing = None;
        self.prompts.push(Prompt::Failure { title: title.into(), detail });
    }
}
