//! Unity's prefabs and packages. Unity is not run, so each answer is worked out from its documented rules.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use sparkloom_core::model::{
    Blend, ColliderKind, Color, Emitter, Facing, Filter, ForceKind, GeometryKind, Range, Rgb, ShapeKind,
    Trigger, Vector,
};
use sparkloom_core::{DrawList, Plan, Player};
use sparkloom_formats::{Error, Format, Imported};

use crate::support::{
    FLARE, Folder, assert_near, assert_refused, dot, encoded, imported, particles, reports, with,
};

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

#[test]
fn handedness_is_converted_and_a_system_emits_along_its_z() {
    let moving = initial("startSpeed: {scalar: 2}");
    assert_eq!((moving.imported().format, moving.imported().report.is_empty()), (Format::UnityPrefab, true));
    assert_near(moving.place_at(1.0), [0.0, 0.0, -2.0], 1e-3);
    assert_near(Prefab { transform: UPRIGHT, ..moving }.place_at(1.0), [0.0, 2.0, 0.0], 1e-3);
    // A quarter turn round y takes +z to +x. The root's position is not kept.
    let turned =
        "m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}, m_LocalPosition: {x: 5, y: 5, z: 5}";
    assert_near(Prefab { transform: turned, ..moving }.place_at(1.0), [2.0, 0.0, 0.0], 1e-3);
    let shape = "ShapeModule: {enabled: 1, type: 5, m_Scale: {x: 0, y: 0, z: 0}, m_Position: {x: 0, y: 0, z: 3}, m_Rotation: {x: 90, y: 0, z: 0}}";
    assert_near(Prefab { system: shape, ..moving }.place_at(1.0), [0.0, -2.0, -3.0], 1e-3);
}

#[test]
fn the_scaling_mode_says_what_a_scale_multiplies() {
    for (mode, speed_and_size) in [(0, 3.0), (1, 3.0), (2, 1.0)] {
        let own = format!("scalingMode: {mode}, ShapeModule: {{enabled: 1, type: 0, radius: {{value: 2}}}}");
        let transform = "m_LocalScale: {x: 3, y: 3, z: 3}";
        let emitter =
            Prefab { transform, system: &own, initial: "startSpeed: {scalar: 1}", ..Prefab::default() }
                .emitter();
        assert_eq!((emitter.speed.start, emitter.size.start), (speed_and_size.into(), speed_and_size.into()));
        assert!(matches!(emitter.shape.kind, ShapeKind::Sphere(ball) if ball.radius == 6.0));
    }
}

#[test]
fn a_negative_scale_mirrors_emission() {
    let place = |scale: &str, mode: u32, shape: &str| {
        let transform = format!("m_LocalScale: {{{scale}}}");
        let own = format!("scalingMode: {mode}, ShapeModule: {{enabled: 1, {shape}}}");
        Prefab { transform: &transform, system: &own, ..initial("startSpeed: {scalar: 2}") }.place_at(1.0)
    };
    let (jet, narrow_arc) = ("type: 4, radius: 0, angle: 0", "type: 10, radius: 0.001, arc: 0.01");
    for mode in [0, 1] {
        assert_near(place("z: -1", mode, jet), [0.0, 0.0, 2.0], 0.01);
        assert_near(place("x: -1", mode, &format!("{jet}, m_Rotation: {{y: 90}}")), [-2.0, 0.0, 0.0], 0.01);
        assert_near(place("x: 1", mode, &format!("{jet}, m_Scale: {{z: -1}}")), [0.0, 0.0, 2.0], 0.01);
        for (scale, x) in [("x: 1", 2.0), ("x: -1", -2.0), ("y: -1", 2.0), ("x: -1, y: -1", -2.0)] {
            assert_near(place(scale, mode, narrow_arc), [x, 0.0, 0.0], 0.01);
        }
    }
}

