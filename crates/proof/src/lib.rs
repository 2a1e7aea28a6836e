//! What can be proved about a position or a book.

pub mod proofread;
pub mod restore;
pub mod solve;
