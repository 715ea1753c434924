//! The built-in textures, the noise, and mipmaps.

use sparkloom_core::model::{Builtin, Effect, Emitter, Look, Texture};
use sparkloom_core::{Image, Images};

fn pixels(image: &Image) -> &[[u8; 4]] {
    image.rgba().as_chunks().0
}

/// The opacities of each cell, in rows.
fn cells(builtin: Builtin) -> Vec<Vec<Vec<u8>>> {
    let look = Look { texture: Texture::Builtin(builtin), ..Look::default() };
    let across = look.effective_flipbook().map_or(1, |book| book.columns) as usize;
    let (whole, side) = (Builtin::SIDE as usize, Builtin::SIDE as usize / across);
    let row = |cell: usize, y: usize| {
        let first = (cell / across * side + y) * whole + cell % across * side;
        pixels(builtin.image())[first..first + side].iter().map(|pixel| pixel[3]).collect()
    };
    (0..across * across).map(|cell| (0..side).map(|y| row(cell, y)).collect()).collect()
}

#[test]
fn every_cell_is_its_own_picture_and_solid_somewhere() {
    let mut all: Vec<_> = Builtin::ALL
        .iter()
        .filter(|&&builtin| builtin != Builtin::Ball)
        .flat_map(|&builtin| cells(builtin))
        .collect();
    assert!(all.iter().all(|cell| cell.iter().flatten().any(|&alpha| alpha > 220)));
    // A coin's outline is the same on the way to side on as on the way back.
    let count = all.len() - 7;
    all.sort();
    all.dedup();
    assert!(all.len() >= count);
}

#[test]
fn no_cell_is_cut_off_at_its_edge() {
    for &builtin in Builtin::ALL.iter().filter(|builtin| ![Builtin::Square, Builtin::Beam].contains(builtin))
    {
        for rows in cells(builtin) {
            let last = rows.len() - 1;
            let edge = (0..=last).flat_map(|at| [rows[0][at], rows[last][at], rows[at][0], rows[at][last]]);
            assert!(edge.max() < Some(48), "{builtin:?}");
        }
    }
}

#[test]
fn clear_pixels_are_light_so_that_engines_with_straight_alpha_show_no_dark_fringe() {
    for builtin in Builtin::ALL {
        let pixels = pixels(builtin.image());
        let beside_the_figure = pixels.windows(2).filter(|pair| pair[0][3] == 0 && pair[1][3] > 0);
        assert!(beside_the_figure.into_iter().all(|pair| pair[0][0] > 100), "{builtin:?}");
    }
}

#[test]
fn the_noise_tiles_and_uses_its_whole_range() {
    let (side, noise) = (Image::NOISE_SIDE as usize, pixels(Image::noise()));
    let step = |a: usize, b: usize| noise[a][0].abs_diff(noise[b][0]);
    let steepest =
        (0..side).flat_map(|y| (1..side).map(move |x| y * side + x)).map(|at| step(at - 1, at)).max();
    let seams =
        (0..side).flat_map(|at| [step(at * side, at * side + side - 1), step(at, side * (side - 1) + at)]);
    assert!(seams.max() <= steepest && steepest < Some(80));
    for quarter in 0..4 {
        assert!(noise.iter().filter(|pixel| pixel[0] / 64 == quarter).count() > noise.len() / 10);
    }
}

#[test]
fn mipmaps_are_means_of_premultiplied_blocks() {
    let image = Image::new(3, 1, vec![200, 0, 0, 255, 0, 255, 0, 0, 0, 0, 200, 128]).unwrap();
    let levels: Vec<_> = image.premultiplied().mipmaps().collect();
    assert_eq!(pixels(&levels[0]), [[200, 0, 0, 255], [0; 4], [0, 0, 100, 128], [0, 0, 100, 128]]);
    assert_eq!(pixels(&levels[1]), [[100, 0, 0, 128], [0, 0, 100, 128]]);
    assert_eq!(pixels(&levels[2]), [[50, 0, 50, 128]]);
    assert_eq!(levels.len(), 3);
}

#[test]
fn an_effects_images_have_a_limit_in_all() {
    // A TGA of 8192 × 8192 grey pixels, as runs of 128.
    let header = [0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 8, 32];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tga"), [&header[..], &vec![255; 1 << 20]].concat()).unwrap();
    let emitter = |path: &str| Emitter {
        name: path.to_owned(),
        look: Look { texture: Texture::File(path.to_owned()), ..Look::default() },
        ..Emitter::default()
    };
    let effect =
        Effect { emitters: ["a.tga", "./a.tga", "././a.tga"].map(emitter).into(), ..Effect::default() };
    let (images, problems) = Images::load(&effect, folder.path());
    assert!(images.get("./a.tga").is_some() && images.get("././a.tga").is_none());
    assert!(problems.len() == 1 && problems[0].message.contains("limit of 512 MB"));
}
