//! Reads squares and figurines by drawing their marks. Each design is looked at once.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use dufresne_document::typed_board;
use dufresne_game::{Family, Side};
use dufresne_model::Medium;
use dufresne_vision::{
    Glyph, MARGINS, Margin, Point, SQUARE, Sighting, Square, TILE, Tile, read_figurine,
    read_margins, read_square,
};
use hayro::kurbo::{Affine, BezPath, Rect, Stroke};
use hayro::vello_cpu::RenderContext;
use hayro::vello_cpu::color::AlphaColor;
use hayro::vello_cpu::peniko::Fill;

use super::chequer::{Chequer, WIDEST_MARK};
use super::marks::{Form, Mark, Pen};
use super::shape::{self, Shape};
use crate::sheet::Area;

/// Marks are placed to so many parts of a square, so that equal squares are drawn alike.
const PARTS: f64 = 64.0;
/// A square is drawn at these sizes, and mirrored, which evens out the luck of one view.
const VIEWS: [[f64; 2]; 4] = [[1.0, 1.0], [-0.95, 0.95], [0.92, 0.92], [1.05, 1.05]];
/// What stands for a pattern, and for the dark squares around a light one.
const SHADING: u8 = 190;
/// So many different glyphs show that a board's pieces are type, and any paths only point at them.
const TYPED_SHAPES: usize = 3;

/// A colour that costs this much is not what is seen.
const OTHER_COLOUR: f32 = 4.5;

#[derive(Default)]
pub(super) struct Eye {
    squares: HashMap<u64, Square>,
    margins: HashMap<u64, Margin>,
    glyphs: HashMap<u64, Glyph>,
}

/// A mark on a square that reaches from -0.5 to 0.5 each way.
#[derive(Clone)]
struct Touch<'a> {
    path: &'a BezPath,
    transform: Affine,
    pen: Pen,
    ink: [u8; 2],
    look: u64,
    /// Its place and size, as they are compared.
    steps: [i32; 5],
}

impl Eye {
    /// There is none if pictures or shadings make its pieces, which only a drawn page shows.
    pub(super) fn board(
        &mut self,
        chequer: &Chequer,
        marks: &[Mark],
    ) -> Option<(Sighting, Medium)> {
        let (size, pitch) = (chequer.size, chequer.pitch()[0]);
        let near = marks.iter().filter(|it| {
            !it.is_hidden()
                && it.area.width() > 0.0
                && chequer.area.widened(1.7 * pitch).holds(it.area.middle())
        });
        let (small, large): (Vec<&Mark>, Vec<&Mark>) =
            near.partition(|it| it.area.width().max(it.area.height()) < WIDEST_MARK * pitch);
        let (inner, outer): (Vec<&Mark>, Vec<&Mark>) =
            small.into_iter().partition(|it| chequer.area.holds(it.area.middle()));
        let typed = inner.iter().filter(|it| it.area.height() > pitch / 2.0);
        let typed: HashSet<u64> = typed
            .filter_map(
                |it| if let Form::Glyph(shape) = &it.form { Some(shape.look) } else { None },
            )
            .collect();
        let is_typed = typed.len() >= TYPED_SHAPES
            || inner.iter().filter(|it| it.is_square_glyph()).count() >= size * size / 3;
        let is_drawn = |it: &&Mark| it.pixels().is_some() || it.ink.is_none() && !it.is_box();
        let is_covered =
            large.iter().any(|it| it.pixels().is_some() && chequer.area.holds(it.area.middle()));
        if !is_typed && (is_covered || inner.iter().any(is_drawn)) {
            return None;
        }
        // Where pieces are filled, a ring round nothing, or round a piece, only points at its square.
        let is_body = |it: &&&Mark| {
            matches!(it.pen, Pen::Fill { .. }) && !it.is_box() && it.area.width() > pitch / 3.0
        };
        let bodies: Vec<Area> =
            inner.iter().filter(is_body).map(|it| it.area.widened(pitch / 30.0)).collect();
        let mut own = vec![Vec::new(); size * size];
        let mut codes = vec![' '; size * size];
        for mark in inner {
            let is_frame = mark.is_box()
                && mark.area.width() > 0.8 * pitch
                && matches!(mark.pen, Pen::Stroke(_));
            let is_ring = matches!(mark.pen, Pen::Stroke(_))
                && mark.is_square()
                && mark.area.width() > 0.78 * pitch
                && !bodies.is_empty()
                && !bodies
                    .iter()
                    .any(|it| mark.area.corners().iter().all(|&corner| it.holds(corner)));
            let is_piece =
                matches!(mark.form, Form::Glyph(_)) || !is_typed || typed.len() < TYPED_SHAPES;
            let [column, row] =
                chequer.within(mark.area.middle()).map(|it| (it as usize).min(size - 1));
            if let Form::Glyph(shape) = &mark.form {
                codes[row * size + column] = shape.text.chars().next().unwrap_or(' ');
            }
            let middle = [column, row].map(|it| it as f32 + 0.5);
            own[row * size + column].extend(
                touch(mark, chequer, middle, 1.0).filter(|_| is_piece && !is_frame && !is_ring),
            );
        }
        let ground = large.iter().rfind(|it| {
            it.is_box()
                && it.area.width().min(it.area.height()) > 0.95 * chequer.area.width()
                && matches!(it.pen, Pen::Fill { .. })
        });
        let ground = ground.and_then(|it| it.ink).filter(|_| !is_typed).map_or(255, |it| it[0]);
        let mut squares: Vec<Square> = own.iter().map(|it| self.square(it, ground)).collect();
        take_usual_codes(&mut squares, &codes);
        let margins = MARGINS.iter().filter(|it| size == 8 && !(0.0..8.0).contains(&it.0[0]));
        let margins: Vec<Margin> =
            margins.map(|&(middle, side)| self.margin(chequer, &outer, middle, side)).collect();
        Some((
            Sighting::new(squares, &margins)?,
            if is_typed { Medium::Font } else { Medium::Picture },
        ))
    }

