//! The foot of the panel: where the files go, and writing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use egui::{Align2, Rect, Role, Sense, Ui};
use lucide_icons::Icon;
use sparkloom_export::{ExportError, Exporter, Job, Progress, Report, Target};

use super::report::remark_ui;
use crate::document::{Document, paths};
use crate::screen::Screen;
use crate::settings::ExportDestination;
use crate::task::{Task, spare_gpu};
use crate::theme;
use crate::widgets::{self, Button, checkbox_ui, cut_right, paint_text, sentence, strip};

/// The folder that files go to until another is chosen, beside the effect's file.
const DEFAULT_FOLDER: &str = "export";

/// What to say of something that worked, or failed.
pub(crate) type News = Result<String, String>;

/// How one export went.
pub(super) struct Outcome {
    /// The plain settings have none.
    name: Option<String>,
    result: Result<Report, ExportError>,
}

/// The exports that are under way.
#[derive(Default)]
struct Queue {
    names: Vec<Option<String>>,
    /// How many of them are over.
    done: Arc<AtomicUsize>,
}

impl Queue {
    fn current_name(&self) -> Option<&str> {
        self.names.get(self.done.load(Ordering::Relaxed))?.as_deref()
    }
}

#[derive(Default)]
pub(super) struct ExportJob {
    pub(super) destination: ExportDestination,
    pub(super) task: Option<Task<Vec<Outcome>>>,
    queue: Queue,
    /// How the last thing that the user asked for went.
    pub(super) news: Option<News>,
    /// The document's revision when it was last shown. After an edit, news would mislead.
    revision: u64,
    /// The effect files that a bundle may replace with no warning: those that it wrote, or has warned of.
    replaceable: Vec<Version>,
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

