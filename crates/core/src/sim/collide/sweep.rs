//! One particle against the colliders, along the whole of its path in a tick.
//!
//! The particle has already moved freely. Its path is swept for the first contact, so that nothing fast
//! tunnels through a thin wall. It bounces there, and the rest of the path is swept again.

use glam::Vec3;

use crate::math::Real;
use crate::model::Space;
use crate::plan::{ColliderPlan, EmitterPlan};
use crate::pool::{Column, Columns, Line, Row};
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};

/// After this many bounces in one tick a particle stays where it is.
const MAX_BOUNCES: usize = 4;

/// The gap left between a particle and a surface, so that rounding cannot put it on the far side.
/// `size` is how large the coordinates involved are.
#[inline(always)]
pub(super) fn skin<R: Real>(size: R, space: Space) -> R {
    size * 2e-6 + if space == Space::Flat { 1e-3 } else { 1e-5 }
}

/// The speed into a surface below which a particle is resting on it, not striking it.
#[inline(always)]
pub(super) fn resting_speed<R: Real>(pressing_acceleration: R) -> R {
    pressing_acceleration.abs() * TICK_SECONDS * 1.5
}

/// The rest of a particle's path in this tick.
struct Sweep {
    /// Where the whole path began. A moving collider is taken to have, all through it, the velocity that it has there.
    origin: Vec3,
    from: Vec3,
    to: Vec3,
    seconds: f32,
    /// At the end.
    velocity: Vec3,
    acceleration: Vec3,
    aim: Vec3,
    /// How fast the speed track is changing.
    speed_slope: f32,
    /// The particle's ages at the two ends of the whole path.
    first_age: f32,
    last_age: f32,
}

/// The first collider on a path.
struct Touch<'a> {
    collider: &'a ColliderPlan,
    /// If it gives speed.
    surface_velocity: Option<Vec3>,
    /// The start of the path as the collider sees it, and how far along from there they meet.
    from: Vec3,
    share: f32,
}

/// Where a particle has touched a collider.
pub(super) struct Contact {
    pub(super) age: f32,
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
}

pub(super) fn collide_particle(
    row: &mut Row<'_, &mut [Line]>,
    colliders: &[ColliderPlan],
    emitter: &EmitterPlan,
) {
    let (first_age, last_age) = ((row.get(Column::Age) - 1.0).max(0.0), row.last_age());
    let seconds = (last_age - first_age).max(0.0) * TICK_SECONDS;
    let end = row.point(Column::Position);
    let mut start = end - row.point(Column::Travel) * seconds;
    let skin = skin(start.length(), emitter.space);
    let clearance = skin + if row.has(Column::Radius) { row.get(Column::Radius) } else { 0.0 };
    let (mut aim, mut speed_slope) = (Vec3::ZERO, 0.0);
    if row.has(Column::Aim) {
        let speed = |age: f32| {
            emitter
                .motion
                .speed
                .at(row.get(Column::Key), (row.hold().lived(age) / row.get(Column::Life)).min(1.0))
        };
        (aim, speed_slope) =
            (row.point(Column::Aim), (speed(last_age) - speed(first_age)) / seconds.max(1e-6));
    }
    let (velocity, acceleration) = (row.point(Column::Velocity), row.point(Column::Acceleration));
    let mut sweep = Sweep {
        origin: start,
        from: start,
        to: end,
        seconds,
        velocity,
        acceleration,
        aim,
        speed_slope,
        first_age,
        last_age,
    };

    // A particle that starts inside, as at birth or when a collider has moved, is put out first.
    for collider in colliders {
        let Some((depth, away)) = sweep.overlap(collider, clearance, skin) else { continue };
        if collider.kills {
            row.set(Column::DeathAge, first_age);
            row.set_point(Column::Position, sweep.from);
            let contact = Contact { age: first_age, position: sweep.from, normal: away };
            return record_hit(row, collider, &contact, emitter);
        }
        let out = away * depth;
        (start, sweep.from, sweep.to) = (start + out, sweep.from + out, sweep.to + out);
    }

    for bounce in 0..=MAX_BOUNCES {
        let Some(touch) = sweep.first_touch(colliders, clearance, skin) else { break };
        sweep.from = touch.from;
        if bounce == MAX_BOUNCES {
            sweep.to = sweep.from + (sweep.to - sweep.from) * touch.share;
            break;
        }
        if sweep.strike(row, &touch, skin, emitter) {
            break;
        }
    }
    if sweep.to != end {
        let flown = (sweep.last_age - first_age) * TICK_SECONDS;
        row.set_point(Column::Travel, if flown > 1e-6 { (sweep.to - start) / flown } else { sweep.velocity });
        row.set_point(Column::Position, sweep.to);
        row.set_point(Column::Velocity, sweep.velocity);
        row.set_point(Column::Aim, sweep.aim);
    }
}

/// Notes a hit for children and events, and takes the life that it costs.
pub(super) fn record_hit(
    row: &mut Row<'_, &mut [Line]>,
    collider: &ColliderPlan,
    &Contact { age, position, normal }: &Contact,
    emitter: &EmitterPlan,
) {
    if collider.counts_as_hit && row.has(Column::Hit) && row.get(Column::Hit) < 0.0 {
        row.set(Column::Hit, age);
        row.set_point(Column::HitPosition, position);
        row.set_point(Column::HitNormal, normal);
    }
    if collider.life_loss > 0.0 {
        let whole_life = emitter.spawn.life.sample(row.get(Column::Key));
        let lived = row.hold().lived(age);
        let life = (row.get(Column::Life) - whole_life * collider.life_loss).max(lived).max(1e-3);
        let still_holds = row.has(Column::HoldAge) && life > row.get(Column::HoldAge);
        let wait = if still_holds { row.get(Column::Wait) } else { age - lived };
        row.set(Column::Life, life);
        row.set(Column::DeathAge, row.get(Column::DeathAge).min(life + wait));
    }
}

