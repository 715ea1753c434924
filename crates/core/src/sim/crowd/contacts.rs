//! One step of a crowd: which balls meet each other or a collider, and how they part.

use fearless_simd::Level;
use glam::Vec3;

use super::grid::Grid;
use super::impulses::{Constraint, Impulses};
use super::{Ball, Hit, Kind};
use crate::math::{Real, V, sin_cos_degrees};
use crate::model::Space;
use crate::plan::Obstacle;
use crate::random::{Channel, derive};
use crate::sim::sweep::{resting_speed, skin};

/// The most balls tried in one run of cells, and the most contacts that a ball owns for each axis.
/// They keep the cost linear when many balls are born on one spot.
const MOST_TRIED: usize = 64;
const MOST_CONTACTS: usize = 5;

/// Marks the second party of a contact as a collider.
const WALL: u32 = 1 << 31;

/// What the contacts bore as the latest step ended. Starting from it is what lets a deep pile come to rest.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// Where each seat's contacts start, and where the last one's end.
    starts: Vec<u32>,
    /// The other party, and its acceleration away from this one.
    loads: Vec<(u32, Vec3)>,
}

impl Memory {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.starts.as_slice()) + size_of_val(self.loads.as_slice())
    }

    #[inline]
    fn find(&self, seat: u32, other: u32) -> Option<Vec3> {
        let &[start, end] = self.starts.get(seat as usize..)?.first_chunk()?;
        self.loads[start as usize..end as usize].iter().find(|known| known.0 == other).map(|known| known.1)
    }
}

pub(super) struct Scene<'a> {
    pub(super) kinds: &'a [Kind],
    pub(super) obstacles: &'a [Obstacle],
    pub(super) grid: &'a Grid,
    pub(super) space: Space,
    /// The length of the step.
    pub(super) seconds: f32,
    pub(super) level: Level,
}

/// A contact that is approaching fast enough to bounce.
struct Impact {
    constraint: usize,
    /// The speed at which they are to part if they meet.
    rebound: f32,
}

#[derive(Default)]
pub(super) struct Contacts<const D: usize> {
    /// In order of their first ball.
    constraints: Vec<Constraint<D>>,
    /// For each, what [`Memory`] knows the second party by.
    others: Vec<u32>,
    impacts: Vec<Impact>,
}

impl<const D: usize> Contacts<D> {
    pub(super) fn step(
        &mut self,
        scene: &Scene<'_>,
        balls: &mut [Ball],
        impulses: &mut Impulses,
        memory: &mut Memory,
        hits: &mut Vec<Hit>,
    ) {
        self.constraints.clear();
        self.others.clear();
        self.impacts.clear();
        for a in 0..balls.len() {
            self.find_balls(scene, memory, balls, a);
            if balls[a].was_touched {
                self.find_walls(scene, memory, balls, a);
            }
        }
        impulses.solve(balls, &mut self.constraints, scene.seconds, scene.grid.largest_radius, scene.level);
        self.bounce(balls, hits);
        for (seat, ball) in balls.iter_mut().enumerate() {
            (ball.seat, ball.speed) = (seat as u32, ball.velocity.length());
        }
        memory.starts.clear();
        memory.loads.clear();
        for (constraint, &other) in self.constraints.iter().zip(&self.others) {
            if constraint.load.dot(constraint.normal) > 0.0 {
                memory.starts.resize(constraint.balls[0] as usize + 1, memory.loads.len() as u32);
                memory.loads.push((other, constraint.load.to_vec3()));
            }
        }
        memory.starts.resize(balls.len() + 1, memory.loads.len() as u32);
    }

    fn find_balls(&mut self, scene: &Scene<'_>, memory: &Memory, balls: &mut [Ball], a: usize) {
        let (first, most) = (balls[a], self.constraints.len() + MOST_CONTACTS * D);
        let own_reach = first.speed * scene.seconds + 0.1 * first.radius;
        scene.grid.for_each_run(a, |run| {
            // Sifted without a branch first, since which balls are near cannot be predicted.
            let mut near = 0_u64;
            for (place, second) in balls[run.clone()].iter().take(MOST_TRIED).enumerate() {
                let offset = V::<f32, D>::from(second.position) - V::from(first.position);
                let reach = first.radius
                    + second.radius
                    + (own_reach + second.speed * scene.seconds).lesser(scene.grid.margin);
                near |= u64::from(offset.dot(offset) < reach * reach) << place;
            }
            while near != 0 && self.constraints.len() < most {
                let b = run.start + near.trailing_zeros() as usize;
                near &= near - 1;
                if self.pair(scene, memory, [a, b], [&first, &balls[b]]) {
                    (balls[a].was_touched, balls[b].was_touched) = (true, true);
                }
            }
        });
    }

