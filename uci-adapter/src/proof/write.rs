//! Turns a verdict into a proof, by asking the search for one move in each position on the way.

use anyhow::{Context, Result, ensure};
use hashbrown::HashMap;
use matein_core::proof::{self, Claim, Proof, Rules, Start};
use matein_core::{Color, Query, Verdict};
use serde::Serialize;

use super::{MAX_BYTES, MAX_WORDS};
use crate::geometry::{Board, Game, Plane};
use crate::whole::Examiner;

/// The file that proves the decided `verdict` on an 8×8 game.
pub(crate) fn on_board(
    game: &Board,
    verdict: Verdict,
    examiner: &mut Examiner<'_, '_, Board>,
) -> Result<Vec<u8>> {
    let (origin, moves) = game.history();
    let history: Vec<_> = moves.iter().map(|mv| mv.uci(false).to_string()).collect();
    let (fen, history) = (&origin.to_string(), &history.join(" "));
    let start = Start::Board { fen, history, draw_claims: game.has_draw_claims() };
    file(game, start, verdict, examiner)
}

/// The file that proves the decided `verdict` on the plane.
pub(crate) fn on_plane(
    game: &Plane,
    verdict: Verdict,
    examiner: &mut Examiner<'_, '_, Plane>,
) -> Result<Vec<u8>> {
    file(game, Start::Plane { icn: &game.to_string() }, verdict, examiner)
}

/// A game whose search and whose proofs speak of the same moves.
trait Provable: Game + Rules<Move = <Self as Game>::Move> {}
impl<G: Game + Rules<Move = <G as Game>::Move>> Provable for G {}

type Move<G> = <G as Game>::Move;
type Position<G> = <G as Rules>::Position;

fn file<G: Provable>(
    game: &G,
    start: Start<'_>,
    verdict: Verdict,
    examiner: &mut Examiner<'_, '_, G>,
) -> Result<Vec<u8>> {
    let (Verdict::Win { attacker, moves } | Verdict::None { attacker, moves }) = verdict else {
        anyhow::bail!("the problem is undecided");
    };
    let wins = verdict.mate().is_some();
    game.admits(attacker, wins, moves)?;
    let claim = Claim::new(start, attacker, wins, moves.try_into()?);
    let (body, forks) = (Vec::new(), HashMap::new());
    let mut writer = Writer { rules: game, attacker, wins, examiner, body, forks };
    if !writer.is_leaf(game.start(), claim.moves, true) {
        writer.position(game, claim.moves)?;
    }

    let proof = Proof::new(claim, writer.forks.len().try_into()?, &writer.body);
    let mut file = postcard::to_extend(&(proof::MAGIC, proof::VERSION, proof), Vec::new())?;
    file.extend(proof::checksum(&file));
    Ok(file)
}

struct Writer<'a, 'e, 'm, G: Provable> {
    /// The game that the claim is about.
    rules: &'a G,
    attacker: Color,
    wins: bool,
    examiner: &'a mut Examiner<'e, 'm, G>,
    body: Vec<u8>,
    /// The number of each fork, by its identity.
    forks: HashMap<Vec<u64>, u32>,
}

impl<G: Provable> Writer<'_, '_, '_, G> {
    fn put(&mut self, value: impl Serialize) -> Result<()> {
        postcard::to_io(&value, &mut self.body)?;
        Ok(())
    }

    /// Whether the checker decides the position without reading on.
    fn is_leaf(&self, position: &Position<G>, left: u8, start: bool) -> bool {
        left == 0
            || left == 1 && !self.wins && G::turn(position) == self.attacker
            || self.rules.ending(position, self.attacker, start).is_some()
    }

    /// Writes what follows a move. Most lead to a leaf, which needs no copy of the game.
    fn follow(&mut self, game: &G, mv: Move<G>, left: u8) -> Result<()> {
        if self.is_leaf(&G::after(game.start(), mv), left, false) {
            return Ok(());
        }
        self.position(&game.followed_by(mv), left)
    }

    fn position(&mut self, game: &G, left: u8) -> Result<()> {
        let position = game.start();
        if (G::turn(position) == self.attacker) != self.wins {
            return self.fork(game, left);
        }
        let (mv, distance) = self.choose(game, left)?;
        self.put(G::encode(position, mv))?;
        if let Some(distance) = distance {
            self.put(distance)?;
        }
        self.follow(game, mv, distance.map_or(left, |moves| moves - 1))
    }

    /// The attacker's fastest move with its distance, or a defence that holds.
    ///
    /// The search also counts repetitions within the line, which the checker does not. That changes
    /// nothing: a fastest win enters no earlier position of its line, and against a refutation each
    /// of them has already failed with more moves left.
    fn choose(&mut self, game: &G, left: u8) -> Result<(Move<G>, Option<u8>)> {
        let position = game.start();
        let mut identity = Vec::new();
        let is_written = |&mv: &Move<G>| {
            identity.clear();
            identity.extend(self.rules.identity(&G::after(position, mv), left));
            self.forks.contains_key(&identity)
        };
        // A fork with these moves left is not on the line, so its refutation is complete.
        if !self.wins
            && left > 1
            && let Some(mv) = G::moves(position).find(is_written)
        {
            return Ok((mv, None));
        }
        let query = Query::least(self.attacker, left.into());
        let finding = self.examiner.decide(game, query)?;
        let distance = finding.verdict.mate().map(u8::try_from).transpose()?;
        if let Some(&mv) = finding.line.first() {
            return Ok((mv, distance));
        }
        // The search needed no move for its verdict.
        let mut holding = None;
        for mv in G::moves(position) {
            let drawn = self.rules.ending(&G::after(position, mv), self.attacker, false);
            let next = game.followed_by(mv);
            if drawn.is_some() || self.examiner.distance(&next, query)?.is_none() {
                holding = Some((mv, None));
                break;
            }
        }
        holding.context("the search has no move for its verdict")
    }

    fn fork(&mut self, game: &G, left: u8) -> Result<()> {
        let position = game.start();
        let identity: Vec<_> = self.rules.identity(position, left).collect();
        if let Some(&number) = self.forks.get(&identity) {
            return self.put(number + 1);
        }
        let words = (self.forks.len() + 1) * (identity.len() + 1);
        ensure!(
            self.body.len() < MAX_BYTES / 2 && words <= MAX_WORDS,
            "the proof would be too large: it has outgrown {} MiB",
            self.body.len() >> 20
        );
        self.forks.insert(identity, self.forks.len().try_into()?);
        self.put(0_u32)?;
        let mut moves: Vec<_> =
            G::moves(position).map(|mv| (G::encode(position, mv), mv)).collect();
        moves.sort_unstable_by_key(|&(code, _)| code);
        for (code, mv) in moves {
            self.put(code)?;
            self.follow(game, mv, left - u8::from(!self.wins))?;
        }
        Ok(())
    }
}
