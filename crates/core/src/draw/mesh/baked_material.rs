//! What a plain sprite shows in place of each material.

use std::sync::{Arc, Weak};

use super::baked_texture::{Recipe, Sheet, brightening};
use super::fields::Tint;
use super::{MeshTexture, TextureId};
use crate::material::{Material, Style};
use crate::math::{Real, VecN};
use crate::model::Blend;
use crate::{DrawList, Image};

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
    /// Turns an intensity in 256ths into a factor, less the part of it that is in the texture.
    intensity_scale: f32,
    /// Added to a cell's number, in 256ths, so that a flipbook that would fade shows the nearer cell.
    rounding: f32,
}

/// One for each style that has been drawn and still exists.
#[derive(Debug, Default)]
pub(super) struct BakedMaterials {
    known: Vec<BakedMaterial>,
    /// For each style of the current list, where it is in `known`.
    current: Vec<usize>,
    textures_made: u32,
    /// If present, it stands in for every texture.
    blank: Option<Arc<Image>>,
}

impl BakedMaterials {
    pub(super) fn blank() -> Self {
        Self { blank: Image::new(1, 1, vec![255; 4]).ok().map(Arc::new), ..Self::default() }
    }

    pub(super) fn are_blank(&self) -> bool {
        self.blank.is_some()
    }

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
    #[inline]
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
            Arc::new(MeshTexture {
                id,
                image: self.blank.clone().unwrap_or_else(|| recipe.bake()),
                filter: material.filter,
            })
        };
        let gain = (material.gain as f32 - 1.0) * MEAN_GAIN;
        let rounding = if material.blends_cells { 128.0 } else { 0.0 };
        self.known.push(BakedMaterial {
            texture,
            blend,
            style: Arc::downgrade(style),
            recipe,
            sheet,
            gain,
            intensity_scale: 1.0 / 256.0 / brightening,
            rounding,
        });
    }
}

impl BakedMaterial {
    /// The left, top, right and bottom of what a quad shows, given its `cell` and `erosion`.
    #[inline(always)]
    pub(super) fn cell<R: Real>(&self, cell: R, erosion: R) -> [R; 4] {
        self.sheet.uvs((cell + self.rounding) * (1.0 / 256.0), erosion * (1.0 / 65535.0))
    }

    /// A vertex's colour, given a factor for its opacity. Dropping each channel's fraction leaves the nearest byte.
    #[inline(always)]
    pub(super) fn color<R: Real>(
        &self,
        Tint { color: [r, g, b, alpha], intensity }: Tint<R>,
        opacity: R,
    ) -> [R; 4] {
        let mut lit = VecN([r, g, b]) * (intensity * self.intensity_scale);
        if self.gain != 0.0 {
            lit = lit * r.splat(1.0 + self.gain) + VecN([brightest(lit) * (0.25 * self.gain.max(0.0)); 3]);
        }
        // From 0 to 255, as the colour is.
        let mut alpha = alpha * opacity;
        match self.blend {
            Blend::Alpha => {}
            Blend::Add => {
                // Added light is colour × opacity, so what one cannot hold the other can.
                let boost = (brightest(lit) * (1.0 / 255.0)).min(alpha.safe_recip() * 255.0).max(1.0);
                (lit, alpha) = (lit * boost.safe_recip(), alpha * boost);
            }
            Blend::Premultiplied | Blend::Multiply | Blend::Screen | Blend::Subtract => {
                lit = lit * (alpha * (1.0 / 255.0));
            }
        }
        let mut channels = [lit.0[0], lit.0[1], lit.0[2], alpha];
        for channel in &mut channels {
            *channel = (*channel + 0.5).clamp(0.0, 255.0);
        }
        channels
    }
}

#[inline(always)]
fn brightest<R: Real>(VecN([r, g, b]): VecN<R, 3>) -> R {
    r.max(g).max(b)
}
