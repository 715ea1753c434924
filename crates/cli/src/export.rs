//! `sparkloom export`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use sparkloom_core::Effect;
use sparkloom_export::{ExportError, Exporter, Job, Report, Target, read_palette};

use crate::set::Inputs;
use crate::settings::{self, Baking, Picture};
use crate::{input, output};

const BAR_STEPS: f32 = 1000.0;
const HELP: &str = "\
Options override the settings that are saved in each effect.

Examples:
  sparkloom export fire.json --to sheet --loop --size 128x192 -o out
  sparkloom export boom.json --to gif --pixel-art --size 48x48 -o out
  sparkloom export fire.json --to godot -o out
  sparkloom export effects/*.json --to sheet -o out";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Export {
    /// The effects. One that fails does not stop the rest
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_name = "TARGET", value_parser = target(), ignore_case = true)]
    to: Target,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    /// Fail if an engine would lose anything of the effect
    #[arg(long, help_heading = "Engines")]
    strict: bool,
    #[command(flatten)]
    baking: Baking,
    #[command(flatten)]
    picture: Picture,
}

impl Export {
    pub(crate) fn run(&self) -> Result<()> {
        let palette = self.baking.palette.as_deref().map(read_palette).transpose()?;
        let apply = |effect: &mut Effect| {
            self.picture.apply(effect);
            self.baking.apply(&mut effect.export, palette.as_deref());
        };
        settings::check_limits(apply)?;
        // Every input is known before any output is written, so that none can be overwritten.
        let mut exporter = Exporter::new(&self.output);
        self.files.iter().chain(&self.baking.palette).for_each(|path| exporter.protect(path));
        let mut jobs = Vec::new();
        for path in &self.files {
            let Ok(mut effect) = input::effect(path).inspect_err(output::error) else { continue };
            if let Err(error) = self.inputs.apply(&mut effect, path) {
                output::error(&error.context(path.display().to_string()));
                continue;
            }
            self.picture.warn_if_flat(&effect, path);
            apply(&mut effect);
            let mut job = Job::new(effect, Some(path), self.to);
            job.strict = self.strict;
            exporter.protect_inputs(&job);
            jobs.push((path, job));
        }
        let (interrupted, mut done) = (watch_for_interruption()?, 0);
        for (number, (path, job)) in (1..).zip(&jobs) {
            let bar = progress_bar(format!("[{number}/{}] {}", jobs.len(), job.name));
            let outcome = exporter.export(job, &mut |progress| {
                bar.set_message(progress.stage.label());
                bar.set_position((progress.fraction * BAR_STEPS) as u64);
                if interrupted.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            bar.finish_and_clear();
            match outcome {
                Ok(report) => {
                    done += 1;
                    print(path, &report)?;
                }
                Err(ExportError::Cancelled) => {
                    bail!("interrupted; nothing of {} was written", path.display())
                }
                Err(error) => output::error(&anyhow::Error::new(error).context(path.display().to_string())),
            }
        }
        output::tally(self.files.len() - done, self.files.len())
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

fn print(source: &Path, report: &Report) -> Result<()> {
    let source = source.display();
    report.notes.iter().for_each(|note| output::message("note", format_args!("{source}: {note}")));
    report
        .warnings
        .iter()
        .for_each(|warning| output::message("warning", format_args!("{source}: {warning}")));
    report.losses.iter().for_each(|loss| output::message("loss", format_args!("{source}: {loss}")));
    // Only pictures come in great numbers, and the few other files are those that a game loads.
    let is_picture = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "png");
    let (pictures, others): (Vec<_>, Vec<_>) = report.files.iter().partition(is_picture);
    let listed = |paths: &[&PathBuf]| match paths {
        [first, _, _, _, _, _, _, .., last] => {
            vec![format!("{} files from {} to {}", paths.len(), first.display(), last.display())]
        }
        few => few.iter().map(|path| path.display().to_string()).collect(),
    };
    let written = [listed(&pictures), listed(&others)].concat().join(", ");
    output::result(format_args!("{source}: wrote {written}"))?;
    let mut measures = report.bakes.iter().flat_map(sparkloom_export::Measures::lines);
    measures.try_for_each(|(label, value)| output::result(format_args!("  {label}: {value}")))
}
