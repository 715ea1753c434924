//! Materials, textures and meshes.

use sparkloom_core::model::{Blend, Filter};
use sparkloom_core::{DrawList, Plan, Player};

use super::{HEADER, RISING, built_in, guid, import_in, material, png, project, renderer, with_material};
use crate::support::{dot, encoded, particles};

#[test]
fn the_shader_says_which_of_a_materials_values_count() {
    let drawn = |shader: &str, floats: &str| {
        let own = import_in(&project(&[material(shader, floats), png("")]), &with_material("")).unwrap();
        let particle = particles(&own, 1.0)[0];
        (
            own.effect.emitters[0].look.blend,
            particle.color.map(|channel| (channel * 100.0).round()),
            particle.intensity,
            own.report.is_empty(),
        )
    };
    let (add, premultiplied) = ("{_SrcBlend: 5}, {_DstBlend: 1}", "{_SrcBlend: 1}, {_DstBlend: 10}");
    assert_eq!(drawn(&built_in(203), add), (Blend::Alpha, [100.0, 25.0, 0.0, 50.0], 2.0, true));
    assert_eq!(drawn(&built_in(10720), ""), (Blend::Add, [100.0; 4], 1.0, true));
    assert_eq!(
        drawn(&built_in(211), premultiplied),
        (Blend::Premultiplied, [0.0, 100.0, 0.0, 100.0], 1.0, true)
    );
    assert_eq!(
        drawn(&format!("fileID: 4800000, guid: {}", guid('9')), add),
        (Blend::Add, [100.0, 25.0, 0.0, 25.0], 1.0, false)
    );
}

#[test]
fn an_old_material_repeats_a_key_and_a_meta_changes_its_texture() {
    let entry = |name: &str, value: &str| {
        format!("      data:\n        first:\n          name: {name}\n        second: {value}\n")
    };
    let slots = entry("_BumpMap", "{}")
        + &entry("_MainTex", &format!("{{m_Texture: {{fileID: 2800000, guid: {}}}}}", guid('2')));
    let old = format!(
        "{HEADER}--- !u!21 &2100000\nMaterial:\n  m_Shader: {{{}}}\n  m_SavedProperties:\n    m_TexEnvs:\n{slots}",
        built_in(200)
    );
    let folder = project(&[
        ("m.mat", '1', "", old.into()),
        png("grayScaleToAlpha: 1, textureSettings: {filterMode: 0}"),
    ]);
    let own = import_in(&folder, &with_material("")).unwrap();
    assert_eq!(
        (own.effect.emitters[0].look.filter, &own.images.get("dot.png").unwrap().rgba()[..4]),
        (Filter::Nearest, &[255, 0, 0, 85][..])
    );
    // A particle is square, whatever the shape of its picture.
    assert_eq!(particles(&own, 1.0)[0].size, [1.0; 2]);
}

#[test]
fn cells_are_fractions_of_the_sheet() {
    let folder = project(&[material(&built_in(10721), ""), png("")]);
    let cells = |module: &str| {
        let own = import_in(
            &folder,
            &with_material(&format!("UVModule: {{enabled: 1, tilesX: 4, tilesY: 2, {module}}}")),
        )
        .unwrap();
        let mut player = Player::new(&Plan::new(&own.effect, &own.images).unwrap());
        [0.1, 1.1, 3.9].map(|time| {
            let mut list = DrawList::default();
            player.advance_to(time);
            player.draw(&mut list);
            list.instances()[0].cell / 256
        })
    };
    let playing = format!("frameOverTime: {{minMaxState: 1, scalar: 0.9999, maxCurve: {RISING}}}");
    assert_eq!(cells(&playing), [0, 2, 7]);
    assert_eq!(cells(&format!("{playing}, cycles: 2, startFrame: {{scalar: 0.25}}")), [2, 6, 1]);
    assert_eq!(cells("frameOverTime: {scalar: 0.625}"), [5; 3]);
    assert_eq!(cells(&format!("{playing}, animationType: 1, rowMode: 0, rowIndex: 1")), [0, 1, 3]);
    assert_eq!(cells("timeMode: 2, fps: 3"), [0, 3, 3]);
}

/// A Photoshop file of 2 by 1 pixels, with one see-through layer and a flattened picture that is packed.
fn psd() -> Vec<u8> {
    let header = [
        &b"8BPS\0\x01\0\0\0\0\0\0\0\x04\0\0\0\x01\0\0\0\x02\0\x08\0\x03"[..],
        &[0; 8],
        b"\0\0\0\x06\0\0\0\x02\xff\xff",
    ];
    let rows =
        [&b"\0\x01\0\x02\0\x03\0\x03\0\x03"[..], &[255, 255], &[1, 0, 127], &[1, 10, 255], &[1, 255, 128]];
    [header.concat(), rows.concat()].concat()
}

#[test]
fn a_texture_may_be_a_tga_a_tiff_or_a_flattened_psd() {
    let pixels = |bytes: Vec<u8>| {
        let own = import_in(
            &project(&[material(&built_in(10721), ""), ("dot.x", '2', "", bytes)]),
            &with_material(""),
        )
        .unwrap();
        own.images.get("dot.png").map(|image| image.rgba().to_vec()).ok_or(own.report.to_string())
    };
    for format in [image::ImageFormat::Tga, image::ImageFormat::Tiff] {
        assert_eq!(pixels(encoded(&dot(3), format)).unwrap(), dot(3).rgba());
    }
    // The second pixel is half-clear magenta, which Photoshop has laid over white.
    assert_eq!(pixels(psd()).unwrap(), [255, 0, 10, 255, 255, 0, 255, 128]);
    assert!(pixels(psd()[..50].to_vec()).unwrap_err().contains("\"dot.x\": the file is cut short"));
}

#[test]
fn a_mesh_that_cannot_be_read_has_a_stand_in_of_its_size() {
    let fbx = b"P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\nVertices: *9 {\n a: -1,0,-2,1,0,-2,\n1,0,2\n}".to_vec();
    let prefab =
        renderer(&format!("m_RenderMode: 4, m_Mesh: {{fileID: 4300000, guid: {}}}", guid('3'))).text();
    let own = import_in(&project(&[("card.fbx", '3', "", fbx)]), &prefab).unwrap();
    assert!(own.report.to_string().contains(
        "\"card.fbx\" cannot be read; only OBJ meshes are supported; a quad of its size is used instead"
    ));
    assert_eq!(particles(&own, 1.0)[0].size, [2.0, 4.0]);
    let own = import_in(
        &project(&[("card.obj", '3', "", b"v 0 0 0\nv 3 0 0\nv 0 6 0\nf 1 2 3".to_vec())]),
        &prefab,
    )
    .unwrap();
    assert_eq!((particles(&own, 1.0)[0].size, own.effect.emitters[0].look.pivot), ([3.0, 6.0], [0.0; 2]));
}
