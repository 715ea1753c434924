//! Each format's motion, against its engine's own rules worked out here.

use sparkloom_core::model::{Align, Blend, Color, ForceKind, Heading, Range, Rgb, ShapeKind, Track};
use sparkloom_core::transform::flip;
use sparkloom_formats::{Format, Imported};

use crate::support::{
    DESIGNER_JSON, EMITTER_DATA, Folder, LIBGDX, PEX, PIXI, PIXI_FLAT, PLIST, assert_near, assert_refused,
    imported, particles, reports, with,
};

/// The oldest particle's age and place.
fn oldest(imported: &Imported, time: f64) -> (f64, [f32; 2]) {
    let particle = particles(imported, time)[0];
    (particle.age.into(), [particle.position[0], particle.position[1]])
}

/// Particle Designer's gravity mode in its own axes, with the fixtures' accelerations.
fn designer_flight(degrees: f64, gravity: [f64; 2], age: f64, multiplier: f64) -> [f64; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (mut place, mut velocity, step) = ([0.0_f64; 2], [80.5 * cos, 80.5 * sin], age / 10_000.0);
    for _ in 0..10_000 {
        let [x, y] = place.map(|along| along / place[0].hypot(place[1]).max(1e-9));
        let push = [gravity[0] - 20.0 * x - 15.0 * y, gravity[1] - 20.0 * y + 15.0 * x];
        velocity = [0, 1].map(|axis| velocity[axis] + push[axis] * step);
        place = [0, 1].map(|axis| place[axis] + velocity[axis] * step * multiplier);
    }
    place
}

#[test]
fn a_pex_without_the_flag_is_y_down_and_says_so() {
    let mut pex = imported(PEX);
    assert_eq!(pex.format, Format::Pex);
    assert!(pex.guessed_up && reports(&pex.report, "yCoordFlipped") && pex.report.losses().len() == 1);
    let (age, place) = oldest(&pex, 1.5);
    let [x, y] = designer_flight(300.0, [10.0, 30.0], age, 1.0);
    assert_near(place, [x, -y], 1.0);
    assert_near([particles(&pex, 1.5)[0].rotation], [-45.0 * age], 0.1);

    flip(&mut pex.effect);
    assert_near(oldest(&pex, 1.5).1, [x, y], 1.0);
    let flagged = imported(with(PEX, "<duration", "<yCoordFlipped value=\"1\"/><duration"));
    assert!(!flagged.guessed_up && flagged.report.is_empty());
    assert_eq!(flagged.effect, pex.effect);
}

#[test]
fn variances_are_ranges_and_the_rate_is_count_over_life() {
    let emitter = imported(PEX).effect.emitters.remove(0);
    assert_eq!((emitter.emission.rate, emitter.capacity), (Track::fixed(20.0), Some(40)));
    assert_eq!(emitter.size, Track::between(Range::new(25.0, 35.0), Range::new(8.0, 12.0)));
    assert_eq!(emitter.color.keys[0].1, Color::Channels(Rgb([255, 102, 0]), Rgb([255, 153, 0])));
    assert_eq!((emitter.alpha, emitter.look.blend), (Track::between(0.8, 0.0), Blend::Add));
}

#[test]
fn a_plist_is_y_up_with_clockwise_square_sprites() {
    let plist = imported(PLIST);
    assert!(plist.report.is_empty(), "{}", plist.report);
    let (age, place) = oldest(&plist, 1.5);
    assert_near(place, designer_flight(60.0, [10.0, -30.0], age, 1.0), 1.0);
    let (young, old) = (particles(&plist, 0.1)[0], particles(&plist, 1.5)[0]);
    assert_near([old.rotation], [-45.0 * age], 0.1);
    assert_eq!(
        (old.size, old.size[0]),
        (young.size, old.size[1]),
        "a finish size of -1 keeps the birth size"
    );

    let reversed = imported(with(PLIST, "Flipped</key><real>1", "Flipped</key><real>-1"));
    assert_near(oldest(&reversed, 1.5).1, designer_flight(60.0, [10.0, -30.0], age, -1.0), 1.0);
}

