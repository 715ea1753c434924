//! The values of a look's tracks and curves, for a block of tiles.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use super::EmitterView;
use crate::appearance::{BySpeedValues, TrackValues, alignment, cell, life_fraction, varied_color};
use crate::math::{BLOCK, Line, Line3, Wide};
use crate::model::Align;
use crate::plan::{Lives, LookPlan};
use crate::pool::{CACHED_LINES, Column, Columns, Lanes};

/// A tile, and the view that it belongs to.
pub(super) type Member<'a> = (&'a EmitterView<'a>, &'a [Line]);

/// Those that the look lacks hold anything.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TrackBlock {
    keys: [Line; BLOCK],
    ages: [Line; BLOCK],
    t: [Line; BLOCK],
    sizes: [Line; BLOCK],
    heights: [Line; BLOCK],
    rotations: [Line; BLOCK],
    alignments: [Line; BLOCK],
    colors: [Line3; BLOCK],
    alphas: [Line; BLOCK],
    intensities: [Line; BLOCK],
    pub(super) erosion: [Line; BLOCK],
    pub(super) cells: [Line; BLOCK],
    by_speed: [BySpeedLines; BLOCK],
    spare: [[Line; BLOCK]; 2],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct BySpeedLines {
    size: Line,
    color: Line3,
    alpha: Line,
    rotation: Line,
}

impl TrackBlock {
    /// Works out the values of these tiles, with a pass over them for each thing that the look has.
    #[inline(always)]
    pub(super) fn fill<S: Simd, const D: usize>(&mut self, simd: S, look: &LookPlan, members: &[Member<'_>]) {
        let members = &members[..members.len().min(BLOCK)];
        for (index, &(view, tile)) in members.iter().enumerate() {
            if view.tiles.len() <= CACHED_LINES {
                view.prefetch::<D>(tile, 0);
            }
            let lanes = Lanes { simd, tile, layout: view.layout() };
            let (key, age) = (lanes.get(Column::Key), view.age(&lanes));
            self.t[index].set(life_fraction(&lanes, age));
            self.keys[index].set(key);
            self.ages[index].set(age);
        }
        let lives = Lives { keys: &self.keys[..members.len()], t: &self.t[..members.len()] };
        for (track, values) in [
            (Some(&look.size), &mut self.sizes),
            (look.height.as_ref(), &mut self.heights),
            (look.rotation.as_ref(), &mut self.rotations),
            (Some(&look.alpha), &mut self.alphas),
            (Some(&look.intensity), &mut self.intensities),
            (look.erosion.as_ref(), &mut self.erosion),
        ] {
            match track.map(|track| (track, track.as_fixed())) {
                Some((_, Some(fixed))) => {
                    for value in &mut values[..members.len()] {
                        value.set(Wide::splat(simd, fixed));
                    }
                }
                Some((track, None)) => track.fill(simd, lives, values, &mut self.spare),
                None => {}
            }
        }
        look.color.fill(simd, lives, &mut self.colors);
        if look.second_color.is_some() || look.hue.is_some() {
            for (color, (key, t)) in self.colors.iter_mut().zip(lives.keys.iter().zip(lives.t)) {
                color.set(varied_color(look, color.get(simd), key.get(simd), t.get(simd)));
            }
        }
        if let Some(book) = &look.flipbook {
            for index in 0..members.len() {
                let [key, age, t] = [&self.keys[index], &self.ages[index], &self.t[index]];
                self.cells[index].set(cell(book, key.get(simd), age.get(simd), t.get(simd)));
            }
        }
        if D == 2 && look.align == Align::Velocity {
            for (angle, &(view, tile)) in self.alignments.iter_mut().zip(members) {
                angle.set(alignment(&Lanes { simd, tile, layout: view.layout() }));
            }
        }
        if let Some(by_speed) = &look.by_speed {
            for (lines, &(view, tile)) in self.by_speed.iter_mut().zip(members) {
                let lanes = Lanes { simd, tile, layout: view.layout() };
                let speed = lanes.vector::<D>(Column::Travel).length();
                let values = BySpeedValues::new(by_speed, &lanes, view.age(&lanes), speed);
                lines.size.set(values.size);
                lines.color.set(values.color);
                lines.alpha.set(values.alpha);
                lines.rotation.set(values.rotation);
            }
        }
    }

    #[inline(always)]
    pub(super) fn values<S: Simd>(&self, simd: S, tile: usize) -> TrackValues<Wide<S>> {
        let by_speed = &self.by_speed[tile];
        TrackValues {
            t: self.t[tile].get(simd),
            size: self.sizes[tile].get(simd),
            height: self.heights[tile].get(simd),
            rotation: self.rotations[tile].get(simd),
            alignment: self.alignments[tile].get(simd),
            color: self.colors[tile].get(simd),
            alpha: self.alphas[tile].get(simd),
            intensity: self.intensities[tile].get(simd),
            by_speed: BySpeedValues {
                size: by_speed.size.get(simd),
                color: by_speed.color.get(simd),
                alpha: by_speed.alpha.get(simd),
                rotation: by_speed.rotation.get(simd),
            },
        }
    }
}
