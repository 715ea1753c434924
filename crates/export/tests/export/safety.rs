//! An export that fails or is cancelled leaves no trace, and none harms an input.

use std::fs;
use std::ops::ControlFlow;

use serde_json::json;
use sparkloom_core::Images;
use sparkloom_export::{ExportError, Exporter, Job, Stage, Target, render_png};
use sparkloom_formats::names::file_stem;
use sparkloom_render::{Gpu, RenderError};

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
fn names_that_windows_would_refuse_are_changed_on_every_system() {
    assert_eq!(
        ["Con", "NUL", "com1", "Conjure", "com10"].map(file_stem),
        ["con_", "nul_", "com1_", "conjure", "com10"]
    );
    let name = |file: &str| Job::new(square(&json!({})), Some(file.as_ref()), Target::Sheet).name;
    assert_eq!(
        ["Aux.v2.json", "what?.json", "Big Fire é.json"].map(name),
        ["Aux_.v2", "what-", "Big Fire é"]
    );
}

#[cfg(unix)]
#[test]
fn a_bundle_made_on_unix_opens_on_windows() {
    let home = folder();
    image::RgbaImage::new(1, 1).save(home.path().join("a:b?.png")).unwrap();
    let effect = effect(json!({ "emitters": [{ "look": { "texture": "a:b?.png" } }] }));
    let job = Job::new(effect, Some(&home.path().join("x\\y.json")), Target::Bundle);
    Exporter::new(home.path().join("out")).export(&job, &mut go_on).unwrap();
    assert_eq!(names_in(&home.path().join("out")), ["x-y.a-b-.png", "x-y.json"]);
    let bundled = sparkloom_core::Effect::load(home.path().join("out/x-y.json")).unwrap().effect;
    assert_eq!(bundled.image_paths(), ["x-y.a-b-.png"]);
}

#[test]
fn a_gpu_that_is_lost_fails_that_export_with_the_cause_and_not_the_next() {
    let (out, gpu) = (folder(), Gpu::new().unwrap());
    let mut exporter = Exporter::new(out.path()).with_gpu(gpu.clone());
    let job = job(&square(&json!({ "frames": 3 })), Target::Frames);
    let outcome = exporter.export(&job, &mut |progress| {
        if progress.stage == Stage::Drawing && progress.fraction > 0.0 {
            gpu.device().destroy();
        }
        go_on(progress)
    });
    assert!(outcome.unwrap_err().to_string().starts_with("the GPU stopped working"));
    assert!(names_in(out.path()).is_empty());
    let still = render_png(&gpu, &job.effect, &Images::default(), 0.1);
    assert!(matches!(still, Err(ExportError::Render(RenderError::DeviceLost))), "{still:?}");
    assert_eq!(exporter.export(&job, &mut go_on).unwrap().files.len(), 3);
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

#[cfg(unix)]
#[test]
fn an_older_outputs_link_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (out, game) = (folder(), folder());
    let [image, data] = ["fx.sheet.png", "fx.sheet.json"].map(|name| game.path().join(name));
    fs::write(&image, "older").unwrap();
    fs::set_permissions(&image, fs::Permissions::from_mode(0o640)).unwrap();
    // The second leads to nothing yet.
    symlink(&image, out.path().join("fx.sheet.png")).unwrap();
    symlink(&data, out.path().join("fx.sheet.json")).unwrap();
    let job = job(&square(&json!({ "frames": 1 })), Target::Sheet);
    for folder in [out.path(), game.path()] {
        Exporter::new(folder).with_gpu(gpu()).export(&job, &mut go_on).unwrap();
        assert!(fs::read(&image).unwrap().starts_with(b"\x89PNG") && data.is_file());
        assert_eq!(image.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    assert!(fs::read_dir(out.path()).unwrap().all(|entry| entry.unwrap().path().is_symlink()));
    assert_eq!(names_in(game.path()), names_in(out.path()));
}
