//! An image means what a viewer shows. The files are put together here, by their formats' rules.

use std::io::Cursor;

use image::{DynamicImage, ImageEncoder, ImageFormat, RgbaImage};
use sparkloom_core::Image;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    Image::decode(bytes).unwrap().rgba().as_chunks().0.to_vec()
}

fn refusal(bytes: &[u8]) -> String {
    Image::decode(bytes).unwrap_err().message
}

fn encoded(row: &[[u8; 4]], format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(RgbaImage::from_raw(row.len() as u32, 1, row.concat()).unwrap())
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

/// One row of 8-bit samples, with more tags of one short each.
fn tiff(photometric: u16, channels: u16, samples: &[u8], more: &[(u16, u16)]) -> Vec<u8> {
    let length = samples.len() as u16;
    let mut tags = vec![
        (256, length / channels),
        (257, 1),
        (258, 8),
        (262, photometric),
        (273, 8),
        (277, channels),
        (279, length),
    ];
    tags.extend(more);
    tags.sort_unstable();
    let mut file =
        [&b"II*\0"[..], &(8 + u32::from(length)).to_le_bytes(), samples, &(tags.len() as u16).to_le_bytes()]
            .concat();
    file.extend(
        tags.into_iter().flat_map(|(tag, value)| [tag, 3, 1, 0, value, 0]).flat_map(u16::to_le_bytes),
    );
    file.extend([0; 4]);
    file
}

/// One row, whose header `describe` adds to.
fn png(row: &[[u8; 4]], describe: impl FnOnce(&mut png::Info<'_>)) -> Vec<u8> {
    let (mut info, mut file) = (png::Info::with_size(row.len() as u32, 1), Vec::new());
    info.color_type = png::ColorType::Rgba;
    describe(&mut info);
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(&row.concat()).unwrap();
    drop(writer);
    file
}

/// One pixel, and for version 2 an extension area with this kind of alpha.
fn tga([r, g, b, a]: [u8; 4], alpha_bits: u8, attributes: Option<u8>) -> Vec<u8> {
    let mut file = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, alpha_bits, b, g, r, a];
    if let Some(attributes) = attributes {
        let offset = (file.len() as u32).to_le_bytes();
        file.extend(
            [&495_u16.to_le_bytes()[..], &[0; 492], &[attributes], &offset, &[0; 4], b"TRUEVISION-XFILE.\0"]
                .concat(),
        );
    }
    file
}

/// An Exif block that has only an orientation.
fn exif(orientation: u8) -> Vec<u8> {
    [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]].concat()
}

#[test]
fn gif_and_bmp_are_read_with_their_transparency() {
    for format in [ImageFormat::Gif, ImageFormat::Bmp] {
        let found = pixels(&encoded(&[RED, [0; 4], BLUE], format));
        assert_eq!((found[0], found[1][3], found[2]), (RED, 0, BLUE), "{format:?}");
    }
}

#[test]
fn alpha_that_is_already_in_the_colours_counts_once() {
    const EXTRA_SAMPLES: u16 = 338;
    let half_white = [[255, 255, 255, 128]];
    assert_eq!(pixels(&tiff(2, 4, &[128; 4], &[(EXTRA_SAMPLES, 1)])), half_white);
    assert_eq!(pixels(&tiff(2, 4, &half_white[0], &[(EXTRA_SAMPLES, 2)])), half_white);
    assert_eq!(pixels(&tiff(1, 2, &[128; 2], &[(EXTRA_SAMPLES, 1)])), half_white);
    assert_eq!(pixels(&tiff(1, 2, &[255, 128], &[(EXTRA_SAMPLES, 2)])), half_white);
    assert_eq!(pixels(&tga([128; 4], 8, Some(4))), half_white);
    assert_eq!(pixels(&tga(half_white[0], 8, Some(3))), half_white);
}

#[test]
fn a_fourth_channel_that_is_not_opacity_hides_nothing() {
    assert_eq!(pixels(&tga([255, 0, 0, 9], 8, Some(0))), [RED]);
    assert_eq!(pixels(&tga([255, 0, 0, 0], 0, None)), [RED]);
    assert_eq!(pixels(&tga([255, 0, 0, 0], 8, None)), [[255, 0, 0, 0]]);
}

#[test]
fn a_tiffs_spare_channels_are_passed_over() {
    const PREDICTOR: (u16, u16) = (317, 2);
    // Each sample is stored as its difference from the one to its left.
    let row = [255, 0, 0, 7, 1, 0, 255, 0];
    assert_eq!(pixels(&tiff(2, 4, &row, &[(338, 0), PREDICTOR])), [RED, BLUE]);
}

