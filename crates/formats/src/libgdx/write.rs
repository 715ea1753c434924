//! Writes the newest generation of the format. The engine reads by line position, so the order is fixed.

use std::fmt::{Display, Write};

use sparkloom_core::Effect;
use sparkloom_core::model::{Align, Blend, Emitter, Range, Track};

use super::Scaled;
use crate::Error;
use crate::curve::{self, tidy};
use crate::export::launch::{Area, heading};
use crate::export::profile::{self, Profile};
use crate::export::schedule::{self, Pulse, PulseKind, pulses};
use crate::export::{Abilities, Drag, Layer, Motion, Output, Quads};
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
    also_handles: "capacity follow emission.life_scale",
    has_3d: false,
    quads: Quads::AnyShape,
    splits_colors: true,
};

#[expect(clippy::unnecessary_wraps, reason = "all writers have one signature")]
pub(crate) fn write(_: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let mut emitters = Vec::new();
    for layer in layers {
        let cells = layer.add_cells(output);
        let notes = &mut output.report.on(&layer.emitter.name);
        for cycle in cycles(&layer.emitter, notes) {
            let mut text = Text(crate::names::plain(&layer.emitter.name) + "\n");
            text.births(&layer.emitter, &cycle);
            let angle = text.place(layer, notes);
            text.sizes(&layer.emitter, notes);
            text.motion(layer, angle, notes);
            text.appearance(layer, &cycle, &cells, notes);
            emitters.push(text.0);
        }
    }
    let file = output.text(None, "p", emitters.join("\n\n"));
    Ok(format!(
        "Put the files in one assets folder, then:

    ParticleEffect effect = new ParticleEffect();
    effect.load(Gdx.files.internal(\"{file}\"), Gdx.files.internal(\"\"));
    effect.setPosition(x, y);
    effect.start();
    // Each frame, between batch.begin() and batch.end():
    effect.draw(batch, Gdx.graphics.getDeltaTime());

It is in the newest form of the format, which an old libGDX cannot read."
    ))
}

/// What one of the engine's emitters does, in seconds.
struct Cycle {
    delay: f64,
    duration: f64,
    is_continuous: bool,
    rate: Scaled,
    /// The count that is topped up to: a burst.
    least: f64,
}

fn cycles(emitter: &Emitter, notes: &mut Notes<'_>) -> Vec<Cycle> {
    let mut cycles: Vec<Cycle> = Vec::new();
    for pulse in pulses(&emitter.emission) {
        let count = pulse.amount().round();
        let is_once = matches!(pulse.kind, PulseKind::Bursts { times: 1, .. });
        // Topping up would go on replacing deaths, unless there are none yet or that is what is wanted.
        let takes_it = |first: &&mut Cycle| {
            let is_brief =
                first.duration <= emitter.life.min() && first.is_continuous == pulse.period.is_some();
            let is_full = emitter.capacity == Some(count as u32) && first.rate.track().mean_at(0.0) > 0.0;
            is_once
                && first.delay == pulse.start
                && first.least == 0.0
                && (count == 1.0 || is_brief || is_full)
        };
        if let Some(first) = cycles.first_mut().filter(takes_it) {
            pulse.note_average(notes);
            // The engine always begins with one particle.
            first.least = if count == 1.0 { 0.0 } else { count };
        } else {
            let overlaps = pulse.period.is_some_and(|period| period < emitter.life.max());
            let is_smoothed = matches!(pulse.kind, PulseKind::Bursts { .. }) && (!is_once || overlaps);
            notes.approximated_if(is_smoothed, "emission.bursts", "repeated bursts become a stream");
            cycles.push(cycle(&if is_smoothed { pulse.smoothed() } else { pulse }, notes));
        }
    }
    cycles
}

fn cycle(pulse: &Pulse, notes: &mut Notes<'_>) -> Cycle {
    let (rate, duration, least) = match &pulse.kind {
        PulseKind::Stream { rate, duration } => {
            let mut rate = Scaled::of(
                &Track { scale: rate.scale.mean().into(), ..rate.clone() },
                "emission.rate",
                notes,
            );
            let whole = |range: Range| Range::fixed(range.mean().round());
            let is_coarse = (whole(rate.high).from / rate.high.mean() - 1.0).abs() > 0.03;
            notes.approximated_if(is_coarse, "emission.rate", "it is rounded to a whole number");
            (rate.low, rate.high) = (whole(rate.low), whole(rate.high));
            (rate, *duration, 0.0)
        }
        PulseKind::Bursts { .. } => {
            pulse.note_average(notes);
            (Scaled::level(0.0.into()), Some(0.001), pulse.amount().round())
        }
    };
    // The delay comes before every cycle, so it is also the rest between them.
    let delay =
        pulse.period.zip(duration).map_or(pulse.start, |(period, duration)| (period - duration).max(0.0));
    notes.approximated_if(
        (delay - pulse.start).abs() > 0.002,
        "emission.delay",
        "a loop's delay is the same as its rest",
    );
    let lasting = if pulse.start > 0.0 { sparkloom_core::limits::SECONDS } else { 1.0 };
    Cycle {
        delay,
        duration: duration.unwrap_or(lasting),
        is_continuous: duration.is_none() || pulse.period.is_some(),
        rate,
        least,
    }
}

impl Scaled {
    fn level(range: Range) -> Self {
        Self::shaped(range, |_| 1.0)
    }

    /// A draw times a function of life.
    fn shaped(range: Range, function: impl Fn(f64) -> f64) -> Self {
        let mut scaling = curve::trace_one(&[], function);
        let peak = scaling.iter().fold(1e-12, |peak, point| point.1.abs().max(peak));
        for point in &mut scaling {
            point.1 /= peak;
        }
        if scaling.iter().all(|point| point.1 == scaling[0].1) {
            scaling.truncate(1);
        }
        Self { low: 0.0.into(), high: range.map(|x| x * peak), is_relative: false, scaling }
    }

    fn of(track: &Track, field: &str, notes: &mut Notes<'_>) -> Self {
        if track.curve.is_some() || !track.scale.is_fixed() || track.is_steady() {
            let (profile, mean) = (Profile::noted(track, field, notes), |t| track.mean_at(t));
            let sign = if profile.peak() < 0.0 { -1.0 } else { 1.0 };
            let is_centred = profile.peak() == 0.0 && track.is_steady();
            return if is_centred {
                Self::level(track.at(0.0))
            } else {
                Self::shaped(profile.spread.map(|x| x * sign), |t| mean(t) * sign)
            };
        }
        let whole = track.scaled(track.scale.from);
        let scaling = curve::trace_one(&profile::corners(track), |t| track.ease.at(t));
        Self {
            low: whole.start,
            high: whole.end.unwrap_or(whole.change),
            is_relative: whole.end.is_none(),
            scaling,
        }
    }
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
        self.line(&format!("{name}Min"), tidy(range.from));
        self.line(&format!("{name}Max"), tidy(range.to));
    }

    fn list(&mut self, name: &str, numbers: &[f64]) {
        self.line(&format!("{name}Count"), numbers.len());
        for (index, &number) in numbers.iter().enumerate() {
            self.line(&format!("{name}{index}"), tidy(number));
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
        let share = |t| emitter.emission.life_scale.as_ref().map_or(1.0, |scale| scale.at(t));
        self.always("Life", &Scaled::shaped(emitter.life.map(milliseconds), share));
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
                    "births are on one ellipse, heading straight out",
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
                "exact only for a particle of average life",
            );
        }
        notes.approximated_if(!emitter.drag.at(0.5).is_fixed(), "drag", "every particle has the average");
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
        let reel = if layer.picks_cell() { (0..cells.len()).collect() } else { layer.reel(notes) };
        self.line(
            "spriteMode",
            if layer.picks_cell() {
                "random"
            } else if reel.len() > 1 {
                "animated"
            } else {
                "single"
            },
        );
        self.heading("Image Paths");
        for cell in reel {
            _ = writeln!(self.0, "{}", cells[cell]);
        }
    }
}

/// A track plus a draw that is kept for life.
fn added(track: &Track, draw: Range, field: &str, notes: &mut Notes<'_>) -> Scaled {
    if track.is_zero() {
        return Scaled::level(draw);
    }
    let scaled = Scaled::of(track, field, notes);
    if draw.is_fixed() {
        let shift = |range: Range| range.map(|x| x + draw.from);
        return Scaled {
            low: shift(scaled.low),
            high: if scaled.is_relative { scaled.high } else { shift(scaled.high) },
            ..scaled
        };
    }
    notes.approximated_if(!scaled.low.is_fixed(), field, "its start and the angle become one even range");
    let span =
        if scaled.is_relative { scaled.high } else { scaled.high.map(|high| high - scaled.low.mean()) };
    Scaled { low: profile::sum(scaled.low, draw), high: span, is_relative: true, ..scaled }
}
