//! What a record asks, in signs or in words. Every format recognises its stipulations here.

use std::fmt;

use matein_core::Color;
use matein_core::board::stipulations::Stipulation;

use super::error::{Error, Result, error};
use super::text::{self, excerpt};

/// In EPD's `ce`, this less the plies to mate is the winner's score.
const MATE_SCORE: i32 = 32767;
/// No `ce` up to this is a mate.
const LARGEST_ADVANTAGE: i32 = 32000;

/// A mate in so many moves, for the side to move or against it. It displays as `#2` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stated(pub(crate) i32);

impl Stated {
    pub(crate) fn by(attacker: Color, mover: Color, moves: u32) -> Self {
        let moves = i32::try_from(moves).unwrap_or(i32::MAX);
        Self(if attacker == mover { moves } else { -moves })
    }

    /// The side that mates, if `mover` is to move.
    pub fn attacker(self, mover: Color) -> Color {
        if self.0 > 0 { mover } else { !mover }
    }

    /// The attacker's moves.
    pub fn moves(self) -> u32 {
        self.0.unsigned_abs()
    }

    pub(super) fn plies(self) -> u64 {
        2 * u64::from(self.moves()) - u64::from(self.0 > 0)
    }

    /// The value of EPD's `ce`, unless the mate is too long to have one.
    pub(crate) fn score(self) -> Option<i32> {
        let score = MATE_SCORE - i32::try_from(self.plies()).ok()?;
        (score > LARGEST_ADVANTAGE).then_some(if self.0 > 0 { score } else { -score })
    }

    /// The mate that ends a line of so many plies.
    pub(super) fn after(plies: usize) -> Self {
        let moves = i32::try_from(plies.div_ceil(2)).unwrap_or(i32::MAX);
        Self(if plies % 2 == 1 { moves } else { -moves })
    }

    /// The mate that an evaluation in centipawns stands for, if any.
    pub(super) fn of_score(text: &str) -> Option<Self> {
        let score: i32 = text.parse::<i16>().ok()?.into();
        let plies = usize::try_from(MATE_SCORE - score.abs()).ok()?;
        // Another parity betrays an engine's own scale, on which the distance is not known.
        (score.abs() > LARGEST_ADVANTAGE && (plies % 2 == 1) == (score > 0))
            .then(|| Self::after(plies))
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A stipulation as a record gives it, before the side to move is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    /// A direct mate, and the side that is said to give it, if one is named.
    Mate(Stated, Option<Color>),
    /// Any other.
    Other(Stipulation),
}

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mate(mate, _) => mate.fmt(f),
            Self::Other(stipulation) => stipulation.fmt(f),
        }
    }
}

impl From<Stated> for Demand {
    fn from(mate: Stated) -> Self {
        Self::Mate(mate, None)
    }
}

impl From<Stipulation> for Demand {
    fn from(stipulation: Stipulation) -> Self {
        if stipulation.is_direct_mate() {
            Stated(stipulation.moves().cast_signed()).into()
        } else {
            Self::Other(stipulation)
        }
    }
}

impl Demand {
    /// Reads a field that holds a stipulation: `2`, `2.0`, `#2`, `#-2`, `2#`, `M2`, `h#2` or
    /// words.
    pub(super) fn read(text: &str) -> Result<Self> {
        let text = text::plain(text);
        let text = text.trim();
        // `*` and `v` tell of set play and tries.
        let number = text.trim_start_matches(['#', '‡', '≠', 'M', ' ']);
        let number = number.trim_end_matches(['#', '*', 'v', ' ']);
        let whole =
            number.split_once(['.', ',']).filter(|(_, part)| part.bytes().all(|b| b == b'0'));
        if let Ok(moves) = whole.map_or(number, |(whole, _)| whole).parse() {
            return Ok(Stated(moves).into());
        }
        if let Some(stipulation) = in_signs(text) {
            return Ok(stipulation.into());
        }
        let has_aim = text.contains(['#', '=']) && !text.starts_with('#');
        Self::among(text)?.ok_or_else(|| match text {
            "+" | "=" => unsupported(text),
            _ if has_aim => unsupported(text),
            _ => error!(
                Stipulation,
                "the stated mate '{}' is not a whole number of moves",
                excerpt(text)
            ),
        })
    }

