//! From an effect's file and its dependencies to a plan, by one rule for files on disk and in memory.

use std::path::Path;

use super::Plan;
use crate::assets::{Assets, GivenFiles};
use crate::{Loaded, Problem};

impl Plan {
    /// Plans the effect at `path` among files that a game has given, as `World::load` does from disk. It adds to
    /// `warnings` even if it fails.
    #[doc(hidden)]
    pub fn from_given(files: &GivenFiles, path: &str, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let path = Path::new(path);
        let (loaded, assets) = files.load(path)?;
        Self::from_file(path, loaded, &assets, warnings)
    }

    /// The same, but a missing or broken model or nested effect fails too. In a browser that may be a failed request,
    /// which a game will want to make again.
    #[doc(hidden)]
    pub fn from_given_whole(
        files: &GivenFiles,
        path: &str,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let path = Path::new(path);
        let (loaded, assets) = files.load(path)?;
        match assets.failures(&loaded.effect, |_| true).into_iter().next() {
            Some(problem) => Err(problem.in_file(path)),
            None => Self::from_file(path, loaded, &assets, warnings),
        }
    }

    pub(crate) fn from_file(
        path: &Path,
        loaded: Loaded,
        assets: &Assets,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let effect = &loaded.effect;
        warnings.extend(loaded.warnings);
        warnings.extend(assets.warnings(effect).into_iter().map(|warning| warning.in_file(path)));
        if let Some(problem) = assets.problems(effect).into_iter().next() {
            return Err(problem.in_file(path));
        }
        Self::with_assets(effect, assets)
    }
}
