//! Room for structs that users build to gain fields.

/// The type of a hidden field, which makes users build its struct with `..Default::default()`.
/// `#[non_exhaustive]` would forbid that form too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Growth(());

impl Growth {
    pub(crate) const ROOM: Self = Self(());
}
