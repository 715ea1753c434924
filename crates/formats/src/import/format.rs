//! Which tool wrote a file, told from its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sparkloom_core::{files, limits};

use super::project::SCENE_BYTES;
use super::signatures::{
    UNITY_BINARY, has_unity_objects, is_godot_binary, is_unity_binary, is_unity_package,
};
use super::{text, xml};
use crate::error::{Parsed, fault};

/// Bytes in a Unity package.
const PACKAGE_BYTES: u64 = 512 << 20;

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
    /// Particle Designer's JSON, as Solar2D plays it.
    DesignerJson,
    /// A text scene of Godot 3 or 4.
    Godot,
    /// A Unity prefab or scene, saved as text.
    UnityPrefab,
    /// A `.unitypackage`, which gives an effect for each prefab that has particles.
    UnityPackage,
}

/// How much of a file shows whether it is Godot's or Unity's.
const HEAD_BYTES: usize = 4096;

impl Format {
    /// The extensions that such files usually have, for a file dialog.
    pub const EXTENSIONS: &[&str] = &[
        "pex",
        "lap",
        "plist",
        "p",
        "particle",
        "party",
        "json",
        "xml",
        "tscn",
        "escn",
        "prefab",
        "unitypackage",
    ];

    /// What people call it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Pex => "Particle Designer",
            Self::Plist => "Cocos2d",
            Self::Libgdx => "libGDX",
            Self::Pixi => "PixiJS",
            Self::EmitterData => "EmitterData",
            Self::DesignerJson => "Particle Designer JSON",
            Self::Godot => "Godot",
            Self::UnityPrefab => "Unity",
            Self::UnityPackage => "Unity package",
        }
    }

    /// The format of a file's content; `None` for a Sparkloom effect, or anything else.
    pub fn of_file(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let head = head_of(path)?;
        // A project's other binary files begin as these do, so only the name tells that one was meant.
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("prefab") if is_unity_binary(&head) => return Some(Self::UnityPrefab),
            Some("scn") if is_godot_binary(&head) => return Some(Self::Godot),
            _ => {}
        }
        // This spares reading all the images and sounds of a project.
        let is_binary =
            text::decode(&head).0.chars().take(32).any(|c| c == '\0') && !head.starts_with(b"bplist");
        let read = |most: u64| files::read_limited(path, most).ok();
        match Self::by_signature(&head) {
            // Materials and other assets begin as prefabs do. One that is too large to tell is refused when it is read.
            Some(Self::UnityPrefab) => read(SCENE_BYTES)
                .is_none_or(|bytes| has_unity_objects(&text::decode(&bytes).0))
                .then_some(Self::UnityPrefab),
            None if !is_binary => {
                let bytes = read(limits::FILE_BYTES as u64)?;
                Self::of(&bytes, &text::decode(&bytes).0).ok()
            }
            signed => signed,
        }
    }

    /// The formats that the start of a file shows.
    pub(crate) fn by_signature(bytes: &[u8]) -> Option<Self> {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        if is_unity_package(head) {
            return Some(Self::UnityPackage);
        }
        let text = text::decode(head).0;
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
        if lines.next()?.starts_with("[gd_scene") {
            return Some(Self::Godot);
        }
        (text.starts_with(['%', '-']) && text.contains("--- !u!")).then_some(Self::UnityPrefab)
    }

    pub(crate) fn most_bytes(self) -> u64 {
        match self {
            Self::UnityPackage => PACKAGE_BYTES,
            Self::Godot | Self::UnityPrefab => SCENE_BYTES,
            _ => limits::FILE_BYTES as u64,
        }
    }

    /// How much of a file may be read.
    pub(crate) fn most_bytes_of(path: &Path) -> u64 {
        head_of(path)
            .and_then(|head| Self::by_signature(&head))
            .map_or(limits::FILE_BYTES as u64, Self::most_bytes)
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
            None if is_unity_binary(bytes) => fault!("{UNITY_BINARY}"),
            None if is_godot_binary(bytes) => {
                fault!("this is a binary Godot file; open it in Godot, and save the scene as .tscn");
            }
            None if text.starts_with("[gd_resource") => "a Godot resource; import the scene that uses it".to_owned(),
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
            None if has_key("maxparticles") && has_key("particlelifespan") => return Ok(Self::DesignerJson),
            None => "JSON without the \"lifetime\" and \"frequency\" of a PixiJS emitter, or the \"maxParticles\" and \
                \"particleLifespan\" of Particle Designer"
                .to_owned(),
        };
        fault!("this is not a particle file: it is {instead}")
    }
}

/// The start of a regular file. A pipe can be read only once, and so has none.
fn head_of(path: &Path) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    File::open(Some(path).filter(|path| path.is_file())?)
        .ok()?
        .take(HEAD_BYTES as u64)
        .read_to_end(&mut head)
        .ok()?;
    Some(head)
}
