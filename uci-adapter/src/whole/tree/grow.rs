//! Works the tree out, one exact distance at a time.

use std::cmp::Reverse;

use matein_core::board::{Move, Position};
use matein_core::{Color, Goal, Query, Reason};

use super::{Attack, Defence, Played, Tree};
use crate::geometry::{Board, Game};
use crate::whole::keys::{sorted_moves, winning_moves};
use crate::whole::{Examiner, Unfinished, within};

/// Duals multiply, so a long problem can have more variations than memory holds.
const MAX_MOVES: u32 = 1_000_000;

/// The tree of a game that is not over. It has keys or defences only if the game is `won`.
pub(crate) fn grow(
    game: &Board,
    query: Query,
    won: bool,
    examiner: &mut Examiner<'_, '_, Board>,
) -> Result<Tree, Unfinished> {
    let (mut grower, mut tree) = (Grower { query, examiner, moves: 0 }, Tree::default());
    let Some(left) = query.moves.checked_sub(1) else { return Ok(tree) };
    if game.position().side_to_move() != query.attacker {
        if won {
            tree.defences = grower.defences(game, query.moves, &[])?;
        }
        return Ok(tree);
    }
    if won {
        for (key, distance) in winning_moves(game, query, grower.examiner)? {
            tree.keys.push(grower.attack(game, key, distance)?);
        }
    }
    if left == 0 {
        return Ok(tree);
    }
    if let Some(passed) = passed(game) {
        tree.set_play = grower.defences(&passed, left, &[])?;
    }
    for mv in sorted_moves(game) {
        let next = game.followed_by(mv);
        if let Some(refutation) = grower.only_refutation(&next, left)? {
            let refutation = Some(grower.played(&next, refutation)?);
            tree.tries.push(Attack {
                distance: None,
                refutation,
                ..grower.attack(game, mv, left + 1)?
            });
        }
    }
    Ok(tree)
}

/// The game as if the side to move had passed, unless it is in check.
fn passed(game: &Board) -> Option<Board> {
    let fen = game.position().to_string();
    let mut fields: Vec<_> = fen.split(' ').collect();
    fields[1] = if game.position().side_to_move() == Color::White { "b" } else { "w" };
    fields[3] = "-";
    let mut passed = Board::new(Position::from_fen(&fields.join(" ")).ok()?.0);
    passed.set_draw_claims(game.has_draw_claims());
    Some(passed)
}

struct Grower<'a, 'e, 'm: 'e> {
    query: Query,
    examiner: &'a mut Examiner<'e, 'm, Board>,
    moves: u32,
}

impl Grower<'_, '_, '_> {
    fn played(&mut self, game: &Board, mv: Move) -> Result<Played, Unfinished> {
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(Unfinished(Reason::Capacity));
        }
        Ok(Played { text: mv.uci(false).to_string(), san: game.position().san(mv).to_string() })
    }

    fn distance(&mut self, game: &Board, left: u32) -> Result<Option<u32>, Unfinished> {
        self.examiner.distance(game, within(self.query, left))
    }

    /// Whether the defender has a claim that defeats the goal.
    fn is_drawn(&self, game: &Board) -> bool {
        game.is_drawable() && !matches!(self.query.goal, Goal::Draw { .. })
    }

    /// The distance after a move of the defender, who may claim a draw by announcing it.
    fn distance_after(&mut self, next: &Board, left: u32) -> Result<Option<u32>, Unfinished> {
        if self.is_drawn(next) { Ok(None) } else { self.distance(next, left) }
    }

    /// The move and its play, in which the attacker has `distance` moves, this one included.
    fn attack(&mut self, game: &Board, mv: Move, distance: u32) -> Result<Attack, Unfinished> {
        let (next, left) = (game.followed_by(mv), distance - 1);
        let mut attack = Attack {
            played: self.played(game, mv)?,
            distance: Some(distance),
            zugzwang: false,
            threats: Vec::new(),
            defences: Vec::new(),
            refutation: None,
        };
        if left == 0 {
            return Ok(attack);
        }
        let mut threats = Vec::new();
        if let Some(passed) = passed(&next) {
            match self.distance(&passed, left)? {
                Some(length) => {
                    threats = winning_moves(&passed, within(self.query, length), self.examiner)?;
                    attack.threats = self.attacks(&passed, &threats)?;
                }
                None => attack.zugzwang = true,
            }
        }
        attack.defences = self.defences(&next, left, &threats)?;
        Ok(attack)
    }

    fn attacks(&mut self, game: &Board, moves: &[(Move, u32)]) -> Result<Vec<Attack>, Unfinished> {
        moves.iter().map(|&(mv, distance)| self.attack(game, mv, distance)).collect()
    }

    /// The defences that lose within `left` moves and parry one of the `threats`, if there are any.
    /// One that holds out longest is always among them, so that the tree has a main line.
    fn defences(
        &mut self,
        game: &Board,
        left: u32,
        threats: &[(Move, u32)],
    ) -> Result<Vec<Defence>, Unfinished> {
        let mut losing = Vec::new();
        for mv in sorted_moves(game) {
            let next = game.followed_by(mv);
            if let Some(distance) = self.distance_after(&next, left)? {
                losing.push((mv, distance, self.parries(&next, threats)?));
            }
        }
        losing.sort_by_key(|&(_, distance, parries)| Reverse((distance, parries)));
        let mut defences = Vec::new();
        for (mv, distance, parries) in losing {
            if parries || defences.is_empty() {
                let next = game.followed_by(mv);
                let moves = winning_moves(&next, within(self.query, distance), self.examiner)?;
                let continuations = self.attacks(&next, &moves)?;
                defences.push(Defence { played: self.played(game, mv)?, continuations });
            }
        }
        Ok(defences)
    }

    fn parries(&mut self, game: &Board, threats: &[(Move, u32)]) -> Result<bool, Unfinished> {
        for &(threat, length) in threats {
            let mut next = game.clone();
            if next.play(threat).is_err() || self.distance(&next, length - 1)?.is_none() {
                return Ok(true);
            }
        }
        Ok(threats.is_empty())
    }

    /// The defender's move that holds for `left` moves, if there is just one.
    fn only_refutation(&mut self, game: &Board, left: u32) -> Result<Option<Move>, Unfinished> {
        // A draw that can be claimed on the spot is a refutation without a move.
        if self.is_drawn(game) {
            return Ok(None);
        }
        let mut only = None;
        for mv in sorted_moves(game) {
            let holds = self.distance_after(&game.followed_by(mv), left)?.is_none();
            if holds && only.replace(mv).is_some() {
                return Ok(None);
            }
        }
        Ok(only)
    }
}
