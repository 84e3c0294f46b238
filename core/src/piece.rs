//! Sides and pieces, the same on both geometries.

use core::fmt;
use core::ops::Not;

/// A side. It displays as `white` or `black`, and `!` gives its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Color {
    /// The side whose pawns move up the ranks.
    White,
    /// The side whose pawns move down the ranks.
    Black,
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}

/// A kind of piece. It displays as its English name in lower case.
///
/// The first six are orthodox. The others stand only on the infinite board, with the feature `fairy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the orthodox names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    /// A queen and a knight.
    Amazon,
    /// A rook and a knight.
    Chancellor,
    /// A bishop and a knight.
    Archbishop,
    /// Steps like a king, and is not royal.
    Guard,
    /// A guard and a knight.
    Centaur,
    /// Leaps two or three squares along a line of the queen.
    Hawk,
    /// Leaps by 3 and 1.
    Camel,
    /// Leaps by 4 and 1.
    Giraffe,
    /// Leaps by 3 and 2.
    Zebra,
    /// Repeats one leap of the knight.
    Knightrider,
    /// Makes up to seven leaps of the knight, each turned from the last in the same sense.
    Rose,
    /// A centaur in place of its side's king.
    RoyalCentaur,
    /// Never moves, and either side may capture it.
    Obstacle,
    /// A square that no piece lands on or slides over.
    Void,
    /// Moves as its position defines. Its code is `XA`.
    CustomA,
    /// A second such piece, `XB`.
    CustomB,
    /// A third, `XC`.
    CustomC,
    /// A fourth, `XD`.
    CustomD,
}

/// Each role in order, with its codes for White and Black, and its name.
const NAMES: [(Role, [&str; 2], &str); 24] = [
    (Role::Pawn, ["P", "p"], "pawn"),
    (Role::Knight, ["N", "n"], "knight"),
    (Role::Bishop, ["B", "b"], "bishop"),
    (Role::Rook, ["R", "r"], "rook"),
    (Role::Queen, ["Q", "q"], "queen"),
    (Role::King, ["K", "k"], "king"),
    (Role::Amazon, ["AM", "am"], "amazon"),
    (Role::Chancellor, ["CH", "ch"], "chancellor"),
    (Role::Archbishop, ["AR", "ar"], "archbishop"),
    (Role::Guard, ["GU", "gu"], "guard"),
    (Role::Centaur, ["CE", "ce"], "centaur"),
    (Role::Hawk, ["HA", "ha"], "hawk"),
    (Role::Camel, ["CA", "ca"], "camel"),
    (Role::Giraffe, ["GI", "gi"], "giraffe"),
    (Role::Zebra, ["ZE", "ze"], "zebra"),
    (Role::Knightrider, ["NR", "nr"], "knightrider"),
    (Role::Rose, ["RO", "ro"], "rose"),
    (Role::RoyalCentaur, ["RC", "rc"], "royal centaur"),
    (Role::Obstacle, ["ob", "ob"], "obstacle"),
    (Role::Void, ["vo", "vo"], "void"),
    (Role::CustomA, ["XA", "xa"], "custom piece XA"),
    (Role::CustomB, ["XB", "xb"], "custom piece XB"),
    (Role::CustomC, ["XC", "xc"], "custom piece XC"),
    (Role::CustomD, ["XD", "xd"], "custom piece XD"),
];

/// Whether any but the orthodox roles can stand on a board. If not, their texts take no room.
const FAIRY: bool = cfg!(feature = "fairy");

impl Role {
    /// The orthodox roles.
    pub(crate) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The fairy roles too, in order.
    pub(crate) const EVERY: [Self; NAMES.len()] = {
        let (mut roles, mut index) = ([Self::Pawn; NAMES.len()], 0);
        while index < NAMES.len() {
            roles[index] = NAMES[index].0;
            assert!(roles[index] as usize == index);
            index += 1;
        }
        roles
    };

    #[cfg(feature = "plane")]
    pub(crate) const CUSTOM: [Self; 4] =
        [Self::CustomA, Self::CustomB, Self::CustomC, Self::CustomD];

    /// The upper-case English letter of an orthodox role. Any other has `?`, and a [`Piece::code`].
    pub const fn letter(self) -> char {
        if self.is_orthodox() { b"PNBRQK"[self as usize] as char } else { '?' }
    }

    /// The orthodox role that an English letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// Whether it is one of the six roles of chess.
    pub const fn is_orthodox(self) -> bool {
        self as usize <= Self::King as usize
    }

    /// Whether it can be checked and mated. A side has at most one such piece, which is its king.
    pub const fn is_royal(self) -> bool {
        matches!(self, Self::King) || FAIRY && matches!(self, Self::RoyalCentaur)
    }

    /// Whether it belongs to neither side. A position gives such a piece the colour black, as ICN
    /// does by its case, and that colour means nothing.
    pub const fn is_neutral(self) -> bool {
        FAIRY && matches!(self, Self::Obstacle | Self::Void)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ORTHODOX: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
        f.write_str(match *self as usize {
            index if FAIRY => NAMES[index].2,
            index => ORTHODOX.get(index).unwrap_or(&"fairy piece"),
        })
    }
}

/// A piece of one side. It displays as `white rook`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// The letter of FEN and ICN: upper case for White, lower case for Black.
    pub const fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter(),
            Color::Black => self.role.letter().to_ascii_lowercase(),
        }
    }

    /// The inverse of [`letter`](Self::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| Self { color, role })
    }

    /// The one or two letters of ICN, such as `Q` and `am`.
    pub const fn code(self) -> &'static str {
        NAMES[self.role as usize].1[self.color as usize]
    }

    /// The inverse of [`code`](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        let both = |role| [Color::Black, Color::White].map(|color| Self { color, role });
        Role::EVERY.into_iter().flat_map(both).find(|piece| piece.code() == code)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.role.is_neutral() {
            return self.role.fmt(f);
        }
        write!(f, "{} {}", self.color, self.role)
    }
}
