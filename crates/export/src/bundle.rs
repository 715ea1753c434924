//! The `bundle` target: the effect with its textures and models beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use sparkloom_core::assets::DependencyKind;
use sparkloom_core::{Model, files, limits};
use sparkloom_formats::names;

use crate::error::Result;
use crate::progress::{Stage, tell};
use crate::run::Run;

pub(crate) fn write(run: &mut Run<'_>) -> Result<()> {
    let job = run.job;
    let effect_name = format!("{}.json", job.name);
    let mut taken = BTreeSet::from([effect_name.to_lowercase()]);
    let mut copies = BTreeMap::new();
    let dependencies = run.assets.dependencies();
    for (index, dependency) in dependencies.iter().enumerate() {
        tell(run.watcher, Stage::Writing, index as f64 / dependencies.len() as f64)?;
        let name = unused_name(&job.name, &dependency.path, &mut taken);
        let file = run.assets.file(dependency);
        let bytes = match (&dependency.failure, dependency.kind) {
            // A game would draw a stand-in for ever.
            (Some(failure), _) => return Err(failure.clone().into()),
            (None, DependencyKind::Image) => files::read_limited(&file, limits::IMAGE_BYTES)?,
            (None, DependencyKind::Model) => Model::read_self_contained(&file)?,
        };
        run.files.write(&name, &bytes)?;
        copies.insert(&dependency.path, name);
    }
    let mut effect = job.effect.clone();
    effect.for_each_path(|path| *path = copies[&*path].clone());
    run.files.write(&effect_name, effect.to_json().as_bytes())
}

/// A file's name in the bundle. It begins with the effect's, so that bundles can share a folder.
fn unused_name(effect: &str, texture: &str, taken: &mut BTreeSet<String>) -> String {
    let texture = names::portable(texture.rsplit('/').next().unwrap_or(texture));
    let texture = Path::new(texture.trim_end_matches(['.', ' ']));
    let prefix = format!("{effect}.");
    let stem = texture.file_stem().unwrap_or_default().to_string_lossy();
    // A bundle of a bundle keeps its names.
    let stem = stem.strip_prefix(&prefix).unwrap_or(&stem);
    let ending = texture.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
    names::candidates(stem)
        .map(|stem| format!("{prefix}{stem}{ending}"))
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}
