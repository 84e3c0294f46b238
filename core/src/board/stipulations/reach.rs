//! Where the men of one side could be after a number of moves, if nothing stood in their way.
//!
//! Every set is too large rather than too small, so every cost is a lower bound.

use arrayvec::ArrayVec;

use crate::Color;
use crate::board::bits::{
    BACK_RANKS, FILE_A, Squares, forward, king_steps, knight_leaps, pawn_attacks, rank_of,
};
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

/// The most men of a side, apart from which nothing is estimated.
pub(super) const MAX_MEN: u32 = 16;
const LAST: usize = 7;
const DARK: u64 = 0xaa55_aa55_aa55_aa55;

/// For each number of moves, the squares within it. The last set stands for any greater number too.
#[derive(Clone, Copy)]
pub(super) struct Spread([u64; LAST + 1]);

impl Spread {
    /// The same squares for any number of moves.
    pub(super) const fn at_once(squares: u64) -> Self {
        Self([squares; LAST + 1])
    }

    #[inline(always)]
    pub(super) fn within(&self, moves: u8) -> u64 {
        self.0[usize::from(moves).min(LAST)]
    }

    /// The fewest moves to one of `squares`, if `moves` suffice.
    #[inline(always)]
    pub(super) fn cost(&self, squares: u64, moves: u8) -> Option<u8> {
        let cost = || self.0.iter().take_while(|&&set| set & squares == 0).count() as u8;
        (self.within(moves) & squares != 0).then(cost)
    }

    /// Those of `squares` that are within `moves`, each with its cost, the nearest first.
    #[inline(always)]
    pub(super) fn nearest(&self, squares: u64, moves: u8) -> impl Iterator<Item = (Square, u8)> {
        let (mut left, mut cost) = (squares & self.within(moves), 0);
        core::iter::from_fn(move || {
            while left != 0 && left & self.within(cost) == 0 {
                cost += 1;
            }
            let square = Squares(left & self.within(cost)).next()?;
            left ^= square.bit();
            Some((square, cost))
        })
    }

    /// That of a piece which can begin to move from the squares of `arrivals`, for up to `moves`.
    #[inline(always)]
    fn of_piece(kind: Kind, arrivals: &Self, moves: u8) -> Self {
        let (mut sets, mut seen) = (arrivals.0, 0);
        for level in 1..=usize::from(moves).min(LAST) {
            let before = sets[level - 1];
            sets[level] |= before
                | match kind {
                    Kind::KING => king_steps(before),
                    Kind::KNIGHT => knight_leaps(before),
                    // After one move along its lines, a slider gets anywhere with the next.
                    _ => {
                        let (new, old) = (arrivals.0[level - 1] & !seen, seen);
                        seen |= new;
                        let colours = [DARK, !DARK].into_iter();
                        let anywhere = colours.filter(|&colour| {
                            old & colour != 0 || old != 0 && kind != Kind::BISHOP
                        });
                        Squares(new).map(|at| lines(kind, at)).chain(anywhere).fold(0, |a, b| a | b)
                    }
                };
        }
        let keeps_colour = kind == Kind::BISHOP && arrivals.0[LAST] == arrivals.0[0];
        if usize::from(moves) > LAST && !keeps_colour {
            sets[LAST] = !0;
        }
        Self(sets)
    }
}

/// What a slider attacks on an empty board.
#[inline(always)]
pub(super) const fn lines(kind: Kind, at: Square) -> u64 {
    (if kind.diagonal() { attacks::rising(at) | attacks::falling(at) } else { 0 })
        | if kind.straight() { attacks::file(at) | attacks::rank(at) } else { 0 }
}

/// What any man attacks on an empty board.
#[inline(always)]
pub(super) fn sight(kind: Kind, color: Color, at: Square) -> u64 {
    match kind {
        Kind::KING => attacks::king(at),
        Kind::KNIGHT => attacks::knight(at),
        Kind::PAWN if at.bit() & rank_of(color, 7) != 0 => 0,
        Kind::PAWN => pawn_attacks(color, at.bit()),
        _ => lines(kind, at),
    }
}

/// The squares to which a piece takes its first step.
#[inline(always)]
pub(super) const fn steps(kind: Kind, at: Square) -> u64 {
    if kind.leaps() { attacks::knight(at) } else { lines(kind, at) & attacks::king(at) }
}

