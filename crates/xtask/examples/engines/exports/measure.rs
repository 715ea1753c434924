//! The light in a set of shots, averaged over time, and how far one set is from another.

use std::fmt;

use image::RgbaImage;

use super::case::{RUNS, SHOTS, SIDE};

/// The most by which an engine may miss: as shares of the effect's size, or of our own figure.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    pub(super) name: &'static str,
    /// In centre, colour, spread and brightness.
    most: [f64; 4],
}

impl Standard {
    /// For an export whose loss report is empty.
    pub(super) const SAME: Self = Self { name: "same", most: [0.05, 0.15, 0.15, 0.15] };
    /// For one that loses glow and the like, and must still be recognised.
    pub(super) const ALIKE: Self = Self { name: "alike", most: [0.1, 0.3, 0.3, 0.6] };
}

pub(super) struct Light {
    /// The sum of each of red, green and blue.
    channels: [f64; 3],
    /// The centre of brightness, and the standard deviation along each axis, as shares of a shot.
    centre: [f64; 2],
    spread: [f64; 2],
}

/// The spread and brightness may be negative.
pub(super) struct Miss {
    centre: f64,
    colour: f64,
    spread: f64,
    brightness: f64,
}

/// A set of shots at their usual size.
pub(super) fn averaged_down(shots: &RgbaImage) -> RgbaImage {
    image::imageops::thumbnail(shots, SIDE * SHOTS, SIDE * RUNS)
}

/// The sum of all shots: red, green and blue for each pixel of one.
pub(super) fn total(shots: &RgbaImage) -> Vec<[u32; 3]> {
    let side = SIDE as usize;
    let mut total = vec![[0; 3]; side * side];
    let lines = shots.as_chunks::<4>().0.chunks(side);
    let across = shots.width() as usize / side;
    for (index, line) in lines.enumerate() {
        for (sum, pixel) in total[index / across % side * side..].iter_mut().zip(line) {
            *sum = [sum[0] + u32::from(pixel[0]), sum[1] + u32::from(pixel[1]), sum[2] + u32::from(pixel[2])];
        }
    }
    total
}

impl Light {
    pub(super) fn of(shots: &RgbaImage) -> Self {
        let (mut channels, mut first, mut second) = ([0.0; 3], [0.0; 2], [0.0; 2]);
        for (index, pixel) in (0..).zip(total(shots)) {
            let pixel = pixel.map(f64::from);
            channels = [0, 1, 2].map(|channel| channels[channel] + pixel[channel]);
            for (axis, at) in [index % SIDE, index / SIDE].into_iter().enumerate() {
                let (at, brightness) = (f64::from(at) / f64::from(SIDE), pixel.iter().sum::<f64>());
                first[axis] += brightness * at;
                second[axis] += brightness * at * at;
            }
        }
        let all: f64 = channels.iter().sum();
        let centre = first.map(|sum| sum / all);
        Self {
            channels,
            centre,
            spread: [0, 1].map(|axis| (second[axis] / all - centre[axis].powi(2)).sqrt()),
        }
    }

    fn brightness(&self) -> f64 {
        self.channels.iter().sum()
    }

    /// The mean colour, with its strongest channel at 1.
    fn colour(&self) -> [f64; 3] {
        let strongest = self.channels.into_iter().fold(0.0, f64::max);
        self.channels.map(|channel| channel / strongest)
    }

    pub(super) fn miss(&self, ours: &Self) -> Miss {
        let worst = |a: f64, b: f64| if b.abs() > a.abs() || b.is_nan() { b } else { a };
        Miss {
            centre: (self.centre[0] - ours.centre[0]).hypot(self.centre[1] - ours.centre[1]),
            colour: (0..3)
                .map(|channel| (self.colour()[channel] - ours.colour()[channel]).abs())
                .fold(0.0, worst),
            spread: (0..2).map(|axis| self.spread[axis] / ours.spread[axis] - 1.0).fold(0.0, worst),
            brightness: self.brightness() / ours.brightness() - 1.0,
        }
    }
}

impl Miss {
    /// A black picture has no centre, and so meets no standard.
    pub(super) fn meets(&self, standard: &Standard) -> bool {
        [self.centre, self.colour, self.spread, self.brightness]
            .iter()
            .zip(standard.most)
            .all(|(miss, most)| miss.abs() <= most)
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [centre, colour, spread, brightness] =
            [self.centre, self.colour, self.spread, self.brightness].map(|x| x * 100.0);
        write!(
            f,
            "centre {centre:4.1}%  colour {colour:4.1}%  spread {spread:+5.1}%  brightness {brightness:+6.1}%"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(left: u32, side: u32, colour: [u8; 4]) -> Light {
        let inside =
            |x: u32, y: u32| (left..left + side).contains(&x) && (64 - side / 2..64 + side / 2).contains(&y);
        Light::of(&RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            image::Rgba(if inside(x, y) { colour } else { [0; 4] })
        }))
    }

    #[test]
    fn each_kind_of_difference_fails() {
        let ours = square(40, 40, [200, 100, 0, 255]);
        assert!(square(42, 40, [190, 100, 0, 255]).miss(&ours).meets(&Standard::SAME));
        let moved = square(48, 40, [200, 100, 0, 255]);
        let wider = square(35, 50, [128, 64, 0, 255]);
        let bluer = square(40, 40, [170, 85, 45, 255]);
        let dimmer = square(40, 40, [160, 80, 0, 255]);
        for other in [moved, wider, bluer, dimmer, square(0, 0, [0; 4])] {
            assert!(!other.miss(&ours).meets(&Standard::SAME));
        }
    }
}
