//! The foot of the panel: where the files go, and writing them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui::{Align2, Rect, Role, Sense, Ui};
use lucide_icons::Icon;
use sparkloom_export::{ExportError, Exporter, Job, Progress, Report, Target};

use super::report::remark_ui;
use crate::document::{Document, paths};
use crate::screen::Screen;
use crate::task::{Task, spare_gpu};
use crate::theme;
use crate::widgets::{self, Button, cut_right, paint_text, sentence, strip};

/// The folder that files go to until another is chosen, beside the effect's file.
const DEFAULT_FOLDER: &str = "export";

/// What to say of something that worked, or failed.
pub(crate) type News = Result<String, String>;

#[derive(Default)]
pub(super) struct ExportJob {
    /// In full, so that saving the effect elsewhere does not move it.
    pub(super) folder: Option<PathBuf>,
    pub(super) task: Option<Task<Report>>,
    /// How the last thing that the user asked for went.
    pub(super) news: Option<News>,
    /// The document's revision when it was last shown. After an edit, news would mislead.
    revision: u64,
    /// The effect file that a bundle may replace with no warning: one that it wrote, or has warned of.
    replaceable: Option<Version>,
}

/// A file as of when it was last written.
#[derive(PartialEq)]
struct Version(PathBuf, SystemTime);

impl Version {
    fn of(file: &Path) -> Option<Self> {
        Some(Self(file.to_owned(), file.metadata().and_then(|file| file.modified()).ok()?))
    }
}

impl ExportJob {
    pub(super) fn news_ui(&self, ui: &mut Ui) {
        match &self.news {
            Some(Ok(text)) => remark_ui(ui, Icon::FolderCheck, theme::TEXT, text),
            Some(Err(text)) => remark_ui(ui, Icon::CircleX, theme::DANGER, text),
            None => {}
        }
    }

    /// True if the user wants to choose the folder in a dialog.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        target: Target,
        screen: Option<&Screen>,
    ) -> bool {
        if std::mem::replace(&mut self.revision, document.revision()) != document.revision() {
            self.news = None;
        }
        self.collect(ui);
        let mut row = strip(ui, theme::ROW + 4.0);
        let button = cut_right(&mut row, 88.0);
        if let Some(task) = &self.task {
            let cancel = Button::new("Cancel").named("Cancel the export").at(ui, button);
            // It takes the place of "Export", so a double click on that would land here.
            if cancel.clicked() && !cancel.double_clicked() {
                task.cancel();
            }
            progress_ui(ui, row, task.progress());
            return false;
        }
        let browse = Button::icon(Icon::FolderOpen, "Choose the export folder")
            .at(ui, cut_right(&mut row, theme::ROW + 2.0));
        let shown = self.folder(document).display().to_string();
        if let (_, Some(typed)) = widgets::text_field_ui(ui, row, "Export folder", &shown, theme::body()) {
            let typed = Some(paths::typed(&typed)).filter(|typed| !typed.as_os_str().is_empty());
            self.folder = typed.map(|typed| own_folder(document).join(typed));
        }
        let export =
            Button::new("Export").named("Export now").with_icon(Icon::Download).primary().at(ui, button);
        // The second half of a double click must not pass over a warning.
        if export.clicked() && !(export.double_clicked() && self.news.is_some()) {
            self.start(document, target, screen);
            ui.request_repaint();
        }
        browse.clicked()
    }

    /// Gives the news of an export that has just ended.
    pub(super) fn collect(&mut self, ctx: &egui::Context) -> Option<News> {
        let outcome = Task::collect(&mut self.task, ctx)?;
        // A bundle writes its effect last.
        self.replaceable = outcome
            .as_ref()
            .ok()
            .and_then(|report| Version::of(report.files.last()?))
            .or(self.replaceable.take());
        Some(self.news.insert(tell(outcome)).clone())
    }

    pub(super) fn folder(&self, document: &Document) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| own_folder(document).join(DEFAULT_FOLDER))
    }

    fn start(&mut self, document: &Document, target: Target, screen: Option<&Screen>) {
        if document.path().is_none() {
            // The next export goes where this one did, though the effect has been saved by then.
            self.folder = Some(self.folder(document));
        }
        let job = Job::new(document.effect().clone(), document.path(), target);
        // A bundle's effect is a file like any other, so nothing tells an older bundle from someone's work.
        if target == Target::Bundle {
            let file = self.folder(document).join(format!("{}.json", job.name));
            let there = Version::of(&file);
            if there.is_some() && there != self.replaceable {
                self.replaceable = there;
                let name = paths::file_name(&file);
                self.news =
                    Some(Err(format!("There is a {name} there already. Export again to replace it.")));
                return;
            }
        }
        let (exporter, gpu) = (Exporter::new(self.folder(document)), screen.map(|screen| screen.gpu.clone()));
        self.news = None;
        self.task = Some(Task::start(move |watcher| {
            gpu.map(spare_gpu).into_iter().fold(exporter, Exporter::with_gpu).export(&job, watcher)
        }));
    }
}

/// Where the effect's file is, or else home.
fn own_folder(document: &Document) -> PathBuf {
    document.path().and_then(Path::parent).map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default()
}

fn tell(outcome: Result<Report, ExportError>) -> News {
    let report = match outcome {
        Ok(report) => report,
        Err(ExportError::Cancelled) => return Ok("Cancelled. Nothing was written.".to_owned()),
        Err(error) => return Err(format!("Nothing was written. {}", sentence(&error.to_string()))),
    };
    let name = |path: &PathBuf| paths::file_name(path);
    let files = match &report.files[..] {
        [only] => name(only),
        [first, second] => format!("{} and {}", name(first), name(second)),
        all => format!("{} files", all.len()),
    };
    let warnings = report.warnings.iter().map(|warning| sentence(warning));
    Ok([format!("Wrote {files}.")].into_iter().chain(warnings).collect::<Vec<_>>().join(" "))
}

fn progress_ui(ui: &Ui, rect: Rect, progress: Option<Progress>) {
    let (stage, fraction) =
        progress.map_or(("Starting", 0.0), |progress| (progress.stage.label(), progress.fraction));
    let response = widgets::interact(ui, rect, "Export progress", Role::ProgressIndicator, Sense::hover());
    ui.accesskit_node_builder(response.id, |node| node.set_numeric_value(fraction.into()));
    ui.painter().rect_filled(rect, theme::RADIUS, theme::WELL);
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + rect.width() * fraction),
        theme::RADIUS,
        theme::SELECTED,
    );
    let text = format!("{stage}… {:.0}%", fraction * 100.0);
    paint_text(ui, rect, Align2::CENTER_CENTER, &text, theme::body(), theme::TEXT);
}
