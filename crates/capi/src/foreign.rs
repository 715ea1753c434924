//! Reading what C passes. Every raw pointer is followed here.

use std::ffi::{CStr, c_char};

use crate::error::{Failure, Outcome};

/// UTF-8 text that ends in a zero.
#[repr(transparent)]
#[derive(Debug, Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    /// `what` names it in an error.
    pub(crate) fn read(&self, what: &str) -> Outcome<&str> {
        if self.0.is_null() {
            return Err(null(what));
        }
        // SAFETY: only C can make a `Text`, and the header has it end in a zero and last for the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map_err(|_| Failure::argument(format_args!("{what} is not UTF-8")))
    }
}

/// # Safety
/// Unless it is null, `first` must point to `count` values that do not change during `'a`.
pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize, what: &str) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if first.is_null() => Err(null(what)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure::argument(format_args!("{what} cannot be {count} long")))
        }
        // SAFETY: it is neither null nor impossibly long, and the caller answers for the rest.
        _ => Ok(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

pub(crate) fn required<'a, T>(pointer: Option<&'a T>, what: &str) -> Outcome<&'a T> {
    pointer.ok_or_else(|| null(what))
}

pub(crate) fn finite<T: Copy + Into<f64>, const N: usize>(numbers: [T; N], what: &str) -> Outcome<[T; N]> {
    let is_finite = numbers.iter().all(|&number| number.into().is_finite());
    is_finite.then_some(numbers).ok_or_else(|| Failure::argument(format_args!("{what} is not finite")))
}

/// Refuses what a later release would take to mean something.
pub(crate) fn unused(reserved: &[u64]) -> Outcome<()> {
    let is_unused = reserved.iter().all(|&word| word == 0);
    is_unused
        .then_some(())
        .ok_or_else(|| Failure::argument("`reserved` is not zero; start each struct as zeros"))
}

/// For fields where zero stands for the usual value.
pub(crate) fn or_usual<T: Default + PartialEq>(value: T, usual: T) -> T {
    if value == T::default() { usual } else { value }
}

fn null(what: &str) -> Failure {
    Failure::argument(format_args!("{what} is null"))
}
