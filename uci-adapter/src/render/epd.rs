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

const COMMENTS: [&str; 10] = ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9"];

/// One line: the position, the answer, and the input's operations that the answer does not replace.
pub fn epd(problem: &Problem, answer: &Answer) -> String {
    let (position, mut operations) = position(problem);
    let credits = problem.credits().map(|(name, text)| format!("{name} {}", quoted(text)));
    let credits: Vec<_> = credits.collect();
    if let Some(stipulation) = answer.stipulation().map(|it| problem.stipulation.unwrap_or(it)) {
        operations.push(format!("stipulation \"{stipulation}\""));
        operations.push(format!("verdict \"{}\"", answer.verdict()));
        operations.extend(problem.id.as_deref().map(|id| format!("id {}", quoted(id))));
        // A stored key or line belongs to the stipulation that the record states.
        let holds = |opcode: &str| match opcode {
            "bm" | "pv" | "solution" | "ce" => problem.claims_stipulation,
            _ => opcode != "verdict",
        };
        let kept = problem.operations.iter().filter(|it| holds(&opcode(it)));
        return finished(&position, operations, kept.chain(&credits));
    }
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

    let is_outdated = contradiction.is_some() || !line.is_empty();
    let holds = |opcode: &str| match opcode {
        "ce" | "pv" => !is_outdated,
        _ => opcode != "bm",
    };
    finished(
        &position,
        operations,
        problem.operations.iter().filter(|it| holds(&opcode(it))).chain(&credits),
    )
}

/// The line, with the `kept` operations of the input after the answer's own. An opcode stands only
/// once, and what is not valid EPD goes into a comment, as other programs would refuse the line.
fn finished<'a>(
    position: &str,
    mut operations: Vec<String>,
    kept: impl Iterator<Item = &'a String>,
) -> String {
    let mut opcodes: HashSet<_> = operations.iter().map(|own| opcode(own)).collect();
    let mut invalid = Vec::new();
    for operation in kept.filter(|kept| opcodes.insert(opcode(kept))) {
        match operation.split_once(' ') {
            _ if is_valid(operation) => operations.push(operation.clone()),
            Some((name, words)) if COMMENTS.contains(&name) && !words.contains('"') => {
                operations.push(format!("{name} {}", quoted(words)));
            }
            _ => invalid.push(operation.as_str()),
        }
    }
    if !invalid.is_empty() {
        let mut words = invalid.join("; ");
        let place = |name: &str| operations.iter().position(|own| has_opcode(own, name));
        let name = COMMENTS.into_iter().find(|name| place(name).is_none()).unwrap_or("c9");
        if let Some(taken) = place(name) {
            words = format!("{}; {words}", operations.remove(taken)[2..].trim_matches([' ', '"']));
        }
        operations.push(format!("{name} {}", quoted(&words)));
    }
    printable(&format!("{position} {};", operations.join("; ")))
}

/// Whether an operation has an opcode that the standard allows, and a string, numbers or moves.
fn is_valid(operation: &str) -> bool {
    let (opcode, operand) = operation.split_once(' ').unwrap_or((operation, ""));
    let is_name = opcode.len() < 16
        && opcode.starts_with(|sign: char| sign.is_ascii_alphabetic())
        && opcode.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '_');
    let operand = operand.trim_start();
    let is_number = operand.chars().all(|sign| sign.is_ascii_digit() || "+-.".contains(sign))
        && operand.parse::<f64>().is_ok();
    is_name
        && (operand.is_empty()
            || is_number
            || operand.len() > 1 && operand.starts_with('"') && operand.ends_with('"')
            || ["am", "bm", "pm", "pv", "sm", "solution"].contains(&opcode))
}

fn opcode(operation: &str) -> String {
    operation.split(' ').next().unwrap_or_default().trim_end_matches(':').to_ascii_lowercase()
}

fn has_opcode(operation: &str, wanted: &str) -> bool {
    operation.split(' ').next().is_some_and(|opcode| opcode.eq_ignore_ascii_case(wanted))
}

/// The position as EPD writes it, and the operations that complete it.
pub(super) fn position(problem: &Problem) -> (String, Vec<String>) {
    let game = match &problem.game {
        Game::Board(game) => game,
        Game::Plane(game) => return on_plane(problem, game),
        Game::Space(game) => return (format!("{game};"), Vec::new()),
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
