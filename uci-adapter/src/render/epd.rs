//! Answers as EPD, which `solve` reads back.

use std::collections::HashSet;

use matein_core::Verdict;

use super::check::{Check, merit};
use super::replay::names;
use super::words::printable;
use crate::game::{Board, Game, Plane};
use crate::read::{Problem, Stated, quoted};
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
    let kept = |opcode| problem.operations.iter().filter(move |kept| has_opcode(kept, opcode));
    let keys: Vec<_> = kept("bm").filter(|_| !replaces_keys).map(|kept| kept[2..].trim()).collect();

    let unsettled = problem.stated.filter(|_| contradiction.is_none());
    // The key of a longer mate need not be one of the stated mate.
    let fits = matches!(verdict, Verdict::Win { .. }) || unsettled.is_none();
    if let Some(key) = line.first().filter(|_| fits && keys.is_empty()) {
        operations.push(format!("bm {key}"));
    }
    // EPD's `dm` is for the winner alone, so a mate against the side to move has only its `ce`.
    let score = |mate: Stated| mate.score().map(|score| format!("ce {score}"));
    match (verdict, unsettled) {
        (Verdict::Win { moves, .. }, _) => {
            operations.extend(score(signed(moves)));
            operations.extend((signed(moves).0 > 0).then(|| format!("dm {moves}")));
        }
        (_, Some(mate)) if mate.0 > 0 => operations.push(format!("dm {}", mate.0)),
        (_, Some(mate)) => {
            operations.push(score(mate).unwrap_or(format!("stipulation \"{mate}\"")))
        }
        (Verdict::WinWithin { moves, .. } | Verdict::None { moves, .. }, _) => {
            operations.push(format!("within {}", signed(moves).0));
        }
        _ => operations.extend(problem.within.map(|asked| format!("within {}", asked.0))),
    }
    operations.extend((!line.is_empty()).then(|| format!("pv {}", line.join(" "))));
    operations.push(format!("verdict \"{verdict}\""));
    if let Some(check) = &contradiction {
        operations.push(format!("stated {}", quoted(&format!("{check} {}", check.fate.name()))));
    }
    operations.extend(problem.id.as_deref().map(|id| format!("id {}", quoted(id))));
    operations.extend((!keys.is_empty()).then(|| format!("bm {}", keys.join(" "))));

    // An opcode may stand only once, and a score or a line that is outdated not at all.
    let mut opcodes: HashSet<_> = operations.iter().map(|own| opcode(own)).collect();
    let is_outdated = contradiction.is_some() || !line.is_empty();
    opcodes.extend(["ce", "pv"].map(str::to_owned).into_iter().filter(|_| is_outdated));
    opcodes.insert("bm".to_owned());
    operations
        .extend(problem.operations.iter().filter(|kept| opcodes.insert(opcode(kept))).cloned());
    printable(&format!("{position} {};", operations.join("; ")))
}

fn opcode(operation: &str) -> String {
    operation.split(' ').next().unwrap_or_default().trim_end_matches(':').to_ascii_lowercase()
}

fn has_opcode(operation: &str, wanted: &str) -> bool {
    operation.split(' ').next().is_some_and(|opcode| opcode.eq_ignore_ascii_case(wanted))
}

/// The position as EPD writes it, and the operations that complete it.
fn position(problem: &Problem) -> (String, Vec<String>) {
    let game = match &problem.game {
        Game::Board(game) => game,
        Game::Plane(game) => return on_plane(problem, game),
    };
    let position = game.position();
    let (clock, number) = (position.halfmove_clock(), position.fullmove_number());
    let operations = [
        (clock != 0).then(|| format!("hmvc {clock}")),
        (number != 1).then(|| format!("fmvn {number}")),
        history(game).map(|history| format!("history \"{history}\"")),
    ];
    let fen = position.to_string();
    let fields: Vec<_> = fen.split(' ').take(4).collect();
    (fields.join(" "), operations.into_iter().flatten().collect())
}

/// The game since its last capture or pawn move, as `FEN moves ...`, if it repeats a position. No
/// other history can change a verdict.
fn history(game: &Board) -> Option<String> {
    let (origin, moves) = game.history();
    let mut replay = Board::new(origin);
    let repeats = moves.iter().any(|&mv| replay.play(mv).is_ok() && replay.occurrences() > 1);
    let moves: Vec<_> = moves.iter().map(|mv| mv.uci(false).to_string()).collect();
    repeats.then(|| format!("{origin} moves {}", moves.join(" ")))
}

/// The position alone, or the game as it was given if repetition can see some of its moves.
fn on_plane(problem: &Problem, game: &Plane) -> (String, Vec<String>) {
    let (text, origin) = (game.to_string(), &problem.origin);
    if text.parse().is_ok_and(|read: Plane| read == *game) {
        return (text + ";", Vec::new());
    }
    let moves: Vec<_> = origin.moves.iter().map(ToString::to_string).collect();
    let moves = (!moves.is_empty()).then(|| format!("moves {}", moves.join(" ")));
    let ply = origin.ply.map(|ply| format!("ply {ply}"));
    (format!("{};", origin.start), ply.into_iter().chain(moves).collect())
}
