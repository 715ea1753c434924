//! Loading effects, and changing them while they play.

use std::ffi::{c_char, c_void};

use sparkloom_core::assets::Assets;
use sparkloom_core::{Image, Loaded, Model, Plan};

use crate::error::{Failure, Outcome, c_string};
use crate::foreign::slice;
use crate::world::WorldState;
use crate::{Effect, Status, Text, World};

pub(crate) const NO_EFFECT: Failure = Failure::stale(c"the effect is null, or has been unloaded");

/// Loads an effect file, with its images, models and nested effects. Effects are drawn in the order they were loaded or added.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_load(world: World, path: Text) -> Effect {
    world.with(|state| Ok(state.world.load(path.read("the path")?)?.into()))
}

/// Adds an effect from the bytes of its file. Give its images first, with `sparkloom_set_image`.
///
/// # Safety
/// `json` must point to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_add(world: World, json: *const c_void, length: usize) -> Effect {
    world.with(|state| {
        // SAFETY: the caller answers for the bytes.
        let plan = compile(unsafe { slice(json.cast(), length, "the JSON") }?, state)?;
        Ok(state.world.add(plan).into())
    })
}

/// Replaces an effect with the effect file in these bytes, also in the instances that are playing it. On failure the
/// effect is unchanged.
///
/// # Safety
/// `json` must point to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_replace(
    world: World,
    effect: Effect,
    json: *const c_void,
    length: usize,
) -> bool {
    world.with(|state| {
        state.world.plan(effect.into()).ok_or(NO_EFFECT)?;
        // SAFETY: the caller answers for the bytes.
        let plan = compile(unsafe { slice(json.cast(), length, "the JSON") }?, state)?;
        state.world.replace(effect.into(), plan);
        Ok(true)
    })
}

/// Sets the image to use for a path, in effects that are added or replaced from now on.
///
/// # Safety
/// `rgba` must point to `width` × `height` pixels of four bytes: sRGB with straight alpha, in rows from the top left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_set_image(
    world: World,
    path: Text,
    width: u32,
    height: u32,
    rgba: *const u8,
) -> bool {
    world.with(|state| {
        let side = sparkloom_core::limits::IMAGE_SIDE;
        // An image over the limit is refused for its size, with no pixel read.
        let length = if width.max(height) <= side { width as usize * height as usize * 4 } else { 0 };
        // SAFETY: the caller answers for the pixels.
        let pixels = unsafe { slice(rgba, length, "`rgba`") }?;
        let image = Image::new(width, height, pixels.to_vec()).map_err(Failure::argument)?;
        state.images.insert(path.read("the path")?, image);
        Ok(true)
    })
}

/// Sets the model to use for a path, in effects that are added or replaced from now on. A model that has not been given
/// is drawn as a placeholder, with a warning.
///
/// # Safety
/// `bytes` must point to `length` bytes: a GLB file, an OBJ file, or a glTF file that holds its own buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_set_model(
    world: World,
    path: Text,
    bytes: *const c_void,
    length: usize,
) -> bool {
    world.with(|state| {
        // SAFETY: the caller answers for the bytes.
        let model = Model::decode(unsafe { slice(bytes.cast(), length, "`bytes`") }?)?;
        state.images.insert_model(path.read("the path")?, model);
        Ok(true)
    })
}

/// Removes an effect and all of its instances.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_unload(world: World, effect: Effect) -> bool {
    world.change(|world| {
        world.plan(effect.into()).ok_or(NO_EFFECT)?;
        world.unload(effect.into());
        Ok(())
    })
}

/// Finds the index of an effect's emitter, as particle ids give it. -1 on failure.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_find_emitter(world: World, effect: Effect, name: Text) -> i32 {
    let found = world.with(|state| {
        let plan = state.world.plan(effect.into()).ok_or(NO_EFFECT)?;
        emitter_index(plan, name).map(Some)
    });
    found.map_or(-1, |index| index as i32)
}

/// The name of the cue with this index in an effect, or NULL on failure. The text lasts until the next call of this
/// function on the world.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_cue_name(world: World, effect: Effect, cue: u64) -> *const c_char {
    world.with(|state| {
        let cues = &state.world.plan(effect.into()).ok_or(NO_EFFECT)?.effect().cues;
        let found = usize::try_from(cue).ok().and_then(|index| cues.get(index));
        let missing = || {
            Failure::argument(format_args!("the effect has {} cues, so there is no cue {cue}", cues.len()))
        };
        state.cue_name = c_string(&found.ok_or_else(missing)?.name);
        Ok(state.cue_name.as_ptr())
    })
}

/// Switches hot reload on: from now on, each update applies changes to loaded files, and to the files that they name.
/// It fails in a library that was built without the `watch` feature.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_watch(world: World) -> bool {
    let failure = |error| Failure::new(Status::BadFile, format_args!("files cannot be watched: {error}"));
    #[cfg(feature = "watch")]
    let watch = sparkloom_core::World::watch;
    #[cfg(not(feature = "watch"))]
    let watch = |_: &mut _| Err("this library was built without the `watch` feature");
    world.change(|world| watch(world).map_err(failure))
}

/// The next problem with a file, or NULL: a warning, or why a reload failed. After a failed reload, the effect plays on
/// unchanged. The text lasts until the next call of this function on the world.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_reload_problem(world: World) -> *const c_char {
    world.with(|state| {
        state.problems.extend(state.world.reload_problems().iter().map(c_string));
        state.problem = state.problems.pop_front();
        Ok(state.problem.as_ref().map_or(std::ptr::null(), |problem| problem.as_ptr()))
    })
}

fn compile(json: &[u8], state: &mut WorldState) -> Outcome<Plan> {
    let Loaded { effect, warnings, .. } = sparkloom_core::Effect::from_json(json)?;
    let assets = Assets::from_images(&effect, &state.images);
    if let Some(path) = assets.first_missing() {
        let message = format_args!("the image {path:?} has not been given with sparkloom_set_image");
        return Err(Failure::new(Status::BadFile, message));
    }
    state.problems.extend(warnings.iter().chain(&assets.warnings(&effect)).map(c_string));
    Ok(Plan::with_assets(&effect, &assets)?)
}

pub(crate) fn emitter_index(plan: &Plan, name: Text) -> Outcome<usize> {
    let name = name.read("the emitter's name")?;
    plan.effect().emitter_index(name).ok_or_else(|| unknown("emitter", name))
}

pub(crate) fn unknown(kind: &str, name: &str) -> Failure {
    Failure::argument(format_args!("the effect has no {kind} called {name:?}"))
}
