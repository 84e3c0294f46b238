//! A plain search in which slides end inside a window. It shares no rules with the core.
//!
//! Its answers are right only if the window is wide enough.

use std::ops::RangeInclusive;

use matein_core::plane::Position;
use matein_core::{Color, Piece, Role};

type Square = (i64, i64);

const KING: [Square; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [Square; 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// The least number of moves up to `moves` in which `attacker` mates, when no slide ends more than
/// `margin` squares outside the bounding box of `position`.
pub fn least_mate(position: &Position, attacker: Color, moves: u32, margin: i64) -> Option<u32> {
    let men: Vec<_> = position.pieces().map(|(at, piece)| ((at.x, at.y), piece)).collect();
    let span = |coordinate: fn(&(Square, Piece)) -> i64| {
        let values = || men.iter().map(coordinate);
        values().min().unwrap_or(0) - margin..=values().max().unwrap_or(0) + margin
    };
    let (files, ranks) = (span(|man| man.0.0), span(|man| man.0.1));
    let mut game = Game { men, files, ranks, attacker };
    let turn = position.turn();
    if game.in_check(!turn) {
        return (turn == attacker).then_some(0);
    }
    (0..=moves).find(|&moves| game.mates(turn, moves))
}

struct Game {
    men: Vec<(Square, Piece)>,
    files: RangeInclusive<i64>,
    ranks: RangeInclusive<i64>,
    attacker: Color,
}

fn forward(color: Color) -> i64 {
    if color == Color::White { 1 } else { -1 }
}

impl Game {
    fn mates(&mut self, turn: Color, moves: u32) -> bool {
        if turn == self.attacker {
            return moves > 0 && self.any_move(turn, &mut |game| game.mates(!turn, moves - 1));
        }
        let in_check = self.in_check(turn);
        if moves == 0 && !in_check {
            return false;
        }
        let mut can_move = false;
        let holds = self.any_move(turn, &mut |game| {
            can_move = true;
            !game.mates(!turn, moves)
        });
        !holds && (can_move || in_check)
    }

    fn occupant(&self, square: Square) -> Option<usize> {
        self.men.iter().position(|man| man.0 == square)
    }

    fn in_check(&self, color: Color) -> bool {
        let king = self.men.iter().find(|man| man.1 == Piece { color, role: Role::King });
        king.is_some_and(|king| {
            self.men.iter().any(|&man| man.1.color != color && self.attacks(man, king.0))
        })
    }

    fn attacks(&self, ((x, y), piece): (Square, Piece), target: Square) -> bool {
        let (dx, dy) = (target.0 - x, target.1 - y);
        let (straight, diagonal) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
        let clear = || {
            let mut between = 1..dx.abs().max(dy.abs());
            between.all(|t| self.occupant((x + t * dx.signum(), y + t * dy.signum())).is_none())
        };
        match piece.role {
            Role::Pawn => dx.abs() == 1 && dy == forward(piece.color),
            Role::Knight => (dx * dy).abs() == 2,
            Role::King => dx.abs() <= 1 && dy.abs() <= 1,
            Role::Rook => straight && clear(),
            Role::Bishop => diagonal && clear(),
            _ => (straight || diagonal) && clear(),
        }
    }

    /// Whether `test` holds after some legal move.
    fn any_move(&mut self, turn: Color, test: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        let pawn = [-1, 0, 1].map(|dx| (dx, forward(turn)));
        for index in 0..self.men.len() {
            let (from, piece) = self.men[index];
            let (steps, slides): (&[Square], _) = match piece.role {
                _ if piece.color != turn => continue,
                Role::Pawn => (&pawn, false),
                Role::Knight => (&KNIGHT, false),
                Role::King => (&KING, false),
                Role::Rook => (&KING[..4], true),
                Role::Bishop => (&KING[4..], true),
                _ => (&KING, true),
            };
            for &(dx, dy) in steps {
                for t in 1..=if slides { i64::MAX } else { 1 } {
                    let to = (from.0 + t * dx, from.1 + t * dy);
                    let victim = self.occupant(to);
                    if (slides && !(self.files.contains(&to.0) && self.ranks.contains(&to.1)))
                        || victim.is_some_and(|victim| self.men[victim].1.color == turn)
                        || (piece.role == Role::Pawn && victim.is_some() != (dx != 0))
                    {
                        break;
                    }
                    self.men[index].0 = to;
                    let taken = victim.map(|victim| (victim, self.men.remove(victim)));
                    let found = !self.in_check(turn) && test(self);
                    if let Some((victim, man)) = taken {
                        self.men.insert(victim, man);
                    }
                    self.men[index].0 = from;
                    if found {
                        return true;
                    }
                    if victim.is_some() {
                        break;
                    }
                }
            }
        }
        false
    }
}
