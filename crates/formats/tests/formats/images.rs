//! Textures come along with an import, and never cost it.

use std::fs;
use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use image::ImageFormat::{Png, Tga, Tiff};
use sparkloom_core::model::{Playback, Texture};
use sparkloom_core::{Effect, Image, Images};
use sparkloom_formats::{ImportOptions, Imported, import_beside};

use crate::support::{EMITTER_DATA, Folder, LIBGDX, PEX, dot, encoded, imported, reports, with};

const AUTHORS_PATH: &str = "/C:/Users/author/art/dot.png";

fn image_of(imported: &Imported) -> Image {
    Image::clone(&imported.images.resolve(&imported.effect.emitters[0].look.texture))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn embedding(bytes: &[u8]) -> String {
    with(PEX, "name=\"dot.png\"", &format!("name=\"other.png\" data=\"{}\"", BASE64_STANDARD.encode(bytes)))
}

#[test]
fn embedded_images_are_unpacked_by_their_signatures() {
    let (png, tiff) = (encoded(&dot(9), Png), encoded(&dot(9), Tiff));
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&png).unwrap();
    for packed in [gzip(&png), gzip(&tiff), zlib.finish().unwrap(), tiff] {
        assert_eq!(image_of(&imported(embedding(&packed))), dot(9));
    }
}

#[test]
fn a_missing_or_damaged_image_costs_a_warning() {
    let packed = gzip(&encoded(&dot(9), Png));
    let huge = gzip(&[&encoded(&dot(9), Png)[..16], &[0, 1, 0, 0, 0, 1, 0, 0]].concat());
    for text in
        [embedding(&packed[..30]), embedding(b"junk"), embedding(&huge), with(PEX, "dot.png", "gone.png")]
    {
        let pex = imported(text);
        assert!(reports(&pex.report, "texture"));
        assert_eq!(pex.effect.emitters[0].look.texture, Texture::default());
    }
}

#[test]
fn an_image_is_found_by_name_near_the_source() {
    for (written, file, format) in [
        ("D:\\art\\Far.PNG", "art/far.png", Png),
        ("frame", "../images/frame.png", Png),
        ("a.tga", "a.tga", Tga),
    ] {
        let folder = Folder::new();
        folder.write(file, encoded(&dot(7), format));
        assert_eq!(image_of(&folder.import(with(LIBGDX, AUTHORS_PATH, written))), dot(7), "{written}");
    }
}

#[test]
fn a_name_in_a_legacy_code_page_finds_its_file() {
    for (name, page) in [
        ("огонь.png", encoding_rs::WINDOWS_1251),
        ("été.png", encoding_rs::WINDOWS_1252),
        ("ほのお.png", encoding_rs::SHIFT_JIS),
        ("火.png", encoding_rs::SHIFT_JIS),
        ("火焰.png", encoding_rs::GBK),
        ("я.png", encoding_rs::WINDOWS_1251),
        ("è.png", encoding_rs::WINDOWS_1252),
        ("불꽃효과.png", encoding_rs::EUC_KR),
    ] {
        let folder = Folder::new();
        folder.write(name, encoded(&dot(7), Png));
        assert_eq!(
            image_of(&folder.import(page.encode(&with(LIBGDX, AUTHORS_PATH, name)).0)),
            dot(7),
            "{name}"
        );
    }
}

#[test]
fn a_path_that_is_absolute_or_climbs_is_never_opened_as_written() {
    let folder = Folder::new();
    let secret = folder.write("../../private/secret.png", encoded(&dot(7), Png));
    for written in [fs::canonicalize(secret).unwrap().to_str().unwrap(), "../../private/secret.png"] {
        let effect = folder.import(with(LIBGDX, AUTHORS_PATH, written));
        assert!(effect.effect.image_paths().is_empty() && reports(&effect.report, "Image Paths"));
    }
}

#[test]
fn several_images_become_a_flipbook() {
    let folder = Folder::new();
    folder.write("two.png", encoded(&dot(7), Png));
    let effect = folder.import(with(&with(LIBGDX, "single", "random"), AUTHORS_PATH, "dot.png\ntwo.png"));
    let (book, sheet) = (effect.effect.emitters[0].look.flipbook.clone().unwrap(), image_of(&effect));
    assert_eq!((book.cell_count(), book.play, sheet.width()), (2, Playback::Random, 16));
    assert_eq!(sheet.rgba()[32..64], dot(7).rgba()[..32]);
}

#[test]
fn saving_replaces_no_image_and_reuses_an_equal_one() {
    let folder = Folder::new();
    let taken = folder.write("out/fx-dot.png", encoded(&dot(7), Png));
    for _ in 0..2 {
        let saved = folder.import(PEX).save(folder.path("out/fx.json")).unwrap();
        assert_eq!(saved.image_paths(), ["fx-dot-2.png"]);
    }
    let effect = Effect::load(folder.path("out/fx.json")).unwrap().effect;
    assert_eq!(**Images::load(&effect, &folder.path("out")).0.get("fx-dot-2.png").unwrap(), dot(0));
    assert_eq!(Image::load(&taken).unwrap(), dot(7));
}

#[test]
fn importing_beside_a_source_takes_unused_names_inside_its_folder() {
    let folder = Folder::new();
    let source = folder.write("all.json", EMITTER_DATA);
    let names = || {
        let saved = import_beside(&source, &ImportOptions::default()).unwrap();
        saved.into_iter().map(|(path, _)| path).collect::<Vec<_>>()
    };
    assert_eq!(names(), ["all-plume.json", "all-pop.json"].map(|name| folder.path(name)));
    assert_eq!(names(), ["all-2-plume.json", "all-2-pop.json"].map(|name| folder.path(name)));
    assert_eq!(fs::read_to_string(&source).unwrap(), EMITTER_DATA);
}

#[test]
fn sheets_that_an_import_builds_count_toward_its_limit() {
    let folder = Folder::new();
    for shade in 0..2 {
        let tall = Image::new(256, 4096, vec![shade; 4 << 20]).unwrap();
        folder.write(&format!("{shade}.tga"), encoded(&tall, Tga));
    }
    let emitter = with(&with(LIBGDX, AUTHORS_PATH, "0.tga\n1.tga\n0.tga\n1.tga"), "single", "random");
    let report = folder.import(format!("{}\n\n", emitter.trim()).repeat(17)).report.to_string();
    assert!(report.contains("limit of 256 MB"), "{report}");
}

#[test]
fn effects_from_one_file_share_its_atlas() {
    let folder = Folder::new();
    folder.write("dot.png", encoded(&dot(9), Png));
    let imports = import_beside(folder.write("fx.xml", EMITTER_DATA), &ImportOptions::default()).unwrap();
    let saved: Vec<_> =
        imports.iter().map(|(path, _)| Effect::load(path).unwrap().effect.image_paths()).collect();
    assert_eq!(saved, [["dot.png"], ["dot.png"]]);
}
