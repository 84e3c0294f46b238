//! Proofs that there is never a mate, in positions where the attacker has little to do.
//!
//! They are a set of positions with the attacker to move, such that every move there ends the game
//! without a mate, or has a reply that leads into the set again. Draw claims are left out, as they
//! could only help the defender.

use hashbrown::HashMap;
use matein_core::board::{Key, Move, Position, Square};
use matein_core::{Color, Piece, Role};

/// The defender avoids positions in which the attacker has more moves, as the set would grow too large.
const MOST_MOVES: usize = 24;
/// About 4 MiB.
const MOST_POSITIONS: usize = 1 << 15;
/// In place of a round: no closed set is sought through this position.
const AVOIDED: u32 = u32::MAX;

pub(crate) struct Closure {
    attacker: Color,
    /// The last round in which each position was in the set.
    rounds: HashMap<Key, u32>,
    round: u32,
    /// This round's set.
    members: Vec<Position>,
    nodes: u64,
}

/// Why there is no closed set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Miss {
    Nodes,
    Hopeless,
}

impl Closure {
    /// The nodes that a set is worth once a bounded proof is there. Most `none` have no closed set,
    /// and are found in microseconds, so only a position whose pawns are locked gets many.
    pub(crate) fn worth(position: &Position, attacker: Color) -> u64 {
        let pawns = || {
            position
                .pieces()
                .filter(|&(_, piece)| piece == Piece { color: attacker, role: Role::Pawn })
        };
        let is_blocked = |(at, _): (Square, Piece)| {
            let rank = if attacker == Color::White { at.rank() + 1 } else { at.rank() - 1 };
            let front = Square::new(at.file(), rank).and_then(|front| position.piece_at(front));
            front.is_some_and(|piece| piece.role == Role::Pawn)
        };
        if pawns().count() > 1 && pawns().all(is_blocked) { 1 << 19 } else { 1 << 8 }
    }

    /// Seeks a closed set within about `nodes`, and counts those that it spends.
    ///
    /// A round takes every position to be safe unless it is to be avoided. If one in its set turns
    /// out to be, the replies that relied on it are chosen again in the next round.
    pub(crate) fn seek(start: &Position, attacker: Color, nodes: u64) -> (Result<Self, Miss>, u64) {
        let mut set =
            Self { attacker, rounds: HashMap::new(), round: 0, members: Vec::new(), nodes: 0 };
        loop {
            set.round += 1;
            set.members.clear();
            let attacks = start.side_to_move() == attacker;
            let holds = if attacks { set.admit(*start) } else { set.answer(start) };
            let (mut next, mut is_closed) = (0, true);
            while let Some(&position) = set.members.get(next).filter(|_| set.nodes < nodes) {
                if !position.legal_moves().all(|mv| set.answer(&after(&position, mv))) {
                    set.rounds.insert(position.key(), AVOIDED);
                    is_closed = false;
                }
                next += 1;
            }
            let spent = set.nodes;
            if !holds || set.rounds.len() >= MOST_POSITIONS && !is_closed {
                return (Err(Miss::Hopeless), spent);
            } else if next < set.members.len() {
                return (Err(Miss::Nodes), spent);
            } else if is_closed {
                return (Ok(set), spent);
            }
        }
    }

    /// The defender's move that keeps the game in the set.
    pub(crate) fn reply(&self, position: &Position) -> Option<Move> {
        position.legal_moves().find(|&mv| self.holds(&after(position, mv)))
    }

    fn holds(&self, position: &Position) -> bool {
        self.rounds.get(&position.key()) == Some(&self.round) || self.is_bare(position)
    }

    fn is_bare(&self, position: &Position) -> bool {
        position.pieces().filter(|(_, piece)| piece.color == self.attacker).nth(1).is_none()
    }

    /// Whether the defender is stalemated, or has a reply into the set, which may grow by it.
    fn answer(&mut self, position: &Position) -> bool {
        let mut replies = Vec::new();
        for mv in position.legal_moves() {
            let next = after(position, mv);
            self.nodes += 1;
            if self.holds(&next) {
                return true;
            }
            // What has held before is likely to hold, and a move of a pawn changes too much.
            let is_new = !self.rounds.contains_key(&next.key());
            let changes = next.halfmove_clock() == 0;
            replies.push(((position.captured(mv).is_none(), is_new, changes), next));
        }
        replies.sort_by_key(|reply| reply.0);
        replies.is_empty() && !position.is_check()
            || replies.into_iter().any(|(_, next)| self.admit(next))
    }

    fn admit(&mut self, position: Position) -> bool {
        if self.rounds.len() >= MOST_POSITIONS || position.legal_moves().nth(MOST_MOVES).is_some() {
            return false;
        }
        let round = self.rounds.entry(position.key()).or_default();
        if *round != AVOIDED {
            *round = self.round;
            self.members.push(position);
        }
        *round != AVOIDED
    }
}

fn after(position: &Position, mv: Move) -> Position {
    position.play(mv).expect("the move is legal")
}
