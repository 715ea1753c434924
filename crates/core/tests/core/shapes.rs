//! Where particles are born.

use sparkloom_core::{Image, Images, Particle, Plan};

use crate::support::*;

fn shape(fields: &str) -> Vec<Particle> {
    crowd(&format!(r#""speed": 1, "shape": {{ {fields} }}"#))
}

fn solid(fields: &str) -> Vec<Particle> {
    crowd_in(&format!(r#""speed": 1, "shape": {{ {fields} }}"#), r#""space": "3d""#)
}

fn evenly(count: u32, fields: &str) -> Vec<Particle> {
    at(
        &emitter(&format!(
            r#""speed": 1, "emission": {{ "bursts": [{{ "count": {count} }}] }}, "shape": {{ "spacing": "even", {fields} }}"#
        )),
        0.0,
    )
}

#[test]
fn a_circle_is_filled_evenly_or_only_on_its_edge() {
    let disc = shape(r#""type": "circle", "radius": 10"#);
    assert!(disc.iter().all(|p| length(p.position) <= 10.0));
    near(share(&disc, |p| length(p.position) < 5.0), 0.25, 0.02);
    for particle in shape(r#""type": "circle", "radius": 10, "edge": true, "heading": "outward""#) {
        near_all(&particle.position, &particle.velocity.map(|x| x * 10.0), 1e-4);
    }
    let ellipse = shape(r#""type": "circle", "radius": 10, "edge": true, "squash": 0.5, "rotation": 90"#);
    for p in &ellipse {
        near((p.position[0] / 5.0).hypot(p.position[1] / 10.0), 1.0, 1e-4);
    }
}

#[test]
fn a_ring_keeps_to_its_band_and_arc() {
    let ring = r#""type": "ring", "radius": 20, "inner_radius": 10, "arc": [90, 180]"#;
    let arc = shape(ring);
    assert!(arc.iter().all(|p| (9.999..=20.001).contains(&length(p.position))
        && p.position[0] <= 0.0
        && p.position[1] >= 0.0));
    near(share(&arc, |p| length(p.position) < 15.0), 125.0 / 300.0, 0.025);
    near(
        share(&shape(&format!(r#"{ring}, "dense_center": true"#)), |p| length(p.position) < 15.0),
        0.5,
        0.025,
    );
}

#[test]
fn a_box_is_filled_or_outlined_by_length_and_area() {
    let filled = shape(r#""type": "box", "size": [60, 20]"#);
    assert!(filled.iter().all(|p| p.position[0].abs() <= 30.0 && p.position[1].abs() <= 10.0));
    near(share(&filled, |p| p.position[0] > 15.0 && p.position[1] > 0.0), 0.125, 0.02);
    let outline = shape(r#""type": "box", "size": [60, 20], "edge": true, "heading": "outward""#);
    near(share(&outline, |p| p.position[1] == 10.0 && p.velocity[1] == 1.0), 0.375, 0.025);
    near(share(&outline, |p| p.position[0] == -30.0 && p.velocity[0] == -1.0), 0.125, 0.02);
    let surface = solid(r#""type": "box", "size": [1, 2, 3], "edge": true, "heading": "outward""#);
    near(share(&surface, |p| p.position[0] == 0.5 && p.velocity[0] == 1.0), 6.0 / 22.0, 0.025);
    near(share(&surface, |p| p.position[2] == -1.5), 2.0 / 22.0, 0.02);
}

#[test]
fn a_concave_polygon_is_filled_evenly_and_a_path_is_walked_by_length() {
    // An L of three unit squares, with a triangle of half a square on its foot.
    let filled = shape(r#""type": "polygon", "points": [[0, 0], [3, 0], [2, 1], [1, 1], [1, 2], [0, 2]]"#);
    assert_eq!(
        share(&filled, |p| (p.position[0] > 1.0 && p.position[1] > 1.0)
            || p.position[0] + p.position[1] > 3.001),
        0.0
    );
    near(share(&filled, |p| p.position[1] > 1.0), 1.0 / 3.5, 0.025);
    near(share(&filled, |p| p.position[1] < 0.5), 1.375 / 3.5, 0.025);
    let path = shape(r#""type": "path", "points": [[0, 0], [30, 0], [30, 10]], "heading": "outward""#);
    near(share(&path, |p| p.position[1] == 0.0 && p.velocity[1] == 1.0), 0.75, 0.025);
}

#[test]
fn a_mask_gives_births_on_its_opaque_pixels() {
    let mut images = Images::default();
    // Of four by two pixels, the top left and bottom right are opaque.
    images.insert(
        "mask.png",
        Image::new(4, 2, [255, 0, 0, 0, 0, 0, 100, 255].map(|a| [9, 9, 9, a]).concat()).unwrap(),
    );
    let effect = effect(
        r#""emitters": [{ "emission": { "bursts": [{ "count": 2000 }] }, "shape": { "type": "mask", "image": "mask.png", "width": 40 } }]"#,
    );
    let particles = at(&Plan::new(&effect, &images).unwrap(), 0.0);
    let on = |x: f32, y: f32| {
        share(&particles, |p| (p.position[0] - x).abs() <= 5.0 && (p.position[1] - y).abs() <= 5.0)
    };
    near(on(-15.0, 5.0), 0.5, 0.04);
    near(on(-15.0, 5.0) + on(15.0, -5.0), 1.0, 1e-6);
}

#[test]
fn spheres_cones_and_tilted_circles_have_depth() {
    let ball = solid(r#""type": "sphere", "radius": 2"#);
    near(share(&ball, |p| length(p.position) < 1.0), 0.125, 0.02);
    let shell = solid(r#""type": "sphere", "radius": 2, "edge": true"#);
    for p in &shell {
        near(length(p.position), 2.0, 1e-5);
    }
    near(share(&shell, |p| p.position[2] > 1.0), 0.25, 0.025);
    for particle in
        solid(r#""type": "cone", "radius": 1, "angle": 45, "length": 3, "edge": true, "heading": "outward""#)
    {
        near(particle.position[0].hypot(particle.position[2]), 1.0 + particle.position[1], 1e-4);
        near(particle.velocity[1], 0.5_f32.sqrt(), 1e-5);
    }
    assert!(
        solid(r#""type": "circle", "tilt": 90"#).iter().all(|p| p.position[1] == 0.0 && p.position[2] != 0.0)
    );
    assert!(
        shape(r#""type": "cone", "angle": 30, "heading": "outward""#)
            .iter()
            .all(|p| p.velocity[1] > 0.866 && p.velocity[2] == 0.0)
    );
}

#[test]
fn even_spacing_shares_a_shape_among_a_burst_and_walks_it_in_a_stream() {
    let xs = |particles: &[Particle]| particles.iter().map(|p| p.position[0]).collect::<Vec<_>>();
    near_all(&xs(&evenly(5, r#""type": "line", "length": 40"#)), &[-20.0, -10.0, 0.0, 10.0, 20.0], 1e-4);
    near_all(&xs(&evenly(4, r#""type": "circle", "radius": 9, "edge": true"#)), &[9.0, 0.0, -9.0, 0.0], 1e-4);
    let star: Vec<_> = evenly(4, r#""type": "point""#).iter().map(|p| p.velocity[1]).collect();
    near_all(&star, &[0.0, 1.0, 0.0, -1.0], 1e-6);
    let stream = emitter(
        r#""life": 9, "emission": { "rate": 5 }, "shape": { "type": "line", "length": 2, "spacing": "even", "steps": 3 }"#,
    );
    near_all(&xs(&at(&stream, 1.0)), &[-1.0, 0.0, 1.0, -1.0, 0.0], 1e-6);
}

#[test]
fn a_relative_heading_is_measured_from_outward() {
    for particle in crowd(
        r#""speed": 1, "angle": 90, "shape": { "type": "circle", "radius": 1, "edge": true, "heading": "relative" }"#,
    ) {
        near_all(&particle.velocity, &[-particle.position[1], particle.position[0]], 1e-5);
    }
}

#[test]
fn a_hemisphere_is_evenly_filled_above_its_base() {
    // The centroid of a half disc is at 4 r / 3 pi, and that of a half ball at 3 r / 8.
    for (space, centroid) in [("2d", 42.44), ("3d", 37.5)] {
        let particles = crowd_in(
            r#""shape": { "type": "hemisphere", "radius": 100 }"#,
            &format!(r#""space": "{space}""#),
        );
        assert!(
            particles
                .iter()
                .all(|particle| particle.position[1] >= 0.0 && length(particle.position) <= 100.01)
        );
        near(mean(&particles, |particle| particle.position[1]), centroid, 1.5);
    }
}

#[test]
fn births_on_a_model_are_even_over_its_area_and_head_along_its_normals() {
    // A floor of 4 by 2, and a wall of 4 by 6 that faces +z.
    let obj = "v 0 0 2\nv 4 0 2\nv 4 0 0\nv 0 0 0\nv 4 6 0\nv 0 6 0\nf 1 2 3 4\nf 4 3 5 6\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("corner.obj"), obj).unwrap();
    let effect = effect(
        r#""space": "3d", "emitters": [{ "emission": { "bursts": [{ "count": 4000 }] }, "speed": 1,
            "shape": { "type": "model", "file": "corner.obj", "width": 8, "heading": "outward" } }]"#,
    );
    let (images, _) = sparkloom_core::Images::load(&effect, folder.path());
    let particles = at(&sparkloom_core::Plan::new(&effect, &images).unwrap(), 0.0);
    let is_on_floor = |particle: &sparkloom_core::Particle| particle.velocity[1] > 0.99;
    for particle in &particles {
        let ([x, y, z], [.., forward]) = (particle.position, particle.velocity);
        assert!(
            x.abs() <= 4.001
                && if is_on_floor(particle) {
                    (y + 6.0).abs() < 1e-3
                } else {
                    (z + 2.0).abs() < 1e-3 && forward > 0.99
                },
            "{particle:?}"
        );
    }
    near(share(&particles, is_on_floor), 0.25, 0.03);
}
