//! GIF and APNG, decoded again.

use std::io::Cursor;

use image::RgbaImage;
use serde_json::json;
use sparkloom_export::Target;

use crate::support::{export, mentions, square, torch, visible};

/// Each frame with its delay in hundredths of a second.
fn read_gif(bytes: &[u8]) -> Vec<(RgbaImage, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(bytes).expect("it is a GIF").into_iter().map(|frame| {
        let frame = frame.expect("every frame is whole");
        let picture = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into());
        (picture.expect("it has all its pixels"), frame.delay)
    });
    frames.collect()
}

#[test]
fn gif_delays_add_up_and_none_is_too_short_for_a_browser() {
    for (fps, frames, written, hundredths) in
        [(30, 30, 30, 100), (24, 12, 12, 50), (60, 30, 25, 50), (7, 14, 14, 200)]
    {
        let view = json!({ "width": 8, "height": 8 });
        let output = export(&square(&json!({ "fps": fps, "frames": frames, "view": view })), Target::Gif);
        let delays: Vec<_> = read_gif(&output.bytes("fx.gif")).into_iter().map(|(_, delay)| delay).collect();
        assert_eq!((delays.len(), delays.iter().sum::<u16>()), (written, hundredths), "at {fps} fps");
        assert!(delays.iter().all(|&delay| delay >= 2));
        assert_eq!(mentions(&output.report.notes, "50 fps"), fps > 50);
    }
}

#[test]
fn a_gif_on_a_background_is_close_to_the_frames_and_keeps_the_background_exact() {
    let effect = torch(&json!({ "frames": 4, "background": "#123456" }));
    let (gif, exact) = (export(&effect, Target::Gif), export(&effect, Target::Frames));
    for ((frame, _), exact) in read_gif(&gif.bytes("fx.gif")).iter().zip(exact.frames("fx")) {
        assert_eq!(frame[(0, 0)].0, [0x12, 0x34, 0x56, 255]);
        let error = frame.iter().zip(exact.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>();
        assert!(error / f64::from(frame.width() * frame.height() * 3) < 1.0);
    }
}

#[test]
fn a_transparent_gif_is_as_opaque_as_the_frames_on_average() {
    let effect = torch(&json!({ "frames": 2 }));
    let opacity = |picture: &RgbaImage| picture.pixels().map(|pixel| f64::from(pixel[3])).sum::<f64>();
    let gif = opacity(&read_gif(&export(&effect, Target::Gif).bytes("fx.gif"))[0].0);
    let exact = opacity(&export(&effect, Target::Frames).frames("fx")[0]);
    assert!((gif / exact - 1.0).abs() < 0.1, "{gif} against {exact}");
}

#[test]
fn a_pixel_art_gif_is_exactly_its_frames() {
    for palette in [json!([]), json!(["#000000", "#ff0000", "#ffa000", "#ffffff"])] {
        let effect =
            torch(&json!({ "width": 12, "height": 16, "frames": 2, "pixel_art": { "palette": palette } }));
        let gif = read_gif(&export(&effect, Target::Gif).bytes("fx.gif"));
        let frames: Vec<_> = gif.into_iter().map(|(frame, _)| visible(frame)).collect();
        assert!(frames == export(&effect, Target::Frames).frames("fx"));
    }
}

#[test]
fn an_apng_holds_every_frame_without_loss() {
    let effect = torch(&json!({ "frames": 3, "fps": 24 }));
    let bytes = export(&effect, Target::Apng).bytes("fx.apng");
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    assert_eq!((control.num_frames, control.num_plays), (3, 0));
    for exact in export(&effect, Target::Frames).frames("fx") {
        let mut frame = RgbaImage::new(exact.width(), exact.height());
        reader.next_frame(&mut frame).unwrap();
        let control = reader.info().frame_control.unwrap();
        assert_eq!(u32::from(control.delay_num) * 24, u32::from(control.delay_den));
        assert!(frame == visible(exact));
    }
}

#[test]
fn snapping_a_loop_makes_no_gif_delay_too_short() {
    let output = export(&torch(&json!({ "loop": true, "frames": 7, "fps": 50, "width": 8 })), Target::Gif);
    let delays: Vec<_> = read_gif(&output.bytes("fx.gif")).into_iter().map(|(_, delay)| delay).collect();
    assert_eq!((delays.iter().min(), delays.iter().sum::<u16>()), (Some(&2), 15));
}

#[test]
fn an_apng_has_no_delay_that_browsers_would_lengthen() {
    for is_loop in [false, true] {
        let output =
            export(&torch(&json!({ "loop": is_loop, "frames": 12, "fps": 120, "width": 8 })), Target::Apng);
        let mut reader = png::Decoder::new(Cursor::new(output.bytes("fx.apng"))).read_info().unwrap();
        let (mut frame, mut total) = (vec![0; reader.output_buffer_size().unwrap()], 0.0);
        while reader.next_frame(&mut frame).is_ok() {
            let control = reader.info().frame_control.unwrap();
            let seconds = f64::from(control.delay_num) / f64::from(control.delay_den);
            assert!(seconds >= 0.011, "{seconds}");
            total += seconds;
        }
        assert!((total - 0.1).abs() < 0.002, "{total}");
        assert!(output.report.notes.iter().any(|note| note.contains("faster than 90 fps")));
    }
}
