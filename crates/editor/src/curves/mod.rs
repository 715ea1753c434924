//! The curve editor, which takes the timeline's place: the selected parts' curves on one large graph.

mod channel;
mod fields;
mod keys;
mod playhead;
mod plot;

use egui::{Align2, Color32, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;
use sparkloom_core::param::FieldPath;

use channel::{Channel, ChannelId, Domain, USUAL};
use keys::{KeyEditor, KeyId};
use playhead::{Clock, playhead_ui};
use plot::{Plot, View};

use crate::preview::course;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, Button, cut_left, cut_right, paint_text, strip};

const LIST_WIDTH: f32 = 196.0;
/// The room for the labels at the left of the graph, and above it.
const AXIS_ROOM: [f32; 2] = [58.0, 20.0];

/// What the curve editor keeps for a tab.
#[derive(Default)]
pub(crate) struct CurveEditor {
    domain: Domain,
    /// The curves that the user has shown or hidden. Any other is shown if it has a shape.
    choices: Vec<(ChannelId, bool)>,
    /// The one field that is shown until the user chooses otherwise, as the inspector has asked.
    focus: Option<FieldPath>,
    selected: Vec<KeyId>,
    view: Option<View>,
    /// Whether the user has zoomed or panned. Until then the view fits the curves.
    is_steered: bool,
    /// The curves that were last shown.
    shown: Vec<ChannelId>,
    /// Whether the last press of the pointer was here, so that Delete is meant for keys.
    is_in_use: bool,
    wants_removal: bool,
}

impl CurveEditor {
    /// Shows one track of the selected parts alone.
    pub(crate) fn focus_on(&mut self, field: FieldPath) {
        *self = Self { focus: Some(field), ..Self::default() };
    }

    /// Has the selected keys removed, and gives whether the Delete key was meant for this panel.
    pub(crate) fn take_delete(&mut self) -> bool {
        self.wants_removal = self.is_in_use;
        self.is_in_use
    }

