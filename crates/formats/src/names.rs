//! File names made from users' text.

use std::collections::BTreeSet;

/// Letters, digits, `-` and `_` only: safe in any path, string literal or comment.
pub(crate) fn plain(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(40).collect();
    let lower = name.to_lowercase();
    let stem = lower.trim_end_matches(|c: char| c.is_ascii_digit());
    // Windows takes these for devices, whatever their extension.
    let is_device = ["con", "prn", "aux", "nul"].contains(&lower.as_str())
        || (["com", "lpt"].contains(&stem) && lower.len() == 4);
    if name.is_empty() || is_device { name + "_" } else { name }
}

/// `wanted`, then `wanted-2`, `wanted-3` and so on.
pub(crate) fn candidates(wanted: &str) -> impl Iterator<Item = String> {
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
