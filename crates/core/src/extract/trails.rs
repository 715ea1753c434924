//! Trails as strips.

use glam::Vec3;

use super::EmitterView;
use super::strip_writer::{StripLook, StripPoint, StripWriter};
use crate::DrawList;
use crate::math::{Isometry, Knot, MAX_PIECES, Similarity, Span};
use crate::pool::{Column, Columns, Line, Row};
use crate::sim::strips::{TILE_STEPS, trail_space};

/// Knots that are fewer ticks apart than this would give a velocity that is mostly rounding.
const MIN_GAP: f32 = 0.05;
/// A smooth trail has about this many pieces at least, so that its curves of width and opacity are smooth too.
const MIN_PIECES: f32 = 24.0;

/// One particle's trail. Times are in ticks before the moment that is shown.
struct Trail<'a> {
    row: &'a Row<'a, &'a [Line]>,
    head: Vec3,
    /// Its position at the end of the latest tick, or where it died.
    latest: Knot,
    look: StripLook,
    age: f32,
    /// How far back it goes.
    reach: f32,
}

/// How far from the moment that is shown an emitter moves without a jump.
#[derive(Clone, Copy)]
struct Unbroken {
    /// Back to the oldest position that has been kept since a jump, in ticks.
    end: f32,
    /// Whether it does until the end of the tick.
    is_ahead: bool,
}

