//! Where the men of one side could be after a number of moves, if nothing stood in their way.
//!
//! Every set is too large rather than too small, so every cost is a lower bound.

use arrayvec::ArrayVec;

use crate::Color;
use crate::board::bits::{
    BACK_RANKS, FILE_A, Squares, forward, king_steps, knight_leaps, only_if, pawn_attacks,
    pawn_sources, rank_of,
};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Square, attacks};

/// The side that makes the last move, and the one that is mated or stalemated.
pub(super) const HUNTER: usize = 0;
pub(super) const PREY: usize = 1;
/// The most men of a side, apart from which nothing is estimated.
pub(super) const MAX_MEN: usize = 16;
/// No man needs more moves to get anywhere.
const LAST: usize = 11;
const DARK: u64 = 0xaa55_aa55_aa55_aa55;

/// What a picture asks of one man: nothing, to be captured, or to be some kind on some square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Goal(pub(super) u16);

/// By side and man.
pub(super) type Goals = [[Goal; MAX_MEN]; 2];

impl Goal {
    pub(super) const FREE: Self = Self(6 * 64);
    pub(super) const CAPTURED: Self = Self(6 * 64 + 1);
    /// The bit of a man that is captured on its square.
    pub(super) const VICTIM: u16 = 512;
    pub(super) const KINDS: [Kind; 6] =
        [Kind::KING, Kind::PAWN, Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::QUEEN];

    /// A promotion counts as the kind that it makes.
    #[inline(always)]
    pub(super) const fn on(kind: Kind, at: Square) -> Self {
        const PLACES: [u16; 16] = [0, 1, 2, 2, 3, 3, 0, 1, 4, 4, 0, 0, 5, 5, 0, 0];
        Self(64 * PLACES[kind.index()] + at.index() as u16)
    }

    #[inline(always)]
    pub(super) const fn victim(self) -> Self {
        Self(self.0 | Self::VICTIM)
    }
}

/// For each number of moves, the squares within it.
#[derive(Clone, Copy)]
pub(super) struct Spread([u64; LAST + 1]);

