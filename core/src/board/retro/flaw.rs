//! Why a position or a last move is impossible, in words.

use core::fmt;

use crate::board::Square;
use crate::board::state::Board;
use crate::{Color, Role};

/// Why a position or a last move is impossible. It displays as a sentence without a full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw(pub(super) Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    // Objections to one retraction.
    NotTheDoubleStep(Square),
    WouldAllowEnPassant(Square),
    MayStillCastle(Man),
    /// The side in check, and the checker unless that is the piece that moved.
    CheckOutOfTurn(Color, Option<Man>),
    CastledThroughCheck(Color),
    WouldBeOverstocked(Color),
    Foreign,

    // Positions without a retraction.
    Overstocked(Color),
    NoDoubleStep(Man),
    /// Two of the checkers, and the number of the rest.
    ImpossibleCheck(Man, Option<Man>, usize),
    NoLastMove {
        mover: Color,
        may_castle: bool,
    },

    // The static tests.
    Stranded(Man),
    ShutIn(Man),
    PawnOrigins(Color),
    Captures {
        color: Color,
        needed: u32,
        missing: u32,
        sheltered: u32,
    },
    Passing {
        captures: u32,
    },
    Parity(Color),
}

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Man {
    color: Color,
    role: Role,
    square: Square,
}

impl Man {
    pub(super) fn on(board: &Board, square: Square) -> Self {
        let color = if board.us & square.bit() != 0 { board.turn } else { !board.turn };
        Self { color, role: board.kind_on(square).role(), square }
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {} on {}", name(self.color), self.role, self.square)
    }
}

const fn name(color: Color) -> &'static str {
    match color {
        Color::White => "White",
        Color::Black => "Black",
    }
}

fn counted(count: u32, noun: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| match count {
        0 => write!(f, "no {noun}"),
        1 => write!(f, "1 {noun}"),
        _ => write!(f, "{count} {noun}s"),
    })
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TOO_MANY: &str = "more than 8 pawns and promoted pieces";
        match self.0 {
            Cause::NotTheDoubleStep(at) => {
                write!(f, "the en passant square {at} says that the last move was a double step")
            }
            Cause::WouldAllowEnPassant(at) => {
                write!(
                    f,
                    "it would allow a capture en passant on {at}, which the position does not"
                )
            }
            Cause::MayStillCastle(man) => write!(f, "{man} may still castle, so it has not moved"),
            Cause::CheckOutOfTurn(color, checker) => {
                write!(f, "{} would have been in check already, ", name(color))?;
                match checker {
                    Some(man) => write!(f, "from the {} on {}", man.role, man.square),
                    None => f.write_str("from the piece that moved"),
                }
            }
            Cause::CastledThroughCheck(color) => {
                write!(f, "{} would have castled out of or through check", name(color))
            }
            Cause::WouldBeOverstocked(color) => {
                write!(f, "{} would have had {TOO_MANY}", name(color))
            }
            Cause::Foreign => f.write_str("that is no valid last move of this position"),
            Cause::Overstocked(color) => write!(f, "{} has {TOO_MANY}", name(color)),
            Cause::NoDoubleStep(man) => {
                write!(f, "{man} could not have just made the double step that en passant needs")
            }
            Cause::ImpossibleCheck(man, None, _) => {
                write!(f, "{man} could not have given this check")
            }
            Cause::ImpossibleCheck(man, Some(Man { role, square, .. }), 0) => {
                write!(f, "{man} and {role} on {square} could not have given this double check")
            }
            Cause::ImpossibleCheck(man, Some(_), rest) => {
                write!(f, "{} checks with {} pieces at once", name(man.color), rest + 2)
            }
            Cause::NoLastMove { mover, may_castle } => {
                write!(f, "{} has no last move", name(mover))?;
                f.write_str(if may_castle { " that keeps the right to castle" } else { "" })
            }
            Cause::Stranded(man) => {
                write!(f, "{man} could not have got there past the pieces that have never moved")
            }
            Cause::ShutIn(man) => write!(
                f,
                "{man} must be promoted, since the original was shut in at home, and that makes \
                 {TOO_MANY}"
            ),
            Cause::PawnOrigins(color) => {
                write!(f, "{}'s pawns could not all have started on different files", name(color))
            }
            Cause::Captures { color, needed, missing, sheltered } => {
                let (needed, missing) = (counted(needed, "capture"), counted(missing, "piece"));
                let (side, other) = (name(color), name(!color));
                write!(f, "{side}'s pawns need {needed}, but {other} has lost {missing}")?;
                match sheltered {
                    0 => Ok(()),
                    _ => write!(f, ", {sheltered} of them at home where no pawn could reach"),
                }
            }
            Cause::Passing { captures } => {
                let captures = counted(captures, "capture");
                write!(f, "the pawns could not have passed each other with {captures}")
            }
            Cause::Parity(color) => write!(
                f,
                "only knights and rooks have moved, and they cannot lose a tempo to leave {} to move",
                name(color)
            ),
        }
    }
}
