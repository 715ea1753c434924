//! One particle system, and how it stands.

use glam::{DMat3, DQuat, DVec3};
use serde_json::Value;
use sparkloom_core::model::{Emitter, KeyValue, Range, Track};

use super::assets::Assets;
use super::curves;
use super::tree::{FLIP_Z, Node};
use super::yaml::Read;
use crate::curve;
use crate::import::hierarchy::{Pose, Span, add_keys, keyed};
use crate::import::tracks;

pub(super) struct System<'a> {
    pub(super) body: &'a Value,
    pub(super) node: &'a Node<'a>,
    pub(super) assets: &'a Assets<'a>,
    /// How its own axes are turned in the effect.
    pub(super) rotation: DQuat,
    /// What multiplies its shape, and what multiplies its sizes and speeds.
    pub(super) shape_scale: DVec3,
    pub(super) scale: DVec3,
}

/// A module's settings, if it is enabled. One that is not still has stale values.
pub(super) fn module<'a>(system: &'a Value, name: &str) -> Option<&'a Value> {
    Some(&system[format!("{name}Module")]).filter(|module| module["enabled"].is_on(false))
}

impl<'a> System<'a> {
    pub(super) fn new(body: &'a Value, node: &'a Node<'a>, assets: &'a Assets<'a>) -> Self {
        let Pose { rotation, scale: whole, .. } = Pose::of(node.global);
        // The rotation is right only with the same axis mirrored.
        let own = node.local_scale.abs() * whole.signum();
        let (shape_scale, scale) = match body["scalingMode"].whole(2) {
            0 => (whole, whole),
            1 => (own, own),
            _ => (whole, DVec3::ONE),
        };
        Self { body, node, assets, rotation, shape_scale, scale }
    }

    pub(super) fn module(&self, name: &str) -> Option<&'a Value> {
        module(self.body, name)
    }

    /// The main module, which cannot be switched off.
    pub(super) fn initial(&self) -> &'a Value {
        &self.body["InitialModule"]
    }

    pub(super) fn mean_scale(&self) -> f64 {
        self.scale.abs().element_sum() / 3.0
    }

    /// From a module's vectors, which are in its own axes or the world's, to the effect's.
    pub(super) fn effect_from(&self, module: &Value) -> DMat3 {
        if module["inWorldSpace"].is_on(false) {
            DMat3::from_diagonal(FLIP_Z * self.mean_scale())
        } else {
            DMat3::from_quat(self.rotation) * DMat3::from_diagonal(FLIP_Z * self.scale)
        }
    }

    /// In its own seconds.
    pub(super) fn span(&self) -> Span {
        Span {
            seconds: self.body["lengthInSec"].number(5.0).clamp(0.01, 3600.0),
            loops: self.body["looping"].is_on(true),
        }
    }

    /// The range that newborns draw from. A curve runs over the system's duration, and becomes keys on `path`.
    pub(super) fn at_birth(&self, key: &str, default: f64, path: &str, emitter: &mut Emitter) -> Range {
        let track = curves::track(&self.initial()[key], default);
        let peak = curve::moments()
            .chain([0.0, 1.0])
            .max_by(|&a, &b| track.mean_at(a).abs().total_cmp(&track.mean_at(b).abs()))
            .unwrap_or(0.0);
        let greatest = track.mean_at(peak);
        if greatest != 0.0 && emitter.animate.field(path).is_none() {
            let keys = keyed(path, self.span(), |t| KeyValue::Number((track.mean_at(t) / greatest).max(0.0)));
            add_keys(&mut emitter.animate, self.span(), [keys]);
        }
        track.at(peak)
    }
}

/// The one range that is most like a track, for a setting here that cannot change.
pub(super) fn steady(track: &Track) -> Range {
    track.as_range().unwrap_or_else(|| {
        tracks::ordered(Range::new(curve::mean(|t| track.at(t).min()), curve::mean(|t| track.at(t).max())))
    })
}
