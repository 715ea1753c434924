//! How an effect is baked and exported. Saved in the effect, so that a project can be rebaked.

use super::{Rgb, Vector};
use crate::limits;
use crate::param::{Record, Unit, choice, record};

const SIDE: f64 = limits::IMAGE_SIDE as f64;

/// Declares a record with the settings of an export between its own fields.
macro_rules! settings_record {
    ($(#[$($attribute:tt)*])* pub struct $name:ident { $($before:tt)* } settings { $($after:tt)* }) => {
        record! {
            $(#[$($attribute)*])*
            pub struct $name {
                $($before)*
                /// The width of each frame in pixels. If unset, it follows the effect.
                width: Option<u32> = None, count(1.0, 512.0, SIDE), unit(Unit::Texels);
                /// The height of each frame in pixels. If unset, it follows the effect.
                height: Option<u32> = None, count(1.0, 512.0, SIDE), unit(Unit::Texels);
                /// The part of the world that each frame shows. If unset, it is fitted to the whole bake.
                view: Option<ExportView> = None;
                /// The camera that the effect is baked from.
                camera: ExportCamera = ExportCamera::default(), only_3d();
                /// Smooths edges by drawing each frame this many times as wide and high, then scaling it
                /// down.
                supersample: u32 = 1, count(1.0, 4.0, 8.0);
                /// Multiples of the frame size to bake, such as 1 and 2. Each scale gets its own files.
                scales: Vec<f64> = vec![1.0], slider(0.25, 4.0), limits(0.05, 32.0), max_items(8);
                /// Frames per second. Fewer frames give a smaller file and a more hand-drawn look.
                fps: f64 = 30.0, unit(Unit::PerSecond), slider(1.0, 60.0), limits(1.0, 240.0);
                /// The time of the first frame. If unset, the effect's start, or once it has warmed up.
                start: Option<f64> = None, seconds(0.0, 10.0);
                /// How many frames to bake. If unset, it is found from the effect.
                frames: Option<u32> = None, count(1.0, 120.0, limits::BAKE_FRAMES as f64);
                /// How fast the effect moves while it is baked. The frame moves with it.
                velocity: Vector = Vector::ZERO, unit(Unit::Speed), slider(-400.0, 400.0), since(2), unversioned();
                /// Whether the effect is adjusted so that the last frame leads exactly into the first.
                r#loop: bool = false;
                /// How transparency and additive light are stored in the baked image.
                alpha: AlphaMode = AlphaMode::Straight;
                /// Whether a sheet or frame export gets an extra layer that stores how far distortion shifts
                /// each pixel.
                distortion_layer: bool = false, since(2), unversioned();
                /// A colour to draw the effect on. If unset, frames are transparent.
                background: Option<Rgb> = None;
                /// How frames are laid out on a sheet.
                sheet: SheetSettings = SheetSettings::default();
                /// Bakes the effect as pixel art: hard pixels, in few colours.
                pixel_art: Option<PixelArt> = None;
                /// For an engine export: writes a sprite sheet and the code that plays it, instead of the
                /// engine's own particles.
                baked: bool = false;
                /// For Godot, PixiJS and Phaser: writes the effect itself, and code that plays it exactly
                /// with Sparkloom's runtime. This overrides `recorded` and `baked`.
                runtime: bool = false, since(2), unversioned();
                /// For Godot: records the particles at each tick, and writes a scene that replays them with
                /// no add-on. This overrides `baked`.
                recorded: bool = false, since(2), unversioned();
                /// How many variations are recorded, with seeds counting up from the effect's own. Each play
                /// picks one.
                seeds: u32 = 1, count(1.0, 8.0, 32.0), since(2), unversioned();
                /// For Godot: which particle nodes to use.
                godot_nodes: GodotNodes = GodotNodes::Cpu;
                /// For a `.pex`: whether +y is down, as in Starling, instead of up, as in Particle Designer.
                y_down: bool = false;
                $($after)*
            }
        }
    };
}

settings_record! {
    /// How the effect is baked and exported. Options on the command line override these.
    pub struct ExportSettings {} settings {
        /// Saved exports, which are all written in one step. Each has its own settings and ignores the ones
        /// above.
        outputs: Vec<NamedExport> = Vec::new(), max_items(32), since(2), unversioned();
    }
}

settings_record! {
    /// One of the exports that an effect keeps, with its own target, file name and settings.
    pub struct NamedExport {
        /// The export's name in the editor and in messages.
        name: String = "export".to_owned(), required(), since(2), unversioned();
        /// The export target, named as in `sparkloom export --to`.
        to: String = "sheet".to_owned(), required(), since(2), unversioned();
        /// The start of the exported files' names. If empty, the files are named after the effect's file.
        file: String = String::new(), since(2), unversioned();
    } settings {}
}

impl NamedExport {
    /// Its settings, in the form that a bake takes.
    #[doc(hidden)]
    pub fn settings(&self) -> ExportSettings {
        let mut settings = ExportSettings::default();
        copy_shared_fields(self, &mut settings);
        settings
    }

    /// Takes all of these settings but their `outputs`.
    #[doc(hidden)]
    pub fn set_settings(&mut self, settings: &ExportSettings) {
        copy_shared_fields(settings, self);
    }
}

fn copy_shared_fields(from: &dyn Record, to: &mut dyn Record) {
    for field in from.fields() {
        if let Some((value, own)) = from.get(field.key).zip(to.get_mut(field.key)) {
            own.assign(value);
        }
    }
}

impl ExportSettings {
    /// Whether the effect is baked on the move.
    #[doc(hidden)]
    pub fn is_moving(&self) -> bool {
        self.velocity != Vector::ZERO
    }
}

record! {
    /// A rectangle of the world. In 3D it faces the camera, with its centre at z = 0.
    pub struct ExportView {
        /// The x position of the centre of the frame.
        x: f64 = 0.0, position();
        /// The y position of the centre of the frame.
        y: f64 = 0.0, position();
        /// How much of the world the frame shows, from side to side.
        width: f64 = 256.0, extent(1000.0), at_least(0.001);
        /// How much of the world the frame shows, from top to bottom.
        height: f64 = 256.0, extent(1000.0), at_least(0.001);
    }
}

record! {
    /// A perspective camera that circles a point.
    pub struct ExportCamera {
        /// The camera's angle around the y axis: 0 looks from +z, 90 from +x.
        yaw: f64 = 0.0, angle();
        /// The camera's angle above the horizontal. If unset, a little above, or 0 with a `view`.
        pitch: Option<f64> = None, unit(Unit::Degrees), slider(-89.0, 89.0), limits(-90.0, 90.0);
        /// The vertical field of view. A camera that is fitted to the effect then zooms in.
        fov: f64 = 40.0, unit(Unit::Degrees), slider(10.0, 100.0), limits(1.0, 150.0);
        /// The camera's distance from its target. If unset, the effect is fitted.
        distance: Option<f64> = None, extent(2000.0), at_least(0.001);
        /// The point that the camera looks at. If unset, the middle of the effect.
        target: Option<Vector> = None, position();
    }
}

choice! {
    /// How a baked picture stores transparency and added light.
    pub enum AlphaMode {
        /// One ordinary PNG. It is exact on black; on a light background, additive particles hide the
        /// background slightly.
        Straight = "straight",
        /// Colours are already multiplied by alpha. This is correct on any background, if the game draws it
        /// as premultiplied.
        Premultiplied = "premultiplied",
        /// Two ordinary PNGs: draw the first normally, then the second additively. This is correct on any
        /// background.
        Split = "split",
    }
}

choice! {
    /// How frames are arranged on a sheet.
    pub enum SheetLayout {
        /// Equal cells, in rows from the top left.
        Grid = "grid",
        /// Each frame is trimmed to its visible pixels, and the frames are packed tightly.
        Packed = "packed",
    }
}

record! {
    /// How frames are laid out on a sheet.
    pub struct SheetSettings {
        /// How frames are arranged: a grid suits any engine, and packing saves memory.
        layout: SheetLayout = SheetLayout::Grid;
        /// The number of columns in a grid. If unset, the page is about square.
        columns: Option<u32> = None, count(1.0, 16.0, limits::BAKE_FRAMES as f64);
        /// Transparent pixels between frames. If unset, none in a grid and 2 when packed.
        padding: Option<u32> = None, count(0.0, 8.0, 256.0), unit(Unit::Texels);
        /// Repeats each frame's edge outward by this many pixels, so that texture filtering does not bleed
        /// between frames.
        extrude: u32 = 0, count(0.0, 4.0, 64.0), unit(Unit::Texels);
        /// The greatest width and height of a page. Frames that do not fit go on further pages.
        max_page: u32 = 4096, count(1.0, 4096.0, SIDE), unit(Unit::Texels);
        /// Whether each page's sides are rounded up to powers of two.
        power_of_two: bool = false;
        /// Whether a `SpriteFrames` resource is written too, for Godot's `AnimatedSprite2D` and `3D`.
        sprite_frames: bool = false, since(2), unversioned();
    }
}

record! {
    /// Makes every pixel either solid or clear, and of a palette's colours.
    pub struct PixelArt {
        /// The only colours that may appear. If empty, any colour may appear.
        palette: Vec<Rgb> = Vec::new(), max_items(256);
        /// How strongly in-between colours and opacities are dithered with a fixed pattern.
        dither: f64 = 0.0, fraction();
        /// Pixels at least this opaque become solid, and the rest become transparent.
        threshold: f64 = 0.4, fraction(), aliases(&["alpha threshold"]);
        /// The colour of a one-pixel outline around all solid pixels.
        outline: Option<Rgb> = None;
        /// Areas less opaque than this, such as thin smoke, become a see-through pattern instead of a solid
        /// patch.
        stipple: f64 = 0.0, fraction(), since(2), unversioned();
        /// Removes isolated specks of this many pixels or fewer.
        strays: u32 = 0, count(0.0, 8.0, 64.0), unit(Unit::Texels), since(2), unversioned(), aliases(&["despeckle"]);
    }
}

impl PixelArt {
    /// What pixel art starts as when it is switched on. A file that leaves `stipple` out has none.
    #[doc(hidden)]
    pub fn starter() -> Self {
        Self { stipple: 0.8, ..Self::default() }
    }
}

choice! {
    /// Which of Godot's particle nodes an export uses.
    pub enum GodotNodes {
        /// `CPUParticles2D` or `3D`, which run everywhere.
        Cpu = "cpu",
        /// `GPUParticles2D` or `3D`, which are faster with many particles.
        Gpu = "gpu",
    }
}
