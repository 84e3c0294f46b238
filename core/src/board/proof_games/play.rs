//! Playing out one strategy by the rules.

use core::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::army::{Army, each, settle};
use super::chart::{Chart, Start};
use super::ground::Ground;
use super::knots::Knots;
use super::notes::{Note, Notes};
use super::outlook::Outlook;
use super::route::Place;
use super::{MAX_PLIES, Tally};
use crate::Reason;
use crate::board::bits::forward;
use crate::board::cpu::Portable;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Move, Position};

pub(super) enum Halt {
    Stopped(Reason),
    /// The nodes of a trial are used up.
    Spent,
}

pub(super) struct Play<'a, 'm, 't> {
    pub(super) chart: &'a Chart,
    pub(super) notes: &'a mut Notes<'m>,
    pub(super) knots: &'a mut [Knots; 2],
    pub(super) tally: &'a mut Tally<'t>,
    /// With a last node, this is a trial, which reports no game.
    pub(super) last_node: Option<u64>,
    pub(super) line: ArrayVec<Move, { MAX_PLIES as usize }>,
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    armies: [Army; 2],
    ground: Ground,
    /// By colour, the squares that it must still enter or cross.
    crossed: [u64; 2],
}

impl Node {
    /// A capture en passant is not part of it. The highest bit is clear, as plies are left.
    fn key(&self) -> Note {
        let [white, black] = [0, 1].map(|own| self.armies[own].code());
        let white = white | u128::from(self.armies[0].moves) << 121;
        let black = black << 6 | u128::from(self.board.turn as u8);
        [white as u64, (white >> 64) as u64, black as u64, (black >> 64) as u64]
    }
}

