//! Unpacks gzip, zstd, bzip2 and zip, within a limit on what they may grow to.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

use crate::{Finding, FindingKind, limits};

/// A zip archive, which is read from its end.
pub(super) trait Archive: Read + Seek {}

impl<T: Read + Seek> Archive for T {}

#[derive(Debug, Clone, Copy)]
pub(super) enum Packing {
    Gzip,
    Zstd,
    Bzip2,
}

/// A fault in the content, on its way out through [`io::Read`]. It becomes a finding, whereas
/// any other error means that the program could not run.
#[derive(Debug, thiserror::Error)]
#[error("{1}")]
pub(super) struct Fault(FindingKind, String);

impl Fault {
    pub(super) fn limit(message: String) -> io::Error {
        io::Error::other(Self(FindingKind::Limit, message))
    }

    fn of(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }

    fn damage(error: io::Error) -> io::Error {
        if error.raw_os_error().is_some() || Self::of(&error).is_some() {
            return error;
        }
        let message = format!("The packed file is damaged or cut short: {error}");
        io::Error::other(Self(FindingKind::Damaged, message))
    }

    pub(super) fn is_damage(error: &io::Error) -> bool {
        Self::of(error).is_some_and(|fault| fault.0 == FindingKind::Damaged)
    }

    pub(super) fn finding(error: io::Error) -> io::Result<Finding> {
        Self::of(&error).map(|Self(kind, message)| Finding::error(*kind, message)).ok_or(error)
    }
}

/// The bytes that one input has supplied, and all that they have unpacked to at any depth.
#[derive(Default)]
pub(super) struct Budget {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

/// Is given a member's name, whether it is the only one, and its content.
type Visit<'a> = dyn FnMut(&str, bool, io::Result<&mut dyn Read>) -> io::Result<()> + 'a;

impl Budget {
    pub(super) fn unpack<'a>(
        &'a self,
        packing: Packing,
        source: impl Read + 'a,
        depth: usize,
    ) -> io::Result<impl Read + 'a> {
        let source = Watched(source, move |read: io::Result<usize>| {
            read.inspect(|&bytes| self.earn(bytes as u64, depth))
        });
        let unpacked: Box<dyn Read + 'a> = match packing {
            Packing::Gzip => Box::new(flate2::read::MultiGzDecoder::new(source)),
            Packing::Zstd => Box::new(zstd::Decoder::new(source)?),
            Packing::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(source)),
        };
        Ok(Watched(unpacked, |read| self.spend(read)))
    }

    /// Visits the files of a zip archive, and gives their number.
    pub(super) fn each_member(
        &self,
        source: &mut dyn Archive,
        depth: usize,
        visit: &mut Visit<'_>,
    ) -> io::Result<usize> {
        self.earn(source.seek(SeekFrom::End(0))?, depth);
        let damage = |error: zip::result::ZipError| Fault::damage(error.into());
        let mut archive = zip::ZipArchive::new(io::BufReader::new(source)).map_err(damage)?;
        let is_content = |name: &str| {
            !name.ends_with('/')
                && !name.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store")
        };
        let names = (0..archive.len())
            .filter_map(|index| Some((index, archive.name_for_index(index)?.unwrap_or_default())));
        let members: Vec<_> = names
            .filter(|(_, name)| is_content(name))
            .map(|(at, name)| (at, name.into_owned()))
            .collect();
        for (index, name) in &members {
            let is_alone = members.len() == 1;
            match archive.by_index(*index) {
                Ok(member) => {
                    visit(name, is_alone, Ok(&mut Watched(member, |read| self.spend(read))))?
                }
                Err(error) => {
                    let message = format!("`{name}` cannot be unpacked: {error}");
                    visit(
                        name,
                        is_alone,
                        Err(io::Error::other(Fault(FindingKind::Damaged, message))),
                    )?;
                }
            }
        }
        Ok(members.len())
    }

    /// Only the outermost file earns room, or archives within archives would multiply it.
    fn earn(&self, bytes: u64, depth: usize) {
        self.packed.set(self.packed.get() + if depth == 0 { bytes } else { 0 });
    }

    fn spend(&self, read: io::Result<usize>) -> io::Result<usize> {
        let bytes = read.map_err(Fault::damage)?;
        self.unpacked.set(self.unpacked.get() + bytes as u64);
        if self.unpacked.get() > limits::UNPACK_ALLOWANCE + self.packed.get() * limits::UNPACK_RATIO
        {
            return Err(Fault::limit(format!(
                "The file unpacks to more than the limit of {} MiB plus {} times its size; \
                 if it is genuine, unpack it first",
                limits::UNPACK_ALLOWANCE >> 20,
                limits::UNPACK_RATIO,
            )));
        }
        Ok(bytes)
    }
}

/// A reader whose every result passes through a function.
struct Watched<R, F>(R, F);

impl<R: Read, F: FnMut(io::Result<usize>) -> io::Result<usize>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.1)(self.0.read(buffer))
    }
}
