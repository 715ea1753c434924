//! Nested prefabs, packages, and files that cannot be read.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use sparkloom_formats::{Format, Imported};

use super::{
    Asset, HEADER, Prefab, built_in, guid, import_in, material, meta, png, project, system, with_material,
};
use crate::support::{FLARE, Folder, assert_refused, particles, reports, with};

/// An instance of the prefab with a GUID of these digits, under a transform of this file.
fn instance(id: u32, source: char, parent: u32, changes: &[(u32, &str, &str)]) -> String {
    let change = |&(target, path, value): &(u32, &str, &str)| {
        format!(
            "{{target: {{fileID: {target}, guid: {}}}, propertyPath: '{path}', value: {value}, objectReference: {{fileID: 0}}}}",
            guid(source)
        )
    };
    let changes = changes.iter().map(change).collect::<Vec<_>>().join(", ");
    format!(
        "--- !u!1001 &{id}\nPrefabInstance: {{m_Modification: {{m_TransformParent: {{fileID: {parent}}}, m_Modifications: [{changes}]}}, \
         m_SourcePrefab: {{fileID: 100100000, guid: {}}}}}\n",
        guid(source)
    )
}

#[test]
fn nested_prefabs_and_variants_apply_their_changes_innermost_first() {
    let count = "EmissionModule.m_Bursts.Array.data[0].countCurve.scalar";
    let variant = HEADER.to_owned()
        + &instance(64, '4', 0, &[(3, "InitialModule.startSize.scalar", "5"), (3, count, "2")]);
    let folder = project(&[
        ("base.prefab", '4', "", Prefab::default().text().into()),
        ("variant.prefab", '5', "", variant.clone().into()),
    ]);
    let sizes = |own: &Imported| {
        particles(own, 1.5).iter().map(|own| (own.size[0], own.position[2])).collect::<Vec<_>>()
    };
    assert_eq!(sizes(&import_in(&folder, &variant).unwrap()), [(5.0, 0.0); 2]);
    // In the variant, the system's id is the instance's XOR its own.
    let second = [
        (64 ^ 3, "EmissionModule.m_Bursts.Array.size", "2"),
        (64 ^ 3, "EmissionModule.m_BurstCount", "2"),
        (64 ^ 3, count, "1"),
    ];
    let outer = format!(
        "{HEADER}--- !u!1 &1\nGameObject: {{m_Name: Root}}\n--- !u!4 &2\nTransform: {{m_GameObject: {{fileID: 1}}}}\n{}{}{}",
        instance(256, '5', 2, &[&second[..], &[(64 ^ 2, "m_LocalPosition.z", "4")]].concat()),
        instance(512, '4', 2, &[(1, "m_IsActive", "0")]),
        instance(768, '9', 2, &[]),
    );
    let own = import_in(&folder, &outer).unwrap();
    assert_eq!(
        (sizes(&own), own.effect.emitters.len(), reports(&own.report, "m_SourcePrefab")),
        (vec![(5.0, -4.0); 3], 2, true)
    );
}

#[test]
fn nesting_has_limits() {
    let holding = |inner: char, count: u32| {
        HEADER.to_owned() + &(1..=count).map(|id| instance(id << 8, inner, 0, &[])).collect::<String>()
    };
    let refusal =
        |assets: &[Asset<'_>]| import_in(&project(assets), &holding('1', 1)).unwrap_err().to_string();
    assert!(refusal(&[("a.prefab", '1', "", holding('1', 1).into())]).contains("nested in a cycle"));
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"].map(|name| format!("{name}.prefab"));
    let levels: Vec<_> = names
        .iter()
        .zip('1'..)
        .zip('2'..)
        .map(|((name, own), inner)| (name.as_str(), own, "", holding(inner, 20).into()))
        .collect();
    assert!(refusal(&levels).contains("more than the limit of 4000000 values"));
    assert_refused(system(&format!("a: {}", "[".repeat(100))).text(), "nested deeper than the limit");
}

#[test]
fn a_guid_outside_the_project_is_not_followed() {
    let (folder, outside) = (project(&[]), material(&built_in(200), ""));
    folder.write("m.mat", &outside.3);
    folder.write("m.mat.meta", meta(&outside));
    assert!(
        import_in(&folder, &with_material(""))
            .unwrap()
            .report
            .to_string()
            .contains("is not in the project; a soft dot is used instead")
    );
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn package(assets: &[Asset<'_>]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for asset in assets {
        let pathname = format!("{}\n00", asset.0);
        for (part, bytes) in [
            ("asset", &asset.3[..]),
            ("asset.meta", meta(asset).as_bytes()),
            ("pathname", pathname.as_bytes()),
        ] {
            let mut header = tar::Header::new_ustar();
            header.set_size(bytes.len() as u64);
            archive.append_data(&mut header, format!("./{}/{part}", guid(asset.1)), bytes).unwrap();
        }
    }
    gzip(&archive.into_inner().unwrap())
}

#[test]
fn a_package_gives_each_prefab_that_has_particles_and_its_names_never_become_paths() {
    let prefab = |name: &'static str, digit: char, text: String| (name, digit, "", text.into_bytes());
    let bytes = package(&[
        material(&built_in(10720), ""),
        ("../../evil.png", '2', "", png("").3),
        prefab("Assets/Fire.prefab", '4', with_material("")),
        prefab("/etc/../Smoke.prefab", '5', Prefab::default().text()),
        prefab("Assets/Crate.prefab", '6', format!("{HEADER}--- !u!1 &1\nGameObject: {{}}\n")),
        prefab("Assets/Old.prefab", '7', "\0\0binary".to_owned()),
    ]);
    let folder = Folder::new();
    let effects = folder.try_import(bytes).unwrap();
    let names: Vec<_> =
        effects.iter().map(|own| (own.effect.name.as_str(), own.effect.image_paths(), own.format)).collect();
    assert_eq!(
        names,
        [
            ("Smoke", vec![], Format::UnityPackage),
            ("Fire", vec!["evil.png".to_owned()], Format::UnityPackage)
        ]
    );
    assert!(
        effects[0].notes[0].contains("\"Old\" is left out") && effects[0].notes[0].contains("Force Text")
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_file_that_cannot_be_read_says_what_to_do() {
    let mut header = tar::Header::new_ustar();
    header.set_path(format!("{}/asset", guid('1'))).unwrap();
    header.set_size(5 << 30);
    header.set_cksum();
    assert_refused(gzip(header.as_bytes()), "unpacks to more than the limit of 1024 MB");
    let whole = package(&[("a.prefab", '1', "", FLARE.into())]);
    assert_refused(&whole[..whole.len() / 2], "the package is damaged");
    assert_refused(
        b"\0\0\x96\xe5\0\0\xab\x3c\0\0\0\x0f\0\0\x97\0\0\0\0\x005.3.5f1\0",
        "set Asset Serialization to Force Text",
    );
    assert_refused(material("", "").3, "import the prefab that uses it");
    assert_refused(with(FLARE, "  looping: 1\n", "  looping: [1\n"), "line 23: ");
}