impl EmitterView<'_> {
    #[inline(never)]
    pub(super) fn draw_trails(&self, list: &mut DrawList) {
        let Some(plan) = &self.emitter.look.trail else { return };
        let has_died = |(_, row): &(usize, Row<'_, &[Line]>)| self.age(row) >= row.get(Column::DeathAge);
        let space = trail_space(&self.scope, self.emitter, self.scope.now());
        let view = space.map_or(*self, |space| {
            let scale = self.to_world.scale / space.scale;
            let frame = Isometry::new(self.to_world.frame.origin - space.frame.origin * scale, Vec3::ZERO);
            Self { to_world: Similarity { frame, scale }, ..*self }
        });
        let unbroken = space.map(|_| self.unbroken_ticks());
        view.with_strips(&plan.strip, list, |writer| {
            let dead = self.state.draining.rows().filter(has_died).map(|(_, row)| (row, false));
            for (row, is_alive) in dead.chain(self.rows().map(|(_, row)| (row, true))) {
                let (looks, head) = self.appearance_and_position(&row);
                let mut look = writer.look(&looks, row.get(Column::Key), self.seconds(&row, looks.t));
                look.width *= space.map_or(1.0, |space| space.scale);
                // A pattern's ages wrap, but its trails go on.
                let age = if row.has(Column::Phase) { plan.ticks } else { self.age(&row) };
                let latest =
                    Knot { time: self.age(&row) - row.last_age(), position: row.point(Column::Position) };
                let mut trail = Trail { row: &row, head, latest, look, age, reach: plan.ticks.min(age) };
                if let Some((space, unbroken)) = space.zip(unbroken).filter(|_| is_alive) {
                    trail.head = space.point(head);
                    (trail.age, trail.reach) = (age.min(unbroken.end), trail.reach.min(unbroken.end));
                    let sample = self.scope.tick.rem_euclid(self.emitter.look.history() as i64) as usize;
                    trail.latest = if unbroken.is_ahead {
                        Knot { time: -self.rewind, position: row.history(sample) }
                    } else {
                        Knot { time: 0.0, position: trail.head }
                    };
                }
                if trail.reach <= 0.0 {
                    continue;
                }
                if plan.strip.is_smooth {
                    self.smooth_trail(&trail, writer);
                } else {
                    self.straight_trail(&trail, writer);
                }
                writer.finish();
            }
        });
    }

    fn unbroken_ticks(&self) -> Unbroken {
        let now = self.scope.jumps(self.emitter, self.scope.now());
        let is_unbroken = |ticks_ago: usize| {
            self.scope.in_tick(self.scope.tick - ticks_ago as i64).jumps(self.emitter, 1.0) == now
        };
        let broken = (1..self.emitter.look.history()).find(|&ticks_ago| !is_unbroken(ticks_ago));
        Unbroken {
            end: broken.map_or(f32::MAX, |ticks_ago| (ticks_ago - 1) as f32 - self.rewind),
            is_ahead: is_unbroken(0),
        }
    }

    /// The positions that it has kept, from the tick before the latest and back to its birth.
    fn past(&self, trail: &Trail<'_>) -> impl Iterator<Item = Knot> {
        let samples = self.emitter.look.history() as i64;
        (1..samples).map(move |step| Knot {
            time: (step as f32 - self.rewind).min(trail.age),
            position: trail.row.history((self.scope.tick - step).rem_euclid(samples) as usize),
        })
    }

    fn straight_trail(&self, trail: &Trail<'_>, writer: &mut StripWriter<'_>) {
        let per_length = writer.plan.tiles_per_length;
        let between = |a: Vec3, b| per_length.map_or(0.0, |per_length| a.distance(b) * per_length);
        let mut newer = Knot { time: 0.0, position: trail.head };
        let mut tiles = latest_tiles(trail.row) - between(trail.latest.position, trail.head);
        writer.push(StripPoint::along(trail.head, 0.0, tiles), &trail.look);
        for older in self.past(trail) {
            let is_last = older.time >= trail.reach;
            let (position, along) = if is_last {
                let share = (trail.reach - newer.time) / (older.time - newer.time);
                (newer.position + (older.position - newer.position) * share, 1.0)
            } else {
                (older.position, older.time / trail.reach)
            };
            tiles -= between(newer.position, position);
            writer.push(StripPoint::along(position, along, tiles), &trail.look);
            if is_last {
                break;
            }
            newer = older;
        }
    }

    fn smooth_trail(&self, trail: &Trail<'_>, writer: &mut StripWriter<'_>) {
        let mut knots = std::mem::take(&mut writer.list.knots);
        knots.clear();
        // The latest position is ahead of the moment that is shown, unless the particle has died.
        knots.push(trail.latest);
        for knot in self.past(trail) {
            if knots.last().is_some_and(|last| knot.time > last.time + MIN_GAP) {
                knots.push(knot);
            }
        }
        let min_pieces = ((MIN_PIECES / trail.reach).ceil() as usize).min(MAX_PIECES);
        let (mut tiles, mut nudge) = (latest_tiles(trail.row), None);
        for span in (1..knots.len()).map(|index| Span::new(&knots, index - 1)) {
            let span_tiles =
                span.from.position.distance(span.to.position) * writer.plan.tiles_per_length.unwrap_or(0.0);
            let (start, end) = (span.from.time.max(0.0), span.to.time.min(trail.reach));
            let pieces = if start < end { span.pieces().max(min_pieces) } else { 0 };
            for piece in (usize::from(nudge.is_some())..=pieces).filter(|_| pieces > 0) {
                let time = start + (end - start) * piece as f32 / pieces as f32;
                let share = (time - span.from.time) / (span.to.time - span.from.time);
                let (position, onward) = span.at(share);
                // Between ticks a sprite moves in a straight line, and the curve is bent to meet it.
                let position =
                    position + *nudge.get_or_insert(trail.head - position) * (1.0 - time / 2.0).max(0.0);
                let point = StripPoint::along(position, time / trail.reach, tiles - span_tiles * share);
                writer.push(StripPoint { tangent: -onward, ..point }, &trail.look);
            }
            tiles -= span_tiles;
        }
        writer.list.knots = knots;
    }
}

/// How far into a repeat of its texture a trail is, at the particle's latest position.
fn latest_tiles(row: &Row<'_, &[Line]>) -> f32 {
    if row.has(Column::TrailTiles) {
        f32::from(row.bits(Column::TrailTiles) as u16) / TILE_STEPS
    } else {
        0.0
    }
}
