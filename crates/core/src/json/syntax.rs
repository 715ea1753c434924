//! From text to JSON values, remembering where each one stood.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions};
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
        let has_comments = check_limits(text)?;
        // `[1 5]` is more likely a slip than a pair.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
        let root = parsed.map_err(|error| explain(text, &error))?.value;
        let syntax =
            Self { text, root: root.ok_or_else(|| Problem::general("the file is empty"))?, has_comments };
        let value = syntax.convert(&syntax.root)?;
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

    fn convert(&self, node: &ast::Value<'_>) -> Result<Value, Problem> {
        // Exact capacities: a file may hold a great many short lists.
        Ok(match node {
            ast::Value::Object(object) => {
                let mut map = Map::with_capacity(object.properties.len());
                for property in &object.properties {
                    let key = property.name.as_str();
                    let earlier = map.insert(key.to_owned(), self.convert(&property.value)?);
                    if earlier.is_some_and(|earlier| earlier != map[key]) {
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
                let mut items = Vec::with_capacity(array.elements.len());
                for item in &array.elements {
                    items.push(self.convert(item)?);
                }
                Value::Array(items)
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

/// Holds a text to the limits before any tree is built, and says whether it has comments.
fn check_limits(text: &str) -> Result<bool, Problem> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut depth, mut values, mut has_comments) = (0_usize, 0, false);
    // The parser reports what cannot be scanned, and gets no further.
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::OpenBrace | Token::OpenBracket => (depth, values) = (depth + 1, values + 1),
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            Token::CommentLine(_) | Token::CommentBlock(_) => has_comments = true,
            Token::Comma | Token::Colon => {}
            _ => values += 1,
        }
        let excess = if depth > limits::NESTING {
            format!("objects and arrays are nested deeper than the limit of {}", limits::NESTING)
        } else if values > limits::FILE_VALUES {
            format!("there are more keys and values than the limit of {}", limits::FILE_VALUES)
        } else {
            continue;
        };
        return Err(problem_at(text, scanner.token_start(), excess));
    }
    Ok(has_comments)
}

/// The parser's complaint, with the text that it stopped at and the usual cause of that.
fn explain(text: &str, error: &ParseError) -> Problem {
    let offset = text.floor_char_boundary(error.range().start);
    let found: String = text[offset..].chars().take_while(|&c| c != '\n' && c != '\r').take(20).collect();
    let advice = match found.chars().next() {
        Some('`') => "; remove the Markdown fence lines round the JSON",
        Some('“' | '”' | '„' | '‘' | '’') => "; use straight quotes, not curly ones",
        Some('#') => "; a colour goes in quotes, and a comment begins with //",
        Some('<') if text[..offset].trim().is_empty() => "; if this is another tool's XML, import it",
        _ => "",
    };
    let at = if found.is_empty() { String::new() } else { format!(" at {found:?}") };
    let complaint = lower_first(&error.kind().to_string());
    problem_at(text, offset, format!("not valid JSON: {complaint}{at}{advice}"))
}

pub(super) fn place_of(text: &str, offset: usize) -> Place {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Place { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
}

fn problem_at(text: &str, offset: usize, message: String) -> Problem {
    Problem { place: Some(place_of(text, offset)), ..Problem::general(message) }
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
