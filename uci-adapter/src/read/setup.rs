//! From what a record says to the problem that it poses.

use matein_core::board::retro::RetroPosition;
use matein_core::board::stipulations::{Play, Stipulation};
use matein_core::board::{FenError, MoveError, Position};
use matein_core::{Color, Goal, plane, uci};

use super::convention::Cases;
use super::draft::{Draft, Opening};
use super::error::{CheckOutOfTurn, Error, Result, error, require};
use super::moves::{self, Movetext, Sequence};
use super::options::Options;
use super::position::{Fen, Start};
use super::problem::{Origin, Problem, StatedKey, StoredSolution, Unstated};
use super::stipulation::{self, Demand, Stated};
use super::text::excerpt;
use crate::game::{Game, Move};

/// Each key may cost a search.
const MAX_KEYS: usize = 1000;

/// A problem whose first position stands, and which may still move on from it.
pub(super) struct Setup {
    pub(super) problem: Problem,
    options: Options,
    /// The first position, with all its fields.
    fen: Option<String>,
    cases: Cases,
    first_mover: Color,
    side: Option<Color>,
    remarked_side: Option<Color>,
    pub(super) keys: String,
}

impl Draft {
    /// The problem of any record but a game.
    pub(super) fn into_problem(mut self, options: Options) -> Result<Problem> {
        let solution = self.solution.take();
        let mut setup = Setup::new(self, solution.as_ref().map(|(moves, _)| moves), options)?;
        if setup.problem.stipulation.is_some() {
            setup.pass_over(solution.is_some());
        } else if let Some((moves, opening)) = solution {
            let line = moves.play(&setup.problem.game, options.language);
            let stated = setup.problem.stated;
            let is_like_lichess = stated.is_none() && line.written % 2 == 0 && moves.is_uci();
            let start = match opening {
                Opening::Solver => 0,
                Opening::Either if !is_like_lichess => line.lead_in(stated),
                Opening::Either | Opening::Opponent => 1,
            };
            setup.advance(&line, start).map_err(|(_, error)| error)?;
            let problem = &mut setup.problem;
            // A mate that is stated against the opponent is the solver's once it has moved.
            let stated =
                stated.map(|it| Stated(if start > 0 { it.0.saturating_abs() } else { it.0 }));
            problem.stated = stated.or(line.mate_after(start).filter(|_| problem.within.is_none()));
            if opening != Opening::Solver {
                // A puzzle that wins something else is asked for a mate of its own length.
                problem.within.get_or_insert(Stated::after(line.written.saturating_sub(start) | 1));
            }
            setup.store(&line, start);
        }
        setup.finish()
    }
}

impl Setup {
    /// Sets up the draft's position. `line` is what the record goes on to play from it.
    pub(super) fn new(mut draft: Draft, line: Option<&Movetext>, options: Options) -> Result<Self> {
        let is_stalemate = options.goal == Goal::Stalemate && draft.equate_stalemates();
        let stipulations = match (draft.stipulated(), options.stipulation) {
            // The caller's stipulation also replaces one that is not understood.
            (Err(_), Some(_)) => Vec::new(),
            (stipulations, _) => stipulations?,
        };
        let remarked_side = draft.remarked_side();
        let remarked = || draft.remarks.iter().find_map(|text| stipulation::solutions(text));
        let intended = draft.intended.or_else(remarked);
        let chess960 = draft.chess960 || options.chess960;
        let (mut unstated, mut fen, mut cases) = (Unstated::default(), None, Cases::default());
        if let Start::Fen(given) = &mut draft.start {
            let black_begins = line.is_some_and(Movetext::black_begins).then_some(Color::Black);
            let usual = match options.stipulation {
                Some(asked) => Demand::from(asked).mover(),
                None => stipulations.iter().find_map(|stipulation| stipulation.mover()),
            };
            given.state_side(draft.side.or(remarked_side).or(black_begins).or(usual));
            if !options.conventions
                && given.unstated().side_to_move
                && waiting_in_check(&given.complete()).is_some()
            {
                given.state_side(Some(Color::Black));
                draft.warnings.push("Black is in check, and so is taken to be to move".to_owned());
            }
            unstated = given.unstated();
            let mut whole = given.clone();
            if options.conventions {
                cases = Cases::of(&mut whole, chess960, &mut draft.warnings);
            }
            fen = Some(whole.complete());
        }
        let (game, dropped) = match (&draft.start, &fen, draft.ply) {
            (_, Some(fen), _) => set_up(uci::Start::Fen(fen), chess960).map_err(|error| {
                // After moves, the position in question is another one.
                let is_bare = draft.moves.trim().is_empty() && line.is_none();
                let check = |side| CheckOutOfTurn { fen: fen.clone(), id: draft.id.clone(), side };
                error.with_check(waiting_in_check(fen).filter(|_| is_bare).map(check))
            })?,
            (Start::Icn(icn), _, ply) => {
                crate::game::read_icn(icn, ply).map_err(|it| error!(Position, "{it}"))?
            }
            _ => (Game::default(), None),
        };
        draft.warnings.extend(dropped);
        let (start, counters) = draft.start.written();
        let first_mover = game.side_to_move();
        let problem = Problem {
            game,
            cases: Vec::new(),
            retro: None,
            stated: None,
            within: draft.within,
            stipulation: None,
            claims_stipulation: false,
            keys: Vec::new(),
            solution: None,
            intended,
            is_composition: false,
            score: draft.score,
            id: draft.id,
            twin: None,
            tags: draft.tags,
            unstated,
            warnings: draft.warnings,
            origin: Origin { start, counters, chess960, ply: draft.ply, moves: Vec::new() },
            operations: draft.operations,
        };
        let (side, keys) = (draft.side, draft.keys);
        let mut setup =
            Self { problem, options, fen, cases, first_mover, side, remarked_side, keys };
        setup.play_history(&draft.moves, draft.reached)?;
        let mover = setup.problem.game.side_to_move();
        let stated = agreed(&stipulations, mover)?;
        setup.problem.stated = stated.and_then(|stated| stated.stated(mover)).or(draft.implied);
        if is_stalemate {
            setup.problem.within = setup.problem.stated.take().or(setup.problem.within);
        }
        setup.stipulate(stated.and_then(Demand::other));
        Ok(setup)
    }

