//! Writes a config for each pulse, and a module that loads them and starts each on time.

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_core::model::{Blend, Emitter, Filter};

use super::behaviors;
use crate::Error;
use crate::export::literal::{self, Syntax};
use crate::export::profile::is_one_draw;
use crate::export::schedule::{self, Pulse, PulseKind, pulses};
use crate::export::{Abilities, Drag, Layer, Motion, Output, Quads};

pub(crate) const ABILITIES: Abilities = Abilities {
    moves: |motion, emitter| {
        // A particle either falls, or follows a list of speeds.
        let falls = Motion::Gravity.is_used_by(emitter);
        match motion {
            Motion::Gravity => motion.is_classic(emitter),
            Motion::Speed => !falls || is_one_draw(&emitter.speed),
            Motion::MaxSpeed => falls,
            Motion::Drag | Motion::VelocityDelay => !falls,
            Motion::Steer => !falls && behaviors::is_path(emitter),
            _ => false,
        }
    },
    drag: Drag::WithoutGravity,
    blends: &[Blend::Multiply, Blend::Screen],
    also_handles: "capacity follow emission.prewarm look.filter look.newest_behind",
    has_3d: false,
    quads: Quads::LikeTheImage,
    splits_colors: true,
};

#[expect(clippy::unnecessary_wraps, reason = "all writers have one signature")]
pub(crate) fn write(_: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let is_alone = layers.iter().map(|layer| pulses(&layer.emitter.emission).len()).sum::<usize>() == 1;
    let mut parts = Vec::new();
    for layer in layers {
        let (emitter, cells) = (&layer.emitter, layer.add_cells(output));
        for pulse in pulses(&emitter.emission) {
            let notes = &mut output.report.on(&emitter.name);
            pulse.note_average(notes);
            let (mut config, period) = waves(emitter, &pulse);
            config["behaviors"] = behaviors::of(layer, &pulse, &cells, notes).into();
            let text = literal::write(&config, Syntax::Json) + "\n";
            parts.push(json!({
                "file": output.text(Some(emitter.name.as_str()).filter(|_| !is_alone), "pixi.json", text),
                "start": pulse.start,
                "period": period,
                "prewarm": emitter.emission.prewarm,
                "follow": emitter.follow,
                "hard": emitter.look.filter == Filter::Nearest,
            }));
        }
    }
    let module = include_str!("effect.js")
        .replace("/* PARTS */ []", &literal::write(&parts.into(), Syntax::JavaScript));
    let file = output.text(None, "pixi.js", module);
    Ok(format!(
        "These files need PixiJS 7, as @pixi/particle-emitter does not support version 8:

    npm install pixi.js@7 @pixi/particle-emitter@5

For PixiJS 8, export with --runtime and use the sparkloom npm package, or play a sprite sheet (--to sheet).

Each .pixi.json is a config for new Emitter(container, config). The module plays them together:

    import * as PIXI from \"pixi.js\";
    import {{ Emitter }} from \"@pixi/particle-emitter\";
    import {{ load }} from \"./{file}\";

    const create = await load(PIXI, Emitter);   // or load(PIXI, Emitter, folderUrl)
    const effect = create(app.stage, x, y);
    app.ticker.add(() => effect.update(app.ticker.deltaMS / 1000));

The effect also has move(x, y), stop(), isFinished() and destroy()."
    ))
}

/// A config without its behaviours, and the period at which the module must restart it.
fn waves(emitter: &Emitter, pulse: &Pulse) -> (Value, Option<f64>) {
    let (frequency, size, count, period) = match pulse.kind {
        PulseKind::Stream { duration, .. } => {
            let count = duration.map(|duration| (duration * pulse.amount() + 1e-6).floor());
            (1.0 / pulse.amount().max(1e-6), 1.0, count, pulse.period)
        }
        PulseKind::Bursts { times: 1, .. } => match pulse.period {
            Some(period) => (period, pulse.amount(), None, None),
            None => (0.001, pulse.amount(), Some(1.0), None),
        },
        PulseKind::Bursts { every, times, .. } => (every, pulse.amount(), Some(times.into()), pulse.period),
    };
    let config = json!({
        "lifetime": { "min": emitter.life.min(), "max": emitter.life.max() },
        "frequency": frequency,
        "particlesPerWave": size.round().max(1.0),
        "spawnChance": size.clamp(1e-6, 1.0),
        // The frequency is taken off before each wave, so half of one more is needed.
        "emitterLifetime": count.map_or(-1.0, |count| (count + 0.5) * frequency),
        "maxParticles": schedule::room(emitter),
        "addAtBack": emitter.look.newest_behind,
        "pos": { "x": emitter.position.x, "y": -emitter.position.y },
    });
    (config, period)
}
