//! Palette files as people have them.

use std::fs;

use image::RgbaImage;
use sparkloom_core::model::Rgb;
use sparkloom_export::read_palette;

use crate::support::folder;

const COLORS: [Rgb; 2] = [Rgb([255, 100, 0]), Rgb([0, 16, 32])];

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Rgb>, String> {
    let folder = folder();
    let path = folder.path().join("palette");
    fs::write(&path, bytes).expect("the file can be written");
    read_palette(&path).map_err(|error| error.to_string())
}

fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).expect("it can be encoded");
    bytes.into_inner()
}

#[test]
fn every_form_gives_the_same_colours() {
    let gimp = "GIMP Palette\r\nName: Café\r\nColumns: 2\r\n#\r\n255 100   0\tFlame red\r\n  0  16  32\r\n";
    let utf16: Vec<u8> = "\u{feff}ff6400\r\n001020".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pixels = [[255, 100, 0, 255], [9, 9, 9, 0], [255, 100, 0, 255], [0, 16, 32, 255]];
    let picture = png(&RgbaImage::from_raw(2, 2, pixels.concat()).unwrap());
    let forms: [&[u8]; 6] = [
        b"ff6400\n001020\n",
        b"\xef\xbb\xbf; two\r#FF6400 \r\r0x001020,\rff6400",
        gimp.as_bytes(),
        b"GIMP Palette\nName: Caf\xe9\n255 100 0\n0 16 32",
        &utf16,
        &picture,
    ];
    for form in forms {
        assert_eq!(read(form).as_deref(), Ok(&COLORS[..]), "{}", String::from_utf8_lossy(form));
    }
}

#[test]
fn a_bad_palette_is_told_why() {
    let photo = png(&RgbaImage::from_fn(20, 20, |x, y| image::Rgba([x as u8, y as u8, 0, 255])));
    let cases: [(&[u8], _); 6] = [
        (b"ff6400\r\nff64\r\n", "line 2: \"ff64\" is not a colour"),
        (b"GIMP Palette\n255 300 0\n", "line 2: \"255 300 0\" is not three numbers"),
        (b"GIMP Palette\n# none\n", "no colours"),
        (b"", "no colours"),
        (&photo, "limit of 256"),
        (&photo[..60], "damaged"),
    ];
    for (bytes, cause) in cases {
        let message = read(bytes).unwrap_err();
        assert!(message.contains(cause) && message.contains("palette"), "{message}");
    }
}
