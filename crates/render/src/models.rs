//! Meshes on the GPU, each uploaded on first use.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use sparkloom_core::Model;
use wgpu::BufferUsages;

use crate::{Gpu, RenderError, bindings};

/// A model leaves the GPU once nothing else holds it.
#[derive(Default)]
pub(crate) struct Models(Mutex<Vec<(Weak<Model>, ModelBuffers)>>);

#[derive(Clone)]
pub(crate) struct ModelBuffers {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
}

impl Models {
    pub(crate) fn buffers(&self, gpu: &Gpu, model: &Arc<Model>) -> Result<ModelBuffers, RenderError> {
        if let Some((_, buffers)) =
            self.uploads().iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(model))
        {
            return Ok(buffers.clone());
        }
        let buffers = ModelBuffers {
            vertices: bindings::filled_buffer(gpu, model.vertices(), BufferUsages::VERTEX)?,
            indices: bindings::filled_buffer(gpu, model.indices(), BufferUsages::INDEX)?,
        };
        self.uploads().push((Arc::downgrade(model), buffers.clone()));
        Ok(buffers)
    }

    pub(crate) fn forget_dropped(&self) {
        self.uploads().retain(|(model, _)| model.strong_count() > 0);
    }

    fn uploads(&self) -> MutexGuard<'_, Vec<(Weak<Model>, ModelBuffers)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
