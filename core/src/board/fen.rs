//! Reading and writing FEN.

use core::fmt::{self, Write};

use super::bits::{BACK_RANKS, Squares, forward, only_if, rank_of};
use super::cpu::Portable;
use super::key::MAX_PIECES;
use super::state::Board;
use super::{Position, SetupError, Square};
use crate::{Color, Piece, Role};

/// Why a FEN was refused. Ranks count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The number of fields, which is not from 4 to 6.
    FieldCount(usize),
    /// The number of ranks, which is not 8.
    RankCount(usize),
    /// A rank, and its number of squares, which is not 8.
    RankLength(u8, usize),
    /// A rank, and a character in it that is neither a piece nor a digit from 1 to 8.
    Character(u8, char),
    /// The side to move is not `w` or `b`.
    Turn,
    /// A character that is no castling flag.
    Castling(char),
    /// The en passant field is neither `-` nor a square.
    EnPassant,
    /// The halfmove clock is not a number below 65,536.
    Clock,
    /// The move number is not a number below 2³².
    MoveNumber,
    /// A side, and its number of kings, which is not 1.
    KingCount(Color, u32),
    /// The number of pieces, which is above 32.
    PieceCount(u32),
    /// A pawn stands on this square of a back rank.
    BackRankPawn(Square),
    /// This side is in check although it is not to move.
    WaitingSideInCheck(Color),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FieldCount(count) => write!(f, "a FEN has 4 to 6 fields, not {count}"),
            Self::RankCount(count) => write!(f, "the board has {count} ranks, not 8"),
            Self::RankLength(rank, count) => write!(f, "rank {rank} has {count} squares, not 8"),
            Self::Character(rank, found) => {
                write!(f, "'{found}' in rank {rank} is neither a piece nor a digit from 1 to 8")
            }
            Self::Turn => f.write_str("the side to move must be w or b"),
            Self::Castling(found) => write!(f, "'{found}' is not a castling flag"),
            Self::EnPassant => f.write_str("the en passant field must be a square or -"),
            Self::Clock => f.write_str("the halfmove clock must be a number from 0 to 65535"),
            Self::MoveNumber => f.write_str("the move number must be a number up to 4294967295"),
            Self::KingCount(color, 0) => write!(f, "the {color} king is missing"),
            Self::KingCount(color, count) => write!(f, "there are {count} {color} kings"),
            Self::PieceCount(count) => write!(f, "{count} pieces exceed the limit of {MAX_PIECES}"),
            Self::BackRankPawn(square) => write!(f, "the pawn on {square} stands on a back rank"),
            Self::WaitingSideInCheck(color) => write!(f, "{color} is in check but not to move"),
        }
    }
}

impl core::error::Error for FenError {}

/// Every castling flag, in the order in which dropped ones are named.
const FLAGS: &str = "KQkqABCDEFGHabcdefgh";

/// The impossible flags that were dropped from a FEN. It displays as a warning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    /// One bit for each of `FLAGS`.
    castling: u32,
    en_passant: Option<Square>,
}

impl Dropped {
    /// Whether every flag was kept.
    pub const fn is_empty(&self) -> bool {
        self.castling == 0 && self.en_passant.is_none()
    }

    /// The first flag that was dropped, as an error.
    pub(super) fn first(&self) -> Option<SetupError> {
        let flag = FLAGS.chars().nth(self.castling.trailing_zeros() as usize);
        flag.map(SetupError::CastlingFlag).or(self.en_passant.map(SetupError::EnPassant))
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.castling != 0 {
            f.write_str("dropped impossible castling flags ")?;
            for flag in Squares(self.castling.into()) {
                f.write_char(FLAGS.as_bytes()[flag.index()].into())?;
            }
            f.write_str(if self.en_passant.is_some() { "; " } else { "" })?;
        }
        self.en_passant.map_or(Ok(()), |at| write!(f, "dropped impossible en passant square {at}"))
    }
}