#[test]
fn a_mesh_keeps_its_depth() {
    let cube = format!("m_RenderMode: 4, m_Mesh: {{{}}}", built_in(10202));
    let own = Prefab { initial: "size3D: 1, startSizeZ: {scalar: 8}", ..renderer(&cube) }.imported();
    let GeometryKind::Model(model) = &own.effect.emitters[0].look.geometry.kind else { panic!("no model") };
    assert_near(own.images.model(&model.file).unwrap().proportions(), [1.0, 4.0], 0.01);
}

#[test]
fn a_system_that_waits_for_a_script_is_switched_off_and_a_name_may_have_an_emoji() {
    let idle = system("EmissionModule: {enabled: 0}").text().replace(HEADER, "");
    let idle = idle.replace('&', "&9").replace("{fileID: 1}", "{fileID: 91}");
    let own = imported(system("").text() + &with(&idle, "One", r#""\uD7B0 \uD83D\uDD25""#));
    let emitters: Vec<_> = own.effect.emitters.iter().map(|own| (own.name.as_str(), own.enabled)).collect();
    assert_eq!(emitters, [("One", true), ("\u{D7B0} 🔥", false)]);
    assert!(reports(&own.report, "EmissionModule"));
}

#[test]
fn shapes_lie_as_they_do_in_unity() {
    let births = |shape: &str| {
        let own = format!(
            "ShapeModule: {{enabled: 1, {shape}}}, EmissionModule: {{enabled: 1, m_Bursts: [{{countCurve: {{scalar: 2000}}}}]}}"
        );
        let places = particles(
            &Prefab { system: &own, initial: "maxNumParticles: 9999", ..Prefab::default() }.imported(),
            0.1,
        );
        let end = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| places.iter().map(|own| own.position[axis]).reduce(pick).unwrap())
        };
        [end(f32::min), end(f32::max)]
    };
    for (shape, low, high) in [
        ("type: 5, m_Scale: {x: 2, y: 4, z: 6}", [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]),
        ("type: 5, boxX: 2, boxY: 4, boxZ: 6", [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]),
        ("type: 3, radius: 2", [-2.0, -2.0, -2.0], [2.0, 2.0, 0.0]),
        (
            "type: 10, radius: {value: 2}, arc: {value: 90}, radiusThickness: 0",
            [0.0, 0.0, 0.0],
            [2.0, 2.0, 0.0],
        ),
        ("type: 12, radius: {value: 2}", [-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]),
        ("type: 8, radius: {value: 1}, angle: 0, length: 3", [-1.0, -1.0, -3.0], [1.0, 1.0, 0.0]),
    ] {
        let [least, most] = births(shape);
        assert_near(least, low, 0.06);
        assert_near(most, high, 0.06);
    }
}

#[test]
fn forces_and_velocities_are_in_the_systems_axes_or_the_worlds() {
    let place = |module: &str| Prefab { transform: UPRIGHT, ..system(module) }.place_at(1.0);
    assert_near(initial("gravityModifier: {scalar: 2}").place_at(1.0), [0.0, -9.81, 0.0], 1e-2);
    assert_near(place("VelocityModule: {enabled: 1, z: {scalar: 3}}"), [0.0, 3.0, 0.0], 1e-3);
    assert_near(
        place("VelocityModule: {enabled: 1, z: {scalar: 3}, inWorldSpace: 1, speedModifier: {scalar: 2}}"),
        [0.0, 0.0, -6.0],
        1e-3,
    );
    assert_near(place("VelocityModule: {enabled: 0, z: {scalar: 3}}"), [0.0; 3], 0.0);
    assert_near(place("ForceModule: {enabled: 1, x: {scalar: 4}}"), [2.0, 0.0, 0.0], 1e-2);
    // A force of 24 t / 4 covers t³.
    assert_near(
        place(&format!("ForceModule: {{enabled: 1, x: {{minMaxState: 1, scalar: 24, maxCurve: {RISING}}}}}")),
        [1.0, 0.0, 0.0],
        0.15,
    );
    // Seen from above, a positive turn round y is clockwise: from +x toward Unity's -z.
    let orbit = "ShapeModule: {enabled: 1, type: 11, radius: 1, arc: 0}, VelocityModule: {enabled: 1, orbitalY: {scalar: 1.5707964}}";
    assert_near(system(orbit).place_at(1.0), [0.0, 0.0, 1.0], 1e-2);
    let limited = system("ClampVelocityModule: {enabled: 1, magnitude: {scalar: 0}, dampen: 0.1}").emitter();
    assert_near([limited.drag.start.from as f32], [-30.0 * 0.9_f64.ln()], 1e-3);
}

