//! Pieces of effects, as the editor's clipboard and library hold them.

use serde_json::Value;

use super::read::Reader;
use super::syntax::Syntax;
use super::version::VERSION_KEY;
use super::{decode, layout, read_file, write_file};
use crate::Problem;
use crate::model::{
    ColorTrack, Effect, Emitter, FORMAT_VERSION, Keys, Look, ProceduralTexture, Space, Texture,
};
use crate::param::{FieldPath, Unknown, record};

record! {
    /// One of: some parts, some of a part's settings, a material, a texture, a curve or a gradient.
    ///
    /// It is versioned as an effect is. Its values are checked, but the names that they refer to are not.
    pub struct Snippet {
        /// The space that its lengths were made for. Absent, they are taken as they are.
        space: Option<Space> = None;
        /// A colour over life.
        gradient: Option<ColorTrack> = None;
        /// The keys of a factor over life.
        curve: Option<Keys> = None;
        /// The slopes into and out of each key of the `curve`.
        tangents: Vec<[f64; 2]> = Vec::new(), parts(&["in", "out"]), since(2);
        /// An emitter's `look`.
        material: Option<Look> = None;
        /// An image.
        texture: Option<Texture> = None;
        /// The procedural textures that the `material`, the `texture` or the `fields` use.
        textures: Vec<ProceduralTexture> = Vec::new(), since(2);
        /// The paths in the `effect` of the settings that are meant. With none, all of its parts are.
        fields: Vec<String> = Vec::new();
        /// The parts.
        effect: Option<Effect> = None;
    }
}

impl Snippet {
    /// Reads a snippet, a whole effect or one bare emitter, as kindly as an effect's file is read.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, Problem> {
        let text = decode::decode(bytes.as_ref())?;
        let (syntax, mut value) = Syntax::parse(&text)?;
        Self::read(&mut value).map_err(|problem| syntax.locate(problem))
    }

    /// Parts alone are written as an effect's file.
    pub fn to_json(&self) -> String {
        match &self.effect {
            Some(effect) if self.fields.is_empty() => effect.to_json(),
            _ => layout::lay_out(&write_file(self, self.space.unwrap_or_default())),
        }
    }

    fn read(value: &mut Value) -> Result<Self, Problem> {
        let (mut snippet, mut effect) = (Self::default(), Effect::default());
        if value.get("emitters").is_some() {
            read_file(&mut effect, value, FORMAT_VERSION)?;
            crate::check::check_values(&effect)?;
            return Ok(Self { space: Some(effect.space), effect: Some(effect), ..snippet });
        }
        if value.get(VERSION_KEY).is_some() {
            read_file(&mut snippet, value, FORMAT_VERSION)?;
            crate::check::check_values(&snippet)?;
        } else {
            let mut emitter = Emitter::default();
            Reader::new(FORMAT_VERSION).record(&mut emitter, value, &mut FieldPath::default())?;
            crate::check::check_values(&emitter)?;
            if (Emitter { unknown: Unknown::default(), ..emitter.clone() }) != Emitter::default() {
                snippet.effect = Some(Effect { emitters: vec![emitter], ..effect });
            }
        }
        let Self { gradient: None, curve: None, material: None, texture: None, effect: None, .. } = snippet
        else {
            return Ok(snippet);
        };
        Err(Problem::new(&FieldPath::default(), "it has no emitter, material, texture, curve or gradient"))
    }
}