#[test]
fn a_binary_plist_reads_as_its_xml_does() {
    let mut binary = Vec::new();
    plist::Value::from_reader_xml(PLIST.as_bytes()).unwrap().to_writer_binary(&mut binary).unwrap();
    assert_eq!(imported(binary).effect, imported(PLIST).effect);
}

#[test]
fn radial_mode_starts_on_the_left_at_the_greater_radius() {
    let plist = imported(with(PLIST, "emitterType</key><real>0", "emitterType</key><real>1"));
    let (age, place) = oldest(&plist, 1.5);
    let (radius, (sin, cos)) = (100.0 - 40.0 * age, (60.0 + 45.0 * age).to_radians().sin_cos());
    assert_near(place, [-radius * cos, -radius * sin], 0.1);
    assert_refused(with(PLIST, "emitterType</key><real>0", "emitterType</key><real>2"), "emitterType is 2");
}

#[test]
fn a_lifespan_of_zero_is_a_burst_or_a_full_pool() {
    let endless = with(
        PLIST,
        "Lifespan</key><real>2",
        "Lifespan</key><real>0</real><key>particleLifespanVariance</key><real>1",
    );
    let counts = [0.01, 2.0, 3.0].map(|time| particles(&imported(&endless), time).len());
    assert!(counts.iter().all(|count| (32..=40).contains(count)), "{counts:?}");
    let once = imported(with(&endless, "duration</key><real>-1", "duration</key><real>0.01"));
    assert_eq!(
        [0.0005, 1.1].map(|time| particles(&once, time).len()),
        [20, 0],
        "half of the draws die at once"
    );
}

#[test]
fn blend_factors_are_read_as_on_an_opaque_target() {
    let blend = |source: &str, destination: &str| {
        let pex = imported(with(
            &with(PEX, "\"770\"", source),
            "Destination value=\"1\"",
            &format!("Destination value={destination}"),
        ));
        (
            pex.effect.emitters[0].look.blend,
            pex.effect.emitters[0].alpha.mean_at(1.0),
            reports(&pex.report, "blendFuncSource"),
        )
    };
    assert_eq!(blend("\"770\"", "\"772\""), (Blend::Add, 0.0, false));
    assert_eq!(blend("\"1\"", "\"1\""), (Blend::Add, 1.0, false));
    assert_eq!(blend("\"SOURCE_ALPHA\"", "\"ONE_MINUS_SOURCE_ALPHA\""), (Blend::Alpha, 0.0, false));
    assert_eq!(blend("\"2\"", "\"1\""), (Blend::Add, 0.0, true));
}

#[test]
fn a_misspelt_key_is_reported() {
    let plist = imported(with(PLIST, "startParticleSizeVariance", "startParticleSizeVariation"));
    assert!(reports(&plist.report, "startParticleSizeVariation"));
}

#[test]
fn libgdx_wind_and_gravity_are_velocities_and_the_angle_steers() {
    let effect = imported(LIBGDX);
    assert!(effect.report.is_empty(), "{}", effect.report);
    assert_eq!([0.24, 0.26, 1.3].map(|time| particles(&effect, time).len()), [0, 1, 21]);
    let first = particles(&effect, 1.25)[0];
    // The heading turns 45° a second, and the upward velocity grows by 25 a second.
    let turn = 45.0_f64.to_radians();
    let wanted = [5.0 + 100.0 * turn.sin() / turn - 30.0, 100.0 * (1.0 - turn.cos()) / turn + 12.5];
    assert_near([first.position[0], first.position[1]], wanted, 0.5);
    assert_near([first.size[0], first.size[1], first.rotation], [20.0, 10.0, 30.0], 0.01);

    let velocity = &LIBGDX[LIBGDX.find("- Velocity").unwrap()..LIBGDX.find("- Angle").unwrap()];
    let still = imported(with(LIBGDX, velocity, "- Velocity - \nactive: false\n"));
    assert_near(oldest(&still, 1.25).1, [5.0, 0.0], 0.0);
}

