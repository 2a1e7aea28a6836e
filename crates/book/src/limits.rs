//! Where reading stops rather than exhaust the machine. `docs/limits.md` lists these for users.

/// Variations within variations. It bounds every recursion over a book.
pub(crate) const VARIATION_DEPTH: usize = 256;

/// The bytes of one word outside a comment.
pub(crate) const TOKEN_BYTES: usize = 255;

/// The bytes of one game.
pub(crate) const GAME_BYTES: usize = 8 << 20;

/// The bytes of a file that is read whole: a Sigma collection, a hex dump or plain text.
pub(crate) const WHOLE_FILE_BYTES: usize = 64 << 20;

/// A packed file may unpack to this much, and [`UNPACK_RATIO`] times its own size on top.
pub(crate) const UNPACK_ALLOWANCE: u64 = 64 << 20;

/// Real game files pack to between a third and a twentieth.
pub(crate) const UNPACK_RATIO: u64 = 200;

/// With its gaps and the rows that `*` repeats, a hex dump may stand for this much, and
/// [`DUMP_RATIO`] times its own size on top.
pub(crate) const DUMP_ALLOWANCE: usize = 64 << 10;
pub(crate) const DUMP_RATIO: usize = 16;

/// Archives within archives.
pub(crate) const WRAPPERS: usize = 4;

/// A comment that quotes a tag line must close within this many bytes of it. Otherwise the
/// comment was left open, and the tag begins the next game.
pub(crate) const QUOTED_GAME_BYTES: usize = 16 << 10;
