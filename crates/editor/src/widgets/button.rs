//! Buttons, switches and segmented choices.

use egui::{Align2, Color32, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::{columns, interact, paint_icon, paint_text, paint_well};
use crate::theme;

const PADDING: f32 = 10.0;
const ICON_ROOM: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    /// No fill until the pointer is on it.
    Quiet,
    Plain,
    Primary,
}

/// A button with an icon, a text, or both.
#[must_use]
pub(crate) struct Button<'a> {
    name: &'a str,
    text: Option<&'a str>,
    icon: Option<Icon>,
    hint: Option<&'a str>,
    weight: Weight,
    on: Option<bool>,
    enabled: bool,
    is_unseen: bool,
}

impl<'a> Button<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            name: text,
            text: Some(text),
            icon: None,
            hint: None,
            weight: Weight::Plain,
            on: None,
            enabled: true,
            is_unseen: false,
        }
    }

    /// An icon alone, with its name for a tooltip.
    pub(crate) fn icon(icon: Icon, name: &'a str) -> Self {
        Self { text: None, hint: Some(name), ..Self::new(name).with_icon(icon).quiet() }
    }

    pub(crate) fn with_icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Gives it an accessible name that says more than its text.
    pub(crate) fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn hint(self, hint: &'a str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub(crate) fn quiet(self) -> Self {
        Self { weight: Weight::Quiet, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { weight: Weight::Primary, ..self }
    }

    /// Makes it a toggle, in this state.
    pub(crate) fn on(self, on: bool) -> Self {
        Self { on: Some(on), ..self }
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Leaves it unpainted until it has the focus. The keyboard and screen readers still reach it.
    pub(crate) fn unseen(self, is_unseen: bool) -> Self {
        Self { is_unseen, ..self }
    }

    /// Adds it to the `Ui`'s layout.
    pub(crate) fn ui(self, ui: &mut Ui) -> Response {
        let width =
            if self.text.is_some() { self.content_width(ui) + 2.0 * PADDING } else { theme::ROW + 2.0 };
        let rect = ui.allocate_space(vec2(width, theme::ROW + 2.0)).1;
        self.at(ui, rect)
    }

    pub(crate) fn at(self, ui: &Ui, rect: Rect) -> Response {
        let sense = if self.enabled { Sense::click() } else { Sense::hover() };
        let response = ui.interact(rect, ui.scope_id().with(self.name), sense);
        response.widget_info(|| WidgetInfo {
            selected: self.on,
            ..WidgetInfo::labeled(Role::Button, self.enabled, self.name)
        });
        if self.is_unseen && !response.has_focus() {
            return response;
        }
        let is_hot = response.hovered();
        let (fill, ink) = match self.weight {
            Weight::Quiet if !self.enabled => (Color32::TRANSPARENT, theme::FAINT.gamma_multiply(0.6)),
            _ if !self.enabled => (theme::RAISED, theme::FAINT),
            Weight::Primary if is_hot => (theme::ACCENT.lerp_to_gamma(theme::BRIGHT, 0.2), theme::CHROME),
            Weight::Primary => (theme::ACCENT, theme::CHROME),
            _ if self.on == Some(true) => (theme::SELECTED, theme::ACCENT),
            Weight::Plain if is_hot => (theme::HOVERED.lerp_to_gamma(theme::BRIGHT, 0.07), theme::TEXT),
            Weight::Plain => (theme::HOVERED, theme::TEXT),
            Weight::Quiet if is_hot => (theme::HOVERED, theme::TEXT),
            Weight::Quiet => (Color32::TRANSPARENT, theme::MUTED),
        };
        ui.painter().rect(rect, theme::RADIUS, fill, focus_ring(&response), StrokeKind::Inside);
        let mut content = Rect::from_center_size(rect.center(), vec2(self.content_width(ui), rect.height()));
        if let Some(icon) = self.icon {
            let x = if self.text.is_some() { content.left() + 7.0 } else { rect.center().x };
            paint_icon(ui.painter(), pos2(x, rect.center().y), icon, 14.0, ink);
            content.min.x += ICON_ROOM;
        }
        if let Some(text) = self.text {
            let font = if self.weight == Weight::Primary { theme::strong() } else { theme::body() };
            paint_text(ui, content.with_max_x(rect.right()), Align2::LEFT_CENTER, text, font, ink);
        }
        match self.hint {
            Some(hint) => response.on_hover_text(hint),
            None => response,
        }
    }

    fn content_width(&self, ui: &Ui) -> f32 {
        let measure =
            |text: &str| ui.painter().layout_no_wrap(text.to_owned(), theme::body(), theme::TEXT).size().x;
        self.text.map_or(0.0, measure) + self.icon.map_or(0.0, |_| ICON_ROOM)
    }
}

fn focus_ring(response: &Response) -> Stroke {
    if response.has_focus() { Stroke::new(1.0, theme::ACCENT) } else { Stroke::NONE }
}

fn toggle(ui: &Ui, rect: Rect, name: &str, on: &mut bool) -> Response {
    let mut response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *on, name));
    response
}

