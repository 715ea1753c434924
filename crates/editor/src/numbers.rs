//! Rounding and colour arithmetic that documents and widgets share.

use sparkloom_core::model::Rgb;
pub(crate) use sparkloom_core::transform::round_to_digits;

/// A dragged value, cut to the power of ten that is nearest to what one point of the drag changes it by.
pub(crate) fn snap(value: f64, per_point: f64) -> f64 {
    to_multiple(value, 10_f64.powf(per_point.log10().round()))
}

/// The result of a sum, cut to six decimals for a person to read. Adding zero turns a negative zero into a plain one.
pub(crate) fn round_to_decimals(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// The nearest multiple of a step.
pub(crate) fn to_multiple(value: f64, step: f64) -> f64 {
    round_to_digits((value / step).round() * step, 9)
}

/// Hue, saturation and value, each from 0 to 1, of the sRGB numbers.
pub(crate) fn to_hsv(color: Rgb) -> [f64; 3] {
    let [r, g, b] = color.to_unit();
    let value = r.max(g).max(b);
    let chroma = value - r.min(g).min(b);
    if chroma == 0.0 {
        return [0.0, 0.0, value];
    }
    let sixths = match value {
        _ if value == r => (g - b) / chroma,
        _ if value == g => (b - r) / chroma + 2.0,
        _ => (r - g) / chroma + 4.0,
    };
    [(sixths / 6.0).rem_euclid(1.0), chroma / value, value]
}
