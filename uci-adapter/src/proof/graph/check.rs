//! The checker of graphs. It uses the rules of play, and no search.
//!
//! A *fork* is a node at which every move is answered: the defender's in a win, and the attacker's in
//! "never". In a win each fork has a rank, and every answer mates or leads to a lower one. In "never"
//! it is enough that no answer leaves the graph.

use matein_core::proof::{Claim, Ending, Fault, Start};
use matein_core::{Color, Query, board, plane};

use super::identity::{Identity, Node};
use crate::game::{Game, Move};
use crate::proof::envelope::take;
use crate::proof::{Invalid, MAX_BYTES};

/// What the checker sees, for callers that show a proof.
pub(in crate::proof) enum Sight<'a> {
    /// The fork with this number begins, in this position, with this rank.
    Fork(u32, &'a Game, u8),
    /// A move of that fork, or none at the start; the answer, if one is due; and the fork that follows.
    Branch(Option<Move>, Option<Move>, Option<u32>),
}

/// The game that a graph starts from, without the rules that cannot help the claim's opponent. In
/// the graph no piece may be farther than `extent` from the defender's king.
pub(in crate::proof) fn start(claim: &Claim<'_>, extent: i64) -> Result<Game, Fault> {
    let attacker = claim.attacker();
    match (claim.game, claim.wins) {
        (Start::Board { fen, history: "", .. }, false) => {
            let read =
                board::Position::from_fen(fen).ok().filter(|(_, dropped)| dropped.is_empty());
            Ok(read.ok_or(Fault::Game)?.0.into())
        }
        (Start::Plane { icn }, true) => {
            let position: plane::Position = Some(icn)
                .filter(|icn| icn.len() <= 8192)
                .and_then(|icn| icn.parse().ok())
                .ok_or(Fault::Game)?;
            let slides = |role| position.rays(role).next().is_some();
            if position.pieces().any(|(_, piece)| piece.color != attacker && slides(piece.role)) {
                return Err(Fault::Unsupported("wins against a slider as a graph"));
            }
            // The king goes at most 2 squares a move, and no other leap is longer than 6.
            let reach = extent.saturating_add(2 * i64::from(claim.moves) + 8);
            let plain = position.unbounded(Query::any(attacker, claim.moves.into()), reach);
            Ok(plain
                .ok_or(Fault::Unsupported("games in which a rule of infinitechess.org can matter"))?
                .into())
        }
        _ => Err(Fault::Unsupported("this kind as a graph")),
    }
}

/// Whether the game has ended, and if so whether the attacker has won.
pub(super) fn has_won(game: &Game, attacker: Color) -> Option<bool> {
    let has_ended = match game {
        // A bare king never mates.
        Game::Board(game) => {
            let position = game.position();
            position.legal_moves().next().is_none()
                || position.pieces().filter(|(_, piece)| piece.color == attacker).count() == 1
        }
        _ => game.as_plane().is_none_or(|position| position.notable_moves().next().is_none()),
    };
    has_ended.then(|| game.winner() == Some(attacker))
}

/// Checks that `claim` holds, and counts the moves. A claim that is no win is one of "never".
pub(in crate::proof) fn check(
    claim: &Claim<'_>,
    body: &[u8],
    watch: &mut dyn FnMut(Sight<'_>),
) -> Result<u64, Invalid> {
    let game = start(claim, 0)?;
    let mut checker = Checker { claim, body, forks: Vec::new(), farthest: 0, bytes: 0, moves: 0 };
    let (answer, link) = checker.go_on(&game, claim.moves)?;
    watch(Sight::Branch(None, answer, link));
    let turn = if claim.wins { !claim.attacker() } else { claim.attacker() };
    let mut number = 0;
    while let Some((node, rank)) = checker.forks.get(number as usize) {
        let (fork, rank) = (node.game(&game, turn).ok_or(Fault::Game)?, *rank);
        watch(Sight::Fork(number, &fork, rank));
        for mv in fork.sorted_moves().ok_or(Fault::MissingMove)? {
            let at =
                |fault| Invalid::Fault { fault, line: vec![format!("'{fork}'"), mv.to_string()] };
            let (answer, link) = checker.go_on(&fork.followed_by(mv), rank).map_err(at)?;
            watch(Sight::Branch(Some(mv), answer, link));
            checker.moves += 1;
        }
        if checker.bytes > MAX_BYTES {
            return Err(Invalid::TooManyForks);
        }
        number += 1;
    }
    start(claim, checker.farthest)?;
    if checker.body.is_empty() { Ok(checker.moves) } else { Err(Fault::Surplus.into()) }
}

struct Checker<'a> {
    claim: &'a Claim<'a>,
    /// What is not yet read.
    body: &'a [u8],
    forks: Vec<(Node, u8)>,
    /// The farthest from the defender's king that a piece has stood.
    farthest: i64,
    bytes: usize,
    moves: u64,
}

impl Checker<'_> {
    /// Whether the game has ended, which it may only as the claim says.
    fn has_ended(&self, game: &Game) -> Result<bool, Fault> {
        match has_won(game, self.claim.attacker()) {
            Some(true) if !self.claim.wins => Err(Fault::Ending(Ending::Won)),
            Some(false) if self.claim.wins => Err(Fault::Ending(Ending::NoMove)),
            ending => Ok(ending.is_some()),
        }
    }

    /// Reads the answer that is due in `game`, and the fork that follows. A win has `left` moves.
    fn go_on(&mut self, game: &Game, mut left: u8) -> Result<(Option<Move>, Option<u32>), Fault> {
        let (attacker, wins) = (self.claim.attacker(), self.claim.wins);
        let (mut answer, mut next) = (None, None);
        if !self.has_ended(game)? && (game.side_to_move() == attacker) == wins {
            let mv = game.parse_move(take(&mut self.body)?).or(Err(Fault::IllegalMove))?;
            left = left.checked_sub(wins.into()).ok_or(Fault::FalseMate)?;
            (answer, next, self.moves) = (Some(mv), Some(game.followed_by(mv)), self.moves + 1);
        }
        let game = next.as_ref().unwrap_or(game);
        let identity = Identity::of(game, !attacker).ok_or(Fault::Game)?;
        self.farthest = self.farthest.max(identity.extent());
        if self.has_ended(game)? {
            return Ok((answer, None));
        }
        let number: u32 = take(&mut self.body)?;
        if number as usize == self.forks.len() {
            let node = Node::new(identity.clone(), game);
            self.bytes += node.bytes();
            self.forks.push((node, if wins { take(&mut self.body)? } else { 0 }));
        }
        match self.forks.get(number as usize) {
            Some((node, rank)) if node.identity == identity && *rank > left => Err(Fault::Distance),
            Some((node, _)) if node.identity == identity => Ok((answer, Some(number))),
            _ => Err(Fault::Link),
        }
    }
}
