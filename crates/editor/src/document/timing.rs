//! Moving emitters and groups through time.

use sparkloom_core::Effect;

use super::{Document, Part};
use crate::numbers::round_to_decimals;

impl Document {
    /// The selected parts that a drag in time moves: those that are not locked, and do not move with a selected group.
    pub(crate) fn timed_selection(&self) -> Vec<Part> {
        let is_selected_group = |outer| matches!(outer, Part::Group(_)) && self.selected().contains(&outer);
        let is_free =
            |part: &Part| !self.is_locked(*part) && !self.tree().ancestors(*part).any(is_selected_group);
        let has_bar = |part: &Part| match *part {
            Part::Emitter(index) => self.effect().emitters[index].spawns_by_itself(),
            part => matches!(part, Part::Group(_)),
        };
        self.selected().iter().copied().filter(has_bar).filter(is_free).collect()
    }
}

/// How much earlier a part could begin, in seconds. A group that only holds its members begins with the first of them.
pub(crate) fn lead(effect: &Effect, part: Part) -> f64 {
    match part {
        Part::Emitter(index) => effect.emitters[index].emission.delay,
        Part::Group(index) => {
            let members = timed_members(effect, index).into_iter().map(|member| lead(effect, member));
            effect.groups[index].delay + members.reduce(f64::min).unwrap_or(0.0)
        }
        _ => 0.0,
    }
}

/// Moves parts together, by as much of `seconds` as the earliest has room for.
pub(super) fn shift(effect: &mut Effect, parts: &[Part], seconds: f64) {
    let seconds = parts.iter().fold(seconds, |seconds, part| seconds.max(-lead(effect, *part)));
    for &part in parts {
        let Some(delay) = part.delay_mut(effect) else { continue };
        let wanted = round_to_decimals(*delay + seconds);
        *delay = wanted.max(0.0);
        if let (Part::Group(index), true) = (part, wanted < 0.0) {
            shift(effect, &timed_members(effect, index), wanted);
        }
    }
}

/// The members whose delays count from a group's own. There are none if it has a clock of its own to keep.
fn timed_members(effect: &Effect, group: usize) -> Vec<Part> {
    let own = &effect.groups[group];
    if own.moves() || own.effect.is_some() {
        return Vec::new();
    }
    let is_timed = |part: &Part| match *part {
        Part::Emitter(index) => effect.emitters[index].spawns_by_itself(),
        Part::Group(index) => !effect.is_sub_effect(&effect.groups[index].name),
        _ => false,
    };
    Part::all(effect).filter(|part| part.outer_group(effect) == Some(&own.name)).filter(is_timed).collect()
}
