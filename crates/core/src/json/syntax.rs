//! From text to JSON values, remembering where each one stood.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions};
use serde_json::{Map, Value};

use crate::param::{FieldPath, Step};
use crate::{Place, Problem, limits};

pub(super) struct Syntax<'a> {
    text: &'a str,
    root: ast::Value<'a>,
    pub(super) has_comments: bool,
}

impl<'a> Syntax<'a> {
    pub(super) fn parse(text: &'a str) -> Result<(Self, Value), Problem> {
        let collect = CollectOptions { comments: CommentCollectionStrategy::Separate, tokens: false };
        // `[1 5]` is more likely a slip than a pair.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(text, &collect, &options).map_err(|error| {
            let message = match error.kind() {
                jsonc_parser::errors::ParseErrorKind::NestingDepthExceeded => too_deep(),
                kind => format!("not valid JSON: {}", lower_first(&kind.to_string())),
            };
            problem_at(text, error.range().start, message)
        })?;
        let root = parsed.value.ok_or_else(|| Problem::general("the file is empty"))?;
        let has_comments = parsed.comments.is_some_and(|comments| !comments.is_empty());
        let syntax = Self { text, root, has_comments };
        let value = syntax.convert(&syntax.root, 1)?;
        Ok((syntax, value))
    }

    /// Gives a problem the place of its field, or of the nearest thing around it that is in the text.
    pub(super) fn locate(&self, problem: Problem) -> Problem {
        Problem { place: Some(place_of(self.text, self.offset_of(&problem.field))), ..problem }
    }

    fn offset_of(&self, path: &FieldPath) -> usize {
        let (mut node, mut offset) = (&self.root, self.root.start());
        for step in path.steps() {
            let inner = match (node, step) {
                (ast::Value::Object(object), Step::Key(key)) => {
                    object.get(key).map(|p| (&p.value, p.start()))
                }
                (ast::Value::Array(array), Step::Index(i)) => array.elements.get(*i).map(|e| (e, e.start())),
                _ => None,
            };
            let Some(inner) = inner else { break };
            (node, offset) = inner;
        }
        offset
    }

    fn convert(&self, node: &ast::Value<'_>, depth: usize) -> Result<Value, Problem> {
        Ok(match node {
            ast::Value::Object(_) | ast::Value::Array(_) if depth > limits::NESTING => {
                return Err(problem_at(self.text, node.start(), too_deep()));
            }
            ast::Value::Object(object) => {
                let mut map = Map::new();
                for property in &object.properties {
                    let key = property.name.as_str();
                    if map.insert(key.to_owned(), self.convert(&property.value, depth + 1)?).is_some() {
                        return Err(problem_at(
                            self.text,
                            property.start(),
                            format!("{key:?} is given twice"),
                        ));
                    }
                }
                map.into()
            }
            ast::Value::Array(array) => {
                array.elements.iter().map(|item| self.convert(item, depth + 1)).collect::<Result<_, _>>()?
            }
            // What is no finite number stays as text, for the reader of its field to refuse.
            ast::Value::NumberLit(number) => (number.value.parse().ok().map(Value::Number))
                .or_else(|| {
                    number.value.parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number)
                })
                .unwrap_or_else(|| number.value.into()),
            ast::Value::StringLit(text) => text.value.as_ref().into(),
            ast::Value::BooleanLit(switch) => switch.value.into(),
            ast::Value::NullKeyword(_) => Value::Null,
        })
    }
}

pub(super) fn place_of(text: &str, offset: usize) -> Place {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Place { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
}

fn problem_at(text: &str, offset: usize, message: String) -> Problem {
    Problem { place: Some(place_of(text, offset)), ..Problem::general(message) }
}

fn too_deep() -> String {
    format!("objects and arrays are nested deeper than the limit of {}", limits::NESTING)
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
