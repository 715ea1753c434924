//! Prints every preset as one JSON list, in the editor's order, for the gallery.

#![expect(clippy::print_stdout, reason = "that is all that it does")]

use serde_json::{Value, json};

fn main() -> serde_json::Result<()> {
    let entry = |preset: &sparkloom_core::presets::Preset| {
        Ok(json!({ "name": preset.name, "effect": preset.json.parse::<Value>()? }))
    };
    println!("{}", sparkloom_core::presets::ALL.iter().map(entry).collect::<serde_json::Result<Value>>()?);
    Ok(())
}
