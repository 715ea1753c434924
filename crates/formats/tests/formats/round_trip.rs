//! An import, an export and a second import keep the motion.

use sparkloom_core::model::GodotNodes;
use sparkloom_core::{Plan, Player};
use sparkloom_formats::{Format, ImportOptions, Imported, Target, export, import};

use crate::support::{Folder, LIBGDX, PEX, PIXI, PIXI_FLAT, PLIST, effect, imported, with};

/// Particles seen, their mean place, and how far they spread along each axis.
struct Motion {
    count: f64,
    centre: [f64; 3],
    spread: [f64; 3],
}

impl Motion {
    /// Over `seconds`, in enough playings to see a few thousand particles.
    fn of(effects: &[Imported], seconds: f64) -> Self {
        let plans: Vec<_> = effects.iter().map(|one| Plan::new(&one.effect, &one.images).unwrap()).collect();
        let (mut places, mut runs) = (Vec::new(), 0);
        while runs < 2 || (places.len() < 20_000 && runs < 300) {
            for plan in &plans {
                let mut player = Player::with_seed(plan, runs);
                for step in 0..12 {
                    player.advance_to((f64::from(step) + 0.5) / 12.0 * seconds);
                    places.extend(player.particles().map(|particle| particle.position.map(f64::from)));
                }
            }
            runs += 1;
        }
        let mean = |of: &dyn Fn(&[f64; 3]) -> f64| places.iter().map(of).sum::<f64>() / places.len() as f64;
        let centre = [0, 1, 2].map(|axis| mean(&|place| place[axis]));
        let spread = [0, 1, 2].map(|axis| mean(&|place| (place[axis] - centre[axis]).powi(2)).sqrt());
        Self { count: places.len() as f64 / f64::from(runs), centre, spread }
    }
}

/// What differs after an export to the effect's own format and a second import, if anything does.
pub(crate) fn drift(first: &Imported) -> Option<String> {
    let (target, extension) = match first.format {
        Format::Pex | Format::DesignerJson => (Target::Pex, ".pex"),
        Format::Plist => (Target::Plist, ".plist"),
        Format::Pixi => (Target::Pixi, ".json"),
        Format::Godot => (Target::Godot, ".tscn"),
        // Nothing writes EmitterData, so it goes by way of the format that is nearest to it.
        _ => (Target::Libgdx, ".p"),
    };
    let folder = Folder::new();
    let files = export(&first.effect, &first.images, "fx", target).unwrap().files;
    let paths: Vec<_> = files.iter().map(|file| folder.write(&file.name, &file.bytes)).collect();
    let sources = paths.iter().filter(|path| path.to_string_lossy().ends_with(extension));
    let second: Vec<_> = sources.flat_map(|path| import(path, &ImportOptions::default()).unwrap()).collect();

    let plan = Plan::new(&first.effect, &first.images).unwrap();
    let seconds = plan.length().unwrap_or(plan.warm_up() + 1.0).min(5.0);
    let (a, b) = (Motion::of(std::slice::from_ref(first), seconds), Motion::of(&second, seconds));
    let reach = 0.1 * a.spread[0].hypot(a.spread[1]) + 0.01;
    let is_kept = (b.count / a.count - 1.0).abs() < 0.1
        && (0..3).all(|axis| {
            (a.centre[axis] - b.centre[axis]).abs() < reach && (a.spread[axis] - b.spread[axis]).abs() < reach
        });
    let show =
        |motion: &Motion| format!("{:.0} round {:.1?} by {:.1?}", motion.count, motion.centre, motion.spread);
    (!is_kept).then(|| format!("{}: {} became {}", first.effect.name, show(&a), show(&b)))
}

#[test]
fn each_fixture_keeps_its_motion() {
    let radial = with(PLIST, "emitterType</key><real>0", "emitterType</key><real>1");
    let fanned = with(PIXI_FLAT, "\"point\"", r#""burst", "angleStart": 20, "particleSpacing": 70"#);
    for text in [PEX, PLIST, &radial, LIBGDX, PIXI, PIXI_FLAT, &fanned] {
        assert_eq!(drift(&imported(text)), None, "{text}");
    }
}

#[test]
fn our_own_godot_exports_come_back_with_their_motion() {
    let emitters = [
        r#""emission": { "rate": 40 }, "life": [0.5, 1], "angle": [60, 100], "speed": [80, 160], "gravity": [30, -200], "position": [40, 20]"#,
        r#""emission": { "rate": 40, "prewarm": 1 }, "shape": { "type": "box" }, "radial": 80, "tangential": 120"#,
        r#""emission": { "rate": 60, "delay": 0.5, "duration": 1.5, "loop": true, "rest": 1 }, "life": 0.5, "angle": 0, "speed": 90"#,
        r#""emission": { "bursts": [{ "time": 0.2, "count": 30, "every": 0.4, "times": 4 }] }, "speed": [50, 300], "drag": 2"#,
        r#""emission": { "rate": 50 }, "shape": { "type": "ring", "arc": [0, 90], "heading": "outward" }, "speed": 100"#,
    ];
    let deep = r#""emission": { "rate": 60 }, "angle": 60, "yaw": 50, "spread": 30, "speed": [2, 4], "gravity": [0, -3, 1], "size": 0.1"#;
    let effects = emitters.map(|own| effect(&format!(r#""emitters": [{{ {own} }}]"#)));
    for own in effects.into_iter().chain([effect(&format!(r#""space": "3d", "emitters": [{{ {deep} }}]"#))]) {
        for nodes in [GodotNodes::Cpu, GodotNodes::Gpu] {
            let mut first = crate::godot::fixture("godot4/points.tscn");
            first.effect = own.clone();
            first.effect.export.godot_nodes = nodes;
            assert_eq!(drift(&first), None, "{}", first.effect.to_json());
        }
    }
}

#[test]
fn a_pex_for_starling_is_the_mirror_image_and_comes_back_the_same() {
    let mut first = imported(PEX);
    first.effect.export.y_down = true;
    let exported = export(&first.effect, &first.images, "fx", Target::Pex).unwrap();
    assert!(crate::support::text(&exported, "fx.pex").contains("<gravity x=\"10\" y=\"30\"/>"));
    assert_eq!(drift(&first), None);
}