    fn square(&mut self, touches: &[Touch<'_>], ground: u8) -> Square {
        let read = || {
            let mut square = read_square(&VIEWS.map(|it| tile(touches, ground, it, true)));
            square.look = hash(touches.iter().map(|it| (it.look, it.ink)));
            square
        };
        *self.squares.entry(signature(touches) ^ u64::from(ground)).or_insert_with(read)
    }

    fn margin(&mut self, chequer: &Chequer, marks: &[&Mark], middle: Point, side: f32) -> Margin {
        let is_near = |mark: &&&Mark| {
            let own = chequer.within(mark.area.middle());
            (own[0] - middle[0]).abs()
                < if middle[0] > 0.0 && !(1.0..7.0).contains(&middle[1]) { 1.2 } else { 0.7 }
                && (own[1] - middle[1]).abs() < 0.45
        };
        let near: Vec<&&Mark> = marks.iter().filter(is_near).collect();
        // A sign may stand further out than the network is used to.
        let across = Area::of(near.iter().map(|it| it.area)).middle();
        let middle = [chequer.within(across)[0], middle[1]];
        let touches: Vec<Touch<'_>> = near
            .iter()
            .filter_map(|it| touch(it, chequer, middle, side * SQUARE as f32 / TILE as f32))
            .collect();
        *self
            .margins
            .entry(signature(&touches))
            .or_insert_with(|| read_margins(&[tile(&touches, 255, [1.0; 2], false)])[0])
    }

    /// What a glyph of running text shows.
    pub(super) fn glyph(&mut self, shape: &Shape) -> Glyph {
        *self.glyphs.entry(shape.look).or_insert_with(|| {
            let scale = 1.0 / shape.bounds.width().max(shape.bounds.height());
            let transform = Affine::scale_non_uniform(scale, -scale)
                * Affine::translate(-shape.bounds.center().to_vec2());
            let touch = Touch {
                path: &shape.path,
                transform,
                pen: Pen::Fill { is_even_odd: false },
                ink: [0, 255],
                look: 0,
                steps: [0; 5],
            };
            read_figurine(&tile(&[touch], 255, [1.0; 2], false))
        })
    }
}

/// Most fonts share one layout of their letters. Where each square fits that and has the colour that
/// is seen, the letters settle what an outlandish design stands for.
fn take_usual_codes(squares: &mut [Square], codes: &[char]) -> Option<()> {
    let letters = typed_board(&codes.chunks(8).map(String::from_iter).collect::<Vec<_>>())?;
    let agrees = |(square, letter): (&Square, char)| {
        let own = square.choices(Family::Chess).filter(|it| {
            it.0.map(|it| it.side == Side::White)
                == (letter != '.').then_some(letter.is_uppercase())
        });
        own.map(|it| it.1).any(|it| it < OTHER_COLOUR)
    };
    squares.iter().zip(letters.chars()).all(agrees).then_some(())?;
    for (square, letter) in squares.iter_mut().zip(letters.chars()) {
        let look = square.look;
        *square = Square::certain(letter)?;
        square.look = look;
    }
    Some(())
}

fn hash(parts: impl Iterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.for_each(|it| it.hash(&mut hasher));
    hasher.finish()
}

fn signature(touches: &[Touch<'_>]) -> u64 {
    hash(touches.iter().map(|it| (it.look, it.ink, it.steps)))
}

/// A mark in the square of this `side` around a `middle`, both in the board's squares.
fn touch<'a>(mark: &'a Mark, chequer: &Chequer, middle: Point, side: f32) -> Option<Touch<'a>> {
    let pitch = chequer.pitch().map(|it| f64::from(it * side));
    let [a, b, c, d, ..] = mark.transform.as_coeffs();
    let turned = Affine::scale_non_uniform(1.0 / pitch[0], 1.0 / pitch[1])
        * Affine::new([a, b, c, d, 0.0, 0.0]);
    let (path, bounds, look) = match &mark.form {
        Form::Glyph(shape) => (&shape.path, shape.bounds, Some(shape.look)),
        Form::Path(path) => (path, hayro::kurbo::Shape::bounding_box(path), None),
        Form::Picture(_) => return None,
    };
    let centred = turned * Affine::translate(-bounds.center().to_vec2());
    let look = look.unwrap_or_else(|| shape::look(&(centred * path.clone()), PARTS / 2.0 + 0.13));
    let pen = if let Pen::Stroke(width) = mark.pen {
        Pen::Stroke(width / pitch[0] as f32)
    } else {
        mark.pen
    };
    let own = chequer.within(mark.area.middle());
    let [x, y] = [0, 1].map(|it| f64::from((own[it] - middle[it]) / side));
    let (width, height) =
        (f64::from(mark.area.width()) / pitch[0], f64::from(mark.area.height()) / pitch[1]);
    let weight = if let Pen::Stroke(width) = pen { f64::from(width) + 0.1 } else { 0.0 };
    let steps = [x, y, width, height, weight].map(|it| (it * PARTS).round() as i32);
    let transform =
        Affine::translate((f64::from(steps[0]) / PARTS, f64::from(steps[1]) / PARTS)) * centred;
    Some(Touch { path, transform, pen, ink: mark.ink.unwrap_or([SHADING, 255]), look, steps })
}

