//! Folders of frames, animated GIFs and names with a grid, which become flipbooks.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};
use sparkloom_core::model::{Flipbook, Look, Playback, Range, Texture};

use crate::driver::{DOTS, User};

fn look(file: &str, flipbook: Option<Flipbook>) -> Look {
    Look { texture: Texture::File(file.to_owned()), flipbook, ..Look::default() }
}

fn grid(columns: u32, rows: u32, cells: Option<u32>) -> Flipbook {
    Flipbook { columns, rows, cells, ..Flipbook::default() }
}

/// The red of each 8-pixel cell of a sheet, along its rows; `None` where it is clear.
fn reds(user: &User, file: &str) -> Vec<Option<u8>> {
    let sheet = image::open(user.file(file)).unwrap().into_rgba8();
    let corners = sheet.enumerate_pixels().filter(|(x, y, _)| x % 8 == 7 && y % 8 == 7);
    corners.map(|(.., Rgba([red, _, _, alpha]))| (*alpha > 0).then_some(*red)).collect()
}

fn gif(reds: impl Iterator<Item = u8>, milliseconds: u32) -> Vec<u8> {
    let (mut bytes, delay) = (Vec::new(), Delay::from_numer_denom_ms(milliseconds, 1));
    let frame = |red| Frame::from_parts(RgbaImage::from_pixel(8, 8, Rgba([red, 0, 0, 255])), 0, 0, delay);
    GifEncoder::new(&mut bytes).encode_frames(reds.map(frame)).unwrap();
    bytes
}

#[test]
fn a_folder_of_frames_is_packed_in_the_order_of_their_numbers_in_one_step() {
    let mut user = User::editing(DOTS);
    for number in 1..=11 {
        user.write_image(&format!("art/puff/Frame {number}.png"), 8, [number, 0, 0]);
    }
    user.write_image("art/puff/preview.png", 3, [0; 3]);
    user.write("art/puff/._Frame 1.png", "a resource fork");
    user.write("art/puff/Thumbs.db", "");
    user.drop_file("art/puff");
    assert_eq!(user.emitter(0).look, look("puff_4x3.png", Some(grid(4, 3, Some(11)))));
    assert_eq!(reds(&user, "puff_4x3.png"), (1..=11).map(Some).chain([None]).collect::<Vec<_>>());
    user.undo();
    assert_eq!(user.emitter(0).look, Look::default());

    // The same frames use the same sheet, and other frames never replace it.
    user.will_pick(Some("art/puff"));
    user.choose("Look texture", "Choose a folder of frames…");
    assert_eq!(user.emitter(0).look.texture, Texture::File("puff_4x3.png".to_owned()));
    user.write_image("art/puff/Frame 1.png", 8, [99, 0, 0]);
    user.drop_file("art/puff");
    assert_eq!(user.emitter(0).look.texture, Texture::File("puff-2_4x3.png".to_owned()));
    assert_eq!(["puff_4x3.png", "puff-2_4x3.png"].map(|file| reds(&user, file)[0]), [Some(1), Some(99)]);
}

#[test]
fn a_folder_with_effects_in_it_still_opens_as_a_project() {
    let mut user = User::editing(DOTS);
    user.write_image("game/spark1.png", 8, [1; 3]);
    user.write_image("game/spark2.png", 8, [2; 3]);
    user.write("game/sparks.json", DOTS);
    user.drop_file("game");
    assert!(user.sees("sparks"));
    assert_eq!(user.emitter(0).look, Look::default());
}

#[test]
fn an_animated_gif_is_packed_with_its_frame_rate_and_a_still_one_is_used_as_it_is() {
    let mut user = User::editing(DOTS);
    user.write("still.gif", gif(0..1, 40));
    user.drop_file("still.gif");
    assert_eq!(user.emitter(0).look, look("still.gif", None));
    for (milliseconds, fps) in [(40, 25.0), (0, 10.0)] {
        user.write("spin.gif", gif([10, 20, 30].into_iter(), milliseconds));
        user.drop_file("spin.gif");
        let flipbook = Flipbook { play: Playback::Rate, fps: Range::fixed(fps), ..grid(2, 2, Some(3)) };
        assert_eq!(user.emitter(0).look, look("spin_2x2.png", Some(flipbook)));
    }
    assert_eq!(reds(&user, "spin_2x2.png"), [Some(10), Some(20), Some(30), None]);
}

#[test]
fn a_name_with_a_grid_cuts_the_image_and_a_name_with_a_size_does_not() {
    let mut user = User::editing(DOTS);
    user.write_image("icon_64x64.png", 64, [0; 3]);
    user.write_image("puff_4x2.png", 64, [0; 3]);
    user.drop_file("icon_64x64.png").drop_file("puff_4x2.png");
    assert_eq!(user.emitter(0).look, look("puff_4x2.png", Some(grid(4, 2, None))));
    user.undo();
    assert_eq!(user.emitter(0).look, look("icon_64x64.png", None));
}

#[test]
fn frames_that_make_no_sheet_are_refused_with_the_reason() {
    let mut user = User::editing(DOTS);
    for (name, side) in [("uneven/1.png", 8), ("uneven/2.png", 9), ("broken/1.png", 8)] {
        user.write_image(name, side, [0; 3]);
    }
    for name in ["a1", "a2", "b1", "b2"] {
        user.write_image(&format!("mixed/{name}.png"), 8, [0; 3]);
    }
    user.write("broken/2.png", "");
    user.write("long.gif", gif(std::iter::repeat_n(0, 257), 20));
    let whole = gif(0..3, 20);
    user.write("cut.gif", &whole[..whole.len() - 8]);
    for (source, reason) in [
        ("uneven", "2.png is 9 × 9, but 1.png is 8 × 8"),
        ("mixed", "a1.png and b1.png begin different sequences"),
        ("broken", "2.png: the file is empty"),
        ("long.gif", "more than 256 frames"),
        ("cut.gif", "damaged or cut short"),
    ] {
        user.drop_file(source);
        assert!(user.sees(reason), "{reason}");
        user.press(egui::Key::Escape);
        assert_eq!(user.emitter(0).look, Look::default());
    }
}
