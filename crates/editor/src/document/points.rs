//! Keeping beams tied to the point inputs that they name.

use sparkloom_core::Effect;
use sparkloom_core::model::{Input, InputKind, Point, PointInput, Space};
use sparkloom_core::transform;

/// Each end of each beam.
fn ends(effect: &Effect) -> impl Iterator<Item = &Point> {
    effect.emitters.iter().filter_map(|emitter| emitter.beam.as_ref()).flat_map(|beam| [&beam.from, &beam.to])
}

fn is_point(input: &Input) -> bool {
    matches!(input.kind, InputKind::Point(_))
}

/// Makes beams follow a point input that an edit has renamed, and stay where one was that it has taken away.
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

/// Naming a point input that does not exist makes it, where that end of the beam was `before`.
pub(super) fn add_named_inputs(effect: &mut Effect, before: Option<&Effect>) {
    let now: Vec<_> = ends(effect).cloned().collect();
    for (index, end) in now.iter().enumerate() {
        let Point::Input(name) = end else { continue };
        if effect.inputs.iter().any(|input| input.name == *name) {
            continue;
        }
        let kind = InputKind::Point(PointInput::default());
        let mut input = Input { name: name.clone(), kind, ..Input::default() };
        transform::convert(&mut input, Space::Flat, effect.space);
        if let Some(value) = before.and_then(|before| Some(before.place_of(ends(before).nth(index)?))) {
            input.kind = InputKind::Point(PointInput { value, ..PointInput::default() });
        }
        effect.inputs.push(input);
    }
}
