//! The obligations that make a proof of regions, and their check.
//!
//! Each region claims of its valid positions what the file claims of the first, with its own number of
//! moves. That follows from the obligations by induction on the plies left.

use hashbrown::HashMap;
use matein_core::proof::Claim;

use super::decide::{End, decide};
use super::format::{self, Frame, MAX_FREE, Place, Play, Region, Sum, Turn, Way};
use super::formula::{FALSE, Formula, TRUE, Term, Test, VARIABLES, Values, all, any, atom, zero};
use super::rules::{Picture, Rules};
use crate::proof::Invalid;

/// A statement about every valid position of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    /// Each legal move of this kind is settled, or leads into one of its answers.
    Answer(Turn),
    /// One of the plays is legal, and is settled or leads into its link.
    Play,
    /// The defender is in check, or one of the plays is legal.
    NoStalemate,
}

/// Checks that `claim` holds, and counts the moves that the proof names.
pub(in crate::proof) fn check(claim: &Claim<'_>, body: &[u8]) -> Result<u64, Invalid> {
    let rules = Rules::of(claim)?;
    let regions = format::read(body, rules.men.len())?;
    if !rules.is_start_covered(&regions) {
        return Err(Invalid::Obligation {
            region: None,
            reason: "the position lies in no region".into(),
        });
    }
    let mut moves = 0;
    for (number, region) in (0..).zip(&regions) {
        let (scene, answers) = (Scene::new(&rules, region), answers_by_turn(region));
        for duty in scene.open_duties(region, &mut 0) {
            let links = match duty {
                Duty::Answer(turn) => answers.get(&turn).map_or(&[][..], Vec::as_slice),
                _ => &[],
            };
            let reason = match scene.breach(&regions, duty, links, &region.plays, &mut 0) {
                End::Contradiction(_) => continue,
                End::Solution(values) => scene.describe(duty, &values),
                End::TooHard => "it is too hard to decide".into(),
            };
            return Err(Invalid::Obligation { region: Some(number), reason });
        }
        moves += region.plays.len() + region.answers.as_ref().map_or(0, Vec::len);
    }
    Ok(moves as u64)
}

pub(super) fn answers_by_turn(region: &Region) -> HashMap<Turn, Vec<u32>> {
    let mut answers = HashMap::<_, Vec<_>>::new();
    for &(turn, link) in region.answers.iter().flatten() {
        answers.entry(turn).or_default().push(link);
    }
    answers
}

impl Rules {
    pub(super) fn turns_in(&self, frame: &Frame) -> Vec<Turn> {
        self.turns(self.side(frame.attacker_to_move), |man| frame.men[man] != Place::Gone)
    }

    /// The side that the claim favours may choose its move. The defender may instead show them all.
    pub(super) fn duties(&self, region: &Region) -> Vec<Duty> {
        let answers = self.turns_in(&region.frame).into_iter().map(Duty::Answer);
        match (region.frame.attacker_to_move, self.wins) {
            (true, true) => vec![Duty::Play],
            (true, false) => answers.collect(),
            (false, true) => answers.chain([Duty::NoStalemate]).collect(),
            (false, false) if region.answers.is_some() => answers.collect(),
            (false, false) => vec![Duty::Play],
        }
    }

    pub(super) fn first_picture(&self) -> Picture {
        self.start
            .pieces()
            .map(|(at, _)| Some([at.x, at.y].map(|it| Term::of(it.into()))))
            .collect()
    }

    pub(super) fn is_start_covered(&self, regions: &[Region]) -> bool {
        let (turn, picture) = (self.start.side_to_move(), self.first_picture());
        let next = Next { attacker_to_move: turn == self.attacker, left: self.moves.into() };
        if self.is_check(&picture, !turn) == TRUE {
            // The side to move has won.
            self.wins == next.attacker_to_move
        } else if self.king(!self.attacker).is_none() {
            !self.wins
        } else {
            self.is_covered(&picture, next, regions.first()) == TRUE
        }
    }

