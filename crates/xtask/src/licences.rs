//! The licences of other people's code and fonts in the program, the C library, the npm package and the Godot add-on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{self, cargo};

const PREFACE: &str = "\
Sparkloom includes the Rust standard library (MIT OR Apache-2.0), and what is listed below.
Where a crate offers a choice of licences, it is used under a permissive one.
A crate that comes with no licence text is under the standard text of the licence named.
";

/// The Mozilla Public License asks that whoever gets the add-on is told where these crates' source is.
const MPL_NOTICE: &str = "\
The crates below that are under MPL-2.0 (godot-rust) are used unchanged. Their source is at
https://github.com/godot-rust/gdext, and the licence's text is at https://mozilla.org/MPL/2.0/.
A game that ships this add-on should pass this notice on. It does not affect the game's own code.
";

/// What is shipped as one.
#[derive(Clone, Copy)]
pub(crate) enum Product {
    /// The program and the C library.
    Archive,
    NpmPackage,
    GodotAddon,
}

impl Product {
    /// Our own crates that are at its top.
    fn packages(self) -> &'static [&'static str] {
        match self {
            Self::Archive => &["sparkloom", "sparkloom-capi"],
            Self::NpmPackage => &["sparkloom-web", "sparkloom-web-decoders"],
            Self::GodotAddon => &["sparkloom-godot"],
        }
    }
}

/// A crate that is linked in.
struct Dependency {
    /// Its name and version.
    title: String,
    /// An SPDX expression.
    licence: String,
    authors: Vec<String>,
    folder: PathBuf,
}

/// Each dependency's licence and authors, and then every distinct licence text, for a build for `target`.
pub(crate) fn notices(product: Product, target: &str) -> Result<String> {
    let mut notices = format!("{PREFACE}\n");
    if let Product::GodotAddon = product {
        writeln!(notices, "{MPL_NOTICE}")?;
    }
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let fonts: &[&str] = if let Product::Archive = product { &["Inter", "Lucide"] } else { &[] };
    for &font in fonts {
        let text = fs::read_to_string(shell::root().join(format!("assets/fonts/LICENSE-{font}")))?;
        users.entry(text).or_default().push(font.to_owned());
    }
    for Dependency { title, licence, authors, folder } in dependencies(product, target)? {
        let by = if authors.is_empty() { String::new() } else { format!(", by {}", authors.join(", ")) };
        writeln!(notices, "{title}: {licence}{by}")?;
        for file in licence_files(&folder)? {
            let text = String::from_utf8_lossy(&fs::read(file)?).trim().replace("\r\n", "\n");
            users.entry(text).or_default().push(title.clone());
        }
    }
    for (text, users) in users {
        write!(notices, "\n{0}\n{1}\n{0}\n\n{text}\n", "=".repeat(80), users.join("\n"))?;
    }
    Ok(notices)
}

/// What is linked in.
fn dependencies(product: Product, target: &str) -> Result<Vec<Dependency>> {
    let packages = product.packages().iter().map(|package| format!("--package={package}"));
    let mut tree = cargo(&["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]);
    let tree = shell::read(tree.args(packages).args(["--target", target]))?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let mut metadata = cargo(&["metadata", "--locked", "--format-version=1", "--filter-platform"]);
    let metadata: Value = serde_json::from_str(&shell::read(metadata.arg(target))?)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let all = packages.iter().map(|package| Dependency {
        title: format!("{} v{}", text(&package["name"]), text(&package["version"])),
        licence: text(&package["license"]),
        authors: package["authors"].as_array().into_iter().flatten().map(text).collect(),
        folder: Path::new(&text(&package["manifest_path"])).with_file_name(""),
    });
    // Our own crates have a path after their version, and so match no title.
    Ok(all.filter(|dependency| linked.contains(dependency.title.as_str())).collect())
}

/// The licences and notices in a crate's folder, and beside the fonts that it carries.
fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in shell::files(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_licence = ["licen", "copying", "copyright", "notice"].iter().any(|word| name.contains(word));
        if path.is_dir() && (is_licence || name == "fonts") {
            found.extend(shell::files(&path)?.into_iter().filter(|file| fs::read_to_string(file).is_ok()));
        } else if is_licence {
            found.push(path);
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use spdx::{Expression, LicenseReq, ParseMode};

    use super::*;
    use crate::web::WASM;

    /// None of these asks more of a game or a fork than to keep a notice.
    const PERMISSIVE: &[&str] = &[
        "Apache-2.0",
        "BSD-2-Clause",
        "BSD-3-Clause",
        "BSL-1.0",
        "CC0-1.0",
        "ISC",
        "MIT",
        "OFL-1.1",
        "Ubuntu-font-1.0",
        "Unicode-3.0",
        "Zlib",
    ];

    const PRODUCTS: [Product; 3] = [Product::Archive, Product::NpmPackage, Product::GodotAddon];
    const DESKTOPS: [&str; 3] =
        ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

    #[test]
    fn every_dependency_has_a_permissive_licence_but_for_godots_bindings_in_the_addon() {
        let is_permissive =
            |term: &LicenseReq| term.license.id().is_some_and(|id| PERMISSIVE.contains(&id.name));
        let native = DESKTOPS.map(|target| [(Product::Archive, target), (Product::GodotAddon, target)]);
        for (product, target) in native.into_iter().flatten().chain([(Product::NpmPackage, WASM)]) {
            for Dependency { title, licence, .. } in dependencies(product, target).unwrap() {
                if matches!(product, Product::GodotAddon)
                    && title.starts_with("godot")
                    && licence == "MPL-2.0"
                {
                    continue;
                }
                let terms = Expression::parse_mode(&licence, ParseMode::LAX);
                assert!(
                    terms.is_ok_and(|terms| terms.evaluate(is_permissive)),
                    "{title} is under {licence:?}"
                );
            }
        }
    }

    #[test]
    fn every_crate_that_is_shipped_is_in_a_product() {
        let never_shipped = ["sparkloom-examples", "sparkloom-fuzz", "sparkloom-testing", "xtask"];
        let names = |packages: &[String]| -> BTreeSet<String> {
            let tree =
                shell::read(cargo(&["tree", "--locked", "--edges=normal", "--prefix=none"]).args(packages));
            let own = tree
                .unwrap()
                .lines()
                .filter(|line| line.contains("crates"))
                .map(str::to_owned)
                .collect::<Vec<_>>();
            own.iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
        };
        let tops = PRODUCTS.iter().flat_map(|product| product.packages());
        let mut known = names(&tops.map(|package| format!("--package={package}")).collect::<Vec<_>>());
        known.extend(never_shipped.map(String::from));
        assert_eq!(known, names(&["--workspace".to_owned()]));
    }

    #[test]
    fn the_addons_notices_say_where_the_source_of_its_bindings_is() {
        let notices = notices(Product::GodotAddon, DESKTOPS[0]).unwrap();
        assert!(notices.contains("\ngodot-core v") && notices.contains("github.com/godot-rust/gdext"));
    }

    #[test]
    fn the_notices_credit_crates_and_fonts() {
        let notices = notices(Product::Archive, DESKTOPS[0]).unwrap();
        for credit in ["\nwgpu v", "The Inter Project Authors", "Lucide", "UBUNTU FONT LICENCE"] {
            assert!(notices.contains(credit), "{credit}");
        }
    }
}
