//! The lanes of groups, with their paths, files and plays, and the lane of the cues.

use egui::{Align2, CursorIcon, Popup, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::Group;
use sparkloom_core::{Effect, PlayInfo};

use super::lane::{LIFE_SHADE, Lane, MAX_REPEATS, SHORTEST};
use crate::document::paths::file_name;
use crate::preview::{Preview, first_pass};
use crate::theme;
use crate::widgets::{MenuItem, format_number, menu_ui, paint_icon, paint_text};

impl Lane<'_> {
    /// `played` is the effect with its nested files. `plays` are those of the sub-effect that the group is, or is in.
    /// Its bar begins `lead` seconds after the earliest that it could.
    pub(super) fn group_ui(&mut self, played: &Effect, group: &mut Group, lead: f64, plays: &[PlayInfo]) {
        let (name, is_sub_effect) = (Some(group.name.as_str()), played.is_sub_effect(&group.name));
        let facts = [
            group.effect.as_ref().map(|path| file_name(path.as_ref())),
            is_sub_effect.then(|| triggers(played, &group.name)),
            (group.delay > 0.0).then(|| format!("after {} s", format_number(group.delay))),
            group.path.as_ref().map(|path| format!("flies for {} s", format_number(path.duration))),
        ];
        self.paint_facts(&facts);
        if is_sub_effect && plays.is_empty() {
            return self.paint_note(0.0, "Not triggered in this time range");
        }
        let outer = played.placing_groups(name).skip(1).map(|outer| outer.delay).sum::<f64>();
        let start = self.offset + outer + lead;
        let own = played.emitters.iter().filter(|emitter| {
            played.placing_groups(emitter.group.as_deref()).any(|own| own.name == group.name)
        });
        let last_death = own
            .map(|emitter| match (emitter.is_endless(), played.stop_time(emitter.group.as_deref())) {
                (true, Some(stop)) => self.offset + stop + emitter.longest_life(),
                (true, None) => plays.first().and_then(|play| play.stop).unwrap_or(f64::INFINITY),
                (false, _) => self.offset + first_pass(played, emitter) + emitter.longest_life(),
            })
            .fold(start, f64::max);
        let end = group.path.as_ref().map_or(last_death, |path| start + path.duration);

        let laps = (1..=MAX_REPEATS)
            .map(|lap| lap as f64 * (end - start))
            .filter(|_| group.path.as_ref().is_some_and(|path| path.r#loop));
        for later in plays
            .iter()
            .skip(1)
            .map(|play| play.start - plays[0].start)
            .chain(laps)
            .filter(|later| start + later < self.scale.span)
        {
            self.ui.painter().rect_filled(
                self.between(start + later, end + later).shrink2(vec2(1.0, 0.0)),
                4,
                self.tint.gamma_multiply(0.16),
            );
        }
        let bar = self.between(start, end);
        self.ui.painter().rect_filled(bar, 4, self.shade(LIFE_SHADE));
        for play in plays.iter().filter(|play| is_sub_effect && play.start <= self.scale.span) {
            paint_icon(self.ui.painter(), self.grip_at(play.start).center(), Icon::Zap, 12.0, theme::TEXT);
        }
        self.bar_body_ui([start, end], &format!("{} group", group.name), lead);
        if let Some(path) = &mut group.path {
            let response =
                self.end_ui(bar, &format!("{} path", group.name), "Drag to set how long the flight takes");
            path.duration =
                self.dragged(&response, path.duration, &[end]).map_or(path.duration, |to| to.max(SHORTEST));
        }
    }

    /// A flag for each cue, which is dragged to set its time.
    pub(super) fn cues_ui(&mut self, effect: &Effect, draft: &mut Effect, preview: &Preview) {
        let head = self.rect.with_min_x(self.rect.left() + 20.0);
        paint_text(self.ui, head, Align2::LEFT_CENTER, "Cues", theme::body(), theme::MUTED);
        let mut removed = None;
        for (index, cue) in draft.cues.iter_mut().enumerate() {
            let group = cue.group.as_deref();
            let (own, first) = (effect.group_delay(group) + cue.time, preview.clock_start(effect, group));
            let repeats = cue
                .every
                .into_iter()
                .flat_map(|every| (1..=MAX_REPEATS).map(move |count| first + every * count as f64));
            for start in preview.plays_around(effect, group).skip(1).map(|play| play.start).chain(repeats) {
                if start + own <= self.scale.span {
                    paint_icon(
                        self.ui.painter(),
                        self.grip_at(start + own).center() + FLAG_POLE,
                        Icon::Flag,
                        12.0,
                        theme::FAINT,
                    );
                }
            }
            let grip = self.grip_at(first + own).translate(FLAG_POLE);
            let response = self.sense(grip, &format!("Cue {} flag", index + 1));
            let response =
                response.on_hover_text(format!("“{}” at {} s", cue.name, format_number(first + own)));
            paint_icon(
                self.ui.painter(),
                grip.center(),
                Icon::Flag,
                13.0,
                if response.hovered() { theme::BRIGHT } else { self.tint },
            );
            let room = grip.translate(vec2(15.0, 0.0)).with_max_x(self.rect.right());
            paint_text(self.ui, room, Align2::LEFT_CENTER, &cue.name, theme::small(), theme::MUTED);
            cue.time = self.dragged(&response, cue.time, &[first + own]).unwrap_or(cue.time);
            menu_ui(
                Popup::context_menu(&response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)),
                150.0,
                |ui| {
                    if MenuItem::new("Remove cue").icon(Icon::Trash2).chosen(ui) {
                        removed = Some(index);
                    }
                },
            );
        }
        removed.map(|index| draft.cues.remove(index));
    }
}

/// Puts a flag's pole at its time.
const FLAG_POLE: egui::Vec2 = vec2(4.0, 0.0);

/// What plays a sub-effect, in words.
fn triggers(effect: &Effect, group: &str) -> String {
    let is_named = |name: &Option<String>| name.as_deref() == Some(group);
    let links = effect.emitters.iter().flat_map(|parent| {
        let own = parent.children.iter().filter(|link| is_named(&link.group));
        own.map(move |link| {
            if link.attach {
                format!("rides on {}", parent.name)
            } else {
                format!("on {} of {}", link.on.name(), parent.name)
            }
        })
    });
    let paths =
        effect.groups.iter().filter(|other| other.path.as_ref().is_some_and(|path| is_named(&path.then)));
    links.chain(paths.map(|other| format!("when {} lands", other.name))).collect::<Vec<_>>().join(", ")
}
