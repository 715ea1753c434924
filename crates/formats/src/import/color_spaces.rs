//! Converting colours between sRGB, linear light and Oklab. Opacity is left as it is.

use glam::{DMat3, DVec4, Vec4Swizzles};
use sparkloom_core::srgb;

/// Linear light, from sRGB.
pub(crate) fn to_linear(color: DVec4) -> DVec4 {
    color.xyz().map(srgb::to_linear).extend(color.w)
}

/// From linear light to what [`paint`](super::colors::paint) takes, in an effect that blends in linear light.
pub(crate) fn from_linear(color: DVec4) -> DVec4 {
    let intensity = color.xyz().max_element().max(1.0);
    ((color.xyz() / intensity).map(srgb::from_linear) * intensity).extend(color.w)
}

/// From linear light to the responses of the eye's cones, as Oklab has them.
const CONES: DMat3 = DMat3::from_cols_array_2d(&[
    [0.412_221_47, 0.211_903_50, 0.088_302_46],
    [0.536_332_54, 0.680_699_55, 0.281_718_84],
    [0.051_445_99, 0.107_396_96, 0.629_978_70],
]);

/// From sRGB to where colours mix as they do in Oklab. Its last step is linear, and so makes no difference to a mix.
pub(crate) fn to_oklab(color: DVec4) -> DVec4 {
    (CONES * to_linear(color).xyz()).map(f64::cbrt).extend(color.w)
}

pub(crate) fn from_oklab(color: DVec4) -> DVec4 {
    from_linear((CONES.inverse() * color.xyz().map(|root| root.powi(3))).extend(color.w))
}
