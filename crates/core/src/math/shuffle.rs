//! Between four fields of sixteen lanes each, and the same values as sixteen records of four.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::{f32x4, f32x16, prelude::*, u32x16};

use super::{LANES, Wide};

/// As much of a record as one instruction loads or stores, on any processor.
pub(crate) type Quad = [f32; 4];

/// The fields of one part of each of the records at `indices`.
#[inline(always)]
pub(crate) fn gather<S: Simd, const N: usize>(
    simd: S,
    from: &[[Quad; N]],
    part: usize,
    indices: &[u32; LANES],
) -> [Wide<S>; 4] {
    let mut records = [f32x4::splat(simd, 0.0); LANES];
    check(simd, indices, from.len());
    for lane in 0..LANES {
        #[expect(unsafe_code, reason = "a SIMD gather, which a check for each lane would slow by half")]
        // SAFETY: all the indices have just been checked.
        let record = unsafe { from.get_unchecked(indices[lane] as usize) };
        records[lane] = f32x4::load_array_ref(simd, &record[part]);
    }
    fields(simd, &records)
}

/// The opposite of [`gather`]. Of lanes with the same index, the last wins.
#[inline(always)]
pub(crate) fn scatter<S: Simd, const N: usize>(
    fields: [Wide<S>; 4],
    into: &mut [[Quad; N]],
    part: usize,
    indices: &[u32; LANES],
) {
    let records = records(fields);
    check(fields[0].0.token(), indices, into.len());
    for lane in 0..LANES {
        #[expect(unsafe_code, reason = "a SIMD scatter, which a check for each lane would slow by half")]
        // SAFETY: all the indices have just been checked.
        let record = unsafe { into.get_unchecked_mut(indices[lane] as usize) };
        records[lane].store_array(&mut record[part]);
    }
}

/// The indices of the first sixteen records.
pub(crate) const IN_ORDER: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Stores a record of `N` quads for each lane that has its bit in `kept`, one after another.
/// What follows them in `out` may be overwritten.
#[inline(always)]
pub(crate) fn store_kept<S: Simd, const N: usize>(
    fields: [[Wide<S>; 4]; N],
    kept: u64,
    out: &mut [[Quad; N]; LANES],
) {
    let mut parts = [records(fields[0]); N];
    for part in 1..N {
        parts[part] = records(fields[part]);
    }
    // Every lane is stored, and the next overwrites one that is not kept: there is no branch to mispredict.
    let mut place = 0;
    for lane in 0..LANES {
        let record = &mut out[place];
        for part in 0..N / 2 {
            let pair = parts[2 * part][lane].combine(parts[2 * part + 1][lane]);
            pair.store_slice(record[2 * part..][..2].as_flattened_mut());
        }
        if N % 2 == 1 {
            parts[N - 1][lane].store_array(&mut record[N - 1]);
        }
        place += (kept >> lane & 1) as usize;
    }
}

#[inline(always)]
fn check<S: Simd>(simd: S, indices: &[u32; LANES], count: usize) {
    let count = u32::try_from(count).unwrap_or(u32::MAX);
    // Hidden, or the compiler takes each index out of this register, which is slower than loading it again.
    let indices = std::hint::black_box(indices);
    assert!(u32x16::load_array_ref(simd, indices).simd_lt(count).all_true(), "an index is out of range");
}

#[inline(always)]
fn fields<S: Simd>(simd: S, records: &[f32x4<S>; LANES]) -> [Wide<S>; 4] {
    let (across, down) = steps(simd);
    let mut rows = [f32x16::splat(simd, 0.0); 4];
    for row in 0..4 {
        let first = row * down;
        let low = records[first].combine(records[first + across]);
        rows[row] = low.combine(records[first + 2 * across].combine(records[first + 3 * across]));
    }
    let [a, b, c, d] = transposed_blocks(rows).unwrap_or_else(
        #[inline(always)]
        || unriffled(unriffled(rows)),
    );
    [Wide(a), Wide(b), Wide(c), Wide(d)]
}

#[inline(always)]
fn records<S: Simd>([a, b, c, d]: [Wide<S>; 4]) -> [f32x4<S>; LANES] {
    let (simd, fields) = (a.0.token(), [a.0, b.0, c.0, d.0]);
    let rows = transposed_blocks(fields).unwrap_or_else(
        #[inline(always)]
        || riffled(riffled(fields)),
    );
    let ((across, down), mut records) = (steps(simd), [f32x4::splat(simd, 0.0); LANES]);
    for row in 0..4 {
        let ((low, high), first) = (rows[row].split(), row * down);
        (records[first], records[first + across]) = low.split();
        (records[first + 2 * across], records[first + 3 * across]) = high.split();
    }
    records
}

/// As a pack of cards is riffled. Twice takes fields to records in order.
#[inline(always)]
fn riffled<S: Simd>([a, b, c, d]: [f32x16<S>; 4]) -> [f32x16<S>; 4] {
    let ((first, second), (third, fourth)) = (a.interleave(c), b.interleave(d));
    [first, second, third, fourth]
}

#[inline(always)]
fn unriffled<S: Simd>([first, second, third, fourth]: [f32x16<S>; 4]) -> [f32x16<S>; 4] {
    let ((a, c), (b, d)) = (first.deinterleave(second), third.deinterleave(fourth));
    [a, b, c, d]
}

/// From a record to the next in its row of four, and to the first of the next row.
#[inline(always)]
fn steps<S: Simd>(_: S) -> (usize, usize) {
    if has_halves::<S>() { (4, 1) } else { (1, 4) }
}

/// Whether registers are those of AVX2, where a shuffle is quick only within each half of one.
const fn has_halves<S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && S::f32s::LEN == 8
}

/// With each block of four lanes by four rows transposed, if that is quicker than riffling.
#[inline(always)]
fn transposed_blocks<S: Simd>(rows: [f32x16<S>; 4]) -> Option<[f32x16<S>; 4]> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = rows[0].token().level().as_avx2().filter(|_| has_halves::<S>()) {
        use std::arch::x86_64::{__m256, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

        fearless_simd::kernel!(
            #[inline(always)]
            fn transpose(_avx2: Avx2, rows: [[__m256; 2]; 4]) -> [[__m256; 2]; 4] {
                let mut out = rows;
                for half in 0..2 {
                    let [a, b, c, d] = [rows[0][half], rows[1][half], rows[2][half], rows[3][half]];
                    let low = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                    let high = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
                    out[0][half] = _mm256_shuffle_ps::<0x44>(low.0, low.1);
                    out[1][half] = _mm256_shuffle_ps::<0xee>(low.0, low.1);
                    out[2][half] = _mm256_shuffle_ps::<0x44>(high.0, high.1);
                    out[3][half] = _mm256_shuffle_ps::<0xee>(high.0, high.1);
                }
                out
            }
        );
        let ([a, b, c, d], simd) = (rows, rows[0].token());
        let numbers = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        let [a, b, c, d]: [[f32; LANES]; 4] = bytemuck::cast(transpose(avx2, bytemuck::cast(numbers)));
        return Some([a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)]);
    }
    let _ = rows;
    None
}
