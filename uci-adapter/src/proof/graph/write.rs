//! Writes a graph, breadth first, from a strategy that is asked for one move at a time.

use std::collections::VecDeque;

use hashbrown::HashMap;
use matein_core::proof::Claim;

use super::check::{has_won, start};
use super::identity::{Identity, Node};
use crate::error::Error;
use crate::game::{Game, Move};
use crate::proof::envelope::{Body, internal};
use crate::search::Halt;

/// The answer in a position where a win has so many moves left, and the most that it then needs.
pub(in crate::proof) type Strategy<'a> = dyn FnMut(&Game, u8) -> Result<(Move, u8), Halt> + 'a;

/// The body that proves `claim`, within `room` bytes of memory.
pub(in crate::proof) fn body(
    claim: &Claim<'_>,
    room: usize,
    strategy: &mut Strategy<'_>,
) -> Result<Body, Halt> {
    let game = start(claim, 0).map_err(Error::unsupported)?;
    let mut writer = Writer {
        claim,
        strategy,
        body: Body::new(room),
        known: HashMap::new(),
        waiting: VecDeque::new(),
        count: 0,
    };
    writer.go_on(&game, claim.moves)?;
    let turn = if claim.wins { !claim.attacker() } else { claim.attacker() };
    while let Some((node, rank)) = writer.waiting.pop_front() {
        let fork = node.game(&game, turn).ok_or_else(|| internal("a piece is out of range"))?;
        for mv in fork.sorted_moves().unwrap_or_default() {
            writer.go_on(&fork.followed_by(mv), rank)?;
        }
    }
    Ok(writer.body)
}

struct Writer<'a, 's> {
    claim: &'a Claim<'a>,
    strategy: &'a mut Strategy<'s>,
    body: Body,
    /// The number and the rank of the fork of lowest rank for each position.
    known: HashMap<Identity, (u32, u8)>,
    waiting: VecDeque<(Node, u8)>,
    count: u32,
}

impl Writer<'_, '_> {
    fn go_on(&mut self, game: &Game, mut left: u8) -> Result<(), Halt> {
        let (attacker, wins, mut next) = (self.claim.attacker(), self.claim.wins, None);
        if (game.side_to_move() == attacker) == wins && has_won(game, attacker).is_none() {
            let (mv, distance) = (self.strategy)(game, left)?;
            self.body.put(&mv.to_string())?;
            (next, left) = (Some(game.followed_by(mv)), distance.saturating_sub(1));
        }
        let game = next.as_ref().unwrap_or(game);
        if has_won(game, attacker).is_some() {
            return Ok(());
        }
        let identity = Identity::of(game, !attacker).ok_or_else(|| internal("there is no king"))?;
        if let Some((number, _)) = self.known.get(&identity).filter(|(_, rank)| *rank <= left) {
            return self.body.put(number);
        }
        let node = Node::new(identity.clone(), game);
        self.body.reserve(2 * node.bytes())?;
        self.body.put(&self.count)?;
        self.known.insert(identity, (self.count, left));
        self.waiting.push_back((node, left));
        self.count += 1;
        if wins { self.body.put(&left) } else { Ok(()) }
    }
}
