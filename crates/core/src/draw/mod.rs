//! What to draw for one frame, in a form that any renderer can take.

mod bounds;
mod cull;
mod instance;
mod list;
mod load;
mod mesh;
mod sort;
mod streams;

pub use crate::bounds::Bounds;
pub use instance::{Depth, Instance, Sprite, StripVertex};
pub(crate) use list::streams_of;
pub use list::{Batch, DrawList, Geometry};
pub use mesh::{Mesh, MeshBatch, MeshTexture, TextureId, Vertex};
#[doc(hidden)]
pub use streams::StreamSet;

#[doc(inline)]
pub use crate::material::{Mix, Style};
#[doc(hidden)]
pub use load::Load;
