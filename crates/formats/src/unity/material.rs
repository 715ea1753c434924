//! A material's blend, tint and texture. Values from the shaders that it once had linger, so its shader decides which count.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, DVec4};
use serde_json::Value;
use sparkloom_core::model::{Blend, Builtin};

use super::assets::Assets;
use super::yaml::{Read, class};
use crate::error::{Fault, Parsed, fault};
use crate::report::Notes;

/// How the GUIDs of the render pipelines' own shaders begin: URP's particles, unlit, lit and simply lit, and its
/// plain unlit, lit and simply lit.
const PIPELINE_SHADERS: [(&str, bool); 6] = [
    ("0406db5a", false),
    ("b7839dad", true),
    ("8516d7a6", true),
    ("650dd952", false),
    ("933532a4", true),
    ("8d2bb70c", true),
];

/// The values of `_SrcBlend` and `_DstBlend` are places in this list.
const FACTORS: [&str; 11] = [
    "zero",
    "one",
    "dstcolor",
    "srccolor",
    "oneminusdstcolor",
    "srcalpha",
    "oneminussrccolor",
    "dstalpha",
    "oneminusdstalpha",
    "srcalphasaturate",
    "oneminussrcalpha",
];

#[derive(Clone)]
pub(super) enum Picture {
    Builtin(Builtin),
    /// By GUID.
    Asset(String),
}

pub(super) struct Material {
    /// Absent, it is opaque.
    pub(super) blend: Option<Blend>,
    pub(super) tint: DVec4,
    pub(super) picture: Picture,
    /// The texture's scale and offset.
    pub(super) tiling: [DVec2; 2],
    pub(super) cutoff: Option<f64>,
    /// The distance over which it fades as it nears solid things.
    pub(super) soft: f64,
    pub(super) is_lit: bool,
    pub(super) blends_cells: bool,
    /// Whether all this is a guess at what a custom shader does.
    pub(super) is_guessed: bool,
}

/// What a renderer's material is, or the soft dot that stands in for one that cannot be had.
pub(super) fn of(reference: &Value, assets: &Assets<'_>, notes: &mut Notes<'_>) -> Material {
    read(reference, assets, notes).unwrap_or_else(|Fault(cause)| {
        notes.approximated("m_Materials", format!("{cause}; a soft dot is used instead"));
        Material::plain(Builtin::Soft)
    })
}

fn read(reference: &Value, assets: &Assets<'_>, notes: &mut Notes<'_>) -> Parsed<Material> {
    let Some(reference) = reference.reference() else { fault!("it has no material") };
    if reference.is_built_in() {
        return Ok(match reference.id {
            10301 | 10308 => Material::plain(Builtin::Soft),
            10302 | 10303 => Material { blend: None, is_lit: true, ..Material::plain(Builtin::Square) },
            _ => Material::plain(Builtin::Square),
        });
    }
    // A variant holds only what differs from its parent.
    let (mut chain, mut guid) = (Vec::new(), Some(reference.guid.to_owned()));
    while let Some(own) = guid.filter(|_| chain.len() < 8) {
        let name = assets.name(&own, "material")?;
        if !name.to_lowercase().ends_with(".mat") {
            fault!("its material is inside {name:?}, which cannot be read");
        }
        let objects = assets.objects(&own, "material")?;
        let Some(material) = objects.iter().find(|object| object.class == class::MATERIAL) else {
            fault!("{name:?} holds no material")
        };
        assets.budget.spend(material.size)?;
        guid = material.body["m_Parent"].reference().map(|parent| parent.guid.to_owned());
        chain.push(material.body.clone());
    }
    Ok(Saved::of(&chain).material(assets, notes))
}

impl Material {
    fn plain(texture: Builtin) -> Self {
        Self {
            blend: Some(Blend::Alpha),
            tint: DVec4::ONE,
            picture: Picture::Builtin(texture),
            tiling: [DVec2::ONE, DVec2::ZERO],
            cutoff: None,
            soft: 0.0,
            is_lit: false,
            blends_cells: false,
            is_guessed: false,
        }
    }
}

/// A material's saved textures, numbers and colours, by name.
struct Saved<'a> {
    body: &'a Value,
    values: BTreeMap<&'a str, &'a Value>,
}

