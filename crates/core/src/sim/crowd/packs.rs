//! Contacts in packs of sixteen that share no ball, so that a pack can be solved all at once.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u32x16};
use glam::Vec3;

use super::ball::{Balls, MOTION, PLACE, SURFACE, mass};
use super::contacts::{Contacts, WALL};
use super::step::Scene;
use crate::math::{LANES, Real, V, Wide, lanes_of, sin_cos_degrees};
use crate::random::{Channel, derive};
use crate::sim::sweep::skin;
use crate::value::Arithmetic;

/// Contacts of one colour share no ball. One that finds every colour taken is left out.
const COLORS: usize = u64::BITS as usize;

/// The rebound of a contact that is not approaching fast enough to bounce.
const NO_IMPACT: f32 = -1.0;

/// The gap between balls that pass each other: one that nothing closes.
const PASSING: f32 = 1e20;

/// Spare lanes repeat the last in use, and so do just what it does.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Pack {
    /// Counted from the first ball of the range that was packed. Against a wall, the second is the first again.
    pub(super) balls: [[u32; LANES]; 2],
    /// 1 if the second party is a ball, and 0 if it is a wall.
    pub(super) is_ball: [f32; LANES],
    /// Along the normal, as the step begins.
    pub(super) gap: [f32; LANES],
    /// The first ball's share of a change in their relative velocity.
    pub(super) share: [f32; LANES],
    pub(super) friction: [f32; LANES],
    /// The greatest push so far.
    pub(super) peak: [f32; LANES],
    /// From the first toward the second.
    pub(super) normal: [[f32; LANES]; 3],
    /// The change in relative velocity in one substep.
    pub(super) change: [[f32; LANES]; 3],
    /// The speed at which they are to part if they meet; negative if that is no impact.
    pub(super) rebound: [f32; LANES],
    /// Indices into the [`Contacts`].
    pub(super) contacts: [u32; LANES],
}

#[derive(Default)]
pub(super) struct Packer {
    /// The contacts that reach past the balls that were packed.
    pub(super) crossing: Vec<u32>,
    /// A bit for each colour that a ball has a contact of.
    taken: Vec<u64>,
    colors: Vec<u8>,
}

impl Packer {
    /// Packs the contacts that lie within a range of balls, one colour after another.
    pub(super) fn pack(&mut self, contacts: &Contacts, balls: Range<usize>, packs: &mut Vec<Pack>) {
        self.crossing.clear();
        self.taken.clear();
        self.taken.resize(balls.len(), 0);
        self.colors.resize(contacts.firsts.len(), 0);
        let pairs = contacts.firsts.iter().zip(&contacts.seconds).map(|(&first, &second)| {
            [first, if second & WALL == 0 { second } else { first }].map(|ball| ball - balls.start as u32)
        });
        let (taken, mut counts) = (self.taken.as_mut_slice(), [0_usize; COLORS + 1]);
        for (index, (pair, color)) in pairs.clone().zip(&mut self.colors).enumerate() {
            let [first, second] = pair.map(|ball| ball as usize);
            let Some(&of_second) = taken.get(second) else {
                self.crossing.push(index as u32);
                *color = COLORS as u8;
                continue;
            };
            let both = taken[first] | of_second;
            let free = !both & both.wrapping_add(1);
            (taken[first], taken[second]) = (taken[first] | free, of_second | free);
            *color = free.trailing_zeros() as u8;
            counts[usize::from(*color)] += 1;
        }

        let (mut slots, mut total) = ([0; COLORS], 0);
        for (slot, count) in slots.iter_mut().zip(counts) {
            *slot = total;
            total += count.next_multiple_of(LANES);
        }
        packs.resize(total / LANES, Pack::zeroed());
        for (index, ([first, second], &color)) in pairs.zip(&self.colors).enumerate() {
            let Some(slot) = slots.get_mut(usize::from(color)) else { continue };
            let (pack, lane) = (&mut packs[*slot / LANES], *slot % LANES);
            (pack.balls[0][lane], pack.balls[1][lane], pack.contacts[lane]) = (first, second, index as u32);
            *slot += 1;
        }
        for end in slots.into_iter().zip(counts).filter(|(_, count)| count % LANES != 0).map(|(end, _)| end) {
            let (Pack { balls: [firsts, seconds], contacts, .. }, used) =
                (&mut packs[end / LANES], end % LANES);
            for line in [firsts, seconds, contacts] {
                let last = line[used - 1];
                line[used..].fill(last);
            }
        }
    }
}

