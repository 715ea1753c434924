//! Selecting and editing several parts at once.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use sparkloom_core::model::{Blend, Range, ShapeKind, Track};

use crate::driver::{User, effect_of};

const ALL: [&str; 3] = ["Emitter a", "Emitter b", "Emitter c"];

fn three() -> User {
    let emitters = r#"
        { "name": "a", "emission": { "rate": 9, "duration": 0.3 }, "size": 10, "position": [-100, 0], "shape": "circle" },
        { "name": "b", "emission": { "rate": 9, "delay": 0.1 }, "size": { "start": [20, 30], "end": 5 }, "look": { "blend": "add" } },
        { "name": "c", "emission": { "rate": 9, "delay": 0.6, "duration": 0.2 }, "size": 40, "position": [100, 50], "trail": {} }"#;
    User::editing(&effect_of(emitters, r#""groups": [{ "name": "g" }]"#))
}

fn each<T>(user: &User, read: impl Fn(&sparkloom_core::model::Emitter) -> T) -> Vec<T> {
    user.effect().emitters.iter().map(read).collect()
}

#[test]
fn shift_ctrl_and_a_marquee_in_any_panel_select() {
    let mut user = three();
    assert_eq!(
        user.click("Emitter a").holding(Modifiers::SHIFT, |user| user.click("Emitter c")).selected(),
        ["a", "b", "c"]
    );
    assert_eq!(user.holding(Modifiers::COMMAND, |user| user.click("b lane")).selected(), ["a", "c"]);

    let (below, row) =
        (user.rect("Add texture").center() + vec2(-80.0, 60.0), user.rect("Emitter c").center());
    assert_eq!(user.drag_between(below, row).selected(), ["c", "g"]);
    let (from, to) = (
        user.rect("Lanes").right_bottom() - vec2(40.0, 40.0),
        user.rect("b bar").right_center() - vec2(9.0, 0.0),
    );
    assert_eq!(user.drag_between(from, to).selected(), ["b"]);

    let viewport = user.rect("Viewport");
    let [b, c] = ["b", "c"]
        .map(|name| user.hover(viewport.center()).settle().rect(&format!("{name} position handle")));
    let around = b.union(c).expand(12.0);
    assert_eq!(
        user.holding(Modifiers::COMMAND, |user| user.drag_between(around.min, around.max)).selected(),
        ["b", "c"]
    );
    assert_eq!(user.command(Key::A).selected(), ["a", "b", "c"]);
    assert!(!user.document().is_unsaved());
}

#[test]
fn the_inspector_shows_shared_fields_and_marks_those_that_differ() {
    let mut user = three();
    user.select(&ALL);
    let mark = |user: &User, name: &str| user.node(&format!("{name} label")).accesskit_node().description();
    assert_eq!(
        (user.value("Size initial"), mark(&user, "Size")),
        ("Mixed".to_owned(), Some("mixed".to_owned()))
    );
    assert_eq!(mark(&user, "Emission rate").as_deref(), Some("changed"));
    assert!(user.has("3 emitters selected") && !user.has("Shape radius"));

    user.select(&["Emitter a", "Group g"]).enter("Position y", "7");
    assert!(!user.has("Size initial") && user.emitter(0).position.to_array() == [-100.0, 7.0, 0.0]);
    assert_eq!(user.effect().groups[0].position.to_array(), [0.0, 7.0, 0.0]);
}

#[test]
fn a_sum_is_done_to_each_value_and_a_number_sets_all_in_one_undo_step() {
    let mut user = three();
    user.select(&ALL).enter("Size initial", "*2").enter("Size final", "+10");
    assert_eq!(
        each(&user, |own| own.size.clone()),
        [Track::fixed(20.0), Track::between(Range::new(40.0, 60.0), 15.0), Track::fixed(80.0)]
    );
    user.undo().undo();
    assert!(!user.document().is_unsaved());

    // The first has that value already.
    assert_eq!(each(user.enter("Size initial", "10"), |own| own.size.start), [Range::fixed(10.0); 3]);
    assert_eq!(each(user.enter("Angle", "360/7"), |own| own.angle), [Range::fixed(51.4286); 3]);
    assert_eq!(
        each(user.enter("Emission duration", "*2"), |own| own.emission.duration),
        [Some(0.6), None, Some(0.4)]
    );
    let xs = each(user.drag("Position x", vec2(30.0, 0.0)), |own| own.position.x);
    assert!(xs[1] > 0.0 && xs[0] == xs[1] - 100.0 && xs[2] == xs[1] + 100.0, "{xs:?}");
}

#[test]
fn choices_features_and_resets_go_to_all_and_leave_their_other_values() {
    let mut user = three();
    user.click("Emitter a")
        .enter("Shape radius", "77")
        .select(&ALL)
        .choose("Look blend", "Alpha")
        .choose("Shape type", "Circle");
    assert_eq!(each(&user, |own| own.look.blend), [Blend::Alpha; 3]);
    assert!(each(&user, |own| matches!(own.shape.kind, ShapeKind::Circle(_))) == [true; 3]);
    user.click("Give all the same trail").click("Size over life").choose("Size curve preset", "Pop");
    assert!(each(&user, |own| own.trail.is_some() && own.size.curve.is_some()) == [true; 3]);
    assert_eq!(each(&user, |own| own.size.start.from), [10.0, 20.0, 40.0]);
    user.right_click("Position label").click("Reset to default");
    assert_eq!(each(&user, |own| own.position.to_array()), [[0.0; 3]; 3]);
}

#[test]
fn the_selection_is_moved_duplicated_copied_and_deleted_as_one() {
    let mut user = three();
    user.select(&["Emitter b", "Emitter c"]).command(Key::ArrowUp);
    assert_eq!(user.names(), ["b", "c", "a"]);
    assert_eq!(user.command(Key::D).names(), ["b", "c", "b 2", "c 2", "a"]);
    assert_eq!(user.copy().press(Key::Delete).paste().names(), ["b", "c", "a", "b 2", "c 2"]);

    user.select(&["Emitter b", "Emitter c"]).drag("c bar", vec2(-400.0, 0.0));
    assert_eq!(each(&user, |own| own.emission.delay)[..3], [0.0, 0.5, 0.0]);
    user.press(Key::Num1).drag("b move x handle", vec2(30.0, 0.0));
    assert_eq!(each(&user, |own| own.position.x)[..3], [30.0, 130.0, -100.0]);
}

#[test]
fn one_field_scales_the_whole_size_of_each_in_one_step() {
    let emitters =
        r#"{ "name": "a", "size": { "start": [4, 6], "end": 1 }, "height": 3 }, { "name": "b", "size": 10 }"#;
    let mut user = User::editing(&effect_of(emitters, ""));
    let a = user.select(&["Emitter a", "Emitter b"]).enter("Scale sizes", "*2").emitter(0).clone();
    assert_eq!((a.size.start, a.size.end), (Range::new(8.0, 12.0), Some(Range::fixed(2.0))));
    assert_eq!((a.height.unwrap().start.from, user.emitter(1).size.start.from), (6.0, 20.0));
    assert_eq!(user.undo().emitter(1).size.start.from, 10.0);
}

#[test]
fn a_button_on_the_list_leaves_the_selection_alone() {
    assert_eq!(three().select(&ALL).click("Add force").selected().len(), 3);
}

fn unlike() -> User {
    let emitters = r##"
        { "name": "a", "alpha": 0.8, "emission": { "bursts": [{ "count": 1 }] }, "color": { "start": "#ffff00", "end": "#ff0000" } },
        { "name": "b", "alpha": 0.4, "emission": { "bursts": [{ "count": 2 }, { "count": 3, "time": 1 }] },
          "color": { "keys": [[0, "#ffffff"], [0.5, "#0000ff"], [1, "#000000"]] } },
        { "name": "c", "emission": { "bursts": [{ "count": 4 }] }, "color": "#00ff00" }"##;
    let mut user = User::editing(&effect_of(emitters, r#""name": "unlike""#));
    user.select(&ALL);
    user
}

#[test]
fn each_part_keeps_the_rest_of_its_list_as_an_item_is_added_or_removed() {
    let mut user = unlike();
    let counts = |user: &User| {
        each(user, |own| own.emission.bursts.iter().map(|burst| burst.count.from).collect::<Vec<_>>())
    };
    assert!(user.sees("Some of the selected parts have more"));
    let added = user.click("Add burst").emitter(0).emission.bursts[1].count.from;
    assert_eq!(counts(&user), [vec![1.0, added], vec![2.0, 3.0, added], vec![4.0, added]]);
    assert_eq!(counts(user.click("Remove burst 1")), [vec![added], vec![3.0, added], vec![added]]);
}

#[test]
fn each_part_keeps_the_rest_of_its_gradient_as_one_end_is_coloured() {
    let mut user = unlike();
    user.click("Colour final").enter("Hex colour", "#102030");
    let colors = each(&user, |own| {
        own.color.keys.iter().map(|(_, color)| color.mean().to_string()).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(colors, ["#ffff00 #102030", "#ffffff #0000ff #102030", "#00ff00 #102030"]);
}

#[test]
fn a_sum_stops_each_value_at_its_limit_whichever_is_first() {
    let mut user = unlike();
    assert_eq!(each(user.enter("Alpha initial", "*2"), |own| own.alpha.start.from), [1.0, 0.8, 1.0]);
}

#[test]
fn an_image_file_or_a_new_texture_goes_to_all() {
    let mut user = unlike();
    user.write_image("dot.png", 4, [255; 3]);
    user.will_pick(Some("dot.png"));
    user.choose("Look texture", "Choose an image file…");
    assert_eq!(each(&user, |own| own.look.texture.to_string()), ["dot.png"; 3]);
    user.choose("Look texture", "New texture…");
    let start = user.harness.query_all_by_label_contains("Start from").next().unwrap().rect().center();
    user.click_at(start, egui::PointerButton::Primary);
    assert!(each(&user, |own| own.look.texture.to_string()).iter().all(|own| own.starts_with("procedural:")));
}

#[test]
fn the_viewport_does_not_say_of_several_what_holds_for_one() {
    let emitters = r#"{ "name": "late", "emission": { "rate": 9, "delay": 1 } }, { "name": "now", "emission": { "rate": 90 } }"#;
    let mut user = User::seeing(&effect_of(emitters, ""));
    assert!(user.click("Emitter late").enter("Frame", "10").sees("has no particles at this frame"));
    assert!(!user.select(&["Emitter late", "Emitter now"]).sees("has no particles at this frame"));
}
