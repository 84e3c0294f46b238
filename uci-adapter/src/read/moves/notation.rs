//! One move, as programs and people write it.

use matein_core::Role;
use matein_core::board::{Move, MoveError, Position};

use super::Language;

/// A word of movetext without its number, and whether it had one.
pub(super) fn unnumbered(word: &str) -> (&str, Option<Number>) {
    let rest = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let text = rest.trim_start_matches(['.', '…']);
    match &rest[..rest.len() - text.len()] {
        _ if is_null(word) => (word, None),
        "" if !text.is_empty() => (word, None),
        "" | "." => (text, Some(Number::White)),
        _ => (text, Some(Number::Black)),
    }
}

/// Whose move a number announces: `1.` or `1...`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    White,
    Black,
}

pub(super) fn is_null(word: &str) -> bool {
    matches!(word, "--" | "0000" | "Z0" | "@@@@" | "<>" | "null" | "pass")
}

/// A word of movetext without its number and marks, unless it is nothing else.
///
/// Informator's signs are too many to list, so all that is no letter, digit or figurine is a mark.
pub(in crate::read) fn bare(word: &str) -> Option<&str> {
    let (text, _) = unnumbered(word);
    let judged = text.trim_end_matches(['!', '?']);
    if is_null(judged) {
        return Some(judged);
    }
    let is_mark = |sign: char| match sign {
        '♔'..='♟' => false,
        'Δ' | 'ʘ' | 'Θ' | 'µ' | '²' | '³' | '¹' | 'ƒ' => true,
        _ => !sign.is_alphanumeric(),
    };
    let text = text.trim_matches(is_mark);
    let text =
        ["e.p", "ep", "mate", "ch"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    match text.trim_end_matches(is_mark) {
        "" | "N" | "TN" | "RR" | "D" | "zz" | "checkmate" | "check" | "matt" | "resigns" => None,
        text => Some(text),
    }
}

/// Reads a move in SAN, in long algebraic notation or in UCI form.
pub(super) fn read(position: &Position, text: &str, language: Language) -> Result<Move, MoveError> {
    let uci = position.parse_uci(text);
    if uci.is_ok() {
        return uci;
    }
    let text = language.to_english(text);
    position.parse_san(&text).or_else(|error| {
        let mut fits = position.legal_moves().filter(|&mv| is_written(position, mv, &text));
        match (fits.next(), fits.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(_), Some(_)) => Err(MoveError::Ambiguous),
            (None, _) if uci == Err(MoveError::Illegal) => uci,
            (None, _) => Err(error),
        }
    })
}

/// Whether a text is one of the spellings of a move that SAN lacks: `Ke1-g1`, `o-o`, `e8(Q)`, `ed`
/// or `Qh5xPf7`.
fn is_written(position: &Position, mv: Move, text: &str) -> bool {
    let text = text.replace(['x', '-', '=', '/', '('], "");
    let Some(piece) = position.piece_at(mv.from()) else { return false };
    let uci = mv.uci(false).to_string();
    let (from, to, letter) = (&uci[..2], &uci[2..4], piece.role.letter());
    let (start, promotion) = match mv.promotion().map(Role::letter) {
        Some(role) => text.strip_suffix([role, role.to_ascii_lowercase()]).zip(Some(true)),
        None => Some((text.as_str(), false)),
    }
    .unwrap_or_default();
    let victim = position.captured(mv).map(Role::letter);
    let mut spellings = vec![format!("{from}{to}"), format!("{letter}{from}{to}")];
    if mv.is_castling() {
        let length = if mv.to() > mv.from() { 2 } else { 3 };
        spellings.extend(["O", "o", "0", "О"].map(|zero| zero.repeat(length)));
        spellings.push(format!("{from}{}", mv.to()));
    } else if piece.role == Role::Pawn {
        spellings.extend(victim.map(|_| format!("{}{}", &from[..1], &to[..1])));
        spellings.extend(victim.map(|_| format!("{}{to}", &from[..1])));
        spellings.extend((promotion && victim.is_none()).then(|| to.to_owned()));
    } else if let Some(victim) = victim {
        spellings.extend([format!("{letter}{victim}{to}"), format!("{letter}{from}{victim}{to}")]);
    }
    spellings.iter().any(|spelling| spelling == start)
}