impl Play<'_, '_, '_> {
    pub(super) fn visit(&mut self) -> Result<(), Halt> {
        let nodes = self.tally.visit().map_err(Halt::Stopped)?;
        if self.last_node.is_some_and(|last| nodes > last) { Err(Halt::Spent) } else { Ok(()) }
    }

    /// The start with the further walls that the sides' own needs show. `None` if one cannot finish.
    pub(super) fn survey(&mut self) -> Result<Option<Start>, Halt> {
        let mut start = self.chart.start;
        let tighter = usize::from(start.armies[1].spare < start.armies[0].spare);
        for own in [tighter, 1 - tighter] {
            let Some(scene) = self.find_knots(own)? else { return Ok(None) };
            let Some(outlook) = self.outlook(&start.armies[own])? else { return Ok(None) };
            if start.armies[own].freeze(scene.army.frozen | outlook.still, &mut start.ground) {
                return Ok(settle(&mut start.armies, &self.chart.sides, &mut start.ground, true)
                    .map(|()| start));
            }
        }
        Ok(Some(start))
    }

    /// Whether the strategy has any game.
    pub(super) fn all(&mut self) -> Result<bool, Halt> {
        let start = self.chart.start;
        let mut node = Node {
            board: Position::initial().board,
            armies: start.armies,
            ground: start.ground,
            crossed: [0; 2],
        };
        let tighter = usize::from(node.armies[1].spare < node.armies[0].spare);
        Ok(self.look_ahead(&mut node, tighter)?
            && self.look_ahead(&mut node, 1 - tighter)?
            && self.search(&node)?)
    }

    fn search(&mut self, node: &Node) -> Result<bool, Halt> {
        let own = node.board.turn as usize;
        let army = &node.armies[own];
        if army.moves == 0 {
            if self.last_node.is_none() {
                (self.tally.found)(&self.line)
                    .map_or(Ok(()), |reason| Err(Halt::Stopped(reason)))?;
            }
            return Ok(true);
        }
        let mut movers = [0; 64];
        each(army.alive).for_each(|man| movers[army.square(man).index()] = man as u8);
        let mut has_game = Ok(false);
        _ = node.board.generate(Portable, &mut |mv: Move| {
            let man = usize::from(movers[mv.from().index()]);
            if army.frozen >> man & 1 == 0
                && let Some(mut next) = self.after(node, man, mv)
            {
                match self.enter(&mut next, man, mv) {
                    Ok(found) => has_game = Ok(found || matches!(has_game, Ok(true))),
                    Err(halt) => {
                        has_game = Err(halt);
                        return core::ops::ControlFlow::Break(());
                    }
                }
            }
            Continue(())
        });
        has_game
    }

    /// The node after a legal move, if the strategy has room for it.
    #[inline]
    fn after(&self, node: &Node, man: usize, mv: Move) -> Option<Node> {
        let (board, color) = (&node.board, node.board.turn);
        let (own, other) = (color as usize, !color as usize);
        let (army, sides) = (&node.armies[own], &self.chart.sides);
        let mut victim = None;
        let moved = if mv.is_castling() {
            let rook = sides[own].castles.filter(|_| army.castling != 0)?;
            (army.square(rook) == mv.to()).then(|| army.castled())?
        } else if army.castling >> man & 1 != 0 {
            return None;
        } else {
            let mut to =
                Place { square: mv.to(), role: mv.kind().role(), leg: army.places[man].leg };
            let spot =
                if mv.kind() == Kind::EN_PASSANT { mv.to().minus(forward(color)) } else { mv.to() };
            let mut stops = 0;
            if board.them & spot.bit() != 0 {
                let others = &node.armies[other];
                let taken = others.man_on(spot);
                let route = &sides[other].routes[taken];
                if route.survives_as.is_some()
                    || others.needs[taken] > 0
                    || others.castling >> taken & 1 != 0
                {
                    return None;
                } else if !route.is_free_victim() {
                    let stop = sides[own].routes[man].stops().get(usize::from(to.leg))?;
                    (stop.square == to.square && usize::from(stop.victim) == taken).then_some(())?;
                    (to.leg, stops) = (to.leg + 1, 1 << stop.number);
                }
                victim = Some(taken);
            }
            let mut moved = army.after(man, to, self.chart.distance(color, man, to))?;
            moved.stops |= stops;
            moved
        };
        let mut next = Node { board: board.after(Portable, mv), ..*node };
        next.armies[own] = moved;
        victim.inspect(|&man| next.armies[other].remove(man));
        Some(next)
    }

    /// Whether any game goes on from `node`, to which `man` has just made `mv`.
    #[inline(never)]
    fn enter(&mut self, node: &mut Node, man: usize, mv: Move) -> Result<bool, Halt> {
        self.visit()?;
        let own = !node.board.turn as usize;
        if !self.has_victims(node, own) || !self.look_ahead(node, own)? {
            return Ok(false);
        }
        let key = Some(node.key()).filter(|_| node.board.en_passant.is_none());
        if key.is_some_and(|key| self.notes.read(key).is_some()) {
            return Ok(false);
        }
        self.line.push(mv);
        let has_game =
            node.armies[own].measure(1 << man, &self.chart.sides[own], &node.ground).is_some()
                && settle(&mut node.armies, &self.chart.sides, &mut node.ground, true).is_some()
                && self.search(node)?;
        self.line.pop();
        if let Some(key) = key.filter(|_| !has_game) {
            self.notes.write(key);
        }
        Ok(has_game)
    }

    /// Whether a side has a move for each victim that is left, and a victim for each change of file.
    fn has_victims(&self, node: &Node, own: usize) -> bool {
        let (army, sides) = (&node.armies[own], &self.chart.sides);
        let victims = each(node.armies[1 - own].alive & self.chart.victims[1 - own])
            .map(|man| &sides[1 - own].routes[man]);
        let (all, free) = victims
            .fold((0, 0), |(all, free), route| (all + 1, free + u8::from(route.is_free_victim())));
        let pawns = each(army.alive & !army.frozen & 0xff00);
        all <= army.moves
            && (!sides[own].routes[0].captures_freely
                || pawns
                    .map(|man| sides[own].routes[man].free_captures(army.places[man]))
                    .sum::<u8>()
                    <= free)
    }

    /// Whether a side can finish alone, and neither side must cross the other's walls.
    fn look_ahead(&mut self, node: &mut Node, own: usize) -> Result<bool, Halt> {
        let Some(Outlook { still, crossed }) = self.outlook(&node.armies[own])? else {
            return Ok(false);
        };
        node.crossed[own] = crossed;
        node.armies[own].freeze(still, &mut node.ground);
        Ok((node.crossed[0] | node.crossed[1]) & node.ground.walls == 0)
    }
}
