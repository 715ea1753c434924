//! Trails and ribbons.

use sparkloom_render::Picture;

use crate::stage::{SQUARE, Stage, assert_about, assert_near, at, effect, extent, total};

const EVEN: &str = r#""texture": "builtin:square", "width": [[0, 1]], "alpha": [[0, 1]], "sprites": false"#;

/// One particle that has flown from x = -20 to 20, with a trail over the last 30 of that.
fn trail(stage: Stage, fields: &str, size: f32, strip: &str) -> Picture {
    let effect = effect(&format!(
        r#"{fields} "emitters": [{{ "position": [-20, 0], "emission": {{ "bursts": [{{ "count": 1 }}] }}, "life": 2,
            "angle": 0, "speed": 40, "size": {size}, "trail": {{ "length": 0.75, "strip": {{ {strip} }} }} }}]"#
    ));
    stage.playing(&effect, 1.0).picture()
}

#[test]
fn a_trail_covers_the_path_just_taken() {
    assert_eq!(extent(&trail(Stage::flat(), "", 8.0, EVEN)), Some([-10, -4, 20, 4]));
}

#[test]
fn width_colour_and_opacity_run_from_head_to_tail() {
    let strip = r##""texture": "builtin:square", "width": [[0, 1], [1, 0]], "alpha": [[0, 1], [1, 0.5]],
        "color": [[0, "#ff0000"], [1, "#0000ff"]], "sprites": false"##;
    let picture = trail(Stage::flat(), "", 20.0, strip);
    // Half a pixel short of the middle.
    assert_near(at(&picture, 5, 0), [100, 0, 93, 193]);
    let width = |x| (-16..16).filter(|&y| at(&picture, x, y)[3] > 0).count();
    assert_eq!([width(16), width(4), width(-5)], [18, 10, 4]);
}

#[test]
fn a_strip_shows_its_texture_across_its_width() {
    let picture = trail(Stage::flat(), "", 20.0, r#""width": [[0, 1]], "alpha": [[0, 1]], "sprites": false"#);
    assert!(at(&picture, 5, 0)[3] > 240 && (20..120).contains(&at(&picture, 5, 6)[3]));
}

#[test]
fn a_strip_thinner_than_a_pixel_is_faint_but_unbroken() {
    assert_about(total(&trail(Stage::flat(), "", 0.4, EVEN), 3), 12.0, 0.05);
}

#[test]
fn a_3d_trail_turns_to_face_the_camera() {
    for pitch in [0.0, 80.0] {
        let picture = trail(Stage::deep(0.0, pitch), r#""space": "3d","#, 8.0, EVEN);
        assert_eq!(extent(&picture), Some([-10, -4, 20, 4]));
    }
}

#[test]
fn a_ribbon_joins_particles_that_do_not_touch() {
    let effect = effect(&format!(
        r#""emitters": [{{ "emission": {{ "rate": 2 }}, "life": 5, "angle": 90, "speed": 20, "size": 4,
            "ribbon": {{ "strip": {{ {EVEN} }} }} }}]"#
    ));
    let picture = Stage::flat().playing(&effect, 1.75).picture();
    assert_eq!(extent(&picture), Some([-2, 5, 2, 25]));
    assert_about(total(&picture, 3), 80.0, 0.02);
}

#[test]
fn bounds_hold_every_trail_and_ribbon() {
    for (angle, kind) in (0..360).step_by(50).zip(["trail", "ribbon"].iter().cycle()) {
        let fields = format!(
            r#""emitters": [{{ "emission": {{ "rate": 9 }}, "angle": {angle}, "speed": 25, "gravity": [20, 0], "size": 9,
                "look": {{ {SQUARE} }}, "{kind}": {{ "strip": {{ "sprites": false }} }} }}]"#
        );
        let stage = Stage::flat().playing(&effect(&fields), 0.8);
        let bounds = stage.list.bounds().unwrap();
        let [left, bottom, right, top] = extent(&stage.picture()).unwrap().map(|edge| edge as f32);
        let room = [left - bounds.min[0], bottom - bounds.min[1], bounds.max[0] - right, bounds.max[1] - top];
        assert!(room.iter().all(|room| *room > -1.0), "{kind} at {angle}°: {room:?}");
    }
}

#[test]
fn a_texture_runs_straight_down_a_strip_that_tapers_steeply() {
    // Without and with the options that need the larger shader.
    for options in ["", r#", "uv": {}"#] {
        let strip = format!(
            r#""width": [[0, 1], [0.1, 0.2], [0.2, 1], [0.3, 0.2]], "alpha": [[0, 1]], "sprites": false {options}"#
        );
        let picture = trail(Stage::flat(), "", 40.0, &strip);
        for (x, y) in (-8..19).flat_map(|x| (0..20).map(move |y| (x, y))) {
            let [above, below] = [y, -1 - y].map(|y| at(&picture, x, y)[3]);
            assert!(above.abs_diff(below) <= 8, "{above} and {below} at {x}, {y} {options}");
        }
    }
}
