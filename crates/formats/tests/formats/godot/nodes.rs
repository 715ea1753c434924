//! Particle nodes, and the nodes around them.

use sparkloom_core::model::{
    Blend, ColliderKind, Color, Filter, GeometryKind, Playback, Range, Rgb, Space, Trigger,
};
use sparkloom_core::{Effect, Images, Plan};
use sparkloom_formats::{Error, Format, Imported};

use super::{CURVE, counts, fixture, node, old_node, scene, with_resource};
use crate::support::{Folder, assert_near, assert_refused, dot, imported, particles, reports, with};

#[test]
fn each_slot_is_reborn_once_a_lifetime_and_the_first_at_once() {
    let stream = imported(node("amount = 4; lifetime = 2.0"));
    assert_eq!((stream.format, stream.report.is_empty()), (Format::Godot, true));
    assert_eq!(counts(&stream, [0.1, 0.6, 1.6, 7.7]), [1, 2, 4, 4]);
    let half_explosive =
        imported(node("amount = 4; lifetime = 2.0; explosiveness = 0.5; one_shot = true; emitting = false"));
    assert_eq!(counts(&half_explosive, [0.1, 0.8, 2.1, 2.8]), [1, 4, 3, 0]);
    assert_eq!(counts(&imported(node("amount = 500; explosiveness = 1.0")), [0.01, 3.5]), [500, 500]);
    assert_eq!(counts(&imported(node("amount = 500; explosiveness = 0.5")), [0.75, 20.75]), [500, 500]);
    assert_eq!(counts(&imported(node("amount = 10; preprocess = 0.55")), [0.0]), [6]);
    assert_eq!(counts(&imported(node("amount = 10; preprocess = 0.55; speed_scale = 0.25")), [0.0]), [6]);
    assert_eq!(
        counts(&imported(node("amount = 10; speed_scale = 2.0; one_shot = true")), [0.22, 0.97]),
        [5, 0]
    );
}

#[test]
fn y_is_flipped_and_accelerations_act_along_the_velocity() {
    let speed = "amount = 1; lifetime = 4.0; initial_velocity_min = 100.0; initial_velocity_max = 100.0";
    let place = |more: &str| particles(&imported(node(&format!("{speed}; {more}"))), 1.0)[0].position;
    assert_near(place("direction = Vector2(0, -3)"), [0.0, 100.0, 0.0], 0.1);
    assert_near(place("gravity = Vector2(0, 40)"), [100.0, -20.0, 0.0], 0.1);
    assert_near(
        place("linear_accel_min = 60.0; linear_accel_max = 60.0; damping_min = 20.0; damping_max = 20.0"),
        [120.0, 0.0, 0.0],
        0.1,
    );
    assert_near(
        place("orbit_velocity_min = 0.0; rotation = 1.5707964; scale = Vector2(2, 2)"),
        [0.0, -200.0, 0.0],
        0.1,
    );
    // Only a local node turns and scales the gravity.
    assert_near(
        place("gravity = Vector2(0, 40); rotation = 3.1415927; scale = Vector2(2, 2)"),
        [-200.0, -20.0, 0.0],
        0.1,
    );
    assert_near(
        place("gravity = Vector2(0, 40); rotation = 3.1415927; scale = Vector2(2, 2); local_coords = true"),
        [-200.0, 40.0, 0.0],
        0.1,
    );
}

