//! From a layer to a config's behaviours.

use std::fmt::Write;

use serde_json::{Value, json};
use sparkloom_core::model::{Align, Blend, Emitter, Heading, Range, Rgb, ShapeKind, Spacing, Track};

use crate::curve::{self, round_to_significant};
use crate::export::launch::{Area, Launch, SpawnPoint, degrees, heading};
use crate::export::literal::mirrored;
use crate::export::profile::{self, Profile};
use crate::export::schedule::{Pulse, PulseKind};
use crate::export::{Layer, Motion};
use crate::report::Notes;

/// At a speed of 0 Pixi loses the heading, and then the particle.
const CRAWL: f64 = 0.01;
/// The most points that stand for a shape. Pixi searches them at every birth.
const MAX_DOTS: usize = 128;

fn behavior(kind: &str, config: Value) -> Value {
    Value::Object([("type".to_owned(), kind.into()), ("config".to_owned(), config)].into_iter().collect())
}

fn list(points: impl IntoIterator<Item = (f64, impl Into<Value>)>) -> Value {
    let keys: Vec<_> =
        points.into_iter().map(|(t, value)| json!({ "time": t, "value": value.into() })).collect();
    json!({ "list": keys })
}

pub(super) fn of(layer: &Layer, pulse: &Pulse, cells: &[String], notes: &mut Notes<'_>) -> Vec<Value> {
    let emitter = &layer.emitter;
    let (place, mut angle) = spawn(layer, pulse, notes);
    // Pixi has no negative speeds, so the heading is turned round instead.
    let is_reversed = !Motion::Gravity.is_used_by(emitter) && curve::mean(|t| emitter.speed.mean_at(t)) < 0.0;
    if is_reversed {
        angle = angle.map(|angle| angle + 180.0);
    }
    let mut all = vec![alpha(emitter), color(emitter), scale(layer, notes)];
    profile::note_average_colors(emitter, notes);
    all.extend(rotation(emitter, angle, notes));
    all.extend(movement(emitter, &emitter.speed.scaled(if is_reversed { -1.0 } else { 1.0 }), notes));
    if emitter.look.blend != Blend::Alpha {
        all.push(behavior("blendMode", json!({ "blendMode": emitter.look.blend.name() })));
    }
    all.push(texture(layer, cells, notes));
    all.extend(place);
    all
}

fn alpha(emitter: &Emitter) -> Value {
    let profile = Profile::of(&emitter.alpha);
    if profile.is_level() {
        return behavior("alphaStatic", json!({ "alpha": profile.peak().min(1.0) }));
    }
    behavior(
        "alpha",
        json!({ "alpha": list(profile.points.into_iter().map(|(t, alpha)| (t, alpha.clamp(0.0, 1.0)))) }),
    )
}

fn color(emitter: &Emitter) -> Value {
    let points = profile::gradient_points(&emitter.color.mean());
    let keys: Vec<_> = points.into_iter().map(|(t, rgb)| (t, Rgb::from_unit(rgb).to_string())).collect();
    if keys.iter().all(|key| key.1 == keys[0].1) {
        return behavior("colorStatic", json!({ "color": keys[0].1 }));
    }
    behavior("color", json!({ "color": list(keys) }))
}

/// A profile as Pixi has it: a list for the greatest draw and the least multiplier, or else a fixed range.
fn ramp(profile: &Profile, key: &str, kind: &str, value: impl Fn(f64) -> f64) -> Value {
    let (least, most) = (profile.spread.min().max(0.0), profile.spread.max());
    let points: Vec<_> = profile.points.iter().map(|&(t, mean)| (t, value(mean * most))).collect();
    if points.iter().all(|point| round_to_significant(point.1) == round_to_significant(points[0].1)) {
        return behavior(
            &format!("{kind}Static"),
            json!({ "min": value(profile.peak() * least), "max": points[0].1 }),
        );
    }
    behavior(kind, json!({ key: list(points), "minMult": (least / most).max(0.001) }))
}

fn scale(layer: &Layer, notes: &mut Notes<'_>) -> Value {
    ramp(&Profile::noted(&layer.emitter.size, "size", notes), "scale", "scale", |size| {
        size.max(0.0) / layer.sprite.width()
    })
}

