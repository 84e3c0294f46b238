//! What is known about each first move, and the lines that tell the GUI.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::{Display, Write};
use std::time::Duration;

use matein_core::uci::{Info, Reply, Score, Start};
use matein_core::{Goal, Query, Reason, Verdict};

use super::control::Control;
use super::options::Options;
use super::{material, say};
use crate::geometry::{AnyGame, Game, Position};
use crate::solver::{Finding, Solver, Supervisor};

/// How often a search with nothing new shows that it lives.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// A first move, what follows it, and its worth. `pv` is never empty.
#[derive(Clone)]
pub(super) struct Variation<M> {
    pub(super) score: Score,
    pub(super) pv: Vec<M>,
}

/// Puts the best first: quick wins, then estimates, then slow losses.
pub(super) fn sort<M>(variations: &mut [Variation<M>]) {
    variations.sort_by_key(|variation| match variation.score {
        Score::Mate(moves) => (Reverse(if moves > 0 { 1 } else { -1 }), moves),
        Score::Cp(centipawns) => (Reverse(0), -centipawns),
    });
}

fn ends_in_loss<M>(variations: &[Variation<M>]) -> bool {
    variations.last().is_some_and(|last| matches!(last.score, Score::Mate(..=0)))
}

pub(super) struct Report<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) control: Control<'a>,
    chess960: bool,
    pub(super) goal: Goal,
    /// The positions of the family in which a drawn line ends.
    pub(super) family: Vec<String>,
    /// The number of lines to show.
    pub(super) wanted: usize,
    /// The plies looked ahead.
    pub(super) depth: u32,
    /// The first moves under consideration.
    pub(super) moves: Vec<G::Move>,
    restricted: bool,
    /// The best moves, each proven at least as good as all that are not among them.
    pub(super) settled: Vec<Variation<G::Move>>,
    /// A mate that would come next, but may yet be shortened.
    pub(super) tentative: Option<Variation<G::Move>>,
    /// The material search's order.
    pub(super) estimates: Vec<Variation<G::Move>>,
    /// Moves that are proven to lose, whatever the others do.
    pub(super) lost: Vec<Variation<G::Move>>,
    /// The node count at which the present search ends, so that others get their turn.
    pub(super) ration_end: u64,
    /// Whether the present search is about one move only, and so says nothing of the position.
    pub(super) aside: bool,
    next_heartbeat: Duration,
}

impl<'a, G: Game> Report<'a, G> {
    pub(super) fn new(
        game: &'a G,
        search_moves: Option<Vec<G::Move>>,
        options: &Options,
        control: Control<'a>,
    ) -> Self {
        let restricted = search_moves.is_some();
        let wanted = options.multi_pv as usize;
        let moves = search_moves.unwrap_or_else(|| game.position().candidates(wanted));
        Self {
            game,
            control,
            chess960: options.chess960,
            goal: Goal::Mate,
            family: Vec::new(),
            wanted: wanted.min(moves.len()),
            depth: 1,
            moves,
            restricted,
            settled: Vec::new(),
            tentative: None,
            estimates: Vec::new(),
            lost: Vec::new(),
            ration_end: u64::MAX,
            aside: false,
            next_heartbeat: HEARTBEAT,
        }
    }

    /// The first moves for the next search, or `None` for all legal ones.
    pub(super) fn unsettled(&self) -> Option<Vec<G::Move>> {
        (self.restricted || !self.settled.is_empty()).then(|| without(&self.moves, &self.settled))
    }

    /// The moves about which nothing is proven.
    pub(super) fn open(&self) -> Vec<G::Move> {
        without(&self.moves, self.settled.iter().chain(&self.tentative).chain(&self.lost))
    }

    /// The line of a finding: a mate, or a move that holds.
    pub(super) fn variation(&self, finding: &Finding<G::Move>) -> Option<Variation<G::Move>> {
        let &first = finding.line.first()?;
        match Score::proven(finding.verdict, self.game.position().mover()) {
            // Another goal proves no mate, even if this line ends in one.
            Some(_) if self.goal != Goal::Mate => {
                Some(Variation { score: Score::Cp(0), pv: finding.line.clone() })
            }
            Some(score) => Some(Variation { score, pv: finding.line.clone() }),
            None => self.glance(&[first]).pop(),
        }
    }

