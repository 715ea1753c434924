//! What is known about a parameter besides its value.

use crate::limits;
use crate::model::Space;

/// The description of one parameter.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Field {
    /// Its key in the file.
    pub key: &'static str,
    doc: &'static str,
    /// What its numbers count.
    pub unit: Unit,
    /// The span that a slider should offer; for lengths, in pixels.
    pub slider: [f64; 2],
    /// The least and greatest number that is accepted.
    pub limits: [f64; 2],
    /// The most items that a list may hold.
    pub max_items: usize,
    /// The inspector section that this field opens; the fields after it belong there too.
    pub section: Option<Section>,
    /// Other names that people know it by, EmitterData's among them.
    pub aliases: &'static [&'static str],
    /// The names of the numbers in a fixed-size array, or of the fields that a list may stand for in a record.
    pub parts: &'static [&'static str],
    /// The only space in which it has a meaning.
    pub only: Option<Space>,
    /// What its text refers to.
    pub role: Role,
    /// Whether most effects leave it alone, so that an inspector may hide it until it is asked for.
    pub advanced: bool,
    /// Whether a file must give it.
    pub required: bool,
    /// Whether the `animate` of its emitter, group, force or collider may have keys for it.
    pub is_animatable: bool,
    /// The format version that brought it.
    pub since: u32,
    /// False if runtimes never read it. Then all that is inside it is valid in any version, and raises none.
    pub is_versioned: bool,
}

/// What a parameter's numbers count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A plain number or factor.
    None,
    /// Whole things.
    Count,
    /// A time.
    Seconds,
    /// A rate.
    PerSecond,
    /// An angle.
    Degrees,
    /// A turning rate.
    DegreesPerSecond,
    /// Pixels in 2D, metres in 3D.
    Length,
    /// A length squared.
    Area,
    /// Things for each unit of length.
    PerLength,
    /// Length a second.
    Speed,
    /// Length a second, a second.
    Acceleration,
    /// The inverse of a speed.
    PerSpeed,
    /// Pixels of an image, in either space.
    Texels,
}

impl Unit {
    /// The unit as it is shown after a number; empty for plain numbers.
    pub fn symbol(self, space: Space) -> &'static str {
        let by_space = |flat, deep| if space == Space::Flat { flat } else { deep };
        match self {
            Self::None | Self::Count => "",
            Self::Seconds => "s",
            Self::PerSecond => "/s",
            Self::Degrees => "°",
            Self::DegreesPerSecond => "°/s",
            Self::Length => by_space("px", "m"),
            Self::Area => by_space("px²", "m²"),
            Self::PerLength => by_space("/px", "/m"),
            Self::Speed => by_space("px/s", "m/s"),
            Self::Acceleration => by_space("px/s²", "m/s²"),
            Self::PerSpeed => by_space("s/px", "s/m"),
            Self::Texels => "px",
        }
    }

    /// The powers of length and of time in the unit: how a value follows when either is scaled.
    pub fn dimensions(self) -> (i32, i32) {
        match self {
            Self::None | Self::Count | Self::Degrees | Self::Texels => (0, 0),
            Self::Seconds => (0, 1),
            Self::PerSecond | Self::DegreesPerSecond => (0, -1),
            Self::Length => (1, 0),
            Self::Area => (2, 0),
            Self::PerLength => (-1, 0),
            Self::Speed => (1, -1),
            Self::Acceleration => (1, -2),
            Self::PerSpeed => (-1, 1),
        }
    }
}

/// A named group of rows in the inspector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its heading.
    pub title: &'static str,
}

/// What a text parameter refers to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Nothing: it is free text.
    Text,
    /// An emitter of the same effect, by name.
    Emitter,
    /// A group of the same effect, by name.
    Group,
    /// A point input of the same effect, by name.
    Point,
    /// A model's file, by its path.
    Model,
    /// Another effect's file, by its path.
    Effect,
}

