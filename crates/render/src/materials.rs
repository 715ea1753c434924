//! A draw list's materials on the GPU: core's table and ramps, each in a texture.

use std::sync::Arc;

use bytemuck::Zeroable;
use sparkloom_core::DrawList;
use sparkloom_core::draw::Style;
use sparkloom_core::material::{Material, MaterialParams, MaterialTable, Ramp, TextureSource};

use crate::Gpu;
use crate::bindings::{self, size_of_view, view_of};

pub(crate) struct MaterialTextures {
    pub(crate) table: wgpu::TextureView,
    /// A row for each gradient remap.
    pub(crate) ramps: wgpu::TextureView,
    /// What the textures hold now.
    styles: Vec<Arc<Style>>,
}

impl MaterialTextures {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let blank = &gpu.shared.textures.blank;
        Self { table: blank.clone(), ramps: blank.clone(), styles: Vec::new() }
    }

    pub(crate) fn update(&mut self, gpu: &Gpu, list: &DrawList) {
        if !self.holds(list.styles()) {
            self.upload(gpu, list.styles(), list.materials());
        }
    }

    /// Holds one style, at index 0.
    pub(crate) fn update_single(&mut self, gpu: &Gpu, style: &Arc<Style>) {
        let styles = std::slice::from_ref(style);
        if !self.holds(styles) {
            self.upload(gpu, styles, &[Material::new(style)]);
        }
    }

    fn holds(&self, styles: &[Arc<Style>]) -> bool {
        self.styles.iter().map(Arc::as_ptr).eq(styles.iter().map(Arc::as_ptr))
    }

    fn upload(&mut self, gpu: &Gpu, styles: &[Arc<Style>], materials: &[Material]) {
        self.styles = styles.to_vec();
        for material in materials {
            if let TextureSource::Builtin(builtin) = material.surface.texture {
                gpu.shared.textures.fill_builtin(&gpu.queue, builtin);
            }
        }
        let MaterialTable { mut params, ramps } = MaterialTable::new(materials);
        let rows = params.len().div_ceil(MaterialTable::MATERIALS_PER_ROW);
        params.resize(rows * MaterialTable::MATERIALS_PER_ROW, MaterialParams::zeroed());
        let size = [MaterialTable::TEXELS_PER_ROW, rows];
        write(gpu, &mut self.table, wgpu::TextureFormat::Rgba32Float, size, bytemuck::cast_slice(&params));
        let size = [Ramp::WIDTH, ramps.len()];
        write(
            gpu,
            &mut self.ramps,
            wgpu::TextureFormat::Rgba8Unorm,
            size,
            ramps.as_flattened().as_flattened(),
        );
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
    bindings::write_rows(&gpu.queue, view.texture(), (0, [0; 2]), size, bytes);
}
