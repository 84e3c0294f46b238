//! First moves in order of merit, as an engine shows them.
//!
//! ```
//! use matein::analysis::{Request, Task};
//! use matein::{Limits, Score, Solver};
//!
//! let game = "6k1/5ppp/8/8/8/8/8/R5K1 w - -".parse()?;
//! let request = Request::new(Task::Play(Some(3)));
//! let analysis = Solver::new(1)?.analyse(&game, &request, Limits::default())?;
//! assert_eq!(analysis.lines[0].score, Score::Mate(1));
//! # Ok::<(), matein::Error>(())
//! ```

mod judged;
mod material;
mod open;
mod play;
mod report;

use matein_core::board::stipulations::{Play, Stipulation};
use matein_core::uci::Score;
use matein_core::{Goal, Query, Verdict};

use crate::error::Error;
use crate::game::{Game, GameError, Move};
use crate::limits::{Line, Meter};
use crate::search::{self, Examiner, Searcher, Workspace};
use report::Report;

/// What an analysis works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Choosing a move, looking at most so many plies ahead. With no such bound it hunts for a mate
    /// by either side at any depth, shortens it, and proves it least.
    Play(Option<u32>),
    /// One query, whose verdict is given.
    Solve(Query),
    /// A mate for either side, with most effort on the first query. The verdict is about the side
    /// that mates, or else about the first.
    Either([Query; 2]),
    /// The solutions of helpplay, or a line for each key of other play, the shortest first. They
    /// score 0. Of a series, a line has only the first move.
    Stipulated(Stipulation),
}

/// A task, and the first moves that it ranks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What to work on.
    pub task: Task,
    /// How many lines are wanted. Mates can be put in order only if their queries are least.
    pub lines: usize,
    /// If not empty, the only first moves to consider.
    pub first_moves: Vec<Move>,
}

impl Request {
    /// Asks for the best line among all first moves.
    pub fn new(task: Task) -> Self {
        Self { task, lines: 1, first_moves: Vec::new() }
    }

    fn goal(&self) -> Result<Goal, Error> {
        match self.task {
            Task::Solve(query) => Ok(query.goal),
            Task::Either([first, second])
                if first.attacker == second.attacker
                    || [first.goal, second.goal] != [Goal::Mate; 2] =>
            {
                Err(Error::unsupported("either side's mate needs a query about mate for each side"))
            }
            Task::Play(_) | Task::Either(_) | Task::Stipulated(_) => Ok(Goal::Mate),
        }
    }
}

/// The best lines, and what is proven.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The plies looked ahead.
    pub depth: u32,
    /// The best first. There is one whenever there is a legal move.
    pub lines: Vec<Line>,
    /// The answer to the task's query, if it has one.
    pub verdict: Option<Verdict>,
    /// If the line of a draw ends in a family: its positions, that one first.
    pub family: Vec<Game>,
    /// The nodes searched.
    pub nodes: u64,
}

pub(crate) fn analyse(
    game: &Game,
    request: &Request,
    workspace: &mut Workspace,
    meter: &mut Meter<'_>,
) -> Result<Analysis, Error> {
    let goal = request.goal()?;
    if let Task::Solve(query) = request.task {
        search::check_goal(game, query)?;
    }
    if let Some(&mv) = request.first_moves.iter().find(|&&mv| !game.is_legal(mv)) {
        return Err(GameError::Illegal(mv).into());
    }
    if let Task::Stipulated(stipulation) = request.task {
        let examiner = &mut Examiner { workspace, supervisor: meter };
        let (verdict, solved) = solutions(game, stipulation, request, examiner)?;
        let mut report = Report::new(game, goal, &request.first_moves, request.lines.max(1), meter);
        let lines = solved
            .into_iter()
            .chain(
                report
                    .last_word()
                    .into_iter()
                    .map(|line| Line { score: Score::Cp(0), ..line })
                    .filter(|_| verdict.mate().is_none()),
            )
            .collect();
        let (depth, verdict) = (stipulation.plies(), Some(verdict));
        return Ok(Analysis { depth, lines, verdict, nodes: meter.nodes(), family: Vec::new() });
    }
    let mut report = Report::new(game, goal, &request.first_moves, request.lines.max(1), meter);
    workspace.prepare(game, u32::MAX);
    let verdict = workspace.search(game, |searcher| match request.task {
        Task::Solve(query) => Some(solve(query, searcher, &mut report)),
        Task::Either(queries) => Some(solve_either(queries, searcher, &mut report)),
        Task::Stipulated(_) => None,
        Task::Play(None) if game.as_board().is_some() => {
            open::analyse(searcher, &mut report);
            None
        }
        Task::Play(plies) => {
            play::choose(plies, searcher, &mut report);
            None
        }
    });
    let lines = report.last_word();
    let depth = report.depth_for(&lines);
    Ok(Analysis { depth, lines, verdict, nodes: report.meter.nodes(), family: report.family })
}

fn solutions(
    game: &Game,
    stipulation: Stipulation,
    request: &Request,
    examiner: &mut Examiner<'_>,
) -> Result<(Verdict, Vec<Line>), Error> {
    let is_played = stipulation.play() != Play::ProofGame && !stipulation.is_direct_mate();
    let position = game.as_board().filter(|_| is_played).map(|game| game.position());
    let unfit =
        || Error::unsupported(format!("{stipulation} is not analysed as a stipulation here"));
    let (position, allowed) = (position.ok_or_else(unfit)?, &request.first_moves);
    let moves =
        position.legal_moves().filter(|&mv| allowed.is_empty() || allowed.contains(&mv.into()));
    let outcome = examiner.stipulated(position, stipulation, moves.collect(), request.lines.max(1));
    let plies = if stipulation.play() == Play::SeriesHelp { 1 } else { usize::MAX };
    let moves =
        outcome.lines.iter().map(|line| line.iter().take(plies).map(|&mv| mv.into()).collect());
    Ok((outcome.verdict, moves.map(|moves| Line { score: Score::Cp(0), moves }).collect()))
}

fn solve(query: Query, searcher: &mut dyn Searcher, report: &mut Report<'_, '_>) -> Verdict {
    let finding = searcher.prove(query, report.unsettled().as_deref(), report);
    report.family.clone_from(&finding.family);
    if finding.line.is_empty() && !finding.family.is_empty() {
        report.stay_in_family();
    }
    if report.settle(&finding) {
        report.settle_more(query, searcher);
    }
    finding.verdict
}

fn solve_either(
    queries: [Query; 2],
    searcher: &mut dyn Searcher,
    report: &mut Report<'_, '_>,
) -> Verdict {
    let findings = searcher.prove_either(queries, report.unsettled().as_deref(), report);
    let mating = findings.iter().position(|finding| finding.verdict.mate().is_some());
    // Without a mate, the opponent's failure shows a move that holds.
    let shown = mating.unwrap_or(1);
    report.reach(findings[0].verdict);
    if report.settle(&findings[shown]) {
        report.settle_more(queries[shown], searcher);
    }
    findings[mating.unwrap_or(0)].verdict
}
