//! References to images.

use std::fmt;

use crate::param::choice;

choice! {
    /// The textures that Sparkloom makes itself. All are white, to be tinted. Those with a
    /// direction point along +x, except the flame, which points up.
    pub enum Builtin {
        /// A glow that fades out from its centre.
        Soft = "soft",
        /// A disc with a clean edge.
        Circle = "circle",
        /// A solid square, for debris and pixel art.
        Square = "square",
        /// A thin ring with a glow inside it.
        Ring = "ring",
        /// A streak with a bright head.
        Spark = "spark",
        /// A square standing on one corner.
        Diamond = "diamond",
        /// A five-pointed star.
        Star = "star",
        /// A bright core with four long rays and four short ones.
        Flare = "flare",
        /// Four shaded puffs of smoke. Each particle shows one of them.
        Smoke = "smoke",
        /// Four tongues of flame. Each particle shows one of them.
        Flame = "flame",
        /// A soap bubble with a rim and highlights.
        Bubble = "bubble",
        /// The crescent of a sword stroke.
        Slash = "slash",
        /// A plus sign.
        Cross = "cross",
        /// A leaf with veins.
        Leaf = "leaf",
        /// A six-armed crystal.
        Snowflake = "snowflake",
        /// One wingbeat of a bird in sixteen cells, played over the particle's lifetime.
        Bird = "bird",
        /// Four vertical, forked bolts of lightning. Each particle shows one of them.
        Bolt = "bolt",
        /// One half turn of a spinning coin in sixteen cells, played over the particle's lifetime.
        Coin = "coin",
        /// A shaded ball.
        Ball = "ball",
        /// A band with soft sides, uniform along its length, for trails and shafts of light.
        Beam = "beam",
    }
}

/// An image: `"builtin:soft"`, `"procedural:NAME"`, or a path relative to the effect's file, with forward slashes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Texture {
    /// One of Sparkloom's own.
    Builtin(Builtin),
    /// A PNG, JPEG, WebP, GIF, BMP, TIFF or TGA file.
    File(String),
    /// One of the effect's own `textures`, by name.
    Procedural(String),
}

impl Texture {
    pub(crate) const BUILTIN_PREFIX: &str = "builtin:";
    pub(crate) const PROCEDURAL_PREFIX: &str = "procedural:";
    /// The format version that brought procedural textures. In an earlier file, their prefix is part of a path.
    pub(crate) const PROCEDURAL_SINCE: u32 = 2;

    /// Reads a texture as it is written in a file; `None` for a built-in one that does not exist.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(name) = after_prefix(text, Self::BUILTIN_PREFIX) {
            return Builtin::from_name(name.trim()).map(Self::Builtin);
        }
        let procedural = after_prefix(text, Self::PROCEDURAL_PREFIX);
        Some(procedural.map_or_else(|| Self::file(text), |name| Self::Procedural(name.to_owned())))
    }

    pub(crate) fn file(path: &str) -> Self {
        Self::File(path.replace('\\', "/"))
    }

    /// As a file of this version writes it. A path that would read as a procedural texture begins with `./`.
    pub(crate) fn to_text(&self, version: u32) -> String {
        match self {
            Self::File(path)
                if version >= Self::PROCEDURAL_SINCE
                    && after_prefix(path, Self::PROCEDURAL_PREFIX).is_some() =>
            {
                format!("./{path}")
            }
            _ => self.to_string(),
        }
    }
}

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl Default for Texture {
    fn default() -> Self {
        Self::Builtin(Builtin::Soft)
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(builtin) => write!(f, "{}{}", Self::BUILTIN_PREFIX, builtin.name()),
            Self::File(path) => f.write_str(path),
            Self::Procedural(name) => write!(f, "{}{name}", Self::PROCEDURAL_PREFIX),
        }
    }
}
