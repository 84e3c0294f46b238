//! What the adapter needs from a geometry, so that all else is written once for both.

mod board;
mod plane;

use std::fmt::Display;

use anyhow::{Context, Result};
use matein_core::plane::Border;
use matein_core::uci::Start;
use matein_core::{Color, Goal, Piece, Role};

use crate::solver::Workspace;

pub(crate) type Board = matein_core::board::Game;
pub(crate) type Plane = matein_core::plane::Position;

/// A file and a rank, each counted from 1 on 8×8.
pub(crate) type Point = (i64, i64);

/// A game on either geometry.
#[derive(Clone)]
pub(crate) enum AnyGame {
    Board(Box<Board>),
    Plane(Box<Plane>),
}

/// Evaluates `$body` with `$game` bound to the [`Game`] inside an `&AnyGame`.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            $crate::geometry::AnyGame::Board(boxed) => {
                let $game = &**boxed;
                $body
            }
            $crate::geometry::AnyGame::Plane(boxed) => {
                let $game = &**boxed;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl AnyGame {
    /// Sets up a game and plays `moves`. With it comes a warning if flags had to be dropped.
    pub(crate) fn read(
        start: Start<'_>,
        moves: &str,
        chess960: bool,
    ) -> Result<(Self, Option<String>)> {
        let moves = moves.split_whitespace();
        let (game, warning) = match start {
            Start::Initial => (board::initial(), None),
            Start::Fen(fen) => board::read(fen, chess960).context("bad FEN")?,
            Start::Icn(icn) => {
                let position: Plane = icn.parse().context("bad ICN")?;
                return Ok((Self::Plane(Box::new(position.continued(moves)?)), None));
            }
            _ => anyhow::bail!("this form of position is not supported"),
        };
        Ok((Self::Board(Box::new(game.continued(moves)?)), warning))
    }

    pub(crate) fn set_draw_claims(&mut self, allowed: bool) {
        match self {
            Self::Board(game) => Game::set_draw_claims(&mut **game, allowed),
            Self::Plane(game) => Game::set_draw_claims(&mut **game, allowed),
        }
    }

    pub(crate) fn mover(&self) -> Color {
        with_game!(self, game => Game::position(game).mover())
    }
}

/// The rules of one geometry. A position displays as FEN or ICN.
pub(crate) trait Position: Clone + Display {
    type Move: Copy + Eq;

    /// Whether this is the 8×8 board.
    const BOUNDED: bool;

    fn mover(&self) -> Color;
    fn is_check(&self) -> bool;
    /// The side that has already won.
    fn winner(&self) -> Option<Color>;
    fn pieces(&self) -> impl Iterator<Item = (Point, Piece)>;
    fn move_number(&self) -> u32;
    /// Where the plane ends, if it does.
    fn border(&self) -> Border {
        Border::NONE
    }

    /// All legal moves, or `None` if they are too many to list.
    fn legal_moves(&self) -> Option<Vec<Self::Move>>;
    /// All legal moves on 8×8. On the plane, a finite choice that holds all captures and, where
    /// so many exist, `at_least` moves.
    fn candidates(&self, at_least: usize) -> Vec<Self::Move>;
    fn is_legal(&self, mv: Self::Move) -> bool;
    /// The position after a move that is known to be legal.
    fn after(&self, mv: Self::Move) -> Self;
    /// Counts move sequences at once, where that takes no more than about a millisecond.
    fn quick_perft(&self, depth: u32) -> Option<u64>;
    /// What a move takes, and what it promotes to.
    fn exchange(&self, mv: Self::Move) -> (Option<Role>, Option<Role>);
    /// A guess at how much a move improves the place of its piece, in centipawns below 50.
    fn development(&self, mv: Self::Move) -> i32;

    /// Reads a legal move in UCI or ICN form.
    fn read_move(&self, text: &str) -> Result<Self::Move>;
    /// A move in UCI or ICN form.
    fn write_move(mv: Self::Move, chess960: bool) -> String;
    /// A legal move as people write it.
    fn name_move(&self, mv: Self::Move) -> String;
}

/// A position with its history, and the core's search for it.
pub(crate) trait Game: Clone {
    type Move: Copy + Eq;
    type Position: Position<Move = Self::Move>;
    type Workspace<'m>: Workspace<'m, Game = Self, Move = Self::Move>;

    /// The game inside `any`, if it is of this geometry.
    fn inside(any: &AnyGame) -> Option<&Self>;
    fn position(&self) -> &Self::Position;
    /// Plays a move that is known to be legal.
    fn advance(&mut self, mv: Self::Move);
    /// The game as if the side to move had passed, unless it is in check. It has no history.
    fn passed(&self) -> Option<Self>;
    /// Whether a draw can be claimed as the position stands.
    fn is_drawable(&self) -> bool;
    fn set_draw_claims(&mut self, allowed: bool);
    /// Refuses a goal that the search cannot pursue in this game.
    fn check_goal(&self, goal: Goal) -> Result<()>;

    /// The game after a move that is known to be legal.
    fn followed_by(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.advance(mv);
        next
    }

    /// The game after `moves` in UCI or ICN form.
    fn continued<'a>(mut self, moves: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        for (index, text) in moves.into_iter().enumerate() {
            let mv = self.position().read_move(text);
            self.advance(mv.with_context(|| format!("bad move {} '{text}'", index + 1))?);
        }
        Ok(self)
    }
}

/// The moves of `attacker` among the next `plies`.
pub(crate) fn moves_within(plies: u32, attacker: Color, mover: Color) -> u32 {
    if attacker == mover { plies.div_ceil(2) } else { plies / 2 }
}
