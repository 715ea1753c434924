//! Core's handles as JavaScript's plain numbers, since each of its 64-bit integers would be garbage.
//!
//! The halves are swapped. A slot's index then has the 21 bits that a double holds beside the whole generation.

pub(crate) fn to_number(bits: u64) -> f64 {
    bits.rotate_left(32) as f64
}

pub(crate) fn to_bits(number: f64) -> u64 {
    (number as u64).rotate_left(32)
}
