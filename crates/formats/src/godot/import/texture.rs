//! The picture that a texture resource stands for.

use std::rc::Rc;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use sparkloom_core::{Image, limits};

use super::curves::Ramp;
use super::loader::Loader;
use super::value::{Resource, Value};
use crate::error::{Fault, Parsed, fault};
use crate::import::project::name_of;
use crate::import::text;
use crate::import::textures::{self, Textures};
use crate::pixels;

pub(super) struct Picture {
    pub(super) name: String,
    pub(super) image: Arc<Image>,
    /// Whether Godot 3 imported it with filtering off. In Godot 4 the node or the material decides.
    pub(super) is_unfiltered: bool,
}

/// `None` if the value is no texture.
pub(super) fn picture(value: &Value, loader: &Loader, textures: &mut Textures) -> Parsed<Option<Picture>> {
    within(value, loader, textures, 0)
}

fn within(value: &Value, loader: &Loader, textures: &mut Textures, depth: usize) -> Parsed<Option<Picture>> {
    let Some(texture) = loader.open(value)? else { return Ok(None) };
    if depth > 4 {
        fault!("textures contain each other in a cycle");
    }
    if let Some(external) = &texture.external {
        let path = loader.locate(external)?;
        let name = name_of(&path);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            fault!("{name:?} is an SVG drawing, which cannot be read; export it as a PNG");
        }
        let settings = loader.section(&path.with_added_extension("import"), "params").unwrap_or_default();
        let image = textures.load_once(&path, || {
            let image = textures::decode(&name, &loader.project.read(&path, limits::IMAGE_BYTES)?)?;
            let premultiplied = |[r, g, b, alpha]: [u8; 4]| {
                let [r, g, b] = [r, g, b].map(|channel| (u16::from(channel) * u16::from(alpha) / 255) as u8);
                [r, g, b, alpha]
            };
            Ok(if settings.is_on("process/premult_alpha", false) {
                pixels::mapped(&image, premultiplied)
            } else {
                image
            })
        })?;
        return Ok(Some(Picture { name, image, is_unfiltered: !settings.is_on("flags/filter", true) }));
    }
    let mut inner = |key: &str| within(texture.get(key), loader, textures, depth + 1);
    let (name, image) = match texture.class.as_str() {
        "CanvasTexture" => return inner("diffuse_texture"),
        "AtlasTexture" => {
            let Some(atlas) = inner("atlas")? else { return Ok(None) };
            let &[x, y, width @ 1.0..=8192.0, height @ 1.0..=8192.0] = texture.get("region").numbers() else {
                return Ok(Some(atlas));
            };
            let corner = [x, y].map(|start| start.clamp(-8192.0, 8192.0) as i64);
            let size = [width as u32, height as u32];
            let mut image = textures.made(|| pixels::crop(&atlas.image, corner, size).map_err(Fault::of))?;
            // A particle stretches the region over its margin too.
            if let &[_, _, more_x @ 0.0..=4096.0, more_y @ 0.0..=4096.0] = texture.get("margin").numbers() {
                let size = [width + more_x, height + more_y].map(|side| side as u32);
                image = textures.made(|| pixels::resize(&image, size).map_err(Fault::of))?;
            }
            return Ok(Some(Picture { image, ..atlas }));
        }
        "GradientTexture2D" | "GradientTexture1D" | "GradientTexture" => {
            ("gradient", textures.made(|| gradient(&texture, loader))?)
        }
        "ImageTexture" => ("image", textures.made(|| embedded(&texture, loader))?),
        other => fault!("a {} cannot be read", text::excerpt(other)),
    };
    Ok(Some(Picture { name: name.to_owned(), image, is_unfiltered: false }))
}

fn gradient(texture: &Rc<Resource>, loader: &Loader) -> Parsed<Image> {
    let Some(ramp) = Ramp::of(loader, texture) else { fault!("its gradient texture has no gradient") };
    let size = if texture.class.ends_with("2D") {
        ["width", "height"].map(|key| texture.whole(key, 64))
    } else {
        [texture.whole("width", texture.by_version(256, 2048)), 1]
    };
    if size.iter().any(|&side| side > limits::TEXTURE_SIDE) {
        fault!("its gradient texture is larger than the limit of {} pixels a side", limits::TEXTURE_SIDE);
    }
    loader.budget.spend((size[0] * size[1] / 8) as usize)?;
    let from = texture.vector("fill_from", DVec3::ZERO).truncate();
    let reach = texture.vector("fill_to", DVec3::X).truncate() - from;
    let (fill, repeat) = (texture.whole("fill", 0), texture.whole("repeat", 0));
    pixels::from_fn(size, |x, y| {
        let offset =
            DVec2::new(x.into(), y.into()) / (DVec2::from(size.map(f64::from)) - 1.0).max(DVec2::ONE) - from;
        let share = match fill {
            _ if reach == DVec2::ZERO => 0.0,
            1 => offset.length() / reach.length(),
            2 => offset.abs().max_element() / reach.abs().max_element(),
            _ => offset.dot(reach) / reach.length_squared(),
        };
        let share = match repeat {
            1 => share.rem_euclid(1.0),
            2 => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
            _ => share,
        };
        ramp.at(share).to_array().map(|channel| (channel * 255.0).round() as u8)
    })
    .map_err(Fault::of)
}

fn embedded(texture: &Resource, loader: &Loader) -> Parsed<Image> {
    let Some(image) = loader.open(texture.get("image"))? else { fault!("its image texture has no image") };
    let data = image.get("data");
    let channels: &[Option<usize>; 4] = match data.get("format").text() {
        "Lum8" => &[Some(0), Some(0), Some(0), None],
        "LumAlpha8" => &[Some(0), Some(0), Some(0), Some(1)],
        "RGB8" => &[Some(0), Some(1), Some(2), None],
        "RGBA8" => &[Some(0), Some(1), Some(2), Some(3)],
        other => fault!("an embedded image of the format {:?} cannot be read", text::excerpt(other)),
    };
    let stride = channels.iter().flatten().max().map_or(1, |last| last + 1);
    let [width, height] =
        ["width", "height"].map(|key| data.get(key).number().unwrap_or(0.0).min(65536.0) as usize);
    let Some(bytes) = data.get("data").numbers().get(..width * height * stride) else {
        fault!("its embedded image is cut short")
    };
    let rgba = bytes
        .chunks(stride)
        .flat_map(|pixel| channels.map(|channel| channel.map_or(u8::MAX, |index| pixel[index] as u8)));
    Image::new(width as u32, height as u32, rgba.collect()).map_err(Fault::of)
}
