//! Core's speed beside a plain pool, the bare memory traffic, other engines and the latest release.
//! Run `cargo xtask bench`.
//!
//! Arguments choose sections by name. Contenders take turns, and each one's best batch counts.

#![expect(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, and may fail by panicking"
)]

mod contender;
mod loads;
mod peers;
mod plain;
mod playing;
mod released;
mod textures;
mod triangles;

use std::hint::black_box;
use std::time::Instant;

use sparkloom_core::{DrawList, Images, Plan, Player, Seeker, presets};

const ROUNDS: usize = 15;

type Frame = Box<dyn FnMut()>;

/// Each contender's best seconds a frame, over batches of `frames`. `between` runs after every fifth round.
fn race<const N: usize>(frames: u32, mut contenders: [Frame; N], mut between: impl FnMut()) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for round in 1..=ROUNDS {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            // Brings its memory back into the caches.
            contender();
            let start = Instant::now();
            (0..frames).for_each(|_| contender());
            *best = best.min(start.elapsed().as_secs_f64() / f64::from(frames));
        }
        if round % 5 == 0 {
            between();
        }
    }
    best
}

fn standard() {
    println!(
        "| Particles | Sparkloom | Plain pool | Godot | LÖVE | Memory traffic | Two passes |\n|--:|--:|--:|--:|--:|--:|--:|"
    );

    // A batch is long enough to hold its share of closing holes, which comes about every twelfth tick.
    for (count, frames) in [(10_000, 240), (100_000, 48), (1_000_000, 24)] {
        let mut engines = [None; 2];
        let contenders = [
            loads::playing(&loads::standard(count, ""), 1),
            plain::pool(count),
            plain::traffic(count),
            plain::two_passes(count),
        ];
        let [ours, pool, traffic, passes] = race(frames, contenders, || {
            for (best, time) in engines.iter_mut().zip([peers::godot(count), peers::love(count)]) {
                *best = time.into_iter().chain(*best).reduce(f64::min);
            }
        });
        let cell = |seconds: f64| format!("{:.2} ns ({:.2}×)", seconds * 1e9 / count as f64, seconds / ours);
        let [godot, love] = engines.map(|seconds| seconds.map_or_else(|| "not run".to_owned(), cell));
        println!(
            "| {count} | {:.2} ns | {} | {godot} | {love} | {} | {} |",
            ours * 1e9 / count as f64,
            cell(pool),
            cell(traffic),
            cell(passes)
        );
    }
}

fn memory() {
    let mut frame = None;
    let bytes =
        allocation_counter::measure(|| frame = Some(loads::playing(&loads::standard(1_000_000, ""), 1)))
            .bytes_current;
    println!("1,000,000 particles with their draw list: {:.1} bytes each", bytes as f64 / 1e6);
}

fn threads() {
    let plan = loads::standard(1_000_000, "");
    let contenders = [
        loads::playing(&plan, 1),
        loads::playing(&plan, 2),
        plain::traffic(1_000_000),
        plain::shared_traffic(1_000_000),
    ];
    let [one, two, traffic, shared] = race(24, contenders, || {});
    println!(
        "1,000,000 particles: {:.2} ms on one thread, {:.2} ms on two ({:.2}×)",
        one * 1e3,
        two * 1e3,
        one / two
    );
    println!(
        "Memory traffic alone: {:.2} ms on one thread, {:.2} ms on two ({:.2}×)",
        traffic * 1e3,
        shared * 1e3,
        traffic / shared
    );
}

fn forces() {
    let [free, forced] = race(
        48,
        ["", loads::FORCES].map(|around| loads::playing(&loads::standard(100_000, around), 1)),
        || {},
    );
    println!(
        "100,000 with turbulence, a vortex and a plane: {:.2} ms, {:.2}× the standard load",
        forced * 1e3,
        forced / free
    );
}

fn instances() {
    let contenders = [
        loads::world(1, 100_000),
        loads::world(2000, 50),
        loads::playing(&loads::emitters(20, 500), 1),
        loads::playing(&loads::emitters(200, 500), 1),
    ];
    let [one, many, few_emitters, many_emitters] = race(48, contenders, || {});
    println!("2,000 instances of 50: {:.2} ms, {:.2}× one of 100,000", many * 1e3, many / one);
    println!(
        "200 emitters of 500: {:.2} ms, {:.1}× 20 such emitters",
        many_emitters * 1e3,
        many_emitters / few_emitters
    );
}

