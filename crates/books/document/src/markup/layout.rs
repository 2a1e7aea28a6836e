//! Walks a page's elements and writes their blocks. The tree's depth bounds the recursion.

use std::collections::HashMap;
use std::rc::Rc;

use dufresne_model::{Medium, Picture, Place, Surface, Text, WHOLE};
use dufresne_vision::{Sighting, Square};

use super::notes;
use super::pictures::{Pictures, is_sign};
use super::style::{Sheet, is_hidden};
use super::table::{Cell, Tables};
use super::tree::{Element, Node, heading_depth, is_block};
use super::writer::{Kind, Style, Writer};
use crate::cut::{after, one_line};
use crate::document::{Block, Diagram, Document};
use crate::fault::{Fault, FaultKind};
use crate::files::{Files, file_name};
use crate::gutenberg;

const PAGE_NUMBERS: [&str; 7] = [
    "pagenum",
    "pageno",
    "pagenumber",
    "page-number",
    "page-num",
    "pagebreak",
    "x-ebookmaker-pageno",
];

/// The name of an element whose `squares` are known. No page can have it.
pub(crate) const TYPED_BOARD: &str = "typed board";

fn typed_board(element: &Element) -> Option<Block> {
    let letters = element.attribute("squares")?;
    let sighting =
        Sighting::new(letters.chars().map(Square::certain).collect::<Option<_>>()?, &[])?;
    let corners = [[0, 0], [WHOLE, 0], [0, WHOLE], [WHOLE, WHOLE]];
    let diagram =
        Diagram::new(sighting, Medium::Font, Surface::Picture(letters.to_owned()), corners);
    Some(Block::Diagram(Box::new(diagram), element.place))
}

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
struct Context {
    style: Style,
    is_preformatted: bool,
}

