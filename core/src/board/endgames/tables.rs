//! The finished tables, and looking a position up in them.

use core::fmt;
use core::ops::ControlFlow::Continue;

use super::placement::{Material, Placement, Symmetry};
use super::row::Row;
use crate::Color;
use crate::board::Move;
use crate::board::cpu::{Cpu, Portable};
use crate::board::state::Board;
use crate::words::Word;

/// Memory starts with a hash table of so many entries. Each is a word for the material and the
/// number of planes, and one for the place of the table.
pub(super) const ENTRIES: usize = 2048;

/// A distance in moves of the attacker, or none if it never mates.
pub(in crate::board) type Distance = Option<u8>;

/// The tables that are finished, for [`Prover::tables`](crate::board::Prover::tables).
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub(super) words: &'a [Word],
    /// No table has more men.
    pub(super) men: u32,
}

/// Plane k holds word k of each [`Row`]: first with the attacker to move, then with the defender.
/// There are only as many planes as the longest mate needs.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) words: &'a [Word],
    pub(super) len: usize,
}

impl Table<'_> {
    #[inline(always)]
    fn planes(&self, index: usize, turn: Color) -> impl Iterator<Item = &Word> {
        let places = (0..8).map(move |plane| (2 * plane + turn as usize) * self.len + index);
        places.map_while(|place| self.words.get(place))
    }

    /// Gives `kings`, which have none yet, their distance.
    #[inline(always)]
    pub(super) fn record(&self, index: usize, turn: Color, kings: u64, distance: u8) {
        for (bit, word) in self.planes(index, turn).enumerate() {
            if (distance + 1) >> bit & 1 == 1 {
                word.set(word.get() | kings);
            }
        }
    }
}

impl<'a> Tables<'a> {
    pub(in crate::board) const NONE: Self = Self { words: &[], men: 0 };

    /// The entry of a material, or the empty one where it would go.
    #[inline(always)]
    fn entry(&self, material: Material) -> &'a [Word] {
        let mut place = (material.0.wrapping_mul(0x9e37_79b9) >> 16) as usize;
        loop {
            let entry = &self.words[2 * (place % ENTRIES)..][..2];
            if [0, material.0].contains(&(entry[0].get() as u32)) {
                return entry;
            }
            place += 1;
        }
    }

    pub(super) fn insert(&self, material: Material, start: usize, planes: usize) {
        let entry = self.entry(material);
        entry[0].set((planes as u64) << 32 | u64::from(material.0));
        entry[1].set(start as u64);
    }

    #[inline(always)]
    pub(super) fn find(&self, material: Material) -> Option<Table<'a>> {
        let entry = Some(self).filter(|tables| tables.men > 0)?.entry(material);
        let (head, len) = (Some(entry[0].get()).filter(|&head| head != 0)?, material.len());
        let words = &self.words[entry[1].get() as usize..][..2 * len * (head >> 32) as usize];
        Some(Table { words, len })
    }

    /// The distances by the square of the defender's king, if the table is there.
    #[inline(always)]
    pub(super) fn row(&self, placement: Placement, turn: Color) -> Option<Row> {
        let (mut row, symmetry) = self.image(placement, turn)?;
        if symmetry != Symmetry::NONE {
            row.0 = row.0.map(|word| symmetry.original(word));
        }
        Some(row)
    }

    #[inline(always)]
    fn image(&self, mut placement: Placement, turn: Color) -> Option<(Row, Symmetry)> {
        let (mut row, symmetry) = (Row::NONE, placement.symmetry());
        if let Some(material) = placement.classify() {
            let table = self.find(material)?;
            for (word, plane) in row.0.iter_mut().zip(table.planes(placement.index(symmetry), turn))
            {
                *word = plane.get();
            }
        }
        Some((row, symmetry))
    }

    /// Whether it is worth asking about this position.
    #[inline(always)]
    pub(in crate::board) fn may_hold(&self, board: &Board) -> bool {
        board.occupied().count_ones() <= self.men && board.castling == 0
    }

    /// The distance where no draw can be claimed, if a table has it.
    pub(in crate::board) fn distance(&self, board: &Board, attacker: Color) -> Option<Distance> {
        if !self.may_hold(board) {
            return None;
        } else if board.en_passant.is_some() {
            return Some(self.best(Portable, board, attacker)?.0);
        }
        let men = board.occupied() ^ board.our_king.bit() ^ board.their_king.bit();
        let (placement, king) = Placement::of(board, attacker, men);
        let turn = if board.turn == attacker { Color::White } else { Color::Black };
        let (row, symmetry) = self.image(placement, turn)?;
        Some(row.least(symmetry.square(king).bit()))
    }

    /// The same by way of the moves, with the fastest attack or the longest defence, if there is a move.
    pub(in crate::board) fn best(
        &self,
        cpu: impl Cpu,
        board: &Board,
        attacker: Color,
    ) -> Option<(Distance, Move)> {
        let (attacking, mut best, mut is_whole) = (board.turn == attacker, None, true);
        let rank =
            |distance: Distance| distance.unwrap_or(u8::MAX) ^ (u8::MAX * u8::from(attacking));
        _ = board.generate(cpu, &mut |mv| {
            match self.distance(&board.after_cold(mv), attacker) {
                Some(after) if best.is_none_or(|(other, _)| rank(after) > rank(other)) => {
                    best = Some((after, mv));
                }
                after => is_whole &= after.is_some(),
            }
            Continue(())
        });
        let (after, mv) = best.filter(|_| is_whole)?;
        Some((after.map(|moves| moves + u8::from(attacking)), mv))
    }
}

impl fmt::Debug for Tables<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("men", &self.men).finish_non_exhaustive()
    }
}
