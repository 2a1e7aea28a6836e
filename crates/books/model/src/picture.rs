//! A picture that a book prints.

use std::sync::Arc;

/// A picture, which is known by its name.
#[derive(Debug, Clone, Default, Eq)]
pub struct Picture {
    /// The name of its file, without the folders.
    pub name: String,
    /// What the book says that it shows. Often empty.
    pub description: String,
    /// Missing if the file is not at hand, as in a book that was saved as PGN.
    pub file: Option<PictureFile>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.description) == (&other.name, &other.description)
    }
}

/// The bytes of a picture, in a format that can hold no script.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PictureFile {
    media_type: &'static str,
    bytes: Arc<[u8]>,
}

impl PictureFile {
    /// Takes the bytes if they are PNG, JPEG, GIF, WebP or TIFF. Few browsers show the last, so a reader
    /// makes another of it.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Option<Self> {
        let bytes = bytes.into();
        let media_type = match &bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [0xFF, 0xD8, 0xFF, ..] => "image/jpeg",
            [b'G', b'I', b'F', b'8', ..] => "image/gif",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "image/webp",
            [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "image/tiff",
            _ => return None,
        };
        Some(Self { media_type, bytes })
    }

    /// Such as `image/png`.
    pub const fn media_type(&self) -> &'static str {
        self.media_type
    }

    /// The file as the book has it.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
