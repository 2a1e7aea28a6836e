//! Diagrams and books as SVG and HTML, and the live board that goes with them. The board's script
//! and styles are in `web/`.
//!
//! ```
//! use dufresne_book::{Options, read};
//! use dufresne_game::Notation;
//! use dufresne_press::SectionView;
//!
//! let book = read(b"1. e4 {Best by <test>. [#]} e5", &Options::default()).book;
//! let view = SectionView::new(&book, 0, Notation::Long);
//! assert!(view.html().contains("e2-e4") && view.html().contains("Best by &lt;test&gt;."));
//! ```

mod diagram;
mod escape;
mod heading;
mod html;
mod layout;
mod pieces;
mod section;
mod view;

use std::borrow::Cow;

pub use diagram::thumbnail;
pub use heading::Heading;
pub use pieces::sprite;
pub use section::SectionView;
pub use view::{MoveView, PositionView, RefusalView, SceneView};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

/// A script or style sheet of the board, such as `board.js`.
pub fn asset(name: &str) -> Option<Cow<'static, [u8]>> {
    Web::get(name).map(|file| file.data)
}
