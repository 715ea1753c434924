//! Models from glTF, GLB and OBJ files.
//!
//! Each file in `tests/models` holds one pyramid. Its red base runs from 1 to 5 along x and from -1 to 1 along z,
//! and its azure tip is at (3, 6, 0).

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::Vec3;
use serde_json::{Value, json};
use sparkloom_core::assets::Assets;
use sparkloom_core::geometry::ModelVertex;
use sparkloom_core::{DrawList, Effect, Images, Model, Plan, Pose, World, limits};

use crate::support::*;

const FORMS: [&str; 4] = ["pyramid.obj", "pyramid.gltf", "pyramid.glb", "pyramid-external.gltf"];
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(sample(name)).unwrap()
}

fn gltf(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut json = serde_json::from_slice(&bytes("pyramid.gltf")).unwrap();
    change(&mut json);
    json.to_string().into_bytes()
}

/// One particle, 40 wide, that is drawn as a model.
fn debris(file: &str) -> Effect {
    effect(&format!(
        r#""emitters": [{{ {ONE}, "life": 100, "speed": 0, "size": 40,
           "look": {{ "geometry": {{ "type": "model", "file": "{file}", "back_faces": false }} }} }}]"#
    ))
}

/// By the divergence theorem. It is positive if the faces look outward.
fn volume(model: &Model) -> f32 {
    let corners = |face: &[u32; 3]| face.map(|at| Vec3::from(model.vertices()[at as usize].position));
    model.indices().as_chunks().0.iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// The positions of the vertices that are not red.
fn tips(model: &Model) -> Vec<[f32; 3]> {
    let mut tips: Vec<_> = model.vertices().iter().filter(|v| v.color[0] == 0).map(|v| v.position).collect();
    tips.dedup();
    tips
}

#[test]
fn every_form_gives_the_pyramid_centred_with_its_colours_and_outward_normals() {
    for name in FORMS {
        let model = Model::load(&sample(name)).unwrap();
        assert_eq!((model.triangle_count(), tips(&model)), (6, vec![[0.0, 0.5, 0.0]]), "{name}");
        near(volume(&model), 0.5 / 3.0, 1e-6);
        for vertex in model.vertices() {
            let position = Vec3::from(vertex.position);
            let is_tip = position.y > 0.0;
            assert!(is_tip || position.abs() == Vec3::new(0.5, 0.5, 0.25), "{name}: {position}");
            // glTF holds that green as 0.2159 of the light.
            assert_eq!(vertex.color, if is_tip { [0, 128, 255, 255] } else { [255, 0, 0, 255] }, "{name}");
            assert!(position.dot(vertex.normal.into()) > 0.0, "{name}");
        }
    }
}

#[test]
fn a_model_is_as_wide_as_its_particle_and_keeps_its_proportions() {
    let effect = debris("pyramid.glb");
    let (images, problems) = Images::load(&effect, &sample(""));
    assert_eq!(problems, []);
    let triangles = front_triangles(&played(&Plan::new(&effect, &images).unwrap(), 0.1));
    near_all(&extent(&triangles), &[-20.0, -30.0, 20.0, 30.0], 0.01);
    near(area(&triangles), 40.0 * 60.0 / 2.0, 0.1);
}

#[test]
fn nodes_place_their_meshes_from_the_inside_out() {
    let placed = |nodes: Value| Model::decode(&gltf(|json| json["nodes"] = nodes)).unwrap();
    // Upside down in a mirror, and then a right angle anticlockwise: the tip points right.
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let turned = placed(
        json!([{ "rotation": [0, 0, half, half], "children": [1] }, { "mesh": 0, "scale": [1, -1, 1] }]),
    );
    near_all(&tips(&turned)[0], &[0.5, 0.0, 0.0], 1e-5);
    near(volume(&turned), 2.0 / 6.0 / 3.0, 1e-5);
    // Side by side, from 1 to 11.
    let pair = placed(json!([{ "mesh": 0, "children": [1] }, { "mesh": 0, "translation": [6, 0, 0] }]));
    near_all(tips(&pair).as_flattened(), &[-0.3, 0.5, 0.0, 0.3, 0.5, 0.0], 1e-5);
}

#[test]
fn a_materials_base_colour_multiplies_the_vertices() {
    let tinted = gltf(|json| {
        json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorFactor": [0.2159, 1, 1, 0.2] } }]);
        json["meshes"][0]["primitives"][0]["material"] = 0.into();
    });
    assert_eq!(Model::decode(&tinted).unwrap().vertices()[0].color, [128, 0, 0, 51]);
}

#[test]
fn text_is_read_however_it_was_saved() {
    for name in ["pyramid.obj", "pyramid.gltf"] {
        let text = String::from_utf8(bytes(name)).unwrap();
        let marked = format!("\u{feff}{text}");
        for saved in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(' ', "\t").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!(Model::decode(&saved), Model::load(&sample(name)), "{name}");
        }
    }
}

