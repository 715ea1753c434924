//! Draws a Sparkloom world with macroquad. Copy this file into your game.

use std::collections::BTreeMap;

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use sparkloom_core::draw::{MeshTexture, TextureId};
use sparkloom_core::model::{Blend, Filter};
use sparkloom_core::{DrawList, FlatView, World};

/// Macroquad takes fewer than 5000 indices at once, and a batch has at most three for each vertex.
const MAX_VERTICES: usize = 1600;

const SHADER: ShaderSource<'_> = ShaderSource::Glsl {
    vertex: "#version 100
        attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
        uniform mat4 Model; uniform mat4 Projection;
        varying mediump vec2 uv; varying lowp vec4 color;
        void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; color = color0 / 255.0; }",
    fragment: "#version 100
        uniform sampler2D Texture;
        varying mediump vec2 uv; varying lowp vec4 color;
        void main() { gl_FragColor = color * texture2D(Texture, uv); }",
};

/// What drawing keeps from frame to frame.
pub struct Painter {
    list: DrawList,
    triangles: sparkloom_core::Mesh,
    batch: Mesh,
    materials: BTreeMap<Blend, Material>,
    textures: BTreeMap<TextureId, Texture2D>,
}

impl Painter {
    /// Makes a material for each blend.
    pub fn new() -> Result<Self, macroquad::Error> {
        use BlendFactor::{One, OneMinusValue, Value};
        use BlendValue::{DestinationColor, SourceAlpha, SourceColor};
        let mut materials = BTreeMap::new();
        for (blend, source, destination) in [
            (Blend::Alpha, Value(SourceAlpha), OneMinusValue(SourceAlpha)),
            (Blend::Add, Value(SourceAlpha), One),
            (Blend::Premultiplied, One, OneMinusValue(SourceAlpha)),
            (Blend::Multiply, Value(DestinationColor), OneMinusValue(SourceAlpha)),
            (Blend::Screen, One, OneMinusValue(SourceColor)),
            (Blend::Subtract, One, One),
        ] {
            let mut params = MaterialParams::default();
            let equation = if blend == Blend::Subtract { Equation::ReverseSubtract } else { Equation::Add };
            params.pipeline_params.color_blend = Some(BlendState::new(equation, source, destination));
            params.pipeline_params.color_write = (true, true, true, false);
            materials.insert(blend, load_material(SHADER, params)?);
        }
        let mut triangles = sparkloom_core::Mesh::default();
        triangles.set_batch_limit(MAX_VERTICES);
        let batch = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { list: DrawList::default(), triangles, batch, materials, textures: BTreeMap::new() })
    }

    /// Draws a world so that its point (x, -y) is the screen's pixel (x, y).
    pub fn draw(&mut self, world: &World) {
        let size @ [width, height] = [screen_width(), screen_height()];
        let camera = sparkloom_core::Camera::Flat(FlatView { center: [width / 2.0, -height / 2.0], size });
        world.draw(&mut self.list);
        self.list.cull(&camera, width / height);
        self.triangles.build(&self.list, &camera, size);
        self.textures.retain(|&id, _| self.triangles.keeps(id));

        for batch in self.triangles.batches() {
            let texture = self.textures.entry(batch.texture.id).or_insert_with(|| upload(batch.texture));
            self.batch.texture = Some(texture.clone());
            self.batch.vertices.clear();
            self.batch.vertices.extend(batch.vertices.iter().map(|vertex| {
                Vertex::new2(Vec2::from(vertex.position).extend(0.0), vertex.uv.into(), vertex.color.into())
            }));
            batch.indices.clone_into(&mut self.batch.indices);
            gl_use_material(&self.materials[&batch.blend]);
            draw_mesh(&self.batch);
        }
        gl_use_default_material();
    }
}

fn upload(MeshTexture { image, filter, .. }: &MeshTexture) -> Texture2D {
    let texture = Texture2D::from_rgba8(image.width() as u16, image.height() as u16, image.rgba());
    texture.set_filter(if *filter == Filter::Nearest { FilterMode::Nearest } else { FilterMode::Linear });
    texture
}
