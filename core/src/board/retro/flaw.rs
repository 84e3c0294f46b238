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
    ImpossibleCheck(Man, Option<Man>, Premise),
    TooManyChecks(Color, u32),
    NoLastMove(Color, Premise),

    // The static tests.
    Stranded(Crowd),
    ShutIn(Crowd),
    PawnOrigins(Color),
    PromotionOrigins(Color, u32),
    Captures {
        color: Color,
        promotes: bool,
        needed: u32,
        missing: u32,
        sheltered: u32,
    },
    Passing {
        captures: u32,
    },
    Promotions {
        promotions: u32,
        captures: u32,
    },
    Parity(Color),

    #[cfg(feature = "legality")]
    NoKernel(super::kernel::Shortfall),
}

/// What the position states, and without which it would have a last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Premise {
    None,
    Castling,
    NoEnPassant,
    Both,
}

impl fmt::Display for Premise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::Castling => " that keeps the right to castle",
            Self::NoEnPassant => " that allows no capture en passant",
            Self::Both => " that keeps the right to castle and allows no capture en passant",
        })
    }
}

/// Like pieces that can reach each other's squares, more than can have started among those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Crowd {
    pub(super) first: Man,
    pub(super) men: u32,
    pub(super) originals: u32,
}

impl fmt::Display for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, men, originals } = self;
        write!(f, "{first} is one of {men} such pieces, of which only {originals} can be original")
    }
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

pub(super) const fn name(color: Color) -> &'static str {
    match color {
        Color::White => "White",
        Color::Black => "Black",
    }
}

pub(super) fn counted(count: u32, noun: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| match count {
        0 => write!(f, "no {noun}"),
        1 => write!(f, "1 {noun}"),
        _ => write!(f, "{count} {noun}s"),
    })
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TOO_MANY: &str = "more than 8 pawns and promoted pieces";
        const PAST: &str = "past the pieces that have never moved";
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
            Cause::ImpossibleCheck(man, second, premise) => {
                match second {
                    None => write!(f, "{man} could not have given this check"),
                    Some(Man { role, square, .. }) => write!(
                        f,
                        "{man} and {role} on {square} could not have given this double check"
                    ),
                }?;
                if premise == Premise::None { Ok(()) } else { write!(f, " by a move{premise}") }
            }
            Cause::TooManyChecks(color, checkers) => {
                write!(f, "{} checks with {checkers} pieces at once", name(color))
            }
            Cause::NoLastMove(mover, premise) => {
                write!(f, "{} has no last move{premise}", name(mover))
            }
            Cause::Stranded(Crowd { first, originals: 0, .. }) => {
                write!(f, "{first} could not have got there {PAST}")
            }
            Cause::Stranded(crowd) => {
                write!(f, "{crowd}, and no promoted one could have got there {PAST}")
            }
            Cause::ShutIn(Crowd { first, originals: 0, .. }) => write!(
                f,
                "{first} must be promoted, since no original one could have got there {PAST}, \
                 and that makes {TOO_MANY}"
            ),
            Cause::ShutIn(crowd) => write!(
                f,
                "{crowd}, since the other could not have got there {PAST}, and that makes \
                 {TOO_MANY}"
            ),
            Cause::PromotionOrigins(color, promotions) => write!(
                f,
                "{}'s pieces need {}, but too few of its missing pawns could have reached a \
                 square for that {PAST}",
                name(color),
                counted(promotions, "promotion")
            ),
            Cause::PawnOrigins(color) => {
                write!(f, "{}'s pawns could not all have started on different files", name(color))
            }
            Cause::Captures { color, promotes, needed, missing, sheltered } => {
                let (needed, missing) = (counted(needed, "capture"), counted(missing, "piece"));
                let (side, other) = (name(color), name(!color));
                let included = if promotes { ", counting those that promoted" } else { "" };
                write!(
                    f,
                    "{side}'s pawns need {needed}{included}, but {other} has lost {missing}"
                )?;
                match sheltered {
                    0 => Ok(()),
                    _ => write!(f, ", {sheltered} of them at home where no pawn could reach"),
                }
            }
            Cause::Passing { captures } => {
                let captures = counted(captures, "capture");
                write!(f, "the pawns could not have passed each other with {captures}")
            }
            Cause::Promotions { promotions, captures } => write!(
                f,
                "the pieces need {}, but the pawns block each other, and with {} too few get past",
                counted(promotions, "promotion"),
                counted(captures, "capture")
            ),
            #[cfg(feature = "legality")]
            Cause::NoKernel(shortfall) => shortfall.fmt(f),
            Cause::Parity(color) => write!(
                f,
                "only knights and rooks have moved, and they cannot lose a tempo to leave {} to move",
                name(color)
            ),
        }
    }
}
