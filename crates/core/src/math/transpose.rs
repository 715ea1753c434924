//! Transposing blocks of four by four numbers, by the quickest shuffles that an instruction set has.

use fearless_simd::{f32x4, prelude::*};

use super::Wide;

#[inline(always)]
pub(super) fn blocks<S: Simd>(row: Wide<S>) -> [f32x4<S>; 4] {
    let (low, high) = row.0.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
}

/// With each block of four lanes by four rows transposed.
#[inline(always)]
pub(super) fn transposed_blocks<S: Simd>(rows: [Wide<S>; 4]) -> [Wide<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if const { S::f32s::LEN > 4 } {
        return x86::transposed_blocks(rows);
    }
    // Written out, since for WebAssembly a loop stays one, and passes everything through memory.
    let rows = [blocks(rows[0]), blocks(rows[1]), blocks(rows[2]), blocks(rows[3])];
    let out = [transposed(&rows, 0), transposed(&rows, 1), transposed(&rows, 2), transposed(&rows, 3)];
    [joined(&out, 0), joined(&out, 1), joined(&out, 2), joined(&out, 3)]
}

/// One block of each row.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: &[[f32x4<S>; 4]; 4], block: usize) -> [f32x4<S>; 4] {
    let (first, second) = (a[block].interleave(c[block]), b[block].interleave(d[block]));
    let (low, high) = (first.0.interleave(second.0), first.1.interleave(second.1));
    [low.0, low.1, high.0, high.1]
}

/// One row of each block.
#[inline(always)]
fn joined<S: Simd>([a, b, c, d]: &[[f32x4<S>; 4]; 4], row: usize) -> Wide<S> {
    Wide(a[row].combine(b[row]).combine(c[row].combine(d[row])))
}

/// Wide registers shuffle all of their blocks at once, which the portable operations cannot ask for.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m256, __m512, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps, _mm512_shuffle_ps,
        _mm512_unpackhi_ps, _mm512_unpacklo_ps,
    };

    use fearless_simd::prelude::*;

    use crate::math::{LANES, Wide};

    macro_rules! transposer {
        ($name:ident, $level:ident, [$register:ty; $count:literal], $low:ident, $high:ident, $shuffle:ident) => {
            fearless_simd::kernel!(
                #[inline(always)]
                fn $name(_level: $level, rows: [[$register; $count]; 4]) -> [[$register; $count]; 4] {
                    let mut out = rows;
                    for part in 0..$count {
                        let [a, b, c, d] = [rows[0][part], rows[1][part], rows[2][part], rows[3][part]];
                        let (low, high) = (($low(a, b), $low(c, d)), ($high(a, b), $high(c, d)));
                        out[0][part] = $shuffle::<0x44>(low.0, low.1);
                        out[1][part] = $shuffle::<0xee>(low.0, low.1);
                        out[2][part] = $shuffle::<0x44>(high.0, high.1);
                        out[3][part] = $shuffle::<0xee>(high.0, high.1);
                    }
                    out
                }
            );
        };
    }

    transposer!(by_halves, Avx2, [__m256; 2], _mm256_unpacklo_ps, _mm256_unpackhi_ps, _mm256_shuffle_ps);
    transposer!(whole, Avx512, [__m512; 1], _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);

    #[inline(always)]
    pub(super) fn transposed_blocks<S: Simd>([a, b, c, d]: [Wide<S>; 4]) -> [Wide<S>; 4] {
        let (simd, numbers) = (a.0.token(), [a.to_array(), b.to_array(), c.to_array(), d.to_array()]);
        let [a, b, c, d]: [[f32; LANES]; 4] = if const { S::f32s::LEN == LANES } {
            bytemuck::cast(whole(
                simd.level().as_avx512().expect("a register holds 16 lanes"),
                bytemuck::cast(numbers),
            ))
        } else {
            bytemuck::cast(by_halves(
                simd.level().as_avx2().expect("a register holds 8 lanes"),
                bytemuck::cast(numbers),
            ))
        };
        [Wide::load(simd, &a), Wide::load(simd, &b), Wide::load(simd, &c), Wide::load(simd, &d)]
    }
}
