//! Grows a proof by regions from counterexamples.
//!
//! For as long as an obligation fails in some position, the search is asked about that one. Its guard
//! becomes a region. There are only finitely many guards, so this ends.

use hashbrown::HashMap;
use matein_core::plane::{Lasting, Move, Position, Square, Stand, Surveyor};
use matein_core::proof::Claim;
use matein_core::{Query, Reason};

use super::check::{Duty, Next, Scene};
use super::decide::End;
use super::far;
use super::format::{Frame, MAX_BODY, Place, Play, Region, Row, Sum, Way};
use super::formula::{Formula, TRUE, Term, VARIABLES, Values, all};
use super::rules::{Man, Picture, Rules};
use crate::error::Error;
use crate::proof::envelope::{Body, FULL, internal};
use crate::search::{Examiner, Halt, Relay};

/// More cases than this for one obligation are a sign that it will not close.
const MAX_CASES: usize = 2000;
/// The steps of a decision that take as long as a node of the search.
const NODE_STEPS: u64 = 32;
/// A slide is sought up to so many steps past a bound.
const PAST_BOUND: i128 = 60;

pub(in crate::proof) fn body(claim: &Claim<'_>, examiner: &mut Examiner<'_>) -> Result<Body, Halt> {
    let rules = Rules::of(claim).map_err(Error::unsupported)?;
    let (mut body, mut outcome) = (Body::new(examiner.room().min(MAX_BODY)), Ok(()));
    if rules.is_start_covered(&[]) {
        return Ok(body);
    }
    let (query, room) = (Query::any(rules.attacker, rules.moves.into()), examiner.room());
    let write = |memory: &mut Lasting<'_>, monitor: &mut Relay<'_>| {
        let surveyor =
            Surveyor::new(&rules.start, query, memory.slots(), monitor).ok_or(Reason::Capacity)?;
        let (regions, frames) = (Vec::new(), HashMap::new());
        outcome = Writer { rules: &rules, surveyor, regions, frames, room }.write(&mut body);
        Ok(())
    };
    examiner.sweep(write, query)?;
    outcome.map(|()| body)
}

struct Writer<'a> {
    rules: &'a Rules,
    surveyor: Surveyor<'a>,
    /// Without their evidence, which goes straight to the body.
    regions: Vec<Region>,
    frames: HashMap<Frame, Vec<u32>>,
    /// The bytes that are left for them.
    room: usize,
}

