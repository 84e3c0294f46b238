//! Works the tree out, one exact distance at a time.

use std::cmp::Reverse;

use matein_core::{Goal, Query, Reason};

use super::finite::replies;
use super::{Attack, Defence, Tree};
use crate::game::{Game, Move};
use crate::search::{Examiner, Halt, Unfinished};
use crate::solution::{Key, keys, within};

/// What a move costs at most: its node, and the allocator's header.
const MOVE_BYTES: usize = size_of::<Attack>() + 16;

/// The tree of a game. It has keys or defences only if the game is `won`.
pub(crate) fn grow(
    game: &Game,
    query: Query,
    won: bool,
    examiner: &mut Examiner<'_>,
) -> Result<Tree, Halt> {
    let mut grower = Grower { query, room: examiner.room() / MOVE_BYTES, examiner };
    let mut tree = Tree { tries: Some(Box::default()), ..Tree::default() };
    let Some(left) = query.moves.checked_sub(1) else { return Ok(tree) };
    if game.side_to_move() != query.attacker {
        if won {
            tree.defences = grower.defences(game, query.moves, &[])?;
        }
        return Ok(tree);
    }
    if won {
        let keys = grower.keys(game, query.moves)?;
        tree.keys = grower.attacks(game, &keys)?;
    }
    if left == 0 || is_drawn_by_rule(game) {
        return Ok(tree);
    }
    if let Some(passed) = game.passed() {
        tree.set_play = grower.defences(&passed, left, &[])?;
    }
    tree.tries = game.sorted_moves().map(|moves| grower.tries(game, &moves, left)).transpose()?;
    Ok(tree)
}

/// On the plane a draw needs no claim, and ends the game.
fn is_drawn_by_rule(game: &Game) -> bool {
    !game.is_bounded() && game.is_drawable()
}

struct Grower<'a, 'e> {
    query: Query,
    examiner: &'a mut Examiner<'e>,
    /// The moves that still fit. Duals multiply, so a long problem can outgrow any memory.
    room: usize,
}

impl Grower<'_, '_> {
    fn make_room(&mut self) -> Result<(), Unfinished> {
        self.room = self.room.checked_sub(1).ok_or(Unfinished(Reason::Capacity))?;
        Ok(())
    }

    fn distance(&mut self, game: &Game, left: u32) -> Result<Option<u32>, Unfinished> {
        self.examiner.distance(game, within(self.query, left))
    }

    fn keys(&mut self, game: &Game, left: u32) -> Result<Vec<Key>, Unfinished> {
        keys(game, within(self.query, left), self.examiner)
    }

    /// Whether the defender has a claim that defeats the goal.
    fn can_claim(&self, game: &Game) -> bool {
        game.is_bounded() && game.is_drawable() && !matches!(self.query.goal, Goal::Draw { .. })
    }

    /// The distance after a move of the defender, who may claim a draw by announcing it.
    fn distance_after(&mut self, next: &Game, left: u32) -> Result<Option<u32>, Unfinished> {
        if self.can_claim(next) { Ok(None) } else { self.distance(next, left) }
    }

    /// The move and its play. Of a range, only the first slide is followed.
    fn attack(&mut self, game: &Game, &Key { mv, distance, range }: &Key) -> Result<Attack, Halt> {
        self.make_room()?;
        let mut attack = Attack {
            mv,
            distance: Some(distance),
            range: range.map(Box::new),
            zugzwang: false,
            threats: Box::default(),
            defences: Box::default(),
            refutation: None,
        };
        let left = distance - 1;
        if left == 0 {
            return Ok(attack);
        }
        let (next, mut threats) = (game.followed_by(mv), Vec::new());
        if let Some(passed) = next.passed() {
            match self.distance(&passed, left)? {
                Some(length) => {
                    threats = self.keys(&passed, length)?;
                    attack.threats = self.attacks(&passed, &threats)?;
                }
                None => attack.zugzwang = true,
            }
        }
        attack.defences = self.defences(&next, left, &threats)?;
        Ok(attack)
    }

    fn attacks(&mut self, game: &Game, keys: &[Key]) -> Result<Box<[Attack]>, Halt> {
        let mut attacks = Vec::with_capacity(keys.len());
        for key in keys {
            attacks.push(self.attack(game, key)?);
        }
        Ok(attacks.into())
    }

    /// The defences that lose within `left` moves and parry one of the `threats`, if there are any.
    /// One that holds out longest is always among them, so that the tree has a main line.
    fn defences(
        &mut self,
        game: &Game,
        left: u32,
        threats: &[Key],
    ) -> Result<Box<[Defence]>, Halt> {
        let mut losing = Vec::new();
        for mv in replies(game)? {
            let next = game.followed_by(mv);
            if let Some(distance) = self.distance_after(&next, left)? {
                losing.push((mv, distance, self.parries(&next, threats)?));
            }
        }
        losing.sort_by_key(|&(_, distance, parries)| Reverse((distance, parries)));
        let mut defences = Vec::new();
        for (mv, distance, parries) in losing {
            if parries || defences.is_empty() {
                self.make_room()?;
                let next = game.followed_by(mv);
                let keys = self.keys(&next, distance)?;
                defences.push(Defence { mv, continuations: self.attacks(&next, &keys)? });
            }
        }
        Ok(defences.into())
    }

    fn parries(&mut self, game: &Game, threats: &[Key]) -> Result<bool, Unfinished> {
        for &Key { mv, distance, .. } in threats {
            let Ok(next) = game.after(mv) else { return Ok(true) };
            if self.distance(&next, distance - 1)?.is_none() {
                return Ok(true);
            }
        }
        Ok(threats.is_empty())
    }

    /// Those of the first `moves` that just one defence holds against for `left` moves.
    fn tries(&mut self, game: &Game, moves: &[Move], left: u32) -> Result<Box<[Attack]>, Halt> {
        let mut tries = Vec::new();
        for &mv in moves {
            if let Some(refutation) = self.only_refutation(&game.followed_by(mv), left)? {
                let play = self.attack(game, &Key { mv, distance: left + 1, range: None })?;
                tries.push(Attack { distance: None, refutation: Some(refutation.into()), ..play });
            }
        }
        Ok(tries.into())
    }

    /// The defender's move that holds for `left` moves, if there is just one.
    fn only_refutation(&mut self, game: &Game, left: u32) -> Result<Option<Move>, Halt> {
        // A draw on the spot is a refutation without a move.
        if self.can_claim(game) || is_drawn_by_rule(game) {
            return Ok(None);
        }
        let mut only = None;
        for mv in replies(game)? {
            let holds = self.distance_after(&game.followed_by(mv), left)?.is_none();
            if holds && only.replace(mv).is_some() {
                return Ok(None);
            }
        }
        Ok(only)
    }
}