impl Role {
    /// Whether the text is a file's path.
    pub fn is_file(self) -> bool {
        matches!(self, Self::Model | Self::Effect)
    }
}

impl Field {
    /// What the parameter does, as one paragraph.
    pub fn doc(&self) -> String {
        self.doc.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The key as a heading: `max_speed` is "Max speed".
    pub fn label(&self) -> String {
        let words = self
            .key
            .replace('_', " ")
            .replace("color", "colour")
            .replace("fps", "FPS")
            .replace("fov", "FOV")
            .replace("center", "centre");
        let words = if words == "uv" { "UV".to_owned() } else { words };
        let (first, rest) = words.split_at(1);
        first.to_uppercase() + rest
    }

    pub(crate) fn index_of(fields: &[Self], key: &str) -> Option<usize> {
        fields.iter().position(|field| field.key == key)
    }

    /// A key that is a Rust keyword is declared as a raw identifier.
    const fn key_of(name: &'static str) -> &'static str {
        if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
    }

    pub(crate) const fn new(name: &'static str, doc: &'static str) -> Self {
        Self {
            key: Self::key_of(name),
            doc: super::kept_doc(doc),
            unit: Unit::None,
            slider: [0.0, 1.0],
            limits: limits::ANY_NUMBER,
            max_items: limits::LIST_ITEMS,
            section: None,
            aliases: &[],
            parts: &[],
            only: None,
            role: Role::Text,
            advanced: false,
            required: false,
            is_animatable: false,
            since: 1,
            is_versioned: true,
        }
    }

    pub(crate) const fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn slider(self, low: f64, high: f64) -> Self {
        Self { slider: [low, high], ..self }
    }

    pub(crate) const fn limits(self, low: f64, high: f64) -> Self {
        Self { limits: [low, high], ..self }
    }

    pub(crate) const fn at_least(self, low: f64) -> Self {
        self.limits(low, self.limits[1])
    }

    /// From 0 to 1, on the slider and as a limit.
    pub(crate) const fn fraction(self) -> Self {
        self.limits(0.0, 1.0)
    }

    /// A length that cannot be negative.
    pub(crate) const fn extent(self, slider_high: f64) -> Self {
        self.unit(Unit::Length).slider(0.0, slider_high).at_least(0.0)
    }

    pub(crate) const fn position(self) -> Self {
        self.unit(Unit::Length).slider(-500.0, 500.0)
    }

    pub(crate) const fn direction(self) -> Self {
        self.slider(-1.0, 1.0)
    }

    pub(crate) const fn angle(self) -> Self {
        self.unit(Unit::Degrees).slider(-360.0, 360.0)
    }

    /// A span of time from `min` up to the longest that is allowed.
    pub(crate) const fn seconds(self, min: f64, slider_high: f64) -> Self {
        self.unit(Unit::Seconds).slider(min, slider_high).limits(min, limits::SECONDS)
    }

    pub(crate) const fn count(self, min: f64, slider_high: f64, max: f64) -> Self {
        self.unit(Unit::Count).slider(min, slider_high).limits(min, max)
    }

    pub(crate) const fn max_items(self, max_items: usize) -> Self {
        Self { max_items, ..self }
    }

    pub(crate) const fn section(self, title: &'static str) -> Self {
        Self { section: Some(Section { title }), ..self }
    }

    pub(crate) const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(crate) const fn parts(self, parts: &'static [&'static str]) -> Self {
        Self { parts, ..self }
    }

    pub(crate) const fn only_3d(self) -> Self {
        Self { only: Some(Space::Deep), ..self }
    }

    pub(crate) const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) const fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(crate) const fn animatable(self) -> Self {
        Self { is_animatable: true, ..self }
    }

    /// Declares the format version that brought it.
    #[must_use]
    pub const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    pub(crate) const fn unversioned(self) -> Self {
        Self { is_versioned: false, ..self }
    }
}
