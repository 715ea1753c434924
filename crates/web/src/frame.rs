//! A world as draw calls of our own shader. `draw-list.ts` reads what is listed here.

use serde_json::{Value, json};
use sparkloom_core::frame::{
    self, BufferKind, CallParams, DrawCall, NumberFormat, Shortfall, Switches, TextureSlot,
};
use wasm_bindgen::prelude::*;

use crate::{View, World};

/// Stands for a buffer or a texture that a call does not have. JavaScript reads it as -1.
const NONE: u32 = u32::MAX;

#[wasm_bindgen]
#[derive(Default)]
pub struct Frame {
    core: frame::Frame,
    /// By their ids.
    programs: Vec<Switches>,
    words: Vec<u32>,
}

#[wasm_bindgen]
impl Frame {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists whether depth is reversed and the shortfall; and then the textures, the buffers and the calls, each after
    /// their count.
    pub fn build(&mut self, world: &World, view: &View) -> *const u32 {
        let Self { core, programs, words } = self;
        core.build(&world.core, view.chosen(), &view.host);
        let shortfall = match core.shortfall() {
            None => 0,
            Some(Shortfall::Blending) => 1,
            Some(Shortfall::Distortion) => 2,
        };
        words.clear();
        words.extend([view.host.camera.has_reversed_depth().into(), shortfall]);
        words.push(core.textures().len() as u32);
        for texture in core.textures() {
            let [width, height] = texture.size;
            words.extend([
                texture.version as u32,
                texture.kind as u32,
                width,
                height,
                texture.has_depth.into(),
            ]);
            words.extend(span(texture.pixels()));
        }
        words.push(core.buffers().count() as u32);
        for buffer in core.buffers() {
            words.extend([buffer.version as u32, buffer.kind as u32]);
            words.extend(span(buffer.bytes));
        }
        words.push(core.calls().len() as u32);
        for call in core.calls() {
            let known = programs.iter().position(|&switches| switches == call.switches);
            words.push(known.unwrap_or(programs.len()) as u32);
            programs.extend(known.is_none().then_some(call.switches));
            list_call(words, call);
        }
        words.as_ptr()
    }

    /// The names of the switches that are on in a program.
    pub fn switches(&self, program: usize) -> Vec<String> {
        let on = Switches::all().filter(|&(_, switch)| self.programs[program].contains(switch));
        on.map(|(name, _)| name.to_owned()).collect()
    }

    /// Frees all but the programs' ids. Versions then start again.
    pub fn reset(&mut self) {
        self.core = frame::Frame::default();
    }
}

fn list_call(words: &mut Vec<u32>, call: &DrawCall) {
    let DrawCall { target, copies_scene, clears, blend, depth, index_buffer, .. } = *call;
    words.extend([target, copies_scene.into(), clears.into(), blend as u32, depth as u32, index_buffer]);
    words.extend(
        [&call.indices, &call.instances].into_iter().flat_map(|range| [range.start, range.len() as u32]),
    );
    words.extend(call.vertex_buffers.iter().chain(&call.textures).map(|id| id.unwrap_or(NONE)));
    words.push(std::ptr::from_ref(&call.params) as u32);
}

/// Where some values are, and their length in bytes.
pub(crate) fn span<T>(values: &[T]) -> [u32; 2] {
    [values.as_ptr() as u32, size_of_val(values) as u32]
}

/// `Layout` in `layout.ts`, as JSON.
#[wasm_bindgen]
pub fn layout() -> String {
    json!({
        "buffers": BufferKind::ALL.map(buffer_layout),
        "textures": TextureSlot::NAMES,
        "paramCount": size_of::<CallParams>() / size_of::<f32>(),
    })
    .to_string()
}

fn buffer_layout(kind: BufferKind) -> Value {
    let attributes = kind.attributes().iter().scan(0, |end, attribute| {
        let offset = std::mem::replace(end, *end + attribute.bytes());
        let format = match attribute.format {
            NumberFormat::Float32 => "float32",
            NumberFormat::Unorm8 => "unorm8",
            NumberFormat::Unorm16 => "unorm16",
        };
        let frame::Attribute { name, location, components, .. } = attribute;
        Some(json!({ "name": name, "location": location, "format": format, "components": components, "offset": offset }))
    });
    let attributes: Vec<_> = attributes.collect();
    json!({ "stride": kind.stride(), "isPerInstance": kind.is_per_instance(), "attributes": attributes })
}
