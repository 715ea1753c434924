//! What other engines get of meshes, beams and the materials of format version 2.

use sparkloom_core::{Effect, Image, Images};
use sparkloom_formats::{Exported, Fate, Target, export};

use crate::support::{dot, effect};

fn exported(fields: &str, target: Target) -> Exported {
    let mut images = Images::default();
    images.insert("dot.png", dot(0));
    let effect = effect(&format!(r#""emitters": [{{ "emission": {{ "rate": 9 }}, "size": 64, {fields} }}]"#));
    export(&effect, &images, "fx", target).unwrap()
}

fn sprite(fields: &str) -> Image {
    let files = exported(fields, Target::Love).files;
    Image::decode(&files.iter().find(|file| file.bytes.starts_with(b"\x89PNG")).unwrap().bytes).unwrap()
}

#[test]
fn every_target_reports_what_it_loses() {
    for (fields, field, fate) in [
        (r#""beam": {}"#, "beam", Fate::Dropped),
        (r#""life_hold": 0.5"#, "life_hold", Fate::Dropped),
        (r#""orientation": { "x": 60 }"#, "orientation", Fate::Dropped),
        (r#""tumble": { "y": 60 }"#, "tumble", Fate::Dropped),
        (r#""look": { "distortion": 4 }"#, "look.distortion", Fate::Dropped),
        (r#""look": { "outline": {} }"#, "look.outline", Fate::Dropped),
        (r#""look": { "geometry": { "type": "ring" } }"#, "look.geometry", Fate::Approximated),
        (r#""look": { "uv": { "scroll": [1, 0] } }"#, "look.uv", Fate::Approximated),
        (r#""look": { "mask": {} }"#, "look.mask", Fate::Approximated),
        (r#""look": { "erosion": 0.4, "dissolve": {} }"#, "look.dissolve", Fate::Approximated),
        (r#""look": { "flip": { "x": 0.5 } }"#, "look.flip", Fate::Approximated),
        (r#""look": { "blend": "subtract" }"#, "look.blend", Fate::Approximated),
    ] {
        for &target in Target::ALL {
            let report = exported(fields, target).report;
            let is_told = report.losses().iter().any(|loss| loss.field == field && loss.fate == fate);
            assert!(is_told, "{fields} to {}: {report}", target.name());
        }
    }
}

#[test]
fn an_arc_is_painted_into_the_sprite() {
    let image = sprite(
        r#""look": { "texture": "builtin:square", "geometry": { "type": "ring", "inner": 0.5, "arc": [0, 90] } }"#,
    );
    let (side, mut painted) = (image.width() as usize, 0.0);
    for (index, pixel) in image.rgba().as_chunks::<4>().0.iter().enumerate() {
        let [right, down] = [index % side, index / side].map(|at| (2 * at + 1) as f64 / side as f64 - 1.0);
        assert!(pixel[3] < 128 || (right > 0.0 && down < 0.0 && (0.48..1.02).contains(&right.hypot(down))));
        painted += f64::from(pixel[3]) / 255.0 / (side * side) as f64;
    }
    // A quarter of three quarters of the disc.
    assert!((painted - std::f64::consts::FRAC_PI_4 * 3.0 / 16.0).abs() < 0.005, "{painted}");
}

#[test]
fn a_certain_flip_mirrors_the_sprite_and_loses_nothing() {
    let flipped = r#""look": { "texture": "dot.png", "flip": { "x": 1, "y": 1 } }"#;
    let plain = r#""look": { "texture": "dot.png" }"#;
    assert!(
        sprite(flipped).rgba().as_chunks::<4>().0.iter().eq(sprite(plain)
            .rgba()
            .as_chunks::<4>()
            .0
            .iter()
            .rev())
    );
    assert_eq!(exported(flipped, Target::Love).report, exported(plain, Target::Love).report);
}

#[test]
fn a_procedural_texture_is_exported_as_its_image_would_be() {
    let mut effect = effect(
        r#""textures": [{ "name": "dot", "size": [16, 16], "layers": [{ "type": "noise" }] }],
           "emitters": [{ "emission": { "rate": 9 }, "look": { "texture": "procedural:dot" },
               "shape": { "type": "mask", "image": "procedural:dot" } }]"#,
    );
    let made = Target::ALL.iter().map(|&target| export(&effect, &Images::default(), "fx", target).unwrap());
    let (made, mut images): (Vec<_>, _) = (made.collect(), Images::default());
    images.generate(&effect);
    images.insert("dot.png", images.resolve(&effect.emitters[0].look.texture));
    let as_file = Effect::from_json(effect.to_json().replace("procedural:dot", "dot.png")).unwrap().effect;
    effect = Effect { textures: Vec::new(), ..as_file };
    for (made, &target) in made.iter().zip(Target::ALL) {
        assert!(made.files == export(&effect, &images, "fx", target).unwrap().files, "{}", target.name());
    }
}
