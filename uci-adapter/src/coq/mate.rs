//! The theorem of a win or a refutation, from its proof file.

use std::fmt::Display;

use matein_core::Color;
use matein_core::board::Position;
use matein_core::board::retro::RetroPosition;
use matein_core::proof::{Claim, Event, Start};

use super::script::{Script, comment};
use super::terms::{self, Played};
use crate::error::Error;
use crate::game::Board;
use crate::proof::Verified;
use crate::render::{counted, side};

/// The most moves of a proof. It keeps `coqc` to minutes.
const MOST_MOVES: u64 = 50_000;

/// States what `proof` shows, for play without draw claims. `name` becomes a comment.
///
/// # Errors
/// If the game is not orthodox chess, if a draw claim could change the verdict, or if the proof is
/// too large for Coq.
pub fn mate(proof: &Verified<'_>, name: Option<&str>) -> Result<Script, Error> {
    let claim = proof.claim();
    let start = start(&claim)?;
    if proof.moves() > MOST_MOVES {
        return Err(Error::Unsupported(format!(
            "the proof is too large for Coq to check: {} moves, and the limit is {MOST_MOVES}",
            proof.moves()
        )));
    }
    let root = Sequel { position: start, left: claim.moves, choice: None, fork: None };
    let mut plan = Plan { wins: claim.wins, root, open: Vec::new(), definitions: Vec::new() };
    let mut read = Some(());
    proof
        .replay(&mut |event| read = read.and_then(|()| plan.take(event)))
        .map_err(Error::unsupported)?;
    read.ok_or_else(|| Error::Internal("a move of the proof cannot be read".to_owned()))?;

    let mut script = Script::new(matein_core::coq::MATE);
    script.paragraph("(** * The evidence *)");
    plan.definitions.iter().for_each(|definition| script.paragraph(definition));
    script.problem(name, &start.to_string(), &start, &terms::position(&start));
    let (attacker, moves) = (side(claim.attacker()), claim.moves);
    let (forces, within) =
        (format!("Forces {attacker} {moves} problem"), counted(moves.into(), "move"));
    if claim.wins {
        let words = format!("{attacker} forces mate within {within}.");
        script.theorem("win", &words, &forces, &format!("apply (win_by {})", plan.root));
        if moves > 1 {
            script.paragraph(&comment("That fewer moves do not suffice takes a file of its own."));
        }
    } else {
        let words = format!("{attacker} cannot force mate within {within}.");
        let tactic = format!("apply (refutation_by {})", plan.root);
        script.theorem("refutation", &words, &format!("~ {forces}"), &tactic);
    }
    Ok(script.finish(proof.moves(), "move"))
}

/// The claim's position, if the rules in Coq give the same verdict as the claim's.
///
/// Only a position that has already occurred twice can be drawn by repetition, since a fastest win
/// enters none twice.
fn start(claim: &Claim<'_>) -> Result<Position, Error> {
    let Start::Board { fen, history, draw_claims } = claim.game else {
        return Err(terms::no_rules("the infinite board"));
    };
    let (mut game, mut repeated) = (fen.parse::<Board>().map_err(Error::unsupported)?, false);
    for text in history.split_whitespace() {
        game.position().parse_uci(text).and_then(|mv| game.play(mv)).map_err(Error::unsupported)?;
        repeated = game.position().halfmove_clock() > 0 && (repeated || game.occurrences() > 1);
    }
    let position = *game.position();
    terms::orthodox(&RetroPosition::new(position))?;
    let rule = if repeated {
        Some("repetition")
    } else {
        clock_matters(&position, claim.attacker(), claim.moves).then_some("the fifty-move rule")
    };
    match rule.filter(|_| draw_claims) {
        Some(rule) => Err(Error::Unsupported(format!(
            "{rule} could change this verdict, and the rules in Coq have no draw claims; \
             solve without them (--no-draw-claims)"
        ))),
        None => Ok(position),
    }
}

/// A mate that brings the clock to 100 still counts.
fn clock_matters(position: &Position, attacker: Color, moves: u8) -> bool {
    let plies = (2 * u32::from(moves)).saturating_sub((position.side_to_move() == attacker).into());
    plies > 0 && position.halfmove_clock() + plies > 100
}

/// How a plan goes on, and the position and the attacker's moves that it has come to.
struct Sequel {
    position: Position,
    left: u8,
    choice: Option<Played>,
    fork: Option<u32>,
}

impl Sequel {
    /// A move, and the position after it.
    fn read(&self, mv: &dyn Display) -> Option<(Played, Position)> {
        let position = &self.position;
        let mv = position.parse_uci(&mv.to_string()).ok()?;
        let (role, captured) = (position.piece_at(mv.from())?.role, position.captured(mv));
        Some((Played { role, mv, captured }, position.play(mv).ok()?))
    }
}

impl Display for Sequel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let next = self.fork.map_or("Ends".to_owned(), |number| format!("fork_{number}"));
        match self.choice {
            Some(choice) => write!(f, "(Play ({choice}) {next})"),
            None => f.write_str(&next),
        }
    }
}

/// Turns the checker's walk into one definition for each fork. A link just names its fork, so Coq
/// may take the moves in its own order.
struct Plan {
    wins: bool,
    root: Sequel,
    /// The branches so far of each open fork.
    open: Vec<Vec<(Played, Sequel)>>,
    definitions: Vec<String>,
}

impl Plan {
    /// The sequel that leads to the open fork at this depth, or that is being read.
    fn sequel(&mut self, depth: usize) -> Option<&mut Sequel> {
        match depth.checked_sub(1) {
            Some(parent) => Some(&mut self.open.get_mut(parent)?.last_mut()?.1),
            None => Some(&mut self.root),
        }
    }

    fn take(&mut self, event: Event<'_>) -> Option<()> {
        let (depth, spent) = (self.open.len(), u8::from(!self.wins));
        match event {
            Event::Branch(_, mv) => {
                let fork = self.sequel(depth.checked_sub(1)?)?;
                let ((played, position), left) = (fork.read(mv)?, fork.left - spent);
                let sequel = Sequel { position, left, choice: None, fork: None };
                self.open.last_mut()?.push((played, sequel));
            }
            Event::Choice(_, mv, distance) => {
                let sequel = self.sequel(depth)?;
                let (played, position) = sequel.read(mv)?;
                let left = distance.map_or(sequel.left, |moves| moves - 1);
                *sequel = Sequel { position, left, choice: Some(played), fork: None };
            }
            Event::Link(number) => self.sequel(depth)?.fork = Some(number),
            Event::Open(number) => {
                self.sequel(depth)?.fork = Some(number);
                self.open.push(Vec::new());
            }
            Event::Close => {
                let branches = self.open.pop()?;
                let &mut Sequel { left, fork, .. } = self.sequel(depth - 1)?;
                let on = |(played, sequel): &(Played, Sequel)| format!("On ({played}) {sequel}");
                let (number, branches) = (fork?, Vec::from_iter(branches.iter().map(on)));
                self.definitions.push(format!(
                    "Definition fork_{number} := Fork {} {left} [\n  {}].",
                    number + 1,
                    branches.join(";\n  ")
                ));
            }
            _ => {}
        }
        Some(())
    }
}
