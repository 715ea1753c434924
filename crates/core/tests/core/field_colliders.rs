//! Height and distance fields, from images and from a game's numbers.

use sparkloom_core::model::Space;
use sparkloom_core::{FieldSamples, Image, Images, Particle, Plan, Pose, World};

use crate::support::*;

/// One particle that falls at 100 a second from 100 above this x.
fn dropped(x: f32) -> String {
    format!(r#""emitters": [{{ {ONE}, "position": [{x}, 100], "angle": 270, "speed": 100, "life": 9 }}]"#)
}

/// After two seconds over a collider whose image is 200 pixels square, and opaque where `is_solid` says.
fn over_image(x: f32, collider: &str, is_solid: impl Fn(f32, f32) -> bool) -> Particle {
    let pixel = |index: u16| {
        [
            255,
            255,
            255,
            255 * u8::from(is_solid(f32::from(index % 200) - 99.5, 99.5 - f32::from(index / 200))),
        ]
    };
    let mut images = Images::default();
    images.insert("level.png", Image::new(200, 200, (0..40_000).flat_map(pixel).collect()).unwrap());
    let effect = effect(&format!(
        r#"{}, "colliders": [{{ {collider}, "image": "level.png", "bounce": 1 }}]"#,
        dropped(x)
    ));
    at(&Plan::new(&effect, &images).unwrap(), 2.0)[0]
}

fn over_samples(effect: &str, collider: &str, samples: &FieldSamples, space: Space) -> Particle {
    let mut world = World::new();
    let collider = crate::support::effect(&format!(r#""colliders": [{{ {collider}, "bounce": 1 }}]"#))
        .colliders
        .remove(0);
    world.add_field_collider(&collider, samples, space).unwrap();
    let effect = world.add(plan(effect));
    let instance = world.spawn(effect, Pose::default()).unwrap();
    (0..120).for_each(|_| world.update(1.0 / 60.0));
    world.get(instance).unwrap().particles().next().unwrap()
}

#[test]
fn a_picture_of_a_slope_is_a_slope_to_bounce_off() {
    let field = r#""type": "height-field", "position": [0, -100], "size": [200, 200]"#;
    let particle = over_image(20.0, field, |x, y| y < x);
    near_all(&particle.velocity, &[-100.0, 0.0], 1.0);
    near_all(&particle.position, &[20.0 - 120.0, 20.0], 1.5);
}

#[test]
fn what_is_opaque_in_a_distance_field_is_solid_and_the_rest_is_not() {
    let (field, is_ledge) =
        (r#""type": "distance-field", "width": 200"#, |x: f32, y: f32| x > 0.0 && (28.0..30.0).contains(&y));
    near_all(&over_image(50.0, field, is_ledge).position, &[50.0, 160.0], 1.0);
    near_all(&over_image(-50.0, field, is_ledge).position, &[-50.0, -100.0], 1e-2);
}

#[test]
fn a_games_heights_make_ground_in_2d_and_in_3d() {
    let flat = FieldSamples::new([3, 1, 1], &[0.0, 1.0, 1.0]).unwrap();
    let field = r#""type": "height-field", "size": [100, 50, 100]"#;
    near_all(&over_samples(&dropped(25.0), field, &flat, Space::Flat).position, &[25.0, 200.0], 0.5);
    near_all(&over_samples(&dropped(-25.0), field, &flat, Space::Flat).velocity, &[-100.0, 0.0], 0.5);
    let deep = FieldSamples::new([2, 2, 1], &[0.0, 0.0, 2.0, 2.0]).unwrap();
    let particle = over_samples(&format!(r#""space": "3d", {}"#, dropped(0.0)), field, &deep, Space::Deep);
    near_all(&particle.velocity, &[0.0, 0.0, -100.0], 0.5);
}

#[test]
fn a_games_distances_make_a_solid_in_3d() {
    // A ball of radius 50, sampled every 5. At x = 30 its normal is (0.6, 0.8).
    let place = |index: u32| [index % 41, index / 41 % 41, index / 1681].map(|at| at as f32 - 20.0);
    let values: Vec<_> = (0..41_u32.pow(3)).map(|index| length(place(index)) - 10.0).collect();
    let ball = FieldSamples::new([41; 3], &values).unwrap();
    let effect = format!(r#""space": "3d", {}"#, dropped(30.0));
    let particle = over_samples(&effect, r#""type": "distance-field", "width": 200"#, &ball, Space::Deep);
    near_all(&particle.velocity, &[96.0, 28.0, 0.0], 4.0);
}

#[test]
fn samples_that_do_not_fit_their_grid_are_refused() {
    for (counts, values, reason) in [
        ([2, 2, 1], &[0.0; 3][..], "needs 4 values"),
        ([0, 1, 1], &[], "from 1 to"),
        ([1; 3], &[f32::NAN], "NaN"),
    ] {
        assert!(FieldSamples::new(counts, values).unwrap_err().message.contains(reason));
    }
}

#[test]
fn a_field_whose_image_is_missing_is_not_there() {
    let ground = r#""colliders": [{ "type": "height-field", "image": "gone.png", "position": [0, -150] }]"#;
    near(single_in(r#""gravity": [0, -100]"#, ground, 2.0).position[1], -200.0, 0.1);
}
