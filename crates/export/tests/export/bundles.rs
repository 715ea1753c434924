//! The effect with its textures.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::json;
use sparkloom_core::{Effect, Images, Model};
use sparkloom_export::{ExportError, Exporter, Job, Target};

use crate::support::{effect, folder, go_on, names_in};

pub(crate) fn paint(path: &Path, red: u8) {
    fs::create_dir_all(path.parent().expect("it is in a folder")).expect("the folder can be made");
    RgbaImage::from_pixel(2, 2, Rgba([red, 0, 0, 255])).save(path).expect("the picture can be saved");
}

pub(crate) fn bundle(source: &Path, into: &Path) -> Result<(), ExportError> {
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

fn debris(files: &[&str]) -> Effect {
    let emitter = |file| json!({ "name": file, "look": { "geometry": { "type": "model", "file": file } } });
    effect(json!({ "emitters": files.iter().map(emitter).collect::<Vec<_>>() }))
}

#[test]
fn a_bundle_carries_its_models_with_their_buffers_inside_them() {
    let (home, out) = (folder(), folder());
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/tests/models");
    fs::create_dir(home.path().join("art")).unwrap();
    for name in names_in(&samples) {
        fs::copy(samples.join(&name), home.path().join("art").join(name)).unwrap();
    }
    let source = home.path().join("rock.json");
    debris(&["art/pyramid-external.gltf", "art/pyramid.glb", "art/pyramid.obj"]).save(&source).unwrap();
    bundle(&source, out.path()).unwrap();
    drop(home);

    let names = ["rock.json", "rock.pyramid-external.gltf", "rock.pyramid.glb", "rock.pyramid.obj"];
    assert_eq!(names_in(out.path()), names);
    let (images, problems) =
        Images::load(&Effect::load(out.path().join(names[0])).unwrap().effect, out.path());
    assert_eq!(problems, []);
    for name in &names[1..] {
        assert_eq!(
            **images.model(name).unwrap(),
            Model::load(&samples.join(&name["rock.".len()..])).unwrap()
        );
    }
}

#[test]
fn a_missing_model_fails_a_bundle_and_is_a_warning_in_a_bake() {
    let mut effect = debris(&["gone.glb"]);
    let message = crate::support::refusal(&effect, Target::Bundle);
    assert!(message.contains("gone.glb") && message.contains("no such file"), "{message}");
    effect.emitters[0].emission = crate::support::square(&json!({})).emitters[0].emission.clone();
    effect.export.frames = Some(1);
    let warnings = crate::support::export(&effect, Target::Frames).report.warnings;
    assert!(crate::support::mentions(&warnings, "a placeholder is drawn"), "{warnings:?}");
}
