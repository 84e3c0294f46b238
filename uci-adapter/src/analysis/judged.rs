//! What the material search needs of each board's positions.

use matein_core::{Color, Piece, Role, board, plane, space};

use crate::game::{Game, Move, flattened};

pub(super) trait Judged: Sized {
    type Move: Copy + Into<Move>;

    fn inside(game: &Game) -> Option<&Self>;
    fn own_move(mv: Move) -> Option<Self::Move>;
    fn mover(&self) -> Color;
    fn is_check(&self) -> bool;
    fn men(&self) -> impl Iterator<Item = Piece>;
    /// All legal moves on 8×8. On the plane, a finite choice that holds all captures.
    fn candidates(&self) -> Vec<Self::Move>;
    /// The position after a move that is known to be legal.
    fn after(&self, mv: Self::Move) -> Self;
    /// What a move takes, and what it promotes to.
    fn exchange(&self, mv: Self::Move) -> (Option<Role>, Option<Role>);
    /// A guess at how much a move improves the place of its piece, in centipawns below 50.
    fn development(&self, mv: Self::Move) -> i32;
}

/// The first moves to choose among: where so many exist, `at_least`.
pub(super) fn candidates(game: &Game, at_least: usize) -> Vec<Move> {
    fn choose<M: Into<Move>>(
        notable: impl Iterator<Item = M>,
        all: impl Iterator<Item = M>,
        at_least: usize,
    ) -> Vec<Move> {
        let notable: Vec<_> = notable.map(M::into).collect();
        if notable.len() >= at_least { notable } else { all.take(at_least).map(M::into).collect() }
    }
    match game {
        Game::Board(_) => game.legal_moves().unwrap_or_default(),
        Game::Plane(position) => choose(position.notable_moves(), position.legal_moves(), at_least),
        Game::Space(position) => choose(position.notable_moves(), position.legal_moves(), at_least),
    }
}

impl Judged for board::Position {
    type Move = board::Move;

    fn inside(game: &Game) -> Option<&Self> {
        Some(game.as_board()?.position())
    }

    fn own_move(mv: Move) -> Option<board::Move> {
        mv.as_board()
    }

    fn mover(&self) -> Color {
        self.side_to_move()
    }

    fn is_check(&self) -> bool {
        self.is_check()
    }

    fn men(&self) -> impl Iterator<Item = Piece> {
        self.pieces().map(|(_, piece)| piece)
    }

    fn candidates(&self) -> Vec<board::Move> {
        let mut moves = Vec::with_capacity(64);
        moves.extend(self.legal_moves());
        moves
    }

    fn after(&self, mv: board::Move) -> Self {
        self.play(mv).expect("the move was listed or checked")
    }

    fn exchange(&self, mv: board::Move) -> (Option<Role>, Option<Role>) {
        (self.captured(mv), mv.promotion())
    }

    fn development(&self, mv: board::Move) -> i32 {
        let off_centre = |square: board::Square| {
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
}

impl Judged for plane::Position {
    type Move = plane::Move;

    fn inside(game: &Game) -> Option<&Self> {
        game.as_plane()
    }

    fn own_move(mv: Move) -> Option<plane::Move> {
        mv.as_plane()
    }

    fn mover(&self) -> Color {
        self.side_to_move()
    }

    fn is_check(&self) -> bool {
        self.in_check(self.side_to_move())
    }

    fn men(&self) -> impl Iterator<Item = Piece> {
        self.pieces().map(|(_, piece)| piece)
    }

    fn candidates(&self) -> Vec<plane::Move> {
        self.notable_moves().collect()
    }

    fn after(&self, mv: plane::Move) -> Self {
        let mut next = self.clone();
        next.play(mv).expect("the move was listed or checked");
        next
    }

    fn exchange(&self, mv: plane::Move) -> (Option<Role>, Option<Role>) {
        (self.victim(mv).map(|piece| piece.role), mv.promotion)
    }

    /// With no edge to help, a mate needs the pieces near the king.
    fn development(&self, mv: plane::Move) -> i32 {
        let Some(king) = self.king(!self.side_to_move()) else { return 0 };
        let distance =
            |at: plane::Square| at.x.abs_diff(king.x).max(at.y.abs_diff(king.y)).min(40) as i32;
        distance(mv.from) - distance(mv.to)
    }
}

impl Judged for space::Position {
    type Move = space::Move;

    fn inside(game: &Game) -> Option<&Self> {
        game.as_space()
    }

    fn own_move(mv: Move) -> Option<space::Move> {
        mv.as_space()
    }

    fn mover(&self) -> Color {
        self.side_to_move()
    }

    fn is_check(&self) -> bool {
        self.in_check(self.side_to_move())
    }

    fn men(&self) -> impl Iterator<Item = Piece> {
        self.pieces().map(|(_, piece)| flattened(piece))
    }

    fn candidates(&self) -> Vec<space::Move> {
        self.notable_moves().collect()
    }

    fn after(&self, mv: space::Move) -> Self {
        let mut next = self.clone();
        next.play(mv).expect("the move was listed or checked");
        next
    }

    fn exchange(&self, mv: space::Move) -> (Option<Role>, Option<Role>) {
        (self.piece_at(mv.to).map(|piece| flattened(piece).role), None)
    }

    fn development(&self, mv: space::Move) -> i32 {
        let Some(king) = self.king(!self.side_to_move()) else { return 0 };
        let distance = |at: space::Square| {
            let gaps =
                at.coordinates().iter().zip(king.coordinates()).map(|(&a, &b)| a.abs_diff(b));
            gaps.max().unwrap_or(0).min(40) as i32
        };
        distance(mv.from) - distance(mv.to)
    }
}
