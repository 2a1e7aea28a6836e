//! PDF. A page's marks give its words, and most boards. Only what is left is drawn and looked at.

mod bombs;
mod catalogue;
mod chequer;
mod eye;
mod marks;
mod shape;
mod words;

use dufresne_model::Medium;
use dufresne_vision::{Grey, read_boards};
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_interpret::{InterpreterCache, InterpreterSettings, RenderContent};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{self, DecryptionError, LoadPdfError};
use hayro::kurbo::Affine;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};
use image::{DynamicImage, RgbaImage};

use self::eye::Eye;
use self::marks::{Form, Mark, Shapes};
use crate::error::Error;
use crate::picture;
use crate::scan::{self, Layer, Tesseract};
use crate::sheet::{Area, Plate, Sheet};

/// The pixels for a point of what is drawn to be looked at, and the most for a side.
const DRAWING_SCALE: f32 = 2.4;
const LONGEST_SIDE: f32 = 3_400.0;
/// A scan is looked at with its own pixels, but with no fewer to its longer side than these.
const LEAST_SCAN_SIDE: f32 = 1_400.0;
/// In points. No board, and no picture worth keeping, is smaller.
const LEAST_PICTURE: f32 = 40.0;
/// So many marks that are no letters and no rules may draw a board, or be all the words of a page.
const DRAWING_MARKS: usize = 16;
const LETTERING_MARKS: usize = 300;
/// A scan may bear a stamp of so many letters.
const STAMP_LETTERS: usize = 120;
const MOST_PLATES: usize = 6;
const PLATE_SIDE: u32 = 1_000;

pub(crate) struct Pdf(hayro_syntax::Pdf);

/// What one thread keeps from page to page.
#[derive(Default)]
pub(crate) struct Memory<'a> {
    fonts: InterpreterCache<'a>,
    shapes: Shapes,
    eye: Eye,
}

impl Pdf {
    pub(crate) fn open(file: Vec<u8>) -> Result<Self, Error> {
        bombs::check_directories(&file)?;
        let pdf = hayro_syntax::Pdf::new(file).map_err(|cause| match cause {
            LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Error::Password,
            LoadPdfError::Decryption(_) => Error::Encrypted,
            LoadPdfError::Invalid => Error::Damaged,
        })?;
        bombs::check_streams(&pdf).map(|()| Self(pdf))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.pages().len()
    }

    pub(crate) fn names(&self) -> [String; 2] {
        catalogue::names(&self.0)
    }

    pub(crate) fn outline(&self) -> Vec<(String, u8)> {
        catalogue::outline(&self.0)
    }

    /// A page with so many pixels to its longer side.
    pub(crate) fn picture(&self, index: usize, side: u32) -> Result<DynamicImage, Error> {
        let page = &self.0.pages()[index];
        // This refuses what is past the limits.
        marks::of(page, &InterpreterCache::new(), &mut Shapes::default())?;
        let whole = whole(page);
        Ok(drawn(
            page,
            whole,
            side as f32 / whole.width().max(whole.height()),
            RenderContent::all(),
        )
        .into())
    }

    pub(crate) fn sheet<'a>(
        &'a self,
        index: usize,
        memory: &mut Memory<'a>,
        tesseract: &Tesseract,
    ) -> Result<Sheet, Error> {
        let (page, Memory { fonts, shapes, eye }) = (&self.0.pages()[index], memory);
        let (whole, mut marks) = (whole(page), marks::of(page, fonts, shapes)?);
        let mut sheet = Sheet { size: [whole.right, whole.bottom], ..Sheet::default() };
        for chequer in chequer::find(&marks) {
            if let Some((sighting, medium)) = eye.board(&chequer, &marks) {
                sheet.add_board(chequer.area.corners(), sighting, medium);
                chequer.clear(&mut marks);
            }
        }
        if let Some((scale, has_layer)) = as_scan(&marks, whole).filter(|_| sheet.boards.is_empty())
        {
            let layer = if has_layer {
                Layer::Words(words::of(&marks, None), whole.width())
            } else {
                Layer::None
            };
            return scan::read(
                &grey(&drawn(page, whole, scale, RenderContent::PAGE))?,
                layer,
                tesseract,
            );
        }
        if let Some(area) = drawings(&marks, whole) {
            look_at(page, area, &marks, &mut sheet)?;
        }
        marks.retain(|mark| !sheet.boards.iter().any(|it| it.area.holds(mark.area.middle())));
        sheet.words = words::of(&marks, Some(eye));
        Ok(sheet)
    }
}

fn whole(page: &Page<'_>) -> Area {
    let (width, height) = page.render_dimensions();
    Area { left: 0.0, top: 0.0, right: width.max(1.0), bottom: height.max(1.0) }
}

fn pixmap(mut context: RenderContext) -> Pixmap {
    context.flush();
    let mut pixmap = Pixmap::new(context.width(), context.height());
    let settings =
        RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
    context.render_with(&mut pixmap, &mut Resources::default(), settings);
    pixmap
}

fn drawn<'a>(
    page: &'a Page<'a>,
    area: Area,
    scale: f32,
    render_content: RenderContent,
) -> RgbaImage {
    let [width, height] =
        [area.width(), area.height()].map(|it| ((it * scale).round() as u16).max(1));
    let mut context = RenderContext::new(width, height);
    let shift = Affine::translate((-f64::from(area.left), -f64::from(area.top)));
    let transform = Affine::scale(scale.into()) * shift * page.initial_transform(true).to_kurbo();
    let (settings, style) = (
        InterpreterSettings { render_content, ..Default::default() },
        RenderSettings { hinting: false, ..Default::default() },
    );
    hayro::render_into(page, &RenderCache::new(), &settings, &style, &mut context, transform);
    let bytes = pixmap(context).data_as_u8_slice().to_vec();
    RgbaImage::from_raw(width.into(), height.into(), bytes)
        .expect("a pixmap has four bytes for a pixel")
}

