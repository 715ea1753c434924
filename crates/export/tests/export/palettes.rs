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
fn text_forms_leave_out_what_they_mark_as_transparent() {
    let forms = [
        "JASC-PAL\r\n0100\r\n2\r\n255 100 0\r\n0 16 32\r\n",
        "JASC-PAL\n0100\n3\n9 9 9 0\n255 100 0 255\n0 16 32 128\n",
        "GIMP Palette\nChannels: RGBA\n#\n9 9 9 0 Clear\n255 100 0 255 Flame\n0 16 32 255\n",
        "GIMP Palette\n255 100 0 0 is its name\n0 16 32\n",
        ";paint.net Palette File\r\n;Colors: 3\r\n00090909\r\nFFff6400\r\nFF001020\r\n",
        "#09090900\n#ff6400ff\n#001020ff\n",
    ];
    for form in forms {
        assert_eq!(read(form).as_deref(), Ok(&COLORS[..]), "{form}");
    }
}

#[test]
fn binary_forms_give_the_same_colours() {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let riff = b"RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0\xff\x64\0\0\0\x10\x20\x04".to_vec();
    // Three colours are used, and the first is transparent.
    let act = [&[9, 9, 9, 255, 100, 0, 0, 16, 32][..], &[7; 759], &words(&[3, 0])].concat();
    let swatches = COLORS.map(|Rgb(color)| color.map(|channel| u16::from(channel) * 257));
    let aco = |version: u16, name: &[u16]| {
        let records = swatches.map(|color| [&[0][..], &color, &[0], name].concat());
        words(&[&[version, 2][..], &records.concat()].concat())
    };
    let block = |Rgb(color): Rgb| {
        let channels = color.map(|channel| (f32::from(channel) / 255.0).to_be_bytes());
        [&words(&[1, 0, 24, 2, 65, 0])[..], b"RGB ", &channels.concat(), &[0, 2]].concat()
    };
    let group = words(&[0xc001, 0, 4, 1, 0]);
    let ase = [&b"ASEF"[..], &words(&[1, 0, 0, 3]), &group, &COLORS.map(block).concat()].concat();
    // An indexed sprite, whose entry 0 is transparent.
    let mut header = [0; 128];
    (header[4], header[5], header[12]) = (0xe0, 0xa5, 8);
    let entries = [0, 0, 9, 9, 9, 255, 0, 0, 255, 100, 0, 255, 0, 0, 0, 16, 32, 255];
    let chunk =
        [&[44, 0, 0, 0, 0x19, 0x20, 3, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0][..], &[0; 8], &entries].concat();
    let aseprite = [&header[..], &[60, 0, 0, 0, 0xfa, 0xf1, 1], &[0; 9], &chunk].concat();
    let named = aco(2, &[0, 2, 65, 0]);
    let forms = [riff, act, aco(1, &[]), [aco(1, &[]), named.clone()].concat(), named, ase, aseprite];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(read(form).as_deref(), Ok(&COLORS[..]), "form {index}");
        // A file that is cut short is refused, unless all of its colours are still there.
        for colors in (0..form.len()).filter_map(|length| read(&form[..length]).ok()) {
            assert!(colors == COLORS || form.len() > 768, "form {index}");
        }
    }
}

#[test]
fn a_bad_palette_is_told_why() {
    let photo = png(&RgbaImage::from_fn(20, 20, |x, y| image::Rgba([x as u8, y as u8, 0, 255])));
    let cases: [(&[u8], _); 7] = [
        (b"JASC-PAL\n0100\n3\n1 2 3\n", "it has 1 of its 3 colours"),
        (b"ff6400\r\nff64\r\n", "line 2: \"ff64\" is not a colour"),
        (b"GIMP Palette\n255 300 0\n", "line 2: \"255 300 0\" is not three numbers"),
        (b"GIMP Palette\n# none\n", "no colours"),
        (b"", "no colours"),
        (&photo, "limit of 256"),
        (&photo[..60], "damaged"),
    ];
    for (bytes, cause) in cases {
        let message = read(bytes).unwrap_err();
        assert!(message.contains(cause) && message.contains("JASC or RIFF .pal"), "{message}");
    }
}
