//! Beams and lightning as strips. Nothing of them is stored: a bolt's shape follows from its key and its age.

use glam::{Quat, Vec3};

use super::EmitterView;
use super::strip_writer::{StripLook, StripPoint, StripWriter};
use crate::DrawList;
use crate::appearance::{Appearance, cell};
use crate::math::sin_cos_degrees;
use crate::model::{Lightning, Space};
use crate::plan::{BeamEnd, BeamPlan};
use crate::pool::{Column, Columns, Line, Row};
use crate::random::{Channel, derive};

/// Each finer layer of a bolt's zigzag strays this much as far as the one before.
const ROUGHNESS: f32 = 0.6;
/// A fork starts with this share of the beam's width.
const FORK_WIDTH: f32 = 0.6;
/// At a sharp corner a strip is widened to keep its thickness, but by no more than this.
const MAX_MITER: f32 = 1.6;

/// The line of one beam or fork, in the emitter's coordinates.
struct Path {
    from: Vec3,
    to: Vec3,
    /// Where its middle hangs, from the straight line.
    sag: Vec3,
    /// At right angles to it, each as long as it may stray. In 2D the second is zero.
    sideways: [Vec3; 2],
    segments: u32,
    /// Chooses its zigzag.
    key: u32,
}

impl EmitterView<'_> {
    #[inline(never)]
    pub(super) fn draw_beams(&self, list: &mut DrawList) {
        let Some(plan) = &self.emitter.look.beam else { return };
        self.with_strips(&plan.strip, list, |writer| {
            let mut rows = self.rows();
            while let Some((_, row)) =
                if plan.strip.style.look.newest_behind { rows.next_back() } else { rows.next() }
            {
                self.beam(plan, &row, writer);
            }
        });
    }

    fn beam(&self, plan: &BeamPlan, row: &Row<'_, &[Line]>, writer: &mut StripWriter<'_>) {
        let (key, age, own) = (row.get(Column::Key), self.age(row), &self.emitter.look);
        let (looks, position) = self.appearance_and_position(row);
        let seconds = self.seconds(row, looks.t);
        let mut look = writer.look(&looks, key, seconds);
        look.data.noise_phase = (look.data.noise_phase + seconds as f32 * own.churn.unwrap_or(0.0)) % 64.0;
        look.data.cell = own.flipbook.as_ref().map_or(0.0, |book| cell(book, key, age, looks.t));

        let [from, to] = plan.ends.map(|end| match end {
            BeamEnd::Offset(offset) => position + self.turned(offset, key, seconds, &looks),
            BeamEnd::Input(index) => self.scope.point_for(self.emitter, index, self.scope.now()),
        });
        let lightning = plan.lightning.as_ref();
        let jitter = lightning.map_or(0.0, |lightning| lightning.jitter as f32);
        let path = Path {
            from,
            to,
            sag: self.to_world.frame.basis.transpose() * Vec3::NEG_Y * plan.sag,
            sideways: self.strays(to - from, jitter),
            segments: plan.segments,
            key: derive(key.to_bits(), lightning.map_or(0, |lightning| strike(lightning, seconds))),
        };
        path.write(writer, &look, |share| (share, 1.0));
        let Some(lightning) = lightning else { return };
        for fork in 0..lightning.forks {
            let (fork, start) = self.fork(&path, lightning, derive(path.key, fork));
            let end = (start + fork.from.distance(fork.to) / from.distance(to).max(1e-9)).min(1.0);
            fork.write(writer, &look, |share| (start + (end - start) * share, FORK_WIDTH * (1.0 - share)));
        }
    }

    /// An offset from a particle, turned as the particle is.
    fn turned(&self, offset: Vec3, key: f32, seconds: f64, looks: &Appearance<f32>) -> Vec3 {
        let rotation = Quat::from_rotation_z((looks.rotation % 360.0).to_radians());
        let turned = self.emitter.look.instance.orientation(key, looks.t, seconds) * rotation * offset;
        // In 2D the rotation has that of the groups in it already.
        if self.emitter.space == Space::Flat {
            turned.with_z(0.0)
        } else {
            self.emitter.spawn.placement.basis * turned
        }
    }

    fn sideways(&self, along: Vec3) -> [Vec3; 2] {
        let along = along.normalize_or(Vec3::X);
        let first = Vec3::Z.cross(along).normalize_or(Vec3::Y);
        [first, if self.emitter.space == Space::Flat { Vec3::ZERO } else { along.cross(first) }]
    }

    /// A bolt strays no further than it is long, or one whose ends meet would be a scribble across them.
    fn strays(&self, along: Vec3, jitter: f32) -> [Vec3; 2] {
        self.sideways(along).map(|side| side * jitter.min(along.length()))
    }

    /// A branch of `trunk`, and the share of the way along that at which it starts.
    fn fork(&self, trunk: &Path, lightning: &Lightning, key: u32) -> (Path, f32) {
        let [place, length, spread, around] =
            [0, 1, 2, 3].map(|part| Channel::Lightning.salt(part).uniform(key));
        let corner = ((0.15 + 0.6 * place) * trunk.segments as f32).round() as u32;
        let (start, from) = trunk.corner(corner);
        let (along, length) = (trunk.to - trunk.from, lightning.fork_length as f32 * (0.5 + 0.5 * length));
        let [first, second] = self.sideways(along);
        let ((lean, onward), (sin, cos)) =
            (sin_cos_degrees(15.0 + 30.0 * spread), sin_cos_degrees(360.0 * around));
        let side = (first * cos + second * sin).normalize_or(first);
        let offset = (along * onward + side * along.length() * lean) * length;
        let fork = Path {
            from,
            to: from + offset,
            sag: Vec3::ZERO,
            sideways: self.strays(offset, lightning.jitter as f32 * length.sqrt()),
            segments: ((trunk.segments as f32 * length).ceil() as u32).max(2),
            key,
        };
        (fork, start)
    }
}

