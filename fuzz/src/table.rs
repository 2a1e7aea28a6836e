//! A table file. The bytes are changes to a sound one.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use dufresne_draughts::Position;
use dufresne_game::Variant;
use dufresne_tables::{Material, Tables, Work};
use tempfile::TempDir;

/// Where the header of a file of one page has these, in bytes.
const PAGE_END: usize = 112;
const PAGE_SUM: usize = 120;
const HEADER_SUM: usize = 128;
const PAGE: usize = 136;

struct Sound {
    folder: TempDir,
    material: Material,
    path: PathBuf,
    file: Vec<u8>,
    positions: Vec<Position>,
}

static SOUND: LazyLock<Sound> = LazyLock::new(|| {
    let (folder, material) =
        (TempDir::new().unwrap(), Material::parse(Variant::English, "Kvm").unwrap());
    let tables = Tables::open(folder.path());
    tables.build(&[material], Work::default()).unwrap();
    let positions = tables.positions(material).unwrap().step_by(97).map(|it| it.0).collect();
    let path = folder.path().join("english/Kvm.table");
    Sound { file: fs::read(&path).unwrap(), folder, material, path, positions }
});

/// The first byte says how much to cut off, and whether to make the checksums fit. Then come
/// changes of three bytes: a place and its new value.
pub fn table(data: &[u8]) {
    let Some((&first, changes)) = data.split_first() else { return };
    let Sound { folder, material, path, file, positions } = &*SOUND;
    let mut file = file.clone();
    for &[high, low, value] in changes.as_chunks().0 {
        let place = usize::from(u16::from_be_bytes([high, low])) % file.len();
        file[place] = value;
    }
    file.truncate(file.len() * (128 - usize::from(first >> 1)) / 128);
    if first & 1 == 0 && file.len() >= PAGE {
        seal(&mut file);
    }
    fs::write(path, file).unwrap();
    let tables = Tables::open(folder.path());
    for position in positions {
        tables.answer(position);
    }
    drop(tables.stats(*material));
    drop(tables.positions::<Position>(*material).map(Iterator::count));
}

fn seal(file: &mut [u8]) {
    let set = |file: &mut [u8], at: usize, word: u64| {
        file[at..at + 8].copy_from_slice(&word.to_le_bytes());
    };
    set(file, PAGE_END, file.len() as u64);
    set(file, PAGE_SUM, crc32fast::hash(&file[PAGE..]).into());
    set(file, HEADER_SUM, crc32fast::hash(&file[..HEADER_SUM]).into());
}
