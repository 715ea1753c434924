//! The effect with its textures.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::json;
use sparkloom_core::{Effect, Images};
use sparkloom_export::{ExportError, Exporter, Job, Target};

use crate::support::{effect, folder, go_on, names_in};

fn paint(path: &Path, red: u8) {
    fs::create_dir_all(path.parent().expect("it is in a folder")).expect("the folder can be made");
    RgbaImage::from_pixel(2, 2, Rgba([red, 0, 0, 255])).save(path).expect("the picture can be saved");
}

fn bundle(source: &Path, into: &Path) -> Result<(), ExportError> {
    let job = Job::new(Effect::load(source)?.effect, Some(source), Target::Bundle);
    Exporter::new(into).export(&job, &mut go_on).map(drop)
}

#[test]
fn a_bundle_stands_alone_whatever_its_textures_were_called() {
    let (home, out) = (folder(), folder());
    let paths = ["../art/puff.png", "more/Puff.png", "炎 1.png"];
    for (red, path) in (1..).zip(paths) {
        paint(&home.path().join("effects").join(path), red);
    }
    let source = home.path().join("effects/fire.json");
    let emitters = json!([
        { "name": "a", "look": { "texture": paths[0] }, "trail": { "strip": { "texture": paths[1] } } },
        { "name": "b", "look": { "texture": paths[0] }, "shape": { "type": "mask", "image": paths[2] } },
    ]);
    effect(json!({ "emitters": emitters })).save(&source).unwrap();
    bundle(&source, out.path()).unwrap();
    drop(home);

    let names = ["fire.Puff-2.png", "fire.json", "fire.puff.png", "fire.炎 1.png"];
    assert_eq!(names_in(out.path()), names);
    let bundled = Effect::load(out.path().join("fire.json")).unwrap().effect;
    let (images, problems) = Images::load(&bundled, out.path());
    assert_eq!(problems, []);
    let reds: Vec<_> = bundled.image_paths().iter().map(|path| images.get(path).unwrap().rgba()[0]).collect();
    assert_eq!(reds, [1, 2, 3]);

    let again = folder();
    bundle(&out.path().join("fire.json"), again.path()).unwrap();
    assert_eq!(names_in(again.path()), names);
}

#[test]
fn a_missing_texture_fails_every_export_and_names_its_field() {
    let effect = effect(json!({ "emitters": [{ "look": { "texture": "gone.png" } }] }));
    for target in Target::all() {
        let message = crate::support::refusal(&effect, target);
        assert!(message.contains("emitters[0].look.texture") && message.contains("gone.png"), "{message}");
    }
}