/// Which of its shapes a bolt has at an age.
fn strike(lightning: &Lightning, seconds: f64) -> u32 {
    // The nudge keeps a strike that falls on a frame from coming early in one loop and late in the next.
    ((seconds * lightning.rate + 0.01) as u64 % u64::from(lightning.variations.unwrap_or(u32::MAX))) as u32
}

impl Path {
    /// `profile` gives, for a share of the way along it, that of the whole beam and a factor for the width.
    fn write(&self, writer: &mut StripWriter<'_>, look: &StripLook, profile: impl Fn(f32) -> (f32, f32)) {
        let tiles = self.from.distance(self.to) * writer.plan.tiles_per_length.unwrap_or(0.0);
        let (mut ahead, mut corner) = (Vec3::ZERO, self.corner(self.segments));
        for index in (0..=self.segments).rev() {
            let ((share, position), next) = (corner, self.corner(index.saturating_sub(1)));
            let behind = (position - next.1).normalize_or_zero();
            let tangent = (ahead + behind).normalize_or_zero();
            let miter = tangent.dot(ahead).max(tangent.dot(behind)).recip().clamp(1.0, MAX_MITER);
            let (along, width) = profile(share);
            let point = StripPoint { position, tangent, along, u: along, tiles: tiles * share };
            writer.push(point, &StripLook { width: look.width * width * miter, ..*look });
            (ahead, corner) = (behind, next);
        }
        writer.finish();
    }

    /// How far along it a corner is, from 0 to 1, and where.
    fn corner(&self, index: u32) -> (f32, Vec3) {
        let (mut share, mut stray) = (index as f32 / self.segments as f32, Vec3::ZERO);
        if self.sideways[0] != Vec3::ZERO && 0 < index && index < self.segments {
            share += 0.35 * self.signed(0, index) / self.segments as f32;
            let [x, y] = [1, 2].map(|axis| self.zigzag(axis, share));
            let pinned = (4.0 * share.min(1.0 - share)).sqrt().min(1.0);
            stray = (self.sideways[0] * x + self.sideways[1] * y).clamp_length_max(self.sideways[0].length())
                * pinned;
        }
        (share, self.from.lerp(self.to, share) + self.sag * (4.0 * share * (1.0 - share)) + stray)
    }

    /// Layers of ever shorter straight pieces, down to one for each segment. It is mostly within ±1.
    fn zigzag(&self, axis: u32, share: f32) -> f32 {
        let (mut sum, mut reach, mut pieces) = (0.0, 0.7, 3);
        loop {
            let place = share * pieces as f32;
            let [before, after] = [0, 1].map(|step| self.signed(axis + 3 * pieces, place as u32 + step));
            sum += (before + (after - before) * place.fract()) * reach;
            if pieces >= self.segments {
                return sum;
            }
            (reach, pieces) = (reach * ROUGHNESS, 2 * pieces);
        }
    }

    /// From -1 to 1.
    fn signed(&self, series: u32, index: u32) -> f32 {
        2.0 * Channel::Lightning.salt(4 + series).uniform(derive(self.key, index)) - 1.0
    }
}
