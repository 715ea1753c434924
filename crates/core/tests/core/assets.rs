//! What an effect depends on.

use std::path::Path;

use sparkloom_core::assets::Assets;
use sparkloom_core::{Effect, Image, Images};

fn effect() -> Effect {
    let json = r#"{ "version": 1, "emitters": [
        { "name": "a", "shape": { "type": "mask", "image": "mask.png" }, "look": { "texture": "art/dot.png" } },
        { "name": "b", "trail": { "strip": { "texture": "mask.png" } } }
    ] }"#;
    Effect::from_json(json).unwrap().effect
}

#[test]
fn each_file_is_listed_once_whether_or_not_it_exists() {
    let folder = tempfile::tempdir().unwrap();
    let expected = ["mask.png", "art/dot.png"].map(|path| folder.path().join(path));
    assert!(Assets::unread(&effect(), folder.path()).files().eq(expected.clone()));
    let loaded = Assets::load(&effect(), folder.path());
    assert!(loaded.files().eq(expected));
    assert_eq!(loaded.problems(&effect()).len(), 3);
}

#[test]
fn a_missing_file_is_a_problem_at_each_field_that_names_it() {
    let mut images = Images::default();
    images.insert("art/dot.png", Image::new(1, 1, vec![255; 4]).unwrap());
    let assets = Assets::from_images(&effect(), &images);
    assert_eq!(assets.first_missing(), Some("mask.png"));
    assert_eq!(*assets.images(), images);
    let fields: Vec<_> = assets.problems(&effect()).iter().map(|problem| problem.field.to_string()).collect();
    assert_eq!(fields, ["emitters[0].shape.image", "emitters[1].trail.strip.texture"]);
}

#[test]
fn only_an_edit_to_the_set_of_files_needs_a_reload() {
    let mut effect = effect();
    let assets = Assets::unread(&effect, Path::new(""));
    effect.emitters[1].trail = None;
    assert!(assets.is_for(&effect));
    effect.emitters.remove(0);
    assert!(!assets.is_for(&effect));
}
