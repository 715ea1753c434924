//! Rules for procedural textures: what their layers may name, and what they may cost together.

use crate::model::{Effect, ImageLayer, LayerKind, Texture};
use crate::{FieldPath, Problem, limits};

/// Each value must already be within its own limits, and each name known.
pub(super) fn check_textures(effect: &Effect) -> Result<(), Problem> {
    let (mut pixels, mut work) = (0, 0);
    for (index, texture) in effect.textures.iter().enumerate() {
        let path = FieldPath::item("textures", index);
        check_order(effect, index, &path)?;
        let [width, height] = texture.sheet_size();
        pixels += u64::from(width) * u64::from(height);
        work += texture.work();
        let message = if width.max(height) > limits::IMAGE_SIDE {
            format!(
                "its {} variants make an image of {width} × {height}; the limit is {} pixels a side",
                texture.variants,
                limits::IMAGE_SIDE
            )
        } else if pixels > limits::TEXTURE_PIXELS {
            format!(
                "the textures have {pixels} pixels together; the limit is {}, so use smaller sizes or fewer variants",
                limits::TEXTURE_PIXELS
            )
        } else if work > limits::TEXTURE_WORK {
            format!(
                "the textures would take too long to make, at {}% of the limit; use smaller sizes, or fewer \
                 variants, layers, filters or octaves",
                (100 * work).div_ceil(limits::TEXTURE_WORK)
            )
        } else {
            continue;
        };
        return Err(Problem::new(&path, message));
    }
    Ok(())
}

/// Textures are made in order, which also rules out a circle of references.
fn check_order(effect: &Effect, index: usize, path: &FieldPath) -> Result<(), Problem> {
    let texture = &effect.textures[index];
    for (at, layer) in texture.layers.iter().enumerate() {
        if let LayerKind::Image(ImageLayer { texture: Texture::Procedural(name), .. }) = &layer.kind
            && effect.texture_index(name) >= Some(index)
        {
            let message = format!(
                "a layer can only use an earlier texture, and {name:?} does not come before {:?}",
                texture.name
            );
            return Err(Problem::new(&path.join("layers").join(at).join("texture"), message));
        }
    }
    Ok(())
}
