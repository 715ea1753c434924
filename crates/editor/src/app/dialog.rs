//! Asking for a path: through the system's dialog where there is one, or else by typing.

use std::path::{Path, PathBuf, is_separator};
use std::time::{Duration, Instant};

use egui::{Key, ScrollArea, Ui};
use lucide_icons::Icon;
use sparkloom_core::param::FieldPath;
use sparkloom_formats::Format;

use super::Editor;
use super::prompt::Prompt;
use crate::document::paths;
use crate::theme;
use crate::widgets::{self, MenuItem, strip};

pub(super) const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga"];
/// No one cancels a dialog this quickly, so one that comes back empty sooner never opened.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);
const MOST_LISTED: usize = 200;

/// What a path is wanted for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Purpose {
    Open,
    SaveAs,
    Project,
    /// For a texture field.
    Image(FieldPath),
    Backdrop,
    /// Whatever the export panel asks for.
    Export(PathRequest),
}

/// What a path must lead to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    /// A file to read.
    Existing,
    /// A file to write.
    New,
    /// A folder.
    Folder,
}

/// A question whose answer is a path.
#[derive(Debug, Clone, PartialEq)]
pub struct PathRequest {
    /// The dialog's title.
    pub title: &'static str,
    /// What the path must lead to.
    pub kind: PathKind,
    /// The endings of the files to list.
    pub extensions: Vec<&'static str>,
    /// Where to begin.
    pub folder: PathBuf,
    /// The file name to suggest; it may be empty.
    pub name: String,
}

/// What came of a dialog.
pub enum Picked {
    /// The user chose this.
    Path(PathBuf),
    /// The user chose nothing.
    Cancelled,
    /// No dialog could be opened.
    NoDialog,
}

/// The system's file dialogs, behind a seam that tests can drive.
pub trait Dialogs {
    /// Asks, and waits for the answer.
    fn pick(&mut self, request: &PathRequest) -> Picked;
}

pub(crate) struct SystemDialogs;

impl Dialogs for SystemDialogs {
    fn pick(&mut self, request: &PathRequest) -> Picked {
        let dialog = rfd::FileDialog::new().set_title(request.title).set_directory(&request.folder);
        let filtered =
            |dialog: rfd::FileDialog| dialog.add_filter(request.extensions.join(", "), &request.extensions);
        let began = Instant::now();
        let path = match request.kind {
            PathKind::Existing => filtered(dialog).add_filter("All files", &["*"]).pick_file(),
            PathKind::New => filtered(dialog).set_file_name(&request.name).save_file(),
            PathKind::Folder => dialog.pick_folder(),
        };
        path.map_or(
            if began.elapsed() < QUICKEST_CANCEL { Picked::NoDialog } else { Picked::Cancelled },
            Picked::Path,
        )
    }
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
            Purpose::Image(_) => ("Choose an image", PathKind::Existing, IMAGE_EXTENSIONS),
            Purpose::Backdrop => ("Choose a screenshot", PathKind::Existing, IMAGE_EXTENSIONS),
            Purpose::Export(request) => return request.clone(),
        };
        let name = match document.path() {
            _ if kind != PathKind::New => String::new(),
            Some(path) => paths::file_name(path),
            None => format!("{}.json", sparkloom_export::file_stem(&document.title())),
        };
        PathRequest { title, kind, extensions: extensions.to_vec(), folder, name }
    }
}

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
    fn new(request: PathRequest, purpose: Purpose) -> Self {
        let text = request.folder.join(&request.name).to_string_lossy().into_owned();
        // Typing then replaces the suggested name and keeps its folder; an absolute path replaces both.
        let end = text.chars().count();
        let selection = Some([end - request.name.chars().count(), end]);
        Self { purpose, request, text, listed: None, entries: Vec::new(), selection }
    }

    pub(super) fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        // As in a shell's prompt, a whole path that is typed after the folder starts afresh.
        let starts_path = |rest: &str| match rest.as_bytes() {
            [drive, b':', b'/' | b'\\', ..] => cfg!(windows) && drive.is_ascii_alphabetic(),
            _ => rest.starts_with('/') || after_home(rest).is_some(),
        };
        let rests =
            text.rmatch_indices(is_separator).filter(|(at, _)| *at > 0).map(|(at, _)| &text[at + 1..]);
        let text = rests.into_iter().find(|rest| starts_path(rest)).unwrap_or(text);
        match after_home(text).zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.request.folder.join(text),
        }
    }

    /// Shows the field and the list; true once the path is confirmed.
    pub(super) fn ui(&mut self, ui: &mut Ui) -> bool {
        let row = strip(ui, theme::ROW + 4.0);
        // A new dialog is first laid out unseen, when nothing in it can take the focus.
        if let Some([from, to]) = self.selection.take_if(|_| !ui.is_sizing_pass()) {
            widgets::focus_text(ui, ui.scope_id().with("Path"), from..to);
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
        let mut entries: Vec<_> =
            paths::entries(folder).into_iter().filter(suits).take(MOST_LISTED).collect();
        entries.sort_by_key(|path| !path.is_dir());
        entries.insert(0, folder.parent().unwrap_or(folder).to_owned());
        (self.entries, self.listed) = (entries, Some(self.text.clone()));
    }
}

/// What follows `~/`.
fn after_home(text: &str) -> Option<&str> {
    text.strip_prefix('~')?.strip_prefix(is_separator)
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