impl Spread {
    /// The same squares for any number of moves.
    const fn at_once(squares: u64) -> Self {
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

    /// The moves that bring a man to each of `squares`, up to 255.
    #[inline(always)]
    pub(super) fn total(&self, squares: u64) -> u8 {
        if squares & !self.0[LAST] != 0 {
            return u8::MAX;
        }
        let beyond = self.0.iter().map(|set| (squares & !set).count_ones() as u8);
        beyond.take_while(|&count| count != 0).fold(0, u8::saturating_add)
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

    /// That of a piece which can begin to move from the squares of `arrivals`.
    #[inline(always)]
    fn of_piece(kind: Kind, arrivals: &Self) -> Self {
        let (mut sets, mut seen) = (arrivals.0, 0);
        for level in 1..=LAST {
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
        Self(sets)
    }
}

/// What a slider attacks on an empty board.
#[inline(always)]
pub(super) const fn lines(kind: Kind, at: Square) -> u64 {
    (if kind.diagonal() { attacks::rising(at) | attacks::falling(at) } else { 0 })
        | if kind.straight() { attacks::file(at) | attacks::rank(at) } else { 0 }
}

/// Where a pawn of `color` stands when it is captured en passant on one of `squares`.
#[inline(always)]
pub(super) const fn passed_by(color: Color, squares: u64) -> u64 {
    (squares & rank_of(color, 2)).rotate_left(forward(color))
}

/// The squares to which a piece takes its first step.
#[inline(always)]
pub(super) const fn steps(kind: Kind, at: Square) -> u64 {
    if kind.leaps() { attacks::knight(at) } else { lines(kind, at) & attacks::king(at) }
}

/// Where one man can end as one kind of piece. A pawn has further routes for its promotions.
pub(super) struct Route {
    pub(super) kind: Kind,
    pub(super) man: u8,
    pub(super) spread: Spread,
}

impl Route {
    /// Where such a man of `color` attacks `square` from.
    #[inline(always)]
    pub(super) fn attackers(
        &self,
        cpu: impl Cpu,
        color: Color,
        square: Square,
        occupied: u64,
    ) -> u64 {
        if self.kind == Kind::PAWN {
            pawn_sources(color, square.bit())
        } else {
            self.kind.attacks(cpu, color, square, occupied)
        }
    }
}

/// The routes of one side.
pub(super) struct Army {
    pub(super) color: Color,
    pub(super) moves: u8,
    /// Where each man stands. The king is the first.
    pub(super) homes: ArrayVec<Square, MAX_MEN>,
    /// By man.
    pub(super) routes: ArrayVec<Route, { 5 * MAX_MEN }>,
    /// All but the king's together.
    pub(super) any: Spread,
    /// What the men could attack.
    sight: Spread,
}

impl Army {
    /// The hunter's and the prey's, with so many `moves`, unless a side has too many men.
    #[inline(always)]
    pub(super) fn both(board: &Board, hunter: Color, moves: [u8; 2]) -> Option<[Self; 2]> {
        let colors = [hunter, !hunter];
        let fits = colors.iter().all(|&color| board.side(color).count_ones() as usize <= MAX_MEN);
        fits.then(|| [HUNTER, PREY].map(|side| Self::new(board, colors[side], moves[side])))
    }

    #[inline(always)]
    fn new(board: &Board, color: Color, moves: u8) -> Self {
        let (none, own) = (Spread::at_once(0), board.side(color));
        let (homes, routes) = (ArrayVec::new(), ArrayVec::new());
        let mut army = Self { color, moves, homes, routes, any: none, sight: none };
        let king = if board.turn == color { board.our_king } else { board.their_king };
        for at in [king].into_iter().chain(Squares(own ^ king.bit())) {
            let man = army.homes.len() as u8;
            army.homes.push(at);
            spreads(board, color, board.kind_on(at), at, |kind, spread| {
                if spread.within(moves) != 0 {
                    army.add(Route { kind, man, spread });
                }
            });
        }
        army
    }

    #[inline(always)]
    fn add(&mut self, route: Route) {
        for (level, &set) in route.spread.0.iter().enumerate() {
            self.any.0[level] |= if route.kind == Kind::KING { 0 } else { set };
            self.sight.0[level] |= match route.kind {
                Kind::PAWN => pawn_attacks(self.color, set),
                // One more move of a piece may be a promotion instead, which only adds squares.
                _ if set != 0 => route.spread.within(level as u8 + 1),
                _ => 0,
            };
        }
        self.routes.push(route);
    }

    #[inline(always)]
    pub(super) fn king(&self) -> &Spread {
        &self.routes[0].spread
    }

    /// The squares that a man could attack after so many `moves`.
    #[inline(always)]
    pub(super) fn sight(&self, moves: u8) -> u64 {
        self.sight.within(moves)
    }
}

/// Gives the spread of a man for each kind that it can end as. It holds on `board`, and wherever play
/// leads from there.
#[inline(always)]
pub(super) fn spreads(
    board: &Board,
    color: Color,
    kind: Kind,
    at: Square,
    mut take: impl FnMut(Kind, Spread),
) {
    if kind != Kind::PAWN {
        // Castling moves two men at once, so both get there for nothing.
        let king = if board.turn == color { board.our_king } else { board.their_king };
        let mut starts = at.bit();
        for rook in Squares(board.castling & board.side(color)) {
            let (king_to, rook_to) = Move::new(Kind::CASTLE, king, rook).castled_squares();
            starts |= only_if(kind == Kind::KING && at == king, king_to.bit())
                | only_if(kind == Kind::ROOK && at == rook, rook_to.bit());
        }
        return take(kind, Spread::of_piece(kind, &Spread::at_once(starts)));
    }
    let (step, victims) = (forward(color), board.side(!color).count_ones() - 1);
    let files = (0..victims.min(7)).fold(FILE_A << at.file(), |set, _| king_steps(set));
    let mut sets = [at.bit(); LAST + 1];
    for level in 1..=LAST {
        let before = sets[level - 1] & !BACK_RANKS;
        let double = (before & rank_of(color, 1)).rotate_left(2 * step);
        let captures = pawn_attacks(color, before) & files;
        sets[level] = sets[level - 1] | before.rotate_left(step) | double | captures;
    }
    take(Kind::PAWN, Spread(sets.map(|set| set & !BACK_RANKS)));
    let promoted = Spread(sets.map(|set| set & BACK_RANKS));
    for &kind in &Goal::KINDS[2..] {
        take(kind, Spread::of_piece(kind, &promoted));
    }
}
