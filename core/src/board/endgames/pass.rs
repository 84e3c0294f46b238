//! Backward induction over one table, a distance at a time.
//!
//! The defender has lost in d once every move leads to a win within d. The attacker then wins in
//! d + 1 wherever it can move there. Only the placements next to a change are looked at again, and
//! those whose alarm rings, because a move into another table has reached its distance.

use core::fmt;

use super::placement::{Man, Material, Placement};
use super::row::Row;
use super::tables::{Table, Tables};
use crate::Color;
use crate::board::bits::{Squares, king_steps};
use crate::board::cpu::{Cpu, Portable, Tuned, outlined};
use crate::board::moves::Kind;
use crate::board::{Square, attacks};
use crate::words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Marks the legal positions.
    Open,
    /// Finds the losses at this distance, and the wins that they give.
    Lose(u8),
    /// Records the wins at this distance.
    Win(u8),
}

/// The working memory of a table. Its first three parts have a set of kings for each placement.
pub(super) struct Sheets<'a> {
    /// With the attacker to move: legal, and not yet won.
    open: &'a [Word],
    /// Those of them that the next stage wins.
    fresh: &'a [Word],
    /// With the defender to move: legal, and may yet be lost.
    shaky: &'a [Word],
    /// For each block of 64 placements: those with fresh wins, those that are to be looked at
    /// again, and the row of their alarms.
    blocks: &'a [[Word; 10]],
}

impl<'a> Sheets<'a> {
    pub(super) const fn words(len: usize) -> usize {
        3 * len + len / 64 * 10
    }

    pub(super) fn new(words: &'a [Word], len: usize) -> Self {
        let [open, fresh, shaky] = [0, 1, 2].map(|part| &words[part * len..][..len]);
        Self { open, fresh, shaky, blocks: words[3 * len..Self::words(len)].as_chunks().0 }
    }

    #[inline(always)]
    fn win(&self, index: usize, kings: u64) {
        let kings = kings & self.open[index].get();
        if kings != 0 {
            self.fresh[index].include(kings);
            self.blocks[index / 64][0].include(1 << (index % 64));
        }
    }

    #[inline(always)]
    fn shake(&self, index: usize, kings: u64) {
        if kings & self.shaky[index].get() != 0 {
            self.blocks[index / 64][1].include(1 << (index % 64));
        }
    }
}

/// One pass over a table. Threads may share it, and each call [`work`](Self::work).
pub struct Pass<'a> {
    pub(super) finished: Tables<'a>,
    pub(super) material: Material,
    pub(super) table: Table<'a>,
    pub(super) sheets: Sheets<'a>,
    pub(super) stage: Stage,
    /// The first block that no thread has taken.
    pub(super) cursor: &'a Word,
    /// Whether a further distance may occur.
    pub(super) goes_on: &'a Word,
}

