//! Pieces, moves and positions as `core/coq/Rules.v` and `Past.v` write them.

use std::fmt;

use matein_core::board::retro::{Retraction, RetroPosition};
use matein_core::board::{Move, Position, Square};
use matein_core::{Color, Role};

use crate::error::Error;
use crate::render::side;

pub(super) fn no_rules(game: &str) -> Error {
    Error::Unsupported(format!("the rules in Coq are those of orthodox chess, not of {game}"))
}

pub(super) fn orthodox(position: &RetroPosition) -> Result<(), Error> {
    if position.is_chess960() { Err(no_rules("Chess960")) } else { Ok(()) }
}

pub(super) fn kind(role: Role) -> String {
    let name = role.to_string();
    name[..1].to_uppercase() + &name[1..]
}

pub(super) fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join("; "))
}

fn option(value: Option<impl fmt::Display>) -> String {
    value.map_or("None".to_owned(), |value| format!("(Some {value})"))
}

fn wing(rook: Square) -> &'static str {
    if rook.file() == 0 { "Queenside" } else { "Kingside" }
}

/// A move, with what made it and what it took.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub(super) role: Role,
    pub(super) mv: Move,
    pub(super) captured: Option<Role>,
}

impl From<Retraction> for Played {
    fn from(last: Retraction) -> Self {
        Self { role: last.role(), mv: last.played(), captured: last.captured() }
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to, captured) = (self.mv.from(), self.mv.to(), self.captured.map(kind));
        match (self.mv.promotion(), captured) {
            _ if self.mv.is_castling() => write!(f, "Castles {}", wing(to)),
            _ if self.mv.is_en_passant() => write!(f, "EnPassant {from} {to}"),
            (Some(new), taken) => write!(f, "Promotes {from} {to} {} {}", option(taken), kind(new)),
            (None, Some(taken)) => write!(f, "Takes {} {from} {to} {taken}", kind(self.role)),
            (None, None) => write!(f, "Goes {} {from} {to}", kind(self.role)),
        }
    }
}

pub(super) fn moves(retractions: &[Retraction]) -> String {
    list(retractions.iter().map(|&retraction| Played::from(retraction)))
}

/// The definition of `diagram`, to which the terms below refer.
pub(super) fn diagram(position: &Position) -> String {
    let row = |rank| {
        let pieces = (0..8).map(|file| match position.piece_at(Square::new(file, rank)?) {
            Some(piece) if piece.color == Color::White => Some(format!("w{}", piece.role.letter())),
            piece => Some(format!("b{}", piece?.role.letter())),
        });
        let pieces: Vec<_> = pieces.map(|piece| piece.unwrap_or("__".to_owned())).collect();
        format!("\n  (row {})", pieces.join(" "))
    };
    format!("Definition diagram := ranks{}.", (0..8).rev().map(row).collect::<String>())
}

fn rights(position: &Position) -> String {
    let owner = |rook: Square| if rook.rank() == 0 { Color::White } else { Color::Black };
    list(position.castling_rooks().map(|rook| format!("({}, {})", side(owner(rook)), wing(rook))))
}

pub(super) fn position(position: &Position) -> String {
    let (turn, passed) = (side(position.side_to_move()), option(position.en_passant()));
    format!("Position diagram {turn} {} {passed}", rights(position))
}

pub(super) fn given(position: &RetroPosition) -> String {
    let en_passant = match position.skipped() {
        Some(square) => format!("(JustPassed {square})"),
        None if position.with_unknown_en_passant() == *position => "Unknown".to_owned(),
        None => "NotAllowed".to_owned(),
    };
    let position = position.position();
    format!("Given diagram {} {} {en_passant}", side(position.side_to_move()), rights(&position))
}
