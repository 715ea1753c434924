//! Which lanes the timeline has, and in what order.

use egui::{Rect, Ui};
use sparkloom_core::Effect;

use super::lane::Lane;
use super::{Scale, groups};
use crate::document::Part;
use crate::outline::tint_of;
use crate::preview::Preview;
use crate::session::Session;
use crate::theme;
use crate::widgets::strip;

const LANE_HEIGHT: f32 = 23.0;
const KEY_LANE_HEIGHT: f32 = 18.0;

/// A lane for each emitter, and for each other part that does something in time, with its keys under it.
pub(super) fn lanes_ui(ui: &mut Ui, scale: Scale, session: &mut Session) {
    let (effect, selection) = (session.document.shared_effect(), session.document.selection());
    let mut lanes = Lanes {
        scale,
        effect: &effect,
        preview: &session.preview,
        selection,
        touched: None,
        wanted_time: None,
    };
    ui.add_space(3.0);
    session.document.edit("change timing", |draft| {
        for part in Part::animatable(&effect) {
            ui.push_id(part, |ui| lanes.part_ui(ui, part, draft));
        }
        if !effect.cues.is_empty() {
            let rect = strip(ui, LANE_HEIGHT);
            lanes.show(ui, rect, Part::Effect, |lane| lane.cues_ui(&effect, draft, &session.preview));
        }
    });
    let Lanes { touched, wanted_time, .. } = lanes;
    if let Some(part) = touched {
        session.document.select(part);
    }
    if let Some(time) = wanted_time {
        session.preview.playing = false;
        session.preview.seek(time);
    }
}

struct Lanes<'a> {
    scale: Scale,
    effect: &'a Effect,
    preview: &'a Preview,
    selection: Part,
    touched: Option<Part>,
    /// That of a key which was clicked.
    wanted_time: Option<f64>,
}

impl Lanes<'_> {
    fn part_ui(&mut self, ui: &mut Ui, part: Part, draft: &mut Effect) {
        let (effect, preview) = (self.effect, self.preview);
        let fields = part.animation(effect).map_or(&[][..], |animation| &animation.fields);
        let has_lane = match part {
            Part::Emitter(_) => true,
            Part::Group(index) => groups::has_lane(effect, &effect.groups[index]),
            _ => !fields.is_empty(),
        };
        if !has_lane {
            return;
        }
        let rect = strip(ui, LANE_HEIGHT);
        self.show(ui, rect, part, |lane| {
            let plays: Vec<_> = preview.plays_around(effect, part.group(effect)).copied().collect();
            match part {
                Part::Emitter(index) => lane.emitter_ui(effect, &mut draft.emitters[index], &plays),
                Part::Group(index) => {
                    lane.group_ui(preview.plan().effect(), &mut draft.groups[index], &plays);
                }
                _ => lane.head_ui(part.name(effect), &[]),
            }
        });
        for field in fields {
            let (rect, mut clicked) = (strip(ui, KEY_LANE_HEIGHT), None);
            let Some(animation) = part.animation_mut(draft) else { return };
            self.show(ui, rect, part, |lane| {
                clicked = lane.keys_ui(part.name(effect), animation, &field.path);
            });
            self.wanted_time = self.wanted_time.or(clicked);
        }
    }

    /// Fills a lane that belongs to a part, if it is in view.
    fn show(&mut self, ui: &Ui, rect: Rect, part: Part, contents: impl FnOnce(&mut Lane<'_>)) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let is_selected = part == self.selection;
        if is_selected {
            ui.painter().rect_filled(rect, 0, theme::ACCENT.gamma_multiply(0.08));
        }
        let tint = match part {
            Part::Emitter(index) => tint_of(&self.effect.emitters[index]),
            Part::Effect => theme::GOOD,
            _ => theme::MUTED,
        };
        let is_active = self.preview.mute_solo.is_active(part) && part.is_enabled(self.effect);
        let mut lane = Lane {
            ui,
            scale: self.scale,
            rect,
            tint: tint.gamma_multiply(if is_active { 1.0 } else { 0.3 }),
            offset: self.preview.clock_start(self.effect, part.group(self.effect)),
            is_selected,
            is_touched: false,
        };
        contents(&mut lane);
        self.touched = self.touched.or(lane.is_touched.then_some(part));
    }
}
