//! A picture without colours.

/// From the left and from the top. A pixel's middle is half a unit in from its corner.
pub type Point = [f32; 2];

/// Row by row from the top, 0 for black and 255 for white.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grey {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

fn brightness(colours: [u8; 3]) -> u32 {
    let [red, green, blue] = colours.map(u32::from);
    (77 * red + 150 * green + 29 * blue) >> 8
}

impl Grey {
    /// Takes the pixels if they are as many as the sides say, and at least one.
    pub fn new(width: usize, height: usize, pixels: Vec<u8>) -> Option<Self> {
        let is_whole = width.checked_mul(height) == Some(pixels.len()) && !pixels.is_empty();
        is_whole.then_some(Self { width, height, pixels })
    }

    /// Asks `shade` for each pixel, by its column and row. There is at least one.
    pub fn from_fn(width: usize, height: usize, mut shade: impl FnMut(usize, usize) -> u8) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut pixels = Vec::with_capacity(width * height);
        (0..height).for_each(|y| pixels.extend((0..width).map(|x| shade(x, y))));
        Self { width, height, pixels }
    }

    /// From red, green and blue.
    pub fn from_rgb(width: usize, height: usize, pixels: &[u8]) -> Option<Self> {
        Self::new(
            width,
            height,
            pixels.as_chunks().0.iter().map(|&it| brightness(it) as u8).collect(),
        )
    }

    /// From red, green, blue and opacity, as if on white paper.
    pub fn from_rgba(width: usize, height: usize, pixels: &[u8]) -> Option<Self> {
        let shade = |&[red, green, blue, opacity]: &[u8; 4]| {
            (255 - (255 - brightness([red, green, blue])) * u32::from(opacity) / 255) as u8
        };
        Self::new(width, height, pixels.as_chunks().0.iter().map(shade).collect())
    }

    /// In pixels.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// Row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The shade of a page where nothing is printed.
    pub fn paper(&self) -> u8 {
        const SAMPLES: usize = 4001;
        let mut some: Vec<u8> =
            self.pixels.iter().step_by((self.pixels.len() / SAMPLES) | 1).copied().collect();
        let at = some.len() * 7 / 10;
        *some.select_nth_unstable(at).1
    }

    /// With white paper everywhere, however a page was lit.
    #[must_use]
    pub fn evenly_lit(&self) -> Self {
        const BLOCKS: usize = 24;
        const DARKEST_PAPER: f32 = 48.0;
        let side = (self.width.max(self.height) / BLOCKS).max(16);
        let paper = |column: usize, row: usize| {
            let rows = (row * side..self.height.min((row + 1) * side)).step_by(3);
            let own = rows.flat_map(|y| self.row(y)[column * side..].iter().take(side).step_by(3));
            let mut own: Vec<u8> = own.copied().collect();
            let at = own.len() * 8 / 10;
            *own.select_nth_unstable(at).1
        };
        let light = Self::from_fn(self.width.div_ceil(side), self.height.div_ceil(side), paper);
        let mut pixels = Vec::with_capacity(self.pixels.len());
        for y in 0..self.height {
            for (step, run) in self.row(y).chunks(8).enumerate() {
                let point = [step * 8 + 4, y].map(|it| it as f32 / side as f32);
                let gain = (65_536.0 / light.at(point).max(DARKEST_PAPER)) as u32;
                pixels.extend(run.iter().map(|&it| ((u32::from(it) * gain) >> 8).min(255) as u8));
            }
        }
        Self { pixels, ..*self }
    }

    /// Paints all between two corners.
    pub fn fill(&mut self, [left, top]: Point, [right, bottom]: Point, shade: u8) {
        let columns =
            (left as usize).min(self.width)..(right.max(left).ceil() as usize).min(self.width);
        for row in
            self.pixels.chunks_mut(self.width).take(bottom.ceil() as usize).skip(top as usize)
        {
            row[columns.clone()].fill(shade);
        }
    }

    /// Paints a board by its corners, and so far around it.
    pub fn fill_within(&mut self, corners: [Point; 4], around: f32, shade: u8) {
        let outward = [[-around, -around], [around, -around], [-around, around], [around, around]];
        let ring =
            [0, 1, 3, 2, 0].map(|it| [0, 1].map(|axis| corners[it][axis] + outward[it][axis]));
        for y in 0..self.height {
            let level = y as f32 + 0.5;
            let crossing = ring.array_windows().filter(|[a, b]| (a[1] < level) != (b[1] < level));
            let across =
                crossing.map(|[a, b]| a[0] + (b[0] - a[0]) * (level - a[1]) / (b[1] - a[1]));
            let (left, right) =
                across.fold((f32::MAX, 0.0), |(left, right), it| (it.min(left), it.max(right)));
            self.fill([left, y as f32], [right, y as f32 + 1.0], shade);
        }
    }

    /// How many rows of an evenly lit page cross as many strokes as a word or two have.
    pub fn lettered_rows(&self) -> usize {
        const INK: u8 = 140;
        const STROKES: usize = 4;
        let strokes = |row: &[u8]| {
            row.array_windows().filter(|[a, b, c]| *a >= INK && *b < INK && *c < INK).count()
        };
        self.pixels.chunks(self.width).filter(|row| strokes(row) >= STROKES).count()
    }

    /// At half the size.
    #[must_use]
    pub fn halved(&self) -> Self {
        if self.width < 2 || self.height < 2 {
            return self.clone();
        }
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let [upper, lower] = [0, 1].map(|down| self.row(2 * y + down).as_chunks::<2>().0);
            let sum = |pair: &[u8; 2]| u16::from(pair[0]) + u16::from(pair[1]);
            pixels.extend(upper.iter().zip(lower).map(|(a, b)| ((sum(a) + sum(b) + 2) / 4) as u8));
        }
        Self { width, height, pixels }
    }

    /// Turned about its middle so that lines which fell by `angle` run level, and `scale` times as large.
    #[must_use]
    pub fn straightened(&self, angle: f32, scale: f32) -> Self {
        let ((sine, cosine), middle) =
            (angle.sin_cos(), [self.width, self.height].map(|it| it as f32 / 2.0));
        let [width, height] = middle.map(|it| (2.0 * it * scale) as usize);
        Self::from_fn(width, height, |x, y| {
            let [x, y] =
                [(x as f32 + 0.5) / scale - middle[0], (y as f32 + 0.5) / scale - middle[1]];
            (self.at([middle[0] + x * cosine - y * sine, middle[1] + x * sine + y * cosine]) + 0.5)
                as u8
        })
    }

    /// The shade at any point. Beyond an edge it is that of the edge.
    #[inline]
    pub(crate) fn at(&self, [x, y]: Point) -> f32 {
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let (left, top) =
            ((x as u32 as usize).min(self.width - 1), (y as u32 as usize).min(self.height - 1));
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let across = |row: usize| {
            let [first, second] =
                [left, right].map(|it| f32::from(self.pixels[row * self.width + it]));
            first + (second - first) * (x - left as u32 as f32)
        };
        let (upper, lower) = (across(top), across(bottom));
        upper + (lower - upper) * (y - top as u32 as f32)
    }
}

/// A picture, and the same at half the size, at a quarter and so on.
pub(crate) struct Pyramid<'a> {
    whole: &'a Grey,
    smaller: Vec<Grey>,
}

impl<'a> Pyramid<'a> {
    /// No board fits a picture that is smaller.
    const LEAST_SIDE: usize = 72;

    pub(crate) fn new(whole: &'a Grey) -> Self {
        let halve =
            |it: &Grey| (it.width.min(it.height) >= 2 * Self::LEAST_SIDE).then(|| it.halved());
        Self { whole, smaller: std::iter::successors(halve(whole), halve).collect() }
    }

    /// Each picture, with the pixels of the whole that one of its own stands for.
    pub(crate) fn levels(&self) -> impl Iterator<Item = (&Grey, f32)> {
        [self.whole]
            .into_iter()
            .chain(&self.smaller)
            .zip(std::iter::successors(Some(1.0), |it| Some(2.0 * it)))
    }

    /// The smallest picture in which so many pixels of the whole are still one or more.
    pub(crate) fn level(&self, step: f32) -> (&Grey, f32) {
        self.levels().take_while(|it| it.1 <= step).last().unwrap_or((self.whole, 1.0))
    }
}
