//! The effect file: kind reading and canonical saving.

mod decode;
mod layout;
mod read;
mod syntax;
mod write;

use serde_json::Value;

use crate::model::{Effect, Emitter, FORMAT_VERSION, Space};
use crate::param::FieldPath;
use crate::{Backend, Problem};
use read::Reader;
use syntax::Syntax;
pub(crate) use write::Writer;

const VERSION_KEY: &str = "version";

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

    /// The effect's file: keys in a fixed order, defaults left out, and one field a line.
    pub fn to_json(&self) -> String {
        let mut object = serde_json::Map::from_iter([(VERSION_KEY.to_owned(), FORMAT_VERSION.into())]);
        object.extend(Writer { space: self.space }.record(&mut self.clone()));
        layout::lay_out(&object.into())
    }
}

impl Emitter {
    /// Reads one emitter, as from a clipboard. Its values are checked; the names that it refers to are not.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let text = decode::decode(text.as_bytes())?;
        let (syntax, value) = Syntax::parse(&text)?;
        let mut emitter = Self::default();
        Reader::default()
            .record(&mut emitter, &value, &mut FieldPath::default())
            .and_then(|()| crate::check::check_values(&mut emitter))
            .map_err(|problem| syntax.locate(problem))?;
        Ok(emitter)
    }

    /// The emitter as it would stand in the file of an effect in this space.
    pub fn to_json(&self, space: Space) -> String {
        layout::lay_out(&Writer { space }.record(&mut self.clone()).into())
    }
}

/// Any JSON, read as kindly as an effect and within the same limits. For `sparkloom-formats` alone.
pub fn read_json(text: &str) -> Result<Value, Problem> {
    Syntax::parse(text).map(|(_, value)| value)
}

fn read_effect(value: &mut Value, backend: Backend) -> Result<(Effect, Vec<Problem>), Problem> {
    take_version(value)?;
    let mut effect = Effect::default();
    let mut reader = Reader::default();
    reader.record(&mut effect, value, &mut FieldPath::default())?;
    reader.warnings.extend(effect.check_for(backend)?);
    Ok((effect, reader.warnings))
}

/// The version is read before all else, since a newer file may mean anything by the rest.
fn take_version(value: &mut Value) -> Result<(), Problem> {
    let Some(version) = value.as_object_mut().and_then(|object| object.shift_remove(VERSION_KEY)) else {
        let start = format!("{{ \"version\": {FORMAT_VERSION}, \"emitters\": [...] }}");
        return Err(Problem::general(format!(
            "there is no \"version\"; a Sparkloom effect looks like {start}"
        )));
    };
    let path = FieldPath::default().join(VERSION_KEY);
    let version = read::whole(&version, &path)?;
    let message = match version {
        FORMAT_VERSION => return Ok(()),
        0 => "versions start at 1".to_owned(),
        _ => format!(
            "this file is version {version} and needs a newer Sparkloom; this one reads up to {FORMAT_VERSION}"
        ),
    };
    Err(Problem::new(&path, message))
}
