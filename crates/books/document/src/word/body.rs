//! Paragraphs, tables, pictures and footnotes. The tree's depth bounds the recursion.

use std::collections::HashMap;

use dufresne_model::{Place, Text};

use super::lists::Lists;
use super::styles::{Styles, is_on};
use super::{Links, attribute, child, children, diagram, name, value};
use crate::cut::one_line;
use crate::markup::{Element, Node, TYPED_BOARD};

/// Fonts of one width are told by these words in their names.
const TYPEWRITERS: [&str; 5] = ["courier", "consolas", "mono", "menlo", "console"];

/// How a paragraph is set, as far as that ties it to its neighbours.
#[derive(Clone, Default, PartialEq)]
enum Setting {
    #[default]
    Prose,
    /// In columns or in type of one width, so that its line ends count.
    Lines,
    /// In the chess font of this name.
    Board(String),
}

/// What has been found in a paragraph.
#[derive(Default)]
struct Found {
    nodes: Vec<Node>,
    /// The setting of each run that has words.
    settings: Vec<Setting>,
    has_tab: bool,
    /// Footnotes and text boxes, which follow it.
    later: Vec<Node>,
}

pub(super) struct Body<'a> {
    styles: Styles<'a>,
    lists: Lists<'a>,
    /// The notes that have not been called yet, by their kind and id.
    notes: HashMap<(&'a str, String), (&'a Element, &'a Links)>,
    calls: usize,
    is_in_note: bool,
    place: Place,
    pub(super) title: Option<String>,
    pub(super) author: Option<String>,
    /// Each diagram that could not be read, by its font.
    pub(super) unread: Vec<(String, Place)>,
}

fn holding(name: &str, children: Vec<Node>, place: Place) -> Element {
    Element { children, ..Element::new(name, place) }
}

/// Whether an element is no part of the text as it now stands.
fn is_left_out(element: &Element) -> bool {
    matches!(name(element), "del" | "movefrom" | "fallback" | "ppr" | "rpr" | "sdtpr" | "sectpr")
        || value(element, &["sdtpr", "docpartobj", "docpartgallery"]) == Some("Table of Contents")
        || child(element, &["trpr", "del"]).is_some()
}

