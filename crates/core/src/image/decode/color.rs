//! Colour profiles, and conversion from them to sRGB.

use std::io::Cursor;
use std::sync::Arc;

use image::ColorType;
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout, MatrixCoefficients,
    Transform16BitExecutor, TransformOptions, curve_from_gamma,
};

/// A profile that moves no colour by more than this many steps in 255 is one of sRGB's many spellings.
/// Its images are left alone, so that pixel art keeps its exact colours.
const SRGB_TOLERANCE: u16 = 2;

pub(super) fn icc_profile(icc: &[u8]) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(icc).ok()
}

/// sRGB's primaries, with light = sample ^ `gamma`.
pub(super) fn gamma_profile(gamma: f32) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    // Many programs write 2.2 to mean sRGB, whose curve differs from that power only in the darkest shades.
    if (gamma - 2.2).abs() > 0.05 {
        let curve = Some(curve_from_gamma(gamma));
        profile.cicp = None;
        profile.red_trc.clone_from(&curve);
        profile.green_trc.clone_from(&curve);
        profile.blue_trc = curve;
    }
    profile
}

/// The first that a PNG has of its four ways to say, in the standard's order.
pub(super) fn png_profile(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    if let Some(profile) = info.coding_independent_code_points.and_then(cicp_profile) {
        return Some(profile);
    }
    if let Some(profile) = info.icc_profile.as_deref().and_then(icc_profile) {
        return Some(profile);
    }
    if info.srgb.is_some() {
        return None;
    }
    let encoding_gamma = info.gama_chunk.map(png::ScaledFloat::into_value).filter(|&gamma| gamma > 0.01)?;
    let mut profile = gamma_profile(encoding_gamma.recip());
    if let Some(png::SourceChromaticities { white, red, green, blue }) = info.chrm_chunk {
        let [white, red, green, blue] =
            [white, red, green, blue].map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
        if [white, red, green, blue].iter().all(|point| point.y > 0.0) {
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
    }
    Some(profile)
}

fn cicp_profile(points: png::CodingIndependentCodePoints) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics: points.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: points.is_video_full_range_image,
    });
    profile.red_trc.is_some().then_some(profile)
}

/// A conversion of 16-bit pixels to sRGB.
pub(super) struct ToSrgb {
    transform: Arc<Transform16BitExecutor>,
    is_grey: bool,
}

impl ToSrgb {
    /// `None` if the profile is sRGB, or is not for such samples. Viewers pass over one of those.
    pub(super) fn new(profile: &ColorProfile, samples: ColorType) -> Option<Self> {
        let layout = match profile.color_space {
            DataColorSpace::Rgb => Layout::Rgb,
            DataColorSpace::Gray if !samples.has_color() => Layout::Gray,
            _ => return None,
        };
        let options = TransformOptions { prefer_fixed_point: false, ..TransformOptions::default() };
        let transform =
            profile.create_transform_16bit(layout, &ColorProfile::new_srgb(), Layout::Rgb, options).ok()?;
        Some(Self { transform, is_grey: layout == Layout::Gray }).filter(Self::changes_colors)
    }

    pub(super) fn apply(&self, pixels: &mut [[u16; 4]]) {
        let channels = if self.is_grey { 1 } else { 3 };
        let samples: Vec<_> = pixels.iter().flat_map(|pixel| &pixel[..channels]).copied().collect();
        let mut converted = vec![[0; 3]; pixels.len()];
        if self.transform.transform(&samples, converted.as_flattened_mut()).is_ok() {
            for (pixel, color) in pixels.iter_mut().zip(converted) {
                pixel[..3].copy_from_slice(&color);
            }
        }
    }

    /// Tries it on greys and on muted colours. Pure ones would not do: those of a wider gamut are clipped back
    /// to what they were, and the rounding in an sRGB profile shows in their dark channels.
    fn changes_colors(&self) -> bool {
        let greys = [16, 48, 96, 160, 224].map(|level| [level; 3]);
        let colors = [[200, 70, 70], [70, 200, 70], [70, 70, 200]].into_iter().filter(|_| !self.is_grey);
        let before: Vec<[u16; 4]> =
            greys.into_iter().chain(colors).map(|[r, g, b]| [r, g, b, 255].map(|x| x * 257)).collect();
        let mut after = before.clone();
        self.apply(&mut after);
        let mut pairs = before.as_flattened().iter().zip(after.as_flattened());
        pairs.any(|(before, after)| before.abs_diff(*after) > SRGB_TOLERANCE * 257)
    }
}
