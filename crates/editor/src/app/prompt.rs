//! Questions that must be answered before work goes on.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use egui::{Align, Id, Key, Layout, Modal, RichText, Ui};
use lucide_icons::Icon;

use super::browsing::NewEntry;
use super::path_prompt::PathPrompt;
use super::{Editor, help};
use crate::dialog::{PathKind, Picked};
use crate::document::recovery::Autosaves;
use crate::document::{Document, SaveRisk, paths};
use crate::theme;
use crate::widgets::{self, Button, strip};

const ENTRY_NAME: &str = "Name in the library";

pub(super) enum Prompt {
    /// About the tab in front, which is being closed.
    Unsaved,
    /// Likewise, while its export is under way.
    Exporting,
    /// Saving to the document's own file would destroy something.
    Risk(SaveRisk, PathBuf),
    /// Saving would replace some other file.
    Replace(PathBuf),
    /// Saving a texture or a group would replace a file.
    ReplaceWithPart(super::Purpose, PathBuf),
    /// The system's file dialog is open.
    Dialog {
        title: &'static str,
        purpose: super::Purpose,
        answer: Receiver<Picked>,
    },
    Path(Box<PathPrompt>),
    /// What to call a new entry of the library.
    EntryName {
        entry: Box<NewEntry>,
        /// Whether its field has yet to take the focus.
        is_new: bool,
    },
    /// The library has an entry of that name.
    ReplaceEntry(Box<NewEntry>),
    /// Work from windows that did not close properly, and the folders that it is in.
    Recover {
        documents: Vec<Document>,
        folders: Vec<Autosaves>,
    },
    Failure {
        title: String,
        detail: String,
    },
    /// Holds the page of the manual that a yes opens.
    Help(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

/// What a prompt says. The first answer is the one that stands out.
struct Wording {
    title: String,
    detail: String,
    answers: &'static [(&'static str, Answer)],
    /// Whether Enter gives the first answer, which it does only if that destroys nothing.
    takes_enter: bool,
}

impl Prompt {
    fn wording(&self, document: &Document) -> Wording {
        use Answer::{Cancel, No, Yes};
        let words = |title: &str, detail: &str, answers| Wording {
            title: title.to_owned(),
            detail: detail.to_owned(),
            answers,
            takes_enter: false,
        };
        let safe = |wording| Wording { takes_enter: true, ..wording };
        match self {
            Self::Unsaved => safe(words(
                &format!("Save changes to {}?", document.title()),
                "They will be lost if you do not.",
                &[("Save", Yes), ("Cancel", Cancel), ("Don't save", No)],
            )),
            Self::Exporting => words(
                &format!("{} is still being exported", document.title()),
                "It will close when the export finishes. If you stop the export, none of its files are \
                 written.",
                &[("Stop and close", Yes), ("Cancel", Cancel)],
            ),
            Self::Risk(SaveRisk::ChangedOnDisk, _) => words(
                &format!("{} has changed on disk", document.title()),
                "Saving now replaces what another program wrote there.",
                &[("Overwrite", Yes), ("Cancel", Cancel), ("Save as…", No)],
            ),
            Self::Risk(SaveRisk::Unreadable, _) => safe(words(
                &format!("{} cannot be read", document.title()),
                "The file's contents are not loaded here, and saving would overwrite them.",
                &[("Save as…", No), ("Cancel", Cancel), ("Overwrite", Yes)],
            )),
            Self::Risk(SaveRisk::DropsComments, _) => words(
                &format!("{} has comments", document.title()),
                "Saving rewrites the file without the comments.",
                &[("Save without comments", Yes), ("Cancel", Cancel), ("Save as…", No)],
            ),
            Self::Replace(path) | Self::ReplaceWithPart(_, path) => words(
                &format!("Replace {}?", paths::file_name(path)),
                &format!("There is already a file at {}.", path.display()),
                &[("Replace", Yes), ("Cancel", Cancel)],
            ),
            Self::Dialog { title, .. } => {
                words(title, "Sparkloom is waiting for the file dialog.", &[("Cancel", Cancel)])
            }
            Self::Path(prompt) if prompt.request.kind == PathKind::New => {
                words(prompt.request.title, "", &[("Save", Yes), ("Cancel", Cancel)])
            }
            Self::Path(prompt) => words(prompt.request.title, "", &[("Choose", Yes), ("Cancel", Cancel)]),
            Self::EntryName { entry, .. } => safe(words(
                &format!("Save the {} to the library", entry.kind.noun()),
                "",
                &[("Save", Yes), ("Cancel", Cancel)],
            )),
            Self::ReplaceEntry(entry) => words(
                &format!("Replace “{}”?", entry.name.trim()),
                &format!("One of the library's {} has that name.", entry.kind.plural()),
                &[("Replace", Yes), ("Cancel", Cancel), ("Rename…", No)],
            ),
            Self::Recover { documents, .. } => {
                let titles: Vec<_> = documents.iter().map(Document::title).collect();
                safe(words(
                    "Recover unsaved work?",
                    &format!(
                        "Sparkloom did not close properly, but it kept your changes to {}.",
                        titles.join(", ")
                    ),
                    &[("Recover", Yes), ("Not now", Cancel), ("Discard", No)],
                ))
            }
            Self::Failure { title, detail } => safe(words(title, detail, &[("OK", Cancel)])),
            Self::Help(_) => safe(words("Help", "", &[("Open the manual", Yes), ("Close", Cancel)])),
        }
    }

