//! Prefetching tiles before they are needed.

/// How many tiles ahead a stage asks for memory.
pub(crate) const AHEAD: usize = 24;

/// Fewer lines than this are likely to be in the cache already.
pub(crate) const CACHED_LINES: usize = 12_000;

/// Asks for the whole of a value.
#[inline(always)]
pub(crate) fn prefetch_all<T>(value: &T) {
    prefetch_start(value, size_of::<T>());
}

/// Asks for the first bytes of a value.
#[inline(always)]
pub(crate) fn prefetch_start<T>(value: &T, bytes: usize) {
    for offset in (0..bytes).step_by(64) {
        prefetch_at(std::ptr::from_ref(value).cast::<u8>().wrapping_add(offset));
    }
}

/// Asks for memory that will soon be needed. The processor does not foresee a walk over some lines of each tile.
/// `index` may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index).cast());
}

#[inline(always)]
fn prefetch_at(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "a SIMD intrinsic")]
    // SAFETY: a prefetch never faults and reads nothing that the program can see, whatever the
    // address, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
