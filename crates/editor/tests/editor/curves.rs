//! The curve editor.

use egui::{Event, Key, Modifiers, vec2};
use sparkloom_core::model::{Ease, Keys};

use crate::driver::User;

const CURVED: &str = r#"{ "version": 2, "emitters": [
    { "name": "a", "emission": { "rate": 9 }, "life": 2,
      "size": { "start": 50, "curve": [[0, 0], [0.4, 1], [1, 0.2]] },
      "alpha": { "start": 1, "curve": [[0, 0.5], [0.5, 0.7], [1, 0.5]] },
      "animate": { "position": [[0, [0, 0]], [1, [100, 40]]] } },
    { "name": "b", "emission": { "rate": 9 }, "size": { "start": 25, "curve": [[0, 1], [1, 0]] } }
] }"#;

fn editing() -> User {
    let mut user = User::editing(CURVED);
    user.click("Emitter a").click("Below: Curves");
    user
}

fn points(keys: Option<&Keys>) -> Vec<[f64; 2]> {
    keys.unwrap().0.iter().map(|key| [key.t, key.value]).collect()
}

fn size(user: &User) -> Vec<[f64; 2]> {
    points(user.emitter(0).size.curve.as_ref())
}

#[test]
fn a_key_is_typed_in_the_units_of_its_setting() {
    let mut user = editing();
    assert!(!user.has("Ruler") && user.rect("Curve graph").height() > 200.0);
    user.click("Size point 2").enter("Key time", "25").enter("Key value", "64");
    assert_eq!(size(&user)[1], [0.25, 1.28]);
    assert_eq!(size(user.enter("Key value", "/2").undo().undo()), [[0.0, 0.0], [0.25, 1.0], [1.0, 0.2]]);
}

#[test]
fn a_box_selects_keys_of_several_curves_which_move_together_and_are_removed() {
    let mut user = editing();
    let around = user.rect("Size point 2").union(user.rect("Alpha point 2")).expand(10.0);
    let tenth = (user.rect("Size point 3").center().x - user.rect("Size point 1").center().x) / 10.0;
    user.drag_between(around.min, around.max).drag("Size point 2", vec2(tenth, 0.0));
    assert_eq!((size(&user)[1], points(user.emitter(0).alpha.curve.as_ref())[1]), ([0.5, 1.0], [0.6, 0.7]));
    assert_eq!(user.value("Key time"), "Mixed");
    // They stop when the first of them meets a key that stays.
    assert_eq!(size(user.drag("Size point 2", vec2(4.9 * tenth, 0.0)))[1], [0.9, 1.0]);
    user.press(Key::Delete);
    assert_eq!(
        (user.names().len(), size(&user).len(), points(user.emitter(0).alpha.curve.as_ref()).len()),
        (2, 2, 2)
    );
}

#[test]
fn curves_of_several_emitters_in_one_unit_share_a_scale() {
    let mut user = editing();
    user.select(&["Emitter a", "Emitter b"]);
    let [zero, whole, half] =
        ["a: Size point 1", "a: Size point 2", "b: Size point 1"].map(|key| user.rect(key).center().y);
    assert!((half - f32::midpoint(zero, whole)).abs() < 1.0);
    assert!(!user.click("Show b: Size").has("b: Size point 1"));
}

#[test]
fn a_key_is_added_snapped_and_given_tangents() {
    let mut user = editing();
    user.click("Edit size in the curve editor").click("Snap to the graph's grid");
    assert!(!user.has("Alpha point 1"));
    let between = user.rect("Size point 2").center().lerp(user.rect("Size point 3").center(), 0.5);
    user.double_click_at(between + vec2(3.0, 2.0));
    assert_eq!(size(&user)[2], [0.7, 0.6]);

    user.click("Smooth tangents").drag("Size point 3 out", vec2(0.0, -60.0));
    let track = &user.emitter(0).size;
    assert!(track.curve.as_ref().unwrap().0[2..].iter().all(|key| key.ease == Ease::Smooth));
    assert!(track.tangents[2][1] > -1.0 && track.tangents[2][0] == track.tangents[2][1]);
    assert_eq!(user.enter("Slope in", "-2").emitter(0).size.tangents[2][0], -2.0);
}

#[test]
fn the_graph_zooms_and_fits_and_its_playhead_follows_a_particles_life() {
    let mut user = editing();
    let width = |user: &User| user.rect("Size point 2").center().x - user.rect("Size point 1").center().x;
    let fitted = width(&user);
    user.hover(user.rect("Size point 1").center()).send(Event::Zoom(2.0)).settle();
    assert!((width(&user) - 2.0 * fitted).abs() < 1.0 && width(user.click("Fit the curves")) == fitted);
    let at = egui::pos2(user.rect("Size point 2").center().x, user.rect("Curve ruler").center().y);
    assert!((user.click_at(at, egui::PointerButton::Primary).time() - 0.8).abs() < 1e-9);
}

#[test]
fn keyframes_are_edited_axis_by_axis_in_seconds() {
    let mut user = editing();
    user.click("Curves: Over time")
        .click("Position y point 2")
        .enter("Key value", "-8")
        .enter("Key time", "1.5");
    let key = user.emitter(0).animate.field("position").unwrap().keys[1];
    assert_eq!((key.time, key.value.numbers()), (1.5, [100.0, -8.0, 0.0]));
}

#[test]
fn a_sum_moves_neighbouring_keys_past_each_others_old_times() {
    let mut user = User::editing(&CURVED.replace("[0.4, 1],", "[0.2, 1], [0.3, 0.6], [0.4, 0.9],"));
    user.click("Emitter a").click("Below: Curves").click("Size point 2");
    user.holding(Modifiers::SHIFT, |user| user.click("Size point 3").click("Size point 4"));
    let times: Vec<_> = size(user.enter("Key time", "+25")).iter().map(|[t, _]| *t).collect();
    assert_eq!(times, [0.0, 0.45, 0.55, 0.65, 1.0]);
}

#[test]
fn delete_takes_the_selected_key_until_the_user_turns_to_another_panel() {
    let mut user = editing();
    user.click("Size point 2")
        .click("Snap to the graph's grid")
        .choose("Key ease", "Linear")
        .press(Key::Delete);
    assert_eq!((user.names().len(), size(&user).len()), (2, 2));
    assert_eq!(user.click("Size point 2").click("Emitter a").press(Key::Delete).names(), ["b"]);
}

#[test]
fn removing_a_keyframe_keeps_a_jump_on_the_other_axes() {
    let keys = "[[0, [0, 0]], [0.3, [30, 5]], [0.5, [50, 10]], [0.5, [70, 90]], [1, [100, 40]]]";
    let mut user = User::editing(&CURVED.replace("[[0, [0, 0]], [1, [100, 40]]]", keys));
    user.click("Emitter a").click("Below: Curves").click("Curves: Over time");
    user.click("Position x point 2").press(Key::Delete);
    let heights: Vec<_> =
        user.emitter(0).animate.fields[0].keys.iter().map(|key| key.value.numbers()[1]).collect();
    assert_eq!(heights, [0.0, 10.0, 90.0, 40.0]);
}
