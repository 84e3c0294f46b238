//! The plies of a game that repetition can see: those since the last that cannot be undone.

use arrayvec::ArrayVec;

use super::{MAX_PIECES, Position};
use crate::plane::geometry::Square;
use crate::plane::rules::SITE_RULES;

const MAX_PLIES: usize = if SITE_RULES { 400 } else { 0 };

/// A quiet move of a piece other than a pawn, by which no right was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ply {
    from: Square,
    /// The piece's place in the list, which only a capture changes.
    piece: u8,
    /// How often the position after it has occurred, that time included.
    occurrences: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::plane) struct History {
    plies: ArrayVec<Ply, MAX_PLIES>,
    /// Whether plies were dropped for want of room.
    incomplete: bool,
}

impl History {
    pub(in crate::plane) const EMPTY: Self =
        Self { plies: ArrayVec::new_const(), incomplete: false };

    pub(in crate::plane) fn clear(&mut self) {
        self.plies.clear();
        self.incomplete = false;
    }

    pub(in crate::plane) const fn is_incomplete(&self) -> bool {
        SITE_RULES && self.incomplete
    }

    /// How often the current position has occurred, this time included.
    pub(super) fn occurrences(&self) -> u16 {
        self.plies.last().map_or(1, |ply| ply.occurrences)
    }

    /// Whether some position has occurred twice.
    pub(in crate::plane) fn has_repetition(&self) -> bool {
        self.plies.iter().any(|ply| ply.occurrences > 1)
    }
}

impl Position {
    /// Notes that the piece at this place in the list has just come from a square.
    pub(super) fn remember(&mut self, piece: usize, from: Square) {
        if self.history.plies.is_full() {
            self.history.plies.remove(0);
            self.history.incomplete = true;
        }
        self.history.plies.push(Ply { from, piece: piece as u8, occurrences: 1 });
        let mut occurrences = 0;
        self.retrace(|plies_back, squares, _| {
            let is_there = |(&square, (_, piece))| self.piece_at(square) == Some(piece);
            let same = plies_back % 2 == 0 && squares.iter().zip(self.pieces()).all(is_there);
            occurrences += u16::from(same);
        });
        if let Some(last) = self.history.plies.last_mut() {
            last.occurrences = occurrences;
        }
    }

    /// Shows each position from the current one back: how many plies ago it stood, the squares in
    /// the order of the pieces, and whether it had occurred before.
    #[inline(never)]
    pub(in crate::plane) fn retrace(&self, mut visit: impl FnMut(usize, &[Square], bool)) {
        let mut squares: ArrayVec<_, MAX_PIECES> = self.pieces().map(|(at, _)| at).collect();
        for (plies_back, ply) in self.history.plies.iter().rev().enumerate() {
            visit(plies_back, &squares, ply.occurrences > 1);
            squares[usize::from(ply.piece)] = ply.from;
        }
        visit(self.history.plies.len(), &squares, false);
    }
}
