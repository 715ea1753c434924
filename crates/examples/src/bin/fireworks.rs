//! Sparkloom in macroquad: fireworks between two torches, and a comet round the mouse. Click to launch more.

use anyhow::Result;
use macroquad::prelude::*;
use sparkloom_core::{Pose, World};
use sparkloom_examples::Painter;

const NIGHT: Color = Color::from_hex(0x10_121c);

/// At a pixel of the screen, whose y is down.
fn at(x: f32, y: f32, scale: f64) -> Pose {
    Pose { scale, ..Pose::at([x.into(), (-y).into(), 0.0]) }
}

#[macroquad::main("Click to launch a firework")]
async fn main() -> Result<()> {
    let (mut world, mut painter) = (World::new(), Painter::new()?);
    let firework = world.load("effects/firework.json")?;
    let torch = world.load("effects/torch.json")?;
    let trail = world.load("effects/trail.json")?;

    let ground = screen_height() - 60.0;
    world.spawn(torch, at(90.0, ground, 1.5));
    world.spawn(torch, at(screen_width() - 90.0, ground, 1.5));
    let comet = world.spawn(trail, Pose::default()).expect("the effect is loaded");

    let mut next_launch = 0.0;
    loop {
        let (x, y) = mouse_position();
        if is_mouse_button_pressed(MouseButton::Left) {
            world.spawn(firework, at(x, y, 1.0));
        }
        if get_time() >= next_launch {
            let across = screen_width() * rand::gen_range(0.35, 0.65);
            world.spawn(firework, at(across, screen_height() * 0.4, 1.4));
            next_launch = get_time() + 1.2;
        }
        if let Some(comet) = world.get_mut(comet) {
            comet.move_to(at(x, y, 0.5));
        }
        world.update(get_frame_time().into());

        clear_background(NIGHT);
        painter.draw(&world);
        next_frame().await;
    }
}