/// An on-off switch at the left of `rect`; true if it was flipped.
pub(crate) fn switch_ui(ui: &Ui, rect: Rect, name: &str, on: &mut bool) -> bool {
    let track = Align2::LEFT_CENTER.align_size_within_rect(vec2(28.0, 16.0), rect);
    let response = toggle(ui, track.expand(3.0), name, on);
    let (fill, knob, x) = if *on {
        (theme::ACCENT, theme::CHROME, track.right() - 8.0)
    } else {
        (theme::HOVERED, if response.hovered() { theme::TEXT } else { theme::MUTED }, track.left() + 8.0)
    };
    ui.painter().rect(track, 8, fill, focus_ring(&response), StrokeKind::Outside);
    ui.painter().circle_filled(pos2(x, track.center().y), 5.5, knob);
    response.changed()
}

/// A tick box and its text; true if it was flipped.
pub(crate) fn checkbox_ui(ui: &Ui, rect: Rect, name: &str, text: &str, on: &mut bool) -> bool {
    let response = toggle(ui, rect, name, on);
    let square = Align2::LEFT_CENTER.align_size_within_rect(vec2(15.0, 15.0), rect);
    let outline = if response.hovered() || response.has_focus() { theme::MUTED } else { theme::HOVERED };
    if *on {
        ui.painter().rect(square, 4, theme::ACCENT, focus_ring(&response), StrokeKind::Outside);
        paint_icon(ui.painter(), square.center(), Icon::Check, 12.0, theme::CHROME);
    } else {
        ui.painter().rect(square, 4, theme::WELL, Stroke::new(1.0, outline), StrokeKind::Inside);
    }
    paint_text(
        ui,
        rect.with_min_x(square.right() + 8.0),
        Align2::LEFT_CENTER,
        text,
        theme::body(),
        theme::TEXT,
    );
    response.changed()
}

/// A few (label, tooltip) alternatives side by side. Gives the index of one that is newly chosen.
pub(crate) fn segments_ui(
    ui: &Ui,
    rect: Rect,
    name: &str,
    options: &[(&str, &str)],
    selected: usize,
) -> Option<usize> {
    paint_well(ui, rect, false);
    let mut chosen = None;
    for (index, (cell, (label, doc))) in
        columns(rect.shrink(2.0), options.len()).into_iter().zip(options).enumerate()
    {
        let name = format!("{name}: {label}");
        let response = interact(ui, cell, &name, Role::RadioButton, Sense::click()).on_hover_text(*doc);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), index == selected, &name)
        });
        let fill = if index == selected { theme::HOVERED } else { Color32::TRANSPARENT };
        ui.painter().rect(cell, theme::RADIUS - 1, fill, focus_ring(&response), StrokeKind::Inside);
        let ink = if index == selected || response.hovered() { theme::TEXT } else { theme::FAINT };
        paint_text(ui, cell, Align2::CENTER_CENTER, label, theme::body(), ink);
        if response.clicked() && index != selected {
            chosen = Some(index);
        }
    }
    chosen
}
