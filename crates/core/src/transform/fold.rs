//! Writing an effect's groups and inputs into its emitters, for a target that has neither.
//!
//! The numbers are those that the simulation works with, a [`Placement`] and a set of [`Factors`] for each
//! emitter. This module only says which of the emitter's fields each of them lands in.

use glam::Vec3;

use super::{EmitterInputs, Factors, InputValue, Placement, Scale};
use crate::limits;
use crate::model::{
    Align, Child, Effect, Emitter, Heading, InputKind, Look, PatternKind, RandomVector, Range, Rgb, Scaled,
    ShapeKind, Space, Track, Trigger, Vector,
};

/// An effect with no groups, which plays as this one does until a game sets an input.
///
/// Some of a group has no field to go in. Its tilt and yaw only move an emitter. Its rotation does not turn a
/// `scatter` or a pattern, or tip a squashed orbit, and is right only on average for an angle with a `curve` or a
/// random `scale`. Its position is left out of a sub-emitter's, which is an offset from the parent.
///
/// Keys, paths and sub-effects have no place in it, so a caller takes those out first. What has a `group` of its own, such
/// as a force, must go too.
///
/// Only points remain, and inputs that scale forces, which then scale nothing else. Emitters share a force, so no one strength
/// could stand for it.
pub fn fold(effect: &Effect) -> Effect {
    let values: Vec<_> = effect.inputs.iter().map(InputValue::initial).collect();
    let factors_of = |emitter: &Emitter| EmitterInputs::new(effect, emitter).apply_to(Factors::ONE, &values);
    let mut folded = Effect { groups: Vec::new(), ..effect.clone() };
    for emitter in &mut folded.emitters {
        // The groups' tint is among these, so they are found while the emitter still has its group.
        let factors = factors_of(emitter);
        if emitter.group.is_some() {
            let is_sub_emitter = effect.has_parents(emitter);
            place(emitter, &Placement::at_rest(effect, emitter), effect.space, is_sub_emitter);
        }
        multiply(emitter, &factors);
        // The inputs of the emitter that particles spawn in decide how many do, not those of their parent.
        for link in &mut emitter.children {
            if let Some(index) = effect.emitter_index(&link.emitter) {
                multiply_link(link, &factors_of(&effect.emitters[index]));
            }
        }
    }
    folded.inputs.retain_mut(|input| match &mut input.kind {
        InputKind::Number(number) => {
            number.scales.retain(|&scaled| scaled == Scaled::Forces);
            !number.scales.is_empty()
        }
        InputKind::Color(_) => false,
        InputKind::Point(_) => true,
    });
    folded
}

/// Multiplies each channel of an emitter's colours.
pub fn tint(emitter: &mut Emitter, factors: [f64; 3]) {
    let tracks = emitter.second_color.iter_mut().chain([&mut emitter.color]);
    for color in tracks.flat_map(|track| &mut track.keys).flat_map(|key| key.1.colors_mut()) {
        let own = color.to_unit();
        *color = Rgb::from_unit([0, 1, 2].map(|channel| own[channel] * factors[channel]));
    }
}

fn place(emitter: &mut Emitter, placement: &Placement, space: Space, is_sub_emitter: bool) {
    // These lengths are measured from the camera and the scene, which no group scales.
    let Look { soft, near_fade, camera_offset, .. } = emitter.look;
    Scale::size(placement.scale).apply(emitter);
    (emitter.look.soft, emitter.look.near_fade, emitter.look.camera_offset) =
        (soft, near_fade, camera_offset);
    emitter.group = None;
    emitter.position = to_decimal_vector(if is_sub_emitter { placement.offset } else { placement.position });
    emitter.emission.delay += placement.delay;

    let degrees = placement.rotation;
    emitter.shape.rotation += degrees;
    if emitter.shape.heading == Heading::Angle || emitter.shape.kind == ShapeKind::Point {
        emitter.angle = emitter.angle.map(|angle| angle + degrees);
    }
    if space == Space::Flat {
        if emitter.align == Align::None {
            turn(&mut emitter.rotation, degrees);
        }
        if let Some(orbit) = &mut emitter.orbit {
            turn(&mut orbit.angle, degrees);
        }
    }
}

