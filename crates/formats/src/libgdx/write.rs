//! Writes the newest generation of the format. The engine reads by line position, so the order is fixed.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use sparkloom_core::Effect;
use sparkloom_core::model::{Align, Blend, Emitter, Filter, Range};

use super::cycle::{Cycle, cycles};
use super::scaled::{Scaled, added};
use crate::Error;
use crate::curve::round_to_significant;
use crate::export::launch::{Area, heading};
use crate::export::profile;
use crate::export::schedule;
use crate::export::{Abilities, Drag, Layer, Motion, Output, Quads};
use crate::names::{ascii, plain};
use crate::report::Notes;

pub(crate) const ABILITIES: Abilities = Abilities {
    moves: |motion, emitter| match motion {
        Motion::Speed | Motion::Drag | Motion::Steer => true,
        // These share the wind and gravity curves.
        Motion::Gravity | Motion::Scatter | Motion::Velocity => {
            [Motion::Gravity, Motion::Scatter, Motion::Velocity]
                .iter()
                .filter(|other| other.is_used_by(emitter))
                .count()
                == 1
        }
        _ => false,
    },
    drag: Drag::Always,
    blends: &[],
    also_handles: "capacity follow emission.life_scale look.filter",
    has_3d: false,
    quads: Quads::AnyShape,
    splits_colors: true,
};

