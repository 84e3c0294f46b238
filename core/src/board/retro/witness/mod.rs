//! Finding a game, of any length, that reaches a position.
//!
//! The game is built backward. A kernel gives a [`plan`] of the steps that cannot be repeated, and a
//! [`walk`] of officers' moves leads from each to the next. All of this is guesswork, with dice and
//! many attempts. What makes the result a proof is that it is played forward by the rules.

mod attempt;
mod plan;
mod reach;
mod step;
mod terrain;
mod walk;

use core::ops::Deref;

use arrayvec::ArrayVec;

use super::position::Past;
use super::search::FORCED_PLIES;
use super::{Retraction, RetroPosition, Search, Stop};
use crate::Reason;
use crate::board::bits::Squares;
use crate::board::{Position, Square};
use walk::Walker;

const MOST_PLIES: usize = 2048;
/// After so many plies without a capture or a pawn's move, a game is over.
const DRAWING_CLOCK: u32 = 150;

type Plies = ArrayVec<Retraction, MOST_PLIES>;

/// The moves of a game from the initial position, in the order in which they are played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness(Plies);

impl Deref for Witness {
    type Target = [Retraction];

    fn deref(&self) -> &[Retraction] {
        &self.0
    }
}

impl Search<'_> {
    /// A game that ends in `position`, with exactly its castling rights. It has been replayed from
    /// the orthodox initial position, and is seldom a short one.
    ///
    /// `None` if [`Tests::Deduction`](super::Tests) shows that no orthodox game does. Otherwise the
    /// search goes on until it finds one, so `stop` must end it some time.
    ///
    /// # Errors
    /// The reason that `stop` gave.
    pub fn witness(
        &mut self,
        position: &RetroPosition,
        stop: &mut Stop<'_>,
    ) -> Result<Option<Witness>, Reason> {
        let goal = RetroPosition { past: position.past, ..RetroPosition::new(position.position()) };
        if goal.chess960 || self.is_doomed(&goal, FORCED_PLIES, stop)? {
            return Ok(None);
        }
        let mut attempt = 0;
        loop {
            let mut walker = Walker::new(goal, attempt, self, stop);
            if walker.reaches_start()?
                && let Some(game) = Witness::replayed(&walker.taken_back, &goal)
            {
                return Ok(Some(game));
            }
            attempt = attempt.wrapping_add(1);
        }
    }
}

impl Witness {
    /// The game that `taken_back` undoes, if it is legal and ends in `goal`.
    fn replayed(taken_back: &[Retraction], goal: &RetroPosition) -> Option<Self> {
        let play = |opening: &[Retraction]| {
            let mut all = opening.iter().chain(taken_back.iter().rev());
            all.try_fold(Position::initial(), |now, next| {
                next.replayed(&now).filter(|_| now.halfmove_clock() < DRAWING_CLOCK)
            })
        };
        let mut game = without_rights(play(&[])?.board.castling & !goal.board.castling)?;
        let end = play(&game)?.board;
        game.try_extend_from_slice(taken_back).ok()?;
        let opening = game.len() - taken_back.len();
        game[opening..].reverse();
        let (en_passant, skipped) = (end.en_passant, game.last().and_then(|last| last.skipped()));
        let has_its_past = match goal.past {
            Past::Open => true,
            Past::NoEnPassant => en_passant.is_none(),
            Past::DoubleStep(square) => skipped == Some(square),
        };
        (has_its_past && goal.is_placed_like(&end)).then_some(Self(game))
    }
}

/// Moves that lead back to the initial position, after which `rooks` may not castle.
fn without_rights(rooks: u64) -> Option<Plies> {
    let (mut now, mut game) = (Position::initial(), Plies::new());
    for file in Squares(u64::from(super::home::files(rooks))).map(Square::file) {
        let (knight, post) = if file == 0 { (1, 2) } else { (6, 5) };
        let tour = [[(knight, 0), (post, 2)], [(file, 0), (knight, 0)]];
        // A side that keeps this right takes its knight further instead.
        let detour = [tour[0], [(post, 2), (file, 3)]];
        for (leg, is_back) in [(0, false), (1, false), (1, true), (0, true)] {
            for flip in [0, 7] {
                let loses = rooks & Square::new(file, flip)?.bit() != 0;
                let ends = if loses { tour[leg] } else { detour[leg] };
                let [from, to] = [is_back, !is_back].map(|end| ends[usize::from(end)]);
                let [from, to] = [from, to].map(|(file, rank)| Square::new(file, rank ^ flip));
                let mv = now.find_move(|mv| (Some(mv.from()), Some(mv.to())) == (from, to))?;
                now = now.play(mv).ok()?;
                game.push(Retraction { mv, captured: None, chess960: false });
            }
        }
    }
    Some(game)
}
