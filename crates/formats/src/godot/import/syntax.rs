//! The text of a `.tscn`, `.tres`, `.import` or `project.godot` file: sections of `name = value`.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sparkloom_core::limits;

use super::value::{External, Properties, Resource, Value};
use crate::error::{Fault, Parsed, fault};
use crate::import::budget::Budget;
use crate::import::text;

/// What stands for infinity. It is past every limit, and far from overflowing.
const HUGE: f64 = 1e18;

/// A `[tag name=value …]` line, and the properties after it.
pub(super) struct Section {
    pub(super) tag: String,
    pub(super) attributes: Resource,
    pub(super) body: Resource,
}

/// The sections of a file in `folder`, but for its resources, which are put wherever they are used.
pub(super) fn parse(text: &str, folder: &Path, budget: &Budget) -> Parsed<Vec<Section>> {
    budget.spend_on_text(text)?;
    let mut parser = Parser { rest: text, budget, resources: BTreeMap::new(), depth_below: 0 };
    parser.sections(folder).map_err(|Fault(cause)| {
        let line = text[..text.len() - parser.rest.len()].matches('\n').count() + 1;
        Fault(format!("line {line}: {cause}"))
    })
}

struct Parser<'a> {
    rest: &'a str,
    budget: &'a Budget,
    /// By whether each is external, and its id.
    resources: BTreeMap<(bool, String), Rc<Resource>>,
    /// The longest chain of resources that the section being read has used.
    depth_below: usize,
}

impl<'a> Parser<'a> {
    fn sections(&mut self, folder: &Path) -> Parsed<Vec<Section>> {
        let (mut sections, mut is_godot_3) = (Vec::new(), false);
        // A project's file has a property before its first section.
        self.properties()?;
        while self.eat("[") {
            self.depth_below = 0;
            let tag = self.word().to_owned();
            let mut attributes = Resource::default();
            while !self.eat("]") {
                let name = self.word().to_owned();
                self.expect("=")?;
                attributes.properties.insert(name, self.value(0)?);
            }
            if tag == "gd_scene" || tag == "gd_resource" {
                let format = attributes.whole("format", 3);
                if format < 2 {
                    fault!("this file is Godot 2's; open and save it in Godot 3 or 4");
                }
                is_godot_3 = format == 2;
            }
            let (class, properties) = (attributes.get("type").text().to_owned(), self.properties()?);
            let mut body = Resource::new(class, properties, is_godot_3, self.depth_below)?;
            let is_external = tag == "ext_resource";
            if is_external {
                body.external =
                    Some(External::new(attributes.get("path").text(), attributes.get("uid").text(), folder));
            }
            self.budget.spend(4)?;
            if is_external || tag == "sub_resource" {
                self.resources.insert((is_external, id(attributes.get("id"))), Rc::new(body));
            } else {
                sections.push(Section { tag, attributes, body });
            }
        }
        Ok(sections)
    }

    fn properties(&mut self) -> Parsed<Properties> {
        let mut properties = Properties::new();
        while !self.is_next('[') && !self.rest.is_empty() {
            let name = if self.is_next('"') {
                self.string()?
            } else {
                self.until(|c| c == '=' || c == '\n').trim().to_owned()
            };
            if !self.eat("=") {
                fault!("{:?} has no \"=\" and no value", text::excerpt(&name));
            }
            properties.insert(name, self.value(0)?);
        }
        Ok(properties)
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        self.budget.spend(1)?;
        if depth > limits::NESTING {
            fault!("values are nested deeper than the limit of {}", limits::NESTING);
        }
        // A name begins with `&`, and a node's path may begin with `^` or `@`.
        if self.is_next('"') || ["&", "^", "@"].iter().any(|mark| self.eat(mark)) {
            return Ok(Value::Text(self.string()?.into()));
        }
        if self.eat("[") {
            return Ok(Value::List(self.values("]", depth)?.into()));
        }
        if self.eat("{") {
            let members = self.values("}", depth)?;
            let pairs = members.as_chunks().0.iter().map(|[key, value]| (id(key), value.clone()));
            return Ok(Value::Map(Rc::new(pairs.collect())));
        }
        let word = self.word();
        if let Some(number) = number(word) {
            return Ok(Value::Number(number));
        }
        if word.is_empty() {
            fault!(
                "a value is missing before {:?}",
                text::excerpt(self.rest.lines().next().unwrap_or_default())
            );
        }
        // The types of a typed array or dictionary say nothing that its values do not.
        if let Some(rest) = self.rest.strip_prefix('[') {
            self.rest = rest;
            self.values("]", depth)?;
        }
        if self.eat("(") {
            return self.call(word, depth);
        }
        // Inside brackets a bare word is the name of a class.
        if depth == 0 && !["null", "nil"].contains(&word) {
            fault!("{:?} is not a value", text::excerpt(word));
        }
        Ok(Value::Null)
    }

