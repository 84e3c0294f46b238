//! Games against itself, from which the network learns.
//!
//! Mates are too rare to be met by chance. So most games start a move or two before a mate, or before
//! the start of a game that was won, and the knowledge spreads backward.

use arrayvec::ArrayVec;

use super::army::{CENTRE, Placement, Spot};
use super::ledger::{self, Turn};
use super::play::Player;
use crate::board::cpu::Cpu;
use crate::{Reason, Slot};

/// The starts of won games are kept on shelves by their length, so that the short do not crowd out
/// the long.
const SHELVES: usize = 64;
const SHELF: usize = 256;
pub(super) const SLOTS: usize = SHELVES * SHELF;
/// A game ends after so many moves that do not improve its estimate.
const PATIENCE: u32 = 3;

pub(super) struct Stock([u16; SHELVES]);

impl Stock {
    pub(super) const EMPTY: Self = Self([0; SHELVES]);
}

impl<C: Cpu> Player<'_, C> {
    /// Plays one game.
    pub(super) fn practise(
        &mut self,
        root: &Placement,
        stock: &mut Stock,
        shelves: &mut [Slot],
    ) -> Result<(), Reason> {
        self.count(1)?;
        let filled = stock.0.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let start = match self.dice.pick(100) {
            0..3 => Some(*root),
            3..40 => Some(self.scatter(root)),
            chance if filled == 0 || chance < 44 => self.mate(root)?.map(|mate| self.retract(mate)),
            _ => {
                let shelf = self.dice.pick(filled);
                let place = Some(usize::from(stock.0[shelf]))
                    .filter(|&count| count > 0)
                    .map(|count| self.dice.pick(count));
                place
                    .map(|place| shelves[shelf * SHELF + place].0)
                    .map(|[a, b, c, _]| self.retract(ledger::placement([a, b, c])))
            }
        };
        let Some(start) = start else { return Ok(()) };
        if let Some(shelf) = self.play_out(start)? {
            let count = usize::from(stock.0[shelf]);
            let place = if count < SHELF { count } else { self.dice.pick(SHELF) };
            let [a, b, c] = ledger::key(&start, Turn::King);
            (shelves[shelf * SHELF + place], stock.0[shelf]) =
                (Slot([a, b, c, 0]), SHELF.min(count + 1) as u16);
        }
        Ok(())
    }

    /// Returns the shelf for the start of a game that is won.
    fn play_out(&mut self, start: Placement) -> Result<Option<usize>, Reason> {
        let (mut path, mut next) = (ArrayVec::<Placement, { SHELVES - 1 }>::new(), Some(start));
        let (mut first, mut lowest, mut stale) = (None, f32::MAX, 0);
        while let Some(placement) =
            next.filter(|it| stale < PATIENCE && !path.is_full() && !path.contains(it))
        {
            let outlook = self.defend(&placement, None)?;
            let first = *first.get_or_insert(outlook.estimate);
            if outlook.distance.is_some() {
                path.iter().rev().try_for_each(|earlier| self.defend(earlier, None).map(drop))?;
                return Ok(Some((path.len() + 1).min((first / 2.0) as usize)));
            } else if outlook.estimate < lowest - 0.2 {
                (lowest, stale) = (outlook.estimate, 0);
            }
            path.push(placement);
            (next, stale) = (outlook.next, stale + 1);
        }
        Ok(None)
    }

    /// `placement` with one man somewhere within `radius`. A man that keeps its colour has that of `like`.
    fn drop_man(
        &mut self,
        mut placement: Placement,
        man: usize,
        radius: i8,
        like: Spot,
    ) -> Placement {
        let (army, bound) = (self.covers.army, self.covers.army.kind(man).keeps_colour());
        for _ in 0..100 {
            let mut line = || self.dice.pick(2 * radius as usize + 1) as i8 - radius;
            let at = Spot(line(), line());
            let fits = !army.kind(man).is_royal() || !army.zone.contains(&at);
            if fits
                && at != Spot(0, 0)
                && !placement.contains(&at)
                && !(bound && (at.0 ^ at.1 ^ like.0 ^ like.1) & 1 == 1)
            {
                placement[man] = at;
                break;
            }
        }
        placement
    }

    fn scatter(&mut self, root: &Placement) -> Placement {
        let (radius, shift) =
            ([2, 3, 3, 4, 5, 7, 10, 16][self.dice.pick(8)], Spot(self.dice.pick(2) as i8, 0));
        (0..self.covers.army.men.len()).fold(*root, |placement, man| {
            let radius = match self.covers.army.kind(man).pace() {
                None => radius.clamp(4, 7),
                Some(_) if self.dice.pick(3) == 0 => radius.min(3),
                Some(_) => radius,
            };
            self.drop_man(placement, man, radius, root[man].plus(shift))
        })
    }

    /// Seeks a mate by putting men elsewhere, for as long as that covers no less.
    fn mate(&mut self, root: &Placement) -> Result<Option<Placement>, Reason> {
        let (army, mut placement) = (self.covers.army, self.scatter(root));
        let mut covered = 0;
        self.count(64)?;
        for _ in 0..600 {
            let man = self.dice.pick(army.men.len());
            let other = self.drop_man(
                placement,
                man,
                4 + i8::from(army.kind(man).pace().is_none()),
                placement[man],
            );
            let count = self.covers.attacked(&other).count_ones() as usize;
            if count == army.zone.len() {
                return Ok(Some(other));
            } else if count >= covered || count + 1 == covered && self.dice.pick(20) == 0 {
                (placement, covered) = (other, count);
            }
        }
        Ok(None)
    }

    /// A placement from which one or two moves of each side might have led to this one.
    fn retract(&mut self, mut placement: Placement) -> Placement {
        for _ in 0..=self.dice.pick(2) {
            placement = (0..20).find_map(|_| self.predecessor(placement)).unwrap_or(placement);
        }
        placement
    }

    fn predecessor(&mut self, mut placement: Placement) -> Option<Placement> {
        let army = self.covers.army;
        let man = self.dice.pick(army.men.len());
        let kind = army.kind(man);
        let choice = self.dice.pick((kind.leaps.len() + kind.rays.len()).max(1));
        let (step, count) = match kind.leaps.get(choice) {
            Some(&leap) => (leap, 1),
            None => (*kind.rays.get(choice - kind.leaps.len())?, 1 + self.dice.pick(5)),
        };
        let from = (0..count).fold(placement[man], |at, _| at.minus(step));
        (from.length() <= 24 && from != Spot(0, 0) && !placement.contains(&from)).then_some(())?;
        placement[man] = from;
        (self.covers.attacked(&placement) & CENTRE == 0).then_some(())?;
        let steps = [(); 3].map(|()| army.zone[1 + self.dice.pick(army.zone.len() - 1)]);
        let before = steps.into_iter().filter_map(|step| army.after_step(&placement, step));
        let is_legal = |it: &Placement| {
            (0..army.men.len())
                .all(|man| !army.kind(man).is_royal() || !army.zone.contains(&it[man]))
        };
        before
            .filter(is_legal)
            .max_by_key(|it| (self.covers.attacked(it) & army.flights()).count_ones())
    }
}
