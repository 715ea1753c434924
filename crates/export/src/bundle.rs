//! The `bundle` target: the effect with its textures, models and nested effects beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use sparkloom_core::assets::{Dependency, DependencyKind};
use sparkloom_core::nested::paths::beside;
use sparkloom_core::{Effect, Model, files, limits};
use sparkloom_formats::names;

use crate::error::Result;
use crate::progress::{Stage, tell};
use crate::run::Run;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ImageFormats {
    AsTheyAre,
    /// Browsers read no TGA or TIFF, and each has its own way with colour profiles and kinds of alpha. So images become
    /// plain PNGs, but for the lossy ones, which would grow many times over.
    ForBrowsers,
}

impl ImageFormats {
    fn converts(self, dependency: &Dependency) -> bool {
        let ending = Path::new(&dependency.path).extension().unwrap_or_default();
        let is_lossy = ["jpg", "jpeg", "webp"].iter().any(|lossy| ending.eq_ignore_ascii_case(lossy));
        self == Self::ForBrowsers && dependency.kind == DependencyKind::Image && !is_lossy
    }
}

pub(crate) fn write(run: &mut Run<'_>, formats: ImageFormats) -> Result<()> {
    let (job, dependencies) = (run.job, run.assets.dependencies());
    let effect_name = format!("{}.json", job.name);
    let mut taken = BTreeSet::from([effect_name.to_lowercase()]);
    let name = |dependency: &Dependency| {
        let path = Path::new(&dependency.path);
        let path = if formats.converts(dependency) { &path.with_extension("png") } else { path };
        unused_name(&job.name, &path.to_string_lossy(), &mut taken)
    };
    let names: Vec<_> = dependencies.iter().map(name).collect();
    let copies: BTreeMap<_, _> = dependencies.iter().map(|dependency| &dependency.path).zip(&names).collect();
    // `own_path` is that of the effect's file, from the outermost one.
    let with_copies = |effect: &Effect, own_path: &str| {
        let mut effect = effect.clone();
        effect.for_each_path(|path| path.clone_from(copies[&beside(own_path, path)]));
        effect.to_json().into_bytes()
    };
    for (index, (dependency, name)) in dependencies.iter().zip(&names).enumerate() {
        tell(run.watcher, Stage::Writing, index as f64 / dependencies.len() as f64)?;
        let (path, file) = (&dependency.path, run.assets.file(dependency));
        let bytes = match (&dependency.failure, dependency.kind) {
            // A game would go without it for ever.
            (Some(failure), _) => return Err(failure.clone().into()),
            (None, DependencyKind::Image) if formats.converts(dependency) => {
                sparkloom_formats::png(run.assets.images().get(path).expect("it has been read"))
            }
            (None, DependencyKind::Image) => files::read_limited(&file, limits::IMAGE_BYTES)?,
            (None, DependencyKind::Model) => Model::read_self_contained(&file)?,
            (None, DependencyKind::Effect) => {
                with_copies(run.assets.images().effect(path).expect("it has been read"), path)
            }
        };
        run.files.write(name, &bytes)?;
    }
    run.files.write(&effect_name, &with_copies(&job.effect, ""))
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