#[test]
fn all_four_generations_of_libgdx_read_alike() {
    let third = LIBGDX.replace("independent: true\n", "").replace("independent: false\n", "");
    let second = with(&third, "- Y Scale - \nactive: false\n", "").replace("X Scale", "Scale");
    let second = with(&second, "spriteMode: single\n", "").replace("Paths", "Path");
    let first = with(&second, "premultipliedAlpha: false\n", "");
    for older in [third, second, first] {
        assert_eq!(imported(older).effect, imported(LIBGDX).effect);
    }
    let two = imported(format!("{LIBGDX}\n\n{LIBGDX}")).effect;
    assert_eq!(
        two.emitters.iter().map(|emitter| emitter.name.as_str()).collect::<Vec<_>>(),
        ["curl", "curl 2"]
    );
}

#[test]
fn libgdx_shapes_and_minimum_counts() {
    let sized = |shape: &str| {
        let zero = "- \nlowMin: 0.0\nlowMax: 0.0\nhighMin: 0.0\nhighMax: 0.0";
        let text = with(
            LIBGDX,
            &format!("Width {zero}"),
            "Width - \nlowMin: 0\nlowMax: 0\nhighMin: 40\nhighMax: 40",
        );
        let text = with(
            &text,
            &format!("Height {zero}"),
            "Height - \nlowMin: 0\nlowMax: 0\nhighMin: 20\nhighMax: 20",
        );
        let effect = imported(with(&with(&text, "min: 0", "min: 50"), "shape: point", shape));
        particles(&effect, 0.2501)
            .iter()
            .map(|particle| [particle.position[0] - 5.0, particle.position[1]])
            .collect::<Vec<_>>()
    };
    let line = sized("shape: line");
    assert!(
        line.len() == 50 && line.iter().all(|[x, y]| (-0.1..40.1).contains(x) && (x / 2.0 - y).abs() < 0.1)
    );
    let top = sized("shape: ellipse\nedges: true\nside: top");
    assert!(top.iter().all(|[x, y]| *y < 0.1 && ((x / 20.0).hypot(y / 10.0) - 1.0).abs() < 0.01), "{top:?}");
}

#[test]
fn pixi_counts_intervals_and_is_y_down() {
    let pixi = imported(PIXI);
    assert!(pixi.report.is_empty(), "{}", pixi.report);
    assert_eq!(
        [0.01, 0.26, 1.9].map(|time| particles(&pixi, time).len()),
        [2, 4, 6],
        "an emitter life of 4 intervals has 3 waves"
    );
    let first = particles(&pixi, 1.0)[0];
    assert_near([first.position[0], first.position[1]], [5.0 + 50.25, -10.0 + 87.035 - 25.0], 0.05);
    assert_near([first.size[0], first.rotation.rem_euclid(360.0)], [10.0, 40.0], 0.05);
}

