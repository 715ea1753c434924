//! A procedural texture's layers: a tile for each, and under them the selected one's fields.

use egui::{Align2, CursorIcon, Id, Popup, Rect, Response, Ui};
use lucide_icons::Icon;
use sparkloom_core::limits;
use sparkloom_core::model::{LayerBlend, LayerKind, ProceduralTexture, TextureLayer};
use sparkloom_core::param::{Choice, Record};

use super::{FieldRef, Form, section_ui};
use crate::document::textures::sources;
use crate::theme;
use crate::widgets::{
    Button, FULL_UV, ImageKey, MenuItem, THUMBNAIL_SIDE, cut_right, fitted, menu_ui, miniature, paint_text,
    strip, thinned, tile_cells, tile_ui, title_case, uploaded,
};

const TILE_WIDTH: f32 = 70.0;

/// A change to the list of layers. Those that name no layer are of the selected one.
#[derive(Clone, Copy)]
enum LayerEdit {
    /// A new layer of the kind at this index.
    Add(usize),
    Duplicate,
    MoveTo(usize),
    Toggle,
    Delete,
}

impl LayerEdit {
    /// Gives the index of the layer to select.
    fn apply(self, layers: &mut Vec<TextureLayer>, selected: usize) -> usize {
        let after = (selected + 1).min(layers.len());
        match self {
            Self::Add(kind) => {
                let mut layer = TextureLayer::default();
                layer.kind.select(kind);
                layers.insert(after, layer);
                after
            }
            Self::Duplicate => {
                layers.insert(after, layers[selected].clone());
                after
            }
            Self::MoveTo(to) => {
                let layer = layers.remove(selected);
                layers.insert(to, layer);
                to
            }
            Self::Toggle => {
                layers[selected].enabled ^= true;
                selected
            }
            Self::Delete => {
                layers.remove(selected);
                selected.saturating_sub(1)
            }
        }
    }
}

impl Form<'_> {
    pub(super) fn layers_ui(
        &mut self,
        ui: &mut Ui,
        texture: &mut ProceduralTexture,
        root: &FieldRef,
        selected: &mut usize,
    ) {
        let count = texture.layers.len();
        *selected = (*selected).min(count.saturating_sub(1));
        let (mut header, is_open) = section_ui(ui, "Layers", self.is_searching());
        let mut edit = add_ui(ui, cut_right(&mut header, theme::ROW), count);
        if is_open && count == 0 {
            ui.weak("Add a shape, a ramp or noise with +.");
        } else if is_open {
            edit = self.tiles_ui(ui, texture, selected).or(edit);
            let layer = &mut texture.layers[*selected];
            edit = toolbar_ui(ui, layer, *selected, count).or(edit);
            let own = FieldRef::root(root.path.join("layers").join(*selected));
            let own = FieldRef { name: "Layer".to_owned(), ..own };
            ui.push_id(("layer", *selected), |ui| {
                for field in layer.fields().into_iter().filter(|field| field.key != "enabled") {
                    self.field_ui(ui, layer, field, &own);
                }
            });
        }
        ui.add_space(if is_open { 5.0 } else { 0.0 });
        if let Some(edit) = edit {
            *selected = edit.apply(&mut texture.layers, *selected);
            self.edited = Some("layers".to_owned());
        }
    }

    fn tiles_ui(&self, ui: &mut Ui, texture: &ProceduralTexture, selected: &mut usize) -> Option<LayerEdit> {
        let across = ((ui.available_width() / TILE_WIDTH) as usize).max(1);
        let cells = tile_cells(ui, texture.layers.len(), across);
        let mut edit = None;
        for (index, (cell, layer)) in cells.iter().zip(&texture.layers).enumerate() {
            let (name, caption) = (format!("Layer {}", index + 1), title_case(layer.kind.name()));
            let (response, room) = tile_ui(ui, *cell, &name, &caption, index == *selected);
            self.paint_layer(ui, room, texture, index);
            if response.clicked() || response.drag_started() {
                *selected = index;
            }
            edit = drag_ui(ui, &response, &cells, index).or(edit);
        }
        edit
    }

    /// The layer by itself, with its filters and its colour.
    fn paint_layer(&self, ui: &Ui, room: Rect, texture: &ProceduralTexture, index: usize) {
        let (layer, images) = (&texture.layers[index], self.document.images());
        let plain = TextureLayer { blend: LayerBlend::Normal, opacity: 1.0, enabled: true, ..layer.clone() };
        let (size, seed) = (texture.size, texture.seed);
        let alone =
            miniature(&ProceduralTexture { layers: vec![plain], size, seed, ..ProceduralTexture::default() });
        let source = sources(&alone).next().map(|source| ImageKey::of(&images.resolve(source)));
        let picture = uploaded(ui, Id::unique(("layer", index)), (alone, source), |(alone, _)| {
            thinned(&alone.generate(images), THUMBNAIL_SIDE)
        });
        let place = fitted(room, texture.cell_size());
        ui.painter().rect_filled(place, 0, theme::DARK);
        let opacity = if layer.enabled { 1.0 } else { 0.25 };
        ui.painter().image(picture.id(), place, FULL_UV, theme::BRIGHT.gamma_multiply(opacity));
    }
}

