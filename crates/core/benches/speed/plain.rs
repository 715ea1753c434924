//! What a programmer would write by hand, and what the memory system alone costs.

use std::hint::black_box;

use sparkloom_core::draw::Instance;

use crate::Frame;

const TICK: f32 = 1.0 / 60.0;

struct Xorshift(u32);

impl Xorshift {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (high - low) * (self.0 >> 8) as f32 / 16_777_216.0
    }
}

/// Only what varies between particles, so that the pool moves no more memory than it must.
struct Particle {
    position: [f32; 2],
    velocity: [f32; 2],
    age: f32,
    per_life: f32,
    size: f32,
    rotation: f32,
    spin: f32,
}

/// The standard load as an array of structs with swap-remove, in one pass that also writes the same instances.
pub(crate) fn pool(count: usize) -> Frame {
    let (mut particles, mut instances) = (Vec::new(), Vec::new());
    let (mut random, mut owed) = (Xorshift(1), 0.0);
    let mut frame = move || {
        // Hidden from the compiler, as an effect's settings would be.
        let (gravity, drag, last_size): ([f32; 2], f32, f32) = black_box(([0.0, -100.0], 0.5, 2.0));
        let [first_color, last_color]: [[f32; 4]; 2] =
            black_box([[255.0, 200.0, 60.0, 255.0], [230.0, 30.0, 0.0, 0.0]]);
        owed += count as f32 / 1.5 * TICK;
        for _ in 0..owed as usize {
            let ((sin, cos), speed) =
                (random.between(0.0, std::f32::consts::TAU).sin_cos(), random.between(50.0, 150.0));
            particles.push(Particle {
                position: [0.0; 2],
                velocity: [cos * speed, sin * speed],
                age: 0.0,
                per_life: random.between(1.0, 2.0).recip(),
                size: random.between(8.0, 16.0),
                rotation: 0.0,
                spin: random.between(-90.0, 90.0),
            });
        }
        owed = owed.fract();
        instances.clear();
        let (damping, mut index) = ((-drag * TICK).exp(), 0);
        while let Some(particle) = particles.get_mut(index) {
            particle.age += TICK;
            let t = particle.age * particle.per_life;
            if t >= 1.0 {
                particles.swap_remove(index);
                continue;
            }
            for (axis, pull) in gravity.iter().enumerate() {
                particle.velocity[axis] = (particle.velocity[axis] + pull * TICK) * damping;
                particle.position[axis] += particle.velocity[axis] * TICK;
            }
            let channel = |i: usize| (first_color[i] + (last_color[i] - first_color[i]) * t) as u8;
            particle.rotation += particle.spin * TICK;
            instances.push(Instance {
                position: particle.position,
                size: [particle.size + (last_size - particle.size) * t; 2],
                color: [channel(0), channel(1), channel(2), channel(3)],
                rotation: (particle.rotation * (65536.0 / 360.0)) as i32 as u16,
                intensity: 256,
                ..Instance::default()
            });
            index += 1;
        }
        black_box(&instances);
    };
    (0..180).for_each(|_| frame());
    Box::new(frame)
}

/// Updates 32 bytes and writes 32 more for each particle.
fn stream(state: &mut [f32], out: &mut [f32]) {
    for (state, out) in state.iter_mut().zip(out.iter_mut()) {
        *state += 1.0;
        *out = *state;
    }
    black_box((state, out));
}

pub(crate) fn traffic(count: usize) -> Frame {
    let (mut state, mut out) = (vec![1.0; count * 8], vec![1.0; count * 8]);
    Box::new(move || stream(&mut state, &mut out))
}

/// The loads and stores of Sparkloom's two passes over its tiles, with next to no arithmetic.
pub(crate) fn two_passes(count: usize) -> Frame {
    #[derive(Clone, Copy)]
    #[repr(align(64))]
    struct Line([f32; 16]);
    let sum = |a: Line, b: Line| Line(std::array::from_fn(|lane| a.0[lane] + b.0[lane]));
    // Holes are on average a sixteenth of the rows.
    let (mut tiles, mut out) =
        (vec![[Line([1.0; 16]); 10]; count / 15], vec![[Line([1.0; 16]); 8]; count / 16]);
    Box::new(move || {
        for [age, life, _, _, x, y, travel_x, travel_y, speed_x, speed_y] in tiles.iter_mut().rev() {
            *age = sum(*age, *life);
            for (position, travel, speed) in [(x, travel_x, speed_x), (y, travel_y, speed_y)] {
                *speed = sum(*speed, *life);
                (*position, *travel) = (sum(*position, *speed), *speed);
            }
        }
        for (&[age, life, key, _, x, y, ..], out) in tiles.iter().zip(&mut out) {
            *out = [sum(sum(sum(age, life), key), sum(x, y)); 8];
        }
        black_box((&tiles, &out));
    })
}

/// [`traffic`] on two threads.
pub(crate) fn shared_traffic(count: usize) -> Frame {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let mut arrays = [(); 4].map(|()| vec![1.0; count * 4]);
    Box::new(move || {
        let [a, b, c, d] = &mut arrays;
        threads.join(|| stream(a, b), || stream(c, d));
    })
}

/// One pass that tries every pair of balls in a pile, and parts those that overlap.
pub(crate) fn all_pairs(count: usize) -> Frame {
    let mut random = Xorshift(1);
    let mut balls: Vec<[f32; 3]> = (0..count)
        .map(|i| [(i / 40) as f32 * 6.0, (i % 40) as f32 * 6.0, random.between(2.75, 3.25)])
        .collect();
    Box::new(move || {
        for first in 0..balls.len() {
            let (a, rest) = balls[first..].split_first_mut().unwrap();
            for b in rest {
                let (x, y, radii) = (b[0] - a[0], b[1] - a[1], a[2] + b[2]);
                if x * x + y * y < radii * radii {
                    let push = 0.5 * (radii / x.hypot(y) - 1.0);
                    (a[0], a[1], b[0], b[1]) =
                        (a[0] - x * push, a[1] - y * push, b[0] + x * push, b[1] + y * push);
                }
            }
        }
    })
}
