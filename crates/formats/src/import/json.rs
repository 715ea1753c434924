//! JSON as people save it.

use serde_json::Value;

use crate::error::{Fault, Parsed};

pub(crate) fn parse(text: &str) -> Parsed<Value> {
    // Stray bytes after the last brace are common, and harmless.
    let end = text.rfind('}').filter(|&end| !text[end..].contains(['{', '"', ']', ',', '*']));
    let text = end.map_or(text, |end| &text[..=end]);
    sparkloom_core::read_json(text).map_err(|problem| Fault(problem.to_string()))
}
