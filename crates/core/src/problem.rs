//! What is wrong with an effect, and where.

use std::fmt;
use std::path::PathBuf;

use crate::FieldPath;

/// A place in a text, counted from 1.
#[doc(alias("line", "location"))]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character on that line.
    pub column: usize,
}

/// An error or a warning about an effect; shown as `file:line:column: field: message`.
#[doc(alias("error", "warning", "diagnostic"))]
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, if the effect came from one.
    pub file: Option<PathBuf>,
    /// Where in the text, if the effect came from text.
    pub place: Option<Place>,
    /// The field; empty if the problem is with the whole.
    pub field: FieldPath,
    /// What is wrong, and what is allowed.
    pub message: String,
}

impl Problem {
    pub(crate) fn new(field: &FieldPath, message: impl Into<String>) -> Self {
        Self { file: None, place: None, field: field.clone(), message: message.into() }
    }

    #[doc(hidden)]
    pub fn general(message: impl Into<String>) -> Self {
        Self::new(&FieldPath::default(), message)
    }

    /// The same problem, said of a file.
    #[doc(hidden)]
    pub fn in_file(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn no_such_file() -> Self {
        Self::general("there is no such file")
    }

    /// `limit` is in bytes.
    #[doc(hidden)]
    pub fn file_too_large(limit: u64) -> Self {
        Self::general(format!("the file is larger than the limit of {} MB", limit >> 20))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some(Place { line, column })) => write!(f, "{}:{line}:{column}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(Place { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        if !self.field.steps().is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// `; did you mean "x"?` for the nearest of `known` names, or nothing if there are none.
pub(crate) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wrong: String = wrong.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, &name.to_lowercase());
    let nearest = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
}
