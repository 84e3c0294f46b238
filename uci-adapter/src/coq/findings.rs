//! The theorems of a retrograde analysis.

use matein_core::Color;
use matein_core::board::Square;
use matein_core::board::retro::{Ply, Question, Retraction, RetroPosition};

use super::script::Script;
use super::terms::{self, Played, kind, moves};
use super::walk::{self, Found, REPLAY, UNCOUNTED};
use crate::error::Error;
use crate::render::retro::{forced_in_words, texts};
use crate::render::side;
use crate::retro::Analysis;

/// The most retractions that Coq must try for one file. It keeps `coqc` to minutes.
const MOST_RETRACTIONS: u64 = 1_000_000;

/// States the findings of `analysis`, as far as they follow from taking moves back. `name` becomes
/// a comment.
///
/// # Errors
/// If the game is one of Chess960, or if even its last moves are too large a theorem for Coq.
pub fn retro(analysis: &Analysis, name: Option<&str>) -> Result<Script, Error> {
    let (position, plies) = (analysis.position, analysis.plies);
    terms::orthodox(&position)?;
    let mut script = Script::new(matein_core::coq::RETRO);
    script.problem(name, &position.to_string(), &position.position(), &terms::given(&position));
    let mut writer = Writer { script, position, plies, size: 0, pending: 0 };
    writer.last_moves(analysis).map_err(|gap| {
        Error::Unsupported(format!("the theorem of the last moves is {}", gap.reason()))
    })?;
    if let Some(game) = analysis.game() {
        writer.game(&game);
    }
    for question in position.questions() {
        if let Some(answer) = analysis.deduction(question) {
            writer.deduction(question, answer);
        }
    }
    let mut too_large = false;
    for (ply, found) in (1..).zip(analysis.plies()) {
        let mover = analysis.mover(ply as usize);
        if !too_large {
            too_large = writer.ply(ply, found, mover);
        } else if forced_in_words(found, mover).is_some() || found.could().is_some() {
            let finding = format!("What was played from ply {ply} back");
            writer.script.leave_out(&finding, "a ply nearer to the diagram is already too large");
            break;
        }
    }
    Ok(writer.script.finish(writer.size, "retraction"))
}

/// Why a finding is no theorem.
#[derive(Clone, Copy)]
enum Gap {
    /// Some history speaks against it, which only the tests of legality rule out.
    StaticTest,
    /// The file would have at least so many retractions.
    TooLarge(u64),
}

impl Gap {
    fn reason(self) -> String {
        match self {
            Self::StaticTest => "it rests on a static test or another test of legality".to_owned(),
            Self::TooLarge(size) => format!(
                "too large for Coq to check: at least {size} retractions, \
                 and the limit is {MOST_RETRACTIONS}"
            ),
        }
    }
}

/// A statement, and the tactic that leaves a computation of it.
type Theorem = (String, String);
type Test<'a> = &'a dyn Fn(Retraction) -> bool;

struct Writer {
    script: Script,
    position: RetroPosition,
    plies: u32,
    /// The retractions that Coq tries for the theorems so far, and for the one in hand.
    size: u64,
    pending: u64,
}

impl Writer {
    fn spend(&mut self, size: u64) -> Result<(), Gap> {
        self.pending = self.pending.saturating_add(size);
        let total = self.size.saturating_add(self.pending);
        if total > MOST_RETRACTIONS { Err(Gap::TooLarge(total)) } else { Ok(()) }
    }

    /// A history of `case` whose move at `ply` passes `test`.
    fn history(
        &mut self,
        case: &RetroPosition,
        ply: u32,
        test: Test<'_>,
    ) -> Result<Option<String>, Gap> {
        match walk::barren(case, self.plies, ply, test) {
            Ok(_) => Ok(None),
            Err(Found::History(line)) => {
                self.spend(REPLAY * line.len() as u64).map(|()| Some(moves(&line)))
            }
            Err(Found::TooMany) => Err(Gap::TooLarge(UNCOUNTED)),
        }
    }

    /// Makes sure that Coq can see that there is no such history.
    fn exclude(&mut self, case: &RetroPosition, ply: u32, test: Test<'_>) -> Result<(), Gap> {
        match walk::barren(case, self.plies, ply, test) {
            Ok(size) => self.spend(size),
            Err(Found::History(_)) => Err(Gap::StaticTest),
            Err(Found::TooMany) => Err(Gap::TooLarge(UNCOUNTED)),
        }
    }

