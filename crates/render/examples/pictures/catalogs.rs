//! Every preset, and every starting point for a texture.

use anyhow::Result;
use sparkloom_core::model::Texture;
use sparkloom_core::{Camera, Effect, FlatView, Images, Plan, presets, texture_presets};
use sparkloom_render::{Canvas, Scene};

use crate::sheet::Sheet;
use crate::survey::{crop, frames};
use crate::{DARK, picture};

/// One still particle, a little smaller than the view.
const SPRITE: &str =
    r#"{ "version": 2, "emitters": [{ "emission": { "bursts": [{ "count": 1 }] }, "size": 92 }] }"#;

/// Each at its best moment.
pub(crate) fn presets(canvas: &mut Canvas) -> Result<Sheet> {
    const CELL: u32 = 140;
    let mut sheet = Sheet::new(10 * CELL)?;
    for preset in presets::ALL {
        let plan = Plan::new(&preset.effect(), &Images::default())?;
        let mut lists = frames(&plan, &[preset.best_time]);
        let scene = Scene::new(plan.effect(), [CELL; 2], crop(canvas, &plan, &mut lists)?.0.camera(1.0));
        sheet.add(&picture(canvas, &mut lists[0], scene, DARK)?, preset.name);
    }
    Ok(sheet)
}

pub(crate) fn textures(canvas: &mut Canvas) -> Result<Sheet> {
    const CELL: u32 = 112;
    let (mut sheet, mut effect) = (Sheet::new(8 * CELL)?, Effect::from_json(SPRITE)?.effect);
    for texture in texture_presets::all() {
        effect.textures = vec![texture.clone()];
        effect.emitters[0].look.texture = Texture::Procedural(texture.name.clone());
        let mut lists = frames(&Plan::new(&effect, &Images::default())?, &[0.1]);
        let scene =
            Scene::new(&effect, [CELL; 2], Camera::Flat(FlatView { center: [0.0; 2], size: [100.0; 2] }));
        sheet.add(&picture(canvas, &mut lists[0], scene, DARK)?, &texture.name);
    }
    Ok(sheet)
}
