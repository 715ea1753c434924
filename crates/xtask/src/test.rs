//! `cargo xtask test`: every check but the comparisons of pictures in game engines.

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, cargo};
use crate::{bare, dotnet, godot, system, web};

pub(crate) fn test(arguments: &[OsString]) -> Result<()> {
    system::install(&[system::DRAWING, system::WINDOW, system::EXAMPLES, system::CHECKERS].concat())?;
    system::install_component("fmt", "rustfmt")?;
    system::install_component("clippy", "clippy")?;
    shell::run(&mut cargo(&["fmt", "--all", "--check"]))?;
    shell::run(&mut cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]))?;
    let lua = ["crates/capi/love", "crates/xtask/examples/engines/players"];
    shell::run(Command::new("luacheck").arg("--quiet").args(lua).current_dir(shell::root()))?;
    bare::check()?;
    shell::run(cargo(&["test", "--locked", "--workspace", "--no-fail-fast", "--"]).args(arguments))?;
    // Arguments choose among Rust's tests, and whoever gives them does not want the rest.
    let others = [dotnet::dotnet, web::test, godot::test];
    others.iter().filter(|_| arguments.is_empty()).try_for_each(|test| test(&[]))
}
