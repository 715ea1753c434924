//! The package's archive, and the gallery as a site of static files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{WASM, home, install_node, manifest, npm, wasm};
use crate::licences::{self, Product};
use crate::shell;

const SHADERS: [(&str, &str); 2] = [("glsl", "sparkloom.es300.glsl"), ("wgsl", "sparkloom.wgsl")];

/// Where both are written.
pub(super) fn folder() -> Result<PathBuf> {
    Ok(shell::target_dir()?.join("web"))
}

/// Gives the archive.
pub(super) fn build() -> Result<PathBuf> {
    let (home, folder, mut manifest) = (home(), folder()?, manifest()?);
    let version = env!("CARGO_PKG_VERSION");
    ensure!(
        manifest["version"] == version,
        "crates/web/package.json must have the workspace's version, {version}"
    );
    install_node()?;
    shell::run(&mut npm(&home, &["install", "--no-save", "--ignore-scripts"]))?;

    let generated = home.join("ts/wasm");
    shell::clear(&generated)?;
    wasm::build(&generated)?;
    write_shaders(&generated)?;

    let package = folder.join("package");
    shell::clear(&folder)?;
    compile(&home.join("dist"), &generated)?;
    shell::copy_into(&home.join("dist"), &package)?;
    write_gallery(&package)?;
    for file in
        [home.join("README.md"), shell::root().join("LICENSE-MIT"), shell::root().join("LICENSE-APACHE")]
    {
        shell::copy_into(&file, &package)?;
    }
    shell::write(&package.join("MANUAL.md"), fs::read(shell::root().join("docs/web.md"))?)?;
    shell::copy_into(&shell::root().join("docs/guides/web.md"), &package.join("guides"))?;
    shell::write(&package.join("THIRD-PARTY.txt"), licences::notices(Product::NpmPackage, WASM)?)?;
    let fields = manifest.as_object_mut().context("package.json is not an object")?;
    fields.retain(|key, _| !["devDependencies", "prettier"].contains(&key.as_str()));
    shell::write(&package.join("package.json"), format!("{manifest:#}\n"))?;
    shell::run(&mut npm(&package, &["pack", "--pack-destination=.."]))?;

    // The site is the example, with the package where the example's import map looks for it.
    let site = folder.join("gallery");
    shell::copy_into(&package.join("examples/gallery"), &folder)?;
    shell::copy_into(&package.join("dist"), &site)?;
    shell::copy_into(&package.join("THIRD-PARTY.txt"), &site)?;
    let page = fs::read_to_string(site.join("index.html"))?;
    shell::write(&site.join("index.html"), page.replace("../../dist/", "./dist/"))?;

    let archive = folder.join(format!("sparkloom-{version}.tgz"));
    eprintln!("Wrote {} and {}", archive.display(), site.display());
    Ok(archive)
}

/// Each as a module, without its indentation.
fn write_shaders(folder: &Path) -> Result<()> {
    for (name, file) in SHADERS {
        let text = fs::read_to_string(shell::root().join("crates/shaders/generated").join(file))?;
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        shell::write(
            &folder.join(format!("{name}.js")),
            format!("export default {};\n", Value::from(lines.join("\n") + "\n")),
        )?;
        shell::write(
            &folder.join(format!("{name}.d.ts")),
            "declare const text: string;\nexport default text;\n",
        )?;
    }
    Ok(())
}

/// The comments stay in the types, and the code is minified.
fn compile(dist: &Path, generated: &Path) -> Result<()> {
    shell::clear(dist)?;
    for only in [&["--emitDeclarationOnly"][..], &["--declaration", "false", "--removeComments"]] {
        shell::run(npm(&home(), &["exec", "--", "tsc"]).args(only))?;
    }
    let mut files =
        shell::files(generated)?.into_iter().filter(|file| file.extension().is_some_and(|it| it != "ts"));
    files.try_for_each(|file| shell::copy_into(&file, &dist.join("wasm")))?;
    shell::run(npm(&home(), &["exec", "--", "node", "minify.js"]).arg(dist))
}

/// Adds the example, compiled, with every preset in one file.
fn write_gallery(package: &Path) -> Result<()> {
    let (source, gallery) = (home().join("examples/gallery"), package.join("examples/gallery"));
    for file in [source.join("index.html"), source.join("style.css"), shell::root().join("assets/icon.svg")] {
        shell::copy_into(&file, &gallery)?;
    }
    shell::run(npm(&source, &["exec", "--", "tsc", "--outDir"]).arg(&gallery))?;
    shell::write(&gallery.join("presets.json"), shell::read(&mut shell::program("--example", "presets")?)?)
}
