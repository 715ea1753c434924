//! Engines that run our own simulation and shader. They are compared pixel by pixel.

mod case;
mod godot;
mod host;

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;
use sparkloom_render::{Canvas, Gpu};
use sparkloom_testing::conformance::{self, PLUG_IN_TOLERANCE};

use self::case::Case;
pub(crate) use self::case::select;
pub(crate) use self::host::Host;
use crate::Tally;
use crate::picture::{self, SIDE};

pub(crate) fn compare(
    gpu: &Gpu,
    hosts: &[Host],
    cases: &[Case],
    folder: &Path,
    tally: &mut Tally,
) -> Result<()> {
    let mut canvas = Canvas::new(gpu);
    let ours = cases.iter().map(|case| case.draw(&mut canvas)).collect::<Result<Vec<_>>>()?;
    let mut rows: Vec<_> = ours.iter().map(|pictures| vec![Some(cell(pictures))]).collect();
    for &host in hosts {
        let (mut cases, mut ours) = (cases.to_vec(), ours.clone());
        for (case, pictures) in cases.iter_mut().zip(&mut ours) {
            if let Some(adapted) = case.adapted(host, &mut canvas)? {
                (*pictures, *case) = (adapted.draw(&mut canvas)?, adapted);
            }
        }
        let played = host.play(&cases, &folder.join(host.name()))?;
        let mut differences = Vec::new();
        for (index, (case, played)) in cases.iter().zip(played).enumerate() {
            rows[index].push(played.as_ref().map(|played| cell(&played.pictures)));
            let Some(played) = played else { continue };
            let difference = difference(&played.pictures, &ours[index], case);
            // Godot names all that it may draw otherwise, which often does not show.
            let is_same = host.godot().is_some() && difference <= PLUG_IN_TOLERANCE;
            let verdict = match played.shortfall.filter(|_| !is_same) {
                Some(shortfall) if host.may_fall_short() => format!("exempt: {shortfall}"),
                None if difference <= PLUG_IN_TOLERANCE => {
                    tally.passed += 1;
                    differences.push(difference);
                    "same".to_owned()
                }
                shortfall => {
                    tally.failed += 1;
                    format!("FAILED {}", shortfall.unwrap_or_default())
                }
            };
            eprintln!("{:<30}{:<36}{difference:6.2}/255  {verdict}", host.name(), case.name);
        }
        if differences.is_empty() {
            continue;
        }
        let (count, worst) = (differences.len(), differences.iter().copied().fold(0.0, f64::max));
        let mean = differences.iter().sum::<f64>() / count as f64;
        eprintln!(
            "{}: the {count} that pass differ by {mean:.2} on average, and {worst:.2} at most",
            host.name()
        );
    }
    let columns: Vec<_> = hosts.iter().map(|host| host.name()).collect();
    picture::save_side_by_side(&rows, &columns, &folder.join("exact.png"))
}

/// The greatest over any of the case's backgrounds.
fn difference(found: &[RgbaImage], ours: &[RgbaImage], case: &Case) -> f64 {
    let each = found.iter().zip(ours).zip(&case.backgrounds).map(|((found, ours), background)| {
        let pixels = found.pixels().zip(ours.pixels()).zip(background.picture.pixels());
        conformance::difference(
            pixels.map(|((a, b), c)| [a, b, c].map(|pixel| [pixel[0], pixel[1], pixel[2]])),
        )
    });
    each.fold(0.0, f64::max)
}

/// A case's last two pictures, for the side-by-side one.
fn cell(pictures: &[RgbaImage]) -> RgbaImage {
    let mut cell = RgbaImage::new(2 * SIDE, SIDE);
    for (picture, left) in pictures.iter().rev().zip([SIDE, 0]) {
        picture::paste(&mut cell, picture, [left, 0]);
    }
    cell.pixels_mut().for_each(|pixel| pixel[3] = 255);
    cell
}
