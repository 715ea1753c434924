//! A material's picture, as Unity imports it, and the cells of it that a particle shows.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;
use sparkloom_core::model::{
    AlphaFrom, Blend, Filter, Flipbook, Look, Playback, Range, Texture, Track, Uv, UvOffset,
};
use sparkloom_core::{Image, limits};

use super::assets::Assets;
use super::curves;
use super::material::{Material, Picture};
use super::system::steady;
use super::yaml::Read;
use crate::error::{Fault, Parsed, fault};
use crate::import::looks::Cells;
use crate::import::textures::{self, Textures};
use crate::import::tracks;
use crate::pixels;
use crate::report::Notes;

/// Sets a look's texture, filter and uv.
pub(super) fn apply(
    material: &Material,
    look: &mut Look,
    assets: &Assets<'_>,
    textures: &mut Textures,
    notes: &mut Notes<'_>,
) {
    let guid = match &material.picture {
        Picture::Builtin(builtin) => return look.texture = Texture::Builtin(*builtin),
        Picture::Asset(guid) => guid,
    };
    let importer = assets.importer(guid);
    match image(guid, &importer, assets, textures) {
        Ok((name, image)) => {
            // A custom shader that blends a picture with no alpha takes that from its brightness.
            if material.is_guessed && material.blend == Some(Blend::Alpha) && pixels::is_opaque(&image) {
                look.alpha_from = AlphaFrom::Luminance;
            }
            let is_opaque = material.blend.is_none() && material.cutoff.is_none();
            let image = if is_opaque { textures.opaque(image) } else { image };
            look.texture = textures.keep(&name, image);
            look.filter = filter(&importer);
        }
        Err(fault) => return textures::warn(&fault, "texture", notes),
    }
    let [scale, offset] = material.tiling;
    if (scale, offset) != (DVec2::ONE, DVec2::ZERO) {
        let [x, y] = offset.to_array().map(|own| Track::fixed(-own));
        let offset = (offset != DVec2::ZERO).then(|| UvOffset { x, y, ..UvOffset::default() });
        look.uv = Some(Uv { tiling: scale.to_array(), offset, ..Uv::default() });
    }
}

fn filter(importer: &Value) -> Filter {
    if importer["textureSettings"]["filterMode"].number(1.0) == 0.0 {
        Filter::Nearest
    } else {
        Filter::Linear
    }
}

/// An image and its name. Its meta may take its alpha away, or make that from its brightness.
fn image(
    guid: &str,
    importer: &Value,
    assets: &Assets<'_>,
    textures: &mut Textures,
) -> Parsed<(String, Arc<Image>)> {
    let name = assets.name(guid, "texture")?;
    let image = textures.load_once(Path::new(guid), || {
        let image = textures::decode(&name, &assets.bytes(guid, limits::IMAGE_BYTES)?)?;
        Ok(
            match importer["alphaUsage"].whole(if importer["grayScaleToAlpha"].is_on(false) { 2 } else { 1 })
            {
                0 => pixels::mapped(&image, |[r, g, b, _]| [r, g, b, u8::MAX]),
                2 => pixels::mapped(&image, |[r, g, b, _]| {
                    [r, g, b, ((u16::from(r) + u16::from(g) + u16::from(b)) / 3) as u8]
                }),
                _ => image,
            },
        )
    })?;
    Ok((name, image))
}

/// An image that Unity cuts into the layers of an array or a volume is a flipbook, which its shader plays.
pub(super) fn layers(material: &Material, look: &mut Look, assets: &Assets<'_>) {
    const ARRAY_OR_VOLUME: [u32; 2] = [4, 8];
    let Picture::Asset(guid) = &material.picture else { return };
    let importer = assets.importer(guid);
    let [columns, rows] = ["flipbookColumns", "flipbookRows"].map(|key| importer[key].whole(1).clamp(1, 16));
    if ARRAY_OR_VOLUME.contains(&importer["textureShape"].whole(1))
        && matches!(look.texture, Texture::File(_))
    {
        look.flipbook = Some(Flipbook { columns, rows, ..Flipbook::default() });
    }
}