    /// `target` is for an effect with no saved exports. True if the user wants to choose the folder in a dialog.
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
        let count = document.effect().export.outputs.len();
        if count > 0 {
            let row = strip(ui, theme::ROW - 4.0);
            checkbox_ui(
                ui,
                row,
                "Export on every save",
                "Export all on every save",
                &mut self.destination.is_on_save,
            );
        }
        let mut row = strip(ui, theme::ROW + 4.0);
        let button = cut_right(&mut row, if count > 1 { 124.0 } else { 88.0 });
        if let Some(task) = &self.task {
            let cancel = Button::new("Cancel").named("Cancel the export").at(ui, button);
            // It takes the place of "Export", so a double click on that would land here.
            if cancel.clicked() && !cancel.double_clicked() {
                task.cancel();
            }
            progress_ui(ui, row, self.queue.current_name(), task.progress());
            return false;
        }
        let browse = Button::icon(Icon::FolderOpen, "Choose the export folder")
            .at(ui, cut_right(&mut row, theme::ROW + 2.0));
        let shown = self.folder(document).display().to_string();
        if let (_, Some(typed)) = widgets::text_field_ui(ui, row, "Export folder", &shown, theme::body()) {
            let typed = Some(paths::typed(&typed)).filter(|typed| !typed.as_os_str().is_empty());
            self.destination.folder = typed.map(|typed| own_folder(document).join(typed));
        }
        let text = if count > 1 { format!("Export all {count}") } else { "Export".to_owned() };
        let export =
            Button::new(&text).named("Export now").with_icon(Icon::Download).primary().at(ui, button);
        // The second half of a double click must not pass over a warning.
        if export.clicked() && !(export.double_clicked() && self.news.is_some()) {
            self.start(document, target, screen);
            ui.request_repaint();
        }
        browse.clicked()
    }

    /// Gives the news of exports that have just ended.
    pub(super) fn collect(&mut self, ctx: &egui::Context) -> Option<News> {
        let outcomes = Task::collect(&mut self.task, ctx)?
            .unwrap_or_else(|error| vec![Outcome { name: None, result: Err(error) }]);
        ctx.request_repaint();
        // A bundle writes its effect last.
        let written =
            outcomes.iter().filter_map(|outcome| Version::of(outcome.result.as_ref().ok()?.files.last()?));
        self.replaceable.extend(written);
        self.replaceable.retain(|version| Version::of(&version.0).as_ref() == Some(version));
        Some(self.news.insert(tell_all(outcomes)).clone())
    }

    pub(super) fn folder(&self, document: &Document) -> PathBuf {
        self.destination.folder.clone().unwrap_or_else(|| own_folder(document).join(DEFAULT_FOLDER))
    }

    /// Writes every saved export, or if there are none, the plain settings for `target`. One that fails does not
    /// stop the rest. Any that are under way are given up.
    pub(super) fn start(&mut self, document: &Document, target: Target, screen: Option<&Screen>) {
        let (effect, folder) = (document.effect(), self.folder(document));
        if document.path().is_none() {
            // The next export goes where this one did, though the effect has been saved by then.
            self.destination.folder = Some(folder.clone());
        }
        let named = effect
            .export
            .outputs
            .iter()
            .map(|output| (Some(output.name.clone()), Job::named(effect, document.path(), output)));
        let mut jobs: Vec<_> = named.collect();
        if jobs.is_empty() {
            jobs.push((None, Ok(Job::new(effect.clone(), document.path(), target))));
        }
        // A bundle's effect is a file like any other, so nothing tells an older bundle from someone's work.
        let bundles = jobs
            .iter()
            .filter_map(|(_, job)| job.as_ref().ok())
            .filter(|job| job.target == Target::Bundle || job.target.uses_runtime(&job.effect.export));
        let bundles: Vec<_> = bundles.map(|job| folder.join(format!("{}.json", job.name))).collect();
        // The export itself refuses to write over the open effect, so there is nothing to ask.
        let is_open =
            |file: &PathBuf| document.path().is_some_and(|open| paths::resolve(open) == paths::resolve(file));
        let is_expected = |file: &PathBuf| {
            is_open(file) || self.destination.is_on_save && self.destination.bundles.contains(file)
        };
        let mut there = bundles.iter().filter(|file| !is_expected(file)).filter_map(|file| Version::of(file));
        if let Some(there) = there.find(|there| !self.replaceable.contains(there)) {
            self.news = Some(Err(format!(
                "{} is already in that folder. Export again to replace it.",
                paths::file_name(&there.0)
            )));
            return self.replaceable.push(there);
        }
        (self.task, self.news, self.destination.bundles) = (None, None, bundles);
        self.queue =
            Queue { names: jobs.iter().map(|(name, _)| name.clone()).collect(), done: Arc::default() };
        let (done, gpu) = (Arc::clone(&self.queue.done), screen.map(|screen| screen.gpu.clone()));
        self.task = Some(Task::start(move |watcher| {
            let (mut exporter, mut outcomes) =
                (gpu.map(spare_gpu).into_iter().fold(Exporter::new(folder), Exporter::with_gpu), Vec::new());
            for (name, job) in jobs {
                let result = job.and_then(|job| exporter.export(&job, watcher));
                let outcome = outcomes.push_mut(Outcome { name, result });
                if matches!(outcome.result, Err(ExportError::Cancelled)) {
                    break;
                }
                done.fetch_add(1, Ordering::Relaxed);
            }
            Ok(outcomes)
        }));
    }
}

/// Where the effect's file is, or else home.
fn own_folder(document: &Document) -> PathBuf {
    document.path().and_then(Path::parent).map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default()
}

/// A line for each, and then their warnings, which are long and would crowd the rest out of the status line.
fn tell_all(outcomes: Vec<Outcome>) -> News {
    let (mut lines, mut warnings, mut has_failed) = (Vec::new(), Vec::new(), false);
    for Outcome { name, result } in outcomes {
        let own = result.iter().flat_map(|report| &report.warnings);
        warnings.extend(own.map(|warning| after_name(name.as_deref(), &sentence(warning))));
        let news = tell(result);
        has_failed |= news.is_err();
        let (Ok(text) | Err(text)) = news;
        lines.push(after_name(name.as_deref(), &text));
    }
    lines.extend(warnings);
    if has_failed { Err(lines.join("\n")) } else { Ok(lines.join("\n")) }
}

fn after_name(name: Option<&str>, text: &str) -> String {
    name.map_or_else(|| text.to_owned(), |name| format!("{name}: {text}"))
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
    Ok(format!("Wrote {files}."))
}

fn progress_ui(ui: &Ui, rect: Rect, name: Option<&str>, progress: Option<Progress>) {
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
    let text = after_name(name, &format!("{stage}… {:.0}%", fraction * 100.0));
    paint_text(ui, rect, Align2::CENTER_CENTER, &text, theme::body(), theme::TEXT);
}
