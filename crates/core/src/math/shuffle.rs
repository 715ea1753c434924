//! Between `N` registers of one field each, and the same values as a record of `N` for each lane.

use fearless_simd::prelude::*;

/// From fields to records, by riffling as a pack of cards is riffled. `N` must be a power of two.
#[inline(always)]
pub(crate) fn shuffled<S: Simd, T: SimdBase<S>, const N: usize>(mut registers: [T; N]) -> [T; N] {
    for _ in 0..N.ilog2() {
        let halves = registers;
        for pair in 0..N / 2 {
            (registers[2 * pair], registers[2 * pair + 1]) = halves[pair].interleave(halves[pair + N / 2]);
        }
    }
    registers
}

/// From records to fields.
#[inline(always)]
pub(crate) fn unshuffled<S: Simd, T: SimdBase<S>, const N: usize>(mut registers: [T; N]) -> [T; N] {
    for _ in 0..N.ilog2() {
        let pairs = registers;
        for pair in 0..N / 2 {
            (registers[pair], registers[pair + N / 2]) = pairs[2 * pair].deinterleave(pairs[2 * pair + 1]);
        }
    }
    registers
}
