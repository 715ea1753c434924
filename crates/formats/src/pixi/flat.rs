//! The old flat form, rewritten as the behaviours that mean the same.

use serde_json::{Value, json};
use sparkloom_core::model::{Range, Vector};

use super::config::Config;
use super::spawn::chains;
use crate::error::{Parsed, fault};
use crate::import::text;

/// The keys that only this form has.
pub(super) const KEYS: &str = "alpha scale speed color minimumScaleMultiplier minimumSpeedMultiplier acceleration \
    maxSpeed startRotation rotationSpeed rotationAcceleration noRotation blendMode orderedArt extraData spawnType \
    spawnRect spawnCircle particleSpacing angleStart spawnPolygon";

pub(super) fn behaviors(flat: &Config<'_>) -> Parsed<Value> {
    let mut list = Vec::new();
    let mut add = |kind: &str, config: Value| list.push(json!({ "type": kind, "config": config }));
    let multiplier = |curve: &str, key: &str| flat.get(curve).get(key).or(flat.get(key).or(1.0)?);
    for key in ["alpha", "color"].into_iter().filter(|key| flat.get(key).is_given()) {
        add(key, json!({ key: flat.get(key).value }));
    }
    if flat.get("scale").is_given() {
        let least = multiplier("scale", "minimumScaleMultiplier")?;
        add("scale", json!({ "scale": flat.get("scale").value, "minMult": least }));
    }

    let is_burst = flat.get("spawnType").word() == "burst";
    let start = if is_burst { Range::default() } else { flat.get("startRotation").range("min", "max")? };
    let spin = flat.get("rotationSpeed").range("min", "max")?;
    let accel = flat.get("rotationAcceleration").or(0.0)?;
    add(
        "rotation",
        json!({ "minStart": start.from, "maxStart": start.to, "minSpeed": spin.from, "maxSpeed": spin.to, "accel": accel }),
    );
    let is_upright = flat.get("noRotation").switch()?;
    if is_upright {
        add("noRotation", json!({}));
    }

    let (speed, least) = (flat.get("speed"), multiplier("speed", "minimumSpeedMultiplier")?);
    let path = flat.get("extraData").get("path");
    if flat.get("acceleration").vector()? != Vector::ZERO {
        let first_key = speed.get("list").items()?.first().map(|key| key.get("value"));
        let start = first_key.unwrap_or_else(|| speed.get("start")).or(0.0)?;
        let config = json!({
            "accel": flat.get("acceleration").value,
            "minStart": start * least,
            "maxStart": start,
            "maxSpeed": flat.get("maxSpeed").value,
            "rotate": !is_upright && spin == Range::default(),
        });
        add("moveAcceleration", config);
    } else if speed.is_given() {
        let kind = if path.is_given() { "movePath" } else { "moveSpeed" };
        add(kind, json!({ "path": path.value, "speed": speed.value, "minMult": least }));
    }
    add("blendMode", json!({ "blendMode": flat.get("blendMode").value }));
    if let Some((kind, config)) = spawn(flat)? {
        add(kind, config);
    }
    Ok(list.into())
}

fn spawn(flat: &Config<'_>) -> Parsed<Option<(&'static str, Value)>> {
    let shape = |kind: &str, data: &Value| ("spawnShape", json!({ "type": kind, "data": data }));
    let kind = flat.get("spawnType").word();
    // These keys are renamed, so they are checked here, where a message can name them as the file does.
    Ok(Some(match kind.as_str() {
        "" | "point" => return Ok(None),
        "rect" => {
            let rect = flat.get("spawnRect");
            let (corner, width, height) = (rect.vector()?, rect.get("w").or(0.0)?, rect.get("h").or(0.0)?);
            shape("rect", &json!({ "x": corner.x, "y": -corner.y, "w": width, "h": height }))
        }
        "polygonalchain" => {
            let polygon = flat.get("spawnPolygon");
            chains(&polygon)?;
            shape("polygonalChain", polygon.value)
        }
        "burst" => {
            let (start, spacing) = (flat.get("angleStart").or(0.0)?, flat.get("particleSpacing").or(0.0)?);
            ("spawnBurst", json!({ "start": start, "spacing": spacing }))
        }
        "circle" | "ring" => {
            let (circle, is_ring) = (flat.get("spawnCircle"), kind == "ring");
            let data = json!({
                "x": circle.get("x").or(0.0)?,
                "y": circle.get("y").or(0.0)?,
                "radius": circle.get("r").or(0.0)?,
                "innerRadius": if is_ring { circle.get("minR").or(0.0)? } else { 0.0 },
                "affectRotation": is_ring,
            });
            shape("torus", &data)
        }
        other => fault!(
            "spawnType is {:?}; it must be point, rect, circle, ring, burst or polygonalChain",
            text::excerpt(other)
        ),
    }))
}
