//! What the fuzzer does with a file. Each fault that it has found is kept in `cases`, which the tests replay.

mod mutation;
mod projects;

use std::path::Path;

pub use mutation::mutate;
use sparkloom_core::{Camera, DrawList, Effect, FlatView, Images, Mesh, Model, Pace, Plan, Player, Snippet};
use sparkloom_formats::{ImportOptions, Target, export, import_bytes};

/// Imports look for their images here.
const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/cases");
/// More particles would slow the search, and reach little new code.
const MAX_PARTICLES: usize = 3000;
/// When the effect is drawn, in seconds: at its start, between ticks, and after most first lives.
const TIMES: [f64; 4] = [0.0, 0.11, 0.5, 1.27];
/// An export is slow, so only one length of file in so many is given to each target.
const EXPORT_ODDS: usize = 128;

const DEBRIS: &str = r#"{ "version": 2, "emitters": [{ "emission": { "bursts": [{ "count": 1 }] }, "life": 2,
    "tumble": { "x": 90 }, "look": { "geometry": { "type": "model", "file": "a.glb" }, "light": {} } }] }"#;

/// Files that the seeds name, so that a mutated seed plays them too.
const NAMED_MODEL: (&str, &[u8]) = ("pyramid.obj", include_bytes!("../../core/tests/version-2/pyramid.obj"));
const NAMED_EFFECT: (&str, &str) =
    ("nested-inner.json", include_str!("../../core/tests/version-2/nested-inner.json"));

/// Plays `inner.json` as a sub-effect, at another speed and size.
const OUTER: &str = r#"{ "version": 2, "groups": [{ "name": "inner", "effect": "inner.json", "time_scale": 3, "scale": 0.5 }],
    "emitters": [{ "emission": { "bursts": [{ "count": 2 }] }, "speed": 50,
        "children": [{ "on": "birth", "group": "inner", "attach": true }] }] }"#;

/// Reads a file as a library entry, an effect, a model or another tool's effect, and panics if anything about the
/// result is unsound.
pub fn exercise(file: &[u8]) {
    if let Ok(snippet) = Snippet::from_json(file) {
        let saved = snippet.to_json();
        assert_eq!(Snippet::from_json(&saved).expect("what is saved can be read").to_json(), saved);
    }
    let target = Target::ALL.get(file.len() % EXPORT_ODDS).copied();
    if let Ok(loaded) = Effect::from_json(file) {
        exercise_effect(&loaded.effect, &Images::default(), target);
        return exercise_with_other_files(loaded.effect);
    }
    if let Ok(model) = Model::decode(file) {
        let mut images = Images::default();
        images.insert_model("a.glb", model);
        return exercise_effect(&Effect::from_json(DEBRIS).expect("it is valid").effect, &images, None);
    }
    let alone = || import_bytes(file, Path::new(CASES).join("fx"), &ImportOptions::default());
    for imported in projects::import_part(file).unwrap_or_else(alone).unwrap_or_default() {
        exercise_effect(&imported.effect, &imported.images, target);
    }
}

fn exercise_effect(effect: &Effect, images: &Images, target: Option<Target>) {
    let saved = effect.to_json();
    assert_eq!(Effect::from_json(&saved).expect("what is saved can be read").effect.to_json(), saved);
    let plan = Plan::new(effect, images).expect("what was checked can be planned");
    if play(&plan)
        && let Some(target) = target
    {
        // A refusal is fine.
        _ = export(effect, images, "fx", target);
    }
}

/// Plays an effect with the files that it names, and nested in another effect.
fn exercise_with_other_files(effect: Effect) {
    let read = |json| Effect::from_json(json).expect("it is valid").effect;
    let mut outer = read(OUTER);
    outer.space = effect.space;
    let mut files = Images::default();
    files.insert_model(NAMED_MODEL.0, Model::decode(NAMED_MODEL.1).expect("it is valid"));
    files.insert_effect(NAMED_EFFECT.0, read(NAMED_EFFECT.1));
    files.insert_effect("inner.json", effect.clone());
    // Together they may pass a limit or mix 2D and 3D, so a refusal is fine.
    for plan in [effect, outer].iter().filter_map(|effect| Plan::new(effect, &files).ok()) {
        play(&plan);
    }
}

/// Whether it stayed small enough to be played to the last of the times.
fn play(plan: &Plan) -> bool {
    if plan.peak().is_some_and(|peak| peak > MAX_PARTICLES) {
        return false;
    }
    let (mut player, mut list) = (Player::new(plan), DrawList::default());
    player.set_velocity([90.0, 20.0, 0.0]);
    for time in TIMES {
        while !player.advance_to_paced(time, &mut FewTicks(2)) {
            if player.count() > MAX_PARTICLES {
                return false;
            }
        }
        assert!(plan.peak().is_none_or(|peak| player.count() <= peak), "the peak is no bound");
        for particle in player.particles() {
            let numbers = [
                &particle.position[..],
                &particle.velocity,
                &particle.size,
                &particle.color,
                &[particle.age, particle.life, particle.rotation, particle.intensity],
            ];
            assert!(numbers.into_iter().flatten().all(|number| number.is_finite()), "{particle:?}");
        }
        list.clear();
        player.draw(&mut list);
        let is_finite = |corner: [f32; 3]| corner.iter().all(|number| number.is_finite());
        assert!(list.bounds().is_none_or(|bounds| is_finite(bounds.min) && is_finite(bounds.max)));
    }
    let size = [800.0, 600.0];
    Mesh::default().build(&list, &Camera::Flat(FlatView { center: [0.0; 2], size }), size);
    true
}

/// Lets the particles be counted often, a prewarm's too.
struct FewTicks(u32);

impl Pace for FewTicks {
    fn may_tick(&mut self) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_outer_effect_plays_the_one_that_it_is_given() {
        let mut files = Images::default();
        files.insert_effect("inner.json", Effect::from_json(NAMED_EFFECT.1).unwrap().effect);
        let mut player = Player::new(&Plan::new(&Effect::from_json(OUTER).unwrap().effect, &files).unwrap());
        player.advance_to(TIMES[1]);
        assert!(player.particles().any(|particle| particle.emitter > 0));
    }

    #[test]
    fn every_kept_case_is_sound() {
        let cases: Vec<_> = fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(!cases.is_empty());
        for case in cases {
            println!("{}", case.display());
            exercise(&fs::read(case).unwrap());
        }
    }
}
