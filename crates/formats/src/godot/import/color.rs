//! A particle's colour, as its node and its material make it.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3, DVec4, Vec4Swizzles};
use sparkloom_core::model::{ColorSpace, Emitter, KeyValue, Rgb, Track};

use super::curves::{self, Ramp};
use super::system::System;
use crate::curve;
use crate::import::hierarchy::{add_keys, keyed};
use crate::import::{color_spaces, colors, tracks};
use crate::report::Notes;

/// What a material does with a particle's colour.
pub(super) struct Shading {
    /// In the effect's own colour space. Absent, the particle's colour is not used.
    pub(super) decode: Option<fn(DVec4) -> DVec4>,
    pub(super) tint: DVec4,
    /// Light that is added.
    pub(super) emission: DVec3,
    pub(super) uses_alpha: bool,
}

pub(super) fn apply(system: &System<'_>, shading: &Shading, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let (process, scene) = (&system.process, system.scene);
    let [ramp, first] =
        ["color_ramp", "color_initial_ramp"].map(|key| Ramp::under(scene.loader, process, key));
    let [opacity, glow] =
        ["alpha_curve", "emission_curve"].map(|key| curves::curve(scene.loader, process, key));
    let mut hue = system.track("hue_variation");
    let is_used = shading.decode.is_some();
    let is_ramp_steady =
        ramp.as_ref().is_none_or(|ramp| curve::moments().all(|t| ramp.at(t).xyz() == ramp.at(0.0).xyz()));
    let is_wide = curve::moments().any(|t| hue.at(t).max() - hue.at(t).min() > 0.2);
    if is_used && is_wide && !(is_ramp_steady && hue.is_steady()) {
        notes.approximated(
            "hue_variation",
            "the hue is rotated around the colour wheel, which differs from Godot's formula",
        );
        emitter.hue = tracks::scaled(&std::mem::replace(&mut hue, Track::fixed(0.0)), 360.0);
    }
    let mut base = process.color("color");
    if system.is_gpu && scene.decodes_material_color {
        base = color_spaces::to_linear(base);
    }
    let is_hue_random = hue.bounds().from != hue.bounds().to;
    let own = |draw: f64, t: f64| {
        let mut color = base * ramp.as_ref().map_or(DVec4::ONE, |ramp| ramp.at(t));
        // Two random numbers come from one draw by running through the second many times.
        color *= first
            .as_ref()
            .map_or(DVec4::ONE, |ramp| ramp.at(if is_hue_random { (draw * 7.0).fract() } else { draw }));
        let turns = hue.at(t);
        let rgb = hue_turned(color.xyz(), turns.from + (turns.to - turns.from) * draw).max(DVec3::ZERO);
        (rgb * (1.0 + glow.as_ref().map_or(0.0, |glow| glow.at(t))))
            .extend(color.w * opacity.as_ref().map_or(1.0, |own| own.at(t)))
    };
    // Godot 3's CPU nodes keep a colour in four bytes.
    let brightest = if process.is_godot_3 && !system.is_gpu { 1.0 } else { f64::INFINITY };
    let tint = shading.tint * modulate(system, emitter, notes);
    let is_cut = std::cell::Cell::new(false);
    let color = |draw: f64, t: f64| {
        let color =
            shading.decode.map_or(DVec4::ONE, |decode| decode(own(draw, t).min(DVec4::splat(brightest))))
                * tint;
        let color = (color.xyz() + shading.emission).extend(if shading.uses_alpha { color.w } else { 1.0 });
        is_cut.set(is_cut.get() || (!scene.keeps_bright_light && color.xyz().max_element() > 1.1));
        match (scene.keeps_bright_light, scene.color_space) {
            (false, _) => color.min(DVec4::ONE),
            (true, ColorSpace::Linear) => color_spaces::from_linear(color),
            _ => color,
        }
    };
    let corners: Vec<_> = ramp.iter().flat_map(Ramp::corners).collect();
    colors::paint(emitter, &corners, color, "color_initial_ramp", notes);
    notes.approximated_if(
        is_cut.get(),
        "color",
        "a colour brighter than white is clipped before it tints the texture, instead of after",
    );
}

/// Godot's turn of hue. Unlike a true one, it also tints white.
fn hue_turned(color: DVec3, turns: f64) -> DVec3 {
    if turns == 0.0 {
        return color;
    }
    let grey = DMat3::from_cols_array_2d(&[[0.299, 0.587, 0.114]; 3]);
    let across =
        DMat3::from_cols_array_2d(&[[0.168, 0.330, -0.497], [-0.328, 0.035, 0.292], [1.250, -1.050, -0.203]]);
    let (sin, cos) = (turns * TAU).sin_cos();
    (grey + (DMat3::IDENTITY - grey) * cos + across * sin) * color
}

/// What a 2D node and its ancestors multiply its colour by. If that has keys, this is its greatest, and the keys go on the emitter.
fn modulate(system: &System<'_>, emitter: &mut Emitter, notes: &mut Notes<'_>) -> DVec4 {
    if !system.is_2d() {
        return DVec4::ONE;
    }
    let scene = system.scene;
    let factors = || {
        scene.placing(system.index).map(|node| (node, "modulate")).chain([(system.index, "self_modulate")])
    };
    let at = |time: f64| -> DVec4 {
        let factor = |(node, key): (usize, &str)| {
            let mut numbers = scene.tree.settings(node).color(key).to_array();
            scene.playing.apply(node, key, time, &mut numbers);
            DVec4::from(numbers).max(DVec4::ZERO)
        };
        factors().map(factor).product()
    };
    let mut channels = factors()
        .flat_map(|(node, key)| scene.playing.channels(node).filter(move |own| own.whole_property() == key));
    let Some(span) = channels.find(|channel| channel.changes()).map(super::channel::Channel::span) else {
        return at(0.0);
    };
    notes.approximated("modulate", "its keyframes tint only new particles, not those already alive");
    let greatest = curve::moments()
        .chain([0.0, 1.0])
        .map(|share| at(share * span.seconds))
        .fold(DVec4::splat(1e-6), DVec4::max);
    let share_of_it = |share: f64| (at(share * span.seconds) / greatest).min(DVec4::ONE);
    let fields = [
        keyed("color", span, |share| KeyValue::Color(Rgb::from_unit(share_of_it(share).xyz().to_array()))),
        keyed("alpha", span, |share| KeyValue::Number(share_of_it(share).w)),
    ];
    add_keys(&mut emitter.animate, span, fields);
    greatest
}
