//! The first stage: between which files did the pawns capture, and where did they promote or die?
//!
//! Like pawns are not told apart, so this is a flow, which is chosen file by file from a to h.

use arrayvec::ArrayVec;

use super::{Halt, Kernel};
use crate::board::retro::cache::{Address, Topic};

/// What one side's pawns did on one file.
#[derive(Clone, Copy, Default)]
pub(super) struct Traffic {
    /// The captures from this file to the next.
    pub(super) east: u8,
    /// The captures from the next file to this one.
    pub(super) west: u8,
    pub(super) promoted: u8,
    pub(super) dead: u8,
}

/// By file and colour.
pub(super) type Routes = [[Traffic; 2]; 8];

/// One side's sums over the files so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    last: Traffic,
    promoted: u8,
    dead: u8,
    /// Its men that are accounted for: dead pawns, and officers that pawns captured.
    spent: u8,
    /// One bit for each promoted bishop that has its promotion.
    bishops: u8,
}

impl Tally {
    fn word(self) -> u64 {
        let Self { last, promoted, dead, spent, bishops } = self;
        u64::from_le_bytes([last.east, last.west, promoted, dead, spent, bishops, 0, 0])
    }
}

/// One side's choice on one file.
struct Choice {
    tally: Tally,
    cost: u8,
    /// The captures onto this file.
    arrivals: u8,
    /// Whether the pawn that starts here can have left, or died.
    makes_way: bool,
}

impl Kernel<'_, '_, '_> {
    /// Whether some routes for the files from `file` on can be given ranks. Each capture and each
    /// promotion that no officer needs costs 1, and `allowance` is left for those.
    pub(super) fn route(
        &mut self,
        file: usize,
        tallies: [Tally; 2],
        allowance: u8,
    ) -> Result<bool, Halt> {
        self.visit()?;
        if file == 8 {
            self.schedules += 1;
            return self.schedule();
        }
        let words = [tallies[0].word(), tallies[1].word() | (file as u64) << 56, self.serial];
        let (address, schedules) = (Address::new(words, Topic::Routes), self.schedules);
        if self.search.cache.read(&address) >= Some(allowance.into()) {
            return Ok(false);
        }
        for captures in 0..=allowance {
            for white in 0..=captures {
                if self.cross(file, tallies, [white, captures - white], allowance)? {
                    return Ok(true);
                }
            }
        }
        // A failure of the ranks may be due to the earlier files, which the note does not name.
        if self.schedules == schedules {
            self.search.cache.write(&address, allowance.into());
        }
        Ok(false)
    }

    /// Goes on with so many `captures` of each side between `file` and the next.
    fn cross(
        &mut self,
        file: usize,
        tallies: [Tally; 2],
        captures: [u8; 2],
        allowance: u8,
    ) -> Result<bool, Halt> {
        let sides = self.demand.sides;
        let is_payable =
            |own: usize| tallies[1 - own].spent + captures[own] <= sides[1 - own].victims;
        if !is_payable(0) || !is_payable(1) || file == 7 && captures != [0; 2] {
            return Ok(false);
        }
        let [whites, blacks] =
            [0, 1].map(|own| self.choices(file, own, tallies[own], captures[own]));
        let is_opposed = self.demand.columns[file].is_opposed();
        for (white, black) in whites.iter().flat_map(|it| blacks.iter().map(move |to| (it, to))) {
            // A capture that takes no pawn which died on this file takes an officer.
            let next = [(white, black), (black, white)].map(|(own, other)| {
                let spent = own.tally.spent + own.tally.last.dead.max(other.arrivals);
                Tally { spent, ..own.tally }
            });
            let is_paid =
                |own: usize| next[own].spent + next[1 - own].last.east <= sides[own].victims;
            // Two pawns that stay on their file keep their order, and neither promotes.
            let is_ordered = is_opposed || white.makes_way || black.makes_way;
            if let Some(left) = allowance.checked_sub(white.cost + black.cost)
                && is_ordered
                && is_paid(0)
                && is_paid(1)
                && !self.skips(24)
            {
                self.routes[file] = next.map(|tally| tally.last);
                if self.route(file + 1, next, left)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// What one side's pawns can do on `file`, with so many `captures` to and from the next.
    fn choices(&self, file: usize, own: usize, before: Tally, captures: u8) -> Choices {
        let (side, pawns) = (&self.demand.sides[own], self.demand.columns[file].pawns[own]);
        let (needed, has) = (side.promotions(), |files: u8| files >> file & 1 != 0);
        let mut choices = Choices::new();
        for east in 0..=captures {
            let west = captures - east;
            let (arrivals, departures) = (before.last.east + west, before.last.west + east);
            let Some(gone) = (1 + arrivals).checked_sub(departures + pawns.count_ones() as u8)
            else {
                continue;
            };
            if before.promoted + before.dead + gone > side.missing {
                continue;
            }
            let most = match (has(side.landings), has(side.doors)) {
                (false, _) => 0,
                (true, false) => gone.min(arrivals),
                (true, true) => gone,
            };
            for promoted in gone.saturating_sub(side.slack() - before.dead)..=most {
                let (dead, mut bishops, mut unused) = (gone - promoted, before.bishops, promoted);
                let mut is_too_late = false;
                for (index, &files) in side.bishops.iter().enumerate() {
                    if files != 0 && bishops >> index & 1 == 0 {
                        if unused > 0 && has(files) {
                            (bishops, unused) = (bishops | 1 << index, unused - 1);
                        } else {
                            is_too_late |= files >> file <= 1;
                        }
                    }
                }
                if is_too_late {
                    continue;
                }
                let last = Traffic { east, west, promoted, dead };
                let (promoted, dead) = (before.promoted + promoted, before.dead + dead);
                choices.push(Choice {
                    tally: Tally { last, promoted, dead, spent: before.spent, bishops },
                    cost: captures + promoted.max(needed) - before.promoted.max(needed),
                    arrivals,
                    makes_way: departures + last.dead > 0 && pawns & 2 == 0,
                });
            }
        }
        choices
    }
}

/// Each split of the captures leaves another number of pawns, from 0 to 8, to promote or die.
type Choices = ArrayVec<Choice, 45>;
