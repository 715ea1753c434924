//! Puts an effect's images and models into an exported game as they are. Godot would take only what it has imported.

use std::collections::BTreeSet;

use godot::classes::{EditorExportPlugin, EditorPlugin, IEditorExportPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::files::{self, Files};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SparkloomEditorPlugin {
    base: Base<EditorPlugin>,
    exporter: Option<Gd<SparkloomExportPlugin>>,
}

#[godot_api]
impl IEditorPlugin for SparkloomEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = SparkloomExportPlugin::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct SparkloomExportPlugin {
    base: Base<EditorExportPlugin>,
    /// Effects may share files, and a pack must have each once.
    added: BTreeSet<String>,
}

#[godot_api]
impl IEditorExportPlugin for SparkloomExportPlugin {
    fn get_name(&self) -> GString {
        "Sparkloom".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        self.added.clear();
    }

    fn export_file(&mut self, path: GString, _: GString, _: PackedStringArray) {
        // Not by the type that Godot gives, which it may have noted before the add-on was there.
        if !crate::loader::is_effect(&path) {
            return;
        }
        for file in Files::read(&path.to_string()).paths {
            if let Ok(Some(bytes)) = files::read(&file)
                && self.added.insert(file.clone())
            {
                self.base_mut().add_file(&file, &bytes, false);
            }
        }
        self.base_mut().skip();
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
