//! What all the ways share in which one side can finish alone.

use super::army::{Army, Men};
use super::knots::{Scene, Tangle, key};
use super::play::{Halt, Play};
use super::solo::{Step, or_break};

#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The men that do not move.
    pub(super) still: Men,
    /// The squares that some man enters or crosses.
    pub(super) crossed: u64,
}

const FINISHES: u64 = 1 << 16;
/// With so many moves to spare, the ways are too many to list, and share little.
const LOOSE: u8 = 2;

impl Play<'_, '_, '_> {
    /// `None` if `army`, which is in a game, cannot finish alone.
    pub(super) fn outlook(&mut self, army: &Army) -> Result<Option<Outlook>, Halt> {
        let (own, mut army) = (army.color as usize, *army);
        self.chart.dismiss(&mut army, Men::MAX);
        if let Some(known) = self.recall(&army) {
            return Ok(known);
        }
        let Some(army) = self.chart.alone(&army, Men::MAX, army.moves) else { return Ok(None) };
        let tangle = Tangle::among(&self.knots[own], Men::MAX);
        self.explore(&mut Scene { army, tangle, ground: self.chart.start.ground }, Men::MAX, 0)
    }

    fn recall(&self, army: &Army) -> Option<Option<Outlook>> {
        let [_, _, crossed, word] = self.notes.read(key(army, Men::MAX, Some(army.moves)))?;
        Some((word & FINISHES != 0).then_some(Outlook { still: word as Men, crossed }))
    }

    fn explore(
        &mut self,
        scene: &mut Scene,
        movers: Men,
        stale: Men,
    ) -> Result<Option<Outlook>, Halt> {
        self.visit()?;
        let mut note = key(&scene.army, Men::MAX, Some(scene.army.moves));
        let review = self.review(scene, movers, stale)?;
        let army = &scene.army;
        // A victim may have used up any number of moves after it was dismissed.
        let is_done = army.spare == army.moves && (army.moves == 0 || army.alive != Men::MAX);
        let mut shared = is_done.then_some(Outlook { still: army.alive, crossed: 0 });
        match review {
            None => shared = None,
            Some((LOOSE.., _)) => shared = Some(Outlook { still: army.frozen, crossed: 0 }),
            Some((_, allowances)) => {
                let halt = self.chart.steps(
                    army,
                    &scene.ground,
                    &allowances,
                    |Step { army, movers, crossed }| {
                        let outlook = match self.recall(&army) {
                            Some(known) => Ok(known),
                            None => self.explore(
                                &mut Scene { army, ..*scene },
                                movers,
                                self.stale(scene, movers),
                            ),
                        };
                        if let Ok(Some(outlook)) = outlook {
                            let all =
                                shared.get_or_insert(Outlook { still: Men::MAX, crossed: !0 });
                            all.still &= outlook.still & !movers;
                            all.crossed &= outlook.crossed | crossed;
                        }
                        or_break(outlook.map(|_| None::<()>))
                    },
                );
                halt.break_value().transpose()?;
            }
        }
        if let Some(Outlook { still, crossed }) = shared {
            (note[2], note[3]) = (crossed, note[3] | FINISHES | u64::from(still));
        }
        self.notes.write(note);
        Ok(shared)
    }
}
