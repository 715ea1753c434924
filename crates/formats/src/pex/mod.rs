//! Particle Designer's and Starling's `.pex`: XML with an element for each setting.

mod write;

use sparkloom_core::transform::flip;
pub(crate) use write::write;

use crate::Report;
pub(crate) use crate::designer::ABILITIES;
use crate::designer::{self, Dialect, Engine};
use crate::error::Parsed;
use crate::import::{Draft, Fields, InputFile, xml};

pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Draft> {
    let fields = Fields::of_attributes(xml::parse(source.text)?.root_element())?;
    // The flag marks Particle Designer's own files. Without it a file is most likely Starling's.
    let flag = fields.optional("yCoordFlipped")?;
    let is_y_up = flag == Some(1.0);
    let dialect = Dialect {
        // Starling's ways with alpha and with the rate are followed only where a file says that it is not a guess.
        engine: if flag == Some(-1.0) { Engine::Starling } else { Engine::Designer },
        texture_keys: ["textureName", "textureData"],
        prefers_file: false,
        is_square: is_y_up,
        turns_clockwise: false,
    };
    let mut report = Report::default();
    let emitter = designer::read(&fields, &dialect, source, &mut report.on(source.name))?;
    let mut draft = Draft { guessed_up: flag.is_none(), ..Draft::new(source.name, vec![emitter], report) };
    if !is_y_up {
        flip(&mut draft.effect);
    }
    draft.report.on_effect().approximated_if(
        draft.guessed_up,
        "yCoordFlipped",
        "the file does not say which way is up, and +y is taken as down, as in Starling; flip it if that is wrong",
    );
    Ok(draft)
}
