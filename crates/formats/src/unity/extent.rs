//! How large a mesh is that cannot be read, so that its stand-in can be as large. Of a file of several, the first is measured.

use std::io::Read as _;

use flate2::read::ZlibDecoder;
use glam::DVec3;

use super::assets::Assets;
use super::yaml::Read;
use crate::import::bytes::Bytes;
use crate::import::models::box_round;
use crate::import::project::SCENE_BYTES;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The full size of the box round it, in metres.
    pub(super) size: DVec3,
    /// If it is round and flat, its inner radius as a share of its outer one.
    pub(super) ring: Option<f64>,
}

impl Extent {
    pub(super) fn is_flat(self) -> bool {
        self.size.min_element() < 0.1 * self.size.max_element()
    }
}

pub(super) fn of(guid: &str, assets: &Assets<'_>) -> Option<Extent> {
    let file = assets.bytes(guid, SCENE_BYTES).ok()?;
    assets.budget.spend(file.len() / 64).ok()?;
    if let Some(half) = after(&file, b"m_Extent:") {
        let [x, y, z] = text_numbers(half)[..] else { return None };
        return usable(DVec3::new(x, y, z) * 2.0, None);
    }
    let (vertices, unit) = if file.starts_with(b"Kaydara FBX Binary") {
        let unit = after(&file, b"UnitScaleFactor")
            .and_then(|rest| after(rest, b"\0\0\0\0D")?.first_chunk().copied());
        (binary_numbers(Bytes(after(&file, b"\x08Verticesd")?))?, unit.map(f64::from_le_bytes))
    } else {
        let unit = after(&file, b"\"UnitScaleFactor\"")
            .and_then(|rest| text_numbers(rest.split(|&byte| byte == b'\n').next()?).pop());
        (text_numbers(after(after(&file, b"Vertices:")?, b"a:")?), unit)
    };
    assets.budget.spend(vertices.len() / 8).ok()?;
    let corners = vertices.as_chunks().0.iter().copied().map(DVec3::from);
    let (low, high) = box_round(corners.clone());
    // An FBX file's unit is given in centimetres.
    let settings = &assets.importer(guid)["meshes"];
    let unit = if settings["useFileScale"].is_on(true) { unit.unwrap_or(1.0) / 100.0 } else { 1.0 };
    let radii = corners.map(|at| 2.0 * at.distance(low.midpoint(high)) / (high - low).max_element());
    let is_round = vertices.len() > 3 * 8 && radii.clone().all(|radius| radius < 1.1);
    usable(
        (high - low) * unit * settings["globalScale"].number(1.0),
        is_round.then(|| radii.fold(0.95, f64::min)),
    )
}

fn usable(size: DVec3, ring: Option<f64>) -> Option<Extent> {
    Some(Extent { size: size.abs(), ring }).filter(|own| own.size.is_finite() && own.size.max_element() > 0.0)
}

fn after<'a>(bytes: &'a [u8], mark: &[u8]) -> Option<&'a [u8]> {
    bytes.windows(mark.len()).position(|window| window == mark).map(|start| &bytes[start + mark.len()..])
}

/// The numbers up to the next closing brace.
fn text_numbers(bytes: &[u8]) -> Vec<f64> {
    let own = bytes.split(|&byte| byte == b'}').next().unwrap_or_default();
    String::from_utf8_lossy(own).split([',', ':']).filter_map(|word| word.trim().parse().ok()).collect()
}

/// An array of doubles: its count, whether it is compressed, and its length in bytes.
fn binary_numbers(mut bytes: Bytes<'_>) -> Option<Vec<f64>> {
    let mut word = || bytes.array().map(u32::from_le_bytes).ok();
    let (_, is_compressed, length) = (word()?, word()? == 1, word()?);
    let mut data = bytes.take(length as usize).ok()?;
    let mut unpacked = Vec::new();
    if is_compressed {
        ZlibDecoder::new(data).take(SCENE_BYTES).read_to_end(&mut unpacked).ok()?;
        data = &unpacked;
    }
    Some(data.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect())
}
