//! Where reading stops rather than exhaust the machine. `docs/reference/limits.md` lists these
//! for users.

/// Variations within variations. It bounds every recursion over a book.
pub(crate) const VARIATION_DEPTH: usize = 256;

/// The bytes of one word outside a comment.
pub(crate) const TOKEN_BYTES: usize = 255;

/// The bytes of one game.
pub const GAME_BYTES: usize = 8 << 20;

/// A comment that quotes a tag line must close within this many bytes of it. Otherwise the
/// comment was left open, and the tag begins the next game.
pub const QUOTED_GAME_BYTES: usize = 16 << 10;
