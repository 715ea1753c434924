//! The Sparkloom program.

fn main() {}
