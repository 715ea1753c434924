//! Random commands: nothing panics, and undoing them all gives back the first document.

use std::collections::HashSet;

use sparkloom_core::model::{ColliderKind, ForceKind, ProceduralTexture, Texture};
use sparkloom_core::param::{Choice, FieldPath, SlotMut, Value, walk, walk_mut};
use sparkloom_core::transform;
use sparkloom_core::{Effect, Snippet, presets, texture_presets};

use super::{Command, Destination, Document, Part, SetField, starters, vary};

const NUMBERS: &[f64] = &[0.0, -1.0, 1e-9, 0.01, 0.5, 0.8, 1.25, 2.0, 7.0, 100.0, 1e9, f64::NAN];
const NAMES: &[&str] = &["", " ", "flame", "group", "group 2", "炎", "a\"b\\c"];

struct Monkey(u64);

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }

    /// The effect with one value changed, as the inspector would have it, but heedless of any limit.
    fn poke(&mut self, effect: &Effect) -> Effect {
        let (mut draft, mut paths) = (effect.clone(), Vec::new());
        walk(effect, &mut |path, _, _| paths.push(path.clone()));
        let (chosen, number) = (self.pick(&paths), *self.pick(NUMBERS));
        walk_mut(&mut draft, &mut |path, _, slot| match slot {
            _ if path != chosen => {}
            SlotMut::Switch(on) => **on ^= true,
            SlotMut::Whole(whole) => **whole = number as u32,
            SlotMut::Text(text) => **text = (*self.pick(NAMES)).to_owned(),
            SlotMut::Choice(choice) => choice.select(self.below(choice.options().len())),
            SlotMut::Optional(optional) if number > 0.5 => drop(optional.insert()),
            SlotMut::Optional(optional) => optional.clear(),
            SlotMut::List(list) if list.count() < 2 => drop(list.push()),
            SlotMut::List(list) => list.remove(0),
            _ => transform::map_numbers(slot, |_| number),
        });
        draft
    }

    fn command(&mut self, effect: &Effect, presets: &[Effect]) -> Command {
        let lists = [&[Part::Effect][..], &Part::LISTS].concat();
        let parts = lists.iter().flat_map(|list| (0..list.siblings(effect)).map(|index| list.sibling(index)));
        let parts: Vec<_> = parts.collect();
        let (part, preset, space) = (*self.pick(&parts), self.pick(presets), effect.space);
        let image = self.pick(&["a.png", "art/b.png"]);
        let some: Vec<_> = (0..=self.below(3)).map(|_| *self.pick(&parts)).chain([part]).collect();
        match self.below(25) {
            _ if parts.len() > 12 => Command::Delete(some),
            0 => {
                let (emitter, textures) = starters::emitter(self.pick(starters::EMITTERS).0, space);
                Command::AddEmitter(Box::new(emitter), textures)
            }
            1 => Command::AddForce(Box::new(starters::force(
                self.below(ForceKind::default().options().len()),
                space,
            ))),
            2 => Command::AddCollider(Box::new(starters::collider(
                self.below(ColliderKind::default().options().len()),
                space,
            ))),
            3 => Command::AddGroup(Box::new(starters::group(self.below(2) == 0, space))),
            4 => Command::Duplicate(some),
            5 => Command::Rename(part, (*self.pick(NAMES)).to_owned()),
            6 => {
                let group = self.below(effect.groups.len() + 1).checked_sub(1);
                Command::Move(some, Destination { group, before: Some(*self.pick(&parts)) })
            }
            7 | 16 => {
                let (source, index) = (Document::new(preset.clone()), self.below(preset.emitters.len()));
                let mut paths = Vec::new();
                walk(&preset.emitters[index], &mut |path, _, _| paths.push(path.clone()));
                let snippet = match self.below(2) {
                    0 => source.copy_parts(&[Part::Emitter(index)]),
                    _ => source.copy_fields(Part::Emitter(index), &[self.pick(&paths).clone()]),
                };
                let field = (self.below(2) == 0).then(|| self.pick(&paths).clone());
                Command::Paste(Box::new(Snippet::from_json(snippet.to_json()).unwrap()), some, field)
            }
            17 => Command::Group(some),
            18 => Command::Ungroup(some),
            8 => Command::Merge(Box::new(preset.clone())),
            9 => Command::ScaleSize(*self.pick(NUMBERS)),
            10 => Command::ScaleTime(*self.pick(NUMBERS)),
            11 => Command::ShiftHue(self.below(360) as f64),
            12 => {
                let parts = vec![part, *self.pick(&parts)];
                let field = FieldPath::default().join("look").join("texture");
                let value = Value::new(Texture::File((*image).to_owned()));
                Command::Set("choose image".to_owned(), SetField { parts, field, value })
            }
            13 => Command::Relink(effect.image_paths().pop().unwrap_or_default(), image.into()),
            14 => Command::Replace(
                "vary".to_owned(),
                Box::new(vary::nudged(effect, self.below(99) as u32, 1.0)),
            ),
            15 => {
                let texture =
                    ProceduralTexture { size: [8.0; 2], ..self.pick(texture_presets::all()).clone() };
                let field =
                    matches!(part, Part::Emitter(_)).then(|| part.path().join("look").join("texture"));
                Command::AddTexture(Box::new(texture), Vec::from_iter(field))
            }
            _ => {
                let poked = self.poke(effect);
                match SetField::between(effect, &poked) {
                    Some(setting) => Command::Set("poke".to_owned(), setting),
                    None => Command::Replace("poke".to_owned(), Box::new(poked)),
                }
            }
        }
    }
}

/// `SPARKLOOM_MONKEY` sets the number of commands, for a longer run. The history keeps 10,000.
#[test]
fn random_commands_are_all_undone_and_redone() {
    let commands = std::env::var("SPARKLOOM_MONKEY").map_or(1200, |count| count.parse().unwrap());
    let presets: Vec<_> = presets::ALL.iter().map(presets::Preset::effect).collect();
    let (mut document, mut monkey, mut done) = (Document::new(presets[0].clone()), Monkey(1), HashSet::new());
    let first = document.effect().to_json();
    for count in 0..commands {
        match monkey.below(40) {
            0 => document.begin_gesture(),
            1..=5 => document.end_gesture(),
            6 => document.cancel_gesture(),
            7 | 8 => document.undo(),
            9 => document.redo(),
            _ => {}
        }
        let (command, revision) = (monkey.command(document.effect(), &presets), document.revision());
        let kind = std::mem::discriminant(&command);
        document.apply(command);
        done.extend((document.revision() > revision).then_some(kind));
        assert!(document.selected().iter().all(|part| part.is_in(document.effect())));
        assert_eq!(document.tree().nodes().len(), Part::all(document.effect()).count());
        assert!(document.now.to_effect() == *document.effect());
        if count % 25 == 0 {
            let saved = Effect::from_json(document.effect().to_json()).unwrap().effect;
            assert!(saved == *document.effect(), "after {count} commands, a save would not load as it is");
        }
    }
    assert_eq!(done.len(), 19, "each kind of command must have changed something");

    document.end_gesture();
    let (last, mut steps) = (document.effect().to_json(), 0);
    while document.undo_label().is_some() {
        document.undo();
        steps += 1;
    }
    assert!(steps > commands / 2, "only {steps} steps");
    assert_eq!(document.effect().to_json(), first);
    (0..steps).for_each(|_| document.redo());
    assert_eq!(document.effect().to_json(), last);
}
