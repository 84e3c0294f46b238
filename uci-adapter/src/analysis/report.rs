//! What is known about each first move.

use matein_core::uci::Score;
use matein_core::{Goal, Query, Reason, Verdict};

use super::judged::candidates;
use super::material::{self, sort};
use crate::game::{Game, Move};
use crate::limits::{Line, Meter, Progress, Status};
use crate::search::{Finding, Searcher, Supervisor};

fn ends_in_loss(lines: &[Line]) -> bool {
    lines.last().is_some_and(|last| matches!(last.score, Score::Mate(..=0)))
}

pub(super) struct Report<'a, 'l> {
    pub(super) game: &'a Game,
    pub(super) meter: &'a mut Meter<'l>,
    goal: Goal,
    /// The positions of the family in which a drawn line ends.
    pub(super) family: Vec<Game>,
    /// The number of lines to show.
    pub(super) wanted: usize,
    /// The plies looked ahead.
    depth: u32,
    /// The first moves under consideration.
    pub(super) moves: Vec<Move>,
    restricted: bool,
    /// The best moves, each proven at least as good as all that are not among them.
    pub(super) settled: Vec<Line>,
    /// A mate that would come next, but may yet be shortened.
    pub(super) tentative: Option<Line>,
    /// The material search's order.
    pub(super) estimates: Vec<Line>,
    /// Moves that are proven to lose, whatever the others do.
    pub(super) lost: Vec<Line>,
    /// The node count at which the present search ends, so that others get their turn.
    pub(super) ration_end: u64,
    /// Whether the present search is about one move only, and so says nothing of the position.
    aside: bool,
    /// The centipawns that an estimate may show. A side that cannot mate is not ahead.
    scores: [i32; 2],
    /// The last full set of lines that was shown.
    shown: Vec<Line>,
}

impl<'a, 'l> Report<'a, 'l> {
    pub(super) fn new(
        game: &'a Game,
        goal: Goal,
        first_moves: &[Move],
        wanted: usize,
        meter: &'a mut Meter<'l>,
    ) -> Self {
        let restricted = !first_moves.is_empty();
        let mut moves = if restricted { Vec::new() } else { candidates(game, wanted) };
        for &mv in first_moves {
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        }
        Self {
            game,
            meter,
            goal,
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
            scores: [-material::MAX_SCORE, material::MAX_SCORE],
            shown: Vec::new(),
        }
    }

    /// The first moves for the next search, or `None` for all legal ones.
    pub(super) fn unsettled(&self) -> Option<Vec<Move>> {
        (self.restricted || !self.settled.is_empty()).then(|| without(&self.moves, &self.settled))
    }

    /// The moves about which nothing is proven.
    pub(super) fn open(&self) -> Vec<Move> {
        without(&self.moves, self.settled.iter().chain(&self.tentative).chain(&self.lost))
    }

    /// The line of a finding: a mate, or a move that holds.
    pub(super) fn line(&self, finding: &Finding) -> Option<Line> {
        let &first = finding.line.first()?;
        match Score::proven(finding.verdict, self.game.side_to_move()) {
            // Another goal proves no mate, even if this line ends in one.
            Some(_) if self.goal != Goal::Mate => {
                Some(Line { score: Score::Cp(0), moves: finding.line.clone() })
            }
            Some(score) => Some(Line { score, moves: finding.line.clone() }),
            None => self.glance(&[first]).pop(),
        }
    }

    /// A quick rating of `moves`, best first.
    pub(super) fn glance(&self, moves: &[Move]) -> Vec<Line> {
        material::glance(self.game, moves, self.meter.nodes())
    }

