//! The checker: one pass over the moves, which replays each of them once.

use core::fmt::Display;

use super::{Claim, Ending, Fault, Proof, Rules, Start, take};
use crate::board::{self, Game};
use crate::plane;

/// A step of the check, for callers that show or convert a proof.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The next of the moves in a fork, made after so many plies.
    Branch(usize, &'a dyn Display),
    /// The move that the proof chooses after so many plies, with its distance if it wins.
    Choice(usize, &'a dyn Display, Option<u8>),
    /// The fork with this number begins.
    Open(u32),
    /// The innermost open fork ends.
    Close,
    /// The line goes on in the earlier fork with this number.
    Link(u32),
}

impl Proof<'_> {
    /// The memory that [`check`](Self::check) needs.
    ///
    /// # Errors
    /// If the claim is not a valid one.
    pub fn words_needed(&self) -> Result<usize, Fault> {
        let stride = match self.claim.game {
            Start::Board { .. } => stride(&board_game(&self.claim)?),
            Start::Plane { icn } => stride(&plane_game(icn)?),
        };
        (self.forks as usize).checked_mul(stride).ok_or(Fault::Memory)
    }

    /// Checks that the claim holds, in time linear in the size of the proof. `memory` may hold
    /// anything. The stack grows with the claim's number of moves.
    ///
    /// # Errors
    /// The first fault.
    pub fn check(&self, memory: &mut [u64], watch: &mut dyn FnMut(Event<'_>)) -> Result<(), Fault> {
        match self.claim.game {
            Start::Board { .. } => self.check_by(&board_game(&self.claim)?, memory, watch),
            Start::Plane { icn } => self.check_by(&plane_game(icn)?, memory, watch),
        }
    }

    fn check_by<R: Rules>(
        &self,
        rules: &R,
        memory: &mut [u64],
        watch: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), Fault> {
        let Self { claim, forks, body } = *self;
        rules.admits(claim.attacker(), claim.wins, claim.moves.into())?;
        let memory = memory.get_mut(..self.words_needed()?).ok_or(Fault::Memory)?;
        let stride = stride(rules);
        let mut checker = Checker { rules, claim, body, memory, stride, forks: 0, watch };
        checker.position(rules.start(), claim.moves, 0)?;
        if !checker.body.is_empty() {
            return Err(Fault::Surplus);
        }
        if checker.forks == forks { Ok(()) } else { Err(Fault::ForkCount) }
    }
}

fn board_game(claim: &Claim<'_>) -> Result<Game, Fault> {
    let Start::Board { fen, history, draw_claims } = claim.game else { return Err(Fault::Game) };
    let read = board::Position::from_fen(fen).ok().filter(|(_, dropped)| dropped.is_empty());
    let mut game = Game::new(read.ok_or(Fault::Game)?.0);
    game.set_draw_claims(draw_claims);
    for (index, text) in history.split_ascii_whitespace().enumerate() {
        let mv = game.position().parse_uci(text).ok().filter(|_| index < board::HISTORY);
        game.play(mv.ok_or(Fault::Game)?).map_err(|_| Fault::Game)?;
    }
    Ok(game)
}

fn plane_game(icn: &str) -> Result<plane::Position, Fault> {
    // No position needs more, and a long list of moves would be slow to replay.
    Some(icn).filter(|icn| icn.len() <= 8192).and_then(|icn| icn.parse().ok()).ok_or(Fault::Game)
}

/// The words kept for a fork: its identity, and whether it is closed.
fn stride<R: Rules>(rules: &R) -> usize {
    rules.identity(rules.start(), 0).count() + 1
}

struct Checker<'a, R> {
    rules: &'a R,
    claim: Claim<'a>,
    /// What is not yet read.
    body: &'a [u8],
    memory: &'a mut [u64],
    stride: usize,
    /// The forks opened so far.
    forks: u32,
    watch: &'a mut dyn FnMut(Event<'_>),
}

impl<R: Rules> Checker<'_, R> {
    /// Checks the claim for a position from which the attacker may make `left` moves.
    fn position(&mut self, position: &R::Position, left: u8, ply: usize) -> Result<(), Fault> {
        let (attacker, wins) = (self.claim.attacker(), self.claim.wins);
        let attacking = R::turn(position) == attacker;
        match self.rules.ending(position, attacker, ply == 0) {
            Some(ending) if (ending == Ending::Won) == wins => Ok(()),
            Some(ending) => Err(Fault::Ending(ending)),
            None if left == 0 && wins => Err(Fault::FalseMate),
            None if left == 0 => Ok(()),
            None if attacking == wins => self.choice(position, left, ply),
            None if attacking && left == 1 => {
                let mates = |mv| R::has_won(&R::after(position, mv), attacker);
                if R::moves(position).any(mates) { Err(Fault::OverlookedMate) } else { Ok(()) }
            }
            None => self.fork(position, left, ply),
        }
    }

    /// The side that the claim favours is to move, and one move will do.
    fn choice(&mut self, position: &R::Position, left: u8, ply: usize) -> Result<(), Fault> {
        let mv = R::decode(position, take(&mut self.body)?).ok_or(Fault::IllegalMove)?;
        let distance: Option<u8> = self.claim.wins.then(|| take(&mut self.body)).transpose()?;
        (self.watch)(Event::Choice(ply, &R::text(mv), distance));
        let left = match distance {
            Some(distance) if (1..=left).contains(&distance) => distance - 1,
            Some(_) => return Err(Fault::Distance),
            None => left,
        };
        self.position(&R::after(position, mv), left, ply + 1)
    }

    /// Its opponent is to move, and every move needs an answer.
    fn fork(&mut self, position: &R::Position, left: u8, ply: usize) -> Result<(), Fault> {
        if let Some(number) = take::<u32>(&mut self.body)?.checked_sub(1) {
            return self.link(position, left, number);
        }
        let start = self.forks as usize * self.stride;
        let record = self.memory.get_mut(start..start + self.stride).ok_or(Fault::ForkCount)?;
        record.fill(0);
        let identity = self.rules.identity(position, left);
        record[1..].iter_mut().zip(identity).for_each(|(word, value)| *word = value);
        (self.watch)(Event::Open(self.forks));
        self.forks += 1;

        let left = left - u8::from(!self.claim.wins);
        let mut last = None;
        while let Some(mv) = R::next_move(position, last) {
            let code = R::encode(position, mv);
            (self.watch)(Event::Branch(ply, &R::text(mv)));
            if take(&mut self.body) != Ok(code) {
                return Err(Fault::MissingMove);
            }
            self.position(&R::after(position, mv), left, ply + 1)?;
            last = Some(code);
        }
        self.memory[start] = 1;
        (self.watch)(Event::Close);
        Ok(())
    }

    fn link(&mut self, position: &R::Position, left: u8, number: u32) -> Result<(), Fault> {
        if number >= self.forks {
            return Err(Fault::Link);
        }
        let record = &self.memory[number as usize * self.stride..][..self.stride];
        if record[0] == 0 {
            return Err(Fault::Cycle);
        }
        if !self.rules.identity(position, left).eq(record[1..].iter().copied()) {
            return Err(Fault::Link);
        }
        (self.watch)(Event::Link(number));
        Ok(())
    }
}

impl core::fmt::Debug for Event<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Branch(plies, mv) => write!(f, "Branch({plies}, {mv})"),
            Self::Choice(plies, mv, distance) => write!(f, "Choice({plies}, {mv}, {distance:?})"),
            Self::Open(fork) => write!(f, "Open({fork})"),
            Self::Close => f.write_str("Close"),
            Self::Link(fork) => write!(f, "Link({fork})"),
        }
    }
}
