//! The draw calls that one batch takes. A mesh may need several, for its faces and for its solid pixels.

use super::{Material, Mix, Opacity};

/// What one draw call draws of a batch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Part {
    pub faces: Faces,
    pub pixels: Pixels,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Faces {
    #[default]
    Both,
    Front,
    Back,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Pixels {
    #[default]
    All,
    /// Those of an opaque mesh that write depth.
    Solid,
    /// The rest of an opaque mesh's.
    Translucent,
    /// A distortion's alpha alone.
    Alpha,
}

impl Material {
    /// In drawing order. `is_unfaded` is asked whether all the batch's particles are opaque, and `distorts_alpha` says
    /// whether the target's alpha is part of the picture.
    pub fn parts(
        &self,
        is_unfaded: impl FnOnce() -> bool,
        writes_depth: bool,
        distorts_alpha: bool,
    ) -> impl Iterator<Item = Part> {
        let mesh = self.mesh();
        let shown = if mesh.is_none_or(|mesh| mesh.shows_back_faces) { Faces::Both } else { Faces::Front };
        let is_ordered = shown == Faces::Both && mesh.is_some_and(|mesh| mesh.orders_faces);
        let kinds: &[Pixels] = match mesh.filter(|_| writes_depth).map_or(Opacity::None, |mesh| mesh.opacity)
        {
            Opacity::All if is_unfaded() => &[Pixels::Solid],
            Opacity::All | Opacity::Some => &[Pixels::Solid, Pixels::Translucent],
            Opacity::None if self.key.mix == Mix::Distort && distorts_alpha => &[Pixels::All, Pixels::Alpha],
            Opacity::None => &[Pixels::All],
        };
        kinds.iter().flat_map(move |&pixels| {
            let is_split = is_ordered && pixels != Pixels::Solid;
            let faces = if is_split { [Some(Faces::Back), Some(Faces::Front)] } else { [Some(shown), None] };
            faces.into_iter().flatten().map(move |faces| Part { faces, pixels })
        })
    }
}
