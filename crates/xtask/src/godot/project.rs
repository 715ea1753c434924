//! A Godot project in the build folder, and Godot run in it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::package::{self, Profile};
use crate::{engines, shell, system};

pub(super) const TESTS: &str = "crates/godot/tests";
/// As `--rendering-method` takes them.
pub(super) const RENDERERS: [&str; 3] = ["gl_compatibility", "forward_plus", "mobile"];
/// Godot hangs on some errors, and is ended after this many seconds.
const MAX_SECONDS: &str = "900";

/// Godot's arguments for a script that extends `suite.gd`.
pub(super) fn suite(renderer: &str, script: &str) -> String {
    format!("--rendering-method {renderer} --fixed-fps 60 -s {script}")
}

pub(super) struct Project {
    pub(super) folder: PathBuf,
}

impl Project {
    /// An empty one, but for these files and folders of [`TESTS`].
    pub(super) fn new(name: &str, files: &[&str]) -> Result<Self> {
        system::install(engines::SCREEN)?;
        let folder = shell::target_dir()?.join("godot-tests").join(name);
        shell::clear(&folder)?;
        files.iter().try_for_each(|file| shell::copy_into(&shell::root().join(TESTS).join(file), &folder))?;
        Ok(Self { folder })
    }

    /// Adds the add-on, and notes it as the editor would.
    pub(super) fn install_addon(&self, profile: Profile) -> Result<()> {
        package::build(profile, &self.folder)?;
        package::list_extension(&self.folder)
    }

    /// Runs `sparkloom export` on some files, into a folder of the project.
    pub(super) fn export(&self, files: &[PathBuf], way: &str, into: &str) -> Result<()> {
        let files = files.iter().map(|file| file.as_os_str());
        let options = ["--to", "godot", way, "-o", into].map(OsStr::new);
        self.run_sparkloom([OsStr::new("export")].into_iter().chain(files).chain(options))
    }

    /// Runs `sparkloom` in the project's folder.
    pub(super) fn sparkloom(&self, arguments: &str) -> Result<()> {
        self.run_sparkloom(arguments.split(' ').map(OsStr::new))
    }

    fn run_sparkloom<'a>(&self, arguments: impl Iterator<Item = &'a OsStr>) -> Result<()> {
        let mut program = Command::new(&shell::build("sparkloom", &shell::AS_FOR_TESTS)?[0]);
        let output = program.args(arguments).current_dir(&self.folder).output()?;
        ensure!(output.status.success(), "sparkloom failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Runs Godot on a screen of its own, and gives all that it printed. It fails on any error or leak, which Godot
    /// only reports.
    pub(super) fn run(&self, arguments: &str) -> Result<String> {
        let mut godot = Command::new("timeout");
        godot.args(["--kill-after=5", MAX_SECONDS, "xvfb-run", "-a", "-s", "-screen 0 1400x900x24"]);
        godot.args(engines::godot()?).args(["--audio-driver", "Dummy"]).args(arguments.split(' '));
        // Settings and caches stay out of the user's own. The editor would take a folder in the project for its files.
        let home = self.folder.with_extension("home");
        for name in ["XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
            godot.env(name, &home);
        }
        let output = godot.current_dir(&self.folder).output().context("cannot start `timeout`")?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let is_clean = output.status.success()
            && !["ERROR", "leaked", "were not freed"].iter().any(|word| log.contains(word));
        ensure!(
            is_clean,
            "`godot {arguments}` failed in {} ({}):\n{log}",
            self.folder.display(),
            output.status
        );
        Ok(log)
    }

    /// The same for what prints how many tests it ran, once it has run them all.
    pub(super) fn run_tests(&self, arguments: &str) -> Result<()> {
        let log = self.run(arguments)?;
        let count = log.lines().find(|line| line.starts_with("ran ") && !line.starts_with("ran 0 "));
        eprintln!(
            "godot {arguments}: {}",
            count.with_context(|| format!("`godot {arguments}` ran no tests:\n{log}"))?
        );
        Ok(())
    }

    pub(super) fn copy(&self, from: &Path) -> Result<()> {
        shell::copy_into(&shell::root().join(from), &self.folder)
    }
}