    /// Settles what is asked. What the record claims about another question no longer counts.
    fn stipulate(&mut self, own: Option<Stipulation>) {
        let problem = &mut self.problem;
        problem.stipulation = self.options.stipulation.or(own).filter(|it| !it.is_direct_mate());
        problem.claims_stipulation = own.is_some() && problem.stipulation == own;
        if problem.stipulation.is_some() || own.is_some() {
            (problem.stated, problem.within) = (None, None);
        }
        let has_keys = own.is_none_or(|own| own.play() != Play::ProofGame);
        if problem.stipulation != own || !has_keys {
            self.keys.clear();
        }
    }

    /// Leaves aside a line that the record stores, where no direct mate is asked.
    pub(super) fn pass_over(&mut self, has_solution: bool) {
        let warning = has_solution.then(|| "the stored solution is not checked".to_owned());
        self.problem.warnings.extend(warning);
    }

    fn play_history(&mut self, moves: &str, reached: Option<Fen>) -> Result<()> {
        for (text, number) in moves.split_whitespace().zip(1..) {
            let ply = moves::read(&self.problem.game, text, self.options.language);
            self.play(
                ply.map_err(|it| error!(Move, "bad move {number} '{}': {it}", excerpt(text)))?,
            )?;
        }
        if let Some(reached) = reached {
            let (shown, _) =
                set_up(uci::Start::Fen(&reached.complete()), self.problem.origin.chess960)?;
            let own = self.problem.game.to_string();
            require!(own == shown.to_string(), Contradiction, "the history leads to {own}");
        }
        Ok(())
    }

    fn play(&mut self, ply: Option<Move>) -> Result<()> {
        self.cases.play(ply);
        let Problem { game, origin, unstated, .. } = &mut self.problem;
        if let Some(mv) = ply {
            game.play(mv).map_err(|error| error!(Move, "{error}"))?;
            origin.moves.push(mv);
        } else {
            // No position before a null move can be repeated, so the game starts anew.
            game.play_null_move().map_err(|error| error!(Move, "{error}"))?;
            (origin.start, origin.counters) = (game.to_string(), [None, None]);
            origin.moves.clear();
        }
        (self.fen, unstated.side_to_move, unstated.en_passant) = (None, false, false);
        Ok(())
    }

    /// Plays the first plies of a line. With an error comes the line of the file that causes it.
    pub(super) fn advance(&mut self, line: &Sequence, plies: usize) -> Result<(), (u64, Error)> {
        if let Some(stop) = line.fault_within(plies) {
            return Err((stop.line, stop.error.clone()));
        }
        line.plies.iter().take(plies).try_for_each(|&ply| self.play(ply)).map_err(|it| (0, it))
    }

    /// Keeps what follows the first plies of a line as the solution.
    pub(super) fn store(&mut self, line: &Sequence, start: usize) {
        if line.written <= start || line.is_try && start == 0 {
            return;
        }
        let (moves, stated) = (line.plies[start..].to_vec(), self.problem.stated);
        let illegal =
            line.stop.as_ref().and_then(|stop| Some((stop.illegal.as_ref()?, &stop.error)));
        let (shown, is_whole) = (Stated::after(moves.len()), line.stop.is_none());
        let fault = match (illegal, stated) {
            (Some((_, error)), _) => Some(error.to_string()),
            (None, Some(stated)) if line.is_mate => {
                let fits = (shown.0 > 0) == (stated.0 > 0) && shown.moves() <= stated.moves();
                (!fits).then(|| format!("it shows {shown}"))
            }
            (None, Some(stated)) => {
                let is_due = is_whole && line.claims_mate || moves.len() as u64 >= stated.plies();
                is_due.then(|| "it does not mate".to_owned())
            }
            (None, None) => None,
        };
        if let Some(stop) = line.stop.as_ref().filter(|stop| stop.illegal.is_none()) {
            self.problem
                .warnings
                .push(format!("the solution is not read to its end: {}", stop.error));
        }
        let ending = match illegal {
            Some((text, _)) => format!(" {text}"),
            None => if is_whole && line.claims_mate { "#" } else { "" }.to_owned(),
        };
        let says_anything = !moves.is_empty() || fault.is_some();
        self.problem.solution =
            says_anything.then_some(StoredSolution { moves, fault, is_open: false, ending });
    }

