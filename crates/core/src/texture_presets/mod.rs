//! Ready-made procedural textures, for an editor to offer as starting points.

use std::sync::LazyLock;

use crate::Effect;
use crate::model::ProceduralTexture;

/// Every starting point, in the order that menus list them. None names another.
pub fn all() -> &'static [ProceduralTexture] {
    static ALL: LazyLock<Vec<ProceduralTexture>> = LazyLock::new(|| {
        let loaded = Effect::from_json(include_str!("textures.json"));
        loaded.expect("the starting points are checked by the tests").effect.textures
    });
    &ALL
}
