//! The types in a crate's documented interface, from rustdoc's JSON.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The type of each documented field, constant and function, by the path that a user writes for it.
pub(crate) fn read(file: &Path) -> Result<BTreeMap<String, Value>> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let json: Value = serde_json::from_slice(&bytes)?;
    let mut walker = Walker { index: &json["index"], signatures: BTreeMap::new() };
    walker.visit(&json["root"], "");
    ensure!(
        !walker.signatures.is_empty(),
        "{} describes nothing; has rustdoc's format changed?",
        file.display()
    );
    Ok(walker.signatures)
}

struct Walker<'a> {
    index: &'a Value,
    signatures: BTreeMap<String, Value>,
}

impl Walker<'_> {
    /// Visits an item that is inside the module or type at `outer`.
    fn visit(&mut self, id: &Value, outer: &str) {
        let item = &self.index[id.to_string()];
        let is_hidden = item["attrs"].to_string().contains("doc(hidden)");
        // Variants and the methods of traits have "default".
        if is_hidden || !matches!(item["visibility"].as_str(), Some("public" | "default")) {
            return;
        }
        let Some((kind, inner)) = item["inner"].as_object().and_then(|inner| inner.iter().next()) else {
            return;
        };
        let path = format!("{outer}::{}", item["name"].as_str().unwrap_or_default());
        match kind.as_str() {
            "use" if inner["is_glob"] == true => {
                self.visit_all(&self.index[inner["id"].to_string()]["inner"]["module"]["items"], outer);
            }
            "use" => self.visit(&inner["id"], outer),
            "impl" if inner["trait"].is_null() => self.visit_all(&inner["items"], outer),
            "module" | "trait" | "struct" | "enum" | "variant" => {
                let lists = [
                    "/items",
                    "/variants",
                    "/impls",
                    "/kind/tuple",
                    "/kind/plain/fields",
                    "/kind/struct/fields",
                ];
                for ids in lists.into_iter().filter_map(|pointer| inner.pointer(pointer)) {
                    self.visit_all(ids, &path);
                }
            }
            "struct_field" => self.note(path, inner),
            "constant" | "assoc_const" | "static" | "type_alias" => self.note(path, &inner["type"]),
            "function" => {
                // Each input is a name and a type, and callers do not see the name.
                let inputs = inner["sig"]["inputs"].as_array().into_iter().flatten().map(|input| &input[1]);
                self.note(path, &inputs.chain([&inner["sig"]["output"]]).cloned().collect());
            }
            _ => {}
        }
    }

    fn visit_all(&mut self, ids: &Value, outer: &str) {
        for id in ids.as_array().into_iter().flatten() {
            self.visit(id, outer);
        }
    }

    fn note(&mut self, path: String, signature: &Value) {
        self.signatures.insert(path, normalized(signature));
    }
}

/// A type without what differs between builds: the ids of the types in it, and the modules they are reached through.
fn normalized(value: &Value) -> Value {
    match value {
        Value::Object(object) => {
            let kept = object.iter().filter(|(key, _)| *key != "id");
            kept.map(|(key, value)| (key.clone(), normalized(value))).collect()
        }
        Value::Array(items) => items.iter().map(normalized).collect(),
        Value::String(path) => path.rsplit("::").next().into(),
        other => other.clone(),
    }
}
