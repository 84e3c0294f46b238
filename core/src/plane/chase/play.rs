//! One move of each side: the step that both practice and proof are made of.

use super::army::{CENTRE, Covers, Placement, SIGHT, Spot};
use super::ledger::{Entry, Ledger, Turn, key};
use super::network::Network;
use crate::Reason;
use crate::board::cpu::{Cpu, outlined};
use crate::dice::Dice;
use crate::plane::Monitor;

/// A choice among the army's moves takes about as long as so many nodes of the exact search.
pub(super) const CHOICE_NODES: u64 = 8;
/// The estimate where a man is lost or the king is stalemated.
pub(super) const HOPELESS: f32 = 90.0;
/// Slides end this near the king, unless they are a single step or come from farther away.
const RADIUS: i8 = 7;
/// So many of the best moves are looked up.
const SHORTLIST: usize = 8;
/// A move costs 1, and this part of the plain guess. So before any mate is seen, the army learns to
/// hem the king in and come near.
const GUESS_COST: f32 = 0.05;
const DISCOUNT: f32 = 0.97;

pub(super) struct Player<'a, C> {
    pub(super) cpu: C,
    pub(super) covers: Covers<'a>,
    pub(super) network: Network<'a>,
    pub(super) ledger: Ledger<'a>,
    pub(super) dice: &'a mut Dice,
    pub(super) monitor: &'a mut dyn Monitor,
    pub(super) nodes: u64,
    /// The stamp of the estimates that still count.
    pub(super) round: u8,
    /// How many distances have been proven or lowered.
    pub(super) proofs: u64,
}

/// What a position is worth to the army.
pub(super) struct Outlook {
    pub(super) estimate: f32,
    /// The moves that are proven to suffice, if they are no more than were asked for.
    pub(super) distance: Option<u8>,
    /// Otherwise where play goes on after the army's next move, if it does.
    pub(super) next: Option<Placement>,
}

impl Outlook {
    const LOST: Self = Self { estimate: HOPELESS, distance: None, next: None };
}

/// The best moves, each with its estimate.
type Shortlist = [(f32, usize, Spot); SHORTLIST];

