//! Names and messages, as the interface writes them.

/// A name from the file as a label: `in-out` is "In out", and `2d` is "2D".
pub(crate) fn title_case(name: &str) -> String {
    let name = name.replace('-', " ").replace("color", "colour").replace("srgb", "sRGB");
    let mut letters = name.chars();
    match letters.next() {
        _ if name == "sRGB" => name,
        _ if ["cpu", "gpu"].contains(&name.as_str()) => name.to_uppercase(),
        Some(first) if first.is_ascii_digit() && name.len() == 2 => name.to_uppercase(),
        first => first.into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
    }
}

/// A message as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.trim_end_matches('.').chars();
    let stop = (!message.ends_with('?')).then_some('.');
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop).collect()
}

/// Text about keys, with "Ctrl" as this system has it: on macOS that is Cmd.
pub(crate) fn with_command_key(ctx: &egui::Context, text: &str) -> String {
    text.replace("Ctrl", &ctx.format_modifiers(egui::Modifiers::COMMAND))
}
