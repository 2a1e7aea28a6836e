use dufresne_document::{Document, Error, FaultKind, NoFiles, from_word};

use crate::outline::{Listed, PNG, outline, place_of};

const STYLES: &str = r#"<w:styles>
<w:style w:styleId="K1"><w:name w:val="heading 1"/><w:rPr><w:b/></w:rPr></w:style>
<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Level"/></w:style>
<w:style w:styleId="Level"><w:pPr><w:outlineLvl w:val="1"/></w:pPr><w:basedOn w:val="Mine"/></w:style>
<w:style w:styleId="T"><w:name w:val="Title"/></w:style><w:style w:styleId="V"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="E"><w:rPr><w:i/></w:rPr></w:style></w:styles>"#;
const NUMBERING: &str = r#"<w:numbering><w:abstractNum w:abstractNumId="7">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="7"/>
<w:lvlOverride w:ilvl="0"><w:startOverride w:val="21"/></w:lvlOverride></w:num></w:numbering>"#;
const NOTES: &str = r#"<w:footnotes><w:footnote w:id="5"><w:p><w:r><w:t>Or so.</w:t>
<w:footnoteReference w:id="5"/></w:r></w:p></w:footnote></w:footnotes>"#;

fn links(all: &[(&str, &str)]) -> String {
    let link = |(kind, target): &(&str, &str)| {
        format!(r#"<Relationship Id="{kind}" Type="http://example.org/{kind}" Target="{target}"/>"#)
    };
    format!("<Relationships>{}</Relationships>", all.iter().map(link).collect::<String>())
}

fn read(body: &str) -> Document {
    let parts = [
        ("styles", "s.xml"),
        ("numbering", "n.xml"),
        ("footnotes", "/word/f.xml"),
        ("image", "media/a.png"),
    ];
    let mut files = Listed::default()
        .with("_rels/.rels", links(&[("officeDocument", "word/main.xml")]))
        .with("word/_rels/main.xml.rels", links(&parts))
        .with("word/main.xml", format!("<w:document><w:body>{body}</w:body></w:document>"))
        .with("word/s.xml", STYLES)
        .with("word/n.xml", NUMBERING)
        .with("word/f.xml", NOTES)
        .with("word/media/a.png", PNG);
    from_word(&mut files).unwrap()
}

fn run(settings: &str, words: &str) -> String {
    let words = words.replace('\t', "</w:t><w:tab/><w:t>");
    format!("<w:r><w:rPr>{settings}</w:rPr><w:t>{words}</w:t></w:r>")
}

fn paragraph(settings: &str, runs: &str) -> String {
    format!("<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>")
}

fn styled(style: &str, words: &str) -> String {
    paragraph(&format!(r#"<w:pStyle w:val="{style}"/>"#), &run("", words))
}

#[test]
fn styles_give_the_title_the_headings_and_the_emphasis() {
    let runs = [
        run("", "Take the "),
        run(r#"<w:rStyle w:val="E"/>"#, "oppo"),
        run("<w:i/>", "sition"),
        run(r#"<w:b w:val="0"/>"#, "."),
    ];
    let body = [
        styled("T", "Pins"),
        styled("V", "One\t3"),
        styled("K1", "One"),
        styled("Mine", "Two"),
        paragraph("", &runs.concat()),
    ];
    let book = read(&body.concat());
    assert_eq!(
        outline(&book),
        ["H1 One", "H2 Two", "P Take the opposition. <Emphasis opposition>"]
    );
    assert_eq!((&book.title[..], place_of(&book, "opposition")), ("Pins", (5, 10)));
}

#[test]
fn tracked_changes_count_as_accepted_and_hidden_words_are_left_out() {
    let runs = format!(
        "{}<w:del>{}</w:del><w:ins>{}</w:ins>{}<w:r><w:instrText>PAGE</w:instrText></w:r>",
        run("", "2. N"),
        run("", "h"),
        run("", "f3"),
        run("<w:vanish/>", "?"),
    );
    assert_eq!(outline(&read(&paragraph("", &runs))), ["P 2. Nf3"]);
}

#[test]
fn a_list_gives_its_moves_their_numbers_back() {
    let item = |(list, level, words)| {
        paragraph(
            &format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#),
            &run("", words),
        )
    };
    let items = [
        (1, 0, "e4 e5"),
        (1, 1, "or c5"),
        (1, 0, "Nf3"),
        (2, 0, "Rd1"),
        (2, 0, "Rd8"),
        (0, 0, "Mate"),
    ];
    assert_eq!(
        outline(&read(&items.map(item).concat())),
        ["P 1. e4 e5", "P a) or c5", "P 2. Nf3", "P 21. Rd1", "P 22. Rd8", "P Mate"]
    );
}

#[test]
fn tabs_make_columns_and_a_table_keeps_its_cells() {
    let line = |words| paragraph("", &run("", words));
    let cells = ["1", "e4"].map(|it| format!("<w:tc>{}</w:tc>", line(it))).concat();
    let body = [
        line("22-18\t11-15"),
        line("\t8-15"),
        format!("<w:tbl><w:tr>{cells}</w:tr><w:tr>{cells}</w:tr></w:tbl>"),
    ];
    assert_eq!(outline(&read(&body.concat())), ["L 22-18\t11-15\n\t8-15", "T 1|e4 / 1|e4"]);
}

#[test]
fn a_footnote_follows_its_paragraph_and_a_picture_is_shown_once() {
    let picture = r#"<wp:docPr descr="A pin of the knight"/><a:blip r:embed="image"/>"#;
    let runs = format!(
        r#"{}<w:r><w:footnoteReference w:id="5"/></w:r><w:r><mc:AlternateContent><mc:Choice>{picture}</mc:Choice><mc:Fallback>{picture}</mc:Fallback></mc:AlternateContent></w:r>"#,
        run("", "Best"),
    );
    let book = read(&paragraph("", &runs));
    assert_eq!(
        outline(&book),
        ["P Best[1]", "Picture a.png: A pin of the knight", "Note 1: P Or so."]
    );
    assert!(book.faults.is_empty());
}

#[test]
fn a_board_in_a_chess_font_is_read_only_if_its_squares_have_their_colours() {
    let typed = |rows: &[String]| {
        read(
            &rows
                .iter()
                .map(|it| paragraph("", &run(r#"<w:rFonts w:ascii="Chess Sample"/>"#, it)))
                .collect::<String>(),
        )
    };
    let rows = [
        " + +l+ +", "+ + + + ", " + + + +", "+ + + + ", " + + + +", "+ + + + ", " + + + +",
        "R + K + ",
    ];
    let mut lines = vec!["1222222223".to_owned()];
    lines.extend(rows.map(|it| format!("4{it}5")).into_iter().chain(["7888888889".to_owned()]));
    let board = format!("Diagram ....k...{}R...K...", ".".repeat(48));
    assert_eq!(outline(&typed(&lines)), [board]);

    lines[8] = lines[8].replace('R', "r");
    assert_eq!(typed(&lines).faults[0].kind, FaultKind::UnreadFont("Chess Sample".to_owned()));
}

#[test]
fn a_file_without_its_text_is_refused() {
    assert_eq!(from_word(&mut NoFiles), Err(Error::NoWordText));
}