    /// Adds the contact between two balls, unless they pass each other.
    #[inline]
    fn pair(
        &mut self,
        scene: &Scene<'_>,
        memory: &Memory,
        [a, b]: [usize; 2],
        [first, second]: [&Ball; 2],
    ) -> bool {
        let Some((normal, gap)) = meeting(first, second, scene.seconds, derive(a as u32, b as u32)) else {
            return false;
        };
        let [kind_a, kind_b] = [first, second].map(|ball| &scene.kinds[ball.kind as usize]);
        let approach = V::from(first.velocity - second.velocity).dot(normal);
        if approach > resting_speed(first.acceleration.abs().max_element()) {
            let softened = (1.0 - kind_a.softening.max(kind_b.softening) * approach).max(0.5);
            let rebound = f32::midpoint(first.restitution, second.restitution) * softened * approach;
            self.impacts.push(Impact { constraint: self.constraints.len(), rebound });
        }
        let load =
            memory.find(first.seat, second.seat).or_else(|| Some(-memory.find(second.seat, first.seat)?));
        self.others.push(b as u32);
        self.constraints.push(Constraint {
            balls: [a as u32, b as u32],
            normal,
            gap,
            share: second.mass::<D>() / (first.mass::<D>() + second.mass::<D>()),
            friction: 0.5 * (kind_a.friction + kind_b.friction),
            load: load.unwrap_or_default().into(),
            has_met: false,
        });
        true
    }

    fn find_walls(&mut self, scene: &Scene<'_>, memory: &Memory, balls: &[Ball], a: usize) {
        let ball = &balls[a];
        let reach = ball.speed * scene.seconds + 2.0 * ball.radius + scene.grid.margin;
        for index in scene.kinds[ball.kind as usize].obstacles.clone() {
            let obstacle = &scene.obstacles[index];
            let (distance, away) = obstacle.solid.distance(ball.position);
            if distance >= reach {
                continue;
            }
            let (approach, other) = (-ball.velocity.dot(away), WALL | index as u32);
            if approach > resting_speed(ball.acceleration.abs().max_element()) {
                self.impacts
                    .push(Impact { constraint: self.constraints.len(), rebound: obstacle.bounce * approach });
            }
            self.others.push(other);
            self.constraints.push(Constraint {
                balls: [a as u32, balls.len() as u32],
                normal: (-away).into(),
                // Held a little off the surface, so that the sweep has nothing left to do.
                gap: distance - ball.radius * 1.02 - 2.0 * skin(ball.position.length(), scene.space),
                share: 1.0,
                friction: obstacle.friction,
                load: memory.find(ball.seat, other).unwrap_or_default().into(),
                has_met: false,
            });
        }
    }

    /// Parts the impacts that took place at their speed of rebound.
    fn bounce(&mut self, balls: &mut [Ball], hits: &mut Vec<Hit>) {
        for impact in &self.impacts {
            let (constraint, other) =
                (&mut self.constraints[impact.constraint], self.others[impact.constraint]);
            if !constraint.has_met {
                continue;
            }
            let ([a, b], normal) = (constraint.balls.map(|ball| ball as usize), constraint.normal.to_vec3());
            let parting =
                (balls.get(b).map_or(Vec3::ZERO, |ball| ball.velocity) - balls[a].velocity).dot(normal);
            let change = normal * (impact.rebound - parting).max(0.0);
            balls[a].velocity -= change * constraint.share;
            match balls.get_mut(b) {
                Some(second) => second.velocity += change * (1.0 - constraint.share),
                None => hits.push(Hit { ball: balls[a], obstacle: (other & !WALL) as usize }),
            }
            // What stopped an impact is no guide to the next step.
            constraint.load = V::ZERO;
        }
    }
}

impl Ball {
    /// All balls are equally dense.
    #[inline]
    pub(super) fn mass<const D: usize>(&self) -> f32 {
        [self.radius; D].iter().product()
    }
}

/// The normal along which two balls meet within `seconds`, and the gap along it; `None` if they pass each other.
#[inline]
fn meeting<const D: usize>(first: &Ball, second: &Ball, seconds: f32, key: u32) -> Option<(V<f32, D>, f32)> {
    let (offset, radii) = (V::<f32, D>::from(second.position - first.position), first.radius + second.radius);
    let distance = offset.length();
    if distance < radii * 1e-3 {
        let (sin, cos) = sin_cos_degrees(360.0 * Channel::Body.salt(2).uniform(key));
        let mut normal = V::ZERO;
        (normal.0[key as usize % D], normal.0[(key as usize % D + 1) % D]) = (cos, sin);
        return Some((normal, -radii));
    }
    let step = V::<f32, D>::from(second.velocity - first.velocity) * seconds;
    let (length, toward) = (step.dot(step), -offset.dot(step));
    let mut normal = offset * distance.recip();
    // Fast balls meet along the line of their centres when they touch, not along that of now.
    if length > 0.04 * radii * radii && distance > radii && toward > 0.0 {
        let slack = toward * toward - length * (distance * distance - radii * radii);
        if slack < 0.0 {
            return None;
        }
        let touching = offset + step * ((toward - slack.sqrt()) / length);
        normal = touching * touching.length().safe_inverse();
    }
    Some((normal, offset.dot(normal) - radii))
}