impl Position {
    /// Reads a FEN, whose last two fields may be missing.
    ///
    /// Castling is orthodox, unless all flags are file letters and all are possible in Chess960.
    /// Impossible castling and en passant flags are dropped, and named in the second value.
    /// [`str::parse`] refuses them.
    ///
    /// # Errors
    /// If the text is not a FEN, or not one of a valid [`Position`].
    pub fn from_fen(fen: &str) -> Result<(Self, Dropped), FenError> {
        read(fen, false)
    }

    /// As [`from_fen`](Self::from_fen), but castling is always that of Chess960: a flag is a
    /// rook's file, or `K` or `Q` for the outermost rook on that side of the king.
    ///
    /// # Errors
    /// If the text is not a FEN, or not one of a valid [`Position`].
    pub fn from_fen_chess960(fen: &str) -> Result<(Self, Dropped), FenError> {
        read(fen, true)
    }
}

fn read(fen: &str, chess960: bool) -> Result<(Position, Dropped), FenError> {
    let count = fen.split_ascii_whitespace().count();
    if !(4..=6).contains(&count) {
        return Err(FenError::FieldCount(count));
    }
    let mut fields = fen.split_ascii_whitespace();
    let [placement, turn, castling, en_passant, clock, fullmove] =
        core::array::from_fn(|_| fields.next().unwrap_or("0"));
    let mut board = match (read_placement(placement)?, turn) {
        (board, "w") => board,
        (board, "b") => board.passed(),
        _ => return Err(FenError::Turn),
    };
    if board.passed().checkers(Portable) != 0 {
        return Err(FenError::WaitingSideInCheck(!board.turn));
    }
    let mut dropped = Dropped::default();
    if castling != "-" {
        (board.castling, dropped.castling) = read_castling(&board, castling, true)?;
        let by_file = !castling.bytes().any(|flag| b"KQkq".contains(&flag));
        if !(chess960 || by_file && dropped.castling == 0) {
            (board.castling, dropped.castling) = read_castling(&board, castling, false)?;
        }
    }
    if en_passant != "-" {
        let target = Square::parse(en_passant.as_bytes()).ok_or(FenError::EnPassant)?;
        if !follows_double_step(&board, target) {
            dropped.en_passant = Some(target);
        } else if board.en_passant_capturers(Portable, target) != 0 {
            board.en_passant = Some(target);
        }
    }
    let clock = clock.parse::<u32>().ok().and_then(|clock| clock.try_into().ok());
    board.clock = clock.ok_or(FenError::Clock)?;
    let fullmove = fullmove.parse::<u32>().map_err(|_| FenError::MoveNumber)?.max(1);
    Ok((Position { board, fullmove }, dropped))
}

/// The board with White to move.
fn read_placement(text: &str) -> Result<Board, FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    let (mut board, mut kings) = (Board::EMPTY, 0);
    for (row, rank) in text.split('/').zip((1..=8).rev()) {
        let mut length = 0;
        for found in row.chars() {
            if let '1'..='8' = found {
                length += found as usize - '0' as usize;
                continue;
            }
            let piece = Piece::from_letter(found).ok_or(FenError::Character(rank, found))?;
            let bit = Square::new(length.min(8) as u8, rank - 1).map_or(0, Square::bit);
            length += 1;
            kings |= put(&mut board, bit, piece);
        }
        if length != 8 {
            return Err(FenError::RankLength(rank, length));
        }
    }
    validated(board, kings)
}

/// Adds a piece to a board with White to move. Returns `bit` if it is a king, and otherwise 0.
#[inline(always)]
pub(super) fn put(board: &mut Board, bit: u64, piece: Piece) -> u64 {
    *if piece.color == Color::White { &mut board.us } else { &mut board.them } |= bit;
    board.pawns |= only_if(piece.role == Role::Pawn, bit);
    board.knights |= only_if(piece.role == Role::Knight, bit);
    board.diagonal |= only_if(matches!(piece.role, Role::Bishop | Role::Queen), bit);
    board.straight |= only_if(matches!(piece.role, Role::Rook | Role::Queen), bit);
    only_if(piece.role == Role::King, bit)
}

