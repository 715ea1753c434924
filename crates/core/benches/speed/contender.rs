//! One side of a race between this checkout and the latest release: a program that times a job when asked.
//!
//! `cargo xtask bench` builds this file by itself against the released core. So it uses no other file of the
//! benchmark, and only what the release has. To time something else, add a job to `main`.
//!
//! Its arguments are a job and a number of instances, and the first line of its input has effects, with tabs
//! between them. It answers with the number of particles and the size of the job's result. After that, each line
//! is a number of frames, and the answer is the seconds that a frame took.

use std::hint::black_box;
use std::io::stdin;
use std::time::Instant;

use sparkloom_core::{
    Budget, Camera, DrawList, Effect, EffectId, Images, InstanceId, Mesh, Plan, Pose, World,
};

const PICTURE: [f32; 2] = [1920.0, 1080.0];
const TICK: f64 = 1.0 / 60.0;

/// Does a frame's work, and gives the size of its result, which shows whether both sides did the same.
type Job = Box<dyn FnMut(&mut World) -> usize>;

fn add(world: &mut World, effect: &Effect) -> EffectId {
    world.add(Plan::new(effect, &Images::default()).unwrap())
}

/// Starts copies of an effect, and plays them for three seconds.
fn warm_up(world: &mut World, effect: &Effect, copies: u32) {
    let effect = add(world, effect);
    for _ in 0..copies {
        world.spawn(effect, Pose::default());
    }
    for _ in 0..180 {
        world.update(TICK);
    }
}

/// `Mesh::build` of one frame, with all of it in view. Its result is counted in triangles.
fn triangles(world: &mut World, effect: &Effect, copies: u32) -> Job {
    warm_up(world, effect, copies);
    let (mut list, mut mesh) = (DrawList::default(), Mesh::default());
    world.draw(&mut list);
    let camera = Camera::fit(effect.space, list.bounds().unwrap(), PICTURE[0] / PICTURE[1]);
    list.sort(&camera);
    Box::new(move |_| {
        mesh.build(black_box(&list), &camera, PICTURE);
        black_box(&mesh).batches().map(|batch| batch.indices.len() / 3).sum()
    })
}

/// A tick and its draw list. Its result is counted in quads.
fn play(world: &mut World, effect: &Effect, copies: u32) -> Job {
    warm_up(world, effect, copies);
    let mut list = DrawList::default();
    Box::new(move |world| {
        world.update(TICK);
        world.draw(black_box(&mut list));
        list.instances().len()
    })
}

/// Something in a game that walks in a circle, and starts its effect again whenever that has finished.
struct Actor {
    effect: EffectId,
    instance: Option<InstanceId>,
    /// When it stops its effect, and when it first starts it.
    stop_time: f64,
    first_time: f64,
}

/// A game's frame: each actor is moved, and then the world is updated and drawn, under a budget. Frames last from
/// 0.8 to 1.2 ticks, so they fall between ticks. Its result is counted in instances.
fn game(world: &mut World, effects: &[Effect], actors: u32) -> Job {
    const BUDGET: usize = 20_000;
    const SECONDS_TO_STOP: f64 = 3.0;
    world.set_budget(Some(Budget::new(BUDGET)));
    let effects: Vec<_> = effects.iter().map(|effect| add(world, effect)).collect();
    let actor = |(index, &effect)| {
        let first_time = f64::from(index) / f64::from(actors) * SECONDS_TO_STOP;
        Actor { effect, instance: None, stop_time: 0.0, first_time }
    };
    let mut actors: Vec<_> = (0..actors).zip(effects.iter().cycle()).map(actor).collect();
    let (mut list, mut time, mut frames) = (DrawList::default(), 0.0_f64, 0);
    let mut frame = move |world: &mut World| {
        frames += 1;
        let seconds = TICK * (0.8 + 0.4 * (f64::from(frames) * 0.618_034).fract());
        time += seconds;
        let (sin, cos) = time.sin_cos();
        for actor in actors.iter_mut().filter(|actor| actor.first_time < time) {
            let pose = Pose::at([600.0 * actor.first_time + 150.0 * cos, 500.0 + 150.0 * sin, 0.0]);
            if let Some(player) = actor.instance.and_then(|instance| world.get_mut(instance)) {
                player.move_to(pose);
                if time > actor.stop_time {
                    player.stop();
                    actor.stop_time = f64::INFINITY;
                }
            } else {
                (actor.instance, actor.stop_time) = (world.spawn(actor.effect, pose), time + SECONDS_TO_STOP);
            }
        }
        let instances = world.instance_count();
        world.update(seconds);
        world.draw(black_box(&mut list));
        instances
    };
    for _ in 0..600 {
        frame(world);
    }
    Box::new(frame)
}

pub(crate) fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let [.., job, instances] = &arguments[..] else { panic!("name a job and a number of instances") };
    let mut lines = stdin().lines().map(Result::unwrap);
    let effects: Vec<_> =
        lines.next().unwrap().split('\t').map(|text| Effect::from_json(text).unwrap().effect).collect();
    let (world, instances) = (&mut World::new(), instances.parse().unwrap());
    let mut frame = match job.as_str() {
        "triangles" => triangles(world, &effects[0], instances),
        "play" => play(world, &effects[0], instances),
        "game" => game(world, &effects, instances),
        _ => panic!("there is no job called {job}"),
    };
    let result = frame(world);
    println!("{} {result}", world.particle_count());

    for line in lines {
        let frames: u32 = line.parse().unwrap();
        // Brings its memory back into the caches.
        frame(world);
        let start = Instant::now();
        for _ in 0..frames {
            frame(world);
        }
        println!("{}", start.elapsed().as_secs_f64() / f64::from(frames));
    }
}
