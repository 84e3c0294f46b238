//! Examines the attacker's later moves in a stored solution, which playing it through cannot.

use matein_core::{Query, Verdict};

use super::check::{Check, Fate};
use crate::game::Game;
use crate::read::Problem;
use crate::solver::Answer;

/// Finds the first move of a stored solution, after its key, that lets the stated mate slip. Such a
/// line may still end in mate, if the defender helps. [`Check`] then heeds the finding.
///
/// `game` is the problem's as it was solved for `answer`, and `solve` decides one more question.
/// It is not called for a line that follows the answer's own.
///
/// # Errors
/// Those of `solve`.
pub fn examine_solution<E>(
    problem: &mut Problem,
    game: &Game,
    answer: &Answer,
    mut solve: impl FnMut(&Game, Query) -> Result<Verdict, E>,
) -> Result<(), E> {
    let is_confirmed = Check::of(problem, answer).is_some_and(|it| it.fate == Fate::Confirmed);
    let (Some(stated), Some(solution), true) =
        (problem.stated, &mut problem.solution, is_confirmed)
    else {
        return Ok(());
    };
    let attacker = stated.attacker(game.side_to_move());
    let (mut game, mut left, mut is_proven) = (game.clone(), stated.moves(), true);
    for (index, &ply) in solution.moves.iter().enumerate() {
        let (before, attacks) = (game.clone(), game.side_to_move() == attacker);
        is_proven &= answer.line().get(index).copied() == ply;
        if ply.map_or(Ok(()), |mv| game.play(mv)).is_err()
            || ply.is_none() && game.play_null_move().is_err()
        {
            break;
        }
        left = left.saturating_sub(attacks.into());
        if !attacks || index == 0 || is_proven || game.winner().is_some() {
            continue;
        }
        match solve(&game, Query::any(attacker, left))? {
            Verdict::None { .. } => {
                let name = ply.map_or("--".to_owned(), |mv| before.name_legal(mv));
                solution.fault = Some(format!("{name} does not force the mate"));
                break;
            }
            verdict => solution.is_open |= verdict.mate().is_none(),
        }
        if solution.is_open {
            break;
        }
    }
    Ok(())
}
