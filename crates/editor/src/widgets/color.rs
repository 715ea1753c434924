//! Swatches and the colour picker.

use egui::{
    Align2, Color32, Event, Key, Mesh, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, vec2,
};
use lucide_icons::Icon;
use sparkloom_core::limits;
use sparkloom_core::model::{Color, Rgb};

use super::color_sources::sources_ui;
use super::{
    Button, columns, cut_left, cut_right, interact, paint_text, paint_well, popover_ui, segments_ui, strip,
    text_field_ui,
};
use crate::numbers::to_hsv;
use crate::theme;

pub(super) const PICKER_WIDTH: f32 = 248.0;

const HEX: &str = "Hex colour";

const MODES: [(&str, &str); 4] = [
    ("Solid", "The same colour for every particle."),
    ("Blend", "Each particle takes a colour on the line between two."),
    ("Pick", "Each particle takes one colour from a list."),
    ("RGB", "Red, green and blue each vary on their own, between two colours."),
];

/// A swatch that opens a picker; true if the colour changed.
pub(crate) fn rgb_field_ui(ui: &Ui, rect: Rect, name: &str, color: &mut Rgb) -> bool {
    let before = *color;
    swatch_popover_ui(&swatch_ui(ui, rect, name, &[*color]), |ui| picker_ui(ui, color));
    *color != before
}

/// A swatch for a colour that may be random; true if it changed.
pub(crate) fn color_field_ui(ui: &Ui, rect: Rect, name: &str, color: &mut Color) -> bool {
    let before = color.clone();
    let swatch = swatch_ui(ui, rect, name, &listed(color));
    swatch_popover_ui(&swatch, |ui| random_picker_ui(ui, color));
    *color != before
}

/// Typing while a swatch's picker is open goes to its hex code. So does the shortcut that
/// selects all, with which people begin to replace a text.
pub(super) fn swatch_popover_ui(swatch: &Response, picker: impl FnOnce(&mut Ui)) {
    let begins_code = |event: &Event| match event {
        Event::Text(text) => text.starts_with(|first: char| first == '#' || first.is_ascii_hexdigit()),
        Event::Key { key: Key::A, pressed: true, modifiers, .. } => modifiers.command,
        _ => false,
    };
    popover_ui(swatch, PICKER_WIDTH, |ui| {
        if !ui.text_edit_focused() && ui.input(|input| input.events.iter().any(begins_code)) {
            ui.memory_mut(|memory| memory.request_focus(ui.scope_id().with(HEX)));
        }
        picker(ui);
    });
}

fn listed(color: &mut Color) -> Vec<Rgb> {
    color.colors_mut().into_iter().map(|color| *color).collect()
}

fn swatch_ui(ui: &Ui, rect: Rect, name: &str, colors: &[Rgb]) -> Response {
    let response = interact(ui, rect, name, Role::ColorWell, Sense::click());
    paint_well(ui, rect, response.has_focus());
    let mut inner = rect.shrink(4.0);
    if let [only] = colors {
        ui.painter().rect_filled(cut_left(&mut inner, 26.0), 3, theme::color32(*only));
        paint_text(
            ui,
            inner.translate(vec2(3.0, 0.0)),
            Align2::LEFT_CENTER,
            &only.to_string(),
            theme::body(),
            theme::TEXT,
        );
    } else {
        for (cell, color) in columns(inner, colors.len().min(8)).into_iter().zip(colors) {
            ui.painter().rect_filled(cell, 3, theme::color32(*color));
        }
    }
    response
}

/// The picker, under a choice of how the colour is drawn at random.
pub(super) fn random_picker_ui(ui: &mut Ui, color: &mut Color) {
    let mode = match color {
        Color::Between(..) => 1,
        Color::Pick(_) => 2,
        Color::Channels(..) => 3,
        _ => 0,
    };
    let row = strip(ui, theme::ROW);
    if let Some(mode) = segments_ui(ui, row, "Random colour", &MODES, mode) {
        let colors = listed(color);
        let (first, second) = (colors[0], colors.get(1).copied().unwrap_or(colors[0].mix(Rgb::BLACK, 0.3)));
        *color = match mode {
            0 => Color::Solid(first),
            1 => Color::Between(first, second),
            2 => Color::Pick(vec![first, second]),
            _ => Color::Channels(first, second),
        };
    }
    let id = ui.scope_id().with("chosen");
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(listed(color).len() - 1);
    if !matches!(color, Color::Solid(_)) {
        chips_ui(ui, color, &mut chosen);
    }
    ui.data_mut(|data| data.insert_temp(id, chosen));
    picker_ui(ui, color.colors_mut().swap_remove(chosen));
}