    /// Whether a word is a stipulation in signs, of any kind.
    pub(super) fn is_one(word: &str) -> bool {
        let has_number = |part: &str| part.starts_with(|sign: char| sign.is_ascii_digit());
        let is_score = word.strip_prefix('M').is_some_and(|moves| moves.parse::<i32>().is_ok());
        word.starts_with('#')
            || word.contains(['#', '‡', '≠']) && word.split(['#', '‡', '≠']).any(has_number)
            || word.strip_prefix('=').is_some_and(has_number)
            || is_score
            || is_indirect(&word.to_lowercase())
    }

    /// Finds "mate in two", "Black mates in 3", "helpmate" or `h#2` among words. A bare `#2` is
    /// passed over, as there it is more often a number.
    pub(super) fn among(text: &str) -> Result<Option<Self>> {
        let lower = text::plain(text).to_lowercase();
        let signs = lower.split(|sign: char| " ,;:()[]\"".contains(sign));
        let words = words(&lower);
        let mut others = signs.filter(|word| is_indirect(word)).map(in_signs);
        let named = || words.windows(2).any(names_other_genre).then(|| in_words(&words));
        if let Some(first) = others.next().or_else(named) {
            let only = first.filter(|_| others.all(|other| other == first));
            return only.map(|it| Some(it.into())).ok_or_else(|| unsupported(text.trim()));
        }
        Ok((1..words.len()).find_map(|at| {
            let moves = match words[at..] {
                [
                    "mate" | "mates" | "checkmate" | "checkmates" | "matt" | "mat",
                    "in" | "en",
                    n,
                    ..,
                ] => number(n)?,
                [word, ..] => word.strip_prefix("matein")?.parse().ok()?,
                [] => return None,
            };
            let attacker = match words[..at] {
                [.., "no" | "not"] => return None,
                [.., side, "to" | "can"] | [.., side, "to", _, "and"] | [.., side] => color(side),
                [] => None,
            };
            Some(Self::Mate(Stated(moves.into()), attacker))
        }))
    }

    /// The direct mate, seen from the side to move.
    pub(super) fn stated(self, mover: Color) -> Option<Stated> {
        let Self::Mate(mate, attacker) = self else { return None };
        Some(attacker.map_or(mate, |attacker| Stated::by(attacker, mover, mate.moves())))
    }

    /// The stipulation, unless it is a direct mate.
    pub(super) fn other(self) -> Option<Stipulation> {
        if let Self::Other(stipulation) = self { Some(stipulation) } else { None }
    }

    /// Who is to move in a diagram that does not say.
    pub(super) fn mover(self) -> Option<Color> {
        match self {
            Self::Mate(_, attacker) => attacker,
            Self::Other(stipulation) => Some(stipulation.conventional_mover()),
        }
    }
}

pub(super) fn unsupported(text: &str) -> Error {
    error!(
        Unsupported,
        "the stipulation '{}' is not supported; those that are look like #3, =3, h#2.5, h=3, s#3, \
         r#2, ser-h#8 or dia12.5",
        excerpt(text)
    )
}

/// Reads signs as they are printed: `h‡2,5*` and `SPG 12.5` too.
pub(super) fn in_signs(text: &str) -> Option<Stipulation> {
    let text = text.to_lowercase().replace(['‡', '≠'], "#").replace(',', ".").replace('½', ".5");
    let text = text.replace("spg", "dia").replace("ser.", "ser-");
    text.trim_end_matches(['*', 'v', ' ', '.']).parse().ok()
}

/// Reads "helpmate in 2", "series help-stalemate in 8" and the like among words.
fn in_words(words: &[&str]) -> Option<Stipulation> {
    const GENRES: [(&str, &str); 9] = [
        ("serieshelpmate", "ser-h#"),
        ("serieshelpstalemate", "ser-h="),
        ("helpmate", "h#"),
        ("helpstalemate", "h="),
        ("selfmate", "s#"),
        ("selfstalemate", "s="),
        ("reflexmate", "r#"),
        ("reflexstalemate", "r="),
        ("stalemate", "="),
    ];
    // Any further word might change the question, as "series" does, or be the 5 of 2.5.
    let ([genre @ .., "in", moves] | [genre @ .., "in", moves, "moves"]) = words else {
        return None;
    };
    let genre = genre.concat().replace('-', "");
    let (_, signs) = GENRES.into_iter().find(|(name, _)| *name == genre)?;
    format!("{signs}{}", number(moves)?).parse().ok()
}

