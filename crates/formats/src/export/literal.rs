//! Data as source text, in which users' words can never be anything but a string.

use std::fmt::Write;

use serde_json::{Value, json};
use sparkloom_core::model::Range;

use crate::curve::round_to_significant;

const LINE: usize = 110;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Json,
    JavaScript,
    Lua,
}

pub(crate) fn pair(range: Range) -> Value {
    json!([range.min(), range.max()])
}

/// A range as engines with +y down have it.
pub(crate) fn mirrored(range: Range) -> Range {
    Range::new(-range.max(), -range.min())
}

/// Members that are null are left out, and numbers are shortened.
pub(crate) fn write(value: &Value, syntax: Syntax) -> String {
    syntax.value(value, 0)
}

impl Syntax {
    fn value(self, value: &Value, depth: usize) -> String {
        let inner = |value| self.value(value, depth + 1);
        match value {
            Value::Null if self == Self::Lua => "nil".to_owned(),
            Value::Number(number) if number.is_f64() => {
                round_to_significant(number.as_f64().unwrap_or(0.0)).to_string()
            }
            Value::String(text) => self.string(text),
            Value::Array(items) => {
                let brackets = if self == Self::Lua { ["{", "}"] } else { ["[", "]"] };
                let is_dense = items.iter().all(|item| !item.is_object());
                enclose(brackets, &items.iter().map(inner).collect::<Vec<_>>(), depth, is_dense)
            }
            Value::Object(members) => {
                let member = |(key, value): (&String, _)| match self {
                    Self::Json => format!("\"{key}\": {}", inner(value)),
                    Self::JavaScript => format!("{key}: {}", inner(value)),
                    Self::Lua => format!("{key} = {}", inner(value)),
                };
                let members: Vec<_> =
                    members.iter().filter(|(_, value)| !value.is_null()).map(member).collect();
                enclose(["{ ", " }"], &members, depth, false)
            }
            other => other.to_string(),
        }
    }

    /// Brackets and angles are escaped too, in case the text is pasted into a page or a long string.
    fn string(self, text: &str) -> String {
        let mut quoted = String::from('"');
        for c in text.chars() {
            if c.is_alphanumeric() || " .-_/#(),*+".contains(c) {
                quoted.push(c);
            } else if self == Self::Lua {
                c.to_string().bytes().for_each(|byte| _ = write!(quoted, "\\{byte:03}"));
            } else {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(quoted, "\\u{unit:04x}"));
            }
        }
        quoted + "\""
    }
}

/// On one line if it fits; or else an item a line, or if `is_dense` as many as fit.
fn enclose([open, close]: [&str; 2], items: &[String], depth: usize, is_dense: bool) -> String {
    let flat = format!("{open}{}{close}", items.join(", "));
    if flat.len() + 2 * depth + 12 <= LINE && !flat.contains('\n') {
        return flat;
    }
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if is_dense && line.len() + item.len() + 2 * depth + 5 <= LINE => {
                _ = write!(line, ", {item}");
            }
            _ => lines.push(item.clone()),
        }
    }
    let indent = "  ".repeat(depth);
    format!("{}\n{indent}  {}\n{indent}{}", open.trim(), lines.join(&format!(",\n{indent}  ")), close.trim())
}
