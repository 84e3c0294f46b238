//! Prints answers with the fate of what was stated, and keeps the tally.

use anyhow::Result;
use matein::render::{self, Cases, Check, Fate, Review, Soundness, Style, html};
use matein::{Answer, Goal, Reason, Verdict};

use crate::terminal::{self, Status};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Epd,
    Pgn,
    Html,
}

#[derive(Default)]
pub(super) struct Printer {
    format: Format,
    pub(super) style: Style,
    /// Whether a problem without its intended solutions, or with more, is a contradiction.
    pub(super) unique: bool,
    /// Whether the goal is another than mate.
    other_goal: bool,
    /// Whether the problems come from lines that are worth naming.
    numbered: bool,
    status: Status,
    mates: u64,
    refutations: u64,
    undecided: u64,
    unreadable: u64,
    checks: [u64; Fate::ALL.len()],
    reviews: [u64; Soundness::ALL.len()],
    with_duals: u64,
}

impl Printer {
    pub(super) fn new(format: Format, numbered: bool) -> Self {
        Self { format, numbered, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.total() == 0
    }

    fn total(&self) -> u64 {
        self.mates + self.refutations + self.undecided + self.unreadable
    }

    /// Prints what became of one `line` of input.
    pub(super) fn print(&mut self, line: u64, solved: &Result<Cases>) -> Result<()> {
        let place = if self.numbered { format!("line {line}: ") } else { String::new() };
        if self.format == Format::Html && self.is_empty() {
            terminal::print(html::HEAD)?;
        }
        let cases = match solved {
            Ok(solved) => solved,
            Err(error) => {
                self.unreadable += 1;
                self.status = Status::BadInput;
                terminal::tell(format_args!("error: {place}{error:#}"));
                return match self.format {
                    Format::Epd => {
                        terminal::print(render::printable(&format!("# {place}{error:#}")))
                    }
                    Format::Json => terminal::print_error_json(line, error),
                    Format::Html => terminal::print(html::remark(format_args!("{place}{error:#}"))),
                    Format::Text | Format::Pgn => Ok(()),
                };
            }
        };
        let (problem, answer) = cases.worst();
        self.other_goal |= answer.goal() != Goal::Mate || answer.stipulation().is_some();
        self.count(answer.verdict(), Check::of(problem, answer).map(|check| check.fate));
        self.review(cases);
        cases.iter().for_each(|(_, answer)| self.warn(&place, answer));
        for warning in &problem.warnings {
            terminal::tell(format_args!("warning: {place}{warning}"));
        }
        match self.format {
            Format::Text => {
                let gap = if self.numbered { "\n" } else { "" };
                terminal::print(format_args!("{place}{}{gap}", cases.text(self.style)))
            }
            Format::Html => terminal::print(html::entry(cases, self.style)),
            Format::Json => terminal::print_json(&cases.json(line)),
            Format::Epd => {
                cases.iter().try_for_each(|(case, it)| terminal::print(render::epd(case, it)))
            }
            Format::Pgn => cases
                .iter()
                .filter_map(|(case, it)| render::pgn(case, it))
                .try_for_each(terminal::print),
        }
    }

    /// A problem with several cases is as sound as the least sound of them.
    fn review(&mut self, cases: &Cases) {
        let reviews = || cases.iter().filter_map(|(case, answer)| Review::of(case, answer));
        if let Some(worst) = reviews().max_by_key(|review| review.soundness as usize) {
            self.reviews[worst.soundness as usize] += 1;
        }
        self.with_duals += u64::from(reviews().any(|review| review.duals > Some(0)));
        if self.unique && reviews().any(|review| !review.is_unique()) {
            self.status = self.status.max(Status::Contradicted);
        }
    }

    fn warn(&mut self, place: &str, answer: &Answer) {
        if let Some(reason) = answer.unfinished() {
            self.status = self.status.max(Status::Undecided);
            let cause = match reason {
                Reason::Time => "the time ran out",
                _ => {
                    "the work exceeds the solver's limits; a tree, a proof or a list of solutions may take as much memory as --hash"
                }
            };
            terminal::tell(format_args!("warning: {place}the answer is not complete: {cause}"));
        }
        for failure in answer.failures() {
            self.status = Status::BadInput;
            terminal::tell(format_args!("error: {place}{failure}"));
        }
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
    pub(super) fn finish(self) -> Result<Status> {
        let Self { mates, refutations, undecided, unreadable, .. } = self;
        let mut lines = vec![format!(
            "{}: {mates} with {}, {refutations} without, {undecided} undecided, {unreadable} unreadable.",
            render::counted(self.total(), "problem"),
            if self.other_goal { "the goal" } else { "mate" },
        )];
        if self.checks.iter().any(|&count| count > 0) {
            let counts = self.checks.iter().zip(Fate::ALL);
            let counts: Vec<_> =
                counts.map(|(count, fate)| format!("{count} {}", fate.name())).collect();
            lines.push(format!("Stated answers: {}.", counts.join(", ")));
        }
        if self.reviews.iter().any(|&count| count > 0) {
            let counts = self.reviews.iter().zip(Soundness::ALL);
            let counts: Vec<_> =
                counts.map(|(count, it)| format!("{count} {}", it.name())).collect();
            let duals = (self.with_duals > 0).then(|| format!("; {} with duals", self.with_duals));
            lines.push(format!("Soundness: {}{}.", counts.join(", "), duals.unwrap_or_default()));
        }
        match (self.numbered, self.format) {
            (_, Format::Html) => terminal::print(html::foot(lines.join("\n")))?,
            (false, _) => {}
            (true, Format::Text) => terminal::print(lines.join("\n"))?,
            (true, _) => lines.iter().for_each(terminal::tell),
        }
        Ok(self.status)
    }
}
