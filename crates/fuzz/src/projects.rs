//! The files that are read only because a scene or a prefab names them, and the archive inside a package.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use sparkloom_formats::{Error, ImportOptions, Imported, import_bytes};

const SCENE: &str = r#"[gd_scene format=3]
[ext_resource path="res://part.res" id="1"]
[node name="Packed" type="GPUParticles3D"]
draw_pass_1 = ExtResource("1")
[node name="Player" type="AnimationPlayer" parent="."]
autoplay = "a"
anims/a = ExtResource("1")
"#;

const PREFAB: &str = "%YAML 1.1
--- !u!1 &1
GameObject: {}
--- !u!4 &2
Transform: {m_GameObject: {fileID: 1}}
--- !u!198 &3
ParticleSystem: {m_GameObject: {fileID: 1}, EmissionModule: {enabled: 1, rateOverTime: 9}}
--- !u!199 &4
ParticleSystemRenderer:
  {m_GameObject: {fileID: 1}, m_Enabled: 1, m_RenderMode: 4, m_Mesh: {fileID: 1, guid: a}, m_Materials: [{fileID: 1, guid: b}]}
";

const MATERIAL: &str = "%YAML 1.1
--- !u!21 &1
Material: {m_SavedProperties: {m_TexEnvs: [{_MainTex: {m_Texture: {fileID: 1, guid: a}}}]}}
";

/// Imports a small project that uses the file, if it is of such a kind.
pub(crate) fn import_part(file: &[u8]) -> Option<Result<Vec<Imported>, Error>> {
    let begins = |marks: &[&str]| marks.iter().any(|mark| file.starts_with(mark.as_bytes()));
    let (source, parts): (Vec<u8>, &[(&str, &[u8])]) = if begins(&["RSRC", "RSCC"]) {
        (SCENE.into(), &[("part.res", file)])
    } else if begins(&["8BPS", "Kaydara FBX", "; FBX"]) {
        let material = [("b.mat", MATERIAL.as_bytes()), ("b.mat.meta", b"guid: b")];
        (PREFAB.into(), &[("a", file), ("a.meta", b"guid: a"), material[0], material[1]])
    } else if file.get(257..262) == Some(b"ustar") {
        // A change to compressed bytes would seldom get past their checksum.
        let mut package = GzEncoder::new(Vec::new(), Compression::none());
        package.write_all(file).expect("memory takes any write");
        (package.finish().expect("memory takes any write"), &[])
    } else {
        return None;
    };
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    for (name, bytes) in parts {
        fs::write(folder.path().join(name), bytes).expect("it can be written to");
    }
    Some(import_bytes(&source, folder.path().join("fx"), &ImportOptions::default()))
}
