//! What presets cost to play, beside the standard load and beside the latest release.

use crate::loads::{self, released_preset, standard_file};
use crate::race;
use crate::released::{self, Outcome};

/// What a game's frame plays: six that end by themselves, and six that have to be stopped.
const GAME_PRESETS: [&str; 12] = [
    "blood",
    "explosion",
    "hit",
    "level-up",
    "muzzle-flash",
    "slash",
    "fire",
    "heal",
    "smoke",
    "sparkle",
    "torch",
    "trail",
];

/// A preset that takes no quick path, beside as many particles of the standard load, which takes both.
pub(crate) fn fire() {
    if !released::is_there("Fire") {
        return;
    }
    let fire = released_preset("fire", 1000.0);
    let particles = row("`fire`, at 1,000 times its rates", "play", std::slice::from_ref(&fire), 1);
    for count in [10_000, 100_000] {
        row("The standard load", "play", &[standard_file(count)], 1);
    }
    let plans = [loads::plan_of_file(&fire.to_string()), loads::standard(particles, "")];
    let [fire, standard] = race(48, plans.map(|plan| loads::playing(&plan, 1)), || {});
    let [fire, standard] = [fire, standard].map(|seconds| seconds * 1e9 / particles as f64);
    println!(
        "A particle of that fire: {fire:.2} ns, {:.2}× the standard load's {standard:.2} ns",
        fire / standard
    );
}

pub(crate) fn game() {
    if released::is_there("A game's frame") {
        row("A game's frame", "game", &GAME_PRESETS.map(|name| released_preset(name, 1.0)), 300);
    }
}

pub(crate) fn instructions() {
    if !released::is_there("Instructions") {
        return;
    }
    for count in [10_000, 100_000] {
        let [now, then] =
            released::instructions("play", &[standard_file(count)], 1).map(|all| all / count as f64);
        println!(
            "The standard load of {count}: {now:.2} instructions a particle, {:.3}× the release's {then:.2}",
            now / then
        );
    }
}

/// Prints a race with the release, and gives its number of particles.
fn row(name: &str, job: &str, effects: &[serde_json::Value], instances: u32) -> usize {
    let Outcome { particles, current, released } = released::race(job, effects, instances);
    let [now, then] = [current, released].map(|seconds| seconds * 1e3);
    println!("{name}, {particles} particles: {now:.3} ms, {:.2}× the release's {then:.3} ms", now / then);
    particles
}
