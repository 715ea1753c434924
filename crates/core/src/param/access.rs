//! Reaching one parameter by its path.
//!
//! A path is spelled as in the file: `emitters[0].size.start`, or `position[1]` for a vector's y. It passes
//! through an optional value that is present. One that ends at an optional value means the `Option` itself.

use std::fmt;

use super::{Choice, FieldPath, KIND_KEY, Param, Record, Slot, SlotMut, Step};

/// Why a parameter cannot be set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PathError {
    /// Nothing is at this path.
    Missing(FieldPath),
    /// What is at this path is of another type than the value.
    WrongType(FieldPath),
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(path) => write!(f, "there is no {path}"),
            Self::WrongType(path) => write!(f, "{path} needs a different type of value"),
        }
    }
}

impl std::error::Error for PathError {}

/// The parameter at a path under `root`, if there is one.
pub fn get<'a>(root: &'a dyn Param, path: &FieldPath) -> Option<&'a dyn Param> {
    path.steps().iter().try_fold(root, child)
}

/// [`get`], to be changed.
pub fn get_mut<'a>(root: &'a mut dyn Param, path: &FieldPath) -> Option<&'a mut dyn Param> {
    path.steps().iter().try_fold(root, child_mut)
}

/// Makes the parameter at a path a copy of `value`. Limits are not checked. After an error nothing has changed.
pub fn set(root: &mut dyn Param, path: &FieldPath, value: &dyn Param) -> Result<(), PathError> {
    let param = get_mut(root, path).ok_or_else(|| PathError::Missing(path.clone()))?;
    if param.assign(value) { Ok(()) } else { Err(PathError::WrongType(path.clone())) }
}

/// The longest path under which all that differs between two values lies; `None` if they are equal.
///
/// So setting that path in `before`, to what `after` has there, makes the two equal.
pub fn difference(before: &dyn Param, after: &dyn Param) -> Option<FieldPath> {
    if before.equals(after) {
        return None;
    }
    let (mut before, mut after, mut path) = (before, after, FieldPath::default());
    loop {
        let mut changes = shared_steps(before.slot(), after.slot()).into_iter().filter_map(|step| {
            let (old, new) = (child(before, &step)?, child(after, &step)?);
            (!old.equals(new)).then_some((step, old, new))
        });
        let (Some((step, old, new)), None) = (changes.next(), changes.next()) else { return Some(path) };
        (before, after, path) = (old, new, path.join(step));
    }
}

/// The path of each innermost value that differs between two.
pub fn differences(before: &dyn Param, after: &dyn Param) -> Vec<FieldPath> {
    if before.equals(after) {
        return Vec::new();
    }
    let inner = shared_steps(before.slot(), after.slot()).into_iter().filter_map(|step| {
        let paths = differences(child(before, &step)?, child(after, &step)?);
        let outer = FieldPath::default().join(step);
        Some(paths.into_iter().map(move |path| outer.concat(&path)))
    });
    let paths: Vec<_> = inner.flatten().collect();
    if paths.is_empty() { vec![FieldPath::default()] } else { paths }
}

/// The steps that between them reach everything inside two values. There are none unless both have the same form.
fn shared_steps(before: Slot<'_>, after: Slot<'_>) -> Vec<Step> {
    let indices = |count: usize| (0..count).map(Step::Index).collect();
    match (before, after) {
        (Slot::Optional(before), Slot::Optional(after)) => match (before.get(), after.get()) {
            (Some(before), Some(after)) => shared_steps(before.slot(), after.slot()),
            _ => Vec::new(),
        },
        (Slot::List(before), Slot::List(after)) if before.count() == after.count() => indices(before.count()),
        (Slot::Numbers(numbers), _) => indices(numbers.len()),
        (Slot::Vector(_), _) => indices(3),
        _ => match (before.as_record(), after.as_record()) {
            (Some(before), Some(after)) if before.unknown() == after.unknown() => shared_keys(before, after),
            _ => Vec::new(),
        },
    }
}

/// A kind holds its own fields. So it stands for them where it has changed, and they for it where it has not.
fn shared_keys(before: &dyn Record, after: &dyn Record) -> Vec<Step> {
    let is_same_kind = before.kind().map(Choice::selected) == after.kind().map(Choice::selected);
    let keys = before.fields().into_iter().map(|field| field.key);
    keys.filter(|&key| !is_same_kind || key != KIND_KEY).map(Step::from).collect()
}

fn child<'a>(param: &'a dyn Param, step: &Step) -> Option<&'a dyn Param> {
    match (param.slot(), step) {
        (Slot::Optional(optional), _) => child(optional.get()?, step),
        (slot, Step::Key(key)) => slot.as_record()?.get(key),
        (Slot::List(list), &Step::Index(index)) => list.item(index),
        (Slot::Numbers(numbers), &Step::Index(index)) => Some(numbers.get(index)?),
        (Slot::Vector(vector), &Step::Index(index)) => Some(*[&vector.x, &vector.y, &vector.z].get(index)?),
        _ => None,
    }
}

fn child_mut<'a>(param: &'a mut dyn Param, step: &Step) -> Option<&'a mut dyn Param> {
    match (param.slot_mut(), step) {
        (SlotMut::Optional(optional), _) => child_mut(optional.get_mut()?, step),
        (SlotMut::Record(record), Step::Key(key)) => record.get_mut(key),
        (SlotMut::Track(track), Step::Key(key)) => track.get_mut(key),
        (SlotMut::RandomVector(vector), Step::Key(key)) => vector.get_mut(key),
        (SlotMut::List(list), &Step::Index(index)) => list.item_mut(index),
        (SlotMut::Numbers(numbers), &Step::Index(index)) => Some(numbers.get_mut(index)?),
        (SlotMut::Vector(vector), &Step::Index(index)) => {
            Some([&mut vector.x, &mut vector.y, &mut vector.z].into_iter().nth(index)?)
        }
        _ => None,
    }
}
