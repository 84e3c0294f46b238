//! The cache under threads, in the orders of their steps that loom explores.

use std::boxed::Box;

use loom::thread;

use super::{Bounds, Cache, Place};
use crate::board::Key;
use crate::words::Word;

/// On the way from the first to the second, a slot holds the third.
const KEYS: [[u64; 3]; 3] = [[1, 1, 1], [2, 2, 1], [2, 1, 1]];

fn place(position: usize) -> Place {
    Place::new(Key(KEYS[position]), true, None, 0)
}

/// Each position has a value of its own.
fn value(position: usize) -> Bounds {
    Bounds::at_least(10 + position as u8)
}

fn check(cache: &Cache<'_>, position: usize) -> bool {
    let known = cache.probe(&place(position));
    assert!([Bounds::UNKNOWN, value(position)].contains(&known), "{position}: {known:?}");
    known != Bounds::UNKNOWN
}

/// One bucket, of which only the slot that holds position 0 is ever replaced.
fn crowded() -> &'static Cache<'static> {
    let buckets = Box::leak(Box::new([<[[Word; 4]; 2]>::default()]));
    let cache = Cache { buckets, ..Cache::new(&mut []) };
    cache.store(&Place::new(Key([9; 3]), true, None, 0), Bounds::at_least(9), u64::MAX);
    cache.store(&place(0), value(0), 4);
    Box::leak(Box::new(cache))
}

#[test]
fn a_reader_sees_no_other_positions_value() {
    for position in 0..KEYS.len() {
        loom::model(move || {
            let cache = crowded();
            let writer = thread::spawn(|| cache.store(&place(1), value(1), 4));
            check(cache, position);
            writer.join().unwrap();
            // A store that meets the reader's lock is dropped.
            assert!(check(cache, 0) != check(cache, 1));
        });
    }
}

#[test]
fn two_writers_leave_one_whole_entry() {
    loom::model(|| {
        let cache = crowded();
        let writer = thread::spawn(|| cache.store(&place(1), value(1), 4));
        cache.store(&place(2), value(2), 4);
        writer.join().unwrap();
        assert_eq!((0..KEYS.len()).filter(|&position| check(cache, position)).count(), 1);
    });
}

/// The reader may see a torn key between two equal states.
#[test]
fn a_reader_compares_again_under_the_lock() {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(2);
    model.check(|| {
        let cache = crowded();
        let reader = thread::spawn(|| check(cache, 2));
        cache.store(&place(1), value(1), 4);
        cache.store(&place(0), value(0), 4);
        assert!(!reader.join().unwrap());
    });
}
