//! An export that fails or is cancelled leaves no trace, and none harms an input.

use std::fs;
use std::ops::ControlFlow;

use serde_json::json;
use sparkloom_export::{ExportError, Exporter, Job, Target};

use crate::support::{effect, export, folder, go_on, gpu, job, mentions, names_in, square, torch};

const BAKES: [Target; 4] = [Target::Sheet, Target::Frames, Target::Gif, Target::Apng];

#[test]
fn cancelling_at_any_step_leaves_the_older_files_and_nothing_else() {
    let effect = square(&json!({ "frames": 2, "view": { "width": 8, "height": 8 } }));
    for target in BAKES {
        let out = folder();
        let mut steps = 0;
        let mut count = |progress| {
            steps += 1;
            go_on(progress)
        };
        let files = Exporter::new(out.path())
            .with_gpu(gpu())
            .export(&job(&effect, target), &mut count)
            .unwrap()
            .files;
        fs::write(&files[0], "older").unwrap();
        files[1..].iter().try_for_each(fs::remove_file).unwrap();
        for mut left in 0..steps {
            let mut cancel = |_| {
                left -= 1;
                if left < 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let outcome =
                Exporter::new(out.path()).with_gpu(gpu()).export(&job(&effect, target), &mut cancel);
            assert!(matches!(outcome, Err(ExportError::Cancelled)));
            assert_eq!((names_in(out.path()).len(), fs::read(&files[0]).unwrap()), (1, b"older".to_vec()));
        }
    }
}

#[test]
fn a_file_that_cannot_be_replaced_stops_all_of_them() {
    let out = folder();
    fs::write(out.path().join("fx.sheet.png"), "older").unwrap();
    fs::create_dir(out.path().join("fx.sheet.json")).unwrap();
    let outcome = Exporter::new(out.path())
        .with_gpu(gpu())
        .export(&job(&square(&json!({})), Target::Sheet), &mut go_on);
    assert!(outcome.unwrap_err().to_string().contains("fx.sheet.json"));
    assert_eq!(fs::read(out.path().join("fx.sheet.png")).unwrap(), b"older");
    assert_eq!(names_in(out.path()).len(), 2);
}

#[test]
fn neither_the_effect_nor_its_texture_is_overwritten() {
    let home = folder();
    let (source, texture) = (home.path().join("fx.json"), home.path().join("fx.sheet.png"));
    image::RgbaImage::new(1, 1).save(&texture).unwrap();
    let effect = effect(json!({ "emitters": [{ "look": { "texture": "fx.sheet.png" } }] }));
    effect.save(&source).unwrap();
    fs::create_dir(home.path().join("sub")).unwrap();
    for target in [Target::Bundle, Target::Sheet] {
        let job = Job::new(effect.clone(), Some(&source), target);
        let outcome = Exporter::new(home.path().join("sub/..")).with_gpu(gpu()).export(&job, &mut go_on);
        assert!(matches!(outcome, Err(ExportError::OverwritesInput(_))), "{outcome:?}");
    }
    assert_eq!(names_in(home.path()), ["fx.json", "fx.sheet.png", "sub"]);
}

#[test]
fn an_effects_name_cannot_lead_out_of_the_folder() {
    let name =
        |name: &str| Job::new(effect(json!({ "name": name, "emitters": [] })), None, Target::Bundle).name;
    assert_eq!(["../../Big Fire!", "C:\\炎", "..", ""].map(name), ["big-fire", "c-炎", "effect", "effect"]);
}

#[test]
fn frames_left_from_a_longer_export_are_pointed_out() {
    let out = folder();
    let warnings = [3, 2].map(|frames| {
        let job = job(&square(&json!({ "frames": frames })), Target::Frames);
        Exporter::new(out.path()).with_gpu(gpu()).export(&job, &mut go_on).unwrap().warnings
    });
    assert!(warnings[0].is_empty() && mentions(&warnings[1], "fx_0002.png"), "{warnings:?}");
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let effect = torch(&json!({ "frames": 3, "loop": true, "sheet": { "layout": "packed" } }));
    for target in BAKES {
        let (first, second) = (export(&effect, target), export(&effect, target));
        assert_eq!(first.names(), second.names());
        assert!(first.names().iter().all(|name| first.bytes(name) == second.bytes(name)), "{target:?}");
    }
}
