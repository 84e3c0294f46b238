//! The 8×8 board behind the adapter's traits.

use anyhow::{Result, ensure};
use matein_core::board::{self, Move, Square};
use matein_core::{Color, Goal, Piece, Role};

use super::{AnyGame, Board, Game, Point, Position};

pub(super) fn initial() -> Board {
    Board::new(board::Position::initial())
}

pub(super) fn read(fen: &str, chess960: bool) -> Result<(Board, Option<String>)> {
    let read =
        if chess960 { board::Position::from_fen_chess960 } else { board::Position::from_fen };
    let (position, dropped) = read(fen)?;
    Ok((Board::new(position), (!dropped.is_empty()).then(|| dropped.to_string())))
}

impl Position for board::Position {
    type Move = Move;

    const BOUNDED: bool = true;

    fn mover(&self) -> Color {
        self.side_to_move()
    }

    fn is_check(&self) -> bool {
        self.is_check()
    }

    fn winner(&self) -> Option<Color> {
        self.is_checkmate().then_some(!self.side_to_move())
    }

    fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        (0..64).filter_map(|index| {
            let square = Square::new(index % 8, index / 8)?;
            let point = (i64::from(square.file()) + 1, i64::from(square.rank()) + 1);
            Some((point, self.piece_at(square)?))
        })
    }

    fn move_number(&self) -> u32 {
        self.fullmove_number()
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        Some(self.candidates(0))
    }

    fn candidates(&self, _at_least: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        moves.extend(self.legal_moves());
        moves
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.play(mv).is_ok()
    }

    fn after(&self, mv: Move) -> Self {
        self.play(mv).expect("the move was listed or checked")
    }

    fn quick_perft(&self, depth: u32) -> Option<u64> {
        (depth <= 3).then(|| self.perft(depth))
    }

    fn exchange(&self, mv: Move) -> (Option<Role>, Option<Role>) {
        (self.captured(mv), mv.promotion())
    }

    fn development(&self, mv: Move) -> i32 {
        let off_centre = |square: Square| {
            let off = |line: u8| (2 * i32::from(line) - 7).abs() / 2;
            off(square.file()) + off(square.rank())
        };
        let inward = off_centre(mv.from()) - off_centre(mv.to());
        let forward = i32::from(mv.from().rank().abs_diff(mv.to().rank()));
        match self.piece_at(mv.from()).map(|piece| piece.role) {
            _ if mv.is_castling() => 30,
            Some(Role::Pawn) if matches!(mv.from().file(), 3 | 4) => 9 * forward,
            Some(Role::Pawn) => 3 * forward,
            Some(Role::Knight) => 7 * inward,
            Some(Role::Bishop) => 4 * inward,
            // The king shelters while the board is full, and joins in once it is empty.
            Some(Role::King) if self.pieces().nth(12).is_some() => -10 * inward,
            Some(Role::King) => 10 * inward,
            _ => inward,
        }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        Ok(self.parse_uci(text)?)
    }

    fn write_move(mv: Move, chess960: bool) -> String {
        mv.uci(chess960).to_string()
    }

    fn name_move(&self, mv: Move) -> String {
        self.san(mv).to_string()
    }
}

impl Game for Board {
    type Move = Move;
    type Position = board::Position;
    type Workspace<'m> = crate::solver::board::Memory<'m>;

    fn inside(any: &AnyGame) -> Option<&Self> {
        if let AnyGame::Board(game) = any { Some(game) } else { None }
    }

    fn position(&self) -> &board::Position {
        self.position()
    }

    fn advance(&mut self, mv: Move) {
        self.play(mv).expect("the move was listed or checked");
    }

    fn passed(&self) -> Option<Self> {
        let fen = self.position().to_string();
        let mut fields: Vec<_> = fen.split(' ').collect();
        fields[1] = if self.position().side_to_move() == Color::White { "b" } else { "w" };
        fields[3] = "-";
        let mut passed = Self::new(board::Position::from_fen(&fields.join(" ")).ok()?.0);
        passed.set_draw_claims(self.has_draw_claims());
        Some(passed)
    }

    fn is_drawable(&self) -> bool {
        self.has_draw_claims()
            && (self.occurrences() >= 3 || self.position().halfmove_clock() >= 100)
    }

    fn check_goal(&self, goal: Goal) -> Result<()> {
        if let Goal::Draw { repetition } = goal {
            let most = board::MAX_REPETITION;
            ensure!(repetition <= most, "a family on the 8×8 board has at most {most} positions");
        }
        Ok(())
    }

    fn set_draw_claims(&mut self, allowed: bool) {
        self.set_draw_claims(allowed);
    }
}