    /// Shows the panel. If it `snaps`, dragged keys snap to the grid, and keyframes to frames.
    pub(crate) fn ui(&mut self, ui: &mut Ui, session: &mut Session, snaps: bool) {
        let mut rect = ui.available_rect_before_wrap();
        if let Some(at) =
            ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()))
        {
            self.is_in_use = rect.contains(at);
        }
        ui.painter().hline(rect.x_range(), rect.top(), (1.0, theme::LINE));
        let list = cut_left(&mut rect, LIST_WIDTH).shrink2(vec2(6.0, 4.0));
        let parts = session.document.selected().iter().filter(|part| !session.document.is_locked(**part));
        let channels: Vec<_> = parts
            .flat_map(|part| {
                Channel::all_of(session, *part, self.domain, |field| self.focus.as_ref() == Some(field))
            })
            .collect();
        let names: Vec<_> = channels.iter().map(|channel| name_of(channel, session)).collect();
        self.list_ui(&mut ui.new_child(UiBuilder::new().max_rect(list)), &channels, &names);
        ui.expand_to_include_rect(rect);

        let indices: Vec<_> =
            (0..channels.len()).filter(|index| self.is_shown(&channels[*index], &channels)).collect();
        let shown: Vec<_> = indices.iter().map(|index| &channels[*index]).collect();
        if !self.shown.iter().eq(shown.iter().map(|channel| &channel.id)) {
            (self.shown, self.is_steered) = (shown.iter().map(|channel| channel.id.clone()).collect(), false);
        }
        let mut row = rect.with_max_y(rect.top() + theme::ROW + 8.0).shrink(4.0);
        let fit = Button::icon(Icon::Scan, "Fit the curves").at(ui, cut_right(&mut row, theme::ROW));
        let graph = rect.with_min_y(row.bottom() + AXIS_ROOM[1]).with_min_x(rect.left() + AXIS_ROOM[0]);
        if graph.size().min_elem() < 8.0 {
            return;
        }
        ui.painter().rect_filled(graph, 0, theme::CHROME);
        let background = widgets::interact(ui, graph, "Curve graph", Role::Canvas, Sense::click_and_drag());
        self.is_steered &= !fit.clicked();
        // It holds still under a drag.
        let view = self
            .view
            .take()
            .filter(|_| self.is_steered || ui.input(|input| input.pointer.any_down()) && self.is_in_use);
        let end = if self.domain == Domain::Life { 1.0 } else { course(session.preview.plan()).max(0.5) };
        let mut plot = Plot { rect: graph, view: view.unwrap_or_else(|| View::fitted(&shown, end)) };
        self.is_steered |= plot.steer(ui, &background);

        let mut draft = session.document.effect().clone();
        let mut editor = KeyEditor {
            channels: &shown,
            selected: &mut self.selected,
            draft: &mut draft,
            domain: self.domain,
            snaps,
        };
        let active = editor
            .selected_keys()
            .first()
            .map_or(0, |(own, _)| shown.iter().position(|other| other.id == own.id).unwrap_or(0));
        let (unit, ink) = shown
            .get(active)
            .map_or(("", theme::FAINT), |channel| (channel.unit, color_of(channel, &channels)));
        plot.paint_axes(&ui.painter_at(rect.with_min_y(row.bottom())), self.domain, unit, ink);
        editor.fields_ui(ui, row);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(graph));
        inside.set_clip_rect(graph.intersect(ui.clip_rect()));
        editor.background_ui(&inside, &background, &plot);
        for channel in &shown {
            plot.paint_curve(inside.painter(), channel, (2.0, color_of(channel, &channels)));
        }
        for (channel, index) in shown.iter().zip(&indices) {
            editor.keys_ui(&inside, &plot, channel, &names[*index], color_of(channel, &channels));
        }
        if std::mem::take(&mut self.wants_removal) {
            editor.remove_selected();
        }
        if shown.iter().any(|channel| channel.unit != unit) {
            let note = format!(
                "The axis is for {}. Click a key of another curve to see its own.",
                names[indices[active]]
            );
            paint_text(
                &inside,
                graph.with_min_y(graph.bottom() - 16.0).shrink2(vec2(8.0, 0.0)),
                Align2::LEFT_CENTER,
                &note,
                theme::small(),
                theme::FAINT,
            );
        }
        match shown.get(active) {
            Some(channel) => playhead_ui(ui, &plot, Clock::of(channel.part, self.domain, session), session),
            None => self.empty_ui(ui, graph, channels.is_empty()),
        }
        self.view = Some(plot.view);
        if let Some(channel) = shown.get(active) {
            let label =
                format!("change {} curve of {}", channel.label.to_lowercase(), channel.part.name(&draft));
            session.document.edit(&label, |effect| *effect = draft);
        }
    }

    fn is_shown(&self, channel: &Channel, all: &[Channel]) -> bool {
        let chosen = self.choices.iter().find(|(id, _)| *id == channel.id).map(|(_, is_shown)| *is_shown);
        let focus = self.focus.as_ref().filter(|focus| all.iter().any(|other| other.id.field == **focus));
        chosen.unwrap_or_else(|| {
            focus.map_or_else(
                || channel.is_shaped() || !all.iter().any(Channel::is_shaped),
                |focus| channel.id.field == *focus,
            )
        })
    }

    fn list_ui(&mut self, ui: &mut Ui, channels: &[Channel], names: &[String]) {
        let options = [
            ("Over life", "How each particle changes as it ages."),
            ("Over time", "Keyframes, in the effect's seconds."),
        ];
        let row = strip(ui, theme::ROW);
        if let Some(index) = widgets::segments_ui(ui, row, "Curves", &options, self.domain as usize) {
            self.domain = [Domain::Life, Domain::Time][index];
            ui.request_repaint();
        }
        ui.add_space(4.0);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (channel, name) in channels.iter().zip(names) {
                let (mut row, mut is_shown) =
                    (strip(ui, 22.0).shrink2(vec2(4.0, 0.0)), self.is_shown(channel, channels));
                let swatch = cut_right(&mut row, 16.0);
                ui.painter().hline(
                    swatch.x_range(),
                    swatch.center().y,
                    (2.5, color_of(channel, channels).gamma_multiply(if is_shown { 1.0 } else { 0.25 })),
                );
                if widgets::checkbox_ui(ui, row, &format!("Show {name}"), name, &mut is_shown) {
                    self.choices.retain(|(id, _)| *id != channel.id);
                    self.choices.push((channel.id.clone(), is_shown));
                }
            }
        });
    }

    fn empty_ui(&self, ui: &Ui, graph: Rect, has_none: bool) {
        let text = match self.domain {
            _ if !has_none => "Tick a curve on the left.",
            Domain::Life => "Select an emitter to see its curves.",
            Domain::Time => "Nothing selected has keyframes. A diamond in the inspector sets one.",
        };
        paint_text(ui, graph, Align2::CENTER_CENTER, text, theme::body(), theme::MUTED);
    }
}

/// The usual tracks of the first part keep their colours from emitter to emitter. The other curves follow them.
fn color_of(channel: &Channel, all: &[Channel]) -> Color32 {
    let usual = |own: &Channel| own.usual_index().filter(|_| own.part == all[0].part);
    let others = all.iter().take_while(|other| other.id != channel.id).filter(|other| usual(other).is_none());
    let index = usual(channel).unwrap_or_else(|| USUAL.len() + others.count());
    theme::CURVES[index % theme::CURVES.len()]
}

fn name_of(channel: &Channel, session: &Session) -> String {
    match session.document.selected() {
        [_] => channel.label.clone(),
        _ => format!("{}: {}", channel.part.name(session.document.effect()), channel.label),
    }
}
