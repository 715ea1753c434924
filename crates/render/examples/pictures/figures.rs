//! The reference's figures. Each shows one effect several times, with one field set to each of some values.
//!
//! `figures.json` has them by the field's path, which is also the name of the picture and its place in the reference.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use sparkloom_core::model::Space;
use sparkloom_core::{Camera, Effect, FlatView, Images, OrbitView, Plan};
use sparkloom_render::{Canvas, Scene};

use crate::sheet::Sheet;
use crate::survey::frames;
use crate::{CHECKOUT, DARK, picture};

/// The side of each picture, in pixels.
const CELL: u32 = 136;
const MOST_COLUMNS: u32 = 6;
/// The moment that is drawn, in seconds.
const TIME: f64 = 0.95;
const VIEW_2D: FlatView = FlatView { center: [0.0; 2], size: [200.0; 2] };
const VIEW_3D: OrbitView =
    OrbitView { target: [0.0, 0.5, 0.0], yaw: 30.0, pitch: 22.0, distance: 4.0, fov: 40.0 };

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    effect: Value,
    /// By their captions.
    values: Map<String, Value>,
}

fn all() -> Result<BTreeMap<String, Figure>> {
    Ok(serde_json::from_str(include_str!("figures.json"))?)
}

pub(crate) fn draw(canvas: &mut Canvas, folder: &Path) -> Result<()> {
    for (path, figure) in all()? {
        let sheet = figure.draw(canvas, &path).with_context(|| format!("in the figure of {path}"))?;
        sheet.save(&folder.join(format!("{path}.png")))?;
    }
    Ok(())
}

impl Figure {
    fn draw(&self, canvas: &mut Canvas, path: &str) -> Result<Sheet> {
        let count = self.values.len() as u32;
        let mut sheet = Sheet::new(CELL * count.div_ceil(count.div_ceil(MOST_COLUMNS)))?;
        let mut drawn = Vec::new();
        for (caption, value) in &self.values {
            let plan = self.plan(path, value).with_context(|| format!("with {caption}"))?;
            let is_flat = plan.effect().space == Space::Flat;
            let camera = if is_flat { Camera::Flat(VIEW_2D) } else { Camera::Orbit(VIEW_3D) };
            let mut scene = Scene::new(plan.effect(), [CELL; 2], camera);
            scene.ground = !is_flat;
            let picture = picture(canvas, &mut frames(&plan, &[TIME])[0], scene, DARK)?;
            sheet.add(&picture, caption);
            drawn.push(picture.rgba);
        }
        ensure!(drawn.iter().any(|pixels| *pixels != drawn[0]), "the field changes nothing");
        Ok(sheet)
    }

    /// The effect with the field set. Where the path passes through a list, it takes the last item.
    fn plan(&self, path: &str, value: &Value) -> Result<Plan> {
        let mut file = self.effect.clone();
        file["version"] = sparkloom_core::model::FORMAT_VERSION.into();
        let mut field = &mut file;
        for key in path.split('.') {
            field = match field {
                Value::Array(items) => &mut items.last_mut().context("a list is empty")?[key],
                record => &mut record[key],
            };
        }
        field.clone_from(value);
        let effect = Effect::from_json(file.to_string())?.effect;
        let (images, missing) = Images::load(&effect, &Path::new(CHECKOUT).join("crates/render/conformance"));
        ensure!(missing.is_empty(), "{missing:?}");
        Ok(Plan::new(&effect, &images)?)
    }
}

#[cfg(test)]
mod tests {
    use sparkloom_core::model::{Blend, Builtin, Collider, Force, Look, Shape};
    use sparkloom_core::param::{Choice, Record};

    use super::*;

    #[test]
    fn every_figure_plays_and_has_its_picture() {
        for (path, figure) in all().unwrap() {
            for value in figure.values.values() {
                figure.plan(&path, value).unwrap();
            }
            let picture = Path::new(CHECKOUT).join(format!("docs/pictures/reference/{path}.png"));
            assert!(picture.exists(), "{path} has no picture; run `cargo xtask pictures`");
        }
    }

    #[test]
    fn every_shape_blend_geometry_force_and_material_option_has_a_figure() {
        let (figures, look) = (all().unwrap(), Look::default());
        let choices = [
            ("emitters.shape", Shape::default().kind.options()),
            ("emitters.look.blend", Blend::Alpha.options()),
            ("emitters.look.geometry", look.geometry.kind.options()),
            ("emitters.look.material", look.material.kind.options()),
            ("emitters.look.facing", look.facing.options()),
            ("emitters.look.texture", Builtin::Soft.options()),
            ("forces", Force::default().kind.options()),
            ("colliders", Collider::default().kind.options()),
        ];
        for (path, options) in choices {
            for option in options {
                assert!(figures[path].values.contains_key(option.name), "{path} lacks {}", option.name);
            }
        }
        for field in look.fields() {
            assert!(
                figures.contains_key(&format!("emitters.look.{}", field.key)),
                "{} has no figure",
                field.key
            );
        }
    }
}
