//! What the pieces that have never moved say about the others.

use arrayvec::ArrayVec;

use super::flaw::{Cause, Crowd, Man};
use super::generate::castling_pieces;
use super::material::{Material, PAWNS};
use super::officer::{Counts, Officer};
use crate::board::bits::{BACK_RANKS, FILE_A, FILE_H, Squares, pawn_attacks, rank_of};
use crate::board::state::Board;
use crate::board::{Position, Square};
use crate::{Color, Role};

pub(super) const INITIAL: Board = Position::initial().board;

/// The pieces that stand where an orthodox game starts with such a piece.
pub(super) fn at_home(board: &Board) -> u64 {
    let other_kind = board.pawns ^ INITIAL.pawns
        | board.knights ^ INITIAL.knights
        | board.diagonal ^ INITIAL.diagonal
        | board.straight ^ INITIAL.straight;
    (board.side(Color::White) & INITIAL.us | board.side(Color::Black) & INITIAL.them) & !other_kind
}

/// Pieces that have stood on their squares since the game began.
///
/// They are the pawns at home, the pieces that may castle, and officers at home whose first step
/// in any direction is onto another of these. None of them has a retraction while the rest stay,
/// so by induction none ever has.
pub(super) fn unmoved(board: &Board, chess960: bool) -> u64 {
    let home = at_home(board);
    let certain = home & board.pawns
        | castling_pieces(board, board.us, board.our_king)
        | castling_pieces(board, board.them, board.their_king);
    if chess960 {
        return certain;
    }
    let mut unmoved = home & !board.knights;
    loop {
        let exits = |diagonal, straight| step(!unmoved, diagonal, straight);
        let (diagonal, straight) = (exits(true, false), exits(false, true));
        let free = diagonal & (board.diagonal | !board.straight)
            | straight & (board.straight | !board.diagonal);
        if free & unmoved & !certain == 0 {
            return unmoved;
        }
        unmoved &= !free | certain;
    }
}

/// The squares next to `set` in the chosen directions.
#[inline(always)]
pub(super) fn step(set: u64, diagonal: bool, straight: bool) -> u64 {
    let sideways = (set & !FILE_A) >> 1 | (set & !FILE_H) << 1;
    (if diagonal { sideways << 8 | sideways >> 8 } else { 0 })
        | (if straight { sideways | set << 8 | set >> 8 } else { 0 })
}

/// The squares that a piece on `seed` can ever reach over `open` ones.
///
/// Castling stays within it, since king and rook then cross only squares that are open.
fn region(seed: u64, open: u64, diagonal: bool, straight: bool) -> u64 {
    let mut region = seed;
    loop {
        let grown = region | step(region, diagonal, straight) & open;
        if grown == region {
            return region;
        }
        region = grown;
    }
}

/// Where one side's officers came from.
#[derive(Default)]
pub(super) struct Origins {
    /// For each piece that must be promoted, the files on which that can have happened.
    pub(super) promotions: ArrayVec<u8, { PAWNS as usize }>,
    /// Those of them that are bishops.
    pub(super) bishops: ArrayVec<u8, { PAWNS as usize }>,
    /// How many of them are of each kind. In Chess960, all count as knights here and in `spare`.
    pub(super) promoted: Counts,
    /// The pieces that were captured where a pawn can have captured them.
    pub(super) spare: Counts,
    /// The pieces that were captured where no pawn can have captured them.
    pub(super) sheltered: u32,
}

impl Origins {
    /// The side's material must be valid.
    pub(super) fn of(
        board: &Board,
        color: Color,
        unmoved: u64,
        chess960: bool,
    ) -> Result<Self, Cause> {
        let (side, open, mut origins) = (board.side(color), !unmoved, Self::default());
        if chess960 {
            let promoted = Material::of(board, side).promoted;
            origins.promotions.extend((0..promoted).map(|_| u8::MAX));
            origins.promoted[0] = promoted as u8;
            origins.spare[0] = (8 + promoted - (side & !board.pawns).count_ones()) as u8;
            return Ok(origins);
        }
        let king = if color == board.turn { board.our_king } else { board.their_king };
        let guarded = pawn_attacks(!color, unmoved & board.pawns & !side);
        let throne = rank_of(color, 0) & FILE_A << 4;
        if region(throne, open & !guarded, true, true) & king.bit() == 0 {
            return Err(Cause::Stranded(Crowd {
                first: Man::on(board, king),
                men: 1,
                originals: 0,
            }));
        }
        let exposed = pawn_attacks(!color, open & !BACK_RANKS);
        let doors = rank_of(color, 6) & open;
        let landings = rank_of(color, 7) & open & step(doors, true, true);
        let mut room = PAWNS - (side & board.pawns).count_ones();
        let mut shut_in = None;
        for kind in Officer::ALL.into_iter().filter(|&kind| kind != Officer::King) {
            let role = kind.role();
            let diagonal = matches!(role, Role::Bishop | Role::Queen);
            let straight = matches!(role, Role::Rook | Role::Queen);
            let (men, homes) = (kind.men(board, color) & open, kind.homes(color) & open);
            let mut rest = men | homes;
            while rest != 0 {
                let seed = Square::first(rest).bit();
                let knight = !diagonal && !straight;
                let region = if knight { open } else { region(seed, open, diagonal, straight) };
                rest &= !region;
                let (here, born) = ((men & region).count_ones(), (homes & region).count_ones());
                if region & exposed == 0 {
                    origins.sheltered += born.saturating_sub(here);
                } else {
                    origins.spare[kind as usize] += born.saturating_sub(here) as u8;
                }
                if here <= born {
                    continue;
                }
                let first = Man::on(board, Square::first(men & region));
                let crowd = Crowd { first, men: here, originals: born };
                if region & landings == 0 {
                    return Err(Cause::Stranded(crowd));
                }
                if born < if diagonal { 1 } else { 2 } {
                    shut_in = Some(crowd);
                }
                room =
                    room.checked_sub(here - born).ok_or(Cause::ShutIn(shut_in.unwrap_or(crowd)))?;
                let promotions = (born..here).map(|_| files(region & landings));
                origins.bishops.extend(promotions.clone().filter(|_| role == Role::Bishop));
                origins.promotions.extend(promotions);
                origins.promoted[kind as usize] += (here - born) as u8;
            }
        }
        Ok(origins)
    }
}

/// The files that hold a square of `set`, one bit each.
pub(super) fn files(set: u64) -> u8 {
    Squares(set).fold(0, |files, square| files | 1 << square.file())
}
