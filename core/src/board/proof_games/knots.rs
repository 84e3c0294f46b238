//! Men of one side that are in each other's way, and so need more moves than their distances.
//!
//! A knot's cost is the fewest moves in which its men finish alone. Knots that share no man count
//! different moves, so their costs add up. A larger knot is searched with the costs of those in it.

use arrayvec::ArrayVec;

use super::army::{Army, Men, each};
use super::ground::Ground;
use super::notes::{HAS_VALUE, Note};
use super::play::{Halt, Play};
use super::solo::{Allowances, Step, or_break};
use super::strategy::MEN;

/// Any two are disjoint, or the later one holds the earlier.
pub(super) type Knots = ArrayVec<Men, MEN>;

/// The largest knots among some men, and a lower bound on the moves that each still makes.
#[derive(Clone, Copy, Default)]
pub(super) struct Tangle {
    knots: [Men; MEN / 2],
    costs: [u8; MEN / 2],
    len: u8,
}

impl Tangle {
    /// Of the knots within `men`, and not all of them.
    pub(super) fn among(knots: &Knots, men: Men) -> Self {
        let (mut tangle, mut rest) = (Self::default(), men);
        for &knot in knots.iter().rev() {
            if knot & !rest == 0 && knot != men {
                tangle.knots[usize::from(tangle.len)] = knot;
                (tangle.len, rest) = (tangle.len + 1, rest ^ knot);
            }
        }
        tangle
    }

    fn knots(&self) -> &[Men] {
        &self.knots[..self.len.into()]
    }
}

/// Men on their way, and all that is known of the moves that they need.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub(super) army: Army,
    pub(super) tangle: Tangle,
    pub(super) ground: Ground,
}

/// The key of a note on `men`, with `moves` if it is about that number only.
pub(super) fn key(army: &Army, men: Men, moves: Option<u8>) -> Note {
    let (code, [low, high]) = (army.code_of(men), (army.alive & men).to_le_bytes());
    let flags = army.stops << 1 | army.color as u8;
    let rest = u32::from_le_bytes([low, high, moves.unwrap_or(u8::MAX), flags]);
    [code as u64, (code >> 64) as u64, 0, HAS_VALUE | u64::from(rest) << 32]
}

