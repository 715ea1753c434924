//! File names that work on every system, whichever one they are made on.

/// What Windows takes for a device, in any letter case and before any ending.
fn is_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    port.is_some_and(|number| number.chars().count() == 1 && number.starts_with(char::is_numeric))
        || ["con", "prn", "aux", "nul"].contains(&stem.as_str())
}

/// A file name, changed only where some system would refuse it or read it as a path.
pub(crate) fn portable(name: &str) -> String {
    let mut name = name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "-");
    let stem = name.find('.').unwrap_or(name.len());
    if is_device(&name[..stem]) {
        name.insert(stem, '_');
    }
    name
}

/// What the files of an effect with this name begin with, while it has no file of its own: `big-fire`.
pub fn file_stem(effect_name: &str) -> String {
    let words: Vec<_> =
        effect_name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // At four bytes each, these leave room for any ending within the usual limit of 255.
    let stem: String = words.join("-").to_lowercase().chars().take(50).collect();
    if stem.is_empty() { "effect".to_owned() } else { portable(&stem) }
}