impl<C: Cpu> Player<'_, C> {
    pub(super) fn count(&mut self, nodes: u64) -> Result<(), Reason> {
        self.nodes += nodes;
        self.monitor.poll(self.nodes).map_or(Ok(()), Err)
    }

    /// With the king to move. With `left` moves it proves, by the ledger. Without, it only practises.
    ///
    /// A distance is proven from those after every step that the rules allow, and nothing else.
    pub(super) fn defend(
        &mut self,
        placement: &Placement,
        left: Option<u8>,
    ) -> Result<Outlook, Reason> {
        outlined!(self.cpu, {
            let (army, attacked) = (self.covers.army, self.covers.attacked(placement));
            let mut flights = army.flights() & !attacked;
            if flights == 0 {
                let mated = Outlook { estimate: 0.0, distance: Some(0), next: None };
                return Ok(if attacked & CENTRE != 0 { mated } else { Outlook::LOST });
            }
            let (mut all, mut worst) =
                (Outlook { estimate: 0.0, distance: Some(0), next: None }, f32::MIN);
            while flights != 0 {
                let Some(next) =
                    army.after_step(placement, army.zone[flights.trailing_zeros() as usize])
                else {
                    all = Outlook::LOST;
                    break;
                };
                flights &= flights - 1;
                let one = self.attack(&next, left)?;
                let noise = if left.is_none() { self.dice.pick(100) as f32 / 50.0 } else { 0.0 };
                if one.distance.is_none() && one.estimate + noise > worst {
                    (worst, all.next) = (one.estimate + noise, one.next);
                }
                all.estimate = all.estimate.max(one.estimate);
                all.distance = all.distance.zip(one.distance).map(|(a, b)| a.max(b));
            }
            let cost = 1.0 + GUESS_COST * self.network.guess(placement, attacked);
            all.estimate = cost + DISCOUNT * (all.estimate - 1.0);
            self.network.learn(
                placement,
                self.dice.pick(army.symmetries.into()) as u8,
                all.estimate,
            );
            if left.is_some() {
                let key = key(&army.canonical(placement).0, Turn::King);
                let known = self.ledger.get(key).and_then(|entry| entry.distance);
                let distance = known.into_iter().chain(all.distance).min();
                self.ledger.put(
                    key,
                    Entry {
                        estimate: all.estimate,
                        distance,
                        stamp: self.round,
                        ..Entry::default()
                    },
                )?;
            }
            Ok(all)
        })
    }

    /// With the army to move.
    pub(super) fn attack(
        &mut self,
        placement: &Placement,
        left: Option<u8>,
    ) -> Result<Outlook, Reason> {
        outlined!(self.cpu, {
            let army = self.covers.army;
            let placement = if left.is_some() { army.canonical(placement).0 } else { *placement };
            let own = key(&placement, Turn::Army);
            let known = left.and_then(|_| self.ledger.get(own));
            if let Some(Entry { estimate, distance, .. }) =
                known.filter(|known| known.distance <= left)
            {
                return Ok(Outlook { estimate, distance, next: None });
            } else if left == Some(0) {
                return Ok(Outlook::LOST);
            }
            self.count(CHOICE_NODES)?;
            let (mut best, mut win) = (Outlook::LOST, None);
            let moved = |man: usize, to| {
                let mut next = placement;
                next[man] = to;
                next
            };
            match self.shortlist(&placement) {
                Err((man, to)) => (best.estimate, win) = (1.0, Some((1, man, to))),
                Ok(moves) => {
                    let wanted = if left.is_some() { SHORTLIST } else { 1 };
                    for &(guessed, man, to) in moves[..wanted].iter().filter(|mv| mv.0 < f32::MAX) {
                        let after = left.and_then(|_| {
                            self.ledger.get(key(&army.canonical(&moved(man, to)).0, Turn::King))
                        });
                        let distance =
                            after.and_then(|after| after.distance).filter(|&it| Some(it) < left);
                        let fresh =
                            after.filter(|after| after.stamp == self.round || distance.is_some());
                        let estimate = fresh.map_or(guessed.max(1.0), |after| after.estimate) + 1.0;
                        if estimate < best.estimate {
                            (best.estimate, best.next) = (estimate, Some(moved(man, to)));
                        }
                        win = win
                            .into_iter()
                            .chain(distance.map(|distance| (distance + 1, man, to)))
                            .min();
                    }
                }
            }
            let Some((distance, man, to)) = win else { return Ok(best) };
            let (estimate, distance) = (best.estimate, Some(distance));
            if left.is_some() {
                self.ledger
                    .put(own, Entry { estimate, distance, stamp: 0, mv: [placement[man], to] })?;
                self.proofs += 1;
            }
            Ok(Outlook { estimate, distance, next: None })
        })
    }

    /// The legal moves that look best, or else a mate.
    #[inline(always)]
    fn shortlist(&self, placement: &Placement) -> Result<Shortlist, (usize, Spot)> {
        let (army, mut best) = (self.covers.army, [(f32::MAX, 0, Spot(0, 0)); SHORTLIST]);
        let (men, flights) = (&placement[..army.men.len()], army.flights());
        let in_zone = |at: Spot| {
            if at.length() > 2 {
                0
            } else {
                army.zone.iter().position(|&it| it == at).map_or(0, |bit| 1 << bit)
            }
        };
        let is_free = |at: Spot| (1..=SIGHT).contains(&at.length()) && !men.contains(&at);
        for (man, &from) in men.iter().enumerate() {
            let (kind, others) = (army.kind(man), self.network.others(placement, man));
            let (mut covered, mut exposed) = (0, 0);
            for (other, &at) in men.iter().enumerate().filter(|&(other, _)| other != man) {
                (covered, exposed) = (covered | self.covers.of(other, at), exposed | in_zone(at));
            }
            let mut targets = arrayvec::ArrayVec::<Spot, 160>::new();
            targets
                .extend(kind.leaps.iter().map(|&leap| from.plus(leap)).filter(|&to| is_free(to)));
            let farthest = RADIUS.max(from.length());
            for &ray in &kind.rays {
                let (mut to, mut is_first) = (from.plus(ray), true);
                while is_free(to) && (is_first || to.length() <= farthest) {
                    if is_first || to.length() <= RADIUS || self.covers.of(man, to) != 0 {
                        _ = targets.try_push(to);
                    }
                    (to, is_first) = (to.plus(ray), false);
                }
            }
            for to in targets {
                let (covered, own) = (covered | self.covers.of(man, to), in_zone(to));
                if (exposed | own) & !covered != 0 || own != 0 && kind.is_royal() {
                    continue;
                } else if covered & flights == flights {
                    let mut next = *placement;
                    next[man] = to;
                    match self.covers.attacked(&next) ^ flights {
                        CENTRE => return Err((man, to)),
                        0 => continue,
                        _ => {}
                    }
                }
                let (estimate, mut place) =
                    (self.network.estimate(&others, man, to, covered), SHORTLIST);
                while place > 0 && estimate < best[place - 1].0 {
                    place -= 1;
                    best[(place + 1).min(SHORTLIST - 1)] = best[place];
                }
                if place < SHORTLIST {
                    best[place] = (estimate, man, to);
                }
            }
        }
        Ok(best)
    }
}
