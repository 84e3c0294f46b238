//! Works the tree out, one exact distance at a time.

use std::cmp::Reverse;

use anyhow::Result;
use matein_core::{Goal, Query, Reason};

use super::finite::replies;
use super::{Attack, Defence, Played, Tree};
use crate::geometry::{Game, Position};
use crate::whole::keys::{Win, sorted_moves};
use crate::whole::{Examiner, Parts, Unfinished, within};

/// Duals multiply, so a long problem can have more variations than memory holds.
const MAX_MOVES: u32 = 1_000_000;

/// The tree of a game. It has keys or defences only if the game is `won`.
pub(crate) fn grow<G: Parts>(
    game: &G,
    query: Query,
    won: bool,
    examiner: &mut Examiner<'_, '_, G>,
) -> Result<Tree> {
    let mut grower = Grower { query, examiner, moves: 0 };
    let mut tree = Tree {
        set_play: Vec::new(),
        tries: Some(Vec::new()),
        keys: Vec::new(),
        defences: Vec::new(),
    };
    let Some(left) = query.moves.checked_sub(1) else { return Ok(tree) };
    if game.position().mover() != query.attacker {
        if won {
            tree.defences = grower.defences(game, query.moves, &[])?;
        }
        return Ok(tree);
    }
    if won {
        let keys = grower.wins(game, query.moves)?;
        tree.keys = grower.attacks(game, &keys)?;
    }
    if left == 0 || is_drawn_by_rule(game) {
        return Ok(tree);
    }
    if let Some(passed) = passed(game) {
        tree.set_play = grower.defences(&passed, left, &[])?;
    }
    tree.tries = sorted_moves(game).map(|moves| grower.tries(game, &moves, left)).transpose()?;
    Ok(tree)
}

/// On the plane a draw needs no claim, and ends the game.
fn is_drawn_by_rule<G: Game>(game: &G) -> bool {
    !G::Position::BOUNDED && game.is_drawable()
}

// A game on the plane takes 13 KiB, so these two keep it off the stack of the recursion.

#[inline(never)]
fn after<G: Game>(game: &G, mv: G::Move) -> Box<G> {
    Box::new(game.followed_by(mv))
}

#[inline(never)]
fn passed<G: Game>(game: &G) -> Option<Box<G>> {
    game.passed().map(Box::new)
}

struct Grower<'a, 'e, 'm, G: Game> {
    query: Query,
    examiner: &'a mut Examiner<'e, 'm, G>,
    moves: u32,
}

impl<G: Parts> Grower<'_, '_, '_, G> {
    #[inline(never)]
    fn played(&mut self, game: &G, mv: G::Move) -> Result<Played, Unfinished> {
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(Unfinished(Reason::Capacity));
        }
        Ok(Played { text: G::Position::write_move(mv, false), san: game.position().name_move(mv) })
    }

    fn distance(&mut self, game: &G, left: u32) -> Result<Option<u32>, Unfinished> {
        self.examiner.distance(game, within(self.query, left))
    }

    fn wins(&mut self, game: &G, left: u32) -> Result<Vec<Win<G::Move>>, Unfinished> {
        game.wins(within(self.query, left), self.examiner)
    }

    /// Whether the defender has a claim that defeats the goal.
    fn can_claim(&self, game: &G) -> bool {
        G::Position::BOUNDED && game.is_drawable() && !matches!(self.query.goal, Goal::Draw { .. })
    }

    /// The distance after a move of the defender, who may claim a draw by announcing it.
    fn distance_after(&mut self, next: &G, left: u32) -> Result<Option<u32>, Unfinished> {
        if self.can_claim(next) { Ok(None) } else { self.distance(next, left) }
    }

    /// The move and its play. Of a range, only the first slide is followed.
    fn attack(&mut self, game: &G, Win { mv, distance, range }: Win<G::Move>) -> Result<Attack> {
        let mut attack = Attack {
            played: self.played(game, mv)?,
            distance: Some(distance),
            range,
            zugzwang: false,
            threats: Vec::new(),
            defences: Vec::new(),
            refutation: None,
        };
        let left = distance - 1;
        if left == 0 {
            return Ok(attack);
        }
        let (next, mut threats) = (after(game, mv), Vec::new());
        if let Some(passed) = passed(&*next) {
            match self.distance(&passed, left)? {
                Some(length) => {
                    threats = self.wins(&passed, length)?;
                    attack.threats = self.attacks(&passed, &threats)?;
                }
                None => attack.zugzwang = true,
            }
        }
        attack.defences = self.defences(&next, left, &threats)?;
        Ok(attack)
    }

    fn attacks(&mut self, game: &G, wins: &[Win<G::Move>]) -> Result<Vec<Attack>> {
        wins.iter().map(|&win| self.attack(game, win)).collect()
    }

    /// The defences that lose within `left` moves and parry one of the `threats`, if there are any.
    /// One that holds out longest is always among them, so that the tree has a main line.
    fn defences(&mut self, game: &G, left: u32, threats: &[Win<G::Move>]) -> Result<Vec<Defence>> {
        let mut losing = Vec::new();
        for mv in replies(game)? {
            let next = after(game, mv);
            if let Some(distance) = self.distance_after(&next, left)? {
                losing.push((mv, distance, self.parries(&next, threats)?));
            }
        }
        losing.sort_by_key(|&(_, distance, parries)| Reverse((distance, parries)));
        let mut defences = Vec::new();
        for (mv, distance, parries) in losing {
            if parries || defences.is_empty() {
                let next = after(game, mv);
                let wins = self.wins(&next, distance)?;
                let continuations = self.attacks(&next, &wins)?;
                defences.push(Defence { played: self.played(game, mv)?, continuations });
            }
        }
        Ok(defences)
    }

    fn parries(&mut self, game: &G, threats: &[Win<G::Move>]) -> Result<bool, Unfinished> {
        for &Win { mv, distance, .. } in threats {
            if !game.position().is_legal(mv)
                || self.distance(&after(game, mv), distance - 1)?.is_none()
            {
                return Ok(true);
            }
        }
        Ok(threats.is_empty())
    }

    /// Those of the first `moves` that just one defence holds against for `left` moves.
    fn tries(&mut self, game: &G, moves: &[G::Move], left: u32) -> Result<Vec<Attack>> {
        let mut tries = Vec::new();
        for &mv in moves {
            let next = after(game, mv);
            if let Some(refutation) = self.only_refutation(&next, left)? {
                let refutation = Some(self.played(&next, refutation)?);
                let play = self.attack(game, Win { mv, distance: left + 1, range: None })?;
                tries.push(Attack { distance: None, refutation, ..play });
            }
        }
        Ok(tries)
    }

    /// The defender's move that holds for `left` moves, if there is just one.
    fn only_refutation(&mut self, game: &G, left: u32) -> Result<Option<G::Move>> {
        // A draw on the spot is a refutation without a move.
        if self.can_claim(game) || is_drawn_by_rule(game) {
            return Ok(None);
        }
        let mut only = None;
        for mv in replies(game)? {
            let holds = self.distance_after(&after(game, mv), left)?.is_none();
            if holds && only.replace(mv).is_some() {
                return Ok(None);
            }
        }
        Ok(only)
    }
}
