//! Beams, the point inputs that aim them, and stopping what is held.

use egui::{Key, vec2};
use sparkloom_core::model::{Point, Vector};

use crate::driver::{DOTS, User, effect_of};

const BEAM: &str = r#"{ "name": "ray", "emission": { "bursts": [{ "count": 1 }] }, "life_hold": 0.2, "beam": { "to": [90, 40] } }"#;

fn editing(json: &str) -> User {
    User::editing(&json.replace(r#""version": 1"#, r#""version": 2"#))
}

fn end(user: &User, emitter: usize) -> Point {
    user.emitter(emitter).beam.as_ref().unwrap().to.clone()
}

fn named(name: &str) -> Point {
    Point::Input(name.to_owned())
}

#[test]
fn a_beams_end_is_dragged_as_an_offset_and_then_as_a_point_input() {
    let mut user = editing(&effect_of(BEAM, ""));
    user.press(Key::Num1).drag("ray beam end handle", vec2(10.0, -20.0));
    assert_eq!(end(&user, 0), Point::At(Vector::xy(100.0, 60.0)));
    user.choose("Beam to source", "New point input");
    assert_eq!(end(&user, 0), named("target"));
    user.drag("target point handle", vec2(-30.0, 10.0));
    assert_eq!(user.effect().place_of(&named("target")), Vector::xy(70.0, 50.0));
    user.undo().undo();
    assert!(user.effect().inputs.is_empty());
}

#[test]
fn a_beam_follows_its_inputs_name_and_stays_put_when_that_goes() {
    let input = r#""inputs": [{ "name": "aim", "type": "point", "value": [5, 6] }]"#;
    let mut user = editing(&effect_of(&BEAM.replace("[90, 40]", r#""aim""#), input));
    user.click("Effect settings").enter("Input 1 name", "enemy");
    assert_eq!((end(&user, 0), user.effect().inputs.len()), (named("enemy"), 1));
    user.click("Remove input 1");
    assert_eq!((end(&user, 0), user.effect().inputs.len()), (Point::At(Vector::xy(5.0, 6.0)), 0));
}

#[test]
fn the_laser_and_lightning_starters_share_a_target() {
    let mut user = User::editing(DOTS);
    user.choose("Add emitter", "Laser").choose("Add emitter", "Lightning");
    assert_eq!([end(&user, 1), end(&user, 2)], [named("target"), named("target")]);
    assert_eq!(user.effect().inputs.len(), 1);
}

#[test]
fn stop_lets_a_held_particle_finish_and_the_effect_then_plays_again() {
    let mut user = editing(&effect_of(BEAM, ""));
    user.enter("Frame", "300");
    assert_eq!(user.particles().len(), 1);
    user.click("Stop the effect").until(|user| user.particles().is_empty());
    user.until(|user| user.time() < 5.0 && user.particles().len() == 1);
}

#[test]
fn a_search_finds_a_setting_that_needs_another_and_a_note_names_that() {
    let mut user = User::editing(DOTS);
    user.enter("Find a setting", "dissolve").click("Set look dissolve");
    assert!(user.sees(r#"the "erosion" is 0"#));
}

#[test]
fn a_new_trail_is_smooth_and_has_no_hard_end() {
    let mut user = User::editing(DOTS);
    user.enter("Find a setting", "trail").click("Set trail");
    let strip = &user.emitter(0).trail.as_ref().unwrap().strip;
    assert!(strip.smooth && [0.0, 0.2, 1.0].map(|t| strip.alpha.at(t)) == [0.0, 1.0, 0.0]);
}

#[test]
fn the_uvs_of_a_texture_and_of_its_mask_each_have_their_own_menu() {
    let user = User::editing(
        r#"{ "version": 2, "emitters": [{ "emission": { "rate": 5 }, "look": { "uv": {}, "mask": { "uv": {} } } }] }"#,
    );
    assert!(user.has("Add to Look uv") && user.has("Add to Look mask uv"));
}
