//! Warm starting: the impulses of the contacts as the latest step ended. Starting from that is what lets a deep pile come to rest.

use fearless_simd::{prelude::*, u32x16};

use super::contacts::Contacts;
use crate::math::{Float4, LANES};

#[derive(Clone, Default)]
pub(crate) struct ContactCache {
    /// Where each ball's contacts start, and where the last one's end.
    starts: Vec<u32>,
    /// The second side of each: a later ball, or a collider. Padded for a last search.
    seconds: Vec<u32>,
    /// Its acceleration away from the first. One more at the end is zero.
    loads: Vec<Float4>,
}

impl ContactCache {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.starts.as_slice())
            + size_of_val(self.seconds.as_slice())
            + size_of_val(self.loads.as_slice())
    }

    /// Takes the place of all that it knew, given the contacts of each ball in turn.
    pub(super) fn record<'a>(&mut self, chunks: impl Iterator<Item = &'a Contacts>) {
        self.starts.clear();
        self.seconds.clear();
        self.loads.clear();
        for contacts in chunks {
            let before = self.seconds.len() as u32;
            self.starts.extend(contacts.starts.iter().map(|start| before + start));
            self.seconds.extend_from_slice(&contacts.seconds);
            self.loads.extend_from_slice(&contacts.loads);
        }
        self.starts.push(self.seconds.len() as u32);
        self.seconds.extend([0; LANES]);
        self.loads.push([0.0; 4]);
    }

    /// The acceleration of `second` away from `first`; zero if they were no contact.
    /// Whether they were cannot be predicted, so it does not branch on that.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, first: u32, second: u32) -> Float4 {
        let Some(&[start, end]) = self.starts.get(first.min(second) as usize..).and_then(<[_]>::first_chunk)
        else {
            return [0.0; 4];
        };
        let known = u32x16::from_slice(simd, &self.seconds[start as usize..][..LANES]);
        let found = start + known.simd_eq(first.max(second)).to_bitmask().trailing_zeros();
        let is_known = found < end.min(start + LANES as u32);
        let [x, y, z, w] =
            self.loads[std::hint::select_unpredictable(is_known, found as usize, self.loads.len() - 1)];
        let sign = [-1.0, 1.0][usize::from(first < second)];
        [x * sign, y * sign, z * sign, w * sign]
    }
}
