//! Measures what streams unpack to, since the library would hold any amount.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::{Name, Object, Stream};
use hayro::hayro_syntax::{Filter, Pdf};
use memchr::memmem;

use crate::error::Error;
use crate::limits;

/// No Flate or LZW stream grows more than so many times.
const MOST_GROWTH: u64 = 1_400;
/// A stream's dictionary ends within so many bytes of its type.
const DICTIONARY_BYTES: usize = 4 << 10;

fn passes(mut source: impl Read, most: u64) -> bool {
    let mut counted = source.by_ref().take(most + 1);
    // What comes before any damage is counted too.
    drop(io::copy(&mut counted, &mut io::sink()));
    counted.limit() == 0
}

/// The streams that list a file's objects are unpacked before any other can be asked for.
pub(super) fn check_directories(file: &[u8]) -> Result<(), Error> {
    let (mut checked, mut starts) = (
        0,
        Vec::from_iter(memmem::find_iter(file, "/ObjStm").chain(memmem::find_iter(file, "/XRef"))),
    );
    starts.sort_unstable();
    for at in starts {
        let found = (at >= checked)
            .then(|| memmem::find(&file[at..file.len().min(at + DICTIONARY_BYTES)], b"stream"));
        let Some(length) = found.flatten() else { continue };
        checked = at + length + "stream".len();
        if passes(ZlibDecoder::new(file[checked..].trim_ascii_start()), limits::STREAM_BYTES) {
            return Err(Error::UnpacksTooFar);
        }
    }
    Ok(())
}

/// Pictures are many and large, so each waits for its page.
pub(super) fn check_streams(pdf: &Pdf) -> Result<(), Error> {
    let is_picture =
        |it: &Stream<'_>| it.dict().get::<Name<'_>>("Subtype").is_some_and(|it| &*it == b"Image");
    let streams = pdf.objects().into_iter().filter_map(Object::into_stream);
    streams.into_iter().try_for_each(|it| {
        if is_picture(&it) { pixels(&it).map(drop) } else { check(&it, limits::STREAM_BYTES) }
    })
}

fn pixels(picture: &Stream<'_>) -> Result<u64, Error> {
    let [width, height] =
        ["Width", "Height"].map(|it| u64::from(picture.dict().get::<u32>(it).unwrap_or(0)));
    Some(width * height).filter(|&it| it <= limits::PIXELS).ok_or(Error::TooManyPixels)
}

/// A picture and its masks may unpack to what their pixels need.
pub(super) fn check_picture(picture: &Stream<'_>) -> Result<(), Error> {
    let masks = ["SMask", "Mask"].map(|it| picture.dict().get::<Stream<'_>>(it));
    [picture]
        .into_iter()
        .chain(masks.iter().flatten())
        .try_for_each(|it| check(it, limits::STREAM_BYTES + 4 * pixels(it)?))
}

fn check(stream: &Stream<'_>, most: u64) -> Result<(), Error> {
    let (filters, raw) = (stream.filters(), stream.raw_data());
    let packings = filters.iter().filter(|it| {
        matches!(it, Filter::FlateDecode | Filter::LzwDecode | Filter::RunLengthDecode)
    });
    if packings.fold(raw.len() as u64, |bytes, _| bytes.saturating_mul(MOST_GROWTH)) <= most {
        return Ok(());
    }
    let mut bytes = raw;
    for filter in filters {
        let mut unpacked = Vec::new();
        match filter {
            Filter::FlateDecode => {
                drop(ZlibDecoder::new(&*bytes).take(most + 1).read_to_end(&mut unpacked))
            }
            Filter::LzwDecode => {
                let mut room = vec![0; most as usize + 1];
                let mut decoder =
                    weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                let (mut read, mut written) = (0, 0);
                while let step = decoder.decode_bytes(&bytes[read..], &mut room[written..])
                    && step.consumed_in + step.consumed_out > 0
                {
                    (read, written) = (read + step.consumed_in, written + step.consumed_out);
                }
                room.truncate(written);
                unpacked = room;
            }
            Filter::Ascii85Decode => unpacked = from_base_85(&bytes),
            _ => break,
        }
        if unpacked.len() as u64 > most {
            return Err(Error::UnpacksTooFar);
        }
        bytes = unpacked.into();
    }
    Ok(())
}

/// All but the last few bytes.
fn from_base_85(text: &[u8]) -> Vec<u8> {
    let digits = text.iter().take_while(|it| **it != b'~').filter(|it| it.is_ascii_graphic());
    let digits: Vec<u8> = digits
        .flat_map(|it| if *it == b'z' { b"!!!!!" } else { std::slice::from_ref(it) })
        .copied()
        .collect();
    let number = |five: &[u8; 5]| {
        five.iter().fold(0_u32, |sum, it| sum.wrapping_mul(85).wrapping_add(u32::from(it - b'!')))
    };
    digits.as_chunks().0.iter().flat_map(|it| number(it).to_be_bytes()).collect()
}
