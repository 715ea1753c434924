//! A page's JSON, in TexturePacker's hash layout, with the additions that Phaser, PixiJS and Aseprite know.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Sheet;
use crate::bake::cues::BakedCue;
use crate::pixels::{Layer, Rect};

#[derive(Serialize)]
struct Page<'a> {
    frames: BTreeMap<&'a str, Frame>,
    /// Every frame of every page, in order; on the first page only.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    animations: BTreeMap<&'a str, Vec<&'a str>>,
    meta: Meta<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_field_names, reason = "the layout names its fields")]
struct Frame {
    frame: Rect,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Rect,
    source_size: Size,
    /// In whole milliseconds that add up to the bake's length.
    duration: u32,
    pivot: Point,
    /// PixiJS's name for the pivot.
    anchor: Point,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Meta<'a> {
    app: &'static str,
    version: &'static str,
    image: &'a str,
    format: &'static str,
    size: Size,
    scale: String,
    fps: f64,
    r#loop: bool,
    blend: &'static str,
    premultiplied_alpha: bool,
    pixels_per_unit: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    distortion_range: Option<u32>,
    /// On the first page only.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cues: &'a [BakedCue],
    #[serde(rename = "related_multi_packs", skip_serializing_if = "Vec::is_empty")]
    further_pages: Vec<&'a str>,
}

#[derive(Serialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Serialize, Clone, Copy)]
struct Point {
    x: f32,
    y: f32,
}

/// The JSON for one layer of one page.
pub(super) fn to_json(sheet: &Sheet, page: usize, layer: usize) -> String {
    let size = |[w, h]: [u32; 2]| Size { w, h };
    let [x, y] = sheet.framing.pivot().map(|share| ((share * 1e6).round() / 1e6) as f32);
    let names: Vec<_> = (0..sheet.cells.len()).map(|index| sheet.frame_name(layer, index)).collect();
    let cells = sheet.cells.iter().enumerate().filter(|(_, cell)| cell.page == page);
    let frames = cells.map(|(index, cell)| {
        let frame = Frame {
            frame: cell.rect,
            rotated: false,
            trimmed: [cell.rect.width, cell.rect.height] != sheet.framing.size,
            sprite_source_size: Rect { x: cell.offset[0], y: cell.offset[1], ..cell.rect },
            source_size: size(sheet.framing.size),
            duration: sheet.timeline.delay(index, 1000.0),
            pivot: Point { x, y },
            anchor: Point { x, y },
        };
        (names[index].as_str(), frame)
    });
    let (kind, animation) = (sheet.layers[layer], sheet.animation_name(layer));
    let further = sheet.pages.iter().skip(1).filter(|_| page == 0);
    let data = Page {
        frames: frames.collect(),
        animations: (page == 0)
            .then(|| (&*animation, names.iter().map(String::as_str).collect()))
            .into_iter()
            .collect(),
        meta: Meta {
            app: "Sparkloom",
            version: env!("CARGO_PKG_VERSION"),
            image: &sheet.pages[page].files[layer].image,
            format: "RGBA8888",
            size: size(sheet.pages[page].size),
            scale: sheet.scale.to_string(),
            fps: sheet.timeline.fps,
            r#loop: sheet.timeline.loops,
            blend: if kind == Layer::Added { "add" } else { "normal" },
            premultiplied_alpha: kind == Layer::Premultiplied,
            pixels_per_unit: sheet.framing.pixels_per_unit() as f32,
            distortion_range: sheet.distortion_range.filter(|_| kind == Layer::Offsets),
            cues: if page == 0 { &sheet.cues } else { &[] },
            further_pages: further.map(|page| page.files[layer].data.as_str()).collect(),
        },
    };
    serde_json::to_string_pretty(&data).expect("every key is text") + "\n"
}
