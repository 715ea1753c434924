//! Making, playing and limiting a world.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::CString;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sparkloom_core::assets::GivenFiles;
use sparkloom_core::{DrawList, Images, InstanceId};

use crate::draw_list::LentFrame;
use crate::error::{Failure, Outcome, guarded};
use crate::foreign::{finite, slice, unused};
use crate::{Batch, Event, Particle, Status, World};

/// A world, and the memory that its calls lend to C.
#[derive(Default)]
pub(crate) struct WorldState {
    pub(crate) world: sparkloom_core::World,
    /// For effects that come from memory.
    pub(crate) images: Images,
    pub(crate) given: GivenFiles,
    pub(crate) wanted_file: Option<CString>,
    pub(crate) input_name: CString,
    pub(crate) frame: LentFrame,
    /// The instances that were last asked to be drawn.
    pub(crate) chosen: Vec<InstanceId>,
    pub(crate) list: DrawList,
    pub(crate) mesh: sparkloom_core::Mesh,
    pub(crate) batches: Vec<Batch>,
    pub(crate) events: Vec<Event>,
    pub(crate) particles: Vec<Particle>,
    /// Problems with files that are yet to be asked for, and the one that was given last.
    pub(crate) problems: VecDeque<CString>,
    pub(crate) problem: Option<CString>,
    pub(crate) cue_name: CString,
}

type Worlds = BTreeMap<u64, Arc<Mutex<WorldState>>>;

const NO_WORLD: Failure = Failure::stale(c"the world is null, or has been freed");

/// Worlds go by number, since a stale pointer could not be told from a live one.
fn worlds() -> MutexGuard<'static, Worlds> {
    static WORLDS: Mutex<Worlds> = Mutex::new(BTreeMap::new());
    WORLDS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl World {
    /// Runs the body of a call on this world.
    pub(crate) fn with<T: Default>(self, body: impl FnOnce(&mut WorldState) -> Outcome<T>) -> T {
        guarded(|| {
            let state = worlds().get(&self.id).cloned().ok_or(NO_WORLD)?;
            let ended = |_| Failure::new(Status::Bug, "an earlier bug in Sparkloom has ended this world");
            body(&mut *state.lock().map_err(ended)?)
        })
    }

    /// Runs the body of a call that gives only whether it succeeded.
    pub(crate) fn change(self, body: impl FnOnce(&mut sparkloom_core::World) -> Outcome<()>) -> bool {
        self.with(|state| body(&mut state.world).map(|()| true))
    }
}

/// A step of a budget: once the world is this full, only a fraction of new particles spawn.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Easing {
    /// From 0 to 1.
    pub fullness: f32,
    /// From 0 to 1.
    pub births: f32,
}

/// A limit on the particles of a whole world.
#[repr(C)]
#[derive(Debug)]
pub struct Budget {
    /// The most particles that can be alive at once, not counting patterns or particles emitted by hand.
    pub particles: usize,
    /// Steps in order of fullness. With no steps, spawning is reduced to 65, 35 and 15% at 20, 40 and 65% full.
    pub easing: *const Easing,
    /// How many steps there are.
    pub easing_count: usize,
    /// Whether to ignore the steps, and spawn at the full rate up to the limit.
    pub hard: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// A box with its sides along the axes.
#[repr(C)]
#[derive(Debug)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: [f32; 3],
    /// Its highest corner.
    pub max: [f32; 3],
}

/// Makes an empty world, with no budget and at full quality.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_world_new() -> World {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    guarded(|| {
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        worlds().insert(id, Arc::default());
        Ok(World { id })
    })
}

/// Frees a world, everything in it, and all memory that its calls have returned.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_world_free(world: World) -> bool {
    guarded(|| {
        let state = worlds().remove(&world.id);
        state.map(|_| true).ok_or(NO_WORLD)
    })
}

/// Advances every instance by a frame's duration, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_update(world: World, seconds: f64) -> bool {
    world.change(|world| finite([seconds], "the time").map(|_| world.update(seconds)))
}

/// Sets the most seconds that one update plays, so that one slow frame does not cause another. The default is 0.1.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_longest_frame(world: World, seconds: f64) -> bool {
    world.change(|world| finite([seconds], "the time").map(|_| world.set_longest_frame(seconds)))
}

/// Starts this many threads, which share the work on large emitters and on particles that collide with each other. The
/// result is the same for any number. A new world has 1, which is the calling thread. A library that was built without
/// the `threads` feature refuses any more.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_threads(world: World, threads: usize) -> bool {
    let failure = |error| Failure::argument(format_args!("{threads} threads cannot be started: {error}"));
    #[cfg(feature = "threads")]
    let start = |world: &mut sparkloom_core::World| world.set_threads(threads);
    #[cfg(not(feature = "threads"))]
    let start = |_: &mut _| {
        (threads <= 1).then_some(()).ok_or("this library was built without the `threads` feature")
    };
    world.change(|world| start(world).map_err(failure))
}

/// Sets the limit on particles, or removes it if given NULL. Higher priorities are served first, and equal ones get
/// equal shares of what they ask for.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_budget(world: World, budget: Option<&Budget>) -> bool {
    world.change(|world| budget.map(Budget::read).transpose().map(|budget| world.set_budget(budget)))
}

/// Thins effects for a weak device: at quality q, from 0 to 1, a fraction q of the particles spawn, and lifetimes are
/// multiplied by (1 + q) / 2.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_quality(world: World, quality: f32) -> bool {
    world.change(|world| finite([quality], "the quality").map(|_| world.set_quality(quality)))
}

/// Sets a box outside which particles vanish, or removes it if given NULL. Set it each frame to the camera's view and a
/// margin. An axis of no size is unbounded.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_kill_bounds(world: World, bounds: Option<&Bounds>) -> bool {
    let read = |bounds: &Bounds| -> Outcome<_> {
        Ok(sparkloom_core::Bounds { min: finite(bounds.min, "`min`")?, max: finite(bounds.max, "`max`")? })
    };
    world.change(|world| bounds.map(read).transpose().map(|bounds| world.set_kill_bounds(bounds)))
}

/// How many instances there are.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_instance_count(world: World) -> usize {
    world.with(|state| Ok(state.world.instance_count()))
}

/// The number of live particles, which is what a budget counts.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_particle_count(world: World) -> usize {
    world.with(|state| Ok(state.world.particle_count()))
}

impl Budget {
    fn read(&self) -> Outcome<sparkloom_core::Budget> {
        unused(&self.reserved)?;
        // SAFETY: the header has `easing` point to `easing_count` steps for the length of the call.
        let steps = unsafe { slice(self.easing, self.easing_count, "`easing`") }?;
        let mut budget = sparkloom_core::Budget::new(self.particles);
        if self.hard {
            budget.easing.clear();
        } else if !steps.is_empty() {
            let read = |step: &Easing| finite([step.fullness, step.births], "a step").map(<(f32, f32)>::from);
            budget.easing = steps.iter().map(read).collect::<Outcome<_>>()?;
        }
        Ok(budget)
    }
}
