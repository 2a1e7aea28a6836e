//! The message files: those that are built in, and the user's own in the data folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, ensure};
use dufresne_game::{Messages, Notation, Variant, Wording};

use crate::{data, report};

const VERSION: u32 = 1;
const ENGLISH: &str = "en";

#[derive(rust_embed::Embed)]
#[folder = "languages"]
struct Bundled;

/// A message file.
#[derive(Clone, serde::Deserialize)]
pub(crate) struct Language {
    version: u32,
    /// What its speakers call it.
    pub(crate) name: String,
    pub(crate) messages: Messages,
}

/// Every language, by its code. What a language lacks stays English.
pub(crate) fn all() -> &'static BTreeMap<String, Language> {
    static ALL: LazyLock<BTreeMap<String, Language>> = LazyLock::new(load);
    &ALL
}

/// The first of these codes, such as `de-AT`, that there is a language for; or else English.
pub(crate) fn choose<'a>(
    wanted: impl IntoIterator<Item = &'a str>,
) -> (&'static str, &'static Language) {
    let codes = wanted.into_iter().chain([ENGLISH]);
    let mut codes = codes.flat_map(|code| [code, code.split(['-', '_']).next().unwrap_or(code)]);
    let (code, language) =
        codes.find_map(|it| all().get_key_value(it)).expect("English is built in");
    (code, language)
}

/// How to put sentences on a game into words.
pub(crate) fn wording(
    code: Option<&str>,
    variant: Variant,
    notation: Notation,
) -> Wording<'static> {
    Wording::new(variant, notation).with_messages(&choose(code).1.messages)
}

/// The language of a command's sentences.
#[derive(clap::Args)]
pub(crate) struct Speaking {
    /// The language, such as en or de
    #[arg(long, value_name = "CODE", default_value = ENGLISH)]
    language: String,
}

impl Speaking {
    pub(crate) fn wording(
        &self,
        variant: Variant,
        notation: Notation,
    ) -> anyhow::Result<Wording<'static>> {
        let known = all().keys().cloned().collect::<Vec<_>>().join(", ");
        let code = &self.language;
        ensure!(
            code.starts_with(choose([&**code]).0),
            "there is no language `{code}`, only {known}"
        );
        Ok(wording(Some(code), variant, notation))
    }
}

fn load() -> BTreeMap<String, Language> {
    let bundled = Bundled::iter().filter_map(|name| {
        Some((Path::new(&*name).to_owned(), Ok(Bundled::get(&name)?.data.into_owned())))
    });
    let own = data::folder().and_then(|it| fs::read_dir(it.join("languages")).ok());
    let own = own.into_iter().flatten().flatten().map(|file| (file.path(), fs::read(file.path())));
    let mut all = BTreeMap::<String, Language>::new();
    for (path, bytes) in bundled.chain(own) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(code) = name.strip_suffix(".json") else { continue };
        match (
            read(bytes).with_context(|| format!("{} is left out", path.display())),
            all.get_mut(code),
        ) {
            (Err(cause), _) => report::warning(&format!("{cause:#}")),
            (Ok(more), Some(known)) => known.messages.extend(more.messages),
            (Ok(new), None) => drop(all.insert(code.to_owned(), new)),
        }
    }
    let english = all[ENGLISH].messages.clone();
    for language in all.values_mut() {
        let own = std::mem::replace(&mut language.messages, english.clone());
        language.messages.extend(own);
    }
    all
}

fn read(bytes: std::io::Result<Vec<u8>>) -> anyhow::Result<Language> {
    let bytes = bytes?;
    let language: Language =
        serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes))?;
    ensure!(language.version == VERSION, "it has version {}, not {VERSION}", language.version);
    Ok(language)
}
