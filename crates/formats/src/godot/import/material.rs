//! What a node's material says, in the names of either version.

use std::rc::Rc;

use sparkloom_core::model::Blend;

use super::loader::Loader;
use super::value::{Resource, Value};
use crate::report::Notes;

/// Godot 3's names for the properties of a 3D material that Godot 4 renamed.
const RENAMED: [(&str, &str); 9] = [
    ("params_blend_mode", "blend_mode"),
    ("params_billboard_mode", "billboard_mode"),
    ("params_billboard_keep_scale", "billboard_keep_scale"),
    ("params_cull_mode", "cull_mode"),
    ("params_alpha_scissor_threshold", "alpha_scissor_threshold"),
    ("flags_transparent", "transparency"),
    ("emission_energy", "emission_energy_multiplier"),
    ("proximity_fade_enable", "proximity_fade_enabled"),
    ("params_point_size", "point_size"),
];

/// A `CanvasItemMaterial` or a `StandardMaterial3D`, with Godot 4's names. The nearest stands in for a custom shader.
pub(super) fn standard(material: Option<Rc<Resource>>, loader: &Loader, notes: &mut Notes<'_>) -> Resource {
    let Some(material) = material else { return Resource::default() };
    if material.class == "ShaderMaterial" {
        notes.approximated(
            "material",
            "custom shaders are not run; a plain material with the same blend and texture is used instead",
        );
        return like_shader(&material, loader);
    }
    notes.dropped_if(
        matches!(material.get("next_pass"), Value::Resource(_)),
        "next_pass",
        "only the first material is drawn",
    );
    let mut own = (*material).clone();
    if own.is_godot_3 {
        own.properties.extend(
            RENAMED
                .iter()
                .map(|&(old, new)| (new.to_owned(), material.get(old).clone()))
                .filter(|(_, value)| value.number().is_some()),
        );
        set(&mut own, "shading_mode", u32::from(!material.is_on("flags_unshaded", false)));
        if material.is_on("params_use_alpha_scissor", false) {
            set(&mut own, "transparency", 2);
        }
        // Its particle billboards always keep their scale.
        if own.whole("billboard_mode", 0) == 3 {
            set(&mut own, "billboard_keep_scale", 1);
        }
    }
    own
}

fn like_shader(material: &Resource, loader: &Loader) -> Resource {
    let shader = loader.open(material.get("shader")).ok().flatten().unwrap_or_default();
    let in_file = || loader.project.read_text(&loader.locate(shader.external.as_ref()?).ok()?).ok();
    let code = in_file().unwrap_or_else(|| shader.get("code").text().to_owned());
    // Its text is only searched, for its blend and for signs of a billboard.
    let faces_camera = code.is_empty() || code.contains("MODELVIEW_MATRIX =");
    let modes =
        code.split_once("render_mode").and_then(|(_, rest)| rest.split(';').next()).unwrap_or_default();
    let blend = ["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"]
        .iter()
        .position(|mode| modes.contains(mode));
    let mut own = Resource::default();
    let plain = [
        ("shading_mode", 0),
        ("transparency", 1),
        ("billboard_mode", if faces_camera { 3 } else { 0 }),
        ("billboard_keep_scale", 1),
        ("vertex_color_use_as_albedo", 1),
    ];
    for (key, value) in plain.into_iter().chain([("blend_mode", blend.unwrap_or(0) as u32)]) {
        set(&mut own, key, value);
    }
    let parameters = || {
        material
            .properties
            .iter()
            .filter_map(|(key, value)| Some((key.split_once('/')?.1.to_lowercase(), value)))
    };
    let is_picture = |(name, value): &(String, &Value)| {
        let is_flat = matches!(value, Value::Resource(texture) if ["Texture", "Texture2D", "GradientTexture2D", "AtlasTexture"].contains(&texture.class.as_str()));
        is_flat
            && !["noise", "normal", "mask", "ramp", "gradient", "curve", "distort", "flow", "rough", "metal"]
                .iter()
                .any(|word| name.contains(word))
    };
    let texture = parameters()
        .filter(is_picture)
        .min_by_key(|(name, _)| !name.contains("albedo") && !name.contains("main"));
    own.properties.extend(texture.map(|(_, value)| ("albedo_texture".to_owned(), value.clone())));
    // A material that was converted to a shader keeps these names.
    for (name, value) in
        parameters().filter(|(name, _)| name == "albedo" || name.starts_with("particles_anim_"))
    {
        own.properties.insert(if name == "albedo" { "albedo_color".to_owned() } else { name }, value.clone());
    }
    set(&mut own, "particles_animation", 1);
    own
}

fn set(material: &mut Resource, key: &str, value: u32) {
    material.properties.insert(key.to_owned(), Value::Number(value.into()));
}

pub(super) fn blend(material: &Resource) -> Blend {
    match material.whole("blend_mode", 0) {
        1 => Blend::Add,
        2 => Blend::Subtract,
        3 => Blend::Multiply,
        4 => Blend::Premultiplied,
        _ => Blend::Alpha,
    }
}
