//! What a preview does with an effect that asks too much.

use sparkloom_core::draw::Load;
use sparkloom_core::model::Space;
use sparkloom_core::{Bounds, Camera, WorkLimit};

use crate::support::*;

/// Room for 1000 plain particles.
const LIMIT: WorkLimit = WorkLimit { nanoseconds: 200_000.0, gpu_cost: 1.0 };

#[test]
fn only_the_costly_emitter_is_thinned_and_evenly() {
    let fields = r#""emitters": [{ "name": "few", "emission": { "rate": 50 }, "life": 1 },
        { "name": "many", "emission": { "rate": 50000 }, "life": 1 }]"#;
    let (whole, held) = (played(&plan(fields), 2.0), played(&plan(fields).within(LIMIT), 2.0));
    assert_eq!(of(&held, 0), of(&whole, 0));
    assert_eq!(
        [0, 1].map(|emitter| (whole.is_thinned(emitter), held.is_thinned(emitter))),
        [(false, false), (false, true)]
    );
    assert!((800..1000).contains(&held.emitter_count(1)), "{}", held.emitter_count(1));
    near(share(&of(&held, 1), |particle| particle.age < 0.5), 0.5, 0.02);
}

#[test]
fn a_chain_of_children_on_every_hit_stays_within_the_limit() {
    let link = |level: usize| {
        format!(
            r#"{{ "name": "c{level}", "life": 5, "speed": 5000, "emission": {{ "rate": {} }},
            "children": [{{ "on": "hit", "emitter": "c{}", "count": 10 }}] }},"#,
            if level == 0 { 100 } else { 0 },
            level + 1
        )
    };
    let links: String = (0..4).map(link).collect();
    let fields = format!(
        r#""colliders": [{{ "type": "box", "container": true, "bounce": 1 }}],
        "emitters": [{links} {{ "name": "c4", "life": 5 }}]"#
    );
    let player = played(&plan(&fields).within(LIMIT), 2.0);
    assert!(player.work().sum::<f64>() <= LIMIT.nanoseconds && player.is_thinned(4));
    assert!((0..5).all(|emitter| player.emitter_count(emitter) > 0));
}

#[test]
fn a_picture_is_coarsened_first_and_then_loses_quads_of_the_heavy_emitter_alone() {
    let plan = plan(
        r#""emitters": [{ "name": "small", "emission": { "bursts": [{ "count": 10 }] }, "size": 2 },
        { "name": "wide", "emission": { "bursts": [{ "count": 1000 }] }, "size": 2000 }]"#,
    );
    let camera = Camera::fit(Space::Flat, Bounds { min: [-50.0; 3], max: [50.0; 3] }, 1.0);
    let held = |pixels: f32| {
        let (mut list, mut size) = (drawn(&played(&plan, 0.1)), [100; 2]);
        let heaviest = list.hold_to(Load { quads: 1e6, pixels }, &camera, &mut size, 4, &|_| [0.0; 2]);
        list.cull(&camera, 1.0);
        let count = |side: f32| list.instances().iter().filter(|quad| quad.size[0] == side).count();
        (heaviest.and_then(|style| plan.emitter_of(&style)), size[0], count(2.0), count(2000.0))
    };
    // A thousand quads cover the 100 × 100 pixels. Once over the limit, they are brought down to half of it.
    assert_eq!(held(11e6), (None, 100, 10, 1000));
    assert_eq!(held(6e6), (Some(1), 50, 10, 1000));
    assert_eq!(held(125_600.0), (Some(1), 25, 10, 101));
}

#[test]
fn pixels_that_dissolve_count_double() {
    let camera = Camera::fit(Space::Flat, Bounds { min: [-50.0; 3], max: [50.0; 3] }, 1.0);
    let held_side = |look: &str| {
        let plan = plan(&format!(
            r#""emitters": [{{ "emission": {{ "bursts": [{{ "count": 1000 }}] }}, "size": 2000, "look": {{ {look} }} }}]"#
        ));
        let (mut list, mut size) = (drawn(&played(&plan, 0.1)), [100; 2]);
        list.hold_to(Load { quads: 1e6, pixels: 11e6 }, &camera, &mut size, 4, &|_| [0.0; 2]);
        size[0]
    };
    assert_eq!(["", r#""erosion": 0.2"#, r#""material": { "type": "smoke" }"#].map(held_side), [100, 50, 50]);
}
