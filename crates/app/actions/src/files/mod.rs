//! The user's files: reading them, and writing them whole or not at all.

mod game_files;
mod input;
mod output;
mod overwrite;

pub use game_files::{GameFiles, as_one_file, check_name, extension};
pub use input::{bytes, has_pages, is_standard, name, pictures, read_book};
pub use output::{Output, remove_unfinished};
pub use overwrite::Reason;
pub(crate) use overwrite::permit;
