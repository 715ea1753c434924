//! Visiting every parameter.

use super::{Field, FieldPath, Record, Slot, SlotMut};

type Visitor<'a> = dyn FnMut(&FieldPath, &'static Field, Slot<'_>) + 'a;
type VisitorMut<'a> = dyn FnMut(&FieldPath, &'static Field, &mut SlotMut<'_>) + 'a;

/// Calls `visit` on every value under `record`, parents before what is inside them.
///
/// Absent optional values are passed over. A track, colour or other value kind counts as one value.
pub fn walk(record: &dyn Record, visit: &mut Visitor<'_>) {
    walk_record(record, &mut FieldPath::default(), visit);
}

/// [`walk`], with each value open to change.
pub fn walk_mut(record: &mut dyn Record, visit: &mut VisitorMut<'_>) {
    walk_record_mut(record, &mut FieldPath::default(), visit);
}

fn walk_record(record: &dyn Record, path: &mut FieldPath, visit: &mut Visitor<'_>) {
    for field in record.fields() {
        if let Some(param) = record.get(field.key) {
            path.within(field.key, |path| walk_slot(param.slot(), field, path, visit));
        }
    }
}

fn walk_slot(slot: Slot<'_>, field: &'static Field, path: &mut FieldPath, visit: &mut Visitor<'_>) {
    visit(path, field, slot);
    match slot {
        Slot::Record(record) => walk_record(record, path, visit),
        Slot::Optional(optional) => {
            if let Some(inner) = optional.get() {
                walk_slot(inner.slot(), field, path, visit);
            }
        }
        Slot::List(list) => {
            for (index, item) in list.items().enumerate() {
                path.within(index, |path| walk_slot(item.slot(), field, path, visit));
            }
        }
        _ => {}
    }
}

fn walk_record_mut(record: &mut dyn Record, path: &mut FieldPath, visit: &mut VisitorMut<'_>) {
    for field in record.fields() {
        if let Some(param) = record.get_mut(field.key) {
            path.within(field.key, |path| walk_slot_mut(param.slot_mut(), field, path, visit));
        }
    }
}

fn walk_slot_mut(
    mut slot: SlotMut<'_>,
    field: &'static Field,
    path: &mut FieldPath,
    visit: &mut VisitorMut<'_>,
) {
    visit(path, field, &mut slot);
    match slot {
        SlotMut::Record(record) => walk_record_mut(record, path, visit),
        SlotMut::Optional(optional) => {
            if let Some(inner) = optional.get_mut() {
                walk_slot_mut(inner.slot_mut(), field, path, visit);
            }
        }
        SlotMut::List(list) => {
            for index in 0..list.count() {
                if let Some(item) = list.item_mut(index) {
                    path.within(index, |path| walk_slot_mut(item.slot_mut(), field, path, visit));
                }
            }
        }
        _ => {}
    }
}
