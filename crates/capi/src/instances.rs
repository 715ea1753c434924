//! Starting, steering and ending instances.

use sparkloom_core::Player;
use sparkloom_core::model::Rgb;

use crate::effects::{NO_EFFECT, unknown};
use crate::error::{Failure, Outcome};
use crate::foreign::{finite, or_usual, required, unused};
use crate::{Effect, Instance, Text, World};

pub(crate) const NO_INSTANCE: Failure =
    Failure::stale(c"the instance is null, or has finished or been removed");

/// An effect's position, rotation and scale in the world.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Pose {
    /// The position of the origin. In 2D, z is ignored.
    pub position: [f64; 3],
    /// The rotation around z.
    pub rotation: f64,
    /// In 3D, the angle around x, applied after the rotation.
    pub tilt: f64,
    /// In 3D, the angle around y, applied after the tilt.
    pub yaw: f64,
    /// Multiplies every length of the effect. 0 means 1.
    pub scale: f64,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 3],
}

/// How to start an instance.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Spawn {
    /// The starting pose.
    pub pose: Pose,
    /// When the world is over budget, instances of higher priority spawn their particles first.
    pub priority: i32,
    /// Replaces the effect's seed.
    pub seed: u32,
    /// Whether `seed` is used. If not, each instance is different.
    pub has_seed: bool,
    /// Whether particle spawns, hits and deaths are reported as events.
    pub events: bool,
    /// Whether to keep the instance after it has finished, until you remove it, so that it can burst again or emit by
    /// hand.
    pub keep: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// The state of an instance.
#[repr(C)]
#[derive(Debug, Default)]
pub struct State {
    /// The current pose, or the pose that the effect is moving to.
    pub pose: Pose,
    /// How long the instance has played, in seconds.
    pub time: f64,
    /// The number of particles shown.
    pub particles: usize,
    /// The number of particles that could not spawn because their emitter was full.
    pub dropped: u64,
    /// False if the handle is stale.
    pub exists: bool,
    /// Whether the effect has finished: it shows nothing now, and will show nothing later.
    pub finished: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

impl Pose {
    pub(crate) fn read(&self) -> Outcome<sparkloom_core::Pose> {
        unused(&self.reserved)?;
        let position = finite(self.position, "the position")?;
        let [rotation, tilt, yaw] = finite([self.rotation, self.tilt, self.yaw], "an angle")?;
        let [scale] = finite([or_usual(self.scale, 1.0)], "the scale")?;
        Ok(sparkloom_core::Pose { rotation, tilt, yaw, scale, ..sparkloom_core::Pose::at(position) })
    }
}

impl World {
    /// Runs the body of a call on one of this world's instances.
    pub(crate) fn with_player<T: Default>(
        self,
        instance: Instance,
        body: impl FnOnce(&mut Player) -> Outcome<T>,
    ) -> T {
        self.with(|state| body(state.world.get_mut(instance.into()).ok_or(NO_INSTANCE)?))
    }

    fn steer(self, instance: Instance, body: impl FnOnce(&mut Player) -> Outcome<()>) -> bool {
        self.with_player(instance, |player| body(player).map(|()| true))
    }

    fn order(self, instance: Instance, order: impl FnOnce(&mut Player)) -> bool {
        self.with_player(instance, |player| {
            order(player);
            Ok(true)
        })
    }
}

/// Starts an instance, which is removed when it has finished. With NULL it starts at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_spawn(world: World, effect: Effect, spawn: Option<&Spawn>) -> Instance {
    world.with(|state| {
        let usual = Spawn::default();
        let Spawn { pose, priority, seed, has_seed, events, keep, reserved } = spawn.unwrap_or(&usual);
        unused(reserved)?;
        let (pose, seed) = (pose.read()?, has_seed.then_some(*seed));
        let spawn = sparkloom_core::Spawn {
            pose,
            seed,
            priority: *priority,
            events: *events,
            keep: *keep,
            ..sparkloom_core::Spawn::default()
        };
        Ok(state.world.spawn_with(effect.into(), &spawn).ok_or(NO_EFFECT)?.into())
    })
}

/// The state of an instance.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_state(world: World, instance: Instance) -> State {
    world.with_player(instance, |player| {
        let sparkloom_core::Pose { position, rotation, tilt, yaw, scale, .. } = player.pose();
        Ok(State {
            pose: Pose { position, rotation, tilt, yaw, scale, ..Pose::default() },
            time: player.time(),
            particles: player.count(),
            dropped: (0..player.plan().effect().emitters.len()).map(|emitter| player.dropped(emitter)).sum(),
            exists: true,
            finished: player.is_finished(),
            ..State::default()
        })
    })
}

