//! A particle system's modules.

use sparkloom_core::model::{
    ColliderKind, Color, Facing, ForceKind, GeometryKind, Range, Rgb, ShapeKind, Trigger, Vector,
};
use sparkloom_formats::{Error, Format};

use super::{HEADER, Prefab, RISING, UPRIGHT, built_in, initial, renderer, system};
use crate::support::{FLARE, Folder, assert_near, imported, particles, reports, with};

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
