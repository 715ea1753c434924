//! Trails and ribbons that drain, are smooth, or are tiled by distance.

use glam::{Vec2, Vec3};
use sparkloom_core::draw::StripVertex;
use sparkloom_core::{Plan, Player};

use crate::support::*;

fn place(vertex: &StripVertex) -> Vec2 {
    Vec3::from(vertex.position).truncate()
}

/// One particle that flies right at 100 a second.
fn comet(life: f64, trail: &str) -> Plan {
    emitter(&format!(r#"{ONE}, "life": {life}, "angle": 0, "speed": 100, "trail": {{ {trail} }}"#))
}

/// One particle that goes round the origin by 30° in each tick.
fn whirl(radius: f32, size: f32, is_smooth: bool) -> Plan {
    emitter(&format!(
        r#"{ONE}, "life": 9, "speed": 0, "size": {size}, "orbit": {{ "radius": {radius}, "speed": 1800 }},
           "trail": {{ "length": 0.15, "strip": {{ "smooth": {is_smooth}, "width": [[0, 1], [1, 1]] }} }}"#
    ))
}

/// How far a strip's points, and the middles of its pieces, are at most from a circle round the origin.
fn off_circle(strip: &[StripVertex], radius: f32) -> f32 {
    let middles = strip.windows(2).map(|pair| place(&pair[0]).midpoint(place(&pair[1])));
    middles.chain(strip.iter().map(place)).map(|point| (point.length() - radius).abs()).fold(0.0, f32::max)
}

#[test]
fn a_trail_that_drains_runs_on_into_the_place_of_death() {
    for is_smooth in [false, true] {
        let plan =
            comet(0.505, &format!(r#""length": 0.25, "drain": true, "strip": {{ "smooth": {is_smooth} }}"#));
        let mut player = Player::new(&plan);
        for time in [0.4, 0.503, 0.51, 0.52, 0.6, 0.6123, 0.72] {
            player.advance_to(time);
            let strip = only_strip(&player);
            let ends = [strip[0].position[0], strip[strip.len() - 1].position[0]];
            near_all(&ends, &[100.0 * time.min(0.505) as f32, 100.0 * (time as f32 - 0.25)], 0.1);
            assert!(player.count() == usize::from(time < 0.505) && !player.is_finished(), "at {time}");
        }
        assert!(plan.length().unwrap() >= 0.755);
        player.advance_to(0.8);
        assert!(drawn(&player).strip_indices().is_empty() && player.is_finished());
    }
}

#[test]
fn any_other_trail_ends_with_its_particle() {
    let player = played(&comet(0.505, r#""length": 0.25"#), 0.51);
    assert!(drawn(&player).strip_indices().is_empty() && player.is_finished());
}

#[test]
fn a_smooth_trail_keeps_to_the_circle_that_a_polygon_cuts_across() {
    let [polygon, curve] =
        [false, true].map(|is_smooth| only_strip(&played(&whirl(100.0, 4.0, is_smooth), 1.0)));
    // The sagitta of a chord of 30°.
    near(off_circle(&polygon, 100.0), 100.0 * (1.0 - 15_f32.to_radians().cos()), 0.01);
    // At the head the curve has a neighbour on one side only, so it is less exact there.
    assert!(off_circle(&curve, 100.0) < 0.5, "{}", off_circle(&curve, 100.0));
    let ends = |strip: &[StripVertex]| [strip[0].position, strip[strip.len() - 1].position].concat();
    near_all(&ends(&curve), &ends(&polygon), 0.01);
}

#[test]
fn a_smooth_trail_starts_at_its_sprite_and_neither_edge_folds_back() {
    // The second is wider than its circle.
    for (radius, size) in [(100.0, 40.0), (20.0, 60.0)] {
        let mut player = Player::new(&whirl(radius, size, true));
        for step in 1..200 {
            player.advance_to(f64::from(step) * 0.0013);
            let list = drawn(&player);
            near_all(&list.strip_vertices()[0].position, &player.particles().next().unwrap().position, 1e-3);
            let edge = |vertex: &StripVertex| {
                place(vertex) + Vec3::from(vertex.tangent).truncate().perp() * vertex.offset
            };
            for (ahead, behind) in list.strip_vertices().iter().zip(&list.strip_vertices()[2..]) {
                let onward = (place(ahead) - place(behind)).normalize();
                assert!(onward.dot(Vec3::from(ahead.tangent).truncate()) > 0.9, "{radius} at step {step}");
                assert!(onward.dot(edge(ahead) - edge(behind)) > -0.05, "{radius} at step {step}");
            }
        }
    }
}

#[test]
fn a_smooth_ribbon_keeps_to_the_circle_through_its_particles() {
    let [polygon, curve] = [false, true].map(|is_smooth| {
        let plan = emitter(&format!(
            r#""emission": {{ "bursts": [{{ "count": 12 }}] }}, "speed": 0, "ribbon": {{ "strip": {{ "smooth": {is_smooth} }} }},
               "shape": {{ "type": "ring", "radius": 100, "inner_radius": 100, "spacing": "even", "steps": 12 }}"#
        ));
        off_circle(&only_strip(&played(&plan, 0.1)), 100.0)
    });
    near(polygon, 100.0 * (1.0 - 15_f32.to_radians().cos()), 0.01);
    assert!(curve < 0.5, "{curve}");
}

/// For each point of a strip along x: where its texture is read, less x in tiles of 40. A tiled strip's texture is
/// read at its offset, negated.
fn slips(player: &Player) -> Vec<f32> {
    let list = drawn(player);
    let slip = |at: usize| {
        -list.strip_data()[at].surface.uv_offsets[0][0] - list.strip_vertices()[at].position[0] / 40.0
    };
    strip_points(&list).concat().into_iter().map(slip).collect()
}

#[test]
fn a_tiled_texture_stays_put_in_the_world() {
    for is_smooth in [false, true] {
        let strip = format!(r#""strip": {{ "tile": 40, "smooth": {is_smooth} }}"#);
        let trail = Player::new(&comet(3.005, &format!(r#""length": 1, "drain": true, {strip}"#)));
        let mut ribbon = Player::new(&emitter(&format!(
            r#""emission": {{ "rate": 23 }}, "life": 1, "speed": 0, "ribbon": {{ {strip} }}"#
        )));
        ribbon.set_velocity([100.0, 0.0, 0.0]);
        for (name, mut player) in [("trail", trail), ("ribbon", ribbon)] {
            player.advance_to(0.2);
            let first = slips(&player)[0];
            for time in [0.2, 0.507, 1.31, 2.9, 3.4] {
                player.advance_to(time);
                let slips = slips(&player);
                // Whole repeats may be dropped from frame to frame, but not from point to point.
                let repeats = (slips[0] - first).round();
                let stays = slips.iter().all(|slip| (slip - first - repeats).abs() < 2e-3);
                assert!(stays && slips.len() > 2, "{name} at {time}: {slips:?}, not {first}");
            }
        }
    }
}

#[test]
fn a_strip_erodes_by_its_own_field_and_not_by_its_particles() {
    let fields = |strip: &str| {
        let fields = format!(
            r#"{ONE}, "life": 2, "speed": 50, "look": {{ "erosion": 0.9 }}, "trail": {{ "strip": {{ {strip} }} }}"#
        );
        drawn(&played(&emitter(&fields), 0.5))
    };
    assert_eq!(fields("").strip_data(), []);
    let eroded = fields(r#""erosion": { "start": 0, "end": 1 }"#);
    assert_eq!(eroded.strip_data().len(), eroded.strip_vertices().len());
    near(eroded.strip_data()[0].erosion, 0.25, 1e-4);
}
