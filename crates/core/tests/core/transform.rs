//! Folding, scaling, flipping and merging whole effects. The simulation of the original is the judge.

use serde_json::{Value, json};
use sparkloom_core::model::{Point, Range, Space, Vector};
use sparkloom_core::transform::{Scale, flip, fold, merge};
use sparkloom_core::{Effect, Images, Particle, Plan, Player};

fn effect(mut parts: Value) -> Effect {
    parts["version"] = 1.into();
    Effect::from_json(parts.to_string()).unwrap().effect
}

/// The particles at a time, of an effect that moves right at `speed`.
fn particles(effect: &Effect, time: f64, speed: f64) -> Vec<Particle> {
    let mut player = Player::new(&Plan::new(effect, &Images::default()).unwrap());
    player.set_velocity([speed, 0.0, 0.0]);
    player.advance_to(time);
    player.particles().collect()
}

fn numbers(particle: &Particle) -> Vec<f32> {
    let (sin, cos) = particle.rotation.to_radians().sin_cos();
    [&particle.position[..], &particle.size, &particle.color, &[particle.life, sin, cos]].concat()
}

#[track_caller]
fn assert_alike(actual: &[Particle], expected: &[Particle], what: &str) {
    assert!(!expected.is_empty() && actual.len() == expected.len(), "{what}: {} particles", actual.len());
    for (actual, expected) in actual.iter().map(numbers).zip(expected.iter().map(numbers)) {
        let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= 0.005 + 1e-4 * b.abs();
        assert!(actual.iter().zip(&expected).all(is_near), "{what}: {actual:?} is not {expected:?}");
    }
}

/// An emitter with something for each input to scale, and three that it spawns in or that share its inputs.
fn scalable() -> Value {
    json!({
        "space": "3d",
        "emitters": [
            {
                "name": "a", "life": [0.5, 1], "speed": [1, 2], "size": 0.2, "height": 0.1, "alpha": 0.4,
                "color": "#80c0ff", "scatter": [1, 2, 3], "gravity": [1, -2, 3],
                "emission": { "rate": 20, "per_distance": 3, "bursts": [{ "count": 4 }] },
                "children": [{ "on": "birth", "emitter": "b", "count": 2 }, { "on": "life", "emitter": "c", "rate": 10 }]
            },
            { "name": "b", "speed": 1, "size": 0.1 },
            { "name": "c", "speed": 1, "size": 0.1 },
            { "name": "d", "pattern": { "type": "flock", "count": 3, "radius": 2, "wingspan": 0.3 } }
        ],
        "forces": [{ "type": "wind", "velocity": [3, 0, 0] }]
    })
}

#[test]
fn folded_inputs_play_as_live_ones_do() {
    let plain = particles(&effect(scalable()), 0.8, 4.0);
    for scaled in ["rate", "bursts", "life", "speed", "size", "alpha", "intensity", "gravity", "forces"] {
        for affects in [json!(["a", "b", "c", "d"]), json!(["a"]), json!(["b", "c"])] {
            let mut parts = scalable();
            parts["inputs"] = json!([
                { "type": "number", "name": "n", "value": 2, "scales": [scaled, scaled], "affects": affects },
                { "type": "color", "name": "tint", "value": "#ff8040", "affects": ["a"] }
            ]);
            let live = effect(parts);
            let (folded, expected) = (fold(&live), particles(&live, 0.8, 4.0));
            assert_eq!(folded.inputs.len(), usize::from(scaled == "forces"));
            assert!(!plain.iter().map(numbers).eq(expected.iter().map(numbers)));
            assert_alike(&particles(&folded, 0.8, 4.0), &expected, &format!("{scaled} of {affects}"));
        }
    }
}

#[test]
fn inputs_reach_distance_depth_and_sub_emitters() {
    let mut parts = scalable();
    let scales = ["rate", "bursts", "gravity", "intensity"];
    parts["inputs"] = json!([{ "type": "number", "name": "n", "value": 0.1, "scales": scales }]);
    let emitter = &fold(&effect(parts)).emitters[0];
    assert!((emitter.emission.per_distance - 0.3).abs() < 1e-12);
    assert!((emitter.gravity.z.mean() - 0.3).abs() < 1e-12);
    assert_eq!(emitter.intensity.mean_at(0.0), 0.1);
    assert_eq!(emitter.children[1].rate, Range::fixed(1.0));
    // A fifth of a particle is one particle, one time in five.
    assert_eq!((emitter.children[0].count, emitter.children[0].chance), (Range::fixed(1.0), 0.2));
    assert_eq!(
        (emitter.emission.bursts[0].count, emitter.emission.bursts[0].chance),
        (Range::fixed(1.0), 0.4)
    );
}

