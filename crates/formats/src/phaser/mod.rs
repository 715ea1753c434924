//! An ES module for Phaser 3.60 and later, on its `ParticleEmitter`.
//!
//! An emitter's settings may be callbacks, so tracks are kept exactly, each particle with its own draws.

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_core::model::{Blend, Color, ColorTrack, Ease, Easing, Filter, Playback, Track};

use crate::export::literal::{self, Syntax, mirrored, pair};
use crate::export::{Abilities, Drag, Layer, Output, Quads, Sheet, schedule};
use crate::{Error, curve};

pub(crate) const ABILITIES: Abilities = Abilities {
    moves: |_, _| true,
    drag: Drag::Always,
    blends: &[Blend::Multiply, Blend::Screen],
    also_handles: "capacity follow emission.prewarm emission.per_distance look.filter look.newest_behind",
    has_3d: false,
    quads: Quads::AnyShape,
    splits_colors: false,
};

pub(crate) fn write(_: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let layers = layers.iter().map(|layer| describe(layer, output)).collect::<Result<Value, _>>()?;
    Ok(module(include_str!("effect.js"), &layers, output))
}

pub(crate) fn write_sheet(sheet: &Sheet, output: &mut Output) -> String {
    module(include_str!("sheet.js"), &sheet.to_value(), output)
}

fn module(template: &str, data: &Value, output: &mut Output) -> String {
    let file = output.text(
        None,
        "phaser.js",
        template.replace("/* DATA */ null", &literal::write(data, Syntax::JavaScript)),
    );
    format!(
        "Serve the files from one folder, then in a scene of a WebGL game:

    import * as fx from \"./{file}\";

    preload() {{ fx.preload(this); }}   // or fx.preload(this, folderUrl)
    create() {{ this.effect = fx.create(this, x, y); }}

It plays by itself, and has move(x, y), stop(), isFinished() and destroy()."
    )
}

fn describe(layer: &Layer, output: &mut Output) -> Result<Value, Error> {
    let (emitter, look) = (&layer.emitter, &layer.emitter.look);
    let (image, _) = layer.add_grid(output)?;
    layer.note_points(&mut output.report.on(&emitter.name));
    // With +y down, every angle and every y is negated.
    let angle = |track: &Track| used(&track.scaled(-1.0_f64.to_radians()));
    let book = look.flipbook.as_ref().map(|book| {
        json!({
            "cells": book.cell_count(),
            "cycles": if book.play == Playback::Life { book.cycles } else { 0.0 },
            "fps": pair(if book.play == Playback::Rate { book.fps } else { 0.0.into() }),
            "randomStart": book.random_start || book.play == Playback::Random,
        })
    });
    let orbit = emitter.orbit.as_ref().map(
        |orbit| json!({ "speed": pair(mirrored(orbit.speed.map(f64::to_radians))), "squash": orbit.squash }),
    );
    Ok(json!({
        "name": emitter.name,
        "image": image,
        "cell": [layer.sprite.width(), layer.sprite.height()],
        "hard": look.filter == Filter::Nearest,
        "blend": if look.blend == Blend::Alpha { "NORMAL".to_owned() } else { look.blend.name().to_uppercase() },
        "newestOnTop": !look.newest_behind,
        "follow": emitter.follow,
        "room": schedule::room(emitter),
        "births": schedule::to_value(emitter),
        "launch": layer.launch.to_value(emitter),
        "life": pair(emitter.life),
        "scatter": [pair(emitter.scatter.x), pair(mirrored(emitter.scatter.y))],
        "gravity": [pair(emitter.gravity.x), pair(mirrored(emitter.gravity.y))],
        "maxSpeed": emitter.max_speed,
        "velocityDelay": emitter.velocity_delay,
        "orbit": orbit,
        "spin": pair(mirrored(emitter.spin.map(f64::to_radians))),
        "align": emitter.align.name(),
        "flipbook": book,
        "color": colors(&emitter.color),
        "tracks": {
            "speed": used(&emitter.speed),
            "steer": angle(&emitter.steer),
            "drag": used(&emitter.drag),
            "radial": used(&emitter.radial),
            "tangential": used(&emitter.tangential.scaled(-1.0)),
            "velocityX": emitter.velocity.as_ref().and_then(|velocity| used(&velocity.x)),
            "velocityY": emitter.velocity.as_ref().and_then(|velocity| used(&velocity.y.scaled(-1.0))),
            "orbitRadius": emitter.orbit.as_ref().and_then(|orbit| used(&orbit.radius)),
            "orbitAngle": emitter.orbit.as_ref().and_then(|orbit| angle(&orbit.angle)),
            "width": used(&emitter.size),
            "height": emitter.height.as_ref().map(track),
            "rotation": angle(&emitter.rotation),
            "alpha": used(&emitter.alpha),
        },
    }))
}

fn used(own: &Track) -> Option<Value> {
    (!own.is_zero()).then(|| track(own))
}

fn track(track: &Track) -> Value {
    let points = |function: &dyn Fn(f64) -> f64| curve::trace_one(&curve::corners(track), function);
    json!({
        "start": pair(track.start),
        "end": track.end.map(pair),
        "change": (track.change != 0.0.into()).then(|| pair(track.change)),
        "ease": (track.ease != Easing::Named(Ease::Linear)).then(|| points(&|t| track.ease.at(t))),
        "curve": track.curve.as_ref().map(|curve| points(&|t| curve.at(t))),
        "scale": (track.scale != 1.0.into()).then(|| pair(track.scale)),
    })
}

fn colors(color: &ColorTrack) -> Value {
    let key = |(t, own): &(f64, Color)| {
        // Equal random colours share one draw.
        let draw = color.keys.iter().position(|key| key.1 == *own);
        match own {
            Color::Pick(colors) => {
                json!({ "t": t, "draw": draw, "pick": colors.iter().map(|rgb| rgb.0).collect::<Vec<_>>() })
            }
            Color::Between(a, b) => json!({ "t": t, "draw": draw, "between": [a.0, b.0] }),
            Color::Channels(a, b) => json!({ "t": t, "draw": draw, "channels": [a.0, b.0] }),
            other => json!({ "t": t, "draw": draw, "pick": [other.mean().0] }),
        }
    };
    color.keys.iter().map(key).collect()
}