    pub(super) fn finish(mut self) -> Result<Problem> {
        if let Some(asked) = self.options.stipulation {
            let mate = Demand::from(asked).stated(self.problem.game.side_to_move());
            self.problem.stated = self.problem.stated.filter(|&stated| Some(stated) == mate);
            self.problem.within = mate;
        }
        self.check_side()?;
        self.read_keys()?;
        let Self { mut problem, options, fen, cases, .. } = self;
        let start = fen.as_deref().map_or(uci::Start::Initial, uci::Start::Fen);
        problem.cases = cases.settle(&mut problem.game, &mut problem.warnings);
        problem.retro = retro_position(&problem.game, start, "", problem.origin.chess960);
        if problem.unstated.en_passant {
            problem.retro = problem.retro.map(RetroPosition::with_unknown_en_passant);
        }
        problem
            .warnings
            .extend(problem.retro.filter(|_| options.conventions).and_then(unreachable));
        if problem.game.as_plane().is_some_and(plane::Position::is_drawn) {
            problem.warnings.push("the game is drawn, by repetition or the move rule".to_owned());
        }
        Ok(problem)
    }

    /// A side that is named apart from the position may be to move in it, or after its moves.
    fn check_side(&mut self) -> Result<()> {
        let mover = self.problem.game.side_to_move();
        let is_other = |side: &Color| *side != mover && *side != self.first_mover;
        let conflict =
            |side| format!("the position has {mover} to move, but the record says {side}");
        self.problem.warnings.extend(self.remarked_side.filter(is_other).map(conflict));
        self.side
            .filter(is_other)
            .map_or(Ok(()), |side| Err(error!(Contradiction, "{}", conflict(side))))
    }

    fn read_keys(&mut self) -> Result<()> {
        let Problem { game, keys, warnings, solution, stated, .. } = &mut self.problem;
        let words = self.keys.split([' ', '"']).filter(|word| !word.is_empty());
        require!(words.clone().count() <= MAX_KEYS, Limit, "'bm' has more than {MAX_KEYS} moves");
        for name in words.filter_map(moves::bare) {
            match moves::read(game, name, self.options.language) {
                Ok(mv) => keys.push(StatedKey { name: name.to_owned(), mv }),
                Err(MoveError::Illegal) => keys.push(StatedKey { name: name.to_owned(), mv: None }),
                Err(it) => {
                    warnings.push(format!("the key '{}' is not checked: {it}", excerpt(name)))
                }
            }
        }
        // A solution may show any defence, but only a key of the attacker.
        let first = solution.as_ref().and_then(|solution| *solution.moves.first()?);
        if let Some(mv) = first.filter(|_| stated.is_some_and(|stated| stated.0 > 0))
            && keys.iter().all(|key| key.mv != first)
        {
            let name = game.name_legal(mv);
            keys.push(StatedKey { name: name.trim_end_matches(['+', '#']).to_owned(), mv: first });
        }
        Ok(())
    }
}

/// That on which all stipulations agree.
fn agreed(stipulations: &[Demand], mover: Color) -> Result<Option<Demand>> {
    let mut all = stipulations.iter().map(|&it| it.stated(mover).map_or(it, Demand::from));
    let Some(first) = all.next() else { return Ok(None) };
    match all.find(|&other| other != first) {
        Some(other) => Err(error!(Contradiction, "the record states both {first} and {other}")),
        None => Ok(Some(first)),
    }
}

fn waiting_in_check(fen: &str) -> Option<Color> {
    match Position::from_fen(fen) {
        Err(FenError::WaitingSideInCheck(side)) => Some(side),
        _ => None,
    }
}

fn set_up(start: uci::Start<'_>, chess960: bool) -> Result<(Game, Option<String>)> {
    Game::set_up(start, chess960).map_err(|error| error!(Position, "{error}"))
}

/// What retrograde analysis sees of a `game` that was read from `start` and `moves`.
pub fn retro_position(
    game: &Game,
    start: uci::Start<'_>,
    moves: &str,
    chess960: bool,
) -> Option<RetroPosition> {
    let position = RetroPosition::new(*game.as_board()?.position());
    let position = if chess960 { position.in_chess960() } else { position };
    Some(match start {
        uci::Start::Fen(fen) if moves.trim().is_empty() => position.with_en_passant_of(fen),
        _ => position,
    })
}

/// Why no game reaches a position, if that shows without a search.
fn unreachable(position: RetroPosition) -> Option<String> {
    let flaw = position.flaw()?;
    let unless = if position.in_chess960().flaw().is_none() { " (Chess960 apart)" } else { "" };
    Some(format!("no game reaches this position{unless}: {flaw}"))
}