impl<'a> Saved<'a> {
    /// From a material and then its parents.
    fn of(chain: &'a [Value]) -> Self {
        let mut values = BTreeMap::new();
        for list in chain.iter().rev().flat_map(|body| {
            ["m_TexEnvs", "m_Ints", "m_Floats", "m_Colors"].map(|key| &body["m_SavedProperties"][key])
        }) {
            for entry in
                list.items().iter().chain(list.as_object().into_iter().flat_map(|members| members.values()))
            {
                let only = entry
                    .as_object()
                    .and_then(|members| members.iter().next())
                    .map(|(name, value)| (name.as_str(), value));
                // An old file has a `first` and a `second`, in place of one key.
                values.extend(entry["first"]["name"].as_str().map(|name| (name, &entry["second"])).or(only));
            }
        }
        Self { body: &chain[0], values }
    }

    fn get(&self, name: &str) -> &'a Value {
        self.values.get(name).copied().unwrap_or(&Value::Null)
    }

    fn has_keyword(&self, keyword: &str) -> bool {
        self.body["m_ShaderKeywords"].text().contains(keyword)
            || self.body["m_ValidKeywords"].items().iter().any(|own| own == keyword)
    }

    fn material(&self, assets: &Assets<'_>, notes: &mut Notes<'_>) -> Material {
        let shader = self.body["m_Shader"].reference();
        let guid = shader.map_or("", |shader| shader.guid);
        let color = |name: &str| self.get(name).color().unwrap_or(DVec4::ONE);
        // The old particle shaders take a tint of mid grey for none.
        let doubled = 2.0 * self.get("_TintColor").color().unwrap_or(DVec4::splat(0.5));
        let with = |blend: Blend, tint: DVec4| self.textured("_MainTex", Some(blend), tint);
        match shader.filter(|shader| shader.is_built_in()).map(|shader| shader.id) {
            Some(200 | 201) => with(Blend::Add, doubled),
            Some(203 | 209) => with(Blend::Alpha, doubled),
            Some(202) => with(Blend::Screen, DVec4::ONE),
            Some(205 | 206 | 10723) => with(Blend::Multiply, DVec4::ONE),
            Some(207) => with(Blend::Premultiplied, DVec4::ONE),
            Some(10720) => with(Blend::Add, DVec4::ONE),
            Some(10721 | 10750) => with(Blend::Alpha, DVec4::ONE),
            Some(208 | 10722) => Material { is_lit: true, ..with(Blend::Alpha, DVec4::ONE) },
            Some(10753 | 10770) => with(Blend::Alpha, color("_Color")),
            Some(10752) => self.textured("_MainTex", None, DVec4::ONE),
            Some(10755) => self.textured("", None, color("_Color")),
            Some(id @ (45 | 46 | 210 | 211)) => self.standard(["_MainTex", "_Color"], id != 211, notes),
            _ => match PIPELINE_SHADERS.iter().find(|(start, _)| guid.starts_with(start)) {
                Some(&(_, is_lit)) => self.standard(["_BaseMap", "_BaseColor"], is_lit, notes),
                None => self.like_custom(guid, assets, notes),
            },
        }
    }

    fn textured(&self, slot: &str, blend: Option<Blend>, tint: DVec4) -> Material {
        let slot = self.get(slot);
        let picture = match slot["m_Texture"].reference() {
            None => Picture::Builtin(Builtin::Square),
            Some(texture) if texture.is_built_in() => Picture::Builtin(Builtin::Soft),
            Some(texture) => Picture::Asset(texture.guid.to_owned()),
        };
        let tiling =
            [slot["m_Scale"].vector(DVec3::ONE), slot["m_Offset"].vector(DVec3::ZERO)].map(DVec3::truncate);
        Material { blend, tint, picture, tiling, ..Material::plain(Builtin::Square) }
    }

    /// One of Unity's own shaders that take their blend from factors.
    fn standard(&self, [slot, tint]: [&str; 2], is_lit: bool, notes: &mut Notes<'_>) -> Material {
        let blend = self.factors().map_or(Some(Blend::Alpha), |factors| self.blend(factors));
        let mut tint = self.get(tint).color().unwrap_or(DVec4::ONE);
        if self.has_keyword("_EMISSION") {
            notes.approximated("_EmissionColor", "the emission colour is added to the tint");
            tint += self.get("_EmissionColor").color().unwrap_or_default().with_w(0.0);
        }
        notes.dropped_if(
            self.get("_DistortionEnabled").is_on(false),
            "_DistortionEnabled",
            "distortion is not imported",
        );
        notes.approximated_if(
            self.get("_ColorMode").is_on(false),
            "_ColorMode",
            "a particle's colour multiplies its texture",
        );
        let is_soft = self.get("_SoftParticlesEnabled").is_on(false);
        Material {
            cutoff: self.has_keyword("_ALPHATEST_ON").then(|| self.get("_Cutoff").number(0.5)),
            soft: if is_soft { self.get("_SoftParticlesFarFadeDistance").number(1.0) } else { 0.0 },
            is_lit,
            blends_cells: self.get("_FlipbookMode").is_on(false)
                || self.get("_FlipbookBlending").is_on(false),
            ..self.textured(slot, blend, tint)
        }
    }

    fn factors(&self) -> Option<[u32; 2]> {
        let named =
            |names: [&str; 2]| Some([self.get(names[0]).real()? as u32, self.get(names[1]).real()? as u32]);
        [["_SrcBlend", "_DstBlend"], ["_BlendSrc", "_BlendDst"], ["_BUILTIN_SrcBlend", "_BUILTIN_DstBlend"]]
            .into_iter()
            .find_map(named)
    }

    /// `None` is opaque.
    fn blend(&self, factors: [u32; 2]) -> Option<Blend> {
        Some(match factors.map(|factor| FACTORS.get(factor as usize).copied().unwrap_or_default()) {
            [_, "one"] if self.get("_BlendOp").whole(0) == 2 => Blend::Subtract,
            ["dstcolor", _] | ["zero", "srccolor"] => Blend::Multiply,
            ["oneminusdstcolor", "one"] | [_, "oneminussrccolor"] => Blend::Screen,
            [_, "one"] => Blend::Add,
            // With this keyword the shader multiplies by alpha itself.
            ["one", "oneminussrcalpha"] if !self.has_keyword("_ALPHAPREMULTIPLY_ON") => Blend::Premultiplied,
            ["one", "zero"] => return None,
            _ => Blend::Alpha,
        })
    }

    fn like_custom(&self, guid: &str, assets: &Assets<'_>, notes: &mut Notes<'_>) -> Material {
        let file = assets.name(guid, "shader").ok();
        let shader = file.as_ref().map_or("its shader".to_owned(), |name| format!("the shader {name:?}"));
        // Of its text, only the line that states a blend is looked at.
        let code = file
            .as_ref()
            .filter(|name| name.ends_with(".shader"))
            .and_then(|_| assets.text(guid).ok())
            .unwrap_or_default()
            .to_lowercase();
        let stated = code.lines().find_map(|line| {
            let mut words = line
                .split([' ', '\t', ','])
                .filter(|word| !word.is_empty())
                .skip_while(|word| *word != "blend")
                .skip(1);
            let mut factor =
                || words.next().and_then(|word| FACTORS.iter().position(|factor| *factor == word));
            Some([factor()? as u32, factor()? as u32]).filter(|_| !line.trim_start().starts_with("//"))
        });
        let names = format!("{} {}", self.body["m_Name"].text(), file.unwrap_or_default()).to_lowercase();
        let by_name = [("add", Blend::Add), ("glow", Blend::Add), ("multi", Blend::Multiply)]
            .into_iter()
            .find(|(word, _)| names.contains(word));
        // Opaque factors may linger from another shader, so they count only if the material says that it is opaque.
        let is_opaque = self.body["stringTagMap"]["RenderType"] == "Opaque";
        let saved = || self.factors().filter(|&factors| factors != [1, 0] || is_opaque);
        let blend = stated
            .or_else(saved)
            .map_or(Some(by_name.map_or(Blend::Alpha, |own| own.1)), |factors| self.blend(factors));

        let has_texture = |name: &&str| self.get(name)["m_Texture"].reference().is_some();
        let is_detail = |name: &str| {
            ["noise", "normal", "bump", "mask", "ramp", "distort", "flow"]
                .iter()
                .any(|word| name.to_lowercase().contains(word))
        };
        let others = self.values.keys().copied().filter(|name| !is_detail(name));
        let slot = ["_BaseMap", "_MainTex", "_BaseColorMap"]
            .into_iter()
            .chain(others)
            .find(has_texture)
            .unwrap_or_default();
        let tint = ["_TintColor", "_BaseColor", "_Color"]
            .into_iter()
            .filter(|name| code.is_empty() || code.contains(&name.to_lowercase()));
        let tint = tint.into_iter().find_map(|name| {
            self.get(name).color().map(|color| if color == DVec4::splat(0.5) { DVec4::ONE } else { color })
        });
        let kind = blend.map_or("opaque", Blend::name);
        notes.approximated(
            "m_Shader",
            format!("{shader} is not run; a plain {kind:?} material is used instead"),
        );
        let mut material =
            Material { is_guessed: true, ..self.textured(slot, blend, tint.unwrap_or(DVec4::ONE)) };
        if slot.is_empty() && blend.is_some() {
            material.picture = Picture::Builtin(Builtin::Soft);
        }
        material
    }
}
