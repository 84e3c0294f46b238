//! The forced mates of a game, and what its players made of them.
//!
//! ```
//! use matein::read::{At, Options, Problems};
//! use matein::{Solver, scan};
//!
//! let mut options = Options::default();
//! options.at = At::Whole;
//! for record in Problems::new("1. f3 e5 2. g4 d5 *".as_bytes(), options)? {
//!     let scan = scan::game(&mut Solver::new(1)?, record?.problem?, 2, None)?;
//!     assert_eq!((scan.finds[0].ply, scan.finds[0].missed), (3, true));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

use matein_core::{Query, Verdict};

use crate::error::Error;
use crate::game::{Game, Move};
use crate::limits::Limits;
use crate::read::Problem;
use crate::solution::{Key, Merit};
use crate::solver::{Answer, Question, Solver};

/// A game, with every position in which the side to move forces mate.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scan {
    /// The game as it was read.
    pub game: Problem,
    /// In the order of play.
    pub finds: Vec<Find>,
    /// How many positions were examined.
    pub positions: usize,
    /// The plies before each position that the time did not suffice for.
    pub undecided: Vec<usize>,
}

/// A position in which the side to move forces mate.
#[derive(Debug)]
#[non_exhaustive]
pub struct Find {
    /// The plies played before it.
    pub ply: usize,
    /// The position, with the game's name and tags.
    pub problem: Problem,
    /// The fastest mate, with every key that is as fast.
    pub answer: Answer,
    /// The move that was played, unless the game ends here or goes on with a null move.
    pub played: Option<Move>,
    /// Whether a move was played that is not a fastest mate.
    pub missed: bool,
    /// Whether it makes a fair puzzle: along the answer's line only one move is fastest at each
    /// turn. The last move of a longer mate may have alternatives.
    pub fair: bool,
}

/// Examines each position of a problem's [`score`](Problem::score) for a mate within `moves`. Each
/// search may take `time`.
///
/// # Errors
/// If a move of the score is illegal.
pub fn game(
    solver: &mut Solver,
    mut problem: Problem,
    moves: u32,
    time: Option<Duration>,
) -> Result<Scan, Error> {
    let score = problem.score.take().unwrap_or_default();
    let (mut game, mut finds, mut undecided) = (problem.game.clone(), Vec::new(), Vec::new());
    for ply in 0..=score.moves.len() {
        let played = score.moves.get(ply).copied();
        let query = Query::least(game.side_to_move(), moves);
        match solver.solve(&game, query, Limits::default().time(time))?.verdict() {
            Verdict::None { .. } | Verdict::Win { moves: 0, .. } => {}
            Verdict::Win { moves, .. } => {
                let found = examine(solver, &game, moves, played.flatten(), time)?;
                undecided.extend(found.is_none().then_some(ply));
                finds.extend(found.map(|(answer, fair)| {
                    let played = played.flatten();
                    let missed = played.is_some_and(|mv| answer.merit(mv) != Some(Merit::Best));
                    Find { ply, problem: problem.later(&game, ply), answer, played, missed, fair }
                }));
            }
            _ => undecided.push(ply),
        }
        match played {
            Some(Some(mv)) => game.play(mv)?,
            Some(None) => game.play_null_move()?,
            None => {}
        }
    }
    let positions = score.moves.len() + 1;
    problem.score = Some(score);
    Ok(Scan { game: problem, finds, positions, undecided })
}

/// The answer about a mate in just `moves`, and whether it is fair, unless the time runs out.
fn examine(
    solver: &mut Solver,
    game: &Game,
    moves: u32,
    played: Option<Move>,
    time: Option<Duration>,
) -> Result<Option<(Answer, bool)>, Error> {
    let attacker = game.side_to_move();
    let mut ask = |game: &Game, moves, played: Option<Move>| {
        let mut question = Question::new(Query::least(attacker, moves));
        (question.keys, question.rated) = (true, played.into_iter().collect());
        let answer = solver.solve(game, question, Limits::default().time(time))?;
        Ok::<_, Error>(Some(answer).filter(|it| it.keys().is_some() && it.unfinished().is_none()))
    };
    let is_single = |answer: &Answer| matches!(answer.keys(), Some([Key { range: None, .. }]));
    let Some(answer) = ask(game, moves, played)? else { return Ok(None) };
    let (mut game, mut fair) = (game.clone(), is_single(&answer));
    for (pair, left) in answer.line().chunks(2).zip((2..moves).rev()) {
        if fair {
            pair.iter().try_for_each(|&mv| game.play(mv))?;
            let Some(later) = ask(&game, left, None)? else { return Ok(None) };
            fair = is_single(&later);
        }
    }
    Ok(Some((answer, fair)))
}