#[test]
fn folded_groups_play_as_live_ones_do() {
    let live = effect(json!({
        "groups": [
            { "name": "outer", "position": [30, -10], "rotation": 40, "scale": 2, "delay": 0.1 },
            { "name": "inner", "parent": "outer", "position": [5, 8], "rotation": -15, "scale": 0.75, "delay": 0.05 }
        ],
        "emitters": [
            {
                "name": "a", "group": "inner", "position": [12, 3], "shape": { "type": "box", "size": [20, 8] },
                "angle": [10, 50], "speed": 40, "gravity": [0, -30], "rotation": { "start": 20, "scale": 2 },
                "orbit": { "radius": 9, "angle": 30 },
                "emission": { "rate": 20, "per_distance": 0.13 }, "children": [{ "on": "birth", "emitter": "b" }]
            },
            { "name": "b", "group": "inner", "position": [4, 1], "angle": 0, "speed": 10 }
        ]
    }));
    let folded = fold(&live);
    assert!(folded.groups.is_empty());
    assert_alike(&particles(&folded, 0.8, 100.0), &particles(&live, 0.8, 100.0), "groups");
}

#[test]
fn a_tipped_group_moves_its_emitters_and_leaves_their_looks() {
    let live = effect(json!({
        "space": "3d",
        "groups": [{ "name": "g", "tilt": 30, "yaw": 70, "scale": 3 }],
        "emitters": [{ "group": "g", "position": [1, 2, 3], "emission": { "rate": 9 }, "look": { "soft": 0.5 } }]
    }));
    let folded = fold(&live);
    assert_eq!(folded.emitters[0].look, live.emitters[0].look);
    assert_alike(&particles(&folded, 0.5, 0.0), &particles(&live, 0.5, 0.0), "tipped");
}

/// Nothing in it is random, so each particle can be compared with its counterpart.
fn obstacle_course() -> Effect {
    effect(json!({
        "groups": [{ "name": "g", "position": [5, 20], "rotation": 10 }],
        "emitters": [{ "group": "g", "emission": { "rate": 10 }, "life": 3, "angle": 30, "speed": 90, "gravity": [0, -200] }],
        "forces": [
            { "type": "wind", "velocity": [10, 25], "grip": 0.5 },
            { "type": "attractor", "position": [40, 60], "strength": 50 },
            { "type": "vortex", "position": [60, 10], "speed": 0.01, "scale": 900 }
        ],
        "colliders": [{ "type": "plane", "position": [0, -15], "normal": [0.2, 1] }],
        "kill_bounds": { "position": [0, 30], "size": [260, 200] }
    }))
}

#[test]
fn a_flipped_effect_is_a_mirror_image() {
    let original = obstacle_course();
    let mut flipped = original.clone();
    flip(&mut flipped);
    let mut expected = particles(&original, 2.0, 0.0);
    for particle in &mut expected {
        particle.position[1] *= -1.0;
        particle.rotation *= -1.0;
    }
    assert_alike(&particles(&flipped, 2.0, 0.0), &expected, "flipped");
    flip(&mut flipped);
    assert_eq!(flipped, original);
}

#[test]
fn a_scaled_effect_is_the_same_but_larger() {
    let original = obstacle_course();
    let mut scaled = original.clone();
    Scale::size(4.0).apply_to_effect(&mut scaled);
    let mut expected = particles(&original, 0.8, 0.0);
    for particle in &mut expected {
        particle.position = particle.position.map(|x| x * 4.0);
        particle.size = particle.size.map(|x| x * 4.0);
    }
    assert_alike(&particles(&scaled, 0.8, 0.0), &expected, "scaled");
}

#[test]
fn merged_parts_keep_apart_and_take_on_the_space() {
    let input = |name: &str| json!({ "type": "number", "name": name });
    let mut both = effect(json!({
        "space": "3d", "inputs": [input("n")], "groups": [{ "name": "g" }],
        "emitters": [{ "name": "a" }], "forces": [{ "type": "wind" }]
    }));
    let other = effect(json!({
        "inputs": [input("n"), input("n 2")], "groups": [{ "name": "g", "position": [100, 0] }],
        "emitters": [{ "name": "a", "group": "g" }], "forces": [{ "type": "wind" }]
    }));
    merge(&mut both, other);
    both.check().unwrap();
    let added = &both.emitters[1];
    assert_eq!((both.space, added.name.as_str(), added.group.as_deref()), (Space::Deep, "a 2", Some("g 2")));
    assert_ne!(added.effective_seed(), both.emitters[0].effective_seed());
    assert_eq!(both.groups[1].position, Vector::xy(1.0, 0.0));
    assert_eq!(both.forces[1].name, "wind 2");
    assert_eq!(both.forces[1].affects, Some(vec!["a 2".to_owned()]));
    assert!(both.inputs.iter().map(|input| &input.name).eq(["n", "n 3", "n 2"]));
}

#[test]
fn a_merged_beam_follows_its_renamed_point_input() {
    let laser = sparkloom_core::presets::find("laser").unwrap().effect();
    let mut both = laser.clone();
    merge(&mut both, laser);
    let ends = both.emitters.iter().filter_map(|emitter| Some(emitter.beam.clone()?.to));
    assert!(ends.eq(["target", "target", "target 2", "target 2"].map(|name| Point::Input(name.to_owned()))));
}
