//! The user's own books: how they are edited, and how each change is stored so that it can be undone.

mod edit;
mod store;
mod tree;

pub use edit::{Cursor, Edit, EditError};
pub use store::{BookId, Revision};
pub use tree::{StepEdit, notes_at};
