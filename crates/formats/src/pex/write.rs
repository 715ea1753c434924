//! Writes a `.pex` for each pulse.

use std::fmt::Write;

use sparkloom_core::Effect;

use crate::Error;
use crate::designer::{Config, Engine, configs, loading_steps};
use crate::export::{Layer, Output};

pub(crate) fn write(effect: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let is_y_down = effect.export.y_down;
    let configs = configs(layers, if is_y_down { Engine::Starling } else { Engine::Designer }, output)?;
    let add = |config: &Config| {
        output.text(Some(config.name.as_str()).filter(|_| configs.len() > 1), "pex", xml(config, is_y_down))
    };
    let files: Vec<_> = configs.iter().map(add).collect();
    let axis = if is_y_down {
        "+y is down, as in Starling:

    var system:PDParticleSystem = new PDParticleSystem(XML(pex), texture);
    system.start(system.defaultDuration);   // a bare start() never stops emitting
"
    } else {
        "+y is up, as in Particle Designer's own player. For Starling, export again with +y down."
    };
    Ok(format!("{axis}\nKeep the images beside the files.\n{}", loading_steps(&configs, &files)))
}

fn xml(config: &Config, is_y_down: bool) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<particleEmitterConfig>\n");
    _ = writeln!(xml, "  <texture name=\"{}\"/>", config.image_name);
    _ = writeln!(xml, "  <yCoordFlipped value=\"{}\"/>", if is_y_down { -1 } else { 1 });
    for (name, parts) in &config.settings {
        let spellings = match name.as_str() {
            "particleLifespan" => &["particleLifeSpan"][..],
            // Some players ask for one spelling, and some for the other.
            "finishParticleSizeVariance" => &["finishParticleSizeVariance", "FinishParticleSizeVariance"],
            name => &[name],
        };
        for name in spellings {
            _ = write!(xml, "  <{name}");
            for (part, value) in parts {
                _ = write!(
                    xml,
                    " {}=\"{value}\"",
                    if part.is_empty() { "value".to_owned() } else { part.to_lowercase() }
                );
            }
            xml += "/>\n";
        }
    }
    xml + "</particleEmitterConfig>\n"
}
