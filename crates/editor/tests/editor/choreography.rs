//! Keys, paths, sub-effects, cues and nested files, made with the mouse.

use egui::{Key, vec2};
use sparkloom_core::Effect;
use sparkloom_core::model::{Ease, KeyValue, Trigger, Vector};

use crate::driver::{DOTS, User};

/// A spark that lives half a second, a bolt on a path to the target, and a flash in a group of its own.
const SPELL: &str = r#"{ "version": 2, "inputs": [{ "type": "point", "name": "target", "value": [200, 0] }],
    "groups": [{ "name": "flight", "path": { "points": [[0, 0], [100, 60], [200, 0]], "to": "target", "then": "impact" } }, { "name": "impact" }],
    "emitters": [{ "name": "spark", "emission": { "bursts": [{ "count": 1 }] }, "life": 0.5, "size": 99, "position": [0, -80] },
        { "name": "flash", "group": "impact", "emission": { "bursts": [{ "count": 1 }] } }] }"#;

fn keys(user: &User, path: &str) -> Vec<(f64, KeyValue)> {
    user.emitter(0)
        .animate
        .field(path)
        .into_iter()
        .flat_map(|field| &field.keys)
        .map(|key| (key.time, key.value))
        .collect()
}

fn at(x: f64, y: f64) -> KeyValue {
    KeyValue::Vector(Vector::xy(x, y))
}

fn points(user: &User) -> Vec<[f64; 2]> {
    user.effect().groups[0].path.as_ref().unwrap().points.iter().map(|point| [point.x, point.y]).collect()
}

#[test]
fn a_diamond_sets_a_key_and_the_field_and_its_handle_then_set_more() {
    let mut user = User::editing(DOTS);
    user.click("Key position").enter("Frame", "60").enter("Position x", "80");
    assert_eq!(keys(&user, "position"), [(0.5, at(0.0, 0.0)), (1.0, at(80.0, 0.0))]);
    user.enter("Frame", "45").press(Key::Num1).drag("dots position handle", vec2(0.0, -30.0));
    assert_eq!(keys(&user, "position")[1], (0.75, at(40.0, 30.0)));
    assert_eq!(user.emitter(0).position, Vector::ZERO);
    user.click("Key position");
    assert_eq!(keys(&user, "position").len(), 2);
    user.undo().undo().undo().undo();
    assert!(!user.document().is_unsaved());
}

#[test]
fn keys_for_a_track_are_a_factor_in_a_row_of_their_own() {
    let mut user = User::editing(DOTS);
    user.click("Key size").enter("Frame", "60").enter("Size key", "3").click("Loop keys");
    assert_eq!(keys(&user, "size"), [(0.5, KeyValue::Number(1.0)), (1.0, KeyValue::Number(3.0))]);
    assert!(
        user.emitter(0).animate.r#loop && user.particles().iter().any(|particle| particle.size[0] > 25.0)
    );
}

#[test]
fn keys_are_dragged_eased_and_removed_on_the_timeline() {
    let mut user = User::editing(DOTS);
    user.click("Key position").enter("Frame", "60").enter("Position x", "80");
    let half_a_second = user.rect("dots position key 2").center() - user.rect("dots position key 1").center();
    user.drag("dots position key 2", half_a_second).right_click("dots position key 2").click("In out");
    let key = user.emitter(0).animate.fields[0].keys[1];
    assert_eq!((key.time, key.ease), (1.5, Ease::InOut));
    assert_eq!(user.click("dots position key 1").time(), 0.5);
    user.right_click("dots position key 1").click("Remove key");
    assert_eq!(keys(&user, "position"), [(1.5, at(80.0, 0.0))]);
    user.click("Remove all dots position keys");
    assert!(user.emitter(0).animate.is_empty());
}

#[test]
fn a_paths_points_are_dragged_added_and_removed_and_its_end_becomes_a_target() {
    let mut user = User::editing(DOTS);
    user.choose("Add group", "Group on a path")
        .press(Key::Num1)
        .drag("flight path point 2 handle", vec2(-20.0, -10.0));
    assert_eq!(points(&user), [[0.0, 0.0], [80.0, 80.0], [200.0, 0.0]]);
    user.click("flight path after point 2 handle");
    assert!(points(&user).len() == 4 && (80.0..200.0).contains(&points(&user)[2][0]));
    user.right_click("flight path point 3 handle").click("Remove point").click("Set path to");
    assert_eq!(
        user.effect().place_of(&sparkloom_core::model::Point::Input("target".to_owned())),
        Vector::xy(200.0, 0.0)
    );
    assert_eq!(points(&user).len(), 3);
}

