//! What a shell script would do: finding folders, starting programs and copying files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// With the examples, dependencies get the features that the tests' own give them. Without, core is built again.
pub(crate) const AS_FOR_TESTS: [&str; 4] = ["--workspace", "--lib", "--bins", "--examples"];

/// The top of the checkout.
pub(crate) fn root() -> PathBuf {
    // Cargo's value at run time comes first: one build folder may serve several checkouts.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).ancestors().nth(2).expect("this package is in crates/").to_owned()
}

/// The folder that cargo builds in.
pub(crate) fn target_dir() -> Result<PathBuf> {
    let xtask = env::current_exe().context("cannot find the build folder")?;
    Ok(xtask.ancestors().nth(2).context("xtask is not in a build folder")?.to_owned())
}

/// Cargo, at the top of the checkout.
pub(crate) fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments).current_dir(root());
    // What `cargo run` says of this package would make build scripts that watch it run again.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

/// Runs `cargo build` with these arguments, and gives the files that it made for the target called `name`.
pub(crate) fn build(name: &str, arguments: &[&str]) -> Result<Vec<PathBuf>> {
    let mut build = cargo(&["build", "--locked", "--message-format=json-render-diagnostics"]);
    let messages = read(build.args(arguments))?;
    let mut messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let made = messages.rfind(|message| message["target"]["name"] == name);
    Ok(serde_json::from_value(made.with_context(|| format!("cargo built no {name}"))?["filenames"].take())?)
}

/// Builds a `--bin` or an `--example`, unoptimised, and gives the command that starts it.
pub(crate) fn program(kind: &str, name: &str) -> Result<Command> {
    // With the whole workspace, dependencies get the features that tests give them, and are built once.
    Ok(Command::new(&build(name, &["--workspace", kind, name])?[0]))
}

/// [`build`] for a library, of which it gives the shared one.
pub(crate) fn shared_library(name: &str, arguments: &[&str]) -> Result<PathBuf> {
    shared_among(build(name, arguments)?)
}

/// The shared library among the files of a build, for any system.
pub(crate) fn shared_among(files: Vec<PathBuf>) -> Result<PathBuf> {
    let is_shared = |path: &PathBuf| {
        path.extension().is_some_and(|own| ["so", "dll", "dylib"].iter().any(|&ending| own == ending))
    };
    files.into_iter().find(is_shared).context("cargo built no shared library")
}

/// Runs a program on this terminal, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// What a program prints, while its messages go to this terminal. Fails if it does.
pub(crate) fn read(command: &mut Command) -> Result<String> {
    let line = describe(command);
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Cargo's name for this kind of machine.
pub(crate) fn host() -> Result<String> {
    let about = read(&mut cargo(&["--version", "--verbose"]))?;
    Ok(about.lines().find_map(|line| line.strip_prefix("host: ")).context("cargo names no host")?.to_owned())
}

/// What is in a folder, in order.
pub(crate) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// Copies a file, or a folder with all that is in it, into a folder, which is made if there is none.
pub(crate) fn copy_into(from: &Path, folder: &Path) -> Result<()> {
    let to = folder.join(from.file_name().context("it has no name")?);
    if from.is_dir() {
        return files(from)?.iter().try_for_each(|inner| copy_into(inner, &to));
    }
    let copied = fs::create_dir_all(folder).and_then(|()| fs::copy(from, &to));
    copied.map(drop).with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// Writes a file, and the folders that lead to it.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, bytes)).with_context(|| format!("cannot write {}", path.display()))
}

/// Removes a folder, if there is one.
pub(crate) fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    Ok(())
}

/// What a program prints, if it starts and succeeds.
pub(crate) fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().into_iter();
    program.chain(command.get_args()).map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
