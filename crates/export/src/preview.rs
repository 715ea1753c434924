//! What an export would look like, without writing it.

use image::RgbaImage;
use sparkloom_core::assets::Assets;
use sparkloom_core::model::ExportSettings;
use sparkloom_core::resolve::resolve;
use sparkloom_core::{Backend, DrawList, Effect, Images};
use sparkloom_render::Gpu;

use crate::bake::Bake;
use crate::bake::renderer::FrameRenderer;
use crate::error::Result;
use crate::pixels::{Finish, Rect, shrink};
use crate::progress::Watcher;
use crate::sheet::layout::Layout;
use crate::sheet::{self, kept_part};
use crate::{Framing, Report, Target, apng, engine, gif_file, recording};

/// The most memory that a preview's frames take. Beyond it they are kept smaller.
const MAX_BYTES: f64 = (64 << 20) as f64;
/// The same for their width and height.
const LONGEST_SIDE: u32 = 1024;
const LONGEST_PAGE_SIDE: u32 = 4096;

/// Premultiplied sRGB pixels.
pub type Frame = RgbaImage;

/// A bake's result, held in memory to be played.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preview {
    /// Each frame as a game would show it, premultiplied. Those of a very large bake are shrunk.
    pub frames: Vec<Frame>,
    /// The sheet, if the target has one.
    pub pages: Vec<PagePreview>,
    /// What the export would report at scale 1, but for its files.
    pub report: Report,
}

/// One page of a sheet.
#[derive(Debug)]
#[non_exhaustive]
pub struct PagePreview {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// Its layers as a game would draw them, premultiplied. That of a very large page is shrunk.
    pub picture: Frame,
    /// The index of each frame on it, with that frame's x, y, width and height.
    pub cells: Vec<(usize, [u32; 4])>,
}

impl PagePreview {
    /// `parts` are what is kept of each frame, and `frames` have been shrunk by `reduction`.
    fn new(layout: &Layout, page: usize, parts: &[Rect], frames: &[Frame], reduction: u32) -> Self {
        let size = layout.page_sizes[page];
        let step = reduction.max(size[0].max(size[1]).div_ceil(LONGEST_PAGE_SIDE));
        let (mut picture, mut cells) =
            (Frame::new(size[0].div_ceil(step), size[1].div_ceil(step)), Vec::new());
        for (index, (&(_, [left, top]), part)) in
            layout.places.iter().zip(parts).enumerate().filter(|(_, (place, _))| place.0 == page)
        {
            cells.push((index, [left, top, part.width, part.height]));
            let steps = |length: u32| (0..length).step_by(step as usize);
            for (x, y) in steps(part.height).flat_map(|y| steps(part.width).map(move |x| (x, y))) {
                if let Some(pixel) =
                    frames[index].get_pixel_checked((part.x + x) / reduction, (part.y + y) / reduction)
                {
                    picture.put_pixel((left + x) / step, (top + y) / step, *pixel);
                }
            }
        }
        Self { size, picture, cells }
    }
}

impl Preview {
    /// Bakes an effect as `target` would. A target that does not bake has no frames.
    pub fn new(
        gpu: &Gpu,
        effect: &Effect,
        images: &Images,
        target: Target,
        watcher: &mut Watcher<'_>,
    ) -> Result<Self> {
        let resolved = resolve(effect, &Assets::from_images(effect, images), Backend::Cpu)?;
        let (effect, images, mut report) = (resolved.effect(), resolved.images(), Report::default());
        if let Some(engine) = target.engine() {
            report.set_losses(&engine::losses(effect, images, engine)?, engine);
        }
        if target.records(&effect.export) {
            // For its size, which is known only once it has been made.
            recording::record(effect, images, "effect", &mut report, watcher)?;
        }
        if !target.bakes(&effect.export) {
            return Ok(Self { frames: Vec::new(), pages: Vec::new(), report });
        }
        let export = match target {
            Target::Gif => gif_file::possible_settings(&effect.export, &mut report),
            Target::Apng => apng::possible_settings(&effect.export, &mut report),
            _ => effect.export.clone(),
        };
        let mut bake = match target.engine() {
            Some(_) => engine::bake(gpu, effect, images, &mut report, watcher)?,
            None => Bake::new(gpu, &Effect { export, ..effect.clone() }, images, watcher)?,
        };
        let settings = bake.settings().clone();
        if target == Target::Gif {
            gif_file::restrict_colors(&mut bake, watcher)?;
        }
        let [width, height] = bake.framing.size;
        let bytes = 4.0 * f64::from(width) * f64::from(height) * f64::from(bake.timeline.frames);
        let for_memory = (bytes / MAX_BYTES).sqrt().ceil() as u32;
        let reduction = for_memory.max(width.max(height).div_ceil(LONGEST_SIDE)).min(width.min(height));
        let (finish, mut frames, mut parts) = (Finish::new(&settings), Vec::new(), Vec::new());
        let mut measures = bake.run(1.0, watcher, |_, layers| {
            parts.push(kept_part(&layers, &settings.sheet));
            frames.push(shrink(finish.flatten(&layers), reduction));
            Ok(())
        })?;
        let mut pages = Vec::new();
        if !matches!(target, Target::Frames | Target::Gif | Target::Apng) {
            let sizes: Vec<_> = parts.iter().map(|part| [part.width, part.height]).collect();
            let layout = Layout::new(&sizes, &settings.sheet)?;
            pages.extend(
                (0..layout.page_sizes.len())
                    .map(|page| PagePreview::new(&layout, page, &parts, &frames, reduction)),
            );
            measures.texture_bytes = 4 * layout.area() * bake.finish.layers().len() as u64;
            if target == Target::Sheet {
                sheet::warn_of_pages(layout.page_sizes.len(), &mut report);
            }
        }
        bake.report(measures, &mut report);
        Ok(Self { frames, pages, report })
    }
}

/// Shows any moment of a playing effect as a bake would, at once: for previewing pixel art live.
pub struct LivePreview {
    renderer: FrameRenderer,
    finish: Finish,
    /// What `finish` was made from.
    settings: ExportSettings,
}

impl LivePreview {
    /// One that draws on this GPU.
    pub fn new(gpu: &Gpu) -> Self {
        let settings = ExportSettings::default();
        Self {
            renderer: FrameRenderer::new(gpu, &Effect::default()),
            finish: Finish::new(&settings),
            settings,
        }
    }

    /// A draw list of this effect as a frame of its bake, premultiplied. The list is culled and sorted.
    pub fn show(&mut self, effect: &Effect, list: &mut DrawList, framing: &Framing) -> Result<Frame> {
        if self.settings != effect.export {
            (self.settings, self.finish) = (effect.export.clone(), Finish::new(&effect.export));
        }
        self.renderer.effect.clone_from(effect);
        let background = self.settings.background.filter(|_| self.settings.pixel_art.is_none());
        let drawn = self.renderer.render(list, framing, self.settings.supersample, background)?;
        Ok(self.finish.shown(&drawn))
    }
}