/// Moves, rotates and scales an instance during the next update. Particles spawn along the way.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_move(world: World, instance: Instance, pose: Option<&Pose>) -> bool {
    world.steer(instance, |player| required(pose, "the pose")?.read().map(|pose| player.move_to(pose)))
}

/// Teleports an instance. No particles spawn along the way.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_teleport(world: World, instance: Instance, pose: Option<&Pose>) -> bool {
    world.steer(instance, |player| required(pose, "the pose")?.read().map(|pose| player.teleport(pose)))
}

/// Keeps an instance moving at a velocity, until the next call of this or `sparkloom_move`.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_velocity(world: World, instance: Instance, x: f64, y: f64, z: f64) -> bool {
    world.steer(instance, |player| {
        finite([x, y, z], "the velocity").map(|velocity| player.set_velocity(velocity))
    })
}

/// Multiplies the sRGB colour and the opacity of every particle. Each is clamped from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_tint(
    world: World,
    instance: Instance,
    red: f32,
    green: f32,
    blue: f32,
    alpha: f32,
) -> bool {
    world.steer(instance, |player| {
        finite([red, green, blue, alpha], "the tint").map(|tint| player.set_tint(tint))
    })
}

/// Sets whether an instance is mirrored left to right, about its own position.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_mirrored(world: World, instance: Instance, mirrored: bool) -> bool {
    world.order(instance, |player| player.set_mirrored(mirrored))
}

/// Sets how fast an instance plays, from 0 to 100: at 2 the effect takes half as long.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_speed(world: World, instance: Instance, speed: f64) -> bool {
    world.steer(instance, |player| finite([speed], "the speed").map(|_| player.set_speed(speed)))
}

/// Pauses or resumes an instance. A paused instance is still drawn.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_paused(world: World, instance: Instance, paused: bool) -> bool {
    world.order(instance, |player| player.set_paused(paused))
}

/// Sets a number input, clamped to its `min` and `max`.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_number(world: World, instance: Instance, name: Text, value: f64) -> bool {
    world.steer(instance, |player| {
        let (name, [value]) = (name.read("the input's name")?, finite([value], "the value")?);
        player.set_number(name, value).then_some(()).ok_or_else(|| unknown("number input", name))
    })
}

/// Sets a colour input to 0xRRGGBB.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_color(world: World, instance: Instance, name: Text, rgb: u32) -> bool {
    world.steer(instance, |player| {
        let (name, [_, color @ ..]) = (name.read("the input's name")?, rgb.to_be_bytes());
        player.set_color(name, Rgb(color)).then_some(()).ok_or_else(|| unknown("colour input", name))
    })
}

/// Sets a point input to a position in the world.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_set_point(
    world: World,
    instance: Instance,
    name: Text,
    x: f64,
    y: f64,
    z: f64,
) -> bool {
    world.steer(instance, |player| {
        let (name, position) = (name.read("the input's name")?, finite([x, y, z], "the point")?);
        player.set_point(name, position).then_some(()).ok_or_else(|| unknown("point input", name))
    })
}

/// Switches one of the effect's own forces on or off.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_switch_force(world: World, instance: Instance, name: Text, on: bool) -> bool {
    world.steer(instance, |player| {
        let name = name.read("the force's name")?;
        let index = player.plan().effect().force_index(name).ok_or_else(|| unknown("force", name))?;
        player.switch_force(index, on);
        Ok(())
    })
}

/// Plays the bursts and one-shot emitters again with new particles, in addition to the live particles.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_burst_again(world: World, instance: Instance) -> bool {
    world.order(instance, Player::burst_again)
}

/// Stops endless emission, and lets everything else play to its end.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_stop(world: World, instance: Instance) -> bool {
    world.order(instance, Player::stop)
}

/// Removes every particle at once, and emits no more. The instance finishes at the next update.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_kill(world: World, instance: Instance) -> bool {
    world.order(instance, Player::kill)
}

/// Removes an instance at once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_remove(world: World, instance: Instance) -> bool {
    world.change(|world| world.remove(instance.into()).then_some(()).ok_or(NO_INSTANCE))
}
