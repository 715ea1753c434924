//! Asking for a path by typing, where there is no dialog.

use std::path::{PathBuf, is_separator};

use egui::{Key, ScrollArea, Ui};
use lucide_icons::Icon;

use super::Purpose;
use crate::dialog::{PathKind, PathRequest};
use crate::document::paths::{self, after_home, has_extension};
use crate::theme;
use crate::widgets::{self, MenuItem, strip};

const MAX_LISTED: usize = 200;

/// A field for a path, over a list of what it could go on to.
pub(super) struct PathPrompt {
    pub(super) purpose: Purpose,
    pub(super) request: PathRequest,
    text: String,
    /// The text that `entries` were listed for.
    listed: Option<String>,
    entries: Vec<PathBuf>,
    /// The characters to select as the field takes the focus.
    selection: Option<[usize; 2]>,
}

impl PathPrompt {
    pub(super) fn new(request: PathRequest, purpose: Purpose) -> Self {
        let text = request.folder.join(&request.name).to_string_lossy().into_owned();
        // Typing then replaces the suggested name and keeps its folder; an absolute path replaces both.
        let end = text.chars().count();
        let selection = Some([end - request.name.chars().count(), end]);
        Self { purpose, request, text, listed: None, entries: Vec::new(), selection }
    }

    pub(super) fn path(&self) -> PathBuf {
        let text = paths::unquoted(&self.text);
        // As in a shell's prompt, a whole path that is typed after the folder starts afresh.
        let starts_path = |rest: &str| match rest.as_bytes() {
            [drive, b':', b'/' | b'\\', ..] => cfg!(windows) && drive.is_ascii_alphabetic(),
            _ => rest.starts_with('/') || after_home(rest).is_some(),
        };
        let rests =
            text.rmatch_indices(is_separator).filter(|(at, _)| *at > 0).map(|(at, _)| &text[at + 1..]);
        let text = rests.into_iter().find(|rest| starts_path(rest)).unwrap_or(text);
        self.request.folder.join(paths::typed(text))
    }

    /// Shows the field and the list; true once the path is confirmed.
    pub(super) fn ui(&mut self, ui: &mut Ui) -> bool {
        let (row, id) = (strip(ui, theme::ROW + 4.0), ui.scope_id().with("Path"));
        // A new dialog is first laid out unseen, when nothing in it can take the focus.
        if let Some([from, to]) = self.selection.take_if(|_| !ui.is_sizing_pass()) {
            widgets::focus_text(ui, id, from..to);
        } else if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
            // The click that opened the dialog, or a menu that is closing, can take the focus away again.
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = widgets::live_field_ui(ui, row, Icon::Folder, "Path", &mut self.text);
        if self.listed.as_ref() != Some(&self.text) {
            self.list();
        }
        let mut chosen = None;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(216.0).max_height(216.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, path) in self.entries.iter().enumerate() {
                    let label = if index == 0 { "..".to_owned() } else { paths::file_name(path) };
                    if MenuItem::new(&label)
                        .icon(if path.is_dir() { Icon::Folder } else { Icon::File })
                        .clicked(ui)
                    {
                        chosen = Some(path.clone());
                    }
                }
            },
        );
        if let Some(path) = chosen {
            let path = if path.is_dir() { path.join(&self.request.name) } else { path };
            self.text = path.to_string_lossy().into_owned();
            self.selection = Some([self.text.chars().count(); 2]);
            return self.request.kind == PathKind::Existing && path.is_file();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// Lists the folder above, and then the folders and suitable files that begin as the text does.
    fn list(&mut self) {
        let path = self.path();
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let is_filtered = !path.is_dir() && self.request.kind != PathKind::New;
        let start = if is_filtered { paths::file_name(&path).to_lowercase() } else { String::new() };
        let suits = |path: &PathBuf| {
            let name = paths::file_name(path).to_lowercase();
            !name.starts_with('.')
                && name.starts_with(&start)
                && (path.is_dir() || has_extension(path, &self.request.extensions))
        };
        let mut entries: Vec<_> = paths::entries(folder).into_iter().filter(suits).take(MAX_LISTED).collect();
        entries.sort_by_key(|path| !path.is_dir());
        entries.insert(0, folder.parent().unwrap_or(folder).to_owned());
        (self.entries, self.listed) = (entries, Some(self.text.clone()));
    }
}