/// The texture sheet animation module.
pub(super) fn flipbook(
    module: &Value,
    look: &mut Look,
    assets: &Assets<'_>,
    textures: &mut Textures,
    notes: &mut Notes<'_>,
) {
    let mut grid = ["tilesX", "tilesY"].map(|key| module[key].whole(1).max(1));
    // The share of the grid that is in use.
    let mut used = 1.0;
    if module["mode"].whole(0) == 1 {
        if let Err(fault) = sprites(module, look, assets, textures) {
            return notes
                .approximated("sprites", format!("{}; the material's texture is used instead", fault.0));
        }
        let Some(book) = look.flipbook.take() else { return };
        (grid, used) =
            ([book.columns, book.rows], f64::from(book.cell_count()) / f64::from(book.columns * book.rows));
    }
    let Some(image) = textures.kept(&look.texture) else { return };
    let frame = curves::track(&module["frameOverTime"], 0.0);
    let mut start = steady(&curves::track(&module["startFrame"], 0.0));
    if module["mode"].whole(0) == 0 && module["animationType"].whole(0) == 1 && grid[1] > 1 {
        let is_random = module["rowMode"].whole(module["randomRow"].whole(1)) != 0;
        if is_random && grid[0] == 1 {
            return Cells { grid, start: Range::new(0.0, 1.0), played: |_| 0.0, wraps: true }
                .apply(look, "UVModule", notes);
        }
        notes.approximated_if(is_random, "rowMode", "every particle plays the first row");
        let (row, height) = (
            if is_random { 0 } else { module["rowIndex"].whole(0).min(grid[1] - 1) },
            f64::from(image.height()) / f64::from(grid[1]),
        );
        look.rect = Some([0.0, f64::from(row) * height, image.width().into(), height.max(1.0)]);
        grid[1] = 1;
    }
    let (cycles, pace) = (module["cycles"].number(1.0).max(0.0), module["timeMode"].whole(0));
    notes.approximated_if(pace == 1, "timeMode", "the cells play over lifetime, not by speed");
    let held = frame.as_range().filter(|_| pace == 0);
    if let Some(held) = held {
        start = tracks::ordered(Range::new(start.from + held.from, start.to + held.to));
    }
    notes.approximated_if(
        held.is_none() && pace == 0 && !frame.at(0.5).is_fixed(),
        "frameOverTime",
        "every particle follows the average curve",
    );
    let played = |t: f64| match (held, pace) {
        (Some(_), _) => 0.0,
        (_, 0) => {
            let whole = (t * cycles - 1e-9).floor().max(0.0);
            (whole + frame.mean_at(t * cycles - whole)) * used
        }
        _ => t * used,
    };
    Cells { grid, start: start.map(|share| share * used), played, wraps: true }
        .apply(look, "UVModule", notes);
    if let Some(book) = look.flipbook.as_mut().filter(|_| pace == 2) {
        let cells =
            Some((used * f64::from(grid[0] * grid[1])).round() as u32).filter(|_| used < 1.0).or(book.cells);
        *book = Flipbook {
            play: Playback::Rate,
            fps: module["fps"].number(30.0).into(),
            cells,
            cycles: 1.0,
            curve: None,
            ..book.clone()
        };
    }
}

/// Lays a list of sprites out as the look's grid.
fn sprites(module: &Value, look: &mut Look, assets: &Assets<'_>, textures: &mut Textures) -> Parsed<()> {
    let (mut name, mut cells, mut importers) = (String::new(), Vec::new(), std::collections::BTreeMap::new());
    for sprite in module["sprites"]
        .items()
        .iter()
        .filter_map(|own| own["sprite"].reference())
        .take(limits::FLIPBOOK_CELLS as usize)
    {
        let importer = importers.entry(sprite.guid).or_insert_with(|| assets.importer(sprite.guid));
        let whole;
        (name, whole) = image(sprite.guid, importer, assets, textures)?;
        look.filter = filter(importer);
        // An old meta gives each sprite's id by its name.
        let (id, listed) = (sprite.id.to_string(), importer["spriteSheet"]["sprites"].items());
        let own = listed
            .iter()
            .find(|own| own["internalID"] == *id || own["name"] == importer["fileIDToRecycleName"][&id]);
        cells.push(match own.filter(|_| importer["spriteMode"].whole(1) == 2) {
            Some(own) => {
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|key| own["rect"][key].number(0.0) as i64);
                // A sprite's rectangle is measured from the bottom.
                let top = i64::from(whole.height()) - y - height;
                let size = [width.max(0) as u32, height.max(0) as u32];
                textures.made(|| pixels::crop(&whole, [x, top], size).map_err(Fault::of))?
            }
            None => whole,
        });
    }
    if cells.is_empty() {
        fault!("it lists no sprite");
    }
    textures.apply_to_look(look, &name, &cells, Flipbook::default()).map(drop)
}
