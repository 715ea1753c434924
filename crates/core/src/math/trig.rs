//! Trigonometry in degrees and turns, from power series.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{Mat3, Vec3};

use super::Real;

/// The sine and cosine, within 2e-7, and exact at right angles.
#[inline(always)]
pub(crate) fn sin_cos_degrees<R: Real>(degrees: R) -> (R, R) {
    let quarters = (degrees * (1.0 / 90.0) + 0.5).floor();
    // Angles too large to have a remainder are kept from running the series out of its range.
    let x = (degrees - quarters * 90.0).clamp(-46.0, 46.0) * (PI / 180.0);
    let s = x * x;
    let sin = x + x * s * (s * (s * (s * (1.0 / 362_880.0) - 1.0 / 5040.0) + 1.0 / 120.0) - 1.0 / 6.0);
    let cos = s * (s * (s * (s * (1.0 / 40_320.0) - 1.0 / 720.0) + 1.0 / 24.0) - 0.5) + 1.0;
    let (odd, half) = ((quarters * 0.5).fract(), (quarters * 0.25).fract());
    let (sin, cos) = (odd.select_lt(x.splat(0.25), sin, cos), odd.select_lt(x.splat(0.25), cos, -sin));
    (half.select_lt(x.splat(0.375), sin, -sin), half.select_lt(x.splat(0.375), cos, -cos))
}

/// The sine and cosine of an angle from 0 to 1 turn, within 3e-7, and exact at right angles.
///
/// It is quicker than [`sin_cos_degrees`]: an angle in that range can be folded into a quarter turn by mirroring alone.
#[inline(always)]
pub(crate) fn sin_cos_turns<R: Real>(turns: R) -> (R, R) {
    let from_half = (turns - 0.5).abs();
    let sin = quarter_sin(from_half.min(-from_half + 0.5));
    (turns.select_lt(turns.splat(0.5), sin, -sin), quarter_sin(from_half - 0.25))
}

/// The sine of an angle within a quarter turn of 0.
#[inline(always)]
fn quarter_sin<R: Real>(turns: R) -> R {
    // A least-squares fit of (sin - 4t) / (t (1 - 16t²)) by powers of t², so that it is exact at 0 and at both ends.
    let s = turns * turns;
    let fit = (s * -4.810_689 + 2.283_185_2) + (s * s) * (s * -2.468_199_3 + 4.629_742_6);
    turns * 4.0 + (turns - turns * 16.0 * s) * fit
}

/// The angle of (x, y) from -180 to 180, within 0.0001; 0 at the origin.
#[inline(always)]
pub(crate) fn atan2_degrees<R: Real>(y: R, x: R) -> R {
    y.outlined(
        #[inline(always)]
        move || {
            let zero = x.splat(0.0);
            let (across, up) = (x.abs(), y.abs());
            let (small, large) = (across.min(up), across.max(up));
            // Past tan(22.5°) the angle is measured from the diagonal, so that the series stays short.
            let limit = large * 0.414_213_57;
            let z = limit.select_lt(small, small - large, small)
                * limit.select_lt(small, small + large, large).safe_recip();
            let s = z * z;
            let series =
                z - z * s * (s * (s * (s * (s * (1.0 / 11.0) - 1.0 / 9.0) + 1.0 / 7.0) - 0.2) + 1.0 / 3.0);
            let octant = limit.select_lt(small, series + FRAC_PI_4, series) * (180.0 / PI);
            let quadrant = across.select_lt(up, -octant + 90.0, octant);
            let half = x.select_lt(zero, -quadrant + 180.0, quadrant);
            y.select_lt(zero, -half, half)
        },
    )
}

/// Turns round z by `angles.x`, then round x by `angles.y`, then round y by `angles.z`: rotation, tilt and yaw.
pub(crate) fn rotation(angles: Vec3) -> Mat3 {
    let [(rotation_sin, rotation_cos), (tilt_sin, tilt_cos), (yaw_sin, yaw_cos)] =
        angles.to_array().map(sin_cos_degrees);
    let about_z = Mat3::from_cols_array(&[
        rotation_cos,
        rotation_sin,
        0.0,
        -rotation_sin,
        rotation_cos,
        0.0,
        0.0,
        0.0,
        1.0,
    ]);
    let about_x = Mat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, tilt_cos, tilt_sin, 0.0, -tilt_sin, tilt_cos]);
    let about_y = Mat3::from_cols_array(&[yaw_cos, 0.0, -yaw_sin, 0.0, 1.0, 0.0, yaw_sin, 0.0, yaw_cos]);
    about_y * about_x * about_z
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_match_the_library_all_the_way_round() {
        for step in -3000..3000 {
            let degrees = step as f32 * 0.37;
            let (sin, cos) = sin_cos_degrees(degrees);
            let (true_sin, true_cos) = libm::sincos(f64::from(degrees).to_radians());
            assert!(
                (f64::from(sin) - true_sin).abs() < 2e-7 && (f64::from(cos) - true_cos).abs() < 2e-7,
                "{degrees}"
            );
            let angle = libm::atan2(true_sin, true_cos).to_degrees();
            assert!((f64::from(atan2_degrees(sin * 7.0, cos * 7.0)) - angle).abs() < 1e-4, "{degrees}");
        }
        assert_eq!(sin_cos_degrees(270.0), (-1.0, 0.0));
        assert_eq!(atan2_degrees(0.0, 0.0), 0.0);
    }

    #[test]
    fn turns_match_the_library_at_every_rotation_of_a_quad() {
        for step in 0..=65536 {
            let turns = step as f32 / 65536.0;
            let (sin, cos) = sin_cos_turns(turns);
            let (true_sin, true_cos) = libm::sincos(f64::from(turns) * std::f64::consts::TAU);
            assert!(
                (f64::from(sin) - true_sin).abs() < 3e-7 && (f64::from(cos) - true_cos).abs() < 3e-7,
                "{turns}"
            );
        }
        assert_eq!(
            [0.0, 0.25, 0.5, 0.75].map(sin_cos_turns),
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)]
        );
    }
}
