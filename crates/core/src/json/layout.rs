//! From JSON values to text.
//!
//! Line breaks depend on structure alone, never on length, so that one edit is one line of diff.

use serde_json::Value;

/// The effect, its lists and their items are laid open. Below them only lists of objects are.
const OPEN_DEPTH: usize = 3;

pub(super) fn lay_out(value: &Value) -> String {
    let mut text = String::new();
    write(value, Some(0), &mut text);
    text + "\n"
}

/// Writes `value`; `depth` is `None` inside something that is already on one line.
fn write(value: &Value, depth: Option<usize>, text: &mut String) {
    let (entries, brackets): (Vec<_>, _) = match value {
        Value::Array(items) => (items.iter().map(|item| (None, item)).collect(), ['[', ']']),
        Value::Object(object) => (object.iter().map(|(key, item)| (Some(key), item)).collect(), ['{', '}']),
        plain => return text.push_str(&plain.to_string()),
    };
    let open = depth.filter(|&depth| is_open(value, depth));
    let gap = |text: &mut String, indent: usize, is_edge: bool| match open {
        Some(depth) => text.extend(["\n", &"  ".repeat(depth + indent)]),
        None if is_edge && value.is_array() => {}
        None => text.push(' '),
    };
    text.push(brackets[0]);
    for (index, (key, item)) in entries.iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        gap(text, 1, index == 0);
        if let Some(key) = key {
            text.extend([&Value::from(key.as_str()).to_string(), ": "]);
        }
        write(item, open.map(|depth| depth + 1), text);
    }
    if !entries.is_empty() {
        gap(text, 0, true);
    }
    text.push(brackets[1]);
}

fn is_open(value: &Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => items.iter().any(Value::is_object),
        _ => depth < OPEN_DEPTH,
    }
}
