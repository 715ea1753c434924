//! Format versions.
//!
//! A runtime may be older than the editor that saved a file, and must never play that file wrongly in
//! silence. So each field and choice declares the version that brought it, a file is saved as the lowest
//! version that has all that it uses, and a reader refuses a version that it does not know.

use serde_json::Value;

use super::read;
use crate::Problem;
use crate::model::{Easing, Texture};
use crate::param::{Choice, FieldPath, Record, Slot};

pub(super) const VERSION_KEY: &str = "version";

/// Removes and checks a file's version. It is read before all else, since a newer file may mean anything
/// by the rest.
pub(super) fn take_version(file: &mut Value, newest: u32) -> Result<u32, Problem> {
    let Some(version) = file.as_object_mut().and_then(|object| object.shift_remove(VERSION_KEY)) else {
        let start = format!("{{ \"version\": {newest}, \"emitters\": [...] }}");
        return Err(Problem::general(format!(
            "there is no \"version\"; a Sparkloom effect looks like {start}"
        )));
    };
    let path = FieldPath::default().join(VERSION_KEY);
    let message = match read::whole(&version, &path)? {
        0 => "versions start at 1".to_owned(),
        version if version <= newest => return Ok(version),
        version => format!(
            "this file is version {version} and needs a newer Sparkloom; this one reads up to {newest}"
        ),
    };
    Err(Problem::new(&path, message))
}

/// The lowest version that can say a record. A field at its default is not written, and so does not count.
pub(super) fn lowest_version(record: &dyn Record) -> u32 {
    let mut version = 1;
    for field in record.fields() {
        if field.is_versioned
            && (field.required || !record.is_default(field.key))
            && let Some(param) = record.get(field.key)
        {
            version = version.max(field.since).max(version_of(param.slot()));
        }
    }
    version
}

fn version_of(slot: Slot<'_>) -> u32 {
    let since = |choice: &dyn Choice| choice.chosen().since;
    match slot {
        Slot::Record(record) => lowest_version(record),
        Slot::Track(track) => lowest_version(track),
        Slot::RandomVector(vector) => lowest_version(vector),
        Slot::Optional(optional) => optional.get().map_or(1, |inner| version_of(inner.slot())),
        Slot::List(list) => list.items().map(|item| version_of(item.slot())).fold(1, u32::max),
        Slot::Choice(choice) => since(choice),
        Slot::Texture(Texture::Builtin(builtin)) => since(builtin),
        Slot::Texture(Texture::Procedural(_)) => Texture::PROCEDURAL_SINCE,
        Slot::Easing(Easing::Named(ease)) => since(ease),
        Slot::Keys(keys) | Slot::Easing(Easing::Keys(keys)) => {
            keys.0.iter().map(|key| since(&key.ease)).fold(1, u32::max)
        }
        Slot::Animation(animation) => animation
            .fields
            .iter()
            .flat_map(|field| &field.keys)
            .map(|key| since(&key.ease))
            .fold(1, u32::max),
        Slot::Texture(Texture::File(_))
        | Slot::Switch(_)
        | Slot::Whole(_)
        | Slot::Number(_)
        | Slot::Text(_)
        | Slot::Numbers(_)
        | Slot::Range(_)
        | Slot::Vector(_)
        | Slot::Point(_)
        | Slot::Rgb(_)
        | Slot::ColorTrack(_)
        | Slot::Gradient(_) => 1,
    }
}
