//! Which tool wrote a file, told from its content.

use std::path::Path;

use sparkloom_core::{files, limits};

use super::{text, xml};
use crate::error::{Parsed, fault};

/// A kind of particle file that can be imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Format {
    /// Particle Designer's and Starling's XML.
    Pex,
    /// Cocos2d's property list, XML or binary.
    Plist,
    /// libGDX's text, of any generation.
    Libgdx,
    /// The JSON of PixiJS's particle emitter, flat or with behaviours.
    Pixi,
    /// EmitterData's XML, which holds several effects.
    EmitterData,
}

impl Format {
    /// The extensions that such files usually have, for a file dialog.
    pub const EXTENSIONS: &[&str] = &["pex", "lap", "plist", "p", "particle", "party", "json", "xml"];

    /// What people call it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Pex => "Particle Designer",
            Self::Plist => "Cocos2d",
            Self::Libgdx => "libGDX",
            Self::Pixi => "PixiJS",
            Self::EmitterData => "EmitterData",
        }
    }

    /// The format of a file's content; `None` for a Sparkloom effect, or anything else.
    pub fn of_file(path: impl AsRef<Path>) -> Option<Self> {
        let bytes = files::read_limited(path.as_ref(), limits::FILE_BYTES as u64).ok()?;
        Self::of(&bytes, &text::decode(&bytes).0).ok()
    }

    /// The format, or else what the file is instead.
    pub(crate) fn of(bytes: &[u8], text: &str) -> Parsed<Self> {
        let lower = text.to_lowercase();
        // Quotes are optional, as in a config that was copied out of a script.
        let has_key = |key: &str| ["\"", "'", ":"].iter().any(|end| lower.contains(&format!("{key}{end}")));
        let root = if bytes.starts_with(b"bplist") { Some("plist".to_owned()) } else { xml::root_name(text) };
        let instead = match root.as_deref() {
            Some("particleemitterconfig") => return Ok(Self::Pex),
            Some("emitters") => return Ok(Self::EmitterData),
            Some("plist" | "dict")
                if lower.contains("maxparticles") || lower.contains("particlelifespan") =>
            {
                return Ok(Self::Plist);
            }
            Some("plist" | "dict") if lower.contains("frames") => "a sprite atlas".to_owned(),
            Some("plist" | "dict") => "a property list with no maxParticles".to_owned(),
            Some(root) => format!("XML whose root is <{}>", text::excerpt(root).escape_debug()),
            None if lower.lines().take(8).any(|line| line.split_whitespace().eq(["-", "delay", "-"])) => {
                return Ok(Self::Libgdx);
            }
            None if text.is_empty() => "empty".to_owned(),
            None if text.starts_with("```") => {
                "in a Markdown fence; remove its first and last lines".to_owned()
            }
            None if !text.starts_with(['{', '[', '/']) => "in no format that can be imported".to_owned(),
            None if has_key("emitters") && has_key("version") => {
                fault!("this is already a Sparkloom effect; open it as it is");
            }
            None if has_key("lifetime")
                && ["behaviors", "frequency", "spawntype"].into_iter().any(has_key) =>
            {
                return Ok(Self::Pixi);
            }
            None => "JSON without the \"lifetime\" and \"frequency\" of a PixiJS emitter".to_owned(),
        };
        fault!("this is no particle file: it is {instead}")
    }
}
