//! The rules of the plane, those of infinitechess.org included, written square by square.

use std::fmt;
use std::ops::RangeInclusive;

use matein_core::plane::{self, Move, Position};
use matein_core::{Color, Piece, Role};

use super::fairy::{DEFINITIONS, images, shapes};

/// A file and a rank.
pub type Square = (i64, i64);
/// The files and the ranks within which slides end.
pub type Window = [RangeInclusive<i64>; 2];

const KING: [Square; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [Square; 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// A piece, its square, and whether it is marked `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the type says it all")]
pub struct Man {
    pub at: Square,
    pub piece: Piece,
    pub right: bool,
}

/// All that a move changes.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct State {
    pub men: Vec<Man>,
    pub turn: Color,
    pub en_passant: Option<Square>,
    pub clock: u32,
}

/// The rules beyond the paper's.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Left, right, bottom and top.
    pub border: [Option<i64>; 4],
    /// For each side, the ranks on which it promotes and the roles that it may choose.
    pub promotions: [(Vec<i64>, Vec<Role>); 2],
    /// The limit of the move rule.
    pub limit: Option<u32>,
    /// Whether a third occurrence draws.
    pub repetition: bool,
}

/// A game. It displays as ICN, from its first position on.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its rules.
    pub rules: Rules,
    /// The current position.
    pub now: State,
    /// Each earlier position, and the move that was played in it.
    pub past: Vec<(State, Move)>,
}

/// The direction of a side's pawns.
pub fn forward(color: Color) -> i64 {
    if color == Color::White { 1 } else { -1 }
}

type Test<'a> = &'a mut dyn FnMut(&mut Game, Move) -> bool;

impl Game {
    /// The pieces and the turn of a position, under the paper's rules.
    pub fn of(position: &Position) -> Self {
        let men =
            position.pieces().map(|(at, piece)| Man { at: (at.x, at.y), piece, right: false });
        let now =
            State { men: men.collect(), turn: position.side_to_move(), en_passant: None, clock: 0 };
        Self { rules: Rules::default(), now, past: Vec::new() }
    }

    /// The bounding box with a margin, and up to the border where there is one.
    pub fn window(&self, margin: i64) -> Window {
        let span = |coordinate: fn(&Man) -> i64, least: Option<i64>, most: Option<i64>| {
            let values = || self.now.men.iter().map(coordinate);
            let least = least.unwrap_or(values().min().unwrap_or(0) - margin);
            least..=most.unwrap_or(values().max().unwrap_or(0) + margin)
        };
        let [left, right, bottom, top] = self.rules.border;
        [span(|man| man.at.0, left, right), span(|man| man.at.1, bottom, top)]
    }

    /// Whether a square is within the border.
    pub fn is_inside(&self, (x, y): Square) -> bool {
        let [left, right, bottom, top] = self.rules.border;
        (left.unwrap_or(x)..=right.unwrap_or(x)).contains(&x)
            && (bottom.unwrap_or(y)..=top.unwrap_or(y)).contains(&y)
    }

    /// The man on a square.
    pub fn man(&self, square: Square) -> Option<Man> {
        self.now.men.iter().copied().find(|man| man.at == square)
    }

    /// Whether the move rule or repetition applies. Mate is left to the caller.
    pub fn is_drawn(&self) -> bool {
        let now = &self.now;
        let is_same = |(old, _): &&(State, Move)| {
            (old.turn, old.en_passant, old.men.len()) == (now.turn, now.en_passant, now.men.len())
                && old.men.iter().all(|man| now.men.contains(man))
        };
        self.rules.limit.is_some_and(|limit| now.clock >= limit)
            || (self.rules.repetition && self.past.iter().filter(is_same).count() >= 2)
    }

    /// Whether a side has a king and it is attacked.
    pub fn in_check(&self, color: Color) -> bool {
        let king =
            self.now.men.iter().find(|man| man.piece.color == color && man.piece.role.is_royal());
        king.is_some_and(|king| {
            self.now.men.iter().any(|man| man.piece.color != color && self.attacks(man, king.at))
        })
    }

    fn attacks(&self, man @ &Man { at: (x, y), piece, .. }: &Man, target: Square) -> bool {
        let (dx, dy) = (target.0 - x, target.1 - y);
        let (straight, diagonal) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
        let clear = || {
            let mut between = 1..dx.abs().max(dy.abs());
            between.all(|t| self.man((x + t * dx.signum(), y + t * dy.signum())).is_none())
        };
        match piece.role {
            Role::Pawn => dx.abs() == 1 && dy == forward(piece.color),
            Role::Knight => (dx * dy).abs() == 2,
            Role::King => dx.abs() <= 1 && dy.abs() <= 1,
            Role::Rook => straight && clear(),
            Role::Bishop => diagonal && clear(),
            Role::Queen => (straight || diagonal) && clear(),
            _ => self.fairy_attacks(man, target),
        }
    }

