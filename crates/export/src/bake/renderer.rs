//! Takes pictures of draw lists.

use image::RgbaImage;
use sparkloom_core::model::Rgb;
use sparkloom_core::{DrawList, Effect, limits};
use sparkloom_render::{Canvas, Gpu, Scene};

use crate::Framing;
use crate::error::{ExportError, Result};
use crate::pixels::shrink;

/// A canvas, with the effect whose light settings it draws by.
pub(crate) struct FrameRenderer {
    canvas: Canvas,
    pub(crate) effect: Effect,
}

impl FrameRenderer {
    pub(crate) fn new(gpu: &Gpu, effect: &Effect) -> Self {
        Self { canvas: Canvas::new(gpu), effect: effect.clone() }
    }

    /// A premultiplied picture, each pixel the average of `supersample` × `supersample`.
    pub(crate) fn render(
        &mut self,
        list: &mut DrawList,
        framing: &Framing,
        supersample: u32,
        background: Option<Rgb>,
    ) -> Result<RgbaImage> {
        self.draw(list, framing, supersample, |scene| scene.background = background)
    }

    /// A premultiplied picture of how far distortion shifts each pixel, as a share of `range` pixels.
    pub(crate) fn render_offsets(
        &mut self,
        list: &mut DrawList,
        framing: &Framing,
        range: u32,
    ) -> Result<RgbaImage> {
        self.draw(list, framing, 1, |scene| scene.offsets = Some(range))
    }

    fn draw(
        &mut self,
        list: &mut DrawList,
        framing: &Framing,
        supersample: u32,
        adjust: impl FnOnce(&mut Scene),
    ) -> Result<RgbaImage> {
        let size = framing.size.map(|side| side * supersample);
        check_size(size)?;
        let mut scene = Scene::new(&self.effect, size, framing.camera);
        adjust(&mut scene);
        self.canvas.draw(list, &scene)?;
        let picture = self.canvas.read()?;
        let picture = RgbaImage::from_raw(picture.width, picture.height, picture.rgba);
        Ok(shrink(picture.expect("a picture has four bytes for each pixel"), supersample))
    }
}

pub(super) fn check_size([width, height]: [u32; 2]) -> Result<()> {
    let side = limits::IMAGE_SIDE;
    if width.max(height) <= side {
        return Ok(());
    }
    Err(ExportError::Refused(format!(
        "with its scale and supersampling a frame is {width} × {height}; the limit is {side} × {side}"
    )))
}
