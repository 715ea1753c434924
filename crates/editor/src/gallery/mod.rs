//! Grids of playing effects, which take the viewport's place while one is chosen.

mod browser;
mod portrait;
mod thumbnail;
mod tile;
mod variations;

pub(crate) use browser::{Browser, Source};
pub(crate) use tile::Choice;
pub(crate) use variations::Variations;
