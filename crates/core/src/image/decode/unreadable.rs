//! Why an image cannot be read, in an artist's words. The decoders' own messages are for programmers.

use image::{ImageError, ImageFormat};

use super::tiff::TiffTags;
use crate::{Problem, limits};

const READABLE: &str = "PNG, JPEG, WebP, GIF, BMP, TIFF or TGA";

/// Files that people take for textures, by a signature and its offset.
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (0, b"8BPS", "a Photoshop document (PSD)"),
    (0, b"gimp xcf", "a GIMP document (XCF)"),
    (4, b"\xe0\xa5", "an Aseprite document"),
    (0, b"PDN3", "a Paint.NET document"),
    (0, b"PK\x03\x04", "a ZIP archive, or a Krita or OpenRaster document"),
    (0, b"%PDF", "a PDF or Illustrator document"),
    (0, b"DDS ", "a DDS texture"),
    (0, b"\xabKTX", "a KTX texture"),
    (0, b"PVR\x03", "a PVR texture"),
    (0, b"\x13\xab\xa1\x5c", "an ASTC texture"),
    (0, b"\x76\x2f\x31\x01", "an OpenEXR image"),
    (0, b"#?R", "a Radiance HDR image"),
    (4, b"ftypavi", "an AVIF image"),
    (4, b"ftyphe", "a HEIC image"),
    (4, b"ftypmif1", "a HEIF image"),
    (4, b"ftyp", "a video"),
    (0, b"\xff\x0a", "a JPEG XL image"),
    (4, b"JXL ", "a JPEG XL image"),
    (4, b"jP  ", "a JPEG 2000 image"),
    (0, b"qoif", "a QOI image"),
    (0, b"\0\0\x01\0", "a Windows icon (ICO)"),
    (0, b"\x0a\x05\x01", "a PCX image"),
    (12, b"CgBI", "a PNG in Apple's CgBI form, from a built iOS app"),
];

pub(super) fn explain(bytes: &[u8], format: ImageFormat, error: &ImageError) -> Problem {
    if matches!(error, ImageError::Limits(_)) {
        return too_large();
    }
    let is_unsupported = matches!(error, ImageError::Unsupported(_));
    let name = name_of(format);
    Problem::general(match (unreadable_form(bytes, format, is_unsupported), name) {
        (Some(form), _) => format!("this is {form}, which cannot be read; save it as an ordinary PNG"),
        _ if bytes.is_empty() => "the file is empty".to_owned(),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer, not the image; fetch it with \"git lfs pull\"".to_owned()
        }
        (None, Some(name)) if is_unsupported => {
            format!("this is a kind of {name} that cannot be read; save it as an ordinary PNG")
        }
        (None, Some(name)) => format!("the {name} image is damaged or cut short"),
        (None, None) => format!("this is not a {READABLE} image that can be read"),
    })
}

pub(super) fn too_large() -> Problem {
    Problem::general(format!("the image unpacks to more than the limit of {} MB", limits::IMAGE_BYTES >> 20))
}

/// `None` for TGA too, as that is only a guess.
fn name_of(format: ImageFormat) -> Option<&'static str> {
    match format {
        ImageFormat::Png => Some("PNG"),
        ImageFormat::Jpeg => Some("JPEG"),
        ImageFormat::WebP => Some("WebP"),
        ImageFormat::Gif => Some("GIF"),
        ImageFormat::Bmp => Some("BMP"),
        ImageFormat::Tiff => Some("TIFF"),
        _ => None,
    }
}

fn unreadable_form(bytes: &[u8], format: ImageFormat, is_unsupported: bool) -> Option<String> {
    let has = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let form = match format {
        ImageFormat::Tiff if is_unsupported => return Some(TiffTags::read(bytes)?.describe()),
        ImageFormat::Jpeg => jpeg_coding(bytes)?,
        ImageFormat::Pnm => "a Netpbm image",
        ImageFormat::Farbfeld => "a farbfeld image",
        _ => match SIGNATURES.iter().find(|(at, signature, _)| has(*at, signature)) {
            Some((.., form)) => form,
            None if (0..1024).any(|at| has(at, b"<svg")) => "an SVG drawing",
            None => return None,
        },
    };
    Some(form.to_owned())
}

/// Walks a JPEG's segments up to its frame header, whose marker says how it is coded.
fn jpeg_coding(bytes: &[u8]) -> Option<&'static str> {
    let mut rest = bytes.get(2..)?;
    while let [0xff, marker, high, low, precision, ..] = *rest {
        match marker {
            0xc0..=0xc2 => return (precision == 12).then_some("a 12-bit JPEG"),
            0xc3 => return Some("a lossless JPEG"),
            0xc9..=0xcb => return Some("a JPEG with arithmetic coding"),
            _ => rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
        }
    }
    None
}
