//! One side of a race between this checkout and the latest release: a program that times a job when asked.
//!
//! `cargo xtask bench` builds this file by itself against the released core. So it uses no other file of the
//! benchmark, and only what the release has. To time something else, add a job to `main`.
//!
//! Its arguments are a job and a number of copies, and the first line of its input is an effect. It answers
//! with the number of particles and the size of the job's result. After that, each line is a number of frames,
//! and the answer is the seconds that a frame took.

use std::hint::black_box;
use std::io::stdin;
use std::time::Instant;

use sparkloom_core::model::Space;
use sparkloom_core::{Camera, DrawList, Effect, Images, Mesh, Plan, Pose, World};

const PICTURE: [f32; 2] = [1920.0, 1080.0];

/// Does a frame's work, and gives the size of its result, which shows whether both sides did the same.
type Job = Box<dyn FnMut() -> usize>;

/// `Mesh::build` of one frame, with all of it in view. Its result is counted in triangles.
fn triangles(world: &World, space: Space) -> Job {
    let (mut list, mut mesh) = (DrawList::default(), Mesh::default());
    world.draw(&mut list);
    let camera = Camera::fit(space, list.bounds().unwrap(), PICTURE[0] / PICTURE[1]);
    list.sort(&camera);
    Box::new(move || {
        mesh.build(black_box(&list), &camera, PICTURE);
        black_box(&mesh).batches().map(|batch| batch.indices.len() / 3).sum()
    })
}

/// Copies of an effect, three seconds after they began.
fn played(effect: &Effect, copies: u32) -> World {
    let mut world = World::new();
    let effect = world.add(Plan::new(effect, &Images::default()).unwrap());
    for _ in 0..copies {
        world.spawn(effect, Pose::default());
    }
    for _ in 0..180 {
        world.update(1.0 / 60.0);
    }
    world
}

pub(crate) fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let [.., job, copies] = &arguments[..] else { panic!("name a job and a number of copies") };
    let mut lines = stdin().lines().map(Result::unwrap);
    let effect = Effect::from_json(lines.next().unwrap()).unwrap().effect;
    let world = played(&effect, copies.parse().unwrap());
    let particles = world.particle_count();
    let mut frame = match job.as_str() {
        "triangles" => triangles(&world, effect.space),
        _ => panic!("there is no job called {job}"),
    };
    println!("{particles} {}", frame());

    for line in lines {
        let frames: u32 = line.parse().unwrap();
        // Brings its memory back into the caches.
        frame();
        let start = Instant::now();
        for _ in 0..frames {
            frame();
        }
        println!("{}", start.elapsed().as_secs_f64() / f64::from(frames));
    }
}
