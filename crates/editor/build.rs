//! Says where the fonts, the icon and the manual are, as core's build script does for the presets.

fn main() {
    let is_packaged = std::fs::symlink_metadata("assets").is_ok_and(|entry| entry.is_dir());
    let top = if is_packaged { "" } else { "../../" };
    println!("cargo::rustc-env=ASSETS=../{top}assets");
    println!("cargo::rustc-env=DOCS={top}docs");
    println!("cargo::rerun-if-changed={top}docs");
}
