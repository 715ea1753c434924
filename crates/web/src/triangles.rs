//! A world as plain triangles. `triangles.ts` reads what is listed here.

use sparkloom_core::draw::TextureId;
use sparkloom_core::model::{Blend, Filter};
use sparkloom_core::{Camera, DrawList, Mesh};
use wasm_bindgen::prelude::*;

use crate::frame::span;
use crate::{View, World};

/// `BLENDS` in `triangles.ts`.
const BLENDS: [Blend; 6] =
    [Blend::Alpha, Blend::Add, Blend::Premultiplied, Blend::Multiply, Blend::Screen, Blend::Subtract];

#[wasm_bindgen]
#[derive(Default)]
pub struct Triangles {
    list: DrawList,
    mesh: Mesh,
    words: Vec<u32>,
}

#[wasm_bindgen]
impl Triangles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists the batches, after their count.
    pub fn build(&mut self, world: &World, view: &View) -> *const u32 {
        let Self { list, mesh, words } = self;
        match view.chosen() {
            Some(chosen) => world.core.draw_instances(chosen, list),
            None => world.core.draw(list),
        }
        let camera = Camera::Custom(view.host.camera);
        list.cull(&camera, 1.0);
        list.sort(&camera);
        mesh.build(list, &camera, view.host.size.map(|side| side as f32));
        words.clear();
        words.push(mesh.batches().len() as u32);
        for batch in mesh.batches() {
            let (texture, image) = (batch.texture, &batch.texture.image);
            words.push(BLENDS.iter().position(|&blend| blend == batch.blend).unwrap_or(0) as u32);
            words.extend([
                texture.id.to_bits(),
                image.width(),
                image.height(),
                (texture.filter == Filter::Nearest).into(),
            ]);
            words.extend([span(image.rgba()), span(batch.vertices), span(batch.indices)].as_flattened());
        }
        words.as_ptr()
    }

    pub fn set_batch_limit(&mut self, vertices: usize) {
        self.mesh.set_batch_limit(vertices);
    }

    pub fn keeps(&self, texture: u32) -> bool {
        self.mesh.keeps(TextureId::from_bits(texture))
    }
}
