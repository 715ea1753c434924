//! Fields that only mean something while another field of their record has a certain value.
//!
//! These add to [`Effect::idle_settings`](sparkloom_core::Effect::idle_settings). They are of format version 1, whose
//! files must get no new warnings from `check`, so they are only hidden.

use std::any::Any;

use sparkloom_core::model::{
    Burst, Child, Emission, Emitter, Flipbook, Heading, Playback, Shape, ShapeKind, Spacing, Trigger,
};
use sparkloom_core::param::Record;

pub(super) fn is_relevant(record: &dyn Record, key: &str) -> bool {
    fn rule<T: Any>(record: &dyn Any, holds: impl FnOnce(&T) -> bool) -> bool {
        record.downcast_ref().is_none_or(holds)
    }
    let record: &dyn Any = record;
    match key {
        "rate" => rule(record, |link: &Child| link.on == Trigger::Life),
        "count" => rule(record, |link: &Child| link.on != Trigger::Life),
        "fps" => rule(record, |book: &Flipbook| book.play == Playback::Rate),
        "cycles" => rule(record, |book: &Flipbook| book.play == Playback::Life),
        "edge" => rule(record, |shape: &Shape| {
            !matches!(shape.kind, ShapeKind::Point | ShapeKind::Line(_) | ShapeKind::Path(_))
        }),
        "steps" => rule(record, |shape: &Shape| shape.spacing == Spacing::Even),
        "loop" => rule(record, |emission: &Emission| emission.duration.is_some()),
        "rest" => rule(record, |emission: &Emission| emission.duration.is_some() && emission.r#loop),
        "times" => rule(record, |burst: &Burst| burst.every.is_some()),
        "angle" => rule(record, |emitter: &Emitter| {
            emitter.shape.heading != Heading::Outward || emitter.pattern.is_some()
        }),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use sparkloom_core::param::{self, FieldPath, Slot};
    use sparkloom_core::{DrawList, Effect, Images, Plan, Player};

    use super::*;

    fn drawn(emitter: &str) -> (Effect, Vec<sparkloom_core::draw::Instance>) {
        let json = format!(
            r#"{{ "version": 1, "emitters": [{{ "speed": 50, "life": 0.4, {emitter} }}, {{ "name": "ash" }}] }}"#
        );
        let effect = Effect::from_json(json).unwrap().effect;
        let (mut player, mut list) =
            (Player::new(&Plan::new(&effect, &Images::default()).unwrap()), DrawList::default());
        player.advance_to(0.7);
        player.draw(&mut list);
        (effect, list.instances().to_vec())
    }

    #[test]
    fn a_field_that_is_hidden_changes_nothing_that_is_drawn() {
        const RATE: &str = r#""emission": { "rate": 20 }"#;
        let book = |rest| format!(r#"{RATE}, "look": {{ "flipbook": {{ "columns": 4, {rest} }} }}"#);
        let shape = |rest| format!(r#"{RATE}, "shape": {{ {rest} }}"#);
        let cases = [
            (
                "children[0]",
                "rate",
                ["5", "90"],
                format!(r#"{RATE}, "children": [{{ "emitter": "ash", "rate": X }}]"#),
            ),
            (
                "children[0]",
                "count",
                ["1", "9"],
                format!(r#"{RATE}, "children": [{{ "on": "life", "emitter": "ash", "count": X }}]"#),
            ),
            ("look.flipbook", "fps", ["2", "50"], book(r#""fps": X"#)),
            ("look.flipbook", "cycles", ["1", "3"], book(r#""play": "rate", "cycles": X"#)),
            ("shape", "edge", ["false", "true"], shape(r#""type": "point", "edge": X"#)),
            ("shape", "edge", ["false", "true"], shape(r#""type": "line", "edge": X"#)),
            ("shape", "edge", ["false", "true"], shape(r#""type": "path", "edge": X"#)),
            ("shape", "steps", ["3", "7"], shape(r#""type": "circle", "steps": X"#)),
            (
                "emission",
                "loop",
                ["false", "true"],
                r#""emission": { "bursts": [{ "time": 0.5 }], "loop": X }"#.to_owned(),
            ),
            (
                "emission",
                "rest",
                ["0", "0.2"],
                r#""emission": { "rate": 20, "duration": 0.5, "rest": X }"#.to_owned(),
            ),
            (
                "emission.bursts[0]",
                "times",
                ["1", "4"],
                r#""emission": { "bursts": [{ "time": 0.5, "times": X }] }"#.to_owned(),
            ),
            (
                "",
                "angle",
                ["0", "[90, 120]"],
                shape(r#""type": "circle", "heading": "outward""#) + r#", "angle": X"#,
            ),
        ];
        for (record, key, values, json) in cases {
            let [(effect, first), (_, second)] = values.map(|value| drawn(&json.replace('X', value)));
            let own = param::get(&effect.emitters[0], &FieldPath::parse(record).unwrap_or_default()).unwrap();
            let own = if let Slot::Optional(optional) = own.slot() { optional.get().unwrap() } else { own };
            assert!(!is_relevant(own.slot().as_record().unwrap(), key), "{json}");
            assert!(!first.is_empty() && first == second, "{json}");
        }
    }
}
