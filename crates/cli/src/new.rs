//! `sparkloom new`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sparkloom_core::files::is_taken;
use sparkloom_core::presets;

use crate::output;

const HELP: &str = "\
Example:
  sparkloom new explosion -o boom.json";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct New {
    /// A name that `sparkloom presets` lists
    preset: String,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl New {
    pub(crate) fn run(&self) -> Result<()> {
        let preset = presets::find(&self.preset).with_context(|| {
            let names: Vec<_> = presets::ALL.iter().map(|preset| preset.name).collect();
            format!("no preset is named {:?}; there are {}", self.preset, names.join(", "))
        })?;
        ensure!(
            self.force || !is_taken(&self.output),
            "{} exists; --force replaces it",
            self.output.display()
        );
        output::write_file(&self.output, preset.effect().to_json().as_bytes())
    }
}
