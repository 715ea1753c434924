//! The sRGB transfer curve, for one channel. It uses `libm`, so that every platform gets the same bits.

/// The amount of light that an sRGB value stands for.
pub fn to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
}

/// The sRGB value of an amount of light.
pub fn from_linear(light: f64) -> f64 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::pow(light, 1.0 / 2.4) - 0.055 }
}
