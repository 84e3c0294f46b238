//! An analysis as people read it.

use matein_core::board::retro::{Ply, Question, Retraction};
use matein_core::{Color, Reason, Role};

use crate::render::words::{line, side};
use crate::retro::{Analysis, Rejection};

/// The retractions' texts in ASCII order. Pieces of different kinds may share one.
pub fn texts(retractions: &[Retraction]) -> Vec<String> {
    let mut texts: Vec<_> = retractions.iter().map(Retraction::to_string).collect();
    texts.sort();
    texts.dedup();
    texts
}

fn in_order(retractions: &[Retraction]) -> String {
    retractions.iter().map(Retraction::to_string).collect::<Vec<_>>().join(" ")
}

fn plies(count: usize) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

impl Rejection {
    pub(super) fn words(&self) -> String {
        match (self.earlier, &self.line[..]) {
            (false, _) => self.flaw.to_string(),
            (true, []) => format!("in the position before it, {}", self.flaw),
            (true, line) => {
                format!("at best {} can be taken back too, and then {}", in_order(line), self.flaw)
            }
        }
    }
}

impl Analysis {
    /// The side that moved `ply` plies ago.
    pub(crate) fn mover(&self, ply: usize) -> Color {
        let next = self.position.position().side_to_move();
        if ply.is_multiple_of(2) { next } else { !next }
    }

    /// The moves of the game, if there is one, with their numbers.
    pub(super) fn movetext(&self) -> String {
        let Some(game) = &self.game else { return String::new() };
        let moves: Vec<_> = game.moves.iter().map(|next| next.played().into()).collect();
        line(&game.start.into(), &moves)
    }

    /// The findings, one a line, in paragraphs. Lines under a heading are indented.
    pub(super) fn paragraphs(&self) -> Vec<Vec<String>> {
        let under = |heading: &str, lines: Vec<String>| {
            let heading = (!lines.is_empty()).then(|| heading.to_owned());
            heading.into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect()
        };
        let paragraphs = [
            self.summary(),
            under("Plies back:", self.forced()),
            under("Deductions, each given the rest of the FEN:", self.deductions()),
            under("Rejected:", self.rejections()),
        ];
        paragraphs.into_iter().filter(|lines| !lines.is_empty()).collect()
    }

    fn summary(&self) -> Vec<String> {
        let (depth, mover) = (plies(self.plies as usize), side(self.mover(1)));
        let start = self.start().map_or("the start".to_owned(), |start| start.to_string());
        let mut lines = vec![match (self.game(), self.flaw) {
            (_, Some(flaw)) => format!("Illegal: {flaw}."),
            _ if self.is_illegal() => format!("Illegal: no history of {depth} leads here."),
            (Some(game), _) if game.is_empty() => {
                "Legal: the pieces stand as at the start.".to_owned()
            }
            (Some(game), _) if self.game.as_ref().is_some_and(|game| !game.is_shortest) => {
                format!("Legal: this game of {} leads here. {}", plies(game.len()), self.movetext())
            }
            (Some(game), _) => format!("Legal: {} leads here from {start}.", in_order(&game)),
            _ if self.retractions.is_empty() => format!("No history of {depth} was found yet."),
            _ => format!("{depth} can be taken back, which does not prove the position legal."),
        }];
        lines.extend(self.unproven.map(|reason| match reason {
            Reason::Capacity => {
                "No orthodox game leads here, and none of Chess960 is sought.".to_owned()
            }
            Reason::Time => "No game was found before the time ran out.".to_owned(),
            _ => "No game was found within the limits.".to_owned(),
        }));
        if !self.retractions.is_empty() {
            lines.push(format!("{mover}'s last move could be: {}", in_order(&self.retractions)));
        }
        if let Some(reason) = self.reason {
            let cause = if reason == Reason::Time { "the time ran out" } else { "it was stopped" };
            lines.push(format!("Undecided, since {cause}: {}", in_order(&self.undecided)));
        }
        lines
    }

