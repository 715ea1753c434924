//! Nothing is lost in silence: walks the model, changes each field, and expects of every target
//! that its files change or its report names the field.

use std::collections::BTreeMap;

use sparkloom_core::model::{
    Builtin, Color, ColorTrack, Ease, Easing, Gradient, KeyValue, Keyframe, Keys, Point, Range, Rgb, Space,
    Texture, Track, Vector,
};
use sparkloom_core::param::{Field, KIND_KEY, SlotMut};
use sparkloom_core::{DrawList, Effect, Images, Plan, Player};
use sparkloom_formats::{Exported, Target, export};

use crate::support::{dot, effect};

/// Names, seeds and the export's own settings: an engine has no use for them, or has its own.
const LABELS: [&str; 8] =
    ["name", "description", "category", "seed", "export", "group", "groups.name", "groups.parent"];

const PLAIN: &str = r#""emission": { "rate": 40 }, "life": 0.5, "angle": [30, 50], "speed": 3, "size": 1,
    "look": { "texture": "dot.png" }"#;
/// With the settings without which some others mean nothing.
const ARMED: &str = r#""emission": { "rate": 40, "duration": 0.4, "loop": true, "bursts": [{ "count": 5, "every": 0.1 }] },
    "shape": { "type": "ring", "radius": 2, "inner_radius": 1, "spacing": "even", "heading": "outward" }, "life": 0.5, "speed": 3, "size": 1,
    "look": { "texture": "dot.png", "flipbook": { "columns": 2, "rows": 2, "play": "rate" } }"#;

#[derive(Clone, Copy, Debug)]
enum Step {
    Field(&'static Field),
    /// Into an optional value or a list's first item, which is made if it is not there.
    Inside,
    Kind(usize),
}

fn reach<'a>(effect: &'a mut Effect, steps: &[Step]) -> SlotMut<'a> {
    steps.iter().fold(SlotMut::Record(effect), |slot, step| match (slot, *step) {
        (SlotMut::Record(record), Step::Field(field)) => record.get_mut(field.key).unwrap().slot_mut(),
        (SlotMut::Record(record), Step::Kind(index)) => {
            if let Some(kind) = record.kind_mut() {
                kind.select(index);
            }
            SlotMut::Record(record)
        }
        (SlotMut::Optional(optional), _) => optional.insert(),
        (SlotMut::List(list), _) if list.count() == 0 => list.push(),
        (SlotMut::List(list), _) => list.item_mut(0).unwrap().slot_mut(),
        _ => unreachable!("steps follow the model"),
    })
}

/// The way to every value under `steps`, and with every kind of record on the way.
fn explore(base: &Effect, steps: &[Step], found: &mut Vec<Vec<Step>>) {
    let deeper = |step| [steps, &[step]].concat();
    match reach(&mut base.clone(), steps) {
        SlotMut::Record(record) => {
            let is_chosen = matches!(steps.last(), Some(Step::Kind(_)));
            if let Some(kind) = record.kind().filter(|_| !is_chosen) {
                (0..kind.options().len()).for_each(|index| explore(base, &deeper(Step::Kind(index)), found));
                found.push(deeper(Step::Field(record.fields()[0])));
                return;
            }
            let fields = record.fields().into_iter().filter(|field| field.key != KIND_KEY);
            fields.for_each(|field| explore(base, &deeper(Step::Field(field)), found));
        }
        SlotMut::Optional(_) | SlotMut::List(_) => {
            found.push(steps.to_vec());
            explore(base, &deeper(Step::Inside), found);
        }
        _ => found.push(steps.to_vec()),
    }
}

