//! What plays a bundle with Sparkloom's npm package, or its Godot add-on.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sparkloom_core::Effect;
use sparkloom_core::model::Space;

use crate::export::Output;
use crate::{Exported, Target, godot};

/// All that could mean something in a URL, or end a string.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
/// The pixels in a metre, for a first sight of a 3D effect.
const PIXELS_PER_METRE: u32 = 100;

/// Writes the steps that load the bundle whose effect is in `NAME.json`. The target must have a runtime.
pub fn runtime_steps(effect: &Effect, name: &str, target: Target, is_one_shot: bool) -> Exported {
    if target == Target::Godot {
        return godot::runtime_scene(effect, name, is_one_shot);
    }
    let output = Output::new(name, target);
    let (url, key) = (format!("fx/{}.json", utf8_percent_encode(name, ESCAPED)), &output.stem);
    let is_3d = effect.space == Space::Deep;
    let lines = if target == Target::Pixi {
        let scale = if is_3d { format!(", scale: {PIXELS_PER_METRE}") } else { String::new() };
        format!(
            r#"import {{ Assets }} from "pixi.js";
import {{ EffectContainer }} from "sparkloom/pixi";

const effect = await Assets.load({{ src: "{url}", parser: "sparkloom" }});
app.stage.addChild(new EffectContainer(effect, {{ x: 400, y: 300{scale} }}));"#
        )
    } else {
        let scale = if is_3d { format!(".setScale({PIXELS_PER_METRE})") } else { String::new() };
        format!(
            r#"import Phaser from "phaser";
import {{ webgl2Config }} from "sparkloom/phaser";

new Phaser.Game({{
  ...webgl2Config(),
  scene: {{
    preload() {{ this.load.sparkloom("{key}", "{url}"); }},
    create() {{ this.add.sparkloom(400, 300, "{key}"){scale}; }},
  }},
}});"#
        )
    };
    let engine = if target == Target::Pixi { "PixiJS 8" } else { "Phaser 4" };
    output.finish(&format!(
        "Install the sparkloom npm package beside {engine}, and serve these files from a folder called fx \
         (under Vite, public/fx). Then:\n\n{lines}"
    ))
}
