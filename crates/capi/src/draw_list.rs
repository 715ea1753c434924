//! A world as draw calls of our own shader.

use std::ffi::{CStr, CString, c_char};

use sparkloom_core::InstanceId;
use sparkloom_core::frame::{self, CallParams, Frame, Host, Shortfall, Switches, TextureSlot};

use crate::error::{Outcome, c_string};
use crate::foreign::{required, slice};
use crate::particles::lend;
use crate::resources::Layout;
use crate::{Binding, Buffer, DrawCall, GpuTexture, Instance, Target, World};

/// Everything that you need to draw exactly what the editor shows. Bring the textures and buffers up to date, and then
/// make the calls in order. The list, and all that it points to, is valid until the world's next draw list.
#[repr(C)]
#[derive(Debug, Default)]
pub struct DrawList {
    /// Every texture that the world has, by its id.
    pub textures: *const GpuTexture,
    /// The number of items in `textures`.
    pub texture_count: usize,
    /// Every buffer that the world has, by its id.
    pub buffers: *const Buffer,
    /// The number of items in `buffers`.
    pub buffer_count: usize,
    /// The draw calls.
    pub calls: *const DrawCall,
    /// The number of items in `calls`.
    pub call_count: usize,
    /// Whether the far plane has a depth of 0, and not of 1. That follows from your projection.
    pub has_reversed_depth: bool,
    /// What could not be drawn exactly on this target, as a sentence to log. NULL if nothing.
    pub shortfall: *const c_char,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// A world's frame, and the memory that describes it to C.
#[derive(Default)]
pub(crate) struct LentFrame {
    frame: Frame,
    textures: Vec<GpuTexture>,
    buffers: Vec<Buffer>,
    calls: Vec<DrawCall>,
    /// The lists of each call.
    call_lists: Vec<(Vec<u32>, Vec<Binding>)>,
    /// With their defines, by their ids.
    programs: Vec<(Switches, CString)>,
    layouts: Vec<Layout>,
    slot_names: Vec<CString>,
}

// SAFETY: its pointers are into its own memory, and Rust never follows them.
unsafe impl Send for LentFrame {}

/// Everything that a target shows. Effects are in the order they were loaded or added.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_draw_list(world: World, target: Option<&Target>) -> DrawList {
    world.with(|state| Ok(state.frame.build(&state.world, None, &required(target, "the target")?.read()?)))
}

/// Draws only these instances, in this order, so that they can go between your own sprites. Instances that are gone are
/// skipped.
///
/// # Safety
/// `instances` must point to `count` handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_draw_list_instances(
    world: World,
    target: Option<&Target>,
    instances: *const Instance,
    count: usize,
) -> DrawList {
    world.with(|state| {
        let host = required(target, "the target")?.read()?;
        // SAFETY: the caller answers for the handles.
        unsafe { choose(&mut state.chosen, instances, count) }?;
        Ok(state.frame.build(&state.world, Some(&state.chosen), &host))
    })
}

/// Refills a list with the instances that C has chosen.
///
/// # Safety
/// `instances` must point to `count` handles.
pub(crate) unsafe fn choose(
    chosen: &mut Vec<InstanceId>,
    instances: *const Instance,
    count: usize,
) -> Outcome<()> {
    // SAFETY: the caller answers for the handles.
    let instances = unsafe { slice(instances, count, "`instances`") }?;
    lend(chosen, instances.iter().map(|&instance| instance.into()));
    Ok(())
}

impl LentFrame {
    fn build(
        &mut self,
        world: &sparkloom_core::World,
        chosen: Option<&[InstanceId]>,
        host: &Host,
    ) -> DrawList {
        self.frame.build(world, chosen, host);
        let (textures, texture_count) = lend(&mut self.textures, self.frame.textures().map(GpuTexture::new));
        let (buffers, buffer_count) = self.lend_buffers();
        let (calls, call_count) = self.lend_calls();
        DrawList {
            textures,
            texture_count,
            buffers,
            buffer_count,
            calls,
            call_count,
            has_reversed_depth: host.camera.has_reversed_depth(),
            shortfall: self
                .frame
                .shortfall()
                .map_or(std::ptr::null(), |shortfall| sentence(shortfall).as_ptr()),
            reserved: [0; _],
        }
    }

    fn lend_buffers(&mut self) -> (*const Buffer, usize) {
        let buffers = self.frame.buffers().map(|buffer| {
            let index =
                find_or_add(&mut self.layouts, |own| own.kind == buffer.kind, || Layout::new(buffer.kind));
            Buffer::new(buffer, &self.layouts[index])
        });
        lend(&mut self.buffers, buffers)
    }

    fn lend_calls(&mut self) -> (*const DrawCall, usize) {
        let Self { frame, calls, call_lists, programs, slot_names, .. } = self;
        if slot_names.is_empty() {
            slot_names.extend(TextureSlot::NAMES.map(c_string));
        }
        call_lists.resize_with(call_lists.len().max(frame.calls().len()), Default::default);
        let lent = frame.calls().iter().zip(call_lists).map(|(call, (buffers, bindings))| {
            let frame::DrawCall { switches, target, copies_scene, clears, index_buffer, .. } = *call;
            let program =
                find_or_add(programs, |own| own.0 == switches, || (switches, c_string(switches.defines())));
            let (vertex_buffers, vertex_buffer_count) =
                lend(buffers, call.vertex_buffers.into_iter().flatten());
            let bound =
                call.textures.iter().zip(&*slot_names).zip(0..).filter_map(|((texture, name), slot)| {
                    texture.map(|texture| Binding { name: name.as_ptr(), slot, texture })
                });
            let (bindings, binding_count) = lend(bindings, bound);
            DrawCall {
                program: program as u32,
                defines: programs[program].1.as_ptr(),
                target,
                copies_scene,
                clears,
                blend: call.blend.into(),
                depth: call.depth.into(),
                vertex_buffers,
                vertex_buffer_count,
                index_buffer,
                first_index: call.indices.start,
                index_count: call.indices.len() as u32,
                first_instance: call.instances.start,
                instance_count: call.instances.len() as u32,
                bindings,
                binding_count,
                params: std::ptr::from_ref(&call.params).cast(),
                param_count: size_of::<CallParams>() / size_of::<[f32; 4]>(),
                reserved: [0; _],
            }
        });
        lend(calls, lent)
    }
}

fn find_or_add<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> usize {
    list.iter().position(is_it).unwrap_or_else(|| {
        list.push(make());
        list.len() - 1
    })
}

fn sentence(shortfall: Shortfall) -> &'static CStr {
    match shortfall {
        Shortfall::Blending => c"an effect's blending is only approximate, since the target cannot be copied",
        Shortfall::Distortion => c"an effect's distortion is not drawn, since the target cannot be copied",
    }
}