#[test]
fn emission_is_read_in_its_new_form_and_its_old() {
    let counts = |own: &str| {
        let own = Prefab {
            system: own,
            initial: "startLifetime: {scalar: 60}, maxNumParticles: 50",
            ..Prefab::default()
        }
        .imported();
        [0.45, 1.05, 9.05].map(|time| particles(&own, time).len())
    };
    let repeats = "EmissionModule: {enabled: 1, m_Bursts: [{time: 0.2, countCurve: {scalar: 2}, cycleCount: 3, repeatInterval: 0.5}]}";
    assert_eq!(counts(repeats), [2, 4, 6]);
    assert_eq!(counts(&format!("{repeats}, simulationSpeed: 2, startDelay: 1")), [0, 4, 6]);
    let old = "EmissionModule: {enabled: 1, rate: {scalar: 10}, m_BurstCount: 1, cnt0: 3, time0: 1, cnt1: 30}, lengthInSec: 2";
    assert_eq!(counts(old), [4, 13, 23]);
    assert_eq!(counts(&format!("{old}, looping: 1, prewarm: 1")), [27, 36, 50]);
}

#[test]
fn a_number_is_a_constant_a_curve_or_between_two() {
    let size = |curve: &str| {
        system(&format!("SizeModule: {{enabled: 1, curve: {{scalar: 2, {curve}}}}}")).emitter().size.at(0.5)
    };
    let level = |value: f64| format!("{{m_Curve: [{{time: 0, value: {value}}}]}}");
    assert_eq!(size(&format!("minMaxState: 1, maxCurve: {RISING}")), Range::fixed(1.0));
    assert_eq!(
        size("minMaxState: 1, maxCurve: {m_Curve: [{time: 0, value: 0, outSlope: 4}, {time: 1, value: 0}]}"),
        Range::fixed(1.0)
    );
    assert_eq!(
        size(
            "minMaxState: 1, maxCurve: {m_Curve: [{time: 0, value: 3, outSlope: Infinity}, {time: 1, value: 0}]}"
        ),
        Range::fixed(6.0)
    );
    assert_eq!(
        size(&format!("minMaxState: 2, minCurve: {RISING}, maxCurve: {}", level(2.0))),
        Range::new(1.0, 4.0)
    );
    assert_eq!(size("minMaxState: 3, minScalar: 1"), Range::new(1.0, 2.0));
    assert_eq!(
        size(&format!("minMaxState: 3, minCurve: {}, maxCurve: {}", level(0.25), level(0.75))),
        Range::new(0.5, 1.5)
    );
    // In the main module a curve runs over the duration, and not over a life.
    let own = format!("startSize: {{minMaxState: 1, scalar: 10, maxCurve: {RISING}}}");
    let late = "lengthInSec: 2, simulationSpeed: 2, EmissionModule: {enabled: 1, m_Bursts: [{time: 1, countCurve: {scalar: 1}}]}";
    assert_near(particles(&Prefab { system: late, ..initial(&own) }.imported(), 2.0)[0].size, [5.0; 2], 0.1);
}

#[test]
fn a_gradient_has_separate_keys_for_colour_and_alpha() {
    let keys = "key0: {r: 1, g: 0, b: 0, a: 1}, key1: {r: 0, g: 0, b: 1, a: 0}, key2: {r: 0, g: 1, b: 0, a: 1}, ctime1: 65535, ctime2: 100, \
        atime0: 32768, atime1: 65535, m_NumColorKeys: 2, m_NumAlphaKeys: 2";
    let fading =
        format!("ColorModule: {{enabled: 1, gradient: {{minMaxState: 1, maxGradient: {{{keys}}}}}}}");
    assert_near(particles(&system(&fading).imported(), 3.0)[0].color, [0.25, 0.0, 0.75, 0.5], 0.01);
    let first = |own: &str| initial(&format!("startColor: {{{own}}}")).emitter().color.keys.remove(0).1;
    assert_eq!(first("maxColor: {serializedVersion: 2, rgba: 4278223103}"), Color::Solid(Rgb([255, 128, 0])));
    let steps = with(keys, "ctime1", "m_Mode: 1, ctime0: 32768, ctime1");
    assert_eq!(
        first(&format!("minMaxState: 4, maxGradient: {{{steps}}}")),
        Color::Pick(vec![Rgb([255, 0, 0]), Rgb([0, 0, 255])])
    );
}

