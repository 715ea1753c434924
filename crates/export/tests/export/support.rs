//! Small effects, and a folder to export them into.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use image::RgbaImage;
use serde_json::{Value, json};
use sparkloom_core::model::Rgb;
use sparkloom_core::{Effect, Images};
use sparkloom_export::{ExportError, Exporter, Job, Progress, Report, Target, render_png};
use sparkloom_render::Gpu;
use tempfile::TempDir;

pub(crate) fn gpu() -> Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().expect("these tests need a graphics driver"));
    GPU.clone()
}

/// An effect from the fields of its file.
pub(crate) fn effect(mut fields: Value) -> Effect {
    fields["version"] = 2.into();
    Effect::from_json(fields.to_string()).expect("the test's effect is valid").effect
}

/// Endless: dark smoke under added flames.
pub(crate) fn torch(export: &Value) -> Effect {
    effect(json!({
        "export": export,
        "emitters": [
            { "name": "smoke", "emission": { "rate": 9 }, "life": 0.9, "angle": [70, 110], "speed": 50,
              "size": 22, "color": "#404858", "alpha": { "start": 0.9, "end": 0 } },
            { "name": "flame", "emission": { "rate": 31 }, "life": [0.3, 0.6], "angle": [75, 105], "speed": [30, 50],
              "size": { "start": 26, "end": 6 }, "color": { "start": "#c07020", "end": "#c01000" },
              "look": { "blend": "add" } }
        ]
    }))
}

/// One-shot: a solid 8 × 8 square that moves right from the origin at 40 a second, for half a second.
pub(crate) fn square(export: &Value) -> Effect {
    effect(json!({
        "export": export,
        "emitters": [{ "name": "square", "emission": { "bursts": [{ "count": 1 }] }, "life": 0.5, "angle": 0,
            "speed": 40, "size": 8, "color": "#ff8000", "look": { "texture": "builtin:square" } }]
    }))
}

pub(crate) fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A job whose files' names begin with `fx`.
pub(crate) fn job(effect: &Effect, target: Target) -> Job {
    let mut job = Job::new(effect.clone(), None, target);
    "fx".clone_into(&mut job.name);
    job
}

/// A finished export.
pub(crate) struct Output {
    folder: TempDir,
    pub(crate) report: Report,
}

pub(crate) fn try_export(effect: &Effect, target: Target) -> Result<Output, ExportError> {
    let folder = folder();
    let report = Exporter::new(folder.path()).with_gpu(gpu()).export(&job(effect, target), &mut go_on)?;
    Ok(Output { folder, report })
}

pub(crate) fn export(effect: &Effect, target: Target) -> Output {
    try_export(effect, target).expect("the export works")
}

/// The message with which an export fails.
pub(crate) fn refusal(effect: &Effect, target: Target) -> String {
    try_export(effect, target).err().expect("the export is refused").to_string()
}

impl Output {
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|_| panic!("no {name} among {:?}", self.names()))
    }

    pub(crate) fn picture(&self, name: &str) -> RgbaImage {
        decode(&self.bytes(name))
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).expect("it is JSON")
    }

    /// The pictures of the `frames` target that begin with `stem`.
    pub(crate) fn frames(&self, stem: &str) -> Vec<RgbaImage> {
        let count = self.report.bakes[0].timeline.frames;
        (0..count).map(|index| self.picture(&format!("{stem}_{index:04}.png"))).collect()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        names_in(self.folder.path())
    }
}

pub(crate) fn folder() -> TempDir {
    tempfile::tempdir().expect("there is room for a folder")
}

/// All that is in a folder, hidden or not, in order.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).expect("the folder exists").flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

pub(crate) fn decode(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).expect("it is a PNG").into_rgba8()
}

/// What `sparkloom render` draws.
pub(crate) fn still(effect: &Effect, time: f64, background: Option<Rgb>) -> RgbaImage {
    let mut effect = effect.clone();
    effect.export.background = background;
    decode(&render_png(&gpu(), &effect, &Images::default(), time).expect("it can be drawn"))
}

/// The columns and rows in which a picture is at least half opaque: `[left, top, right, bottom]`, inclusive.
pub(crate) fn solid_box(picture: &RgbaImage) -> [u32; 4] {
    let solid = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128);
    solid.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (x, y, _)| [l.min(x), t.min(y), r.max(x), b.max(y)])
}

/// A picture with no colour left in its clear pixels.
pub(crate) fn visible(mut picture: RgbaImage) -> RgbaImage {
    picture.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [0; 4]);
    picture
}

pub(crate) fn mentions(lines: &[String], text: &str) -> bool {
    lines.iter().any(|line| line.contains(text))
}
