//! Has Godot load an effect's JSON as a [`SparkloomEffect`], and any other JSON as before.

use std::sync::OnceLock;

use godot::classes::{IResourceFormatLoader, ResourceFormatLoader, ResourceLoader};
use godot::prelude::*;
use serde_json::Value;
use sparkloom_core::{limits, text};

use crate::effect::SparkloomEffect;
use crate::{files, painter};

const EFFECT_CLASS: &str = "SparkloomEffect";
const EXTENSION: &str = "res://addons/sparkloom/sparkloom.gdextension";
const REQUIRED_KEYS: [&str; 2] = ["version", "emitters"];

static REGISTERED: OnceLock<InstanceId> = OnceLock::new();

pub(crate) fn register() {
    let loader = SparkloomEffectLoader::new_gd();
    REGISTERED.get_or_init(|| loader.instance_id());
    // Before Godot's own loader of JSON.
    ResourceLoader::singleton().add_resource_format_loader_ex(&loader).at_front(true).done();
}

pub(crate) fn unregister() {
    if let Some(loader) =
        REGISTERED.get().and_then(|&id| Gd::<ResourceFormatLoader>::try_from_instance_id(id).ok())
    {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct SparkloomEffectLoader;

#[godot_api]
impl IResourceFormatLoader for SparkloomEffectLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [GString::from("json")].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == EFFECT_CLASS || class == "Resource"
    }

    /// A scene says what it expects, and then gets an effect however broken the file is.
    fn recognize_path(&self, path: GString, class: StringName) -> bool {
        (class == EFFECT_CLASS && is_json(&path)) || (class != "JSON" && is_effect(&path))
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_effect(&path) { EFFECT_CLASS.into() } else { GString::new() }
    }

    /// What an export of chosen scenes must take along. The export plug-in adds the effect's own files.
    fn get_dependencies(&self, _: GString, _: bool) -> PackedStringArray {
        painter::files().iter().map(GString::from).chain([EXTENSION.into()]).collect()
    }

    fn load(&self, path: GString, _: GString, _: bool, _: i32) -> Variant {
        let mut effect = SparkloomEffect::new_gd();
        effect.bind_mut().set_file(path);
        effect.to_variant()
    }
}

fn is_json(path: &GString) -> bool {
    path.get_extension().to_lower() == "json"
}

/// By its keys, and not by reading it as one: an effect with a fault is still an effect.
pub(crate) fn is_effect(path: &GString) -> bool {
    if !is_json(path) {
        return false;
    }
    let bytes =
        files::read(&path.to_string()).ok().flatten().filter(|bytes| bytes.len() <= limits::FILE_BYTES);
    let text = bytes.as_ref().map(|bytes| text::decode_unicode(bytes.as_slice()).0);
    let Some(text) = text.filter(|text| REQUIRED_KEYS.iter().all(|key| text.contains(&format!("\"{key}\""))))
    else {
        return false;
    };
    // Godot's own loader would refuse what is not plain JSON.
    text.parse::<Value>().map_or(true, |json| REQUIRED_KEYS.iter().all(|&key| json.get(key).is_some()))
}
