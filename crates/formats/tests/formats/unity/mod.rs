//! Unity's prefabs and packages. Unity is not run, so each answer is worked out from its documented rules.

mod materials;
mod prefabs;
mod systems;

use sparkloom_core::model::Emitter;
use sparkloom_formats::{Error, Imported};

use crate::support::{Folder, dot, encoded, imported, particles};

const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
const SOFT_DOT: &str = "{fileID: 10301, guid: 0000000000000000f000000000000000, type: 0}";

/// A prefab of one system, which bursts one particle that lasts 4 s and stays still. Each of its parts can be added to or changed.
#[derive(Clone, Copy, Default)]
struct Prefab<'a> {
    transform: &'a str,
    system: &'a str,
    initial: &'a str,
    renderer: &'a str,
}

impl Prefab<'_> {
    fn text(self) -> String {
        let Self { transform, system, initial, renderer } = self;
        // Of two keys with one name, the first counts.
        let members = |own: &str, usual: &str| {
            if own.is_empty() { usual.to_owned() } else { format!("{own}, {usual}") }
        };
        let initial =
            members(initial, "startLifetime: {scalar: 4}, startSpeed: {scalar: 0}, startSize: {scalar: 1}");
        let emission =
            "EmissionModule: {enabled: 1, m_BurstCount: 1, m_Bursts: [{time: 0, countCurve: {scalar: 1}}]}";
        let usual = format!(
            "m_GameObject: {{fileID: 1}}, serializedVersion: 7, looping: 0, scalingMode: 0, InitialModule: {{{initial}}}, {emission}"
        );
        format!(
            "{HEADER}--- !u!1 &1\nGameObject: {{m_Name: One}}\n--- !u!4 &2\nTransform: {{{}}}\n--- !u!198 &3\nParticleSystem: {{{}}}\n\
             --- !u!199 &4\nParticleSystemRenderer: {{{}}}\n",
            members(transform, "m_GameObject: {fileID: 1}"),
            members(system, &usual),
            members(
                renderer,
                &format!("m_GameObject: {{fileID: 1}}, m_Enabled: 1, m_Materials: [{SOFT_DOT}]")
            ),
        )
    }

    fn imported(self) -> Imported {
        imported(self.text())
    }

    fn emitter(self) -> Emitter {
        self.imported().effect.emitters.remove(0)
    }

    fn place_at(self, time: f64) -> [f32; 3] {
        particles(&self.imported(), time)[0].position
    }
}

fn system(system: &str) -> Prefab<'_> {
    Prefab { system, ..Prefab::default() }
}

fn initial(initial: &str) -> Prefab<'_> {
    Prefab { initial, ..Prefab::default() }
}

fn renderer(renderer: &str) -> Prefab<'_> {
    Prefab { renderer, ..Prefab::default() }
}

const UPRIGHT: &str = "m_LocalRotation: {x: -0.7071068, y: 0, z: 0, w: 0.7071068}";
const RISING: &str = "{m_Curve: [{time: 0, value: 0, outSlope: 1}, {time: 1, value: 1, inSlope: 1}]}";

/// A file's name, its GUID as a digit, what its meta says, and its bytes.
type Asset<'a> = (&'a str, char, &'a str, Vec<u8>);

fn guid(digit: char) -> String {
    digit.to_string().repeat(32)
}

fn meta((_, digit, importer, _): &Asset<'_>) -> String {
    format!("fileFormatVersion: 2\nguid: {}\nTextureImporter: {{{importer}}}\n", guid(*digit))
}

/// A project whose `Assets` has these files.
fn project(assets: &[Asset<'_>]) -> Folder {
    let folder = Folder::new();
    for asset in assets {
        folder.write(&format!("Assets/Art/{}", asset.0), &asset.3);
        folder.write(&format!("Assets/Art/{}.meta", asset.0), meta(asset));
    }
    folder
}

fn import_in(folder: &Folder, prefab: &str) -> Result<Imported, Error> {
    let path = folder.write("Assets/Effects/fx.prefab", prefab);
    sparkloom_formats::import(path, &sparkloom_formats::ImportOptions::default()).map(|mut all| all.remove(0))
}

/// A material with the GUID of ones, whose texture has that of twos.
fn material(shader: &str, floats: &str) -> Asset<'static> {
    let slot = format!("{{m_Texture: {{fileID: 2800000, guid: {}}}}}", guid('2'));
    let colors = "[{_TintColor: {r: 1, g: 0.25, b: 0, a: 0.25}}, {_Color: {r: 0, g: 1, b: 0, a: 1}}]";
    let saved = format!("{{m_TexEnvs: [{{_MainTex: {slot}}}], m_Floats: [{floats}], m_Colors: {colors}}}");
    ("m.mat", '1', "", format!("{HEADER}--- !u!21 &2100000\nMaterial: {{m_Name: m, m_Shader: {{{shader}}}, m_SavedProperties: {saved}}}\n").into())
}

fn built_in(id: u32) -> String {
    format!("fileID: {id}, guid: 0000000000000000f000000000000000")
}

fn with_material(system: &str) -> String {
    Prefab {
        system,
        renderer: &format!("m_Materials: [{{fileID: 2100000, guid: {}}}]", guid('1')),
        ..Prefab::default()
    }
    .text()
}

fn png(importer: &str) -> Asset<'_> {
    ("dot.png", '2', importer, encoded(&dot(0), image::ImageFormat::Png))
}