/// Whether a word in lower case is like `h#2`, `s#3`, `ser-h=8` or `dia12.5`.
fn is_indirect(word: &str) -> bool {
    let kind = word.trim_end_matches(['*', 'v']);
    let aim = kind.trim_end_matches(|sign: char| sign.is_ascii_digit() || sign == '.');
    let play = aim.trim_end_matches(['#', '‡', '≠', '=']);
    let is_series = play.starts_with("ser") && play.contains(['-', '.']) || play.contains("ser-");
    let is_other_play = is_series || matches!(play, "h" | "s" | "r" | "hs" | "hr" | "sh" | "ser");
    aim.len() < kind.len()
        && (play.len() < aim.len() && is_other_play || matches!(aim, "dia" | "spg"))
}

fn names_other_genre(pair: &[&str]) -> bool {
    const PLAYS: [&str; 9] =
        ["help", "self", "sui", "reflex", "series", "helpself", "hilfs", "selbst", "serien"];
    let is_aim = |word: &str| matches!(word, "mate" | "mates" | "matt" | "stalemate" | "patt");
    let is_compound = |word: &str| {
        let mut aims = PLAYS.iter().filter_map(|play| word.strip_prefix(play));
        aims.any(|aim| is_aim(aim.trim_start_matches('-')))
    };
    match *pair {
        ["stalemate" | "stalemates" | "patt", "in"] | ["proof", "game"] | [_, "proofgame"] => true,
        ["mat", "aidé" | "aide" | "inverse"] => true,
        [play, word] => PLAYS.contains(&play) && is_aim(word) || is_compound(word),
        _ => false,
    }
}

/// The words of a text, after an empty one, so that each has one before it.
fn words(text: &str) -> Vec<&str> {
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
    let words = words.map(|word| word.trim_matches('-')).filter(|word| !word.is_empty());
    [""].into_iter().chain(words).collect()
}

fn number(word: &str) -> Option<u16> {
    const NAMES: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let named = NAMES.iter().zip(1..).find(|(name, _)| **name == word);
    word.parse().ok().or(named.map(|(_, number)| number))
}

/// Reads a field that holds a number of solutions: `2`, or as in helpplay `2.1.1.1`, with the
/// choices at each move.
pub(super) fn count(text: &str) -> Option<u32> {
    let text = text.trim().trim_end_matches(".0").trim_end_matches(['.', '…', ';']);
    let product = |count: u32, choices: &str| count.checked_mul(choices.parse().ok()?);
    text.split(['.', ';'])
        .try_fold(1, product)
        .filter(|&count| count > 0)
        .or_else(|| solutions(text))
}

/// Finds "2 solutions" among words.
pub(super) fn solutions(text: &str) -> Option<u32> {
    let lower = text.to_lowercase();
    words(&lower).windows(2).find_map(|pair| match *pair {
        [count, "solution" | "solutions" | "sol" | "sols"] => number(count).map(u32::from),
        _ => None,
    })
}

/// The side that a word in lower case names.
pub(super) fn color(word: &str) -> Option<Color> {
    match word {
        "white" | "weiß" | "weiss" | "blancs" | "blancas" => Some(Color::White),
        "black" | "schwarz" | "noirs" | "negras" => Some(Color::Black),
        _ => None,
    }
}

/// Finds "Black to move" and its like among words.
pub(super) fn mover_among(text: &str) -> Option<Color> {
    let lower = text.to_lowercase();
    let words = words(&lower);
    (1..words.len()).find_map(|at| match words[at..] {
        ["wtm", ..] => Some(Color::White),
        ["btm", ..] => Some(Color::Black),
        [side, "to" | "on", "move" | "play", ..]
        | [side, "s", "move" | "turn", ..]
        | [side, "am", "zug" | "zuge", ..]
        | [side, "moves" | "plays", "and" | "first", ..]
        | [side, "moves" | "plays" | "begins" | "starts" | "zieht" | "jouent" | "juegan"]
        | ["to", "move", side, ..]
        | ["trait", "aux", side, ..] => color(side),
        _ => None,
    })
}

/// Reads a field that holds a side: `w`, `Black` or "Black to move".
pub(super) fn side(text: &str) -> Option<Color> {
    match text::letters(text).as_str() {
        "w" => Some(Color::White),
        "b" => Some(Color::Black),
        word => color(word).or_else(|| mover_among(text)),
    }
}
