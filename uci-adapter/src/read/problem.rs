//! A problem line, set up for solving.

use anyhow::{Context, Result, ensure};
use matein_core::board::retro::RetroPosition;
use matein_core::uci::Start;
use matein_core::{Color, Query};

use super::StatedKey;
use super::formats::{Stated, Statement};
use crate::game::{Game, Plane};

/// A position, and what its line says about it.
pub struct Problem {
    pub game: Game,
    pub retro: Option<RetroPosition>,
    pub stated: Option<Stated>,
    pub keys: Vec<StatedKey>,
    pub id: Option<String>,
    pub warnings: Vec<String>,
    pub(crate) statement: Statement,
}

impl Problem {
    pub(super) fn read(line: &str) -> Result<Self> {
        let mut statement = Statement::read(line)?;
        let granted = statement.grant_castling();
        let mut problem = Self::set_up(statement, false)?;
        problem.warnings.extend(granted);
        problem.keys =
            StatedKey::read_all(&problem.statement.keys, &problem.game, &mut problem.warnings)?;
        if problem.game.as_plane().is_some_and(Plane::is_drawn) {
            problem.warnings.push("the game is drawn, by repetition or the move rule".to_owned());
        }
        problem.warnings.extend(problem.retro.and_then(warning));
        Ok(problem)
    }

    /// Reads for retrograde analysis, which presumes no castling right and finds flaws by itself.
    pub(super) fn read_as(line: &str, chess960: bool) -> Result<Self> {
        Self::set_up(Statement::read(line)?, chess960)
    }

    fn set_up(statement: Statement, chess960: bool) -> Result<Self> {
        let (start, chess960) = (statement.start(), chess960 || statement.chess960);
        let (mut game, dropped) = match (start, statement.ply) {
            (Start::Icn(icn), Some(ply)) => {
                (Plane::at_ply(icn, ply).context("bad ICN")?.into(), None)
            }
            _ => Game::set_up(start, chess960)?,
        };
        game.play_all(&statement.moves)?;
        let retro = retro_position(&game, start, &statement.moves, chess960);
        if let Some(fen) = &statement.reached {
            let (shown, _) = Game::set_up(Start::Fen(fen), chess960)?;
            let [own, shown] =
                [&game, &shown].map(|any| any.as_board().map(|game| game.position().to_string()));
            ensure!(own == shown, "the history leads to {}", own.unwrap_or_default());
        }
        let (stated, id) = (statement.stated, statement.id.clone());
        let warnings = dropped.into_iter().collect();
        Ok(Self { game, retro, stated, keys: Vec::new(), id, warnings, statement })
    }

    /// The game on 8×8 since its last capture or pawn move, as `FEN moves ...`, if it repeats a
    /// position. No other history can change a verdict.
    pub(crate) fn history(&self) -> Option<String> {
        let (start, _) = Game::set_up(self.statement.start(), self.statement.chess960).ok()?;
        let mut game = start.as_board()?.clone();
        let (mut origin, mut moves, mut repeats) = (*game.position(), Vec::new(), false);
        for text in self.statement.moves.split_whitespace() {
            game.play(game.position().parse_uci(text).ok()?).ok()?;
            moves.push(text);
            repeats |= game.occurrences() > 1;
            if game.position().halfmove_clock() == 0 {
                (origin, moves, repeats) = (*game.position(), Vec::new(), false);
            }
        }
        repeats.then(|| format!("{origin} moves {}", moves.join(" ")))
    }

    /// The question to ask. What the user gives outranks what the line states.
    pub fn query(&self, moves: Option<u32>, attacker: Option<Color>) -> Result<Query> {
        let (mover, asked) = (self.game.side_to_move(), self.stated.or(self.statement.within));
        let attacker = attacker.or(asked.map(|asked| asked.attacker(mover)));
        let moves = moves.or(asked.map(Stated::moves));
        let moves = moves.context("no number of moves: give --in N, or state it as 'bm #N;'")?;
        Ok(Query::least(attacker.unwrap_or(mover), moves))
    }
}

impl std::str::FromStr for Problem {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::read(line)
    }
}

/// What retrograde analysis sees of a `game` that was read from `start` and `moves`.
pub fn retro_position(
    game: &Game,
    start: Start<'_>,
    moves: &str,
    chess960: bool,
) -> Option<RetroPosition> {
    let position = RetroPosition::new(*game.as_board()?.position());
    let position = if chess960 { position.in_chess960() } else { position };
    Some(match start {
        Start::Fen(fen) if moves.trim().is_empty() => position.with_en_passant_of(fen),
        _ => position,
    })
}

/// Why no game reaches `position`, if that shows without a search.
fn warning(position: RetroPosition) -> Option<String> {
    let flaw = position.flaw()?;
    let unless = if position.in_chess960().flaw().is_none() { " (Chess960 apart)" } else { "" };
    Some(format!("no game reaches this position{unless}: {flaw}"))
}
