//! Contacts in batches of sixteen that share no ball, so that a batch can be solved all at once.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u32x16};
use glam::Vec3;

use super::ball::{Balls, POSITION, SURFACE, VELOCITY, mass};
use super::contacts::StepInput;
use super::contacts::{COLLIDER, Contacts};
use crate::math::{Arithmetic, LANES, Real, VecN, Wide, lanes_of, sin_cos_degrees};
use crate::random::{Channel, derive};
use crate::sim::collide::sweep::skin;

/// Contacts of one colour share no ball. One that finds every colour taken is left out.
const COLORS: usize = u64::BITS as usize;

/// The rebound of a contact that is not approaching fast enough to bounce.
const NO_IMPACT: f32 = -1.0;

/// The gap between balls that pass each other: one that nothing closes.
const PASSING: f32 = 1e20;

/// Spare lanes repeat the last in use, and so do just what it does.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct ContactBatch {
    /// Counted from the first ball of the range that was batched. Against a collider, the second is the first again.
    pub(super) balls: [[u32; LANES]; 2],
    /// 1 if the second side is a ball, and 0 if it is a collider.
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
    pub(super) bounce_speed: [f32; LANES],
    /// Indices into the [`Contacts`].
    pub(super) contacts: [u32; LANES],
}

#[derive(Default)]
pub(super) struct Batcher {
    /// The contacts that reach past the balls that were batched.
    pub(super) crossing: Vec<u32>,
    /// A bit for each colour that a ball has a contact of.
    taken: Vec<u64>,
    colors: Vec<u8>,
}

