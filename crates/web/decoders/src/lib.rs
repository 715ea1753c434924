//! Decoders that most pages never need. `ts/decoders.ts` is the only user.

#![doc(hidden)]

use std::io::Cursor;

use png::{ColorType, Transformations};
use sparkloom_core::assets::GivenFiles;
use sparkloom_core::limits;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ModelDecoder {
    files: GivenFiles,
    path: String,
}

#[wasm_bindgen]
impl ModelDecoder {
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, bytes: &[u8]) -> Self {
        let mut files = GivenFiles::default();
        files.give(&path, Some(bytes));
        Self { files, path }
    }

    /// The files to give before decoding.
    pub fn buffers(&self) -> Vec<String> {
        self.files.model_buffers(&self.path)
    }

    #[expect(clippy::needless_pass_by_value, reason = "the bindings have no optional slices")]
    pub fn give(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.files.give(path, bytes.as_deref());
    }

    pub fn decode(&self) -> Result<Model, JsError> {
        self.files.decode_model(&self.path).map(Model).map_err(|problem| JsError::new(&problem.message))
    }
}

#[wasm_bindgen]
pub struct Model(sparkloom_core::Model);

#[wasm_bindgen]
impl Model {
    pub fn vertices(&self) -> Vec<u8> {
        bytemuck::cast_slice(self.0.vertices()).to_vec()
    }

    pub fn indices(&self) -> Vec<u32> {
        self.0.indices().to_vec()
    }

    pub fn aspect(&self) -> f32 {
        self.0.proportions()[0]
    }

    pub fn half_depth(&self) -> f32 {
        self.0.proportions()[1]
    }
}

/// Its colour profile is left alone: without a browser, nothing is drawn.
#[wasm_bindgen]
pub struct Png {
    pub width: u32,
    pub height: u32,
    rgba: Vec<u8>,
}

#[wasm_bindgen]
impl Png {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        let unreadable = |error| {
            JsError::new(&format!(
                "without a browser only a whole PNG is decoded ({error}); give its pixels with the `read` option"
            ))
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let ((width, height), side) = (reader.info().size(), limits::IMAGE_SIDE);
        let Some(length) = reader.output_buffer_size().filter(|_| width.max(height) <= side) else {
            return Err(JsError::new(&format!(
                "the image is {width} × {height}; the limit is {side} × {side}"
            )));
        };
        let mut samples = vec![0; length];
        let rgba = match reader.next_frame(&mut samples).map_err(unreadable)?.color_type {
            ColorType::GrayscaleAlpha => {
                samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => samples,
        };
        Ok(Self { width, height, rgba })
    }

    pub fn into_pixels(self) -> Vec<u8> {
        self.rgba
    }
}
