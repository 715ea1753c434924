//! Core with its default features off, as a game with no files, threads or clock builds it; and the C library
//! with its own off.

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};

const BARE_CORE: [&str; 4] = ["--locked", "--package", "sparkloom-core", "--no-default-features"];
const BARE_CAPI: [&str; 4] = ["--locked", "--package", "sparkloom-capi", "--no-default-features"];

/// None of these opens a file, starts a thread or reads a clock.
const DEPENDENCIES: [&str; 9] = [
    "arrayvec",
    "bytemuck",
    "encoding_rs",
    "fearless_simd",
    "glam",
    "jsonc-parser",
    "libm",
    "serde_json",
    "strsim",
];

pub(crate) fn check() -> Result<()> {
    let tree = shell::read(cargo(&["tree", "--edges=normal", "--depth=1", "--prefix=none"]).args(BARE_CORE))?;
    for name in tree.lines().skip(1).filter_map(|line| line.split(' ').next()) {
        ensure!(DEPENDENCIES.contains(&name), "core always depends on {name}; put it behind a feature");
    }
    let mut clippy = cargo(&["clippy"]);
    clippy.args(BARE_CORE).args(["--", "-D", "warnings"]);
    shell::run(clippy.env("CLIPPY_CONF_DIR", shell::root().join("crates/core/bare")))?;
    shell::run(cargo(&["clippy"]).args(BARE_CAPI).args(["--", "-D", "warnings"]))
}
