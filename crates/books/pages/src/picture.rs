//! The files of pictures.

use std::io::Cursor;

use dufresne_vision::Grey;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use crate::error::Error;
use crate::limits;

/// A larger picture is halved, since no print needs more to be read.
const LONGEST_SIDE: usize = 5_200;
const JPEG_QUALITY: u8 = 85;

fn error(cause: ImageError) -> Error {
    match cause {
        ImageError::Limits(_) => Error::TooManyPixels,
        ImageError::Unsupported(cause) => {
            Error::Unreadable(format!("its kind of picture is not known ({cause})"))
        }
        other => Error::Undecoded(other.to_string().trim().to_owned()),
    }
}

pub(crate) fn is_tiff(head: &[u8]) -> bool {
    matches!(head, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

/// Where each page of a TIFF begins.
pub(crate) fn tiff_pages(file: &[u8]) -> Result<Vec<u64>, Error> {
    let undecoded = |cause: tiff::TiffError| Error::Undecoded(cause.to_string());
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(file)).map_err(undecoded)?;
    let mut starts = Vec::from_iter(decoder.ifd_pointer().map(|it| it.0));
    while decoder.more_images() && starts.len() <= limits::PAGES {
        decoder.next_image().map_err(undecoded)?;
        starts.extend(decoder.ifd_pointer().map(|it| it.0));
    }
    Ok(starts)
}

/// The page of a TIFF that begins at `start`. The decoder takes only the first, so it is shown a
/// header that names this one.
pub(crate) fn decode_tiff_page(file: &[u8], start: u64) -> Result<DynamicImage, Error> {
    let (at, length) =
        if file.get(2..4).is_some_and(|it| it.contains(&43)) { (8, 8) } else { (4, 4) };
    let mut header = file.get(..at).ok_or(Error::Damaged)?.to_vec();
    header.extend(match file[0] {
        b'I' => start.to_le_bytes()[..length].to_vec(),
        _ => start.to_be_bytes()[8 - length..].to_vec(),
    });
    decode_from(std::io::BufReader::new(Reheaded { header, file: Cursor::new(file) }))
}

struct Reheaded<'a> {
    header: Vec<u8>,
    file: Cursor<&'a [u8]>,
}

impl std::io::Read for Reheaded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let own = usize::try_from(self.file.position()).ok().and_then(|it| self.header.get(it..));
        let length = self.file.read(buffer)?;
        buffer[..length]
            .iter_mut()
            .zip(own.unwrap_or_default())
            .for_each(|(byte, own)| *byte = *own);
        Ok(length)
    }
}

impl std::io::Seek for Reheaded<'_> {
    fn seek(&mut self, to: std::io::SeekFrom) -> std::io::Result<u64> {
        self.file.seek(to)
    }
}

/// The right way up, as the camera noted it.
pub(crate) fn decode(file: &[u8]) -> Result<DynamicImage, Error> {
    decode_from(Cursor::new(file))
}

fn decode_from(file: impl std::io::BufRead + std::io::Seek) -> Result<DynamicImage, Error> {
    let reader = ImageReader::new(file).with_guessed_format().map_err(|_| Error::Damaged)?;
    let mut decoder = reader.into_decoder().map_err(error)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::PIXELS
        || decoder.total_bytes() > 4 * limits::PIXELS
    {
        return Err(Error::TooManyPixels);
    }
    let orientation = decoder.orientation().map_err(error)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(error)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub(crate) fn grey(picture: DynamicImage) -> Result<Grey, Error> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let grey = match picture {
        DynamicImage::ImageLuma8(grey) => Grey::new(width, height, grey.into_raw()),
        DynamicImage::ImageRgb8(colours) => Grey::from_rgb(width, height, &colours),
        other => Grey::from_rgba(width, height, &other.into_rgba8()),
    };
    let mut grey = grey.ok_or(Error::Damaged)?;
    while grey.width().max(grey.height()) > LONGEST_SIDE && grey.width().min(grey.height()) > 1 {
        grey = grey.halved();
    }
    Ok(grey)
}

/// On white paper, with no side longer than `longest`.
pub(crate) fn jpeg(picture: DynamicImage, longest: u32) -> Option<Vec<u8>> {
    let is_large = picture.width().max(picture.height()) > longest;
    let mut picture: RgbaImage =
        if is_large { picture.thumbnail(longest, longest) } else { picture }.into_rgba8();
    for pixel in picture.pixels_mut() {
        let opacity = u16::from(pixel[3]);
        pixel.0[..3]
            .iter_mut()
            .for_each(|it| *it = 255 - (u16::from(255 - *it) * opacity / 255) as u8);
    }
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
        .encode_image(&picture)
        .ok()
        .map(|()| file)
}
