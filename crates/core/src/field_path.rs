//! Where a value is inside an effect.

use std::fmt;

/// One step into an object or an array.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// A field, by its key in the file.
    Key(String),
    /// An item of a list.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Where a value is inside an effect; shown as `emitters[0].size.start`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FieldPath(Vec<Step>);

impl FieldPath {
    /// The steps from the effect down to the value.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// This path, one step deeper.
    pub fn join(&self, step: impl Into<Step>) -> Self {
        let mut path = self.clone();
        path.0.push(step.into());
        path
    }

    /// Reads a path as it is shown; `None` if it is not one.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        let mut steps = Vec::new();
        for part in text.split('.') {
            let mut pieces = part.split('[');
            steps.push(pieces.next().filter(|key| !key.is_empty() && !key.contains(']'))?.into());
            for index in pieces {
                steps.push(Step::Index(index.strip_suffix(']')?.parse().ok()?));
            }
        }
        Some(Self(steps))
    }

    /// What is left of this path after `outer`; `None` unless it starts with that.
    #[doc(hidden)]
    pub fn strip_prefix(&self, outer: &Self) -> Option<Self> {
        Some(Self(self.0.strip_prefix(outer.steps())?.to_vec()))
    }

    /// This path, followed by another.
    #[doc(hidden)]
    #[must_use]
    pub fn concat(&self, inner: &Self) -> Self {
        Self([self.steps(), inner.steps()].concat())
    }

    /// The path of one item in a list of the effect.
    #[doc(hidden)]
    pub fn item(list: &str, index: usize) -> Self {
        Self(vec![list.into(), index.into()])
    }

    pub(crate) fn within<R>(&mut self, step: impl Into<Step>, work: impl FnOnce(&mut Self) -> R) -> R {
        self.0.push(step.into());
        let result = work(self);
        self.0.pop();
        result
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) if depth == 0 => write!(f, "{}", key.escape_debug())?,
                Step::Key(key) => write!(f, ".{}", key.escape_debug())?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}
