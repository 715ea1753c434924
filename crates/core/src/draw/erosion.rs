//! How noise eats a sprite and shades smoke, for whatever bakes that into an image. The renderer's shader is its twin.

/// How long a texel withstands erosion, from 0 to 1.
pub fn strength(noise: f32, alpha: f32) -> f32 {
    0.6 * noise + 0.4 * alpha
}

/// The share of a texel of that strength that is left.
pub fn kept(strength: f32, erosion: f32, is_smoke: bool) -> f32 {
    let softness = if is_smoke { 0.5 } else { 0.15 };
    ((strength - erosion * (1.0 + softness)) / softness + 1.0).clamp(0.0, 1.0)
}

/// What multiplies a texel's colour, given the light on the noise there.
pub fn shade(light: f32, is_smoke: bool) -> f32 {
    if is_smoke { 0.78 + 0.22 * light } else { 1.0 }
}
