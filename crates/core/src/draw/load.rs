//! How much a draw list asks of a GPU, and leaving some of it out for a preview that cannot afford it all.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use super::{DrawList, Geometry, Style};
use crate::Camera;
use crate::material::{Features, Material, Mix};
use crate::plan::fair_share;

/// Indices for each segment of a strip: two triangles.
const SEGMENT: usize = 6;
/// A pixel that also samples the noise takes about this many times as long to shade.
const DISSOLVE_COST: f32 = 2.0;
/// How many triangles of a mesh cost as much as a quad. They share their vertices, but a software driver
/// takes long over each thin one.
const TRIANGLES_PER_QUAD: f32 = 3.0;
/// The share of the limit that a list which has passed it is brought down to. Each pixel of a coarse picture
/// costs more: small quads waste shading on their edges, and few tiles leave a software driver's cores idle.
const TARGET_LOAD: f32 = 0.5;

/// What drawing asks of a GPU.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Load {
    /// Quads, segments of strips, and the like of meshes' triangles.
    pub quads: f32,
    /// The pixels that those cover, each as often as it is covered. They count for more where the shader
    /// reads more textures.
    pub pixels: f32,
}

/// The width and height of a style's external quads, which cannot be looked at.
type ExternalSize<'a> = dyn Fn(&Arc<Style>) -> [f32; 2] + 'a;

impl DrawList {
    /// Brings the list within `limit`: first by dividing the picture's `size` by up to `max_divisor`, and then by
    /// leaving out quads of the heaviest styles. Gives the heaviest, unless nothing had to be done.
    #[doc(hidden)]
    pub fn hold_to(
        &mut self,
        limit: Load,
        camera: &Camera,
        size: &mut [u32; 2],
        max_divisor: u32,
        external_size: &ExternalSize<'_>,
    ) -> Option<Arc<Style>> {
        let cost = |load: &Load| f64::from((load.pixels / limit.pixels).max(load.quads / limit.quads));
        let mut loads = self.loads(camera, *size, external_size);
        if loads.iter().map(cost).sum::<f64>() <= 1.0 {
            return None;
        }
        let heaviest = (0..loads.len()).max_by(|&a, &b| cost(&loads[a]).total_cmp(&cost(&loads[b])))?;
        let excess = loads.iter().map(|load| load.pixels).sum::<f32>() / (limit.pixels * TARGET_LOAD);
        let divisor = (excess.sqrt().ceil() as u32).clamp(1, max_divisor);
        if divisor > 1 {
            *size = size.map(|side| side.div_ceil(divisor));
            loads = self.loads(camera, *size, external_size);
        }
        let allowed = fair_share(loads.iter().map(cost), TARGET_LOAD.into());
        let shares: Vec<_> = loads.iter().map(|load| (allowed / cost(load)).min(1.0) as f32).collect();
        self.thin(&shares);
        Some(Arc::clone(&self.styles[heaviest]))
    }

    /// The most pixels by which any distortion shifts what is behind it, in a picture of `size` pixels.
    #[doc(hidden)]
    pub fn greatest_distortion(&self, camera: &Camera, size: [u32; 2]) -> f32 {
        let picture = Picture::new(camera, size);
        let quads =
            self.instances().iter().zip(self.instance_data()).enumerate().map(|(index, (quad, data))| {
                (
                    Vec2::from(quad.position).extend(self.depths().get(index).map_or(0.0, |depth| depth.z)),
                    data.surface,
                )
            });
        let strips = self.strip_vertices.iter().zip(&self.strip_data);
        let shifts = quads.chain(strips.map(|(vertex, data)| (vertex.position.into(), data.surface))).map(
            |(at, data)| {
                let distance = (picture.clip_from_world * at.extend(1.0)).w;
                if distance > 1e-6 {
                    data.distortion.abs() * picture.zoom.max_element() / distance
                } else {
                    0.0
                }
            },
        );
        shifts.fold(0.0, f32::max)
    }

    /// An estimate for each style, in a picture of `size` pixels. External quads are taken to be in its middle.
    fn loads(&self, camera: &Camera, size: [u32; 2], external_size: &ExternalSize<'_>) -> Vec<Load> {
        let picture = Picture::new(camera, size);
        let mut loads = vec![Load::default(); self.styles.len()];
        // Styles that share a draw call share its shader, so one that dissolves slows the rest.
        let dissolves = self.batches.iter().any(|batch| batch.material.features.contains(Features::DISSOLVE));
        let plain_shading = if dissolves { DISSOLVE_COST } else { 1.0 };
        let costs: Vec<_> = self.materials.iter().map(|material| costs(material, plain_shading)).collect();
        let mut add = |style: u16, quads: f32, pixels: f32| {
            let load = &mut loads[usize::from(style)];
            let cost = costs[usize::from(style)];
            *load = Load {
                quads: load.quads + quads * cost.quads,
                pixels: load.pixels + quads * pixels * cost.pixels,
            };
        };
        for (index, quad) in self.instances().iter().enumerate().filter(|(_, quad)| quad.color[3] > 0) {
            let pivot =
                Vec2::from(quad.position).extend(self.depths().get(index).map_or(0.0, |depth| depth.z));
            let radius = quad.radius(&self.materials[usize::from(quad.style)].billboard);
            let pixels = picture.covered(pivot, quad.size.into(), radius);
            add(quad.style, f32::from(pixels > 0.0), pixels);
        }
        for segment in self.strip_indices.as_chunks::<SEGMENT>().0 {
            let [head, tail] = [segment[0], segment[2]].map(|index| &self.strip_vertices[index as usize]);
            let [from, to] = [head, tail].map(|vertex| Vec3::from(vertex.position));
            // A wide strip that bends sweeps its width round, however short its segments are.
            let width = head.offset.abs() + tail.offset.abs();
            let swept = width * Vec3::from(head.tangent).distance(tail.tangent.into()) / 4.0;
            let size = Vec2::new(from.distance(to) + swept, width);
            add(head.style, 1.0, picture.covered(from.midpoint(to), size, size.length() / 2.0));
        }
        for batch in self.batches.iter().filter(|batch| batch.geometry == Geometry::External) {
            let size = Vec2::from(external_size(&self.styles[usize::from(batch.first_style)]));
            add(
                batch.first_style,
                batch.range.len() as f32,
                picture.covered(picture.middle, size, size.length() / 2.0),
            );
        }
        loads
    }

