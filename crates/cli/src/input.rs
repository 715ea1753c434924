//! Reading the effects that commands are given.

use std::path::Path;

use anyhow::Result;
use sparkloom_core::{Backend, Effect, Images};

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

/// Reads the textures of the effect at `path`. One that cannot be read is a warning, and a placeholder.
pub(crate) fn images(effect: &Effect, path: &Path) -> Images {
    let (images, problems) = Images::load(effect, folder_of(path));
    for problem in problems {
        output::message("warning", problem.in_file(path));
    }
    images
}

/// The folder that an effect's texture paths are relative to.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
