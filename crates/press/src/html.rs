//! A section as HTML that is also well-formed XML. `web/book.css` styles it.

use std::fmt::{self, Display};

use dufresne_game::Game;

use crate::Heading;
use crate::diagram::Drawing;
use crate::escape::Escaped;
use crate::layout::{Figure, Item, Layout, Part, PrintedMove, Prose, Role, Span};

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
        Writer { out, layout: self.layout, called: Vec::new() }.article(self)
    }
}

struct Writer<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    layout: &'a Layout,
    /// The footnotes that wait for the end of the passage that calls them.
    called: Vec<usize>,
}

impl Writer<'_, '_> {
    fn article(&mut self, Article { layout, heading, chapter }: &Article<'_>) -> fmt::Result {
        self.out.write_str(r#"<article class="book-text"><header>"#)?;
        if let Some(chapter) = chapter {
            write!(self.out, r#"<p class="chapter">{}</p>"#, Escaped(chapter))?;
        }
        write!(self.out, "<h1>{}", Escaped(&heading.title))?;
        layout.heading_calls.iter().try_for_each(|&index| self.call(index))?;
        self.out.write_str("</h1>")?;
        if !heading.detail.is_empty() {
            write!(self.out, r#"<p class="byline">{}</p>"#, Escaped(&heading.detail))?;
        }
        self.out.write_str(r#"</header><div class="line">"#)?;
        self.items(&layout.items, 0)?;
        self.footnotes()?;
        self.out.write_str("</div></article>")
    }

    fn items(&mut self, items: &[Item], depth: usize) -> fmt::Result {
        for (index, item) in items.iter().enumerate() {
            self.out.write_str(if index > 0 { " " } else { "" })?;
            match item {
                Item::Moves(run) => self.moves(run)?,
                Item::Note { stop, parts } => {
                    write!(self.out, r#"<div class="note" data-step="{stop}">"#)?;
                    parts.iter().try_for_each(|part| self.part(part))?;
                    self.out.write_str("</div>")?;
                }
                Item::Variation(items) => {
                    let deep = if depth >= MOST_INDENTS { " deep" } else { "" };
                    write!(self.out, r#"<div class="variation{deep}">"#)?;
                    self.items(items, depth + 1)?;
                    self.out.write_str("</div>")?;
                }
                Item::Result(score) => write!(self.out, r#"<p class="result">{score}</p>"#)?,
            }
            if depth == 0 {
                self.footnotes()?;
            }
        }
        Ok(())
    }

    fn moves(&mut self, run: &[PrintedMove]) -> fmt::Result {
        self.out.write_str(r#"<p class="moves">"#)?;
        for (index, PrintedMove { stop, text, meaning, calls }) in run.iter().enumerate() {
            let space = if index > 0 { " " } else { "" };
            write!(self.out, r#"{space}<span class="move" data-step="{stop}""#)?;
            if !meaning.is_empty() {
                write!(self.out, r#" title="{meaning}""#)?;
            }
            write!(self.out, ">{}</span>", Escaped(text))?;
            calls.iter().try_for_each(|&index| self.call(index))?;
        }
        self.out.write_str("</p>")
    }

    fn part(&mut self, part: &Part) -> fmt::Result {
        match part {
            Part::Unread(text) => write!(self.out, r#"<p class="unread">{}</p>"#, Escaped(text)),
            Part::Unplaced(text) => self.element("p", r#" class="unplaced""#, text),
            Part::Prose(Prose::Columns(text)) => self.element("p", r#" class="columns""#, text),
            Part::Prose(Prose::Ornament(text)) => self.element("p", r#" class="ornament""#, text),
            Part::Prose(Prose::Paragraph(text)) => self.element("p", "", text),
            Part::Prose(Prose::Subheading(text)) => self.element("h2", "", text),
            Part::Prose(Prose::List(items)) => {
                self.out.write_str("<ul>")?;
                items.iter().try_for_each(|item| self.element("li", "", item))?;
                self.out.write_str("</ul>")
            }
            Part::Figure(figure) => self.figure(figure),
            Part::LostDiagram => self.out.write_str(r#"<p class="lost">Diagram lost</p>"#),
        }
    }

    fn element(&mut self, name: &str, attributes: &str, text: &[Span]) -> fmt::Result {
        write!(self.out, "<{name}{attributes}>")?;
        for Span { text, role } in text {
            let text = Escaped(text);
            match *role {
                Role::Plain => write!(self.out, "{text}")?,
                Role::Emphasis => write!(self.out, "<em>{text}</em>")?,
                Role::Move { stop, is_repaired: false } => {
                    write!(self.out, r#"<span class="move" data-step="{stop}">{text}</span>"#)?;
                }
                Role::Move { stop, is_repaired: true } => write!(
                    self.out,
                    r#"<span class="move repaired" data-step="{stop}" title="A misprint for {}">{text}</span>"#,
                    Escaped(self.layout.stops[stop].bare_move()),
                )?,
                Role::Call(index) => self.call(index)?,
            }
        }
        write!(self.out, "</{name}>")
    }

    fn call(&mut self, index: usize) -> fmt::Result {
        self.called.push(index);
        write!(self.out, "<sup>{}</sup>", Escaped(&self.layout.footnotes[index].mark))
    }

    fn footnotes(&mut self) -> fmt::Result {
        for index in std::mem::take(&mut self.called) {
            let footnote = &self.layout.footnotes[index];
            let (stop, mark) = (footnote.stop, Escaped(&footnote.mark));
            write!(self.out, r#"<aside class="note footnote" data-step="{stop}">"#)?;
            write!(self.out, r#"<span class="mark">{mark}</span>"#)?;
            footnote.parts.iter().try_for_each(|part| self.part(part))?;
            self.out.write_str("</aside>")?;
        }
        Ok(())
    }

    fn figure(&mut self, figure: &Figure) -> fmt::Result {
        let drawing = Drawing {
            diagram: &figure.position.diagram(),
            near: self.layout.near,
            notation: Some(self.layout.notation),
            marks: &figure.marks,
            added: figure.added(),
        };
        self.out.write_str(r#"<figure class="diagram""#)?;
        if let Some(stop) = figure.stop {
            write!(self.out, r#" data-step="{stop}""#)?;
        }
        write!(self.out, ">{drawing}<figcaption>{}", Escaped(&figure.caption))?;
        if let Some(label) = figure.label() {
            write!(self.out, r#" <span class="origin">{label}</span>"#)?;
        }
        self.out.write_str("</figcaption></figure>")
    }
}
