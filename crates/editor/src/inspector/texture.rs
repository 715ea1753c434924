//! The texture picker, and the picture in which an atlas rectangle and a flipbook's cells are shown.

use std::path::Path;

use egui::{Align2, CursorIcon, Pos2, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Builtin, Flipbook, Texture};
use sparkloom_core::param::{Optional, SlotMut};

use super::form::{FieldRef, Form};
use crate::document::{Part, paths};
use crate::library::Kind;
use crate::request::{PathWanted, Request};
use crate::theme;
use crate::widgets::{
    self, Button, FULL_UV, columns, cut_left, cut_right, fitted, paint_icon, paint_text, strip, tile_cells,
    tile_ui, title_case,
};

/// The longest side of a picture that is sent to the screen; larger images are thinned.
const PREVIEW_SIDE: u32 = 512;
const ACROSS: usize = 5;
/// Five rows of tiles and a half, which shows that there are more.
const CHOICES_HEIGHT: f32 = 396.0;

impl Form<'_> {
    pub(super) fn texture_ui(
        &self,
        ui: &mut Ui,
        mut rect: Rect,
        texture: &mut Texture,
        field_ref: &FieldRef,
    ) -> bool {
        let mut is_chosen = false;
        let is_missing = matches!(texture, Texture::File(path) if self.document.images().get(path).is_none());
        // Two fields can name one texture, and then have buttons of one name.
        let own = ui.new_child(
            egui::UiBuilder::new().max_rect(rect).scope_id(ui.scope_id().with((&field_ref.name, "buttons"))),
        );
        if is_missing && Button::new("Locate…").at(&own, cut_right(&mut rect, 70.0)).clicked() {
            Request::Path(PathWanted::Image(field_ref.path.clone())).post(ui);
        }
        if let Texture::Procedural(name) = texture
            && Button::icon(Icon::Pencil, &format!("Edit {name}"))
                .at(&own, cut_right(&mut rect, theme::ROW))
                .clicked()
            && let Some(index) = self.effect().texture_index(name)
        {
            Request::Select(Part::Texture(index)).post(ui);
        }
        let response = widgets::interact(ui, rect, &field_ref.name, Role::ComboBox, Sense::click());
        widgets::paint_well(ui, rect, response.has_focus());
        self.paint_thumbnail(ui, cut_left(&mut rect, theme::ROW + 4.0).shrink(2.0), texture);
        paint_icon(ui.painter(), cut_right(&mut rect, 20.0).center(), Icon::ChevronDown, 12.0, theme::FAINT);
        let ink = if is_missing { theme::WARNING } else { theme::TEXT };
        paint_text(ui, rect, Align2::LEFT_CENTER, &caption(texture), theme::body(), ink);
        self.paint_if_mixed(ui, rect.with_min_x(rect.left() - 7.0), &field_ref.path);
        // Whether the popover shows the starting points in place of its usual choices.
        let page = response.id.with("starting points");
        if response.clicked() {
            ui.data_mut(|data| data.remove::<bool>(page));
        }
        widgets::popover_ui(&response, 320.0, |ui| {
            if ui.data(|data| data.get_temp(page)) == Some(true) {
                if let Some(new) = widgets::starting_points_ui(ui) {
                    Request::NewTexture(field_ref.path.clone(), Box::new(new)).post(ui);
                }
                return;
            }
            let choices =
                ScrollArea::vertical().max_height(CHOICES_HEIGHT).min_scrolled_height(CHOICES_HEIGHT);
            is_chosen = choices.show(ui, |ui| self.choices_ui(ui, texture, field_ref)).inner;
            if Self::sources_ui(ui, field_ref) {
                ui.data_mut(|data| data.insert_temp(page, true));
            }
        });
        is_chosen
    }

    /// A tile for each of the effect's own textures, each built-in one, and each file that is in use. True if one is chosen.
    fn choices_ui(&self, ui: &mut Ui, texture: &mut Texture, field_ref: &FieldRef) -> bool {
        let own = match Part::holding(&field_ref.path) {
            // A layer can only use a texture that comes before its own.
            (Part::Texture(user), _) => &self.effect().textures[..user],
            _ => &self.effect().textures,
        };
        let choices: Vec<_> = (own.iter().map(|own| Texture::Procedural(own.name.clone())))
            .chain(self.effect().image_paths().into_iter().map(Texture::File))
            .chain(Builtin::ALL.iter().copied().map(Texture::Builtin))
            .collect();
        for (cell, choice) in tile_cells(ui, choices.len(), ACROSS).into_iter().zip(choices) {
            let (response, room) =
                tile_ui(ui, cell, &choice.to_string(), &caption(&choice), choice == *texture);
            self.paint_thumbnail(ui, room, &choice);
            if response.clicked() {
                *texture = choice;
                ui.close();
                return true;
            }
        }
        false
    }

    /// The buttons that lead to an image which is not among the tiles. True if a new texture is wanted.
    fn sources_ui(ui: &mut Ui, field_ref: &FieldRef) -> bool {
        let takes_frames = Part::look_with_texture(&field_ref.path).is_some();
        let cells = columns(strip(ui, theme::ROW + 2.0), if takes_frames { 3 } else { 2 });
        let new = Button::new("New…").named("New texture…").hint("Make a texture from layers.");
        let is_new = new.with_icon(Icon::Layers).at(ui, cells[0]).clicked();
        let file = Button::new("File…").named("Choose an image file…").hint("Choose an image file.");
        if file.with_icon(Icon::Image).at(ui, cells[1]).clicked() {
            Request::Path(PathWanted::Image(field_ref.path.clone())).post(ui);
            ui.close();
        }
        let hint = "Pack a folder of numbered frames into a flipbook.";
        let frames = Button::new("Frames…").named("Choose a folder of frames…").hint(hint);
        if takes_frames && frames.with_icon(Icon::Film).at(ui, cells[2]).clicked() {
            Request::Path(PathWanted::Frames(field_ref.path.clone())).post(ui);
            ui.close();
        }
        let row = strip(ui, theme::ROW + 2.0);
        if Button::new("From the library…").with_icon(Icon::LibraryBig).at(ui, row).clicked() {
            Request::BrowseLibrary(Kind::Texture, Some(Part::holding(&field_ref.path).1)).post(ui);
            ui.close();
        }
        is_new
    }

    /// Paints as much of `rect` as the texture's shape allows, and gives that part.
    fn paint_thumbnail(&self, ui: &Ui, rect: Rect, texture: &Texture) -> Rect {
        let image = self.document.images().resolve(texture);
        let place = fitted(rect, [image.width(), image.height()]);
        if ui.is_rect_visible(place) {
            let side = if place.size().max_elem() > 64.0 { PREVIEW_SIDE } else { 64 };
            ui.painter().image(
                widgets::picture_of(ui, self.document.images(), texture, side).id(),
                place,
                FULL_UV,
                theme::BRIGHT,
            );
        }
        place
    }

    /// The width and height of the texture that a rectangle is cut from.
    pub(super) fn atlas_size(&self) -> [f64; 2] {
        let image = self.document.images().resolve(&self.atlas.clone().unwrap_or_default());
        [image.width(), image.height()].map(f64::from)
    }

    fn flipbook(&self) -> Option<&Flipbook> {
        let Part::Emitter(index) = self.document.selection() else { return None };
        self.effect().emitters[index].look.flipbook.as_ref()
    }

    /// The picture while no rectangle is set. A built-in texture is rarely cut, so it has none.
    pub(super) fn whole_atlas_ui(&self, ui: &mut Ui, optional: &mut dyn Optional) -> bool {
        let [width, height] = self.atlas_size();
        let mut part = [0.0, 0.0, width, height];
        let is_useful = matches!(self.atlas, Some(Texture::File(_))) || self.flipbook().is_some();
        let changed = is_useful && self.atlas_ui(ui, &mut part);
        if changed && let SlotMut::Numbers(numbers) = optional.insert() {
            numbers.iter_mut().zip(part).for_each(|(number, value)| *number = value);
        }
        changed
    }

    /// The texture, in which a drag marks out `part`: x, y, width and height. True if that changed.
    pub(super) fn atlas_ui(&self, ui: &mut Ui, part: &mut [f64]) -> bool {
        let (Some(texture), [x, y, width, height]) = (&self.atlas, part) else { return false };
        let frame = Self::under_widgets(ui, 170.0);
        widgets::paint_well(ui, frame, false);
        let picture = self.paint_thumbnail(ui, frame.shrink(6.0), texture);
        let size = Vec2::from(self.atlas_size().map(|side| side as f32));
        let response = widgets::interact(ui, picture, "Atlas", Role::Image, Sense::drag());
        let response =
            response.on_hover_text("Drag to mark out the part to use. Hold Shift to snap to 16 pixels.");
        let step = if ui.input(|input| input.modifiers.shift) { 16.0 } else { 1.0 };
        let texel = |at: Pos2| {
            (((picture.clamp(at) - picture.min) / picture.size() * size / step).round() * step)
                .min(size)
                .to_pos2()
        };
        let ends = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos());
        let marked = ends
            .map(|(from, to)| Rect::from_two_pos(texel(from), texel(to)))
            .filter(|part| part.size().min_elem() >= 1.0);
        if let Some(marked) = marked {
            [*x, *y, *width, *height] =
                [marked.left(), marked.top(), marked.width(), marked.height()].map(f64::from);
        }
        response.on_hover_and_drag_cursor(CursorIcon::Crosshair);

        let scale = picture.size() / size;
        let shown = Rect::from_min_size(
            picture.min + vec2(*x as f32, *y as f32) * scale,
            vec2(*width as f32, *height as f32) * scale,
        );
        let painter = ui.painter_at(picture.expand(1.0));
        painter.rect_stroke(shown, 0, Stroke::new(frame.width(), theme::SHADE), StrokeKind::Outside);
        let (across, down) = self.flipbook().map_or((1, 1), |book| (book.columns, book.rows));
        let line = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6));
        for column in 1..across {
            painter.vline(
                shown.left() + shown.width() * column as f32 / across as f32,
                shown.y_range(),
                line,
            );
        }
        for row in 1..down {
            painter.hline(shown.x_range(), shown.top() + shown.height() * row as f32 / down as f32, line);
        }
        painter.rect_stroke(shown, 0, Stroke::new(1.0, theme::ACCENT), StrokeKind::Middle);
        marked.is_some()
    }
}

fn caption(texture: &Texture) -> String {
    match texture {
        Texture::Builtin(builtin) => title_case(builtin.name()),
        Texture::Procedural(name) => name.clone(),
        other => paths::file_name(Path::new(&other.to_string())),
    }
}
