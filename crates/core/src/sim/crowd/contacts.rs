//! Contact impulses between balls, and between balls and colliders.
//!
//! Each substep pushes overlapping balls apart as a stiff, heavily damped spring would, moves them,
//! and then takes back the speed that the push left them with. Impulses are remembered from tick to
//! tick, which is what lets a deep pile come to rest. Bounces are added once, at the end.

use glam::Vec3;

use super::grid::Grid;
use super::{Ball, Kind, Outcome};
use crate::math::{Real, V, sin_cos_degrees};
use crate::plan::Obstacle;
use crate::random::{Channel, derive};
use crate::sim::sweep::resting_speed;
use crate::time::TICK_SECONDS;

const SUBSTEPS: usize = 4;
const SUBSTEP: f32 = TICK_SECONDS / SUBSTEPS as f32;

/// A contact's spring: radians of its cycle in a substep, and its damping ratio.
const STIFFNESS: f32 = 2.5;
const DAMPING: f32 = 5.0;
/// That spring in implicit form: the share of an overlap undone a second, and the share of the rigid impulse given.
const PUSH_RATE: f32 = STIFFNESS / (2.0 * DAMPING + STIFFNESS) / SUBSTEP;
const FIRMNESS: f32 = 1.0 - 1.0 / (1.0 + STIFFNESS * (2.0 * DAMPING + STIFFNESS));
/// The fastest that overlapping balls are pushed apart, in their joint radii a second.
const MOST_PUSH: f32 = 15.0;

/// The most balls tried in one run of cells, and the most contacts that a ball owns for each axis.
/// They keep the cost linear when many balls are born on one spot.
const MOST_TRIED: usize = 96;
const MOST_CONTACTS: usize = 5;

/// Marks the second party of a contact as a collider.
const WALL: u32 = 1 << 31;

/// The impulses that the latest tick ended with.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// Where each seat's contacts start, and where the last one's end.
    starts: Vec<u32>,
    /// The other party, and the impulse on it in a substep.
    impulses: Vec<(u32, Vec3)>,
}

impl Memory {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.starts.as_slice()) + size_of_val(self.impulses.as_slice())
    }

    fn find(&self, seat: u32, other: u32) -> Option<Vec3> {
        let &[start, end] = self.starts.get(seat as usize..)?.first_chunk()?;
        self.impulses[start as usize..end as usize].iter().find(|known| known.0 == other).map(|known| known.1)
    }
}

pub(super) struct Scene<'a> {
    pub(super) balls: &'a [Ball],
    pub(super) kinds: &'a [Kind],
    pub(super) obstacles: &'a [Obstacle],
    pub(super) grid: &'a Grid,
    pub(super) skin: &'a dyn Fn(Vec3) -> f32,
}

#[derive(Clone, Copy)]
struct Body<const D: usize> {
    /// From where it began the tick, which keeps small moves precise far from the origin.
    moved: V<f32, D>,
    velocity: V<f32, D>,
}

#[derive(Clone, Copy)]
struct Contact<const D: usize> {
    a: u32,
    /// For a collider, the immovable last body.
    b: u32,
    /// What [`Memory`] knows the second party by.
    other: u32,
    /// From a toward b.
    normal: V<f32, D>,
    /// The gap along the normal as the tick began.
    gap: f32,
    /// The shares of a change in relative velocity that each party takes.
    shares: [f32; 2],
    /// The change in relative velocity in one substep: along the normal, and across it.
    push: f32,
    rub: V<f32, D>,
    friction: f32,
    most_push: f32,
    /// The speed at which they are to part if they meet.
    rebound: f32,
    has_met: bool,
    is_impact: bool,
}

#[derive(Default)]
pub(super) struct Contacts<const D: usize> {
    bodies: Vec<Body<D>>,
    contacts: Vec<Contact<D>>,
}

impl<const D: usize> Contacts<D> {
    pub(super) fn solve(
        &mut self,
        scene: &Scene<'_>,
        memory: &mut Memory,
        outcomes: &mut Vec<Outcome>,
        hits: &mut Vec<(u32, u32)>,
    ) {
        let balls = scene.balls;
        outcomes.clear();
        outcomes.resize(balls.len(), Outcome::default());
        self.bodies.clear();
        self.bodies.extend(balls.iter().map(|ball| Body { moved: V::ZERO, velocity: ball.velocity.into() }));
        self.bodies.push(Body { moved: V::ZERO, velocity: V::ZERO });
        self.contacts.clear();
        for a in 0..balls.len() {
            self.find_balls(scene, memory, a, outcomes);
            if outcomes[a].was_touched {
                self.find_walls(scene, memory, a);
            }
        }

        for _ in 0..SUBSTEPS {
            for (body, ball) in self.bodies.iter_mut().zip(balls) {
                body.velocity = body.velocity + V::from(ball.acceleration) * SUBSTEP;
            }
            for contact in &self.contacts {
                contact.apply(&mut self.bodies, contact.normal * contact.push + contact.rub);
            }
            self.contacts.iter_mut().for_each(|contact| contact.solve::<true>(&mut self.bodies));
            for body in &mut self.bodies {
                body.moved = body.moved + body.velocity * SUBSTEP;
            }
            self.contacts.iter_mut().for_each(|contact| contact.solve::<false>(&mut self.bodies));
        }

        self.forbid_gain(balls);

        hits.clear();
        for contact in self.contacts.iter_mut().filter(|contact| contact.is_impact && contact.has_met) {
            let parting = contact.parting(&self.bodies).dot(contact.normal);
            contact.apply(&mut self.bodies, contact.normal * (contact.rebound - parting).max(0.0));
            // The impulse that stopped an impact is no guide to the next tick.
            (contact.push, contact.rub) = (0.0, V::ZERO);
            hits.extend((contact.other >= WALL).then_some((contact.a, contact.other & !WALL)));
        }
        for ((outcome, body), ball) in outcomes.iter_mut().zip(&self.bodies).zip(balls) {
            outcome.position = ball.position + body.moved.to_vec3();
            outcome.velocity_change =
                body.velocity.to_vec3() - ball.velocity - ball.acceleration * TICK_SECONDS;
        }
        self.remember(memory, balls.len());
    }

