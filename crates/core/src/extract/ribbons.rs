//! Ribbons as strips.

use super::EmitterView;
use super::strip_writer::{StripLook, StripPoint, StripWriter};
use crate::DrawList;
use crate::math::{Knot, Span};
use crate::model::{Pattern, PatternKind};
use crate::pool::{Column, Columns};
use crate::random::derive;
use crate::sim::RIBBON_JUMP_SHIFT;
use crate::sim::strips::TILE_STEPS;
use crate::time::seconds;

/// One ribbon's particles from head to tail, each as (which ribbon, its row).
type Members = [(u32, u32)];

impl EmitterView<'_> {
    #[inline(never)]
    pub(super) fn draw_ribbons(&self, list: &mut DrawList) {
        let Some(plan) = &self.emitter.look.ribbon else { return };
        self.with_strips(plan, list, |writer| {
            let mut order = std::mem::take(&mut writer.list.order);
            order.clear();
            order.extend(self.rows().map(|(index, row)| (row.bits(Column::Ribbon), index as u32)));
            order.sort_unstable();
            for members in order.chunk_by_mut(|a, b| a.0 == b.0) {
                if let Some(Pattern { kind: PatternKind::Streamers(_), .. }) = self.emitter.pattern {
                    self.sort_by_life_fraction(members);
                } else {
                    members.reverse();
                }
                if plan.is_smooth && members.len() > 2 {
                    self.smooth_ribbon(members, writer);
                } else {
                    for place in 0..members.len() {
                        let (point, look) = self.ribbon_point(members, place, writer);
                        writer.push(point, &look);
                    }
                }
                writer.finish();
            }
            writer.list.order = order;
        });
    }

    /// The ribbon's number lends its place to the sort key, so that each key is worked out once and nothing is allocated.
    fn sort_by_life_fraction(&self, members: &mut Members) {
        let ribbon = members[0].0;
        for (key, index) in &mut *members {
            *key = self.appearance_and_position(&self.state.pool.row(*index as usize)).0.t.to_bits();
        }
        members.sort_unstable();
        for (key, _) in members {
            *key = ribbon;
        }
    }

    /// A ribbon is one surface, so its particles share one key, and its textures scroll by the time of its effect or play.
    fn ribbon_point(
        &self,
        members: &Members,
        place: usize,
        writer: &StripWriter<'_>,
    ) -> (StripPoint, StripLook) {
        let row_at = |place: usize| self.state.pool.row(members[place].1 as usize);
        let row = row_at(place);
        let (looks, position) = self.appearance_and_position(&row);
        let mut tiles = 0.0;
        if row.has(Column::RibbonTiles) {
            let [own, at_head] = [&row, &row_at(0)].map(|row| row.bits(Column::RibbonTiles));
            tiles = (own.wrapping_sub(at_head) as i32 as f32 + f32::from(at_head as u16)) / TILE_STEPS;
        }
        let ribbon =
            if self.emitter.is_fixed() { members[0].0 } else { members[0].0 % (1 << RIBBON_JUMP_SHIFT) };
        let key = f32::from_bits(derive(self.state.seed, ribbon));
        let along = place as f32 / (members.len() - 1).max(1) as f32;
        (
            StripPoint::along(position, along, tiles),
            writer.look(&looks, key, seconds(self.scope.state.time - self.scope.birth())),
        )
    }

    fn smooth_ribbon(&self, members: &Members, writer: &mut StripWriter<'_>) {
        let mut knots = std::mem::take(&mut writer.list.knots);
        knots.clear();
        for &(_, index) in members {
            let (_, position) = self.appearance_and_position(&self.state.pool.row(index as usize));
            // With times that rise by the root of each gap, the curve makes no loop between two points.
            let time = knots.last().map_or(0.0, |last: &Knot| {
                (last.time + last.position.distance(position).sqrt().max(1e-4)).max(last.time.next_up())
            });
            knots.push(Knot { time, position });
        }
        let mut from = self.ribbon_point(members, 0, writer);
        for place in 1..members.len() {
            let (span, to) = (Span::new(&knots, place - 1), self.ribbon_point(members, place, writer));
            let pieces = span.pieces();
            for piece in usize::from(place > 1)..=pieces {
                let share = piece as f32 / pieces as f32;
                let mix = |a: f32, b: f32| a + (b - a) * share;
                let (position, onward) = span.at(share);
                let point =
                    StripPoint::along(position, mix(from.0.along, to.0.along), mix(from.0.tiles, to.0.tiles));
                writer.push(StripPoint { tangent: -onward, ..point }, &from.1.lerp(&to.1, share));
            }
            from = to;
        }
        writer.list.knots = knots;
    }
}