impl Pass<'_> {
    /// Does a few thousand nodes of it and counts them, or gives `None` if nothing is left to take.
    /// A node is 64 positions that differ in the square of the defender's king.
    pub fn work(&self) -> Option<u64> {
        let (mut first, count) = (self.cursor.get(), self.sheets.blocks.len() as u64);
        while first < count && !self.cursor.exchange(first, first + 64) {
            first = self.cursor.get();
        }
        let blocks = first as usize..count.min(first + 64) as usize;
        (first < count).then(|| match Tuned::detect() {
            Some(cpu) => blocks.map(|block| outlined!(cpu, self.block(cpu, block))).sum(),
            None => blocks.map(|block| self.block(Portable, block)).sum(),
        })
    }

    /// Whether it is long enough to be worth further threads.
    pub fn is_large(&self) -> bool {
        self.sheets.blocks.len() > 512
    }

    #[inline(always)]
    fn block(&self, cpu: impl Cpu, block: usize) -> u64 {
        let [fresh, shaken, alarms @ ..] = &self.sheets.blocks[block];
        let index = |digit: Square| 64 * block + digit.index();
        let mut visited = !0;
        match self.stage {
            Stage::Open => {
                let mut valid = 0;
                for digit in Squares(!0) {
                    valid |= if self.open(cpu, index(digit)) { digit.bit() } else { 0 };
                }
                let mut row = Row::NONE;
                row.set(valid, Some(0));
                alarms.iter().zip(row.0).for_each(|(word, value)| word.set(value));
                [fresh, shaken].into_iter().for_each(|word| word.set(0));
            }
            Stage::Lose(distance) => {
                let mut row = Row(alarms.each_ref().map(Word::get));
                let ringing = row.within(distance);
                visited = ringing | shaken.get();
                shaken.set(0);
                for digit in Squares(visited) {
                    let (placement, shifts) = self.material.placement(index(digit));
                    let attack = if ringing & digit.bit() == 0 {
                        row.least(digit.bit())
                    } else {
                        self.leave(cpu, &placement, index(digit), distance)
                    };
                    let defence = self.defend(cpu, &placement, shifts, index(digit), distance);
                    row.set(digit.bit(), earlier(attack, defence));
                }
                alarms.iter().zip(row.0).for_each(|(word, value)| word.set(value));
                self.goes_on.include(u64::from(row.finite() != 0));
            }
            Stage::Win(distance) => {
                visited = fresh.get();
                fresh.set(0);
                for digit in Squares(visited) {
                    self.record_wins(cpu, index(digit), distance);
                }
                self.goes_on.include(u64::from(visited != 0));
            }
        }
        visited.count_ones().into()
    }

    /// Returns whether the men stand on different squares.
    #[inline(always)]
    fn open(&self, cpu: impl Cpu, index: usize) -> bool {
        let placement = self.material.placement(index).0;
        let (occupied, king) = (placement.squares(|_| true), placement.king());
        let is_valid = occupied.count_ones() as usize == placement.men().len();
        let mut shaky = !(occupied | attacks::king(king));
        for man in placement.men() {
            if man.color == Color::Black && man.attacks(cpu, occupied) & king.bit() != 0 {
                shaky &= cpu.between(man.at, king);
            }
        }
        self.sheets.open[index].set(if is_valid { placement.refuges(cpu) } else { 0 });
        self.sheets.shaky[index].set(if is_valid { shaky } else { 0 });
        self.sheets.fresh[index].set(0);
        is_valid
    }

    /// Wins by the attacker's moves into other tables, and returns when the next of them is due.
    #[inline(always)]
    fn leave(
        &self,
        cpu: impl Cpu,
        placement: &Placement,
        index: usize,
        distance: u8,
    ) -> Option<u8> {
        let (open, mut alarm) = (self.sheets.open[index].get(), None);
        self.finished.exits(cpu, placement, Color::White, open, |legal, row| {
            let won = legal & row.within(distance);
            self.sheets.win(index, won);
            alarm = earlier(alarm, row.least(legal & !won));
        });
        alarm
    }

    /// Finds the losses of one placement, and returns when a move into another table next fails.
    #[inline(always)]
    fn defend(
        &self,
        cpu: impl Cpu,
        placement: &Placement,
        shifts: [u32; 4],
        index: usize,
        distance: u8,
    ) -> Option<u8> {
        let (Sheets { open, shaky, .. }, occupied) = (&self.sheets, placement.squares(|_| true));
        let mut cornered = shaky[index].get() & !king_steps(open[index].get());
        for (man, shift) in placement.men().iter().zip(shifts) {
            for to in Squares(retreats(cpu, man, Color::Black, occupied)) {
                if cornered == 0 {
                    return None;
                }
                let next = index ^ (man.at.index() ^ to.index()) << shift;
                cornered &= !open[next].get() | cpu.between(man.at, to);
            }
        }
        let (mut safe, mut alarm) = (0, None);
        self.finished.exits(cpu, placement, Color::Black, cornered, |legal, row| {
            let held = legal & cornered & !row.within(distance);
            (safe, cornered) = (safe | held & !row.finite(), cornered & !held);
            alarm = earlier(alarm, row.least(held));
        });
        shaky[index].set(shaky[index].get() & !safe & !cornered);
        // At first nothing is won, so a king that is cornered has no move, and may be stalemated.
        let lost =
            if distance == 0 { cornered & placement.attacked(cpu, occupied) } else { cornered };
        if lost != 0 {
            self.table.record(index, Color::Black, lost, distance);
            self.retract_attacks(cpu, placement, shifts, index, lost);
        }
        alarm
    }

    /// Wins every position from which the attacker can move to one of `lost`.
    #[inline(always)]
    fn retract_attacks(
        &self,
        cpu: impl Cpu,
        placement: &Placement,
        shifts: [u32; 4],
        index: usize,
        lost: u64,
    ) {
        let occupied = placement.squares(|_| true);
        for (man, shift) in placement.men().iter().zip(shifts) {
            for from in Squares(retreats(cpu, man, Color::White, occupied)) {
                if man.kind != Kind::KING || self.material.has_pawn() {
                    let before = index ^ (man.at.index() ^ from.index()) << shift;
                    self.sheets.win(before, lost & !cpu.between(from, man.at));
                    continue;
                }
                let before = placement.with(0, Man { at: from, ..*man });
                let first = before.symmetry();
                self.sheets.win(before.index(first), first.set(lost));
                if let Some(second) = first.twin(from) {
                    self.sheets.win(before.index(second), second.set(lost));
                }
            }
        }
    }

    /// Records the fresh wins of one placement, and marks where the defender could move to them.
    #[inline(always)]
    fn record_wins(&self, cpu: impl Cpu, index: usize, distance: u8) {
        let (Sheets { open, fresh, .. }, (placement, shifts)) =
            (&self.sheets, self.material.placement(index));
        let (won, occupied) = (fresh[index].get(), placement.squares(|_| true));
        fresh[index].set(0);
        open[index].set(open[index].get() & !won);
        self.table.record(index, Color::White, won, distance);
        self.sheets.shake(index, king_steps(won));
        for (man, shift) in placement.men().iter().zip(shifts) {
            for from in Squares(retreats(cpu, man, Color::Black, occupied)) {
                self.sheets.shake(index ^ (man.at.index() ^ from.index()) << shift, won);
            }
        }
    }
}

/// The moves within the table of a man of `color`. Each can be taken back by another of them.
#[inline(always)]
fn retreats(cpu: impl Cpu, man: &Man, color: Color, occupied: u64) -> u64 {
    let moves = man.color == color && man.kind != Kind::PAWN;
    if moves { man.attacks(cpu, occupied) & !occupied } else { 0 }
}

#[inline(always)]
fn earlier(one: Option<u8>, other: Option<u8>) -> Option<u8> {
    one.into_iter().chain(other).min()
}

impl fmt::Debug for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pass").field("stage", &self.stage).finish_non_exhaustive()
    }
}
