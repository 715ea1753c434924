//! Cocos2d's `.plist`: one flat dictionary, as XML or binary.

mod write;

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use plist::stream::{Event, Reader};
use roxmltree::Node;
use sparkloom_core::limits;
use sparkloom_core::model::Emitter;

pub(crate) use write::write;

use crate::Report;
pub(crate) use crate::designer::ABILITIES;
use crate::designer::{self, Dialect};
use crate::error::{Fault, Parsed, fault};
use crate::import::{Draft, Fields, InputFile, xml};
use crate::report::Notes;

const DIALECT: Dialect = Dialect {
    engine: designer::Engine::Cocos,
    texture_keys: ["textureFileName", "textureImageData"],
    prefers_file: true,
    is_square: true,
    turns_clockwise: true,
};
/// A binary list can name one value many times over, so its size says little about its content.
const MAX_VALUES: usize = 10_000;

pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Draft> {
    let fields = if source.bytes.starts_with(b"bplist") { binary(source.bytes)? } else { xml(source.text)? };
    let multiplier = fields.optional("yCoordFlipped")?.unwrap_or(1.0);
    let mut report = Report::default();
    let mut notes = report.on(source.name);
    let mut emitter = designer::read(&fields, &DIALECT, source, &mut notes)?;
    apply_multiplier(multiplier, &mut emitter, &mut notes);
    Ok(Draft::new(source.name, vec![emitter], report))
}

/// Despite its name, cocos2d-x multiplies the movement along both axes by `yCoordFlipped`, except in radius mode.
fn apply_multiplier(multiplier: f64, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    if multiplier != -1.0 {
        notes.dropped_if(multiplier != 1.0, "yCoordFlipped", "it is neither 1 nor -1, and is taken as 1");
    } else if let Some(orbit) = &mut emitter.orbit {
        orbit.angle = orbit.angle.scaled(-1.0);
        orbit.speed = orbit.speed.map(|speed| -speed);
    } else {
        emitter.angle = emitter.angle.map(|angle| angle + 180.0);
        emitter.gravity.x = emitter.gravity.x.map(|x| -x);
        emitter.gravity.y = emitter.gravity.y.map(|y| -y);
        emitter.radial = emitter.radial.scaled(-1.0);
        emitter.tangential = emitter.tangential.scaled(-1.0);
    }
}

/// Read as plain XML, since a strict reader refuses `<integer>1.5</integer>` and decimal commas.
fn xml(text: &str) -> Parsed<Fields> {
    let document = xml::parse(text)?;
    let Some(dictionary) = document.descendants().find(|&node| xml::is_named(node, "dict")) else {
        fault!("the property list holds no dictionary");
    };
    let mut fields = Fields::default();
    let mut elements = dictionary.children().filter(Node::is_element);
    while let Some(key) = elements.next() {
        let value =
            elements.next().filter(|&value| xml::is_named(key, "key") && !xml::is_named(value, "key"));
        let Some(value) = value else {
            let line = document.text_pos_at(key.range().start).row;
            fault!("line {line}: each <key> must be followed by one value");
        };
        let is_switch = xml::is_named(value, "true") || xml::is_named(value, "false");
        let text = if is_switch { value.tag_name().name().to_owned() } else { xml::text(value) };
        // Hand-written files use keys as comments, and repeat them.
        if !xml::text(key).starts_with("//") {
            fields.insert(&xml::text(key), &text)?;
        }
    }
    Ok(fields)
}

fn binary(bytes: &[u8]) -> Parsed<Fields> {
    let mut fields = Fields::default();
    let (mut depth, mut unpacked, mut key) = (0_usize, 0, None);
    for (count, event) in Reader::new(Cursor::new(bytes)).enumerate() {
        let event = event.map_err(|error| Fault(format!("the binary property list is damaged: {error}")))?;
        let is_in_root = depth == 1;
        let text = match event {
            Event::StartArray(_) | Event::StartDictionary(_) => {
                depth += 1;
                String::new()
            }
            Event::EndCollection => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::Boolean(value) => value.to_string(),
            Event::Integer(value) => value.to_string(),
            Event::Real(value) => value.to_string(),
            Event::String(value) => value.into_owned(),
            Event::Data(value) => BASE64_STANDARD.encode(value),
            _ => String::new(),
        };
        unpacked += text.len();
        if depth > limits::NESTING {
            fault!("values are nested deeper than the limit of {}", limits::NESTING);
        }
        if count > MAX_VALUES || unpacked > 2 * limits::FILE_BYTES {
            fault!(
                "it unpacks to more than the limit of {MAX_VALUES} values or {} MB",
                limits::FILE_BYTES >> 19
            );
        }
        if is_in_root {
            match key.take() {
                None => key = Some(text),
                Some(key) => fields.insert(&key, &text)?,
            }
        }
    }
    Ok(fields)
}