#[test]
fn an_indexed_tiff_has_the_colours_of_its_map() {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = ::tiff::encoder::TiffEncoder::new_big(&mut file).unwrap();
    let mut picture = encoder.new_image::<::tiff::encoder::colortype::Gray8>(2, 1).unwrap();
    let mut map = [0_u16; 768];
    (map[9], map[512 + 200]) = (u16::MAX, u16::MAX);
    picture.encoder().write_tag(::tiff::tags::Tag::PhotometricInterpretation, 3_u16).unwrap();
    picture.encoder().write_tag(::tiff::tags::Tag::ColorMap, &map[..]).unwrap();
    picture.write_data(&[9, 200]).unwrap();
    assert_eq!(pixels(file.get_ref()), [RED, BLUE]);
}

#[test]
fn a_16_bit_tga_has_one_bit_of_alpha_unless_that_is_never_set() {
    let row = |words: [u16; 2]| {
        let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 16, 1];
        pixels(&[&header[..], &words.map(u16::to_le_bytes).concat()].concat())
    };
    assert_eq!(row([0xfc00, 0x001f]), [RED, [0, 0, 255, 0]]);
    assert_eq!(row([0x7c00, 0x001f]), [RED, BLUE]);
}

#[test]
fn a_picture_is_turned_as_its_file_says() {
    const ORIENTATION: u16 = 274;
    let mut webp = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata(exif(8)).unwrap();
    encoder.write_image(&[RED, BLUE].concat(), 2, 1, image::ExtendedColorType::Rgba8).unwrap();
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 100);
    encoder.set_exif_metadata(exif(8)).unwrap();
    encoder.write_image(&[255, 0, 0, 0, 0, 255], 2, 1, image::ExtendedColorType::Rgb8).unwrap();
    let png = png(&[RED, BLUE], |info| info.exif_metadata = Some(exif(8).into()));
    // 8 is a quarter turn anticlockwise, which brings the right end to the top.
    for file in [tiff(2, 3, &[255, 0, 0, 0, 0, 255], &[(ORIENTATION, 8)]), png, webp, jpeg] {
        let (image, found) = (Image::decode(&file).unwrap(), pixels(&file));
        assert_eq!((image.width(), image.height()), (1, 2));
        assert!(found[0][2] > 200 && found[1][0] > 200, "{found:?}");
    }
}

#[test]
fn colours_in_another_space_are_converted_and_srgb_is_left_exact() {
    let row = [[128, 128, 128, 77], [200, 70, 70, 255]];
    let with_profile = |profile: moxcms::ColorProfile| {
        pixels(&png(&row, |info| info.icc_profile = Some(profile.encode().unwrap().into())))
    };
    let with_gamma =
        |gamma| pixels(&png(&row, |info| info.source_gamma = Some(png::ScaledFloat::new(gamma))));
    // Half of the light is 188 in sRGB.
    assert_eq!(with_gamma(1.0)[0], [188, 188, 188, 77]);
    assert_eq!(with_gamma(1.0 / 2.2), row);
    assert_eq!(with_profile(moxcms::ColorProfile::new_srgb()), row);
    let wide = with_profile(moxcms::ColorProfile::new_display_p3())[1];
    assert!(
        wide.iter().zip([217, 55, 63, 255]).all(|(found, wanted)| found.abs_diff(wanted) <= 1),
        "{wide:?}"
    );
    assert_eq!(pixels(&png(&row, |info| info.icc_profile = Some(b"damaged".into()))), row);
}

#[test]
fn a_form_that_cannot_be_read_is_named_in_plain_words() {
    let whole = encoded(&[RED; 40], ImageFormat::Png);
    let cases: [(&[u8], _); 9] = [
        (b"8BPS\0\x01\0\0\0\0\0\0", "Photoshop"),
        (b"DDS |\0\0\0", "DDS"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "AVIF"),
        (b"<?xml version=\"1.0\"?>\n<svg/>", "SVG"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (&tiff(8, 3, &[9; 6], &[]), "a TIFF with 8-bit Lab colours"),
        (&whole[..whole.len() / 2], "the PNG image is damaged"),
        (b"", "empty"),
        (b"a note to self, and no picture", "not a PNG, JPEG, WebP, GIF, BMP, TIFF or TGA"),
    ];
    for (bytes, words) in cases {
        let message = refusal(bytes);
        assert!(message.contains(words) && !message.contains(['{', '`', '[']), "{message}");
    }
}