    /// Each legal move, with the game after it.
    pub fn continuations(&self, window: &Window) -> Vec<(Move, Self)> {
        let mut all = Vec::new();
        self.clone().any_move(window, &mut |game, mv| {
            all.push((mv, game.clone()));
            false
        });
        all
    }

    /// Whether `test` holds after some legal move.
    pub fn any_move(&mut self, window: &Window, test: Test) -> bool {
        (0..self.now.men.len()).any(|index| {
            let man = self.now.men[index];
            let (x, y) = man.at;
            let to = |&(dx, dy): &Square| (x + dx, y + dy);
            match man.piece.role {
                _ if man.piece.color != self.now.turn => false,
                Role::Pawn => self.any_pawn_move(man, test),
                Role::Knight => KNIGHT.iter().any(|leap| self.try_move(man, to(leap), test)),
                Role::King => {
                    KING.iter().any(|leap| self.try_move(man, to(leap), test))
                        || [-1, 1].iter().any(|&dx| self.castles(man, dx, test))
                }
                Role::Rook => KING[..4].iter().any(|&ray| self.any_slide(man, ray, window, test)),
                Role::Bishop => KING[4..].iter().any(|&ray| self.any_slide(man, ray, window, test)),
                Role::Queen => KING.iter().any(|&ray| self.any_slide(man, ray, window, test)),
                _ => self.any_fairy_move(man, window, test),
            }
        })
    }

    fn any_fairy_move(&mut self, man: Man, window: &Window, test: Test) -> bool {
        let ([leaps, rays], role) = (shapes(man.piece.role).map(images), man.piece.role);
        let mut ends: Vec<_> = leaps.iter().map(|(x, y)| (man.at.0 + x, man.at.1 + y)).collect();
        if role == Role::Rose {
            ends = self.rose_squares(man.at);
        }
        ends.into_iter().any(|to| self.try_move(man, to, test))
            || rays.into_iter().any(|ray| self.any_slide(man, ray, window, test))
            || role.is_royal() && [-1, 1].iter().any(|&dx| self.castles(man, dx, test))
    }

    fn any_slide(&mut self, man: Man, (dx, dy): Square, window: &Window, test: Test) -> bool {
        let ray = (1..).map(|t| (man.at.0 + t * dx, man.at.1 + t * dy));
        for to in ray.take_while(|to| window[0].contains(&to.0) && window[1].contains(&to.1)) {
            if self.try_move(man, to, test) {
                return true;
            }
            if self.man(to).is_some() {
                break;
            }
        }
        false
    }

    fn any_pawn_move(&mut self, man: Man, test: Test) -> bool {
        let ((x, y), dy) = (man.at, forward(man.piece.color));
        let is_empty = |steps| self.man((x, y + steps * dy)).is_none();
        let is_target = |to| self.man(to).is_some() || self.now.en_passant == Some(to);
        let moves = [
            ((x, y + dy), is_empty(1)),
            ((x, y + 2 * dy), man.right && is_empty(1) && is_empty(2)),
            ((x - 1, y + dy), is_target((x - 1, y + dy))),
            ((x + 1, y + dy), is_target((x + 1, y + dy))),
        ];
        moves.into_iter().any(|(to, possible)| possible && self.try_move(man, to, test))
    }

    fn castles(&mut self, king: Man, dx: i64, test: Test) -> bool {
        let (x, y) = king.at;
        king.right
            && self.nearest(king.at, dx).is_some_and(|partner| are_partners(king, partner))
            && !self.in_check(king.piece.color)
            && self.try_move(king, (x + dx, y), &mut |_, _| true)
            && self.try_move(king, (x + 2 * dx, y), test)
    }

    fn nearest(&self, (x, y): Square, dx: i64) -> Option<Man> {
        let on_side = self.now.men.iter().filter(|man| man.at.1 == y && (man.at.0 - x) * dx > 0);
        on_side.copied().min_by_key(|man| man.at.0 * dx)
    }

