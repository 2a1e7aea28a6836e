//! Piece letters in other languages.

use crate::Role;

/// The piece letters of a language. Figurines are understood along with each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Letters(&'static Language);

#[derive(Debug, PartialEq, Eq)]
struct Language {
    name: &'static str,
    /// King, queen, rook, bishop, knight and, where it is ever written, pawn.
    letters: &'static str,
    is_english: bool,
}

macro_rules! letters {
    ($name:literal, $letters:literal) => {
        Letters(&Language {
            name: $name,
            letters: $letters,
            is_english: matches!($name.as_bytes(), b"English"),
        })
    };
}

impl Letters {
    /// `K Q R B N`, the standard.
    pub const ENGLISH: Self = letters!("English", "K Q R B N");
    pub(crate) const ANY_CASE: Self = letters!("English, in any case", "k q r b n p");

    /// Every known set, the commoner ones first.
    pub const ALL: &'static [Self] = &[
        Self::ENGLISH,
        letters!("German or Scandinavian", "K D T L S"),
        letters!("French", "R D T F C"),
        letters!("Spanish or Italian", "R D T A C"),
        letters!("Portuguese", "R D T B C"),
        letters!("Dutch", "K D T L P"),
        letters!("English, with P for a pawn", "K Q R B N P"),
        letters!("Russian", "Kp Ф Л C K"),
        letters!("Polish", "K H W G S"),
        letters!("Czech or Slovak", "K D V S J"),
        letters!("Hungarian", "K V B F H"),
        letters!("Finnish", "K D T L R"),
        letters!("Romanian", "R D T N C"),
        letters!("Turkish", "Ş V K F A"),
        letters!("Ukrainian", "Kp Ф T C K"),
        letters!("Bulgarian", "Ц Д T О K"),
        letters!("Serbian", "K Д T Л C"),
        letters!("Greek", "Ρ Β Π Α Ι"),
        letters!("Icelandic", "K D H B R"),
        letters!("Estonian", "K L V O R"),
        letters!("Latvian", "K D T L Z"),
        letters!("Lithuanian", "K V B R Ž"),
        letters!("Indonesian", "R M B G K"),
        Self::ANY_CASE,
    ];

    /// Whether these are the standard letters.
    #[inline]
    pub fn is_english(self) -> bool {
        self.0.is_english
    }

    /// The language or languages, in English.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// How a piece other than a pawn is written.
    pub fn letter(self, role: Role) -> &'static str {
        let mut named = self.0.letters.split(' ').zip(Role::ALL.into_iter().rev());
        named.find(|it| it.1 == role).map_or("", |it| it.0)
    }

    /// A move with English letters for this language's.
    pub fn to_english(self, text: &str) -> String {
        let (mut english, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next().filter(|_| !self.is_english()) {
            let named = self.strip(rest).map(|(role, after)| (role.letter(), after));
            let (letter, after) = named.unwrap_or((first, &rest[first.len_utf8()..]));
            english.push(letter);
            rest = after;
        }
        english + rest
    }

    /// As [`Self::strip`], for typists who mix Cyrillic and Latin letters that look the same.
    pub fn strip_printed(self, text: &str) -> Option<(Role, &str)> {
        const TWINS: [(&str, &str); 6] =
            [("Кр", "Kp"), ("Kр", "Kp"), ("Кp", "Kp"), ("К", "K"), ("С", "C"), ("Т", "T")];
        let twin = || {
            let (latin, rest) =
                TWINS.iter().find_map(|it| Some((it.1, text.strip_prefix(it.0)?)))?;
            self.strip(latin).filter(|it| it.1.is_empty()).map(|it| (it.0, rest))
        };
        twin().or_else(|| self.strip(text))
    }

    /// The piece named at the start of `text`, and the rest.
    pub fn strip(self, text: &str) -> Option<(Role, &str)> {
        let mut characters = text.chars();
        if let figurine @ '♔'..='♟' = characters.next()? {
            return Some((
                Role::ALL[5 - (figurine as usize - '♔' as usize) % 6],
                characters.as_str(),
            ));
        }
        // What a printed book's figurines become when they are copied without their font.
        if let Some(index) = "§¤¥¦£¢".chars().position(|sign| text.starts_with(sign)) {
            return Some((Role::ALL[index], characters.as_str()));
        }
        if let Some(rest) = text.strip_prefix("Kt").filter(|_| self.is_english()) {
            return Some((Role::Knight, rest));
        }
        let mut named = self.0.letters.split(' ').zip(Role::ALL.into_iter().rev());
        named.find_map(|(letter, role)| Some((role, text.strip_prefix(letter)?)))
    }
}
