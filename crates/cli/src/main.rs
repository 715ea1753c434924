//! The one binary: opens the editor, or runs a subcommand.

mod check;
mod completions;
mod editor;
mod export;
mod import;
mod input;
mod new;
mod options;
mod output;
mod palette;
mod platform;
mod render;
mod set;
mod settings;
mod sim;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use sparkloom_core::{Backend, presets, schema};

const EXAMPLES: &str = "\
Examples:
  sparkloom                                              open the editor
  sparkloom new fire -o fire.json                        start from a preset
  sparkloom render fire.json --time 1 -o fire.png        look at one moment
  sparkloom export fire.json --to sheet --loop -o out    bake a seamless loop
  sparkloom export fire.json --to godot -o out           write an engine's own particles
  sparkloom import flame.pex -o flame.json               convert another tool's effect

`sparkloom help COMMAND` has a command's options, and more examples.
Exit status: 0 done, 1 bad input or failed work, 2 wrong usage.";

/// A particle-effect editor for game makers.
#[derive(Parser)]
#[command(bin_name = "sparkloom", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Effects, other tools' particle files or folders to open in the editor
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the ready-made effects, one name a line
    Presets,
    /// Write a preset to a file
    New(new::New),
    /// Report errors, warnings, peak particles and overdraw
    Check(check::Check),
    /// Print the JSON Schema of an effect file
    #[command(after_help = "Example:\n  sparkloom schema > effect.schema.json")]
    Schema,
    /// Play an effect and print its particles as JSON; needs no GPU
    Sim(sim::Sim),
    /// Draw one moment of an effect to a PNG
    Render(render::Render),
    /// Turn effects into files for a game
    Export(Box<export::Export>),
    /// Turn other tools' particle files into effects; needs no GPU
    Import(import::Import),
    /// Print a script that completes these commands in a shell
    Completions(completions::Completions),
}

impl Arguments {
    fn run(self) -> Result<()> {
        if self.command.as_ref().is_none_or(Command::may_open_gpu) {
            platform::quieten_drivers();
        }
        match self.command {
            None => editor::open(self.files),
            Some(Command::Presets) => presets::ALL.iter().try_for_each(|preset| output::result(preset.name)),
            Some(Command::New(new)) => new.run(),
            Some(Command::Check(check)) => check.run(),
            Some(Command::Schema) => output::result(schema::json_schema().trim_end()),
            Some(Command::Sim(sim)) => sim.run(),
            Some(Command::Render(render)) => render.run(),
            Some(Command::Export(export)) => export.run(),
            Some(Command::Import(import)) => import.run(),
            Some(Command::Completions(completions)) => completions.run(),
        }
    }
}

impl Command {
    fn may_open_gpu(&self) -> bool {
        match self {
            Self::Sim(sim) => sim.backend == Backend::Gpu,
            other => matches!(other, Self::Render(_) | Self::Export(_)),
        }
    }
}

fn main() -> ExitCode {
    // Windows leaves `*.json` for each program to expand.
    let outcome = match Arguments::try_parse_from(wild::args_os()) {
        Ok(arguments) => arguments.run(),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => output::written(help.print()),
    };
    outcome.map_or_else(|error| output::fail(&error), |()| ExitCode::SUCCESS)
}
