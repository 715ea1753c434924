//! File names made from users' text, which work on every system, whichever one they are made on.

use std::collections::BTreeSet;

/// Two names of so many bytes leave room for any ending within the usual limit of 255.
const LONGEST: usize = 100;

/// What Windows takes for a device, in any letter case and before any ending.
fn is_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    port.is_some_and(|number| number.chars().count() == 1 && number.starts_with(char::is_numeric))
        || ["con", "prn", "aux", "nul"].contains(&stem.as_str())
}

/// A file name, changed only where some system would refuse it or read it as a path.
pub fn portable(name: &str) -> String {
    let mut name = name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "-");
    let stem = name.find('.').unwrap_or(name.len());
    if is_device(&name[..stem]) {
        name.insert(stem, '_');
    }
    name
}

/// Letters, digits, `-` and `_` only: safe in any path, string literal or comment.
pub(crate) fn plain(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    if name.len() > LONGEST {
        // Names that differ only in what is cut off must stay apart.
        let mut checksum = flate2::Crc::new();
        checksum.update(name.as_bytes());
        name = format!("{}-{:08x}", &name[..name.floor_char_boundary(LONGEST - 9)], checksum.sum());
    }
    if name.is_empty() { "_".to_owned() } else { portable(&name) }
}

/// A name with each letter outside ASCII spelt as its code, for a reader that may be in any code page.
pub(crate) fn ascii(name: &str) -> String {
    name.chars()
        .map(|c| if c.is_ascii() { c.to_string() } else { format!("u{:04x}", u32::from(c)) })
        .collect()
}

/// What the files of an effect with this name begin with, while it has no file of its own: `big-fire`.
pub fn file_stem(effect_name: &str) -> String {
    if effect_name.contains(char::is_alphanumeric) {
        plain(&effect_name.to_lowercase())
    } else {
        "effect".to_owned()
    }
}

/// `wanted`, then `wanted-2`, `wanted-3` and so on.
pub fn candidates(wanted: &str) -> impl Iterator<Item = String> {
    (1..=u32::MAX)
        .map(move |number| if number == 1 { wanted.to_owned() } else { format!("{wanted}-{number}") })
}

/// Hands out names that differ even where the file system ignores letter case.
#[derive(Default)]
pub(crate) struct UniqueNames(BTreeSet<String>);

impl UniqueNames {
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        candidates(wanted).find(|name| self.0.insert(name.to_lowercase())).unwrap_or_default()
    }
}
