//! The infinite board behind the adapter's traits. A position holds its history, so it is a game.

use anyhow::{Result, ensure};
use matein_core::plane::{Border, MAX_REPETITION, Move, Square};
use matein_core::{Color, Goal, Piece, Role};

use super::{AnyGame, Game, Plane, Point, Position};

/// The longest list of legal moves that is written out.
const MAX_MOVES: usize = 10_000;

impl Position for Plane {
    type Move = Move;

    const BOUNDED: bool = false;

    fn mover(&self) -> Color {
        self.side_to_move()
    }

    fn is_check(&self) -> bool {
        self.in_check(self.side_to_move())
    }

    fn winner(&self) -> Option<Color> {
        self.winner()
    }

    fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        self.pieces().map(|(square, piece)| ((square.x, square.y), piece))
    }

    fn move_number(&self) -> u32 {
        self.move_number()
    }

    fn border(&self) -> Border {
        self.border()
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        let moves: Vec<_> = self.legal_moves().take(MAX_MOVES + 1).collect();
        (moves.len() <= MAX_MOVES).then_some(moves)
    }

    fn candidates(&self, at_least: usize) -> Vec<Move> {
        let notable: Vec<_> = self.notable_moves().collect();
        if notable.len() < at_least { self.legal_moves().take(at_least).collect() } else { notable }
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.is_legal(mv)
    }

    fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.advance(mv);
        next
    }

    fn quick_perft(&self, depth: u32) -> Option<u64> {
        (depth == 0).then_some(1)
    }

    fn exchange(&self, mv: Move) -> (Option<Role>, Option<Role>) {
        (self.victim(mv).map(|piece| piece.role), mv.promotion)
    }

    /// With no edge to help, a mate needs the pieces near the king.
    fn development(&self, mv: Move) -> i32 {
        let Some(king) = self.king(!self.side_to_move()) else { return 0 };
        let distance = |at: Square| at.x.abs_diff(king.x).max(at.y.abs_diff(king.y)).min(40) as i32;
        distance(mv.from) - distance(mv.to)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let mv = text.parse()?;
        self.clone().play(mv)?;
        Ok(mv)
    }

    fn write_move(mv: Move, _chess960: bool) -> String {
        mv.to_string()
    }

    /// The long form of ICN: `Q2,2x5,5+`.
    fn name_move(&self, mv: Move) -> String {
        let letter: String = self.piece_at(mv.from).map(Piece::letter).into_iter().collect();
        let text = mv.to_string().replace('>', if self.victim(mv).is_some() { "x" } else { ">" });
        let next = self.after(mv);
        let check = if next.is_check() { "+" } else { "" };
        let mark = if next.winner().is_some() { "#" } else { check };
        format!("{letter}{text}{mark}")
    }
}

impl Game for Plane {
    type Move = Move;
    type Position = Self;
    type Workspace<'m> = crate::solver::plane::Memory<'m>;

    fn inside(any: &AnyGame) -> Option<&Self> {
        if let AnyGame::Plane(game) = any { Some(game) } else { None }
    }

    fn position(&self) -> &Self {
        self
    }

    fn advance(&mut self, mv: Move) {
        self.play(mv).expect("the move was listed or checked");
    }

    fn passed(&self) -> Option<Self> {
        if self.is_check() || self.winner().is_some() || self.is_drawn() {
            return None;
        }
        let icn = self.to_string();
        let mut fields: Vec<_> = icn.split(' ').collect();
        fields[0] = if self.side_to_move() == Color::White { "b" } else { "w" };
        // Only the en passant square is a pair of numbers.
        let is_number = |text: &str| text.parse::<i64>().is_ok();
        fields.retain(|it| !it.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y)));
        fields.join(" ").parse().ok()
    }

    fn check_goal(&self, goal: Goal) -> Result<()> {
        if let Goal::Draw { repetition } = goal {
            ensure!(
                repetition <= MAX_REPETITION,
                "on the infinite board a family has at most {MAX_REPETITION} positions"
            );
            ensure!(
                self.has_paper_rules(),
                "on the infinite board the goal draw needs the paper's rules, with no further field in the ICN"
            );
        }
        Ok(())
    }

    /// Where a game on the plane can be drawn at all, it is so by rule and without a claim.
    fn set_draw_claims(&mut self, _allowed: bool) {}

    fn is_drawable(&self) -> bool {
        self.is_drawn()
    }
}
