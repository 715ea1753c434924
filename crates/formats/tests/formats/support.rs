//! Fixtures, a folder to import from, and ways to look at what an effect does.

use std::fs;
use std::path::PathBuf;

use sparkloom_core::{Effect, Image, Images, Particle, Plan, Player};
use sparkloom_formats::{Error, Exported, ImportOptions, Imported, Report, Target, export, import};
use tempfile::TempDir;

pub(crate) const PEX: &str = include_str!("../fixtures/swirl.pex");
pub(crate) const PLIST: &str = include_str!("../fixtures/swirl.plist");
pub(crate) const LIBGDX: &str = include_str!("../fixtures/curl.p");
pub(crate) const PIXI: &str = include_str!("../fixtures/arc.json");
pub(crate) const PIXI_FLAT: &str = include_str!("../fixtures/arc-flat.json");
pub(crate) const EMITTER_DATA: &str = include_str!("../fixtures/pair.xml");
pub(crate) const DESIGNER_JSON: &str = include_str!("../fixtures/puff.json");
pub(crate) const FLARE: &str = include_str!("../fixtures/flare.prefab");
pub(crate) const FIXTURES: [&str; 7] = [PEX, PLIST, LIBGDX, PIXI, PIXI_FLAT, EMITTER_DATA, DESIGNER_JSON];
/// The files that engines write, which nobody edits by hand.
pub(crate) const ENGINE_FIXTURES: [&str; 3] =
    [FLARE, include_str!("../fixtures/godot4/animated.tscn"), include_str!("../fixtures/godot3/trails.tscn")];

/// An image of 8 by 4 pixels, each different.
pub(crate) fn dot(shade: u8) -> Image {
    Image::new(8, 4, (0..32).flat_map(|index| [255, shade, index * 8, 255 - index * 4]).collect()).unwrap()
}

pub(crate) fn encoded(image: &Image, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let (width, height) = (image.width(), image.height());
    image::write_buffer_with_format(&mut bytes, image.rgba(), width, height, image::ColorType::Rgba8, format)
        .unwrap();
    bytes.into_inner()
}

/// A project folder, which has `dot.png` in it.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("dot.png", encoded(&dot(0), image::ImageFormat::Png));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game/effects").join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Under a name that says nothing of the format.
    pub(crate) fn try_import(&self, bytes: impl AsRef<[u8]>) -> Result<Vec<Imported>, Error> {
        import(self.write("fx.dat", bytes), &ImportOptions::default())
    }

    pub(crate) fn import(&self, bytes: impl AsRef<[u8]>) -> Imported {
        self.try_import(bytes).unwrap().remove(0)
    }
}

pub(crate) fn imported(bytes: impl AsRef<[u8]>) -> Imported {
    Folder::new().import(bytes)
}

#[track_caller]
pub(crate) fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = Folder::new().try_import(bytes).map(drop).unwrap_err().to_string();
    assert!(message.contains(cause) && message.contains("fx.dat"), "{message}");
}

/// The text with one part replaced, which must be there.
#[track_caller]
pub(crate) fn with(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no {old:?}");
    text.replacen(old, new, 1)
}

pub(crate) fn reports(report: &Report, field: &str) -> bool {
    report.losses().iter().any(|loss| loss.field == field)
}

/// An effect from the members of its file.
pub(crate) fn effect(members: &str) -> Effect {
    Effect::from_json(format!("{{ \"version\": 2, {members} }}")).unwrap().effect
}

pub(crate) fn exported(effect: &Effect, target: Target) -> Exported {
    export(effect, &Images::default(), "fx", target).unwrap()
}

pub(crate) fn text<'a>(exported: &'a Exported, name: &str) -> &'a str {
    let file = exported.files.iter().find(|file| file.name == name);
    str::from_utf8(&file.unwrap_or_else(|| panic!("there is no {name}")).bytes).unwrap()
}

pub(crate) fn particles(imported: &Imported, time: f64) -> Vec<Particle> {
    let mut player = Player::new(&Plan::new(&imported.effect, &imported.images).unwrap());
    player.advance_to(time);
    player.particles().collect()
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(got: [f32; N], wanted: [f64; N], within: f64) {
    let is_near = got.iter().zip(wanted).all(|(&got, wanted)| (f64::from(got) - wanted).abs() <= within);
    assert!(is_near, "{got:?} is not within {within} of {wanted:?}");
}
