//! What differs from particle to particle in a material with an extension, compiled.

use glam::{DVec2, Quat};

use super::{RandomRange, TrackPlan};
use crate::material::SurfaceData;
use crate::model::{Emitter, GeometryKind, Look, Uv};
use crate::random::{Channel, derive};

pub(crate) struct SurfacePlan {
    /// For the texture, the mask, the warp and the dissolve.
    uvs: [Option<UvPlan>; 4],
    distortion: Option<TrackPlan>,
    outline: f32,
}

struct UvPlan {
    scroll: DVec2,
    offset: Option<[TrackPlan; 2]>,
    starts_anywhere: bool,
    repeats: [bool; 2],
}

/// The chance of being mirrored along x, and along y.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct FlipPlan([f32; 2]);

/// What only quads and meshes have.
pub(crate) struct InstancePlan {
    pub(crate) inner: Option<TrackPlan>,
    /// For x and for y: the angle, and the turning rate.
    turns: Option<[(TrackPlan, RandomRange); 2]>,
}

impl SurfacePlan {
    /// `scale` multiplies its lengths.
    pub(super) fn new(look: &Look, scale: f64) -> Self {
        Self {
            uvs: look.uvs().map(|uv| uv.map(UvPlan::new)),
            distortion: TrackPlan::unless_zero(&look.distortion, scale, Channel::Distortion),
            outline: look.outline.as_ref().map_or(0.0, |outline| (outline.width * scale) as f32),
        }
    }

    /// For a particle at life fraction `t`, this many seconds old, in an effect that is scaled by `scale`.
    pub(crate) fn at(&self, key: f32, t: f32, seconds: f64, scale: f32) -> SurfaceData {
        SurfaceData {
            uv_offsets: std::array::from_fn(|slot| {
                self.uvs[slot]
                    .as_ref()
                    .map_or([0.0; 2], |uv| uv.at(derive(key.to_bits(), slot as u32), t, seconds))
            }),
            distortion: self.distortion.as_ref().map_or(0.0, |track| track.at(key, t) * scale),
            outline: self.outline * scale,
        }
    }
}

impl UvPlan {
    fn new(uv: &Uv) -> Self {
        Self {
            scroll: uv.scroll.into(),
            offset: uv.offset.as_ref().map(|offset| {
                [
                    TrackPlan::new(&offset.x, 1.0, Channel::UvOffsetX),
                    TrackPlan::new(&offset.y, 1.0, Channel::UvOffsetY),
                ]
            }),
            starts_anywhere: uv.random_start,
            repeats: uv.wrap.repeats(),
        }
    }

    fn at(&self, key: u32, t: f32, seconds: f64) -> [f32; 2] {
        [0, 1].map(|axis| {
            let mut moved = self.scroll[axis] * seconds;
            if self.repeats[axis] {
                let start =
                    if self.starts_anywhere { Channel::UvStart.salt(axis as u32).uniform(key) } else { 0.0 };
                moved = wrapped(moved + f64::from(start));
            }
            moved as f32 + self.offset.as_ref().map_or(0.0, |tracks| tracks[axis].at(f32::from_bits(key), t))
        })
    }
}

impl FlipPlan {
    pub(super) fn new(look: &Look) -> Self {
        look.flip.as_ref().map_or_else(Self::default, |flip| Self([flip.x as f32, flip.y as f32]))
    }

    pub(crate) fn is_never(self) -> bool {
        self == Self::default()
    }

    /// Whether a particle is mirrored along x, and along y.
    pub(crate) fn of(self, key: f32) -> [bool; 2] {
        [0, 1].map(|axis| Channel::Flip.salt(axis as u32).uniform(key.to_bits()) < self.0[axis])
    }
}

impl InstancePlan {
    pub(super) fn new(emitter: &Emitter) -> Self {
        let (angles, rates) =
            (emitter.orientation.clone().unwrap_or_default(), emitter.tumble.clone().unwrap_or_default());
        let turn = |angle, channel, rate, part| {
            (TrackPlan::new(angle, 1.0, channel), RandomRange::new(rate, Channel::Tumble.salt(part)))
        };
        Self {
            inner: match &emitter.look.geometry.kind {
                GeometryKind::Ring(ring) => Some(TrackPlan::new(&ring.inner, 1.0, Channel::Inner)),
                _ => None,
            },
            turns: (emitter.orientation.is_some() || emitter.tumble.is_some()).then(|| {
                [
                    turn(&angles.x, Channel::OrientationX, rates.x, 0),
                    turn(&angles.y, Channel::OrientationY, rates.y, 1),
                ]
            }),
        }
    }

    pub(crate) fn is_turned(&self) -> bool {
        self.turns.is_some()
    }

    /// A particle's own turn round x and then y.
    pub(crate) fn orientation(&self, key: f32, t: f32, seconds: f64) -> Quat {
        let Some([x, y]) = self.angles(key, t, seconds) else { return Quat::IDENTITY };
        Quat::from_rotation_y(y.to_radians()) * Quat::from_rotation_x(x.to_radians())
    }

    /// The same in degrees, if it has any.
    pub(crate) fn angles(&self, key: f32, t: f32, seconds: f64) -> Option<[f32; 2]> {
        Some(self.turns.as_ref()?.each_ref().map(|(angle, rate)| {
            angle.at(key, t) % 360.0 + 360.0 * wrapped(f64::from(rate.sample(key)) * seconds / 360.0) as f32
        }))
    }
}

/// Drops whole repeats, so that hours cost no precision. It rounds too, so that the end of a loop is exactly its start.
fn wrapped(repeats: f64) -> f64 {
    const STEPS: f64 = 65536.0;
    (repeats * STEPS).round().rem_euclid(STEPS) / STEPS
}