#[test]
fn a_curve_multiplies_in_godot_4_and_is_added_in_godot_3() {
    let new = with_resource(
        &node(r#"radial_accel_min = 10.0; radial_accel_max = 20.0; radial_accel_curve = SubResource("c")"#),
        CURVE,
    );
    assert_eq!(imported(new).effect.emitters[0].radial.at(0.25), Range::new(3.125, 6.25));
    let old = with_resource(
        &old_node(r#"radial_accel = 10.0; radial_accel_random = 0.5; radial_accel_curve = SubResource("c")"#),
        CURVE,
    );
    assert_eq!(imported(old).effect.emitters[0].radial.at(1.0), Range::new(6.0, 12.0));
    let old = imported(old_node(
        "scale_amount = 5.0; scale_amount_random = 0.5; angular_velocity = 90.0; angular_velocity_random = 1.0",
    ));
    let emitter = &old.effect.emitters[0];
    assert_eq!(
        (emitter.size.start, emitter.spin, emitter.follow),
        (Range::new(3.0, 5.0), Range::new(-90.0, 90.0), true)
    );
    assert_eq!(imported(node("scale_amount_min = 0.5")).effect.emitters[0].size.start, Range::new(0.5, 1.0));
}

#[test]
fn a_gradient_runs_from_black_to_white_unless_it_says_otherwise_and_ancestors_tint_it() {
    let text = scene(
        r#"[sub_resource type="Gradient" id="g"] [node name="Root" type="Node2D"]; modulate = Color(1, 0.5, 1, 0.5)
        [node name="P" type="CPUParticles2D" parent="."]; amount = 1; color_ramp = SubResource("g"); self_modulate = Color(1, 1, 0, 1)"#,
    );
    assert_near(particles(&imported(text), 0.5)[0].color, [0.5, 0.25, 0.0, 0.5], 0.01);
    let steps = r#"[sub_resource type="Gradient" id="g"]; interpolation_mode = 1; offsets = PackedFloat32Array(0.5, 0); colors = PackedColorArray(0, 0, 1, 1, 1, 0, 0, 1)"#;
    let picked = imported(with_resource(&node(r#"color_initial_ramp = SubResource("g")"#), steps));
    assert_eq!(
        picked.effect.emitters[0].color.keys[0].1,
        Color::Pick(vec![Rgb([255, 0, 0]), Rgb([0, 0, 255])])
    );
}

#[test]
fn a_texture_gives_the_size_and_a_material_the_blend_and_the_cells() {
    let resources = r#"[ext_resource type="Texture2D" path="res://dot.png" id="t"]
        [sub_resource type="CanvasItemMaterial" id="m"]; blend_mode = 1; particles_animation = true; particles_anim_h_frames = 2"#;
    let text = with_resource(
        &node(
            r#"material = SubResource("m"); texture = ExtResource("t"); texture_filter = 1; anim_offset_max = 1.0"#,
        ),
        resources,
    );
    let own = imported(&text);
    let (look, book) = (&own.effect.emitters[0].look, own.effect.emitters[0].look.flipbook.clone().unwrap());
    assert_eq!(
        (look.blend, look.filter, book.columns, book.play),
        (Blend::Add, Filter::Nearest, 2, Playback::Random)
    );
    assert_eq!((particles(&own, 0.1)[0].size, &**own.images.get("dot.png").unwrap()), ([4.0, 4.0], &dot(0)));
    let atlas =
        r#"[sub_resource type="AtlasTexture" id="a"]; atlas = ExtResource("t"); region = Rect2(2, 1, 3, 2)"#;
    let cut = imported(with_resource(
        &with(&text, r#"texture = ExtResource("t")"#, r#"texture = SubResource("a")"#),
        atlas,
    ));
    assert_eq!(cut.images.get("dot.png").unwrap().rgba()[..4], dot(0).rgba()[40..44]);
}

#[test]
fn an_animation_gives_delays_and_keys() {
    let own = fixture("godot4/animated.tscn");
    assert_eq!(counts(&own, [0.29, 2.25]), [0, 0]);
    assert_eq!(
        Plan::new(&own.effect, &own.images).unwrap().length().map(|length| (length * 10.0).round()),
        Some(22.0)
    );
    let arm = &own.effect.groups[0];
    let at =
        |path: &str| arm.animate.field(path).unwrap().at(1.0).unwrap().numbers().map(|number| number as f32);
    // Its ease leaves a quarter of the way for the second half. It turns clockwise, and on past a half turn.
    assert_near(at("position"), [150.0, 75.0, 0.0], 1.0);
    assert_near(at("rotation"), [-2.0_f64.to_degrees(), 0.0, 0.0], 0.5);
    assert_eq!((arm.name.as_str(), own.report.is_empty()), ("Arm", true));
}

#[test]
fn a_looping_animation_fires_a_one_shot_again() {
    let text = scene(
        r#"[sub_resource type="Animation" id="a"]; length = 3.0; loop_mode = 1; tracks/0/type = "method"; tracks/0/path = NodePath("P")
        tracks/0/keys = { "times": PackedFloat32Array(1), "values": [{ "args": [], "method": &"restart" }] }
        [sub_resource type="AnimationLibrary" id="l"]; _data = { &"fire": SubResource("a") } [node name="Root" type="Node2D"]
        [node name="P" type="CPUParticles2D" parent="."]; emitting = false; one_shot = true; explosiveness = 1.0
        [node name="Player" type="AnimationPlayer" parent="."]; libraries/ = SubResource("l"); speed_scale = 0.5"#,
    );
    assert_eq!(counts(&imported(text), [1.9, 2.1, 3.1, 8.1]), [0, 8, 0, 8]);
}

/// A hidden one-shot node `P` beside a shown one, and two players, `A` and `B`. Each has one animation, `a`, of these tracks.
fn animated(players: [&[(&str, &str, &str)]; 2]) -> Imported {
    let mut lines = Vec::new();
    for (player, tracks) in ["A", "B"].into_iter().zip(players) {
        lines.push(format!(r#"[sub_resource type="Animation" id="{player}"]; "#));
        for (index, (kind, path, keys)) in tracks.iter().enumerate() {
            lines.push(format!(
                r#"tracks/{index}/type = "{kind}"; tracks/{index}/path = NodePath("{path}"); tracks/{index}/keys = {{ {keys} }}; "#
            ));
        }
    }
    let resources = lines.concat();
    imported(scene(&format!(
        r#"{resources}[node name="Root" type="Node2D"] [node name="Shown" type="CPUParticles2D" parent="."]; amount = 1
        [node name="P" type="CPUParticles2D" parent="."]; visible = false; emitting = false; one_shot = true; explosiveness = 1.0
        [node name="A" type="AnimationPlayer" parent="."]; anims/a = SubResource("A"); autoplay = "a"
        [node name="B" type="AnimationPlayer" parent="."]; anims/a = SubResource("B")"#
    )))
}

#[test]
fn calls_and_keys_are_merged_and_one_player_starts_another() {
    let show =
        ("method", "P", r#""times": PackedFloat32Array(0), "values": [{ "args": [], "method": &"show" }]"#);
    let off = ("value", "P:emitting", r#""times": PackedFloat32Array(0), "values": [false]"#);
    let restart = (
        "method",
        "P",
        r#""times": PackedFloat32Array(0.7), "values": [{ "args": [], "method": &"restart" }]"#,
    );
    assert_eq!(counts(&animated([&[show, off, restart], &[]]), [0.6, 0.8]), [1, 9]);
    assert_eq!(counts(&animated([&[off, restart], &[]]), [0.8]), [1]);
    for start in [
        ("animation", "B", r#""times": PackedFloat32Array(0.5), "clips": PackedStringArray("a")"#),
        ("value", "B:current_animation", r#""times": PackedFloat32Array(0.5), "values": ["a"]"#),
        (
            "method",
            "B",
            r#""times": PackedFloat32Array(0.5), "values": [{ "args": ["a"], "method": &"play" }]"#,
        ),
    ] {
        assert_eq!(counts(&animated([&[start], &[show, restart]]), [1.1, 1.3, 2.3]), [1, 9, 1]);
    }
    let far = ("value", ".:global_position", r#""times": PackedFloat32Array(0), "values": [Vector2(9, 9)]"#);
    assert!(reports(&animated([&[far], &[]]).report, "global_position"));
}

#[test]
fn a_control_has_anchors_and_a_pivot_and_a_plain_node_hands_nothing_down() {
    let first = |controls: &str| {
        let own = imported(scene(&format!(
            r#"[node name="Root" type="Node2D"]; modulate = Color(1, 1, 1, 0.5) [node name="A" parent="." {controls}
            [node name="P" type="CPUParticles2D" parent="A/B"]; amount = 1; gravity = Vector2(0, 0)"#
        )));
        particles(&own, 0.1).remove(0)
    };
    let panel = r#"type="Control"]; offset_left = 20.0; offset_right = 120.0; offset_bottom = 60.0"#;
    let centred = r#"[node name="B" type="Control" parent="A"]; anchor_left = 0.5; anchor_top = 0.5"#;
    assert_near(first(&format!("{panel} {centred}")).position, [70.0, -30.0, 0.0], 0.01);
    let turned = first(&format!("{panel}; rotation = 3.1415927; pivot_offset = Vector2(10, 10) {centred}"));
    assert_near(turned.position, [-10.0, 10.0, 0.0], 0.01);
    let in_window = first(&format!(r#"type="CanvasLayer"] {centred}"#));
    assert_near(in_window.position, [576.0, -324.0, 0.0], 0.01);
    assert_near([turned.color[3], in_window.color[3]], [0.5, 1.0], 0.01);
}

#[test]
fn a_follower_faces_along_its_path_and_so_do_its_quads() {
    let own = imported(scene(
        r#"[sub_resource type="Curve3D" id="c"]; _data = { "points": PackedVector3Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0) }
        [sub_resource type="Animation" id="a"]; tracks/0/type = "value"; tracks/0/path = NodePath("F:progress_ratio")
        tracks/0/keys = { "times": PackedFloat32Array(0, 1), "values": [0.0, 1.0] } [node name="Path" type="Path3D"]; curve = SubResource("c")
        [node name="F" type="PathFollow3D" parent="."] [node name="A" type="AnimationPlayer" parent="."]; anims/a = SubResource("a"); autoplay = "a"
        [node name="P" type="CPUParticles3D" parent="F"]; gravity = Vector3(0, 0, 0); spread = 0.0; initial_velocity_min = 1.0"#,
    ));
    assert_near(particles(&own, 0.01)[0].velocity, [0.0, 0.0, -1.0], 0.01);
    let turns: Vec<_> = own.effect.groups.iter().map(|group| (group.animate.is_empty(), group.yaw)).collect();
    assert_eq!(turns, [(false, 0.0), (true, 90.0)]);
}

#[test]
fn a_gradient_mixes_in_its_own_colour_space() {
    for (space, middle) in [(0, [0.5, 0.5, 0.0]), (1, [0.735, 0.735, 0.0]), (2, [0.816, 0.659, 0.0])] {
        let gradient = format!(
            r#"[sub_resource type="Gradient" id="g"]; interpolation_color_space = {space}; colors = PackedColorArray(1, 0, 0, 1, 0, 1, 0, 1)"#
        );
        let own = imported(with_resource(&node(r#"amount = 1; color_ramp = SubResource("g")"#), &gradient));
        let [r, g, b, _] = particles(&own, 0.5)[0].color;
        assert_near([r, g, b], middle, 0.02);
    }
}

#[test]
fn a_solid_keeps_its_depth_its_uvs_and_each_of_its_passes() {
    let own = imported(scene(
        r#"[sub_resource type="StandardMaterial3D" id="m"]; uv1_scale = Vector3(0.5, 0.25, 1); uv1_offset = Vector3(0.125, 0.5, 0)
        [sub_resource type="SphereMesh" id="s"]; material = SubResource("m")
        [sub_resource type="ParticleProcessMaterial" id="p"]; sub_emitter_mode = 2 [node name="Root" type="Node3D"]
        [node name="P" type="GPUParticles3D" parent="."]; process_material = SubResource("p"); draw_pass_1 = SubResource("s")
        sub_emitter = NodePath("../S"); local_coords = true; scale = Vector3(1, 1, 4); transparency = 0.75
        [node name="S" type="GPUParticles3D" parent="."]; draw_passes = 2; draw_pass_1 = SubResource("s"); draw_pass_2 = SubResource("s")"#,
    ));
    let parent = &own.effect.emitters[0];
    let GeometryKind::Model(model) = &parent.look.geometry.kind else { panic!("it is still a ball") };
    assert_near(own.images.model(&model.file).unwrap().proportions(), [1.0, 2.0], 0.01);
    let offset = parent.look.uv.as_ref().unwrap().offset.as_ref().unwrap();
    assert_eq!([offset.x.start, offset.y.start, parent.alpha.start], [0.875, 0.75, 0.25].map(Range::fixed));
    assert_eq!((parent.children.len(), own.effect.check().unwrap()), (2, vec![]));
}

#[test]
fn an_instanced_scene_takes_its_place_with_its_overrides() {
    let folder = Folder::new();
    folder.write("../project.godot", "config_version=5");
    folder.write("../parts/inner.tscn", scene(r#"[node name="I" type="Node3D"] [node name="P" type="CPUParticles3D" parent="."]; amount = 1; position = Vector3(1, 0, 0); gravity = Vector3(0, 0, 0)"#));
    let own = folder.import(scene(
        r#"[ext_resource type="PackedScene" path="res://parts/inner.tscn" id="1"] [node name="Root" type="Node3D"]; position = Vector3(9, 9, 9)
        [node name="A" parent="." instance=ExtResource("1")]; transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 0, 2, 0)
        [node name="B" parent="." instance=ExtResource("1")] [node name="P" parent="B" index="0"]; visible = false"#,
    ));
    assert_eq!(own.effect.emitters.iter().map(|own| own.enabled).collect::<Vec<_>>(), [true, false]);
    assert_eq!(own.effect.groups_of(&own.effect.emitters[0]).last().unwrap().name, "A");
    assert_near(particles(&own, 0.5)[0].position, [0.0, 2.0, -1.0], 1e-3);
}

#[test]
fn sub_emitters_attractors_and_colliders_are_linked_up() {
    let own = fixture("godot4/splash.tscn");
    let Effect { emitters, forces, colliders, .. } = &own.effect;
    let link = &emitters[0].children[0];
    assert_eq!(
        (link.on, link.emitter.as_str(), link.count, emitters[1].spawns_by_itself()),
        (Trigger::Hit, "Splash", 3.0.into(), false)
    );
    assert!(matches!(colliders[0].kind, ColliderKind::Box(_)) && colliders[0].die);
    assert_eq!([&forces[0].affects, &colliders[0].affects], [&Some(vec!["Drops".to_owned()]); 2]);
}

#[test]
fn slots_that_share_a_path_are_marks_along_it() {
    let own = fixture("godot3/trails.tscn");
    let seen = particles(&own, 2.0).into_iter().filter(|particle| particle.emitter == 1).count();
    assert!((72..=88).contains(&seen) && own.report.is_empty(), "{seen}");
}

#[test]
fn meshes_are_saved_beside_the_effect_whether_primitive_or_binary() {
    let (own, folder) = (fixture("godot4/binary.tscn"), tempfile::tempdir().unwrap());
    assert_eq!((own.effect.emitters[1].emission.delay, own.report.to_string()), (0.5, String::new()));
    for particle in particles(&own, 0.7) {
        assert_near(particle.size, [1.0, 2.0], 0.001);
        assert_near(particle.color, [0.2, 0.8, 0.4, 1.0], 0.01);
    }
    let saved = fixture("godot4/meshes.tscn").save(folder.path().join("fx.json")).unwrap();
    let (images, problems) = Images::load(&saved, folder.path());
    assert_eq!((images.model("fx-box.obj").unwrap().triangle_count(), problems), (12, vec![]));
}

#[test]
fn what_cannot_come_is_reported_and_has_a_stand_in() {
    let own = imported(scene(
        r#"[ext_resource type="Mesh" path="res://rock.fbx" id="1"]
        [sub_resource type="Shader" id="s"]; code = "shader_type spatial;render_mode unshaded, blend_add;"
        [sub_resource type="ShaderMaterial" id="m"]; shader = SubResource("s")
        [sub_resource type="ParticleProcessMaterial" id="p"]; wobble = 3.0 [node name="P" type="GPUParticles3D"]
        material_override = SubResource("m"); process_material = SubResource("p"); draw_pass_1 = ExtResource("1")
        [node name="Lamp" type="OmniLight3D" parent="."]"#,
    ));
    assert!(
        ["material", "draw_pass_1", "OmniLight3D", "wobble"].iter().all(|field| reports(&own.report, field)),
        "{}",
        own.report
    );
    let look = &own.effect.emitters[0].look;
    assert!(
        matches!(look.geometry.kind, GeometryKind::Sphere(_))
            && look.blend == Blend::Add
            && own.effect.glow.is_some()
    );
}

#[test]
fn a_scene_gives_an_effect_for_each_space_or_says_that_it_has_none() {
    let both =
        scene(r#"[node name="A" type="CPUParticles2D"] [node name="B" type="CPUParticles3D" parent="."]"#);
    let spaces: Vec<_> = Folder::new().try_import(both).unwrap().iter().map(|own| own.effect.space).collect();
    assert_eq!(spaces, [Space::Flat, Space::Deep]);
    let error = Folder::new().try_import(scene(r#"[node name="A" type="Sprite2D"]"#)).unwrap_err();
    assert!(
        matches!(error, Error::NoParticles { .. })
            && error.to_string().ends_with("fx.dat: there are no particles in it")
    );
    assert_refused("[gd_resource type=\"Curve\" format=3]\n[resource]", "import the scene that uses it");
    assert_refused(b"RSRC\0\0\0\0\0\0\0\0\x04\0\0\0", "save the scene as .tscn");
}