    /// The plies that a verdict has seen through.
    pub(super) fn plies_seen(&self, verdict: Verdict) -> Option<u32> {
        let moves = match (verdict, verdict.mate()) {
            (Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. }, _) => {
                moves
            }
            // A mate shows its depth by its score, which another goal lacks.
            (_, Some(moves)) if self.goal != Goal::Mate => moves,
            _ => return None,
        };
        let moves_first = verdict.attacker() == self.game.side_to_move();
        Some(moves.saturating_mul(2).saturating_sub(moves_first.into()))
    }

    pub(super) fn reach(&mut self, verdict: Verdict) {
        self.deepen(self.plies_seen(verdict).unwrap_or(0));
    }

    /// Takes in that a side has no mate of any length in view.
    pub(super) fn rule_out(&mut self, none: Verdict) {
        self.scores[usize::from(none.attacker() == self.game.side_to_move())] = 0;
        self.meter.tell(Progress::RuledOut(none));
    }

    /// Spends at most `ration` on whether the opponent wins `query` after `mv`, and tells if so.
    pub(super) fn try_to_beat(
        &mut self,
        mv: Move,
        query: Query,
        ration: u64,
        searcher: &mut dyn Searcher,
    ) -> bool {
        (self.ration_end, self.aside) = (self.meter.nodes().saturating_add(ration), true);
        let finding = searcher.prove(query, Some(&[mv]), self);
        self.aside = false;
        let loses = finding.verdict.mate().is_some();
        if loses {
            self.lost.extend(self.line(&finding));
        }
        loses
    }

    pub(super) fn deepen(&mut self, depth: u32) {
        if depth > self.depth {
            self.depth = depth;
            self.meter.tell(Progress::Depth(depth));
        }
    }

    /// Takes in the end of a search of the unsettled moves, and tells whether it settled one.
    pub(super) fn settle(&mut self, finding: &Finding) -> bool {
        self.reach(finding.verdict);
        let Some(line) = self.line(finding) else { return false };
        let is_won = finding.verdict.mate().is_some();
        if !finding.is_exact() {
            // After a settled loss, a move that has held so far is known to lose too.
            if is_won || !ends_in_loss(&self.settled) {
                self.propose(line);
            }
            return false;
        }
        self.tentative = None;
        self.settled.push(line);
        // The lines that reach another goal come in their order, which no score tells.
        if self.goal == Goal::Mate || !is_won {
            sort(&mut self.settled);
        }
        true
    }

    /// Settles one move after another until enough lines are known or the query has no more.
    pub(super) fn settle_more(&mut self, query: Query, searcher: &mut dyn Searcher) {
        while self.settled.len() < self.wanted {
            let finding = searcher.prove(query, self.unsettled().as_deref(), self);
            if !self.settle(&finding) {
                break;
            }
        }
    }

    /// Where the game is already in a family, the line is empty, and yet the move matters. Settles
    /// one that leads to another position of the family.
    pub(super) fn stay_in_family(&mut self) {
        let placement = |game: &Game| {
            let mut pieces = game.pieces();
            pieces.sort_by_key(|&(at, _)| at);
            (game.side_to_move(), pieces)
        };
        let members: Vec<_> = self.family.iter().map(placement).collect();
        let stays = |&mv: &Move| members.contains(&placement(&self.game.followed_by(mv)));
        let staying = self.moves.iter().copied().find(stays);
        self.settled.extend(staying.map(|mv| Line { score: Score::Cp(0), moves: vec![mv] }));
    }

    /// Keeps a mate if it is shorter than the one in hand.
    fn propose(&mut self, line: Line) -> bool {
        let shorter = self.tentative.as_ref().is_none_or(|old| line.moves.len() < old.moves.len());
        if shorter {
            self.tentative = Some(line);
        }
        shorter
    }

    /// The lines to show, best first.
    fn best(&mut self) -> Vec<Line> {
        let mut best: Vec<_> = self.settled.iter().chain(&self.tentative).cloned().collect();
        if ends_in_loss(&best) {
            // All other moves lose too, and no later. An estimate would hide that.
            let plies = best.last().map_or(0, |last| last.moves.len());
            let others = without(&self.moves, &best);
            sort(&mut self.lost);
            let ranks = |line: &&Line| line.moves.len() <= plies && others.contains(&line.moves[0]);
            best.extend(self.lost.iter().filter(ranks).cloned());
        } else if best.len() < self.wanted {
            let open = self.open();
            let unrated = without(&open, &self.estimates);
            self.estimates.extend(self.glance(&unrated));
            sort(&mut self.estimates);
            best.extend(
                self.estimates.iter().filter(|line| open.contains(&line.moves[0])).cloned(),
            );
            sort(&mut self.lost);
            // A slide that is not in view may hold, so then no mate is proven of the position.
            let unproven = best.is_empty() && !self.game.is_bounded() && !self.restricted;
            best.extend(self.lost.iter().map(|line| Line {
                score: if unproven { Score::Cp(-material::MAX_SCORE) } else { line.score },
                moves: line.moves.clone(),
            }));
        }
        best.truncate(self.wanted);
        // What is proven sets the order, so no estimate may exceed one before it.
        let [floor, mut ceiling] = self.scores;
        for line in &mut best {
            if let Score::Cp(centipawns) = &mut line.score {
                ceiling = ceiling.min(*centipawns).max(floor);
                *centipawns = ceiling;
            }
        }
        best
    }

    /// The depth at which `lines` are shown. A mate has been seen to its end. The depth stays when
    /// a shorter one follows, since some GUIs drop a line that is shallower than the last.
    pub(super) fn depth_for(&mut self, lines: &[Line]) -> u32 {
        let mate = lines.first().filter(|first| matches!(first.score, Score::Mate(_)));
        self.deepen(mate.map_or(0, |mate| mate.moves.len() as u32));
        self.depth
    }

    /// Shows the best lines so far, if there is a full set of them.
    pub(super) fn show(&mut self) {
        let best = self.best();
        if best.len() == self.wanted {
            let depth = self.depth_for(&best);
            self.meter.tell(Progress::Lines(depth, &best));
            self.shown = best;
        }
    }

    /// The lines to end with. Fewer than were shown would leave a GUI with a mixture of two sets.
    pub(super) fn last_word(&mut self) -> Vec<Line> {
        let best = self.best();
        if best.len() < self.shown.len() { self.shown.clone() } else { best }
    }
}

impl Supervisor for Report<'_, '_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        let allowance = self.meter.spend(spent)?;
        match self.ration_end.saturating_sub(self.meter.nodes()) {
            0 => Err(Reason::Nodes),
            ration => Ok(allowance.min(ration)),
        }
    }

    fn progress(&mut self, finding: &Finding) {
        if self.aside {
            return;
        }
        self.reach(finding.verdict);
        if finding.verdict.mate().is_some()
            && self.line(finding).is_some_and(|line| self.propose(line))
        {
            self.show();
        } else if let Verdict::None { .. } = finding.verdict
            && self.settled.is_empty()
        {
            self.meter.tell(Progress::RuledOut(finding.verdict));
        }
    }

    fn status(&mut self, status: Status) {
        if !self.aside {
            self.meter.status(status);
        }
    }
}

/// The `moves` with which none of the `lines` starts.
fn without<'a>(moves: &[Move], lines: impl IntoIterator<Item = &'a Line>) -> Vec<Move> {
    let taken: Vec<_> = lines.into_iter().map(|line| line.moves[0]).collect();
    moves.iter().copied().filter(|mv| !taken.contains(mv)).collect()
}
