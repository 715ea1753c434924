//! Choosing an instruction set at run time, and compiling each stage once for each.
//!
//! SIMD code has to be forced inline, up to a function that enables its instruction set. Left to itself,
//! the compiler then copies that whole function into each caller, and optimises every copy again. That
//! would be half of this crate's build time. [`outlined`] puts a stop to the copying.

/// Runs `$work` with `$simd` as the instruction set of a level, for each of which it is compiled.
///
/// On x86-64 that leaves out SSE4.2, which would be a third of the code and of its build time, and
/// serve only processors too old for AVX2.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {
        match $level {
            fearless_simd::Level::Avx512($simd) => $crate::math::outlined!($simd, $work),
            fearless_simd::Level::Avx2($simd) => $crate::math::outlined!($simd, $work),
            older => {
                let $simd = older.as_sse2().expect("every x86-64 processor has SSE2");
                $crate::math::outlined!($simd, $work)
            }
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {
        fearless_simd::dispatch!($level, $simd => $crate::math::outlined!($simd, $work))
    };
}

/// Evaluates `$work` in a function of its own, with the instruction set of `$simd`.
macro_rules! outlined {
    ($simd:expr, $work:expr) => {{
        // Declared at each use, so that it is in the user's codegen unit. Stages then compile side by
        // side, and an edit to one leaves the others cached.
        #[inline(never)]
        fn call<S: fearless_simd::Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
            // SSE2, NEON and WebAssembly's SIMD need no enabling, which spares them one round of inlining.
            if const { size_of::<S::f32s>() == 16 } { work() } else { simd.vectorize(work) }
        }
        call(
            $simd,
            #[inline(always)]
            || $work,
        )
    }};
}

pub(crate) use {dispatch, outlined};