    /// Writes a finding as a theorem, or names it as left out. Tells whether it was too large.
    fn state(&mut self, name: &str, words: &str, theorem: Result<Theorem, Gap>) -> bool {
        let size = std::mem::take(&mut self.pending);
        match &theorem {
            Ok((statement, tactic)) => {
                self.size += size;
                self.script.theorem(name, words, statement, tactic);
            }
            Err(gap) => self.script.leave_out(words, &gap.reason()),
        }
        matches!(theorem, Err(Gap::TooLarge(_)))
    }

    /// These are found anew, since the analysis may have used static tests.
    fn last_moves(&mut self, analysis: &Analysis) -> Result<(), Gap> {
        let (position, plies) = (self.position, self.plies);
        let (possible, histories) = self.witnessed(1, position.retractions().collect())?;
        if possible.is_empty() {
            self.exclude(&position, 0, &|_| true)?;
            let statement = format!("~ HasHistory {plies} problem /\\ Illegal problem");
            let words = "There is no history, so no game reaches the position.";
            self.state("illegal", words, Ok((statement, "apply no_history_or_game".to_owned())));
            return Ok(());
        }
        let theorem = self.exactly(1, &possible, &histories)?;
        self.state("last_moves", "These are exactly the possible last moves.", Ok(theorem));
        let is_open =
            |last| analysis.retractions().contains(last) || analysis.undecided().contains(last);
        let rejected: Vec<_> = possible.iter().filter(|last| !is_open(last)).copied().collect();
        let finding = match analysis.flaw() {
            Some(flaw) => format!("The position is illegal: {flaw}"),
            None if analysis.is_illegal() => "The position is illegal".to_owned(),
            None if rejected.is_empty() => return Ok(()),
            None => format!("The last move was none of {}", texts(&rejected).join(" ")),
        };
        self.script.leave_out(&finding, &Gap::StaticTest.reason());
        Ok(())
    }

    /// The `candidates` that some history has at `ply`, in ASCII order, and a history for each.
    fn witnessed(
        &mut self,
        ply: u32,
        mut candidates: Vec<Retraction>,
    ) -> Result<(Vec<Retraction>, Vec<String>), Gap> {
        candidates.sort_by_cached_key(Retraction::to_string);
        let (position, mut found) = (self.position, Vec::new());
        for candidate in candidates {
            let history = self.history(&position, ply, &|it| it == candidate)?;
            found.extend(history.map(|history| (candidate, history)));
        }
        Ok(found.into_iter().unzip())
    }

    fn exactly(
        &mut self,
        ply: u32,
        listed: &[Retraction],
        histories: &[String],
    ) -> Result<Theorem, Gap> {
        let (position, plies) = (self.position, self.plies);
        self.exclude(&position, ply, &|it| !listed.contains(&it))?;
        Ok((
            format!("forall m, Could {plies} problem {ply} m <-> In m {}", moves(listed)),
            format!("simple apply (exactly {})", terms::list(histories)),
        ))
    }

    fn game(&mut self, game: &[Retraction]) {
        let theorem = (format!("Reaches {} problem", moves(game)), "apply reaches".to_owned());
        let theorem = self.spend(REPLAY * game.len() as u64).map(|()| theorem);
        self.state("game", "This game reaches the position.", theorem);
    }

    /// Tells whether a finding was too large.
    fn ply(&mut self, ply: u32, found: &Ply, mover: Color) -> bool {
        let mut too_large = false;
        if let Some(forced) = forced_in_words(found, mover) {
            let theorem = self.must(ply, found);
            too_large = self.state(
                &format!("ply_{ply}_forced"),
                &format!("At ply {ply}, {forced}"),
                theorem,
            );
        }
        if let Some(could) = found.could().filter(|_| ply > 1) {
            let words =
                format!("The moves that are possible at ply {ply} are {}.", texts(could).join(" "));
            let theorem = self
                .witnessed(ply, could.to_vec())
                .and_then(|(listed, histories)| self.exactly(ply, &listed, &histories));
            too_large |= self.state(&format!("ply_{ply}_moves"), &words, theorem);
        }
        too_large
    }

