//! Trails and ribbons as triangles.

use glam::Vec3;

use super::EmitterView;
use crate::DrawList;
use crate::appearance::{Appearance, tinted};
use crate::draw::StripVertex;
use crate::model::{Pattern, PatternKind};
use crate::plan::{StripPlan, TrailPlan};
use crate::pool::{Column, Columns, Line, Row};

/// One strip that is being added to a list, from its head to its tail.
struct Strip<'a> {
    view: &'a EmitterView<'a>,
    plan: &'a StripPlan,
    style: u16,
    list: &'a mut DrawList,
    /// Its first vertex.
    first: usize,
}

impl EmitterView<'_> {
    #[inline(never)]
    pub(super) fn draw_trails(&self, list: &mut DrawList) {
        if let Some(TrailPlan { strip: plan, ticks }) = &self.emitter.look.trail {
            self.with_strip(plan, list, |strip| {
                for (_, row) in self.rows() {
                    self.trail(&row, *ticks, strip);
                }
            });
        }
    }

    #[inline(never)]
    pub(super) fn draw_ribbons(&self, list: &mut DrawList) {
        if let Some(plan) = &self.emitter.look.ribbon {
            self.with_strip(plan, list, |strip| self.ribbons(strip));
        }
    }

    fn with_strip(&self, plan: &StripPlan, list: &mut DrawList, draw: impl FnOnce(&mut Strip<'_>)) {
        let Some(style) = list.style_index(&plan.style, || plan.material.clone()) else { return };
        let (first, first_index) = (list.strip_vertices.len(), list.strip_indices.len());
        draw(&mut Strip { view: self, plan, style, list, first });
        list.commit_strips(style, first_index);
    }

    fn trail(&self, row: &Row<'_, &[Line]>, ticks: f32, strip: &mut Strip<'_>) {
        let (looks, head) = self.appearance_and_position(row);
        // A pattern's ages wrap, but its trails go on.
        let age = if row.has(Column::Phase) { ticks } else { self.age(row) };
        let reach = ticks.min(age);
        if reach <= 0.0 {
            return;
        }
        let samples = self.emitter.look.history() as i64;
        let (mut newer, mut newer_ago) = (head, 0.0);
        strip.push(head, 0.0, &looks);
        for step in 1..samples {
            let (older, ago) = (
                row.history((self.tick - step).rem_euclid(samples) as usize),
                (step as f32 - self.rewind).min(age),
            );
            if ago >= reach {
                strip.push(newer + (older - newer) * ((reach - newer_ago) / (ago - newer_ago)), 1.0, &looks);
                break;
            }
            strip.push(older, ago / reach, &looks);
            (newer, newer_ago) = (older, ago);
        }
        strip.finish();
    }

    fn ribbons(&self, strip: &mut Strip<'_>) {
        let pool = &self.state.pool;
        let mut order = std::mem::take(&mut strip.list.order);
        order.clear();
        order.extend(self.rows().map(|(index, row)| (row.bits(Column::Ribbon), index as u32)));
        order.sort_unstable_by_key(|&(ribbon, index)| (ribbon, std::cmp::Reverse(index)));
        for ribbon in order.chunk_by_mut(|a, b| a.0 == b.0) {
            if let Some(Pattern { kind: PatternKind::Streamers(_), .. }) = self.emitter.pattern {
                ribbon.sort_unstable_by_key(|&(_, index)| {
                    (self.appearance_and_position(&pool.row(index as usize)).0.t.to_bits(), index)
                });
            }
            let last = (ribbon.len() - 1).max(1) as f32;
            for (place, &(_, index)) in ribbon.iter().enumerate() {
                let (looks, position) = self.appearance_and_position(&pool.row(index as usize));
                strip.push(position, place as f32 / last, &looks);
            }
            strip.finish();
        }
        strip.list.order = order;
    }
}

impl Strip<'_> {
    /// Adds a point that is `along` of the way from head to tail.
    fn push(&mut self, position: Vec3, along: f32, looks: &Appearance<f32>) {
        let to_world = &self.view.to_world;
        let [r, g, b] = tinted(looks.color, self.plan.color.at(0.0, along)).0;
        let top = StripVertex {
            position: to_world.point(position).into(),
            offset: 0.5 * looks.size[0] * self.plan.width.at(along).max(0.0) * to_world.scale,
            tangent: [0.0; 3],
            uv: [((1.0 - along) * 65535.0) as u16, 0],
            color: [r, g, b, looks.alpha * self.plan.alpha.at(along)]
                .map(|channel| (channel * 255.0 + 0.5) as u8),
            intensity: (looks.intensity * 256.0 + 0.5) as u16,
            style: self.style,
        };
        self.list
            .strip_vertices
            .extend([top, StripVertex { offset: -top.offset, uv: [top.uv[0], u16::MAX], ..top }]);
    }

    /// Joins the points pushed since the last finish, and drops them if they go nowhere.
    fn finish(&mut self) {
        let points = self.list.strip_vertices[self.first..].as_chunks_mut::<2>().0;
        let last = points.len().saturating_sub(1);
        let direction = |points: &[[StripVertex; 2]], at: usize| {
            let [ahead, behind] =
                [at.saturating_sub(1), (at + 1).min(last)].map(|i| Vec3::from(points[i][0].position));
            (ahead - behind).try_normalize()
        };
        let Some(mut tangent) = (0..points.len()).find_map(|at| direction(points, at)) else {
            return self.list.strip_vertices.truncate(self.first);
        };
        for at in 0..points.len() {
            tangent = direction(points, at).unwrap_or(tangent);
            for vertex in &mut points[at] {
                vertex.tangent = tangent.into();
            }
        }
        for segment in 0..last {
            let corner = (self.first + 2 * segment) as u32;
            self.list.strip_indices.extend([0, 1, 2, 2, 1, 3].map(|offset| corner + offset));
        }
        self.first = self.list.strip_vertices.len();
    }
}
