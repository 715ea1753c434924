//! Reaching parameters by their paths.

use sparkloom_core::model::{Circle, Range, ShapeKind};
use sparkloom_core::param::{PathError, difference, get, set, walk};
use sparkloom_core::{Effect, FieldPath};
use sparkloom_testing::RandomEffects;

fn path(text: &str) -> FieldPath {
    FieldPath::parse(text).unwrap()
}

fn effect(emitter: &str) -> Effect {
    Effect::from_json(format!(r#"{{ "version": 1, "emitters": [{{ {emitter} }}] }}"#)).unwrap().effect
}

#[test]
fn a_path_leads_through_lists_kinds_optional_values_tracks_and_vectors() {
    let mut edited = effect(r#""shape": "ring", "orbit": {}"#);
    set(&mut edited, &path("emitters[0].shape.radius"), &70.0).unwrap();
    set(&mut edited, &path("emitters[0].orbit.radius.end"), &Some(Range::new(1.0, 2.0))).unwrap();
    set(&mut edited, &path("emitters[0].position[1]"), &5.0).unwrap();
    set(&mut edited, &path("emitters[0].look.pivot[0]"), &0.0).unwrap();
    let expected = r#""shape": { "type": "ring", "radius": 70 }, "orbit": { "radius": { "start": 50, "end": [1, 2] } },
        "position": [0, 5], "look": { "pivot": [0, 0.5] }"#;
    assert_eq!(edited, effect(expected));
    assert!(get(&edited, &path("emitters[0].shape.radius")).unwrap().equals(&70.0));

    let circle = ShapeKind::Circle(Circle { radius: 9.0, ..Circle::default() });
    set(&mut edited, &path("emitters[0].shape.type"), &circle).unwrap();
    assert_eq!(edited.emitters[0].shape.kind, circle);
}

#[test]
fn a_wrong_path_or_type_is_an_error_and_changes_nothing() {
    let mut edited = effect("");
    for missing in
        ["emitters[1].spread", "emitters[0].orbit.squash", "emitters[0].shape.radius", "seed.x", "name[0]"]
    {
        assert!(get(&edited, &path(missing)).is_none());
        assert_eq!(set(&mut edited, &path(missing), &1.0), Err(PathError::Missing(path(missing))));
    }
    let error = set(&mut edited, &path("emitters[0].life"), &true).unwrap_err();
    assert_eq!(error.to_string(), "emitters[0].life needs a different type of value");
    assert_eq!(edited, effect(""));
    for text in ["", "a..b", "[0]", "a[", "a[x]", "a[0]b", "a]", "a[-1]"] {
        assert_eq!(FieldPath::parse(text), None, "{text}");
    }
}

#[test]
fn every_path_of_a_walk_is_read_back_from_its_text_and_leads_somewhere() {
    for seed in 0..10 {
        let effect = RandomEffects::new(seed, 0.9, 0.0).effect();
        walk(&effect, &mut |found, _, _| {
            assert_eq!(path(&found.to_string()), *found);
            assert!(get(&effect, found).is_some(), "{found}");
        });
    }
}

#[test]
fn a_difference_is_the_narrowest_path_that_holds_every_change() {
    let before = effect(r#""shape": "ring", "trail": {}"#);
    for (after, expected) in [
        (r#""shape": { "type": "ring", "radius": 1 }, "trail": {}"#, "emitters[0].shape.radius"),
        (r#""shape": "line", "trail": {}"#, "emitters[0].shape.type"),
        (r#""shape": { "type": "line", "edge": true }, "trail": {}"#, "emitters[0].shape"),
        (r#""shape": "ring", "trail": { "length": 1 }"#, "emitters[0].trail.length"),
        (r#""shape": "ring""#, "emitters[0].trail"),
        (r#""shape": "ring", "trail": { "length": 1, "note": 1 }"#, "emitters[0].trail"),
        (r#""shape": "ring", "trail": {}, "position": [0, 3]"#, "emitters[0].position[1]"),
        (r#""shape": "line""#, "emitters[0]"),
    ] {
        assert_eq!(difference(&before, &effect(after)), Some(path(expected)), "{after}");
    }
    assert_eq!(difference(&before, &before), None);
}

#[test]
fn setting_the_difference_makes_random_edits_again() {
    let mut edits = 0;
    for seed in 0..6 {
        let [before, donor] = [seed, seed + 100].map(|seed| RandomEffects::new(seed, 0.7, 0.0).effect());
        walk(&donor, &mut |field, _, _| {
            let mut edited = before.clone();
            if set(&mut edited, field, get(&donor, field).unwrap()).is_err() {
                return;
            }
            let mut copy = before.clone();
            if let Some(changed) = difference(&before, &edited) {
                set(&mut copy, &changed, get(&edited, &changed).unwrap()).unwrap();
                edits += 1;
            }
            assert!(copy == edited, "seed {seed}, {field}");
        });
    }
    assert!(edits > 500, "{edits}");
}

#[test]
fn file_paths_are_rewritten_for_images_alone_or_for_every_kind_of_file() {
    let json = r#"{ "version": 2, "groups": [{ "name": "inner", "effect": "inner.json" }], "emitters": [
        { "name": "a", "look": { "texture": "dot.png", "geometry": { "type": "model", "file": "rock.obj" } } },
        { "name": "b", "look": { "texture": "dot.png" } }] }"#;
    let paths =
        |effect: &Effect| [effect.image_paths(), effect.model_paths(), effect.effect_paths()].concat();
    let mut moved = Effect::from_json(json).unwrap().effect;
    moved.for_each_image_path(|path| path.insert_str(0, "art/"));
    assert_eq!(paths(&moved), ["art/dot.png", "rock.obj", "inner.json"]);
    moved.for_each_path(|path| path.insert_str(0, "../"));
    assert_eq!(paths(&moved), ["../art/dot.png", "../rock.obj", "../inner.json"]);
}
