//! A problem line, set up for solving.

use anyhow::{Context, Result, ensure};
use matein_core::board::retro::RetroPosition;
use matein_core::uci::Start;
use matein_core::{Color, Query};

use super::StatedKey;
use super::formats::{Stated, Statement};
use crate::geometry::{AnyGame, Board, Game, Plane};
use crate::retro;

/// A position, and what its line says about it.
pub(crate) struct Problem {
    pub(crate) game: AnyGame,
    pub(crate) retro: Option<RetroPosition>,
    pub(crate) stated: Option<Stated>,
    pub(crate) keys: Vec<StatedKey>,
    pub(crate) id: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) statement: Statement,
}

impl Problem {
    pub(crate) fn read(line: &str) -> Result<Self> {
        let mut statement = Statement::read(line)?;
        let granted = statement.grant_castling();
        let mut problem = Self::set_up(statement, false)?;
        problem.warnings.extend(granted);
        problem.keys =
            StatedKey::read_all(&problem.statement.keys, &problem.game, &mut problem.warnings)?;
        if Plane::inside(&problem.game).is_some_and(Plane::is_drawn) {
            problem.warnings.push("the game is drawn, by repetition or the move rule".to_owned());
        }
        problem.warnings.extend(problem.retro.and_then(retro::warning));
        Ok(problem)
    }

    /// Reads for retrograde analysis, which presumes no castling right and finds flaws by itself.
    pub(crate) fn read_as(line: &str, chess960: bool) -> Result<Self> {
        Self::set_up(Statement::read(line)?, chess960)
    }

    fn set_up(statement: Statement, chess960: bool) -> Result<Self> {
        let (start, chess960) = (statement.start(), chess960 || statement.chess960);
        let (game, dropped) = match (start, statement.ply) {
            (Start::Icn(icn), Some(ply)) => {
                let game = Plane::at_ply(icn, ply).context("bad ICN")?;
                (
                    AnyGame::Plane(Box::new(game.continued(statement.moves.split_whitespace())?)),
                    None,
                )
            }
            _ => AnyGame::read(start, &statement.moves, chess960)?,
        };
        let retro = retro::subject(&game, start, &statement.moves, chess960);
        if let Some(fen) = &statement.reached {
            let (shown, _) = AnyGame::read(Start::Fen(fen), "", chess960)?;
            let [own, shown] = [&game, &shown]
                .map(|any| Board::inside(any).map(|game| game.position().to_string()));
            ensure!(own == shown, "the history leads to {}", own.unwrap_or_default());
        }
        let (stated, id) = (statement.stated, statement.id.clone());
        let warnings = dropped.into_iter().collect();
        Ok(Self { game, retro, stated, keys: Vec::new(), id, warnings, statement })
    }

    /// The game on 8×8 since its last capture or pawn move, as `FEN moves ...`, if it repeats a
    /// position. No other history can change a verdict.
    pub(crate) fn history(&self) -> Option<String> {
        let (start, _) = AnyGame::read(self.statement.start(), "", self.statement.chess960).ok()?;
        let mut game = Board::inside(&start)?.clone();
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
    pub(crate) fn query(&self, moves: Option<u32>, attacker: Option<Color>) -> Result<Query> {
        let (mover, asked) = (self.game.mover(), self.stated.or(self.statement.within));
        let attacker = attacker.or(asked.map(|asked| asked.attacker(mover)));
        let moves = moves.or(asked.map(Stated::moves));
        let moves = moves.context("no number of moves: give --in N, or state it as 'bm #N;'")?;
        Ok(Query::least(attacker.unwrap_or(mover), moves))
    }
}
