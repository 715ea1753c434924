//! A draw list's styles as a table that the shaders read.
//!
//! The table is a texture, since WebGL2 has no storage buffers.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use sparkloom_core::draw::Style;
use sparkloom_core::model::{
    Blend, Builtin, Facing, Filter, Flipbook, Gradient, MaterialKind, Smoke, Texture,
};

use crate::Gpu;
use crate::bindings::{self, size_of_view, view_of};

/// With these, all 65536 styles fit in the 2048 rows that every GPU allows.
const STYLES_PER_ROW: usize = 32;
const TEXELS_PER_STYLE: usize = size_of::<Row>() / size_of::<[f32; 4]>();
const RAMP_WIDTH: usize = 256;
const MAX_RAMPS: usize = 2048;

/// Values of `source` that are not layers of the built-in array.
const IMAGE: f32 = -1.0;
const RAW_IMAGE: f32 = -2.0;

/// One style. `Style` in `frame.wgsl` documents the fields, in this order.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Row {
    first_cell: [f32; 4],
    texture: [f32; 4],
    material: [f32; 4],
    fades: [f32; 4],
    cells: [f32; 4],
    placement: [f32; 4],
    facing: [f32; 4],
}

pub(crate) struct StyleTable {
    pub(crate) rows: wgpu::TextureView,
    /// A row for each gradient remap.
    pub(crate) ramps: wgpu::TextureView,
    /// What the textures hold now.
    styles: Vec<Arc<Style>>,
}

impl StyleTable {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let blank = &gpu.shared.textures.blank;
        Self { rows: blank.clone(), ramps: blank.clone(), styles: Vec::new() }
    }

    pub(crate) fn update(&mut self, gpu: &Gpu, styles: &[Arc<Style>]) {
        if self.styles.iter().map(Arc::as_ptr).eq(styles.iter().map(Arc::as_ptr)) {
            return;
        }
        self.styles = styles.to_vec();
        let mut ramps = Vec::new();
        let mut rows: Vec<_> = styles.iter().map(|style| Row::new(gpu, style, &mut ramps)).collect();
        rows.resize(rows.len().next_multiple_of(STYLES_PER_ROW), Row::zeroed());
        let size = [STYLES_PER_ROW * TEXELS_PER_STYLE, rows.len() / STYLES_PER_ROW];
        write(gpu, &mut self.rows, wgpu::TextureFormat::Rgba32Float, size, bytemuck::cast_slice(&rows));

        let texels = ramps.iter().flat_map(|ramp| {
            (0..RAMP_WIDTH).flat_map(|x| {
                let [r, g, b] = ramp.at(x as f64 / (RAMP_WIDTH - 1) as f64).0;
                [r, g, b, u8::MAX]
            })
        });
        let texels: Vec<_> = texels.collect();
        write(gpu, &mut self.ramps, wgpu::TextureFormat::Rgba8Unorm, [RAMP_WIDTH, ramps.len()], &texels);
    }
}

/// Writes rows to the texture, which grows if it must.
fn write(
    gpu: &Gpu,
    view: &mut wgpu::TextureView,
    format: wgpu::TextureFormat,
    size: [usize; 2],
    bytes: &[u8],
) {
    if bytes.is_empty() {
        return;
    }
    let (size, [width, height]) = (size.map(|side| side as u32), size_of_view(view));
    if width < size[0] || height < size[1] {
        let descriptor = bindings::texture_descriptor(size, format, wgpu::TextureUsages::COPY_DST);
        *view = view_of(&gpu.device.create_texture(&descriptor));
    }
    bindings::write_rows(&gpu.queue, view.texture(), (0, 0), size, bytes);
}

/// Whether a style's image goes to the GPU as it is.
pub(crate) fn is_raw(style: &Style) -> bool {
    style.look.blend == Blend::Premultiplied
}

impl Row {
    fn new<'a>(gpu: &Gpu, style: &'a Style, ramps: &mut Vec<&'a Gradient>) -> Self {
        let look = &style.look;
        let layer = |builtin| gpu.shared.textures.layer(&gpu.queue, builtin) as f32;
        let is_mote = look.material.kind == MaterialKind::Mote;
        let (source, first_cell, book) = if is_mote {
            let side = f64::from(Builtin::SIDE);
            (layer(Builtin::Circle), [0.0, 0.0, side, side], Flipbook::default())
        } else {
            let source = match look.texture {
                Texture::Builtin(builtin) => layer(builtin),
                _ if is_raw(style) => RAW_IMAGE,
                _ => IMAGE,
            };
            let ([x, y, ..], [width, height]) = (look.rect.unwrap_or_default(), style.cell_size());
            (source, [x, y, width, height], look.flipbook.clone().unwrap_or_default())
        };
        let (gain, smoke) = match &look.material.kind {
            MaterialKind::Spark(spark) => (Some(spark.gain), None),
            MaterialKind::Smoke(smoke) => (None, Some(smoke)),
            _ => (None, None),
        };
        let grain = smoke.map_or(Smoke::default().grain, |smoke| smoke.grain);
        let ramp = look.remap.as_ref().filter(|_| ramps.len() < MAX_RAMPS).map_or(-1.0, |ramp| {
            ramps.push(ramp);
            (ramps.len() - 1) as f64
        });
        let facing = match look.facing {
            Facing::Velocity => 1.0,
            Facing::Axis => 2.0,
            Facing::Flat => 3.0,
            Facing::Cross => 4.0,
            _ => 0.0,
        };
        let narrow = |numbers: [f64; 4]| numbers.map(|number| number as f32);
        let is_nearest = look.filter == Filter::Nearest;
        Self {
            first_cell: narrow(first_cell),
            texture: [source, is_nearest.into(), (look.blend != Blend::Add).into(), 0.0],
            material: narrow([gain.unwrap_or(1.0), grain, smoke.is_some().into(), ramp]),
            fades: narrow([look.soft, look.near_fade, look.is_fogged().into(), 0.0]),
            cells: narrow([
                book.columns.into(),
                book.cell_count().into(),
                book.smooth.into(),
                gain.is_some().into(),
            ]),
            placement: narrow([look.pivot[0], look.pivot[1], look.camera_offset, style.aligned.into()]),
            facing: narrow([look.axis.x, look.axis.y, look.axis.z, facing]),
        }
    }
}
