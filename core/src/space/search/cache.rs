//! Values with their guards, found again for any position that a guard admits.
//!
//! An entry's body holds the question, which men are captured, moved and free, the squares of those
//! that have moved, and the guard's rows. A hit compares all of it.

use arrayvec::ArrayVec;

use super::Guards;
use super::board::{Board, Man};
use crate::Slot;
use crate::plane::guard::store::{Outline, Store};
use crate::plane::guard::{Lattice, Variable};
use crate::space::vector::Vector;

/// No lattice has more variables.
const VARIABLES: usize = Vector::<2>::VARIABLES;

/// A position up to the squares of its fixed men that have moved and of its free men.
struct Key<const K: usize> {
    /// The question and the captured men, then the men that have moved and those that are free.
    head: [Slot; 2],
    /// The variable and the sample square of each free man, in the order of the men.
    free: ArrayVec<(Variable, Vector<K>), VARIABLES>,
    /// It also takes in on which sides of the king each free man stands, which keeps chains short at
    /// the price of finding a wide guard anew in each region.
    hash: u32,
}

impl<const K: usize> Key<K> {
    fn of(board: &Board<K>, moves: u32) -> Self {
        let question = u64::from(moves) << 1 | board.turn as u64;
        let (mut sets, mut free, mut hash) = ([0_u128; 3], ArrayVec::new(), question);
        let mut mix = |word: u64| {
            hash = (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        };
        for (index, man) in board.all().iter().enumerate() {
            let (set, place) = match man.variable {
                _ if !man.alive => (0, Vector::ZERO),
                None if !man.moved => continue,
                None => (1, man.at),
                Some(variable) => {
                    free.push((variable, man.at));
                    (2, (man.at - board.target()).signs())
                }
            };
            sets[set] |= 1 << index;
            mix(place.pack() << 16 | (index << 2 | set) as u64);
        }
        let [captured, moved, is_free] = sets.map(|set| [set as u64, (set >> 64) as u64]);
        let head = [
            Slot([question, 0, captured[0], captured[1]]),
            Slot([moved[0], moved[1], is_free[0], is_free[1]]),
        ];
        Self { head, free, hash: (hash >> 32) as u32 }
    }
}

fn moved_men<const K: usize>(board: &Board<K>) -> impl Iterator<Item = &Man<K>> {
    board.men().filter(|man| man.moved)
}

pub(super) struct Cache<'a>(Store<'a>);

impl<'a> Cache<'a> {
    /// Takes over `slots`, whatever they hold.
    pub(super) fn new(slots: &'a mut [Slot]) -> Self {
        Self(Store::new(slots))
    }

    /// The value of the position, if a stored guard admits it. That guard is then in `guard`, which
    /// is otherwise left empty.
    #[inline(never)]
    pub(super) fn find<const K: usize>(
        &mut self,
        board: &Board<K>,
        moves: u32,
        guard: &mut Guards<K>,
    ) -> Option<bool> {
        let key = self.0.has_room().then(|| Key::of(board, moves))?;
        self.0.find(key.hash, 0, |body| {
            let (&[Slot([question, answer, low, high]), men], mut body) =
                body.split_first_chunk()?;
            if [Slot([question, 0, low, high]), men] != key.head {
                return None;
            }
            let mut shifts = ArrayVec::<_, VARIABLES>::new();
            for man in moved_men(board) {
                let Slot(stored) = body.split_off_first()?;
                let shift = man.at - Vector::by_axis(|axis| stored[axis] as i64);
                match man.variable {
                    Some(_) => shifts.push(shift),
                    None if shift == Vector::ZERO => {}
                    None => return None,
                }
            }
            let (rows, value) = (&body[..(answer >> 1) as usize], answer & 1 == 1);
            guard.recall(rows, &key.free, &shifts).then_some(value)
        })
    }

    #[inline(never)]
    pub(super) fn insert<const K: usize>(
        &mut self,
        board: &Board<K>,
        moves: u32,
        value: bool,
        guard: &Guards<K>,
    ) {
        if !self.0.has_room() {
            return;
        }
        let (mut key, rows) = (Key::of(board, moves), guard.rows().len());
        key.head[0].0[1] = (rows as u64) << 1 | u64::from(value);
        let len = key.head.len() + moved_men(board).count();
        self.0.insert(key.hash, Outline::ALL, len + rows, |slots| {
            let square = |man: &Man<K>| {
                Slot(core::array::from_fn(|axis| man.at.0.get(axis).map_or(0, |&at| at as u64)))
            };
            let (front, rest) = slots.split_at_mut(len);
            let contents = key.head.into_iter().chain(moved_men(board).map(square));
            front.iter_mut().zip(contents).for_each(|(slot, content)| *slot = content);
            guard.record(rest, &key.free);
        });
    }
}