/// The colours of a random colour, of which one is chosen for the picker.
fn chips_ui(ui: &mut Ui, color: &mut Color, chosen: &mut usize) {
    let mut row = strip(ui, theme::ROW);
    if let Color::Pick(colors) = color {
        let add = Button::icon(Icon::Plus, "Add a colour").enabled(colors.len() < limits::LIST_ITEMS);
        if add.at(ui, cut_right(&mut row, theme::ROW)).clicked() {
            colors.push(colors[*chosen]);
            *chosen = colors.len() - 1;
        }
        let remove = Button::icon(Icon::Minus, "Remove this colour").enabled(colors.len() > 1);
        if remove.at(ui, cut_right(&mut row, theme::ROW)).clicked() {
            colors.remove(*chosen);
            *chosen = chosen.saturating_sub(1);
        }
    }
    let colors = listed(color);
    for (index, cell) in columns(row, colors.len()).into_iter().enumerate() {
        if interact(ui, cell, &format!("Colour {}", index + 1), Role::ColorWell, Sense::click()).clicked() {
            *chosen = index;
        }
        let ring = if index == *chosen { Stroke::new(1.5, theme::BRIGHT) } else { Stroke::NONE };
        ui.painter().rect(cell.shrink(2.0), 3, theme::color32(colors[index]), ring, StrokeKind::Outside);
    }
}

/// A square of saturation and value, a bar of hues, a hex field, and colours from elsewhere.
pub(crate) fn picker_ui(ui: &mut Ui, color: &mut Rgb) {
    let before = *color;
    // Remembered, because a grey has no hue of its own to come back to.
    let id = ui.scope_id().with("hsv");
    let remembered =
        ui.data(|data| data.get_temp::<[f64; 3]>(id)).filter(|hsv| Rgb::from_hsv(*hsv) == *color);
    let [mut hue, mut saturation, mut value] = remembered.unwrap_or_else(|| to_hsv(*color));

    let (square, bar) = (strip(ui, 132.0), strip(ui, 16.0).shrink2(vec2(0.0, 2.0)));
    let pointed = |rect: Rect, name: &str| {
        let response = interact(ui, rect, name, Role::Slider, Sense::click_and_drag());
        let at = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged())?;
        let share = (rect.clamp(at) - rect.min) / rect.size();
        Some((f64::from(share.x), 1.0 - f64::from(share.y)))
    };
    (saturation, value) = pointed(square, "Saturation and value").unwrap_or((saturation, value));
    hue = pointed(bar, "Hue").map_or(hue, |(x, _)| x);
    *color = Rgb::from_hsv([hue, saturation, value]);
    ui.data_mut(|data| data.insert_temp(id, [hue, saturation, value]));

    paint_field(ui, square, [8, 8], |x, y| Rgb::from_hsv([hue, x, 1.0 - y]));
    paint_field(ui, bar, [6, 1], |x, _| Rgb::from_hsv([x, 1.0, 1.0]));
    paint_knob(ui, square.lerp_inside(vec2(saturation as f32, 1.0 - value as f32)), theme::color32(*color));
    paint_knob(ui, bar.lerp_inside(vec2(hue as f32, 0.5)), theme::color32(Rgb::from_hsv([hue, 1.0, 1.0])));

    let mut row = strip(ui, theme::ROW);
    ui.painter().rect_filled(cut_left(&mut row, 48.0), theme::RADIUS, theme::color32(*color));
    let eyedropper = cut_right(&mut row, theme::ROW + 2.0);
    let (_, typed) = text_field_ui(ui, row, HEX, &color.to_string(), theme::body());
    *color = typed.as_deref().and_then(Rgb::parse).unwrap_or(*color);
    sources_ui(ui, eyedropper, color, before);
}

fn paint_knob(ui: &Ui, at: Pos2, fill: Color32) {
    ui.painter().circle_filled(at, 7.5, theme::SHADE);
    ui.painter().circle(at, 5.5, fill, (1.5, theme::BRIGHT));
}

/// Fills a rectangle with a smooth field of colour, sampled on a grid of cells.
pub(super) fn paint_field(ui: &Ui, rect: Rect, [across, down]: [u32; 2], color: impl Fn(f64, f64) -> Rgb) {
    let mut mesh = Mesh::default();
    for row in 0..=down {
        for column in 0..=across {
            let share = vec2(column as f32 / across as f32, row as f32 / down as f32);
            mesh.colored_vertex(
                rect.lerp_inside(share),
                theme::color32(color(share.x.into(), share.y.into())),
            );
            if row > 0 && column > 0 {
                let here = row * (across + 1) + column;
                let above = here - across - 1;
                mesh.add_triangle(above - 1, above, here);
                mesh.add_triangle(above - 1, here, here - 1);
            }
        }
    }
    ui.painter().add(mesh);
}
