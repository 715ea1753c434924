//! The WGSL's structs, constants and functions in another language, by naga.

use naga::back::{glsl, hlsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Constant, Expression, Module, ShaderStage, Span};

use crate::wgsl;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Language {
    GlslEs300,
    Glsl330,
    Hlsl,
    Love,
    Godot,
    Wgsl,
}

impl Language {
    pub(crate) const FILES: [(&str, Self); 6] = [
        ("sparkloom.es300.glsl", Self::GlslEs300),
        ("sparkloom.330.glsl", Self::Glsl330),
        ("sparkloom.hlsl", Self::Hlsl),
        ("sparkloom.love.glsl", Self::Love),
        ("sparkloom.gdshaderinc", Self::Godot),
        ("sparkloom.wgsl", Self::Wgsl),
    ];
}

pub(crate) struct Library {
    pub(crate) module: Module,
    info: ModuleInfo,
    /// The names of the WGSL's overrides.
    pub(crate) switches: Vec<String>,
}

impl Library {
    pub(crate) fn new() -> Self {
        let mut module = wgsl::module();
        let switches = overrides_to_constants(&mut module);
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        Self { module, info, switches }
    }

    /// Without the switches' own declarations, which a wrapper writes.
    pub(crate) fn functions(&self, language: Language) -> String {
        let text = match language {
            Language::Glsl330 => self.glsl(glsl::Version::Desktop(330)),
            Language::GlslEs300 | Language::Love => self.glsl(glsl::Version::new_gles(300)),
            // Godot knows square matrices only by their short names.
            Language::Godot => {
                self.glsl(glsl::Version::Desktop(330)).replace("mat4x4", "mat4").replace("mat3x3", "mat3")
            }
            Language::Hlsl => self.hlsl(),
            Language::Wgsl => {
                let is_kept =
                    |line: &&str| !line.starts_with("override ") && !line.trim_start().starts_with("//");
                return wgsl::source().lines().filter(is_kept).collect::<Vec<_>>().join("\n");
            }
        };
        let body = &text
            [text.find("struct ").unwrap()..text.rfind(&format!("void {}(", wgsl::ENTRY_POINT)).unwrap()];
        let is_switch = |line: &&str| {
            self.switches.iter().any(|name| line.contains(&format!("const bool WITH_{name} = ")))
        };
        let (switches, rest): (Vec<_>, Vec<_>) = body.lines().partition(is_switch);
        assert_eq!(switches.len(), self.switches.len(), "naga has renamed a switch");
        rest.join("\n").trim().to_owned()
    }

    fn glsl(&self, version: glsl::Version) -> String {
        let options = glsl::Options {
            version,
            writer_flags: glsl::WriterFlags::INCLUDE_UNUSED_ITEMS,
            ..Default::default()
        };
        let stage = glsl::PipelineOptions {
            shader_stage: ShaderStage::Fragment,
            entry_point: wgsl::ENTRY_POINT.to_owned(),
            multiview: None,
        };
        let (mut text, unchecked) = (String::new(), naga::proc::BoundsCheckPolicies::default());
        glsl::Writer::new(&mut text, &self.module, &self.info, &options, &stage, unchecked)
            .unwrap()
            .write()
            .unwrap();
        text
    }

    fn hlsl(&self) -> String {
        let options = hlsl::Options {
            shader_model: hlsl::ShaderModel::V5_0,
            // No index or loop depends on data.
            restrict_indexing: false,
            force_loop_bounding: false,
            ..Default::default()
        };
        let (mut text, every_stage) = (String::new(), hlsl::PipelineOptions::default());
        hlsl::Writer::new(&mut text, &options, &every_stage).write(&self.module, &self.info, None).unwrap();
        text
    }
}

/// Makes each override a constant, and gives the overrides' names. naga's own way would fold their values into the
/// code, and then one text could not serve every draw call.
fn overrides_to_constants(module: &mut Module) -> Vec<String> {
    let (mut names, mut constants) = (Vec::new(), Vec::new());
    for (_, own, _) in module.overrides.drain() {
        names.push(own.name.clone().unwrap());
        // The prefix keeps it apart from an engine's own names, such as Godot's NORMAL_MAP.
        let name = own.name.map(|name| format!("WITH_{name}"));
        let constant = Constant { name, ty: own.ty, init: own.init.unwrap() };
        constants.push(module.constants.append(constant, Span::UNDEFINED));
    }
    for (_, function) in module.functions.iter_mut() {
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::Override(handle) = *expression {
                *expression = Expression::Constant(constants[handle.index()]);
            }
        }
    }
    names
}
