//! The shaders against their twins on the CPU.

use sparkloom_core::model::{Animation, ColliderKind, ParticleGeometry, ShapeKind, Space, Track};
use sparkloom_core::param::{SlotMut, walk_mut};
use sparkloom_core::{Effect, Pose, presets};

use super::drawing::assert_looks_the_same;
use super::twins::{STRAYS, Twins, differences};
use crate::stage::effect;
use sparkloom_testing::RandomEffects;

const SPACES: [&str; 2] = ["2d", "3d"];
const STREAM: &str =
    r#""emission": { "rate": 300, "bursts": [{ "time": 0.11, "count": 37 }] }, "life": [0.5, 1]"#;

/// A stream with these fields, among these surroundings, agrees in both spaces.
#[track_caller]
fn assert_stream_agrees(emitter: &str, around: &str) {
    for space in SPACES {
        let fields = format!(r#""space": "{space}", {around} "emitters": [{{ {STREAM}, {emitter} }}]"#);
        assert!(Twins::new(&effect(&fields)).at(0.605).assert_agree(0.0, &fields) > 20, "{fields}");
    }
}

#[test]
fn every_shape_agrees_filled_and_on_its_edge_at_random_and_evenly() {
    let shapes = [
        r#""point""#,
        r#""line""#,
        r#""box", "size": [30, 50, 20]"#,
        r#""circle""#,
        r#""ring", "arc": [20, 200]"#,
        r#""ring", "dense_center": true"#,
        r#""polygon", "points": [[-50, -30], [0, 10], [55, -35], [5, 60]]"#,
        r#""path""#,
        r#""mask""#,
        r#""sphere""#,
        r#""cone", "radius": 10, "length": 40"#,
    ];
    let ways = [
        r#""heading": "outward""#,
        r#""heading": "relative", "edge": true, "rotation": 25, "tilt": 40, "squash": 0.5"#,
        r#""heading": "outward", "spacing": "even", "steps": 7"#,
    ];
    for (shape, way) in shapes.iter().flat_map(|shape| ways.map(|way| (shape, way))) {
        let emitter =
            format!(r#""shape": {{ "type": {shape}, {way} }}, "angle": [10, 80], "speed": 50, "spread": 15"#);
        assert_stream_agrees(&emitter, "");
    }
}

#[test]
fn every_force_agrees() {
    let forces = [
        r#""vortex", "position": [10, 20], "axis": [1, 2, 3], "speed": 0.2, "scale": 900, "hold": 0.5"#,
        r#""attractor", "position": [10, 40], "radius": 60, "falloff": "linear", "kill_radius": 8"#,
        r#""attractor", "position": [10, 40], "radius": 20, "falloff": "inverse-square""#,
        r#""attractor", "position": [10, 40], "radius": 50"#,
        r#""attractor", "position": [100, 400], "over_life": [[0, 0], [1, 2]]"#,
        r#""wind", "gust": 1, "period": 0.5, "grip": 4"#,
        r#""turbulence", "octaves": 3, "period": 1"#,
    ];
    for force in forces {
        let emitter = r#""angle": [0, 360], "yaw": [0, 90], "speed": [20, 90]"#;
        assert_stream_agrees(emitter, &format!(r#""forces": [{{ "type": {force} }}],"#));
    }
}

#[test]
fn every_collider_and_the_kill_bounds_agree() {
    let colliders = [
        r#""plane", "position": [0, -20], "normal": [0.2, 1], "friction": 0.4"#,
        r#""plane", "position": [0, -20], "life_loss": 0.3"#,
        r#""segment", "from": [-40, -30], "to": [30, -15], "radius": 4"#,
        r#""circle", "position": [5, -30], "radius": 15, "die": true"#,
        r#""sphere", "radius": 30, "container": true, "bounce": 0.8"#,
        r#""box", "position": [0, -35], "size": [50, 20, 50], "rotation": 20"#,
        r#""box", "size": [50, 40, 30], "container": true, "bounce": 0, "friction": 1"#,
    ];
    let emitter = r#""angle": [0, 360], "yaw": [0, 40], "speed": { "start": [50, 200], "end": 60 }, "gravity": [0, -300],
        "size": [2, 6], "body": { "mutual": false }"#;
    for collider in colliders {
        assert_stream_agrees(emitter, &format!(r#""colliders": [{{ "type": {collider} }}],"#));
    }
    assert_stream_agrees(emitter, r#""kill_bounds": { "size": [60, 90] },"#);
}

#[test]
fn particles_at_rest_point_the_same_way() {
    let motions = [
        r#""speed": 300, "drag": 100"#,
        r#""speed": 100, "velocity_delay": 2"#,
        r#""speed": 0, "velocity": { "y": { "value": 50, "curve": [[0, 1], [0.2, 0]] } }"#,
        r#""speed": 0, "velocity": { "y": { "value": -50, "curve": [[0.5, 0], [1, 1]] } }"#,
        r#""speed": 0, "gravity": [-30, -100]"#,
        r#""speed": 0, "orbit": { "radius": 50, "speed": 20 }"#,
        r#""speed": 0"#,
    ];
    for (motion, space) in motions.iter().flat_map(|motion| SPACES.map(|space| (motion, space))) {
        let emitter = format!(
            r#"{STREAM}, "angle": [20, 160], "align": "velocity", "size": 30, "height": 4, {motion}"#
        );
        let effect = effect(&format!(r#""space": "{space}", "emitters": [{{ {emitter} }}]"#));
        let mut twins = Twins::new(&effect);
        for time in [0.11, 0.605] {
            assert!(twins.at(time).assert_agree(0.0, motion) > 20);
            assert!(assert_looks_the_same(&mut twins, &effect, motion));
        }
    }
}

#[test]
fn smooth_curves_agree_with_and_without_tangents() {
    let curve = r#""curve": [[0, 0.2], [0.3, 1, "smooth"], [0.7, 0.4, "smooth"], [1, 0.6, "smooth"]]"#;
    for tangents in ["", r#", "tangents": [[0, 4], [-1, 2], [0.5, 0.5]]"#] {
        let emitter = format!(
            r#""speed": {{ "start": 90, {curve}{tangents} }}, "size": {{ "start": 20, {curve}{tangents} }}"#
        );
        assert_stream_agrees(&emitter, "");
    }
}

#[test]
fn forces_with_keys_agree() {
    let around = r#"
        "forces": [{ "type": "attractor", "animate": { "position": [[0, [-60, 0]], [0.5, [60, 30]]], "strength": [[0, 0], [0.4, 900]] } }],"#;
    assert_stream_agrees(r#""speed": [40, 120]"#, around);
}

#[test]
fn a_mirrored_effect_agrees() {
    for (space, follow) in SPACES.iter().flat_map(|space| [(space, false), (space, true)]) {
        let emitter = format!(
            r#"{STREAM}, "follow": {follow}, "position": [20, 0], "angle": [10, 50], "speed": 80, "gravity": [-40, -90],
            "rotation": {{ "start": 20, "end": 80 }}, "size": 30, "look": {{ "texture": "builtin:slash" }}"#
        );
        let effect = effect(&format!(r#""space": "{space}", "emitters": [{{ {emitter} }}]"#));
        let mut twins = Twins::new(&effect);
        twins.both(|player| player.set_mirrored(true));
        assert!(twins.at(0.605).assert_agree(0.0, &emitter) > 20);
        assert!(assert_looks_the_same(&mut twins, &effect, &emitter));
    }
}

fn strays(effect: &Effect) -> f32 {
    if effect.colliders.is_empty() { 0.0 } else { STRAYS }
}

#[test]
fn every_preset_agrees() {
    let mut simulated = 0;
    for preset in presets::ALL {
        let effect = preset.effect();
        let mut twins = Twins::new(&effect);
        for time in [0.0, 0.21, 1.5] {
            simulated += twins.at(time).assert_agree(strays(&effect), preset.name);
        }
    }
    assert!(simulated > 5000, "the GPU simulated only {simulated} particles");
}

/// A random effect with nothing that needs the CPU.
pub(super) fn random_effect(seed: u64, wildness: f64) -> Effect {
    let mut effect = RandomEffects::new(seed, 0.35, wildness).effect();
    for emitter in &mut effect.emitters {
        (emitter.pattern, emitter.trail, emitter.ribbon, emitter.capacity) = (None, None, None, None);
        (emitter.beam, emitter.life_hold, emitter.orientation, emitter.tumble) = (None, None, None, None);
        emitter.children.clear();
        let look = &mut emitter.look;
        (look.sorted, look.flip, look.outline) = (false, None, None);
        (look.geometry, look.distortion) = (ParticleGeometry::default(), Track::fixed(0.0));
        let maps = [
            look.mask.as_mut().map(|mask| &mut mask.uv),
            look.warp.as_mut().map(|warp| &mut warp.uv),
            look.dissolve.as_mut().map(|dissolve| &mut dissolve.uv),
        ];
        for uv in maps.into_iter().flatten().chain([&mut look.uv]).flatten() {
            (uv.scroll, uv.offset, uv.random_start) = ([0.0; 2], None, false);
        }
        emitter.body.iter_mut().for_each(|body| body.mutual = false);
        emitter.emission.per_distance = emitter.emission.per_distance.min(2.0);
    }
    strip_choreography(&mut effect);
    if seed.is_multiple_of(2) {
        effect.space = Space::Deep;
    }
    effect
}

/// Takes out the keys, paths and kinds of motion that only the CPU has. Forces keep their keys.
fn strip_choreography(effect: &mut Effect) {
    for group in &mut effect.groups {
        (group.path, group.kill_bounds, group.animate) = (None, None, Animation::default());
    }
    effect.colliders.retain(|collider| {
        !matches!(collider.kind, ColliderKind::HeightField(_) | ColliderKind::DistanceField(_))
    });
    for collider in &mut effect.colliders {
        (collider.gives_speed, collider.animate) = (false, Animation::default());
    }
    for emitter in &mut effect.emitters {
        (emitter.flow, emitter.speed_limit, emitter.second_color) = (None, None, None);
        (emitter.deceleration, emitter.hue) = (Track::fixed(0.0), Track::fixed(0.0));
        emitter.animate = Animation::default();
        if let Some(added) = &mut emitter.velocity {
            (added.radial, added.orbital) = (Track::fixed(0.0), Track::fixed(0.0));
        }
        if matches!(emitter.shape.kind, ShapeKind::Hemisphere(_) | ShapeKind::Model(_)) {
            emitter.shape.kind = ShapeKind::Point;
        }
        emitter.by_speed.iter_mut().for_each(|by_speed| by_speed.spin = None);
        emitter.look.flipbook.iter_mut().for_each(|flipbook| flipbook.curve = None);
    }
    walk_mut(effect, &mut |_, _, slot| {
        if let SlotMut::Track(track) = slot {
            (track.second_curve, track.second_tangents) = (None, Vec::new());
        }
    });
}

/// Played for a while, the second half of it moving, turning and growing.
fn on_the_move(effect: &Effect) -> Twins {
    let mut twins = Twins::new(effect);
    assert_eq!(twins.fallbacks, [""; 0]);
    let pose = Pose { rotation: 40.0, tilt: 15.0, yaw: -25.0, scale: 1.5, ..Pose::at([30.0, 10.0, -5.0]) };
    twins.at(0.2).both(|player| player.move_to(pose)).at(0.41);
    twins
}

#[test]
fn every_particle_of_random_effects_without_colliders_agrees() {
    let mut simulated = 0;
    for seed in 0..120 {
        let mut effect = random_effect(seed, 0.0);
        effect.colliders.clear();
        simulated += on_the_move(&effect).assert_agree(0.0, &format!("seed {seed}"));
    }
    assert!(simulated > 5000, "the GPU simulated only {simulated} particles");
}

#[test]
fn few_particles_of_random_effects_stray_among_colliders() {
    let (mut simulated, mut strays) = (0, 0);
    for effect in (0..200).map(|seed| random_effect(seed, 0.0)).filter(|effect| !effect.colliders.is_empty())
    {
        let mut twins = on_the_move(&effect);
        strays += differences(&twins.particles(), &twins.cpu, "among colliders").len();
        simulated += twins.cpu.count();
    }
    println!("{strays} of {simulated} particles stray");
    assert!(simulated > 2000 && strays as f32 <= STRAYS * simulated as f32);
}

#[test]
fn values_at_their_limits_stay_finite() {
    let effects = (0..120).map(|seed| (seed, random_effect(seed, 0.3)));
    let is_small =
        |effect: &Effect| effect.emitters.iter().all(|emitter| emitter.emission.rate.bounds().max() < 1e4);
    let mut simulated = 0;
    for (seed, effect) in effects.filter(|(_, effect)| is_small(effect) && effect.check().is_ok()) {
        for particle in Twins::new(&effect).at(0.1).particles() {
            let numbers =
                [&particle.position[..], &particle.velocity, &particle.size, &particle.color].concat();
            assert!(numbers.iter().all(|number| number.is_finite()), "seed {seed}: {particle:?}");
            simulated += 1;
        }
    }
    assert!(simulated > 500, "the GPU simulated only {simulated} particles");
}
