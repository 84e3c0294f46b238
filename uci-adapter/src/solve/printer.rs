//! Prints answers with the fate of what was stated, and keeps the tally.

use anyhow::Result;
use matein_core::{Goal, Verdict};
use serde::Serialize;

use super::check::{Check, Fate};
use super::{diagram, epd, words};
use crate::geometry::{AnyGame, Game, with_game};
use crate::pool::Answer;
use crate::read::Problem;
use crate::terminal::{self, Status};
use crate::whole::{Unfinished, Whole, tree};

/// What became of one line of input.
pub(crate) struct Outcome {
    pub(crate) line: u64,
    pub(crate) solved: Result<(Problem, Answer)>,
}

/// A verdict's name, its number of moves, and its reason.
pub(super) fn parts(verdict: Verdict) -> (&'static str, Option<u32>, Option<String>) {
    match verdict {
        Verdict::Win { moves, .. } => ("win", Some(moves), None),
        Verdict::WinWithin { moves, .. } => ("win-within", Some(moves), None),
        Verdict::None { moves, .. } => ("none", Some(moves), None),
        Verdict::Unknown { refuted, reason, .. } => ("unknown", refuted, Some(reason.to_string())),
        _ => ("unknown", None, None),
    }
}

#[derive(Serialize)]
struct Solved<'a> {
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    position: String,
    verdict: &'a str,
    attacker: String,
    moves: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    pv: &'a [String],
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<Fate>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    wrong_keys: &'a [&'a str],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(flatten)]
    whole: &'a Whole,
}

#[derive(Serialize)]
struct Unread {
    line: u64,
    error: String,
}

#[derive(Default)]
pub(crate) struct Printer {
    json: bool,
    pgn: bool,
    epd: bool,
    /// Whether the goal is another than mate.
    other_goal: bool,
    /// Whether the problems come from lines that are worth naming.
    numbered: bool,
    status: Status,
    mates: u64,
    refutations: u64,
    undecided: u64,
    unreadable: u64,
    checks: [u64; 4],
}

impl Printer {
    pub(crate) fn new(json: bool, numbered: bool) -> Self {
        Self { json, numbered, ..Self::default() }
    }

    /// Prints PGN in place of text, if `pgn` is set.
    pub(super) fn with_pgn(self, pgn: bool) -> Self {
        Self { pgn, ..self }
    }