fn sub_effects() {
    for count in [100, 20] {
        let plan = loads::sub_effects(1000, count);
        let mut player = Player::new(&plan);
        player.advance(5.0);
        let (plays, particles) = (player.plays().count(), player.count());
        let contenders = [
            loads::playing(&plan, 1),
            loads::world(plays as u32, particles.div_ceil(plays)),
            loads::playing(&loads::standard(particles, ""), 1),
        ];
        let [played, many, one] = race(48, contenders, || {});
        println!(
            "{plays} sub-effects at once, with {particles} particles: {:.2} ms, {:.2}× as many plain emitters, {:.2}× one",
            played * 1e3,
            played / many,
            played / one
        );
    }
}

fn balls() {
    let contenders = [
        loads::balls(10_000, true, 1),
        loads::balls(10_000, false, 1),
        loads::balls(100_000, true, 1),
        loads::balls(100_000, false, 1),
        loads::balls(100_000, true, 2),
        loads::balls(100_000, false, 2),
        plain::all_pairs(10_000),
    ];
    let [piled, loose, many_piled, many_loose, shared_piled, shared_loose, all_pairs] =
        race(4, contenders, || {}).map(|seconds| seconds * 1e3);
    println!("10,000 balls: {piled:.2} ms a tick in a pile, {loose:.2} ms bouncing");
    println!("100,000 balls: {many_piled:.1} ms in a pile, {many_loose:.1} ms bouncing");
    println!("The same on two threads: {shared_piled:.1} ms and {shared_loose:.1} ms");
    println!(
        "One all-pairs pass over 10,000: {all_pairs:.0} ms, {:.0}× the pile and {:.0}× the bouncing",
        all_pairs / piled,
        all_pairs / loose
    );
}

fn edits() {
    let mut times = Vec::new();
    for preset in presets::ALL {
        let effect = preset.effect();
        if effect.emitters.iter().any(|emitter| emitter.body.as_ref().is_some_and(|body| body.mutual)) {
            continue;
        }
        // The editor keeps the procedural textures that an edit does not touch.
        let mut images = Images::default();
        images.generate(&effect);
        let mut seeker = Seeker::new(Player::new(&Plan::new(&effect, &images).unwrap()), 64 << 20);
        let mut list = DrawList::default();
        let edit = move || {
            seeker.restart(Player::new(&Plan::new(&effect, &images).unwrap()));
            seeker.seek(5.0, &mut ());
            list.clear();
            seeker.player().draw(black_box(&mut list));
        };
        times.push((race(1, [Box::new(edit)], || {})[0] * 1e3, preset.name));
    }
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let slowest: Vec<_> = times.iter().take(3).map(|(time, name)| format!("{name} {time:.1} ms")).collect();
    println!(
        "An edit while paused at 5 s: median {:.2} ms of {} presets; slowest {}",
        times[times.len() / 2].0,
        times.len(),
        slowest.join(", ")
    );
}

/// Limits multiplied together, at one size and at ten times that.
fn growth() {
    let cases = [
        ("Children eight deep, 3 s", [40_000, 400_000].map(loads::family), 3.0),
        ("256 emitters, 3 s", [1100, 11_000].map(|count| loads::emitters(256, count)), 3.0),
        ("A prewarm of 60 s", [100_000, 1_000_000].map(loads::prewarmed), 0.0),
    ];
    for (name, plans, time) in cases {
        let [small, large] = plans.map(|plan| {
            let (start, mut count) = (Instant::now(), 0);
            let memory = allocation_counter::measure(|| {
                let mut player = Player::new(&plan);
                player.advance_to(time);
                count = player.count();
            });
            [count as f64, start.elapsed().as_secs_f64(), memory.bytes_max as f64 / 1e6]
        });
        let ([count, seconds, megabytes], ratio) = (large, |index: usize| large[index] / small[index]);
        println!(
            "{name}: {count} particles ({:.1}×) in {seconds:.2} s ({:.1}×) and {megabytes:.0} MB ({:.1}×)",
            ratio(0),
            ratio(1),
            ratio(2)
        );
    }
}

fn main() {
    if std::env::args().any(|argument| argument == released::CONTEND) {
        return contender::main();
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sections: [(&str, fn()); 14] = [
        ("standard", standard),
        ("fire", playing::fire),
        ("game", playing::game),
        ("instructions", playing::instructions),
        ("memory", memory),
        ("threads", threads),
        ("forces", forces),
        ("instances", instances),
        ("sub-effects", sub_effects),
        ("balls", balls),
        ("edits", edits),
        ("growth", growth),
        ("textures", textures::textures),
        ("triangles", triangles::triangles),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            section();
        }
    }
}