/// A book as far as it is read.
pub(super) struct Layout<'a> {
    pub(super) files: &'a mut dyn Files,
    pub(super) document: Document,
    /// The path of the page being read.
    pub(super) page: String,
    /// That page's style sheets.
    pub(super) sheets: Vec<Rc<Sheet>>,
    pictures: Pictures,
    tables: Tables,
    /// The marks of the calls so far, by the id that each links to.
    calls: HashMap<String, String>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(files: &'a mut dyn Files) -> Self {
        let (document, page, sheets, pictures, tables, calls) = Default::default();
        Self { files, document, page, sheets, pictures, tables, calls }
    }

    pub(super) fn fault(&mut self, kind: FaultKind, place: Place) {
        self.document.faults.push(Fault { kind, file: self.page.clone(), place });
    }

    pub(super) fn page_blocks(&mut self, root: &Element) -> Vec<Block> {
        self.blocks(root, Context::default())
    }

    fn blocks(&mut self, element: &Element, context: Context) -> Vec<Block> {
        let mut writer = Writer::default();
        self.children(element, context, &mut writer);
        writer.finish()
    }

    fn children(&mut self, parent: &Element, context: Context, writer: &mut Writer) {
        let mut number =
            parent.attribute("start").and_then(|it| it.trim().parse().ok()).unwrap_or(1_i64);
        let numbering = parent.attribute("type");
        let is_numbered = parent.name == "ol";
        for (index, child) in parent.children.iter().enumerate() {
            match child {
                Node::Element(element) if self.is_unseen(element) => {}
                Node::Element(item)
                    if item.name == "li" && is_numbered && !notes::is_note(item) =>
                {
                    number =
                        item.attribute("value").and_then(|it| it.parse().ok()).unwrap_or(number);
                    writer.mark_item(&Text::at(&item_number(number, numbering), item.place));
                    number = number.saturating_add(1);
                    self.element(item, context, writer);
                }
                Node::Element(top)
                    if top.name == "sup"
                        && notes::continues_fraction(parent.children.get(index + 1)) =>
                {
                    self.children(top, context, writer);
                }
                Node::Element(list)
                    if parent.name == "li" && matches!(&*list.name, "ol" | "ul") =>
                {
                    self.children(list, context, writer);
                }
                _ => self.node(child, context, writer),
            }
        }
    }

    fn node(&mut self, node: &Node, context: Context, writer: &mut Writer) {
        match node {
            Node::Text(text) => writer.write(text, context.style, context.is_preformatted),
            Node::Exact(text) => writer.write(text, context.style, true),
            Node::Marker(marker) => writer.mark_item(marker),
            Node::Element(element) => self.element(element, context, writer),
        }
    }

    fn is_unseen(&self, element: &Element) -> bool {
        // A page break may enclose the words of its page, and a page number never does.
        const LONGEST_PAGE_NUMBER: usize = 24;
        let is_page_number = || {
            element.is_any(&PAGE_NUMBERS)
                && element.words().trim().len() <= LONGEST_PAGE_NUMBER
                && element.named("img").next().is_none()
        };
        matches!(&*element.name, "script" | "style" | "template" | "title" | "annotation" | "desc")
            || is_page_number()
            || notes::is_way_back(element)
            // A footnote is hidden only until it is called up.
            || is_hidden(element, &self.sheets) && !element.is_any(&["footnote", "endnote"])
    }

    fn element(&mut self, element: &Element, mut context: Context, writer: &mut Writer) {
        let name = element.name.as_str();
        if element.is_any(&["pg-boilerplate"]) {
            let words = gutenberg::words_of(&self.blocks(element, context));
            return gutenberg::take_names(&words, &mut self.document);
        }
        if notes::is_note(element) {
            return self.note(element, context, writer);
        }
        if let Some(mark) = notes::call(element) {
            return self.call(element, mark, context, writer);
        }
        context.style.is_emphasis |= matches!(name, "i" | "em" | "cite");
        context.style.is_strong |= matches!(name, "b" | "strong");
        let is_preformatted = matches!(name, "pre" | "xmp" | "listing" | "textarea");
        context.is_preformatted |= is_preformatted;
        match name {
            TYPED_BOARD => writer.add(typed_board(element)),
            "br" => writer.break_line(),
            "hr" => writer.add([Block::Rule]),
            "img" | "image" => self.picture(element, context, writer),
            "svg" if element.named("image").next().is_none() => {
                self.fault(FaultKind::UnsupportedPicture("<svg>".to_owned()), element.place);
                writer.add([Block::Picture(Picture::default(), element.place)]);
            }
            "iframe" | "frame" | "embed" => {
                self.fault(FaultKind::Embedded(name.to_owned()), element.place)
            }
            "object" => {
                self.fault(FaultKind::Embedded(name.to_owned()), element.place);
                self.children(element, context, writer);
            }
            "table" => self.table(element, context, writer),
            "li" => {
                writer.start_line();
                self.children(element, context, writer);
                writer.write_marker();
            }
            _ if is_block(name) => {
                writer.end_block();
                let outer = writer.kind;
                writer.kind = match (heading_depth(name), outer) {
                    (Some(depth), _) | (_, Kind::Heading(depth)) => Kind::Heading(depth),
                    _ if context.is_preformatted || matches!(name, "ol" | "ul") => Kind::Lines,
                    _ => Kind::Paragraph,
                };
                self.children(element, context, writer);
                writer.end_block();
                writer.kind = outer;
            }
            _ => self.children(element, context, writer),
        }
    }

    fn call(&mut self, element: &Element, mark: String, context: Context, writer: &mut Writer) {
        writer.write(&Text::at(&format!("[{mark}]"), element.place), context.style, true);
        let link =
            [element].into_iter().chain(element.elements()).find_map(|it| it.attribute("href"));
        if let Some((_, id)) = link.and_then(|it| it.split_once('#')) {
            self.calls.insert(id.to_owned(), mark);
        }
    }

    fn note(&mut self, element: &Element, context: Context, writer: &mut Writer) {
        let blocks = self.blocks(element, context);
        let called = element.attribute("id").and_then(|id| self.calls.get(id));
        let found =
            notes::footnotes(blocks, element.attribute("data-mark").or(called.map(String::as_str)));
        if element.name == "span" {
            writer.add_after_block(found);
        } else {
            writer.add(found);
        }
    }

    fn picture(&mut self, image: &Element, context: Context, writer: &mut Writer) {
        let reference = ["src", "xlink:href", "href"].iter().find_map(|it| image.attribute(it));
        let reference = reference.unwrap_or_default().trim();
        let description = one_line(image.attribute("alt").unwrap_or_default());
        let file = self.pictures.load(&self.page, reference, self.files);
        if is_sign(image, &description, file.as_ref().ok()) {
            return writer.write(&Text::at(&description, image.place), context.style, true);
        }
        let is_embedded = after(reference, "data:").is_some();
        if let Err(fault) = file {
            self.fault(
                fault(if is_embedded { "data:…" } else { reference }.to_owned()),
                image.place,
            );
        }
        let name = if is_embedded { String::new() } else { file_name(reference) };
        writer.add([Block::Picture(Picture { name, description, file: file.ok() }, image.place)]);
    }

    fn table(&mut self, table: &Element, context: Context, writer: &mut Writer) {
        let mut rows = vec![Vec::new()];
        writer.add([]);
        self.rows(table, context, &mut rows, writer);
        let was_over_limit = self.tables.is_over_limit();
        writer.add(self.tables.blocks(rows));
        if self.tables.is_over_limit() && !was_over_limit {
            self.fault(FaultKind::TooManyCells, table.place);
        }
    }

    /// Gathers the cells. What stands in none, such as the caption, is written before the table.
    fn rows(
        &mut self,
        parent: &Element,
        context: Context,
        rows: &mut Vec<Vec<Cell>>,
        writer: &mut Writer,
    ) {
        for child in &parent.children {
            match child {
                Node::Element(element) if self.is_unseen(element) => {}
                Node::Element(cell) if matches!(&*cell.name, "td" | "th") => {
                    let span = |name| {
                        cell.attribute(name)
                            .and_then(|it| it.trim().parse().ok())
                            .unwrap_or(1)
                            .max(1)
                    };
                    let cell =
                        Cell::new(self.blocks(cell, context), span("colspan"), span("rowspan"));
                    if let Some(row) = rows.last_mut() {
                        row.push(cell);
                    }
                }
                Node::Element(part) if part.name == "tr" => {
                    rows.push(Vec::new());
                    self.rows(part, context, rows, writer);
                    rows.push(Vec::new());
                }
                Node::Element(part) if holds_cells(part) => self.rows(part, context, rows, writer),
                _ => self.node(child, context, writer),
            }
        }
    }
}

/// Whether it is a group of rows, or something like `<font>` that a careless page put around some.
fn holds_cells(element: &Element) -> bool {
    let is_part = |it: &Node| matches!(it, Node::Element(it) if matches!(&*it.name, "tr" | "td" | "th" | "tbody"));
    element.name != "table" && element.children.iter().any(is_part)
}

pub(crate) fn item_number(number: i64, numbering: Option<&str>) -> String {
    match (numbering, u8::try_from(number)) {
        (Some("a"), Ok(number @ 1..=26)) => format!("{}. ", char::from(b'a' + number - 1)),
        (Some("A"), Ok(number @ 1..=26)) => format!("{}. ", char::from(b'A' + number - 1)),
        _ => format!("{number}. "),
    }
}
