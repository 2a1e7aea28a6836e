//! All that a page draws, as a list.

use std::collections::HashMap;
use std::rc::Rc;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image,
    ImageDrawProps, InterpreterCache, InterpreterSettings, Paint, RenderContent, SoftMask,
    interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, PathEl, Rect, Shape as _};

use super::bombs;
use super::shape::{EM, Shape};
use crate::error::Error;
use crate::limits;
use crate::sheet::Area;
use crate::workers::give_up;

/// Each glyph that has been met.
pub(super) type Shapes = HashMap<u128, Rc<Shape>>;

/// A glyph that is a bitmap has no more pixels.
const GLYPH_PIXELS: u64 = 1 << 20;
/// What is thinner than this, in points, is a rule.
const RULE: f32 = 2.5;

pub(super) enum Form {
    Glyph(Rc<Shape>),
    Path(BezPath),
    /// With so many pixels.
    Picture(f32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pen {
    Fill {
        is_even_odd: bool,
    },
    /// Of this width on the page.
    Stroke(f32),
    /// As for recognised words behind a scan.
    None,
}

pub(super) struct Mark {
    pub(super) form: Form,
    /// From its form to the page.
    pub(super) transform: Affine,
    pub(super) area: Area,
    pub(super) pen: Pen,
    /// Its grey and its opacity. A pattern has none.
    pub(super) ink: Option<[u8; 2]>,
    /// Glyphs of one type share this.
    pub(super) font: u64,
    pub(super) is_outlined: bool,
}

impl Mark {
    pub(super) fn is_hidden(&self) -> bool {
        self.pen == Pen::None || self.ink.is_some_and(|it| it[1] == 0)
    }

    pub(super) const fn pixels(&self) -> Option<f32> {
        if let Form::Picture(pixels) = self.form { Some(pixels) } else { None }
    }

    /// How far a glyph moves the pen.
    pub(super) fn advance(&self) -> f32 {
        let Form::Glyph(shape) = &self.form else { return 0.0 };
        (self.transform.as_coeffs()[0] * shape.advance) as f32
    }

    /// Whether it is a path, and no rule.
    pub(super) fn is_drawing(&self) -> bool {
        matches!(self.form, Form::Path(_)) && self.area.width().min(self.area.height()) > RULE
    }

    pub(super) fn is_square(&self) -> bool {
        (0.8..1.25).contains(&(self.area.width() / self.area.height()))
    }

    /// Whether it is a glyph that fills its square, as no letter does.
    pub(super) fn is_square_glyph(&self) -> bool {
        let fills = |it: &Shape| {
            it.bounds.width() > 0.9 * it.advance && it.bounds.height() > 0.86 * it.advance
        };
        let is_letter = |it: &Shape| {
            (0.3 * EM..0.85 * EM).contains(&it.advance) || it.path.elements().len() < 4
        };
        self.is_square() && matches!(&self.form, Form::Glyph(it) if fills(it) && !is_letter(it))
    }

    /// Whether it is a path round a level rectangle.
    pub(super) fn is_box(&self) -> bool {
        let Form::Path(path) = &self.form else { return false };
        path.elements().len() <= 6 && path.area().abs() > 0.95 * path.bounding_box().area()
    }
}

/// The marks of a page that lie on it, in the order in which they are drawn.
pub(super) fn of<'a>(
    page: &Page<'a>,
    fonts: &InterpreterCache<'a>,
    shapes: &mut Shapes,
) -> Result<Vec<Mark>, Error> {
    let (width, height) = page.render_dimensions();
    let whole = Rect::new(0.0, 0.0, width.into(), height.into());
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() };
    let mut context =
        Context::new(page.initial_transform(true).to_kurbo(), whole, fonts, page.xref(), settings);
    let mut recorder = Recorder { marks: Vec::new(), shapes, spent: Spent::default() };
    interpret_page(page, &mut context, &mut recorder);
    let whole = area(whole);
    recorder.marks.retain(|it| {
        it.area.shared_width(whole) >= 0.0 && it.area.bottom >= 0.0 && it.area.top <= whole.bottom
    });
    let is_lost = recorder.marks.is_empty()
        && page.raw().contains_key("Contents")
        && page.page_stream().is_none();
    if is_lost { Err(Error::Damaged) } else { Ok(recorder.marks) }
}

