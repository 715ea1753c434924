//! Prints a checksum of all that each preset draws in its first two seconds. `cargo xtask platforms` compares them
//! between systems.

#![expect(clippy::print_stdout, reason = "this program prints its results")]

use bytemuck::{Pod, cast_slice};
use sparkloom_core::presets::{self, Preset};
use sparkloom_core::{Camera, DrawList, Images, Mesh, Plan, Pose, Problem, World};

/// Not a whole number of ticks, so that frames fall between them.
const FRAME_SECONDS: f64 = 1.0 / 47.0;
const FRAMES: u32 = 94;
/// Plain triangles are made of every so many frames, as an emulator is slow at them.
const MESH_INTERVAL: u32 = 16;

/// FNV-1a, over 32-bit words.
struct Checksum(u64);

impl Checksum {
    fn add<T: Pod>(&mut self, items: &[T]) {
        for &word in cast_slice::<T, u32>(items) {
            self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

fn checksum(preset: &Preset) -> Result<u64, Problem> {
    let (effect, mut world) = (preset.effect(), World::new());
    let id = world.add(Plan::new(&effect, &Images::default())?);
    let instance = world.spawn(id, Pose::default());
    let (mut list, mut mesh, mut sum) =
        (DrawList::default(), Mesh::default(), Checksum(0xcbf2_9ce4_8422_2325));
    for frame in 1..=FRAMES {
        if let Some(player) = instance.and_then(|instance| world.get_mut(instance)) {
            player.move_to(Pose::at([f64::from(frame), 0.0, 0.0]));
        }
        world.update(FRAME_SECONDS);
        world.draw(&mut list);
        sum.add(list.instances());
        sum.add(list.depths());
        sum.add(list.instance_data());
        sum.add(list.strip_vertices());
        sum.add(list.strip_data());
        if frame % MESH_INTERVAL == 1
            && let Some(bounds) = list.bounds()
        {
            mesh.build(&list, &Camera::fit(effect.space, bounds, 1.0), [512.0; 2]);
            mesh.batches().for_each(|batch| sum.add(batch.vertices));
        }
    }
    Ok(sum.0)
}

fn main() -> Result<(), Problem> {
    for preset in presets::ALL {
        println!("{:016x} {}", checksum(preset)?, preset.name);
    }
    Ok(())
}
