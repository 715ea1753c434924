//! Which parts of the generated shader a draw call needs.

use std::fmt::Write;

use crate::material::{Faces, Features, Part, Pixels};
use crate::model::ToneMap;

/// A material's [`Features`] in the low half, and the constants below in the high one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Switches(u64);

macro_rules! switches {
    ($($name:ident),+ $(,)?) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only numbers the constants")]
        enum Bit { $($name),+ }

        impl Switches {
            $(pub const $name: Self = Self(1 << (32 + Bit::$name as u32));)+
            const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),+];
        }
    };
}

// Each is an `override` in the WGSL, which says what it means.
switches! {
    STRIPS, MESHES, IS_3D, EXTENDED,
    PERSPECTIVE, LINEAR, SCENE_DEPTH, SMOOTH_FOG, EXPONENTIAL_FOG,
    MULTIPLY, SCREEN, DISTORT, DISTORT_ALPHA,
    DRAWS_FRONT, DRAWS_BACK, DRAWS_SOLID, DRAWS_TRANSLUCENT, IS_OPAQUE,
    RECTANGLE, IMPORT, THRESHOLD, DOWNSAMPLE, UPSAMPLE, FINISH, IN_PLANE,
    TONE_MAP_SOFT, TONE_MAP_FILMIC, GLOWS, BACKDROP, HOST_LINEAR,
}

impl Switches {
    /// All that [`Self::of_part`] decides.
    pub const OF_PARTS: Self = Self(
        Self::DRAWS_FRONT.0
            | Self::DRAWS_BACK.0
            | Self::DRAWS_SOLID.0
            | Self::DRAWS_TRANSLUCENT.0
            | Self::IS_OPAQUE.0,
    );

    /// Each, with its name in the shader.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        Features::ALL
            .into_iter()
            .map(|(name, feature)| (name, feature.into()))
            .chain(Self::NAMED.iter().copied())
    }

    /// Those that leave out what is not in a part of a batch.
    pub fn of_part(Part { faces, pixels }: Part) -> Self {
        Self::default()
            .with_if(faces != Faces::Back, Self::DRAWS_FRONT)
            .with_if(faces != Faces::Front, Self::DRAWS_BACK)
            .with_if(pixels != Pixels::Translucent, Self::DRAWS_SOLID)
            .with_if(pixels != Pixels::Solid, Self::DRAWS_TRANSLUCENT)
            .with_if(matches!(pixels, Pixels::Solid | Pixels::Translucent), Self::IS_OPAQUE)
    }

    pub(super) fn of_tone_map(tone_map: ToneMap) -> Self {
        match tone_map {
            ToneMap::None => Self::default(),
            ToneMap::Soft => Self::TONE_MAP_SOFT,
            ToneMap::Filmic => Self::TONE_MAP_FILMIC,
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn with_if(self, is_on: bool, other: Self) -> Self {
        if is_on { self.with(other) } else { self }
    }

    /// The names of those that are on.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::all().filter(move |&(_, switch)| self.contains(switch)).map(|(name, _)| name)
    }

    /// The lines that go before the shader's text.
    pub fn defines(self) -> String {
        self.names().fold(String::new(), |mut text, name| {
            _ = writeln!(text, "#define SPARKLOOM_{name}");
            text
        })
    }
}

impl From<Features> for Switches {
    fn from(features: Features) -> Self {
        Self(features.0.into())
    }
}