#[test]
fn the_impact_follows_the_target_and_the_length_of_the_flight_on_the_timeline_too() {
    let mut user = User::editing(SPELL);
    user.press(Key::Num1).drag("target point handle", vec2(-50.0, 40.0));
    let second = user.rect("flight path end").center().x - user.rect("spark burst 1").center().x;
    user.drag("flight path end", vec2(second * 0.5, 0.0)).enter("Frame", "96");
    let flash = user.particles()[0];
    assert!(flash.position == [150.0, -40.0, 0.0] && (flash.age - 0.1).abs() < 0.011, "{flash:?}");
    user.until(|user| {
        (user.rect("flash burst 1").center().x - user.rect("flight path end").center().x).abs() < 1.0
    });
    user.click("Emitter flash");
    // Its own handle stands aside for the target's, but its axes meet there.
    let [x, y] = ["x", "y"].map(|axis| user.rect(&format!("flash move {axis} handle")).center());
    assert!(egui::pos2(y.x, x.y).distance(user.rect("target point handle").center()) < 1.0);
}

#[test]
fn a_link_changes_between_an_emitter_and_a_group_and_an_endless_group_is_attached() {
    let mut user = User::editing(&SPELL.replace(r#", "then": "impact""#, ""));
    user.click("Emitter spark")
        .enter("Find a setting", "children")
        .click("Add child")
        .click("Set child 1 group");
    let link = user.emitter(0).children[0].clone();
    assert_eq!((link.group.as_deref(), link.emitter.as_str(), link.attach), (Some("impact"), "", false));
    assert_eq!(user.names(), ["spark", "flash"]);
    user.click("Remove child 1 group");
    assert!(user.effect().emitter_index(&user.emitter(0).children[0].emitter).is_some());

    let mut user = User::editing(
        &SPELL
            .replace(r#", "then": "impact""#, "")
            .replace(r#""impact", "emission": {"#, r#""impact", "emission": { "rate": 5,"#),
    );
    user.click("Emitter spark")
        .enter("Find a setting", "children")
        .click("Add child")
        .click("Set child 1 group");
    let link = &user.emitter(0).children[0];
    assert_eq!((link.attach, link.on), (true, Trigger::Birth));
}

#[test]
fn a_sub_emitter_moves_into_the_empty_group_that_takes_its_place() {
    let mut user = User::editing(DOTS);
    user.enter("Find a setting", "children")
        .click("Add child")
        .enter("Child 1 count", "3")
        .enter("Frame", "70");
    let before = user.particles().len();
    user.click("Set child 1 group");
    assert_eq!(user.emitter(1).group, user.emitter(0).children[0].group);
    assert_eq!((user.emitter(1).emission.bursts[0].count.from, user.particles().len()), (3.0, before));
}

#[test]
fn fitting_the_view_takes_in_a_path_that_nothing_rides_on() {
    let mut user = User::editing(DOTS);
    user.choose("Add group", "Group on a path").enter("Point 3 x", "900").click("Group flight").press(Key::F);
    assert!(user.rect("Viewport").contains(user.rect("flight path point 3 handle").center()));
}

#[test]
fn a_play_from_the_prewarm_is_not_on_the_timeline_and_one_with_only_a_cue_is() {
    let mut user = User::editing(
        r#"{ "version": 2, "groups": [{ "name": "thud" }], "cues": [{ "name": "thud", "time": 0, "group": "thud" }, { "name": "mark", "time": 0.5 }],
        "emitters": [{ "emission": { "rate": 1, "prewarm": 3 }, "life": 0.5, "children": [{ "group": "thud" }] }] }"#,
    );
    user.until(|user| (user.rect("Cue 1 flag").center().x - user.rect("Cue 2 flag").center().x).abs() < 1.0);
}

#[test]
fn both_gradients_of_a_mix_have_their_own_buttons() {
    let colors = r##""color": { "start": "#ff0000", "end": "#00ff00" }, "second_color": { "start": "#0000ff", "end": "#000000" }, "size""##;
    let mut user =
        User::editing(&DOTS.replace(r#""size""#, colors).replace(r#""version": 1"#, r#""version": 2"#));
    user.click("Keep one second colour for life");
    assert_eq!(
        (user.emitter(0).color.keys.len(), user.emitter(0).second_color.as_ref().unwrap().keys.len()),
        (2, 1)
    );
}

#[test]
fn a_cue_is_added_to_a_group_named_dragged_and_removed() {
    let mut user = User::editing(SPELL);
    user.right_click("Group impact")
        .click("Add cue")
        .enter("Cue 1 name", "boom")
        .drag("Cue 1 flag", vec2(40.0, 0.0));
    let cue = &user.effect().cues[0];
    assert!(cue.name == "boom" && cue.group.as_deref() == Some("impact") && cue.time > 0.0, "{cue:?}");
    user.right_click("Cue 1 flag").click("Remove cue");
    assert_eq!(user.effect().cues, []);
}

#[test]
fn a_group_becomes_a_file_which_reloads_it_and_then_a_plain_group_again() {
    let mut user = User::editing(SPELL);
    user.enter("Frame", "70").click("Group impact").will_pick(Some("boom"));
    let before = user.particles();
    user.click("Save as effect file…");
    assert_eq!((user.names(), user.effect().groups[1].effect.as_deref()), (vec!["spark"], Some("boom.json")));
    assert_eq!(user.particles(), before);

    let mut inner = Effect::from_json(user.read("boom.json")).unwrap().effect;
    inner.emitters[0].size = sparkloom_core::model::Track::fixed(77.0);
    user.write("boom.json", inner.to_json());
    user.until(|user| user.particles().first().is_some_and(|flash| flash.size[0] == 77.0));
    user.click("Make plain group");
    assert_eq!(
        (user.names(), user.effect().groups[1].effect.as_deref()),
        (vec!["spark", "impact/flash"], None)
    );
}

#[test]
fn a_file_that_would_make_a_cycle_is_refused_and_a_missing_or_broken_one_is_explained() {
    let mut user = User::editing(DOTS);
    user.write(
        "back.json",
        r#"{ "version": 2, "groups": [{ "name": "a", "effect": "effect.json" }], "emitters": [] }"#,
    );
    user.will_pick(Some("back.json"));
    user.choose("Add group", "Effect file…");
    assert!(user.sees("play each other") && user.effect().groups.is_empty());

    let mut user = User::editing(
        r#"{ "version": 2, "groups": [{ "name": "a", "effect": "inner.json" }], "emitters": [] }"#,
    );
    assert!(user.has("Problem with a"));
    user.write("inner.json", DOTS);
    user.until(|user| !user.has("Problem with a") && !user.particles().is_empty());
    user.write(
        "inner.json",
        r#"{ "version": 2, "groups": [{ "name": "b", "effect": "inner.json" }], "emitters": [] }"#,
    );
    user.until(|user| user.sees("cycle"));
}

#[test]
fn a_nested_effects_input_is_offered_by_name() {
    let mut user = User::editing(DOTS);
    user.write("inner.json", r##"{ "version": 1, "inputs": [{ "name": "glow", "type": "color", "value": "#102030" }], "emitters": [] }"##);
    user.will_pick(Some("inner.json"));
    user.choose("Add group", "Effect file…").click("Add input");
    let setting = &user.effect().groups[0].inputs[0];
    assert_eq!((setting.name.as_str(), setting.kind.name()), ("glow", "color"));
}

#[test]
fn a_smooth_curve_has_tangent_handles_and_a_track_may_have_a_second_curve() {
    let mut user = User::editing(DOTS);
    user.click("Size over life")
        .choose("Size curve preset", "Smooth hill")
        .drag("Size curve key 1 out", vec2(0.0, -15.0));
    let tangents = user.emitter(0).size.tangents.clone();
    assert!(tangents.len() == 3 && tangents[0][1] > 1.0 && tangents[1] == [0.0; 2], "{tangents:?}");
    user.choose("More for size", "Between two curves").choose("Size second curve preset", "Swell");
    assert_eq!(user.emitter(0).size.second_curve.as_ref().unwrap().at(0.0), 0.0);
}

#[test]
fn the_bar_of_an_endless_nested_effect_has_no_end() {
    let mut user = User::editing(DOTS);
    user.write("inner.json", DOTS);
    user.will_pick(Some("inner.json"));
    user.choose("Add group", "Effect file…");
    assert!((user.rect("inner group bar").right() - user.rect("dots bar").right()).abs() < 1.0);
}

#[test]
fn a_height_field_gets_a_depth_in_3d_and_an_input_that_moves_to_a_file_is_named() {
    let mut user = User::editing(&SPELL.replace(
        r#""inputs": ["#,
        r#""colliders": [{ "type": "height-field" }], "inputs": [{ "name": "power", "type": "number", "scales": ["size"], "affects": ["flash"] }, "#,
    ));
    user.click("Effect settings").click("Space: 3D");
    let sparkloom_core::model::ColliderKind::HeightField(field) = &user.effect().colliders[0].kind else {
        panic!()
    };
    assert_eq!(field.size, Vector::new(4.0, 1.0, 4.0));
    user.click("Group impact").will_pick(Some("boom"));
    assert!(user.click("Save as effect file…").sees("“power” is now “impact/power”"));
}