    /// The claim holds at sight, or by one of `regions`.
    pub(super) fn is_covered<'r>(
        &self,
        picture: &Picture,
        next: Next,
        regions: impl IntoIterator<Item = &'r Region>,
    ) -> Formula {
        let is_settled = match (self.wins, next.left) {
            (wins, ..0) => return (!wins).into(),
            (false, 0) if next.attacker_to_move => TRUE,
            (false, 0) => self.escapes(picture),
            _ => FALSE,
        };
        let serves = |Region { frame, .. }: &&Region| {
            let moves = i16::from(frame.moves);
            frame.attacker_to_move == next.attacker_to_move
                && if self.wins { moves <= next.left } else { moves >= next.left }
        };
        let within = regions.into_iter().filter(serves).map(|it| self.is_within(picture, it));
        any(within.chain([is_settled]))
    }

    /// The defender, who is to move, is seen not to be mated.
    fn escapes(&self, picture: &Picture) -> Formula {
        !self.is_check(picture, !self.attacker).and(|| !self.has_flight(picture, !self.attacker))
    }

    /// A fork of the defender in a refutation holds only positions in which it escapes.
    pub(super) fn must_escape(&self, region: &Region) -> bool {
        !self.wins && !region.frame.attacker_to_move && region.answers.is_some()
    }

    pub(super) fn is_within(&self, picture: &Picture, region: &Region) -> Formula {
        let Some(king) = self.king(!self.attacker).and_then(|king| picture[king]) else {
            return FALSE;
        };
        let offset = |man: usize, axis: usize| picture[man].map(|at| at[axis] - king[axis]);
        let places = region.frame.men.iter().enumerate().map(|(man, place)| {
            match (*place, offset(man, 0).zip(offset(man, 1))) {
                (Place::Gone, None) | (Place::Free, Some(_)) => TRUE,
                (Place::At(x, y), Some(at)) => {
                    all([zero(at.0 - Term::of(x.into())), zero(at.1 - Term::of(y.into()))])
                }
                _ => FALSE,
            }
        });
        let rows = region.rows.iter().map(|row| {
            let test =
                if row.modulus == 0 { Test::NotNegative } else { Test::Multiple(row.modulus) };
            atom(test, term(&row.sum, |man, axis| offset(man, axis).expect("the man is free")))
        });
        all(places)
            .and(|| all(rows))
            .and(|| if self.must_escape(region) { self.escapes(picture) } else { TRUE })
    }
}

fn term(sum: &Sum, coordinate: impl Fn(usize, usize) -> Term) -> Term {
    sum.terms.iter().fold(Term::of(sum.constant), |sum, &(man, x, y)| {
        sum + coordinate(man.into(), 0) * x + coordinate(man.into(), 1) * y
    })
}

/// The question after a move. An attacker that had no move left now has −1.
#[derive(Clone, Copy)]
pub(super) struct Next {
    pub(super) attacker_to_move: bool,
    pub(super) left: i16,
}

/// Any valid position of a region.
pub(super) struct Scene<'a> {
    rules: &'a Rules,
    pub(super) picture: Picture,
    premise: Formula,
    pub(super) turns: Vec<Turn>,
    pub(super) next: Next,
    /// The variable for the length of a slide. Those of the free men come before it.
    pub(super) length: usize,
}

impl<'a> Scene<'a> {
    pub(super) fn new(rules: &'a Rules, region: &Region) -> Self {
        let (frame, mut length) = (&region.frame, 0);
        let point = |place: &Place| match *place {
            Place::Gone => None,
            Place::At(x, y) => Some([x, y].map(|it| Term::of(it.into()))),
            Place::Free => {
                length += 2;
                Some([length - 2, length - 1].map(Term::variable))
            }
        };
        let mut picture: Picture = frame.men.iter().map(point).collect();
        debug_assert!(length <= 2 * MAX_FREE);
        // Play is the same wherever the position lies, so the king is put on the origin.
        if let Some(king) = rules.king(!rules.attacker) {
            picture[king] = Some([Term::of(0); 2]);
        }
        let premise = rules
            .is_within(&picture, region)
            .and(|| rules.is_valid(&picture, rules.side(frame.attacker_to_move)));
        let left = i16::from(frame.moves) - i16::from(frame.attacker_to_move);
        let next = Next { attacker_to_move: !frame.attacker_to_move, left };
        Self { rules, picture, premise, turns: rules.turns_in(frame), next, length }
    }

