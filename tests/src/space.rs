//! A plain model of the board with any number of dimensions, written from the rules alone.

use fastrand::Rng;
use matein_core::Color;
use matein_core::space::{Piece, Position, Square};

/// The letters and squares of the men.
pub type Men = Vec<(char, Vec<i64>)>;

/// The men of a position.
pub fn men(position: &Position) -> Men {
    position.pieces().map(|(at, piece)| (piece.letter(), at.coordinates().to_vec())).collect()
}

/// The position of some men, if they make one.
pub fn position(turn: Color, men: &Men) -> Option<Position> {
    let placed = |(letter, at): &(char, Vec<i64>)| Square::new(at).zip(Piece::from_letter(*letter));
    Position::new(turn, men.iter().map(placed).collect::<Option<Vec<_>>>()?).ok()
}

fn color(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// Whether the man could go to `to`, were that a capture or not.
fn reaches(men: &Men, (letter, from): &(char, Vec<i64>), to: &[i64], captures: bool) -> bool {
    let offset: Vec<_> = to.iter().zip(from).map(|(to, from)| to - from).collect();
    let mut sizes: Vec<_> = offset.iter().map(|it| it.abs()).filter(|&it| it > 0).collect();
    sizes.sort_unstable();
    let Some(&length) = sizes.last() else { return false };
    let is_passed = |at: &[i64]| {
        let steps = at.iter().zip(from).map(|(at, from)| (at - from).abs()).max().unwrap_or(0);
        (1..length).contains(&steps)
            && (0..at.len()).all(|axis| at[axis] == from[axis] + steps * offset[axis].signum())
    };
    let slides = || sizes[0] == length && !men.iter().any(|(_, at)| is_passed(at));
    let forward = if color(*letter) == Color::White { 1 } else { -1 };
    match letter.to_ascii_uppercase() {
        'K' => length == 1,
        'N' => sizes == [1, 2],
        'P' => offset[1] == forward && length == 1 && sizes.len() == 1 + usize::from(captures),
        'R' => sizes.len() == 1 && slides(),
        'B' => sizes.len() == 2 && slides(),
        'U' => sizes.len() == 3 && slides(),
        _ => slides(),
    }
}

fn in_check(men: &Men, side: Color) -> bool {
    let king = men.iter().find(|man| man.0.eq_ignore_ascii_case(&'k') && color(man.0) == side);
    king.is_some_and(|king| {
        men.iter().any(|man| color(man.0) != side && reaches(men, man, &king.1, true))
    })
}

/// The men after each legal move that ends within `radius` of the origin.
fn successors(men: &Men, side: Color, radius: i64) -> impl Iterator<Item = Men> {
    let axes = men[0].1.len() as u32;
    let movers = (0..men.len()).filter(move |&mover| color(men[mover].0) == side);
    movers.flat_map(move |mover| {
        // Every move repeats a step of at most 2 along each axis.
        let steps = (0..5_i64.pow(axes))
            .map(move |code| Vec::from_iter((0..axes).map(|axis| code / 5_i64.pow(axis) % 5 - 2)));
        let targets = steps.flat_map(move |step| {
            let most = if step.iter().all(|it| it.abs() < 2) {
                2 * radius
            } else {
                i64::from(men[mover].0.eq_ignore_ascii_case(&'n'))
            };
            (1..=most).map(move |count| {
                Vec::from_iter(step.iter().zip(&men[mover].1).map(|(step, at)| at + count * step))
            })
        });
        targets.filter(move |to| to.iter().all(|it| it.abs() <= radius)).filter_map(move |to| {
            let victim = men.iter().position(|man| man.1 == to);
            let is_open = victim.is_none_or(|victim| color(men[victim].0) != side);
            (is_open && reaches(men, &men[mover], &to, victim.is_some())).then_some(())?;
            let mut next = men.clone();
            next[mover].1 = to;
            victim.map(|victim| next.remove(victim));
            Some(next).filter(|next| !in_check(next, side))
        })
    })
}

/// Whether White, to move, mates at once by a move that ends within `radius` of the origin.
pub fn mates_in_one(men: &Men, radius: i64) -> bool {
    // A parry lies between two men, or next to the king.
    let is_mate = |next: &Men| {
        in_check(next, Color::Black) && successors(next, Color::Black, radius + 2).next().is_none()
    };
    successors(men, Color::White, radius).any(|next| is_mate(&next))
}

/// The number of legal moves that end within `radius` of the origin.
pub fn count_moves(men: &Men, side: Color, radius: i64) -> usize {
    successors(men, side, radius).count()
}

/// A game like `model` that is not over: one man is moved, and one may be added.
pub fn variation(rng: &mut Rng, model: &Position) -> Position {
    loop {
        let mut men = men(model);
        let chosen = rng.usize(..men.len());
        men[chosen].1.iter_mut().for_each(|at| *at += rng.i64(-1..=1) * rng.i64(0..=1));
        if rng.bool() {
            let at = (0..model.dimensions()).map(|_| rng.i64(-3..=3)).collect();
            men.push((
                rng.choice(['q', 'r', 'b', 'u', 'n', 'p', 'R', 'U', 'N', 'P']).unwrap_or('p'),
                at,
            ));
        }
        if let Some(game) = position(model.side_to_move(), &men).filter(|it| it.winner().is_none())
        {
            return game;
        }
    }
}
