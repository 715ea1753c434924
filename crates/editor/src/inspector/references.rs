//! Fields that name an emitter, a group or a point input. They offer only names that keep the effect valid.

use egui::{Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::{InputKind, unused_name};
use sparkloom_core::param::{Field, List, Param, Role, Slot, SlotMut};

use super::form::{FieldRef, Form};
use crate::document::Part;
use crate::document::diagnose::is_idle;
use crate::theme;
use crate::widgets::{MenuItem, checkbox_ui, dropdown_ui, strip};

impl Form<'_> {
    /// The names that the selected part may refer to.
    fn candidates(&self, field: &Field, field_ref: &FieldRef) -> Vec<&str> {
        let (effect, own) = (self.effect(), self.document.selection());
        let points = effect.inputs.iter().filter(|input| matches!(input.kind, InputKind::Point(_)));
        let names: Vec<&str> = match field.role {
            Role::Group => effect.groups.iter().map(|group| group.name.as_str()).collect(),
            Role::Point => points.map(|input| input.name.as_str()).collect(),
            _ => effect.emitters.iter().map(|emitter| emitter.name.as_str()).collect(),
        };
        let is_allowed = |name: &&str| match (own, field.role) {
            (_, Role::Group) if is_played(field_ref) => !effect.is_inside(own.group(effect), Some(name)),
            (Part::Emitter(_), Role::Emitter) => !leads_to(effect, name, own.name(effect)),
            (Part::Group(_), Role::Group) => !effect.is_inside(Some(name), own.group(effect)),
            _ => true,
        };
        names.into_iter().filter(is_allowed).collect()
    }

    /// A name that nothing has yet. The inspector makes whatever a draft names and lacks.
    fn fresh_reference(&self, field: &Field) -> String {
        match field.role {
            Role::Group => unused_name("group", |name| self.effect().has_group(name)),
            Role::Point => self.effect().unused_input_name("target"),
            _ => self.effect().unused_emitter_name("child"),
        }
    }

    /// What a new reference points to: a point, a group, or an emitter that waits for a parent, or else something new.
    pub(super) fn usual_reference(&self, field: &Field, field_ref: &FieldRef) -> String {
        let effect = self.effect();
        let suits = |name: &&str| match field.role {
            Role::Emitter => {
                effect.emitter_index(name).is_some_and(|index| is_idle(effect, &effect.emitters[index]))
            }
            Role::Group => !is_played(field_ref) || !effect.is_sub_effect(name),
            _ => true,
        };
        let suitable: Vec<_> = self.candidates(field, field_ref).into_iter().filter(suits).collect();
        // A preset arrives as one group with others inside it, and is meant to be played whole.
        let is_a_part = |name: &str| {
            is_played(field_ref)
                && field.role == Role::Group
                && suitable.iter().any(|outer| *outer != name && effect.is_inside(Some(name), Some(outer)))
        };
        let usual = suitable.iter().copied().rfind(|name| !is_a_part(name));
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
            for candidate in self.candidates(field, field_ref) {
                if MenuItem::new(candidate).ticked(candidate == name).chosen(ui) {
                    chosen = Some(candidate.to_owned());
                }
            }
            let label = match field.role {
                Role::Group => "New group",
                Role::Point => "New point input",
                _ => "New emitter",
            };
            if MenuItem::new(label).icon(Icon::Plus).chosen(ui) {
                chosen = Some(self.fresh_reference(field));
            }
        });
        self.paint_if_mixed(ui, rect.with_max_x(rect.right() - 20.0), &field_ref.path);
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
        for child in effect.emitters[index].children.iter().filter(|link| link.group.is_none()) {
            if !reached.contains(&child.emitter.as_str()) {
                reached.push(&child.emitter);
            }
        }
        next += 1;
    }
    reached.contains(&to)
}

/// Whether a field that names a group is of a link or a path, which play it. The others put a part inside it.
fn is_played(field_ref: &FieldRef) -> bool {
    ["children", "path"].into_iter().any(|key| field_ref.path.steps().contains(&key.into()))
}