    fn ui(&mut self, ui: &mut Ui, document: &Document) -> Option<Answer> {
        let wording = self.wording(document);
        let width: f32 = match self {
            Self::Help(_) => 1200.0,
            Self::Path(_) => 520.0,
            _ => 400.0,
        };
        ui.set_width(width.min(ui.content_rect().width() - 60.0));
        ui.heading(&wording.title);
        ui.add_space(6.0);
        let mut answer = None;
        match self {
            Self::Path(prompt) => answer = prompt.ui(ui).then_some(Answer::Yes),
            Self::EntryName { entry, is_new } => {
                // A new dialog is first laid out unseen, when nothing in it can take the focus.
                if !ui.is_sizing_pass()
                    && (std::mem::take(is_new) || ui.memory(|memory| memory.focused().is_none()))
                {
                    widgets::focus_text(ui, ui.scope_id().with(ENTRY_NAME), 0..entry.name.chars().count());
                }
                let row = strip(ui, theme::ROW + 4.0);
                widgets::live_field_ui(ui, row, Icon::BookmarkPlus, ENTRY_NAME, &mut entry.name);
            }
            Self::Help(page) => {
                if let Some(guide) = help::help_ui(ui) {
                    (*page, answer) = (guide, Some(Answer::Yes));
                }
            }
            _ => drop(ui.label(RichText::new(&wording.detail).color(theme::MUTED))),
        }
        ui.add_space(12.0);
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), theme::ROW),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                for (index, (label, meaning)) in wording.answers.iter().enumerate() {
                    let button = if index == 0 { Button::new(label).primary() } else { Button::new(label) };
                    answer = button.ui(ui).clicked().then_some(*meaning).or(answer);
                }
            },
        );
        let is_entered = wording.takes_enter && ui.input(|input| input.key_pressed(Key::Enter));
        answer.or(is_entered.then_some(wording.answers[0].1))
    }
}

impl Editor {
    pub(super) fn prompt_ui(&mut self, ui: &Ui) {
        let Some(mut prompt) = self.prompts.pop() else { return };
        if matches!(prompt, Prompt::Exporting) && !self.tab().export.is_exporting() {
            ui.request_repaint();
            return self.go_on_closing();
        }
        let frame = egui::Frame::window(ui.style()).fill(theme::PANEL).inner_margin(18);
        let modal = Modal::new(Id::unique(("prompt", std::mem::discriminant(&prompt))))
            .frame(frame)
            .backdrop_color(theme::SHADE);
        let shown = modal.show(ui, |ui| prompt.ui(ui, self.document()));
        let is_dismissed = ui.input(|input| input.key_pressed(Key::Escape));
        match shown.inner.or(is_dismissed.then_some(Answer::Cancel)) {
            Some(answer) => {
                self.take_answer(prompt, answer);
                ui.request_repaint();
            }
            None => self.prompts.push(prompt),
        }
    }

    fn take_answer(&mut self, prompt: Prompt, answer: Answer) {
        match (prompt, answer) {
            (_, Answer::Cancel) | (Prompt::Failure { .. } | Prompt::Dialog { .. }, _) => {
                self.closing = None;
            }
            (Prompt::Help(page), _) => self.open_manual(page),
            (Prompt::Exporting, _) => {
                self.tab_mut().export.stop();
                self.go_on_closing();
            }
            (Prompt::Unsaved, Answer::Yes) => self.save_active(),
            (Prompt::Unsaved, Answer::No) => self.discard_active(),
            (Prompt::Risk(_, path) | Prompt::Replace(path), Answer::Yes) => self.write(&path),
            (Prompt::ReplaceWithPart(purpose, path), Answer::Yes) => self.take_path(&purpose, path, true),
            (Prompt::ReplaceWithPart(..), Answer::No) => {}
            (Prompt::Risk(..) | Prompt::Replace(_), Answer::No) => self.ask_for_path(super::Purpose::SaveAs),
            (Prompt::EntryName { entry, .. }, _) => self.save_entry(entry, false),
            (Prompt::ReplaceEntry(entry), Answer::Yes) => self.save_entry(entry, true),
            (Prompt::ReplaceEntry(entry), Answer::No) => {
                self.prompts.push(Prompt::EntryName { entry, is_new: true });
            }
            (Prompt::Path(prompt), _) => self.take_path(&prompt.purpose, prompt.path(), false),
            (Prompt::Recover { documents, mut folders }, answer) => {
                for document in documents.into_iter().filter(|_| answer == Answer::Yes) {
                    let open = document.path().and_then(|path| self.tab_of(path));
                    if let Some(index) = open.filter(|index| !self.tabs[*index].session.document.is_unsaved())
                    {
                        self.active = index;
                        self.discard_active();
                    }
                    self.add_tab(document);
                }
                // The old copies go only once there are new ones.
                if answer == Answer::No || self.autosave_now() {
                    folders.iter_mut().for_each(Autosaves::discard);
                }
            }
        }
    }
}
