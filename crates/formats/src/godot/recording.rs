//! A recording, and the scene that replays it with Sparkloom's own shader.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use serde_json::Value;
use sparkloom_core::Effect;
use sparkloom_core::frame::WordImage;

use super::dimensions;
use super::scene::{Properties, Scene, quoted};
use crate::export::{Output, report_movement};
use crate::{Exported, File, Report, Target};

/// The folder of the scripts and the shader that all of a release's recordings share. A recording is played only by
/// those of its own release, so a later export must not replace them.
pub const PLAYER_FOLDER: &str = concat!("sparkloom-", env!("CARGO_PKG_VERSION"));

macro_rules! scripts {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("player/", $name)))),+] };
}

const SCRIPTS: [(&str, &str); 7] = scripts![
    "materials.gd",
    "offscreen.gd",
    "painter.gd",
    "painter_2d.gd",
    "painter_3d.gd",
    "recorded_effect.gd",
    "recording.gd"
];

/// What `player/recording.gd` holds.
#[derive(Debug, Clone)]
pub struct Recording {
    /// The draw calls.
    pub description: Value,
    /// Their textures and models.
    pub images: Vec<WordImage>,
    /// Where each tick's particles are among the words.
    pub index: Value,
    /// The particles.
    pub words: WordImage,
}

/// What a recording loses: all that answers to the game.
pub fn recording_report(effect: &Effect) -> Report {
    let mut report = Report::default();
    report.on_effect().dropped_if(
        !effect.inputs.is_empty(),
        "inputs",
        "the inputs' default values are recorded",
    );
    for emitter in &effect.emitters {
        let notes = &mut report.on(&emitter.name);
        report_movement(effect, emitter, "a recording is made", notes);
        notes.approximated_if(
            emitter.emission.sustain.is_some(),
            "emission.sustain",
            "stopping the recording does not play the outro",
        );
        notes.approximated_if(
            emitter.effective_hold().is_some(),
            "life_hold",
            "stopping the recording fades out the held particles",
        );
    }
    report
}

/// Writes a recording, the scene that plays it, and the scripts and shader in [`PLAYER_FOLDER`].
pub fn export_recording(effect: &Effect, recording: &Recording, name: &str) -> Exported {
    let mut output = Output::new(name, Target::Godot);
    output.report = recording_report(effect);
    let shared = SCRIPTS.into_iter().chain([("sparkloom.gdshaderinc", sparkloom_shaders::GODOT)]);
    let shared: Vec<_> = shared
        .map(|(name, text)| File { name: format!("{PLAYER_FOLDER}/{name}"), bytes: text.into() })
        .collect();
    let data = output.text(Some("recording"), "tres", resource(recording, &shared));

    let mut scene = Scene::default();
    let mut root = Properties::default();
    root.set("script", scene.external("Script", &format!("{PLAYER_FOLDER}/recorded_effect.gd")))
        .set("recording", scene.external("Resource", &data));
    scene.node(&output.stem, &format!("Node{}", dimensions(effect.space)), &root);
    let file = output.text(None, "tscn", scene.text());
    let mut exported = output.finish(&format!(
        "Copy the files, and the folder {PLAYER_FOLDER}, into any one folder of a project in Godot 4.3 or later. \
         Drag {file} into a scene, or:

    var effect = preload(\"res://effects/{file}\").instantiate()
    add_child(effect)

It plays when it enters the tree, unless autoplay is off. It has play(), stop(), and the signals finished and cue.
It moves as a whole: a moving node leaves no particles behind."
    ));
    exported.files.extend(shared);
    exported
}

fn resource(recording: &Recording, shared: &[File]) -> String {
    let mut scene = Scene::default();
    let script = scene.external("Script", &format!("{PLAYER_FOLDER}/recording.gd"));
    let kind = |file: &File| if file.name.ends_with("inc") { "ShaderInclude" } else { "Script" };
    let needs: Vec<_> = shared.iter().map(|file| scene.external(kind(file), &file.name)).collect();
    let images: Vec<_> = recording.images.iter().map(png_text).collect();
    let mut properties = Properties::default();
    properties
        .set("script", script)
        .set("needs", format_args!("[{}]", needs.join(", ")))
        .set("description", quoted(&recording.description.to_string()))
        .set("images", format_args!("PackedStringArray({})", images.join(", ")))
        .set("index", quoted(&recording.index.to_string()))
        .set("words", png_text(&recording.words));
    scene.resource_text("Resource", &properties)
}

/// A PNG's filters store each word as its difference from the last, and Godot undoes that in native code.
fn png_text(image: &WordImage) -> String {
    let ([width, height], mut png) = (image.size, Vec::new());
    PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive)
        .write_image(&image.bytes, width, height, ExtendedColorType::Rgba8)
        .expect("an image has as many words as its size says, and memory takes any write");
    format!("\"{}\"", STANDARD.encode(png))
}
