//! Giving an emitter a model.

use sparkloom_core::model::GeometryKind;

use crate::driver::{DOTS, User};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

#[test]
fn a_model_is_dropped_or_chosen_and_its_path_follows_the_effect() {
    let mut user = User::editing(DOTS);
    user.write("art/rock.obj", TRIANGLE);
    user.write("art/shard.obj", TRIANGLE);
    user.drop_file("art/rock.obj");
    assert_eq!(user.effect().model_paths(), ["art/rock.obj"]);
    user.will_pick(Some("art/shard.obj"));
    user.click("Look geometry file");
    assert_eq!(user.effect().model_paths(), ["art/shard.obj"]);
    user.will_pick(Some("art/copy.json"));
    user.choose("File", "Save as…");
    assert_eq!(user.effect().model_paths(), ["shard.obj"]);
}

#[test]
fn a_broken_model_is_refused_with_its_cause_and_a_missing_one_is_explained() {
    let mut user = User::editing(DOTS);
    user.write("empty.obj", "v 0 0 0\n");
    user.drop_file("empty.obj");
    assert!(user.sees("the model has no triangles"));
    assert_eq!(user.emitter(0).look.geometry.kind, GeometryKind::Quad);

    let user = User::editing(
        r#"{ "version": 2, "emitters": [{ "emission": { "rate": 9 }, "look": { "geometry": { "type": "model", "file": "gone.glb" } } }] }"#,
    );
    assert!(user.sees("Its model cannot be used") && user.quads() > 0);
}
