//! Short ways to make and look at effects.

use sparkloom_core::{DrawList, Effect, Images, Particle, Plan, Player};

/// One particle at time 0.
pub(crate) const ONE: &str = r#""emission": { "bursts": [{ "count": 1 }] }"#;

/// An effect from the fields of its file, less the version.
pub(crate) fn effect(fields: &str) -> Effect {
    Effect::from_json(format!(r#"{{ "version": 1, {fields} }}"#))
        .unwrap_or_else(|error| panic!("{error}"))
        .effect
}

pub(crate) fn plan(fields: &str) -> Plan {
    Plan::new(&effect(fields), &Images::default()).unwrap()
}

/// A plan of one emitter. `around` holds the effect's other fields.
pub(crate) fn emitter_in(emitter: &str, around: &str) -> Plan {
    plan(&format!(r#""emitters": [{{ {emitter} }}], {around}"#))
}

pub(crate) fn emitter(fields: &str) -> Plan {
    emitter_in(fields, "")
}

pub(crate) fn played(plan: &Plan, time: f64) -> Player {
    let mut player = Player::new(plan);
    player.advance_to(time);
    player
}

pub(crate) fn at(plan: &Plan, time: f64) -> Vec<Particle> {
    played(plan, time).particles().collect()
}

pub(crate) fn of(player: &Player, emitter: usize) -> Vec<Particle> {
    player.particles().filter(|particle| particle.emitter == emitter).collect()
}

/// The only particle of an emitter with these fields and a life of ten seconds.
pub(crate) fn single_in(fields: &str, around: &str, time: f64) -> Particle {
    let life = if fields.contains(r#""life""#) { "" } else { r#""life": 10,"# };
    let particles = at(&emitter_in(&format!("{ONE}, {life} {fields}"), around), time);
    assert_eq!(particles.len(), 1);
    particles[0]
}

pub(crate) fn single(fields: &str, time: f64) -> Particle {
    single_in(fields, "", time)
}

/// 4000 particles at their birth.
pub(crate) fn crowd_in(fields: &str, around: &str) -> Vec<Particle> {
    at(&emitter_in(&format!(r#""emission": {{ "bursts": [{{ "count": 4000 }}] }}, {fields}"#), around), 0.0)
}

pub(crate) fn crowd(fields: &str) -> Vec<Particle> {
    crowd_in(fields, "")
}

pub(crate) fn drawn(player: &Player) -> DrawList {
    let mut list = DrawList::default();
    player.draw(&mut list);
    list
}

pub(crate) fn length(vector: [f32; 3]) -> f32 {
    vector.iter().map(|x| x * x).sum::<f32>().sqrt()
}

pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    length([0, 1, 2].map(|axis| a[axis] - b[axis]))
}

pub(crate) fn mean(particles: &[Particle], value: impl Fn(&Particle) -> f32) -> f32 {
    (particles.iter().map(|particle| f64::from(value(particle))).sum::<f64>() / particles.len() as f64) as f32
}

/// The share of particles that pass a test.
pub(crate) fn share(particles: &[Particle], test: impl Fn(&Particle) -> bool) -> f32 {
    mean(particles, |particle| f32::from(u8::from(test(particle))))
}

#[track_caller]
pub(crate) fn near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// Compares as many leading numbers as are expected.
#[track_caller]
pub(crate) fn near_all(found: &[f32], expected: &[f32], tolerance: f32) {
    let agrees = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(agrees && found.len() >= expected.len(), "{found:?} is not within {tolerance} of {expected:?}");
}