    fn try_move(&mut self, man: Man, to: Square, test: Test) -> bool {
        let color = man.piece.color;
        let bars = |other: Man| match other.piece.role {
            Role::Obstacle => false,
            Role::Void => true,
            _ => other.piece.color == color,
        };
        if !self.is_inside(to) || self.man(to).is_some_and(bars) {
            return false;
        }
        let (ranks, roles) = &self.rules.promotions[color as usize];
        let promotes = man.piece.role == Role::Pawn && ranks.contains(&to.1);
        let square = |(x, y)| plane::Square::new(x, y);
        let mut mv = Move::new(square(man.at), square(to));
        (0..if promotes { roles.len() } else { 1 }).any(|choice| {
            mv.promotion = promotes.then(|| self.rules.promotions[color as usize].1[choice]);
            let next = self.after(man, to, mv.promotion);
            self.past.push((std::mem::replace(&mut self.now, next), mv));
            let found = !self.in_check(color) && test(self, mv);
            self.now = self.past.pop().expect("it was just pushed").0;
            found
        })
    }

    fn after(&self, man: Man, to: Square, promotion: Option<Role>) -> State {
        let ((x, y), Piece { color, role }) = (man.at, man.piece);
        let is_pawn = role == Role::Pawn;
        let victim =
            self.man(if is_pawn && self.now.en_passant == Some(to) { (to.0, y) } else { to });
        let castles = role.is_royal() && (to.0 - x).abs() == 2 && to.1 == y;
        let partner = if castles { self.nearest(man.at, (to.0 - x) / 2) } else { None };
        let passed = (x.midpoint(to.0), y.midpoint(to.1));
        let mut men = self.now.men.clone();
        if let Some(victim) = victim {
            men.retain(|other| other.at != victim.at);
        }
        for other in &mut men {
            if other.at == man.at {
                let piece = Piece { color, role: promotion.unwrap_or(role) };
                *other = Man { at: to, piece, right: false };
            } else if castles && Some(*other) == partner {
                (other.at, other.right) = (passed, false);
            }
        }
        if man.right {
            cascade(&mut men, man);
        }
        if let Some(victim) = victim.filter(|victim| victim.right) {
            cascade(&mut men, victim);
        }
        State {
            men,
            turn: !color,
            en_passant: (is_pawn && (to.1 - y).abs() == 2).then_some(passed),
            clock: if is_pawn || victim.is_some() { 0 } else { self.now.clock + 1 },
        }
    }
}

/// Those of the other kind on the rank of a lost right keep theirs only if it is of use.
fn cascade(men: &mut [Man], lost: Man) {
    for index in 0..men.len() {
        let it = men[index];
        let roles = [lost.piece.role, it.piece.role];
        let affected = (it.piece.color, it.at.1) == (lost.piece.color, lost.at.1)
            && roles.iter().any(|role| role.is_royal())
            && !roles.contains(&Role::Pawn);
        men[index].right &= !affected || men.iter().any(|&other| are_partners(it, other));
    }
}

fn are_partners(king: Man, other: Man) -> bool {
    king.piece.role.is_royal()
        && (king.piece.color, king.at.1) == (other.piece.color, other.at.1)
        && other.right
        && other.piece.role != Role::Pawn
        && (king.at.0 - other.at.0).abs() >= 3
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, sign: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(sign)
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.past.first().map_or(&self.now, |(state, _)| state);
        let Rules { border, promotions, limit, .. } = &self.rules;
        let white = |&role: &Role| Piece { color: Color::White, role }.code();
        let offered = promotions.iter().flat_map(|(_, roles)| roles);
        if start
            .men
            .iter()
            .map(|man| &man.piece.role)
            .chain(offered)
            .any(|it| white(it).starts_with('X'))
        {
            write!(f, "{DEFINITIONS} ")?;
        }
        let mut fields = vec![if start.turn == Color::White { "w" } else { "b" }.to_owned()];
        fields.extend(start.en_passant.map(|(x, y)| format!("{x},{y}")));
        fields.extend(limit.map(|limit| format!("{}/{limit}", start.clock.min(limit))));
        if promotions.iter().any(|(ranks, _)| !ranks.is_empty()) {
            let sides = promotions.iter().map(|(ranks, roles)| match ranks.len() {
                0 => String::new(),
                _ => joined(ranks, ",") + ";" + &joined(roles.iter().map(white), ","),
            });
            fields.push(format!("({})", joined(sides, "|")));
        }
        if border.iter().any(Option::is_some) {
            fields.push(joined(border.map(|side| side.map_or("_".into(), |n| n.to_string())), ","));
        }
        let men = start.men.iter().map(|&Man { at: (x, y), piece, right }| {
            format!("{}{x},{y}{}", piece.code(), if right { "+" } else { "" })
        });
        fields.extend([joined(men, "|"), joined(self.past.iter().map(|(_, mv)| mv), "|")]);
        f.write_str(fields.join(" ").trim_end())
    }
}
