//! A lane for each row of the tree that does something in time, with its keys under it.

use egui::{Rect, Response, Ui, vec2};
use sparkloom_core::Effect;

use super::lane::{Lane, LaneOutcome};
use super::snapping::SnapTimes;
use super::{HEAD_WIDTH, Scale};
use crate::document::{Command, Node, Part, timing};
use crate::session::Session;
use crate::theme;
use crate::tree::{INDENT, TreeUi};
use crate::widgets::{marquee_ui, strip, tint_of};

const LANE_HEIGHT: f32 = 22.0;
const KEY_LANE_HEIGHT: f32 = 18.0;

/// Shows the lanes. A drag on `background` selects the bars that it touches.
pub(super) fn lanes_ui(ui: &mut Ui, scale: Scale, background: &Response, snaps: bool, session: &mut Session) {
    let id = ui.scope_id().with("snap times");
    let snap_times = ui.data(|data| data.get_temp::<SnapTimes>(id)).filter(|_| snaps);
    let mut lanes = Lanes {
        scale,
        snap_times: snap_times.as_ref(),
        draft: session.document.effect().clone(),
        tree: TreeUi::new(session),
        outcomes: Vec::new(),
    };
    ui.add_space(3.0);
    for node in lanes.tree.nodes() {
        ui.push_id(session.document.part_ids().id_of(node.part), |ui| lanes.part_ui(ui, node, session));
    }
    if !lanes.draft.cues.is_empty() {
        let (rect, effect) = (strip(ui, LANE_HEIGHT), session.document.effect());
        lanes.show(ui, [rect; 2], Part::Effect, session, |lane, draft| {
            lane.cues_ui(effect, draft, &session.preview);
        });
    }

    let Lanes { draft, tree, outcomes, .. } = lanes;
    let document = &mut session.document;
    for (part, outcome) in &outcomes {
        if let Some(response) = &outcome.touched {
            tree.select(response, *part, document);
        }
    }
    if ui.dragged_id().is_none() {
        let playhead = (!session.preview.playing).then(|| session.preview.time());
        let times = outcomes.iter().flat_map(|(_, outcome)| outcome.edges.iter().copied()).chain(playhead);
        ui.data_mut(|data| data.insert_temp(id, SnapTimes(times.collect())));
    }
    if let Some(marquee) = marquee_ui(ui, background, document.selected()) {
        let touched = outcomes
            .iter()
            .filter(|(_, outcome)| outcome.bar.is_some_and(|bar| bar.intersects(marquee.rect)));
        document.select_all(marquee.kept.into_iter().chain(touched.map(|(part, _)| *part)).collect());
    }
    document.adopt("change timing", draft);
    if let Some(seconds) = outcomes.iter().find_map(|(_, outcome)| outcome.shift) {
        document.apply_afresh(Command::Shift(document.timed_selection(), seconds));
    }
    tree.finish(ui, document);
}

struct Lanes<'a> {
    scale: Scale,
    snap_times: Option<&'a SnapTimes>,
    draft: Effect,
    tree: TreeUi,
    outcomes: Vec<(Part, LaneOutcome)>,
}

impl Lanes<'_> {
    fn part_ui(&mut self, ui: &mut Ui, node: Node, session: &mut Session) {
        let (effect, part) = (&session.document.shared_effect(), node.part);
        let fields = part.animation(effect).map_or(&[][..], |animation| &animation.fields);
        if fields.is_empty() && !matches!(part, Part::Emitter(_) | Part::Group(_)) {
            return;
        }
        let (rect, name) = (strip(ui, LANE_HEIGHT), part.name(effect));
        let head = rect.with_max_x(rect.left() + HEAD_WIDTH).shrink2(vec2(6.0, 0.0));
        let facts = self.tree.row_ui(ui, head, (node, &format!("{name} lane")), !fields.is_empty(), session);
        let preview = &session.preview;
        self.show(ui, [rect, facts], part, session, |lane, draft| {
            let plays: Vec<_> = preview.plays_around(effect, part.group(effect)).copied().collect();
            match part {
                Part::Emitter(index) => lane.emitter_ui(effect, &mut draft.emitters[index], &plays),
                Part::Group(index) => {
                    lane.group_ui(
                        preview.plan().effect(),
                        &mut draft.groups[index],
                        timing::lead(effect, part),
                        &plays,
                    );
                }
                _ => {}
            }
        });
        let mut clicked = None;
        for field in fields.iter().filter(|_| !session.is_folded(part)) {
            let rect = strip(ui, KEY_LANE_HEIGHT);
            let label = rect.with_min_x(head.left() + 54.0 + node.depth as f32 * INDENT);
            self.show(ui, [rect, label], part, session, |lane, draft| {
                let animation = part.animation_mut(draft);
                clicked =
                    animation.and_then(|animation| lane.keys_ui(name, animation, &field.path)).or(clicked);
            });
        }
        if let Some(time) = clicked {
            session.preview.playing = false;
            session.preview.seek(time);
        }
    }

    /// Fills a lane that belongs to a part, if it is in view. `facts` is the room for words at its head.
    fn show(
        &mut self,
        ui: &Ui,
        [rect, facts]: [Rect; 2],
        part: Part,
        session: &Session,
        contents: impl FnOnce(&mut Lane<'_>, &mut Effect),
    ) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (document, effect) = (&session.document, session.document.effect());
        let is_selected = part != Part::Effect && document.selected().contains(&part);
        if is_selected {
            ui.painter().rect_filled(
                rect.with_min_x(rect.left() + HEAD_WIDTH),
                0,
                theme::ACCENT.gamma_multiply(0.08),
            );
        }
        let tint = match part {
            Part::Emitter(index) => tint_of(&effect.emitters[index]),
            Part::Effect => theme::GOOD,
            _ => theme::MUTED,
        };
        let is_active = session.preview.mute_solo.is_active(part) && part.is_enabled(effect);
        let mut lane = Lane {
            ui,
            scale: self.scale,
            rect,
            tint: tint.gamma_multiply(if is_active { 1.0 } else { 0.3 }),
            offset: session.preview.clock_start(effect, part.group(effect)),
            is_selected,
            is_locked: document.is_locked(part),
            facts,
            snap_times: self.snap_times,
            outcome: LaneOutcome::default(),
        };
        contents(&mut lane, &mut self.draft);
        self.outcomes.push((part, lane.outcome));
    }
}
