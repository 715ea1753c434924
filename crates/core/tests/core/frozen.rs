//! Files of each format version, which every later release must open whole and play alike.
//!
//! Nothing in `tests/version-N` is ever changed or added to, once that version has its row in `SAVED`. A new field
//! declares the next version, and needs a file in that version's folder, whose particles `SPARKLOOM_BLESS=1` records.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use sparkloom_core::model::FORMAT_VERSION;
use sparkloom_core::{Effect, FieldPath, Images, Particle, Plan, Player};

use crate::support::{mean, of};

/// None is at the end of a tick.
const TIMES: [f64; 3] = [0.11, 0.57, 1.73];

/// How far a number may stray, as a share of 1 more than its size.
const TOLERANCE: f32 = 0.005;

/// For each frozen version, the length and the hash of what the release that brought it saves its files as. This also
/// closes the version's folder, so that a new field cannot pass for one of that version.
const SAVED: [(u32, usize, u64); 2] =
    [(1, 102_632, 5_609_376_850_405_865_291), (2, 19_179, 235_059_211_649_654_618)];

const HEADER: &str =
    "time,emitter,id,x,y,z,age,life,vx,vy,vz,width,height,rotation,red,green,blue,alpha,intensity";

fn files(version: u32) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/version-{version}"));
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|kind| kind == "json"));
    files.sort();
    files
}

/// For each time and emitter, its count and mean position, and then its first, middle and last particle.
fn record(effect: &Effect, images: &Images) -> String {
    let (mut player, mut table) = (Player::new(&Plan::new(effect, images).unwrap()), format!("{HEADER}\n"));
    // In a crowd, the last bit of one number soon decides where each ball is, so only its start and its counts are kept.
    let is_chaotic =
        effect.emitters.iter().any(|emitter| emitter.body.as_ref().is_some_and(|body| body.mutual));
    for time in TIMES {
        player.advance_to(time);
        for emitter in 0..player.plan().effect().emitters.len() {
            let particles = of(&player, emitter);
            let mut row = |id: String, numbers: &[f32]| {
                let numbers: Vec<_> =
                    numbers.iter().map(|number| ((number * 1e3).round() / 1e3 + 0.0).to_string()).collect();
                writeln!(table, "{time},{emitter},{id},{}", numbers.join(",")).unwrap();
            };
            let Some(last) = particles.len().checked_sub(1) else { continue };
            let centre = [0, 1, 2].map(|axis| mean(&particles, |particle| particle.position[axis]));
            row(
                format!("mean of {}", particles.len()),
                if is_chaotic && time > TIMES[0] { &[] } else { &centre },
            );
            let mut chosen = if is_chaotic { Vec::new() } else { vec![0, last / 2, last] };
            chosen.dedup();
            for Particle { id, position, age, life, velocity, size, rotation, color, intensity, .. } in
                chosen.into_iter().map(|index| particles[index])
            {
                row(
                    id.to_string(),
                    &[&position[..], &[age, life], &velocity, &size, &[rotation], &color, &[intensity]]
                        .concat(),
                );
            }
        }
    }
    table
}

fn agree(found: &str, expected: &str) -> bool {
    let [found, expected] = [found, expected].map(|line| line.split(',').collect::<Vec<_>>());
    let is_near = |(a, b): (&&str, &&str)| {
        a == b || {
            let [a, b] = [a, b].map(|number| number.parse::<f32>().unwrap());
            (a - b).abs() <= TOLERANCE * (1.0 + b.abs())
        }
    };
    found.len() == expected.len()
        && found[..3] == expected[..3]
        && found.iter().zip(&expected).skip(3).all(is_near)
}

#[test]
fn each_opens_whole_and_shows_the_particles_that_it_did() {
    for path in (1..=FORMAT_VERSION).flat_map(files) {
        let loaded = Effect::load(&path).unwrap();
        let (images, missing) = Images::load(&loaded.effect, path.parent().unwrap());
        assert_eq!((loaded.warnings, missing), (Vec::new(), Vec::new()), "in {}", path.display());
        assert_eq!(Effect::from_json(loaded.effect.to_json()).unwrap().effect, loaded.effect);

        let (found, table) = (record(&loaded.effect, &images), path.with_extension("csv"));
        if !table.exists() && std::env::var_os("SPARKLOOM_BLESS").is_some() {
            std::fs::write(&table, &found).unwrap();
        }
        let expected = std::fs::read_to_string(&table).unwrap();
        assert_eq!(found.lines().count(), expected.lines().count(), "in {}", table.display());
        for (found, expected) in found.lines().zip(expected.lines()).skip(1) {
            assert!(agree(found, expected), "in {}:\n{HEADER}\n{found}\nwas\n{expected}", table.display());
        }
    }
}

#[test]
fn between_them_they_use_every_field_choice_and_texture_of_their_version() {
    for version in 1..=FORMAT_VERSION {
        // A new part may hold old ones, such as a track, which the older files have frozen.
        let effects = (1..=version).flat_map(files).map(|path| Effect::load(path).unwrap().effect);
        // Version 1's folder was closed without a collider that is switched off, so version 2's has one.
        let is_frozen_later = |path: &FieldPath| {
            version == 1
                && path.steps()[0] == "colliders".into()
                && path.steps().last() == Some(&"enabled".into())
        };
        let unused =
            sparkloom_testing::unused(effects, |path, since| since <= version && !is_frozen_later(path));
        assert!(unused.is_empty(), "no file of version {version} uses:\n{}", unused.join("\n"));
    }
}

#[test]
fn each_saves_to_the_bytes_that_the_release_of_its_version_saves() {
    for (version, length, hash) in SAVED {
        let saved: String =
            files(version).iter().map(|path| Effect::load(path).unwrap().effect.to_json()).collect();
        let fnv_1a = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        assert_eq!((saved.len(), saved.bytes().fold(0xcbf2_9ce4_8422_2325, fnv_1a)), (length, hash));
    }
}
