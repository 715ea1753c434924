//! Particle Designer's JSON, which has the keys of a `.plist`, as Solar2D plays it.

use serde_json::Value;
use sparkloom_core::transform::flip;

use super::{Dialect, Engine};
use crate::Report;
use crate::error::{Parsed, fault};
use crate::import::{Draft, Fields, InputFile, json};

const DIALECT: Dialect = Dialect {
    engine: Engine::Designer,
    texture_keys: ["textureFileName", "textureImageData"],
    prefers_file: true,
    is_square: true,
    turns_clockwise: false,
};

pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Draft> {
    let Value::Object(members) = json::parse(source.text)? else {
        fault!("Particle Designer's JSON must be one object");
    };
    let mut fields = Fields::default();
    for (key, value) in &members {
        match value {
            Value::Null => {}
            Value::String(text) => fields.insert(key, text)?,
            other => fields.insert(key, &other.to_string())?,
        }
    }
    // Solar2D's +y is down, and it takes no notice of this flag. At 1, the file was designed with +y up.
    let was_y_up = fields.optional("yCoordFlipped")? == Some(1.0);
    let mut report = Report::default();
    let emitter = super::read(&fields, &DIALECT, source, &mut report.on(source.name))?;
    let mut draft = Draft { guessed_up: was_y_up, ..Draft::new(source.name, vec![emitter], report) };
    flip(&mut draft.effect);
    Ok(draft)
}
