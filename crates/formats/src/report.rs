//! What a conversion could not keep, in either direction.

use std::fmt;

/// What became of a setting that could not be kept as it was.
#[doc(alias("severity"))]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fate {
    /// Something like it took its place.
    Approximated,
    /// Nothing took its place.
    Dropped,
}

/// One setting that could not be kept as it was.
#[doc(alias("warning"))]
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The emitter, unless the setting belongs to the whole effect.
    pub emitter: Option<String>,
    /// The setting, as the file that was read calls it: `look.blend`, `maxParticles`.
    pub field: String,
    /// What became of it.
    pub fate: Fate,
    /// Why, or what took its place.
    pub detail: String,
}

/// Everything that a conversion approximated or dropped. Shown as one loss a line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Report(Vec<Loss>);

impl Report {
    /// Whether everything was kept.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The losses: the whole effect's first, then each emitter's together.
    pub fn losses(&self) -> &[Loss] {
        &self.0
    }

    pub(crate) fn on_effect(&mut self) -> Notes<'_> {
        Notes { report: self, emitter: None }
    }

    pub(crate) fn on(&mut self, emitter: &str) -> Notes<'_> {
        Notes { report: self, emitter: Some(emitter.to_owned()) }
    }
}

/// Adds one emitter's losses, or the whole effect's, to a report.
pub(crate) struct Notes<'a> {
    report: &'a mut Report,
    emitter: Option<String>,
}

impl Notes<'_> {
    pub(crate) fn approximated(&mut self, field: &str, detail: impl Into<String>) {
        self.add(field, Fate::Approximated, detail.into());
    }

    pub(crate) fn dropped(&mut self, field: &str, detail: impl Into<String>) {
        self.add(field, Fate::Dropped, detail.into());
    }

    pub(crate) fn approximated_if(&mut self, applies: bool, field: &str, detail: &str) {
        if applies {
            self.approximated(field, detail);
        }
    }

    pub(crate) fn dropped_if(&mut self, applies: bool, field: &str, detail: &str) {
        if applies {
            self.dropped(field, detail);
        }
    }

    fn add(&mut self, field: &str, fate: Fate, detail: String) {
        let loss = Loss { emitter: self.emitter.clone(), field: field.to_owned(), fate, detail };
        let losses = &mut self.report.0;
        if !losses.contains(&loss) {
            let sibling = losses.iter().rposition(|other| other.emitter == loss.emitter);
            let alone = if loss.emitter.is_some() { losses.len() } else { 0 };
            losses.insert(sibling.map_or(alone, |index| index + 1), loss);
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Approximated => "approximated",
            Self::Dropped => "dropped",
        })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(emitter) = &self.emitter {
            write!(f, "{emitter:?}: ")?;
        }
        write!(f, "{} {}: {}", self.field.escape_debug(), self.fate, self.detail)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|loss| writeln!(f, "{loss}"))
    }
}
