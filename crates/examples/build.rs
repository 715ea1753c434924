//! Lays out the sources of the guide's Rust game as its reader would, for `src/bin/guide.rs` to compile.

use std::path::PathBuf;
use std::{env, fs, io};

const GUIDE: &str = "../../docs/guides/native.md";
const PAINTER: &str = "src/painter.rs";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GUIDE}\ncargo::rerun-if-changed={PAINTER}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let guide = fs::read_to_string(GUIDE)?;
    let program = guide.split("```").find_map(|part| part.strip_prefix("rust"));
    fs::write(folder.join("main.rs"), program.expect("the guide has a Rust program"))?;
    fs::copy(PAINTER, folder.join("painter.rs")).map(drop)
}
