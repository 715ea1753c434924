//! Wine, on a screen of its own.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use crate::target::Target;
use crate::{shell, system};

/// Wine's programs and the screen end when it is dropped.
pub(super) struct Wine {
    /// Has the checks' files and Wine's own.
    pub(super) folder: PathBuf,
    screen: Child,
    display: String,
}

impl Wine {
    /// Wine's Vulkan needs a screen even where there is no window.
    pub(super) fn start() -> Result<Self> {
        system::install(&[system::DRAWING, system::WINDOW, &["wine", "wine64", "xvfb"]].concat())?;
        Target::MINGW.prepare()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"]);
        let mut screen = xvfb.stdout(Stdio::piped()).spawn().context("cannot start Xvfb")?;
        let number = screen.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let display = format!(":{}", number.context("Xvfb opened no screen")??);
        let wine = Self { folder: shell::target_dir()?.join("platforms"), screen, display };

        let system = wine.folder.join("wine/drive_c/windows/system32");
        std::fs::create_dir_all(&wine.folder)?;
        shell::run(&mut wine.command("wineboot"))?;
        // Rust's standard library imports this, and Wine 8 has none.
        let library = system.join("bcryptprimitives.dll");
        shell::run(c_compiler(&source("random.c"), &library).args(["-shared", "-ladvapi32"]))?;
        Ok(wine)
    }

    /// A program of this machine, which sees the screen, and Wine's settings.
    pub(super) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        self.enter(&mut command);
        command
    }

    /// A Windows program.
    pub(super) fn program(&self, program: &Path) -> Command {
        let mut command = self.command("wine");
        command.arg(program);
        command
    }

    pub(super) fn enter<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("WINEPREFIX", self.folder.join("wine")).env("WINEDEBUG", "-all,err+module");
        // Wine offers Direct3D 12 too, but its own shader compiler is little more than a stub.
        command.env("WGPU_BACKEND", "vulkan");
        // With these off, Wine does not offer to download .NET and a browser, or wait in its debugger after a crash.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe=").env("LC_ALL", "C.UTF-8");
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", &self.folder)
            .env_remove("WAYLAND_DISPLAY")
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // Either may have ended by itself.
        _ = self.command("wineserver").arg("--kill").status();
        _ = self.screen.kill().and_then(|()| self.screen.wait());
    }
}

/// One of the C files beside this one.
pub(super) fn source(name: &str) -> PathBuf {
    shell::root().join("crates/xtask/src/platforms").join(name)
}

/// The command that builds a C file for Windows.
pub(super) fn c_compiler(source: &Path, output: &Path) -> Command {
    let mut command = Command::new("x86_64-w64-mingw32-gcc");
    command.args(["-std=c11", "-Wall", "-Wextra", "-Werror", "-o"]).arg(output).arg(source);
    command
}
