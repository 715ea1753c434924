//! Negative scales, by which Pixi and libGDX mirror a sprite.

use sparkloom_core::{DrawList, Plan, Player};
use sparkloom_formats::Imported;

use crate::support::{LIBGDX, PIXI, assert_near, imported, reports, with};

/// The signed width and height of the oldest quad.
fn size(imported: &Imported, time: f64) -> [f32; 2] {
    let (mut player, mut list) =
        (Player::new(&Plan::new(&imported.effect, &imported.images).unwrap()), DrawList::default());
    player.advance_to(time);
    player.draw(&mut list);
    list.instances()[0].size
}

fn pixi(start: f64, end: f64) -> Imported {
    let list = format!(r#""value": {start} }}, {{ "time": 1, "value": {end} }}"#);
    imported(with(PIXI, r#""value": 2 }, { "time": 1, "value": 0.5 }"#, &list))
}

#[test]
fn a_negative_pixi_scale_mirrors_both_axes_and_loses_nothing() {
    for (start, end) in [(1.0, 1.0), (2.0, 0.5), (2.0, 0.0), (0.0, 2.0)] {
        let (plain, mirrored) = (pixi(start, end), pixi(-start, -end));
        assert_eq!(mirrored.report, plain.report);
        for time in [0.3, 0.8] {
            assert_near(size(&mirrored, time), size(&plain, time).map(|side| -f64::from(side)), 1e-3);
        }
    }
}

#[test]
fn a_scale_that_changes_sign_keeps_its_size_and_is_reported() {
    let (turning, [from, to]) = (pixi(1.0, -3.0), [pixi(1.0, 0.0), pixi(0.0, 3.0)]);
    assert!(reports(&turning.report, "size"), "{}", turning.report);
    for time in [0.2, 0.9] {
        let scaled = size(&from, time)[0] - size(&to, time)[0];
        assert_near([size(&turning, time)[0]], [-f64::from(scaled.abs())], 0.3);
    }
}

#[test]
fn libgdx_mirrors_each_axis_by_its_own_scale() {
    let scale = |sign: f64| {
        let [low, high] = [10.0 * sign, 30.0 * sign];
        format!("lowMin: {low:.1}\nlowMax: {low:.1}\nhighMin: {high:.1}\nhighMax: {high:.1}\n")
    };
    let file = |x: f64, y: Option<f64>| {
        let rest = "relative: false\nscalingCount: 2\nscaling0: 0.0\nscaling1: 1.0\ntimelineCount: 2\ntimeline0: 0.0\ntimeline1: 1.0";
        let y = y.map_or("active: false".to_owned(), |y| format!("active: true\n{}{rest}", scale(y)));
        let text =
            with(LIBGDX, &format!("- X Scale - \n{}", scale(1.0)), &format!("- X Scale - \n{}", scale(x)));
        imported(with(&text, "- Y Scale - \nactive: false", &format!("- Y Scale - \n{y}")))
    };
    for (x, y) in [(-1.0, None), (-1.0, Some(1.0)), (1.0, Some(-1.0))] {
        let [width, height] = size(&file(1.0, y.map(f64::abs)), 0.8).map(f64::from);
        assert!(width > 10.0);
        assert_near(size(&file(x, y), 0.8), [width * x, height * y.unwrap_or(x)], 1e-3);
    }
}
