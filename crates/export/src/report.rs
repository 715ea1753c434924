//! What an export did.

use std::path::PathBuf;

/// What an export wrote, and what its user should know about it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// Every file written.
    pub files: Vec<PathBuf>,
    /// What was adjusted or chosen on the user's behalf.
    pub notes: Vec<String>,
    /// What is probably not as the user wants it.
    pub warnings: Vec<String>,
}
