//! The CPU reference of an extension's textures and toon shading, as an average newborn shows them.
//!
//! `extension.wgsl` in `sparkloom-render` is its twin. This has no pixels to smooth edges by, and knows nothing
//! of the geometry, so it leaves out the outline, the light and the rim.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::extension::{WRAP_CLEAR, WRAP_REPEAT};
use super::surface::{Shaded, Surface, Texel, bilinear, premultiplied_texel, remaining};
use super::{Extension, Features, NoiseSample};
use crate::Image;
use crate::math::atan2_degrees;

/// How much each of red, green and blue counts.
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// Less than one step of a byte, so that a texel which is just as opaque as the cutoff is solid.
pub(super) const CUTOFF_SLACK: f32 = 0.001;
/// The least softness, which keeps a division finite.
pub(super) const CRISP: f32 = 1e-4;
/// The edge of a dissolve grows this many times as fast as the erosion, so that it is not there from birth.
pub(super) const EDGE_GROWTH: f32 = 4.0;

/// A rectangle of an image, in texels.
struct Source<'a> {
    image: &'a Image,
    origin: Vec2,
    size: Vec2,
    is_premultiplied: bool,
}

impl Extension {
    /// `uv` is the pixel's own, and `warped_uv` where smoke has moved it.
    pub(super) fn sample(
        &self,
        surface: &Surface,
        cell: u32,
        [uv, warped_uv]: [Vec2; 2],
        noise: NoiseSample,
    ) -> Texel {
        let params = &self.params;
        let mut transforms =
            [params.texture_uv, params.mask_uv, params.warp_uv, params.dissolve_uv].map(Vec4::from);
        // A strip that is tiled by distance has no tiling by u. There is no distance here, so it is shown once.
        if transforms[0].x == 0.0 {
            transforms[0].x = 1.0;
        }
        let coordinate = |slot: usize, uv: Vec2| {
            let place = Vec2::new(uv.x, 1.0 - uv.y);
            let place = if params.is_polar[slot] > 0.5 { polar(place) } else { place };
            place * transforms[slot].xy() - Vec2::from(self.at_rest.surface.uv_offsets[slot])
        };
        let map = |slot: usize, size: [f32; 2]| {
            let image = self.maps[slot - 1].as_ref()?;
            let source = Source { image, origin: Vec2::ZERO, size: size.into(), is_premultiplied: false };
            Some(source.read(coordinate(slot, uv), transforms[slot].zw()))
        };
        let push = map(2, params.warp_size).map_or(Vec2::ZERO, |warp| warp.xy() * 2.0 - 1.0);
        let source = Source {
            image: surface.texture.image(),
            origin: surface.cells.corner(cell),
            size: surface.cells.size_f32(),
            is_premultiplied: surface.texture.is_premultiplied(),
        };
        let mut color = source
            .read(coordinate(0, warped_uv) - push * Vec2::from(params.warp_strength), transforms[0].zw());
        if params.is_alpha_from_luminance > 0.5 {
            color.w = luminance(color);
        }
        color *= map(1, params.mask_size).map_or(1.0, luminance);
        let resistance = map(3, params.dissolve_size).map_or_else(|| noise.resistance(color.w), luminance);
        Texel { color: (color.xyz() * surface.dissolve.lighting(noise)).extend(color.w), resistance }
    }

    pub(super) fn shade(
        &self,
        surface: &Surface,
        Texel { mut color, resistance }: Texel,
        erosion: f32,
    ) -> Shaded {
        let params = &self.params;
        let softness = params.softness.max(CRISP);
        let left = remaining(resistance, erosion, softness);
        // A crisp edge cuts the finished picture. A soft one thins the texture, which the steps below then see.
        let (thinning, mut alpha) = if params.softness == 0.0 { (1.0, left) } else { (left, 1.0) };
        let mut straight =
            if color.w > 0.0 { color.xyz() / color.w.max(color.xyz().max_element()) } else { Vec3::ONE };
        color *= thinning;
        alpha *= if self.features.contains(Features::CUTOFF) {
            f32::from(color.w + CUTOFF_SLACK >= params.cutoff)
        } else {
            color.w
        };
        if let Some(ramp) = &surface.ramp {
            let remapped = ramp.nearest(color.xyz().element_sum() / 3.0);
            straight = straight.lerp(remapped.xyz(), params.remaps_color);
            alpha *= remapped.w;
        }
        if params.edge_width > 0.0 {
            let ahead = erosion + params.edge_width.min(EDGE_GROWTH * erosion);
            let [r, g, b, intensity] = params.edge_color;
            straight = (Vec3::new(r, g, b) * intensity)
                .min(Vec3::ONE)
                .lerp(straight, remaining(resistance, ahead, softness));
        }
        Shaded { premultiplied: (straight * alpha).extend(alpha), straight: straight.extend(alpha) }
    }
}

impl Source<'_> {
    /// `coordinate` is in textures, right and up. `wrap` has a `WRAP_` code for each axis.
    fn read(&self, coordinate: Vec2, wrap: Vec2) -> Vec4 {
        let is_outside = coordinate.cmplt(Vec2::ZERO) | coordinate.cmpgt(Vec2::ONE);
        if (is_outside & wrap.cmpeq(Vec2::splat(WRAP_CLEAR))).any() {
            return Vec4::ZERO;
        }
        let last = Vec2::new(self.image.width() as f32, self.image.height() as f32) - 1.0;
        let repeats = wrap.cmpeq(Vec2::splat(WRAP_REPEAT));
        bilinear(Vec2::new(coordinate.x, 1.0 - coordinate.y) * self.size, |at| {
            let within =
                Vec2::select(repeats, at.rem_euclid(self.size), at.min(self.size - 1.0).max(Vec2::ZERO));
            premultiplied_texel(
                self.image,
                (self.origin + within).min(last).as_uvec2(),
                self.is_premultiplied,
            )
        })
    }
}

/// The angle in turns, and the distance from the middle, which is 1 at the middle of each side.
fn polar(place: Vec2) -> Vec2 {
    let offset = place * 2.0 - 1.0;
    Vec2::new((atan2_degrees(offset.y, offset.x) / 360.0).rem_euclid(1.0), offset.length())
}

fn luminance(premultiplied: Vec4) -> f32 {
    premultiplied.xyz().dot(LUMINANCE)
}