    pub(super) fn play(&self, turn: Turn) -> (Formula, Picture) {
        self.rules.play(&self.picture, turn, Term::variable(self.length))
    }

    /// The duties, but for the quiet moves of a man that would not mate wherever it stood, if these are
    /// the attacker's last. One decision then spares those of all its rays.
    pub(super) fn open_duties(&self, region: &Region, steps: &mut u64) -> Vec<Duty> {
        let (rules, mut duties) = (self.rules, self.rules.duties(region));
        let is_last = !rules.wins && region.frame.attacker_to_move && self.next.left == 0;
        let movers = self.turns.chunk_by(|a, b| a.man == b.man).map(|turns| turns[0].man);
        for man in movers.filter(|_| is_last && self.length + 2 < VARIABLES) {
            let mut after = self.picture.clone();
            after[usize::from(man)] = Some([self.length, self.length + 1].map(Term::variable));
            let mates = (!rules.escapes(&after))
                .and(|| all([self.premise.clone(), rules.is_valid(&after, !rules.attacker)]));
            if let End::Contradiction(_) = decide(&mates, self.length + 2, steps) {
                let is_quiet = |it: &Turn| it.man == man && !matches!(it.way, Way::Capture(_));
                duties.retain(|duty| !matches!(duty, Duty::Answer(turn) if is_quiet(turn)));
            }
        }
        duties
    }

    /// Seeks a position, and a length of the slide, for which `duty` is not met.
    pub(super) fn breach(
        &self,
        regions: &[Region],
        duty: Duty,
        links: &[u32],
        plays: &[Play],
        steps: &mut u64,
    ) -> End {
        let is_covered = |after: &Picture, links: &[u32]| {
            let linked = links.iter().filter_map(|&link| regions.get(link as usize));
            self.rules.is_covered(after, self.next, linked)
        };
        let serves = |play: &Play| {
            let (is_legal, after) = self.play(play.turn);
            let serves = is_legal.and(|| {
                if duty == Duty::Play { is_covered(&after, play.link.as_slice()) } else { TRUE }
            });
            let length = term(&play.length, |man, axis| {
                self.picture[man].map_or(Term::of(0), |at| at[axis])
            });
            let is_whole = atom(Test::Multiple(play.divisor.into()), length);
            let is_whole = if play.divisor == 1 { TRUE } else { is_whole };
            Some(all([is_whole, serves.with(self.length, &length, play.divisor)?]))
        };
        let plays = plays.iter().filter(|play| self.turns.contains(&play.turn));
        let is_check = || self.rules.is_check(&self.picture, !self.rules.attacker);
        let fails = match duty {
            Duty::Answer(turn) => match self.play(turn) {
                (is_legal, _) if is_legal == FALSE => FALSE,
                (is_legal, after) => all([!is_covered(&after, links), is_legal]),
            },
            Duty::Play => !any(plays.filter_map(serves)),
            Duty::NoStalemate => !any(plays.filter_map(serves).chain([is_check()])),
        };
        decide(&fails.and(|| self.premise.clone()), self.length + 1, steps)
    }

    fn describe(&self, duty: Duty, values: &Values) -> String {
        let icn = |picture: &Picture| {
            let men =
                picture.iter().zip(self.rules.start.pieces()).filter_map(|(at, (_, piece))| {
                    at.map(|[x, y]| format!("{}{},{}", piece.code(), x.at(values), y.at(values)))
                });
            Vec::from_iter(men).join("|")
        };
        let position = icn(&self.picture);
        match duty {
            Duty::Answer(turn) => {
                format!("the move from {position} to {} has no answer", icn(&self.play(turn).1))
            }
            Duty::Play => format!("no move is shown to serve in {position}"),
            Duty::NoStalemate => format!("{position} may be stalemate"),
        }
    }
}
