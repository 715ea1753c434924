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
use crate::pixels::{Finish, shrink};
use crate::progress::Watcher;
use crate::sheet::layout::Layout;
use crate::sheet::{self, kept_part};
use crate::{Framing, Report, Target, apng, engine, gif_file};

/// The most memory that a preview's frames take. Beyond it they are kept smaller.
const MAX_BYTES: f64 = (64 << 20) as f64;
/// The same for their width and height.
const LONGEST_SIDE: u32 = 1024;

/// Premultiplied sRGB pixels.
pub type Frame = RgbaImage;

/// A bake's result, held in memory to be played.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preview {
    /// Each frame as a game would show it, premultiplied. Those of a very large bake are shrunk.
    pub frames: Vec<Frame>,
    /// What the export would report at scale 1, but for its files.
    pub report: Report,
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
            report.losses = engine::losses(effect, images, engine)?.losses().to_vec();
        }
        if !target.bakes(&effect.export) {
            return Ok(Self { frames: Vec::new(), report });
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
        let (finish, mut frames, mut sizes) = (Finish::new(&settings), Vec::new(), Vec::new());
        let mut measures = bake.run(1.0, watcher, |_, layers| {
            let part = kept_part(&layers, &settings.sheet);
            sizes.push([part.width, part.height]);
            frames.push(shrink(finish.flatten(&layers), reduction));
            Ok(())
        })?;
        if !matches!(target, Target::Frames | Target::Gif | Target::Apng) {
            let layout = Layout::new(&sizes, &settings.sheet)?;
            measures.texture_bytes = 4 * layout.area() * bake.finish.layers().len() as u64;
            if target == Target::Sheet {
                sheet::warn_of_pages(layout.page_sizes.len(), &mut report);
            }
        }
        bake.report(measures, &mut report);
        Ok(Self { frames, report })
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
