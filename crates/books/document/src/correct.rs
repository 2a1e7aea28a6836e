//! Makes the corrections that a reader has noted in a printed book.

use dufresne_model::{Correction, Medium, Place, Surface, Text};
use dufresne_vision::Square;

use crate::document::{Block, Diagram, Document};

/// A diagram that is read otherwise on more squares than this is not the one that was corrected.
const MOST_DIFFERENCES: usize = 8;

/// One that fits nothing in the document is passed over.
pub fn correct(document: &mut Document, corrections: &[Correction]) {
    for correction in corrections {
        if correction.seen.is_empty() {
            give_position(document, correction);
        } else {
            let diagrams = document.blocks.iter_mut().filter_map(|it| match it {
                Block::Diagram(diagram, _) => Some(diagram),
                _ => None,
            });
            diagrams.for_each(|it| _ = mend(it, correction));
        }
    }
}

fn mend(diagram: &mut Diagram, correction: &Correction) -> Option<()> {
    let [first, .., last] = diagram.corners;
    let is_there = diagram.surface == correction.surface
        && (0..2).all(|it| (first[it]..=last[it]).contains(&correction.point[it]));
    let sighting = diagram.sighting.as_mut().filter(|_| is_there)?;
    let seen = &diagram.seen;
    let differences = seen.chars().zip(correction.seen.chars()).filter(|(a, b)| a != b).count();
    (seen.len() == correction.seen.len() && differences <= MOST_DIFFERENCES).then_some(())?;
    (diagram.position, diagram.is_corrected) = (correction.position.clone(), true);
    for (&index, &letter) in &correction.squares {
        *sighting.squares_mut().get_mut(index)? = Square::certain(letter)?;
    }
    Some(())
}

/// Puts a diagram before the moves at the correction's point.
fn give_position(document: &mut Document, correction: &Correction) -> Option<()> {
    let Surface::Page(page) = correction.surface else { return None };
    let place = document.pages.as_ref()?.place_at(page, correction.point)?;
    let mut texts =
        document.blocks.iter().enumerate().filter_map(|(at, it)| Some((at, it.passage()?)));
    let (at, text, offset) =
        texts.find_map(|(at, text)| Some((at, text, offset_of(text, place)?)))?;
    let diagram = Diagram {
        sighting: None,
        seen: String::new(),
        position: Some(correction.position.clone()?),
        is_corrected: true,
        medium: Medium::Picture,
        surface: correction.surface.clone(),
        corners: [correction.point; 4],
        picture: None,
    };
    let [before, after] =
        [0..offset, offset..text.words().len()].map(|it| document.blocks[at].with(&text.part(it)));
    let parts = [before, Some(Block::Diagram(Box::new(diagram), place)), after];
    document.blocks.splice(at..=at, parts.into_iter().flatten());
    Some(())
}

/// Where the word at a place begins, or the move number that leads it.
fn offset_of(text: &Text, place: Place) -> Option<usize> {
    let words = text.words();
    (text.place().line..=text.place_of(words.len()).line).contains(&place.line).then_some(())?;
    let mut number = None;
    words.split_whitespace().find_map(|word| {
        let at = word.as_ptr() as usize - words.as_ptr() as usize;
        let (own, start) = (text.place_of(at), number.unwrap_or(at));
        number = word.chars().all(|it| it.is_ascii_digit() || ".…()".contains(it)).then_some(start);
        ((own.line, own.column) >= (place.line, place.column)).then_some(start)
    })
}
