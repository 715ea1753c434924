//! From points along a line to the triangles of a strip.

use glam::Vec3;

use super::EmitterView;
use crate::DrawList;
use crate::appearance::{Appearance, tinted};
use crate::draw::StripVertex;
use crate::material::StripData;
use crate::model::Space;
use crate::plan::StripPlan;
use crate::random::Channel;

/// Adds strips to a list, each from its head to its tail.
pub(super) struct StripWriter<'a> {
    view: &'a EmitterView<'a>,
    pub(super) plan: &'a StripPlan,
    style: u16,
    pub(super) list: &'a mut DrawList,
    /// The first vertex of the strip under way.
    first: usize,
    is_upside_down: bool,
    key: f32,
}

/// One point of a strip, in the emitter's coordinates.
#[derive(Clone, Copy, Default)]
pub(super) struct StripPoint {
    pub(super) position: Vec3,
    /// A unit vector toward the head; or zero, to have it found from the points on either side.
    pub(super) tangent: Vec3,
    /// Where the strip's curves are read, from 0 to 1.
    pub(super) along: f32,
    /// From 0 at the tail to 1 at the head.
    pub(super) u: f32,
    /// How far along its path it is, in repeats of a texture that is tiled by distance.
    pub(super) tiles: f32,
}

/// What a point takes from its particle.
#[derive(Clone, Copy)]
pub(super) struct StripLook {
    pub(super) width: f32,
    pub(super) color: Vec3,
    pub(super) alpha: f32,
    pub(super) intensity: f32,
    pub(super) flip: [bool; 2],
    pub(super) data: StripData,
    pub(super) key: f32,
}

impl EmitterView<'_> {
    pub(super) fn with_strips(
        &self,
        plan: &StripPlan,
        list: &mut DrawList,
        draw: impl FnOnce(&mut StripWriter<'_>),
    ) {
        let Some(style) = list.style_index(&plan.style, || plan.material.clone()) else { return };
        let (first, first_index) = (list.strip_vertices.len(), list.strip_indices.len());
        if plan.surface.is_some() {
            list.strip_data.resize(first, StripData::default());
        }
        draw(&mut StripWriter { view: self, plan, style, list, first, is_upside_down: false, key: 0.0 });
        for vertex in list.strip_vertices[first..].iter_mut().filter(|_| self.mirror().0) {
            // The tangent is reversed as well as mirrored, so that each edge of the texture goes to its mirror image.
            let [x, y, z] = vertex.tangent;
            (vertex.position[0], vertex.tangent) = (-vertex.position[0], [x, -y, -z]);
        }
        list.commit_strips(style, first_index);
    }
}

impl StripPoint {
    /// A point of a trail or ribbon, this share of the way from its head to its tail.
    pub(super) fn along(position: Vec3, along: f32, tiles: f32) -> Self {
        Self { position, tangent: Vec3::ZERO, along, u: 1.0 - along, tiles }
    }
}

impl StripLook {
    pub(super) fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * share;
        let mut data = self.data;
        for (own, &theirs) in bytemuck::cast_slice_mut(std::slice::from_mut(&mut data))
            .iter_mut()
            .zip(bytemuck::cast_slice(&[other.data]))
        {
            *own = mix(*own, theirs);
        }
        Self {
            width: mix(self.width, other.width),
            color: self.color.lerp(other.color, share),
            alpha: mix(self.alpha, other.alpha),
            intensity: mix(self.intensity, other.intensity),
            data,
            ..*self
        }
    }
}

