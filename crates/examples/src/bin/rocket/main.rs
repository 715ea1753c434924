//! Sparkloom in a wgpu game: a rocket homes in on the mouse, and the game sets its throttle.
//!
//! Open `effects/rocket.json` in the editor while this runs: each save shows here at once.

#![expect(clippy::print_stderr, reason = "a broken effect file is reported on the terminal")]

mod window;

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use sparkloom_core::draw::{Sprite, Style};
use sparkloom_core::model::{Builtin, Look, Space, Texture};
use sparkloom_core::{DrawList, EffectId, Images, InstanceId, Pose, World};

const LAUNCH_PAD: Vec2 = Vec2::new(-260.0, -200.0);
/// In radians a second.
const TURNING: f32 = 2.6;
/// In pixels a second, at a throttle of 1.
const SPEED: f32 = 190.0;

struct Game {
    world: World,
    exhaust: InstanceId,
    explosion: EffectId,
    position: Vec2,
    heading: Vec2,
    throttle: f32,
    /// For the rocket itself and its target.
    styles: [Arc<Style>; 3],
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new();
        let rocket = world.load("effects/rocket.json")?;
        let explosion = world.load("effects/explosion.json")?;
        world.watch()?;
        let exhaust = world.spawn(rocket, pose(LAUNCH_PAD, Vec2::Y)).expect("the effect is loaded");
        let styles = [Builtin::Diamond, Builtin::Ball, Builtin::Ring].map(|shape| {
            Style::new(&Look { texture: Texture::Builtin(shape), ..Look::default() }, &Images::default())
        });
        Ok(Self { world, exhaust, explosion, position: LAUNCH_PAD, heading: Vec2::Y, throttle: 0.4, styles })
    }

    fn update(&mut self, target: Vec2, seconds: f32) {
        let wanted = (target - self.position).normalize_or(self.heading);
        self.heading = self.heading.rotate_towards(wanted, TURNING * seconds);
        // Full power when it is on course, and a trickle while it turns.
        let power = 0.4 + 1.1 * self.heading.dot(wanted).max(0.0).powi(8);
        self.throttle += (power - self.throttle) * 4.0 * seconds;
        self.position += self.heading * SPEED * self.throttle * seconds;

        let has_struck = self.position.distance(target) < 40.0;
        if has_struck {
            self.world.spawn(self.explosion, Pose::at(target.extend(0.0).as_dvec3().into()));
            // It starts again from the far side.
            (self.position, self.heading) = (LAUNCH_PAD * Vec2::new(target.x.signum(), 1.0), Vec2::Y);
        }
        if let Some(exhaust) = self.world.get_mut(self.exhaust) {
            let pose = pose(self.position, self.heading);
            if has_struck {
                exhaust.teleport(pose);
            } else {
                exhaust.move_to(pose);
            }
            exhaust.set_number("throttle", self.throttle.into());
        }
        self.world.update(seconds.into());
        for problem in self.world.reload_problems() {
            eprintln!("{problem}");
        }
    }

    fn draw(&self, target: Vec2, list: &mut DrawList) {
        self.world.draw(list);
        let ([fins, hull, ring], rotation) = (&self.styles, self.heading.to_angle().to_degrees());
        let mut part = |style, at: Vec2, size, color| {
            let sprite =
                Sprite { position: at.extend(0.0).into(), size, rotation, color, ..Sprite::default() };
            list.push(style, Space::Flat, &[sprite]);
        };
        part(ring, target, [36.0, 36.0], [0.4, 0.8, 1.0, 1.0]);
        part(fins, self.position + self.heading * 6.0, [24.0, 40.0], [0.8, 0.2, 0.25, 1.0]);
        part(hull, self.position + self.heading * 22.0, [56.0, 20.0], [0.9, 0.93, 1.0, 1.0]);
    }
}

/// The effect blows downward, so unturned it suits a rocket that heads up.
fn pose(position: Vec2, heading: Vec2) -> Pose {
    let rotation = Vec2::Y.angle_to(heading).to_degrees().into();
    Pose { rotation, scale: 0.5, ..Pose::at(position.extend(0.0).as_dvec3().into()) }
}

fn main() -> Result<()> {
    window::run(Game::new()?)
}
