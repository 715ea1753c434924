//! Exports, held against the rules by which their engines load and draw them.

use sparkloom_core::{Effect, Image, Images};
use sparkloom_formats::{Exported, Target, export};

use crate::support::{Folder, effect, exported, particles, reports, text};

fn dots(fields: &str) -> Effect {
    let mut effect = effect(&format!(
        r#""emitters": [{{ "name": "dots", "emission": {{ "rate": 3 }}, "life": 1, {fields} }}]"#
    ));
    effect.export.y_down = true;
    effect
}

fn pex_number(exported: &Exported, name: &str) -> f64 {
    let document = roxmltree::Document::parse(text(exported, "fx.pex")).unwrap();
    document
        .descendants()
        .find(|node| node.has_tag_name(name))
        .unwrap()
        .attribute("value")
        .unwrap()
        .parse()
        .unwrap()
}

fn plist_number(exported: &Exported, key: &str) -> f64 {
    let keys = plist::Value::from_reader_xml(text(exported, "fx.plist").as_bytes()).unwrap();
    keys.as_dictionary().unwrap()[key].as_signed_integer().unwrap() as f64
}

fn image(exported: &Exported) -> Image {
    Image::decode(&exported.files.iter().find(|file| file.bytes.starts_with(b"\x89PNG")).unwrap().bytes)
        .unwrap()
}

/// The red light that a sprite gives in all, once its texture is premultiplied on loading.
fn light(image: &Image, opacity: f64, is_tint_premultiplied: bool, source_factor: f64) -> f64 {
    let texel = |&[red, _, _, alpha]: &[u8; 4]| {
        let [red, alpha] = [red, alpha].map(|channel| f64::from(channel) / 255.0);
        let color = red * alpha * if is_tint_premultiplied { opacity } else { 1.0 };
        color * if source_factor == 770.0 { alpha * opacity } else { 1.0 }
    };
    image.rgba().as_chunks().0.iter().map(texel).sum()
}

#[test]
fn alpha_counts_once_in_cocos_and_starling() {
    for blend in ["alpha", "add"] {
        let effect = dots(&format!(r#""alpha": 0.5, "look": {{ "blend": "{blend}" }}"#));
        let [pex, plist] = [Target::Pex, Target::Plist].map(|target| exported(&effect, target));
        let wanted = light(&image(&pex), 0.5, true, 1.0);
        let starling = light(&image(&pex), 0.5, true, pex_number(&pex, "blendFuncSource"));
        let factors = ["blendFuncSource", "blendFuncDestination"].map(|key| plist_number(&plist, key));
        let cocos = light(&image(&plist), 0.5, factors == [1.0, 771.0], factors[0]);
        assert!([starling, cocos].iter().all(|found| (found / wanted - 1.0).abs() < 0.01), "{blend}");
        assert!(pex.report.is_empty() && plist.report.is_empty(), "{} {}", pex.report, plist.report);
    }
}

#[test]
fn starling_plays_a_small_rate_and_is_told_its_duration() {
    let pex = exported(&dots(r#""speed": 9"#), Target::Pex);
    assert_eq!((pex_number(&pex, "maxParticles") - 1.0) / pex_number(&pex, "particleLifeSpan"), 3.0);
    assert!(text(&pex, "fx.pex.txt").contains("system.start(system.defaultDuration)"));
}

#[test]
fn cocos_follows_the_emitter_in_neither_mode_unless_it_is_told() {
    let orbit = |follows: bool| {
        exported(&dots(&format!(r#""orbit": {{}}, "speed": 0, "follow": {follows}"#)), Target::Plist)
    };
    assert!(!reports(&orbit(false).report, "follow") && reports(&orbit(true).report, "follow"));
    assert_eq!([false, true].map(|follows| plist_number(&orbit(follows), "positionType")), [0.0, 2.0]);
    assert!(text(&orbit(true), "fx.plist.txt").contains("setPositionType"));
}

#[test]
fn libgdx_is_told_to_smooth_all_but_pixel_art() {
    for (filter, is_smoothed) in [("linear", true), ("nearest", false)] {
        let files = exported(&dots(&format!(r#""look": {{ "filter": "{filter}" }}"#)), Target::Libgdx);
        assert_eq!(text(&files, "fx.libgdx.txt").contains("setFilter("), is_smoothed);
        assert!(!reports(&files.report, "look.filter"));
    }
}

#[test]
fn a_libgdx_file_is_ascii_and_finds_its_image_in_any_code_page() {
    let mut effect = dots(r#""speed": 9"#);
    "煙".clone_into(&mut effect.emitters[0].name);
    let files = export(&effect, &Images::default(), "fumée", Target::Libgdx).unwrap();
    let written = text(&files, "fumée.p");
    assert!(written.is_ascii() && files.files.iter().any(|file| written.trim_end().ends_with(&file.name)));
}

#[test]
fn a_brief_stream_and_a_late_burst_keep_their_count_and_life_in_libgdx() {
    let again = |emission: &str, time: f64| {
        let effect = effect(&format!(r#""emitters": [{{ "life": 2, "emission": {{ {emission} }} }}]"#));
        particles(&Folder::new().import(text(&exported(&effect, Target::Libgdx), "fx.p")), time)
    };
    // The engine would emit two whole frames' worth for this, and it always begins with one more.
    assert!((100..=101).contains(&again(r#""rate": 5000, "duration": 0.02"#, 0.5).len()));
    let late = again(
        r#""duration": 1, "life_scale": [[0, 1], [1, 0]], "bursts": [{ "time": 0.5, "count": 9 }]"#,
        0.7,
    );
    assert!(late.len() == 9 && late.iter().all(|particle| (particle.life - 1.0).abs() < 0.03), "{late:?}");
}

#[test]
fn a_libgdx_loop_is_said_to_fall_behind() {
    let pulse = effect(
        r#""emitters": [{ "emission": { "bursts": [{ "count": 5 }], "duration": 1, "loop": true } }]"#,
    );
    assert!(reports(&exported(&pulse, Target::Libgdx).report, "emission.loop"));
}

#[test]
fn the_steps_name_the_version_that_they_need() {
    let [pixi, godot] = [Target::Pixi, Target::Godot].map(|target| exported(&dots(r#""speed": 9"#), target));
    assert!(text(&pixi, "fx.pixi.txt").contains("npm install pixi.js@7"));
    assert!(text(&pixi, "fx.pixi.js").contains("PIXI.VERSION"));
    assert!(text(&godot, "fx.godot.txt").contains("Godot 4.2"));
}
