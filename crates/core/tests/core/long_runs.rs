//! An effect that plays for a day.

use sparkloom_core::{DrawList, Particle, Player, Seeker};

use crate::support::*;

const DAY: f64 = 24.0 * 3600.0;

/// A steady stream, and all that runs on the effect's own time: eddies, gusts, a loop, children and a pattern.
const EFFECT: &str = r#""emitters": [
    { "name": "stream", "emission": { "rate": 7 }, "life": 1, "angle": 0, "speed": 70 },
    { "name": "blown", "emission": { "duration": 0.7, "loop": true, "bursts": [{ "count": 2 }] }, "life": 1,
      "trail": { "length": 0.05 }, "children": [{ "on": "death", "emitter": "ash", "count": 1 }] },
    { "name": "ash", "life": 0.2 },
    { "name": "ring", "pattern": { "type": "ring", "count": 1, "radius": 100, "height": 0, "squash": 1, "speed": 45 } }],
    "forces": [{ "type": "turbulence", "octaves": 1, "period": 7, "affects": ["blown"] },
               { "type": "wind", "velocity": [30, 0], "gust": 0.5, "period": 7, "affects": ["blown"] }]"#;

/// How far each emitter's particles move in each frame of 7 s at 400 frames a second.
fn steps(player: &mut Player) -> [Vec<f32>; 4] {
    let mut steps = [const { Vec::new() }; 4];
    for _ in 0..2800 {
        let before: Vec<Particle> = player.particles().collect();
        player.advance(1.0 / 400.0);
        for old in before {
            let new = player.particle(old.particle_id());
            steps[old.emitter].extend(new.map(|new| distance(old.position, new.position)));
        }
    }
    steps
}

/// The bytes of a checkpoint, which is all of a player's state.
fn state_bytes(player: &Player) -> usize {
    let mut seeker = Seeker::new(player.clone(), usize::MAX);
    seeker.seek(player.time() + 0.5, &mut ());
    seeker.memory_used()
}

#[test]
fn after_a_day_an_effect_is_as_smooth_and_as_small_as_in_its_first_minute() {
    let mut player = played(&plan(EFFECT), 42.0);
    let (early_bytes, early) = (state_bytes(&player), steps(&mut player));
    // A whole number of the forces' periods and of the loop's later.
    player.advance_to(42.0 + (DAY / 7.0).ceil() * 7.0);
    let (late_bytes, late) = (state_bytes(&player), steps(&mut player));

    assert!(late_bytes > 0 && late_bytes < 2 * early_bytes, "{early_bytes} bytes grew to {late_bytes}");
    for [stream, _, _, ring] in [&early, &late] {
        assert!(stream.len() > 19_000 && ring.len() == 2800);
        for &step in stream {
            near(step, 70.0 / 400.0, 1e-4);
        }
        for &step in ring {
            near(step, 100.0 * 45_f32.to_radians() / 400.0, 2e-3);
        }
    }
    let [early_most, late_most] = [&early, &late].map(|steps| steps[1].iter().copied().fold(0.0, f32::max));
    near(late_most, early_most, 0.5 * early_most);
    assert_eq!(early.map(|steps| steps.len()), late.map(|steps| steps.len()));
    let gaps =
        of(&player, 0).windows(2).map(|pair| pair[0].position[0] - pair[1].position[0]).collect::<Vec<_>>();
    near_all(&gaps, &[10.0; 5], 1e-3);

    let mut list = DrawList::default();
    player.draw(&mut list);
    assert!(!list.strip_indices().is_empty());
}
