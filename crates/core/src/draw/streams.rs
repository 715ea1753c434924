//! Data for each instance that only some frames need.
//!
//! [`Instance`](super::Instance) is full, and its layout is promised. Anything more goes in a stream
//! beside it, at the same index. A stream is switched on by the first quads that write it, and
//! holds a neutral value for all the others. So a frame that does not use it pays nothing.

use std::ops::Range;

use super::Depth;
use crate::material::InstanceData;

/// Declares every stream once: its field, its flag, its type and its neutral value.
macro_rules! streams {
    ($($(#[doc = $doc:literal])+ $field:ident, $flag:ident = $bit:literal: $type:ty = $neutral:expr;)+) => {
        /// A set of the streams that run parallel to a draw list's instances.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct StreamSet(u8);

        impl StreamSet {
            /// No stream.
            pub const NONE: Self = Self(0);
            $($(#[doc = $doc])+ pub const $flag: Self = Self(1 << $bit);)+

            /// With the streams of `other` too.
            pub fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether it has all the streams of `other`.
            pub fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        /// A stream that is switched on has an item for each instance. What is past those is room, kept
        /// from frame to frame.
        #[derive(Debug, Clone, Default)]
        pub(super) struct Streams {
            active: StreamSet,
            $(pub(super) $field: Vec<$type>,)+
        }

        /// Room to write some quads' streams. Those that were not asked for are empty.
        pub(crate) struct StreamsMut<'a> {
            $(pub(crate) $field: &'a mut [$type],)+
        }

        impl Streams {
            /// Room for the quads at `range`, which come after all others, and write the `wanted` streams.
            #[inline]
            pub(super) fn room(&mut self, range: Range<usize>, wanted: StreamSet) -> StreamsMut<'_> {
                let was_active = self.active;
                self.active.0 |= wanted.0;
                StreamsMut {
                    $($field: match [was_active, wanted].map(|set| set.contains(StreamSet::$flag)) {
                        [false, false] => &mut [],
                        [was_active, is_wanted] => room(&mut self.$field, range.clone(), $neutral, was_active, is_wanted),
                    },)+
                }
            }

            /// Copies the items of some instances over those of others, from `to` on.
            #[inline]
            pub(super) fn copy(&mut self, from: Range<usize>, to: usize) {
                $(if self.active.contains(StreamSet::$flag) {
                    self.$field.copy_within(from.clone(), to);
                })+
            }

            #[inline]
            pub(super) fn swap(&mut self, a: usize, b: usize) {
                $(if self.active.contains(StreamSet::$flag) {
                    self.$field.swap(a, b);
                })+
            }

            pub(super) fn reverse(&mut self, range: Range<usize>) {
                $(if self.active.contains(StreamSet::$flag) {
                    self.$field[range.clone()].reverse();
                })+
            }
        }
    };
}

streams! {
    /// A [`Depth`] for each instance, in 3D. Flat quads among those lie at z = 0.
    depths, DEPTH = 0: Depth = Depth { z: 0.0, direction: [0.0, 1.0, 0.0] };
    /// An [`InstanceData`] for each instance, once one has a material with an extension.
    data, DATA = 1: InstanceData = InstanceData::NEUTRAL;
}

impl Streams {
    pub(super) fn active(&self) -> StreamSet {
        self.active
    }

    pub(super) fn clear(&mut self) {
        self.active = StreamSet::NONE;
    }
}

/// Makes a stream reach the end of `range`, with the neutral value for every quad that does not write it.
fn room<T: Copy>(
    items: &mut Vec<T>,
    range: Range<usize>,
    neutral: T,
    was_active: bool,
    is_wanted: bool,
) -> &mut [T] {
    if items.len() < range.end {
        items.resize(range.end, neutral);
    }
    if !was_active {
        items[..range.start].fill(neutral);
    }
    if is_wanted {
        return &mut items[range];
    }
    items[range].fill(neutral);
    &mut []
}
