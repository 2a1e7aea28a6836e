//! Word (`.docx`). Its XML is turned into the elements of a web page, which are then read as any are.

mod body;
mod diagram;
mod lists;
mod styles;

use std::collections::HashMap;

use crate::cut::one_line;
use crate::decode::decode;
use crate::document::Document;
use crate::fault::{Error, Fault, FaultKind};
use crate::files::{Files, clean, resolve};
use crate::markup::{Element, Node, Reader, Tree, parse};

use self::body::Body;
pub use self::diagram::typed_board;

/// Reads the Word file whose archive holds the `files`, as it is with its tracked changes accepted.
/// The line of a place counts paragraphs and the lines that are broken within them.
///
/// # Errors
/// If the part with the text is missing.
pub fn from_word(files: &mut dyn Files) -> Result<Document, Error> {
    let package = Links::of(files, "");
    let path = package.of_kind("officeDocument").ok_or(Error::NoWordText)?.to_owned();
    let main = xml(files, &path).filter(|it| it.root.named("body").next().is_some());
    let (main, links) = (main.ok_or(Error::NoWordText)?, Links::of(files, &path));
    let mut part = |links: &Links, kind| {
        let path = links.of_kind(kind)?;
        Some((xml(files, path)?.root, Links::of(files, path)))
    };
    let [styles, numbering] =
        ["styles", "numbering"].map(|it| part(&links, it).unwrap_or_default().0);
    let notes = ["footnotes", "endnotes"].map(|it| part(&links, it).unwrap_or_default());
    let about = part(&package, "core-properties").unwrap_or_default().0;

    let mut body = Body::new(&styles, &numbering, &notes);
    let root = Element { children: body.blocks(&main.root, &links), ..Element::default() };
    let mut reader = Reader::new(files);
    let blocks = reader.read(&Tree { root, too_deep: main.too_deep }, "");
    let mut document = reader.finish(blocks);
    // The properties often name the template, or whoever first saved the file.
    let property = |name| about.named(name).next().map(|it| one_line(&it.words()));
    document.title = body.title.or_else(|| property("title")).unwrap_or_default();
    document.author = body.author.or_else(|| property("creator")).unwrap_or_default();
    let unread =
        |(font, place)| Fault { kind: FaultKind::UnreadFont(font), file: String::new(), place };
    document.faults.extend(body.unread.into_iter().map(unread));
    Ok(document)
}

fn xml(files: &mut dyn Files, path: &str) -> Option<Tree> {
    Some(parse(&decode(&files.read(path)?, None).0))
}

/// What a part refers to: for each id, the last word of its type and a path or an address.
#[derive(Default)]
struct Links(HashMap<String, (String, String)>);

impl Links {
    fn of(files: &mut dyn Files, part: &str) -> Self {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let list = clean(&format!("./{folder}/_rels/{name}.rels")).and_then(|it| xml(files, &it));
        let link = |it: &Element| {
            let (kind, target) =
                (it.attribute("type")?.rsplit('/').next()?, it.attribute("target")?);
            let path = target.strip_prefix('/').map_or_else(|| resolve(part, target), clean);
            Some((
                it.attribute("id")?.to_owned(),
                (kind.to_owned(), path.unwrap_or(target.to_owned())),
            ))
        };
        Self(list.iter().flat_map(|it| it.root.named("relationship")).filter_map(link).collect())
    }

    fn of_kind(&self, kind: &str) -> Option<&str> {
        self.0
            .values()
            .filter(|it| it.0 == kind)
            .filter_map(|it| clean(&it.1).and(Some(&it.1[..])))
            .min()
    }

    fn target(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(|it| &it.1[..])
    }
}

/// An element's name without its namespace.
fn name(element: &Element) -> &str {
    element.name.rsplit(':').next().unwrap_or_default()
}

/// An attribute, in any namespace.
fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    let found = element.attributes.iter().find(|it| it.0.rsplit(':').next() == Some(name));
    found.map(|it| &it.1[..])
}

fn children(element: &Element) -> impl Iterator<Item = &Element> {
    element
        .children
        .iter()
        .filter_map(|it| if let Node::Element(it) = it { Some(it) } else { None })
}

/// The element at the end of a path of names.
fn child<'a>(element: &'a Element, path: &[&str]) -> Option<&'a Element> {
    path.iter().try_fold(element, |parent, step| children(parent).find(|it| name(it) == *step))
}

/// The `val` of that element.
fn value<'a>(element: &'a Element, path: &[&str]) -> Option<&'a str> {
    attribute(child(element, path)?, "val")
}
