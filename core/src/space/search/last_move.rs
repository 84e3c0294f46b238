//! The attacker's last move, which has to leave the king no flight, and for a mate has to check.
//!
//! Call a square of the zone *open* for a mover if no other attacker would cover it on an empty board
//! and no other defender stands on it. After a move that leaves an open square uncovered, the king is
//! not in check or can step there. So only moves that cover all open squares are searched. For each
//! other move one open square is a *witness*, and the guard keeps the witnesses open.

use super::board::{Man, Side};
use super::zone::{NEAR, Set, Zone};
use super::{Failure, Node, Point, Search};
use crate::plane::guard::{Lattice, Variable};
use crate::space::Piece;
use crate::space::vector::Vector;

/// No lattice has more variables.
const VARIABLES: usize = Vector::<2>::VARIABLES;

/// The squares that are not open because of this attacker. A free slider that stands on a square
/// counts as covering it, since it would from most squares nearby.
fn closed_by<const K: usize>(man: &Man<K>, king: Vector<K>) -> Set {
    let own = if man.variable.is_some() { Zone::square(man.at - king) } else { 0 };
    own | Zone::covered(man.piece, man.at - king)
}

/// Tells the squares from which one man covers all that is open, and collects witnesses for the rest.
struct Sieve<const K: usize> {
    piece: Piece,
    open: Set,
    /// The witnesses for other men, which cost no further rows.
    preferred: Set,
    witnesses: Set,
}

impl<const K: usize> Sieve<K> {
    /// Makes one square of a set that is not empty a witness.
    fn call_one_of(&mut self, set: Set) {
        let set = if set & self.preferred == 0 { set } else { set & self.preferred };
        self.witnesses |= 1 << if self.witnesses == 0 { set.trailing_zeros() } else { set.ilog2() };
    }

    /// A witness that the man would not cover from `at`.
    #[inline]
    fn witness_against(&self, at: Vector<K>) -> Option<Vector<K>> {
        let covers = |to| self.piece.role.slides(to) || self.piece.leaps_by(to, true);
        Zone::members(self.witnesses).find(|&witness| !covers(witness - at))
    }

    /// Whether the man would cover all open squares from `at`. If not, a witness says so.
    #[inline]
    fn passes(&mut self, at: Vector<K>) -> bool {
        if self.witness_against(at).is_some() {
            return false;
        }
        let missed = self.open & !Zone::covered(self.piece, at);
        if missed != 0 {
            self.call_one_of(missed);
        }
        missed == 0
    }
}

