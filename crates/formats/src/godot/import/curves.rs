//! Godot's curves and gradients. A material wraps them in textures, and a CPU node does not.

use std::convert::identity;
use std::rc::Rc;

use glam::DVec4;

use super::loader::Loader;
use super::value::Resource;
use crate::import::color_spaces;
use crate::import::tracks::{Hermite, Knot};

/// Godot's editor could not show more keys than this.
const MAX_KEYS: usize = 1024;

/// The curve under a property, for each of x, y and z. A plain curve is the same for all three.
pub(super) fn axes(loader: &Loader, owner: &Resource, key: &str) -> Option<[Option<Hermite>; 3]> {
    let own = loader.get(owner, key)?;
    let inner = |key: &str| hermite(&*loader.get(&own, key)?);
    Some(match own.class.as_str() {
        "CurveXYZTexture" => ["curve_x", "curve_y", "curve_z"].map(inner),
        "CurveTexture" => std::array::repeat(inner("curve")),
        _ => std::array::repeat(hermite(&own)),
    })
}

pub(super) fn curve(loader: &Loader, owner: &Resource, key: &str) -> Option<Hermite> {
    axes(loader, owner, key).and_then(|[x, ..]| x)
}

fn hermite(curve: &Resource) -> Option<Hermite> {
    let points = curve.get("_data").items().as_chunks::<5>().0.iter().take(MAX_KEYS);
    let knots = points.filter_map(|[point, left, right, ..]| {
        let point = point.vector()?;
        Some(Knot { time: point.x, value: point.y, slopes: [left.number()?, right.number()?] })
    });
    Hermite::through(knots.collect())
}

type Conversion = fn(DVec4) -> DVec4;

pub(super) struct Ramp {
    /// At least one, in order. Their colours are in the space that they are mixed in.
    stops: Vec<(f64, DVec4)>,
    to_srgb: Conversion,
    /// 0 is linear, 1 steps and 2 cubic.
    interpolation: u32,
    /// A texture has a byte for each channel, unless it is marked for more.
    brightest: f64,
}

impl Ramp {
    pub(super) fn under(loader: &Loader, owner: &Resource, key: &str) -> Option<Self> {
        Self::of(loader, &loader.get(owner, key)?)
    }

    /// From a gradient, or from a texture of one.
    pub(super) fn of(loader: &Loader, own: &Rc<Resource>) -> Option<Self> {
        let is_texture = own.class != "Gradient";
        let gradient = if is_texture { loader.get(own, "gradient")? } else { Rc::clone(own) };
        let or = |key: &str, default: &'static [f64]| {
            Some(gradient.get(key).numbers()).filter(|own| !own.is_empty()).unwrap_or(default)
        };
        let [from_srgb, to_srgb]: [Conversion; 2] = match gradient.whole("interpolation_color_space", 0) {
            1 => [color_spaces::to_linear, color_spaces::from_linear],
            2 => [color_spaces::to_oklab, color_spaces::from_oklab],
            _ => [identity; 2],
        };
        let colors = or("colors", &[0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0])
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(|color| from_srgb(color.into()));
        let mut stops: Vec<_> =
            or("offsets", &[0.0, 1.0]).iter().copied().zip(colors).take(MAX_KEYS).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let brightest = if is_texture && !own.is_on("use_hdr", false) { 1.0 } else { f64::INFINITY };
        (!stops.is_empty()).then(|| Self {
            stops,
            to_srgb,
            interpolation: gradient.whole("interpolation_mode", 0),
            brightest,
        })
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = f64> {
        self.stops.iter().map(|stop| stop.0).take(64)
    }

    pub(super) fn at(&self, t: f64) -> DVec4 {
        let (passed, last) = (self.stops.partition_point(|stop| stop.0 <= t), self.stops.len() - 1);
        let [before, from, to, after] =
            [0, 1, 2, 3].map(|step| self.stops[(passed + step).saturating_sub(2).min(last)]);
        let share = if to.0 > from.0 { (t - from.0) / (to.0 - from.0) } else { 0.0 };
        let color = match self.interpolation {
            1 => from.1,
            2 => {
                // Catmull-Rom, with the stops taken as evenly spaced.
                let (leaving, arriving, chord) =
                    ((to.1 - before.1) / 2.0, (after.1 - from.1) / 2.0, to.1 - from.1);
                let bend = (leaving - chord) * (1.0 - share) + (chord - arriving) * share;
                from.1 + chord * share + bend * share * (1.0 - share)
            }
            _ => from.1.lerp(to.1, share),
        };
        (self.to_srgb)(color).clamp(DVec4::ZERO, DVec4::splat(self.brightest))
    }
}
