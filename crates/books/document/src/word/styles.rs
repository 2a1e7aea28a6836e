//! The look of a paragraph or a run: its own settings, over those of its style and the style's base.

use std::collections::HashMap;

use super::{attribute, child, value};
use crate::markup::Element;

/// Styles that are based on each other in a circle end here.
const MOST_BASES: usize = 16;

pub(super) struct Styles<'a>(HashMap<&'a str, &'a Element>);

impl<'a> Styles<'a> {
    pub(super) fn new(part: &'a Element) -> Self {
        Self(part.named("style").filter_map(|it| Some((attribute(it, "styleid")?, it))).collect())
    }

    /// A paragraph or a run, and then its styles, the nearest first.
    fn chain<'b>(&'b self, element: &'b Element) -> impl Iterator<Item = &'b Element> {
        let id = value(element, &["ppr", "pstyle"]).or(value(element, &["rpr", "rstyle"]));
        let style = |id: Option<&str>| self.0.get(id?).copied();
        let bases = std::iter::successors(style(id), move |it| style(value(it, &["basedon"])));
        [element].into_iter().chain(bases.take(MOST_BASES))
    }

    /// The name of a paragraph's style, in lower case. Word keeps its own names in English.
    pub(super) fn name(&self, paragraph: &Element) -> String {
        self.chain(paragraph).find_map(|it| value(it, &["name"])).unwrap_or_default().to_lowercase()
    }

    pub(super) fn of_paragraph<'b>(
        &'b self,
        paragraph: &'b Element,
        path: &[&str],
    ) -> Option<&'b str> {
        self.chain(paragraph).find_map(|it| value(child(it, &["ppr"])?, path))
    }

    /// From 1, if the paragraph is a heading.
    pub(super) fn depth(&self, paragraph: &Element) -> Option<u8> {
        let by_level =
            self.of_paragraph(paragraph, &["outlinelvl"]).and_then(|it| it.parse::<u8>().ok());
        let by_name =
            || self.name(paragraph).strip_prefix("heading ")?.parse::<u8>().ok()?.checked_sub(1);
        // The tenth level is that of the text.
        by_level.or_else(by_name).filter(|&level| level < 9).map(|level| level.min(5) + 1)
    }

    /// One setting of a run, such as `b` or `rfonts`.
    pub(super) fn of_run<'b>(
        &'b self,
        run: &'b Element,
        paragraph: &'b Element,
        name: &str,
    ) -> Option<&'b Element> {
        self.chain(run)
            .chain(self.chain(paragraph).skip(1))
            .find_map(|it| child(it, &["rpr", name]))
    }
}

/// Whether a setting such as `b` is there, and not switched off.
pub(super) fn is_on(setting: Option<&Element>) -> bool {
    setting.is_some_and(|it| !matches!(attribute(it, "val"), Some("0" | "false" | "off")))
}
