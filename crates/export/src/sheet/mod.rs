//! The `sheet` target: frames on pages, with JSON that says where.

mod cache;
mod data;
pub(crate) mod layout;
pub(crate) mod sprite_frames;

use image::RgbaImage;
use sparkloom_core::model::{SheetLayout, SheetSettings};

use crate::bake::Bake;
use crate::bake::cues::BakedCue;
use crate::error::{Result, writing};
use crate::pixels::{Layer, Rect, bleed, visible_rect};
use crate::png_file;
use crate::progress::{Stage, tell};
use crate::run::Run;
use crate::{Framing, Report, Timeline};
use cache::FrameCache;
use layout::Layout;

/// One scale of a bake, as it was laid out.
pub(crate) struct Sheet {
    /// What its files' names begin with.
    stem: String,
    pub(crate) scale: f64,
    pub(crate) framing: Framing,
    pub(crate) timeline: Timeline,
    /// The layers share one layout.
    pub(crate) layers: &'static [Layer],
    /// As [`Measures::distortion_range`](crate::Measures::distortion_range).
    distortion_range: Option<u32>,
    cues: Vec<BakedCue>,
    pub(crate) pages: Vec<Page>,
    /// One for each frame, in order.
    pub(crate) cells: Vec<Cell>,
}

pub(crate) struct Page {
    pub(crate) size: [u32; 2],
    /// One for each layer.
    pub(crate) files: Vec<PageFiles>,
}

/// Names relative to the output folder.
pub(crate) struct PageFiles {
    pub(crate) image: String,
    pub(crate) data: String,
}

pub(crate) struct Cell {
    pub(crate) page: usize,
    /// Where on the page it is.
    pub(crate) rect: Rect,
    /// Where in the untrimmed frame its top left corner is.
    pub(crate) offset: [u32; 2],
}

impl Sheet {
    /// What the JSON calls a layer's animation. It is the same at every scale.
    pub(crate) fn animation_name(&self, layer: usize) -> String {
        png_file::stem(&self.stem, 1.0, self.layers[layer])
    }

    /// What the JSON calls a frame.
    pub(crate) fn frame_name(&self, layer: usize, index: usize) -> String {
        format!("{}_{index:04}", self.animation_name(layer))
    }

    fn page_files(&self, layer: Layer, page: usize) -> PageFiles {
        let number = if page == 0 { String::new() } else { format!("-{}", page + 1) };
        let stem = format!("{}.sheet{number}", png_file::stem(&self.stem, self.scale, layer));
        PageFiles { image: format!("{stem}.png"), data: format!("{stem}.json") }
    }
}

/// Stages a sheet for each of a bake's scales.
pub(crate) fn write(run: &mut Run<'_>, mut bake: Bake, stem: &str) -> Result<Vec<Sheet>> {
    bake.scales().into_iter().map(|scale| write_scale(run, &mut bake, scale, stem.to_owned())).collect()
}

/// An engine's loader builds an animation from one page, and plays the rest of it as gaps.
pub(crate) fn warn_of_pages(pages: usize, report: &mut Report) {
    if pages > 1 {
        report.warn(format!(
            "the sheet has {pages} pages, and a game must play them all. A larger \"max_page\" or a smaller frame \
             may give one page"
        ));
        report.note(
            "to play every page in PixiJS, use AnimatedSprite.fromFrames(sheet.data.animations[NAME]), not \
             sheet.animations. In Phaser, load each page as an atlas"
                .to_owned(),
        );
    }
}

/// The part of a frame that goes on the page.
pub(crate) fn kept_part(layers: &[RgbaImage], settings: &SheetSettings) -> Rect {
    if settings.layout == SheetLayout::Grid {
        return Rect { x: 0, y: 0, width: layers[0].width(), height: layers[0].height() };
    }
    let visible = layers.iter().filter_map(|layer| visible_rect(layer, 1)).reduce(Rect::union);
    // Engines reject a frame with no area.
    visible.unwrap_or(Rect { x: 0, y: 0, width: 1, height: 1 })
}

