//! From bytes to the right reader: unpack, recognise, decode, split and share out.

mod decode;
mod hexdump;
mod markup;
mod parallel;
mod sniff;
mod split;
mod unpack;

use std::any::Any;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

pub use decode::{Encoding, UnknownEncoding};

use self::decode::Decoder;
use self::sniff::{Container, Prose};
use self::split::{Chunk, Splitter};
use self::unpack::{Archive, Budget, Fault};
use crate::games::{self, Dialect};
use crate::repeats::Repeats;
use crate::{Batch, Finding, FindingKind, Options, Section, limits, sigma, text};

/// Enough of a file to tell its format, its encoding and its piece letters.
const HEAD_BYTES: usize = 64 << 10;
/// Rule sets of draughts can agree for many games, so more is looked at to tell them apart.
const SURVEY_BYTES: usize = 4 << 20;

/// Where a file's bytes come from.
pub enum Input<'a> {
    /// Memory.
    Bytes(&'a [u8]),
    /// An open file, at its start.
    File(File),
    /// Anything else, such as standard input.
    Stream(Box<dyn Read + 'a>),
}

/// What a caller has made of a section. With its type hidden, the readers are compiled only once.
pub(crate) type Made = Box<dyn Any + Send>;

/// Makes something of a section. Without one, sections are only counted.
pub(crate) type Make<'a> = Option<&'a (dyn Fn(Section) -> Made + Sync)>;

/// Hands batches on in order, numbering their sections from the start of the input.
pub(crate) struct Collector<'a> {
    make: Make<'a>,
    each: &'a mut dyn FnMut(Batch<Made>) -> io::Result<()>,
    sections: u64,
    /// The file being read within an archive of several.
    member: Option<String>,
    repeats: Repeats,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(
        make: Make<'a>,
        each: &'a mut dyn FnMut(Batch<Made>) -> io::Result<()>,
    ) -> Self {
        Self { make, each, sections: 0, member: None, repeats: Repeats::default() }
    }

    fn take(&mut self, batch: impl Into<Batch<Made>>) -> io::Result<()> {
        let mut batch = batch.into();
        let read = batch.findings.len();
        batch.findings.extend(batch.problems.drain(..).filter_map(|it| self.repeats.add(it)));
        if batch.findings.len() > read {
            batch.findings.sort_by_key(|it| it.line);
        }
        for finding in &mut batch.findings {
            finding.section = finding.section.map(|section| section + self.sections);
            finding.member.clone_from(&self.member);
        }
        self.sections += batch.games;
        (self.each)(batch)
    }

    fn take_built(&mut self, built: Batch<Section>) -> io::Result<()> {
        let make = self.make;
        self.take(built.filter_map(|section| Some(make?(section))))
    }

    /// Reports a file that holds no games. Beside others in an archive, it is only passed over.
    fn refuse(&mut self, cause: &str) -> io::Result<()> {
        self.take(match self.member {
            Some(_) => Finding::note(FindingKind::Format, format!("Passed over: {cause}")),
            None => Finding::error(FindingKind::Format, format!("Cannot read this file: {cause}"))
                .on_line(1),
        })
    }
}

pub(crate) fn read(input: Input<'_>, options: &Options, out: &mut Collector<'_>) -> io::Result<()> {
    let mut job = Job { options, out, budget: &Budget::default() };
    let mut magic = [0; 4];
    let done = match input {
        Input::Bytes(bytes) if sniff::is_zip(bytes) => job.zip(&mut Cursor::new(bytes), 0),
        Input::Bytes(mut bytes) => job.any(&mut bytes, 0),
        Input::Stream(mut stream) => job.any(&mut stream, 0),
        Input::File(mut file) => {
            let length = file.read(&mut magic)?;
            if sniff::is_zip(&magic) && file.rewind().is_ok() {
                job.zip(&mut file, 0)
            } else {
                job.any(&mut magic[..length].chain(file), 0)
            }
        }
    };
    done.or_else(|error| out.take(Fault::finding(error)?))
}

/// The text of a file that is neither packed nor binary.
pub(crate) fn plain_text(bytes: &[u8], encoding: Option<Encoding>) -> Option<String> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let Container::None = sniff::container(head) else { return None };
    let mut narrow = Vec::new();
    let (bytes, encoding) = match decode::wide_encoding(head, encoding) {
        Some(wide) => {
            decode::to_utf8(wide, bytes).read_to_end(&mut narrow).ok()?;
            (&narrow[..], None)
        }
        None => (bytes, encoding),
    };
    Some(Decoder::new(bytes, encoding).decode(bytes).0.into_owned())
}

struct Job<'a, 'b> {
    options: &'a Options,
    out: &'a mut Collector<'b>,
    budget: &'a Budget,
}

