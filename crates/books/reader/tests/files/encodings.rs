use dufresne_formats::Options;
use dufresne_model::FindingKind;
use dufresne_reader::read;
use encoding_rs::{
    IBM866, ISO_8859_5, KOI8_R, MACINTOSH, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
};

use crate::outline::{errors, open, outline};

fn game(name: &str, note: &str) -> String {
    format!("[White \"{name}\"]\n[Black \"?\"]\n\n1. e4 {{{note}}} e5 *\n")
}

#[test]
fn a_code_page_is_recognised_from_a_name_and_a_sentence() {
    let western = [
        ("Réti", "Très fort, déjà décisif"),
        ("Grünfeld", "Schön – „der größte Zug“"),
        ("Muñoz", "¡Qué jugada!"),
        ("Sämisch", "good"),
    ];
    let cyrillic = [("Чигорин", "Самый сильный ход в этой позиции"), ("Алехин", "лучше")];
    let mut wrong = Vec::new();
    for (pages, texts) in [
        (&[WINDOWS_1252][..], &western[..]),
        (&[WINDOWS_1251, KOI8_R, IBM866, ISO_8859_5], &cyrillic),
        (
            &[WINDOWS_1250],
            &[
                ("Důras", "Bílý může vyhrát věž, černý se vzdává"),
                ("Przepiórka", "Białe mają przewagę"),
            ],
        ),
        (&[WINDOWS_1253], &[("Λευκός", "Η καλύτερη κίνηση στη θέση")]),
    ] {
        for (page, (name, note)) in
            pages.iter().flat_map(|page| texts.iter().map(move |text| (page, text)))
        {
            let reading = open(page.encode(&game(name, note)).0);
            let found = (reading.book.sections[0].title.as_str(), outline(&reading));
            if found != (name, format!("e4 {{{note}}} e5")) {
                wrong.push(format!("{}: {found:?}", page.name()));
            }
            assert_eq!(reading.findings[0].kind, FindingKind::Encoding);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_named_encoding_is_not_second_guessed() {
    let options = Options { encoding: Some("windows-1251".parse().unwrap()), ..Options::default() };
    let reading = read(&WINDOWS_1252.encode(&game("Réti", "")).0, &options);
    assert_eq!((reading.book.sections[0].title.as_str(), reading.findings.len()), ("Rйti", 0));
}

#[test]
fn wide_text_is_read_by_its_mark() {
    let text = "\u{FEFF}".to_owned() + &game("A", "ход ♘");
    let units = || text.encode_utf16();
    let files: [Vec<u8>; 3] = [
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        text.clone().into_bytes(),
    ];
    for file in files {
        let reading = open(file);
        assert_eq!(outline(&reading), "e4 {ход ♘} e5");
        assert_eq!(reading.findings, []);
    }
}

#[test]
fn old_mac_text_and_wide_text_without_a_mark_are_read_when_named() {
    let text = game("A", "déjà");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let refusal = &open(&wide).findings[0];
    assert!(refusal.is_error() && refusal.message.contains("--encoding"), "{refusal:?}");
    for (name, file) in [("utf-16le", wide), ("macintosh", MACINTOSH.encode(&text).0.to_vec())] {
        let reading = read(&file, &Options { encoding: name.parse().ok(), ..Options::default() });
        assert_eq!((&*outline(&reading), reading.findings.len()), ("e4 {déjà} e5", 0));
    }
}

#[test]
fn bytes_that_do_not_fit_the_encoding_get_a_finding() {
    let mut file = ("\u{FEFF}".to_owned() + &game("Réti", "déjà")).into_bytes();
    file.extend(WINDOWS_1252.encode(&game("B", "schön")).0.iter());
    let reading = open(file);
    assert_eq!(outline(&reading), "e4 {déjà} e5 | e4 {sch\u{FFFD}n} e5");
    let [finding] = &reading.findings[..] else { panic!("{:?}", reading.findings) };
    assert_eq!((finding.kind, finding.line), (FindingKind::Encoding, Some(8)));
}

#[test]
fn lines_are_counted_alike_with_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let reading =
            open("[Event \"é\"]\n\n1. e4 {two\nlines} ; é\ne5 {é} 2. Ke3".replace('\n', end));
        assert_eq!(outline(&reading), "e4 {two\nlines} {é} e5 {é} {[%unread] 2. Ke3}");
        assert_eq!(errors(&reading), "IllegalMove 5:11");
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (file, cause) in [
        (&b""[..], "empty"),
        (b" \r\n", "empty"),
        (b"{\\rtf1 1. e4}", "RTF"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\x01\x02\x03\x04\x80\x81\x00\x00\x07", "not text"),
    ] {
        let reading = open(file);
        let [finding] = &reading.findings[..] else { panic!("{reading:?}") };
        assert!(finding.is_error() && finding.message.contains(cause), "{finding:?}");
        assert_eq!((finding.line, reading.book.sections.len()), (Some(1), 0));
    }
}
