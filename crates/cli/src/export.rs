//! `sparkloom export`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use sparkloom_core::Effect;
use sparkloom_core::model::NamedExport;
use sparkloom_export::{ExportError, Exporter, Job, Progress, Report, Target};

use crate::output::Usage;
use crate::palette::Palette;
use crate::set::Inputs;
use crate::settings::{self, Baking, Picture};
use crate::{input, output};

const BAR_STEPS: f32 = 1000.0;
const HELP: &str = "\
Options override the settings that are saved in each effect.

Examples:
  sparkloom export spell.json -o out
  sparkloom export fire.json --to sheet --loop --size 128x192 -o out
  sparkloom export boom.json --to gif --pixel-art --size 48x48 -o out
  sparkloom export fire.json --to godot -o out
  sparkloom export fire.json --to godot --recorded --seeds 3 -o game/effects
  sparkloom export fire.json --to pixi --runtime -o public/fx
  sparkloom export effects/*.json --to sheet -o out";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Export {
    /// The effects to export. If one fails, the rest are still exported
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What to write [default: every export that each effect has saved]
    #[arg(long, value_name = "TARGET", value_parser = target(), ignore_case = true)]
    to: Option<Target>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    /// Fail if an engine export would approximate or drop any setting
    #[arg(long, help_heading = "Engines")]
    strict: bool,
    #[command(flatten)]
    baking: Baking,
    #[command(flatten)]
    picture: Picture,
}

impl Export {
    pub(crate) fn run(&self) -> Result<()> {
        let palette = self.baking.palette.as_deref().map(Palette::read).transpose()?;
        settings::check_limits(|effect| self.apply_options(effect))?;
        // Every input is known before any output is written, so that none can be overwritten.
        let mut exporter = Exporter::new(&self.output);
        self.files.iter().chain(&self.baking.palette).for_each(|path| exporter.protect(path));
        let (mut jobs, mut failed, mut lacks_target) = (Vec::new(), BTreeSet::new(), false);
        for (file, path) in self.files.iter().enumerate() {
            for outcome in self.jobs_of(path).unwrap_or_else(|error| vec![Err(error)]) {
                match outcome {
                    Ok((label, job)) => jobs.push((file, label, job)),
                    Err(error) => {
                        output::error(&error);
                        lacks_target |= error.is::<Usage>();
                        failed.insert(file);
                    }
                }
            }
        }
        for (.., job) in &jobs {
            exporter.protect_inputs(job);
        }
        let (interrupted, count) = (watch_for_interruption()?, jobs.len());
        for (number, (file, label, mut job)) in (1..).zip(jobs) {
            let bar = progress_bar(format!("[{number}/{count}] {}", job.name));
            let mut watcher = |progress: Progress| {
                bar.set_message(progress.stage.label());
                bar.set_position((progress.fraction * BAR_STEPS) as u64);
                if interrupted.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let prepared = palette.as_ref().map_or(Ok(()), |palette| palette.apply(&mut job, &mut watcher));
            let outcome = prepared.and_then(|()| exporter.export(&job, &mut watcher));
            bar.finish_and_clear();
            match outcome {
                Ok(report) => print(&label, &report)?,
                Err(ExportError::Cancelled) => bail!("interrupted; nothing of {label} was written"),
                Err(error) => {
                    output::error(&anyhow::Error::new(error).context(label));
                    failed.insert(file);
                }
            }
        }
        let advice = "give --to TARGET, or add some exports in the editor's export panel";
        ensure!(!lacks_target, Usage(advice.to_owned()));
        output::tally(failed.len(), self.files.len())
    }

    fn apply_options(&self, effect: &mut Effect) {
        self.picture.apply(effect);
        self.baking.apply(&mut effect.export);
    }

    /// What is to be written of one file, each with what messages call it.
    fn jobs_of(&self, path: &Path) -> Result<Vec<Result<(String, Job)>>> {
        let (mut effect, source) = (input::effect(path)?, path.display());
        self.inputs.apply(&mut effect, path).with_context(|| source.to_string())?;
        self.picture.warn_if_flat(&effect, path);
        let named = |output: &NamedExport| {
            let label = format!("{source} ({})", output.name);
            let job = Job::named(&effect, Some(path), output).with_context(|| label.clone())?;
            Ok((label, job))
        };
        let mut jobs = match self.to {
            Some(target) => vec![Ok((source.to_string(), Job::new(effect.clone(), Some(path), target)))],
            None => effect.export.outputs.iter().map(named).collect(),
        };
        ensure!(!jobs.is_empty(), Usage(format!("{source}: it has no saved exports")));
        for (_, job) in jobs.iter_mut().flatten() {
            self.apply_options(&mut job.effect);
            job.strict = self.strict;
        }
        Ok(jobs)
    }
}

fn target() -> impl TypedValueParser<Value = Target> {
    let values = Target::all().map(|target| PossibleValue::new(target.name()).help(target.about()));
    PossibleValuesParser::new(values)
        .try_map(|name| Target::from_name(&name).ok_or("there is no such target"))
}

/// A flag that Ctrl+C raises, so that staged files are cleared away. A second Ctrl+C ends the program at once.
fn watch_for_interruption() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 1, Arc::clone(&flag))
            .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&flag)))
            .context("cannot watch for Ctrl+C")?;
    }
    Ok(flag)
}

/// A bar on standard error, which shows only if that is a terminal.
fn progress_bar(title: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {msg:10} {wide_bar} {percent:>3}%");
    ProgressBar::new(BAR_STEPS as u64).with_style(style.expect("the template is valid")).with_prefix(title)
}

fn print(source: &str, report: &Report) -> Result<()> {
    report.notes.iter().for_each(|note| output::message("note", format_args!("{source}: {note}")));
    report
        .warnings
        .iter()
        .for_each(|warning| output::message("warning", format_args!("{source}: {warning}")));
    report.losses.iter().for_each(|loss| output::message("loss", format_args!("{source}: {loss}")));
    // Only pictures come in great numbers, and the few other files are those that a game loads.
    let is_picture = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "png");
    let (pictures, others): (Vec<_>, Vec<_>) = report.files.iter().partition(is_picture);
    // A recording's scripts are in a folder of their own, and would hide the scene that is to be opened.
    let depth = |path: &&PathBuf| path.components().count();
    let top = others.iter().map(depth).min();
    let (others, inner): (Vec<_>, Vec<_>) = others.into_iter().partition(|path| Some(depth(path)) == top);
    let listed = |paths: &[&PathBuf]| match paths {
        [first, _, _, _, _, _, _, .., last] => {
            vec![format!("{} files ({} … {})", paths.len(), first.display(), last.display())]
        }
        few => few.iter().map(|path| path.display().to_string()).collect(),
    };
    let written = [listed(&pictures), listed(&others), listed(&inner)].concat().join(", ");
    output::result(format_args!("{source}: wrote {written}"))?;
    let mut measures = report.bakes.iter().flat_map(sparkloom_export::Measures::lines);
    measures.try_for_each(|(label, value)| output::result(format_args!("  {label}: {value}")))
}
