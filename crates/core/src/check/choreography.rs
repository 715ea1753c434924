//! Rules for links, paths and sub-effects: what each part may name.
//!
//! A sub-effect plays many times at once. So a part outside it cannot name one inside it, as that would not
//! say which play is meant.

use super::order::plays;
use super::structure::require;
use crate::model::{Child, Effect, Emitter, InputKind, Trigger};
use crate::param::{FieldPath, Record};
use crate::{Problem, limits};

type Checked = Result<(), Problem>;

/// For an effect whose names are all known.
pub(super) fn check_references(effect: &Effect) -> Checked {
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let path = FieldPath::item("emitters", index);
        for (link, child) in emitter.children.iter().enumerate() {
            check_link(effect, emitter, child, &path.join("children").join(link))?;
        }
        let has_points = emitter.flow.as_ref().is_none_or(|flow| flow.points.len() >= 2);
        require(has_points, &path.join("flow").join("points"), "a flow needs two points")?;
        check_points(effect, emitter, emitter.group.as_deref(), &path)?;
    }
    for (index, group) in effect.groups.iter().enumerate() {
        let path = FieldPath::item("groups", index);
        let has_points = group.path.as_ref().is_none_or(|path| path.points.len() >= 2);
        require(has_points, &path.join("path").join("points"), "a path needs two points")?;
        let limit = limits::NESTED_NAME_BYTES;
        if group.effect.as_ref().is_some_and(|file| file.len().max(group.name.len()) > limit) {
            let message = format!("this path or the group's name is longer than the limit of {limit} bytes");
            return Err(Problem::new(&path.join("effect"), message));
        }
        // A group's own place must not depend on a point that it carries.
        check_points(effect, group, group.parent.as_deref(), &path)?;
    }
    for (index, force) in effect.forces.iter().enumerate() {
        check_points(effect, force, force.group.as_deref(), &FieldPath::item("forces", index))?;
    }
    plays(effect).into_iter().try_for_each(|play| {
        let parent = effect.groups_from(Some(play.group)).nth(1).map(|parent| parent.name.as_str());
        let home = effect.sub_effect_around(parent).map(|home| effect.groups[home].name.as_str());
        let message = format!(
            "{:?} is inside the sub-effect {:?}, and can be played only from within it",
            play.group,
            home.unwrap_or_default()
        );
        require(effect.is_inside(play.from, home), &play.field, &message)
    })
}

fn check_link(effect: &Effect, parent: &Emitter, link: &Child, path: &FieldPath) -> Checked {
    if link.group.is_some() {
        require(link.emitter.is_empty(), path, "a link has either an \"emitter\" or a \"group\", not both")?;
        let message = "a link to a group cannot have a \"count\"; the group has its own bursts and rates";
        require(link.is_default("count"), &path.join("count"), message)?;
        let message = "a group plays on \"birth\", \"death\" or \"hit\"; for a whole lifetime, \
                       \"attach\" it on birth";
        return require(link.on != Trigger::Life, &path.join("on"), message);
    }
    let Some(child) = effect.emitter_index(&link.emitter).map(|index| &effect.emitters[index]) else {
        return Err(Problem::new(path, "\"emitter\" is missing; a link needs an \"emitter\" or a \"group\""));
    };
    let [from, to] = [parent, child].map(|emitter| effect.sub_effect_around(emitter.group.as_deref()));
    let sub_effect = to.or(from).map(|index| effect.groups[index].name.as_str()).unwrap_or_default();
    let message = format!(
        "only one of {:?} and {:?} is in the sub-effect {sub_effect:?}; put both in it, or link to a group",
        parent.name, child.name
    );
    require(from == to, &path.join("emitter"), &message)
}

/// A point input that belongs to a group is named only from inside it.
fn check_points(effect: &Effect, part: &dyn Record, inside: Option<&str>, path: &FieldPath) -> Checked {
    super::values::first_error(part, |at, field, slot| {
        let Some(name) = slot.point_input(field) else { return Ok(()) };
        let input = effect.input_index(name).map(|index| &effect.inputs[index].kind);
        let Some(InputKind::Point(point)) = input else { return Ok(()) };
        let group = point.group.as_deref();
        let message =
            format!("the point {name:?} can be used only inside its group, {:?}", group.unwrap_or_default());
        require(effect.is_inside(inside, group), &path.concat(at), &message)
    })
}
