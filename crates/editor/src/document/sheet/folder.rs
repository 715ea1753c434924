//! A folder of numbered frames.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use sparkloom_core::Image;
use sparkloom_formats::Format;

use super::Sheet;
use crate::document::paths::{self, file_name, has_extension};

/// Whether a folder holds frames, and nothing that would make it a project.
pub(crate) fn is_sequence(folder: &Path) -> bool {
    let is_of_project = |path: PathBuf| path.is_dir() || has_extension(&path, Format::EXTENSIONS);
    !sequences(folder).is_empty() && !visible(folder).any(is_of_project)
}

pub(super) fn pack(folder: &Path) -> Result<Sheet, String> {
    let sequences = sequences(folder);
    let files = match &sequences[..] {
        [files] => files,
        [] => return Err("it has no numbered frames, such as puff_01.png and puff_02.png".to_owned()),
        [one, other, ..] => {
            return Err(format!(
                "{} and {} begin different sequences; give each a folder of its own",
                file_name(&one[0]),
                file_name(&other[0])
            ));
        }
    };
    let size = load(&files[0])?.dimensions();
    let mut sheet = Sheet::new(file_name(&paths::resolve(folder)), files.len(), size.into())?;
    for (index, file) in files.iter().enumerate() {
        let frame = load(file)?;
        if frame.dimensions() != size {
            let [own, first] =
                [frame.dimensions(), size].map(|(width, height)| format!("{width} × {height}"));
            return Err(format!(
                "{} is {own}, but {} is {first}; all frames must be of one size",
                file_name(file),
                file_name(&files[0])
            ));
        }
        sheet.put(index, &frame);
    }
    Ok(sheet)
}

fn load(file: &Path) -> Result<RgbaImage, String> {
    let image = Image::load(file).map_err(|problem| problem.to_string())?;
    Ok(RgbaImage::from_raw(image.width(), image.height(), image.rgba().to_vec()).expect("an image is whole"))
}

/// macOS leaves a hidden twin beside each file on some disks.
fn visible(folder: &Path) -> impl Iterator<Item = PathBuf> {
    paths::entries(folder).into_iter().filter(|path| !file_name(path).starts_with('.'))
}

/// Each set of two or more images whose names differ only in their numbers, in the order of those numbers.
fn sequences(folder: &Path) -> Vec<Vec<PathBuf>> {
    let mut sets = BTreeMap::<String, Vec<(Vec<u128>, PathBuf)>>::new();
    for file in visible(folder).filter(|path| has_extension(path, Image::EXTENSIONS)) {
        let name = file_name(&file).to_lowercase();
        let numbers = name.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
        sets.entry(name.replace(|letter: char| letter.is_ascii_digit(), ""))
            .or_default()
            .push((numbers, file));
    }
    let in_order = |mut set: Vec<(Vec<u128>, PathBuf)>| {
        set.sort();
        set.into_iter().map(|(_, file)| file).collect()
    };
    sets.into_values().filter(|set| set.len() > 1).map(in_order).collect()
}
