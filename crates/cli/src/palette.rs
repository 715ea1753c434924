//! What `--palette` can name.

use std::path::Path;

use anyhow::Result;
use sparkloom_core::assets::Assets;
use sparkloom_core::model::Rgb;
use sparkloom_export::{
    BuiltinPalette, ExportError, Job, PALETTE_FORMS, Watcher, palette_from_effect, read_palette,
};
use sparkloom_render::Gpu;

use crate::output::Usage;

pub(crate) enum Palette {
    Colors(Vec<Rgb>),
    /// This many colours, taken from each effect.
    FromEffect(u16),
}

fn builtin_names() -> String {
    BuiltinPalette::ALL.iter().map(|palette| palette.name).collect::<Vec<_>>().join(", ")
}

pub(crate) fn help() -> String {
    format!(
        "The only colours to use: {PALETTE_FORMS}; builtin:NAME, one of {}; or effect:N, for N of the effect's own",
        builtin_names()
    )
}

impl Palette {
    /// A file is taken for a file, whatever its name.
    pub(crate) fn read(option: &Path) -> Result<Self> {
        let refusal = |message: String| Usage(format!("--palette: {message}"));
        Ok(match option.to_str().filter(|_| !option.exists()).and_then(|text| text.split_once(':')) {
            Some(("builtin", name)) => {
                let palette =
                    BuiltinPalette::ALL.iter().find(|palette| palette.name.eq_ignore_ascii_case(name));
                Self::Colors(
                    palette
                        .ok_or_else(|| refusal(format!("there is no {name:?} among {}", builtin_names())))?
                        .colors(),
                )
            }
            Some(("effect", count)) => {
                let count = count.parse().ok().filter(|count| (1..=256).contains(count));
                Self::FromEffect(
                    count.ok_or_else(|| refusal("effect:N needs an N from 1 to 256".to_owned()))?,
                )
            }
            _ => Self::Colors(read_palette(option)?),
        })
    }

    pub(crate) fn apply(&self, job: &mut Job, watcher: &mut Watcher<'_>) -> Result<(), ExportError> {
        let colors = match *self {
            Self::Colors(ref colors) => colors.clone(),
            Self::FromEffect(count) => {
                let assets = Assets::load(&job.effect, job.folder());
                palette_from_effect(&Gpu::new()?, &job.effect, assets.images(), count, watcher)?
            }
        };
        job.effect.export.pixel_art.get_or_insert_default().palette = colors;
        Ok(())
    }
}
