//! `cargo xtask generate`: rewrites the files that are made from the code.
//!
//! Each has a test with `generated` in its name, which compares the file with what the code makes,
//! or writes it when `SPARKLOOM_BLESS` is set.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};

pub(crate) fn generate(arguments: &[OsString]) -> Result<()> {
    ensure!(arguments.is_empty(), "generate takes no arguments");
    let mut tests = cargo(&["test", "--locked", "--workspace", "--tests", "--", "generated"]);
    shell::run(tests.env("SPARKLOOM_BLESS", "1"))
}
