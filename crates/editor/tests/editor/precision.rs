//! Snapping, and the handles that move, turn and scale.

use egui::{Key, Modifiers, vec2};
use sparkloom_core::model::Range;

use crate::driver::{DOTS, User, effect_of};

/// Drags a knob round a place, anticlockwise.
fn turn(user: &mut User, owner: &str, degrees: f32) {
    let [center, knob] =
        ["position", "turn z"].map(|handle| user.rect(&format!("{owner} {handle} handle")).center());
    user.drag_between(knob, center + egui::emath::Rot2::from_angle(-degrees.to_radians()) * (knob - center));
}

#[test]
fn an_emitter_is_moved_along_an_axis_turned_and_scaled_each_in_one_undo_step() {
    let mut user = User::editing(DOTS);
    user.press(Key::Num1).drag("dots move y handle", vec2(25.0, -33.0));
    assert_eq!(user.emitter(0).position.to_array(), [0.0, 33.0, 0.0]);
    turn(user.click("Turn handles"), "dots", 40.0);
    assert_eq!(user.emitter(0).angle, Range::new(100.0, 160.0));
    let dots = user.press(Key::S).drag("dots scale x handle", vec2(50.0, 0.0)).emitter(0);
    assert_eq!([dots.size.start.from, dots.speed.start.from, dots.position.y], [20.0, 200.0, 33.0]);
    assert!(!user.undo().undo().undo().document().is_unsaved());
}

#[test]
fn handles_snap_to_the_grid_and_to_angles_unless_ctrl_is_held() {
    let mut user =
        User::editing(&effect_of(r#"{ "name": "a", "group": "g" }"#, r#""groups": [{ "name": "g" }]"#));
    user.click("Group g")
        .press(Key::Num1)
        .click("Snap to the grid and to angles")
        .drag("g position handle", vec2(58.0, 93.0));
    assert_eq!(user.effect().groups[0].position.to_array(), [50.0, -100.0, 0.0]);
    user.holding(Modifiers::COMMAND, |user| user.drag("g move x handle", vec2(13.0, 0.0)));
    turn(user.press(Key::E), "g", 40.0);
    let group = &user.press(Key::S).drag("g scale y handle", vec2(0.0, -28.0)).effect().groups[0];
    assert_eq!([group.position.x, group.rotation, group.scale], [63.0, 45.0, 1.5]);
}

#[test]
fn in_3d_each_axis_has_an_arrow_and_a_ring() {
    let mut user = User::editing(&effect_of(
        r#"{ "name": "a", "group": "g" }"#,
        r#""space": "3d", "groups": [{ "name": "g" }]"#,
    ));
    user.click("Group g");
    let arm = user.rect("g move z handle").center() - user.rect("g position handle").center();
    let [x, y, z] = user.drag("g move z handle", arm).effect().groups[0].position.to_array();
    assert!(x == 0.0 && y == 0.0 && z > 0.0);
    let angles = |user: &User| {
        [user.effect().groups[0].tilt, user.effect().groups[0].yaw, user.effect().groups[0].rotation]
    };
    user.press(Key::E);
    for (index, axis) in ["x", "y", "z"].into_iter().enumerate() {
        let turned =
            angles(user.drag(&format!("g turn {axis} handle"), vec2(14.0, 14.0))).map(|angle| angle != 0.0);
        assert_eq!(turned, [0, 1, 2].map(|other| other == index));
        user.undo();
    }
}

#[test]
fn a_bar_snaps_to_frames_and_to_the_ends_of_other_bars() {
    let emitters = r#"{ "name": "a", "emission": { "rate": 9, "delay": 0.123, "duration": 0.55 }, "life": 2 },
        { "name": "b", "emission": { "rate": 9, "duration": 0.1 }, "life": 0.31 }"#;
    let mut user = User::editing(&effect_of(emitters, ""));
    let to_end = user.rect("a end").center().x - user.rect("b bar").left() - 2.0;
    assert_eq!(user.drag("b bar", vec2(to_end + 3.0, 0.0)).emitter(1).emission.delay, 0.673);
    let frames = user.drag("b bar", vec2(61.0, 0.0)).emitter(1).emission.delay * 60.0;
    assert!(frames > 45.0 && (frames - frames.round()).abs() < 0.01, "{frames}");
}

#[test]
fn stacked_handles_stand_apart_and_each_moves_its_own_part() {
    let emitters: Vec<_> =
        (0..6).map(|index| format!(r#"{{ "name": "e{index}", "emission": {{ "rate": 5 }} }}"#)).collect();
    let mut user = User::editing(&effect_of(&emitters.join(","), ""));
    let stack = user.press(Key::Num1).rect("e0 position handle").center();
    user.hover(stack).settle();
    let places: Vec<_> =
        (0..6).map(|index| user.rect(&format!("e{index} position handle")).center()).collect();
    assert!((0..6).all(|a| (0..a).all(|b| places[a].distance(places[b]) >= 13.0)), "{places:?}");
    user.drag("e4 position handle", vec2(40.0, -20.0));
    assert_eq!(
        (user.selected(), user.emitter(4).position.to_array()),
        (vec!["e4".to_owned()], [40.0, 20.0, 0.0])
    );
}

#[test]
fn no_handle_covers_the_picture_while_the_pointer_is_elsewhere() {
    let mut user = User::seeing(&DOTS.replace(r#""size""#, r#""shape": "circle", "size""#));
    let view = user.rect("Viewport");
    let picture = |user: &mut User| {
        let whole = user.settle().harness.render().unwrap();
        image::imageops::crop_imm(
            &whole,
            view.left() as u32,
            view.top() as u32,
            view.width() as u32,
            view.height() as u32,
        )
        .to_image()
    };
    let (away, near) = (picture(&mut user), picture(user.hover(view.min + vec2(9.0, 9.0))));
    assert!(near != away && picture(user.press(Key::H)) == away);
}
