//! Writes a proof of version 1, by asking the search for one move in each position on the way.

use matein_core::proof::{self, Claim, Rules};
use matein_core::{Color, Query, board, plane};

use super::envelope::{Body, FULL, internal};
use super::forks::Forks;
use crate::game::{Board, Game, Move, Plane};
use crate::search::{Examiner, Halt};

/// The rules of one board, as they stand inside the types that the search takes and gives.
pub(super) trait Provable: Rules<Move: Into<Move>> {
    fn inside(game: &Game) -> &Self;
    fn own_move(mv: Move) -> Option<Self::Move>;
}

impl Provable for Board {
    fn inside(game: &Game) -> &Self {
        game.as_board().expect("a game stays on its board")
    }

    fn own_move(mv: Move) -> Option<board::Move> {
        mv.as_board()
    }
}

impl Provable for Plane {
    fn inside(game: &Game) -> &Self {
        game.as_plane().expect("a game stays on its board")
    }

    fn own_move(mv: Move) -> Option<plane::Move> {
        mv.as_plane()
    }
}

pub(super) fn file<R: Provable>(
    game: &Game,
    claim: Claim<'_>,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<u8>, Halt> {
    let (rules, attacker, wins) = (R::inside(game), claim.attacker(), claim.wins);
    let (body, forks) = (Body::new(examiner.room()), Forks::default());
    let mut writer = Writer { rules, attacker, wins, examiner, body, forks };
    if !writer.is_leaf(rules.start(), claim.moves, true) {
        writer.position(game, claim.moves)?;
    }
    let forks = writer.forks.count();
    drop(writer.forks);
    writer.body.seal(&(proof::VERSION, claim, forks))
}

struct Writer<'a, 'e, R> {
    /// The game that the claim is about.
    rules: &'a R,
    attacker: Color,
    wins: bool,
    examiner: &'a mut Examiner<'e>,
    body: Body,
    forks: Forks,
}

impl<R: Provable> Writer<'_, '_, R> {
    /// Whether the checker decides the position without reading on.
    fn is_leaf(&self, position: &R::Position, left: u8, start: bool) -> bool {
        left == 0
            || left == 1 && !self.wins && R::turn(position) == self.attacker
            || self.rules.ending(position, self.attacker, start).is_some()
    }

    /// Out of line, as are the other steps that hold a position, to keep the recursion's stack small.
    #[inline(never)]
    fn leads_to_leaf(&self, game: &Game, mv: R::Move, left: u8) -> bool {
        self.is_leaf(&R::after(R::inside(game).start(), mv), left, false)
    }

    /// Writes what follows a move. Most lead to a leaf, which needs no copy of the game.
    fn follow(&mut self, game: &Game, mv: R::Move, left: u8) -> Result<(), Halt> {
        if self.leads_to_leaf(game, mv, left) {
            return Ok(());
        }
        self.position(&game.followed_by(mv.into()), left)
    }

    fn position(&mut self, game: &Game, left: u8) -> Result<(), Halt> {
        let position = R::inside(game).start();
        if (R::turn(position) == self.attacker) != self.wins {
            for (code, mv) in self.open_fork(position, left)? {
                self.body.put(&code)?;
                self.follow(game, mv, left - u8::from(!self.wins))?;
            }
            return Ok(());
        }
        let (mv, distance) = self.choose(game, left)?;
        self.body.put(&R::encode(position, mv))?;
        if let Some(distance) = distance {
            self.body.put(&distance)?;
        }
        self.follow(game, mv, distance.map_or(left, |moves| moves - 1))
    }

    /// The attacker's fastest move with its distance, or a defence that holds.
    ///
    /// The search also counts repetitions within the line, which the checker does not. That changes
    /// nothing: a fastest win enters no earlier position of its line, and against a refutation each
    /// of them has already failed with more moves left.
    #[inline(never)]
    fn choose(&mut self, game: &Game, left: u8) -> Result<(R::Move, Option<u8>), Halt> {
        let position = R::inside(game).start();
        let mut identity = Vec::new();
        let is_written = |&mv: &R::Move| {
            identity.clear();
            identity.extend(self.rules.identity(&R::after(position, mv), left));
            self.forks.number(&identity).is_some()
        };
        // A fork with these moves left is not on the line, so its refutation is complete.
        if !self.wins
            && left > 1
            && let Some(mv) = R::moves(position).find(is_written)
        {
            return Ok((mv, None));
        }
        let query = Query::least(self.attacker, left.into());
        let finding = self.examiner.decide(game, query)?;
        let distance = finding.verdict.mate().map(u8::try_from).transpose().map_err(internal)?;
        if let Some(mv) = finding.line.first().copied().and_then(R::own_move) {
            return Ok((mv, distance));
        }
        // The search needed no move for its verdict.
        for mv in R::moves(position) {
            let drawn = self.rules.ending(&R::after(position, mv), self.attacker, false);
            let next = game.followed_by(mv.into());
            if drawn.is_some() || self.examiner.distance(&next, query)?.is_none() {
                return Ok((mv, None));
            }
        }
        Err(internal("the search has no move for its verdict"))
    }

    /// Starts a fork and gives its moves in order, or links to one that is written and gives none.
    #[inline(never)]
    #[expect(clippy::type_complexity, reason = "a list of pairs")]
    fn open_fork(
        &mut self,
        position: &R::Position,
        left: u8,
    ) -> Result<Vec<(R::Code, R::Move)>, Halt> {
        let identity: Vec<_> = self.rules.identity(position, left).collect();
        if let Some(number) = self.forks.number(&identity) {
            return self.body.put(&(number + 1)).map(|()| Vec::new());
        }
        let before = self.forks.bytes();
        self.forks.add(&identity).ok_or(FULL)?;
        self.body.reserve(self.forks.bytes() - before)?;
        self.body.put(&0_u32)?;
        let mut moves: Vec<_> =
            R::moves(position).map(|mv| (R::encode(position, mv), mv)).collect();
        moves.sort_unstable_by_key(|&(code, _)| code);
        Ok(moves)
    }
}
