//! When particles are born, and how many.

use sparkloom_core::{Player, Pose};

use crate::support::*;

fn births(emission: &str, time: f64) -> Vec<f32> {
    let plan = emitter(&format!(r#""life": 100, "emission": {{ {emission} }}"#));
    at(&plan, time).iter().map(|particle| time as f32 - particle.age).collect()
}

#[test]
fn a_rate_gives_births_at_exact_times() {
    let times = births(r#""rate": 7"#, 3.0);
    assert_eq!(times.len(), 21);
    near_all(&times, &(1..=21).map(|n| n as f32 / 7.0).collect::<Vec<_>>(), 1e-5);
}

#[test]
fn a_rate_does_not_drift_in_an_hour() {
    let player = played(&emitter(r#""life": 1, "emission": { "rate": 33.3 }"#), 3600.0);
    assert_eq!(player.particles().last().unwrap().id + 1, 119_880);
}

#[test]
fn a_rate_curve_gives_births_where_its_integral_is_whole() {
    // The integral of 100t is 50t², so birth n is at √(n / 50).
    let times = births(r#""rate": { "start": 0, "end": 200 }, "duration": 2"#, 1.99);
    assert_eq!(times.len(), 198);
    near_all(&times, &(1..=198).map(|n| (n as f32 / 50.0).sqrt()).collect::<Vec<_>>(), 3e-4);
}

#[test]
fn a_random_rate_is_drawn_each_tick() {
    let times = births(r#""rate": [300, 900]"#, 10.0);
    near(times.len() as f32, 6000.0, 200.0);
    let in_tick = |tick: u32| times.iter().filter(|&&time| (time * 60.0 - 1e-3) as u32 == tick).count();
    let counts: Vec<_> = (0..600).map(in_tick).collect();
    assert!(*counts.iter().min().unwrap() <= 6 && *counts.iter().max().unwrap() >= 14);
}

#[test]
fn a_short_emitter_in_long_frames_emits_its_exact_count_and_finishes_once() {
    let mut player = Player::new(&emitter(r#""life": 0.25, "emission": { "rate": 1000, "duration": 0.01 }"#));
    let mut frame = || {
        player.advance(0.1);
        (player.count(), player.is_finished())
    };
    assert_eq!([frame(), frame(), frame(), frame()], [(10, false), (10, false), (0, true), (0, true)]);
}

#[test]
fn a_particle_shows_from_its_birth_up_to_but_not_at_its_death() {
    let plan = emitter(r#""life": 0.25, "emission": { "bursts": [{ "time": 0.125, "count": 3 }] }"#);
    assert_eq!([0.124, 0.125, 0.374, 0.375].map(|time| at(&plan, time).len()), [0, 3, 3, 0]);
    assert_eq!(plan.length(), Some(0.375));
}

#[test]
fn delay_duration_loop_and_rest_place_the_births() {
    let emission = r#""rate": 4, "delay": 0.3, "duration": 0.5, "loop": true, "rest": 0.25"#;
    near_all(&births(emission, 2.1), &[0.55, 0.8, 1.3, 1.55, 2.05], 1e-5);
    assert_eq!(births(emission, 2.1).len(), 5);
}

#[test]
fn bursts_repeat_and_overlap() {
    let bursts =
        r#""bursts": [{ "time": 0.1, "count": 2, "every": 0.2, "times": 3 }, { "time": 0.3, "count": 1 }]"#;
    let times = births(bursts, 5.0);
    assert_eq!(times.len(), 7);
    near_all(&times, &[0.1, 0.1, 0.3, 0.3, 0.3, 0.5, 0.5], 1e-5);
    assert_eq!(births(r#""duration": 2, "bursts": [{ "count": 1, "every": 0.5 }]"#, 9.0).len(), 4);
    assert_eq!(births(r#""duration": 2, "bursts": [{ "time": 2, "count": 1 }]"#, 9.0).len(), 1);
}

#[test]
fn a_burst_has_a_chance_and_a_whole_random_count() {
    near(
        births(r#""bursts": [{ "count": 1, "every": 0.01, "chance": 0.25 }]"#, 40.0).len() as f32,
        1000.0,
        90.0,
    );
    let plan = emitter(r#""emission": { "bursts": [{ "count": [4, 2] }] }"#);
    let mut seen = [0; 6];
    for seed in 0..900 {
        let mut player = Player::with_seed(&plan, seed);
        player.advance(0.0);
        seen[player.count()] += 1;
    }
    near_all(&seen.map(|count| count as f32), &[0.0, 0.0, 300.0, 300.0, 300.0, 0.0], 45.0);
    assert_eq!(seen[2] + seen[3] + seen[4], 900);
}

#[test]
fn prewarm_is_a_head_start() {
    let fields =
        |prewarm| format!(r#""speed": [10, 50], "emission": {{ "rate": 40, "prewarm": {prewarm} }}"#);
    assert_eq!(at(&emitter(&fields(2)), 0.5), at(&emitter(&fields(0)), 2.5));
}

#[test]
fn a_stop_ends_the_sustain_and_plays_the_outro() {
    let plan = emitter(
        r#""life": 100, "emission": { "duration": 3, "sustain": { "from": 1, "to": 2 },
           "bursts": [{ "time": 0.5, "count": 1 }, { "time": 1.5, "count": 10 }, { "time": 2.25, "count": 100 }] }"#,
    );
    let mut player = played(&plan, 4.2);
    assert_eq!(player.count(), 31);
    player.stop();
    player.advance(0.2);
    assert_eq!(player.count(), 31);
    player.advance(0.1);
    assert_eq!(player.count(), 131);

    let mut early = played(&plan, 0.2);
    early.stop();
    early.advance_to(1.3);
    assert_eq!(early.count(), 101, "the intro plays out, and the sustain is passed over");
    early.advance_to(200.0);
    assert!(early.is_finished());
}

#[test]
fn a_stop_ends_what_is_endless_and_lets_a_one_shot_play_out() {
    for (emission, count) in [
        (r#""rate": 10"#, 5),
        (r#""rate": 10, "duration": 2, "loop": true"#, 5),
        (r#""rate": 10, "duration": 2"#, 20),
    ] {
        let mut player = played(&emitter(&format!(r#""life": 9, "emission": {{ {emission} }}"#)), 0.5);
        player.stop();
        player.advance(5.0);
        assert_eq!(player.count(), count, "{emission}");
    }
}

#[test]
fn variations_make_a_loop_repeat_exactly() {
    let positions = |variations: &str, time| {
        let emission =
            format!(r#""emission": {{ "rate": [20, 50], "duration": 0.5, "loop": true, {variations} }}"#);
        at(&emitter(&format!(r#""life": [1, 2], "speed": [5, 90], {emission}"#)), time)
            .iter()
            .map(|p| p.position)
            .collect::<Vec<_>>()
    };
    assert_eq!(positions(r#""variations": 2"#, 3.1), positions(r#""variations": 2"#, 4.1));
    assert_ne!(positions(r#""variations": 2"#, 3.1), positions(r#""variations": 2"#, 3.6));
    assert_ne!(positions("", 3.1), positions("", 4.1));
}

#[test]
fn the_life_of_newborns_follows_a_curve_over_the_duration() {
    let plan =
        emitter(r#""life": 8, "emission": { "rate": 2, "duration": 2, "life_scale": [[0, 1], [1, 0.5]] }"#);
    near_all(&at(&plan, 2.0).iter().map(|p| p.life).collect::<Vec<_>>(), &[7.0, 6.0, 5.0, 4.0], 0.03);
}

#[test]
fn births_behind_a_fast_emitter_are_evenly_spaced_and_none_line_a_teleport() {
    for emission in [r#""rate": 600"#, r#""per_distance": 0.2"#] {
        let mut player = played(&emitter(&format!(r#""life": 9, "emission": {{ {emission} }}"#)), 0.0);
        for frame in 1..=24 {
            player.move_to(Pose::at([125.0 * f64::from(frame), 0.0, 0.0]));
            player.advance(1.0 / 24.0);
        }
        let trail = of(&player, 0);
        near(trail.len() as f32, 600.0, 1.0);
        trail.windows(2).for_each(|pair| near(pair[1].position[0] - pair[0].position[0], 5.0, 0.01));

        player.teleport(Pose::at([9000.0, 0.0, 0.0]));
        player.advance(0.5);
        assert!(player.particles().all(|p| p.position[0] < 3001.0 || p.position[0] == 9000.0), "{emission}");
    }
}

#[test]
fn a_full_emitter_drops_births_but_keeps_ageing() {
    let plan = emitter(r#""life": 0.995, "capacity": 10, "emission": { "rate": 100 }"#);
    let mut player = Player::new(&plan);
    for frame in 20..500 {
        player.advance_to(f64::from(frame) / 144.0);
        assert!((9..=10).contains(&player.count()));
    }
    let player = played(&plan, 1.5);
    // Each place is taken again by the first birth after its death.
    near_all(&of(&player, 0).iter().map(|p| 1.5 - p.age).collect::<Vec<_>>(), &[1.01, 1.02, 1.03], 1e-4);
    assert_eq!(player.dropped(0), 130);
}

#[test]
fn recycling_ends_the_oldest_without_children() {
    let plan = plan(
        r#""emitters": [
            { "life": 5, "capacity": 10, "overflow": "recycle", "emission": { "rate": 100 }, "children": [{ "emitter": "ash" }] },
            { "name": "ash" }]"#,
    );
    for (time, newest) in [(1.0, 99), (1.013, 100)] {
        let ids: Vec<_> = at(&plan, time).iter().map(|p| (p.emitter, p.id)).collect();
        assert_eq!(ids, (newest - 9..=newest).map(|id| (0, id)).collect::<Vec<_>>());
    }
}

#[test]
fn survivors_keep_their_order_and_their_values_as_others_die() {
    let plan = emitter(r#""life": [0.05, 1.5], "angle": 0, "speed": 100, "emission": { "rate": 3000 }"#);
    let particles = at(&plan, 4.0);
    near(particles.len() as f32, 2325.0, 100.0);
    assert!(particles.is_sorted_by_key(|p| p.id));
    for particle in particles {
        near(particle.age, 4.0 - (particle.id + 1) as f32 / 3000.0, 1e-4);
        near(particle.position[0], 100.0 * particle.age, 1e-2);
    }
}

#[test]
fn a_long_prewarm_plays_only_the_ticks_that_a_living_particle_remembers() {
    struct Ticks(u32);
    impl sparkloom_core::Pace for Ticks {
        fn may_tick(&mut self) -> bool {
            self.0 += 1;
            true
        }
    }
    let fields = |prewarm| {
        format!(r#""emission": {{ "rate": 50, "prewarm": {prewarm} }}, "life": [0.5, 1], "speed": 9"#)
    };
    let (mut player, mut ticks) = (sparkloom_core::Player::new(&emitter(&fields(60))), Ticks(0));
    player.advance_to_paced(0.0, &mut ticks);
    assert_eq!(ticks.0, 63);
    assert_eq!(of(&player, 0), at(&emitter(&fields(0)), 60.0));
}

#[test]
fn a_capped_emitter_whose_lives_are_shorter_than_a_tick_shows_all_through_the_tick() {
    let plan = emitter(r#""emission": { "rate": 600000 }, "life": 0.004, "capacity": 1000"#);
    // Of each tick's 10,000 births it takes every tenth.
    for time in [0.1, 0.105, 0.11] {
        near(at(&plan, time).len() as f32, 240.0, 1.0);
    }
}