fn grey(picture: &RgbaImage) -> Result<Grey, Error> {
    Grey::from_rgba(picture.width() as usize, picture.height() as usize, picture)
        .ok_or(Error::Damaged)
}

/// If a page's words are a picture: the pixels for a point, and whether recognised words lie behind it.
fn as_scan(marks: &[Mark], whole: Area) -> Option<(f32, bool)> {
    let pictures =
        marks.iter().enumerate().filter_map(|(at, it)| Some((at, it.area, it.pixels()?)));
    let covered: f32 = pictures.clone().map(|it| it.1.width() * it.1.height()).sum();
    let is_pictured = covered > 0.6 * whole.width() * whole.height();
    let last = pictures
        .clone()
        .rfind(|it| it.1.width() * it.1.height() > 0.6 * whole.width() * whole.height());
    let (mut shown, mut hidden, mut unknown) = (0, 0, 0);
    for (at, mark) in marks.iter().enumerate() {
        match &mark.form {
            Form::Glyph(shape) if shape.text.trim().is_empty() && shape.is_known => {}
            Form::Glyph(shape) if !shape.is_known => unknown += 1,
            Form::Glyph(_) if mark.is_hidden() || last.is_some_and(|it| at < it.0) => hidden += 1,
            Form::Glyph(_) => shown += 1,
            _ => {}
        }
    }
    let is_lettered =
        shown == 0 && marks.iter().filter(|it| it.is_drawing()).count() >= LETTERING_MARKS;
    let is_scan = hidden > shown
        || shown <= STAMP_LETTERS && is_pictured
        || is_lettered
        || unknown > 4 * shown + STAMP_LETTERS;
    let longer = whole.width().max(whole.height());
    let own = pictures
        .filter(|it| is_pictured && it.1.width() > whole.width() / 4.0)
        .map(|it| (it.2 / (it.1.width() * it.1.height())).sqrt());
    let scale = own
        .reduce(f32::max)
        .unwrap_or(f32::MAX)
        .clamp(LEAST_SCAN_SIDE / longer, LONGEST_SIDE / longer);
    is_scan.then_some((scale, hidden > 0 && hidden * 4 > shown))
}

/// The part of a page in which something other than words may be a board.
fn drawings(marks: &[Mark], whole: Area) -> Option<Area> {
    let is_large =
        |it: &Mark| it.pixels().is_some() && it.area.width().min(it.area.height()) >= LEAST_PICTURE;
    let is_part = |it: &&Mark| it.is_drawing() || it.pixels().is_some() || it.is_square_glyph();
    let has_many = marks.iter().filter(is_part).count() >= DRAWING_MARKS;
    let mut own = marks.iter().filter(|it| is_large(it) || has_many && is_part(it)).peekable();
    own.peek()?;
    let area = Area::of(own.map(|it| it.area)).widened(LEAST_PICTURE / 2.0);
    let area = Area {
        left: area.left.max(0.0),
        top: area.top.max(0.0),
        right: area.right.min(whole.right),
        bottom: area.bottom.min(whole.bottom),
    };
    (area.width().min(area.height()) >= LEAST_PICTURE).then_some(area)
}

/// Draws a part of a page, and adds the boards and the other pictures in it.
fn look_at<'a>(
    page: &'a Page<'a>,
    area: Area,
    marks: &[Mark],
    sheet: &mut Sheet,
) -> Result<(), Error> {
    let scale = DRAWING_SCALE.min(LONGEST_SIDE / area.width().max(area.height()));
    let picture = drawn(page, area, scale, RenderContent::PAGE);
    for found in read_boards(&grey(&picture)?) {
        let corners = found.corners.map(|[x, y]| [area.left + x / scale, area.top + y / scale]);
        let is_typed =
            |it: &&Mark| it.is_square_glyph() && Area::around(corners).holds(it.area.middle());
        let medium = if marks.iter().filter(is_typed).count() >= DRAWING_MARKS {
            Medium::Font
        } else {
            Medium::Picture
        };
        sheet.add_board(corners, found.sighting, medium);
    }
    let is_bare = |own: Area| {
        let words = marks
            .iter()
            .filter(|it| matches!(it.form, Form::Glyph(_)) && own.holds(it.area.middle()));
        words.count() < DRAWING_MARKS
            && !sheet
                .boards
                .iter()
                .any(|it| own.holds(it.area.middle()) || it.area.holds(own.middle()))
    };
    let large = marks.iter().filter(|it| {
        it.pixels().is_some() && it.area.width().min(it.area.height()) >= LEAST_PICTURE
    });
    let plates =
        large.take(4 * MOST_PLATES).filter(|it| is_bare(it.area)).take(MOST_PLATES).filter_map(
            |mark| {
                let own = [
                    mark.area.left - area.left,
                    mark.area.top - area.top,
                    mark.area.width(),
                    mark.area.height(),
                ];
                let [x, y, width, height] = own.map(|it| (it * scale) as u32);
                let part = image::imageops::crop_imm(&picture, x, y, width, height).to_image();
                Some(Plate { area: mark.area, file: picture::jpeg(part.into(), PLATE_SIDE)? })
            },
        );
    (sheet.plates, sheet.is_dear) = (plates.collect(), true);
    Ok(())
}