/// Completes a board to which all pieces were [`put`], and checks their placement.
#[inline(always)]
pub(super) fn validated(mut board: Board, kings: u64) -> Result<Board, FenError> {
    let king = |color| match (kings & board.side(color)).count_ones() {
        1 => Ok(Square::first(kings & board.side(color))),
        count => Err(FenError::KingCount(color, count)),
    };
    (board.our_king, board.their_king) = (king(Color::White)?, king(Color::Black)?);
    if board.occupied().count_ones() > MAX_PIECES {
        return Err(FenError::PieceCount(board.occupied().count_ones()));
    }
    Squares(board.pawns & BACK_RANKS).next().map_or(Ok(board), |at| Err(FenError::BackRankPawn(at)))
}

/// The rooks that may castle, and the flags that are impossible.
fn read_castling(board: &Board, flags: &str, chess960: bool) -> Result<(u64, u32), FenError> {
    let (mut rights, mut dropped) = (0, 0);
    for flag in flags.chars() {
        let number = FLAGS.chars().position(|known| known == flag);
        let number = number.ok_or(FenError::Castling(flag))?;
        let color = if flag.is_ascii_uppercase() { Color::White } else { Color::Black };
        let king = if color == board.turn { board.our_king } else { board.their_king };
        let home = only_if(king.bit() & rank_of(color, 0) != 0, rank_of(color, 0));
        let mut rooks = home & board.side(color) & board.straight & !board.diagonal;
        if !chess960 {
            rooks &= only_if(king.file() == 4, king.on_file(0).bit() | king.on_file(7).bit());
        }
        let west = king.bit() - 1;
        let rook = match flag.to_ascii_lowercase() {
            'k' => Squares(rooks & !west).last(),
            'q' => Squares(rooks & west).next(),
            file => Squares(rooks).find(|rook| rook.file_letter() == file),
        };
        let wing = |rook: Square| home & if rook < king { west } else { !west };
        match rook.filter(|&rook| rights & wing(rook) & !rook.bit() == 0) {
            Some(rook) => rights |= rook.bit(),
            None => dropped |= 1 << number,
        }
    }
    Ok((rights, dropped))
}

pub(crate) fn follows_double_step(board: &Board, target: Square) -> bool {
    let step = forward(board.turn);
    target.bit() & rank_of(board.turn, 5) != 0
        && target.minus(step).bit() & board.pawns & board.them != 0
        && (target.bit() | target.plus(step).bit()) & board.occupied() == 0
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            let mut gap = 0;
            for square in Squares(0xff << (8 * rank)) {
                let piece = self.piece_at(square);
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || square.file() == 7) {
                    f.write_char((b'0' + core::mem::take(&mut gap)).into())?;
                }
                piece.map_or(Ok(()), |piece| f.write_char(piece.letter()))?;
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        f.write_str(if self.board.turn == Color::White { "w " } else { "b " })?;
        write_castling(&self.board, f)?;
        match self.board.en_passant {
            Some(target) => write!(f, " {target}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", self.board.clock, self.fullmove)
    }
}

fn write_castling(board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if board.castling == 0 {
        return f.write_char('-');
    }
    let orthodox = Squares(board.castling).all(|rook| {
        let king = if board.us & rook.bit() != 0 { board.our_king } else { board.their_king };
        king.file() == 4 && matches!(rook.file(), 0 | 7)
    });
    for rank in [0, 7] {
        let squares = (0..8).rev().filter_map(|file| Square::new(file, rank));
        for rook in squares.filter(|rook| board.castling & rook.bit() != 0) {
            let flag = match rook.file() {
                0 if orthodox => 'q',
                7 if orthodox => 'k',
                _ => rook.file_letter(),
            };
            f.write_char(if rank == 0 { flag.to_ascii_uppercase() } else { flag })?;
        }
    }
    Ok(())
}
