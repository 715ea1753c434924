//! The package's WebAssembly, with its bindings.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{home, npm};
use crate::cache::conda;
use crate::shell::{self, cargo};
use crate::target::Target;

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
/// Each one's package, name and profile.
const MODULES: [(&str, &str, &str); 2] =
    [("sparkloom-web", "core", "wasm"), ("sparkloom-web-decoders", "decoders", "wasm-small")];
/// conda-forge's, for a toolchain that cannot be given the target.
const SECOND_TOOLCHAIN: &str = "1.96.0";
/// Of wasm-opt. The first lays copies of one generic function side by side, where gzip finds them: that saves 6%.
const PASSES: &str = "--reorder-functions-by-name --strip-debug --strip-producers --vacuum --remove-unused-brs \
    --remove-unused-names --merge-blocks --duplicate-function-elimination --remove-unused-module-elements";
/// What the compiler uses by default, and SIMD.
const FEATURES: [&str; 6] =
    ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types", "sign-ext", "simd"];

/// Writes each module's files into a folder.
pub(super) fn build(folder: &Path) -> Result<()> {
    let built = shell::target_dir()?.join(WASM);
    let bindings = &shell::build("bindings", &["--workspace", "--example", "bindings"])?[0];
    for (package, name, profile) in MODULES {
        let mut compile = wasm_cargo()?;
        compile.args(["rustc", "--locked", "--lib", "--crate-type=cdylib", "--profile", profile]);
        shell::run(compile.args(["--target", WASM, "--package", package, "--config", &anonymous_paths()?]))?;
        let module = built.join(profile).join(package.replace('-', "_")).with_extension("wasm");
        shell::run(Command::new(bindings).arg(module).arg(name).arg(folder))?;

        let module = folder.join(format!("{name}_bg.wasm"));
        let mut shrink = npm(&home(), &["exec", "--", "wasm-opt"]);
        shrink.args(PASSES.split(' ')).args(FEATURES.map(|feature| format!("--enable-{feature}")));
        shell::run(shrink.arg(&module).arg("-o").arg(&module))?;
    }
    Ok(())
}

/// Cargo with a compiler that has the target.
fn wasm_cargo() -> Result<Command> {
    if Target(WASM).install_library().is_ok() {
        return Ok(cargo(&[]));
    }
    let packages = [format!("rust={SECOND_TOOLCHAIN}"), format!("rust-std-{WASM}={SECOND_TOOLCHAIN}")];
    let toolchain = conda(&format!("rust-wasm-{SECOND_TOOLCHAIN}"), &packages.each_ref().map(String::as_str))
        .with_context(|| format!("this needs Rust's {WASM} target, and rustup cannot add it"))?;
    let mut cargo = cargo(&[]);
    cargo.env("RUSTC", toolchain.join("bin/rustc").with_extension(env::consts::EXE_EXTENSION));
    Ok(cargo)
}

/// The setting that keeps the builder's own folders out of the messages of panics.
fn anonymous_paths() -> Result<String> {
    let home = env::var_os("CARGO_HOME").map(Into::into).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries =
        shell::files(&home.context("cargo has no home folder")?.join("registry/src")).unwrap_or_default();
    let flags: Vec<_> =
        registries.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect();
    Ok(format!("target.{WASM}.rustflags={}", serde_json::to_string(&flags)?))
}
