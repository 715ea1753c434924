//! The export panel: settings, a preview of the result and its report, and writing the files.

mod job;
mod overlay;
mod playback;
mod preview;
mod report;
mod settings;

use std::path::PathBuf;

use egui::{Align2, Panel, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use sparkloom_core::{Camera, Image};
use sparkloom_export::{PALETTE_EXTENSIONS, Target, read_palette};

use crate::dialog::{PathKind, PathRequest};
use crate::document::Document;
use crate::inspector::FormState;
use crate::screen::Screen;
use crate::session::Session;
use crate::theme;
use crate::widgets::{Button, MenuItem, cut_left, cut_right, dropdown_ui, paint_icon, paint_text, strip};

/// The most of the panel's height that the remarks above the Export button take. More of them scroll.
const REMARKS_SHARE: f32 = 0.3;

/// What the panel keeps for a tab. The settings themselves are in the effect.
pub(crate) struct ExportPanel {
    /// Whether it stands in the inspector's place.
    pub(crate) is_open: bool,
    target: Target,
    /// Whether the viewport shows pixel art as it will be baked.
    shows_pixels: bool,
    viewport_camera: Option<Camera>,
    form: FormState,
    export_preview: preview::ExportPreview,
    playback: playback::Playback,
    live: Option<overlay::Live>,
    export_job: job::ExportJob,
    remarks_height: f32,
}

impl Default for ExportPanel {
    fn default() -> Self {
        Self {
            is_open: false,
            target: Target::Sheet,
            shows_pixels: true,
            viewport_camera: None,
            form: FormState::default(),
            export_preview: preview::ExportPreview::default(),
            playback: playback::Playback::default(),
            live: None,
            export_job: job::ExportJob::default(),
            remarks_height: 0.0,
        }
    }
}

impl ExportPanel {
    pub(crate) fn is_exporting(&self) -> bool {
        self.export_job.task.is_some()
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
        self.export_preview.update(ui, document, self.target, screen);
        let frame = theme::panel(theme::PANEL, 12, 8);
        // This comes first, and is of one height, so that nothing can take its room.
        let foot = Panel::bottom("export foot").frame(frame).show_separator_line(false).show(ui, |ui| {
            ui.push_id(session.id, |ui| self.export_job.ui(ui, document, self.target, screen)).inner
        });
        let left_out = session.preview.mute_solo.left_out(document.effect());
        let room = ui.available_height() * REMARKS_SHARE;
        let remarks_frame = frame.inner_margin(egui::Margin { bottom: 0, ..frame.inner_margin });
        let remarks = Panel::bottom("export remarks").frame(remarks_frame).show(ui, |ui| {
            let scroll = ScrollArea::vertical().auto_shrink([false, true]);
            scroll.min_scrolled_height(room).max_height(room).show(ui, |ui| {
                self.export_job.news_ui(ui);
                report::cautions_ui(ui, document, &left_out);
                report::verdict_ui(ui, document, &self.export_preview, self.target);
            });
        });
        // A panel is laid out at the height that it last had.
        let height = remarks.response.rect.height();
        if std::mem::replace(&mut self.remarks_height, height) != height {
            ui.request_repaint();
        }
        Panel::top("export header").frame(frame).show(ui, |ui| {
            self.header_ui(ui);
            if self.target == Target::Bundle || self.target.engine().is_some() {
                let about = self.target.about_with(&document.effect().export);
                ui.label(RichText::new(format!("{about}.")).color(theme::MUTED));
                settings::engine_ui(ui, self, document);
            }
            if self.target.bakes(&document.effect().export) {
                self.playback.ui(ui, &self.export_preview, session.preview.playing);
            }
        });
        let margin = egui::Margin { left: 14, right: 12, top: 1, bottom: 12 };
        let scroll =
            ScrollArea::vertical().id_salt(("export", session.id)).auto_shrink(false).content_margin(margin);
        // In a low window it gives way, or it would lie over the foot.
        let body = scroll.min_scrolled_height(0.0).show(ui, |ui| {
            let bakes = self.target.bakes(&document.effect().export);
            let wants_palette =
                bakes && ui.push_id(session.id, |ui| settings::bake_ui(ui, self, document)).inner;
            report::report_ui(ui, &self.export_preview, self.target);
            wants_palette
        });
        let (title, kind, extensions, folder) = match (foot.inner, body.inner) {
            (true, _) => ("Export into", PathKind::Folder, vec![], self.export_job.folder(document)),
            (_, true) => (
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
            export_job.folder = Some(path);
            return;
        }
        match read_palette(&path) {
            Ok(palette) => document.edit("load a palette", |effect| {
                effect.export.pixel_art.get_or_insert_default().palette = palette;
            }),
            Err(error) => export_job.news = Some(Err(format!("No palette was loaded. {error}."))),
        }
    }

    fn header_ui(&mut self, ui: &mut Ui) {
        let mut row = strip(ui, theme::ROW + 2.0);
        paint_icon(ui.painter(), cut_left(&mut row, 18.0).center(), Icon::Download, 16.0, theme::ACCENT);
        paint_text(
            ui,
            cut_left(&mut row, 66.0),
            Align2::LEFT_CENTER,
            "Export as",
            theme::strong(),
            theme::TEXT,
        );
        if Button::icon(Icon::X, "Close the export panel").at(ui, cut_right(&mut row, theme::ROW)).clicked() {
            self.is_open = false;
        }
        dropdown_ui(ui, row, "Export target", self.target.title(), |ui| {
            for target in Target::all() {
                if MenuItem::new(target.title()).ticked(target == self.target).hint(target.about()).chosen(ui)
                {
                    (self.target, self.export_job.news) = (target, None);
                }
            }
        });
    }
}
