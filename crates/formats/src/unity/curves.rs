//! Unity's numbers and colours, each of which may be a constant, a curve, or a draw between two of either.

use glam::{DVec4, Vec4Swizzles};
use serde_json::Value;
use sparkloom_core::model::{Range, Track};

use super::yaml::Read;
use crate::curve;
use crate::import::tracks::{self, Hermite, Knot};

const MAX_KEYS: usize = 1024;

pub(super) fn track(value: &Value, default: f64) -> Track {
    // An old file has a plain number where a new one has all of this.
    let scalar = value["scalar"].number(value.number(default));
    let [low, high] = ["minCurve", "maxCurve"].map(|key| hermite(&value[key]));
    match (value["minMaxState"].whole(0), low, high) {
        (1, _, Some(curve)) => curve.times(scalar.into()),
        (2, Some(low), Some(high)) => {
            let corners = [&low, &high].map(|curve| curve::corners(&curve.times(1.0.into()))).concat();
            tracks::traced(&corners, |t| Range::new(scalar * low.at(t), scalar * high.at(t)))
        }
        (3, low, high) => {
            let first = |curve: Option<Hermite>| scalar * curve.map_or(1.0, |curve| curve.at(f64::MIN));
            let range = value["minScalar"].real().map_or_else(
                || Range::new(first(low), first(high)),
                |_| Range::new(value["minScalar"].number(0.0), scalar),
            );
            tracks::ordered(range).into()
        }
        _ => Track::fixed(scalar),
    }
}

/// Three tracks, by their keys.
pub(super) fn vector(module: &Value, keys: [&str; 3]) -> [Track; 3] {
    keys.map(|key| track(&module[key], 0.0))
}

fn hermite(curve: &Value) -> Option<Hermite> {
    let knot = |key: &Value| Knot {
        time: key["time"].number(0.0),
        value: key["value"].number(0.0),
        slopes: ["inSlope", "outSlope"].map(|slope| {
            key[slope].real().map_or(0.0, |own| if own.abs() > 1e6 { f64::INFINITY } else { own })
        }),
    };
    Hermite::through(curve["m_Curve"].items().iter().take(MAX_KEYS).map(knot).collect())
}

/// A colour for each draw and each time, both from 0 to 1.
pub(super) struct Colors {
    low: Gradient,
    high: Gradient,
    /// Whether the draw picks a place on the gradient, and time does not.
    is_sampled: bool,
}

/// Colours and opacities have their own keys.
#[derive(Clone)]
struct Gradient {
    colors: curve::Points<3>,
    alphas: curve::Points<1>,
    is_stepped: bool,
}

impl Colors {
    /// Absent, it is white.
    pub(super) fn of(value: &Value) -> Self {
        let state = value["minMaxState"].whole(0);
        let one = |color_key: &str, gradient_key: &str| match state {
            0 | 2 => Gradient::solid(value[color_key].color().unwrap_or(DVec4::ONE)),
            _ => Gradient::of(&value[gradient_key]),
        };
        let high = one("maxColor", "maxGradient");
        let low = if [2, 3].contains(&state) { one("minColor", "minGradient") } else { high.clone() };
        Self { low, high, is_sampled: state == 4 }
    }

    pub(super) fn at(&self, draw: f64, t: f64) -> DVec4 {
        if self.is_sampled { self.high.at(draw) } else { self.low.at(t).lerp(self.high.at(t), draw) }
    }

    pub(super) fn mean_at(&self, t: f64) -> DVec4 {
        (0..8).map(|index| self.at((f64::from(index) + 0.5) / 8.0, t)).sum::<DVec4>() / 8.0
    }

    pub(super) fn is_steady(&self) -> bool {
        self.is_sampled
            || [&self.low, &self.high]
                .iter()
                .all(|own| own.corners().all(|t| own.at(t) == own.at(0.0)) && own.at(1.0) == own.at(0.0))
    }

    pub(super) fn corners(&self) -> Vec<f64> {
        let steps = |t: f64| [t, t + 1e-4];
        self.low
            .corners()
            .chain(self.high.corners())
            .flat_map(|t| steps(t).into_iter().take(1 + usize::from(self.high.is_stepped)))
            .collect()
    }
}

impl Gradient {
    fn solid(color: DVec4) -> Self {
        Self {
            colors: vec![(0.0, color.xyz().to_array())],
            alphas: vec![(0.0, [color.w])],
            is_stepped: false,
        }
    }

    fn of(value: &Value) -> Self {
        let keys = |count_key: &str, time_key: &str| {
            let key = |index: u32| {
                let color = value[format!("key{index}")].color().unwrap_or(DVec4::ONE);
                (value[format!("{time_key}{index}")].number(0.0) / 65535.0, color)
            };
            let mut keys: Vec<_> = (0..value[count_key].whole(2).clamp(1, 8)).map(key).collect();
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
            keys.into_iter()
        };
        Self {
            colors: keys("m_NumColorKeys", "ctime").map(|(t, color)| (t, color.xyz().to_array())).collect(),
            alphas: keys("m_NumAlphaKeys", "atime").map(|(t, color)| (t, [color.w])).collect(),
            is_stepped: value["m_Mode"].whole(0) == 1,
        }
    }

    fn corners(&self) -> impl Iterator<Item = f64> {
        self.colors.iter().map(|key| key.0).chain(self.alphas.iter().map(|key| key.0))
    }

    fn at(&self, t: f64) -> DVec4 {
        /// A step has the value of the key that ends it.
        fn read<const N: usize>(points: &[(f64, [f64; N])], t: f64, is_stepped: bool) -> [f64; N] {
            points
                .iter()
                .find(|point| is_stepped && point.0 >= t)
                .map_or_else(|| curve::at(points, t), |point| point.1)
        }
        let ([r, g, b], [alpha]) =
            (read(&self.colors, t, self.is_stepped), read(&self.alphas, t, self.is_stepped));
        DVec4::new(r, g, b, alpha)
    }
}