impl Job<'_, '_> {
    /// Reads whatever `source` holds, which lies within `depth` wrappers.
    fn any(&mut self, source: &mut dyn Read, depth: usize) -> io::Result<()> {
        if depth > limits::WRAPPERS {
            return Err(Fault::limit(format!(
                "Archives are nested more than {} deep",
                limits::WRAPPERS
            )));
        }
        let mut file = Splitter::new(source);
        let head = file.peek(HEAD_BYTES);
        match sniff::container(head) {
            Container::Packed(packing) => {
                self.any(&mut self.budget.unpack(packing, file, depth)?, depth + 1)
            }
            Container::Zip => {
                let mut spool = tempfile::tempfile()?;
                io::copy(&mut file, &mut spool)?;
                self.zip(&mut spool, depth)
            }
            Container::Sigma => self.out.take_built(sigma::read(&file.whole()?, self.options)),
            Container::MacBinary(fork) => {
                self.any(&mut file.whole()?.get(fork).unwrap_or_default(), depth + 1)
            }
            Container::Foreign(name) => self.out.refuse(&format!("it is {name}")),
            Container::None => match decode::wide_encoding(head, self.options.encoding) {
                Some(wide) => {
                    self.text(Splitter::new(&mut decode::to_utf8(wide, file)), None, depth)
                }
                None => self.text(file, self.options.encoding, depth),
            },
        }
    }

    fn zip(&mut self, archive: &mut dyn Archive, depth: usize) -> io::Result<()> {
        let (outer, before) = (self.out.member.clone(), self.out.sections);
        let members = self.budget.each_member(archive, depth, &mut |name, is_alone, member| {
            self.out.member = if is_alone { outer.clone() } else { Some(name.to_owned()) };
            match member.and_then(|source| self.any(source, depth + 1)) {
                Err(error) if Fault::is_damage(&error) => self.out.take(Fault::finding(error)?),
                other => other,
            }
        });
        self.out.member = outer;
        if members? != 1 && self.out.sections == before {
            return self.out.refuse("the archive holds no games");
        }
        Ok(())
    }

    fn text(
        &mut self,
        mut file: Splitter<'_>,
        encoding: Option<Encoding>,
        depth: usize,
    ) -> io::Result<()> {
        let bytes = file.peek(HEAD_BYTES);
        let decoder = Decoder::new(bytes, encoding);
        let head = decoder.decode(bytes).0.into_owned();
        let bare = markup::strip(&head);
        match sniff::prose(&head) {
            Prose::Games | Prose::Text if bare != head && games::recognises(&bare) => {
                self.games(file, &bare, decoder.without_markup())
            }
            Prose::Games => self.games(file, &head, decoder),
            Prose::Unknown(cause) => file.finish().and_then(|()| self.out.refuse(cause)),
            Prose::HexDump => {
                let (bytes, fault) = hexdump::read(&decoder.decode(&file.whole()?).0);
                fault.into_iter().try_for_each(|finding| self.out.take(finding))?;
                self.any(&mut bytes.as_slice(), depth + 1)
            }
            Prose::Text if self.out.member.is_some() => self.out.refuse("it holds no games"),
            Prose::Text => {
                let bytes = file.whole()?;
                let (text, guess) = Decoder::new(&bytes, encoding).decode(&bytes);
                let mut built = text::read(&text, self.options);
                if built.sections.is_empty() && built.findings.is_empty() {
                    return self.out.refuse("it holds neither words nor moves");
                }
                built.findings.extend(guess.map(|guess| guess.finding(1)));
                self.out.take_built(built)
            }
        }
    }

    fn games(&mut self, mut file: Splitter<'_>, head: &str, decoder: Decoder) -> io::Result<()> {
        let game = self.options.game;
        let (mut dialect, mut remark) = Dialect::survey(head, file.has_more(HEAD_BYTES), game);
        if dialect.is_guessed_draughts() && file.has_more(HEAD_BYTES) {
            let has_more = file.has_more(SURVEY_BYTES);
            (dialect, remark) =
                Dialect::survey(&decoder.decode(file.peek(SURVEY_BYTES)).0, has_more, game);
        }
        remark.into_iter().try_for_each(|finding| self.out.take(finding))?;

        let (make, options) = (self.out.make, self.options);
        let work = |chunk: Chunk| {
            let (text, guess) = decoder.decode(&chunk.bytes);
            let guess = guess.map(|guess| guess.finding(chunk.line));
            (games::read(&text, chunk.line, dialect, options, make), guess)
        };
        let threads = if file.has_more(split::CHUNK_BYTES) { self.options.threads } else { 1 };
        let mut last_guess = String::new();
        parallel::in_order(
            threads,
            || file.next_chunk(),
            work,
            |(batch, guess)| {
                if let Some(guess) = guess.filter(|guess| guess.message != last_guess) {
                    last_guess.clone_from(&guess.message);
                    self.out.take(guess)?;
                }
                self.out.take(batch)
            },
        )?;
        let line = file.line();
        file.finish().or_else(|error| match Fault::is_damage(&error) {
            true => self.out.take(Fault::finding(error)?.on_line(line)),
            false => Err(error),
        })
    }
}
