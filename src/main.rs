//! The `dufresne` program.

fn main() {}
