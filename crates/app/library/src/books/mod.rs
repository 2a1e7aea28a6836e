//! The user's own books: how they are edited, and how each change is stored so that it can be undone.

mod diagrams;
mod edit;
mod merge;
mod mistaken;
mod note;
mod pictures;
mod splice;
mod steps;
mod store;
mod tree;

pub use self::diagrams::{MadeDiagram, made_diagrams};
pub use edit::{Anchor, Cursor, Edit, EditError, OwnBook, Revision};
pub(crate) use mistaken::mend_mistaken_games;
pub use steps::{StepNotes, step_notes};
pub use store::BookId;
pub(crate) use store::bring_back;
pub use tree::StepEdit;