impl<'a> Body<'a> {
    pub(super) fn new(
        styles: &'a Element,
        numbering: &'a Element,
        notes: &'a [(Element, Links)],
    ) -> Self {
        let of_part = |(part, links): &'a (Element, Links)| {
            let notes = children(part).flat_map(children);
            notes.filter_map(move |it| {
                Some(((name(it), attribute(it, "id")?.to_owned()), (it, links)))
            })
        };
        Self {
            styles: Styles::new(styles),
            lists: Lists::new(numbering),
            notes: notes.iter().flat_map(of_part).collect(),
            calls: 0,
            is_in_note: false,
            place: Place::default(),
            title: None,
            author: None,
            unread: Vec::new(),
        }
    }

    /// All that an element holds, with the paragraphs that are lines of one passage put together.
    pub(super) fn blocks(&mut self, parent: &Element, links: &Links) -> Vec<Node> {
        let mut found = Vec::new();
        self.gather(parent, links, &mut found);
        let (mut blocks, mut found) = (Vec::new(), found.into_iter().peekable());
        while let Some((setting, mut block)) = found.next() {
            if setting != Setting::Prose {
                block.name = "pre".to_owned();
                while let Some((_, line)) = found.next_if(|next| next.0 == setting) {
                    block.children.push(Node::Exact("\n".into()));
                    block.children.extend(line.children);
                }
            }
            if let Setting::Board(font) = setting {
                self.read_board(&mut block, font);
            }
            blocks.push(Node::Element(block));
        }
        blocks
    }

    fn gather(&mut self, parent: &Element, links: &Links, found: &mut Vec<(Setting, Element)>) {
        for element in children(parent).filter(|it| !is_left_out(it)) {
            let own = match name(element) {
                "p" => {
                    self.paragraph(element, links, found);
                    continue;
                }
                "tbl" => "table",
                "tr" => "tr",
                "tc" => "td",
                _ => {
                    self.gather(element, links, found);
                    continue;
                }
            };
            let span = value(element, &["tcpr", "gridspan"]).unwrap_or("1");
            let place = Place { line: self.place.line + 1, column: 1 };
            found.push((
                Setting::Prose,
                holding(own, self.blocks(element, links), place).with("colspan", span),
            ));
        }
    }

    fn paragraph(
        &mut self,
        paragraph: &Element,
        links: &Links,
        found: &mut Vec<(Setting, Element)>,
    ) {
        self.next_line();
        let (style, place, mut own) = (self.styles.name(paragraph), self.place, Found::default());
        let list = |name| self.styles.of_paragraph(paragraph, &["numpr", name]);
        let level = list("ilvl").and_then(|it| it.parse().ok()).unwrap_or(0);
        if let Some(number) = list("numid").and_then(|id| self.lists.next(id, level)) {
            own.nodes.push(self.words(&number));
        }
        self.runs(paragraph, paragraph, links, &mut own);

        let depth = self.styles.depth(paragraph);
        let element =
            holding(&depth.map_or("p".to_owned(), |it| format!("h{it}")), own.nodes, place);
        let setting = match &own.settings[..] {
            _ if depth.is_some() => Setting::Prose,
            [first, rest @ ..] if *first != Setting::Prose && rest.iter().all(|it| it == first) => {
                first.clone()
            }
            // A tab at the start only indents prose.
            _ if own.has_tab && (element.words().trim().contains('\t') || is_brief(&element)) => {
                Setting::Lines
            }
            _ => Setting::Prose,
        };
        let words = || Some(one_line(&element.words())).filter(|it| !it.is_empty());
        match &style[..] {
            "title" if self.title.is_none() => self.title = words(),
            "author" if self.author.is_none() => self.author = words(),
            // Word's own table of contents names the pages of one printing.
            _ if style.starts_with("toc ") => {}
            _ => found.push((setting, element)),
        }
        found.extend(
            (!own.later.is_empty()).then(|| (Setting::Prose, holding("div", own.later, place))),
        );
    }

    fn runs(&mut self, parent: &Element, paragraph: &Element, links: &Links, found: &mut Found) {
        for element in children(parent).filter(|it| !is_left_out(it)) {
            match name(element) {
                "r" => self.run(element, paragraph, links, found),
                _ => self.runs(element, paragraph, links, found),
            }
        }
    }

    fn run(&mut self, run: &Element, paragraph: &Element, links: &Links, found: &mut Found) {
        let of_run = |name| self.styles.of_run(run, paragraph, name);
        if is_on(of_run("vanish")) {
            return;
        }
        let is_raised =
            of_run("vertalign").and_then(|it| attribute(it, "val")) == Some("superscript");
        let is_heading = self.styles.depth(paragraph).is_some();
        let looks = [
            ("b", is_on(of_run("b")) && !is_heading),
            ("i", is_on(of_run("i")) && !is_heading),
            ("sup", is_raised),
        ];
        let symbol_font = child(run, &["sym"]).and_then(|it| attribute(it, "font"));
        let font =
            symbol_font.or_else(|| attribute(of_run("rfonts")?, "ascii")).unwrap_or_default();
        let setting = match font.to_lowercase() {
            _ if diagram::is_chess_font(font) => Setting::Board(font.to_owned()),
            lower if TYPEWRITERS.iter().any(|it| lower.contains(it)) => Setting::Lines,
            _ => Setting::Prose,
        };

        let (mut nodes, place) = (Vec::new(), self.place);
        for element in children(run).filter(|it| !is_left_out(it)) {
            let words = match name(element) {
                "t" => element.words(),
                "tab" => "\t".to_owned(),
                "nobreakhyphen" => "-".to_owned(),
                "sym" => symbol(element).map(String::from).unwrap_or_default(),
                "br" | "cr" if attribute(element, "type").is_none_or(|it| it == "textWrapping") => {
                    self.next_line();
                    nodes.push(Node::Element(Element::new("br", place)));
                    continue;
                }
                "footnotereference" | "endnotereference" => {
                    self.note(element, found);
                    continue;
                }
                _ => {
                    self.drawing(element, links, found);
                    continue;
                }
            };
            found.has_tab |= words == "\t";
            found.settings.extend((!words.trim().is_empty()).then(|| setting.clone()));
            nodes.push(self.words(&words));
        }
        for (name, _) in looks.into_iter().filter(|it| it.1) {
            nodes = vec![Node::Element(holding(name, nodes, place))];
        }
        found.nodes.extend(nodes);
    }

    /// Finds the pictures and the text boxes within an element.
    fn drawing(&mut self, drawing: &Element, links: &Links, found: &mut Found) {
        let described =
            drawing.named("docpr").find_map(|it| attribute(it, "descr")).unwrap_or_default();
        let mut waiting = vec![drawing];
        while let Some(element) = waiting.pop() {
            match name(element) {
                "txbxcontent" => found.later.extend(self.blocks(element, links)),
                "blip" | "imagedata" => {
                    let id = ["embed", "link", "id"].iter().find_map(|it| attribute(element, it));
                    let path = id.and_then(|it| links.target(it)).unwrap_or_default();
                    let picture =
                        Element::new("img", self.place).with("src", path).with("alt", described);
                    found.settings.push(Setting::Prose);
                    found.nodes.push(Node::Element(picture));
                }
                _ => waiting.extend(
                    Vec::from_iter(children(element).filter(|it| !is_left_out(it)))
                        .into_iter()
                        .rev(),
                ),
            }
        }
    }

    /// A note is given once, and calls no other.
    fn note(&mut self, call: &Element, found: &mut Found) {
        let kind = if name(call) == "footnotereference" { "footnote" } else { "endnote" };
        let id = attribute(call, "id").filter(|_| !self.is_in_note).unwrap_or_default();
        let Some((note, links)) = self.notes.remove(&(kind, id.to_owned())) else { return };
        self.calls += 1;
        let (mark, place) = (self.calls.to_string(), self.place);
        found.nodes.push(self.words(&format!("[{mark}]")));
        self.is_in_note = true;
        let blocks = self.blocks(note, links);
        (self.is_in_note, self.place) = (false, place);
        let note = holding("div", blocks, place).with("class", "footnote").with("data-mark", &mark);
        found.later.push(Node::Element(note));
    }

    fn read_board(&mut self, block: &mut Element, font: String) {
        let piece = |node: &Node| match node {
            Node::Exact(text) => text.words().to_owned(),
            Node::Element(it) if it.name == "br" => "\n".to_owned(),
            _ => String::new(),
        };
        let text: String = block.nodes().map(piece).collect();
        let lines: Vec<String> =
            text.lines().filter(|it| !it.is_empty()).map(str::to_owned).collect();
        match diagram::typed_board(&lines) {
            Some(squares) => {
                *block = Element::new(TYPED_BOARD, block.place).with("squares", &squares)
            }
            None if lines.len() >= 8 => self.unread.push((font, block.place)),
            None => {}
        }
    }

    const fn next_line(&mut self) {
        self.place = Place { line: self.place.line.saturating_add(1), column: 1 };
    }

    fn words(&mut self, words: &str) -> Node {
        let text = Text::at(words, self.place);
        self.place = self.place.after(words);
        Node::Exact(text)
    }
}

/// Whether a paragraph is short enough to be Black's move alone in its column.
fn is_brief(paragraph: &Element) -> bool {
    const MOST_BYTES: usize = 24;
    paragraph.words().trim().len() <= MOST_BYTES
}

fn symbol(element: &Element) -> Option<char> {
    char::from_u32(u32::from_str_radix(attribute(element, "char")?, 16).ok()?)
}