    /// A quick rating of `moves`, best first.
    pub(super) fn glance(&self, moves: &[G::Move]) -> Vec<Variation<G::Move>> {
        material::glance(self.game, moves, self.control.meter.nodes())
    }

    /// Raises the depth to what a verdict has seen through.
    pub(super) fn reach(&mut self, verdict: Verdict) {
        let moves = match (verdict, verdict.mate()) {
            (Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. }, _) => {
                moves
            }
            // A mate shows its depth by its score, which another goal lacks.
            (_, Some(moves)) if self.goal != Goal::Mate => moves,
            _ => return,
        };
        let moves_first = verdict.attacker() == self.game.position().mover();
        self.depth = self.depth.max(moves.saturating_mul(2).saturating_sub(moves_first.into()));
    }

    /// Takes in the end of a search of the unsettled moves, and tells whether it settled one.
    pub(super) fn settle(&mut self, finding: &Finding<G::Move>) -> bool {
        self.reach(finding.verdict);
        let Some(variation) = self.variation(finding) else { return false };
        let is_won = finding.verdict.mate().is_some();
        if !finding.is_exact() {
            // After a settled loss, a move that has held so far is known to lose too.
            if is_won || !ends_in_loss(&self.settled) {
                self.propose(variation);
            }
            return false;
        }
        self.tentative = None;
        self.settled.push(variation);
        // The lines that reach another goal come in their order, which no score tells.
        if self.goal == Goal::Mate || !is_won {
            sort(&mut self.settled);
        }
        true
    }

    /// Settles one move after another until enough lines are known or the query has no more.
    pub(super) fn settle_more(&mut self, query: Query, solver: &mut dyn Solver<G::Move>) {
        while self.settled.len() < self.wanted {
            let finding = solver.prove(query, self.unsettled().as_deref(), self);
            if !self.settle(&finding) {
                break;
            }
        }
    }

    /// Where the game is already in a family, the line is empty, and yet the move matters. Settles
    /// one that leads to another position of the family.
    pub(super) fn stay_in_family(&mut self) {
        let placement = |position: &G::Position| {
            position.pieces().map(|(at, piece)| (at, piece.letter())).collect::<BTreeSet<_>>()
        };
        let read = |text: &String| {
            let start = if G::Position::BOUNDED { Start::Fen(text) } else { Start::Icn(text) };
            let game = AnyGame::read(start, "", self.chess960).ok()?.0;
            let position = G::inside(&game)?.position();
            Some((position.mover(), placement(position)))
        };
        let members: Vec<_> = self.family.iter().filter_map(read).collect();
        let position = self.game.position();
        let stays =
            |&mv: &G::Move| members.contains(&(!position.mover(), placement(&position.after(mv))));
        let staying = self.moves.iter().copied().find(stays);
        self.settled.extend(staying.map(|mv| Variation { score: Score::Cp(0), pv: vec![mv] }));
    }

    /// Keeps a mate if it is shorter than the one in hand.
    fn propose(&mut self, variation: Variation<G::Move>) -> bool {
        let shorter = self.tentative.as_ref().is_none_or(|old| variation.pv.len() < old.pv.len());
        if shorter {
            self.tentative = Some(variation);
        }
        shorter
    }

    /// The lines to show, best first.
    fn best(&mut self) -> Vec<Variation<G::Move>> {
        let mut best: Vec<_> = self.settled.iter().chain(&self.tentative).cloned().collect();
        // After a settled loss all other moves lose too, and an estimate would hide that.
        if best.len() < self.wanted && !ends_in_loss(&best) {
            let open = self.open();
            let unrated = without(&open, &self.estimates);
            self.estimates.extend(self.glance(&unrated));
            sort(&mut self.estimates);
            best.extend(self.estimates.iter().filter(|line| open.contains(&line.pv[0])).cloned());
            sort(&mut self.lost);
            // A slide that is not in view may hold, so then no mate is proven of the position.
            let unproven = best.is_empty() && !G::Position::BOUNDED && !self.restricted;
            best.extend(self.lost.iter().map(|line| Variation {
                score: if unproven { Score::Cp(-material::MAX_SCORE) } else { line.score },
                pv: line.pv.clone(),
            }));
        }
        best.truncate(self.wanted);
        // What is proven sets the order, so no estimate may exceed one before it.
        let mut ceiling = i32::MAX;
        for line in &mut best {
            if let Score::Cp(centipawns) = &mut line.score {
                ceiling = ceiling.min(*centipawns);
                *centipawns = ceiling;
            }
        }
        best
    }

    fn info(&self, depth: u32, rank: Option<u32>, score: Option<Score>, pv: &[G::Move]) -> String {
        let pv = pv.iter().map(|&mv| G::Position::write_move(mv, self.chess960));
        let mut info = Info::new(depth, self.control.meter.nodes(), pv);
        info.time = self.control.meter.elapsed().as_millis().try_into().ok();
        (info.multipv, info.score) = (rank, score);
        info.to_string()
    }

    fn info_lines(&self, best: &[Variation<G::Move>]) -> String {
        let Some(first) = best.first() else {
            let over = self.game.position().winner().map_or(Score::Cp(0), |_| Score::Mate(0));
            return self.info(0, None, Some(over), &[]);
        };
        let mate_plies = if let Score::Mate(_) = first.score { first.pv.len() as u32 } else { 0 };
        let depth = self.depth.max(mate_plies);
        let lines = best.iter().zip(1..);
        let lines =
            lines.map(|(line, rank)| self.info(depth, Some(rank), Some(line.score), &line.pv));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Shows the best lines so far, if there is a full set of them.
    pub(super) fn show(&mut self) {
        let best = self.best();
        if best.len() == self.wanted {
            say(self.info_lines(&best));
        }
    }

    /// Gives the answer, as soon as the GUI wants it.
    pub(super) fn conclude(mut self, verdict: Option<Verdict>) {
        if self.control.is_held() {
            self.show();
            self.control.wait_for_release();
        }
        let best = self.best();
        let mut text = self.info_lines(&best);
        self.family.iter().for_each(|member| _ = write!(text, "\ninfo string family {member}"));
        let mut add = |reply: Reply<'_>| _ = write!(text, "\n{reply}");
        verdict.map(Reply::Verdict).map(&mut add);
        let pv = best.first().map_or(&[][..], |line| &line.pv);
        let mut moves = pv.iter().map(|&mv| G::Position::write_move(mv, self.chess960));
        match (moves.next(), moves.next()) {
            (Some(best), reply) => {
                add(Reply::BestMove(&best, reply.as_ref().map(|reply| reply as &dyn Display)));
            }
            (None, _) => add(Reply::NoMove),
        }
        say(text);
    }
}

impl<G: Game> Supervisor<G::Move> for Report<'_, G> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        let allowance = self.control.allow(spent)?;
        let elapsed = self.control.meter.elapsed();
        if elapsed >= self.next_heartbeat {
            self.next_heartbeat = elapsed + HEARTBEAT;
            say(self.info(self.depth, None, None, &[]));
        }
        match self.ration_end.saturating_sub(self.control.meter.nodes()) {
            0 => Err(Reason::Nodes),
            ration => Ok(allowance.min(ration)),
        }
    }

    fn progress(&mut self, finding: &Finding<G::Move>) {
        if self.aside {
            return;
        }
        self.reach(finding.verdict);
        if finding.verdict.mate().is_some()
            && self.variation(finding).is_some_and(|variation| self.propose(variation))
        {
            self.show();
        }
    }
}

/// The `moves` with which none of the `variations` starts.
fn without<'a, M: Copy + Eq + 'a>(
    moves: &[M],
    variations: impl IntoIterator<Item = &'a Variation<M>>,
) -> Vec<M> {
    let taken: Vec<_> = variations.into_iter().map(|variation| variation.pv[0]).collect();
    moves.iter().copied().filter(|mv| !taken.contains(mv)).collect()
}
