//! A Lua module for LÖVE 11, on its `ParticleSystem`.
//!
//! A system has one list of sizes and one of colours, so randomness in those is shown by several
//! systems, the variants, between which births are shared.

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_core::model::{Align, Blend, Emitter, Filter, Track};

use crate::export::launch::Area;
use crate::export::literal::{self, Syntax, mirrored, pair};
use crate::export::profile::{self, Profile, is_one_draw};
use crate::export::{Abilities, Drag, Layer, Motion, Output, Quads, Sheet, schedule};
use crate::report::Notes;
use crate::{Error, curve};

pub(crate) const ABILITIES: Abilities = Abilities {
    moves: |motion, emitter| match motion {
        Motion::Gravity => true,
        Motion::Drag => is_one_draw(&emitter.drag),
        _ => motion.is_classic(emitter),
    },
    drag: Drag::Always,
    blends: &[],
    also_handles: "capacity follow emission.prewarm emission.per_distance look.filter look.newest_behind",
    has_3d: false,
    quads: Quads::LikeTheImage,
    splits_colors: false,
};

/// The most sizes, or colours, that a system takes. They are evenly spaced over life.
const MAX_KEYS: usize = 8;
const MAX_VARIANTS: usize = 8;

pub(crate) fn write(_: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let layers = layers.iter().map(|layer| describe(layer, output)).collect::<Result<Value, _>>()?;
    Ok(module(include_str!("effect.lua"), &layers, output))
}

pub(crate) fn write_sheet(sheet: &Sheet, output: &mut Output) -> String {
    module(include_str!("sheet.lua"), &sheet.to_value(), output)
}

