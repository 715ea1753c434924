//! What an effect can be exported as.

use sparkloom_core::model::ExportSettings;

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
    /// A Godot 4 scene.
    Godot,
    /// A Lua module for LÖVE 11.
    Love,
    /// An ES module for Phaser.
    Phaser,
    /// Configs for PixiJS's particle emitter.
    Pixi,
    /// Particle Designer's and Starling's `.pex`.
    Pex,
    /// Cocos2d's `.plist`.
    Plist,
    /// libGDX's `.p`.
    Libgdx,
}

impl Target {
    /// Every target, in the order that lists show them.
    pub const ALL: &'static [Self] = &[
        Self::Bundle,
        Self::Sheet,
        Self::Frames,
        Self::Gif,
        Self::Apng,
        Self::Godot,
        Self::Love,
        Self::Phaser,
        Self::Pixi,
        Self::Pex,
        Self::Plist,
        Self::Libgdx,
    ];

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

    /// The target with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|target| target.name().eq_ignore_ascii_case(name))
    }

    /// Whether it is an engine that can be given a sheet, and the code that plays it.
    pub fn can_play_sheet(self) -> bool {
        self.engine().is_some_and(sparkloom_formats::Target::can_play_sheet)
    }

    /// Whether, with these settings, it is made of baked pictures.
    pub fn bakes(self, settings: &ExportSettings) -> bool {
        matches!(self, Self::Sheet | Self::Frames | Self::Gif | Self::Apng)
            || (settings.baked && self.can_play_sheet())
    }

    /// The engine's particle system that it writes for, if it is one.
    pub fn engine(self) -> Option<sparkloom_formats::Target> {
        sparkloom_formats::Target::from_name(self.name())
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
            Self::Godot => ["godot", "Godot", "A Godot 4 scene of particle nodes"],
            Self::Love => ["love", "LÖVE", "A Lua module for LÖVE 11"],
            Self::Phaser => ["phaser", "Phaser", "An ES module for Phaser 3.60 and later"],
            Self::Pixi => ["pixi", "PixiJS", "Configs for @pixi/particle-emitter 5"],
            Self::Pex => ["pex", "Starling", "Particle Designer's .pex, which Starling reads"],
            Self::Plist => ["plist", "Cocos2d", "Cocos2d's .plist"],
            Self::Libgdx => ["libgdx", "libGDX", "libGDX's .p"],
        }
    }
}
