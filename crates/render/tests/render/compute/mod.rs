//! The GPU simulation, held against closed-form answers and against the CPU's.

#[cfg(test)]
#[path = "../../../../core/tests/core/generate.rs"]
mod generate;

mod answers;
mod drawing;
mod limits;
mod parity;
mod playing;
mod twins;