    fn must(&mut self, ply: u32, found: &Ply) -> Result<Theorem, Gap> {
        let (position, plies) = (self.position, self.plies);
        let holds = |it: Retraction| {
            found.must_play().is_none_or(|mv| mv == it.played())
                && found.must_move().is_none_or(|role| role == it.role())
                && found.must_capture().is_none_or(|role| Some(role) == it.captured())
                && (!found.must_be_capture() || it.captured().is_some())
        };
        self.exclude(&position, ply, &|it| !holds(it))?;
        let history = self.history(&position, ply, &holds)?.ok_or(Gap::StaticTest)?;
        let statement = format!("Must {plies} problem {ply} (fun m => {})", property(found));
        Ok((statement, format!("must_by {history}")))
    }

    fn deduction(&mut self, question: Question, answer: bool) {
        let Some(open) = self.position.supposing(Question::ToMove(self.turn())) else { return };
        let case = self.position.supposing(question);
        let (name, words, rest) = match (question, answer) {
            (Question::EnPassant(target), true) => return self.en_passant(&open, target),
            (Question::EnPassant(target), false) => (
                format!("no_en_passant_{target}"),
                format!("A capture en passant on {target} is impossible."),
                Some(open),
            ),
            (Question::Castling(rook), false) => (
                format!("castling_lost_{rook}"),
                format!("Castling with the rook on {rook} is lost."),
                case.map(RetroPosition::with_unknown_castling),
            ),
            (Question::ToMove(color), false) => (
                format!("{color}_is_not_to_move"),
                format!("{} cannot be to move.", side(color)),
                self.position.supposing(Question::ToMove(!color)),
            ),
            // That one side is to move is stated of the other.
            _ => return,
        };
        let theorem = self.ruled_out(case, rest);
        self.state(&name, &words, theorem);
    }

    fn turn(&self) -> Color {
        self.position.position().side_to_move()
    }

    /// No game reaches `case`. A history of `rest` shows that this is for what they differ in.
    fn ruled_out(
        &mut self,
        case: Option<RetroPosition>,
        rest: Option<RetroPosition>,
    ) -> Result<Theorem, Gap> {
        let given = match case {
            Some(case) => self.exclude(&case, 0, &|_| true).map(|()| terms::given(&case))?,
            // The side that would wait is in check, so Coq finds no last move.
            None => format!("Given diagram {} [] Unknown", side(!self.turn())),
        };
        let (mut statement, mut tactic) =
            (format!("Illegal ({given})"), format!("apply (illegal_within {})", self.plies));
        if let Some(rest) = rest
            && let Some(history) = self.history(&rest, 0, &|_| true)?
        {
            statement += &format!("\n  /\\ HasHistory {} ({})", self.plies, terms::given(&rest));
            tactic = format!("split; [{tactic} | apply (has_history {history})]");
        }
        Ok((statement, tactic))
    }

    fn en_passant(&mut self, open: &RetroPosition, target: Square) {
        let skips = |it: Retraction| it.skipped() == Some(target);
        let theorem = self.exclude(open, 1, &|it| !skips(it)).and_then(|()| {
            let history = self.history(open, 1, &skips)?.ok_or(Gap::StaticTest)?;
            let statement =
                format!("MayTakeEnPassant {} ({}) {target}", self.plies, terms::given(open));
            Ok((statement, format!("apply (en_passant_by {history})")))
        });
        let words = format!("A capture en passant on {target} is allowed.");
        self.state(&format!("en_passant_{target}"), &words, theorem);
    }
}

/// What must hold of the move `m`.
fn property(found: &Ply) -> String {
    let captured = found.must_capture();
    let played = found.must_move().zip(found.must_play());
    if let Some((role, mv)) = played
        && (captured.is_some()
            || found.could().is_some_and(|could| could.iter().all(|it| it.captured().is_none())))
    {
        return format!("m = {}", Played { role, mv, captured });
    }
    let moved = match played {
        Some((role, mv)) => {
            Some(format!("without_victim m = {}", Played { role, mv, captured: None }))
        }
        None => found.must_move().map(|role| format!("mover m = {}", kind(role))),
    };
    let took = match captured {
        Some(role) => Some(format!("victim m = Some {}", kind(role))),
        None => found.must_be_capture().then(|| "victim m <> None".to_owned()),
    };
    Vec::from_iter(moved.into_iter().chain(took)).join(" /\\ ")
}
