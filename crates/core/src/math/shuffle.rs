//! Between four fields of sixteen lanes each, and the same values as sixteen records of four.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::{f32x4, mask32x16, prelude::*, u32x16};

use super::transpose::{blocks, transposed_blocks};
use super::{LANES, Wide};

/// As much of a record as one instruction loads or stores, on any processor.
pub(crate) type Float4 = [f32; 4];

/// The fields of one part of each of the records at `indices`.
#[inline(always)]
pub(crate) fn gather<S: Simd, const N: usize>(
    simd: S,
    from: &[[Float4; N]],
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
    into: &mut [[Float4; N]],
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

/// [`scatter`] to sixteen records in a row, which needs no indices.
#[inline(always)]
pub(crate) fn store_part<S: Simd, const N: usize>(
    fields: [Wide<S>; 4],
    into: &mut [[Float4; N]; LANES],
    part: usize,
) {
    let records = records(fields);
    for lane in 0..LANES {
        records[lane].store_array(&mut into[lane][part]);
    }
}

/// The indices of the first sixteen records.
pub(crate) const IN_ORDER: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Stores a record of `N` [`Float4`]s for each lane that has its bit in `kept`, one after another.
/// What follows them in `out` may be overwritten.
#[inline(always)]
pub(crate) fn compress_store<S: Simd, const N: usize>(
    fields: [[Wide<S>; 4]; N],
    kept: u64,
    out: &mut [[Float4; N]; LANES],
) {
    if const { S::f32s::LEN == LANES && N <= 2 } {
        return store_swizzled(fields, kept, out);
    }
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

/// [`compress_store`] of one or two [`Float4`]s, where a field is one register. One swizzle closes the gaps and
/// takes each number to the block of four that it is to end in, which leaves only quick shuffles to do.
#[inline(always)]
fn store_swizzled<S: Simd, const N: usize>(
    fields: [[Wide<S>; 4]; N],
    kept: u64,
    out: &mut [[Float4; N]; LANES],
) {
    let simd = fields[0][0].0.token();
    let sources =
        u32x16::load_array(simd, const { bytes_of(IN_ORDER) }).compress(mask32x16::from_bitmask(simd, kept));
    // A swizzle counts on from its first register into its second.
    let sources = [sources, sources + 0x4040_4040];
    let lines = out.as_flattened_mut().as_flattened_mut().as_chunks_mut().0;
    for half in 0..N {
        let order = u32x16::load_array(simd, const { [block_order(N, 0), block_order(N, 1)] }[half]);
        let bytes = sources[0].concat_swizzle_dyn(sources[1], order.to_bytes()).to_bytes();
        let mut rows = fields[0];
        for row in 0..4 {
            rows[row].0 = fields[0][row].0.concat_swizzle_dyn(fields[N - 1][row].0, bytes);
        }
        let rows = transposed_blocks(rows);
        for row in 0..4 {
            rows[row].0.store_array(&mut lines[4 * half + row]);
        }
    }
}

/// For each number of a register, the lane that it must come from to end up in order, of records of `parts` [`Float4`]s.
const fn block_order(parts: usize, half: usize) -> [u32; LANES] {
    let (mut lanes, mut place) = ([0; LANES], 0);
    while place < LANES {
        let part = half * LANES + place % 4 * 4 + place / 4;
        lanes[place] = (part / parts + part % parts * LANES) as u32;
        place += 1;
    }
    bytes_of(lanes)
}

/// Lanes as a swizzle names them: by each of their bytes.
const fn bytes_of(mut lanes: [u32; LANES]) -> [u32; LANES] {
    let mut place = 0;
    while place < LANES {
        lanes[place] = lanes[place] * 0x0404_0404 + 0x0302_0100;
        place += 1;
    }
    lanes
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
    let mut rows = [Wide::splat(simd, 0.0); 4];
    for row in 0..4 {
        rows[row].0 =
            records[row].combine(records[row + 4]).combine(records[row + 8].combine(records[row + 12]));
    }
    transposed_blocks(rows)
}

#[inline(always)]
fn records<S: Simd>(fields: [Wide<S>; 4]) -> [f32x4<S>; LANES] {
    let (rows, mut records) = (transposed_blocks(fields), [f32x4::splat(fields[0].0.token(), 0.0); LANES]);
    for row in 0..4 {
        [records[row], records[row + 4], records[row + 8], records[row + 12]] = blocks(rows[row]);
    }
    records
}
