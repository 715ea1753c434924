//! Coins as hecs entities. Sparkloom flies them, and its events make, ring and cash them.

use anyhow::Result;
use macroquad::prelude::*;
use sparkloom_core::model::{Collider, ColliderKind, Plane, Round, Space, Vector};
use sparkloom_core::{Event, EventKind, InstanceId, ParticleId, Pose, Spawn, World};
use sparkloom_examples::Painter;

/// In pixels from the top. The world's y is the screen's, negated.
const FLOOR: f32 = 520.0;
const BUMPER_RADIUS: f32 = 44.0;

const NIGHT: Color = Color::from_hex(0x10_121c);
const STONE: Color = Color::from_hex(0x34_3848);
const FACE: Color = Color::from_hex(0xff_cc33);
const RIM: Color = Color::from_hex(0xb8_7818);
const PURSE: Color = Color::from_hex(0x40_d070);

/// The particle that carries an entity.
#[derive(Clone, Copy, PartialEq)]
struct Carrier(InstanceId, ParticleId);

/// Goes up with each bounce.
struct Worth(u32);

/// Acts on an event, and gives what it has earned.
fn hear(entities: &mut hecs::World, event: &Event) -> Option<u32> {
    let carrier = Carrier(event.instance, event.particle?);
    if event.kind == EventKind::Birth {
        entities.spawn((carrier, Worth(1)));
        return None;
    }
    let coins = entities.query_mut::<(hecs::Entity, &Carrier, &mut Worth)>();
    let (coin, _, Worth(worth)) = coins.into_iter().find(|(_, other, _)| **other == carrier)?;
    if event.kind == EventKind::Hit {
        *worth += 1;
        return None;
    }
    let earned = *worth;
    entities.despawn(coin).ok().map(|()| earned)
}

fn draw_coins(entities: &hecs::World, world: &World) {
    for &Carrier(instance, id) in &mut entities.query::<&Carrier>() {
        let Some(particle) = world.get(instance).and_then(|player| player.particle(id)) else { continue };
        let ([x, y, _], radius) = (particle.position, particle.size[0] / 2.0);
        let width = radius * particle.rotation.to_radians().cos().abs();
        draw_ellipse(x, -y, width.max(2.5), radius, 0.0, RIM);
        draw_ellipse(x, -y, (width - 2.5).max(0.0), radius - 2.5, 0.0, FACE);
    }
}

#[macroquad::main("Bounce the coins with the mouse")]
async fn main() -> Result<()> {
    let (mut world, mut painter, mut entities) = (World::new(), Painter::new()?, hecs::World::new());
    let treasure = world.load("crates/examples/effects/treasure.json")?;
    let clink = world.load("crates/examples/effects/clink.json")?;

    let solid =
        |kind: ColliderKind| Collider { bounce: 0.65, affects: Some(vec!["coins".into()]), ..kind.into() };
    let floor = Plane { position: Vector::xy(0.0, (-FLOOR).into()), ..Plane::default() };
    let ball = Round { radius: BUMPER_RADIUS.into(), ..Round::default() };
    world.add_collider(&solid(ColliderKind::Plane(floor)), Space::Flat)?;
    let bumper = world.add_collider(&solid(ColliderKind::Circle(ball)), Space::Flat)?;

    let pose = Pose::at([screen_width() / 2.0, 20.0 - FLOOR, 0.0].map(f64::from));
    world.spawn_with(treasure, &Spawn { pose, events: true, ..Spawn::default() });

    let (mut events, mut purse) = (Vec::new(), 0);
    loop {
        let (x, y) = mouse_position();
        world.move_collider(bumper, Pose::at([x, -y, 0.0].map(f64::from)));
        world.update(get_frame_time().into());
        world.events().clone_into(&mut events);
        for event in &events {
            purse += hear(&mut entities, event).unwrap_or(0);
            if event.kind == EventKind::Hit {
                world.spawn(clink, Pose::at(event.position.map(f64::from)));
            }
        }

        clear_background(NIGHT);
        draw_rectangle(0.0, FLOOR, screen_width(), screen_height(), STONE);
        draw_circle(x, y, BUMPER_RADIUS, STONE);
        draw_coins(&entities, &world);
        painter.draw(&world);
        if purse > 0 {
            draw_text(format!("${purse}"), 24.0, 56.0, 64.0, PURSE);
        }
        next_frame().await;
    }
}
