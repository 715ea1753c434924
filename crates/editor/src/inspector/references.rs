//! Fields that name an emitter or a group. They offer only names that keep the effect valid.

use egui::{Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::unused_name;
use sparkloom_core::param::{Field, List, Param, Role, Slot, SlotMut};

use super::form::{FieldRef, Form};
use crate::document::Part;
use crate::document::diagnose::is_idle;
use crate::theme;
use crate::widgets::{MenuItem, checkbox_ui, dropdown_ui, strip};

impl Form<'_> {
    /// The names that the selected part may refer to.
    fn candidates(&self, field: &Field) -> Vec<&str> {
        let (effect, own) = (self.effect(), self.document.selection());
        let names: Vec<&str> = match field.role {
            Role::Group => effect.groups.iter().map(|group| group.name.as_str()).collect(),
            _ => effect.emitters.iter().map(|emitter| emitter.name.as_str()).collect(),
        };
        let is_allowed = |name: &&str| match (own, field.role) {
            (Part::Emitter(_), Role::Emitter) => !leads_to(effect, name, own.name(effect)),
            (Part::Group(_), Role::Group) => !is_inside(effect, name, own.name(effect)),
            _ => true,
        };
        names.into_iter().filter(is_allowed).collect()
    }

    /// A name that nothing has yet. The inspector makes whatever a draft names and lacks.
    fn fresh_reference(&self, field: &Field) -> String {
        match field.role {
            Role::Group => unused_name("group", |name| self.effect().has_group(name)),
            _ => self.effect().unused_emitter_name("child"),
        }
    }

    /// What a new reference points to: a group, or an emitter that waits for a parent, or else something new.
    pub(super) fn usual_reference(&self, field: &Field) -> String {
        let effect = self.effect();
        let waits =
            |name| effect.emitter_index(name).is_some_and(|index| is_idle(effect, &effect.emitters[index]));
        let usual = self.candidates(field).into_iter().rfind(|name| field.role == Role::Group || waits(name));
        usual.map_or_else(|| self.fresh_reference(field), str::to_owned)
    }

    pub(super) fn reference_ui(
        &self,
        ui: &Ui,
        rect: Rect,
        name: &mut String,
        field: &Field,
        field_ref: &FieldRef,
    ) -> bool {
        let mut chosen = None;
        dropdown_ui(ui, rect, &field_ref.name, name, |ui| {
            for candidate in self.candidates(field) {
                if MenuItem::new(candidate).ticked(candidate == name).chosen(ui) {
                    chosen = Some(candidate.to_owned());
                }
            }
            let label = if field.role == Role::Group { "New group" } else { "New emitter" };
            if MenuItem::new(label).icon(Icon::Plus).chosen(ui) {
                chosen = Some(self.fresh_reference(field));
            }
        });
        chosen.map(|chosen| *name = chosen).is_some()
    }

    /// A tick box for each emitter, the first in `rect` and the rest below it.
    pub(super) fn emitter_set_ui(
        &self,
        ui: &mut Ui,
        rect: Rect,
        list: &mut dyn List,
        field_ref: &FieldRef,
    ) -> bool {
        let name_of = |item: &dyn Param| match item.slot() {
            Slot::Text(name) => Some(name.clone()),
            _ => None,
        };
        let listed: Vec<_> = list.items().filter_map(name_of).collect();
        let mut flipped = None;
        for (index, emitter) in self.effect().emitters.iter().enumerate() {
            let row = if index == 0 { rect } else { strip(ui, theme::ROW - 4.0).with_min_x(rect.left()) };
            let name = format!("{} {}", field_ref.name, emitter.name);
            if checkbox_ui(ui, row, &name, &emitter.name, &mut listed.contains(&emitter.name)) {
                flipped = Some(&emitter.name);
            }
        }
        if flipped.is_some() {
            self.fill_emitter_set(list, |name| listed.contains(name) != (Some(name) == flipped));
        }
        flipped.is_some()
    }

    /// Makes a list hold the names of the emitters that pass a test, in file order.
    pub(super) fn fill_emitter_set(&self, list: &mut dyn List, is_in: impl Fn(&String) -> bool) {
        (0..list.count()).rev().for_each(|index| list.remove(index));
        for emitter in self.effect().emitters.iter().filter(|emitter| is_in(&emitter.name)) {
            if let SlotMut::Text(name) = list.push() {
                name.clone_from(&emitter.name);
            }
        }
    }
}

/// Whether `to` is `from` or one of its descendants.
fn leads_to(effect: &Effect, from: &str, to: &str) -> bool {
    let mut reached = vec![from];
    let mut next = 0;
    while let Some(index) = reached.get(next).and_then(|name| effect.emitter_index(name)) {
        for child in &effect.emitters[index].children {
            if !reached.contains(&child.emitter.as_str()) {
                reached.push(&child.emitter);
            }
        }
        next += 1;
    }
    reached.contains(&to)
}

/// Whether the group `inner` is `outer`, or lies somewhere within it.
fn is_inside(effect: &Effect, inner: &str, outer: &str) -> bool {
    let parent = |name: &&str| effect.groups.iter().find(|group| group.name == *name)?.parent.as_deref();
    std::iter::successors(Some(inner), parent).any(|name| name == outer)
}
