//! `sparkloom completions`.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use sparkloom_core::presets;

use crate::{Arguments, output};

const HELP: &str = "\
Examples:
  source <(sparkloom completions bash)                                 in ~/.bashrc
  source <(sparkloom completions zsh)                                  in ~/.zshrc, after compinit
  sparkloom completions fish | source                                  in config.fish
  sparkloom completions powershell | Out-String | Invoke-Expression    in $PROFILE";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Completions {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self) -> Result<()> {
        let names = PossibleValuesParser::new(presets::ALL.iter().map(|preset| preset.name));
        let mut command = Arguments::command()
            .mut_subcommand("new", |new| new.mut_arg("preset", |preset| preset.value_parser(names)));
        // The generator panics if a write fails, and memory takes any.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "sparkloom", &mut script);
        output::stream(|out| out.write_all(script.trim_ascii()))
    }
}
