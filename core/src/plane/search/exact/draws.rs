//! The move rule and repetition, which end a game on infinitechess.org without a claim.
//!
//! A shortest mate never visits a position twice, as the distance to mate falls with each move.
//! So only the positions matter that have occurred twice up to the root: entering one is a draw.

use crate::Reason;
use crate::plane::guard::{Guards, Point};
use crate::plane::search::Search;
use crate::plane::search::board::{Board, Man, Side};
use crate::plane::{Position, Square};

impl Search<'_> {
    /// [`succeeds`](Self::succeeds) for a position that a move has just led to.
    #[inline]
    pub(in crate::plane::search) fn enter(&mut self, moves: u32) -> Result<bool, Reason> {
        if self.board.has_site_rules() { self.unless_drawn(moves) } else { self.succeeds(moves) }
    }

    #[inline(never)]
    fn unless_drawn(&mut self, moves: u32) -> Result<bool, Reason> {
        if self.board.is_out_of_time() {
            // The game is over, so the defender cannot go on to stalemate the attacker.
            #[cfg(feature = "goals")]
            if !self.is_mating() && self.board.turn == Side::Defender {
                return self.can_move();
            }
            return self.succeeds(0);
        }
        // With no move left only a mate counts, and no game has gone on from one.
        if !self.board.state.may_repeat || (moves == 0 && self.is_mating()) {
            return self.succeeds(moves);
        }
        let (root, attacking) = (self.root, self.board.turn == Side::Attacker);
        let (guard, _, board) = self.guards();
        let mut is_drawn = false;
        for_each_rival(root, board, |squares| {
            is_drawn |=
                board.men().all(|man| homes(root, squares, man).any(|at| at == man.at.square()));
        });
        if is_drawn {
            board.men().for_each(|man| guard.pin(man.point()));
            return Ok(!attacking);
        }
        let value = self.succeeds(moves)?;
        // A draw is no mate either, so only the guard of a mate has to shut these positions out.
        if value == attacking {
            let (guard, _, board) = self.guards();
            for_each_rival(root, board, |squares| guard.differ(root, board, squares));
        }
        Ok(value)
    }
}

/// The squares on which a position of the game has pieces like `man`.
fn homes(root: &Position, squares: &[Square], man: &Man) -> impl Iterator<Item = Square> {
    let pieces = squares.iter().zip(root.pieces());
    pieces.filter(|(_, (_, piece))| *piece == man.piece).map(|(&square, _)| square)
}

/// Shows each position that has occurred twice and has the sample's turn and fixed men.
fn for_each_rival(root: &Position, board: &Board, mut visit: impl FnMut(&[Square])) {
    let parity = usize::from(board.side_to_move() != root.side_to_move());
    root.retrace(|plies_back, squares, repeated| {
        let fits = |man: &Man| {
            man.variable.is_some() || homes(root, squares, man).any(|at| at == man.at.square())
        };
        if repeated && plies_back % 2 == parity && board.men().all(fits) {
            visit(squares);
        }
    });
}

impl Guards<'_> {
    /// The sample stays other than a position of the game: one man keeps off its squares there.
    fn differ(&mut self, root: &Position, board: &Board, squares: &[Square]) {
        let is_astray = |man: &&Man| homes(root, squares, man).all(|at| at != man.at.square());
        if let Some(man) = board.men().find(is_astray) {
            for square in homes(root, squares, man) {
                self.distant(man.point(), Point::fixed(square.vector()), 1);
            }
        }
    }
}