impl Pack {
    /// The narrow phase: how each pair meets. `start` is the first ball of the range that was packed.
    #[inline(always)]
    pub(super) fn measure<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        scene: &Scene<'_>,
        contacts: &Contacts,
        start: usize,
    ) {
        let all = &scene.balls[start..];
        let (first, second) =
            (Balls { simd, all, indices: &self.balls[0] }, Balls { simd, all, indices: &self.balls[1] });
        let ((here, own_radius), (there, other_radius)) = (first.get::<D>(PLACE), second.get::<D>(PLACE));
        let (offset, radii) = (there - here, own_radius + other_radius);
        let other_mass = mass::<_, D>(other_radius);
        self.share = (other_mass / (mass::<_, D>(own_radius) + other_mass)).to_array();

        let ((own, own_restitution), (other, other_restitution)) =
            (first.get::<D>(MOTION), second.get::<D>(MOTION));
        let (normal, gap) = meeting(offset, (other - own) * radii.constant(scene.seconds), radii);
        let approach = (own - other).dot(normal);
        normal.store(&mut self.normal);
        self.gap = gap.to_array();

        let ([own_friction, own_softening, resting, _], [other_friction, other_softening, ..]) =
            (first.quad(SURFACE), second.quad(SURFACE));
        let softened = (-own_softening.greater(other_softening) * approach + 1.0).at_least(0.5);
        let rebound = (own_restitution + other_restitution) * 0.5 * softened * approach;
        self.rebound = resting.if_below(approach, rebound, radii.constant(NO_IMPACT)).to_array();
        self.friction = ((own_friction + other_friction) * 0.5).to_array();
        (self.is_ball, self.peak) = ([1.0; LANES], [0.0; LANES]);

        // A wall shows up here, as a ball on top of itself.
        let is_same = u32x16::load_array(simd, self.balls[0]).simd_eq(self.balls[1]);
        for lane in lanes_of((is_same | offset.dot(offset).below(radii * radii * 1e-6)).to_bitmask()) {
            self.measure_one::<D>(scene, contacts, lane);
        }
    }

    /// For a ball against a wall, or two on one spot.
    #[inline(never)]
    fn measure_one<const D: usize>(&mut self, scene: &Scene<'_>, contacts: &Contacts, lane: usize) {
        let index = self.contacts[lane] as usize;
        let (first, second) = (contacts.firsts[index], contacts.seconds[index]);
        let (ball, mut normal) = (&scene.balls[first as usize], Vec3::ZERO);
        self.rebound[lane] = NO_IMPACT;
        if second & WALL == 0 {
            let key = derive(first, second);
            let (sin, cos) = sin_cos_degrees(360.0 * Channel::Body.salt(2).uniform(key));
            (normal[key as usize % D], normal[(key as usize % D + 1) % D]) = (cos, sin);
            self.gap[lane] = -ball.radius - scene.balls[second as usize].radius;
        } else {
            let (wall, position) =
                (&scene.walls.obstacles[(second & !WALL) as usize], Vec3::from(ball.position));
            let (distance, away) = wall.solid.distance(position);
            normal = -away;
            // Held a little off the surface, so that the sweep has nothing left to do.
            self.gap[lane] = distance - ball.radius * 1.02 - 2.0 * skin(position.length(), scene.walls.space);
            (self.is_ball[lane], self.share[lane], self.friction[lane]) = (0.0, 1.0, wall.friction);
            let approach = Vec3::from(ball.velocity).dot(normal);
            if approach > ball.resting_speed {
                self.rebound[lane] = wall.bounce * approach;
            }
        }
        for axis in 0..D {
            self.normal[axis][lane] = normal[axis];
        }
    }
}

/// The normal along which two balls meet as their offset changes by `step`, and the gap along it.
#[inline(always)]
fn meeting<S: Simd, const D: usize>(
    offset: V<Wide<S>, D>,
    step: V<Wide<S>, D>,
    radii: Wide<S>,
) -> (V<Wide<S>, D>, Wide<S>) {
    let (zero, square) = (radii.constant(0.0), radii * radii);
    let (length, toward, apart) = (step.dot(step), -offset.dot(step), offset.dot(offset) - square);
    // Fast balls meet along the line of their centres when they touch, not along that of now.
    let is_fast = (square * 0.04).below(length) & zero.below(apart) & zero.below(toward);
    let slack = toward * toward - length * apart;
    let until = (toward - slack.at_least(0.0).root()) * length.safe_inverse();
    let touching = offset + step * Wide::choose(is_fast, until, zero);
    let normal = touching * touching.length().safe_inverse();
    (normal, Wide::choose(is_fast & slack.below(zero), radii.constant(PASSING), offset.dot(normal) - radii))
}
