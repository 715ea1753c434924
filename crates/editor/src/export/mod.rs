//! The export panel: settings, a preview of the result and its report, and writing the files.

mod frame;
mod godot_ways;
mod job;
mod outputs;
mod overlay;
mod palette;
mod playback;
mod preview;
mod report;
mod settings;
mod sheet;

use std::path::PathBuf;

use egui::{Align2, Panel, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use sparkloom_core::model::{PixelArt, Rgb};
use sparkloom_core::{Camera, Image};
use sparkloom_export::{PALETTE_EXTENSIONS, Target, palette_from_effect, read_palette};

use outputs::ShownExport;
use palette::PaletteWanted;

use crate::dialog::{PathKind, PathRequest};
use crate::document::Document;
use crate::inspector::FormState;
use crate::screen::Screen;
use crate::session::Session;
use crate::settings::ExportDestination;
use crate::task::{Task, spare_gpu};
use crate::theme;
use crate::widgets::{Button, cut_left, cut_right, paint_icon, paint_text, strip};

/// The most of the panel's height that the remarks above the Export button take. More of them scroll.
const REMARKS_SHARE: f32 = 0.3;

/// What the panel keeps for a tab. The settings themselves are in the effect.
pub(crate) struct ExportPanel {
    /// Whether it stands in the inspector's place.
    pub(crate) is_open: bool,
    shown: ShownExport,
    /// Whether the viewport shows pixel art as it will be baked.
    shows_pixels: bool,
    viewport_camera: Option<Camera>,
    form: FormState,
    export_preview: preview::ExportPreview,
    playback: playback::Playback,
    live: Option<overlay::Live>,
    /// Where the frame has been dragged to, until the bake has caught up.
    dragged_frame: Option<frame::BakeFrame>,
    sheet: sheet::SheetView,
    /// It gives a palette that is taken from the effect, and the export that it is for.
    palette_task: Option<Task<(ShownExport, Vec<Rgb>)>>,
    export_job: job::ExportJob,
    remarks_height: f32,
}

impl Default for ExportPanel {
    fn default() -> Self {
        Self {
            is_open: false,
            shown: ShownExport::default(),
            shows_pixels: true,
            viewport_camera: None,
            form: FormState::default(),
            export_preview: preview::ExportPreview::default(),
            playback: playback::Playback::default(),
            live: None,
            dragged_frame: None,
            sheet: sheet::SheetView::default(),
            palette_task: None,
            export_job: job::ExportJob::default(),
            remarks_height: 0.0,
        }
    }
}

impl ExportPanel {
    pub(crate) fn is_exporting(&self) -> bool {
        self.export_job.task.is_some()
    }

    pub(crate) fn destination_mut(&mut self) -> &mut ExportDestination {
        &mut self.export_job.destination
    }

    /// Starts to write every export, as the panel's button does. Gives the reason if it could not.
    pub(crate) fn export_all(&mut self, document: &Document, screen: Option<&Screen>) -> Option<String> {
        self.export_job.start(document, self.shown.target(document.effect()), screen);
        self.export_job.news.clone()?.err()
    }

    /// Gives up an export that is under way, which then leaves nothing behind.
    pub(crate) fn stop(&mut self) {
        self.export_job.task = None;
    }

    /// Gives the news of an export that has just ended.
    pub(crate) fn collect(&mut self, ctx: &egui::Context) -> Option<job::News> {
        self.export_job.collect(ctx)
    }

    /// Shows the panel. Gives the path that it wants, if it does.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        screen: Option<&Screen>,
    ) -> Option<PathRequest> {
        let document = &mut session.document;
        match Task::collect(&mut self.palette_task, ui) {
            Some(Ok((shown, palette))) => set_palette(document, shown, palette),
            Some(Err(error)) => self.export_job.news = Some(Err(format!("No palette was taken: {error}."))),
            None => {}
        }
        let (target, bakes) = self.subject(document);
        self.export_preview.update(ui, document, self.shown, screen);
        let frame = theme::panel(theme::PANEL, 12, 8);
        // This comes first, and is of one height, so that nothing can take its room.
        let foot = Panel::bottom("export foot").frame(frame).show_separator_line(false).show(ui, |ui| {
            ui.push_id(session.id, |ui| self.export_job.ui(ui, document, target, screen)).inner
        });
        let left_out = session.preview.mute_solo.left_out(document.effect());
        let room = ui.available_height() * REMARKS_SHARE;
        let remarks_frame = frame.inner_margin(egui::Margin { bottom: 0, ..frame.inner_margin });
        let remarks = Panel::bottom("export remarks").frame(remarks_frame).show(ui, |ui| {
            let scroll = ScrollArea::vertical().auto_shrink([false, true]);
            scroll.min_scrolled_height(room).max_height(room).show(ui, |ui| {
                self.export_job.news_ui(ui);
                report::warnings_ui(ui, document, &left_out);
                report::summary_ui(ui, document, &self.export_preview, target);
            });
        });
        // A panel is laid out at the height that it last had.
        let height = remarks.response.rect.height();
        if std::mem::replace(&mut self.remarks_height, height) != height {
            ui.request_repaint();
        }
        Panel::top("export header").frame(frame).show(ui, |ui| {
            ui.push_id(session.id, |ui| self.header_ui(ui, document));
            if target == Target::Bundle || target.engine().is_some() {
                let about = target.about_with(&self.shown.settings(document.effect()));
                ui.label(RichText::new(format!("{about}.")).color(theme::MUTED));
                settings::engine_ui(ui, self, document, session.preview.plan().length().is_none());
            }
            if bakes {
                self.playback.ui(ui, &self.export_preview, &session.preview);
            }
        });
        let margin = egui::Margin { left: 14, right: 12, top: 1, bottom: 12 };
        let scroll =
            ScrollArea::vertical().id_salt(("export", session.id)).auto_shrink(false).content_margin(margin);
        // In a low window it gives way, or it would lie over the foot.
        let body = scroll.min_scrolled_height(0.0).show(ui, |ui| {
            let wanted = bakes
                .then(|| ui.push_id(session.id, |ui| settings::bake_ui(ui, self, document)).inner)
                .flatten();
            report::report_ui(ui, &self.export_preview, target);
            wanted
        });
        let (title, kind, extensions, folder) = match (foot.inner, body.inner) {
            (true, _) => ("Export into", PathKind::Folder, vec![], self.export_job.folder(document)),
            (_, Some(PaletteWanted::FromEffect(count))) => {
                let (gpu, shown, effect, images) =
                    (screen?.gpu.clone(), self.shown, self.shown.effect(document), document.images().clone());
                self.palette_task = Some(Task::start(move |watcher| {
                    Ok((shown, palette_from_effect(&spare_gpu(gpu), &effect, &images, count, watcher)?))
                }));
                return None;
            }
            (_, Some(PaletteWanted::File)) => (
                "Load a palette",
                PathKind::Existing,
                [PALETTE_EXTENSIONS, Image::EXTENSIONS].concat(),
                document.folder().to_owned(),
            ),
            _ => return None,
        };
        let folder = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&folder).to_owned();
        Some(PathRequest { title, kind, extensions, folder, name: String::new() })
    }

    /// Takes a path that the panel asked for.
    pub(crate) fn take_path(&mut self, document: &mut Document, kind: PathKind, path: PathBuf) {
        let export_job = &mut self.export_job;
        export_job.news = None;
        if kind == PathKind::Folder {
            export_job.destination.folder = Some(path);
            return;
        }
        match read_palette(&path) {
            Ok(palette) => set_palette(document, self.shown, palette),
            Err(error) => export_job.news = Some(Err(format!("No palette was loaded. {error}."))),
        }
    }

    /// The target that is shown, and whether it is baked.
    fn subject(&self, document: &Document) -> (Target, bool) {
        let target = self.shown.target(document.effect());
        (target, target.bakes(&self.shown.settings(document.effect())))
    }

    fn header_ui(&mut self, ui: &mut Ui, document: &mut Document) {
        let (before, mut row) = (self.shown, strip(ui, theme::ROW + 2.0));
        paint_icon(ui.painter(), cut_left(&mut row, 18.0).center(), Icon::Download, 16.0, theme::ACCENT);
        if Button::icon(Icon::X, "Close the export panel").at(ui, cut_right(&mut row, theme::ROW)).clicked() {
            self.is_open = false;
        }
        let add = cut_right(&mut row, 104.0);
        self.shown.add_ui(ui, add, document);
        if self.shown.index(document.effect()).is_some() {
            paint_text(ui, row, Align2::LEFT_CENTER, "Exports", theme::strong(), theme::TEXT);
            self.shown.list_ui(ui, document);
            row = strip(ui, theme::ROW);
            paint_text(
                ui,
                cut_left(&mut row, outputs::LABEL_WIDTH),
                Align2::LEFT_CENTER,
                "As",
                theme::body(),
                theme::MUTED,
            );
        } else {
            paint_text(
                ui,
                cut_left(&mut row, 66.0),
                Align2::LEFT_CENTER,
                "Export as",
                theme::strong(),
                theme::TEXT,
            );
        }
        self.shown.target_ui(ui, row, document);
        if self.shown != before {
            (self.export_job.news, self.dragged_frame) = (None, None);
            ui.request_repaint();
        }
    }
}

fn set_palette(document: &mut Document, shown: ShownExport, palette: Vec<Rgb>) {
    shown.edit(document, "choose a palette", |settings| {
        settings.pixel_art.get_or_insert_with(PixelArt::starter).palette = palette;
    });
}