impl Writer<'_> {
    fn write(&mut self, body: &mut Body) -> Result<(), Halt> {
        let rules = self.rules;
        let attacker_to_move = rules.start.side_to_move() == rules.attacker;
        let first = Next { attacker_to_move, left: rules.moves.into() };
        self.region_of(&rules.first_picture(), &[0; VARIABLES], first)?;
        let mut number = 0;
        while let Some(mut region) = self.regions.get(number).cloned() {
            // Only a region of stalemates has no move to choose.
            if !self.meet(&mut region)? {
                (region.answers, region.plays) = (Some(Vec::new()), Vec::new());
                self.meet(&mut region)?;
            }
            if !region.is_well_formed(rules.men.len()) {
                return Err(FULL);
            }
            body.put(&region)?;
            number += 1;
        }
        Ok(())
    }

    /// Adds evidence until all duties are met. Returns false if a play is due and there is none.
    fn meet(&mut self, region: &mut Region) -> Result<bool, Halt> {
        let (scene, mut steps) = (&Scene::new(self.rules, region), 0);
        let duties = scene.open_duties(region, &mut steps);
        self.surveyor.count(steps / NODE_STEPS).map_err(Halt::Limit)?;
        for duty in duties {
            let mut links = Vec::new();
            loop {
                let mut steps = 0;
                let end = scene.breach(&self.regions, duty, &links, &region.plays, &mut steps);
                self.surveyor.count(steps / NODE_STEPS).map_err(Halt::Limit)?;
                let values = match end {
                    End::Contradiction(_) => break,
                    End::Solution(values) if links.len() + region.plays.len() < MAX_CASES => values,
                    End::Solution(_) | End::TooHard => return Err(FULL),
                };
                match duty {
                    Duty::Answer(turn) => {
                        let link = self.region_of(&scene.play(turn).1, &values, scene.next)?;
                        links.push(link);
                        region.answers.get_or_insert_default().push((turn, link));
                    }
                    Duty::Play | Duty::NoStalemate => {
                        let Some(play) = self.play(scene, &region.frame, duty, *values)? else {
                            return Ok(false);
                        };
                        region.plays.push(play);
                    }
                }
            }
        }
        Ok(true)
    }

    /// The men at `values`, seen from the defender's king. Those whose squares vary are free.
    fn stands(&self, picture: &Picture, values: &Values) -> Result<Vec<Stand>, Halt> {
        let king = self.rules.king(!self.rules.attacker).and_then(|king| picture[king]);
        let king = king.ok_or_else(|| internal("there is no king"))?;
        let stand = |(at, man): (&Option<[Term; 2]>, &Man)| {
            let Some(at) = at else { return Some(Stand::Gone) };
            let [x, y] = [0, 1].map(|axis| i64::try_from((at[axis] - king[axis]).at(values)).ok());
            let (square, varies) = (Square::new(x?, y?), !at.iter().all(Term::is_constant));
            Some(if varies && !man.rays.is_empty() {
                Stand::Free(square)
            } else {
                Stand::Fixed(square)
            })
        };
        picture.iter().zip(&self.rules.men).map(stand).collect::<Option<_>>().ok_or(FULL)
    }

    /// A region that holds the position and needs no search: one that is there, or that of the material.
    fn known(&mut self, stands: &[Stand], next: Next) -> Result<Option<u32>, Halt> {
        let (rules, left) = (self.rules, u8::try_from(next.left).map_err(internal)?);
        if let Some(region) =
            far::region(rules, &mut self.surveyor, stands, next.attacker_to_move, left)
        {
            let mut known = self.frames.get(&region.frame).into_iter().flatten();
            let twin = known.find(|&&it| self.regions[it as usize].rows == region.rows);
            return twin.copied().map_or_else(|| self.add(region), Ok).map(Some);
        }
        let mut frame = frame(stands, next);
        Ok(if rules.wins { 0..=left } else { left..=rules.moves }.find_map(|moves| {
            frame.moves = moves;
            let holds =
                |it: &u32| self.regions[*it as usize].rows.iter().all(|row| admits(row, stands));
            self.frames.get(&frame)?.iter().copied().find(holds)
        }))
    }

    /// The number of a region that holds the position. A new one of a win has the fewest moves that will do.
    fn region_of(&mut self, picture: &Picture, values: &Values, next: Next) -> Result<u32, Halt> {
        let (rules, stands) = (self.rules, self.stands(picture, values)?);
        if let Some(number) = self.known(&stands, next)? {
            return Ok(number);
        }
        let (mut frame, turn) = (frame(&stands, next), rules.side(next.attacker_to_move));
        for moves in
            if rules.wins { next.attacker_to_move.into() } else { frame.moves }..=frame.moves
        {
            let mut rows = Vec::new();
            let wins = self.surveyor.survey(&stands, turn, moves.into(), &mut |it| {
                let modulus = it.modulus.map_or(0, |it| it.try_into().unwrap_or(u16::MAX));
                rows.push(Row {
                    sum: Sum { terms: it.terms.to_vec(), constant: it.constant },
                    modulus,
                });
            });
            if wins.map_err(Halt::Limit)? == rules.wins {
                frame.moves = moves;
                return self.add(Region { frame, rows, answers: None, plays: Vec::new() });
            }
        }
        Err(internal("a guard admits a position of another value"))
    }

    /// A leap or a capture that leads into a known region.
    fn known_play(&mut self, scene: &Scene<'_>, values: &Values) -> Result<Option<Play>, Halt> {
        for &turn in scene.turns.iter().filter(|turn| !matches!(turn.way, Way::Slide(..))) {
            let (is_legal, after) = scene.play(turn);
            if is_legal.holds(values)
                && let Some(link) = self.known(&self.stands(&after, values)?, scene.next)?
                && self.rules.is_within(&after, &self.regions[link as usize]).holds(values)
            {
                return Ok(Some(Play::of_length(turn, 1, Some(link))));
            }
        }
        Ok(None)
    }

    fn add(&mut self, region: Region) -> Result<u32, Halt> {
        let bytes =
            size_of::<Region>() + size_of_val(&*region.frame.men) + size_of_val(&*region.rows);
        self.room = self.room.checked_sub(2 * bytes).ok_or(FULL)?;
        let number = self.regions.len() as u32;
        self.frames.entry(region.frame.clone()).or_default().push(number);
        self.regions
            .push(region.is_well_formed(self.rules.men.len()).then_some(region).ok_or(FULL)?);
        Ok(number)
    }

    /// A play that meets `duty` at `values`, and round them.
    fn play(
        &mut self,
        scene: &Scene<'_>,
        frame: &Frame,
        duty: Duty,
        mut values: Values,
    ) -> Result<Option<Play>, Halt> {
        if duty == Duty::Play
            && let Some(play) = self.known_play(scene, &values)?
        {
            return Ok(Some(play));
        }
        let (rules, stands) = (self.rules, self.stands(&scene.picture, &values)?);
        let side = rules.side(frame.attacker_to_move);
        let mv = if duty == Duty::Play {
            self.surveyor.good_move(&stands, side, frame.moves.into()).map_err(Halt::Limit)?
        } else {
            any_move(rules, &stands)
        };
        let squares: Vec<_> = stands.iter().map(|stand| stand.square()).collect();
        let Some((turn, steps)) = mv.and_then(|mv| rules.turn_of(&squares, mv)) else {
            return if rules.wins { Err(internal("a guard admits no move")) } else { Ok(None) };
        };
        values[scene.length] = steps;
        let (mut serves, after) = scene.play(turn);
        let mut play = Play::of_length(turn, steps, None);
        if duty == Duty::Play {
            let mut is_covered = rules.is_covered(&after, scene.next, []);
            if !is_covered.holds(&values) {
                let link = self.region_of(&after, &values, scene.next)?;
                play.link = Some(link);
                is_covered = rules.is_within(&after, &self.regions[link as usize]);
            }
            serves = all([is_covered, serves]);
        }
        if matches!(turn.way, Way::Slide(..)) && serves != TRUE {
            let free = (0..).zip(&frame.men).filter(|it| *it.1 == Place::Free).map(|it| it.0);
            (play.length, play.divisor) =
                length(&serves, &values, &Vec::from_iter(free)).unwrap_or((play.length, 1));
        }
        Ok(Some(play))
    }
}