/// Makes the `way`-th change to a value; false if it has no more.
fn nudge(slot: SlotMut<'_>, field: &Field, way: usize) -> bool {
    let other = |x: f64| {
        if x * 0.6 + 0.15 < field.limits[0] || x == 0.0 {
            (x + 1.0).min(field.limits[1]) * 0.7
        } else {
            x * 0.6
        }
    };
    let (red, blue, hill) =
        (Rgb([255, 0, 0]), Rgb([0, 0, 255]), Keys::through([(0.0, 0.1), (0.3, 1.0), (1.0, 0.2)]));
    let widened = |range: Range| Range::new(range.from, range.to + other(range.to).abs() / 2.0);
    match (slot, way) {
        (SlotMut::Switch(value), 0) => *value = !*value,
        (SlotMut::Whole(value), 0) => *value += 2,
        (SlotMut::Number(value), 0) => *value = other(*value),
        (SlotMut::Number(value), 1) => *value = *value * 1.5 + 20.0,
        (SlotMut::Text(value), 0) => value.push('x'),
        (SlotMut::Numbers(values), way) if way < values.len() => values[way] += 1.0,
        (SlotMut::Range(range), 0) => *range = range.map(other),
        (SlotMut::Range(range), 1) => *range = widened(*range),
        (SlotMut::Vector(vector), 0) => *vector = Vector::new(vector.x + 2.0, vector.y + 1.0, vector.z),
        (SlotMut::Point(point), 0) => *point = Point::At(Vector::xy(2.0, 1.0)),
        (SlotMut::RandomVector(vector), 0) => vector.x = 3.0.into(),
        (SlotMut::RandomVector(vector), 1) => vector.y = Range::new(-3.0, 3.0),
        (SlotMut::Keys(keys), 0) => *keys = hill,
        (SlotMut::Track(track), 0..6) => {
            let start = other(track.start.from);
            *track = [
                Track::fixed(start),
                widened(start.into()).into(),
                Track::between(start, start / 4.0),
                Track { change: Range::new(0.0, start / 4.0), ..track.clone() },
                Track { curve: Some(hill), scale: Range::new(0.5, 1.0), ..Track::fixed(start) },
                Track { ease: Easing::Named(Ease::OutCubic), ..Track::between(start, 0.0) },
            ][way]
                .clone();
        }
        (SlotMut::Track(track), 6) => {
            *track = Track { second_curve: Some(hill), ..Track::fixed(other(track.start.from)) }
        }
        (SlotMut::Animation(animation), 0) => {
            for (time, x) in [(0.0, 0.0), (1.0, 9.0)] {
                animation.set_key("position", Keyframe::new(time, KeyValue::Vector(Vector::xy(x, 0.0))));
            }
        }
        (SlotMut::Rgb(color), 0) => *color = red,
        (SlotMut::ColorTrack(track), 0) => *track = ColorTrack::between(red, blue),
        (SlotMut::ColorTrack(track), 1..4) => {
            *track = ColorTrack::fixed(
                [Color::Pick(vec![red, blue]), Color::Between(red, blue), Color::Channels(red, blue)]
                    [way - 1]
                    .clone(),
            );
        }
        (SlotMut::Gradient(gradient), 0) => *gradient = Gradient(vec![(0.0, red), (1.0, blue)]),
        (SlotMut::Texture(texture), 0) => *texture = Texture::Builtin(Builtin::Cross),
        (SlotMut::Choice(choice), way) if way < choice.options().len() => choice.select(way),
        (SlotMut::Optional(optional), 0) => {
            if optional.get().is_some() {
                optional.clear();
            } else {
                optional.insert();
            }
        }
        (SlotMut::List(list), 0) if list.count() > 0 => list.remove(0),
        (SlotMut::List(list), 0) => drop(list.push()),
        _ => return false,
    }
    true
}

/// Gives new references something to refer to, and new numbers a value that is allowed.
fn mend(mut effect: Effect) -> Option<Effect> {
    let group = effect.groups.first().map(|group| group.name.clone());
    let emitter = effect.emitters.first_mut()?;
    emitter.group = group;
    emitter.children.iter_mut().for_each(|link| "other".clone_into(&mut link.emitter));
    sparkloom_core::param::walk_mut(&mut effect, &mut |_, field, slot| match slot {
        SlotMut::Number(number) if **number < field.limits[0] => **number = 0.2,
        SlotMut::Whole(whole) if f64::from(**whole) < field.limits[0] => **whole = 1,
        SlotMut::Whole(columns) if field.key == "columns" => **columns = 2.max(**columns),
        SlotMut::Numbers([_, _, width, height]) => (*width, *height) = (width.max(4.0), height.max(2.0)),
        SlotMut::Text(name) if name.is_empty() && field.key == "affects" => "spray".clone_into(name),
        _ => {}
    });
    effect.check().is_ok().then_some(effect)
}

/// What our own simulation draws while the effect moves.
fn drawn(effect: &Effect, images: &Images) -> String {
    let (mut player, mut list) = (Player::new(&Plan::new(effect, images).unwrap()), DrawList::default());
    for time in [0.3, 1.1] {
        player.move_to(sparkloom_core::Pose::at([time * 20.0, 0.0, 0.0]));
        player.advance_to(time);
        player.draw(&mut list);
    }
    format!("{:?}", list.instances())
}

