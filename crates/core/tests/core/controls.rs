//! Cues, parts that are not enabled, and a game's mirror, speed and pause.

use sparkloom_core::{EventKind, Launch, Player, Pose, Seeker, World, presets};

use crate::support::*;

const CUED: &str = r#""groups": [{ "name": "boom", "delay": 0.1, "position": [0, 7] }],
    "cues": [{ "time": 0.2, "name": "cast" }, { "time": 0.05, "name": "hit", "group": "boom" }],
    "emitters": [{ "emission": { "bursts": [{ "count": 1, "every": 0.25, "times": 2 }] }, "angle": 0, "speed": 100, "life": 0.5,
        "children": [{ "group": "boom" }] }]"#;

#[test]
fn each_cue_comes_once_with_its_time_and_place_at_any_frame_rate() {
    for step in [0.001, 1.0 / 60.0, 0.3, 2.0] {
        let (mut player, mut cues) = (Player::new(&plan(CUED)), Vec::new());
        while player.time() < 2.0 {
            player.advance(step);
            cues.extend(
                player
                    .cues()
                    .iter()
                    .flat_map(|cue| [cue.index as f32, cue.time as f32, cue.position[0], cue.position[1]]),
            );
        }
        assert_eq!(cues.len(), 12);
        near_all(&cues, &[0.0, 0.2, 0.0, 0.0, 1.0, 0.65, 50.0, 7.0, 1.0, 0.9, 50.0, 7.0], 1e-3);
    }
}

#[test]
fn a_world_reports_cues_as_events_and_keeps_an_instance_until_its_last_but_a_reload_fires_none() {
    let mut world = World::new();
    let effect = world.add(plan(CUED));
    let instance = world.spawn(effect, Pose::at([100.0, 0.0, 0.0])).unwrap();
    let mut events = Vec::new();
    for frame in 0..90 {
        if frame == 45 {
            world.replace(effect, plan(CUED));
        }
        world.update(1.0 / 60.0);
        assert!(world.events().iter().all(|event| event.instance == instance));
        events.extend(world.events().iter().map(|event| (event.kind, event.cue, event.position[0].round())));
    }
    let cue = |index, x| (EventKind::Cue, Some(index), x);
    let other = |kind| (kind, None, 100.0);
    assert_eq!(
        events,
        [cue(0, 100.0), cue(1, 150.0), other(EventKind::Reload), cue(1, 150.0), other(EventKind::Finish)]
    );
}

#[test]
fn no_cue_comes_from_a_seek_or_a_prewarm_and_repeats_end_with_a_stop() {
    let plan = emitter_in(
        r#""emission": { "rate": 9, "prewarm": 1 }"#,
        r#""cues": [{ "time": 0.1, "name": "step", "every": 0.5 }]"#,
    );
    let mut seeker = Seeker::new(Player::new(&plan), 1 << 20);
    assert!(seeker.seek(2.0, &mut ()) && seeker.player().cues().is_empty());
    let mut player = played(&plan, 1.0);
    near_all(&player.cues().iter().map(|cue| cue.time as f32).collect::<Vec<_>>(), &[0.1, 0.6], 1e-6);
    player.stop();
    player.advance(5.0);
    assert_eq!(player.cues(), []);
}

#[test]
fn what_is_not_enabled_never_plays_and_counts_for_nothing() {
    let plan = plan(&format!(
        r#""groups": [{{ "name": "off", "enabled": false }}, {{ "name": "inside", "parent": "off" }}],
        "cues": [{{ "time": 0, "name": "never", "group": "inside" }}],
        "emitters": [{{ "name": "on", {ONE}, "children": [{{ "on": "birth", "emitter": "a" }}] }},
            {{ "name": "a", "enabled": false, "emission": {{ "rate": 9 }} }}, {{ "name": "b", "group": "inside", "emission": {{ "rate": 9 }} }}]"#
    ));
    let mut player = played(&plan, 0.5);
    assert_eq!((player.count(), player.cues().len(), plan.peak(), plan.length()), (1, 0, Some(1), Some(1.0)));
    assert_eq!(player.emit(1, &Launch::default()), None);
}

#[test]
fn a_mirrored_effect_is_the_mirror_image_of_every_preset_about_its_own_position() {
    for preset in presets::ALL {
        let plan = sparkloom_core::Plan::new(&preset.effect(), &sparkloom_core::Images::default()).unwrap();
        let [plain, mirrored] = [false, true].map(|is_mirrored| {
            let mut player = Player::new(&plan);
            player.teleport(Pose::at([64.0, 8.0, 0.0]));
            player.set_mirrored(is_mirrored);
            player.advance(0.31);
            player.particles().collect::<Vec<_>>()
        });
        assert_eq!(plain.len(), mirrored.len(), "{}", preset.name);
        for (plain, mirrored) in plain.iter().zip(mirrored) {
            let ([x, y, z], [vx, vy, _]) = (plain.position, plain.velocity);
            near_all(&mirrored.position, &[128.0 - x, y, z], 0.01);
            near_all(&mirrored.velocity, &[-vx, vy], 0.01);
        }
    }
}

#[test]
fn mirroring_flips_the_picture_on_a_sprite_too() {
    let plan = emitter(&format!(
        r#"{ONE}, "position": [30, 5], "rotation": 20, "size": 40, "height": 10, "look": {{ "pivot": [0.2, 0.5] }}"#
    ));
    let [plain, mirrored] = [false, true].map(|is_mirrored| {
        let mut player = Player::new(&plan);
        player.set_mirrored(is_mirrored);
        player.advance(0.1);
        front_triangles(&player).concat()
    });
    for corner in plain {
        let twin = mirrored.iter().find(|other| other.uv == corner.uv).unwrap();
        near_all(&twin.position, &[-corner.position[0], corner.position[1]], 0.01);
    }
}

#[test]
fn turning_round_leaves_the_world_and_the_particles_in_it_where_they_are() {
    let mut player = Player::new(&emitter(
        r#""emission": { "bursts": [{ "count": 1, "every": 1 }] }, "life": 9, "angle": 0, "speed": 10"#,
    ));
    player.advance(0.5);
    player.set_mirrored(true);
    player.advance(1.0);
    near_all(
        &player.particles().map(|particle| particle.position[0]).collect::<Vec<_>>(),
        &[15.0, -5.0],
        1e-3,
    );
}

#[test]
fn speed_changes_the_clock_alone_and_a_pause_holds_it() {
    let plan = emitter(r#""emission": { "rate": 50 }, "speed": [10, 90], "gravity": [0, -50]"#);
    let mut world = World::new();
    let effect = world.add(plan.clone());
    let [fast, paused] = [(); 2].map(|()| {
        world.spawn_with(effect, &sparkloom_core::Spawn { seed: Some(0), ..Default::default() }).unwrap()
    });
    world.get_mut(fast).unwrap().set_speed(2.5);
    for frame in 0..16 {
        world.get_mut(paused).unwrap().set_paused(frame >= 8);
        world.update(1.0 / 32.0);
    }
    for (instance, time) in [(fast, 1.25), (paused, 0.25)] {
        assert_eq!(world.get(instance).unwrap().particles().collect::<Vec<_>>(), at(&plan, time));
    }
}
