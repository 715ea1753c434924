//! What an effect depends on.

use std::path::Path;
use std::sync::Arc;

use sparkloom_core::assets::Assets;
use sparkloom_core::{Effect, Image, Images, SharedImages};

use crate::support;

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

#[test]
fn a_rectangle_outside_its_image_is_a_warning_and_the_image_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::new(8, 4).save(folder.path().join("a.png")).unwrap();
    let messages = |rect: &str| {
        let effect = support::effect(&format!(
            r#""emitters": [{{ "look": {{ "texture": "a.png", "rect": {rect} }} }}]"#
        ));
        let (images, problems) = Images::load(&effect, folder.path());
        assert!(images.get("a.png").is_some());
        problems.iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(messages("[4, 0, 4, 4]"), "");
    assert_eq!(
        messages("[4, 0, 4, 5]"),
        "emitters[0].look.rect: the rectangle reaches outside its image, which is 8 × 4"
    );
    assert!(messages("[8, 0, 4, 4]").contains("wholly outside"));
}

#[test]
fn effects_that_load_the_same_bytes_share_one_image() {
    let folder = tempfile::tempdir().unwrap();
    let (path, shared) = (folder.path().join("a.png"), SharedImages::new());
    // Enough to decode two such images.
    let mut budget = 64;
    let mut load = || shared.load(&path, &mut budget).unwrap();
    image::RgbaImage::new(8, 4).save(&path).unwrap();
    let first = load().unwrap();
    assert!(Arc::ptr_eq(&first, &load().unwrap()));
    image::RgbaImage::new(4, 8).save(&path).unwrap();
    assert_eq!((load().unwrap().width(), Arc::strong_count(&first)), (4, 1));
    assert_eq!(load(), None);
}

#[cfg(unix)]
#[test]
fn a_file_is_outside_the_folder_by_where_it_really_is() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("effects");
    std::fs::create_dir_all(folder.join("art")).unwrap();
    std::fs::write(home.path().join("secret.png"), "").unwrap();
    std::os::unix::fs::symlink("../secret.png", folder.join("link.png")).unwrap();
    std::os::unix::fs::symlink("..", folder.join("up")).unwrap();
    let is_outside = |path: &str| {
        let effect = support::effect(&format!(
            r#""emitters": [{{ "shape": {{ "type": "mask", "image": {path:?} }} }}]"#
        ));
        !Assets::unread(&effect, &folder).outside_notes().is_empty()
    };
    let [inside, outside] = [&folder, home.path()].map(|folder| folder.join("a.png").display().to_string());
    for path in ["a.png", "art/../a.png", "../effects/a.png", &inside] {
        assert!(!is_outside(path), "{path}");
    }
    for path in
        ["../secret.png", "../effects2/a.png", "link.png", "up/secret.png", "..\\secret.png", &outside]
    {
        assert!(is_outside(path), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn what_is_no_regular_file_is_refused_without_being_opened() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for path in [&pipe, Path::new("/dev/zero"), folder.path()] {
        assert!(Image::load(path).unwrap_err().message.contains("not a regular file"));
        assert!(sparkloom_core::World::new().load(path).unwrap_err().message.contains("not a regular file"));
    }
}