fn frame(stands: &[Stand], next: Next) -> Frame {
    let place = |stand: &Stand| match *stand {
        Stand::Gone => Place::Gone,
        Stand::Fixed(at) => Place::At(at.x, at.y),
        Stand::Free(_) => Place::Free,
    };
    Frame {
        attacker_to_move: next.attacker_to_move,
        moves: next.left as u8,
        men: stands.iter().map(place).collect(),
    }
}

fn admits(row: &Row, stands: &[Stand]) -> bool {
    let sum = row.sum.terms.iter().fold(row.sum.constant, |sum, &(man, x, y)| {
        let at = stands[usize::from(man)].square().unwrap_or(Square::new(0, 0));
        sum + i128::from(x) * i128::from(at.x) + i128::from(y) * i128::from(at.y)
    });
    if row.modulus == 0 { sum >= 0 } else { sum % i128::from(row.modulus) == 0 }
}

/// A legal move of the defender. That of a leaper is legal in more positions.
fn any_move(rules: &Rules, stands: &[Stand]) -> Option<Move> {
    let mut position = Position::empty(!rules.attacker);
    for (stand, (_, piece)) in stands.iter().zip(rules.start.pieces()) {
        // Only the custom roles can be defined, and only they need it.
        _ = rules.start.movement_of(piece.role).map(|it| position.define(piece.role, it));
        stand.square().map_or(Ok(()), |at| position.put(at, piece)).ok()?;
    }
    let slides = |mv: &Move| position.piece_at(mv.from).map(|it| position.rays(it.role).count());
    position.notable_moves().min_by_key(slides)
}

/// The shortest slide that `serves` at `values`, as some steps past the edge of one of its atoms. That
/// edge moves with the `free` men, and there are only finitely many such lengths.
fn length(serves: &Formula, values: &Values, free: &[u8]) -> Option<(Sum, u8)> {
    let (variable, mut waiting, mut best) = (2 * free.len(), vec![serves], None);
    while let Some(formula) = waiting.pop() {
        let mut rest = match formula {
            Formula::Atom(_, term) => *term * if term.factors[variable] < 0 { -1 } else { 1 },
            Formula::All(parts) | Formula::Any(parts) => {
                waiting.extend(parts.iter().rev());
                continue;
            }
        };
        let rate = i128::from(std::mem::take(&mut rest.factors[variable]));
        let Some(edge) = (-rest.at(values)).checked_div_euclid(rate) else { continue };
        let serves = |&past: &i128| {
            let mut values = *values;
            values[variable] = edge + past;
            serves.holds(&values)
        };
        let limit = best.map_or(PAST_BOUND, |(steps, past, _, _): (i128, i128, _, _)| {
            (steps - edge - i128::from(steps - edge >= past)).min(PAST_BOUND)
        });
        if let Some(past) = (0..=limit).find(serves) {
            best = Some((edge + past, past, rest, rate));
        }
    }
    let (steps, _, rest, rate) = best?;
    let length = Term::of(rate * steps + rest.at(values)) - rest;
    let terms = free.iter().zip(length.factors.chunks(2)).filter(|(_, it)| *it != [0, 0]);
    let terms = terms.map(|(&man, it)| Some((man, it[0].try_into().ok()?, it[1].try_into().ok()?)));
    Some((
        Sum { terms: terms.collect::<Option<_>>()?, constant: length.constant },
        rate.try_into().ok()?,
    ))
}
