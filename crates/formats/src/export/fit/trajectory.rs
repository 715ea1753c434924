//! Fits a simple trajectory to recorded paths, by least squares.
//!
//! With drag k, a particle born with velocity v under gravity g has moved by v × f + g × h at age t,
//! where f = (1 - exp(-k t)) / k and h = (t - f) / k. Each particle has its own v; all share g and k.

use glam::DVec3;

use super::record::Trajectory;
use crate::export::Drag;

pub(super) struct Fit {
    pub(super) velocities: Vec<DVec3>,
    pub(super) gravity: DVec3,
    pub(super) drag: f64,
    /// The sum of squared misses, each weighed by how much of the particle shows.
    pub(super) error: f64,
}

/// One trajectory's weighed sums of products, where d is how far it has moved.
#[derive(Default)]
struct Sums {
    ff: f64,
    fh: f64,
    hh: f64,
    fd: DVec3,
    hd: DVec3,
    dd: f64,
}

impl Fit {
    /// Drag is used only where it fits clearly better, since the engines' drags all differ a little.
    pub(super) fn best(trajectories: &[Trajectory], drag: Drag, own_drag: f64) -> Self {
        let plain = Self::with(trajectories, 0.0, true);
        let longest = trajectories
            .iter()
            .filter_map(|trajectory| trajectory.samples.last())
            .fold(0.01, |age, last| last.age.max(age));
        let trials = [0.5, 1.0, 1.5, 2.2, 3.2, 4.5, 6.5, 9.0].map(|decays| decays / longest);
        let trials = trials.into_iter().chain([own_drag]).filter(|&trial| trial > 0.0 && drag != Drag::Never);
        let dragged = trials
            .map(|trial| Self::with(trajectories, trial, drag == Drag::Always))
            .min_by(|a, b| a.error.total_cmp(&b.error));
        dragged.filter(|dragged| dragged.error < 0.8 * plain.error).unwrap_or(plain)
    }

    fn with(trajectories: &[Trajectory], drag: f64, has_gravity: bool) -> Self {
        let sums: Vec<_> = trajectories.iter().map(|trajectory| Sums::of(trajectory, drag)).collect();
        // What each particle's own velocity cannot explain is left for gravity.
        let unexplained: DVec3 = sums.iter().map(|sums| sums.hd - sums.fd * sums.fh / sums.ff).sum();
        let leverage: f64 = sums.iter().map(|sums| sums.hh - sums.fh * sums.fh / sums.ff).sum();
        let is_known = has_gravity && leverage > 1e-6 * sums.iter().map(|sums| sums.hh).sum::<f64>();
        let gravity = if is_known { unexplained / leverage } else { DVec3::ZERO };
        let missed: f64 = sums.iter().map(|sums| sums.dd - sums.fd.length_squared() / sums.ff).sum();
        Self {
            velocities: sums.iter().map(|sums| (sums.fd - gravity * sums.fh) / sums.ff).collect(),
            gravity,
            drag,
            error: missed - gravity.length_squared() * leverage,
        }
    }
}

impl Sums {
    fn of(trajectory: &Trajectory, drag: f64) -> Self {
        let mut sums = Self { ff: 1e-30, ..Self::default() };
        for sample in &trajectory.samples {
            let (t, d) = (sample.age, sample.place - trajectory.birth);
            let f = if drag > 0.0 { (1.0 - (-drag * t).exp()) / drag } else { t };
            let h = if drag > 0.0 { (t - f) / drag } else { t * t / 2.0 };
            let weight = (sample.color[3] + 0.02) * (sample.width + 1e-6);
            sums.ff += weight * f * f;
            sums.fh += weight * f * h;
            sums.hh += weight * h * h;
            sums.fd += weight * f * d;
            sums.hd += weight * h * d;
            sums.dd += weight * d.length_squared();
        }
        sums
    }
}