impl StripWriter<'_> {
    /// `key` chooses the strip's random values, and its textures have scrolled for this many seconds.
    #[inline]
    pub(super) fn look(&self, looks: &Appearance<f32>, key: f32, seconds: f64) -> StripLook {
        let plan = self.plan;
        let data = plan.surface.as_ref().map(|surface| StripData {
            surface: surface.at(key, looks.t, seconds, self.view.to_world.scale),
            erosion: plan.erosion.as_ref().map_or(0.0, |erosion| erosion.at(key, looks.t).clamp(0.0, 1.0)),
            noise_phase: Channel::Drift.salt(0).uniform(key.to_bits()) * 64.0,
            cell: 0.0,
        });
        StripLook {
            width: looks.size[0],
            color: looks.color.to_vec3(),
            alpha: looks.alpha,
            intensity: looks.intensity,
            flip: if plan.flip.is_never() { [false; 2] } else { plan.flip.of(key) },
            data: data.unwrap_or_default(),
            key,
        }
    }

    pub(super) fn push(&mut self, point: StripPoint, look: &StripLook) {
        let (plan, to_world) = (self.plan, &self.view.to_world);
        let [r, g, b] = tinted(look.color.into(), plan.color.at(0.0, point.along)).0;
        let u = ((if look.flip[0] { 1.0 - point.u } else { point.u }) * 65535.0) as u16;
        let top = StripVertex {
            position: to_world.point(point.position).into(),
            offset: 0.5 * look.width * plan.width.at(point.along).max(0.0) * to_world.scale,
            tangent: (to_world.frame.basis * point.tangent).into(),
            uv: [u, 0],
            color: [r, g, b, look.alpha * plan.alpha.at(point.along)]
                .map(|channel| (channel * 255.0 + 0.5) as u8),
            intensity: (look.intensity * 256.0 + 0.5) as u16,
            style: self.style,
        };
        self.list.strip_vertices.extend([top, StripVertex { offset: -top.offset, uv: [u, u16::MAX], ..top }]);
        (self.is_upside_down, self.key) = (look.flip[1], look.key);
        if plan.surface.is_some() {
            let mut data = look.data;
            data.surface.uv_offsets[0][0] -= if look.flip[0] { -point.tiles } else { point.tiles };
            self.list.strip_data.extend([data; 2]);
        }
    }

    /// Joins the points pushed since the last finish, and drops them if they go nowhere.
    pub(super) fn finish(&mut self) {
        let points = self.list.strip_vertices[self.first..].as_chunks_mut::<2>().0;
        let last = points.len().saturating_sub(1);
        let direction = |points: &[[StripVertex; 2]], at: usize| {
            let [ahead, behind] =
                [at.saturating_sub(1), (at + 1).min(last)].map(|i| Vec3::from(points[i][0].position));
            (ahead - behind).try_normalize()
        };
        let Some(mut tangent) = (0..points.len()).find_map(|at| direction(points, at)) else {
            self.list.strip_data.truncate(self.first);
            return self.list.strip_vertices.truncate(self.first);
        };
        let mut is_curve = false;
        for at in 0..points.len() {
            let given = Some(Vec3::from(points[at][0].tangent)).filter(|&given| given != Vec3::ZERO);
            is_curve |= given.is_some();
            tangent = given.or_else(|| direction(points, at)).unwrap_or(tangent);
            for vertex in &mut points[at] {
                vertex.tangent = tangent.into();
            }
        }
        if is_curve && self.view.emitter.space == Space::Flat {
            unfold(points);
        }
        if self.is_upside_down {
            // The sign of the offset must stay with the texture's edge, so the sides change places by the tangent.
            for vertex in points.as_flattened_mut() {
                vertex.tangent = vertex.tangent.map(|axis| -axis);
            }
        }
        for segment in 0..last {
            let corner = (self.first + 2 * segment) as u32;
            self.list.strip_indices.extend([0, 1, 2, 2, 1, 3].map(|offset| corner + offset));
        }
        self.list.strip_keys.push((self.key.to_bits(), self.list.strip_vertices.len() as u32));
        self.first = self.list.strip_vertices.len();
    }
}

/// Keeps the inner edge of a flat strip from reaching past the centre of a bend, where it would fold over itself.
fn unfold(points: &mut [[StripVertex; 2]]) {
    for at in 1..points.len() {
        let [ahead, behind] = [at - 1, at].map(|at| points[at][0]);
        let turn = Vec3::from(behind.tangent).cross(ahead.tangent.into()).z;
        if turn.abs() > 1e-3 {
            let radius = Vec3::from(ahead.position).distance(behind.position.into()) / turn.abs();
            for pair in &mut points[at - 1..=at] {
                let inner = &mut pair[usize::from(turn < 0.0)];
                inner.offset = inner.offset.clamp(-radius, radius);
            }
        }
    }
}
