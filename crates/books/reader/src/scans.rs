//! The pictures of a book's pages, in a folder or in an archive.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dufresne_pages::{is_picture_name, limits};
use tempfile::TempDir;

use crate::archive::{Archive, by_numbers};

/// The pictures in a folder, in the order of their names: `2.png` comes before `10.png`.
///
/// # Errors
/// If the folder cannot be listed.
pub fn in_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        pictures.extend(
            (is_picture_name(&name) && !name.starts_with('.') && path.is_file())
                .then_some((name, path)),
        );
    }
    pictures.sort_by(|a, b| by_numbers(&a.0, &b.0));
    Ok(pictures.into_iter().map(|it| it.1).collect())
}

/// These members as files in a folder of their own, so that they need not all be held.
pub(crate) fn unpacked(
    archive: &mut Archive<'_>,
    names: &[String],
) -> io::Result<(Vec<PathBuf>, TempDir)> {
    let (folder, mut files) = (tempfile::tempdir()?, Vec::new());
    for (index, name) in names.iter().enumerate().take(limits::PAGES + 1) {
        files.push(folder.path().join(index.to_string()));
        io::copy(&mut archive.member(name)?, &mut File::create(&files[index])?)?;
    }
    Ok((files, folder))
}
