//! The reference page.

use std::any::{Any, TypeId};

use super::{default_of, field_version_note, kinds, select_kind, unit_of, version_note};
use crate::limits;
use crate::model::{Builtin, Ease, Effect, Track};
use crate::param::{Alternative, Choice, Field, KIND_KEY, Record, SlotMut};

const INTRODUCTION: &str = "# Reference

Every field of an effect file. [The effect file](file-format.md) explains the kinds of value, and
[the simulation](simulation.md) how they act. Where two units are given, the first is for 2D and the second for 3D.
`cargo xtask generate` writes this page from the model.
";

/// Every field of the file format, as a Markdown page.
#[doc(hidden)]
pub fn reference() -> String {
    let (mut lines, mut described) = (vec![INTRODUCTION.to_owned()], Vec::new());
    section(&mut lines, &mut described, ("Effect", ""), &mut Effect::default());
    section(&mut lines, &mut described, ("Track", "track"), &mut Track::default());
    for (title, options) in
        [("Eases", Ease::Linear.options()), ("Built-in textures", Builtin::Soft.options())]
    {
        lines.extend([format!("## {title}\n"), "| Name | Meaning |\n|---|---|".to_owned()]);
        lines.extend(options.iter().map(|option| format!("| `{}` | {} |", option.name, meaning_of(option))));
        lines.push(String::new());
    }
    lines.join("\n")
}

/// A record's tables, and then the sections of the records inside it. `described` has the title under which
/// each type first appeared, which is where its other uses point.
fn section(
    lines: &mut Vec<String>,
    described: &mut Vec<(TypeId, String)>,
    (title, path): (&str, &str),
    record: &mut dyn Record,
) {
    lines.push(format!("## {title}\n"));
    let own_type = (&*record as &dyn Any).type_id();
    if let Some((_, first)) = described.iter().find(|(other, _)| *other == own_type) {
        return lines.push(format!("The same fields as {first}.\n"));
    }
    described.push((own_type, title.to_owned()));
    let kinds = kinds(record);
    let mut shared = record.fields();
    for kind in 0..kinds.len() {
        select_kind(record, kind);
        let own = record.fields();
        shared.retain(|field| {
            field.key != KIND_KEY
                && own.iter().any(|other| (other.key, other.doc()) == (field.key, field.doc()))
        });
    }
    table(lines, record, &shared);
    for (index, kind) in kinds.iter().enumerate() {
        select_kind(record, index);
        lines.push(format!("**`\"{KIND_KEY}\": \"{}\"`.** {}\n", kind.name, meaning_of(kind)));
        let is_own =
            |field: &&Field| field.key != KIND_KEY && shared.iter().all(|other| other.key != field.key);
        let own: Vec<_> = record.fields().into_iter().filter(is_own).collect();
        table(lines, record, &own);
    }
    for field in shared {
        if let Some(inner) = record.get_mut(field.key).and_then(|param| record_inside(param.slot_mut())) {
            let path = if path.is_empty() { field.key.to_owned() } else { format!("{path}.{}", field.key) };
            section(lines, described, (&format!("`{path}`"), &path), inner);
        }
    }
}

fn record_inside(slot: SlotMut<'_>) -> Option<&mut dyn Record> {
    match slot {
        SlotMut::Record(record) => Some(record),
        SlotMut::Optional(optional) => record_inside(optional.insert()),
        SlotMut::List(list) => record_inside(list.push()),
        _ => None,
    }
}

fn table(lines: &mut Vec<String>, record: &mut dyn Record, fields: &[&Field]) {
    if fields.is_empty() {
        return;
    }
    lines.push("| Field | Value | Default | Meaning |\n|---|---|---|---|".to_owned());
    for field in fields {
        let default = default_of(record, field).map(|value| format!("`{value}`"));
        let default = default.unwrap_or_else(|| if field.required { "required" } else { "" }.to_owned());
        let (kind, options) =
            record.get_mut(field.key).map(|param| kind_of(param.slot_mut())).unwrap_or_default();
        record.reset(field.key);
        let mut value = vec![kind, unit_of(field), limits_of(field)];
        value.retain(|part| !part.is_empty());
        let mut meaning = vec![field.doc(), field_version_note(field)];
        meaning.extend(options.iter().map(|option| format!("<br>`{}`: {}", option.name, meaning_of(option))));
        meaning.extend(field.is_animatable.then(|| " *Takes keyframes.*".to_owned()));
        meaning.extend(field.only.map(|_| " *3D only.*".to_owned()));
        meaning.extend(
            (!field.aliases.is_empty()).then(|| format!(" *Also known as {}.*", field.aliases.join(", "))),
        );
        lines.push(format!("| `{}` | {} | {default} | {} |", field.key, value.join(", "), meaning.concat()));
    }
    lines.push(String::new());
}

/// The name of a value's kind, and its alternatives if it is a choice.
fn kind_of(slot: SlotMut<'_>) -> (String, &'static [Alternative]) {
    let name = match slot {
        SlotMut::Choice(choice) => return ("choice".to_owned(), choice.options()),
        SlotMut::Optional(optional) => return kind_of(optional.insert()),
        SlotMut::List(list) => {
            let (item, options) = kind_of(list.push());
            return (format!("list of {item}s"), options);
        }
        SlotMut::Numbers(numbers) => return (format!("{} numbers", numbers.len()), &[]),
        SlotMut::Switch(_) => "true or false",
        SlotMut::Whole(_) => "whole number",
        SlotMut::Number(_) => "number",
        SlotMut::Text(_) => "text",
        SlotMut::Range(_) => "range",
        SlotMut::Vector(_) => "vector",
        SlotMut::Point(_) => "vector or point input",
        SlotMut::RandomVector(_) => "random vector",
        SlotMut::Keys(_) => "keys",
        SlotMut::Easing(_) => "ease or keys",
        SlotMut::Track(_) => "track",
        SlotMut::Rgb(_) => "plain colour",
        SlotMut::ColorTrack(_) => "colour",
        SlotMut::Gradient(_) => "gradient",
        SlotMut::Texture(_) => "texture",
        SlotMut::Animation(_) => "[keyframes](choreography.md#keyframes)",
        SlotMut::Record(_) => "object",
    };
    (name.to_owned(), &[])
}

fn limits_of(field: &Field) -> String {
    match field.limits {
        [low, high] if high != limits::NUMBER => format!("{low} to {high}"),
        [low, _] if low != -limits::NUMBER => format!("at least {low}"),
        _ => String::new(),
    }
}

fn meaning_of(option: &Alternative) -> String {
    option.doc.split_whitespace().collect::<Vec<_>>().join(" ") + &version_note(option.since)
}
