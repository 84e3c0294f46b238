//! A problem line, set up for solving.

use anyhow::{Context, Result};
use matein_core::board::retro::RetroPosition;
use matein_core::{Color, Query};

use super::formats::{Stated, Statement};
use crate::geometry::AnyGame;
use crate::retro;

/// A position, and what its line says about it.
pub(crate) struct Problem {
    pub(crate) game: AnyGame,
    pub(crate) retro: Option<RetroPosition>,
    pub(crate) stated: Option<Stated>,
    pub(crate) id: Option<String>,
    pub(crate) warnings: Vec<String>,
    /// What to ask where no answer is stated.
    within: Option<Stated>,
}

impl Problem {
    pub(crate) fn read(line: &str) -> Result<Self> {
        let mut statement = Statement::read(line)?;
        let granted = statement.grant_castling();
        let mut problem = Self::set_up(statement, false)?;
        problem.warnings.extend(granted);
        problem.warnings.extend(problem.retro.and_then(retro::warning));
        Ok(problem)
    }

    /// Reads for retrograde analysis, which presumes no castling right and finds flaws by itself.
    pub(crate) fn read_as(line: &str, chess960: bool) -> Result<Self> {
        Self::set_up(Statement::read(line)?, chess960)
    }

    fn set_up(statement: Statement, chess960: bool) -> Result<Self> {
        let (start, chess960) = (statement.start(), chess960 || statement.chess960);
        let (game, dropped) = AnyGame::read(start, &statement.moves, chess960)?;
        let retro = retro::subject(&game, start, &statement.moves, chess960);
        let Statement { stated, id, within, .. } = statement;
        Ok(Self { game, retro, stated, id, warnings: dropped.into_iter().collect(), within })
    }

    /// The question to ask. What the user gives outranks what the line states.
    pub(crate) fn query(&self, moves: Option<u32>, attacker: Option<Color>) -> Result<Query> {
        let (mover, asked) = (self.game.mover(), self.stated.or(self.within));
        let attacker = attacker.or(asked.map(|asked| asked.attacker(mover)));
        let moves = moves.or(asked.map(Stated::moves));
        let moves = moves.context("no number of moves: give --in N, or state it as 'bm #N;'")?;
        Ok(Query::least(attacker.unwrap_or(mover), moves))
    }
}