/// Adds to a track's value. Its `scale` and `curve` multiply what is added, so that is divided by their average.
fn turn(angle: &mut Track, degrees: f64) {
    let multiplier =
        Track { start: Range::fixed(1.0), end: None, change: Range::fixed(0.0), ..angle.clone() };
    let average = [0.125, 0.375, 0.625, 0.875].map(|t| multiplier.mean_at(t)).iter().sum::<f64>() / 4.0;
    if average.abs() > 1e-3 {
        for range in angle.end.iter_mut().chain([&mut angle.start]) {
            *range = range.map(|angle| angle + degrees / average);
        }
    }
}

fn multiply(emitter: &mut Emitter, factors: &Factors) {
    // Every field is listed, so that a new factor does not compile until it is folded.
    let Factors { rate, bursts, life, speed, size, alpha, intensity, gravity, forces: _, tint: color } =
        *factors;
    let emission = &mut emitter.emission;
    emission.rate = emission.rate.scaled(to_decimal(rate));
    emission.per_distance *= to_decimal(rate);
    for burst in &mut emission.bursts {
        if bursts != 1.0 && times(burst.count, bursts).mean() < 1.0 {
            // Rounding would leave none at all, or far too many.
            multiply_by_chance(&mut burst.count, &mut burst.chance, bursts);
        } else {
            burst.count = times(burst.count, bursts);
        }
    }
    emitter.life = times(emitter.life, life).map(|life| life.clamp(0.001, limits::SECONDS));
    emitter.speed = emitter.speed.scaled(to_decimal(speed));
    multiply_vector(&mut emitter.scatter, speed);
    multiply_vector(&mut emitter.gravity, gravity);
    for track in emitter.height.iter_mut().chain([&mut emitter.size]) {
        *track = track.scaled(to_decimal(size));
    }
    if let Some(PatternKind::Flock(flock)) = emitter.pattern.as_mut().map(|pattern| &mut pattern.kind) {
        flock.wingspan *= to_decimal(size);
    }
    // These go into `scale`, as the tracks' own ends have limits that a product may pass.
    emitter.alpha.scale = times(emitter.alpha.scale, alpha);
    emitter.intensity.scale = times(emitter.intensity.scale, intensity);
    tint(emitter, to_decimal_vector(color).to_array());
}

fn multiply_link(link: &mut Child, factors: &Factors) {
    if link.on == Trigger::Life {
        link.rate = times(link.rate, factors.rate);
    } else if factors.bursts != 1.0 {
        multiply_by_chance(&mut link.count, &mut link.chance, factors.bursts);
    }
}

/// A count is whole. The simulation rounds a fraction by chance, so a lower `chance` keeps the average.
fn multiply_by_chance(count: &mut Range, chance: &mut f64, factor: f32) {
    let exact = times(count.map(f64::round), factor);
    *count = exact.map(f64::ceil);
    *chance *= exact.mean() / count.mean().max(f64::MIN_POSITIVE);
}

fn multiply_vector(vector: &mut RandomVector, factor: f32) {
    for axis in [&mut vector.x, &mut vector.y, &mut vector.z] {
        *axis = times(*axis, factor);
    }
}

fn times(range: Range, factor: f32) -> Range {
    range.map(|end| end * to_decimal(factor))
}

/// The shortest decimal that reads back as this number: 0.1, where a plain cast gives 0.10000000149.
fn to_decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::from(number))
}

fn to_decimal_vector(vector: Vec3) -> Vector {
    Vector::new(to_decimal(vector.x), to_decimal(vector.y), to_decimal(vector.z))
}
