//! Reading the effects that commands are given.

use std::path::Path;

use anyhow::Result;
use sparkloom_core::assets::Assets;
use sparkloom_core::{Backend, Effect};

use crate::output;

/// Reads an effect, and prints its warnings.
pub(crate) fn effect(path: &Path) -> Result<Effect> {
    effect_for(path, Backend::Cpu)
}

/// [`effect`], under a backend's limit on particles.
pub(crate) fn effect_for(path: &Path, backend: Backend) -> Result<Effect> {
    let loaded = Effect::load_for(path, backend)?;
    loaded.warnings.iter().for_each(|warning| output::message("warning", warning));
    Ok(loaded.effect)
}

/// Reads the files that the effect at `path` depends on. One that cannot be read is a warning, and a stand-in.
/// A model past a limit is an error.
pub(crate) fn assets(effect: &Effect, path: &Path) -> Result<Assets> {
    let assets = Assets::load(effect, path.parent().unwrap_or(Path::new("")));
    if let Some(refusal) = assets.refusal(effect) {
        return Err(refusal.in_file(path).into());
    }
    for problem in [assets.problems(effect), assets.warnings(effect)].concat() {
        output::message("warning", problem.in_file(path));
    }
    Ok(assets)
}
