//! Hands the library to libFuzzer. `cargo xtask fuzz` builds and runs this.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|file: &[u8]| sparkloom_fuzz::exercise(file));

fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    let Some(file) = sparkloom_fuzz::mutate(&buffer[..length], seed).filter(|file| file.len() <= most) else {
        return fuzzer_mutate(buffer, length, most);
    };
    buffer[..file.len()].copy_from_slice(file.as_bytes());
    file.len()
});
