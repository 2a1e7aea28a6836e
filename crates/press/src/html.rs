//! A section as HTML that is also well-formed XML. `web/book.css` styles it.

use std::fmt::{self, Display};

use dufresne_game::Game;

use crate::Heading;
use crate::diagram::Drawing;
use crate::escape::Escaped;
use crate::layout::{Figure, Item, Layout, Part, PrintedMove};
use crate::prose::Prose;

/// Deeper variations go on in brackets, so that their text keeps some width.
const MOST_INDENTS: usize = 3;

/// Prints as an `<article>`. Each `data-step` in it is the index of a stop.
pub(crate) struct Article<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) heading: &'a Heading,
    pub(crate) chapter: Option<&'a str>,
}

impl Display for Article<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(r#"<article class="book-text"><header>"#)?;
        if let Some(chapter) = self.chapter {
            write!(out, r#"<p class="chapter">{}</p>"#, Escaped(chapter))?;
        }
        write!(out, "<h1>{}</h1>", Escaped(&self.heading.title))?;
        if !self.heading.detail.is_empty() {
            write!(out, r#"<p class="byline">{}</p>"#, Escaped(&self.heading.detail))?;
        }
        out.write_str(r#"</header><div class="line">"#)?;
        self.items(out, &self.layout.items, 0)?;
        out.write_str("</div></article>")
    }
}

impl Article<'_> {
    fn items(&self, out: &mut fmt::Formatter<'_>, items: &[Item], depth: usize) -> fmt::Result {
        for (index, item) in items.iter().enumerate() {
            out.write_str(if index > 0 { " " } else { "" })?;
            match item {
                Item::Moves(run) => moves(out, run)?,
                Item::Note { stop, parts } => {
                    write!(out, r#"<div class="note" data-step="{stop}">"#)?;
                    parts.iter().try_for_each(|part| self.part(out, part))?;
                    out.write_str("</div>")?;
                }
                Item::Variation(items) => {
                    let deep = if depth >= MOST_INDENTS { " deep" } else { "" };
                    write!(out, r#"<div class="variation{deep}">"#)?;
                    self.items(out, items, depth + 1)?;
                    out.write_str("</div>")?;
                }
                Item::Result(score) => write!(out, r#"<p class="result">{score}</p>"#)?,
            }
        }
        Ok(())
    }

    fn part(&self, out: &mut fmt::Formatter<'_>, part: &Part) -> fmt::Result {
        let mut paragraph =
            |class: &str, text: &str| write!(out, r#"<p class="{class}">{}</p>"#, Escaped(text));
        match part {
            Part::Unread(text) => paragraph("unread", text),
            Part::Prose(Prose::Columns(text)) => paragraph("columns", text),
            Part::Prose(Prose::Ornament(text)) => paragraph("ornament", text),
            Part::Prose(Prose::Paragraph(text)) => write!(out, "<p>{}</p>", Escaped(text)),
            Part::Prose(Prose::Subheading(text)) => write!(out, "<h2>{}</h2>", Escaped(text)),
            Part::Prose(Prose::List(items)) => {
                out.write_str("<ul>")?;
                items.iter().try_for_each(|item| write!(out, "<li>{}</li>", Escaped(item)))?;
                out.write_str("</ul>")
            }
            Part::Figure(figure) => self.figure(out, figure),
        }
    }

    fn figure(&self, out: &mut fmt::Formatter<'_>, figure: &Figure) -> fmt::Result {
        let drawing = Drawing {
            diagram: &figure.position.diagram(),
            near: self.layout.near,
            notation: Some(self.layout.notation),
            marks: &figure.marks,
        };
        out.write_str(r#"<figure class="diagram""#)?;
        if let Some(stop) = figure.stop {
            write!(out, r#" data-step="{stop}""#)?;
        }
        write!(out, ">{drawing}<figcaption>{}</figcaption></figure>", Escaped(&figure.caption))
    }
}

fn moves(out: &mut fmt::Formatter<'_>, run: &[PrintedMove]) -> fmt::Result {
    out.write_str(r#"<p class="moves">"#)?;
    for (index, PrintedMove { stop, text, meaning }) in run.iter().enumerate() {
        write!(
            out,
            r#"{}<span class="move" data-step="{stop}""#,
            if index > 0 { " " } else { "" }
        )?;
        if !meaning.is_empty() {
            write!(out, r#" title="{meaning}""#)?;
        }
        write!(out, ">{}</span>", Escaped(text))?;
    }
    out.write_str("</p>")
}
