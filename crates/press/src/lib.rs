//! Diagrams and books as SVG and HTML, and the live board that goes with them. The board's script
//! and styles are in `web/`.

mod pieces;
mod view;

use std::borrow::Cow;

pub use pieces::sprite;
pub use view::{MoveView, PositionView, RefusalView, SceneView};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

/// A script or style sheet of the board, such as `board.js`.
pub fn asset(name: &str) -> Option<Cow<'static, [u8]>> {
    Web::get(name).map(|file| file.data)
}
