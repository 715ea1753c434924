//! An image made ready for a GPU to filter.

use super::Image;

impl Image {
    /// The image with its colours multiplied by its alpha. Filtered in this form, the colour of
    /// clear pixels cannot leak out as a dark fringe.
    pub fn premultiplied(&self) -> Self {
        let mut image = self.clone();
        for [color @ .., alpha] in image.rgba.as_chunks_mut::<4>().0 {
            *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
        }
        image
    }

    /// The image at ever half the size, down to one pixel.
    ///
    /// The first is this one, with its last column and row repeated until each side is a power of
    /// two; so each pixel of level n is the mean of a block that starts at a multiple of 2ⁿ.
    pub fn mipmaps(self) -> impl Iterator<Item = Self> {
        let [width, height] = [self.width, self.height].map(u32::next_power_of_two);
        let is_whole = [width, height] == [self.width, self.height];
        let first = if is_whole { self } else { Self::filled(width, height, |x, y| self.nearest(x, y)) };
        std::iter::successors(Some(first), |image| (image.rgba.len() > 4).then(|| image.halved()))
    }

    fn halved(&self) -> Self {
        Self::filled(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.nearest(2 * x + dx, 2 * y + dy));
            [0, 1, 2, 3]
                .map(|at| ((block.iter().map(|pixel| u16::from(pixel[at])).sum::<u16>() + 2) / 4) as u8)
        })
    }

    fn nearest(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixel(x.min(self.width - 1), y.min(self.height - 1))
    }

    fn filled(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            rgba.extend((0..width).flat_map(|x| pixel(x, y)));
        }
        Self { width, height, rgba }
    }
}