#[expect(clippy::unnecessary_wraps, reason = "all writers have one signature")]
pub(crate) fn write(_: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let (mut emitters, mut smooth) = (Vec::new(), Vec::new());
    let mut filters = BTreeMap::new();
    for layer in layers {
        let cells = layer.add_cells(output);
        let notes = &mut output.report.on(&layer.emitter.name);
        let filter = layer.emitter.look.filter;
        for cell in &cells {
            let is_shared = *filters.entry(cell.clone()).or_insert(filter) != filter;
            notes.approximated_if(
                is_shared,
                "look.filter",
                "emitters that share an image share its filter, which is linear",
            );
        }
        for cycle in cycles(&layer.emitter, notes) {
            smooth.extend((filter != Filter::Nearest).then_some(emitters.len()));
            let mut text = Text(ascii(&plain(&layer.emitter.name)) + "\n");
            text.births(&layer.emitter, &cycle);
            let angle = text.place(layer, notes);
            text.sizes(&layer.emitter, notes);
            text.motion(layer, angle, notes);
            text.appearance(layer, &cycle, &cells, notes);
            emitters.push(text.0);
        }
    }
    let file = output.text(None, "p", emitters.join("\n\n"));
    let filtering = filter_steps(&smooth, emitters.len());
    Ok(format!(
        "Put the files in one assets folder, then:

    ParticleEffect effect = new ParticleEffect();
    effect.load(Gdx.files.internal(\"{file}\"), Gdx.files.internal(\"\"));
{filtering}    effect.setPosition(x, y);
    effect.start();
    // Each frame, between batch.begin() and batch.end():
    effect.draw(batch, Gdx.graphics.getDeltaTime());

It is in the newest form of the format, which an old libGDX cannot read."
    ))
}

/// The lines of Java that give the linear filter to the emitters at these indices, out of `count`.
fn filter_steps(smooth: &[usize], count: usize) -> String {
    let (each, emitter) = match smooth.len() {
        0 => return String::new(),
        all if all == count => ("ParticleEmitter emitter : effect.getEmitters()".to_owned(), "emitter"),
        _ => {
            let indices: Vec<_> = smooth.iter().map(usize::to_string).collect();
            (format!("int index : new int[] {{{}}}", indices.join(", ")), "effect.getEmitters().get(index)")
        }
    };
    format!(
        "    // libGDX loads images with the nearest filter, which makes smooth sprites blocky.
    for ({each})
        for (Sprite sprite : {emitter}.getSprites())
            sprite.getTexture().setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
"
    )
}

struct Text(String);

impl Text {
    fn heading(&mut self, title: &str) {
        let has_space = !["Delay", "Image Paths"].contains(&title);
        _ = writeln!(self.0, "- {title} -{}", if has_space { " " } else { "" });
    }

    fn line(&mut self, key: &str, value: impl Display) {
        _ = writeln!(self.0, "{key}: {value}");
    }

    fn range(&mut self, name: &str, range: Range) {
        self.line(&format!("{name}Min"), round_to_significant(range.from));
        self.line(&format!("{name}Max"), round_to_significant(range.to));
    }

    fn list(&mut self, name: &str, numbers: &[f64]) {
        self.line(&format!("{name}Count"), numbers.len());
        for (index, &number) in numbers.iter().enumerate() {
            self.line(&format!("{name}{index}"), round_to_significant(number));
        }
    }

    fn scaled(&mut self, scaled: &Scaled) {
        self.range("low", scaled.low);
        self.range("high", scaled.high);
        self.line("relative", scaled.is_relative);
        let (times, values): (Vec<_>, Vec<_>) = scaled.scaling.iter().copied().unzip();
        self.list("scaling", &values);
        self.list("timeline", &times);
    }

    fn always(&mut self, title: &str, scaled: &Scaled) {
        self.heading(title);
        self.scaled(scaled);
    }

    fn optional(&mut self, title: &str, scaled: Option<&Scaled>) {
        self.heading(title);
        self.line("active", scaled.is_some());
        if let Some(scaled) = scaled {
            self.scaled(scaled);
        }
    }

    fn births(&mut self, emitter: &Emitter, cycle: &Cycle) {
        let milliseconds = |seconds: f64| (seconds * 1000.0).round();
        self.heading("Delay");
        self.line("active", cycle.delay > 0.0);
        if cycle.delay > 0.0 {
            self.range("low", milliseconds(cycle.delay).into());
        }
        self.heading("Duration");
        self.range("low", milliseconds(cycle.duration).into());
        self.heading("Count");
        self.line("min", cycle.least);
        self.line("max", schedule::room(emitter));
        self.always("Emission", &cycle.rate);
        self.always("Life", &cycle.life);
        self.line("independent", true);
        self.optional("Life Offset", None);
        self.line("independent", false);
    }

    /// Gives the headings, unless the shape sets them.
    fn place(&mut self, layer: &Layer, notes: &mut Notes<'_>) -> Option<Range> {
        let (launch, mut place) = (&layer.launch, [layer.emitter.position.x, layer.emitter.position.y]);
        launch.note_random_order(notes);
        let is_outward = launch.is_relative && launch.angle == 0.0.into() && layer.emitter.steer.is_zero();
        let ring = launch.as_ring().filter(|ring| {
            ring.is_relative && ring.angle.mean().abs() < 30.0 && layer.emitter.steer.is_zero()
        });
        let (shape, size, angle) = match (&launch.area, ring.map(|ring| ring.area)) {
            (&Area::Ring { radii, squash, rotation: 0.0, is_dense: false }, _)
                if !launch.is_relative && radii.min() == 0.0 =>
            {
                (
                    "ellipse\nedges: false\nside: both",
                    [2.0, 2.0 * squash].map(|x| x * radii.max()),
                    Some(launch.angle),
                )
            }
            (_, Some(Area::Ring { radii, squash, .. })) => {
                notes.approximated_if(
                    !is_outward || !radii.is_fixed(),
                    "shape",
                    "particles spawn on one ellipse, and head straight out",
                );
                (
                    "ellipse\nedges: true\nside: both",
                    [2.0, 2.0 * squash].map(|x| x * radii.mean().max(0.01)),
                    None,
                )
            }
            (&Area::Box { size, rotation }, _) if size.y == 0.0 && size.x > 0.0 => {
                // A line runs from the emitter, not through it.
                let along = heading(rotation) * size.x;
                place = [place[0] - along.x / 2.0, place[1] - along.y / 2.0];
                ("line", [along.x, along.y], Some(launch.angle))
            }
            _ => {
                let plain = launch.plain(notes);
                place = [place[0] + plain.centre.x, place[1] + plain.centre.y];
                (
                    if plain.size.length() == 0.0 { "point" } else { "square" },
                    plain.size.into(),
                    Some(plain.angle),
                )
            }
        };
        for (title, offset) in ["X Offset", "Y Offset"].into_iter().zip(place) {
            self.optional(
                title,
                (offset != 0.0).then(|| Scaled { low: offset.into(), ..Scaled::level(0.0.into()) }).as_ref(),
            );
        }
        self.heading("Spawn Shape");
        self.line("shape", shape);
        self.always("Spawn Width", &Scaled::level(size[0].into()));
        self.always("Spawn Height", &Scaled::level(size[1].into()));
        angle
    }

    fn sizes(&mut self, emitter: &Emitter, notes: &mut Notes<'_>) {
        self.always("X Scale", &Scaled::of(&emitter.size, "size", notes));
        self.optional(
            "Y Scale",
            emitter.height.as_ref().map(|height| Scaled::of(height, "height", notes)).as_ref(),
        );
    }

    fn motion(&mut self, layer: &Layer, angle: Option<Range>, notes: &mut Notes<'_>) {
        let emitter = &layer.emitter;
        // Everything here runs over life, while drag, gravity and spin run over time.
        let is_timed = [("drag", Motion::Drag), ("gravity", Motion::Gravity)]
            .map(|(field, motion)| (field, motion.is_used_by(emitter)));
        for (field, is_used) in is_timed.into_iter().chain([("spin", emitter.spin != 0.0.into())]) {
            notes.approximated_if(
                is_used && !emitter.life.is_fixed(),
                field,
                "the result is exact only for a particle of average lifetime",
            );
        }
        notes.approximated_if(
            !emitter.drag.at(0.5).is_fixed(),
            "drag",
            "every particle has the average drag",
        );
        let mut speed = emitter.speed.clone();
        if !emitter.drag.is_zero() {
            profile::modulate(&mut speed, |t| profile::slowing(emitter, t));
        }
        self.optional("Velocity", Some(&Scaled::of(&speed, "speed", notes)));
        self.optional("Angle", angle.map(|angle| added(&emitter.steer, angle, "steer", notes)).as_ref());

        let turned = emitter.spin.map(|spin| spin * emitter.life.mean());
        let rotation = if turned == 0.0.into() {
            Scaled::of(&emitter.rotation, "rotation", notes)
        } else {
            let (low, spin) = profile::turning(emitter, notes);
            Scaled {
                low,
                is_relative: true,
                ..Scaled::shaped(spin.map(|spin| spin * emitter.life.mean()), |t| t)
            }
        };
        self.optional("Rotation", Some(&rotation));
        for (axis, title) in ["Wind", "Gravity"].into_iter().enumerate() {
            let (gravity, scatter) = (emitter.gravity.axes()[axis], emitter.scatter.axes()[axis]);
            let scaled = match &emitter.velocity {
                Some(velocity) => Scaled::of([&velocity.x, &velocity.y][axis], "velocity", notes),
                None if scatter != 0.0.into() => Scaled::shaped(scatter, |t| profile::slowing(emitter, t)),
                None => Scaled::shaped(gravity, |t| profile::falling(emitter, t)),
            };
            self.optional(title, Some(&scaled).filter(|scaled| !scaled.track().is_zero()));
        }
        let is_bent = [Motion::Gravity, Motion::Scatter, Motion::Velocity, Motion::Steer]
            .iter()
            .any(|motion| motion.is_used_by(emitter));
        notes.approximated_if(
            emitter.align == Align::Velocity && is_bent,
            "align",
            "sprites point along their heading",
        );
    }

    fn appearance(&mut self, layer: &Layer, cycle: &Cycle, cells: &[String], notes: &mut Notes<'_>) {
        let emitter = &layer.emitter;
        notes.approximated_if(
            profile::is_random(&emitter.color),
            "color",
            "every particle has the average colour",
        );
        let (times, colors): (Vec<_>, Vec<_>) =
            profile::gradient_points(&emitter.color.mean()).into_iter().unzip();
        self.heading("Tint");
        self.list("colors", &colors.concat());
        self.list("timeline", &times);
        // The engine takes no notice of `relative` here.
        let mut alpha = emitter.alpha.clone();
        if alpha.end.is_none() && !alpha.is_steady() {
            profile::modulate(&mut alpha, |_| 1.0);
        }
        self.always("Transparency", &Scaled::of(&alpha, "alpha", notes));
        self.heading("Options");
        self.line("attached", emitter.follow);
        self.line("continuous", cycle.is_continuous);
        self.line("aligned", emitter.align != Align::None);
        self.line("additive", emitter.look.blend == Blend::Add);
        self.line("behind", false);
        self.line("premultipliedAlpha", false);
        let frame_order =
            if layer.picks_cell() { (0..cells.len()).collect() } else { layer.frame_order(notes) };
        self.line(
            "spriteMode",
            if layer.picks_cell() {
                "random"
            } else if frame_order.len() > 1 {
                "animated"
            } else {
                "single"
            },
        );
        self.heading("Image Paths");
        for cell in frame_order {
            _ = writeln!(self.0, "{}", cells[cell]);
        }
    }
}
