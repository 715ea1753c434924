//! The box round everything in a draw list.

use glam::{Mat3, Quat, Vec2, Vec3};

use super::{Batch, Depth, DrawList, Instance, StripVertex};
use crate::Bounds;
use crate::material::{Billboard, InstanceData};
use crate::model::Facing;

impl DrawList {
    /// A box that holds every quad and strip vertex, from wherever it is seen. `None` if there are none.
    ///
    /// For 2D quads it is the smallest such box.
    pub fn bounds(&self) -> Option<Bounds> {
        let is_flat = !self.is_deep() && self.strip_vertices.iter().all(|vertex| vertex.position[2] == 0.0);
        let quads = (0..self.quads).filter_map(|index| self.quad_bounds(index, !self.is_deep()));
        quads
            .chain(self.strip_vertices.iter().map(|vertex| strip_bounds(vertex, is_flat)))
            .reduce(Bounds::union)
    }

    /// The same for one batch, which may be of a flat effect in a list that also has deep ones.
    pub(crate) fn batch_bounds(&self, batch: &Batch, is_flat: bool) -> Option<Bounds> {
        let range = batch.range.start as usize..batch.range.end as usize;
        if batch.geometry.is_instances() {
            return range.filter_map(|index| self.quad_bounds(index, is_flat)).reduce(Bounds::union);
        }
        let vertices = self.strip_indices[range].iter().map(|&index| &self.strip_vertices[index as usize]);
        vertices.map(|vertex| strip_bounds(vertex, is_flat)).reduce(Bounds::union)
    }

    fn quad_bounds(&self, index: usize, is_flat: bool) -> Option<Bounds> {
        let quad = Some(&self.instances[index]).filter(|quad| quad.has_area())?;
        let billboard = &self.materials[usize::from(quad.style)].billboard;
        Some(match self.depths().get(index).filter(|_| !is_flat) {
            depth if billboard.is_turned => {
                turned_bounds(quad, depth, &self.instance_data()[index], billboard)
            }
            Some(depth) => deep_bounds(quad, depth, billboard),
            None => flat_bounds(quad, billboard),
        })
    }
}

impl Instance {
    pub(super) fn has_area(&self) -> bool {
        self.size[0] != 0.0 && self.size[1] != 0.0
    }

    /// From its pivot to its farthest corner.
    pub(super) fn radius(&self, billboard: &Billboard) -> f32 {
        (pivot_reach(billboard) * Vec2::from(self.size)).extend(billboard.half_depth * self.size[0]).length()
    }

    /// From its model's coordinates, with the pivot at their origin, to the axes that it is turned within.
    pub(super) fn basis(&self, data: &InstanceData) -> Mat3 {
        let [width, height] = self.size;
        Mat3::from_quat(Quat::from_array(data.orientation))
            * Mat3::from_rotation_z(self.degrees().to_radians())
            * Mat3::from_diagonal(Vec3::new(width, height, width.abs()))
    }

    /// The centre, from the pivot, and the half size of the box round the turned quad.
    fn turned_box(&self, billboard: &Billboard) -> (Vec2, Vec2) {
        let (turn, size) = (Vec2::from_angle(self.degrees().to_radians()), Vec2::from(self.size));
        let reach = (turn * size.x).abs() + (turn.perp() * size.y).abs();
        (turn.rotate(from_pivot(billboard) * size), reach / 2.0)
    }
}

/// From the pivot to the centre, in shares of the quad's size.
pub(super) fn from_pivot(billboard: &Billboard) -> Vec2 {
    0.5 - billboard.pivot
}

/// From the pivot to the farthest edges, in shares of the quad's size.
fn pivot_reach(billboard: &Billboard) -> Vec2 {
    from_pivot(billboard).abs() + 0.5
}

/// How far along each axis a unit circle round `axis` reaches.
fn across(axis: Vec3) -> Vec3 {
    (Vec3::ONE - axis * axis).max(Vec3::ZERO).map(f32::sqrt)
}

fn strip_bounds(vertex: &StripVertex, is_flat: bool) -> Bounds {
    let side = across(vertex.tangent.into()) * vertex.offset.abs();
    Bounds::around(vertex.position.into(), if is_flat { side.with_z(0.0) } else { side })
}

fn flat_bounds(quad: &Instance, billboard: &Billboard) -> Bounds {
    let (center, reach) = quad.turned_box(billboard);
    Bounds::around((Vec2::from(quad.position) + center).extend(0.0), reach.extend(0.0))
}

fn turned_bounds(
    quad: &Instance,
    depth: Option<&Depth>,
    data: &InstanceData,
    billboard: &Billboard,
) -> Bounds {
    let pivot = Vec2::from(quad.position).extend(depth.map_or(0.0, |depth| depth.z));
    if depth.is_some() && billboard.is_flat {
        return Bounds::around(pivot, Vec3::splat(quad.radius(billboard)));
    }
    let basis = quad.basis(data);
    let center = pivot + basis * from_pivot(billboard).extend(0.0);
    let reach = basis.abs() * Vec3::new(0.5, 0.5, billboard.half_depth);
    if depth.is_some() {
        Bounds::around(center, reach)
    } else {
        Bounds::around(center.with_z(0.0), reach.with_z(0.0))
    }
}

fn deep_bounds(quad: &Instance, depth: &Depth, billboard: &Billboard) -> Bounds {
    let (pivot, direction) = (Vec2::from(quad.position).extend(depth.z), Vec3::from(depth.direction));
    let cylinder = |middle: f32, half_length: f32, radius: f32| {
        Bounds::around(pivot + direction * middle, direction.abs() * half_length + across(direction) * radius)
    };
    let (center, reach) = quad.turned_box(billboard);
    let farthest = center.abs() + reach;
    match billboard.facing {
        Facing::Axis | Facing::Cross => cylinder(center.y, reach.y, farthest.x),
        Facing::Velocity => {
            // Seen end on, it opens out until it is as long as it is high.
            let opened = quad.size[1].abs().min(quad.size[0].abs()) * pivot_reach(billboard).x;
            cylinder(center.x, reach.x, Vec2::new(farthest.y, opened).length())
        }
        Facing::Flat if !billboard.is_aligned => cylinder(0.0, 0.0, quad.radius(billboard)),
        Facing::Flat | Facing::Camera => Bounds::around(pivot, Vec3::splat(quad.radius(billboard))),
    }
}
