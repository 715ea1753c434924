//! A particle's colour, and what its speed does to its looks.

use glam::{DVec4, Vec4Swizzles};
use serde_json::Value;
use sparkloom_core::model::{BySpeed, Emitter, KeyValue, Keys, Rgb};

use super::curves::{self, Colors};
use super::system::System;
use super::yaml::Read;
use crate::curve;
use crate::import::colors;
use crate::import::hierarchy::{add_keys, keyed};
use crate::report::Notes;

/// `tint` is the material's, and anything else that multiplies the colour over life.
pub(super) fn apply(
    system: &System<'_>,
    tint: impl Fn(f64) -> DVec4,
    uses_alpha: bool,
    emitter: &mut Emitter,
    notes: &mut Notes<'_>,
) {
    let start = Colors::of(&system.initial()["startColor"]);
    let over_life = Colors::of(system.module("Color").map_or(&Value::Null, |module| &module["gradient"]));
    let is_keyed = !start.is_steady();
    if is_keyed {
        // Its gradient runs over the system's duration.
        notes.approximated_if(
            start.at(0.0, 0.5) != start.at(1.0, 0.5),
            "startColor",
            "every particle starts with the average of the two gradients",
        );
        let (span, at) = (system.span(), |t: f64| start.mean_at(t).min(DVec4::ONE));
        let fields = [
            keyed("color", span, |t| KeyValue::Color(Rgb::from_unit(at(t).xyz().to_array()))),
            keyed("alpha", span, |t| KeyValue::Number(at(t).w)),
        ];
        add_keys(&mut emitter.animate, span, fields);
    }
    let has_keys = ["color", "alpha"].map(|path| emitter.animate.field(path).is_some());
    let first = |draw: f64| {
        let own = if is_keyed { start.mean_at(0.0) } else { start.at(draw, 0.0) };
        (if has_keys[0] { DVec4::ONE } else { own }).with_w(if has_keys[1] { 1.0 } else { own.w })
    };
    let color = |draw: f64, t: f64| {
        // A particle keeps its colour in four bytes, so only the material's tint can pass white.
        let color = (first(draw) * over_life.at(draw, t)).min(DVec4::ONE) * tint(t);
        if uses_alpha { color } else { color.with_w(1.0) }
    };
    colors::paint(emitter, &over_life.corners(), color, "startColor", notes);
}

/// Each of the three modules has its own range of speeds. Here they share the one that holds them all.
pub(super) fn by_speed(system: &System<'_>, pace: f64, notes: &mut Notes<'_>) -> Option<BySpeed> {
    let [color, size, spin] =
        ["Color", "Size", "Rotation"].map(|name| system.module(&format!("{name}BySpeed")));
    let range = |module: &Value| ["x", "y"].map(|end| module["range"][end].number(0.0).max(0.0));
    let ranges = || [color, size, spin].into_iter().flatten().map(range);
    let slow = ranges().map(|[from, _]| from).reduce(f64::min)?;
    let fast = ranges().map(|[_, to]| to).fold(slow + 0.001, f64::max);
    let own_share = |module: &Value, share: f64| {
        let [from, to] = range(module);
        ((slow + (fast - slow) * share - from) / (to - from).max(0.001)).clamp(0.0, 1.0)
    };
    let mut keys = |module: &Value, factor: f64, floor: f64| {
        notes.approximated_if(
            module["separateAxes"].is_on(false),
            "separateAxes",
            "one curve by speed is used for all axes",
        );
        let track = curves::track(&module["curve"], 1.0);
        Keys::through(curve::trace_one(&[], |share| {
            (track.mean_at(own_share(module, share)) * factor).max(floor)
        }))
    };
    let mut by_speed = BySpeed { slow: slow * pace, fast: fast * pace, ..BySpeed::default() };
    by_speed.size = size.map(|module| keys(module, 1.0, 0.0)).unwrap_or_default();
    by_speed.spin = spin.map(|module| keys(module, -pace.to_degrees(), f64::MIN));
    if let Some(module) = color {
        let colors = Colors::of(&module["gradient"]);
        let at = |share: f64| colors.mean_at(own_share(module, share)).min(DVec4::ONE);
        by_speed.color = colors::gradient(&[], |share| at(share).xyz());
        by_speed.alpha = Keys::through(curve::trace_one(&[], |share| at(share).w));
    }
    Some(by_speed)
}