/// One angle is both the heading and the sprite's rotation at birth.
fn rotation(emitter: &Emitter, heading: Range, notes: &mut Notes<'_>) -> Vec<Value> {
    let (birth, spin) = profile::turning(emitter, notes);
    let is_aligned = emitter.align != Align::None;
    let is_still = emitter.speed.is_zero() && !is_aligned;
    let is_tumbled = birth.max() - birth.min() > 90.0;
    notes.dropped_if(
        is_aligned && birth != 0.0.into(),
        "rotation",
        "an aligned sprite points exactly along its heading",
    );
    let stand_in = if is_tumbled {
        "a sprite's start angle is its heading"
    } else {
        "every sprite has the average start angle"
    };
    notes.approximated_if(!is_aligned && !is_still && !birth.is_fixed(), "rotation", stand_in);
    let is_pointed = emitter.align == Align::Velocity && Motion::Gravity.is_used_by(emitter);
    notes.dropped_if(
        is_pointed && spin != 0.0.into(),
        "spin",
        "a falling sprite points exactly along its velocity",
    );
    notes.approximated_if(
        emitter.align == Align::Velocity && !emitter.steer.is_zero(),
        "align",
        "sprites point along their heading",
    );

    let (start, spin) = (mirrored(if is_still { birth } else { heading }), mirrored(spin));
    let config = json!({ "minStart": start.from, "maxStart": start.to, "minSpeed": spin.from, "maxSpeed": spin.to, "accel": 0 });
    let upright = (!is_aligned && !is_still && !is_tumbled)
        .then(|| behavior("noRotation", json!({ "rotation": -birth.mean() })));
    std::iter::once(behavior("rotation", config)).chain(upright).collect()
}

/// Whether steering always leads onward, the same for all, so that a `movePath` can trace it.
pub(super) fn is_path(emitter: &Emitter) -> bool {
    let (steer, is_onward) = (&emitter.steer, emitter.speed.bounds().min() >= 0.0);
    is_onward && curve::moments().all(|t| steer.at(t).is_fixed() && steer.mean_at(t).abs() < 85.0)
}

fn movement(emitter: &Emitter, speed: &Track, notes: &mut Notes<'_>) -> Option<Value> {
    if Motion::Gravity.is_used_by(emitter) {
        let config = json!({
            "accel": { "x": emitter.gravity.x.mean(), "y": -emitter.gravity.y.mean() },
            "minStart": speed.at(0.0).min(),
            "maxStart": speed.at(0.0).max(),
            "maxSpeed": emitter.max_speed.map_or(0.0, |most| most.max(CRAWL)),
            "rotate": emitter.align == Align::Velocity,
        });
        return Some(behavior("moveAcceleration", config));
    }
    if speed.is_zero() {
        return None;
    }
    let is_timed = |motion: Motion| {
        motion.is_used_by(emitter) && !(emitter.life.is_fixed() && emitter.drag.at(0.5).is_fixed())
    };
    notes.approximated_if(
        is_timed(Motion::Drag),
        "drag",
        "the result is exact only for the average particle",
    );
    notes.approximated_if(
        is_timed(Motion::VelocityDelay),
        "velocity_delay",
        "the result is exact only for the average particle",
    );
    let steer = |t: f64| emitter.steer.mean_at(t).to_radians();
    let mut onward = speed.clone();
    if Motion::used_by(emitter).count() > 1 {
        profile::modulate(&mut onward, |t| profile::slowing(emitter, t) * steer(t).cos());
    }
    let profile = Profile::noted(&onward, "speed", notes);
    if emitter.steer.is_zero() && profile.is_level() {
        let range = profile::range_at(&onward, 0.0);
        return Some(behavior("moveSpeedStatic", json!({ "min": range.min(), "max": range.max() })));
    }
    notes.approximated_if(onward.bounds().min() < 0.0, "speed", "a speed that changes cannot be negative");
    if emitter.steer.is_zero() {
        return Some(ramp(&profile, "speed", "moveSpeed", |speed| speed.max(CRAWL)));
    }
    notes.approximated("steer", "every particle follows the path of the average one");
    let most = profile.spread.max();
    // A list of two equal values is an error in Pixi.
    let speeds = profile.points.iter().map(|&(t, speed)| (t, speed * most + t * CRAWL));
    let distance = |t: f64| curve::mean(|share| onward.mean_at(share * t)) * t * emitter.life.mean();
    let slopes = curve::trace_one(&[], |t| -steer(t).tan());
    let (mut path, mut slope) = ("0".to_owned(), 0.0);
    for span in slopes.windows(2) {
        // Each term bends the line at one distance.
        let (x, next) = (round_to_significant(distance(span[0].0)), f64::midpoint(span[0].1, span[1].1));
        _ = write!(path, "+({})*max(0,x-{x})", round_to_significant(next - slope));
        slope = next;
    }
    Some(behavior(
        "movePath",
        json!({ "path": path, "speed": list(speeds), "minMult": profile.spread.min() / most }),
    ))
}

fn texture(layer: &Layer, cells: &[String], notes: &mut Notes<'_>) -> Value {
    if layer.picks_cell() {
        return behavior("textureRandom", json!({ "textures": cells }));
    }
    let frame_order: Vec<_> = layer.frame_order(notes).into_iter().map(|cell| &cells[cell]).collect();
    match frame_order[..] {
        [only] => behavior("textureSingle", json!({ "texture": only })),
        _ => behavior(
            "animatedSingle",
            json!({ "anim": { "framerate": -1, "loop": false, "textures": frame_order } }),
        ),
    }
}

