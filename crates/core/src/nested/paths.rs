//! The paths that a nested effect names, as seen from the outermost one.

use std::path::Path;

/// The path of a file that the effect at `effect` names as `path`.
///
/// A `..` is left as it is, since the folder before it may be a link.
pub fn beside(effect: &str, path: &str) -> String {
    let folder = effect.rfind('/').filter(|_| !Path::new(path).has_root()).map_or("", |end| &effect[..=end]);
    format!("{folder}{path}")
}

/// Without the `.` and `..` that cancel out: for telling two paths apart, and for showing them.
pub(super) fn tidied(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| !["..", ""].contains(last)).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
