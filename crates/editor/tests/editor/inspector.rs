//! The generated rows, and the widget for each type of value.

use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::NodeT;
use sparkloom_core::model::{Builtin, Color, Ease, Easing, Range, Rgb, ShapeKind, Space, Texture, Track};
use sparkloom_core::param::{Param, Record, Slot};

use crate::driver::{DOTS, User, effect_of};

#[test]
fn a_field_takes_a_decimal_comma_a_point_and_its_unit() {
    let mut user = User::editing(DOTS);
    for (text, life) in [("0,5", 0.5), ("0.25", 0.25), (" 2 s", 2.0)] {
        user.enter("Life", text);
        assert_eq!(user.emitter(0).life, Range::fixed(life));
    }
    user.click("Life").type_in("3").press(Key::Escape);
    assert_eq!(user.emitter(0).life, Range::fixed(2.0));
}

#[test]
fn typed_text_counts_when_the_next_click_or_a_save_takes_the_field_away() {
    let mut user = User::editing(DOTS);
    user.click("Life").type_in("3").click("Effect settings");
    assert_eq!(user.emitter(0).life, Range::fixed(3.0));
    user.click("Emitter dots").click("Life").type_in("4").command(Key::S);
    assert!(user.read("effect.json").contains(r#""life": 4"#));
}

#[test]
fn a_value_past_a_limit_is_refused_in_its_field_and_the_effect_plays_on() {
    let mut user = User::editing(DOTS);
    for (field, text, reason) in [
        ("Life", "-1", "It must be from 0.001 to 3600"),
        ("Size initial", "NaN", "is not a number"),
        ("Emission rate initial", "9000000", "Not changed"),
    ] {
        user.enter(field, text);
        assert!(user.sees(reason), "{field}");
    }
    assert!(!user.document().is_unsaved());
    assert_eq!(user.particles().len(), 10);
}

#[test]
fn a_drag_is_live_and_one_undo_step_and_escape_takes_it_back() {
    let mut user = User::editing(DOTS);
    let (from, before) = (user.rect("Size initial").center(), user.particles());
    let to = from + vec2(60.0, 0.0);
    user.hold(from, to).settle();
    let size = user.emitter(0).size.start.from;
    assert!(size > 35.0);
    // Paused, the very same particles have the new size.
    for (now, then) in user.particles().iter().zip(&before) {
        assert_eq!((now.id, now.position, now.size[0]), (then.id, then.position, size as f32));
    }
    assert_eq!(user.particles().len(), before.len());
    user.button(to, PointerButton::Primary, false).settle().undo();
    assert!(!user.document().is_unsaved());

    user.hold(from, to)
        .press(Key::Escape)
        .hover(to + vec2(9.0, 0.0))
        .button(to, PointerButton::Primary, false)
        .settle();
    assert_eq!(user.emitter(0).size, Track::fixed(10.0));
}

#[test]
fn initial_and_final_stand_side_by_side_each_with_its_random_range() {
    let mut user = User::editing(DOTS);
    user.click("Set speed final").type_in("20").press(Key::Enter);
    assert_eq!(user.click("Randomise speed initial").emitter(0).speed.start, Range::new(75.0, 125.0));
    user.enter("Speed initial", "75 – 300");
    assert_eq!(user.emitter(0).speed, Track::between(Range::new(75.0, 300.0), 20.0));
    let (initial, last) = (user.rect("Speed initial max"), user.rect("Speed final"));
    assert!(initial.top() == last.top() && initial.right() < last.left());

    user.click("Speed over life").choose("Speed ease", "Out cubic").choose("More for speed", "Random scale");
    user.enter("Speed scale", "0.5-1.3");
    assert_eq!(user.emitter(0).speed.ease, Easing::Named(Ease::OutCubic));
    assert_eq!(user.emitter(0).speed.scale, Range::new(0.5, 1.3));
    user.choose("More for speed", "Change from initial").enter("Speed change", "-5");
    assert_eq!((user.emitter(0).speed.end, user.emitter(0).speed.change), (None, Range::fixed(-5.0)));
}

#[test]
fn a_curve_starts_from_a_preset_and_its_keys_are_added_dragged_eased_and_removed() {
    let mut user = User::editing(DOTS);
    let keys = |user: &User| user.emitter(0).alpha.curve.clone().unwrap().0;
    user.click("Alpha over life").choose("Alpha curve preset", "Fade out");
    assert_eq!(
        keys(&user).iter().map(|key| (key.t, key.value)).collect::<Vec<_>>(),
        [(0.0, 1.0), (1.0, 0.0)]
    );
    user.double_click_at(user.rect("Alpha curve").center());
    assert_eq!((keys(&user)[1].t, keys(&user)[1].value), (0.5, 0.5));
    user.drag("Alpha curve key 2", vec2(-40.0, -200.0));
    assert!(keys(&user)[1].t < 0.4 && keys(&user)[1].value == 1.0);
    user.right_click("Alpha curve key 2").click("In out");
    assert_eq!(keys(&user)[1].ease, Ease::InOut);
    user.right_click("Alpha curve key 2").click("Remove key");
    assert_eq!(keys(&user).len(), 2);
}

#[test]
fn colours_are_picked_typed_in_hex_made_random_and_dragged_along_a_gradient() {
    let mut user = User::editing(DOTS);
    let orange = Rgb([255, 102, 0]);
    user.click("Colour initial").enter("Hex colour", "F60");
    assert_eq!(user.emitter(0).color.keys, [(0.0, Color::Solid(orange))]);
    user.click("Random colour: Blend").click("Colour 2").click("Hue").press(Key::Escape);
    let Color::Between(first, Rgb([red, green, blue])) = user.emitter(0).color.keys[0].1 else {
        panic!("not a blend")
    };
    assert!(first == orange && red == 0 && green == blue, "the second should be cyan");

    user.click("Set colour final").click("Colour gradient").drag("Colour stop 2", vec2(60.0, 0.0));
    let times: Vec<_> = user.emitter(0).color.keys.iter().map(|key| key.0).collect();
    assert!(times.len() == 3 && (0.65..0.8).contains(&times[1]), "{times:?}");
    user.click("Colour stop 2").click("Remove stop");
    assert_eq!(user.emitter(0).color.keys.len(), 2);
}

#[test]
fn a_texture_is_picked_and_cut_into_an_atlas_rectangle_and_a_flipbook() {
    let mut user = User::editing(DOTS);
    user.choose("Look texture", "builtin:star");
    assert_eq!(user.emitter(0).look.texture, Texture::Builtin(Builtin::Star));
    user.write_image("art/atlas.png", 64, [255; 3]);
    user.will_pick(Some("art/atlas.png"));
    user.choose("Look texture", "Choose an image file…");
    assert_eq!(user.emitter(0).look.texture, Texture::File("art/atlas.png".to_owned()));

    let atlas = user.rect("Atlas");
    user.drag_between(atlas.lerp_inside(vec2(0.25, 0.5)), atlas.max + vec2(5.0, 5.0));
    assert_eq!(user.emitter(0).look.rect, Some([16.0, 32.0, 48.0, 32.0]));
    user.choose("Add to Look", "Flipbook").enter("Look flipbook columns", "3");
    assert_eq!(user.emitter(0).look.flipbook.as_ref().unwrap().columns, 3);
}

#[test]
fn a_changed_value_is_marked_explained_and_reset_by_a_right_click() {
    let mut user = User::editing(DOTS);
    let is_marked = |user: &User| user.node("Speed label").accesskit_node().description().is_some();
    assert!(is_marked(&user));
    user.hover(user.rect("Speed label").center()).steps(50);
    assert!(
        user.sees("How fast particles travel along their heading.")
            && user.sees("In px/s. Also known as initialSpeed")
    );
    user.right_click("Speed initial").click("Reset to default");
    assert_eq!(user.emitter(0).speed, Track::fixed(0.0));
    assert!(!is_marked(&user));
}

#[test]
fn search_finds_hidden_and_nested_fields_by_their_other_names() {
    let mut user = User::editing(DOTS);
    user.command(Key::F).type_in("rotSpeed").settle();
    assert!(user.sees("Spin label") && !user.sees("Life label"));
    user.enter("Find a setting", "dissolve").enter("Look erosion initial", "0.5");
    assert_eq!(user.emitter(0).look.erosion, Track::fixed(0.5));
    user.enter("Find a setting", "xyzzy");
    assert!(user.sees("No setting here"));
    assert!(user.click("Clear the search").sees("Life label"));
}

#[test]
fn optional_features_come_from_a_menu_and_start_at_values_that_work() {
    let mut user = User::editing(DOTS);
    assert!(!user.sees("Trail length") && !user.sees("Max speed"));
    user.choose("Add to Trails", "Trail").choose("Add to Motion", "Max speed").click("Set emission duration");
    assert!(user.emitter(0).trail.is_some());
    assert_eq!((user.emitter(0).max_speed, user.emitter(0).emission.duration), (Some(100.0), Some(1.0)));
    user.click("Add burst").enter("Burst 1 count", "7").choose("Add to Children", "Children");
    assert_eq!(user.emitter(0).emission.bursts[0].count, Range::fixed(7.0));
    assert_eq!(
        (user.names(), user.emitter(0).children[0].emitter.as_str()),
        (vec!["dots", "child"], "child")
    );
    user.click("Remove trail").click("Remove burst 1");
    assert!(
        user.emitter(0).trail.is_none()
            && user.emitter(0).emission.bursts.is_empty()
            && !user.sees("Trail label")
    );
}

/// The keys that lead to each field, but not into optional values and lists. The header has the name, and the
/// diamonds have the keyframes.
fn leaves(record: &dyn Record, parent: &str) -> Vec<(&'static str, String)> {
    let mut found = Vec::new();
    for field in record.fields().into_iter().filter(|field| !["name", "animate"].contains(&field.key)) {
        let name = format!("{parent} {}", field.label()).trim().to_lowercase();
        match record.get(field.key).map(Param::slot) {
            Some(Slot::Record(inner)) => found.extend(leaves(inner, &name)),
            _ => found.push((field.key, name[..1].to_uppercase() + &name[1..])),
        }
    }
    found
}

#[test]
fn every_field_of_an_emitter_has_a_row_and_every_optional_one_can_be_set() {
    let mut user = User::editing(&DOTS.replacen('{', r#"{ "space": "3d","#, 1));
    user.command(Key::F);
    for (key, name) in leaves(&user.emitter(0).clone(), "") {
        user.enter("Find a setting", key);
        assert!(user.sees(&format!("{name} label")), "{name} has no row");
        let set = format!("Set {}", name.to_lowercase());
        if user.has(&set) {
            user.click(&set);
            assert!(user.document().is_unsaved(), "{name} could not be set");
            user.undo();
        }
    }
}

#[test]
fn a_3d_effect_gets_metres_for_its_old_values_its_new_ones_and_its_drags() {
    let mut user = User::editing(DOTS);
    user.click("Effect settings").click("Space: 3D").click("Emitter dots").choose("Shape type", "Circle");
    assert_eq!((user.effect().space, &user.emitter(0).size), (Space::Deep, &Track::fixed(0.1)));
    assert!(matches!(&user.emitter(0).shape.kind, ShapeKind::Circle(circle) if circle.radius == 0.2));
    user.drag("Size initial", vec2(30.0, 0.0));
    assert!((0.2..0.4).contains(&user.emitter(0).size.start.from));
}

#[test]
fn the_whole_effect_is_scaled_and_recoloured_each_in_one_gesture() {
    let emitter = r##"{ "name": "a", "emission": { "rate": 20 }, "speed": 100, "gravity": [0, -80], "color": "#ff0000" }"##;
    let mut user =
        User::editing(&effect_of(emitter, r#""forces": [{ "type": "attractor", "position": [30, 0] }]"#));
    let before = user.particles();
    let assert_scaled = |user: &User, factor: f32, slack: f32| {
        assert_eq!(user.particles().len(), before.len());
        for (now, then) in user.particles().iter().zip(&before) {
            let error = (now.position[0] - then.position[0] * factor)
                .hypot(now.position[1] - then.position[1] * factor);
            assert!(error < slack, "{now:?} against {then:?}");
        }
    };
    user.click("Effect settings").enter("Scale size", "200");
    assert_scaled(&user, 2.0, 0.01);
    user.undo().enter("Scale time", "200").enter("Frame", "60");
    assert_scaled(&user, 1.0, 2.0);
    user.undo().drag("Shift hue", vec2(100.0, 0.0));
    let Rgb([red, green, _]) = user.emitter(0).color.mean().at(0.0);
    assert!(red < 60 && green == 255);
    assert!(!user.undo().document().is_unsaved());
}

#[test]
fn an_input_is_added_and_tried_without_changing_the_document() {
    let mut user = User::editing(DOTS);
    user.click("Effect settings").click("Add input").command(Key::S).enter("Try input", "2");
    assert_eq!(user.particles().len(), 20);
    assert!(!user.document().is_unsaved());
    user.click("Add input");
    assert_eq!(user.effect().inputs[1].name, "input 2");
}

#[test]
fn an_edit_to_an_input_ends_its_trial() {
    let input = r#""inputs": [{ "name": "power", "type": "number", "value": 1, "max": 4 }]"#;
    let mut user = User::editing(&effect_of(r#"{ "emission": { "rate": 20 } }"#, input));
    assert_eq!(user.click("Effect settings").enter("Try power", "2").particles().len(), 20);
    assert_eq!(user.enter("Input 1 value", "3").particles().len(), 30);
}

#[test]
fn an_input_with_no_room_cannot_be_dragged() {
    let input = r#""inputs": [{ "name": "power", "type": "number", "value": 1, "min": 1, "max": 1 }]"#;
    let mut user = User::editing(&effect_of(r#"{ "emission": { "rate": 20 } }"#, input));
    user.click("Effect settings").drag("Try power", vec2(40.0, 0.0));
    assert_eq!(user.node("Try power").accesskit_node().numeric_value(), Some(1.0));
}

#[test]
fn a_reset_in_3d_gives_metres() {
    let mut user = User::editing(&effect_of(r#"{ "size": 2 }"#, r#""space": "3d", "fog": { "end": 7 }"#));
    user.right_click("Size initial").click("Reset to default");
    assert_eq!(user.emitter(0).size, Track::fixed(0.16));
    user.click("Effect settings").right_click("Fog end").click("Reset to default");
    assert_eq!(user.effect().fog, Some(sparkloom_core::model::Fog::default()));
}

#[test]
fn a_key_of_a_small_graph_is_typed_in_its_menu_and_stays_in_order() {
    let emitter = r#"{ "size": { "start": 40, "curve": [[0, 0], [0.5, 1], [0.8, 0.5], [1, 0]] } }"#;
    let mut user = User::editing(&effect_of(emitter, ""));
    let second = |user: &User| user.emitter(0).size.curve.as_ref().map(|keys| (keys.0[1].t, keys.0[1].value));
    user.right_click("Size curve key 2").enter("Key time", "25").enter("Key value", "32");
    assert_eq!(second(&user), Some((0.25, 0.8)));
    assert_eq!(second(user.enter("Key time", "95")), Some((0.8, 0.8)));
}

#[test]
fn selecting_all_at_a_colour_picker_selects_its_code_and_not_the_emitters() {
    let mut user = User::editing(&effect_of(r#"{ "name": "a" }, { "name": "b" }"#, ""));
    user.click("Colour initial")
        .command(Key::A)
        .send(egui::Event::Text("#2040ff".to_owned()))
        .press(Key::Enter);
    assert_eq!(user.emitter(0).color.keys, [(0.0, Color::Solid(Rgb([0x20, 0x40, 0xff])))]);
    assert_eq!(user.selected(), ["a"]);
}

#[test]
fn a_switch_that_is_added_is_on() {
    let mut user = User::editing(DOTS);
    assert!(user.choose("Add to Emitter", "Follow").emitter(0).follow);
    assert!(!user.undo().document().is_unsaved());
}

#[test]
fn a_search_is_kept_for_another_emitter_but_not_for_another_kind_of_part() {
    let effect = effect_of(
        r#"{ "name": "a" }, { "name": "b" }"#,
        r#""colliders": [{ "name": "floor", "type": "plane" }]"#,
    );
    let mut user = User::editing(&effect);
    assert!(!user.enter("Find a setting", "gravity").click("Emitter b").has("Life label"));
    assert!(user.click("Collider floor").has("Bounce label"));
}

#[test]
fn a_new_emitter_starts_at_the_top_of_the_inspector() {
    let mut user = User::seeing(DOTS);
    let top = user.rect("Main section").top();
    user.click("Go to Look").steps(60);
    assert!(user.rect("Main section").top() < top - 100.0);
    assert_eq!(user.choose("Add emitter", "Sparks").rect("Main section").top(), top);
}
