//! The reference page.

use std::any::{Any, TypeId};

use super::{default_of, field_version_note, kinds, select_kind, unit_of, version_note};
use crate::limits;
use crate::model::{Builtin, Ease, Effect, Track};
use crate::param::{Alternative, Choice, Field, KIND_KEY, Record, SlotMut};

const INTRODUCTION: &str = "# Reference

This page lists every field of an effect file. The editor shows the same fields, with these descriptions as their tooltips.
[The effect file](file-format.md) explains the kinds of value, and [the simulation](simulation.md) explains how they act.
Where two units are given, the first is for 2D and the second for 3D. A field that needs version 2 needs a runtime that
knows that [format version](file-format.md#versions). The editor raises a file's version for you.

Jump to [emitters](#emitters), or to their [shape](#emittersshape), [emission](#emittersemission), [look](#emitterslook),
[geometry](#emitterslookgeometry), [trail](#emitterstrail), [beam](#emittersbeam) or [children](#emitterschildren). Or jump to
[forces](#forces), [colliders](#colliders), [groups](#groups), [inputs](#inputs), [textures](#textures), [cues](#cues),
[export](#export), [tracks](#track), [eases](#eases) or [built-in textures](#built-in-textures).

<!-- `cargo xtask generate` writes this page from the model. -->
";

/// Every field of the file format, as a Markdown page. `has_figure` says whether `pictures/reference` has a
/// picture for a field's path, such as `emitters.look.blend`.
#[doc(hidden)]
pub fn reference(has_figure: &dyn Fn(&str) -> bool) -> String {
    let mut page = Page { lines: vec![INTRODUCTION.to_owned()], described: Vec::new(), has_figure };
    section(&mut page, ("Effect", ""), &mut Effect::default());
    section(&mut page, ("Track", "track"), &mut Track::default());
    let mut lines = page.lines;
    for (title, options) in
        [("Eases", Ease::Linear.options()), ("Built-in textures", Builtin::Soft.options())]
    {
        lines.extend([format!("## {title}\n"), "| Name | Meaning |\n|---|---|".to_owned()]);
        lines.extend(options.iter().map(|option| format!("| `{}` | {} |", option.name, meaning_of(option))));
        lines.push(String::new());
    }
    lines.join("\n")
}

struct Page<'a> {
    lines: Vec<String>,
    /// The title under which each type first appeared, which is where its other uses point.
    described: Vec<(TypeId, String)>,
    has_figure: &'a dyn Fn(&str) -> bool,
}

impl Page<'_> {
    fn figure(&self, path: &str) -> Option<String> {
        (self.has_figure)(path).then(|| format!("![Values of {path}](pictures/reference/{path}.png)\n"))
    }
}

/// A record's tables and figures, and then the sections of the records inside it.
fn section(page: &mut Page, (title, path): (&str, &str), record: &mut dyn Record) {
    page.lines.push(format!("## {title}\n"));
    let own_type = (&*record as &dyn Any).type_id();
    if let Some((_, first)) = page.described.iter().find(|(other, _)| *other == own_type) {
        return page.lines.push(format!("This has the same fields as {first}.\n"));
    }
    page.described.push((own_type, title.to_owned()));
    page.lines.extend(page.figure(path));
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
    let path_of = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    table(&mut page.lines, record, &shared, Some(path));
    for field in &shared {
        // A record's figure is in its own section.
        if !has_section(record, field)
            && let Some(figure) = page.figure(&path_of(field.key))
        {
            page.lines.extend([format!("**`{}`**\n", field.key), figure]);
        }
    }
    for (index, kind) in kinds.iter().enumerate() {
        select_kind(record, index);
        page.lines.push(format!("**`\"{KIND_KEY}\": \"{}\"`.** {}\n", kind.name, meaning_of(kind)));
        let is_own =
            |field: &&Field| field.key != KIND_KEY && shared.iter().all(|other| other.key != field.key);
        let own: Vec<_> = record.fields().into_iter().filter(is_own).collect();
        table(&mut page.lines, record, &own, None);
    }
    for field in shared {
        if let Some(inner) = record.get_mut(field.key).and_then(|param| record_inside(param.slot_mut())) {
            let path = path_of(field.key);
            section(page, (&format!("`{path}`"), &path), inner);
        }
    }
}

/// Whether a field holds a record. Looking fills an option or a list, so the field is reset afterwards.
fn has_section(record: &mut dyn Record, field: &Field) -> bool {
    let has_record = record.get_mut(field.key).and_then(|param| record_inside(param.slot_mut())).is_some();
    record.reset(field.key);
    has_record
}

fn record_inside(slot: SlotMut<'_>) -> Option<&mut dyn Record> {
    match slot {
        SlotMut::Record(record) => Some(record),
        SlotMut::Optional(optional) => record_inside(optional.insert()),
        SlotMut::List(list) => record_inside(list.push()),
        _ => None,
    }
}

/// Given the record's `path`, each field that has a section of its own links to it.
fn table(lines: &mut Vec<String>, record: &mut dyn Record, fields: &[&Field], path: Option<&str>) {
    if fields.is_empty() {
        return;
    }
    lines.push("| Field | Value | Default | Meaning |\n|---|---|---|---|".to_owned());
    for field in fields {
        let default = default_of(record, field).map(|value| format!("`{value}`"));
        let default = default.unwrap_or_else(|| if field.required { "required" } else { "" }.to_owned());
        let (kind, options) =
            record.get_mut(field.key).map(|param| kind_of(param.slot_mut())).unwrap_or_default();
        let kind = match path.filter(|_| has_section(record, field)) {
            Some(path) => format!("[{kind}](#{}{})", path.replace('.', ""), field.key),
            None => kind,
        };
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
            let items = if item.ends_with('s') { format!("lists of {item}") } else { format!("{item}s") };
            return (format!("list of {items}"), options);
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
