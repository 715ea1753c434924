//! Handles, tools and the picture.

use egui::{Event, Key, PointerButton, Pos2, vec2};
use sparkloom_core::model::{ColliderKind, ForceKind, Range, ShapeKind, Vector};

use crate::driver::{DOTS, User, effect_of};

/// One still, solid red square, 40 pixels wide, at the origin.
const SQUARE: &str = r##"{ "name": "square", "emission": { "bursts": [{ "count": 1 }] }, "life": 100, "size": 40,
    "color": "#ff0000", "look": { "texture": "builtin:square" } }"##;

fn pixel(user: &mut User, at: Pos2) -> [u8; 3] {
    let [r, g, b, _] = user.harness.render().unwrap().get_pixel(at.x as u32, at.y as u32).0;
    [r, g, b]
}

#[test]
fn the_gpu_switch_keeps_the_picture_and_says_what_stays_on_the_cpu() {
    let comet =
        r#"{ "name": "comet", "position": [0, 60], "emission": { "rate": 1 }, "size": 1, "trail": {} }"#;
    let mut user = User::seeing(&effect_of(&format!("{SQUARE}, {comet}"), ""));
    let has_square = |user: &User| user.particles().iter().any(|particle| particle.emitter == 0);
    user.press(Key::Num1).click("Show the cost");
    let inside = user.rect("square position handle").center() + vec2(12.0, 12.0);
    for (backend, is_on_cpu) in [("GPU", false), ("CPU", true)] {
        // However slow the machine, each frame replays one of the 31 ticks on each backend.
        user.click(&format!("Simulate on: {backend}")).steps(64);
        assert_eq!((has_square(&user), pixel(&mut user, inside)), (is_on_cpu, [255, 0, 0]), "{backend}");
        assert_eq!(user.sees("\"comet\" is simulated on the CPU, because it has trails"), !is_on_cpu);
    }
}

#[test]
fn handles_move_an_emitter_size_its_shape_and_set_its_angles() {
    let mut user = User::editing(DOTS);
    user.choose("Shape type", "Circle").press(Key::Num1).drag("dots position handle", vec2(30.0, -50.0));
    assert_eq!(user.emitter(0).position, Vector::xy(30.0, 50.0));
    user.drag("dots radius handle", vec2(25.0, 0.0));
    assert!(matches!(&user.emitter(0).shape.kind, ShapeKind::Circle(circle) if circle.radius == 45.0));
    let center = user.rect("dots position handle").center();
    user.drag_between(user.rect("dots angle min handle").center(), center + vec2(90.0, 0.0));
    assert_eq!(user.emitter(0).angle, Range::new(0.0, 120.0));
    user.drag_between(user.rect("dots aim handle").center(), center + vec2(0.0, -90.0));
    assert_eq!(user.emitter(0).angle, Range::new(30.0, 150.0));
    assert_eq!(user.undo().undo().undo().undo().emitter(0).position, Vector::ZERO);
}