impl Sweep {
    /// How far the start of the path must move to be clear of a collider, and which way; `None` if it is clear.
    fn overlap(&self, collider: &ColliderPlan, clearance: f32, skin: f32) -> Option<(f32, Vec3)> {
        let mut from = self.from;
        if let Some(velocity) = collider.surface_velocity(self.origin) {
            let seen = self.seen_from(velocity);
            if collider.gives_speed {
                from = seen;
            } else if let Some(share) = collider.shape.first_touch(seen, from - seen, clearance, skin) {
                // It has swept over the particle, and may be thin enough to have passed it.
                let contact = seen.lerp(from, share);
                let (distance, away) = collider.shape.distance(contact);
                return Some(((contact - from).dot(away) + clearance - distance, away));
            }
        }
        let (distance, away) = collider.shape.distance(from);
        (distance < clearance - skin).then_some((clearance - distance, away))
    }

    /// The start of the path as a moving surface sees it. That stands where it ends the tick, so the particle
    /// starts further on by as far as the surface has yet to go.
    fn seen_from(&self, surface_velocity: Vec3) -> Vec3 {
        self.from + surface_velocity * self.seconds
    }

    fn first_touch<'a>(&self, colliders: &'a [ColliderPlan], clearance: f32, skin: f32) -> Option<Touch<'a>> {
        let touch = |collider: &'a ColliderPlan| {
            let surface_velocity =
                collider.gives_speed.then(|| collider.surface_velocity(self.origin)).flatten();
            let from = surface_velocity.map_or(self.from, |velocity| self.seen_from(velocity));
            let share = collider.shape.first_touch(from, self.to - from, clearance, skin)?;
            Some(Touch { collider, surface_velocity, from, share })
        };
        colliders.iter().filter_map(touch).min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Bounces off a collider, from a path that starts at the touch's `from`. Gives whether the particle died there.
    fn strike(
        &mut self,
        row: &mut Row<'_, &mut [Line]>,
        &Touch { collider, surface_velocity, share, .. }: &Touch<'_>,
        skin: f32,
        emitter: &EmitterPlan,
    ) -> bool {
        let contact = self.from + (self.to - self.from) * share;
        let normal = collider.shape.distance(contact).1;
        self.velocity -= surface_velocity.unwrap_or_default();
        let is_hit = self.bounce_off(collider, (contact, normal), share, skin);
        if let Some(surface_velocity) = surface_velocity {
            self.velocity += surface_velocity;
            self.from -= surface_velocity * self.seconds;
        }
        let position = self.from;
        let age = (self.last_age - self.seconds * TICKS_PER_SECOND as f32).max(self.first_age);
        if is_hit || collider.kills {
            record_hit(row, collider, &Contact { age, position, normal }, emitter);
        }
        let dies = collider.kills || row.get(Column::DeathAge) < self.last_age;
        if dies {
            // Dying up to a tick early, where it struck, keeps its death out of the solid.
            row.set(Column::DeathAge, age);
            (self.to, self.last_age) = (position, age);
        }
        dies
    }

    /// Continues from `contact`, which is `share` of the way along. Gives whether that was a hit, not a rest.
    fn bounce_off(
        &mut self,
        collider: &ColliderPlan,
        (contact, normal): (Vec3, Vec3),
        share: f32,
        skin: f32,
    ) -> bool {
        let (pull, drop) = (self.acceleration.dot(normal), (self.from - contact).dot(normal).max(0.0));
        // The flight is a parabola, so the contact's true time and speed differ from the straight path's.
        // Using them is what keeps a bouncing particle from gaining energy.
        let early = (self.from - self.to).dot(normal) / self.seconds.max(1e-9) + 0.5 * pull * self.seconds;
        let impact = (early * early - 2.0 * pull * drop).max(0.0).sqrt();
        let until = match early + impact {
            sum if early > 0.0 && sum > 1e-9 => 2.0 * drop / sum,
            _ if pull < -1e-9 => (impact - early) / -pull,
            _ => self.seconds * share,
        };
        self.seconds -= until.min(self.seconds);
        self.from = contact;

        // Only stored velocity bounces. What merely carries a particle makes it slide.
        let inward = (pull * self.seconds - self.velocity.dot(normal)).max(0.0);
        let is_resting = inward <= resting_speed(pull);
        let bounce = if is_resting { 0.0 } else { collider.bounce };
        let mut impulse = inward * (1.0 + bounce);
        // For the rest of the tick, the speed track acts along the new heading.
        let aim_out = normal * self.aim.dot(normal);
        let turned = aim_out * (-(1.0 + bounce) * self.speed_slope * self.seconds);
        self.to += (normal * impulse + turned * 0.5) * self.seconds;
        self.velocity += normal * impulse + turned;
        let sunk = (contact - self.to).dot(normal);
        if sunk > 0.0 {
            let support = (-self.velocity.dot(normal)).max(0.0);
            self.to += normal * sunk;
            self.velocity += normal * support;
            impulse += support;
        }

        let sliding = self.velocity.reject_from_normalized(normal);
        let lost = (collider.friction * impulse / sliding.length().max(1e-9)).min(1.0);
        self.velocity -= sliding * lost;
        // A particle that friction holds must not creep.
        self.to -= if lost == 1.0 {
            (self.to - contact).reject_from_normalized(normal)
        } else {
            sliding * lost * self.seconds * if is_resting { 0.5 } else { 1.0 }
        };
        self.aim = (self.aim - aim_out) * (1.0 - lost) - aim_out * bounce;
        !is_resting || (drop > 2.0 * skin && impact > resting_speed(pull))
    }
}
