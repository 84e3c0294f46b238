//! The attacker's moves when it is restricted to those that leave few replies.
//!
//! The defender keeps every move, so a win is a proof. A failure proves nothing, and is cached under
//! a question of its own that the exact search never asks.

use arrayvec::ArrayVec;

use crate::plane::Border;
use crate::plane::geometry::Vector;
use crate::plane::search::board::{Board, Kind, Man, Side, Step};
use crate::plane::search::cover::{self, CENTRE, ZONE};
use crate::plane::search::{Failure, Node, Search};

/// For each width of the finder, the most replies that a move may leave.
pub(in crate::plane) const WIDTHS: [u8; 3] = [1, 2, 4];
/// What the defender's other men are taken to add to the replies, unless the move checks.
const OTHER_REPLIES: u8 = 2;
/// Slides end this near the king, unless they check or come from farther away.
const RADIUS: i64 = 7;
/// A leaper that is farther away than this only comes nearer.
const NEARBY: i64 = 4;

/// A move and how promising it is, the best least.
#[derive(Clone, Copy)]
struct Candidate {
    cost: u8,
    man: u8,
    direction: [i8; 2],
    steps: i64,
}

/// The best moves that are offered, in order.
struct Shortlist<'b> {
    board: &'b Board,
    candidates: ArrayVec<Candidate, 40>,
    width: u8,
    king: Vector,
    border: Option<Border>,
    /// Whether the defender has more than a king.
    has_company: bool,
}

impl Shortlist<'_> {
    /// `closed` are the squares of the 3×3 that the other men cover or hold.
    fn offer(&mut self, (index, man): (usize, &Man), closed: u16, direction: Vector, steps: i64) {
        let Some(to) = man.at.advanced(direction, steps) else { return };
        if !self.board.in_range(to) || self.border.is_some_and(|it| !it.contains(to.square())) {
            return;
        }
        let closed = closed | cover::covered(man.movement(), to - self.king);
        let others = if self.has_company && closed & CENTRE == 0 { OTHER_REPLIES } else { 0 };
        let replies = (ZONE & !CENTRE & !closed).count_ones() as u8 + others;
        if replies > self.width {
            return;
        }
        let distance = if man.is_slider() { (to - self.king).length().min(15) } else { 0 };
        let cost = 16 * replies + distance as u8;
        let place = self.candidates.partition_point(|known| known.cost <= cost);
        if place < self.candidates.capacity() {
            self.candidates.truncate(self.candidates.capacity() - 1);
            let direction = [direction.x as i8, direction.y as i8];
            self.candidates.insert(place, Candidate { cost, man: index as u8, direction, steps });
        }
    }
}

impl Search<'_> {
    pub(in crate::plane::search) fn promising_moves(
        &mut self,
        node: &mut Node,
        width: u8,
    ) -> Failure {
        for Candidate { man, direction: [x, y], steps, .. } in self.shortlist(width) {
            let man = usize::from(man);
            let to = self.board[man].at + Vector::new(x.into(), y.into()) * steps;
            let kind =
                self.board.occupant(to).map_or(Kind::Place, |victim| Kind::Capture(victim as u8));
            self.attempt(node, Step { man, to, kind })?;
        }
        // Other squares would give other candidates.
        let (guard, _, board) = self.guards();
        board.men().for_each(|man| guard.pin(man.point()));
        Ok(())
    }

    #[inline(never)]
    fn shortlist(&self, width: u8) -> ArrayVec<Candidate, 40> {
        let (board, king) = (&self.board, self.board.target());
        let company = || board.side(Side::Defender).filter(|man| man.at != king);
        let held = company()
            .chain(board.voids())
            .fold(self.beyond_border(), |set, man| set | cover::square(man.at - king));
        let has_company = company().next().is_some();
        let border = board.has_site_rules().then(|| board.rules().border);
        let mut list =
            Shortlist { board, candidates: ArrayVec::new(), width, king, border, has_company };
        for index in board.indices(Side::Attacker).filter(|&index| board[index].alive) {
            let (man, offset) = (&board[index], board[index].at - king);
            let others = board.side(Side::Attacker).filter(|other| other.at != man.at);
            let closed = others
                .fold(held, |set, other| set | cover::covered(other.movement(), other.at - king));
            let mut offer = |direction, steps| list.offer((index, man), closed, direction, steps);
            let prey = board.all()[board.prey(Side::Attacker)]
                .iter()
                .filter(|it| it.alive && it.at != king);
            for victim in prey.filter(|victim| board.attacks(man, victim.at)) {
                let shift = victim.at - man.at;
                match man.movement().ray_to(shift) {
                    Some(direction) => offer(direction, direction.along().dot(shift)),
                    None => offer(shift, 1),
                }
            }
            for leap in man.movement().quiet_leaps() {
                let is_useful =
                    offset.length() <= NEARBY || (offset + leap).length() < offset.length();
                if is_useful
                    && board.occupant(man.at + leap).is_none()
                    && board.lets_leap(man, man.at + leap)
                {
                    offer(leap, 1);
                }
            }
            for direction in man.movement().rays() {
                let end = board.blocker(man.at, direction).map_or(i64::MAX, |(_, steps)| steps);
                let near = steps_near(offset, direction);
                near.clone()
                    .take_while(|&steps| steps < end)
                    .for_each(|steps| offer(direction, steps));
                let reach = i64::from(offset.length() > RADIUS);
                for line in man.movement().lines() {
                    let aside = if line.x == 0 { Vector::new(1, 0) } else { Vector::new(0, 1) };
                    let targets = (-reach..=reach).map(|parallel| aside * parallel);
                    let far =
                        targets.filter_map(|target| offset.steps_to_line(direction, target, line));
                    far.filter(|steps| (1..end).contains(steps) && !near.contains(steps))
                        .for_each(|steps| offer(direction, steps));
                }
            }
        }
        list.candidates
    }
}

/// The slides from `offset` that end within [`RADIUS`] of the king.
fn steps_near(offset: Vector, direction: Vector) -> core::ops::Range<i64> {
    let mut steps = 1..i64::MAX;
    for (start, rate) in [(offset.x, direction.x), (offset.y, direction.y)] {
        if rate != 0 {
            let ahead = -start * rate.signum();
            let within = |gap: i64| if rate.abs() == 1 { gap } else { gap.div_euclid(rate.abs()) };
            steps =
                steps.start.max(-within(RADIUS - ahead))..steps.end.min(within(ahead + RADIUS) + 1);
        } else if start.abs() > RADIUS {
            return 0..0;
        }
    }
    steps
}
