//! The mates that a scan has found: as JSON, as notes to the game, and as a table of puzzles.

use std::fmt::{self, Display};

use matein_core::Color;
use serde::Serialize;

use super::pgn::{Filler, result, write_tags};
use super::{epd, words};
use crate::game::Move;
use crate::scan::{Find, Scan};

/// The first row of the table.
pub const HEADER: [&str; 6] = ["Id", "Position", "Mate in", "Solution", "Played", "Missed"];

/// The object for a find in the game with this `number`, which starts on a `line` of its file.
pub fn json(line: u64, number: u64, find: &Find) -> impl Serialize {
    #[derive(Serialize)]
    struct Found<T> {
        #[serde(flatten)]
        solved: T,
        game: u64,
        ply: usize,
        played: Option<Move>,
        missed: bool,
        fair: bool,
    }
    let &Find { ply, played, missed, fair, .. } = find;
    Found {
        solved: super::json(line, &find.problem, &find.answer),
        game: number,
        ply,
        played,
        missed,
        fair,
    }
}

/// The cells of a find's row. None starts with a user's text, which a spreadsheet might compute.
pub fn row(number: u64, Find { ply, problem, answer, played, missed, .. }: &Find) -> [String; 6] {
    let name = problem.id.as_ref().map(|id| format!(": {}", words::printable(id)));
    let (position, operations) = epd::position(problem);
    let operations = operations.iter().map(|operation| format!(" {operation};"));
    let is_whole =
        problem.game.is_bounded() && !operations.clone().any(|it| it.contains("history"));
    [
        format!("Game {number}, ply {ply}{}", name.unwrap_or_default()),
        if is_whole {
            problem.game.to_string()
        } else {
            operations.fold(position, |all, next| all + &next)
        },
        answer.verdict().mate().unwrap_or(0).to_string(),
        // A move on the plane may start with a minus.
        format!("1. {}", Vec::from_iter(answer.line().iter().map(Move::to_string)).join(" ")),
        played.map(|mv| problem.game.name_legal(mv)).unwrap_or_default(),
        if *missed { "yes" } else { "no" }.to_owned(),
    ]
}

/// The game with all that its file says, and a note at each mate. A missed one gets its line as a
/// variation. There is no PGN on the infinite board.
pub fn pgn(scan: &Scan) -> Option<impl Display> {
    let score = scan.game.score.as_ref().filter(|_| scan.game.game.is_bounded())?;
    Some(fmt::from_fn(move |f| {
        write_tags(f, &scan.game)?;
        f.write_str("\n")?;
        let (mut text, mut game) = (Filler::new(f), scan.game.game.clone());
        let (mut notes, mut finds) = (score.notes.iter().peekable(), scan.finds.iter().peekable());
        let mut after_move: Option<&Find> = None;
        for ply in 0..=score.moves.len() {
            let mut is_parted = ply == 0 || after_move.is_some();
            while let Some((_, note)) = notes.next_if(|(before, _)| *before <= ply) {
                is_parted = true;
                text.put(&words::printable(note))?;
            }
            after_move.map_or(Ok(()), |find| text.put(&remark(find)))?;
            after_move = finds.next_if(|find| find.ply == ply);
            let Some(&mv) = score.moves.get(ply) else { break };
            match game.side_to_move() {
                Color::White => text.put(&format!("{}.", game.move_number()))?,
                Color::Black if is_parted => text.put(&format!("{}...", game.move_number()))?,
                Color::Black => {}
            }
            text.put(&mv.map_or("--".to_owned(), |mv| game.name_legal(mv)))?;
            // The scan has played the same moves.
            _ = if let Some(mv) = mv { game.play(mv) } else { game.play_null_move() };
        }
        after_move.map_or(Ok(()), |find| text.put(&remark(find)))?;
        text.put(result(&scan.game))?;
        f.write_str("\n")
    }))
}

fn remark(Find { problem, answer, played, missed, .. }: &Find) -> String {
    let (moves, line) =
        (answer.verdict().mate().unwrap_or(0), words::line(&problem.game, answer.line()));
    match (played, missed) {
        (None, _) => format!("{{Mate in {moves}: {line}}}"),
        (_, true) => format!("{{Misses mate in {moves}.}} ({line})"),
        (_, false) => format!("{{Mate in {moves}.}}"),
    }
}