impl<const K: usize> Search<'_, K> {
    /// The squares that the attacker has to cover, unless defenders stand on them.
    pub(super) const fn zone(&self) -> Set {
        if self.is_mating { Zone::<K>::ALL } else { Zone::<K>::ALL & !Zone::<K>::CENTRE }
    }

    #[inline(never)]
    pub(super) fn last_moves(&mut self, node: &mut Node<K>) -> Failure {
        let king = self.board.target();
        let (mut once, mut twice) = (0, 0);
        for closed in self.board.side(Side::Attacker).map(|man| closed_by(man, king)) {
            twice |= once & closed;
            once |= closed;
        }
        twice |= self.board.company().fold(0, |set, man| set | Zone::square(man.at - king));
        // All witnesses, and for each free attacker those of the other men.
        let (mut witnesses, mut of_others) = (0, [0; VARIABLES]);
        for index in self.board.indices(Side::Attacker) {
            let man = self.board[index];
            if !man.alive {
                continue;
            }
            let open = self.zone() & !twice & (!once | closed_by(&man, king));
            let mut sieve = Sieve { piece: man.piece, open, preferred: witnesses, witnesses: 0 };
            if open == 0 {
                self.last_captures(node, index, &sieve)?;
                self.quiet_moves(node, index)?;
            } else if man.is_slider() {
                self.last_slides(node, index, &mut sieve)?;
            } else {
                self.last_leaps(node, index, &mut sieve)?;
            }
            witnesses |= sieve.witnesses;
            for (variable, set) in (0..).map(Variable).zip(&mut of_others) {
                *set |= if man.variable == Some(variable) { 0 } else { sieve.witnesses };
            }
        }
        self.keep_open(witnesses, &of_others);
        Ok(())
    }

    /// Keeps the free defenders off the witnesses, and each free attacker off the lines to those
    /// of the other men.
    fn keep_open(&mut self, witnesses: Set, of_others: &[Set; VARIABLES]) {
        let (guard, _, board) = self.guards();
        let king = board.target();
        for man in board.side(Side::Attacker) {
            let squares = man.variable.map_or(0, |Variable(own)| of_others[usize::from(own)]);
            for square in Zone::members(squares) {
                guard.unaligned(man.piece.role, man.point(), Point::fixed(king + square));
            }
        }
        for square in Zone::members(witnesses & !Zone::<K>::CENTRE) {
            guard.vacant(board.company().map(Man::point), king + square);
        }
    }

    fn last_leaps(&mut self, node: &mut Node<K>, man: usize, sieve: &mut Sieve<K>) -> Failure {
        let (Man { at, piece, .. }, king) = (self.board[man], self.board.target());
        sieve.call_one_of(sieve.open);
        if (at - king).length() > 2 * piece.role.reach() + 1 {
            return Ok(());
        }
        let has_prey = self.board.company().next().is_some();
        if has_prey && piece.leaps(true).filter(|&leap| sieve.passes(at + leap - king)).count() > 0
        {
            self.last_captures(node, man, sieve)?;
        }
        for to in piece.leaps(false).map(|leap| at + leap) {
            if sieve.passes(to - king) {
                self.place(node, man, to)?;
            }
        }
        Ok(())
    }

    /// A slider has to end on a line through the first witness. Beyond [`NEAR`] it covers nothing of
    /// the zone but that line, so one square there speaks for all.
    fn last_slides(&mut self, node: &mut Node<K>, index: usize, sieve: &mut Sieve<K>) -> Failure {
        let (man, king) = (self.board[index], self.board.target());
        let role = man.piece.role;
        sieve.call_one_of(sieve.open);
        let first = Zone::members(sieve.witnesses).next().unwrap_or(Vector::ZERO);
        let mut has_post = false;
        for line in role.lines() {
            if sieve.passes(first + line * (NEAR + 2)) {
                has_post = true;
                self.slides_onto(node, index, (line, king + first))?;
                continue;
            }
            for post in (-NEAR - 1..=NEAR + 1).map(|steps| first + line * steps) {
                let to = king + post;
                // A fixed man needs no witness against a square that it is not in line with.
                let is_in_reach = man.variable.is_some() || role.slides(to - man.at);
                let is_near = (1..=NEAR).contains(&post.length());
                if !(is_in_reach && is_near && sieve.passes(post)) {
                    continue;
                }
                has_post = true;
                let (guard, _, board) = self.guards();
                if to == man.at || board.attacks(&man, to) {
                    self.place(node, index, to)?;
                } else {
                    guard.misses(board, &man, Point::fixed(to));
                }
            }
        }
        if has_post { self.last_captures(node, index, sieve) } else { Ok(()) }
    }

    /// The quiet slides that end on a line, given by its direction and a fixed square.
    fn slides_onto(
        &mut self,
        node: &mut Node<K>,
        index: usize,
        (onto, through): (Vector<K>, Vector<K>),
    ) -> Failure {
        let man = self.board[index];
        for line in man.piece.role.lines().filter(|&line| line != onto) {
            self.crossing(node, index, line, (onto, through))?;
        }
        if onto.steps_to(through - man.at).is_some() {
            return [onto, -onto].into_iter().try_for_each(|ray| self.slides(node, index, ray));
        }
        let (mover, normals) = (|| core::iter::once(man.point()), onto.normals());
        self.guards().0.keep_off_line(mover, normals.as_ref(), Point::fixed(through));
        Ok(())
    }

    /// The captures after which an attacker covers its witnesses.
    fn last_captures(&mut self, node: &mut Node<K>, man: usize, sieve: &Sieve<K>) -> Failure {
        let (role, king) = (sieve.piece.role, self.board.target());
        for victim in self.board.indices(Side::Defender) {
            let target = self.board[victim].point();
            match sieve.witness_against(target.at - king) {
                _ if !self.is_prey(victim) => {}
                Some(witness) if role.is_slider() || target.variable.is_none() => {
                    self.guards().0.unaligned(role, target, Point::fixed(king + witness));
                }
                _ => self.capture(node, man, victim)?,
            }
        }
        Ok(())
    }
}