#[test]
fn angles_are_radians_and_clockwise() {
    let own = Prefab {
        system: "RotationModule: {enabled: 1, curve: {scalar: 3.1415927}}",
        ..initial("startRotation: {scalar: 1.5707964}")
    }
    .emitter();
    assert_eq!((own.rotation.start, own.spin), ((-90.0).into(), (-180.0).into()));
    let speeding = system(&format!(
        "RotationModule: {{enabled: 1, curve: {{minMaxState: 1, scalar: 1, maxCurve: {RISING}}}}}"
    ))
    .emitter();
    assert_near([speeding.rotation.mean_at(1.0) as f32], [-2.0_f64.to_degrees()], 0.5);
}

#[test]
fn each_mode_of_the_renderer_has_its_facing() {
    let flat = renderer("m_RenderMode: 2").imported();
    let (ground, upright) = (&flat.effect.emitters[0].look, renderer("m_RenderMode: 3").emitter().look);
    // The emitter's group is tipped forward by a quarter turn, so its +z is up.
    assert_eq!(
        (ground.facing, ground.axis, upright.facing),
        (Facing::Flat, Vector::new(0.0, 0.0, 1.0), Facing::Axis)
    );
    let stretched = renderer("m_RenderMode: 1, m_LengthScale: 5").imported();
    assert_eq!(
        (stretched.effect.emitters[0].look.facing, particles(&stretched, 1.0)[0].size),
        (Facing::Velocity, [5.0, 1.0])
    );
    let mesh = |id: u32| {
        renderer(&format!(
            "m_RenderMode: 4, m_Mesh: {{fileID: {id}, guid: 0000000000000000e000000000000000}}"
        ))
        .emitter()
    };
    assert!(
        matches!(mesh(10202).look.geometry.kind, GeometryKind::Model(_))
            && matches!(mesh(10207).look.geometry.kind, GeometryKind::Sphere(_))
    );
    assert_eq!(mesh(10209).size.start, 10.0.into());
    assert!(matches!(
        Folder::new().try_import(renderer("m_Enabled: 0").text()),
        Err(Error::NoParticles { .. })
    ));
}

#[test]
fn sub_emitters_trails_noise_and_collisions_come_along() {
    let own = imported(FLARE);
    let (effect, flare) = (&own.effect, &own.effect.emitters[0]);
    let link = &flare.children[0];
    assert_eq!(
        (link.on, link.chance, link.inherit_color, &link.group),
        (Trigger::Death, 0.5, true, &effect.emitters[1].group)
    );
    let embers = |time: f64| particles(&own, time).iter().filter(|particle| particle.emitter == 1).count();
    assert!(embers(0.45) == 0 && embers(0.8) > 0 && embers(0.8) % 3 == 0);
    assert_eq!((flare.trail.as_ref().unwrap().length, flare.follow), (0.15, false));
    assert!(
        matches!(&effect.forces[0].kind, ForceKind::Turbulence(own) if (own.strength, own.size) == (0.3, 0.5))
    );
    assert!(matches!(effect.colliders[0].kind, ColliderKind::Plane(_)) && effect.colliders[0].bounce == 0.4);
    assert!(reports(&own.report, "CollisionModule") && reports(&own.report, "NoiseModule"));
    assert_eq!(effect.check().unwrap(), vec![]);
    assert!(imported(with(FLARE, "serializedVersion: 7", "serializedVersion: 4")).effect.emitters[0].follow);
}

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
