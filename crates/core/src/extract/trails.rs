//! Trails as strips.

use glam::Vec3;

use super::EmitterView;
use super::strip_writer::{StripLook, StripPoint, StripWriter};
use crate::DrawList;
use crate::math::{Knot, MAX_PIECES, Span};
use crate::pool::{Column, Columns, Line, Row};
use crate::sim::strips::TILE_STEPS;

/// Knots that are fewer ticks apart than this would give a velocity that is mostly rounding.
const MIN_GAP: f32 = 0.05;
/// A smooth trail has about this many pieces at least, so that its curves of width and opacity are smooth too.
const MIN_PIECES: f32 = 24.0;

/// One particle's trail. Times are in ticks before the moment that is shown.
struct Trail<'a> {
    row: &'a Row<'a, &'a [Line]>,
    head: Vec3,
    look: StripLook,
    age: f32,
    /// How far back it goes.
    reach: f32,
}

impl EmitterView<'_> {
    #[inline(never)]
    pub(super) fn draw_trails(&self, list: &mut DrawList) {
        let Some(plan) = &self.emitter.look.trail else { return };
        let has_died = |(_, row): &(usize, Row<'_, &[Line]>)| self.age(row) >= row.get(Column::DeathAge);
        self.with_strips(&plan.strip, list, |writer| {
            for (_, row) in self.state.draining.rows().filter(has_died).chain(self.rows()) {
                let (looks, head) = self.appearance_and_position(&row);
                let look = writer.look(&looks, row.get(Column::Key), self.seconds(&row, looks.t));
                // A pattern's ages wrap, but its trails go on.
                let age = if row.has(Column::Phase) { plan.ticks } else { self.age(&row) };
                let trail = Trail { row: &row, head, look, age, reach: plan.ticks.min(age) };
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

    /// The positions that it has kept, from the tick before the latest and back to its birth.
    fn past(&self, trail: &Trail<'_>) -> impl Iterator<Item = Knot> {
        let samples = self.emitter.look.history() as i64;
        (1..samples).map(move |step| Knot {
            time: (step as f32 - self.rewind).min(trail.age),
            position: trail.row.history((self.tick - step).rem_euclid(samples) as usize),
        })
    }

    fn straight_trail(&self, trail: &Trail<'_>, writer: &mut StripWriter<'_>) {
        let per_length = writer.plan.tiles_per_length;
        let between = |a: Vec3, b| per_length.map_or(0.0, |per_length| a.distance(b) * per_length);
        let mut newer = Knot { time: 0.0, position: trail.head };
        let mut tiles = latest_tiles(trail.row) - between(trail.row.point(Column::Position), trail.head);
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
        knots.push(Knot {
            time: self.age(trail.row) - trail.row.last_age(),
            position: trail.row.point(Column::Position),
        });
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
