//! What to draw for one frame, in a form that any renderer can take.

mod bounds;
mod cull;
#[doc(hidden)]
pub mod erosion;
mod instance;
mod list;
mod mesh;
mod sort;
mod style;

pub use bounds::Bounds;
pub use instance::{Depth, Instance, Sprite, StripVertex};
pub use list::{Batch, DrawList, Geometry};
pub use mesh::{Mesh, MeshBatch, MeshTexture, TextureId, Vertex};
pub use style::{Mix, Style};