fn holds_record(slot: SlotMut<'_>) -> bool {
    match slot {
        SlotMut::Optional(optional) => matches!(optional.insert(), SlotMut::Record(_)),
        SlotMut::List(list) => matches!(list.push(), SlotMut::Record(_)),
        _ => false,
    }
}

fn is_within(field: &str, outer: &str) -> bool {
    field.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

#[test]
fn every_field_is_mapped_or_reported_for_every_target() {
    let mut images = Images::default();
    images.insert("dot.png", dot(0));
    let write = |effect: &Effect, target| export(effect, &images, "fx", target).unwrap();
    // The last file is the report itself.
    let content = |exported: &Exported| exported.files[..exported.files.len() - 1].to_vec();
    let (mut is_covered, mut silent) = (BTreeMap::new(), Vec::new());
    for (emitter, space) in [(PLAIN, Space::Flat), (ARMED, Space::Flat), (PLAIN, Space::Deep)] {
        let base = Effect {
            space,
            ..effect(&format!(
                r#""emitters": [{{ "name": "spray", {emitter} }}, {{ "name": "other", "look": {{ "texture": "dot.png" }} }}]"#
            ))
        };
        let mut ways = Vec::new();
        explore(&base, &[], &mut ways);
        for steps in ways {
            let fields: Vec<_> = steps
                .iter()
                .filter_map(|step| if let Step::Field(field) = step { Some(*field) } else { None })
                .collect();
            let path = fields.iter().map(|field| field.key).collect::<Vec<_>>().join(".");
            // A group's delay is added to its emitters' own.
            let path =
                if path == "groups.delay" { "emission.delay" } else { path.trim_start_matches("emitters.") };
            let is_deep = fields.iter().any(|field| field.only == Some(Space::Deep));
            let is_done = emitter == ARMED
                && !["emission", "shape.steps", "shape.angle", "look.flipbook"]
                    .iter()
                    .any(|part| is_within(path, part));
            if is_deep != (space == Space::Deep)
                || is_done
                // A procedural texture acts only through its image, which `extensions` follows into each export.
                || is_within(path, "textures")
                // These act only through a nested effect's parts, which `folding` follows into an export.
                || ["groups.time_scale", "groups.inputs"].iter().any(|part| is_within(path, part))
                || LABELS.iter().any(|label| is_within(path, label))
            {
                continue;
            }
            let is_holder = holds_record(reach(&mut base.clone(), &steps));
            let mut before = base.clone();
            reach(&mut before, &steps);
            let Some(before) = mend(before) else { continue };
            let (seen, mut written) = (drawn(&before, &images), BTreeMap::new());
            for way in 0.. {
                let mut after = before.clone();
                if !nudge(reach(&mut after, &steps), fields[fields.len() - 1], way) {
                    break;
                }
                let Some(after) = mend(after).filter(|after| *after != before) else { continue };
                let shows = drawn(&after, &images) != seen;
                for &target in Target::ALL {
                    let names_it = |exported: &Exported| {
                        exported
                            .report
                            .losses()
                            .iter()
                            .any(|loss| is_within(path, &loss.field) || is_within(&loss.field, path))
                    };
                    let old = written.entry(target).or_insert_with(|| write(&before, target));
                    // If what it belongs to is reported as a whole, there is nothing more to learn.
                    let is_told = old.report.losses().iter().any(|loss| {
                        (loss.field != path && is_within(path, &loss.field))
                            || (is_deep && loss.field == "space")
                    });
                    let is_told = is_told
                        || Some(write(&after, target))
                            .is_some_and(|new| names_it(&new) || content(&new) != content(old));
                    // A record at its defaults may do nothing; its fields are each tried too.
                    *is_covered.entry((path.to_owned(), target)).or_insert(false) |=
                        is_told || (is_holder && !shows);
                    if shows && !is_told {
                        silent.push(format!(
                            "{}: change {way} of {path} shows, and is neither mapped nor reported",
                            target.name()
                        ));
                    }
                }
            }
        }
    }
    let never = is_covered.iter().filter(|(_, is_covered)| !**is_covered);
    silent.extend(
        never.map(|((path, target), _)| format!("{}: {path} is neither mapped nor reported", target.name())),
    );
    silent.dedup();
    assert!(silent.is_empty(), "{}", silent.join("\n"));
    assert!(is_covered.len() > 190 * Target::ALL.len(), "only {} pairs were tried", is_covered.len());
}