fn area(rect: Rect) -> Area {
    Area {
        left: rect.x0 as f32,
        top: rect.y0 as f32,
        right: rect.x1 as f32,
        bottom: rect.y1 as f32,
    }
}

fn ink(paint: &Paint<'_>) -> Option<[u8; 2]> {
    let Paint::Color(colour) = paint else { return None };
    let [red, green, blue, opacity] = colour.to_rgba().to_rgba8();
    Some([
        ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8,
        opacity,
    ])
}

#[derive(Default, Clone, Copy)]
struct Spent {
    calls: usize,
    segments: usize,
    pixels: u64,
}

struct Recorder<'b> {
    marks: Vec<Mark>,
    shapes: &'b mut Shapes,
    spent: Spent,
}

impl<'a> Recorder<'_> {
    fn spend(&mut self, segments: usize) {
        (self.spent.calls, self.spent.segments) =
            (self.spent.calls + 1, self.spent.segments + segments);
        if self.spent.calls > limits::MARKS || self.spent.segments > limits::SEGMENTS {
            give_up(Error::TooIntricate);
        }
    }

    fn add(
        &mut self,
        form: Form,
        bounds: Rect,
        transform: Affine,
        pen: Pen,
        ink: Option<[u8; 2]>,
    ) -> Option<&mut Mark> {
        let on_page = transform.transform_rect_bbox(bounds);
        self.marks.push(Mark {
            form,
            transform,
            area: area(on_page),
            pen,
            ink,
            font: 0,
            is_outlined: false,
        });
        self.marks
            .pop_if(|_| !on_page.is_finite() || !transform.is_finite())
            .is_none()
            .then(|| self.marks.last_mut())?
    }

    fn shape(&mut self, glyph: &Glyph<'a>, paint: &Paint<'a>) -> Rc<Shape> {
        let key = match glyph {
            Glyph::Outline(it) => it.identifier().glyph_key(),
            Glyph::Type3(it) => it.cache_key(),
        } ^ u128::from(glyph.char_code()) << 64;
        if let Some(known) = self.shapes.get(&key) {
            return Rc::clone(known);
        }
        let (path, advance) = match glyph {
            Glyph::Outline(it) => (it.outline(), it.advance_width()),
            Glyph::Type3(it) => {
                let mut inner = Tracer { path: BezPath::new(), outer: self };
                it.interpret(&mut inner, Affine::IDENTITY, Affine::IDENTITY, paint);
                (inner.path, it.advance_width())
            }
        };
        let text = glyph.as_unicode().map(|it| match it {
            BfString::Char(one) => one.to_string(),
            BfString::String(several) => several,
        });
        let shape = Rc::new(Shape::new(
            path,
            advance,
            text,
            glyph.char_code(),
            matches!(glyph, Glyph::Type3(_)),
        ));
        self.shapes.insert(key, Rc::clone(&shape));
        shape
    }
}

