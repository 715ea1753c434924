//! The system packages that Sparkloom and its checks need.

use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

use anyhow::{Result, bail};

use crate::shell;

/// What drawing needs. Mesa drives most graphics cards, and draws in software without one.
pub(crate) const DRAWING: &[&str] = &["libvulkan1", "mesa-vulkan-drivers"];

/// What a window needs. These are opened at run time, so building needs no headers.
pub(crate) const WINDOW: &[&str] =
    &["libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0", "libxrandr2"];

/// What builds the C programs, and runs and watches the example games on a screen of their own.
pub(crate) const EXAMPLES: &[&str] =
    &["g++", "libgl1", "libgl1-mesa-dri", "libsdl2-dev", "valgrind", "xdotool", "xvfb"];

/// What checks the generated shaders, and lints, packs and runs the Lua.
pub(crate) const CHECKERS: &[&str] = &["glslang-tools", "love", "lua-check", "xauth", "zip"];

/// Installs those of these Debian packages that are missing, asking first unless run as root or in CI.
///
/// On other kinds of Linux it names them, and where the user declines it goes on without them.
pub(crate) fn install(packages: &[&str]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    if shell::output(Command::new("apt-get").arg("--version")).is_none() {
        eprintln!("This needs your system's equivalents of the Debian packages {}.", packages.join(", "));
        return Ok(());
    }
    let missing: Vec<_> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = shell::output(Command::new("id").arg("-u")).is_some_and(|id| id == "0");
    let names = missing.join(" ");
    eprintln!("These system packages are missing: {names}");
    if !is_root && env::var_os("CI").is_none() && !user_agrees()? {
        eprintln!("Going on without them. To install them later: sudo apt-get install {names}");
        return Ok(());
    }
    let apt = |arguments: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", "-o", "DPkg::Lock::Timeout=120"]);
        // Standard output belongs to the program that is about to run.
        shell::run(command.args(arguments).stdout(io::stderr()))
    };
    // One unreachable source fails the update, while the others may still hold what is needed.
    if let Err(error) = apt(&["update"]) {
        eprintln!("warning: {error:#}");
    }
    apt(&[&["install", "--yes", "--no-install-recommends"], &missing[..]].concat())
}

/// Adds a cargo subcommand such as `fmt` to the toolchain, if it lacks it.
pub(crate) fn install_component(subcommand: &str, component: &str) -> Result<()> {
    let is_there = shell::output(&mut shell::cargo(&[subcommand, "--version"])).is_some();
    if !is_there && shell::run(Command::new("rustup").args(["component", "add", component])).is_err() {
        bail!("this Rust toolchain has no {component}; install it as you installed Rust");
    }
    Ok(())
}

fn is_installed(package: &str) -> bool {
    // One line for each architecture that the package is known in.
    let states = shell::output(Command::new("dpkg-query").args(["-W", "-f=${db:Status-Status}\n", package]));
    states.is_some_and(|states| states.lines().any(|state| state == "installed"))
}

fn user_agrees() -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("Install them with sudo apt-get? [Y/n] ");
    let mut answer = String::new();
    let has_answered = io::stdin().read_line(&mut answer)? > 0;
    Ok(has_answered && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes"))
}
