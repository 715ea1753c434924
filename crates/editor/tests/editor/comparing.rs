//! Before and after, and the undo history.

use egui::Key;
use image::RgbaImage;

use crate::driver::{DOTS, User};

/// The viewport, below the bar that flips it and inside its frame.
fn picture(user: &mut User) -> RgbaImage {
    user.hover(user.rect("Undo").center()).steps(40);
    let rect = user.rect("Viewport").shrink(60.0);
    let [x, y, width, height] =
        [rect.left(), rect.top(), rect.width(), rect.height()].map(|length| length as u32);
    image::imageops::crop_imm(&user.harness.render().unwrap(), x, y, width, height).to_image()
}

#[test]
fn a_snapshot_shows_the_same_frame_as_the_present_and_changes_nothing() {
    let mut user = User::seeing(DOTS);
    let [early, late] = ["20", "50"].map(|frame| picture(user.enter("Frame", frame)));
    let after = picture(user.click("Compare").enter("Size initial", "30"));
    assert!(after != late && picture(user.click("Compare: Before")) == late);
    assert!(picture(user.enter("Frame", "20")) == early && user.emitter(0).size.start.from == 30.0);
    assert!(picture(user.enter("Frame", "50").press(Key::B)) == after);

    // An edit is always seen.
    assert!(picture(user.press(Key::B).enter("Size initial", "31")) != late);
    assert!(!user.click("Revert to the snapshot").document().is_unsaved());
    assert!(!user.click("Forget the snapshot").has("Compare: Before") && user.undo().document().is_unsaved());
}

#[test]
fn a_click_in_the_history_goes_to_that_step_or_compares_with_it() {
    let mut user = User::seeing(DOTS);
    let first = picture(&mut user);
    user.enter("Size initial", "30").enter("Life", "3").enter("Speed initial", "5").click("Undo history");
    let values = |user: &User| {
        [user.emitter(0).size.start.from, user.emitter(0).life.from, user.emitter(0).speed.start.from]
    };
    assert_eq!(values(user.click("Step 1: Change size")), [30.0, 1.0, 100.0]);
    assert_eq!(values(user.click("Step 0: Start")), [10.0, 1.0, 100.0]);
    assert_eq!(values(user.click("Step 3: Change speed")), [30.0, 3.0, 5.0]);
    assert!(picture(user.click("Compare with step 0").press(Key::Escape)) == first);
    assert_eq!(values(user.undo()), [30.0, 3.0, 100.0]);
}

#[test]
fn a_snapshot_is_stopped_where_the_present_was() {
    let mut user = User::seeing(DOTS);
    user.click("Compare").click("Stop the effect").steps(20);
    let present = picture(user.press(Key::Space));
    assert!(picture(user.press(Key::B)) == present);
    let earlier = picture(user.enter("Frame", "10").enter("Frame", "70"));
    assert!(earlier != present && picture(user.press(Key::B)) == earlier);
}

#[test]
fn a_snapshot_of_pixel_art_is_pixel_art() {
    let export = r#"{ "export": { "width": 16, "frames": 2, "view": { "x": 0, "y": 30, "width": 60, "height": 60 }, "pixel_art": {} },"#;
    let mut user = User::seeing(&DOTS.replacen('{', export, 1));
    user.until(|user| user.has("Live pixel art"));
    let middle = |user: &mut User| {
        let whole = picture(user);
        let at = user.rect("Live pixel art").center() - user.rect("Viewport").shrink(60.0).min;
        image::imageops::crop_imm(&whole, at.x as u32 - 40, at.y as u32 - 40, 80, 80).to_image()
    };
    let first = middle(&mut user);
    assert!(middle(user.click("Compare").enter("Size initial", "30")) != first);
    assert!(middle(user.press(Key::B)) == first);
}