#[test]
fn handles_move_and_size_forces_and_colliders_and_follow_a_groups_transform() {
    let rest = r#""groups": [{ "name": "g", "rotation": 90, "scale": 2 }],
        "forces": [{ "type": "vortex", "position": [100, 100], "speed": 0, "scale": 400 }],
        "colliders": [{ "type": "plane", "position": [-100, -100] }]"#;
    let mut user = User::editing(&effect_of(&SQUARE.replacen('{', r#"{ "group": "g","#, 1), rest));
    user.press(Key::Num1).drag("square position handle", vec2(0.0, -40.0));
    assert_eq!(user.emitter(0).position, Vector::xy(20.0, 0.0));
    user.click("vortex position handle").drag("vortex scale handle", vec2(30.0, 0.0));
    assert!(matches!(&user.effect().forces[0].kind, ForceKind::Vortex(vortex) if vortex.scale == 2500.0));
    user.drag("plane position handle", vec2(0.0, 20.0)).drag("plane normal handle", vec2(76.0, 76.0));
    let ColliderKind::Plane(plane) = &user.effect().colliders[0].kind else { panic!("not a plane") };
    assert_eq!((plane.position, plane.normal), (Vector::xy(-100.0, -120.0), Vector::xy(1.0, 0.0)));
}

#[test]
fn the_view_pans_zooms_and_fits_without_touching_the_document() {
    let mut user = User::editing(DOTS);
    let origin = |user: &User| user.rect("dots position handle").center();
    let (fitted, corner) = (origin(&user), user.rect("Viewport").min + vec2(40.0, 40.0));
    user.drag_between(corner, corner + vec2(50.0, 30.0));
    assert!(origin(&user).distance(fitted + vec2(50.0, 30.0)) < 0.5);
    let before = origin(&user);
    user.hover(before - vec2(100.0, 0.0)).send(Event::Zoom(2.0)).settle();
    assert!(origin(&user).distance(before + vec2(100.0, 0.0)) < 0.5);
    assert!(origin(user.press(Key::F)).distance(fitted) < 0.5);
    assert!(!user.document().is_unsaved());
}

#[test]
fn the_effect_follows_the_mouse_or_a_path_and_comes_home() {
    let mut user = User::editing(DOTS);
    let place = |user: &User| user.editor().preview().player().pose().position;
    let origin = user.press(Key::Num1).rect("dots position handle").center();
    user.press(Key::Space).click("Follow the mouse").hover(origin + vec2(120.0, -60.0)).settle();
    assert_eq!(place(&user).map(f64::round), [120.0, 60.0, 0.0]);
    assert_eq!(place(user.click("Select")), [0.0; 3]);
    let early = place(user.choose("Move along a path", "Circle"));
    assert!(early != [0.0; 3] && place(user.settle()) != early);
    assert_eq!(place(user.choose("Move along a path", "Stand still")), [0.0; 3]);
    assert!(!user.document().is_unsaved());
}

#[test]
fn a_click_fires_another_copy() {
    let mut user = User::editing(&effect_of(SQUARE, ""));
    user.click("Fire copies").click("Viewport").click("Viewport");
    assert_eq!(user.quads(), 3);
    assert!(user.click("Show the cost").sees("Particles: 3, peak 3"));
    assert_eq!(user.click("Restart").quads(), 1);
}

#[test]
fn an_edit_reaches_the_copies_that_are_playing() {
    let mut user = User::editing(&effect_of(SQUARE, ""));
    user.click("Debug view").click("Fire copies").click("Viewport").click("Pause").enter("Size initial", "7");
    let mut list = sparkloom_core::DrawList::default();
    user.editor().preview().draw(&mut list);
    assert_eq!(list.instances().iter().map(|quad| quad.size[0]).collect::<Vec<_>>(), [7.0; 2]);
    assert_eq!(user.press(Key::Delete).quads(), 0);
}

#[test]
fn the_picture_and_the_bake_both_blend_as_a_game_does_in_each_colour_space() {
    let mut centres = Vec::new();
    for space in ["srgb", "linear"] {
        let veil = SQUARE.replace(r#""size""#, r#""alpha": 0.5, "size""#);
        let view = r##""view": { "width": 8, "height": 8 }, "frames": 1, "background": "#204060""##;
        let mut user =
            User::seeing(&effect_of(&veil, &format!(r#""color_space": "{space}", "export": {{ {view} }}"#)));
        let inside = user.press(Key::Num1).rect("square position handle").center() + vec2(12.0, 12.0);
        user.press(Key::G).click("Background").enter("Hex colour", "#204060").press(Key::Escape);
        let shown = pixel(&mut user, inside);
        user.command(Key::E)
            .choose("Export target", "PNG frames")
            .click("Export now")
            .until(|user| user.sees("Wrote"));
        assert_eq!(
            image::open(user.file("export/effect_0000.png")).unwrap().into_rgb8()[(4, 4)].0,
            shown,
            "{space}"
        );
        centres.push(shown);
    }
    // Half of red over the background: as sRGB numbers, and as amounts of light.
    let exact = [[144, 32, 48], [189, 44, 69]];
    assert!(
        centres.as_flattened().iter().zip(exact.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1),
        "{centres:?}"
    );
}

#[test]
fn the_brush_attracts_with_the_left_button_and_repels_with_the_right() {
    for (button, sign) in [(PointerButton::Primary, 1.0), (PointerButton::Secondary, -1.0)] {
        let mut user = User::editing(&effect_of(SQUARE, ""));
        let at = user.rect("square position handle").center() + vec2(60.0, 0.0);
        user.press(Key::Space).click("Brush").hover(at).button(at, button, true).steps(8);
        assert!(user.particles()[0].position[0] * sign > 0.5);
    }
}

#[test]
fn the_picture_shows_each_backdrop_the_debug_view_and_overdraw() {
    let mut user = User::seeing(&effect_of(SQUARE, ""));
    let origin = user.press(Key::Num1).rect("square position handle").center();
    let [inside, outside] = [vec2(12.0, 12.0), vec2(30.0, 30.0)].map(|offset| origin + offset);
    user.press(Key::G).press(Key::H).click("Background").enter("Hex colour", "#204060").press(Key::Escape);
    assert_eq!([pixel(&mut user, inside), pixel(&mut user, outside)], [[255, 0, 0], [0x20, 0x40, 0x60]]);

    user.choose("Background", "Background: Checkers").press(Key::Escape);
    assert_ne!(pixel(&mut user, outside), pixel(&mut user, outside + vec2(16.0, 0.0)));

    // At true size, 100 pixels reach 50 from the origin.
    user.write_image("game.png", 100, [0, 200, 0]);
    user.will_pick(Some("game.png"));
    user.choose("View", "Screenshot as background…");
    assert_eq!(pixel(&mut user, origin + vec2(48.0, 0.0)), [0, 200, 0]);
    assert_eq!(pixel(&mut user, origin + vec2(52.0, 0.0)), [0x20, 0x40, 0x60]);

    let edge = |user: &mut User| [20.0, 20.5, 21.0].map(|x| pixel(user, origin + vec2(x, 5.0)));
    let plain = edge(&mut user);
    assert_ne!(edge(user.click("Debug view")), plain);
    let [red, _, blue] = pixel(user.click("Overdraw"), inside);
    assert!(blue > red, "one layer is blue");
}

#[test]
fn a_3d_effect_is_orbited_over_a_ground_plane() {
    let emitter = r#"{ "name": "a", "position": [1, 0, 0], "emission": { "rate": 5 }, "size": 0.1 }"#;
    let mut user = User::seeing(&effect_of(emitter, r#""space": "3d""#));
    let (view, before) = (user.rect("Viewport"), user.rect("a position handle").center());
    let corner = view.min + vec2(30.0, 30.0);
    user.drag_between(corner, corner + vec2(450.0, 0.0));
    let after = user.rect("a position handle").center();
    assert!(before.x > view.center().x && after.x < view.center().x, "half a turn shows the other side");
    let ground = user.harness.render().unwrap();
    let bare = user.press(Key::G).harness.render().unwrap();
    let row = view.bottom() as u32 - 90;
    assert!(
        (view.left() as u32..view.right() as u32).any(|x| ground.get_pixel(x, row) != bare.get_pixel(x, row))
    );
    user.drag("a position handle", vec2(0.0, -40.0));
    assert!(user.emitter(0).position.y > 0.0 && user.emitter(0).position.z == 0.0);
}
