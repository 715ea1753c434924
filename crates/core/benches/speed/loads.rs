//! Sparkloom's side of each race, warmed up to its steady state.

use std::hint::black_box;
use std::path::Path;

use serde_json::{Value, json};
use sparkloom_core::model::Child;
use sparkloom_core::{DrawList, Effect, Images, Plan, Player, Pose, World};

use crate::Frame;

const TICK: f64 = 1.0 / 60.0;

/// About a fifth of the particles reach the plane.
pub(crate) const FORCES: &str = r#""forces": [{ "type": "turbulence" }, { "type": "vortex", "position": [0, 60] }],
    "colliders": [{ "type": "plane", "position": [0, -150], "friction": 0.1 }]"#;

fn plan(fields: &str) -> Plan {
    plan_of_file(&format!(r#"{{ "version": 2, {fields} }}"#))
}

pub(crate) fn plan_of_file(text: &str) -> Plan {
    Plan::new(&Effect::from_json(text).unwrap().effect, &Images::default()).unwrap()
}

fn standard_emitter(name: usize, count: usize) -> String {
    format!(
        r##"{{ "name": "{name}", "emission": {{ "rate": {} }}, "life": [1, 2], "speed": [50, 150], "gravity": [0, -100], "drag": 0.5,
            "spin": [-90, 90], "size": {{ "start": [8, 16], "end": 2 }}, "color": {{ "start": "#ffc83c", "end": "#e61e00" }},
            "alpha": {{ "start": 1, "end": 0 }} }}"##,
        count as f64 / 1.5
    )
}

/// The standard load with `count` particles alive; `around` holds the effect's other fields.
pub(crate) fn standard(count: usize, around: &str) -> Plan {
    plan(&format!(r#""emitters": [{}], {around}"#, standard_emitter(0, count)))
}

/// The standard load as a file that the latest release reads too.
pub(crate) fn standard_file(count: usize) -> Value {
    json!({ "version": 1, "emitters": [standard_emitter(0, count).parse::<Value>().unwrap()] })
}

/// The same, with a trail behind each particle.
pub(crate) fn trailed_file(count: usize) -> Value {
    let mut file = standard_file(count);
    file["emitters"][0]["trail"] = json!({});
    file
}

/// A preset as it was released, which both sides of a race can read, with each emitter's rate multiplied.
pub(crate) fn released_preset(name: &str, factor: f64) -> Value {
    let path =
        Path::new(&std::env::var_os("SPARKLOOM_RELEASED_PRESETS").unwrap()).join(format!("{name}.json"));
    let mut file: Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
    for emitter in file["emitters"].as_array_mut().unwrap() {
        if let Some(rate) = emitter["emission"]["rate"].as_f64() {
            emitter["emission"]["rate"] = json!(rate * factor);
        }
    }
    file
}

fn warmed(ticks: u32, mut frame: impl FnMut() + 'static) -> Frame {
    (0..ticks).for_each(|_| frame());
    Box::new(frame)
}

/// A tick and its draw list.
pub(crate) fn playing(plan: &Plan, threads: usize) -> Frame {
    let (mut player, mut list) = (Player::new(plan), DrawList::default());
    player.set_threads(threads).unwrap();
    warmed(180, move || {
        player.advance(TICK);
        list.clear();
        player.draw(black_box(&mut list));
    })
}

pub(crate) fn emitters(emitters: usize, count: usize) -> Plan {
    let all: Vec<_> = (0..emitters).map(|name| standard_emitter(name, count)).collect();
    plan(&format!(r#""emitters": [{}]"#, all.join(",")))
}

/// About `plays` plays at once, of a group with the standard load's emitter and `count` particles in each.
///
/// Each play gives birth for a second, and lasts until its last particle has died, about two seconds later.
pub(crate) fn sub_effects(plays: usize, count: usize) -> Plan {
    let mut effect = plan(&format!(
        r#""groups": [{{ "name": "burst" }}], "emitters": [{{ "name": "parents", "emission": {{ "rate": {} }}, "life": 0.02,
            "shape": {{ "type": "box" }} }}, {}]"#,
        plays as f64 / 2.5,
        standard_emitter(0, count * 5 / 2)
    ))
    .effect()
    .clone();
    let [parents, inner] = &mut effect.emitters[..] else { unreachable!("there are two emitters") };
    (inner.group, inner.emission.duration) = (Some("burst".to_owned()), Some(1.0));
    parents.children.push(Child { group: inner.group.clone(), ..Child::default() });
    Plan::new(&effect, &Images::default()).unwrap()
}

/// Eight generations of children, each twice the one before, about `count` in all.
pub(crate) fn family(count: usize) -> Plan {
    let generation = |depth: usize| {
        let births =
            if depth == 0 { format!(r#""emission": {{ "rate": {} }},"#, count / 128) } else { String::new() };
        let link = if depth < 8 {
            format!(r#"{{ "on": "death", "emitter": "{}", "count": 2 }}"#, depth + 1)
        } else {
            String::new()
        };
        format!(r#"{{ "name": "{depth}", {births} "life": 0.25, "speed": 50, "children": [{link}] }}"#)
    };
    plan(&format!(r#""emitters": [{}]"#, (0..=8).map(generation).collect::<Vec<_>>().join(",")))
}

/// The standard load, with the longest prewarm.
pub(crate) fn prewarmed(count: usize) -> Plan {
    let mut effect = standard(count, "").effect().clone();
    effect.emitters[0].emission.prewarm = sparkloom_core::limits::PREWARM_SECONDS;
    Plan::new(&effect, &Images::default()).unwrap()
}

/// Instances that began at different times and places.
pub(crate) fn world(instances: u32, count: usize) -> Frame {
    let (mut world, mut list) = (World::new(), DrawList::default());
    let effect = world.add(standard(count, ""));
    for instance in 0..instances {
        world.spawn(effect, Pose::at([f64::from(instance), 50.0, 0.0]));
        world.update(if instance % 100 == 0 { TICK } else { 0.0 });
    }
    warmed(180, move || {
        world.update(TICK);
        world.draw(black_box(&mut list));
    })
}

/// A tick of balls 6 wide: at rest in a pile 40 deep, or bouncing at about 100 px/s over a quarter of a box.
pub(crate) fn balls(count: usize, is_piled: bool, threads: usize) -> Frame {
    let (size, motion) = if is_piled {
        ([count as f64 * 0.15, 400.0], r#""gravity": [0, -500], "body": {}"#)
    } else {
        (
            [(count as f64 * 113.0).sqrt(); 2],
            r#""speed": 100, "body": { "restitution": 1, "softening": 0, "friction": 0 }"#,
        )
    };
    let mut player = Player::new(&plan(&format!(
        r#""emitters": [{{ "life": 999, "size": [5.5, 6.5], {motion}, "emission": {{ "bursts": [{{ "count": {count} }}] }},
            "shape": {{ "type": "box", "size": {size:?}, "spacing": "even" }} }}],
           "colliders": [{{ "type": "box", "size": {size:?}, "container": true, "bounce": {}, "friction": {} }}]"#,
        if is_piled { 0.3 } else { 1.0 },
        if is_piled { 0.2 } else { 0.0 },
    )));
    player.set_threads(threads).unwrap();
    warmed(if is_piled { 150 } else { 30 }, move || player.advance(TICK))
}
