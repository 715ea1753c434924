//! The textures that Sparkloom makes itself.

use std::sync::{Arc, LazyLock};

use super::Image;
use crate::model::Builtin;

impl Builtin {
    /// The width and height of every built-in texture.
    pub const SIDE: u32 = 256;

    /// Its pixels, made on first use.
    pub fn image(self) -> &'static Arc<Image> {
        static SOFT: LazyLock<Arc<Image>> = LazyLock::new(|| {
            Arc::new(Image::from_fn(Builtin::SIDE, |x, y| {
                let [x, y] = [x, y].map(|i| (i as f32 + 0.5) / 128.0 - 1.0);
                [255, 255, 255, ((1.0 - x * x - y * y).max(0.0).powi(3) * 255.0) as u8]
            }))
        });
        &SOFT
    }
}
