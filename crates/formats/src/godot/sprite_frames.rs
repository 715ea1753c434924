//! A sheet as a `SpriteFrames` resource, which Godot's `AnimatedSprite2D` and `AnimatedSprite3D` play.

use super::scene::{Properties, Scene, packed, quoted};
use crate::curve::round_to_significant;

/// The frames of a sheet, whose cells may be trimmed.
#[derive(Debug, Clone)]
pub struct SpriteFrames {
    /// Each animation's name, and the file of each of its pages. They share one layout.
    pub animations: Vec<(&'static str, Vec<String>)>,
    /// Each frame's page, its x, y, width and height there, and where that lies in the whole frame.
    pub cells: Vec<(usize, [u32; 4], [u32; 2])>,
    /// A whole frame's width and height in pixels.
    pub frame_size: [u32; 2],
    /// Where the effect's origin is in a frame, from `[0, 0]` at its top left to `[1, 1]`.
    pub pivot: [f64; 2],
    /// Frames a second.
    pub fps: f64,
    /// Whether the last frame leads into the first.
    pub loops: bool,
}

impl SpriteFrames {
    /// The text of its `.tres` file.
    pub fn to_text(&self) -> String {
        let (mut scene, [width, height]) = (Scene::default(), self.frame_size.map(f64::from));
        let mut animation = |(name, pages): &(&str, Vec<String>)| {
            let frame = |&(page, cell, [left, top]): &(usize, [u32; 4], [u32; 2])| {
                let (cell, mut texture) = (cell.map(f64::from), Properties::default());
                texture
                    .set("atlas", scene.texture(&pages[page]))
                    .set("region", packed("Rect2", cell))
                    .set(
                        "margin",
                        packed("Rect2", [left.into(), top.into(), width - cell[2], height - cell[3]]),
                    )
                    .set("filter_clip", true);
                format!(
                    "{{\n\"duration\": 1.0,\n\"texture\": {}\n}}",
                    scene.resource("AtlasTexture", &texture)
                )
            };
            let frames: Vec<_> = self.cells.iter().map(frame).collect();
            let (frames, loops, name, fps) =
                (frames.join(", "), self.loops, quoted(name), round_to_significant(self.fps));
            format!(
                "{{\n\"frames\": [{frames}],\n\"loop\": {loops},\n\"name\": &{name},\n\"speed\": {fps:?}\n}}"
            )
        };
        let animations: Vec<_> = self.animations.iter().map(&mut animation).collect();
        let mut resource = Properties::default();
        resource.set("animations", format_args!("[{}]", animations.join(", "))).set(
            "metadata/offset",
            packed("Vector2", [(0.5 - self.pivot[0]) * width, (0.5 - self.pivot[1]) * height]),
        );
        scene.resource_text("SpriteFrames", &resource)
    }
}
