//! `cargo xtask fuzz`: builds `crates/fuzz` for libFuzzer, and starts it from each reader's files in turn.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{shell, system};

/// Each reader, and its first seeds. Every case that is named after it is a seed too.
const READERS: &[(&str, &[&str])] = &[
    ("effect", &["effects", "crates/core/tests/version-2", "crates/render/conformance"]),
    (
        "layers",
        &[
            "crates/render/conformance/procedural-blends.json",
            "crates/render/conformance/procedural-filters.json",
            "crates/render/conformance/procedural-images.json",
            "crates/render/conformance/procedural-patterns.json",
            "crates/render/conformance/procedural-shapes.json",
            "crates/render/conformance/procedural-variants.json",
        ],
    ),
    ("snippet", &[]),
    ("pex", &["crates/formats/tests/fixtures/swirl.pex"]),
    ("plist", &["crates/formats/tests/fixtures/swirl.plist"]),
    ("libgdx", &["crates/formats/tests/fixtures/curl.p"]),
    ("pixi", &["crates/formats/tests/fixtures/arc.json", "crates/formats/tests/fixtures/arc-flat.json"]),
    ("emitterdata", &["crates/formats/tests/fixtures/pair.xml"]),
    ("designer", &["crates/formats/tests/fixtures/puff.json"]),
    ("godot", &["crates/formats/tests/fixtures/godot3", "crates/formats/tests/fixtures/godot4"]),
    (
        "resource",
        &[
            "crates/formats/tests/fixtures/godot4/late.res",
            "crates/formats/tests/fixtures/godot4/wedge.res",
            "crates/formats/tests/fixtures/godot4/wedge-packed.res",
        ],
    ),
    ("prefab", &["crates/formats/tests/fixtures/flare.prefab"]),
    ("package", &[]),
    ("psd", &[]),
    ("fbx", &[]),
    ("model", &["crates/core/tests/models"]),
];

/// Counts branches and traces comparisons, as cargo-fuzz does with no sanitizer.
const INSTRUMENT: &str = "--config=build.rustflags='-Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares'";

/// Options that are given come after these, and so override them.
const DEFAULT_OPTIONS: &[&str] =
    &["-max_total_time=600", "-max_len=16384", "-timeout=30", "-rss_limit_mb=2048"];

pub(crate) fn fuzz(arguments: &[OsString]) -> Result<()> {
    let (options, named): (Vec<_>, Vec<_>) =
        arguments.iter().partition(|word| word.as_encoded_bytes().starts_with(b"-"));
    let all: Vec<_> = READERS.iter().map(|(name, _)| *name).collect();
    ensure!(
        named.iter().all(|word| all.iter().any(|name| word == name)),
        "the readers are {}",
        all.join(", ")
    );
    system::install(&["g++"])?;
    // With a target named, build scripts and macros are left uninstrumented.
    let how = [
        "--package=sparkloom-fuzz",
        "--features=libfuzzer",
        "--profile=fuzz",
        "--target=host-tuple",
        INSTRUMENT,
    ];
    let fuzzer = &shell::build("sparkloom-fuzz", &how)?[0];
    let (root, work) = (shell::root(), shell::target_dir()?.join("fuzzing"));
    for (name, seeds) in
        READERS.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|word| word == name))
    {
        let is_named =
            |case: &Path| case.file_name().is_some_and(|file| file.to_string_lossy().starts_with(name));
        let cases = shell::files(&root.join("crates/fuzz/cases"))?.into_iter().filter(|case| is_named(case));
        for seed in seeds.iter().map(|seed| root.join(seed)).chain(cases) {
            shell::copy_into(&seed, &work.join(name))?;
        }
        let mut run = Command::new(fuzzer);
        run.args(DEFAULT_OPTIONS).arg(format!("-artifact_prefix={name}-")).args(&options);
        eprintln!("Fuzzing {name}. What it finds is written into {}", work.display());
        shell::run(run.arg(name).current_dir(&work))?;
    }
    Ok(())
}
