//! The systems that Sparkloom is built for.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{shell, system};

/// Rust's name for a kind of machine.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a>(pub(crate) &'a str);

impl Target<'_> {
    /// The two that Debian has linkers for.
    pub(crate) const MINGW: Self = Self("x86_64-pc-windows-gnu");
    pub(crate) const ARM: Self = Self("aarch64-unknown-linux-gnu");

    pub(crate) fn is_windows(self) -> bool {
        self.0.contains("-windows-")
    }

    pub(crate) fn is_macos(self) -> bool {
        self.0.ends_with("-darwin")
    }

    /// Adds its standard library to the toolchain, if that lacks it.
    pub(crate) fn install_library(self) -> Result<()> {
        let folder = shell::output(Command::new("rustc").args(["--print=target-libdir", "--target", self.0]));
        if folder.is_some_and(|folder| Path::new(&folder).exists()) {
            return Ok(());
        }
        shell::run(Command::new("rustup").args(["target", "add", self.0]))
            .with_context(|| format!("this needs Rust's {} target, and rustup cannot add it", self.0))
    }

    /// Installs what building for it needs, and gives the arguments that have cargo do so.
    pub(crate) fn prepare(self) -> Result<Vec<String>> {
        // With no `--target`, what has been built for this machine serves again.
        if self.0 == shell::host()? {
            return Ok(Vec::new());
        }
        self.install_library()?;
        let mut arguments = vec![format!("--target={}", self.0)];
        if self.0 == Self::MINGW.0 {
            system::install(&["gcc-mingw-w64-x86-64-win32"])?;
        } else if self.0 == Self::ARM.0 {
            system::install(&["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"])?;
            arguments.push(format!("--config=target.{}.linker='aarch64-linux-gnu-gcc'", self.0));
        }
        Ok(arguments)
    }

    /// [`shell::build`] for this target.
    pub(crate) fn build(self, name: &str, arguments: &[&str]) -> Result<Vec<PathBuf>> {
        let own = self.prepare()?;
        shell::build(
            name,
            &own.iter().map(String::as_str).chain(arguments.iter().copied()).collect::<Vec<_>>(),
        )
    }
}
