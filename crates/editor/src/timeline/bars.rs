//! A lane for each emitter: when it gives birth, and how long its particles linger.

use egui::{Align2, Color32, CursorIcon, Rect, Response, Role, Sense, Shape, Stroke, Ui, pos2, vec2};
use sparkloom_core::Effect;
use sparkloom_core::model::{Emission, Emitter};

use super::{HEAD_WIDTH, Scale};
use crate::document::Part;
use crate::numbers::round_to_digits;
use crate::outline::tint_of;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, format_number, paint_text, strip};

const LANE_HEIGHT: f32 = 23.0;
const SHORTEST: f64 = 0.01;
const MAX_REPEATS: usize = 200;

/// The time by which every emitter has been through its delay, duration and bursts once.
pub(super) fn first_pass(effect: &Effect) -> f64 {
    let end = |emitter: &Emitter| {
        let emission = &emitter.emission;
        inherited_delay(effect, emitter)
            + emission.delay
            + emission.duration.unwrap_or(last_burst(emission))
            + emission.rest
    };
    effect.emitters.iter().map(end).fold(0.0, f64::max)
}

fn inherited_delay(effect: &Effect, emitter: &Emitter) -> f64 {
    effect.groups_of(emitter).map(|group| group.delay).sum()
}

fn last_burst(emission: &Emission) -> f64 {
    emission.bursts.iter().map(|burst| burst.time).fold(0.0, f64::max)
}

pub(super) fn bars_ui(ui: &mut Ui, scale: Scale, session: &mut Session) {
    let (effect, selection) = (session.document.shared_effect(), session.document.selection());
    let mut touched = None;
    ui.add_space(3.0);
    session.document.edit("change timing", |draft| {
        for (index, emitter) in draft.emitters.iter_mut().enumerate() {
            let (rect, part) = (strip(ui, LANE_HEIGHT), Part::Emitter(index));
            if !ui.is_rect_visible(rect) {
                continue;
            }
            if part == selection {
                ui.painter().rect_filled(rect, 0, theme::ACCENT.gamma_multiply(0.08));
            }
            let tint = tint_of(emitter).gamma_multiply(if session.preview.mute_solo.is_active(part) {
                1.0
            } else {
                0.3
            });
            let mut lane = Lane {
                ui,
                scale,
                rect,
                tint,
                offset: inherited_delay(&effect, emitter),
                is_selected: part == selection,
                is_touched: false,
            };
            lane.head_ui(emitter);
            if emitter.spawns_by_itself() {
                lane.bar_ui(emitter);
                lane.bursts_ui(emitter);
            } else {
                lane.paint_parents(&effect, emitter);
            }
            touched = touched.or(lane.is_touched.then_some(part));
        }
    });
    if let Some(part) = touched {
        session.document.select(part);
    }
}

struct Lane<'a> {
    ui: &'a Ui,
    scale: Scale,
    rect: Rect,
    tint: Color32,
    /// The delay that the emitter's groups add.
    offset: f64,
    is_selected: bool,
    is_touched: bool,
}

