//! The time to make procedural textures.

use std::hint::black_box;
use std::time::Instant;

use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::{Effect, Images, limits, texture_presets};

use crate::{Frame, race};

/// Four layers with a little of everything, the same with a warp and a blur, and the four dearest kinds.
const STACKS: [&str; 3] = [
    r#""layers": ["noise", "star", "ring", "radial-ramp"]"#,
    r#""layers": ["noise", "star", "ring", "radial-ramp"], "filters": ["warp", "blur"]"#,
    r#""layers": ["image", "rays", "star", "cracks"]"#,
];

/// The settings that take the longest for the work that they are counted as: cells finer than pixels, a large
/// image shrunk, and so on.
const DEAREST: [&str; 8] = [
    r#""layers": [{ "type": "noise", "cells": 256, "octaves": 6, "scale": [0.1, 0.1] }]"#,
    r#""layers": [{ "type": "noise", "style": "cellular", "cells": 256, "octaves": 6, "scale": [0.1, 0.1] }]"#,
    r#""layers": [{ "type": "cracks", "cells": 256, "scale": [0.1, 0.1] }]"#,
    r#""layers": [{ "type": "image", "repeat": true, "scale": [0.03, 0.03] }]"#,
    r#""layers": ["rays", "star", "disc", "radial-ramp"]"#,
    r#""layers": ["linear-ramp"], "filters": [{ "type": "warp", "amount": 10, "cells": 256, "octaves": 6 }]"#,
    r#""layers": ["linear-ramp"], "filters": ["blur", "blur", "blur", "blur"]"#,
    r#""layers": ["linear-ramp"], "filters": ["mirror", "shade", { "type": "levels", "gamma": 2 }]"#,
];

fn texture(fields: &str) -> ProceduralTexture {
    let json = format!(r#"{{ "version": 2, "emitters": [], "textures": [{{ "name": "a", {fields} }}] }}"#);
    Effect::from_json(json).unwrap().effect.textures.remove(0)
}

fn making(texture: ProceduralTexture) -> Frame {
    Box::new(move || drop(black_box(texture.generate(&Images::default()))))
}

pub(crate) fn textures() {
    let [plain, filtered, dear] =
        race(2, STACKS.map(|fields| making(texture(fields))), || {}).map(|time| time * 1e3);
    println!(
        "256 × 256 of four layers: {plain:.1} ms, {filtered:.1} ms warped and blurred, {dear:.1} ms of the dearest"
    );

    let blurred = |radius| texture(&format!(r#""filters": [{{ "type": "blur", "radius": {radius} }}]"#));
    let [narrow, wide] = race(2, [0.02, 2.0].map(|radius| making(blurred(radius))), || {});
    println!("A blur of 100 times the radius: {:.2}× the time", wide / narrow);

    let time = |texture: &ProceduralTexture| {
        (race(1, [making(texture.clone())], || {})[0] * 1e3, texture.name.clone())
    };
    let mut times: Vec<_> = texture_presets::all().iter().map(time).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "Starting points: median {:.1} ms; slowest {} {:.1} ms",
        times[times.len() / 2].0,
        times[0].1,
        times[0].0
    );

    let at_limit = DEAREST.map(|fields| {
        let (texture, start) = (texture(&format!(r#""size": [1024, 1024], {fields}"#)), Instant::now());
        black_box(texture.generate(&Images::default()));
        format!("{:.1}", start.elapsed().as_secs_f64() * limits::TEXTURE_WORK as f64 / texture.work() as f64)
    });
    println!("The dearest settings, scaled to the limit on work: {} s", at_limit.join(", "));
}
