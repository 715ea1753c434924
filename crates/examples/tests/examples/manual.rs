//! Reads a page of the manual, and follows its steps as a reader would.
//!
//! `cargo xtask dotnet` compiles this file too, so it uses only the standard library.

use std::path::Path;
use std::process::Command;

/// Makes a mock checkout and enters it. Its `target/release` has the libraries that are built already, so that no test waits
/// for a release build. `sparkloom new PRESET -o FILE` copies the preset, and the C compiler lets no warning pass.
const MOCK_CHECKOUT: &str = r#"
mkdir -p sparkloom/target
cd sparkloom
ln -s "$CHECKOUT/Cargo.toml" "$CHECKOUT/crates" "$CHECKOUT/effects" .
ln -s "$LIBRARIES" target/release
sparkloom() { cp "$CHECKOUT/effects/$2.json" "$4"; }
cc() { command cc -std=c11 -Wall -Wextra -Werror -g "$@"; }
"#;

/// A fenced block of code.
struct Block<'a> {
    /// The text between the previous block and this one.
    introduction: &'a str,
    language: &'a str,
    code: &'a str,
}

fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let mut parts = text.split("```");
    std::iter::from_fn(move || {
        let introduction = parts.next()?;
        let (language, code) = parts.next()?.split_once('\n')?;
        // In a numbered step, the closing fence is indented.
        Some(Block { introduction, language: language.trim(), code: code.trim_end_matches(' ') })
    })
}

/// A page's samples in one language.
pub(crate) fn samples<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    blocks(page).filter(move |block| block.language == language).map(|block| block.code)
}

/// A shell script that does a guide's steps under "Start", and then those under `heading`.
///
/// A listing is saved under the last name in backticks before it. A `text` block is output, and is left out.
pub(crate) fn script(guide: &str, heading: &str) -> String {
    let section = |heading| {
        let found = guide.split("\n## ").find(|section| section.lines().next() == Some(heading));
        found.unwrap_or_else(|| panic!("the guide has no heading {heading}"))
    };
    let step = |Block { introduction, language, code }| match language {
        "sh" => code.to_owned(),
        "text" => String::new(),
        _ => {
            let file = introduction.rsplit('`').nth(1).expect("a listing's file is named before it");
            format!("cat > {file} <<'END'\n{code}END\n")
        }
    };
    ["Start", heading].map(section).into_iter().flat_map(blocks).map(step).collect()
}

/// A shell that runs a script at the top of a mock checkout, which it makes as `sparkloom` in the empty `folder`.
pub(crate) fn shell(script: &str, checkout: &Path, libraries: &Path, folder: &Path) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-ec").arg(format!("{MOCK_CHECKOUT}{script}")).current_dir(folder);
    shell.env("CHECKOUT", checkout).env("LIBRARIES", libraries);
    shell
}
