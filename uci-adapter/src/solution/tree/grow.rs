//! Works the tree out, one exact distance at a time.

use std::cmp::Reverse;

use matein_core::{Goal, Query, Reason};

use super::finite::replies;
use super::{Attack, Cut, Defence, Tree};
use crate::game::{Game, Move};
use crate::search::{Examiner, Halt, Unfinished};
use crate::solution::{Key, keys, within};

/// What a move costs at most: its node, and the allocator's header.
const MOVE_BYTES: usize = size_of::<Attack>() + 16;

/// The tree of a game, and the limit for which it is not whole. It has keys or defences only if the
/// game is `won`.
pub(crate) fn grow(
    game: &Game,
    query: Query,
    won: bool,
    cut: Cut,
    examiner: &mut Examiner<'_>,
) -> Result<(Tree, Option<Reason>), Halt> {
    let room = examiner.room() / MOVE_BYTES;
    let mut grower = Grower { query, cut, number: 0, stopped: None, room, examiner };
    let (mut keys, mut defences, mut set_play) = (Vec::new(), Vec::new(), Vec::new());
    let (left, mut tries) = (query.moves.saturating_sub(1), Some(Vec::new()));
    grower.as_far_as_possible(|grower| {
        if query.moves == 0 {
            return Ok(());
        } else if game.side_to_move() != query.attacker {
            return if won {
                grower.defences(game, query.moves, &[], &mut defences)
            } else {
                Ok(())
            };
        } else if won {
            let winning = grower.keys(game, query.moves)?;
            keys = grower.attacks(game, &winning)?.into();
        }
        if left == 0 || is_drawn_by_rule(game) || cut.solution_only {
            return Ok(());
        } else if let Some(passed) = game.passed() {
            grower.number = 1;
            grower.defences(&passed, left, &[], &mut set_play)?;
            grower.number = 0;
        }
        let moves = game.sorted_moves();
        tries.take_if(|_| moves.is_none());
        moves
            .zip(tries.as_mut())
            .map_or(Ok(()), |(moves, all)| grower.tries(game, &moves, left, all))
    })?;
    let (set_play, tries) = (set_play.into(), tries.map(Into::into));
    Ok((Tree { set_play, tries, keys: keys.into(), defences: defences.into() }, grower.stopped))
}

/// On the plane a draw needs no claim, and ends the game.
fn is_drawn_by_rule(game: &Game) -> bool {
    !game.is_bounded() && game.is_drawable()
}

struct Grower<'a, 'e> {
    query: Query,
    cut: Cut,
    /// The attacker's moves on the way to the position at hand.
    number: u32,
    stopped: Option<Reason>,
    examiner: &'a mut Examiner<'e>,
    /// The moves that still fit. Duals multiply, so a long problem can outgrow any memory.
    room: usize,
}

impl Grower<'_, '_> {
    /// Tells whether `work` was finished. What it leaves of a tree that is too large is of no use.
    fn as_far_as_possible(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        match work(self) {
            Err(Halt::Limit(reason)) if reason != Reason::Capacity => self.stopped = Some(reason),
            outcome => outcome?,
        }
        Ok(self.stopped.is_none())
    }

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
            is_cut: distance > 1,
            threats: Box::default(),
            defences: Box::default(),
            refutation: None,
        };
        self.number += 1;
        if distance > 1 && self.cut.depth.is_none_or(|depth| self.number < depth) {
            let (next, mut defences) = (game.followed_by(mv), Vec::new());
            attack.is_cut = !self.as_far_as_possible(|grower| {
                let threats = grower.threats(&next, distance - 1, &mut attack)?;
                grower.defences(&next, distance - 1, &threats, &mut defences)
            })?;
            attack.defences = defences.into();
        }
        self.number -= 1;
        Ok(attack)
    }

    /// Notes what an `attack` that has led to `next` threatens within `left` moves.
    fn threats(&mut self, next: &Game, left: u32, attack: &mut Attack) -> Result<Vec<Key>, Halt> {
        let mut threats = Vec::new();
        if let Some(passed) = next.passed() {
            match self.distance(&passed, left)? {
                Some(length) => {
                    threats = self.keys(&passed, length)?;
                    attack.threats = self.attacks(&passed, &threats)?;
                }
                None => attack.zugzwang = true,
            }
        }
        Ok(threats)
    }

    fn attacks(&mut self, game: &Game, keys: &[Key]) -> Result<Box<[Attack]>, Halt> {
        let mut attacks = Vec::with_capacity(keys.len());
        for key in keys {
            attacks.push(self.attack(game, key)?);
        }
        Ok(attacks.into())
    }

    /// The defences that lose within `left` moves and parry one of the `threats`, if there are any.
    /// Unless the tree is brief, one that holds out longest is among them, as its main line.
    fn defences(
        &mut self,
        game: &Game,
        left: u32,
        threats: &[Key],
        defences: &mut Vec<Defence>,
    ) -> Result<(), Halt> {
        let mut losing = Vec::new();
        for mv in replies(game)? {
            let next = game.followed_by(mv);
            if let Some(distance) = self.distance_after(&next, left)? {
                losing.push((mv, distance, self.parries(&next, threats)?));
            }
        }
        losing.sort_by_key(|&(_, distance, parries)| Reverse((distance, parries)));
        for (mv, distance, parries) in losing {
            if parries || defences.is_empty() && !self.cut.brief {
                self.make_room()?;
                let next = game.followed_by(mv);
                let keys = self.keys(&next, distance)?;
                defences.push(Defence { mv, continuations: self.attacks(&next, &keys)? });
            }
        }
        Ok(())
    }

    /// Whether one of the `threats` fails, or in a brief tree, each.
    fn parries(&mut self, game: &Game, threats: &[Key]) -> Result<bool, Unfinished> {
        for &Key { mv, distance, .. } in threats {
            let fails = match game.after(mv) {
                Ok(next) => self.distance(&next, distance - 1)?.is_none(),
                Err(_) => true,
            };
            if fails != self.cut.brief {
                return Ok(fails);
            }
        }
        Ok(threats.is_empty() || self.cut.brief)
    }

    /// Those of the first `moves` that just one defence holds against for `left` moves.
    fn tries(
        &mut self,
        game: &Game,
        moves: &[Move],
        left: u32,
        tries: &mut Vec<Attack>,
    ) -> Result<(), Halt> {
        for &mv in moves {
            if let Some(refutation) = self.only_refutation(&game.followed_by(mv), left)? {
                let play = self.attack(game, &Key { mv, distance: left + 1, range: None })?;
                tries.push(Attack { distance: None, refutation: Some(refutation.into()), ..play });
            }
        }
        Ok(())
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