    /// Scales the impulses back to where the crowd's kinetic energy is least.
    ///
    /// Exact impulses are there already. These are not, after an overlap or a hard landing, and what
    /// they overshoot by would make a pile jump. Scaling all alike keeps momentum.
    fn forbid_gain(&mut self, balls: &[Ball]) {
        let free = |ball: &Ball| V::<f32, D>::from(ball.velocity + ball.acceleration * TICK_SECONDS);
        let (mut opposed, mut squared) = (0.0, 0.0);
        for (body, ball) in self.bodies.iter().zip(balls) {
            let (change, mass) =
                (body.velocity - free(ball), f64::from([ball.radius; D].iter().product::<f32>()));
            opposed -= mass * f64::from(change.dot(free(ball)));
            squared += mass * f64::from(change.dot(change));
        }
        if opposed >= squared || squared == 0.0 {
            return;
        }
        let share = (opposed / squared).max(0.0) as f32;
        for (body, ball) in self.bodies.iter_mut().zip(balls) {
            body.velocity = free(ball) + (body.velocity - free(ball)) * share;
        }
        for contact in &mut self.contacts {
            (contact.push, contact.rub) = (contact.push * share, contact.rub * share);
        }
    }

    fn find_balls(&mut self, scene: &Scene<'_>, memory: &Memory, a: usize, outcomes: &mut [Outcome]) {
        let (first, most) = (&scene.balls[a], self.contacts.len() + MOST_CONTACTS * D);
        let own_reach = first.velocity.length() * TICK_SECONDS + 0.2 * first.radius;
        scene.grid.for_each_run(a, |run| {
            for b in run.take(MOST_TRIED) {
                let second = &scene.balls[b];
                let (offset, radii) =
                    (V::<f32, D>::from(second.position - first.position), first.radius + second.radius);
                let squared = offset.dot(offset);
                if squared > (radii + scene.grid.margin) * (radii + scene.grid.margin)
                    || self.contacts.len() == most
                {
                    continue;
                }
                let distance = squared.sqrt();
                if distance - radii > own_reach + second.velocity.length() * TICK_SECONDS {
                    continue;
                }
                let Some((normal, gap)) =
                    meeting(first, second, offset, distance, derive(a as u32, b as u32))
                else {
                    continue;
                };
                let [mass_a, mass_b] =
                    [first, second].map(|ball| (0..D).fold(1.0, |mass, _| mass * ball.radius / radii));
                let [kind_a, kind_b] = [first, second].map(|ball| &scene.kinds[ball.kind as usize]);
                let approach = V::from(first.velocity - second.velocity).dot(normal);
                let softened = (1.0 - kind_a.softening.max(kind_b.softening) * approach).max(0.5);
                let known = memory
                    .find(first.seat, second.seat)
                    .or_else(|| Some(-memory.find(second.seat, first.seat)?));
                let mut contact = Contact {
                    b: b as u32,
                    other: b as u32,
                    shares: [mass_b, mass_a].map(|mass| mass / (mass_a + mass_b)),
                    friction: f32::midpoint(kind_a.friction, kind_b.friction),
                    most_push: MOST_PUSH * radii,
                    rebound: f32::midpoint(first.restitution, second.restitution) * softened * approach,
                    is_impact: approach > resting_speed(first.acceleration.length()),
                    ..Contact::new(a, normal, gap)
                };
                contact.recall(known);
                self.contacts.push(contact);
                (outcomes[a].was_touched, outcomes[b].was_touched) = (true, true);
            }
        });
    }

