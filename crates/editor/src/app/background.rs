//! What goes on unasked: following files on disk, loading large images, autosaving, and word of exports.

use std::path::{Path, PathBuf};

use sparkloom_core::draw::Style;
use sparkloom_core::watch::Watcher;

use super::prompt::Prompt;
use super::{Editor, Tab};
use crate::document::Document;
use crate::document::images::LoadedImages;
use crate::document::recovery::Autosaves;
use crate::gallery::Source;
use crate::library::Library;
use crate::task::Task;

/// The seconds from an edit to its autosave.
const AUTOSAVE_DELAY: f64 = 1.0;
/// The seconds from an autosave that failed to the next try.
const RETRY_DELAY: f64 = 3.0;

#[derive(Default)]
pub(super) struct Background {
    watcher: Option<Watcher>,
    /// It gives the id of the session that they are for.
    image_task: Option<Task<(u64, LoadedImages)>>,
    /// The folder for every window's autosaves.
    root: Option<PathBuf>,
    /// Begun when there is first something to keep.
    autosaves: Option<Autosaves>,
    autosave_due: Option<f64>,
    /// Why some unsaved work has no autosave, for as long as that is so.
    pub(super) autosave_failure: Option<String>,
}

impl Editor {
    pub(super) fn start_background(&mut self, data_folder: Option<&Path>) {
        let ctx = self.ctx.clone();
        match Watcher::new(move || ctx.request_repaint()) {
            Ok(watcher) => self.background.watcher = Some(watcher),
            Err(error) => self.complain(
                "Changes on disk will not be noticed",
                format!("Files cannot be watched: {error}."),
            ),
        }
        let Some(root) = data_folder.map(|folder| folder.join("recovery")) else { return };
        let folders = Autosaves::abandoned(&root);
        let documents: Vec<_> = folders.iter().flat_map(Autosaves::documents).collect();
        if !documents.is_empty() {
            self.prompts.push(Prompt::Recover { documents, folders });
        }
        (self.background.root, self.background.autosave_due) = (Some(root), None);
    }

    pub(super) fn keep_up(&mut self) {
        if !self.is_asking_for_path() {
            self.follow_changes();
        }
        self.load_large_images();
        self.rewatch();
        self.follow_exports();
        if self.is_autosaved() {
            (self.background.autosave_due, self.background.autosave_failure) = (None, None);
            return;
        }
        let wait =
            *self.background.autosave_due.get_or_insert(self.ctx.time() + AUTOSAVE_DELAY) - self.ctx.time();
        // A write waits for the disk, which would be felt in the middle of a drag.
        if wait <= 0.0 && self.ctx.dragged_id().is_none() {
            self.autosave_now();
        } else {
            self.ctx.request_repaint_after_secs(wait.max(0.05) as f32);
        }
    }

    /// True if all unsaved work now has an autosave.
    pub(super) fn autosave_now(&mut self) -> bool {
        let (is_autosaved, background) = (self.is_autosaved(), &mut self.background);
        let Some(root) = &background.root else { return false };
        if is_autosaved {
            return true;
        }
        let autosaves =
            background.autosaves.take().filter(Autosaves::exists).map_or_else(|| Autosaves::begin(root), Ok);
        let result =
            autosaves.and_then(|autosaves| background.autosaves.insert(autosaves).hold(&unsaved(&self.tabs)));
        background.autosave_failure = result.as_ref().err().map(|error| {
            format!("Unsaved work cannot be autosaved: {}, in {}.", error.kind(), root.display())
        });
        background.autosave_due = result.is_err().then(|| self.ctx.time() + RETRY_DELAY);
        self.ctx.request_repaint();
        result.is_ok()
    }

    /// Whether an autosave would have nothing to do.
    fn is_autosaved(&self) -> bool {
        let unsaved = unsaved(&self.tabs);
        let is_held =
            self.background.autosaves.as_ref().map_or(unsaved.is_empty(), |own| own.holds(&unsaved));
        is_held || self.background.root.is_none()
    }

    /// Remembers where each effect is exported to, and tells of exports that end while their panel is out of sight.
    fn follow_exports(&mut self) {
        for index in 0..self.tabs.len() {
            let tab = &mut self.tabs[index];
            if let Some(path) = tab.session.document.path() {
                self.settings.set_export_destination(path, tab.export.destination_mut());
            }
            let is_in_view = index == self.active && !self.viewport_state.is_alone && self.closing.is_none();
            let title = tab.session.document.title();
            match tab.export.collect(&self.ctx).filter(|_| !(is_in_view && tab.export.is_open)) {
                Some(Ok(news)) => self.say(news.replace('\n', " ")),
                Some(Err(news)) => self.complain(format!("Cannot export {title}"), news),
                None => {}
            }
        }
    }

    fn follow_changes(&mut self) {
        let changes = self.background.watcher.as_mut().map(Watcher::changes).unwrap_or_default();
        if changes.is_empty() {
            return;
        }
        let mut reloaded = None;
        for document in self.tabs.iter_mut().map(|tab| &mut tab.session.document) {
            if changes.iter().any(|path| Some(path.as_path()) == document.path()) && document.sync() {
                reloaded = Some(document.title());
            }
            if document.assets().files().any(|file| changes.contains(&file)) {
                document.refresh();
            }
        }
        if let Some(title) = reloaded {
            self.say(format!("Reloaded {title}."));
        }
        if let Some(project) = self
            .project
            .as_mut()
            .filter(|project| project.folders.iter().any(|folder| changes.contains(folder)))
        {
            project.rescan();
            self.relist(Source::Folder);
        }
        if self.library().is_some_and(|library| library.folders().any(|folder| changes.contains(&folder))) {
            self.relist(Source::Library);
        }
    }

    /// Only for the tab in front, and one load at a time, so that tabs with one atlas decode it once.
    fn load_large_images(&mut self) {
        if let Some(Ok((id, loaded))) = Task::collect(&mut self.background.image_task, &self.ctx) {
            if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.session.id == id) {
                tab.session.document.finish_loading(loaded);
            }
            self.ctx.request_repaint();
        }
        let session = &self.tab().session;
        let Some(load) = session.document.image_loader().filter(|_| self.background.image_task.is_none())
        else {
            return;
        };
        let (id, plan) = (session.id, session.preview.plan().clone());
        let gpu = self.screen.as_ref().map(|screen| screen.gpu.clone());
        self.background.image_task = Some(Task::start(move |_| {
            let loaded = load();
            if let Some(gpu) = gpu {
                for emitter in &plan.effect().emitters {
                    gpu.preload(&Style::new(&emitter.look, loaded.assets.images()));
                }
            }
            Ok((id, loaded))
        }));
        self.ctx.request_repaint();
    }

    fn rewatch(&mut self) {
        let library = self.library().filter(|_| self.browsed() == Some(Source::Library));
        let Some(watcher) = &mut self.background.watcher else { return };
        let documents = self.tabs.iter().map(|tab| &tab.session.document);
        let files = documents
            .flat_map(|document| document.assets().files().chain(document.path().map(Path::to_owned)));
        let folders = self.project.iter().flat_map(|project| project.folders.clone());
        if let Err(error) =
            watcher.watch(files.chain(folders).chain(library.iter().flat_map(Library::folders)))
        {
            self.say(format!("Some files cannot be watched for changes: {error}."));
        }
    }
}

fn unsaved(tabs: &[Tab]) -> Vec<(u64, &Document)> {
    tabs.iter()
        .filter(|tab| tab.session.document.is_unsaved())
        .map(|tab| (tab.session.id, &tab.session.document))
        .collect()
}