    /// What is between the brackets of `Vector2(…)` and its like.
    fn call(&mut self, name: &str, depth: usize) -> Parsed<Value> {
        let mut numbers = Vec::new();
        loop {
            let before = self.rest;
            let Some(number) = number(self.word()) else {
                self.rest = before;
                break;
            };
            numbers.push(number);
            self.eat(",");
        }
        let others = self.values(")", depth)?;
        self.budget.spend(numbers.len() / 8)?;
        Ok(match (name, &others[..]) {
            ("SubResource" | "ExtResource", _) => {
                let id = id(&others
                    .first()
                    .cloned()
                    .or(numbers.first().copied().map(Value::Number))
                    .unwrap_or(Value::Null));
                let Some(resource) = self.resources.get(&(name == "ExtResource", id.clone())) else {
                    fault!("there is no {name} with the id {:?} before this", text::excerpt(&id));
                };
                self.depth_below = self.depth_below.max(resource.depth);
                Value::Resource(Rc::clone(resource))
            }
            ("PackedByteArray", [Value::Text(digits)]) => match BASE64_STANDARD.decode(digits.as_bytes()) {
                Ok(bytes) => Value::Numbers(bytes.into_iter().map(f64::from).collect()),
                Err(error) => fault!("these bytes are not base64: {error}"),
            },
            ("NodePath" | "StringName" | "Array" | "Dictionary", [only]) => only.clone(),
            (_, []) => Value::Numbers(numbers.into()),
            (_, [Value::Null, ..]) if name != "Object" => {
                fault!("{} has something in it that is not a number", text::excerpt(name))
            }
            _ => Value::List(others.into()),
        })
    }

    /// The values up to a closing bracket, with commas or colons between them.
    fn values(&mut self, close: &str, depth: usize) -> Parsed<Vec<Value>> {
        let mut values = Vec::new();
        while !self.eat(close) {
            if self.rest.is_empty() {
                fault!("the file ends before a {close:?}");
            }
            values.push(self.value(depth + 1)?);
            _ = self.eat(",") || self.eat(":");
        }
        Ok(values)
    }

    fn string(&mut self) -> Parsed<String> {
        self.expect("\"")?;
        let (mut text, mut chars) = (String::new(), self.rest.chars());
        loop {
            match chars.next() {
                None => fault!("a string has no closing quote"),
                Some('"') => break,
                Some('\\') => text.extend(match chars.next() {
                    Some('n') => Some('\n'),
                    Some('t') => Some('\t'),
                    Some('u') => u32::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16)
                        .ok()
                        .and_then(char::from_u32),
                    other => other,
                }),
                Some(c) => text.push(c),
            }
        }
        self.rest = chars.as_str();
        Ok(text)
    }

    fn word(&mut self) -> &'a str {
        self.skip_blanks();
        self.until(|c| !c.is_alphanumeric() && !"_.+-/".contains(c))
    }

    fn until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let (part, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        part
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with(';') {
            self.until(|c| c == '\n');
            self.rest = self.rest.trim_start();
        }
    }

    fn is_next(&mut self, mark: char) -> bool {
        self.skip_blanks();
        self.rest.starts_with(mark)
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: &str) -> Parsed<()> {
        if !self.eat(mark) {
            fault!(
                "{mark:?} is missing before {:?}",
                text::excerpt(self.rest.lines().next().unwrap_or_default())
            );
        }
        Ok(())
    }
}

fn number(word: &str) -> Option<f64> {
    match word {
        "true" => Some(1.0),
        "false" => Some(0.0),
        "inf_neg" => Some(-HUGE),
        _ => word.parse().ok().map(finite),
    }
}

pub(super) fn finite(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(-HUGE, HUGE) }
}

/// An id or a key, which is a number in Godot 3 and text in Godot 4.
fn id(value: &Value) -> String {
    value.number().map_or_else(|| value.text().to_owned(), |number| number.to_string())
}