/// With `has_neighbours`, other squares seem to lie around it.
fn tile(touches: &[Touch<'_>], ground: u8, [wide, high]: [f64; 2], has_neighbours: bool) -> Tile {
    let mut context = RenderContext::new(TILE as u16, TILE as u16);
    let view = Affine::translate((TILE as f64 / 2.0, TILE as f64 / 2.0))
        * Affine::scale_non_uniform(wide * SQUARE as f64, high * SQUARE as f64);
    let paint = |[grey, opacity]: [u8; 2]| AlphaColor::from_rgba8(grey, grey, grey, opacity);
    context.set_transform(view);
    let is_light = touches.iter().all(|it| {
        it.steps[2] < (0.95 * PARTS) as i32
            || it.steps[3] < (0.95 * PARTS) as i32
            || it.ink[0] > 240
    });
    let mut areas = vec![(Rect::new(-1.0, -1.0, 1.0, 1.0), ground)];
    if has_neighbours && is_light {
        let dark = ground.min(SHADING);
        areas.extend([
            (Rect::new(-1.0, -0.5, 1.0, 0.5), dark),
            (Rect::new(-0.5, -1.0, 0.5, 1.0), dark),
            (Rect::new(-0.5, -0.5, 0.5, 0.5), ground),
        ]);
    }
    for (area, grey) in areas {
        context.set_paint(paint([grey, 255]));
        context.fill_rect(&area);
    }
    for Touch { path, transform, pen, ink, .. } in touches {
        let path = *transform * (*path).clone();
        context.set_paint(paint(*ink));
        match *pen {
            Pen::Fill { is_even_odd } => {
                context.set_fill_rule(if is_even_odd { Fill::EvenOdd } else { Fill::NonZero });
                context.fill_path(&path);
            }
            Pen::Stroke(width) => {
                context.set_stroke(Stroke::new(f64::from(width).clamp(0.01, 1.0)));
                context.stroke_path(&path);
            }
            Pen::None => {}
        }
    }
    let pixmap = super::pixmap(context);
    std::array::from_fn(|at| pixmap.data_as_u8_slice()[4 * at])
}
