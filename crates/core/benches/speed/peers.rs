//! The standard load in other engines. Each script times itself, and prints its best seconds a frame.
//!
//! `cargo xtask bench` names the programs in `SPARKLOOM_GODOT_WORDS` (a word a line) and `SPARKLOOM_LOVE`.

use std::process::Command;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/peers");

pub(crate) fn godot(count: usize) -> Option<f64> {
    let arguments = ["--headless", "--fixed-fps", "60", "--quit-after", "2000", "--script", "load.gd", "--"];
    Some(seconds(program("SPARKLOOM_GODOT_WORDS")?.args(arguments), count))
}

pub(crate) fn love(count: usize) -> Option<f64> {
    Some(seconds(program("SPARKLOOM_LOVE")?.arg(".").env("SDL_VIDEODRIVER", "offscreen"), count))
}

fn program(variable: &str) -> Option<Command> {
    let words = std::env::var(variable).ok()?;
    let mut command = Command::new(words.lines().next()?);
    command.args(words.lines().skip(1)).current_dir(SCRIPTS);
    Some(command)
}

fn seconds(command: &mut Command, count: usize) -> f64 {
    let output = command.arg(count.to_string()).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let seconds = text.lines().find_map(|line| line.strip_prefix("seconds ")?.parse().ok());
    seconds.unwrap_or_else(|| panic!("{command:?} gave no time: {output:?}"))
}