    /// Keeps about this share of each style's quads and strip segments, and at least one.
    fn thin(&mut self, shares: &[f32]) {
        let mut credits = vec![1.0; shares.len()];
        let mut keeps = |style: u16| {
            let credit = &mut credits[usize::from(style)];
            let is_kept = *credit >= 1.0;
            *credit += shares[usize::from(style)] - f32::from(is_kept);
            is_kept
        };
        // Culling then removes what is clear.
        for quad in self.instances[..self.quads].iter_mut().filter(|quad| quad.color[3] > 0) {
            quad.color[3] *= u8::from(keeps(quad.style));
        }
        let mut kept = 0;
        for batch in &mut self.batches {
            let (start, end) = (batch.range.start as usize, batch.range.end as usize);
            match batch.geometry {
                Geometry::Quads | Geometry::Meshes => {}
                Geometry::Strips => {
                    let first = kept;
                    for at in (start..end).step_by(SEGMENT) {
                        if keeps(self.strip_vertices[self.strip_indices[at] as usize].style) {
                            self.strip_indices.copy_within(at..at + SEGMENT, kept);
                            kept += SEGMENT;
                        }
                    }
                    batch.range = first as u32..kept as u32;
                }
                Geometry::External => {
                    let count = (end - start) as f32 * shares[usize::from(batch.first_style)];
                    batch.range.start =
                        batch.range.end.saturating_sub(count.ceil() as u32).max(batch.range.start);
                }
            }
        }
        self.strip_indices.truncate(kept);
        self.batches.retain(|batch| !batch.range.is_empty());
    }
}

/// What one instance of a material counts as, and one pixel of it. A pixel counts once for each time that a
/// texture is read for it.
fn costs(material: &Material, plain_shading: f32) -> Load {
    let Some(extension) = &material.surface.extension else {
        return Load { quads: 1.0, pixels: plain_shading };
    };
    let uses = |feature| f32::from(material.key.features.contains(feature));
    let textures = 1.0 + uses(Features::CELL_BLENDING) + extension.maps.iter().flatten().count() as f32;
    let reads = textures * (1.0 + uses(Features::REPEAT)) + 2.0 * uses(Features::DISSOLVE);
    // An outline and a slope are found by reading all of them again, round the pixel.
    let places = if material.key.mix == Mix::Distort { 5.0 } else { 1.0 + 12.0 * uses(Features::OUTLINE) };
    let pixels = 2.0 + reads * places + 2.0 * uses(Features::REMAP);
    let Some(mesh) = &extension.mesh else { return Load { quads: 2.0, pixels } };
    let draws = if mesh.orders_faces { 2.0 } else { 1.0 };
    Load { quads: draws * mesh.model.triangle_count() as f32 / TRIANGLES_PER_QUAD, pixels: pixels * draws }
}

struct Picture {
    clip_from_world: Mat4,
    /// Half its width and height, in pixels.
    half: Vec2,
    /// Pixels for each unit of the world, one unit from the eye.
    zoom: Vec2,
    /// A point of the world that the camera looks at.
    middle: Vec3,
}

impl Picture {
    fn new(camera: &Camera, size: [u32; 2]) -> Self {
        let half = Vec2::from(size.map(|side| side as f32)) / 2.0;
        let matrices = camera.matrices(half.x / half.y);
        let clip = matrices.clip();
        let middle = match camera {
            Camera::Flat(flat) => Vec2::from(flat.center).extend(0.0),
            Camera::Orbit(orbit) => orbit.target.into(),
            Camera::Custom(_) => Vec3::ZERO,
        };
        let zoom = Vec2::new(clip.x_axis.x, clip.y_axis.y).abs() * half;
        Self { clip_from_world: clip * matrices.view(), half, zoom, middle }
    }

    /// About the pixels under a quad that reaches no further than `radius` from `pivot`.
    fn covered(&self, pivot: Vec3, size: Vec2, radius: f32) -> f32 {
        let seen = self.clip_from_world * pivot.extend(1.0);
        if seen.w <= 1e-6 {
            // It is behind the eye, and may reach round it.
            return if seen.w > -radius { 4.0 * self.half.element_product() } else { 0.0 };
        }
        let (center, zoom) = (Vec2::new(seen.x, seen.y) * self.half / seen.w, self.zoom / seen.w);
        let reach = zoom * radius + 1.0;
        let inside = ((center + reach).min(self.half) - (center - reach).max(-self.half)).max(Vec2::ZERO);
        let sides = (size.abs() * zoom + 1.0).min(Vec2::splat(2.0 * self.half.length()));
        sides.element_product().min(inside.element_product())
    }
}
