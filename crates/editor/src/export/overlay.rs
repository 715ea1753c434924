//! The bake in the viewport: its frame, and pixel art as it plays.

use egui::{Align2, Rect, Role, Sense, Ui, vec2};
use sparkloom_core::model::Rgb;
use sparkloom_core::{Camera, DrawList};
use sparkloom_export::{Framing, LivePreview};

use super::ExportPanel;
use super::frame::BakeFrame;
use super::playback::{CachedTexture, fit_pixels};
use crate::preview::Comparison;
use crate::screen::Screen;
use crate::session::Session;
use crate::viewport::Projector;
use crate::{theme, widgets};

/// The most room that pixel art takes in the corner of a 3D viewport, where it has a camera of its own.
const INSET: f32 = 260.0;
/// A larger frame would take too long to read back and finish in each of the window's. It shows in the panel only.
const MAX_LIVE_PIXELS: u64 = 1 << 20;

/// What the live picture is made with.
pub(super) struct Live {
    preview: LivePreview,
    list: DrawList,
    /// Keyed by the serials of the playback and of the bake, the document's revision and the framing.
    texture: CachedTexture<(u64, u64, u64, Framing)>,
}

impl ExportPanel {
    /// Paints over the viewport's picture.
    pub(crate) fn overlay_ui(
        &mut self,
        ui: &mut Ui,
        projector: Projector,
        session: &mut Session,
        background: Rgb,
        screen: Option<&Screen>,
    ) {
        let (settings, target) =
            (self.shown.settings(session.document.effect()), self.shown.target(session.document.effect()));
        self.viewport_camera = Some(projector.camera);
        let bakes = target.bakes(&settings);
        // Pixel art stays on show behind the inspector, since that is where it is worked on.
        let is_live = bakes && self.shows_pixels && settings.pixel_art.is_some();
        if !(self.is_open || is_live) {
            return self.export_preview.stop();
        }
        self.export_preview.update(ui, &session.document, self.shown, screen);
        let Some(framing) = self.export_preview.measures().filter(|_| bakes).map(|measures| measures.framing)
        else {
            return;
        };
        self.dragged_frame.take_if(|_| self.export_preview.is_current() && ui.dragged_id().is_none());
        let corners = BakeFrame::of(&framing).corners(projector);
        let (painter, [width, height]) = (ui.painter_at(projector.rect), framing.size);
        let mut drawn_size = framing.size.map(|side| side.saturating_mul(settings.supersample));
        let is_small = u64::from(drawn_size[0]) * u64::from(drawn_size[1]) <= MAX_LIVE_PIXELS;
        let before = session.comparison.as_ref().filter(|before| before.is_shown(&session.document));
        let (document, playback) = before.map_or((&session.document, &session.preview), Comparison::playing);
        let is_live = is_live && self.shown.settings(document.effect()).pixel_art.is_some();
        if let Some(screen) = screen.filter(|_| is_live && is_small) {
            let fresh = || Live {
                preview: LivePreview::new(&screen.gpu),
                list: DrawList::default(),
                texture: CachedTexture::default(),
            };
            let Live { preview, list, texture } = self.live.get_or_insert_with(fresh);
            let key = (playback.serial(), self.export_preview.serial, document.revision(), framing);
            texture.load(ui, key, || {
                playback.draw(list);
                screen.limit.coarsen(list, &playback.plans(), &framing.camera, &mut drawn_size, 1);
                // Whatever stops this also stops the export preview, which says why.
                preview.show(&self.shown.effect(document), list, &framing).ok()
            });
            let place = if let (Camera::Flat(_), Some(corners)) = (projector.camera, &corners) {
                Rect::from_points(corners)
            } else {
                let room =
                    Align2::RIGHT_TOP.align_size_within_rect(vec2(INSET, INSET), projector.rect.shrink(12.0));
                let place = fit_pixels(ui, room, vec2(width as f32, height as f32));
                let place = place.translate(room.right_top() - place.right_top());
                painter.rect_stroke(place, 0, (1.0, theme::HOVERED), egui::StrokeKind::Outside);
                place
            };
            painter.rect_filled(place, 0, theme::color32(background));
            texture.paint(&painter, place);
            widgets::interact(ui, place, "Live pixel art", Role::Image, Sense::hover());
        }
        if before.is_some() {
            return;
        }
        let (frame, keeps_shape) = (
            self.dragged_frame.unwrap_or(BakeFrame::of(&framing)),
            settings.width.and(settings.height).is_some(),
        );
        let label = if self.export_preview.is_current() {
            format!("{width} × {height}")
        } else {
            "Baking…".to_owned()
        };
        if let Some(frame) = frame.ui(ui, projector, &label, keeps_shape) {
            self.shown.edit(&mut session.document, "drag bake frame", |settings| {
                frame.write(settings, framing.camera);
            });
            self.dragged_frame = Some(frame);
        }
    }
}
