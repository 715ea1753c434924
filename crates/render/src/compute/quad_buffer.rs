//! Quads that are on the GPU already.

use std::ops::Range;
use std::sync::Arc;

use sparkloom_core::DrawList;
use sparkloom_core::draw::{Batch, Depth, Instance, Style};
use sparkloom_core::model::Space;

use crate::RenderError;

/// Quads in a buffer that a compute shader writes, to be drawn from there with one style.
///
/// Each slot is an [`Instance`] whose `style` is 0, and in 3D has a [`Depth`] at the same index of
/// a second buffer. A slot of size 0 draws nothing. Cloning shares the buffers.
#[derive(Debug, Clone)]
pub struct QuadBuffer(Arc<Quads>);

#[derive(Debug)]
pub(crate) struct Quads {
    pub(crate) style: Arc<Style>,
    pub(crate) instances: wgpu::Buffer,
    pub(crate) depths: Option<wgpu::Buffer>,
}

impl QuadBuffer {
    /// `Instance` and `Depth` in WGSL, to put before a shader that writes them.
    pub const WGSL: &str = include_str!("shaders/instance.wgsl");

    /// With `depths` the quads are 3D. Each buffer needs the `VERTEX` usage.
    pub fn new(
        style: &Arc<Style>,
        instances: &wgpu::Buffer,
        depths: Option<&wgpu::Buffer>,
    ) -> Result<Self, RenderError> {
        if !depths
            .into_iter()
            .chain([instances])
            .all(|buffer| buffer.usage().contains(wgpu::BufferUsages::VERTEX))
        {
            return Err(RenderError::NotVertexBuffer);
        }
        Ok(Self(Arc::new(Quads {
            style: Arc::clone(style),
            instances: instances.clone(),
            depths: depths.cloned(),
        })))
    }

    /// How many quads the buffers have room for.
    pub fn slots(&self) -> u32 {
        let depths =
            self.0.depths.as_ref().map_or(u64::MAX, |depths| depths.size() / size_of::<Depth>() as u64);
        (self.0.instances.size() / size_of::<Instance>() as u64).min(depths).min(u32::MAX.into()) as u32
    }

    /// Gives these slots, as far as there are any, the next place in a list's drawing order. They
    /// are read when the list is drawn.
    pub fn draw(&self, list: &mut DrawList, slots: Range<u32>) {
        let space = Space::from_is_3d(self.0.depths.is_some());
        list.push_external(&self.0.style, space, self.0.clone(), slots.start..slots.end.min(self.slots()));
    }

    pub(super) fn quads(&self) -> &Quads {
        &self.0
    }
}

impl Quads {
    pub(crate) fn of(batch: &Batch) -> Option<Arc<Self>> {
        batch.external.clone()?.downcast().ok()
    }
}