impl Lane<'_> {
    fn sense(&mut self, rect: Rect, name: &str) -> Response {
        let response = widgets::interact(self.ui, rect, name, Role::Slider, Sense::click_and_drag());
        self.is_touched |= response.clicked() || response.drag_started();
        response
    }

    /// What a dragged time has become, from where it was when the drag began.
    fn dragged(&self, response: &Response, time: f64) -> Option<f64> {
        let moved = response.total_drag_delta().filter(|_| response.dragged())?.x;
        let from = self.ui.data_mut(|data| {
            let from = data.get_temp_mut_or(response.id, time);
            *from = if response.drag_started() { time } else { *from };
            *from
        });
        Some(self.scale.snapped(from + f64::from(moved / self.scale.across.span()) * self.scale.span))
    }

    fn between(&self, from: f64, to: f64) -> Rect {
        Rect::from_x_y_ranges(self.scale.x(from)..=self.scale.x(to), self.rect.y_range().shrink(4.5))
    }

    fn head_ui(&mut self, emitter: &Emitter) {
        let head = self.rect.with_max_x(self.rect.left() + HEAD_WIDTH);
        let response =
            widgets::interact(self.ui, head, &format!("{} lane", emitter.name), Role::Button, Sense::click());
        self.is_touched |= response.clicked();
        self.ui.painter().circle_filled(head.left_center() + vec2(19.0, 0.0), 4.0, self.tint);
        let (text, ink) = (
            head.shrink2(vec2(8.0, 0.0)).with_min_x(head.left() + 34.0),
            if self.is_selected { theme::TEXT } else { theme::MUTED },
        );
        let taken = paint_text(self.ui, text, Align2::LEFT_CENTER, &emitter.name, theme::body(), ink);
        let emission = &emitter.emission;
        let facts = [
            (emission.delay > 0.0).then(|| format!("after {} s", format_number(emission.delay))),
            emission.duration.map(|duration| format!("for {} s", format_number(duration))),
            (emission.r#loop && emission.duration.is_some()).then(|| "looping".to_owned()),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        paint_text(
            self.ui,
            text.with_min_x(taken.right() + 8.0),
            Align2::RIGHT_CENTER,
            &facts.join(", "),
            theme::small(),
            theme::FAINT,
        );
    }

    /// The bar's body sets the delay. Its end sets the duration, or for a lone burst the particles' life.
    fn bar_ui(&mut self, emitter: &mut Emitter) {
        let (emission, life) = (&emitter.emission, emitter.life.max());
        let repeats = emission.bursts.iter().any(|burst| burst.every.is_some());
        let is_flowing =
            !emission.rate.is_zero() || emission.per_distance > 0.0 || repeats || emitter.pattern.is_some();
        let is_brief = !is_flowing && emission.duration.is_none();
        let start = self.offset + emission.delay;
        let births_end = start
            + emission.duration.unwrap_or(if is_flowing { f64::INFINITY } else { last_burst(emission) });
        let tail =
            self.between(start, if is_flowing { births_end } else { start + last_burst(emission) } + life);
        let body = if is_brief { tail } else { self.between(start, births_end) };
        let lasting =
            if emitter.effective_hold().is_some() { self.between(start, f64::INFINITY) } else { tail };
        self.paint_bar(emission, [body, lasting], if self.is_selected { 0.62 } else { 0.32 });

        let response = self.sense(body.union(tail).expand2(vec2(2.0, 3.0)), &format!("{} bar", emitter.name));
        let response =
            response.on_hover_text("Drag to set the delay").on_hover_and_drag_cursor(CursorIcon::Grab);
        emitter.emission.delay =
            self.dragged(&response, emitter.emission.delay).unwrap_or(emitter.emission.delay);

        let grip = Rect::from_center_size(body.right_center(), vec2(10.0, self.rect.height()));
        let hint = if is_brief {
            "Drag to set how long particles live"
        } else {
            "Drag to set the duration; at the far end it is endless"
        };
        let response = self.sense(grip, &format!("{} end", emitter.name)).on_hover_text(hint);
        let ink = if response.hovered() || response.dragged() { theme::BRIGHT } else { self.tint };
        self.ui.painter().rect_filled(body.with_min_x(body.right() - 3.0), 2, ink);
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        let room = self.scale.span - start;
        if is_brief {
            if let Some(longest) = self.dragged(&response, life) {
                let longest = longest.max(SHORTEST);
                emitter.life = emitter.life.map(|end| {
                    if end == life { longest } else { round_to_digits(end / life * longest, 4).max(0.001) }
                });
            }
        } else if let Some(duration) = self.dragged(&response, (births_end - start).min(room)) {
            emitter.emission.duration = (duration < room).then_some(duration.max(SHORTEST));
        }
    }

    fn paint_bar(&self, emission: &Emission, [body, tail]: [Rect; 2], strength: f32) {
        let painter = self.ui.painter();
        let shade = |share: f32| theme::CHROME.blend(self.tint.gamma_multiply(share));
        painter.rect_filled(tail, 4, shade(0.13));
        let start = self.offset + emission.delay;
        if let Some(duration) = emission.duration.filter(|_| emission.r#loop) {
            let starts = (1..=MAX_REPEATS).map(|lap| start + lap as f64 * (duration + emission.rest));
            for from in starts.take_while(|from| *from < self.scale.span) {
                painter.rect_filled(
                    self.between(from, from + duration).shrink2(vec2(1.0, 0.0)),
                    4,
                    shade(0.22),
                );
            }
        }
        painter.rect_filled(body, 4, shade(strength));
        if let Some(sustain) = &emission.sustain {
            let held = self.between(start + sustain.from, start + sustain.to);
            painter.rect_stroke(held, 4, Stroke::new(1.0, theme::BRIGHT), egui::StrokeKind::Inside);
        }
    }

    fn bursts_ui(&mut self, emitter: &mut Emitter) {
        let (start, emission) = (self.offset + emitter.emission.delay, &mut emitter.emission);
        let end = emission.duration.unwrap_or(f64::INFINITY);
        let is_lone = emission.bursts.len() == 1 && emission.rate.is_zero();
        for (index, burst) in emission.bursts.iter_mut().enumerate() {
            let count = burst
                .every
                .map_or(1, |_| burst.times.map_or(MAX_REPEATS, |times| MAX_REPEATS.min(times as usize)));
            let times = (1..count).map(|repeat| burst.time + repeat as f64 * burst.every.unwrap_or(0.0));
            for time in times.take_while(|time| *time <= end && start + time <= self.scale.span) {
                self.paint_marker(start + time, 3.5, theme::MUTED);
            }
            let grip = Rect::from_center_size(
                pos2(self.scale.x(start + burst.time), self.rect.center().y),
                vec2(12.0, 18.0),
            );
            let response = self.sense(grip, &format!("{} burst {}", emitter.name, index + 1));
            let hint = format!(
                "A burst of {} at {} s",
                format_number(burst.count.mean()),
                format_number(start + burst.time)
            );
            let response =
                response.on_hover_text(hint).on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            self.paint_marker(start + burst.time, if response.hovered() { 7.0 } else { 6.0 }, theme::TEXT);
            // A lone burst at the bar's start stands for the whole bar.
            let moves_bar = is_lone && burst.time == 0.0;
            let time = if moves_bar { &mut emission.delay } else { &mut burst.time };
            *time =
                self.dragged(&response, *time).map_or(*time, |to| if moves_bar { to } else { to.min(end) });
        }
    }

    fn paint_marker(&self, time: f64, radius: f32, fill: Color32) {
        let center = pos2(self.scale.x(time), self.rect.center().y);
        let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)]
            .map(|corner| center + corner * radius);
        self.ui.painter().add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.0, theme::CHROME)));
    }

    fn paint_parents(&self, effect: &Effect, emitter: &Emitter) {
        let links = effect.emitters.iter().flat_map(|parent| {
            let own = parent.children.iter().filter(|child| child.emitter == emitter.name);
            own.map(move |child| format!("on {} of {}", child.on.name(), parent.name))
        });
        let links: Vec<_> = links.collect();
        let text =
            if links.is_empty() { "No births".to_owned() } else { format!("Born {}", links.join(", ")) };
        paint_text(
            self.ui,
            self.between(0.0, self.scale.span),
            Align2::LEFT_CENTER,
            &text,
            theme::small(),
            theme::FAINT,
        );
    }
}
