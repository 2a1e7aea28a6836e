//! What HTML, EPUB, Word and Markdown share: a tree of elements, and the way from it to blocks.

mod layout;
mod notes;
mod pictures;
mod reader;
mod style;
mod table;
mod tokens;
mod tree;
mod writer;

pub(crate) use layout::{TYPED_BOARD, item_number};
pub(crate) use reader::Reader;
pub(crate) use tokens::{Source, parse};
pub(crate) use tree::{Element, Node, Tree, TreeBuilder};