/// The behaviour that places births, and the headings that go with it.
fn spawn(layer: &Layer, pulse: &Pulse, notes: &mut Notes<'_>) -> (Option<Value>, Range) {
    let (launch, form) = (&layer.launch, &layer.emitter.shape);
    let shape = |kind: &str, data: Value| Some(behavior("spawnShape", json!({ "type": kind, "data": data })));
    let chain = |points: &mut dyn Iterator<Item = [f64; 2]>| {
        shape("polygonalChain", points.map(|[x, y]| json!({ "x": x, "y": -y })).collect())
    };
    if let Some(fan) = fan(launch, pulse) {
        return (Some(fan), launch.angle);
    }
    launch.note_random_order(notes);
    let is_plain = form.heading == Heading::Angle && form.spacing == Spacing::Random && form.rotation == 0.0;
    match (&form.kind, &launch.area) {
        (ShapeKind::Path(path), Area::Points { points, .. }) if is_plain => {
            let angle = launch.angle.map(|angle| angle + degrees(points[0].out));
            return (chain(&mut path.points.iter().map(|point| [point.x, point.y * form.squash])), angle);
        }
        (_, &Area::Box { size, rotation }) if size.y == 0.0 && size.x > 0.0 && rotation != 0.0 => {
            let end = heading(rotation) * size.x / 2.0;
            return (chain(&mut [-end, end].into_iter().map(|end| [end.x, end.y])), launch.angle);
        }
        _ => {}
    }
    if let Some(Launch { area: Area::Ring { radii, squash, is_dense, .. }, angle, is_relative, .. }) =
        launch.as_ring()
        && (squash - 1.0).abs() < 0.1
        && (matches!(launch.area, Area::Ring { .. }) || (is_relative && travels_far(layer)))
    {
        let is_exact = matches!(launch.area, Area::Ring { .. })
            && squash == 1.0
            && (is_dense || radii.min() >= 0.9 * radii.max());
        notes.approximated_if(!is_exact, "shape", "the shape becomes a ring with the same spread");
        let radius = |share: f64| (radii.min().powi(2) * (1.0 - share) + radii.max().powi(2) * share).sqrt();
        let even = if is_dense { radii } else { profile::range_like(curve::moments().map(radius)) };
        let [inner, outer] = [even.min(), even.max()].map(|radius| radius * squash.sqrt());
        let data =
            json!({ "x": 0, "y": 0, "radius": outer, "innerRadius": inner, "affectRotation": is_relative });
        return (shape("torus", data), angle);
    }
    if !matches!(launch.area, Area::Box { rotation: 0.0, .. }) {
        notes.approximated(
            "shape",
            "particles spawn at fixed points of the shape, all with one range of directions",
        );
        // A chain of no length is never chosen, so each point is a very short one.
        let dot = |point: &SpawnPoint| {
            [0.0, 0.1].map(|more| json!({ "x": point.place.x + more, "y": -point.place.y }))
        };
        let points = launch.points();
        let dots: Vec<_> = points.iter().step_by(points.len().div_ceil(MAX_DOTS)).map(dot).collect();
        return (shape("polygonalChain", json!(dots)), launch.absolute(&points));
    }
    let plain = launch.plain(notes);
    let corner = plain.centre + plain.size * glam::DVec2::new(-0.5, 0.5);
    let rect = json!({ "x": corner.x, "y": -corner.y, "w": plain.size.x, "h": plain.size.y });
    (shape("rect", rect).filter(|_| corner.length() + plain.size.length() > 0.0), plain.angle)
}

/// Whether particles go far enough for their headings to matter more than the shape's outline.
fn travels_far(layer: &Layer) -> bool {
    let (emitter, points) = (&layer.emitter, layer.launch.points());
    let flown =
        curve::mean(|t| emitter.speed.mean_at(t).abs() * profile::slowing(emitter, t)) * emitter.life.mean();
    flown > 0.4 * points.iter().map(|point| point.place.length()).sum::<f64>() / points.len() as f64
}

/// `spawnBurst`, if each of a burst heads straight out, one step further round than the last.
fn fan(launch: &Launch, pulse: &Pulse) -> Option<Value> {
    let Area::Points { points, in_order: true } = &launch.area else { return None };
    let [first, second, ..] = points[..] else { return None };
    let (start, distance) = (degrees(first.out), first.place.length());
    let step = degrees(second.out) - start;
    let is_fan = points.iter().enumerate().all(|(index, point)| {
        let out = heading(start + step * index as f64);
        point.out.distance(out) < 0.01 && point.place.distance(out * distance) < 0.5
    });
    let is_whole = matches!(pulse.kind, PulseKind::Bursts { .. }) && pulse.amount() == points.len() as f64;
    (is_fan && is_whole)
        .then(|| behavior("spawnBurst", json!({ "start": -start, "spacing": -step, "distance": distance })))
}
