//! Says where the presets are, as a path from `src`.
//!
//! A published package has them in `effects`, where `cargo package` copied them through a link. A
//! checkout cannot rely on that link, which Git on Windows turns into a text file.

fn main() {
    let is_packaged = std::fs::symlink_metadata("effects").is_ok_and(|entry| entry.is_dir());
    println!("cargo::rustc-env=EFFECTS={}", if is_packaged { "../effects" } else { "../../../effects" });
    println!("cargo::rerun-if-changed=build.rs");
}