/// Where one man can end as one kind of piece. A pawn has further routes for its promotions.
pub(super) struct Route {
    pub(super) kind: Kind,
    /// The man's own bit in a set of men.
    pub(super) man: u16,
    pub(super) spread: Spread,
}

/// The routes of one side.
pub(super) struct Army {
    pub(super) color: Color,
    pub(super) moves: u8,
    pub(super) king: Spread,
    /// Those of all but the king, by man.
    pub(super) routes: ArrayVec<Route, { 5 * (MAX_MEN as usize - 1) }>,
    /// All of these together.
    pub(super) any: Spread,
    /// The set of all but the king.
    pub(super) men: u16,
}

impl Army {
    pub(super) const fn new(color: Color, moves: u8) -> Self {
        let none = Spread::at_once(0);
        Self { color, moves, king: none, routes: ArrayVec::new_const(), any: none, men: 0 }
    }

    /// Adds the king, and every man but the pawns.
    #[inline(always)]
    pub(super) fn add_pieces(&mut self, board: &Board) {
        let own = board.side(self.color);
        let king = if board.turn == self.color { board.our_king } else { board.their_king };
        // Castling moves two men at once, so both get there for nothing.
        let castled = |rook| Move::new(Kind::CASTLE, king, rook).castled_squares();
        let starts = Squares(board.castling & own).fold(0, |all, rook| all | castled(rook).0.bit());
        self.king = Spread::of_piece(Kind::KING, &Spread::at_once(starts | king.bit()), self.moves);
        for at in Squares(own & !board.pawns & !king.bit()) {
            let other = if board.castling & at.bit() != 0 { castled(at).1 } else { at };
            let (kind, starts) = (board.kind_on(at), Spread::at_once(at.bit() | other.bit()));
            let man = self.enlist();
            self.add(kind, man, Spread::of_piece(kind, &starts, self.moves));
        }
    }

    /// Adds the pawns. They capture at most `victims` men, on `targets`, and promote to `kinds`.
    #[inline(always)]
    pub(super) fn add_pawns(&mut self, board: &Board, targets: u64, victims: u32, kinds: &[Kind]) {
        let (color, step) = (self.color, forward(self.color));
        for at in Squares(board.side(color) & board.pawns) {
            let files = (0..victims.min(7)).fold(FILE_A << at.file(), |set, _| king_steps(set));
            let mut sets = [at.bit(); LAST + 1];
            for level in 1..=LAST {
                let before = sets[level - 1] & !BACK_RANKS;
                let double = (before & rank_of(color, 1)).rotate_left(2 * step);
                let captures = pawn_attacks(color, before) & targets & files;
                sets[level] = sets[level - 1] | before.rotate_left(step) | double | captures;
            }
            let (man, promoted) = (self.enlist(), Spread(sets.map(|set| set & BACK_RANKS)));
            self.add(Kind::PAWN, man, Spread(sets.map(|set| set & !BACK_RANKS)));
            if promoted.within(self.moves) != 0 {
                for &kind in kinds {
                    self.add(kind, man, Spread::of_piece(kind, &promoted, self.moves));
                }
            }
        }
    }

    /// Where a man other than the king may come to stand, before the pawns have their routes.
    #[inline(always)]
    pub(super) fn whereabouts(&self, board: &Board) -> u64 {
        let (color, step) = (self.color, forward(self.color));
        let mut pawns = board.side(color) & board.pawns;
        for _ in 0..self.moves.min(7) {
            if pawns & BACK_RANKS != 0 {
                return !0;
            }
            let double = (pawns & rank_of(color, 1)).rotate_left(2 * step);
            pawns |= pawns.rotate_left(step) | double | pawn_attacks(color, pawns);
        }
        pawns | self.any.within(self.moves)
    }

    #[inline(always)]
    fn enlist(&mut self) -> u16 {
        let man = self.men + 1;
        self.men |= man;
        man
    }

    #[inline(always)]
    fn add(&mut self, kind: Kind, man: u16, spread: Spread) {
        self.any.0.iter_mut().zip(spread.0).for_each(|(all, own)| *all |= own);
        self.routes.push(Route { kind, man, spread });
    }
}
