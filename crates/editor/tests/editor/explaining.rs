//! Why nothing shows, and what an effect costs.

use egui::vec2;
use sparkloom_core::model::Texture;

use crate::driver::{DOTS, User, effect_of};

#[test]
fn an_emitter_that_shows_nothing_says_why_and_points_at_the_field() {
    let cases = [
        (r#""alpha": 0"#, "its alpha is 0", "Alpha label"),
        (r#""size": 0"#, "its size is 0", "Size label"),
        (r#""look": { "texture": "gone.png" }"#, "texture is missing", "Locate…"),
        (r#""capacity": 2"#, "reached its capacity", "Capacity label"),
    ];
    let steady =
        cases.map(|(field, reason, row)| (format!(r#""emission": {{ "rate": 20 }}, {field}"#), reason, row));
    for (fields, reason, row) in
        steady.into_iter().chain([(r#""life": 1"#.to_owned(), "its rate is 0", "Emission rate label")])
    {
        let mut user = User::editing(&effect_of(&format!(r#"{{ "name": "a", {fields} }}"#), ""));
        assert!(user.sees(reason) && user.sees("Problem with a"), "{reason}");
        user.enter("Find a setting", "spin");
        assert!(!user.sees(row));
        assert!(user.click("Show me").sees(row), "{row}");
    }
}

#[test]
fn an_emitter_that_is_off_screen_says_so_until_the_view_is_fitted() {
    let mut user = User::editing(DOTS);
    assert!(!user.sees("Problem with"));
    assert!(user.enter("Position x", "5000").sees("off screen"));
    assert!(!user.click("Fit to effect").sees("off screen"));
}

#[test]
fn locate_mends_every_use_of_a_missing_texture() {
    let emitter = |name| {
        format!(
            r#"{{ "name": "{name}", "emission": {{ "rate": 5 }}, "look": {{ "texture": "old\\火 1.png" }} }}"#
        )
    };
    let mut user = User::editing(&effect_of(&[emitter("a"), emitter("b")].join(","), ""));
    assert!(user.quads() > 0, "the placeholder is drawn");
    user.write_image("new/火 1.png", 8, [255; 3]);
    user.will_pick(Some("new/火 1.png"));
    user.click("Locate…");
    assert!((0..2).all(|index| user.emitter(index).look.texture == Texture::File("new/火 1.png".to_owned())));
    assert!(!user.sees("Problem with"));
}

#[test]
fn the_cost_is_held_against_a_desktop_or_a_mobile_budget() {
    let mut user = User::editing(&effect_of(r#"{ "name": "a", "emission": { "rate": 6000 } }"#, ""));
    user.click("Show the cost")
        .until(|user| user.sees("Particles: 3000, peak 3000; within the budget of 10000"));
    assert!(user.sees("Draw calls: 1; within the budget of 3") && user.sees("the budget of 0.5"));
    assert!(["Input: ", "Simulate: ", "Collide: ", "Draw: "].iter().all(|phase| user.sees(phase)));
    user.click("Budget: Mobile").drag("Frame", vec2(-40.0, 0.0));
    assert!(user.sees("peak 3000; over the budget of 2000") && !user.sees("Particles: 3000"));
    assert!(user.sees("the budget of 0.3"));
}

#[test]
fn the_meter_names_the_emitter_with_the_most_overdraw_and_goes_to_its_worst_moment() {
    let emitters = r#"{ "name": "glow", "emission": { "bursts": [{ "count": 2 }] }, "life": 2, "speed": 0, "size": 50 },
        { "name": "smoke", "emission": { "bursts": [{ "time": 0.49, "count": 8 }] }, "speed": 0, "size": 50 }"#;
    let mut user = User::editing(&effect_of(emitters, ""));
    user.click("Show the cost").until(|user| user.sees("Overdraw: 10.0; within the budget of 16"));
    assert!(user.click("Budget: Mobile").sees("Overdraw: 10.0; over the budget of 8"));
    assert_eq!(user.click("At 0.50 s, 80% from smoke").time(), 0.5);
    user.click("Emitter glow").enter("Size initial", "500").until(|user| user.sees("% from glow"));
}

#[test]
fn the_viewport_says_when_the_selected_emitter_is_idle() {
    let mut user = User::editing(DOTS);
    assert!(!user.sees("no particles"));
    assert!(user.enter("Emission delay", "1").sees("“dots” has no particles at this frame"));
    let user = User::editing(&effect_of(r#"{ "name": "a", "emission": { "per_distance": 1 } }"#, ""));
    assert!(user.sees("spawns only while the effect moves"));
}

#[test]
fn the_status_line_names_a_budget_for_drawing_that_is_exceeded() {
    let mut user =
        User::editing(&effect_of(r#"{ "emission": { "bursts": [{ "count": 40 }] }, "life": 2 }"#, ""));
    user.click("Show the cost").until(|user| user.value("Hide the cost").ends_with("over budget: overdraw"));
}