/// One path may draw all the dark squares of a board.
fn boxes(path: &BezPath) -> Option<Vec<BezPath>> {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let is_box = |it: &[PathEl]| {
        it.len() <= 6 && !it.iter().any(|it| matches!(it, PathEl::CurveTo(..) | PathEl::QuadTo(..)))
    };
    (parts.clone().count() >= 16 && parts.clone().all(is_box))
        .then(|| parts.map(|it| it.iter().copied().collect()).collect())
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.spend(path.elements().len());
        let fill = |rule: &FillRule| Pen::Fill { is_even_odd: *rule == FillRule::EvenOdd };
        let stroke =
            |width: f32| Pen::Stroke(width * props.transform.determinant().abs().sqrt() as f32);
        let pens = match mode {
            DrawMode::Fill(rule) => [Some(fill(rule)), None],
            DrawMode::Stroke(pen) => [Some(stroke(pen.line_width)), None],
            DrawMode::FillAndStroke(rule, pen) => [Some(fill(rule)), Some(stroke(pen.line_width))],
            DrawMode::Invisible => [None, None],
        };
        for pen in pens
            .into_iter()
            .flatten()
            .filter(|_| matches!(path.elements(), [PathEl::MoveTo(_), _, ..]))
        {
            for part in boxes(path)
                .filter(|_| matches!(pen, Pen::Fill { .. }))
                .unwrap_or_else(|| vec![path.clone()])
            {
                self.spend(0);
                let bounds = part.bounding_box();
                self.add(Form::Path(part), bounds, props.transform, pen, ink(&props.paint));
            }
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let (ink, first) = (ink(&props.paint), self.marks.len() as u64);
        let pen = if matches!(mode, DrawMode::Invisible) {
            Pen::None
        } else {
            Pen::Fill { is_even_odd: false }
        };
        for glyph in run.glyphs() {
            self.spend(0);
            let shape = self.shape(glyph, &props.paint);
            // Nothing tells drawn fonts apart, but a run has only one.
            let font = if let Glyph::Outline(it) = &**glyph {
                it.identifier().font_key() as u64
            } else {
                first
            };
            let (bounds, transform) = (shape.bounds, props.transform * glyph.transform());
            if let Some(mark) = self.add(Form::Glyph(shape), bounds, transform, pen, ink) {
                (mark.font, mark.is_outlined) =
                    (font, matches!(mode, DrawMode::Stroke(_) | DrawMode::FillAndStroke(..)));
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.spend(0);
        let pixels = u64::from(image.width()) * u64::from(image.height());
        self.spent.pixels += pixels;
        let checked = match &image {
            _ if self.spent.pixels > limits::PIXELS => Err(Error::TooManyPixels),
            Image::Stencil(it) => bombs::check_picture(it.stream()),
            Image::Raster(it) => bombs::check_picture(it.stream()),
        };
        checked.unwrap_or_else(|cause| give_up(cause));
        let bounds = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        self.add(
            Form::Picture(pixels as f32),
            bounds,
            props.transform,
            Pen::Fill { is_even_odd: false },
            None,
        );
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.spend(clip.path.elements().len());
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.spend(0);
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}

/// Makes one outline of a glyph that is a small drawing, or a bitmap.
struct Tracer<'c, 'b> {
    path: BezPath,
    outer: &'c mut Recorder<'b>,
}

impl<'a> Device<'a> for Tracer<'_, '_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.outer.spend(path.elements().len());
        self.path.extend(path.iter().map(|it| props.transform * it));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let Image::Stencil(stencil) = &image else { return };
        if u64::from(image.width()) * u64::from(image.height()) > GLYPH_PIXELS
            || bombs::check_picture(stencil.stream()).is_err()
        {
            give_up(Error::TooManyPixels);
        }
        let trace = |bitmap: hayro::hayro_interpret::LumaData, _: &Paint<'a>| {
            for (y, row) in bitmap.data.chunks(bitmap.width.max(1) as usize).enumerate() {
                let mut end = 0.0;
                for run in row.chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                    let own = Rect::new(end, y as f64, end + run.len() as f64, y as f64 + 1.0);
                    self.path.extend(
                        own.path_elements(1.0)
                            .filter(|_| run[0] > 127)
                            .map(|it| props.transform * it),
                    );
                    end = own.x1;
                }
            }
        };
        stencil.with_stencil(trace, None);
        self.outer.spend(self.path.elements().len());
    }

    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {
        self.outer.spend(0);
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.outer.spend(0);
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.outer.spend(0);
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
