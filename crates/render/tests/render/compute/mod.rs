//! The GPU simulation, held against closed-form answers and against the CPU's.

mod answers;
mod drawing;
mod limits;
mod parity;
mod playing;
mod twins;
