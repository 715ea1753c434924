//! Choosing an instruction set at run time.

/// Runs `$work` with `$simd` as the instruction set of a level, for each of which it is compiled.
///
/// On x86-64 that leaves out SSE4.2, which would be a third of the code and of its build time, and
/// serve only processors too old for AVX2.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {
        match $level {
            fearless_simd::Level::Avx512($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            fearless_simd::Level::Avx2($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            older => {
                let $simd = older.as_sse2().expect("every x86-64 processor has SSE2");
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $work,
                )
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;
