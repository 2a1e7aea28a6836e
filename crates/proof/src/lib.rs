//! What can be proved about a position or a book.

pub mod opposition;
pub mod proofread;
pub mod referee;
pub mod restore;
pub mod solve;
