//! Answers as EPD, which `solve` reads back.

use matein_core::Verdict;
use matein_core::uci::Start;

use super::check::{Check, merit};
use super::replay::names;
use super::words::printable;
use crate::game::{Game, Plane};
use crate::read::{Problem, Stated};
use crate::solution::Merit;
use crate::solver::Answer;

/// One line: the position, the answer, and the input's operations that the answer does not replace.
pub fn epd(problem: &Problem, answer: &Answer) -> String {
    let (position, mut operations) = position(problem);
    let (mover, verdict) = (problem.game.side_to_move(), answer.verdict());
    let signed = |moves| Stated::by(verdict.attacker(), mover, moves);
    let contradiction = Check::of(problem, answer).filter(|check| check.fate.is_contradiction());
    let line =
        if verdict.mate().is_some() { names(&problem.game, answer.line()) } else { Vec::new() };

    // Beside the least distance, any other key would be read back as a false statement.
    let is_inferior = |key| merit(key, answer).is_some_and(|merit| merit != Merit::Best);
    let replaces_keys =
        matches!(verdict, Verdict::Win { .. }) && problem.keys.iter().any(is_inferior);
    let is_key = |kept: &str| kept.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("bm "));
    let kept = problem.statement.other_operations.iter();
    let kept: Vec<_> = kept.filter(|kept| !(replaces_keys && is_key(kept))).collect();

    let unsettled = problem.stated.filter(|_| contradiction.is_none());
    // The key of a longer mate need not be one of the stated mate.
    let fits = matches!(verdict, Verdict::Win { .. }) || unsettled.is_none();
    if let Some(key) = line.first().filter(|_| fits && !kept.iter().any(|kept| is_key(kept))) {
        operations.push(format!("bm {key}"));
    }
    match (verdict, unsettled) {
        (Verdict::Win { moves, .. }, _) => {
            operations.push(format!("ce {}", signed(moves).score()));
            operations.extend((signed(moves).0 > 0).then(|| format!("dm {moves}")));
        }
        (_, Some(unsettled)) => operations.push(format!("dm {}", unsettled.0)),
        (Verdict::WinWithin { moves, .. } | Verdict::None { moves, .. }, _) => {
            operations.push(format!("within {}", signed(moves).0));
        }
        _ => operations.extend(problem.statement.within.map(|asked| format!("within {}", asked.0))),
    }
    operations.extend((!line.is_empty()).then(|| format!("pv {}", line.join(" "))));
    operations.push(format!("verdict \"{verdict}\""));
    if let Some(check) = contradiction {
        operations.push(format!("stated \"{check} {}\"", check.fate.name()));
    }
    operations.extend(problem.id.as_ref().map(|id| format!("id \"{}\"", id.replace('"', "'"))));
    let is_outdated =
        |kept: &&String| !line.is_empty() && (kept.starts_with("pv ") || kept.starts_with("ce "));
    operations.extend(kept.into_iter().filter(|kept| !is_outdated(kept)).cloned());
    printable(&format!("{position} {};", operations.join("; ")))
}

/// The position as EPD writes it, and the operations that complete it.
fn position(problem: &Problem) -> (String, Vec<String>) {
    let game = match &problem.game {
        Game::Board(game) => game.position(),
        Game::Plane(game) => return on_plane(problem, game),
    };
    let (clock, number) = (game.halfmove_clock(), game.fullmove_number());
    let operations = [
        (clock != 0).then(|| format!("hmvc {clock}")),
        (number != 1).then(|| format!("fmvn {number}")),
        problem.history().map(|history| format!("history \"{history}\"")),
    ];
    let fen = game.to_string();
    let fields: Vec<_> = fen.split(' ').take(4).collect();
    (fields.join(" "), operations.into_iter().flatten().collect())
}

/// The position alone, or the game as it was given if repetition can see some of its moves.
fn on_plane(problem: &Problem, game: &Plane) -> (String, Vec<String>) {
    let (text, statement) = (game.to_string(), &problem.statement);
    match statement.start() {
        Start::Icn(given) if !text.parse().is_ok_and(|read: Plane| read == *game) => {
            let ply = statement.ply.map(|ply| format!("ply {ply}"));
            let moves = (!statement.moves.is_empty()).then(|| format!("moves {}", statement.moves));
            (format!("{given};"), ply.into_iter().chain(moves).collect())
        }
        _ => (text + ";", Vec::new()),
    }
}