fn add_ui(ui: &Ui, rect: Rect, count: usize) -> Option<LayerEdit> {
    let button = Button::icon(Icon::Plus, "Add layer").enabled(count < limits::TEXTURE_LAYERS).at(ui, rect);
    let mut edit = None;
    menu_ui(Popup::menu(&button).align(egui::RectAlign::BOTTOM_END), 150.0, |ui| {
        for (index, kind) in LayerKind::default().options().iter().enumerate() {
            if MenuItem::new(&title_case(kind.name)).icon(Icon::Plus).hint(kind.doc).chosen(ui) {
                edit = Some(LayerEdit::Add(index));
            }
        }
    });
    edit
}

/// The selected layer's heading, with what can be done to it.
fn toolbar_ui(ui: &mut Ui, layer: &TextureLayer, index: usize, count: usize) -> Option<LayerEdit> {
    let mut row = strip(ui, theme::ROW);
    let (eye, toggle) = if layer.enabled { (Icon::Eye, "Hide layer") } else { (Icon::EyeOff, "Show layer") };
    let buttons = [
        (Icon::Trash2, "Delete layer", true, LayerEdit::Delete),
        (Icon::CopyPlus, "Duplicate layer", count < limits::TEXTURE_LAYERS, LayerEdit::Duplicate),
        (Icon::ArrowRight, "Move layer later", index + 1 < count, LayerEdit::MoveTo(index + 1)),
        (Icon::ArrowLeft, "Move layer earlier", index > 0, LayerEdit::MoveTo(index.saturating_sub(1))),
        (eye, toggle, true, LayerEdit::Toggle),
    ];
    let mut chosen = None;
    for (icon, name, enabled, edit) in buttons {
        if Button::icon(icon, name).enabled(enabled).at(ui, cut_right(&mut row, theme::ROW)).clicked() {
            chosen = Some(edit);
        }
    }
    let title = format!("Layer {} of {count}", index + 1);
    paint_text(ui, row, Align2::LEFT_CENTER, &title, theme::strong(), theme::TEXT);
    chosen
}

/// While a tile is dragged, a line shows where it will land.
fn drag_ui(ui: &Ui, response: &Response, cells: &[Rect], from: usize) -> Option<LayerEdit> {
    let at = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())?;
    ui.set_cursor_icon(CursorIcon::Grabbing);
    let distance = |index: &usize| cells[*index].distance_sq_to_pos(at);
    let to = (0..cells.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|to| *to != from)?;
    let gap = cells[to].expand(theme::GAP / 2.0);
    let x = if to > from { gap.right() } else { gap.left() };
    ui.painter().vline(x, cells[to].y_range(), (2.0, theme::ACCENT));
    response.drag_stopped().then_some(LayerEdit::MoveTo(to))
}
