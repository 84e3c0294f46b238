//! The rules of both boards behind one trait, so that each call is written once.

use core::fmt::Display;

use arrayvec::ArrayVec;
use matein_core::{Color, board, plane};

use crate::failure::Failure;
use crate::task::Task;
use crate::text::Text;

pub(crate) trait Game: Clone {
    type Move: Copy + PartialEq;

    /// The problem's position, before its moves.
    fn start(task: &Task<'_>, warning: &mut Text<'_>) -> Result<Self, Failure<'static>>;

    fn play<'a>(&mut self, word: &'a str) -> Result<Self::Move, Failure<'a>>;

    /// The game after a legal move.
    fn after(&self, mv: Self::Move) -> Self;

    fn mover(&self) -> Color;

    /// Every legal move. The list may have no end.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    fn name(mv: Self::Move, chess960: bool) -> impl Display;

    /// Perft, where it is over too soon to need watching.
    fn quick_perft(&self, depth: u32) -> Option<u64>;

    /// The problem's position after its moves.
    fn read<'a>(task: &Task<'a>, warning: &mut Text<'_>) -> Result<Self, Failure<'a>> {
        let mut game = Self::start(task, warning)?;
        task.moves.split_ascii_whitespace().try_for_each(|word| game.play(word).map(drop))?;
        Ok(game)
    }

    /// The problem's root moves, each once. The searches would pass over an illegal one.
    #[inline(never)]
    fn root_moves<'a, const MOST: usize>(
        &self,
        task: &Task<'a>,
    ) -> Result<ArrayVec<Self::Move, MOST>, Failure<'a>> {
        let mut moves = ArrayVec::new();
        for word in task.root_moves.split_ascii_whitespace() {
            let mv = self.clone().play(word)?;
            if !moves.contains(&mv) {
                moves.try_push(mv).map_err(|_| Failure::RootMoves(MOST))?;
            }
        }
        Ok(moves)
    }
}

impl Game for board::Game {
    type Move = board::Move;

    fn start(task: &Task<'_>, warning: &mut Text<'_>) -> Result<Self, Failure<'static>> {
        use board::Position;
        let read = if task.chess960 { Position::from_fen_chess960 } else { Position::from_fen };
        let (position, dropped) = read(task.position).map_err(Failure::Fen)?;
        warning.push(&dropped);
        let mut game = Self::new(position);
        game.set_draw_claims(task.draw_claims);
        Ok(game)
    }

    fn play<'a>(&mut self, word: &'a str) -> Result<board::Move, Failure<'a>> {
        let played = self.position().parse_uci(word).and_then(|mv| self.play(mv).map(|()| mv));
        played.map_err(|error| Failure::BoardMove(word, error))
    }

    fn after(&self, mv: board::Move) -> Self {
        let mut game = self.clone();
        game.play(mv).expect("the move is legal");
        game
    }

    fn mover(&self) -> Color {
        self.position().side_to_move()
    }

    fn moves(&self) -> impl Iterator<Item = board::Move> {
        self.position().legal_moves()
    }

    fn name(mv: board::Move, chess960: bool) -> impl Display {
        mv.uci(chess960)
    }

    fn quick_perft(&self, depth: u32) -> Option<u64> {
        (depth <= 3).then(|| self.position().perft(depth))
    }
}

impl Game for plane::Position {
    type Move = plane::Move;

    fn start(task: &Task<'_>, _: &mut Text<'_>) -> Result<Self, Failure<'static>> {
        if task.chess960 || !task.draw_claims {
            return Err(Failure::Argument("problem.flags are for 8x8: an ICN states its rules"));
        }
        task.position.parse().map_err(Failure::Icn)
    }

    fn play<'a>(&mut self, word: &'a str) -> Result<plane::Move, Failure<'a>> {
        let mv = word.parse().map_err(|error| Failure::PlaneMoveText(word, error))?;
        self.play(mv).map(|()| mv).map_err(|error| Failure::PlaneMove(word, error))
    }

    fn after(&self, mv: plane::Move) -> Self {
        let mut position = self.clone();
        position.play(mv).expect("the move is legal");
        position
    }

    fn mover(&self) -> Color {
        self.side_to_move()
    }

    fn moves(&self) -> impl Iterator<Item = plane::Move> {
        self.legal_moves()
    }

    fn name(mv: plane::Move, _: bool) -> impl Display {
        mv
    }

    fn quick_perft(&self, depth: u32) -> Option<u64> {
        (depth == 0).then_some(1)
    }
}
