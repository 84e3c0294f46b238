//! Hands out guards, so that a caller can build a proof from them.

use arrayvec::ArrayVec;

use super::board::{Board, Kind, Side, Step};
use super::{Search, deepest};
use crate::plane::guard::{Test, VARIABLES};
use crate::plane::{Monitor, Move, Position, Square};
use crate::{Color, Query, Reason, Slot};

/// Answers questions about mate in the positions that the pieces of one game can make, with one cache.
///
/// ```
/// use matein_core::plane::{Position, Stand, Surveyor};
/// use matein_core::{Color, Query, Slot};
///
/// let game: Position = "w k0,0|R-1,5|R1,5|R7,9".parse()?;
/// let mut men: Vec<_> = game.pieces().map(|(at, _)| Stand::Fixed(at)).collect();
/// men[3] = Stand::Free(men[3].square().unwrap());
/// let (mut memory, mut monitor, mut conditions) = ([Slot::EMPTY; 4096], |_| None, 0);
/// let query = Query::any(Color::White, 1);
/// let mut surveyor = Surveyor::new(&game, query, &mut memory, &mut monitor).unwrap();
/// assert_eq!(surveyor.survey(&men, Color::White, 1, &mut |_| conditions += 1), Ok(true));
/// assert!(conditions > 0);
/// # Ok::<(), matein_core::plane::IcnError>(())
/// ```
pub struct Surveyor<'a> {
    search: Search<'a>,
    query: Query,
}

/// Where a piece of the game stands in a position that is surveyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stand {
    /// It has been captured.
    Gone,
    /// The answer is only about this square.
    Fixed(Square),
    /// A slider stands here, and the answer tells where else it might.
    Free(Square),
}

impl Stand {
    /// The square of a piece that is on the board.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Gone => None,
            Self::Fixed(at) | Self::Free(at) => Some(at),
        }
    }
}

/// A condition on the squares of the free pieces, by a sum of `terms` and `constant`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Condition<'a> {
    /// The place of a piece in the game's list, and the factors of its x and its y.
    pub terms: &'a [(u8, i8, i8)],
    /// What is added to the terms.
    pub constant: i128,
    /// The sum is a multiple of this, or if there is none, at least 0.
    pub modulus: Option<u32>,
}

impl<'a> Surveyor<'a> {
    /// For mates by the query's attacker, within at most its moves. There is none unless the game has
    /// the paper's rules and a defending king, and `memory` [suffices](super::slots_needed).
    pub fn new(
        game: &'a Position,
        query: Query,
        memory: &'a mut [Slot],
        monitor: &'a mut dyn Monitor,
    ) -> Option<Self> {
        let query = Query::any(query.attacker, query.moves);
        let fits = game.has_paper_rules()
            && game.king(!query.attacker).is_some()
            && query.moves <= deepest(memory);
        fits.then(|| Self { search: Search::new(game, query, memory, monitor), query })
    }

    /// Whether the attacker mates within `moves`. That also holds wherever the free pieces meet all
    /// the conditions given to `report`, if no two pieces share a square and the side that waits is
    /// not in check.
    ///
    /// # Errors
    /// The monitor's reason. [`Reason::Capacity`] beyond a limit of the search, or if `men` are not
    /// such a position of the game's pieces.
    pub fn survey(
        &mut self,
        men: &[Stand],
        turn: Color,
        moves: u32,
        report: &mut dyn FnMut(Condition<'_>),
    ) -> Result<bool, Reason> {
        self.arrange(men, turn, moves)?;
        let succeeds = self.search.succeeds(moves)?;
        let (guard, _, board) = self.search.guards();
        guard.check().or(Err(Reason::Capacity))?;
        for row in guard.rows() {
            let (mut terms, mut constant) = (ArrayVec::<_, VARIABLES>::new(), 0);
            for (variable, factors) in row.form.terms() {
                let man = board.men().find(|man| man.variable == Some(variable));
                let man = man.ok_or(Reason::Capacity)?;
                terms.push((man.home, factors.x as i8, factors.y as i8));
                constant -= i128::from(factors.x) * i128::from(man.at.x)
                    + i128::from(factors.y) * i128::from(man.at.y);
            }
            let (constant, modulus) = match row.test {
                Test::Slack(slack) => (constant + i128::from(slack), None),
                Test::Modulus(modulus) => (constant.rem_euclid(modulus.into()), Some(modulus)),
            };
            report(Condition { terms: &terms, constant, modulus });
        }
        Ok(succeeds == (turn == self.query.attacker))
    }

    /// A move of the attacker that mates within `moves`, or one of the defender that prevents it.
    ///
    /// # Errors
    /// As for [`survey`](Self::survey).
    pub fn good_move(
        &mut self,
        men: &[Stand],
        turn: Color,
        moves: u32,
    ) -> Result<Option<Move>, Reason> {
        self.arrange(men, turn, moves)?;
        if turn == self.query.attacker && moves == 0 {
            return Ok(None);
        }
        self.search.good_move(moves)
    }

    /// Whether the attacker, who is to move, lacks the men to mate within `moves`, or with none given,
    /// ever. That rests only on the material, and on the leapers being no nearer to the king.
    pub fn lacks_material(&mut self, men: &[Stand], moves: Option<u32>) -> bool {
        self.place(men).is_ok()
            && match moves {
                Some(moves) => self.search.is_out_of_reach(moves),
                None => self.search.is_futile(),
            }
    }

    /// Counts the caller's own work as `nodes`, so that the monitor can end that too.
    ///
    /// # Errors
    /// The monitor's reason.
    pub fn count(&mut self, nodes: u64) -> Result<(), Reason> {
        self.search.nodes += nodes;
        self.search.count_node()
    }

    fn place(&mut self, men: &[Stand]) -> Result<(), Reason> {
        let Search { root, board, guards, .. } = &mut self.search;
        guards.iter_mut().for_each(|guard| guard.clear());
        *board = Board::empty();
        board.set_up(root, self.query.attacker);
        for index in 0..board.all().len() {
            let man = board[index];
            let (to, kind) = match *men.get(usize::from(man.home)).ok_or(Reason::Capacity)? {
                Stand::Gone if !man.piece.role.is_royal() => {
                    board.take(index as u8);
                    continue;
                }
                Stand::Fixed(at) => (at.vector(), Kind::Place),
                Stand::Free(at) if man.is_slider() => {
                    (at.vector(), Kind::Slide(board.variable_for(index).or(Err(Reason::Capacity))?))
                }
                Stand::Gone | Stand::Free(_) => return Err(Reason::Capacity),
            };
            board.in_range(to).then_some(()).ok_or(Reason::Capacity)?;
            board.make(Step { man: index, to, kind });
        }
        Ok(())
    }

    fn arrange(&mut self, men: &[Stand], turn: Color, moves: u32) -> Result<(), Reason> {
        self.place(men)?;
        let board = &mut self.search.board;
        board.turn = if turn == self.query.attacker { Side::Attacker } else { Side::Defender };
        let is_alone = |at| board.men().filter(|man| man.at == at).count() == 1;
        let is_valid = moves <= self.query.moves
            && board.men().all(|man| is_alone(man.at))
            && board.checker(!board.turn).is_none();
        is_valid.then_some(()).ok_or(Reason::Capacity)
    }
}

impl core::fmt::Debug for Surveyor<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Surveyor").field("query", &self.query).finish_non_exhaustive()
    }
}
