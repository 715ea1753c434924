//! Writes an XML `.plist` for each pulse, with its image inside it as well as beside it.

use std::io::Write;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use plist::{Dictionary, Value};
use sparkloom_core::Effect;

use crate::designer::{Config, Engine, configs, loading_steps};
use crate::export::{Layer, Output};
use crate::{Error, pixels};

const WHOLE_NUMBERS: [&str; 4] = ["maxParticles", "emitterType", "blendFuncSource", "blendFuncDestination"];

pub(crate) fn write(_: &Effect, layers: &[Layer], output: &mut Output) -> Result<String, Error> {
    let configs = configs(layers, Engine::Cocos, output)?;
    let add = |config: &Config| {
        let xml = xml(config).expect("memory takes any write, and every key and value is plain text");
        output.text(Some(config.name.as_str()).filter(|_| configs.len() > 1), "plist", xml)
    };
    let files: Vec<_> = configs.iter().map(add).collect();
    Ok(format!(
        "In cocos2d-x: addChild(ParticleSystemQuad::create(file)).\n\
         In Cocos Creator, tick Premultiply Alpha on the images.\n{}",
        loading_steps(&configs, &files)
    ))
}

fn xml(config: &Config) -> Result<String, Box<dyn std::error::Error>> {
    let mut dictionary = Dictionary::new();
    for (name, parts) in &config.settings {
        for &(part, number) in parts {
            let value =
                if WHOLE_NUMBERS.contains(&name.as_str()) { (number as i64).into() } else { number.into() };
            dictionary.insert(format!("{name}{part}"), value);
        }
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&pixels::png(&config.image))?;
    // Cocos Creator reads this: 0 is free, and 2 is grouped with the emitter.
    dictionary.insert("positionType".to_owned(), if config.follows { 2 } else { 0 }.into());
    dictionary.insert("yCoordFlipped".to_owned(), 1.into());
    dictionary.insert("textureFileName".to_owned(), config.image_name.as_str().into());
    dictionary.insert("textureImageData".to_owned(), BASE64_STANDARD.encode(packed.finish()?).into());
    let mut bytes = Vec::new();
    Value::Dictionary(dictionary).to_writer_xml(&mut bytes)?;
    Ok(String::from_utf8(bytes)? + "\n")
}