#[test]
fn a_gltf_may_write_an_integer_with_a_point() {
    let pointed = gltf(|json| (json["scene"], json["accessors"][2]["count"]) = (0.0.into(), 18.0.into()));
    assert_eq!(Model::decode(&pointed), Model::load(&sample("pyramid.gltf")));
}

#[test]
fn an_obj_may_be_spelled_in_any_way_that_its_format_allows() {
    for text in [
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1",
        "mtllib gone.mtl\nusemtl\nv 0 0 0 # origin\nv 1e0 0 0\nv 0 +1. 0\ns off\ng\nf 1 2 3\nl 1 2\n",
        "v 0 0 0 1\nv 1 0 0 1\nv 0 1 0 1\nf 1 2 3\n",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 \\\r\n3\n",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\n",
    ] {
        assert_eq!(Model::decode(text.as_bytes()), Model::decode(TRIANGLE.as_bytes()), "{text}");
    }
}

#[test]
fn an_objs_v_runs_up_its_texture() {
    let model =
        Model::decode(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0 0\nvt 0 0.75\nf 1/1 2/2 3/3").unwrap();
    let uvs: Vec<_> = model.vertices().iter().map(|vertex| vertex.uv).collect();
    assert_eq!(uvs, [[0.0, 1.0], [1.0, 1.0], [0.0, 0.25]]);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    for (file, cause) in [
        (Vec::new(), "not a glTF, GLB or OBJ file"),
        (b"v 0 0 0\n".to_vec(), "no triangles"),
        (TRIANGLE.replace("2 3", "2 4").into_bytes(), "damaged"),
        (TRIANGLE.replace("v 1", "v nan").into_bytes(), "not a usable number"),
        (b"v 1 1 1\nf 1 1 1".to_vec(), "at one point"),
        (gltf(|json| json["asset"]["version"] = "1.0".into()), "save it as glTF 2.0"),
        (gltf(|json| json["nodes"][0]["children"] = json!([0])), "form a cycle"),
        (gltf(|json| json["accessors"][0]["count"] = 6.into()), "past the end"),
        (gltf(|json| json["accessors"][2]["componentType"] = 5126.into()), "wrong type"),
        (
            gltf(|json| json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "without compression",
        ),
        (bytes("pyramid-external.gltf"), "in another file, pyramid.bin"),
    ] {
        let message = Model::decode(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let glb = bytes("pyramid.glb");
    assert!((0..glb.len()).all(|length| Model::decode(&glb[..length]).is_err()));
}

#[test]
fn a_file_with_any_one_byte_changed_is_refused_or_gives_a_sound_model() {
    for name in FORMS {
        let mut file = bytes(name);
        for at in 0..file.len() {
            for byte in *b"\x00\x7f\xff-0139" {
                let own = std::mem::replace(&mut file[at], byte);
                if let Ok(model) = Model::decode(&file) {
                    let is_finite = |vertex: &ModelVertex| {
                        Vec3::from(vertex.position).is_finite() && Vec3::from(vertex.normal).is_normalized()
                    };
                    let is_there = |&index: &u32| (index as usize) < model.vertices().len();
                    let is_sound =
                        model.vertices().iter().all(is_finite) && model.indices().iter().all(is_there);
                    assert!(is_sound, "{name} with {byte} at {at}");
                }
                file[at] = own;
            }
        }
    }
}

#[test]
fn a_missing_or_broken_model_is_a_warning_and_a_stand_in() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("broken.glb"), &bytes("pyramid.glb")[..99]).unwrap();
    fs::write(folder.path().join("alone.gltf"), bytes("pyramid-external.gltf")).unwrap();
    for (file, cause) in
        [("gone.obj", "no such file"), ("broken.glb", "damaged"), ("alone.gltf", "pyramid.bin")]
    {
        let (path, mut world) = (folder.path().join("debris.json"), World::new());
        debris(file).save(&path).unwrap();
        let id = world.load(&path).unwrap();
        let warnings: Vec<_> = world.reload_problems().iter().map(ToString::to_string).collect();
        let parts = ["emitters[0].look.geometry.file", file, cause, "placeholder"];
        assert!(warnings.len() == 1 && parts.iter().all(|part| warnings[0].contains(part)), "{warnings:?}");
        world.spawn(id, Pose::default());
        assert_eq!(&shown_model(&mut world), &**Model::placeholder());
    }
}

#[test]
fn a_model_past_the_limit_is_refused_before_its_triangles_are_read() {
    let (folder, count) = (tempfile::tempdir().unwrap(), limits::MODEL_TRIANGLES + 1);
    // Reading either one's triangles would end in another error.
    let claim = gltf(|json| json["accessors"][2]["count"] = (3 * count).into());
    let fan = format!("v 0 0 0\nf{}", " x".repeat(count + 2)).into_bytes();
    for (file, bytes) in [("large.gltf", claim), ("large.obj", fan)] {
        fs::write(folder.path().join(file), bytes).unwrap();
        let path = folder.path().join("debris.json");
        debris(file).save(&path).unwrap();
        let message = World::new().load(&path).unwrap_err().to_string();
        assert!(message.contains("look.geometry.file"), "{message}");
        assert!(message.contains("has 1048577 triangles; the limit is 1048576"), "{message}");
    }
}

#[test]
fn no_address_or_absolute_path_in_a_model_is_fetched() {
    let (folder, server) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    server.set_nonblocking(true).unwrap();
    let (path, host) = (folder.path().join("a.gltf"), server.local_addr().unwrap());
    // The right buffer is there, so the model would load if it were read.
    let buffer = sample("pyramid.bin").display().to_string();
    let address = format!("http://{host}/pyramid.bin");
    for uri in
        [&address, &format!("//{host}/a"), &format!("file://{buffer}"), &buffer, &buffer.replace('/', "%2F")]
    {
        fs::write(&path, gltf(|json| json["buffers"][0]["uri"] = uri.as_str().into())).unwrap();
        for problem in [Model::load(&path).unwrap_err(), Model::read_self_contained(&path).unwrap_err()] {
            assert!(problem.message.contains("no address is fetched"), "{uri}: {problem}");
        }
    }
    let textured = gltf(|json| json["images"] = json!([{ "uri": address }]));
    assert_eq!(Model::decode(&textured).unwrap().triangle_count(), 6);
    assert_eq!(
        Model::decode(format!("mtllib {address}\n{TRIANGLE}").as_bytes()).unwrap().triangle_count(),
        1
    );
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_buffer_outside_the_effects_folder_is_noted_as_a_texture_is() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("effects");
    fs::create_dir(&folder).unwrap();
    fs::write(home.path().join("my rock.bin"), bytes("pyramid.bin")).unwrap();
    fs::write(folder.join("a.gltf"), gltf(|json| json["buffers"][0]["uri"] = "../my%20rock.bin".into()))
        .unwrap();
    let assets = Assets::load(&debris("a.gltf"), &folder);
    assert_eq!(assets.images().model("a.gltf").unwrap().triangle_count(), 6);
    let notes = assets.outside_notes();
    assert!(notes.len() == 1 && notes[0].starts_with("a buffer of \"a.gltf\" is outside"), "{notes:?}");
}

/// Updates a world, and gives the model that it then draws.
fn shown_model(world: &mut World) -> Model {
    let mut list = DrawList::default();
    world.update(0.001);
    world.draw(&mut list);
    Model::clone(&list.materials()[0].mesh().unwrap().model)
}

/// The bound only keeps a failure from hanging.
fn update_until(world: &mut World, is_done: impl Fn(&Model) -> bool) {
    let has_come = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_done(&shown_model(world))
    });
    assert!(has_come, "{:?}", world.reload_problems());
}

