//! What a plain sprite shows in place of each material.

use std::sync::{Arc, Weak};

use glam::{Vec2, Vec3};

use super::baked_texture::{Recipe, Sheet, brightening};
use super::{MeshTexture, TextureId};
use crate::DrawList;
use crate::material::{Material, Style};
use crate::model::Blend;

/// A spark's gain follows its texture's opacity squared. A vertex has one colour, so it gets this share.
const MEAN_GAIN: f32 = 0.4;

/// A material as a plain texture and blend.
#[derive(Debug)]
pub(super) struct BakedMaterial {
    pub(super) texture: Arc<MeshTexture>,
    pub(super) blend: Blend,
    style: Weak<Style>,
    recipe: Recipe,
    sheet: Sheet,
    /// The light that a spark gains, as a share of its own.
    gain: f32,
    /// The part of the intensity that is in the texture.
    brightening: f32,
    /// Added to a cell's number, in 256ths, so that a flipbook that would fade shows the nearer cell.
    rounding: u32,
}

/// One for each style that has been drawn and still exists.
#[derive(Debug, Default)]
pub(super) struct BakedMaterials {
    known: Vec<BakedMaterial>,
    /// For each style of the current list, where it is in `known`.
    current: Vec<usize>,
    textures_made: u32,
}

impl BakedMaterials {
    pub(super) fn prepare(&mut self, list: &DrawList) {
        let styles = list.styles();
        // New styles come before old ones go, so that after a reload they take over unchanged textures.
        for (style, material) in styles.iter().zip(list.materials()) {
            if self.find(style).is_none() {
                self.bake(style, material);
            }
        }
        self.known.retain(|baked| baked.style.strong_count() > 0);
        let mut current = std::mem::take(&mut self.current);
        current.clear();
        current.extend(styles.iter().filter_map(|style| self.find(style)));
        self.current = current;
    }

    /// By its index in the list that was last prepared.
    pub(super) fn get(&self, style: u16) -> &BakedMaterial {
        &self.known[self.current[usize::from(style)]]
    }

    pub(super) fn keeps(&self, texture: TextureId) -> bool {
        self.known.iter().any(|baked| baked.texture.id == texture)
    }

    fn find(&self, style: &Arc<Style>) -> Option<usize> {
        self.known.iter().position(|baked| baked.style.as_ptr() == Arc::as_ptr(style))
    }

    fn bake(&mut self, style: &Arc<Style>, material: &Material) {
        let blend = match material.blend {
            // Only a user's image comes premultiplied.
            Blend::Premultiplied if !material.surface.texture.is_premultiplied() => Blend::Alpha,
            blend => blend,
        };
        let brightening = brightening(material, style.least_intensity);
        let (recipe, sheet) = Recipe::of(material, brightening);
        let is_same =
            |other: &&BakedMaterial| other.recipe == recipe && other.texture.filter == material.filter;
        let texture = if let Some(other) = self.known.iter().find(is_same) {
            Arc::clone(&other.texture)
        } else {
            let id = TextureId(self.textures_made);
            self.textures_made = self.textures_made.wrapping_add(1);
            Arc::new(MeshTexture { id, image: recipe.bake(), filter: material.filter })
        };
        let gain = (material.gain as f32 - 1.0) * MEAN_GAIN;
        let rounding = if material.blends_cells { 128 } else { 0 };
        self.known.push(BakedMaterial {
            texture,
            blend,
            style: Arc::downgrade(style),
            recipe,
            sheet,
            gain,
            brightening,
            rounding,
        });
    }
}

impl BakedMaterial {
    /// The top left and bottom right of what a quad shows, given its `cell` and `erosion`.
    pub(super) fn cell(&self, cell: u16, erosion: u16) -> [Vec2; 2] {
        self.sheet.uvs((u32::from(cell) + self.rounding) >> 8, f32::from(erosion) / 65535.0)
    }

    /// A vertex's colour, from a quad's `color` and `intensity` and a factor for its opacity.
    pub(super) fn color(&self, [r, g, b, alpha]: [u8; 4], intensity: u16, opacity: f32) -> [u8; 4] {
        let lit = Vec3::from([r, g, b].map(f32::from)) * (f32::from(intensity) / 256.0 / self.brightening);
        let lit = lit * (1.0 + self.gain) + 0.25 * lit.max_element() * self.gain.max(0.0);
        let opacity = opacity * f32::from(alpha) / 255.0;
        let (color, opacity) = match self.blend {
            Blend::Alpha => (lit, opacity),
            Blend::Add => {
                // Added light is colour × opacity, so what one cannot hold the other can.
                let boost = (lit.max_element() / 255.0).min(opacity.recip()).max(1.0);
                (lit / boost, opacity * boost)
            }
            Blend::Premultiplied | Blend::Multiply | Blend::Screen | Blend::Subtract => {
                (lit * opacity, opacity)
            }
        };
        color.extend(opacity * 255.0).to_array().map(|channel| (channel + 0.5) as u8)
    }
}
