//! An effect as draw calls that never change. `cargo xtask engines` compares the pictures that Godot makes of them.

use sparkloom_core::frame::FixedBatches;
use sparkloom_core::{Images, Plan, presets};

use crate::support::*;

#[test]
fn between_them_they_draw_all_of_each_preset_in_order() {
    for preset in presets::ALL {
        let plan = Plan::new(&preset.effect(), &Images::default()).unwrap();
        let (player, mut batches) = (played(&plan, preset.best_time), FixedBatches::new(&plan, true));
        let (mut quads, mut corners) = (Vec::new(), 0);
        for index in 0..batches.batches().len() {
            let (_, list) = batches.draw(index, &std::iter::once(&player), None);
            assert!(list.batches().len() <= 1, "{}", preset.name);
            quads.extend(list.instances().iter().map(|quad| quad.position));
            corners += list.strip_indices().len();
        }
        let whole = drawn(&player);
        assert!(whole.instances().iter().map(|quad| quad.position).eq(quads), "{}", preset.name);
        assert_eq!(corners, whole.strip_indices().len(), "{}", preset.name);
    }
}

#[test]
fn only_what_an_engine_draws_otherwise_is_a_shortfall() {
    let shortfalls = |look: &str, has_depth_buffer| {
        let emitters = format!(
            r#""emitters": [{{ "name": "first", {ONE} }}, {{ "name": "own", {ONE}, "look": {{ {look} }} }}]"#
        );
        FixedBatches::new(&plan(&format!(r#""space": "3d", {emitters}"#)), has_depth_buffer)
            .shortfalls()
            .join("; ")
    };
    let (screen, distortion) = (r#""blend": "screen""#, r#""distortion": 1"#);
    let opaque = r#""geometry": { "type": "sphere", "opaque": true }"#;
    assert!(
        shortfalls(screen, true).starts_with("\"own\" uses screen blending")
            && shortfalls(distortion, true).contains("uses distortion")
    );
    assert!(shortfalls(opaque, false).contains("opaque meshes"));
    assert_eq!(
        [shortfalls(screen, false), shortfalls(distortion, false), shortfalls(opaque, true)],
        ["", "", ""]
    );
}
