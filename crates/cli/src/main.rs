//! The one binary: opens the editor, or runs a subcommand.

mod check;
mod editor;
mod export;
mod import;
mod input;
mod new;
mod options;
mod output;
mod render;
mod settings;
mod sim;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use sparkloom_core::{presets, schema};

const EXAMPLES: &str = "\
Examples:
  sparkloom                                              open the editor
  sparkloom new fire -o fire.json                        start from a preset
  sparkloom render fire.json --time 1 -o fire.png        look at one moment
  sparkloom export fire.json --to sheet --loop -o out    bake a seamless loop
  sparkloom export effects/*.json --to sheet -o out      rebake a project

Exit status: 0 done, 1 bad input or failed work, 2 wrong usage.";

/// A particle-effect editor for game makers.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Effects to open in the editor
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
    /// Report errors, warnings and peak particles
    Check(check::Check),
    /// Print the JSON Schema of an effect file
    Schema,
    /// Play an effect and print its particles as JSON; needs no GPU
    Sim(sim::Sim),
    /// Draw one moment of an effect to a PNG
    Render(render::Render),
    /// Turn effects into files for a game
    Export(Box<export::Export>),
    /// Turn other tools' particle files into effects; needs no GPU
    Import(import::Import),
}

fn main() -> ExitCode {
    let Arguments { files, command } = Arguments::parse();
    let outcome = match command {
        None => editor::open(files),
        Some(Command::Presets) => presets::ALL.iter().try_for_each(|preset| output::result(preset.name)),
        Some(Command::New(new)) => new.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Schema) => output::result(schema::json_schema().trim_end()),
        Some(Command::Sim(sim)) => sim.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Import(import)) => import.run(),
    };
    outcome.map_or_else(|error| output::fail(&error), |()| ExitCode::SUCCESS)
}
