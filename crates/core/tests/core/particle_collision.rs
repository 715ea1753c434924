//! Particles against each other.

use sparkloom_core::{Particle, Player};

use crate::support::*;

/// Two balls of different emitters that meet head on, a second later.
fn duel(sizes: [f32; 2], speed: f32, body: &str) -> Vec<Particle> {
    let ball = |index: usize, x: f32, angle: f32| {
        let size = sizes[index];
        format!(
            r#"{{ "name": "{index}", {ONE}, "life": 9, "position": [{x}, 0], "angle": {angle}, "speed": {speed}, "size": {size}, "body": {{ {body} }} }}"#
        )
    };
    at(&plan(&format!(r#""emitters": [{}, {}]"#, ball(0, -51.0, 0.0), ball(1, 51.0, 180.0))), 1.0)
}

#[test]
fn two_balls_part_at_the_speed_that_restitution_gives_and_keep_their_momentum() {
    let equal = duel([10.0, 10.0], 100.0, r#""restitution": 0.8, "softening": 0"#);
    near_all(&[equal[0].velocity[0], equal[1].velocity[0]], &[-80.0, 80.0], 0.01);
    // Masses 1 and 4: momentum -300 is kept, and they part at 200.
    let unequal = duel([10.0, 20.0], 100.0, r#""restitution": 1, "softening": 0"#);
    near_all(&[unequal[0].velocity[0], unequal[1].velocity[0]], &[-220.0, -20.0], 0.01);
    assert_eq!(duel([10.0, 10.0], 100.0, r#""mutual": false"#)[0].velocity[0], 100.0);
}

#[test]
fn restitution_falls_with_impact_speed_to_a_half() {
    near(duel([10.0, 10.0], 100.0, r#""restitution": 1, "softening": 0.001"#)[1].velocity[0], 80.0, 0.01);
    near(duel([10.0, 10.0], 100.0, r#""restitution": 1, "softening": 0.1"#)[1].velocity[0], 50.0, 0.01);
}

fn energy(player: &Player, floor: f32) -> f32 {
    mean(&of(player, 0), |p| 500.0 * (p.position[1] - floor) + 0.5 * length(p.velocity).powi(2))
}

#[test]
fn ten_thousand_balls_settle_into_a_calm_pile_gain_no_energy_and_stay_inside() {
    let plan = emitter_in(
        r#""life": 99, "size": [5, 7], "gravity": [0, -500], "speed": [0, 50], "body": { "restitution": [0.3, 0.8] },
           "shape": { "type": "box", "size": [780, 1500], "spacing": "even" }, "emission": { "bursts": [{ "count": 10000 }] }"#,
        r#""colliders": [{ "type": "box", "size": [800, 1600], "container": true, "friction": 0.2 }]"#,
    );
    let mut player = played(&plan, 0.25);
    let mut least = energy(&player, -800.0);
    for _ in 0..32 {
        player.advance(0.25);
        let now = energy(&player, -800.0);
        // The landing squeezes the pile, and it then swells back by a hair.
        assert!(now <= least * 1.01, "energy rose from {least} to {now}");
        let is_inside = |p: Particle| {
            p.position[0].abs() + p.size[0] / 2.0 <= 400.01 && p.position[1] - p.size[0] / 2.0 >= -800.01
        };
        assert!(player.particles().all(is_inside));
        least = least.min(now);
    }
    let balls = of(&player, 0);
    assert_eq!(balls.len(), 10_000);
    player.advance(0.5);
    let moves: f32 =
        balls.iter().zip(player.particles()).map(|(a, b)| distance(a.position, b.position)).sum();
    assert!(moves / 10_000.0 < 0.05, "balls moved {moves} in all");
    // Loose discs cover 82% of a pile and a crystal 91%. Its mean height is half of its depth.
    let area = mean(&balls, |p| p.size[0] * p.size[0] * std::f32::consts::FRAC_PI_4) * 10_000.0;
    near(area / (800.0 * 2.0 * mean(&balls, |p| p.position[1] + 800.0)), 0.87, 0.05);
}

#[test]
fn balls_in_3d_pile_up_without_overlapping() {
    let plan = emitter_in(
        r#""life": 99, "size": 0.2, "gravity": [0, -9.8, 0], "body": {}, "shape": { "type": "sphere", "radius": 0.4 },
           "emission": { "rate": 150, "duration": 2 }"#,
        r#""space": "3d", "colliders": [{ "type": "box", "size": [1.2, 6, 1.2], "container": true, "friction": 0.2 }]"#,
    );
    let balls = at(&plan, 7.0);
    assert!(mean(&balls, |p| length(p.velocity)) < 0.02);
    for (index, ball) in balls.iter().enumerate() {
        assert!(balls[..index].iter().all(|other| distance(ball.position, other.position) > 0.19));
    }
}

#[test]
fn balls_born_on_one_spot_spread_out_without_exploding() {
    let balls = at(
        &emitter(r#""life": 9, "size": 4, "body": {}, "emission": { "bursts": [{ "count": 200 }] }"#),
        3.0,
    );
    // Packed, 200 such discs fill a circle of radius 31.
    near(mean(&balls, |p| length(p.position)), 35.0, 17.0);
}

/// Two far-off balls stretch the grid until it wraps round its table, wherever the pair then falls in it.
#[test]
fn balls_meet_wherever_they_are_in_the_grid() {
    for (space, far) in [("2d", [9000, 9000, 0]), ("3d", [9000; 3])] {
        for shift in 0..200 {
            let (angle, centre) = (shift as f32 * 37.0, shift as f32 * 7.3);
            let (sin, cos) = angle.to_radians().sin_cos();
            let ball = |name: &str, position: [f32; 3], angle: f32| {
                format!(
                    r#"{{ "name": "{name}", {ONE}, "position": {position:?}, "angle": {angle}, "speed": 60, "size": 10,
                        "body": {{ "restitution": 1, "softening": 0 }} }}"#
                )
            };
            let pair = [-9.0, 9.0].map(|along| [centre + cos * along, 0.3 * centre + sin * along, 0.0]);
            let balls = [
                ball("a", pair[0], angle),
                ball("b", pair[1], angle + 180.0),
                ball("low", far.map(|x| -x as f32), 0.0),
                ball("high", far.map(|x| x as f32), 0.0),
            ];
            let after = at(&plan(&format!(r#""space": "{space}", "emitters": [{}]"#, balls.join(","))), 0.3);
            near_all(&after[0].velocity, &[-60.0 * cos, -60.0 * sin], 0.5);
        }
    }
}

#[test]
fn a_ball_counts_as_eight_particles_toward_the_limit() {
    let file = |count: u32| {
        format!(
            r#"{{ "version": 1, "emitters": [{{ "body": {{}}, "emission": {{ "bursts": [{{ "count": {count} }}] }} }}] }}"#
        )
    };
    assert!(sparkloom_core::Effect::from_json(file(500_000)).is_ok());
    let refusal = sparkloom_core::Effect::from_json(file(500_001)).unwrap_err().message;
    assert!(
        refusal.contains("the limit is 4000000") && refusal.contains("collides with others as 8"),
        "{refusal}"
    );
}
