//! Plays exports in the real engines, and compares what they draw with our own render.
//!
//! `cargo xtask engines` installs the engines, and runs this at the top of the checkout.

#![expect(clippy::print_stderr, reason = "this program talks to a terminal")]

mod case;

mod measure;
mod ours;
mod picture;
mod play;

use std::{env, fs};

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use sparkloom_render::Gpu;

use case::{Case, Source};
use measure::{Light, Standard};
use play::Engine;

/// Where this program's own files are.
const HOME: &str = "crates/xtask/examples/engines";

/// Plays everything, or only the effects and engines that are named. `proofs`, `presets`, `baked`
/// and `corpus` each name a group of effects.
fn main() -> Result<()> {
    let words: Vec<_> = env::args().skip(1).collect();
    let (named, wanted): (Vec<&str>, Vec<&str>) = words
        .iter()
        .map(String::as_str)
        .partition(|word| Engine::ALL.iter().any(|engine| engine.name() == *word));
    let engines: Vec<_> =
        Engine::ALL.into_iter().filter(|engine| named.is_empty() || named.contains(&engine.name())).collect();
    let cases = case::select(&wanted)?;
    let folder =
        env::current_exe()?.ancestors().nth(3).context("this is not in a build folder")?.join("engines");
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }

    let gpu = Gpu::new()?;
    let ours = cases.iter().map(|case| ours::shoot(&gpu, case)).collect::<Result<Vec<_>>>()?;
    let mut rows: Vec<Vec<Option<RgbaImage>>> =
        ours.iter().map(|shots| vec![Some(picture::summary(shots))]).collect();
    let lights: Vec<_> = ours.iter().map(Light::of).collect();
    let (mut failures, mut proved) = (0, 0);
    for &engine in &engines {
        let played = engine.play(&cases, &folder.join(engine.name()))?;
        for (index, (case, played)) in cases.iter().zip(played).enumerate() {
            rows[index].push(played.as_ref().map(|played| picture::summary(&played.shots)));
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
            eprintln!("{:<14}{:<26}{miss}  {verdict}", engine.name(), case.name);
            failures += usize::from(!passes);
            proved += usize::from(passes && standard.is_some());
        }
    }
    let path = folder.join("side-by-side.png");
    picture::side_by_side(&rows).save(&path).with_context(|| format!("cannot write {}", path.display()))?;
    let columns: Vec<_> = engines.iter().map(|engine| engine.name()).collect();
    eprintln!(
        "\n{}: a row for each effect, in the order above; ours, then {}",
        path.display(),
        columns.join(", ")
    );
    ensure!(failures == 0, "{failures} of {} comparisons failed", failures + proved);
    eprintln!("All {proved} comparisons passed.");
    Ok(())
}

fn standard(case: &Case, is_lossless: bool) -> Option<Standard> {
    match case.source {
        Source::Pixi(_) | Source::Baked => Some(Standard::SAME),
        Source::Native if is_lossless => Some(Standard::SAME),
        Source::Native => case.must_be_alike.then_some(Standard::ALIKE),
    }
}