fn module(template: &str, data: &Value, output: &mut Output) -> String {
    output.text(None, "lua", template.replace("--[[DATA]] {}", &literal::write(data, Syntax::Lua)));
    format!(
        "Put the files in one folder of the game, such as effects/, then:

    local Effect = require(\"effects.{}\")
    local effect = Effect.new(x, y)
    effect:update(dt)   -- in love.update
    effect:draw()       -- in love.draw

The effect also has move(x, y), stop() and isFinished().",
        output.stem
    )
}

fn describe(layer: &Layer, output: &mut Output) -> Result<Value, Error> {
    let emitter = &layer.emitter;
    let (image, grid) = layer.add_grid(output)?;
    let notes = &mut output.report.on(&emitter.name);
    layer.note_points(notes);
    let has_centre = !emitter.radial.is_zero() || !emitter.tangential.is_zero();
    let is_sampled = matches!(layer.launch.area, Area::Points { .. });
    notes.approximated_if(
        has_centre && is_sampled,
        "radial",
        "each particle's own spawn point is the centre",
    );
    let (rotation, spin) = profile::turning(emitter, notes);
    layer.note_alignment(notes);
    Ok(json!({
        "name": emitter.name,
        "image": image,
        "grid": grid,
        "hard": emitter.look.filter == Filter::Nearest,
        "blend": if emitter.look.blend == Blend::Add { "add" } else { "alpha" },
        "insert": if emitter.look.newest_behind { "bottom" } else { "top" },
        "follow": emitter.follow,
        "room": schedule::room(emitter),
        "births": schedule::to_value(emitter),
        "launch": layer.launch.to_value(emitter),
        "life": pair(emitter.life),
        "speed": pair(emitter.speed.at(0.0)),
        "gravityX": pair(emitter.gravity.x),
        "gravityY": pair(mirrored(emitter.gravity.y)),
        "radial": pair(emitter.radial.at(0.0)),
        "tangential": pair(mirrored(emitter.tangential.at(0.0))),
        // LÖVE divides by 1 + damping × dt; this is the same as the drag at 60 frames a second.
        "damping": pair(emitter.drag.at(0.0).map(|drag| (drag / 60.0).exp_m1() * 60.0)),
        "rotation": pair(mirrored(rotation.map(f64::to_radians))),
        "spin": pair(mirrored(spin.map(f64::to_radians))),
        "aligned": emitter.align != Align::None,
        "variants": variants(layer, notes),
    }))
}

fn variants(layer: &Layer, notes: &mut Notes<'_>) -> Vec<Value> {
    let emitter = &layer.emitter;
    let is_random = |track: &Track| !Profile::of(track).spread.is_fixed();
    let randomness = [
        ("size", is_random(&emitter.size)),
        ("alpha", is_random(&emitter.alpha)),
        ("color", profile::is_random(&emitter.color)),
    ];
    let cells = if layer.picks_cell() { layer.sprite.cells.len() } else { 1 };
    let picks = profile::picks(&emitter.color);
    let least = cells.max(picks).max(if randomness.iter().any(|field| field.1) { 4 } else { 1 });
    let count = least.next_multiple_of(picks).min(MAX_VARIANTS);
    for (field, _) in randomness.into_iter().filter(|field| field.1) {
        notes.approximated(field, format!("each particle gets one of {count} fixed values"));
    }
    notes.approximated_if(cells > count, "look.flipbook", "only some of the cells are used");
    let frame_order = layer.frame_order(notes);
    let variant = |index: usize| {
        // Each property takes the variants in its own order, so that the largest is not always the brightest.
        let draw = |shift: usize| (((index + shift) % count) as f64 + 0.5) / count as f64;
        // Later systems cover earlier ones, so picked colours take turns.
        let color_draw = if picks > 1 && picks < count {
            ((index % picks) as f64 + 0.5) / picks as f64
        } else {
            draw(count / 2)
        };
        let sizes = keys("size", notes, |t| [at(&emitter.size, t, draw(0)) / layer.sprite.width()]);
        json!({
            "cells": if layer.picks_cell() { vec![index * cells / count] } else { frame_order.clone() },
            "sizes": sizes.concat(),
            "colors": colors(emitter, [color_draw, draw(1)], notes),
        })
    };
    (0..count).map(variant).collect()
}

fn at(track: &Track, t: f64, draw: f64) -> f64 {
    let range = profile::range_at(track, t);
    (range.from + (range.to - range.from) * draw).max(0.0)
}

fn colors(emitter: &Emitter, draws: [f64; 2], notes: &mut Notes<'_>) -> Vec<[f64; 4]> {
    let gradient = profile::gradient_points(&profile::gradient_for_draw(&emitter.color, draws[0]));
    let is_alpha = strays(&even(MAX_KEYS, |t| [emitter.alpha.mean_at(t)]), |t| [emitter.alpha.mean_at(t)]);
    keys(if is_alpha { "alpha" } else { "color" }, notes, |t| {
        let [r, g, b] = curve::at(&gradient, t);
        [r, g, b, at(&emitter.alpha, t, draws[1]).min(1.0)]
    })
}

fn even<const N: usize>(count: usize, function: impl Fn(f64) -> [f64; N]) -> curve::Points<N> {
    (0..count).map(|index| index as f64 / (count - 1).max(1) as f64).map(|t| (t, function(t))).collect()
}

/// Whether the points miss the function anywhere by a fiftieth of its greatest value.
fn strays<const N: usize>(points: &curve::Points<N>, function: impl Fn(f64) -> [f64; N]) -> bool {
    let size = points.iter().flat_map(|point| point.1).fold(0.0, f64::max);
    curve::moments().any(|t| curve::distance(curve::at(points, t), function(t)) > 0.02 * size + 1e-9)
}

/// The fewest evenly spaced keys that follow a function, or else the most that are allowed.
fn keys<const N: usize>(
    field: &str,
    notes: &mut Notes<'_>,
    function: impl Fn(f64) -> [f64; N],
) -> Vec<[f64; N]> {
    let fitting =
        (1..=MAX_KEYS).map(|count| even(count, &function)).find(|points| !strays(points, &function));
    let points = fitting.unwrap_or_else(|| {
        notes.approximated(field, format!("its curve becomes {MAX_KEYS} evenly spaced values"));
        let mut points = even(MAX_KEYS, &function);
        // A quick rise between two keys would be lost, so each key makes up for what is missed round it.
        let missed: Vec<_> = curve::moments().map(|t| (t, function(t), curve::at(&points, t))).collect();
        for (at, value) in &mut points {
            let near =
                missed.iter().map(|(t, wanted, got)| ((1.0 - (t - *at).abs() * 7.0).max(0.0), wanted, got));
            let total: f64 = near.clone().map(|miss| miss.0).sum();
            for (channel, value) in value.iter_mut().enumerate() {
                let miss: f64 =
                    near.clone().map(|(weight, wanted, got)| weight * (wanted[channel] - got[channel])).sum();
                *value = (*value + miss / total).max(0.0);
            }
        }
        points
    });
    points.into_iter().map(|point| point.1).collect()
}