    /// Prints EPD in place of text, if `epd` is set.
    pub(super) fn with_epd(self, epd: bool) -> Self {
        Self { epd, ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.total() == 0
    }

    fn total(&self) -> u64 {
        self.mates + self.refutations + self.undecided + self.unreadable
    }

    pub(crate) fn print(&mut self, &Outcome { line, ref solved }: &Outcome) -> Result<()> {
        let place = if self.numbered { format!("line {line}: ") } else { String::new() };
        let (problem, answer) = match solved {
            Ok(solved) => solved,
            Err(error) => {
                self.unreadable += 1;
                self.status = Status::BadInput;
                terminal::tell(format_args!("error: {place}{error:#}"));
                if self.epd {
                    return terminal::print(terminal::printable(&format!("# {place}{error:#}")));
                }
                let unread = Unread { line, error: format!("{error:#}") };
                return if self.json { terminal::print_json(&unread) } else { Ok(()) };
            }
        };
        let Answer { verdict, whole, .. } = answer;
        self.other_goal = whole.goal != Goal::Mate;
        let check = Check::of(problem, answer);
        let (check, fate) = (check.as_ref(), check.as_ref().map(|check| check.fate));
        self.count(*verdict, fate);
        if let Some(reason) = whole.unfinished {
            self.status = self.status.max(Status::Undecided);
            let cause = Unfinished(reason);
            terminal::tell(format_args!("warning: {place}the answer is not complete: {cause}"));
        }
        for warning in &problem.warnings {
            terminal::tell(format_args!("warning: {place}{warning}"));
        }
        if self.epd {
            return terminal::print(epd::write(problem, answer, check)?);
        }
        if let (true, AnyGame::Board(game)) = (self.pgn, &problem.game) {
            let name = problem.id.as_deref().unwrap_or("?");
            let remark = words::sentence_on(whole.goal, *verdict);
            return terminal::print(tree::pgn(game.position(), whole.tree.as_ref(), name, &remark));
        }
        let position = with_game!(&problem.game, game => Game::position(game).to_string());
        if !self.json {
            let name = problem.id.as_ref().map(|id| format!(" ({})", terminal::printable(id)));
            let heading = format!("{place}{position}{}", name.unwrap_or_default());
            let gap = if self.numbered { "\n" } else { "" };
            return terminal::print(format_args!(
                "{heading}\n\n{}{gap}",
                describe(problem, answer, check)?
            ));
        }
        let (verdict, moves, reason) = parts(answer.verdict);
        terminal::print_json(&Solved {
            line,
            id: problem.id.as_deref(),
            position,
            verdict,
            attacker: answer.verdict.attacker().to_string(),
            moves,
            reason,
            pv: &answer.pv,
            nodes: answer.nodes,
            stated: problem.stated.map(|stated| stated.0),
            check: fate,
            wrong_keys: check.map(Check::wrong_keys).unwrap_or_default(),
            warnings: &problem.warnings,
            whole,
        })
    }

    fn count(&mut self, verdict: Verdict, fate: Option<Fate>) {
        let (tally, status) = match verdict {
            Verdict::Win { .. } => (&mut self.mates, Status::Decided),
            Verdict::None { .. } => (&mut self.refutations, Status::Decided),
            _ => (&mut self.undecided, Status::Undecided),
        };
        *tally += 1;
        let contradicted = fate.is_some_and(Fate::is_contradiction);
        self.status = self.status.max(if contradicted { Status::Contradicted } else { status });
        if let Some(fate) = fate {
            self.checks[fate as usize] += 1;
        }
    }

    /// Sums up a file: on standard error if the output is for a program.
    pub(crate) fn finish(self) -> Result<Status> {
        let Self { mates, refutations, undecided, unreadable, .. } = self;
        let mut lines = vec![format!(
            "{}: {mates} with {}, {refutations} without, {undecided} undecided, {unreadable} unreadable.",
            words::counted(self.total(), "problem"),
            if self.other_goal { "the goal" } else { "mate" },
        )];
        if self.checks != [0; 4] {
            let counts = self.checks.iter().zip(Fate::NAMES);
            let counts: Vec<_> = counts.map(|(count, name)| format!("{count} {name}")).collect();
            lines.push(format!("Stated answers: {}.", counts.join(", ")));
        }
        match (self.numbered, self.json || self.pgn || self.epd) {
            (false, _) => {}
            (true, true) => lines.iter().for_each(terminal::tell),
            (true, false) => terminal::print(lines.join("\n"))?,
        }
        Ok(self.status)
    }
}

/// The diagram, the verdict in words, the line, and the fate of the stated answer.
fn describe(problem: &Problem, answer: &Answer, check: Option<&Check<'_>>) -> Result<String> {
    let (diagram, line) = with_game!(&problem.game, game => {
        let position = Game::position(game);
        (diagram::draw(position, !answer.verdict.attacker()), words::line(position, &answer.pv)?)
    });
    let mover = words::side(problem.game.mover());
    let sentence = words::sentence_on(answer.whole.goal, answer.verdict);
    let mut text = format!("{diagram}\n{mover} to move. {sentence}");
    if !line.is_empty() {
        let label = if answer.verdict.mate().is_some() { "" } else { "A move that holds: " };
        text += &format!("\n{label}{line}");
    }
    if let Some(check) = check {
        text += &format!("\nStated {check}: {}.", check.fate.name());
    }
    Ok(format!("{text}{}", answer.whole))
}