impl Batcher {
    /// Batches the contacts that lie within a range of balls, one colour after another.
    pub(super) fn batch(
        &mut self,
        contacts: &Contacts,
        balls: Range<usize>,
        batches: &mut Vec<ContactBatch>,
    ) {
        self.crossing.clear();
        self.taken.clear();
        self.taken.resize(balls.len(), 0);
        self.colors.resize(contacts.firsts.len(), 0);
        let pairs = contacts.firsts.iter().zip(&contacts.seconds).map(|(&first, &second)| {
            [first, if second & COLLIDER == 0 { second } else { first }].map(|ball| ball - balls.start as u32)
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
        batches.resize(total / LANES, ContactBatch::zeroed());
        for (index, ([first, second], &color)) in pairs.zip(&self.colors).enumerate() {
            let Some(slot) = slots.get_mut(usize::from(color)) else { continue };
            let (batch, lane) = (&mut batches[*slot / LANES], *slot % LANES);
            (batch.balls[0][lane], batch.balls[1][lane], batch.contacts[lane]) =
                (first, second, index as u32);
            *slot += 1;
        }
        for end in slots.into_iter().zip(counts).filter(|(_, count)| count % LANES != 0).map(|(end, _)| end) {
            let (ContactBatch { balls: [firsts, seconds], contacts, .. }, used) =
                (&mut batches[end / LANES], end % LANES);
            for line in [firsts, seconds, contacts] {
                let last = line[used - 1];
                line[used..].fill(last);
            }
        }
    }
}

impl ContactBatch {
    /// The narrow phase: how each pair meets. `start` is the first ball of the range that was batched.
    #[inline(always)]
    pub(super) fn measure<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        input: &StepInput<'_>,
        contacts: &Contacts,
        start: usize,
    ) {
        let all = &input.balls[start..];
        let (first, second) =
            (Balls { simd, all, indices: &self.balls[0] }, Balls { simd, all, indices: &self.balls[1] });
        let ((here, own_radius), (there, other_radius)) =
            (first.get::<D>(POSITION), second.get::<D>(POSITION));
        let (offset, radii) = (there - here, own_radius + other_radius);
        let other_mass = mass::<_, D>(other_radius);
        self.share = (other_mass / (mass::<_, D>(own_radius) + other_mass)).to_array();

        let ((own, own_restitution), (other, other_restitution)) =
            (first.get::<D>(VELOCITY), second.get::<D>(VELOCITY));
        let (normal, gap) = contact_normal_and_gap(offset, (other - own) * radii.splat(input.seconds), radii);
        let approach = (own - other).dot(normal);
        normal.store(&mut self.normal);
        self.gap = gap.to_array();

        let ([own_friction, own_softening, resting, _], [other_friction, other_softening, ..]) =
            (first.quad(SURFACE), second.quad(SURFACE));
        let softened = (-own_softening.max(other_softening) * approach + 1.0).max(0.5);
        let bounce_speed = (own_restitution + other_restitution) * 0.5 * softened * approach;
        self.bounce_speed = resting.select_lt(approach, bounce_speed, radii.splat(NO_IMPACT)).to_array();
        self.friction = ((own_friction + other_friction) * 0.5).to_array();
        (self.is_ball, self.peak) = ([1.0; LANES], [0.0; LANES]);

        // A collider shows up here, as a ball on top of itself.
        let is_same = u32x16::load_array(simd, self.balls[0]).simd_eq(self.balls[1]);
        for lane in lanes_of((is_same | offset.dot(offset).simd_lt(radii * radii * 1e-6)).to_bitmask()) {
            self.measure_one::<D>(input, contacts, lane);
        }
    }

    /// For a ball against a collider, or two on one spot.
    #[inline(never)]
    fn measure_one<const D: usize>(&mut self, input: &StepInput<'_>, contacts: &Contacts, lane: usize) {
        let index = self.contacts[lane] as usize;
        let (first, second) = (contacts.firsts[index], contacts.seconds[index]);
        let (ball, mut normal) = (&input.balls[first as usize], Vec3::ZERO);
        self.bounce_speed[lane] = NO_IMPACT;
        if second & COLLIDER == 0 {
            let key = derive(first, second);
            let (sin, cos) = sin_cos_degrees(360.0 * Channel::Body.salt(2).uniform(key));
            (normal[key as usize % D], normal[(key as usize % D + 1) % D]) = (cos, sin);
            self.gap[lane] = -ball.radius - input.balls[second as usize].radius;
        } else {
            let (collider, position) =
                (&input.colliders.all[(second & !COLLIDER) as usize], Vec3::from(ball.position));
            let (distance, away) = collider.shape.distance(position);
            normal = -away;
            // Held a little off the surface, so that the sweep has nothing left to do.
            self.gap[lane] =
                distance - ball.radius * 1.02 - 2.0 * skin(position.length(), input.colliders.space);
            (self.is_ball[lane], self.share[lane], self.friction[lane]) = (0.0, 1.0, collider.friction);
            let approach = Vec3::from(ball.velocity).dot(normal);
            if approach > ball.resting_speed {
                self.bounce_speed[lane] = collider.bounce * approach;
            }
        }
        for axis in 0..D {
            self.normal[axis][lane] = normal[axis];
        }
    }
}

/// The normal along which two balls meet as their offset changes by `step`, and the gap along it.
#[inline(always)]
fn contact_normal_and_gap<S: Simd, const D: usize>(
    offset: VecN<Wide<S>, D>,
    step: VecN<Wide<S>, D>,
    radii: Wide<S>,
) -> (VecN<Wide<S>, D>, Wide<S>) {
    let (zero, square) = (radii.splat(0.0), radii * radii);
    let (length, toward, apart) = (step.dot(step), -offset.dot(step), offset.dot(offset) - square);
    // Fast balls meet along the line of their centres when they touch, not along that of now.
    let is_fast = (square * 0.04).simd_lt(length) & zero.simd_lt(apart) & zero.simd_lt(toward);
    let slack = toward * toward - length * apart;
    let until = (toward - slack.max(0.0).sqrt()) * length.safe_recip();
    let touching = offset + step * Wide::select(is_fast, until, zero);
    let normal = touching * touching.length().safe_recip();
    (normal, Wide::select(is_fast & slack.simd_lt(zero), radii.splat(PASSING), offset.dot(normal) - radii))
}