fn write_scale(run: &mut Run<'_>, bake: &mut Bake, scale: f64, stem: String) -> Result<Sheet> {
    let settings = &bake.settings().sheet.clone();
    let (framing, timeline, layers) = (bake.framing.scaled(scale), bake.timeline, bake.finish.layers());
    if settings.layout == SheetLayout::Grid {
        // A frame too large for its page is known before any is drawn.
        Layout::new(&[framing.size], settings)?;
    }
    let mut sheet = Sheet {
        stem,
        scale,
        framing,
        timeline,
        layers,
        distortion_range: None,
        cues: bake.cues.clone(),
        pages: vec![],
        cells: vec![],
    };
    let first_page = run.files.destination(&sheet.page_files(layers[0], 0).image);
    let failed = writing(&first_page);
    let (mut cache, mut parts) = (FrameCache::new(run.files.scratch().map_err(&failed)?), Vec::new());
    let mut measures = bake.run(scale, run.watcher, |_, pictures| {
        let part = kept_part(&pictures, settings);
        parts.push(part);
        pictures.iter().try_for_each(|picture| cache.push(picture, part)).map_err(&failed)
    })?;
    sheet.distortion_range = measures.distortion_range;
    let layout =
        Layout::new(&parts.iter().map(|part| [part.width, part.height]).collect::<Vec<_>>(), settings)?;
    for (part, &(page, [x, y])) in parts.iter().zip(&layout.places) {
        sheet.cells.push(Cell { page, rect: Rect { x, y, ..*part }, offset: [part.x, part.y] });
    }
    for (page, &size) in layout.page_sizes.iter().enumerate() {
        let files = layers.iter().map(|&layer| sheet.page_files(layer, page)).collect();
        sheet.pages.push(Page { size, files });
    }
    for (number, page) in sheet.pages.iter().enumerate() {
        for (layer, files) in page.files.iter().enumerate() {
            tell(run.watcher, Stage::Writing, number as f64 / sheet.pages.len() as f64)?;
            let mut picture = RgbaImage::new(page.size[0], page.size[1]);
            for (index, cell) in sheet.cells.iter().enumerate().filter(|(_, cell)| cell.page == number) {
                let frame = cache.get(index * layers.len() + layer).map_err(&failed)?;
                paste(&mut picture, &frame, cell.rect, settings.extrude);
            }
            if bake.finish.bleeds(layers[layer]) {
                bleed(&mut picture);
            }
            png_file::stage(&mut run.files, &files.image, &picture)?;
            run.files.write(&files.data, data::to_json(&sheet, number, layer).as_bytes())?;
        }
    }
    run.warn_of_leftovers(&sheet.page_files(layers[0], sheet.pages.len()).image);
    measures.texture_bytes = 4 * layout.area() * layers.len() as u64;
    bake.report(measures, &mut run.report);
    Ok(sheet)
}

/// Copies a frame to a page, with its edge pixels repeated `extrude` times round it.
fn paste(page: &mut RgbaImage, frame: &RgbaImage, rect: Rect, extrude: u32) {
    let [page_width, width, extrude] = [page.width(), rect.width, extrude].map(|length| length as usize);
    let (page, frame) = (page.as_chunks_mut::<4>().0, frame.as_chunks::<4>().0);
    let (top, left, last_row) =
        (rect.y as usize - extrude, rect.x as usize - extrude, rect.height as usize - 1);
    for y in 0..=last_row + 2 * extrude {
        let from = &frame[y.saturating_sub(extrude).min(last_row) * width..][..width];
        let to = &mut page[(top + y) * page_width + left..][..width + 2 * extrude];
        to[..extrude].fill(from[0]);
        to[extrude..][..width].copy_from_slice(from);
        to[extrude + width..].fill(from[width - 1]);
    }
}