#[test]
fn a_model_and_its_buffer_are_reloaded_as_they_come_and_change() {
    let folder = tempfile::tempdir().unwrap();
    let [path, model, buffer] =
        ["debris.json", "rock.gltf", "pyramid.bin"].map(|name| folder.path().join(name));
    debris("rock.gltf").save(&path).unwrap();
    let mut world = World::new();
    world.watch().unwrap();
    let id = world.load(&path).unwrap();
    world.spawn(id, Pose::default());

    fs::write(&buffer, bytes("pyramid.bin")).unwrap();
    fs::write(&model, bytes("pyramid-external.gltf")).unwrap();
    update_until(&mut world, |model| model.triangle_count() == 6);
    let mut leaning = bytes("pyramid.bin");
    leaning[48..52].copy_from_slice(&5_f32.to_le_bytes());
    fs::write(&buffer, leaning).unwrap();
    update_until(&mut world, |model| tips(model) == [[0.5, 0.5, 0.0]]);
    fs::write(&model, TRIANGLE).unwrap();
    update_until(&mut world, |model| model.triangle_count() == 1);
}

#[test]
fn obj_files_with_too_many_triangles_together_are_refused_before_any_is_decoded() {
    let folder = tempfile::tempdir().unwrap();
    // One face, which is a fan of a hundred triangles fewer than one model may have.
    let fan = format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1{}\n", " 2 3".repeat(limits::MODEL_TRIANGLES / 2 - 50));
    let emitters: Vec<_> = (0..5)
        .map(|index| {
            std::fs::write(folder.path().join(format!("{index}.obj")), &fan).unwrap();
            format!(r#"{{ "name": "{index}", "shape": {{ "type": "model", "file": "{index}.obj" }} }}"#)
        })
        .collect();
    let (images, problems) =
        Images::load(&effect(&format!(r#""emitters": [{}]"#, emitters.join(","))), folder.path());
    assert!(
        problems[0].message.contains("the models together") && images.model("0.obj").is_none(),
        "{problems:?}"
    );
}
