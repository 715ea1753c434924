//! The sheet itself, large, in the viewport's place.

use egui::{Align2, Rect, Role, Sense, StrokeKind, Ui, Vec2, vec2};
use lucide_icons::Icon;
use sparkloom_core::plural::counted;
use sparkloom_export::PagePreview;

use super::ExportPanel;
use super::playback::CachedTexture;
use crate::theme;
use crate::widgets::{self, Button, Number, closable_bar_ui, cut_left, paint_text};

/// The least and most points for a pixel.
const ZOOM: [f32; 2] = [0.01, 64.0];

#[derive(Default)]
pub(super) struct SheetView {
    texture: CachedTexture<(u64, usize)>,
    page: usize,
    /// Points for a pixel, and how far the page is from the middle. With none, the page is fitted.
    view: Option<(f32, Vec2)>,
}

impl ExportPanel {
    /// Shows the pages of the export's preview; true once the user is done with them.
    pub(crate) fn sheet_ui(&mut self, ui: &mut Ui) -> bool {
        let (pages, view) =
            (self.export_preview.preview().map_or(&[][..], |preview| &preview.pages), &mut self.sheet);
        view.page = view.page.min(pages.len().saturating_sub(1));
        let is_closed = closable_bar_ui(ui, "the sheet", |ui, bar| view.bar_ui(ui, bar, pages));
        let rect = ui.available_rect_before_wrap();
        let Some(page) = pages.get(view.page).filter(|_| rect.size().min_elem() > 30.0) else {
            let text =
                if self.export_preview.is_current() { "This export has no sheet." } else { "Baking…" };
            paint_text(ui, rect, Align2::CENTER_CENTER, text, theme::body(), theme::MUTED);
            return is_closed;
        };
        let response = widgets::interact(ui, rect.shrink(3.0), "Sheet", Role::Image, Sense::drag());
        let size = Vec2::from(page.size.map(|side| side as f32));
        let (zoom, offset) = view.view.unwrap_or(((rect.shrink(12.0).size() / size).min_elem(), Vec2::ZERO));
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0 || response.dragged()) {
            // The pixel under the pointer stays under it.
            let (new, arm) = ((zoom * factor).clamp(ZOOM[0], ZOOM[1]), pointer - rect.center());
            view.view = Some((new, arm + (offset - arm) * new / zoom + response.drag_delta()));
        }

        let (painter, place) =
            (ui.painter_at(rect), Rect::from_center_size(rect.center() + offset, size * zoom));
        self.playback.paint_ground(&painter, place.intersect(rect));
        view.texture.load(ui, (self.export_preview.serial, view.page), || Some(&page.picture));
        view.texture.paint(&painter, place);
        for (index, cell) in &page.cells {
            let [x, y, width, height] = cell.map(|pixels| pixels as f32 * zoom);
            let cell = Rect::from_min_size(place.min + vec2(x, y), vec2(width, height));
            painter.rect_stroke(cell, 0, (1.0, theme::GRID.gamma_multiply(0.3)), StrokeKind::Middle);
            if cell.size().min_elem() > 40.0 {
                painter.text(
                    cell.min + vec2(4.0, 3.0),
                    Align2::LEFT_TOP,
                    index + 1,
                    theme::small(),
                    theme::GRID,
                );
            }
        }
        is_closed
    }
}

impl SheetView {
    fn bar_ui(&mut self, ui: &mut Ui, mut bar: Rect, pages: &[PagePreview]) {
        if Button::icon(Icon::Scan, "Fit the sheet").at(ui, cut_left(&mut bar, theme::ROW)).clicked() {
            self.view = None;
        }
        if Button::new("1:1").named("Sheet at true size").quiet().at(ui, cut_left(&mut bar, 36.0)).clicked() {
            self.view = Some((ui.pixels_per_point().recip(), Vec2::ZERO));
        }
        if pages.len() > 1 {
            let (unit, mut page) = (format!("of {}", pages.len()), (self.page + 1) as f64);
            let number =
                Number { prefix: "Page", whole: true, ..Number::within([1.0, pages.len() as f64], &unit) };
            number.ui(ui, cut_left(&mut bar, 104.0), "Page", &mut page);
            self.page = page as usize - 1;
        }
        if let Some(PagePreview { size: [width, height], cells, .. }) = pages.get(self.page) {
            let text = format!("{width} × {height} pixels, {}", counted(cells.len(), "frame"));
            let taken = paint_text(
                ui,
                bar.translate(vec2(6.0, 0.0)),
                Align2::LEFT_CENTER,
                &text,
                theme::body(),
                theme::MUTED,
            );
            widgets::interact(ui, taken, &text, Role::Label, Sense::hover());
        }
    }
}
