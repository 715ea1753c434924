//! What a material's extension adds to a draw list, and that nothing else pays for it.

use std::path::Path;

use sparkloom_core::draw::{Geometry, StreamSet};
use sparkloom_core::model::Blend;
use sparkloom_core::{Camera, DrawList, Effect, FlatView, Images, Mesh, Plan};

use crate::support::*;

fn crowd_at(look: &str, time: f64) -> DrawList {
    let fields =
        format!(r#""emission": {{ "bursts": [{{ "count": 4000 }}] }}, "life": 4, "look": {{ {look} }}"#);
    drawn(&played(&emitter(&fields), time))
}

/// The share of particles that are mirrored along x, along y, and along both.
fn mirrored(flip: &str) -> [f32; 3] {
    let list = crowd_at(&format!(r#""flip": {flip}"#), 0.5);
    [&[0][..], &[1], &[0, 1]].map(|axes| {
        let quads = list.instances().iter().filter(|quad| axes.iter().all(|&axis| quad.size[axis] < 0.0));
        quads.count() as f32 / 4000.0
    })
}

#[test]
fn each_axis_is_mirrored_by_its_own_chance() {
    assert_eq!(mirrored(r#"{ "x": 1 }"#), [1.0, 0.0, 0.0]);
    assert_eq!(mirrored(r#"{ "y": 1 }"#), [0.0, 1.0, 0.0]);
    // Three standard deviations of 4000 tosses.
    near_all(&mirrored(r#"{ "x": 0.5, "y": 0.3 }"#), &[0.5, 0.3, 0.15], 0.024);
}

#[test]
fn a_particle_keeps_its_mirroring_as_others_die_and_in_either_drawing_order() {
    for newest_behind in [false, true] {
        let plan = emitter(&format!(
            r#""emission": {{ "rate": 200 }}, "life": [0.1, 1], "size": [1, 100],
               "look": {{ "flip": {{ "x": 0.5 }}, "newest_behind": {newest_behind} }}"#
        ));
        // A particle is known by its width.
        let [early, late] = [1.003, 1.21].map(|time| {
            drawn(&played(&plan, time)).instances().iter().map(|quad| quad.size[0]).collect::<Vec<_>>()
        });
        assert!(late.iter().filter(|width| early.contains(width)).count() > 40);
        assert!(!late.iter().any(|width| early.contains(&-width)));
    }
}

#[test]
fn a_texture_moves_by_its_scroll_and_offset_and_drops_whole_repeats() {
    let list = crowd_at(
        r#""uv": { "scroll": [1.1, -0.1], "offset": { "y": { "start": 0, "end": 0.2 } } },
           "mask": { "uv": { "scroll": [1.1, -0.1], "wrap": "clear" } }"#,
        2.0,
    );
    near_all(
        list.instance_data()[0].surface.uv_offsets.as_flattened(),
        &[0.2, 0.9, 2.2, -0.2, 0.0, 0.0],
        1e-4,
    );
}

#[test]
fn a_random_start_is_even_along_the_axes_that_repeat() {
    let list = crowd_at(r#""uv": { "random_start": true, "wrap": "repeat-u" }"#, 1.0);
    let mut quarters = [0.0; 4];
    for [u, v] in list.instance_data().iter().map(|data| data.surface.uv_offsets[0]) {
        assert_eq!(v, 0.0);
        quarters[(u * 4.0) as usize] += 1.0 / 4000.0;
    }
    near_all(&quarters, &[0.25; 4], 0.021);
}

#[test]
fn each_particles_data_stays_beside_it() {
    for newest_behind in [false, true] {
        let plan = plan(&format!(
            r#""emitters": [{{ {ONE}, "life": 9, "size": 0 }}, {{ "name": "b", "emission": {{ "rate": 90 }}, "life": [0.2, 1],
               "size": {{ "start": 0, "end": 8 }},
               "look": {{ "distortion": {{ "start": 0, "end": 8 }}, "newest_behind": {newest_behind} }} }}]"#
        ));
        let list = drawn(&played(&plan, 1.507));
        assert!(list.instances().len() > 30 && list.instances().len() == list.instance_data().len());
        for (quad, data) in list.instances().iter().zip(list.instance_data()) {
            near(data.surface.distortion, quad.size[0], 1e-3);
        }
    }
}

#[test]
fn plain_triangles_subtract_and_leave_distortion_out() {
    let blends = |look: &str| {
        let mut mesh = Mesh::default();
        mesh.build(
            &crowd_at(look, 0.1),
            &Camera::Flat(FlatView { center: [0.0; 2], size: [99.0; 2] }),
            [99.0; 2],
        );
        mesh.batches().map(|batch| batch.blend).collect::<Vec<_>>()
    };
    assert_eq!(blends(r#""blend": "subtract""#), [Blend::Subtract]);
    assert_eq!(blends(r#""distortion": 5"#), []);
}

#[test]
fn no_effect_of_version_1_has_an_extension_or_its_data() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1");
    let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|kind| kind == "json")) {
        let effect = Effect::load(&path).unwrap().effect;
        let list = drawn(&played(&Plan::new(&effect, &Images::load(&effect, &folder).0).unwrap(), 0.2));
        let is_plain = list.instance_data().is_empty()
            && list.strip_data().is_empty()
            && list.materials().iter().all(|material| material.surface.extension.is_none())
            && list
                .batches()
                .iter()
                .all(|batch| !batch.streams.contains(StreamSet::DATA) && batch.geometry != Geometry::Meshes);
        assert!(is_plain, "{}", path.display());
    }
}

#[test]
fn a_list_that_held_data_draws_plain_effects_as_a_new_list_does() {
    let plain = plan(&format!(
        r#""emitters": [{{ {ONE} }}, {{ "name": "b", {ONE}, "look": {{ "texture": "builtin:star", "erosion": 0.5 }} }}]"#
    ));
    let (player, mut list) = (played(&plain, 0.1), crowd_at(r#""cutoff": 0.5"#, 0.1));
    assert_eq!(list.instance_data().len(), 4000);
    list.clear();
    player.draw(&mut list);
    assert_eq!((list.instances(), list.instance_data()), (drawn(&player).instances(), &[][..]));
    let batches: Vec<_> = list.batches().iter().map(|batch| (batch.range.clone(), batch.streams)).collect();
    assert_eq!(batches, [(0..2, StreamSet::NONE)]);
}