    fn find_walls(&mut self, scene: &Scene<'_>, memory: &Memory, a: usize) {
        let ball = &scene.balls[a];
        let reach = ball.velocity.length() * TICK_SECONDS + ball.radius + scene.grid.margin;
        for index in scene.kinds[ball.kind as usize].obstacles.clone() {
            let obstacle = &scene.obstacles[index];
            let (distance, away) = obstacle.solid.distance(ball.position);
            if distance - ball.radius < reach {
                // Held a little off the surface, so that the sweep has nothing left to do.
                let gap = distance - ball.radius * 1.01 - 2.0 * (scene.skin)(ball.position);
                let approach = -ball.velocity.dot(away);
                let mut contact = Contact {
                    b: scene.balls.len() as u32,
                    other: WALL | index as u32,
                    friction: obstacle.friction,
                    most_push: MOST_PUSH * ball.radius,
                    rebound: obstacle.bounce * approach,
                    is_impact: approach > resting_speed(ball.acceleration.length()),
                    ..Contact::new(a, (-away).into(), gap)
                };
                contact.recall(memory.find(ball.seat, contact.other));
                self.contacts.push(contact);
            }
        }
    }

    fn remember(&self, memory: &mut Memory, balls: usize) {
        memory.starts.clear();
        memory.impulses.clear();
        for contact in self.contacts.iter().filter(|contact| contact.push > 0.0) {
            memory.starts.resize(contact.a as usize + 1, memory.impulses.len() as u32);
            memory.impulses.push((contact.other, (contact.normal * contact.push + contact.rub).to_vec3()));
        }
        memory.starts.resize(balls + 1, memory.impulses.len() as u32);
    }
}

/// The normal along which two balls meet in this tick, and the gap along it; `None` if they pass each other.
fn meeting<const D: usize>(
    first: &Ball,
    second: &Ball,
    offset: V<f32, D>,
    distance: f32,
    key: u32,
) -> Option<(V<f32, D>, f32)> {
    let radii = first.radius + second.radius;
    if distance < radii * 1e-3 {
        let (sin, cos) = sin_cos_degrees(360.0 * Channel::Body.salt(2).uniform(key));
        let mut normal = V::ZERO;
        (normal.0[key as usize % D], normal.0[(key as usize + 1) % D]) = (cos, sin);
        return Some((normal, -radii));
    }
    let step = V::<f32, D>::from(second.velocity - first.velocity) * TICK_SECONDS;
    let (length, toward) = (step.dot(step), -offset.dot(step));
    let mut normal = offset * distance.recip();
    // Fast balls meet along the line of their centres when they touch, not along that of now.
    if distance > radii && toward > 0.0 && length > 0.04 * radii * radii {
        let slack = toward * toward - length * (distance * distance - radii * radii);
        if slack < 0.0 {
            return None;
        }
        let touching = offset + step * ((toward - slack.sqrt()) / length);
        normal = touching * touching.length().safe_inverse();
    }
    Some((normal, offset.dot(normal) - radii))
}

impl<const D: usize> Contact<D> {
    /// Against something immovable, with no friction or bounce.
    fn new(a: usize, normal: V<f32, D>, gap: f32) -> Self {
        Self {
            a: a as u32,
            b: 0,
            other: 0,
            normal,
            gap,
            shares: [1.0, 0.0],
            push: 0.0,
            rub: V::ZERO,
            friction: 0.0,
            most_push: 0.0,
            rebound: 0.0,
            has_met: false,
            is_impact: false,
        }
    }

    fn recall(&mut self, known: Option<Vec3>) {
        if let Some(known) = known.map(V::<f32, D>::from) {
            let along = known.dot(self.normal);
            (self.push, self.rub) = (along.max(0.0), known - self.normal * along);
        }
    }

    #[inline(always)]
    fn parting(&self, bodies: &[Body<D>]) -> V<f32, D> {
        bodies[self.b as usize].velocity - bodies[self.a as usize].velocity
    }

    #[inline(always)]
    fn apply(&self, bodies: &mut [Body<D>], change: V<f32, D>) {
        let (a, b) = (self.a as usize, self.b as usize);
        bodies[a].velocity = bodies[a].velocity - change * self.shares[0];
        bodies[b].velocity = bodies[b].velocity + change * self.shares[1];
    }

    /// One pass. With `SPRING` an overlap is pushed out; without, it is only kept from growing.
    #[inline(always)]
    fn solve<const SPRING: bool>(&mut self, bodies: &mut [Body<D>]) {
        let gap = self.gap + (bodies[self.b as usize].moved - bodies[self.a as usize].moved).dot(self.normal);
        let parting = self.parting(bodies);
        let speed = parting.dot(self.normal);
        let rigid = self.push - speed - gap.at_least(0.0) * (1.0 / SUBSTEP);
        let sprung = (rigid + (gap * -PUSH_RATE).lesser(self.most_push)) * FIRMNESS;
        let push = if SPRING { gap.if_below(0.0, sprung, rigid) } else { rigid }.at_least(0.0);
        let held = self.rub - (parting - self.normal * speed);
        let rub = held * (self.friction * push * held.length().safe_inverse()).at_most(1.0);
        self.apply(bodies, self.normal * (push - self.push) + (rub - self.rub));
        (self.push, self.rub, self.has_met) = (push, rub, self.has_met || push > 0.0);
    }
}
