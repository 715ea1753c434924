//! The time to turn a draw list into plain triangles, beside the latest release's.

use crate::loads::{released_preset, standard_file, trailed_file};
use crate::released::{self, Outcome};

pub(crate) fn triangles() {
    if !released::is_there("Triangles") {
        return;
    }
    let cases = [
        ("The standard load", standard_file(10_000), 1),
        ("The standard load", standard_file(100_000), 1),
        ("The standard load", standard_file(1_000_000), 1),
        ("`fire`, at 200 times its rates", released_preset("fire", 200.0), 1),
        ("`fire`, 200 copies", released_preset("fire", 1.0), 200),
        ("`galaxy` (3D), at 10 times its rates", released_preset("galaxy", 10.0), 1),
        ("`campfire` (3D, sorted), at 200 times its rates", released_preset("campfire", 200.0), 1),
        ("The standard load with trails", trailed_file(2000), 1),
    ];
    println!("| Triangles of | Particles | Now | The release | Ratio |\n|---|--:|--:|--:|--:|");
    for (name, effect, copies) in cases {
        let Outcome { particles, current, released } = released::race("triangles", &[effect], copies);
        let [now, then] = [current, released].map(|seconds| seconds * 1e9 / particles as f64);
        println!("| {name} | {particles} | {now:.1} ns | {then:.1} ns | {:.3} |", now / then);
    }
}
