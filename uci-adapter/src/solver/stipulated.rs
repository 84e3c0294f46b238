//! Questions with a stipulation.

use matein_core::board::stipulations::{Play, Stipulation};
use matein_core::{Color, Goal, Query, board};

use super::answer::{self, Answer, Question};
use crate::error::Error;
use crate::game::{Game, Move};
use crate::limits::Meter;
use crate::read::Problem;
use crate::search::{Examiner, Outcome, Workspace};
use crate::solution::{Key, Merit};

/// Asks for the verdict and its line, and in helpplay for every solution.
///
/// ```
/// use matein::{Limits, Solver, Stipulation};
///
/// let (game, stipulation) = ("8/8/8/pp6/k1P5/1p6/pK6/8 b - -".parse()?, "h=2".parse::<Stipulation>()?);
/// let answer = Solver::new(1)?.solve(&game, stipulation, Limits::default())?;
/// assert_eq!(answer.solutions().unwrap().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl From<Stipulation> for Question {
    fn from(stipulation: Stipulation) -> Self {
        let query = Query::least(Color::White, stipulation.moves());
        let mut question = Self::new(query);
        question.stipulation = Some(stipulation);
        question
    }
}

impl Question {
    /// What a problem asks, of whatever kind. What the caller gives outranks what the record states,
    /// and if neither gives a number of moves, it is [`any_mate`](Self::any_mate).
    ///
    /// # Errors
    /// If what is given does not fit the stipulation.
    pub fn about(
        problem: &Problem,
        moves: Option<u32>,
        attacker: Option<Color>,
    ) -> Result<Self, Error> {
        let Some(stated) = problem.stipulation else {
            let query = problem.query(moves, attacker);
            return Ok(query.map_or_else(|_| Self::any_mate(&problem.game, attacker), Self::new));
        };
        let own = stated.attacker(problem.game.side_to_move());
        if attacker.is_some_and(|attacker| attacker != own) {
            return Err(Error::unsupported(format!("in this {stated} the attacker is {own}")));
        }
        let moves = moves.unwrap_or(stated.moves());
        let unfit = || Error::unsupported(format!("{stated} cannot be asked in {moves} moves"));
        stated.with_moves(moves).map(Self::from).ok_or_else(unfit)
    }
}

pub(super) fn find(
    game: &Game,
    question: &Question,
    stipulation: Stipulation,
    workspace: &mut Workspace,
    meter: &mut Meter<'_>,
) -> Result<Answer, Error> {
    let refuse =
        |why: &str| Err(Error::unsupported(format!("the stipulation {stipulation} {why}")));
    if question.query.goal != Goal::Mate {
        return refuse("takes no other goal");
    } else if stipulation.is_direct_mate() {
        let query = Query::least(game.side_to_move(), stipulation.moves());
        let mut question = question.clone();
        (question.query, question.stipulation) = (query, None);
        return answer::find(game, &question, workspace, meter);
    }
    let Some(position) = game.as_board().map(|game| game.position()) else {
        return refuse("needs the 8×8 board");
    };
    if question.proof {
        return refuse("has no proof file: only direct mates have");
    }
    question.check(game)?;
    let mut examiner = Examiner { workspace, supervisor: meter };
    let outcome = match stipulation.play() {
        Play::ProofGame if !question.first_moves.is_empty() => {
            return refuse("takes no first moves");
        }
        Play::ProofGame => examiner.proof_games(position, stipulation),
        _ => {
            let is_allowed = |&mv: &board::Move| {
                question.first_moves.is_empty() || question.first_moves.contains(&mv.into())
            };
            let wants_all = stipulation.is_cooperative()
                || question.keys
                || question.tree
                || !question.rated.is_empty();
            let first_moves = position.legal_moves().filter(is_allowed).collect();
            examiner.stipulated(
                position,
                stipulation,
                first_moves,
                if wants_all { usize::MAX } else { 1 },
            )
        }
    };
    Ok(answer_of(outcome, question, stipulation, meter.nodes()))
}

fn answer_of(
    outcome: Outcome,
    question: &Question,
    stipulation: Stipulation,
    nodes: u64,
) -> Answer {
    let mut answer = Answer::new(outcome.verdict, outcome.finding().line, nodes);
    let Outcome { verdict, lines, unfinished } = outcome;
    let is_cooperative = stipulation.is_cooperative();
    let mut keys: Vec<Key> = Vec::new();
    for line in lines.iter().filter(|_| stipulation.play() != Play::ProofGame) {
        let mv = Move::from(line[0]);
        if keys.iter().all(|key| key.mv != mv) {
            let moves = if stipulation.play() == Play::SeriesHelp {
                line.len() - 1
            } else {
                line.len().div_ceil(2)
            };
            keys.push(Key { mv, distance: moves as u32, range: None });
        }
    }
    let merit = |mv| match keys.iter().find(|key| key.mv == mv) {
        Some(key) if Some(key.distance) == verdict.mate() => Some((mv, Merit::Best)),
        Some(key) if key.distance <= question.tolerated => Some((mv, Merit::Slower)),
        None if unfinished.is_some() => None,
        _ => Some((mv, Merit::Wrong)),
    };
    answer.merits = question.rated.iter().copied().filter_map(merit).collect();
    (answer.stipulation, answer.asked) = (Some(stipulation), Some(stipulation.moves()));
    answer.keys = Some(keys).filter(|_| {
        (question.keys || question.tree && !is_cooperative)
            && unfinished.is_none()
            && stipulation.play() != Play::ProofGame
    });
    answer.unfinished = unfinished.filter(|_| is_cooperative || verdict.mate().is_some());
    answer.solutions = is_cooperative.then_some(lines);
    answer
}
