//! The effect file: kind reading and canonical saving.

mod decode;
mod layout;
mod read;
mod snippet;
mod syntax;
mod version;
#[cfg(test)]
mod version_tests;
mod write;

use serde_json::Value;

use crate::model::{Effect, Emitter, FORMAT_VERSION, Space};
use crate::param::{FieldPath, Record};
use crate::{Backend, Problem};
use read::Reader;
pub use snippet::Snippet;
use syntax::Syntax;
use version::{VERSION_KEY, lowest_version, take_version};
pub(crate) use write::Writer;

/// An effect that has been read, with what the reader noticed on the way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded {
    /// The effect, which has passed [`Effect::check`].
    pub effect: Effect,
    /// Unknown keys, and settings that have no effect.
    pub warnings: Vec<Problem>,
    /// Whether the text has comments, which saving would drop.
    pub has_comments: bool,
}

impl Effect {
    /// Reads and checks an effect file's bytes.
    ///
    /// A byte-order mark, UTF-16, comments and trailing commas are all accepted.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Loaded, Problem> {
        Self::from_json_for(bytes, Backend::Cpu)
    }

    /// [`Self::from_json`], under a backend's limit on particles.
    pub fn from_json_for(bytes: impl AsRef<[u8]>, backend: Backend) -> Result<Loaded, Problem> {
        let text = decode::decode(bytes.as_ref())?;
        let (syntax, mut value) = Syntax::parse(&text)?;
        let (effect, warnings) =
            read_effect(&mut value, backend).map_err(|problem| syntax.locate(problem))?;
        let warnings = warnings.into_iter().map(|warning| syntax.locate(warning)).collect();
        Ok(Loaded { effect, warnings, has_comments: syntax.has_comments })
    }

    /// [`Self::from_json_for`], with problems that name the file which the bytes came from.
    pub(crate) fn from_file_bytes(
        bytes: &[u8],
        file: &std::path::Path,
        backend: Backend,
    ) -> Result<Loaded, Problem> {
        let mut loaded = Self::from_json_for(bytes, backend).map_err(|problem| problem.in_file(file))?;
        loaded.warnings = loaded.warnings.into_iter().map(|warning| warning.in_file(file)).collect();
        Ok(loaded)
    }

    /// The effect's file: keys in a fixed order, defaults left out, and one field a line. Its version is
    /// the lowest that can say it.
    pub fn to_json(&self) -> String {
        layout::lay_out(&write_file(self, self.space))
    }
}

impl Emitter {
    /// Reads one emitter, as from a clipboard. Its values are checked; the names that it refers to are not.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let text = decode::decode(text.as_bytes())?;
        let (syntax, value) = Syntax::parse(&text)?;
        let mut emitter = Self::default();
        Reader::new(FORMAT_VERSION)
            .record(&mut emitter, &value, &mut FieldPath::default())
            .and_then(|()| crate::check::check_values(&emitter))
            .map_err(|problem| syntax.locate(problem))?;
        Ok(emitter)
    }

    /// The emitter as it would stand in the file of an effect in this space.
    pub fn to_json(&self, space: Space) -> String {
        layout::lay_out(&Writer { space, version: FORMAT_VERSION }.record(self).into())
    }
}

/// Any JSON, read as kindly as an effect and within the same limits. For `sparkloom-formats` alone.
pub fn read_json(text: &str) -> Result<Value, Problem> {
    Syntax::parse(text).map(|(_, value)| value)
}

/// Reads a force or a collider by itself, as a game gives one. An unknown key is an error, since no file keeps it.
pub fn read_record<T: Record + Default>(text: &str) -> Result<T, Problem> {
    let (mut record, mut reader) = (T::default(), Reader::new(FORMAT_VERSION));
    reader.record(&mut record, &read_json(text)?, &mut FieldPath::default())?;
    reader.warnings.into_iter().next().map_or(Ok(record), Err)
}

fn read_effect(file: &mut Value, backend: Backend) -> Result<(Effect, Vec<Problem>), Problem> {
    let mut effect = Effect::default();
    let mut warnings = read_file(&mut effect, file, FORMAT_VERSION)?;
    warnings.extend(effect.check_for(backend)?);
    Ok((effect, warnings))
}

/// Fills in a record from a file of any version up to `newest`, and gives the warnings.
fn read_file(record: &mut dyn Record, file: &mut Value, newest: u32) -> Result<Vec<Problem>, Problem> {
    let mut reader = Reader::new(take_version(file, newest)?);
    reader.record(record, file, &mut FieldPath::default())?;
    Ok(reader.warnings)
}

fn write_file(record: &dyn Record, space: Space) -> Value {
    let version = lowest_version(record);
    let mut file = serde_json::Map::from_iter([(VERSION_KEY.to_owned(), version.into())]);
    file.extend(Writer { space, version }.record(record));
    file.into()
}
