//! What an effect can be exported as.

use sparkloom_core::model::ExportSettings;
use sparkloom_formats::Target as Engine;

/// What an effect is exported as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The effect with its textures.
    Bundle,
    /// A sprite sheet, with JSON that says where each frame is.
    Sheet,
    /// A PNG for each frame.
    Frames,
    /// An animated GIF.
    Gif,
    /// An animated PNG.
    Apng,
    /// An engine's own particle system, or a sheet with the code that plays it there.
    Engine(Engine),
}

impl Target {
    /// Every target, in the order that lists show them.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Bundle, Self::Sheet, Self::Frames, Self::Gif, Self::Apng]
            .into_iter()
            .chain(Engine::ALL.iter().copied().map(Self::Engine))
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// What it writes, in one line.
    pub fn about(self) -> &'static str {
        self.words()[2]
    }

    /// [`Self::about`], under settings that may turn an engine's particles into a baked sheet or a bundle.
    pub fn about_with(self, settings: &ExportSettings) -> String {
        if self.uses_runtime(settings) {
            return format!("The effect itself, and code that plays it exactly in {}", self.title());
        }
        if self.records(settings) {
            return "A recording of the particles, replayed with no add-on".to_owned();
        }
        if settings.baked && self.can_play_sheet() {
            return format!("A baked sheet, and the code that plays it in {}", self.title());
        }
        self.about().to_owned()
    }

    /// The target with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|target| target.name().eq_ignore_ascii_case(name))
    }

    /// Whether it is an engine that can be given a sheet, and the code that plays it.
    pub fn can_play_sheet(self) -> bool {
        self.engine().is_some_and(Engine::can_play_sheet)
    }

    /// Whether it is an engine that can be given a bundle, and the lines that play it on Sparkloom's runtime.
    pub fn has_runtime(self) -> bool {
        self.engine().is_some_and(Engine::has_runtime)
    }

    /// Whether, with these settings, it is such a bundle.
    pub fn uses_runtime(self, settings: &ExportSettings) -> bool {
        settings.runtime && self.has_runtime()
    }

    /// Whether, with these settings, it is a recording.
    pub fn records(self, settings: &ExportSettings) -> bool {
        settings.recorded && self == Self::Engine(Engine::Godot) && !settings.runtime
    }

    /// Whether, with these settings, it is made of baked pictures.
    pub fn bakes(self, settings: &ExportSettings) -> bool {
        matches!(self, Self::Sheet | Self::Frames | Self::Gif | Self::Apng)
            || (settings.baked
                && self.can_play_sheet()
                && !self.uses_runtime(settings)
                && !self.records(settings))
    }

    /// The engine's particle system that it writes for, if it is one.
    pub fn engine(self) -> Option<Engine> {
        if let Self::Engine(engine) = self { Some(engine) } else { None }
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Bundle => ["bundle", "Bundle", "The effect and its textures, for Sparkloom's runtime"],
            Self::Sheet => {
                ["sheet", "Sprite sheet", "Frames on a PNG with TexturePacker JSON, for any engine"]
            }
            Self::Frames => ["frames", "PNG frames", "A numbered PNG for each frame"],
            Self::Gif => ["gif", "GIF", "An animation of 256 colours that plays anywhere"],
            Self::Apng => ["apng", "APNG", "An animation with full colour and soft edges"],
            Self::Engine(engine) => [engine.name(), engine.title(), engine.about()],
        }
    }
}
