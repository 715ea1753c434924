//! The table in `docs/engines.md`, made by exporting one small effect for each feature.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_formats::{Fate, Target};

use crate::support::exported;

/// Each feature's title, and the members that give it to an emitter, or after a `/` to the effect.
const FEATURES: &str = r##"
Rate, life, angle, speed, gravity | "gravity": [0, -50]
Position | "position": [10, 20]
Duration | "emission": { "rate": 40, "duration": 2 }
Delay | "emission": { "rate": 40, "delay": 1 }
Loop with a rest | "emission": { "rate": 40, "duration": 2, "loop": true, "rest": 1 }
Intro and outro | "emission": { "rate": 40, "duration": 2, "sustain": { "from": 0.5, "to": 1 } }
Prewarm | "emission": { "rate": 40, "prewarm": 1 }
Rate curve | "emission": { "rate": { "start": 40, "end": 0 }, "duration": 2 }
Burst | "emission": { "bursts": [{ "count": 20 }] }
Repeated bursts | "emission": { "bursts": [{ "count": 20, "every": 0.5, "times": 4 }] }
Spawning by distance | "emission": { "per_distance": 1 }
Follow the effect | "follow": true
Box, line | "shape": { "type": "box" }
Circle | "shape": { "type": "circle" }
Ring, heading outward | "shape": { "type": "circle", "edge": true, "heading": "outward" }
Polygon, mask | "shape": { "type": "polygon" }
Even spacing | "shape": { "type": "point", "spacing": "even" }, "emission": { "bursts": [{ "count": 8 }] }
Speed curve | "speed": { "start": 100, "end": 10, "ease": "out" }
Drag | "drag": 2
Scatter | "scatter": { "x": [-20, 20], "y": 0 }
Radial, tangential | "radial": 20, "tangential": 20
Steer, added velocity | "steer": { "start": 0, "end": 90 }, "velocity": { "x": 20 }
Orbit | "speed": 0, "follow": true, "orbit": {}
Velocity delay | "velocity_delay": 0.2
Inherited velocity | "inherit_velocity": 1
Pattern | "pattern": { "type": "ring" }
Children | "children": [{ "emitter": "other" }]
Forces | /"forces": [{ "type": "turbulence" }]
Colliders | /"colliders": [{ "type": "plane" }]
Size, colour, opacity from start to end | "size": { "start": 20, "end": 5 }, "color": { "start": "#ff0000", "end": "#0000ff" }, "alpha": { "start": 1, "end": 0 }
Size and opacity curves | "size": { "start": 20, "curve": [[0, 0], [0.13, 1], [1, 0]] }, "alpha": { "curve": [[0, 0], [0.13, 1], [1, 0]] }
Random size | "size": [10, 20]
Random colour | "color": { "pick": ["#ff0000", "#0000ff"] }
Height curve | "height": { "start": 5, "end": 40 }
Random rotation | "rotation": [0, 360]
Spin | "spin": [-90, 90]
Aligned to velocity | "align": "velocity", "gravity": [0, -50]
Intensity above 1 | "intensity": 3
Additive blend | "look": { "blend": "add" }
Multiply, screen | "look": { "blend": "multiply" }
Pivot, atlas rectangle, remap | "look": { "pivot": [0.5, 0], "rect": [0, 0, 128, 128], "remap": [[0, "#ff0000"], [1, "#ffffff"]] }
Flipbook | "look": { "texture": "builtin:coin" }
Nearest filter | "look": { "filter": "nearest" }
Spark, smoke, erosion | "look": { "material": { "type": "spark" }, "erosion": 0.3 }
Trail behind a fast dot | "trail": {}, "size": 4
Other trails, ribbons | "ribbon": {}
Keyframes | "animate": { "position": [[0, [0, 0]], [1, [50, 0]]] }
Deceleration, speed limit | "deceleration": 40
Between two curves | "size": { "start": 9, "second_curve": [[0, 1], [1, 3]] }
Hue variation | "color": "#ff0000", "hue": [-30, 30]
Glow, tone map | /"glow": {}
Inputs | /"inputs": [{ "type": "number", "name": "heat" }]
3D | "angle": 90, "spread": 20 /"space": "3d"
"##;

fn table() -> String {
    let mut table = String::from("| Feature |");
    for target in Target::ALL {
        write!(table, " `{}` |", target.name()).unwrap();
    }
    writeln!(table, "\n|---|{}", ":-:|".repeat(Target::ALL.len())).unwrap();
    for (title, members) in FEATURES.lines().filter_map(|line| line.split_once(" | ")) {
        let (own, shared) = members.split_once('/').unwrap_or((members, ""));
        let merged = |mut object: Value, members: &str| {
            let more: serde_json::Map<_, _> = serde_json::from_str(&format!("{{{members}}}")).unwrap();
            object.as_object_mut().unwrap().extend(more);
            object
        };
        let emitter =
            merged(json!({ "emission": { "rate": 40 }, "angle": [80, 100], "speed": [50, 100] }), own);
        let file = merged(json!({ "version": 2, "emitters": [emitter, { "name": "other" }] }), shared);
        let effect = Effect::from_json(file.to_string()).unwrap().effect;
        write!(table, "| {title} |").unwrap();
        for &target in Target::ALL {
            table += match exported(&effect, target).report.losses().iter().map(|loss| loss.fate).max() {
                None => " yes |",
                Some(Fate::Approximated) => " near |",
                Some(_) => " no |",
            };
        }
        table.push('\n');
    }
    table
}

#[test]
fn the_generated_table_of_features_is_current() {
    let path = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../../docs/engines.md");
    let page = fs::read_to_string(&path).unwrap();
    let start = page.find("| Feature |").unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    let wanted = format!("{}{}{}", &page[..start], table(), &page[end..]);
    if env::var_os("SPARKLOOM_BLESS").is_some() {
        fs::write(&path, &wanted).unwrap();
    } else {
        assert!(page == wanted, "docs/engines.md is out of date; run `cargo xtask generate`");
    }
}
