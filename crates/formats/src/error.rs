//! Why a conversion failed.

use std::path::PathBuf;

use sparkloom_core::Problem;

/// Why a conversion failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is in no known format, or is damaged.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A scene, prefab or package is sound, but has no particles in it.
    #[error("{}: there are no particles in it{}", file.display(), [&[String::new()], &notes[..]].concat().join("; "))]
    #[non_exhaustive]
    NoParticles {
        /// The file.
        file: PathBuf,
        /// What could not be read, and so may have had some.
        notes: Vec<String>,
    },
    /// A file could not be written.
    #[error("{}: cannot be written: {cause}", file.display())]
    #[non_exhaustive]
    Unwritable {
        /// The file.
        file: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// An image that the effect uses was not given.
    #[error("the image {0:?} is missing")]
    MissingImage(String),
    /// An emitter's `look.rect` is far larger than its image.
    #[error("the look.rect of {emitter:?} is over twice the size of its image, which is {} × {}", size[0], size[1])]
    #[non_exhaustive]
    HugeRect {
        /// The emitter's name.
        emitter: String,
        /// The image's width and height.
        size: [u32; 2],
    },
    /// The target has no way to play a baked sheet.
    #[error("a baked sheet can be played in godot, love and phaser, but not in {}", .0.name())]
    #[doc(hidden)]
    NoSheetPlayer(crate::Target),
    /// The effect, or an image made for it, breaks a rule or limit.
    #[error(transparent)]
    Invalid(#[from] Problem),
}

/// What is wrong with the bytes being read; the caller knows which file they came from.
#[derive(Debug, Clone)]
pub(crate) struct Fault(pub(crate) String);

impl Fault {
    pub(crate) fn of(problem: Problem) -> Self {
        Self(problem.message)
    }
}

pub(crate) type Parsed<T> = Result<T, Fault>;

/// Returns a [`Fault`] with a formatted message.
macro_rules! fault {
    ($($message:tt)*) => {
        return Err($crate::error::Fault(format!($($message)*)))
    };
}
pub(crate) use fault;
