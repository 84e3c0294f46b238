//! The letters by which languages name the pieces.

use std::fmt;
use std::str::FromStr;

use crate::read::error::{Error, error};

/// The language whose letters name the pieces in moves. A FEN has the same letters in all.
///
/// It parses from a code or a name, such as `de` or `German`, and displays as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

/// Codes, name, and the letters for king, queen, rook, bishop and knight. Of two languages with the
/// same letters, the first is the one that a message suggests.
const LANGUAGES: [(&str, &str, [&str; 5]); 19] = [
    ("en", "English", ["K", "Q", "R", "B", "S"]),
    ("de", "German", ["K", "D", "T", "L", "S"]),
    ("fr", "French", ["R", "D", "T", "F", "C"]),
    ("es", "Spanish", ["R", "D", "T", "A", "C"]),
    ("it", "Italian", ["R", "D", "T", "A", "C"]),
    ("pt", "Portuguese", ["R", "D", "T", "B", "C"]),
    ("nl", "Dutch", ["K", "D", "T", "L", "P"]),
    ("sv", "Swedish", ["K", "D", "T", "L", "S"]),
    ("da", "Danish", ["K", "D", "T", "L", "S"]),
    ("no", "Norwegian", ["K", "D", "T", "L", "S"]),
    ("fi", "Finnish", ["K", "D", "T", "L", "R"]),
    ("is", "Icelandic", ["K", "D", "H", "B", "R"]),
    ("pl", "Polish", ["K", "H", "W", "G", "S"]),
    ("cs", "Czech", ["K", "D", "V", "S", "J"]),
    ("hu", "Hungarian", ["K", "V", "B", "F", "H"]),
    ("ro", "Romanian", ["R", "D", "T", "N", "C"]),
    ("tr", "Turkish", ["Ş", "V", "K", "F", "A"]),
    ("ru", "Russian", ["Кр", "Ф", "Л", "С", "К"]),
    ("uk", "Ukrainian", ["Кр", "Ф", "Т", "С", "К"]),
];
const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];
const FIGURINES: [[char; 2]; 5] = [['♔', '♚'], ['♕', '♛'], ['♖', '♜'], ['♗', '♝'], ['♘', '♞']];

impl Language {
    pub(in crate::read) fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    pub(super) fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    /// A move with English letters for its pieces and figurines. A pawn is named by none.
    pub(super) fn to_english(self, mut text: &str) -> String {
        let letters = LANGUAGES[self.0].2;
        let mut english = String::with_capacity(text.len());
        while let Some(sign) = text.chars().next() {
            let is_plain = sign.is_ascii() && !sign.is_ascii_uppercase();
            let names = |&role: &usize| text.starts_with(letters[role]);
            if !is_plain && let Some(role) = (0..5).find(names) {
                english.push(ENGLISH[role]);
                text = &text[letters[role].len()..];
                continue;
            }
            english.extend(match sign {
                'P' | '♙' | '♟' => None,
                '×' | ':' | '*' | 'х' => Some('x'),
                // Russian typists take these for the files that they look like.
                'а' => Some('a'),
                'с' => Some('c'),
                'е' => Some('e'),
                _ => FIGURINES
                    .iter()
                    .position(|pair| pair.contains(&sign))
                    .map_or(Some(sign), |role| Some(ENGLISH[role])),
            });
            text = &text[sign.len_utf8()..];
        }
        english
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |language: &Self| {
            let (code, name, _) = LANGUAGES[language.0];
            text.eq_ignore_ascii_case(code) || text.eq_ignore_ascii_case(name)
        };
        Self::all().find(is_named).ok_or_else(|| {
            let codes: Vec<_> = Self::all().map(Self::code).collect();
            error!(Unsupported, "expected one of {}", codes.join(", "))
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(LANGUAGES[self.0].1)
    }
}
