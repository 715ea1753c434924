//! Says where the fonts and the icon are, as core's build script does for the presets.

fn main() {
    let is_packaged = std::fs::symlink_metadata("assets").is_ok_and(|entry| entry.is_dir());
    println!("cargo::rustc-env=ASSETS={}", if is_packaged { "../assets" } else { "../../../assets" });
    println!("cargo::rerun-if-changed=build.rs");
}
