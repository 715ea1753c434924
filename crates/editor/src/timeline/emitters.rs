//! An emitter's lane: when it gives birth, and how long its particles linger.

use egui::{CursorIcon, Rect, Stroke, vec2};
use sparkloom_core::model::{Emission, Emitter};
use sparkloom_core::{Effect, PlayInfo};

use super::lane::{BIRTH_SHADE, LIFE_SHADE, Lane, MAX_REPEATS, SHORTEST};
use crate::numbers::round_to_digits;
use crate::preview::last_burst;
use crate::theme;
use crate::widgets::format_number;

impl Lane<'_> {
    /// `plays` are those of the sub-effect that the emitter is in. The lane begins with the first.
    pub(super) fn emitter_ui(&mut self, effect: &Effect, emitter: &mut Emitter, plays: &[PlayInfo]) {
        let (emission, group) = (&emitter.emission, emitter.group.as_deref());
        let facts = [
            (emission.delay > 0.0).then(|| format!("after {} s", format_number(emission.delay))),
            emission.duration.map(|duration| format!("for {} s", format_number(duration))),
            (emission.r#loop && emission.duration.is_some()).then(|| "looping".to_owned()),
        ];
        self.paint_facts(&facts);
        if !emitter.spawns_by_itself() {
            return self.paint_parents(effect, emitter);
        }
        let arrival = effect.stop_time(group).map(|stop| self.offset + stop);
        let stop = arrival.or(plays.first().and_then(|play| play.stop)).unwrap_or(f64::INFINITY);
        self.offset += effect.group_delay(group);
        self.bar_ui(emitter, stop, plays);
        self.bursts_ui(emitter);
    }

    /// The bar's body sets the delay. Its end sets the duration, or for a lone burst the particles' life.
    /// What is endless ends at `stop`.
    fn bar_ui(&mut self, emitter: &mut Emitter, stop: f64, plays: &[PlayInfo]) {
        let (emission, life) = (&emitter.emission, emitter.life.max());
        let repeats = emission.bursts.iter().any(|burst| burst.every.is_some());
        let is_flowing =
            !emission.rate.is_zero() || emission.per_distance > 0.0 || repeats || emitter.pattern.is_some();
        let is_brief = !is_flowing && emission.duration.is_none();
        let start = self.offset + emission.delay;
        let stop = stop.max(start);
        let births_end = match emission.duration {
            Some(duration) => start + duration,
            None if is_flowing => stop,
            None => start + last_burst(emission),
        };
        let last_death = if is_flowing { births_end } else { start + last_burst(emission) } + life;
        let end =
            emitter.effective_hold().map_or(last_death, |hold| last_death.max(stop + life * (1.0 - hold)));
        let body_end = if is_brief { last_death } else { births_end };
        let body = self.between(start, body_end);
        for later in plays.iter().skip(1).map(|play| play.start - plays[0].start) {
            self.ui.painter().rect_filled(
                self.between(start + later, end + later),
                4,
                self.tint.gamma_multiply(0.14),
            );
        }
        self.paint_bar(emission, [self.between(start, births_end), self.between(start, end)], stop);
        self.bar_body_ui([start, end.max(body_end)], &emitter.name, emission.delay);

        let hint = if is_brief {
            "Drag to set how long particles live"
        } else {
            "Drag to set the duration; at the far end it is endless"
        };
        let response = self.end_ui(body, &emitter.name, hint);
        let room = self.scale.span - start;
        if is_brief {
            if let Some(longest) = self.dragged(&response, life, &[body_end]) {
                let longest = longest.max(SHORTEST);
                emitter.life = emitter.life.map(|end| {
                    if end == life { longest } else { round_to_digits(end / life * longest, 4).max(0.001) }
                });
            }
        } else if let Some(duration) =
            self.dragged(&response, (births_end - start).min(room), &[births_end.min(self.scale.span)])
        {
            emitter.emission.duration = (duration < room).then_some(duration.max(SHORTEST));
        }
    }

    fn paint_bar(&self, emission: &Emission, [body, tail]: [Rect; 2], stop: f64) {
        let painter = self.ui.painter();
        painter.rect_filled(tail, 4, self.shade(LIFE_SHADE));
        let start = self.offset + emission.delay;
        if let Some(duration) = emission.duration.filter(|_| emission.r#loop) {
            let starts = (1..=MAX_REPEATS).map(|lap| start + lap as f64 * (duration + emission.rest));
            for from in starts.take_while(|from| *from < self.scale.span.min(stop)) {
                painter.rect_filled(
                    self.between(from, from + duration).shrink2(vec2(1.0, 0.0)),
                    4,
                    self.shade(0.6),
                );
            }
        }
        painter.rect_filled(body, 4, self.shade(BIRTH_SHADE));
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
            let grip = self.grip_at(start + burst.time);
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
            let (moves_bar, edge) = (is_lone && burst.time == 0.0, [start + burst.time]);
            if moves_bar {
                self.drag_selection(&response, emission.delay, &edge);
            } else {
                burst.time = self.dragged(&response, burst.time, &edge).map_or(burst.time, |to| to.min(end));
            }
        }
    }

    fn paint_parents(&self, effect: &Effect, emitter: &Emitter) {
        let links = effect.emitters.iter().flat_map(|parent| {
            let own = parent.children.iter().filter(|child| child.emitter == emitter.name);
            own.map(move |child| format!("on {} of {}", child.on.name(), parent.name))
        });
        let links: Vec<_> = links.collect();
        let text = if links.is_empty() {
            "Spawns nothing".to_owned()
        } else {
            format!("Spawns {}", links.join(", "))
        };
        self.paint_note(0.0, &text);
    }
}
