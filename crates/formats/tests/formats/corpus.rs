//! Other people's files, from the folder that `SPARKLOOM_CORPUS` names. They are not in the repository.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use sparkloom_core::{DrawList, Effect, Images, Plan, Player};
use sparkloom_formats::{Error, Format, ImportOptions, Imported, import};

use crate::round_trip::drift;
use crate::support::{FIXTURES, Folder};

const NO_CORPUS: &str = "\nNOTE: SPARKLOOM_CORPUS is not set, so this test read only our own fixtures, and NO REAL FILES. \
    docs/contributing.md says how to give it some.\n";

fn walk(folder: &Path, files: &mut Vec<PathBuf>) {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    for path in entries.map(|entry| entry.unwrap().path()) {
        if path.is_dir() { walk(&path, files) } else { files.push(path) }
    }
}

/// Our own fixtures, and the corpus. Every file under a format's folder that is not an image must be a particle file.
fn effects() -> Vec<Imported> {
    let mut effects: Vec<_> =
        FIXTURES.iter().flat_map(|text| Folder::new().try_import(text).unwrap()).collect();
    let Some(corpus) = env::var_os("SPARKLOOM_CORPUS") else {
        // Written directly, so that the test runner does not hide it.
        io::stderr().write_all(NO_CORPUS.as_bytes()).unwrap();
        return effects;
    };
    let formats = [
        ("pex", Format::Pex),
        ("plist", Format::Plist),
        ("libgdx", Format::Libgdx),
        ("pixi", Format::Pixi),
        ("emitterdata", Format::EmitterData),
    ];
    for (name, format) in formats {
        let mut files = Vec::new();
        walk(&Path::new(&corpus).join(name), &mut files);
        files.retain(|path| path.extension().is_none_or(|extension| extension != "png"));
        files.sort();
        assert!(!files.is_empty(), "the corpus has no {name} files");
        for path in files {
            assert_eq!(Format::of_file(&path), Some(format), "{}", path.display());
            effects.extend(import(&path, &ImportOptions::default()).unwrap());
        }
    }
    effects
}

/// The scenes and prefabs of our own fixtures, and of the corpus.
fn engines_effects() -> Vec<Imported> {
    let mut files = Vec::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"), &mut files);
    for name in ["godot", "unity"] {
        env::var_os("SPARKLOOM_CORPUS").inspect(|corpus| walk(&Path::new(corpus).join(name), &mut files));
    }
    files.retain(|path| {
        path.extension().is_some_and(|extension| extension == "tscn" || extension == "prefab")
    });
    let read = |path: &PathBuf| {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        let has_particles =
            ["Particles", "ParticleSystem:", "m_SourcePrefab"].iter().any(|word| text.contains(word));
        match import(path, &ImportOptions::default()) {
            Err(Error::NoParticles { .. }) if !has_particles => Vec::new(),
            Err(error) if text.contains('\0') && error.to_string().contains("Force Text") => Vec::new(),
            result => result.unwrap(),
        }
    };
    files.iter().flat_map(read).collect()
}

#[test]
fn every_corpus_file_imports_saves_and_draws() {
    let folder = tempfile::tempdir().unwrap();
    for imported in effects().into_iter().chain(engines_effects()) {
        let (name, path) = (&imported.effect.name, folder.path().join("fx.json"));
        imported.save(&path).unwrap();
        let loaded = Effect::load(&path).unwrap();
        let (images, problems) = Images::load(&loaded.effect, folder.path());
        assert_eq!((loaded.warnings, problems), (vec![], vec![]), "{name}");
        let (mut player, mut list) =
            (Player::new(&Plan::new(&loaded.effect, &images).unwrap()), DrawList::default());
        let is_seen = (1..60).any(|step| {
            player.advance_to(f64::from(step) / 20.0);
            player.draw(&mut list);
            list.bounds().is_some()
                && player.particles().any(|particle| particle.color[3] > 0.02 && particle.size[0] > 0.0)
        });
        assert!(is_seen, "{name} draws nothing");
    }
}

#[test]
fn every_corpus_file_keeps_its_motion_through_an_export() {
    let mut effects = effects();
    // No format that is written has EmitterData's vortex.
    for imported in &mut effects {
        imported.effect.forces.clear();
    }
    let drifts: Vec<_> = effects.iter().filter_map(drift).collect();
    assert!(drifts.is_empty(), "{}", drifts.join("\n"));
}