#[test]
fn the_flat_form_of_pixi_means_what_its_behaviours_do() {
    let folder = Folder::new();
    std::fs::rename(folder.path("dot.png"), folder.path("particle.png")).unwrap();
    let (flat, full) = (folder.import(PIXI_FLAT), folder.import(with(PIXI, "dot.png", "particle.png")));
    assert_eq!(flat.effect, full.effect);
    assert!(reports(&flat.report, "texture"), "the image was a guess");

    let ring =
        with(PIXI_FLAT, "\"point\"", r#""ring", "spawnCircle": { "x": 0, "y": 0, "r": 30, "minR": 10 }"#);
    let emitter =
        imported(with(&ring, "\"min\": 20, \"max\": 20", "\"min\": 0, \"max\": 0")).effect.emitters.remove(0);
    assert!(
        matches!(&emitter.shape.kind, ShapeKind::Ring(ring) if ring.dense_center && ring.inner_radius == 10.0)
    );
    assert_eq!((emitter.shape.heading, emitter.align), (Heading::Relative, Align::Velocity));
}

#[test]
fn a_pixi_burst_steps_clockwise() {
    let burst = with(PIXI_FLAT, "\"point\"", r#""burst", "angleStart": 90, "particleSpacing": 90"#);
    let wave = particles(&imported(burst), 0.001);
    assert_near([wave[0].velocity[1], wave[1].velocity[0]], [-100.5, -100.5], 0.1);
}

#[test]
fn a_pixi_path_is_traced_and_never_run() {
    let along = |path: &str| {
        let moving = with(
            PIXI_FLAT,
            r#""acceleration": { "x": 0, "y": 50 }"#,
            &format!(r#""extraData": {{ "path": "{path}" }}"#),
        );
        imported(with(
            &with(&moving, "\"end\": 7", "\"end\": 100.5"),
            "\"min\": 300, \"max\": 300",
            "\"min\": 0, \"max\": 0",
        ))
    };
    assert_near(
        oldest(&along("sin(x / 20) * 15"), 1.0).1,
        [105.5, -10.0 - (100.5_f64 / 20.0).sin() * 15.0],
        1.0,
    );
    let script = along("require('fs')");
    assert!(reports(&script.report, "movePath.path"));
    assert_near(oldest(&script, 1.0).1, [105.5, -10.0], 0.01);
}

#[test]
fn emitter_data_counts_in_frames_and_swirls_clockwise() {
    let [plume, pop] = &Folder::new().try_import(EMITTER_DATA).unwrap()[..] else {
        panic!("there are two effects")
    };
    let emitter = &plume.effect.emitters[0];
    assert_eq!((emitter.life, emitter.spin), (1.5.into(), Range::new(-60.0, -120.0)));
    assert_eq!(emitter.emission.rate, Range::new(120.0, 240.0).into());
    assert_eq!(
        (&emitter.speed, &emitter.size),
        (&Track::between(Range::new(0.0, 150.0), 50.0), &Track::between(40.0, 12.5))
    );
    assert_eq!(emitter.look.rect, Some([4.0, 0.0, 4.0, 4.0]));
    assert!(
        matches!(&plume.effect.forces[0].kind, ForceKind::Vortex(vortex) if vortex.speed == -10.0 && vortex.hold == 1.0)
    );
    assert!(pop.effect.forces.is_empty());
    assert_eq!(particles(pop, 0.2).len(), 15, "20 ms have passed by the third frame, which still emits");
}

#[test]
fn a_pixi_error_names_the_value_as_the_file_does() {
    let message = |text: String| Folder::new().try_import(text).map(drop).unwrap_err().to_string();
    let flat = message(with(PIXI_FLAT, r#""start": 0.8"#, r#""start": "much""#));
    assert!(flat.contains(": alpha.start"), "{flat}");
    let circle = r#""spawnType": "circle", "spawnCircle": { "r": "wide" }"#;
    let circle = message(with(PIXI_FLAT, r#""spawnType": "point""#, circle));
    assert!(circle.contains(": spawnCircle.r"), "{circle}");
    let listed = r#"{ "lifetime": { "min": 1, "max": 1 }, "frequency": 1,
        "behaviors": [{ "type": "alphaStatic", "config": { "alpha": "much" } }] }"#;
    assert!(
        message(listed.to_owned()).contains(": behaviors[0].config.alpha"),
        "{}",
        message(listed.to_owned())
    );
}

#[test]
fn particle_designers_json_is_read_as_solar2d_plays_it() {
    let own = imported(DESIGNER_JSON);
    assert_eq!(
        (own.format, own.guessed_up, own.report.to_string()),
        (Format::DesignerJson, false, String::new())
    );
    // Its +y is down, and so its angles are clockwise.
    let (all, first) = (particles(&own, 2.0), particles(&own, 0.55)[0]);
    assert_near(first.position, [0.0, 20.0, 0.0], 0.01);
    assert_near([first.rotation, all.len() as f32], [-30.0, 20.0], 0.01);
    assert!(imported(with(DESIGNER_JSON, "\"yCoordFlipped\": -1", "\"yCoordFlipped\": 1")).guessed_up);
}