    /// Runs of plies about which there is nothing to say share a line.
    fn forced(&self) -> Vec<String> {
        if self.is_illegal() || self.reason.is_some() {
            return Vec::new();
        }
        let sentence = |ply: usize| match self.by_ply.get(ply - 1) {
            Some(found) => ply_in_words(found, self.mover(ply), ply),
            None => "Not settled within the limits.".to_owned(),
        };
        let all: Vec<_> = (1..=self.plies as usize).map(|ply| (ply, sentence(ply))).collect();
        let line = |run: &[(usize, String)]| match run {
            [(first, words), .., (last, _)] => format!("{first} to {last}: {words}"),
            _ => format!("{}: {}", run[0].0, run[0].1),
        };
        all.chunk_by(|a, b| a.1 == b.1).map(line).collect()
    }

    fn deductions(&self) -> Vec<String> {
        let position = self.position.position();
        let forced_turn = self.answers.iter().any(|(question, answer)| {
            matches!((question, answer), (Question::ToMove(_), Some(Some(true))))
        });
        let words = |&(question, answer): &(Question, Option<Option<bool>>)| {
            let subject = match question {
                Question::ToMove(color) => match answer {
                    Some(Some(true)) => return Some(format!("{} must be to move.", side(color))),
                    Some(Some(false)) if forced_turn => return None,
                    _ => format!("{} to move", side(color)),
                },
                Question::Castling(rook) => {
                    format!(
                        "{}'s castling with the rook on {rook}",
                        side(position.piece_at(rook)?.color)
                    )
                }
                Question::EnPassant(target) => format!("A capture en passant on {target}"),
                _ => return None,
            };
            let finding = match answer {
                None => "is not settled",
                Some(None) => "is not ruled out",
                Some(Some(true)) => "is provably allowed",
                Some(Some(false)) if matches!(question, Question::Castling(_)) => {
                    "is provably lost"
                }
                Some(Some(false)) => "is impossible",
            };
            Some(format!("{subject} {finding}."))
        };
        if self.reason.is_some() {
            Vec::new()
        } else {
            self.answers.iter().filter_map(words).collect()
        }
    }

    /// One line for each reason. Those that took a search come first.
    fn rejections(&self) -> Vec<String> {
        let mut groups: Vec<(String, Vec<Retraction>)> = Vec::new();
        let (earlier, at_once): (Vec<_>, Vec<_>) = self.rejected.iter().partition(|r| r.earlier);
        for rejection in earlier.into_iter().chain(at_once) {
            let words = rejection.words();
            match groups.iter_mut().find(|(known, _)| *known == words) {
                Some((_, group)) => group.push(rejection.retraction),
                None => groups.push((words, vec![rejection.retraction])),
            }
        }
        groups.iter().map(|(words, group)| format!("{}: {words}.", in_order(group))).collect()
    }
}

/// What must have been played, if anything.
pub(crate) fn forced_in_words(found: &Ply, mover: Color) -> Option<String> {
    let moved = match (found.must_move(), found.must_play()) {
        (Some(role), Some(mv)) if mv.is_castling() => {
            Some(format!("castled with the {role} on {} and the rook on {}", mv.from(), mv.to()))
        }
        (Some(role), Some(mv)) => {
            let promotion = mv.promotion().map(|role| format!(" to become a {role}"));
            Some(format!(
                "moved the {role} from {} to {}{}",
                mv.from(),
                mv.to(),
                promotion.unwrap_or_default()
            ))
        }
        (Some(Role::King), None) => Some("moved the king".to_owned()),
        (role, _) => role.map(|role| format!("moved a {role}")),
    };
    let captured = found.must_be_capture().then(|| {
        found.must_capture().map_or("captured".to_owned(), |role| format!("captured a {role}"))
    });
    let facts: Vec<_> = moved.into_iter().chain(captured).collect();
    (!facts.is_empty()).then(|| format!("{} must have {}.", side(mover), facts.join(" and ")))
}

fn ply_in_words(found: &Ply, mover: Color, ply: usize) -> String {
    let mut words = forced_in_words(found, mover).unwrap_or("Nothing is forced.".to_owned());
    // The last move's list stands in the summary.
    if let Some(could) = found.could().filter(|_| ply > 1) {
        words += &format!(" It could be: {}", texts(could).join(" "));
    }
    words
}
