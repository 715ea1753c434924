//! `cargo xtask bench`: the simulation's speed, beside other engines'.

use std::ffi::{OsStr, OsString};

use anyhow::Result;

use crate::{engines, shell, system};

pub(crate) fn bench(arguments: &[OsString]) -> Result<()> {
    system::install(&["love", "libegl1", "libgl1", "libgl1-mesa-dri"])?;
    let godot = engines::godot()?.join(OsStr::new("\n"));
    // Core alone, so that no release build of the editor is needed.
    let mut bench =
        shell::cargo(&["bench", "--locked", "--package", "sparkloom-core", "--bench", "speed", "--"]);
    shell::run(bench.args(arguments).env("SPARKLOOM_GODOT_WORDS", godot).env("SPARKLOOM_LOVE", "love"))
}
