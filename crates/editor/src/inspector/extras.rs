//! Sections that stand for no single field.

use egui::{Align2, Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::{InputKind, affects};

use super::{Form, section_ui};
use crate::document::{Command, Document, Part};
use crate::preview::{InputValue, Preview};
use crate::request::{PathWanted, Request};
use crate::theme;
use crate::widgets::{self, Button, Number, checkbox_ui, columns, paint_text, strip};

pub(super) fn labelled_row(ui: &mut Ui, label: &str) -> Rect {
    let rect = Form::under_widgets(ui, theme::ROW);
    let place = Rect::from_x_y_ranges(ui.max_rect().left()..=rect.left() - theme::GAP, rect.y_range());
    paint_text(ui, place, Align2::LEFT_CENTER, label, theme::body(), theme::MUTED);
    rect
}

/// Fields that rest at "no change", and rework the whole effect as they are dragged or typed into.
pub(super) fn adjust_ui(ui: &mut Ui, document: &mut Document) {
    if !section_ui(ui, "Adjust everything", false).1 {
        return;
    }
    let turn = Number::within([-180.0, 180.0], "°");
    let mut row = |label: &str, hint: &str, number, rest: f64, command: fn(f64) -> Command| {
        if let Some(value) = resting_row_ui(ui, label, hint, number, rest) {
            document.apply_afresh(command(value));
        }
    };
    row("Scale size", "Multiplies every length, speed and force.", percent(), 100.0, |x| {
        Command::ScaleSize(x / 100.0)
    });
    row(
        "Scale time",
        "Above 100% the effect plays more slowly, along the same paths.",
        percent(),
        100.0,
        |x| Command::ScaleTime(x / 100.0),
    );
    row("Shift hue", "Shifts the hue of every colour.", turn, 0.0, Command::ShiftHue);
    ui.add_space(5.0);
}

/// The field that resizes the particles of all these emitters.
pub(super) fn resize_ui(ui: &mut Ui, document: &mut Document, emitters: &[Part]) {
    let hint = "Multiplies each emitter's initial and final size, and its height.";
    if let Some(value) = resting_row_ui(ui, "Scale sizes", hint, percent(), 100.0) {
        document.apply_afresh(Command::ScaleParticles(emitters.to_vec(), value / 100.0));
    }
}

fn percent() -> Number<'static> {
    Number { slider: [0.0, 300.0], ..Number::within([1.0, 10_000.0], "%") }
}

/// A number that goes back to `rest` when it is let go. Gives each value that it takes.
fn resting_row_ui(ui: &mut Ui, label: &str, hint: &str, number: Number<'_>, rest: f64) -> Option<f64> {
    let (rect, id) = (labelled_row(ui, label), ui.scope_id().with((label, "held")));
    let mut value = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(rest);
    let response = number.ui(ui, rect, label, &mut value).on_hover_text(hint);
    if response.dragged() {
        ui.data_mut(|data| data.insert_temp(id, value));
    }
    response.changed().then_some(value)
}

/// A slider or swatch for each input, which sets it in the preview as a game would. Points have handles instead.
pub(super) fn inputs_ui(ui: &mut Ui, effect: &Effect, preview: &mut Preview) {
    let inputs: Vec<_> =
        effect.inputs.iter().filter(|input| !matches!(input.kind, InputKind::Point(_))).collect();
    if inputs.is_empty() || !section_ui(ui, "Try the inputs", false).1 {
        return;
    }
    for input in inputs {
        let (rect, name) = (labelled_row(ui, &input.name), format!("Try {}", input.name));
        let tried = match (&input.kind, preview.input(&input.name)) {
            (InputKind::Number(own), tried) => {
                let mut value = if let Some(InputValue::Number(value)) = tried { value } else { own.value };
                let number = Number::within([own.min, own.max], "");
                number.ui(ui, rect, &name, &mut value).changed().then_some(InputValue::Number(value))
            }
            (InputKind::Color(own), tried) => {
                let mut color = if let Some(InputValue::Color(color)) = tried { color } else { own.value };
                widgets::rgb_field_ui(ui, rect, &name, &mut color).then_some(InputValue::Color(color))
            }
            _ => None,
        };
        if let Some(value) = tried {
            preview.set_input(input, value);
        }
    }
    ui.add_space(5.0);
}

/// Buttons that turn a group into a file, and a file into a plain group.
pub(super) fn nesting_ui(ui: &mut Ui, document: &Document, index: usize) -> Option<Request> {
    if !section_ui(ui, "File", false).1 {
        return None;
    }
    let row = strip(ui, theme::ROW + 2.0);
    let Some(path) = &document.effect().groups[index].effect else {
        let hint = "Moves the group's contents to their own file, which other effects can play too.";
        let save = Button::new("Save as effect file…").with_icon(Icon::FileOutput).hint(hint);
        return save.at(ui, row).clicked().then_some(Request::Path(PathWanted::GroupFile(index)));
    };
    let (cells, is_read) = (columns(row, 2), document.images().effect(path).is_some());
    let open = Button::new("Open its file")
        .with_icon(Icon::ExternalLink)
        .hint("Opens the nested effect. Changes that you save there appear here.");
    let plain = Button::new("Make plain group").with_icon(Icon::Ungroup).enabled(is_read);
    let plain = plain.hint("Copies the file's parts into this group, and unlinks the file.");
    let [is_opened, is_made_plain] =
        [open.at(ui, cells[0]), plain.at(ui, cells[1])].map(|button| button.clicked());
    (is_opened.then(|| Request::Open(document.folder().join(path))))
        .or(is_made_plain.then_some(Request::MakePlain(index)))
}

impl Form<'_> {
    /// A tick box for each force and collider: whether it acts on all the selected emitters.
    pub(super) fn influences_ui(&mut self, ui: &mut Ui, draft: &mut Effect) {
        const TITLE: &str = "Forces and colliders";
        let effect = self.effect();
        let forces = (0..).map(Part::Force).zip(draft.forces.iter_mut().map(|force| &mut force.affects));
        let colliders =
            (0..).map(Part::Collider).zip(draft.colliders.iter_mut().map(|collider| &mut collider.affects));
        let mut lists: Vec<_> = forces.chain(colliders).collect();
        let is_found = self.matches(TITLE) || self.matches("vortexActive");
        if lists.is_empty() || !is_found || !section_ui(ui, TITLE, self.is_searching()).1 {
            return;
        }
        let own: Vec<_> = self.document.selected().iter().map(|part| part.name(effect)).collect();
        for pair in lists.chunks_mut(2) {
            for (cell, (part, list)) in columns(strip(ui, theme::ROW - 2.0), 2).into_iter().zip(pair) {
                let mut acts = own.iter().all(|name| affects(list.as_deref(), name));
                let name = format!(
                    "{} {} acts on it",
                    widgets::title_case(part.noun()),
                    part.index().unwrap_or(0) + 1
                );
                if checkbox_ui(ui, cell, &name, part.name(effect), &mut acts) {
                    let names = effect.emitters.iter().map(|emitter| &emitter.name);
                    let kept = names.filter(|name| {
                        if own.contains(&name.as_str()) { acts } else { affects(list.as_deref(), name) }
                    });
                    **list = Some(kept.cloned().collect::<Vec<_>>())
                        .filter(|kept| kept.len() < effect.emitters.len());
                    self.edited = Some(format!("what {} acts on", part.name(effect)));
                    self.state.last_edited = None;
                }
            }
        }
    }
}
