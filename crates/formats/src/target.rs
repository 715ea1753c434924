//! The engines and formats that an effect can be written for.

/// An engine's own particle system, or a format that engines read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Target {
    /// A Godot 4 scene.
    Godot,
    /// A Lua module for LÖVE 11.
    Love,
    /// An ES module for Phaser 3.60 and later.
    Phaser,
    /// Configs for `@pixi/particle-emitter` 5.
    Pixi,
    /// Particle Designer's and Starling's `.pex`.
    Pex,
    /// Cocos2d's `.plist`.
    Plist,
    /// libGDX's `.p`.
    Libgdx,
}

impl Target {
    /// Every target.
    pub const ALL: &[Self] =
        &[Self::Godot, Self::Love, Self::Phaser, Self::Pixi, Self::Pex, Self::Plist, Self::Libgdx];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// What is written for it, in one line.
    pub fn about(self) -> &'static str {
        self.words()[2]
    }

    /// The target that the command line calls `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|target| target.name().eq_ignore_ascii_case(name))
    }

    /// Whether a baked sheet can be written with a scene or module that plays it.
    #[doc(hidden)]
    pub fn can_play_sheet(self) -> bool {
        matches!(self, Self::Godot | Self::Love | Self::Phaser)
    }

    /// Whether a bundle can be written with the lines that play it on Sparkloom's own runtime.
    #[doc(hidden)]
    pub fn has_runtime(self) -> bool {
        matches!(self, Self::Godot | Self::Phaser | Self::Pixi)
    }

    /// What to do when its own particles lose something.
    #[doc(hidden)]
    pub fn exact_way(self) -> &'static str {
        match self {
            Self::Godot => {
                "to lose nothing, export with Runtime on (--runtime), and play the effect with Sparkloom's add-on"
            }
            Self::Phaser | Self::Pixi => {
                "to lose nothing, export with Runtime on (--runtime), and play the effect with the sparkloom npm package"
            }
            Self::Love => "to lose nothing, export a bundle, and play it with Sparkloom's LÖVE module",
            _ => "to lose nothing, export a bundle, and play it with Sparkloom's C library or npm package",
        }
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Godot => ["godot", "Godot", "A scene of particle nodes, for Godot 4.2 and later"],
            Self::Love => ["love", "LÖVE", "A Lua module for LÖVE 11"],
            Self::Phaser => ["phaser", "Phaser", "An ES module for Phaser 3.60 and later"],
            Self::Pixi => ["pixi", "PixiJS", "Configs for @pixi/particle-emitter 5, on PixiJS 7"],
            Self::Pex => ["pex", "Particle Designer", "Particle Designer's .pex, which Starling also reads"],
            Self::Plist => ["plist", "Cocos2d", "Cocos2d's .plist"],
            Self::Libgdx => ["libgdx", "libGDX", "libGDX's .p"],
        }
    }
}
