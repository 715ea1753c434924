//! Showing the browser, acting on what is chosen there, and saving to the library.

use std::path::Path;

use sparkloom_core::Snippet;
use sparkloom_core::model::Texture;
use sparkloom_core::param::FieldPath;

use super::prompt::Prompt;
use super::{Center, Editor, Purpose};
use crate::document::{Command, Document, Part, paths};
use crate::gallery::{Browser, Choice, Source};
use crate::library::{Kind, Library};
use crate::request::PasteTarget;
use crate::widgets::sentence;

const NOT_SAVED: &str = "Not saved to the library";

/// Something that is to be saved to the library.
pub(super) struct NewEntry {
    pub(super) kind: Kind,
    pub(super) name: String,
    snippet: Snippet,
}

impl Editor {
    /// `None` only where the system has no folder for a program's data, and the user has chosen none.
    pub(super) fn library(&self) -> Option<Library> {
        let root =
            self.settings.library.clone().or_else(|| Some(self.data_folder.as_ref()?.join("library")))?;
        Some(Library { root })
    }

    pub(super) fn browsed(&self) -> Option<Source> {
        if let Center::Browser(browser) = &self.center { Some(browser.source) } else { None }
    }

    pub(super) fn browse(&mut self, source: Source) {
        match self.list(source) {
            Some(browser) => (self.center, self.viewport_state.is_alone) = (Center::Browser(browser), false),
            None => {
                self.ask_for_path(if source == Source::Folder { Purpose::Project } else { Purpose::Library });
            }
        }
    }

    pub(super) fn browse_for(&mut self, kind: Kind, field: Option<FieldPath>) {
        match self.list(Source::Library) {
            Some(browser) => self.center = Center::Browser(browser.for_setting(kind, field)),
            None => self.ask_for_path(Purpose::Library),
        }
    }

    /// Lists a source again, if it is being browsed.
    pub(super) fn relist(&mut self, source: Source) {
        let newer = (self.browsed() == Some(source)).then(|| self.list(source)).flatten();
        if let (Center::Browser(browser), Some(newer)) = (&mut self.center, newer) {
            browser.renew(newer);
        }
    }

    fn list(&self, source: Source) -> Option<Browser> {
        match source {
            Source::Presets => Some(Browser::presets()),
            Source::Folder => {
                self.project.as_ref().map(|project| Browser::folder(&project.root, &project.effects))
            }
            Source::Library => self.library().as_ref().map(Browser::library),
        }
    }

    pub(super) fn take_choice(&mut self, choice: Choice) {
        let asked = match std::mem::replace(&mut self.center, Center::Viewport) {
            Center::Browser(browser) => browser.field,
            _ => None,
        };
        match choice {
            Choice::Open(effect) => self.add_tab(Document::new(effect)),
            Choice::OpenFile(file) => self.open(&file),
            Choice::Add(mut effect) => {
                paths::rebase(&mut effect, Path::new(""), self.document().folder());
                self.document_mut().apply(Command::Merge(Box::new(effect)));
                self.tab_mut().session.preview.show_addition();
            }
            Choice::Nest(file) => self.nest(None, &file),
            Choice::Use(snippet, field) => {
                // The selection may have changed while the browser was open.
                let field = asked.or(field.and_then(FieldPath::parse));
                self.paste_snippet(
                    *snippet,
                    PasteTarget { parts: self.document().selected().to_vec(), field },
                );
            }
            Choice::Close => {}
        }
    }

    pub(super) fn save_selection_to_library(&mut self) {
        let document = self.document();
        let (part, name) = (document.selection(), document.selection().name(document.effect()).to_owned());
        let texture = Snippet { texture: Some(Texture::Procedural(name)), ..Snippet::default() };
        match part {
            Part::Texture(_) => self.ask_for_entry_name(Kind::Texture, document.copy_value(texture)),
            _ => match document.copy_whole(document.selected()) {
                Ok(snippet) => self.ask_for_entry_name(Kind::Emitter, snippet),
                Err(reason) => self.complain(NOT_SAVED, sentence(&reason)),
            },
        }
    }

    pub(super) fn ask_for_entry_name(&mut self, kind: Kind, snippet: Snippet) {
        let name = self.document().selection().name(self.document().effect()).to_owned();
        self.prompts
            .push(Prompt::EntryName { entry: Box::new(NewEntry { kind, name, snippet }), is_new: true });
    }

    pub(super) fn save_entry(&mut self, entry: Box<NewEntry>, may_replace: bool) {
        let Some(library) = self.library() else {
            return self.complain(
                NOT_SAVED,
                "The library has no folder yet. Choose one in the File menu.".to_owned(),
            );
        };
        if entry.name.chars().all(|own| own == '.' || own.is_whitespace()) {
            return self.prompts.push(Prompt::EntryName { entry, is_new: true });
        }
        if !may_replace && library.file(entry.kind, &entry.name).exists() {
            return self.prompts.push(Prompt::ReplaceEntry(entry));
        }
        let NewEntry { kind, name, snippet } = *entry;
        match library.save(kind, &name, snippet) {
            Ok(()) => self.say(format!("Saved the {} “{}” to the library.", kind.noun(), name.trim())),
            Err(reason) => self.complain(NOT_SAVED, sentence(&reason)),
        }
        self.relist(Source::Library);
    }
}
