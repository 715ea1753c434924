//! What to export, and as what.

use std::path::{Path, PathBuf};

use sparkloom_core::Effect;
use sparkloom_core::assets::Assets;
use sparkloom_core::model::NamedExport;
use sparkloom_formats::names;

use crate::{ExportError, Target};

/// One effect to export. How it is baked is in the effect's own `export` settings.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Job {
    /// The effect.
    pub effect: Effect,
    /// What it is exported as.
    pub target: Target,
    /// What its files' names begin with.
    pub name: String,
    /// The effect's file, if it has one. Textures are found beside it.
    pub source: Option<PathBuf>,
    /// Whether to fail if the target would lose anything.
    pub strict: bool,
}

impl Job {
    /// A job named after the effect's file, or else after the effect.
    pub fn new(effect: Effect, source: Option<&Path>, target: Target) -> Self {
        let stem = source.and_then(Path::file_stem).map(|stem| names::portable(&stem.to_string_lossy()));
        let name = stem.unwrap_or_else(|| names::file_stem(&effect.name));
        Self { effect, target, name, source: source.map(Path::to_owned), strict: false }
    }

    /// The job for one of the exports that an effect keeps.
    pub fn named(effect: &Effect, source: Option<&Path>, output: &NamedExport) -> Result<Self, ExportError> {
        let target = Target::from_name(&output.to).ok_or_else(|| {
            let names: Vec<_> = Target::all().map(Target::name).collect();
            ExportError::Refused(format!(
                "there is no target {:?}; \"to\" can be {}",
                output.to,
                names.join(", ")
            ))
        })?;
        let mut job = Self::new(effect.clone(), source, target);
        // A bundle holds the effect as it is, with all of its exports.
        if target != Target::Bundle {
            job.effect.export = output.settings();
        }
        if !output.file.trim().is_empty() {
            job.name = names::portable(output.file.trim());
        }
        Ok(job)
    }

    /// Its effect file, and the files that the effect depends on.
    pub fn inputs(&self) -> Vec<PathBuf> {
        // What a nested effect depends on is known only once that has been read.
        let assets = if self.effect.effect_paths().is_empty() { Assets::unread } else { Assets::load };
        assets(&self.effect, self.folder()).files().chain(self.source.clone()).collect()
    }

    /// The folder that the effect's paths are relative to.
    pub fn folder(&self) -> &Path {
        self.source.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }
}
