//! Turns a win of version 1 into regions of one position each, so that it has obligations too.

use matein_core::plane::{Move, Square};
use matein_core::proof::Event;

use super::format::{Frame, Place, Play, Region, Turn, Way};
use super::rules::Rules;
use crate::proof::{Invalid, Verified};

type Squares = Vec<Option<Square>>;

impl Rules {
    /// The kind of a move among men on these `squares`, and its steps.
    pub(super) fn turn_of(&self, squares: &[Option<Square>], mv: Move) -> Option<(Turn, i128)> {
        let on = |square| squares.iter().position(|&at| at == Some(square));
        let (man, x, y) = (on(mv.from)?, mv.to.x - mv.from.x, mv.to.y - mv.from.y);
        let steps = |&(a, b): &(i8, i8)| {
            let steps = if a == 0 { y / i64::from(b) } else { x / i64::from(a) };
            let reached = [a, b].map(|it| i128::from(it) * i128::from(steps));
            (steps > 0 && reached == [x, y].map(i128::from)).then_some((Way::Slide(a, b), steps))
        };
        let (way, steps) = match on(mv.to) {
            Some(victim) => (Way::Capture(victim as u8), 1),
            None => self.men[man]
                .rays
                .iter()
                .find_map(steps)
                .unwrap_or((Way::Leap(x as i8, y as i8), 1)),
        };
        Some((Turn { man: man as u8, way }, steps.into()))
    }
}

struct Converter<'a> {
    rules: &'a Rules,
    regions: Vec<Region>,
    /// The region of each fork.
    forks: Vec<u32>,
    /// By ply, the position and the moves left, and its region once it has one.
    line: Vec<(Squares, u8, usize)>,
}

pub(in crate::proof) fn regions(
    rules: &Rules,
    proof: &Verified<'_>,
) -> Result<Vec<Region>, Invalid> {
    let start = rules.start.pieces().map(|(at, _)| Some(at)).collect();
    let line = vec![(start, rules.moves, 0)];
    let mut converter = Converter { rules, regions: Vec::new(), forks: Vec::new(), line };
    proof.replay(&mut |event| _ = converter.take(event))?;
    if converter.regions.is_empty() && !rules.is_start_covered(&[]) {
        converter.open(false);
    }
    Ok(converter.regions)
}

impl Converter<'_> {
    fn take(&mut self, event: Event<'_>) -> Option<()> {
        match event {
            Event::Open(_) => {
                self.forks.push(self.regions.len() as u32);
                self.open(false)?;
            }
            Event::Link(fork) => {
                let region = self.line[self.line.len() - 2].2;
                self.regions[region].plays[0].link = self.forks.get(fork as usize).copied();
            }
            Event::Branch(ply, mv) => {
                self.line.truncate(ply + 1);
                let (region, (turn, steps)) = (self.line[ply].2, self.play(mv, 0)?);
                let next = self.regions.len() as u32;
                let region = &mut self.regions[region];
                region.answers.get_or_insert_default().push((turn, next));
                region.plays = vec![Play::of_length(turn, steps, None)];
            }
            Event::Choice(ply, mv, distance) => {
                self.line.truncate(ply + 1);
                self.line[ply].1 = distance?;
                let (region, (turn, steps)) = (self.open(true)?, self.play(mv, 1)?);
                // The walk has no event for a mate. If a fork or a link follows, this is not reached.
                self.regions[region].plays.push(Play::of_length(
                    turn,
                    steps,
                    Some(region as u32 + 1),
                ));
                self.open_if_mate()?;
            }
            _ => {}
        }
        Some(())
    }

    fn open_if_mate(&mut self) -> Option<()> {
        let (squares, ..) = self.line.last()?;
        let mut position = matein_core::plane::Position::empty(!self.rules.attacker);
        for (at, (_, piece)) in squares.iter().zip(self.rules.start.pieces()) {
            at.map_or(Ok(()), |at| position.put(at, piece)).ok()?;
        }
        position.winner().and_then(|_| self.open(false)).map(drop)
    }

    /// Gives the last position of the line a region.
    fn open(&mut self, attacker_to_move: bool) -> Option<usize> {
        let (squares, moves, region) = self.line.last_mut()?;
        let king = squares[self.rules.king(!self.rules.attacker)?]?;
        let place = |at: &Option<Square>| {
            at.map_or(Place::Gone, |at| Place::At(at.x - king.x, at.y - king.y))
        };
        let frame =
            Frame { attacker_to_move, moves: *moves, men: squares.iter().map(place).collect() };
        *region = self.regions.len();
        self.regions.push(Region { frame, rows: Vec::new(), answers: None, plays: Vec::new() });
        Some(*region)
    }

    fn play(&mut self, mv: &dyn std::fmt::Display, cost: u8) -> Option<(Turn, i128)> {
        let (mv, (mut squares, left, _)): (Move, _) =
            (mv.to_string().parse().ok()?, self.line.last()?.clone());
        let (turn, steps) = self.rules.turn_of(&squares, mv)?;
        if let Way::Capture(victim) = turn.way {
            squares[usize::from(victim)] = None;
        }
        squares[usize::from(turn.man)] = Some(mv.to);
        self.line.push((squares, left - cost, 0));
        Some((turn, steps))
    }
}
