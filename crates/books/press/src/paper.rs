//! The trim size of a PDF.

use std::ops::RangeInclusive;
use std::str::FromStr;

const INCH: f32 = 25.4;
/// In millimetres. A narrower page has no room for a diagram.
const WIDTHS: RangeInclusive<f32> = 100.0..=330.0;
const HEIGHTS: RangeInclusive<f32> = 140.0..=490.0;

/// The size of a PDF's pages. As text it is `a4`, `a5`, `b5` or `letter`, or a width and a height
/// such as `6x9in` or `170x240mm`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    pub(crate) width: f32,
    pub(crate) height: f32,
}

/// Why some text is no size of paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NoPaper {
    #[error("give a4, a5, b5, letter, or a width and a height such as 6x9in or 170x240mm")]
    Unreadable,
    #[error("a page is 100 to 330 mm wide and 140 to 490 mm high")]
    OutOfRange,
}

#[allow(missing_docs, reason = "the names say it")]
impl Paper {
    pub const A4: Self = Self { width: 210.0, height: 297.0 };
    pub const A5: Self = Self { width: 148.0, height: 210.0 };
    pub const B5: Self = Self { width: 176.0, height: 250.0 };
    pub const LETTER: Self = Self { width: 8.5 * INCH, height: 11.0 * INCH };
}

impl Default for Paper {
    fn default() -> Self {
        Self::A4
    }
}

impl FromStr for Paper {
    type Err = NoPaper;

    fn from_str(text: &str) -> Result<Self, NoPaper> {
        let text = text.to_lowercase().replace(char::is_whitespace, "").replace(',', ".");
        let named =
            [("a4", Self::A4), ("a5", Self::A5), ("b5", Self::B5), ("letter", Self::LETTER)];
        if let Some(&(_, paper)) = named.iter().find(|it| it.0 == text) {
            return Ok(paper);
        }
        let units = [("mm", 1.0), ("cm", 10.0), ("in", INCH), ("\"", INCH)];
        let (name, unit) =
            units.into_iter().find(|it| text.ends_with(it.0)).ok_or(NoPaper::Unreadable)?;
        let (width, height) = text.split_once(['x', '×']).ok_or(NoPaper::Unreadable)?;
        let length = |side: &str| side.trim_end_matches(name).parse().map(|it: f32| it * unit);
        match (length(width), length(height)) {
            (Ok(width), Ok(height)) if WIDTHS.contains(&width) && HEIGHTS.contains(&height) => {
                Ok(Self { width, height })
            }
            (Ok(_), Ok(_)) => Err(NoPaper::OutOfRange),
            _ => Err(NoPaper::Unreadable),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_type_it() {
        for text in ["170x240mm", "17 × 24 cm", "170mm x 240mm", "17,0X24CM"] {
            assert_eq!(text.parse(), Ok(Paper { width: 170.0, height: 240.0 }), "{text}");
        }
        assert_eq!("8.5x11in".parse(), "Letter".parse::<Paper>());
        assert_eq!("6x9".parse::<Paper>(), Err(NoPaper::Unreadable));
        assert_eq!("6x9mm".parse::<Paper>(), Err(NoPaper::OutOfRange));
        assert_eq!("nanxinfmm".parse::<Paper>(), Err(NoPaper::OutOfRange));
    }
}
