//! The transport, the ruler and the bars.

use egui::{Key, vec2};
use sparkloom_core::{Images, Plan, Player};

use crate::driver::{DOTS, STEP, User, effect_of};

const BURSTS: &str = r#"{ "name": "pop", "emission": { "bursts": [{ "count": 5 }] }, "life": [0.5, 1], "speed": 50 },
    { "name": "twice", "emission": { "bursts": [{}, { "time": 0.5 }] }, "life": 0.2 }"#;

#[test]
fn space_plays_and_pauses_at_the_chosen_speed() {
    let mut user = User::editing(DOTS);
    user.steps(5);
    assert_eq!(user.time(), 0.5);
    for (text, speed) in [("0,1", 0.1), ("4", 4.0)] {
        let before = user.enter("Playback speed", text).press(Key::Space).time();
        user.steps(10);
        assert!((user.time() - before - 10.0 * f64::from(STEP) * speed).abs() < 1e-6);
        user.click("Pause");
    }
    assert_eq!(user.click("Restart").time(), 0.0);
}

#[test]
fn stepping_and_scrubbing_both_ways_show_what_straight_play_shows() {
    let mut user = User::editing(DOTS);
    let plan = Plan::new(user.effect(), &Images::default()).unwrap();
    let frame = |user: &User| {
        let mut player = Player::new(&plan);
        player.advance_to(user.time());
        assert_eq!(user.particles(), player.particles().collect::<Vec<_>>());
        (user.time() * 60.0).round()
    };
    assert_eq!(frame(user.press(Key::ArrowRight)), 31.0);
    assert_eq!(frame(user.click("Previous frame").press(Key::ArrowLeft)), 29.0);
    let late = frame(user.drag("Ruler", vec2(200.0, 0.0)));
    let early = frame(user.drag("Ruler", vec2(-200.0, 0.0)));
    assert!(29.0 < early && early < late);
}

#[test]
fn a_bar_is_dragged_to_set_delay_and_duration() {
    let mut user = User::editing(DOTS);
    let width = user.rect("dots bar").width();
    user.drag("dots end", vec2(-width / 2.0, 0.0));
    let duration = user.emitter(0).emission.duration.unwrap();
    let points_per_second = user.rect("dots bar").width() / (duration as f32 + 1.0);
    user.drag("dots bar", vec2(points_per_second / 4.0, 0.0));
    assert!((user.emitter(0).emission.delay - 0.25).abs() <= 0.01);
    assert_eq!(user.emitter(0).emission.duration, Some(duration));
    assert_eq!(user.drag("dots end", vec2(width, 0.0)).emitter(0).emission.duration, None);
    assert!(!user.undo().undo().undo().document().is_unsaved());
}

#[test]
fn burst_markers_are_dragged_and_a_lone_bursts_bar_sets_its_life() {
    let mut user = User::editing(&effect_of(BURSTS, ""));
    let half_second = user.rect("twice burst 2").center().x - user.rect("twice burst 1").center().x;
    user.drag("twice burst 2", vec2(-half_second / 2.0, 0.0));
    assert_eq!(user.emitter(1).emission.bursts[1].time, 0.25);
    user.drag("pop end", vec2(-half_second, 0.0));
    assert_eq!((user.emitter(0).life.from, user.emitter(0).life.to), (0.25, 0.5));
    user.drag("pop burst 1", vec2(100.0, 0.0));
    assert!(user.emitter(0).emission.delay > 0.0);
}

#[test]
fn a_finished_effect_replays_and_a_loop_range_holds_playback() {
    let mut user = User::editing(&effect_of(BURSTS, ""));
    let times = |user: &mut User| -> Vec<f64> { (0..30).map(|_| user.settle().time()).collect() };
    user.enter("Playback speed", "2").press(Key::Space);
    assert!(times(&mut user).windows(2).any(|pair| pair[1] < pair[0]));
    let second = user.rect("pop end").center().x - user.rect("pop burst 1").center().x;

    user.click("Loop range")
        .drag("Loop start", vec2(second * 0.25, 0.0))
        .drag("Loop end", vec2(second * -0.35, 0.0));
    let times = times(&mut user);
    assert!(times.iter().all(|time| (0.2..0.7).contains(time)), "{times:?}");
    assert!(times.windows(2).any(|pair| pair[1] < pair[0]));
}

#[test]
fn the_timeline_zooms() {
    let mut user = User::editing(&effect_of(BURSTS, ""));
    let width = user.rect("twice bar").width();
    user.hover(user.rect("Ruler").center()).send(egui::Event::Zoom(0.5)).settle();
    assert!((user.rect("twice bar").width() - width / 2.0).abs() < 3.0);
}

#[test]
fn a_long_seek_leaves_the_window_answering() {
    // Its capacity makes every tick depend on all before it, so there is no short cut.
    let emitter = r#"{ "name": "a", "emission": { "rate": 5000 }, "capacity": 4000, "speed": 10 }"#;
    let mut user = User::editing(&effect_of(emitter, ""));
    user.enter("Frame", "9000000").enter("Name", "answered");
    assert_eq!(user.names(), ["answered"]);
    assert!(user.editor().preview().player().time() < user.time() && user.sees("Catching up"));
    user.click("Restart");
    assert_eq!(user.editor().preview().player().time(), 0.0);
}
