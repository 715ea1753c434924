//! Sheets, cut up again by their JSON as an engine would.

use image::{GenericImage, GenericImageView, RgbaImage};
use serde_json::{Value, json};
use sparkloom_export::Target;

use crate::support::{Output, export, mentions, refusal, square, torch, visible};

fn rect(value: &Value) -> [u32; 4] {
    ["x", "y", "w", "h"].map(|key| value[key].as_u64().unwrap_or(0) as u32)
}

/// The first page's data, and that of those that it names.
fn pages(output: &Output, first: &str) -> Vec<Value> {
    let first = output.json(first);
    let further = first["meta"]["related_multi_packs"].as_array().cloned().unwrap_or_default();
    [first]
        .into_iter()
        .chain(further.iter().filter_map(Value::as_str).map(|name| output.json(name)))
        .collect()
}

fn cut_up(output: &Output, stem: &str) -> Vec<RgbaImage> {
    let pages = pages(output, &format!("{stem}.sheet.json"));
    let names = pages[0]["animations"][stem].as_array().expect("the first page lists the frames");
    let frames = names.iter().filter_map(Value::as_str).map(|name| {
        let page = pages.iter().find(|page| page["frames"][name].is_object()).expect("a page has the frame");
        let picture = output.picture(page["meta"]["image"].as_str().expect("the page names its image"));
        assert_eq!(rect(&page["meta"]["size"])[2..], [picture.width(), picture.height()]);
        let [[x, y, w, h], [left, top, ..], [.., width, height]] =
            ["frame", "spriteSourceSize", "sourceSize"].map(|key| rect(&page["frames"][name][key]));
        let mut frame = RgbaImage::new(width, height);
        frame.copy_from(&*picture.view(x, y, w, h), left, top).expect("the part lies within the frame");
        visible(frame)
    });
    frames.collect()
}

#[test]
fn every_layout_gives_back_the_frames() {
    let settings = json!({ "width": 20, "height": 30, "frames": 7, "start": 0, "fps": 8, "alpha": "split" });
    let frames = export(&torch(&settings), Target::Frames);
    for (sheet, page_count) in [
        (json!({}), 1),
        (json!({ "columns": 3, "padding": 3, "extrude": 2, "power_of_two": true }), 1),
        (json!({ "max_page": 60 }), 2),
        (json!({ "layout": "packed" }), 1),
        (json!({ "layout": "packed", "max_page": 34, "extrude": 1, "padding": 1 }), 0),
    ] {
        let mut settings = settings.clone();
        settings["sheet"] = sheet.clone();
        let output = export(&torch(&settings), Target::Sheet);
        for stem in ["fx", "fx.add"] {
            assert!(
                cut_up(&output, stem).into_iter().eq(frames.frames(stem).into_iter().map(visible)),
                "{sheet}"
            );
        }
        let sizes: Vec<_> =
            pages(&output, "fx.sheet.json").iter().map(|page| rect(&page["meta"]["size"])).collect();
        assert!(
            if page_count == 0 { sizes.len() > 2 } else { sizes.len() == page_count },
            "{sheet}: {sizes:?}"
        );
        let most = sheet["max_page"].as_u64().unwrap_or(4096) as u32;
        let sides = || sizes.iter().flat_map(|size| &size[2..]);
        assert!(
            sides().all(|&side| side <= most && (sheet["power_of_two"] != true || side.is_power_of_two()))
        );
        let bytes: u32 = sizes.iter().map(|[.., w, h]| w * h * 4 * 2).sum();
        assert_eq!(output.report.bakes[0].texture_bytes, u64::from(bytes));
    }
}

#[test]
fn a_grid_runs_in_rows_with_its_padding_and_extrusion() {
    let sheet = json!({ "columns": 2, "padding": 3, "extrude": 2 });
    let view = json!({ "width": 4, "height": 4 });
    let output =
        export(&square(&json!({ "frames": 3, "fps": 240, "view": view, "sheet": sheet })), Target::Sheet);
    let (data, page) = (output.json("fx.sheet.json"), output.picture("fx.sheet.png"));
    let rects: Vec<_> =
        data["frames"].as_object().unwrap().values().map(|frame| rect(&frame["frame"])).collect();
    assert_eq!(rects, [[2, 2, 4, 4], [13, 2, 4, 4], [2, 13, 4, 4]]);
    // The square fills each frame, so it fills the extrusion too.
    let solid = |along: &dyn Fn(u32) -> (u32, u32)| (0..19).filter(|&i| page[along(i)][3] == 255).count();
    assert_eq!((page.dimensions(), solid(&|x| (x, 0)), solid(&|y| (0, y))), ((19, 19), 16, 16));
}

#[test]
fn packing_trims_each_frame_and_keeps_frames_apart() {
    let output =
        export(&square(&json!({ "fps": 10, "frames": 6, "sheet": { "layout": "packed" } })), Target::Sheet);
    let data = output.json("fx.sheet.json");
    let frames: Vec<_> = data["frames"].as_object().unwrap().values().collect();
    let rects: Vec<_> = frames.iter().map(|frame| rect(&frame["frame"])).collect();
    assert!(frames.iter().all(|frame| frame["trimmed"] == true));
    assert!(rects[..5].iter().all(|rect| rect[2..] == [8, 8]) && rects[5][2..] == [1, 1], "{rects:?}");
    for (index, a) in rects.iter().enumerate() {
        let apart = |b: &[u32; 4]| (0..2).any(|i| a[i] + a[i + 2] + 2 <= b[i] || b[i] + b[i + 2] + 2 <= a[i]);
        assert!(rects[..index].iter().all(apart), "{rects:?}");
    }
}

#[test]
fn the_data_has_durations_that_add_up_and_the_pivot() {
    let view = json!({ "x": 10, "y": 4, "width": 40, "height": 16 });
    let settings = json!({ "view": view, "scales": [2], "alpha": "premultiplied" });
    let data = export(&square(&settings), Target::Sheet).json("fx@2x.sheet.json");
    let frames = data["frames"].as_object().unwrap();
    assert_eq!(
        (frames.len(), frames.values().filter_map(|frame| frame["duration"].as_u64()).sum::<u64>()),
        (15, 500)
    );
    assert_eq!(frames["fx_0000"]["pivot"], json!({ "x": 0.25, "y": 0.75 }));
    let meta = ["scale", "fps", "loop", "premultipliedAlpha", "pixelsPerUnit"].map(|key| &data["meta"][key]);
    assert_eq!(json!(meta), json!(["2", 30.0, false, true, 2.0]));
}

#[test]
fn a_frame_larger_than_a_page_is_refused() {
    let effect = square(&json!({ "width": 64, "height": 64, "sheet": { "max_page": 64, "extrude": 1 } }));
    assert!(refusal(&effect, Target::Sheet).contains("max_page"));
}

#[test]
fn a_sheet_of_several_pages_says_how_to_play_them_all() {
    let warns = |max_page: u32| {
        let settings = json!({ "width": 40, "height": 40, "frames": 3, "sheet": { "max_page": max_page } });
        let report = export(&square(&settings), Target::Sheet).report;
        [
            mentions(&report.warnings, "must play them all"),
            mentions(&report.notes, "AnimatedSprite.fromFrames"),
        ]
    };
    assert_eq!([64, 256].map(warns), [[true; 2], [false; 2]]);
}
