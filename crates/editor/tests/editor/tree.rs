//! The tree that the list and the timeline share.

use egui::{Key, Modifiers, pos2, vec2};
use sparkloom_core::Particle;
use sparkloom_core::model::{InputKind, Vector};

use crate::driver::{User, effect_of};

/// `a` and `b` are in the group `pair`, and `ash` is born of `rocket`.
fn tree() -> User {
    let emitters = r#"{ "name": "rocket", "emission": { "rate": 10 }, "life": 0.2, "children": [{ "emitter": "ash" }] },
        { "name": "a", "group": "pair", "emission": { "delay": 0.2, "duration": 0.5, "rate": 30 } },
        { "name": "b", "group": "pair", "emission": { "delay": 0.4, "duration": 0.5, "rate": 40 } },
        { "name": "ash" }, { "name": "last", "emission": { "rate": 5 } }"#;
    User::editing(&effect_of(emitters, r#""groups": [{ "name": "pair" }]"#))
}

fn groups(user: &User) -> Vec<&str> {
    user.effect().emitters.iter().map(|emitter| emitter.group.as_deref().unwrap_or("")).collect()
}

/// Drags a row to a share of the way down another.
fn drop_on(user: &mut User, row: &str, onto: &str, share: f32) {
    let (from, to) = (user.rect(row).center(), user.rect(onto).lerp_inside(vec2(0.45, share)));
    user.drag_between(from, to);
}

#[test]
fn members_and_sub_emitters_stand_under_their_owners_in_both_panels_and_fold_in_both() {
    let mut user = tree();
    let rows = ["Emitter rocket", "Emitter ash", "Group pair", "Emitter a", "Emitter b", "Emitter last"];
    let lanes = ["rocket", "ash", "pair", "a", "b", "last"].map(|name| format!("{name} lane"));
    assert!(
        rows.map(|row| user.rect(row).top()).is_sorted()
            && lanes.map(|lane| user.rect(&lane).top()).is_sorted()
    );
    user.click("Fold pair").click("Fold rocket");
    assert!(["Emitter a", "a lane", "Emitter ash", "ash lane"].iter().all(|name| !user.has(name)));
    assert!(user.click("Unfold pair").has("b lane") && !user.document().is_unsaved());
}

#[test]
fn rows_are_dragged_into_a_group_within_it_and_out_of_it() {
    let mut user = tree();
    drop_on(&mut user, "Emitter rocket", "Group pair", 0.5);
    assert_eq!(
        (user.names(), groups(&user)),
        (vec!["a", "b", "rocket", "ash", "last"], vec!["pair", "pair", "pair", "pair", ""])
    );
    drop_on(&mut user, "b lane", "a lane", 0.1);
    assert_eq!(user.names()[..2], ["b", "a"]);
    drop_on(&mut user, "Emitter a", "Emitter last", 0.9);
    assert_eq!((user.names()[4], groups(&user)[4]), ("a", ""));
    drop_on(&mut user, "Group pair", "Emitter a", 0.9);
    assert_eq!(user.names(), ["last", "a", "b", "rocket", "ash"]);
    // From the last group, the way out is below it.
    drop_on(&mut user, "Emitter b", "Emitter ash", 1.6);
    assert_eq!((user.names()[4], groups(&user)[4]), ("b", ""));
    (0..5).for_each(|_| _ = user.undo());
    assert!(!user.document().is_unsaved());
}

#[test]
fn grouping_moves_no_particle_and_ungrouping_keeps_the_offset_and_the_delay() {
    let mut user = tree();
    let before = user.particles();
    user.select(&["Emitter rocket", "Emitter last"]).command(Key::G).type_in("ends").press(Key::Enter);
    assert_eq!((groups(&user), user.particles()), (vec!["ends", "pair", "pair", "ends", "ends"], before));
    let moved = user.click("Group pair").enter("Position x", "40").enter("Delay", "0.1").particles();
    user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert_eq!(
        (user.effect().groups.len(), user.emitter(1).position.x, user.emitter(1).emission.delay),
        (1, 40.0, 0.3)
    );
    assert_eq!(
        (user.selected(), user.particles().len()),
        (vec!["a".to_owned(), "b".to_owned()], moved.len())
    );
}

#[test]
fn a_group_is_duplicated_and_deleted_with_its_members() {
    let mut user = tree();
    user.click("Group pair").command(Key::D);
    assert_eq!(
        (user.names()[3..5].to_vec(), groups(&user)[3..5].to_vec()),
        (vec!["a 2", "b 2"], vec!["pair 2"; 2])
    );
    user.click("Group pair").press(Key::Delete);
    assert_eq!(user.names(), ["rocket", "a 2", "b 2", "ash", "last"]);
}

#[test]
fn a_groups_bar_moves_its_members_later_and_earlier() {
    let mut user = tree();
    let second = (user.rect("b bar").left() - user.rect("a bar").left()) / 0.2;
    assert!((user.rect("pair group bar").left() - user.rect("a bar").left()).abs() < 0.5);
    let starts =
        |user: &User| [1, 2].map(|index| user.effect().groups[0].delay + user.emitter(index).emission.delay);
    user.click("Snap to frames and bars").drag("pair group bar", vec2(0.3 * second, 0.0));
    assert_eq!((user.effect().groups[0].delay, user.emitter(1).emission.delay), (0.3, 0.2));
    user.drag("pair group bar", vec2(-0.4 * second, 0.0));
    assert_eq!(starts(&user), [0.1, 0.3]);
    user.drag("pair group bar", vec2(-0.3 * second, 0.0));
    assert_eq!(starts(&user), [0.0, 0.2]);
}

#[test]
fn a_groups_mute_solo_and_lock_hold_for_its_members() {
    let mut user = tree();
    let (all, own) =
        (user.quads(), user.particles().iter().filter(|particle| [1, 2].contains(&particle.emitter)).count());
    assert_eq!(user.click("Mute pair").quads(), all - own);
    assert_eq!(user.click("Mute pair").click("Solo pair").quads(), own);

    user.click("Lock pair").click("Emitter a").drag("a bar", vec2(60.0, 0.0)).drag("Life", vec2(40.0, 0.0));
    assert!(user.press(Key::Delete).sees("“a” is locked") && !user.document().is_unsaved());
    assert!(!user.hover(user.rect("Viewport").center()).has("a position handle"));
    assert_eq!(user.click("Lock pair").press(Key::Delete).names().len(), 4);
}

#[test]
fn a_preset_that_is_added_arrives_as_one_group() {
    let mut user = tree();
    user.command(Key::P).type_in("firework").settle().click("Add firework to this effect");
    let added = &user.effect().emitters[5..];
    assert!(
        added.len() > 2
            && added
                .iter()
                .all(|emitter| user.effect().is_inside(emitter.group.as_deref(), Some("firework")))
    );
    assert_eq!(user.selected(), ["firework"]);
}

#[test]
fn a_row_shows_its_emitters_texture_in_its_colour() {
    let emitter = |name, texture, color| {
        format!(r#"{{ "name": "{name}", "color": "{color}", "look": {{ "texture": "builtin:{texture}" }} }}"#)
    };
    let mut user = User::seeing(&effect_of(
        &[emitter("a", "square", "#00ff00"), emitter("b", "ring", "#ff0000")].join(","),
        "",
    ));
    let picture = user.harness.render().unwrap();
    let [square, ring] = ["Emitter a", "Emitter b"].map(|row| {
        let at = pos2(user.rect(row).left() + 25.0, user.rect(row).center().y);
        picture[(at.x as u32, at.y as u32)].0
    });
    assert!(square[1] > 200 && square[0] < 100 && ring[0] < 60, "{square:?} and {ring:?}");
}

/// `inner` is turned, scaled and delayed, inside a group that is moved.
fn placed() -> User {
    let emitters = r#"{ "name": "a", "group": "inner", "position": [10, 0], "emission": { "delay": 0.1, "rate": 30 } },
        { "name": "free", "position": [100, 90], "emission": { "delay": 0.3, "rate": 30 } },
        { "name": "keyed", "emission": { "delay": 0.25, "rate": 30 }, "animate": { "position": [[0, [0, 0]], [1, [60, 30]]] } }"#;
    let rest = r#""groups": [{ "name": "outer", "position": [40, 0] },
            { "name": "inner", "parent": "outer", "position": [0, 20], "rotation": 90, "scale": 2, "delay": 0.2 },
            { "name": "flight", "position": [5, 5], "path": { "points": [[0, 0], [90, 0]] } }],
        "cues": [{ "time": 0.5, "name": "hit", "group": "inner" }],
        "inputs": [{ "type": "point", "name": "aim", "value": [5, 0], "group": "inner" }]"#;
    User::editing(&effect_of(emitters, rest).replace(r#""version": 1"#, r#""version": 2"#))
}

/// Each particle's age and place, in thousandths, in no emitter's order.
fn births(user: &User) -> Vec<[i32; 3]> {
    let rounded =
        |own: Particle| [own.age, own.position[0], own.position[1]].map(|x| (x * 1e3).round() as i32);
    let mut all: Vec<_> = user.particles().into_iter().map(rounded).collect();
    all.sort_unstable();
    assert!(all.len() > 15);
    all
}

#[test]
fn a_part_stays_where_and_when_it_is_as_it_changes_group() {
    let mut user = placed();
    let before = births(&user);
    drop_on(&mut user, "Emitter free", "Group inner", 0.5);
    assert_eq!((user.emitter(1).position, user.emitter(1).emission.delay), (Vector::xy(35.0, -30.0), 0.1));
    drop_on(&mut user, "Emitter keyed", "Group inner", 0.5);
    assert_eq!((groups(&user), births(&user)), (vec!["inner"; 3], before.clone()));

    user.undo().undo().select(&["Emitter a", "Emitter keyed"]).command(Key::G).press(Key::Enter);
    assert_eq!((groups(&user), births(&user)), (vec!["group", "", "group"], before));
}

#[test]
fn a_part_that_is_put_in_a_moving_group_keeps_its_own_position() {
    let mut user = placed();
    drop_on(&mut user, "Emitter free", "Group flight", 0.5);
    let free = user.emitter(user.effect().emitter_index("free").unwrap());
    assert_eq!((free.group.as_deref(), free.position), (Some("flight"), Vector::xy(100.0, 90.0)));
}

#[test]
fn ungrouping_keeps_places_cues_and_points_and_says_what_it_cannot_keep() {
    let mut user = placed();
    let before = births(&user);
    user.click("Group inner").chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert_eq!((groups(&user)[0], births(&user), user.effect().cues[0].time), ("outer", before, 0.7));
    let InputKind::Point(aim) = &user.effect().inputs[0].kind else { panic!() };
    assert_eq!((aim.value, aim.group.as_deref()), (Vector::xy(0.0, 30.0), Some("outer")));
    assert!(user.sees("Ungrouping “inner” discarded its turn, scale."));
}

#[test]
fn a_members_bar_moves_its_selected_group_no_further_than_the_pointer_goes() {
    let mut user = tree();
    let second = (user.rect("b bar").left() - user.rect("a bar").left()) / 0.2;
    let from = user.select(&["Group pair", "Emitter a", "Emitter b"]).rect("a bar").center();
    user.hold(from, from + vec2(0.3 * second, 0.0)).steps(10);
    assert_eq!((user.effect().groups[0].delay, user.emitter(1).emission.delay), (0.3, 0.2));
    user.hover(from).button(from, egui::PointerButton::Primary, false).settle();
    assert!(!user.document().is_unsaved());
}

#[test]
fn a_cue_is_added_from_the_timeline_in_one_step() {
    let mut user = tree();
    assert_eq!(user.right_click("pair lane").click("Add cue").effect().cues.len(), 1);
    assert!(!user.undo().document().is_unsaved());
}

#[test]
fn moving_up_takes_no_part_into_anothers_group() {
    let mut user = tree();
    user.select(&["Emitter b", "Emitter last"]).command(Key::ArrowUp);
    assert_eq!(
        (user.names(), groups(&user)),
        (vec!["rocket", "b", "a", "ash", "last"], vec!["", "pair", "pair", "", ""])
    );
}

#[test]
fn a_group_that_plays_a_file_is_not_ungrouped() {
    let mut user = User::editing(
        r#"{ "version": 2, "emitters": [], "groups": [{ "name": "boom", "effect": "b.json" }] }"#,
    );
    user.click("Group boom").chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert!(user.sees("“boom” plays a file") && !user.document().is_unsaved());
}

#[test]
fn nothing_enters_a_locked_group_and_no_locked_part_is_moved() {
    let mut user = tree();
    drop_on(user.click("Lock pair"), "Emitter last", "Group pair", 0.5);
    assert!(user.sees("“pair” is locked"));
    user.click("Emitter a")
        .command(Key::D)
        .command(Key::ArrowDown)
        .right_click("Group pair")
        .click("Add cue");
    assert!(!user.document().is_unsaved());
}

#[test]
fn a_lock_does_not_hold_the_parts_that_a_locked_one_names() {
    let emitters =
        r#"{ "name": "rocket", "children": [{ "emitter": "ash" }] }, { "name": "ash" }, { "name": "a" }"#;
    let mut user =
        User::editing(&effect_of(emitters, r#""forces": [{ "type": "wind", "affects": ["a", "ash"] }]"#));
    user.click("Lock wind").click("Lock rocket").click("Emitter ash").enter("Name", "soot");
    user.click("Emitter a").command(Key::D);
    assert_eq!(user.names(), ["rocket", "soot", "a", "a 2"]);
}
