//! Reading a binary file from its start to its end.

use crate::error::{Fault, Parsed};

/// What is left to read.
pub(crate) struct Bytes<'a>(pub(crate) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(crate) fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| Fault("the file is cut short".to_owned()))
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    /// An unsigned number of so many bytes, with the highest first.
    pub(crate) fn big_endian(&mut self, count: usize) -> Parsed<usize> {
        Ok(self.take(count)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
