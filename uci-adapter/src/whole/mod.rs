//! What `solve` can add to a verdict: the merit of stated keys, all keys, the solution tree, a proof.

mod examiner;
mod keys;
mod merit;
mod range;
mod show;
pub(crate) mod tree;

use anyhow::{Result, ensure};
use matein_core::proof::Rules;
use matein_core::{Goal, Query, Reason, Verdict};

use crate::geometry::{Board, Game, Plane, Position};
use crate::proof;
pub(crate) use examiner::{Examiner, Unfinished};
use keys::{Key, Win};
pub(crate) use merit::Merit;
use tree::Tree;

/// What is asked for beyond the verdict.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    pub(crate) keys: bool,
    pub(crate) tree: bool,
    /// Whether the tree is to be written as PGN.
    pub(crate) pgn: bool,
    pub(crate) proof: bool,
}

/// First moves to rate if there is a mate.
#[derive(Default)]
pub(crate) struct Candidates {
    /// Legal moves in UCI or ICN form.
    pub(crate) moves: Vec<String>,
    /// The most moves that a key may take, if it need not be the fastest.
    pub(crate) allowed: u32,
}

/// The parts that were asked for, as far as they were finished.
#[derive(Default)]
pub(crate) struct Whole {
    pub(crate) goal: Goal,
    /// The positions of the family in which the line of a draw ends, as FEN or ICN.
    pub(crate) family: Vec<String>,
    /// The candidates, but for the first move of the line.
    pub(crate) merits: Vec<(String, Merit)>,
    pub(crate) keys: Option<Vec<Key>>,
    pub(crate) tree: Option<Tree>,
    /// A checked proof file, or why there is none.
    pub(crate) proof: Option<Result<Vec<u8>>>,
    /// Why a part is missing although the verdict is decided.
    pub(crate) unfinished: Option<Reason>,
}

/// The parts, as each geometry finds them.
pub(crate) trait Parts: Game {
    /// Refuses what this geometry cannot give, before any search.
    fn offers(&self, query: Query, wanted: Wanted) -> Result<()>;
    /// The moves that win within the query, the fastest first. The attacker is to move.
    fn wins(
        &self,
        query: Query,
        examiner: &mut Examiner<'_, '_, Self>,
    ) -> Result<Vec<Win<Self::Move>>, Unfinished>;
    fn proof(&self, verdict: Verdict, examiner: &mut Examiner<'_, '_, Self>) -> Result<Vec<u8>>;
}

impl Parts for Board {
    fn offers(&self, _: Query, _: Wanted) -> Result<()> {
        Ok(())
    }

    fn wins(
        &self,
        query: Query,
        examiner: &mut Examiner<'_, '_, Self>,
    ) -> Result<Vec<Win<Self::Move>>, Unfinished> {
        keys::on_board(self, query, examiner)
    }

    fn proof(&self, verdict: Verdict, examiner: &mut Examiner<'_, '_, Self>) -> Result<Vec<u8>> {
        proof::write::on_board(self, verdict, examiner)
    }
}

impl Parts for Plane {
    fn offers(&self, query: Query, wanted: Wanted) -> Result<()> {
        ensure!(
            !wanted.pgn,
            "there is no PGN on the infinite board, whose squares it cannot name; use --tree"
        );
        if wanted.tree {
            tree::refuse_sliders(self, !query.attacker)?;
        }
        if wanted.proof {
            self.admits(query.attacker, true, 0)?;
        }
        Ok(())
    }

    fn wins(
        &self,
        query: Query,
        examiner: &mut Examiner<'_, '_, Self>,
    ) -> Result<Vec<Win<Self::Move>>, Unfinished> {
        keys::on_plane(self, query, examiner)
    }

    fn proof(&self, verdict: Verdict, examiner: &mut Examiner<'_, '_, Self>) -> Result<Vec<u8>> {
        proof::write::on_plane(self, verdict, examiner)
    }
}

impl Whole {
    /// Rates the candidates if the verdict is a least mate, whose line starts with `best`.
    pub(crate) fn rate<G: Game>(
        &mut self,
        game: &G,
        (verdict, best): (Verdict, Option<G::Move>),
        candidates: &Candidates,
        examiner: &mut Examiner<'_, '_, G>,
    ) -> Result<()> {
        let (Verdict::Win { attacker, moves }, Goal::Mate) = (verdict, self.goal) else {
            return Ok(());
        };
        for text in &candidates.moves {
            let key = game.position().read_move(text)?;
            if Some(key) == best {
                continue;
            }
            let won = Query::least(attacker, moves);
            match merit::rate(game, key, won, candidates.allowed, examiner) {
                Ok(merit) => self.merits.push((text.clone(), merit)),
                Err(Unfinished(reason)) => self.unfinished = Some(reason),
            }
        }
        Ok(())
    }

    /// Adds the `wanted` parts to a decided verdict. A limit ends the work but keeps what is done.
    pub(crate) fn complete<G: Parts>(
        &mut self,
        game: &G,
        (query, verdict): (Query, Verdict),
        wanted: Wanted,
        examiner: &mut Examiner<'_, '_, G>,
    ) -> Result<()> {
        let won = verdict.mate().is_some();
        let mut add = || {
            if wanted.keys {
                let any = won && game.position().mover() == query.attacker;
                let wins = if any { game.wins(query, examiner)? } else { Vec::new() };
                self.keys =
                    Some(wins.into_iter().map(|it| Key::new(game.position(), it)).collect());
            }
            if wanted.tree {
                self.tree = Some(tree::grow(game, query, won, examiner)?);
            }
            if wanted.proof {
                let checked = |file: Vec<u8>| proof::check(&file).map(drop).map(|()| file);
                match game.proof(verdict, examiner).and_then(checked) {
                    Err(error) if error.is::<Unfinished>() => return Err(error),
                    file => self.proof = Some(file),
                }
            }
            Ok(())
        };
        if let Err(error) = add() {
            self.unfinished = Some(error.downcast::<Unfinished>()?.0);
        }
        Ok(())
    }
}

/// The question for the least distance to the same goal within other `moves`.
fn within(query: Query, moves: u32) -> Query {
    Query::least(query.attacker, moves).with_goal(query.goal)
}
