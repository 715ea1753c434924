//! Exports to the engines' own particles, and imports from them. Their randomness is not ours, so they are compared by statistics.

mod case;
mod love_sample;
mod measure;
mod ours;
mod play;
mod scenes;
mod summary;

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;
use sparkloom_render::Gpu;

pub(crate) use self::case::select;
use self::case::{Case, Source};
use self::measure::{Light, Standard};
pub(crate) use self::play::Engine;
use self::summary::summary;
use crate::{Tally, picture};

pub(crate) fn compare(
    gpu: &Gpu,
    engines: &[Engine],
    cases: &[Case],
    folder: &Path,
    tally: &mut Tally,
) -> Result<()> {
    let ours = cases.iter().map(|case| ours::shoot(gpu, case)).collect::<Result<Vec<_>>>()?;
    let mut rows: Vec<Vec<Option<RgbaImage>>> = ours.iter().map(|shots| vec![Some(summary(shots))]).collect();
    let lights: Vec<_> = ours.iter().map(Light::of).collect();
    for &engine in engines {
        let played = engine.play(cases, &folder.join(engine.name()))?;
        for (index, (case, played)) in cases.iter().zip(played).enumerate() {
            rows[index].push(played.as_ref().map(|played| summary(&played.shots)));
            let Some(played) = played else { continue };
            let standard = standard(case, played.is_lossless);
            let miss = Light::of(&played.shots).miss(&lights[index]);
            let is_lossy_proof = case.must_be_lossless && !played.is_lossless;
            let passes = standard.is_none_or(|standard| miss.meets(&standard)) && !is_lossy_proof;
            let verdict = match (passes, standard) {
                _ if is_lossy_proof => "FAILED: its loss report should be empty",
                (false, _) => "FAILED",
                (true, Some(standard)) => standard.name,
                (true, None) => "not judged",
            };
            eprintln!("{:<14}{:<26} {miss}  {verdict}", engine.name(), case.name);
            tally.failed += usize::from(!passes);
            tally.passed += usize::from(passes && standard.is_some());
        }
    }
    if engines.contains(&Engine::Love) {
        love_sample::check(&folder.join("love-sample"))?;
    }
    let columns: Vec<_> = engines.iter().map(|engine| engine.name()).collect();
    picture::save_side_by_side(&rows, &columns, &folder.join("side-by-side.png"))
}

fn standard(case: &Case, is_lossless: bool) -> Option<Standard> {
    match case.source {
        Source::Pixi(_) | Source::Baked => Some(Standard::SAME),
        Source::Native | Source::Scene { .. } if is_lossless => Some(Standard::SAME),
        Source::Native | Source::Scene { .. } => case.must_be_alike.then_some(Standard::ALIKE),
    }
}
