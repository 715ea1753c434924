//! Cases whose answers are known without the CPU's simulation.

use sparkloom_core::Particle;

use super::twins::Twins;
use crate::stage::effect;

/// The particles of one emitter, given as the inside of its object, and what surrounds it.
fn particles(emitter: &str, around: &str, time: f64) -> Vec<Particle> {
    let mut twins = Twins::new(&effect(&format!(r#"{around} "emitters": [{{ {emitter} }}]"#)));
    assert_eq!(twins.fallbacks, [""; 0]);
    twins.at(time).particles()
}

fn single(emitter: &str, around: &str, time: f64) -> Particle {
    let emitter = format!(r#""emission": {{ "bursts": [{{ "count": 1 }}] }}, "life": 10, {emitter}"#);
    let [particle] = particles(&emitter, around, time)[..] else { panic!("there is not just one particle") };
    particle
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32]) {
    let is_close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.01);
    assert!(is_close, "found {found:?}, expected {expected:?}");
}

#[test]
fn gravity_gives_the_parabola() {
    let particle = single(r#""angle": 0, "speed": 30, "gravity": [0, -100]"#, "", 2.0);
    assert_close(&particle.position, &[60.0, -200.0, 0.0]);
    assert_close(&particle.velocity, &[30.0, -200.0, 0.0]);
}

#[test]
fn drag_is_exponential() {
    let particle = single(r#""angle": 90, "speed": 100, "drag": 2"#, "", 1.0);
    let left = (-2.0_f32).exp();
    assert_close(&[particle.position[1], particle.velocity[1]], &[50.0 * (1.0 - left), 100.0 * left]);
}

#[test]
fn a_full_bounce_comes_back_to_its_height() {
    let floor = r#""colliders": [{ "type": "plane", "position": [0, -40], "bounce": 1 }],"#;
    let particle = single(r#""speed": 0, "gravity": [0, -100]"#, floor, 2.0 * 0.8_f64.sqrt());
    assert_close(&particle.position, &[0.0; 3]);
}

#[test]
fn a_rate_gives_its_births_exact_ages_and_ids_in_order() {
    let found = particles(r#""emission": { "rate": 600 }, "life": 0.5, "angle": 0, "speed": 600"#, "", 2.0);
    assert!(found.iter().map(|particle| particle.id).eq(900..1200));
    for particle in found {
        assert_close(&[particle.position[0]], &[(1199 - particle.id) as f32]);
    }
}

#[test]
fn tracks_follow_their_eases() {
    let tracks = r##""size": { "start": 10, "end": 50, "ease": "in" }, "spin": 20,
        "color": { "start": "#ff0000", "end": "#0000ff" }, "alpha": { "curve": [[0, 0], [0.5, 1], [1, 0]] }"##;
    let particle = single(tracks, "", 2.5);
    assert_close(&[particle.size[0], particle.rotation], &[12.5, 50.0]);
    assert_close(&particle.color, &[0.75, 0.0, 0.25, 0.5]);
}
