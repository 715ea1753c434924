//! The curve editor, which takes the timeline's place: the selected parts' curves on one large graph.

mod channel;
mod fields;
mod keys;
mod playhead;
mod plot;

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::param::FieldPath;

use channel::{Channel, ChannelId, Domain, USUAL};
use keys::{KeyEditor, KeyId};
use playhead::{Clock, playhead_ui};
use plot::{Plot, View};

use crate::document::Part;
use crate::preview::full_duration;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, Button, cut_left, cut_right, paint_text, strip};

const LIST_WIDTH: f32 = 196.0;
/// The room for the labels at the left of the graph, and above it.
const AXIS_ROOM: [f32; 2] = [58.0, 20.0];

/// More curves than this are a tangle, so the rest wait to be ticked.
const MAX_OFFERED: usize = 16;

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
    kept: Option<KeptChannels>,
}

/// The curves over life of these parts of this effect.
struct KeptChannels {
    effect: Arc<Effect>,
    parts: Vec<Part>,
    channels: Arc<[Channel]>,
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
        let press = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        // A press in a menu belongs to whichever panel opened that.
        if let Some(at) = press.filter(|at| ui.layer_id_at(*at).is_none_or(|layer| layer == ui.layer_id())) {
            self.is_in_use = ui.max_rect().union(ui.clip_rect()).contains(at);
        }
        ui.painter().hline(rect.x_range(), rect.top(), (1.0, theme::LINE));
        let list = cut_left(&mut rect, LIST_WIDTH).shrink2(vec2(6.0, 4.0));
        let channels = self.channels(session);
        let names: Vec<_> = channels.iter().map(|channel| name_of(channel, session)).collect();
        let colors = colors_of(&channels);
        let indices = self.shown_indices(&channels);
        self.list_ui(
            &mut ui.new_child(UiBuilder::new().max_rect(list)),
            &channels,
            &indices,
            &names,
            &colors,
        );
        ui.expand_to_include_rect(rect);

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
        let end =
            if self.domain == Domain::Life { 1.0 } else { full_duration(session.preview.plan()).max(0.5) };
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
        let (unit, ink) =
            shown.get(active).map_or(("", theme::FAINT), |channel| (channel.unit, colors[indices[active]]));
        plot.paint_axes(&ui.painter_at(rect.with_min_y(row.bottom())), self.domain, unit, ink);
        editor.fields_ui(ui, row);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(graph));
        inside.set_clip_rect(graph.intersect(ui.clip_rect()));
        editor.background_ui(&inside, &background, &plot);
        for (channel, index) in shown.iter().zip(&indices) {
            plot.paint_curve(inside.painter(), channel, (2.0, colors[*index]));
        }
        for (channel, index) in shown.iter().zip(&indices) {
            editor.keys_ui(&inside, &plot, channel, &names[*index], colors[*index]);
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
            session.document.adopt(&label, draft);
        }
    }

    /// The curves of the selected parts. Those over life take a walk through every field, so they are kept.
    fn channels(&mut self, session: &Session) -> Arc<[Channel]> {
        let document = &session.document;
        let (effect, mut parts) = (document.shared_effect(), document.selected().to_vec());
        parts.retain(|part| !document.is_locked(*part));
        let is_life = self.domain == Domain::Life;
        if let Some(kept) = self
            .kept
            .as_ref()
            .filter(|kept| is_life && Arc::ptr_eq(&kept.effect, &effect) && kept.parts == parts)
        {
            return Arc::clone(&kept.channels);
        }
        let is_wanted = |field: &FieldPath| self.focus.as_ref() == Some(field);
        let channels: Arc<[_]> =
            parts.iter().flat_map(|part| Channel::all_of(session, *part, self.domain, is_wanted)).collect();
        self.kept = is_life.then(|| KeptChannels { effect, parts, channels: Arc::clone(&channels) });
        channels
    }

    /// Which of the curves are on the graph.
    fn shown_indices(&self, all: &[Channel]) -> Vec<usize> {
        let focus = self.focus.as_ref().filter(|focus| all.iter().any(|other| other.id.field == **focus));
        let (any_shaped, mut offered) = (all.iter().any(Channel::is_shaped), 0);
        let is_shown = |index: &usize| {
            let channel = &all[*index];
            let is_offered =
                focus.map_or_else(|| channel.is_shaped() || !any_shaped, |focus| channel.id.field == *focus);
            offered += usize::from(is_offered);
            let chosen = self.choices.iter().find(|(id, _)| *id == channel.id);
            chosen.map_or(is_offered && offered <= MAX_OFFERED, |(_, is_shown)| *is_shown)
        };
        (0..all.len()).filter(is_shown).collect()
    }

    fn list_ui(
        &mut self,
        ui: &mut Ui,
        channels: &[Channel],
        shown: &[usize],
        names: &[String],
        colors: &[Color32],
    ) {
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
            for (index, (channel, name)) in channels.iter().zip(names).enumerate() {
                let (mut row, mut is_shown) =
                    (strip(ui, 22.0).shrink2(vec2(4.0, 0.0)), shown.contains(&index));
                if !ui.is_rect_visible(row) {
                    continue;
                }
                let swatch = cut_right(&mut row, 16.0);
                let ink = colors[index].gamma_multiply(if is_shown { 1.0 } else { 0.25 });
                ui.painter().hline(swatch.x_range(), swatch.center().y, (2.5, ink));
                if widgets::checkbox_ui(ui, row, &format!("Show {name}"), name, &mut is_shown) {
                    self.choices.retain(|(id, _)| *id != channel.id);
                    self.choices.push((channel.id.clone(), is_shown));
                    ui.request_repaint();
                }
            }
        });
    }

    fn empty_ui(&self, ui: &Ui, graph: Rect, has_none: bool) {
        let text = match self.domain {
            _ if !has_none => "Tick a curve on the left.",
            Domain::Life => "Select an emitter to see its curves.",
            Domain::Time => "Nothing selected has keyframes. Click a diamond in the inspector to add one.",
        };
        paint_text(ui, graph, Align2::CENTER_CENTER, text, theme::body(), theme::MUTED);
    }
}

/// The usual tracks of the first part keep their colours from emitter to emitter. The other curves follow them.
fn colors_of(all: &[Channel]) -> Vec<Color32> {
    let mut others = USUAL.len()..;
    let color = |channel: &Channel| {
        let usual = (channel.part == all[0].part).then(|| channel.usual_index()).flatten();
        theme::CURVES[usual.or_else(|| others.next()).unwrap_or(0) % theme::CURVES.len()]
    };
    all.iter().map(color).collect()
}

fn name_of(channel: &Channel, session: &Session) -> String {
    match session.document.selected() {
        [_] => channel.label.clone(),
        _ => format!("{}: {}", channel.part.name(session.document.effect()), channel.label),
    }
}