impl Play<'_, '_, '_> {
    /// Finds a side's knots, and the moves that it can spare beyond them. `None` if it has too few.
    pub(super) fn find_knots(&mut self, own: usize) -> Result<Option<Scene>, Halt> {
        let mut army = self.chart.start.armies[own];
        self.chart.dismiss(&mut army, Men::MAX);
        let loose = army.alive & !army.frozen;
        loop {
            let tangle = Tangle::among(&self.knots[own], Men::MAX);
            let mut scene = Scene { army, tangle, ground: self.chart.start.ground };
            let Some((slack, _)) = self.review(&mut scene, Men::MAX, 0)? else { return Ok(None) };
            let tied = tangle.knots().iter().fold(0, |all, knot| all | knot);
            let singles = each(loose & !tied & !army.castling).map(|man| 1 << man);
            let units =
                tangle.knots().iter().copied().chain([army.castling & !tied]).chain(singles);
            let units: ArrayVec<Men, { MEN + 1 }> = units.filter(|&unit| unit != 0).collect();
            let (mut knot, mut count) = (0, 0);
            while count < 2 || self.is_smooth(&army, knot)? {
                let Some(unit) = units.get(count).filter(|_| slack > 0) else {
                    return Ok(Some(scene));
                };
                (knot, count) = (knot | unit, count + 1);
            }
            for unit in units[..count - 1].iter().rev() {
                let is_last_pair = units.iter().filter(|&other| other & knot != 0).count() == 2;
                if !is_last_pair && !self.is_smooth(&army, knot ^ unit)? {
                    knot ^= unit;
                }
            }
            if knot == Men::MAX {
                return Ok(Some(scene));
            }
            self.knots[own].push(knot);
        }
    }

    /// Whether `men` can finish in the moves that are known to be needed.
    fn is_smooth(&mut self, army: &Army, men: Men) -> Result<bool, Halt> {
        let mut tangle = Tangle::among(&self.knots[army.color as usize], men);
        let mut moves = army.need_of(men);
        for index in 0..usize::from(tangle.len) {
            let (knot, need) = (tangle.knots[index], army.need_of(tangle.knots[index]));
            let Some(cost) = self.cost(army, knot, need, need + army.spare)? else {
                return Ok(false);
            };
            (tangle.costs[index], moves) = (cost, moves + cost - need);
        }
        Ok(self.cost(army, men, moves, moves)?.is_some())
    }

    /// Brings a scene up to date after `movers` have moved, of which `stale` may need more than it
    /// says. Gives the moves that nothing is known to need, or `None` if there are too few.
    #[inline]
    pub(super) fn review(
        &mut self,
        scene: &mut Scene,
        movers: Men,
        mut stale: Men,
    ) -> Result<Option<(u8, Allowances)>, Halt> {
        let Scene { army, tangle, ground } = scene;
        let (side, len) = (&self.chart.sides[army.color as usize], usize::from(tangle.len));
        let mut changed = movers;
        for index in (0..len).filter(|&index| tangle.knots[index] & movers != 0) {
            tangle.costs[index] = tangle.costs[index].saturating_sub(1);
        }
        loop {
            if army.measure(stale, side, ground).is_none() {
                return Ok(None);
            }
            let (mut slack, mut extras) = (army.spare, [0; MEN / 2]);
            for (index, extra) in extras[..len].iter_mut().enumerate() {
                *extra = tangle.costs[index].saturating_sub(army.need_of(tangle.knots[index]));
                let Some(left) = slack.checked_sub(*extra) else { return Ok(None) };
                slack = left;
            }
            for index in (0..len).filter(|&index| tangle.knots[index] & changed != 0) {
                let known = army.need_of(tangle.knots[index]) + extras[index];
                let Some(cost) = self.cost(army, tangle.knots[index], known, known + slack)? else {
                    return Ok(None);
                };
                (tangle.costs[index], extras[index], slack) =
                    (cost, extras[index] + cost - known, slack + known - cost);
            }
            let mut allowances = [slack; MEN];
            for (&knot, extra) in tangle.knots().iter().zip(extras).filter(|(_, extra)| *extra > 0)
            {
                each(knot).for_each(|man| allowances[man] += extra);
            }
            if !army.freeze(army.settled(side, &allowances), ground) {
                return Ok(Some((slack, allowances)));
            }
            (stale, changed) = (army.unfinished(), 0);
        }
    }

    /// The least number of moves from `least` to `most` that is enough for `men` alone.
    fn cost(&mut self, army: &Army, men: Men, least: u8, most: u8) -> Result<Option<u8>, Halt> {
        let (too_few, enough) = self.bounds(key(army, men, None));
        for moves in least.max(too_few)..=most {
            if moves >= enough {
                return Ok(Some(moves));
            } else if let Some(army) = self.chart.alone(army, men, moves) {
                let tangle = Tangle::among(&self.knots[army.color as usize], men);
                if self.finishes(
                    &mut Scene { army, tangle, ground: self.chart.start.ground },
                    Men::MAX,
                    0,
                )? {
                    return Ok(Some(moves));
                }
            }
        }
        Ok(None)
    }

    /// The first number is not above the cost, and the second not below it.
    fn bounds(&self, key: Note) -> (u8, u8) {
        self.notes.read(key).map_or((0, u8::MAX), |note| (note[2] as u8, (note[2] >> 8) as u8))
    }

    /// Whether the men can finish in their moves or fewer.
    fn finishes(&mut self, scene: &mut Scene, movers: Men, stale: Men) -> Result<bool, Halt> {
        let (mut note, moves) = (key(&scene.army, Men::MAX, None), scene.army.moves);
        if scene.army.spare == moves {
            return Ok(true);
        }
        self.visit()?;
        let finishes = match self.review(scene, movers, stale)? {
            None => false,
            Some((_, allowances)) => {
                let found = self.chart.steps(
                    &scene.army,
                    &scene.ground,
                    &allowances,
                    |Step { army, movers, .. }| {
                        let (too_few, enough) = self.bounds(key(&army, Men::MAX, None));
                        let finishes = match army.moves {
                            moves if moves < too_few || moves >= enough => Ok(moves >= enough),
                            _ => self.finishes(
                                &mut Scene { army, ..*scene },
                                movers,
                                self.stale(scene, movers),
                            ),
                        };
                        or_break(finishes.map(|finishes| finishes.then_some(())))
                    },
                );
                found.break_value().transpose()?.is_some()
            }
        };
        let (too_few, enough) = self.bounds(note);
        let (too_few, enough) = if finishes { (too_few, moves) } else { (moves + 1, enough) };
        note[2] = u64::from(enough) << 8 | u64::from(too_few);
        self.notes.write(note);
        Ok(finishes)
    }

    /// The chart's distances are exact until there are further walls.
    pub(super) fn stale(&self, scene: &Scene, movers: Men) -> Men {
        if scene.ground.walls == self.chart.start.ground.walls { 0 } else { movers }
    }
}
