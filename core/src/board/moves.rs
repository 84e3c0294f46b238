//! A move, and its text in UCI.

use core::fmt;

use super::Square;
use super::cpu::Cpu;
use super::{attacks, bits};
use crate::{Color, Role};

/// What moves, and how. For an ordinary move or a promotion, bits 1 to 3 say which of the
/// knight, diagonal and straight sets the piece joins on arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(u8);

impl Kind {
    pub(crate) const KING: Self = Self(0);
    pub(crate) const PAWN: Self = Self(1);
    pub(crate) const KNIGHT: Self = Self(2);
    pub(crate) const BISHOP: Self = Self(4);
    pub(crate) const ROOK: Self = Self(8);
    pub(crate) const QUEEN: Self = Self(12);
    pub(crate) const CASTLE: Self = Self(6);
    pub(crate) const EN_PASSANT: Self = Self(7);
    /// To queen, knight, rook and bishop.
    pub(crate) const PROMOTIONS: [Self; 4] = [Self(13), Self(3), Self(9), Self(5)];

    /// The kind of the piece that belongs to just these sets.
    #[inline(always)]
    pub(crate) const fn of(pawn: bool, knight: bool, diagonal: bool, straight: bool) -> Self {
        Self(pawn as u8 | (knight as u8) << 1 | (diagonal as u8) << 2 | (straight as u8) << 3)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 15
    }

    #[inline(always)]
    pub(crate) const fn leaps(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline(always)]
    pub(crate) const fn diagonal(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline(always)]
    pub(crate) const fn straight(self) -> bool {
        self.0 & 8 != 0
    }

    /// Castling or en passant: the moves that change more than two squares.
    #[inline(always)]
    pub(crate) const fn special(self) -> bool {
        self.0 | 1 == 7
    }

    #[inline(always)]
    pub(crate) const fn promotes(self) -> bool {
        1 << self.index() & (1 << 3 | 1 << 5 | 1 << 9 | 1 << 13) != 0
    }

    /// What the piece attacks once it stands on `square`. Not for [`special`](Self::special) kinds.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn attacks(self, cpu: impl Cpu, color: Color, square: Square, occupied: u64) -> u64 {
        match self {
            Self::KING => attacks::king(square),
            Self::PAWN => bits::pawn_attacks(color, square.bit()),
            _ if self.leaps() => attacks::knight(square),
            _ => {
                (if self.diagonal() { cpu.bishop(square, occupied) } else { 0 })
                    | (if self.straight() { cpu.rook(square, occupied) } else { 0 })
            }
        }
    }

    /// The role of the piece on arrival.
    pub(crate) const fn role(self) -> Role {
        match self.0 {
            0 | 6 => Role::King,
            1 | 7 => Role::Pawn,
            2 | 3 => Role::Knight,
            4 | 5 => Role::Bishop,
            8 | 9 => Role::Rook,
            _ => Role::Queen,
        }
    }
}

/// A move. Get one from a [`Position`](super::Position), by listing or by parsing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u16);

impl Move {
    /// No move: a king from a1 to a1.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(kind: Kind, from: Square, to: Square) -> Self {
        Self((kind.0 as u16) << 12 | (from.index() as u16) << 6 | to.index() as u16)
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        Kind((self.0 >> 12) as u8)
    }

    /// The square that the piece leaves; in castling, the king's.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::at(self.0 as u32 >> 6)
    }

    /// The square that the piece moves to; in castling, the square that the rook leaves.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::at(self.0 as u32)
    }

    /// What a pawn becomes by this move.
    pub const fn promotion(self) -> Option<Role> {
        if self.kind().promotes() { Some(self.kind().role()) } else { None }
    }

    /// Whether this is castling.
    pub fn is_castling(self) -> bool {
        self.kind() == Kind::CASTLE
    }

    /// Whether this is a capture en passant.
    pub fn is_en_passant(self) -> bool {
        self.kind() == Kind::EN_PASSANT
    }

    /// Where the king and the rook end when this move is castling.
    #[inline(always)]
    pub(crate) fn castled_squares(self) -> (Square, Square) {
        let (king, rook) = if self.to() > self.from() { (6, 5) } else { (2, 3) };
        (self.from().on_file(king), self.from().on_file(rook))
    }

    /// The target square in UCI text.
    pub(crate) fn written_target(self, chess960: bool) -> Square {
        let orthodox = self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        if self.is_castling() && orthodox && !chess960 {
            self.castled_squares().0
        } else {
            self.to()
        }
    }

    /// The move in UCI: `e2e4`, `a7a8q`, `e1g1`. Castling is written as the king taking its rook
    /// (`e1h1`) if `chess960` is set, and whenever the two do not start on their orthodox squares.
    pub fn uci(self, chess960: bool) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{}{}", self.from(), self.written_target(chess960))?;
            let letter = self.promotion().map(|role| role.letter().to_ascii_lowercase());
            letter.map_or(Ok(()), |letter| fmt::Write::write_char(f, letter))
        })
    }
}

/// As [`Move::uci`] writes it for orthodox chess.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.uci(false), f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
