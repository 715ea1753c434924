//! `sparkloom check`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use sparkloom_core::overdraw::{Finding, Overdraw, OverdrawSearch};
use sparkloom_core::plural::counted;
use sparkloom_core::{Pace, Plan, Player};

use crate::{input, output};

const HELP: &str = "\
Example:
  sparkloom check effects/*.json";

/// Many times what any preset takes.
const LONGEST_SEARCH: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Check {
    /// The effects to check
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub(crate) fn run(&self) -> Result<()> {
        let failures = self.files.iter().filter_map(|path| check(path).err()).inspect(output::error);
        output::tally(failures.count(), self.files.len())
    }
}

fn check(path: &Path) -> Result<()> {
    let effect = input::effect(path)?;
    let assets = input::assets(&effect, path)?;
    for note in assets.outside_notes() {
        output::message("note", format_args!("{}: {note}", path.display()));
    }
    let plan = Plan::with_assets(&effect, &assets).map_err(|problem| problem.in_file(path))?;
    let peak = match plan.peak() {
        Some(peak) => format!("peak {}", counted(peak, "particle")),
        None => "peak particles depend on hits, movement or inputs".to_owned(),
    };
    let length =
        plan.length().map_or_else(|| "endless".to_owned(), |length| format!("at most {length:.2} s"));
    let emitters = counted(plan.effect().emitters.len(), "emitter");
    output::result(format_args!("{}: ok, {emitters}, {peak}, {length}, {}", path.display(), overdraw(&plan)))
}

fn overdraw(plan: &Plan) -> String {
    let mut search = OverdrawSearch::new(Player::new(plan), &|_| true);
    match search.advance(&mut Deadline(Instant::now() + LONGEST_SEARCH)) {
        Finding::Worst(Some(Overdraw { time, layers, emitter, share })) => format!(
            "overdraw {layers:.1} layers at {time:.2} s ({:.0}% from {:?})",
            share * 100.0,
            plan.effect().emitters[emitter].name
        ),
        Finding::Worst(None) => "no overdraw".to_owned(),
        Finding::TooLarge | Finding::UnderWay => "too heavy to measure overdraw".to_owned(),
    }
}

struct Deadline(Instant);

impl Pace for Deadline {
    fn may_tick(&mut self) -> bool {
        Instant::now() < self.0
    }
}
