//! Puts nested prefabs, and the prefab that a variant is based on, in their places.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::assets::Assets;
use super::yaml::{Object, Read, class};
use crate::error::{Fault, Parsed, fault};
use crate::import::budget::{Budget, MAX_INCLUDES};

/// The longest list that a modification may make. No list that is used here needs more.
const MAX_ITEMS: usize = 1024;

/// Objects by their ids.
pub(super) type Objects = BTreeMap<i64, Object>;

pub(super) struct Expander<'a> {
    pub(super) assets: &'a Assets<'a>,
    /// Why each nested prefab that is left out could not be read.
    pub(super) unread: Vec<String>,
}

impl Expander<'_> {
    pub(super) fn expand(&mut self, own: &[Object], includes: usize) -> Parsed<Objects> {
        if includes > MAX_INCLUDES {
            fault!("prefabs are nested in a cycle, or deeper than the limit of {MAX_INCLUDES}");
        }
        let budget = &self.assets.budget;
        budget.spend(own.iter().map(|object| object.size / 4 + 4).sum())?;
        let is_plain = |object: &&Object| !object.is_stripped && object.class != class::INSTANCE;
        let mut objects: Objects =
            own.iter().filter(is_plain).map(|object| (object.id, object.clone())).collect();
        // A stripped object gives this file's id for an object of an instance.
        let mut stripped = BTreeMap::<i64, BTreeMap<i64, &Object>>::new();
        for object in own.iter().filter(|object| object.is_stripped) {
            let id = |keys: [&str; 2]| {
                keys.iter().find_map(|key| object.body[key].reference()).map(|reference| reference.id)
            };
            if let (Some(instance), Some(source)) = (
                id(["m_PrefabInstance", "m_PrefabInternal"]),
                id(["m_CorrespondingSourceObject", "m_PrefabParentObject"]),
            ) {
                stripped.entry(instance).or_default().insert(source, object);
            }
        }
        for instance in own.iter().filter(|object| object.class == class::INSTANCE) {
            objects.extend(self.instance(
                instance,
                &stripped.remove(&instance.id).unwrap_or_default(),
                includes,
            )?);
        }
        Ok(objects)
    }

    /// The objects of one instance, with the ids that they have in the file that holds it.
    fn instance(
        &mut self,
        instance: &Object,
        stripped: &BTreeMap<i64, &Object>,
        includes: usize,
    ) -> Parsed<Objects> {
        let (assets, changes) = (self.assets, &instance.body["m_Modification"]);
        let Some(source) =
            instance.body["m_SourcePrefab"].reference().or(instance.body["m_ParentPrefab"].reference())
        else {
            return Ok(Objects::new());
        };
        let is_model =
            assets.name(source.guid, "prefab").is_ok_and(|name| !name.to_lowercase().ends_with(".prefab"));
        let mut inner = match (!is_model).then(|| assets.objects(source.guid, "nested prefab")) {
            Some(Ok(objects)) => self.expand(&objects, includes + 1)?,
            unread => {
                if let Some(Err(Fault(cause))) = unread.filter(|_| self.unread.len() < 16) {
                    self.unread.extend(Some(cause).filter(|cause| !self.unread.contains(cause)));
                }
                // What hangs on it still needs a place to hang.
                let transforms = stripped.iter().filter(|(_, object)| object.class == class::TRANSFORM);
                transforms
                    .map(|(&id, &object)| {
                        (id, Object { id, is_stripped: false, body: json!({}), ..object.clone() })
                    })
                    .collect()
            }
        };
        for key in ["m_RemovedComponents", "m_RemovedGameObjects"] {
            for removed in changes[key].items().iter().filter_map(Read::reference) {
                inner.remove(&removed.id);
            }
        }
        let outer_id = |id: i64| stripped.get(&id).map_or((instance.id ^ id) & i64::MAX, |object| object.id);
        for object in inner.values_mut() {
            assets.budget.spend(object.size / 4 + 1)?;
            renumber(&mut object.body, &outer_id);
            object.id = outer_id(object.id);
            let is_transform = [class::TRANSFORM, class::RECT_TRANSFORM].contains(&object.class);
            if let Value::Object(body) = &mut object.body
                && is_transform
                && body.get("m_Father").and_then(Read::reference).is_none()
            {
                body.insert("m_Father".to_owned(), json!({ "fileID": changes["m_TransformParent"]["fileID"].text().chars().take(24).collect::<String>() }));
            }
        }
        for change in changes["m_Modifications"].items() {
            let target = change["target"].reference().and_then(|target| inner.get_mut(&target.id));
            if let Some(object) = target.filter(|object| object.body.is_object()) {
                let before = assets.budget.spent();
                modify(&mut object.body, change, &assets.budget)?;
                object.size += assets.budget.spent() - before;
            }
        }
        Ok(inner.into_values().map(|object| (object.id, object)).collect())
    }
}

/// Changes the id in every reference to an object of the same file.
fn renumber(value: &mut Value, new_id: &impl Fn(i64) -> i64) {
    if let Some(id) =
        value.reference().filter(|reference| reference.guid.is_empty()).map(|reference| reference.id)
    {
        *value = json!({ "fileID": new_id(id).to_string() });
        return;
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| renumber(item, new_id)),
        Value::Object(members) => members.values_mut().for_each(|member| renumber(member, new_id)),
        _ => {}
    }
}

/// Sets the value at a path such as `EmissionModule.m_Bursts.Array.data[0].time`.
fn modify(body: &mut Value, change: &Value, budget: &Budget) -> Parsed<()> {
    let steps: Vec<_> =
        change["propertyPath"].text().split('.').filter(|step| *step != "Array").take(16).collect();
    budget.spend(steps.len() + weight(change))?;
    let mut at = body;
    for (index, &step) in steps.iter().enumerate() {
        let item = step.strip_prefix("data[").and_then(|rest| rest.strip_suffix(']')?.parse::<usize>().ok());
        let is_size = step == "size"
            && index + 1 == steps.len()
            && change["propertyPath"].text().ends_with("Array.size");
        let Some(length) =
            item.map(|item| item.saturating_add(1)).or(is_size.then(|| change["value"].whole(0) as usize))
        else {
            if !at.is_object() {
                *at = json!({});
            }
            at = &mut at[step];
            continue;
        };
        if length > MAX_ITEMS {
            return Ok(());
        }
        let mut items = if let Value::Array(items) = at.take() { items } else { Vec::new() };
        if is_size || length > items.len() {
            // Unity fills a list that grows with copies of its last item.
            let last = items.last().unwrap_or(&Value::Null);
            budget.spend(weight(last) * (1 + length.saturating_sub(items.len())))?;
            items.resize(length, last.clone());
        }
        *at = Value::Array(items);
        let Some(item) = item else { return Ok(()) };
        at = &mut at[item];
    }
    let is_reference = change["objectReference"].reference().is_some() || at.get("fileID").is_some();
    at.clone_from(&change[if is_reference { "objectReference" } else { "value" }]);
    Ok(())
}

/// What a copy of a value costs of the budget.
fn weight(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| 1 + key.len() / 32 + weight(member)).sum()
        }
        other => other.text().len() / 32,
    }
}
