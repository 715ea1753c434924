//! Putting quads in order from back to front.

use std::ops::Range;

use glam::Vec4;

use super::DrawList;
use crate::Camera;
use crate::math::dot4;

impl DrawList {
    /// Puts each run of 3D quads whose looks are `sorted` in order from back to front. Those at
    /// equal depths keep their order.
    pub fn sort(&mut self, camera: &Camera) {
        if !self.is_deep() || !self.styles.iter().any(|style| style.look.sorted) {
            return;
        }
        let nearness = camera.matrices(1.0).view().row(2);
        for batch in 0..self.batches.len() {
            let batch = &self.batches[batch];
            if !batch.geometry.is_instances() {
                continue;
            }
            let (mut start, end) = (batch.range.start as usize, batch.range.end as usize);
            while start < end {
                let is_sorted =
                    |index: &usize| self.styles[usize::from(self.instances[*index].style)].look.sorted;
                let length = (start..end).take_while(is_sorted).count();
                self.sort_run(start..start + length, nearness);
                start += length + 1;
            }
        }
    }

    fn sort_run(&mut self, run: Range<usize>, nearness: Vec4) {
        let (instances, depths) = (&mut self.instances[run.clone()], &self.streams.depths[run.clone()]);
        self.order.clear();
        self.order.extend(instances.iter().zip(depths).zip(0..).map(|((quad, depth), index)| {
            let offset = self.materials[usize::from(quad.style)].billboard.camera_offset;
            let pivot = Vec4::new(quad.position[0], quad.position[1], depth.z, 1.0);
            (ordered_bits(dot4(nearness, pivot) + offset), index)
        }));
        self.order.sort_unstable();
        // Follows each cycle of the permutation, marking a place as done by pointing it at itself.
        for first in 0..self.order.len() {
            let mut place = first;
            loop {
                let source = std::mem::replace(&mut self.order[place].1, place as u32) as usize;
                if source == first {
                    break;
                }
                instances.swap(place, source);
                self.streams.swap(run.start + place, run.start + source);
                place = source;
            }
        }
    }
}

/// A whole number that sorts as `number` does.
fn ordered_bits(number: f32) -> u32 {
    let bits = number.to_bits();
    if number.is_sign_negative() { !bits } else { bits | 1 << 31 }
}
