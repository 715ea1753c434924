//! An effect's procedural sprites in one image, so that emitters with different ones can share a draw call.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Image;

/// Every GPU takes a texture this large.
const MAX_SIDE: u32 = 2048;
/// A larger image would leave little room for the others, and be slow to copy at each edit.
const MAX_MEMBER_SIDE: u32 = MAX_SIDE / 2;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Atlas {
    pub(super) image: Arc<Image>,
    /// Each image that was offered, and its top left if it is in.
    members: Vec<(Arc<Image>, Option<[u32; 2]>)>,
}

impl Atlas {
    /// `None` unless at least two of the images fit.
    pub(super) fn pack(images: &[Arc<Image>]) -> Option<Self> {
        let corners = layout(images);
        let placed = || images.iter().zip(&corners).filter_map(|(image, corner)| Some((image, (*corner)?)));
        placed().nth(1)?;
        let width = placed().map(|(image, [left, _])| left + image.width).max()?;
        let height = placed().map(|(image, [_, top])| top + image.height).max()?;
        let mut rgba = vec![0; width as usize * height as usize * 4];
        for (image, [left, top]) in placed() {
            let rows = rgba.chunks_mut(width as usize * 4).skip(top as usize);
            for (row, pixels) in rows.zip(image.rgba.chunks(image.width as usize * 4)) {
                row[left as usize * 4..][..pixels.len()].copy_from_slice(pixels);
            }
        }
        let members = images.iter().cloned().zip(corners).collect();
        Some(Self { image: Arc::new(Image { width, height, rgba }), members })
    }

    pub(super) fn is_made_of(&self, images: &[Arc<Image>]) -> bool {
        self.members.iter().map(|(image, _)| Arc::as_ptr(image)).eq(images.iter().map(Arc::as_ptr))
    }

    /// The left, top, width and height of an image in it.
    pub(super) fn rect(&self, image: &Arc<Image>) -> Option<[u32; 4]> {
        let [left, top] = self.members.iter().find(|(member, _)| Arc::ptr_eq(member, image))?.1?;
        Some([left, top, image.width, image.height])
    }
}

/// Puts the images in rows, tallest first. Each corner is a multiple of its image's size, rounded up to a power of two.
/// So an image has the same mipmaps in the atlas as it has alone.
fn layout(images: &[Arc<Image>]) -> Vec<Option<[u32; 2]>> {
    let slot = |index: usize| [images[index].width, images[index].height].map(u32::next_power_of_two);
    let mut order: Vec<_> =
        (0..images.len()).filter(|&index| slot(index).iter().all(|&side| side <= MAX_MEMBER_SIDE)).collect();
    order.sort_by_cached_key(|&index| Reverse(slot(index)[1]));
    let area: u32 = order.iter().map(|&index| slot(index)[0] * slot(index)[1]).sum();
    let row_width = if area > MAX_MEMBER_SIDE.pow(2) { MAX_SIDE } else { MAX_MEMBER_SIDE };

    let mut corners = vec![None; images.len()];
    let (mut right, mut top, mut bottom) = (0_u32, 0, 0);
    for index in order {
        let [width, height] = slot(index);
        let beside = right.next_multiple_of(width);
        let corner = if beside + width <= row_width { [beside, top] } else { [0, bottom] };
        if corner[1] + height <= MAX_SIDE {
            corners[index] = Some(corner);
            (right, top, bottom) = (corner[0] + width, corner[1], bottom.max(corner[1] + height));
        }
    }
    corners
}
