//! Keeping beams, paths, flows and attractors tied to the point inputs that they name.

use sparkloom_core::Effect;
use sparkloom_core::model::{ForceKind, Input, InputKind, Point, PointInput, Space, Vector};
use sparkloom_core::param::{self, FieldPath, Param, Slot, walk};
use sparkloom_core::transform;

use super::Part;

fn is_point(input: &Input) -> bool {
    matches!(input.kind, InputKind::Point(_))
}

/// Makes all that names a point input follow one that an edit has renamed. A beam stays where one was that
/// the edit has taken away.
pub(super) fn follow_inputs(effect: &mut Effect, before: &Effect) {
    let is_same_list = effect.inputs.len() == before.inputs.len();
    for (index, old) in before.inputs.iter().enumerate().filter(|(_, input)| is_point(input)) {
        if effect.inputs.iter().any(|input| input.name == old.name && is_point(input)) {
            continue;
        }
        let point = match effect.inputs.get(index) {
            Some(renamed) if is_same_list && is_point(renamed) => Point::Input(renamed.name.clone()),
            _ => Point::At(before.place_of(&Point::Input(old.name.clone()))),
        };
        effect.repoint_input(&old.name, &point);
    }
}

/// Naming a point input that does not exist makes it, where the thing that names it was `before`.
pub(super) fn add_named_inputs(effect: &mut Effect, before: Option<&Effect>) {
    let mut named = Vec::new();
    walk(effect, &mut |path, field, slot| {
        named.extend(slot.point_input(field).map(|name| (name.clone(), path.clone())));
    });
    for (name, field) in named {
        if effect.input_index(&name).is_some() {
            continue;
        }
        let mut input = Input { name, kind: InputKind::Point(PointInput::default()), ..Input::default() };
        transform::convert(&mut input, Space::Flat, effect.space);
        if let Some(value) = before.and_then(|before| place_of(before, &field)) {
            input.kind = InputKind::Point(PointInput { value, ..PointInput::default() });
        }
        effect.inputs.push(input);
    }
}

/// Where the point that a field stands for is, with no regard to the groups around it.
fn place_of(effect: &Effect, field: &FieldPath) -> Option<Vector> {
    if let Slot::Point(point) = param::get(effect, field).map(Param::slot)? {
        return Some(effect.place_of(point));
    }
    let (start, points) = match Part::holding(field).0 {
        Part::Emitter(index) => {
            (effect.emitters[index].position, &effect.emitters[index].flow.as_ref()?.points)
        }
        Part::Group(index) => (effect.groups[index].position, &effect.groups[index].path.as_ref()?.points),
        Part::Force(index) => {
            let ForceKind::Attractor(attractor) = &effect.forces[index].kind else { return None };
            return Some(attractor.position);
        }
        Part::Effect | Part::Collider(_) | Part::Texture(_) => return None,
    };
    let last = points.last()?;
    Some(Vector::new(start.x + last.x, start.y + last.y, start.z + last.z))
}
