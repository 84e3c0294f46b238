//! The walk on the 8×8 board, where both kings are always there.

use std::cell::RefCell;

use fastrand::Rng;
use matein_core::board::{Cache, Frame, Game, Move, Position, Prover, Step};
use matein_core::{Color, Goal, Query, Reason, Slot, Verdict};
use matein_tests::goals::Oracle;
use matein_tests::random::{composed, shuffling_move};

use crate::{Case, EXTRAS, GOALS, crossings, plies, some_of};

#[derive(Clone, Copy, Debug)]
struct Kind {
    goal: Goal,
    claims: bool,
    history: bool,
    restricted: bool,
}

#[derive(Clone, Debug)]
struct BoardCase {
    kind: Kind,
    /// The start's squares in the order of FEN, with `1` for an empty one.
    squares: Vec<char>,
    turn: Color,
    clock: u32,
    played: Vec<Move>,
    history: Vec<Position>,
    only: Vec<Move>,
    attacker: Color,
}

fn any_clock(rng: &mut Rng) -> u32 {
    [0, 0, rng.u32(88..=100), rng.u32(138..=149)][rng.usize(..4)]
}

impl BoardCase {
    /// Plays the history anew from the start, and replaces what has become illegal.
    fn replayed(mut self, rng: &mut Rng) -> Option<Self> {
        let ranks: Vec<_> = self.squares.chunks(8).map(String::from_iter).collect();
        let turn = if self.turn == Color::White { 'w' } else { 'b' };
        let fen = format!("{} {turn} KQkq - {} 1", ranks.join("/"), self.clock);
        let mut now = Position::from_fen(&fen).ok()?.0;
        self.history = vec![now];
        let length = match self.played.len() {
            0 if self.kind.history => plies(rng),
            length => length,
        };
        for ply in 0..length {
            if self.played.get(ply).is_none_or(|&mv| now.legal_moves().all(|legal| legal != mv)) {
                self.played.truncate(ply);
                self.played.push(shuffling_move(rng, &now, &self.played)?);
            }
            now = now.play(self.played[ply]).expect("the move is legal");
            self.history.push(now);
        }
        let moves: Vec<_> = now.legal_moves().collect();
        self.only.retain(|mv| moves.contains(mv));
        if self.kind.restricted && self.only.is_empty() {
            self.only = some_of(rng, moves);
        }
        let men = now.pieces().count();
        (men <= 6 && self.kind.restricted != self.only.is_empty()).then_some(self)
    }

    fn query(&self) -> Query {
        let moves = if let Goal::Draw { .. } = self.kind.goal { 1 } else { 2 };
        Query::least(self.attacker, moves).with_goal(self.kind.goal)
    }

    fn search(&self, memory: &mut [Slot]) -> (Verdict, Option<Move>) {
        let mut game = Game::new(self.history[0]);
        game.set_draw_claims(self.kind.claims);
        self.played.iter().for_each(|&mv| game.play(mv).expect("the move is legal"));
        let (query, mut cache) = (self.query(), Cache::new(&mut memory[..256]));
        let mut frames = vec![Frame::EMPTY; Frame::needed(query.moves)];
        let mut search =
            Prover::new(&mut cache, &game).search(query, &mut frames).root_moves(&self.only);
        while search.step(u64::MAX) != Step::Done {}
        (search.verdict(Reason::Stop), search.line().next())
    }
}

impl Case for BoardCase {
    type Kind = Kind;

    fn random(rng: &mut Rng, kind: Kind) -> Option<Self> {
        let (material, attacker) = [
            ("Q", Color::White),
            ("RR", Color::White),
            ("QBp", Color::White),
            ("rp", Color::Black),
            ("qnP", Color::Black),
            ("qrN", Color::Black),
        ][rng.usize(..6)];
        let start = composed(rng, material);
        let mut squares = vec!['1'; 64];
        for (square, piece) in start.pieces() {
            squares[8 * (7 - square.rank() as usize) + square.file() as usize] = piece.letter();
        }
        let (turn, clock) = (start.side_to_move(), any_clock(rng));
        let (played, history, only) = Default::default();
        Self { kind, squares, turn, clock, played, history, only, attacker }.replayed(rng)
    }

    fn mutated(&self, rng: &mut Rng) -> Option<Self> {
        let mut next = self.clone();
        let men: Vec<_> = (0..64).filter(|&square| self.squares[square] != '1').collect();
        let (man, square) = (rng.choice(men)?, rng.usize(..64));
        match rng.u8(..10) {
            0 => next.squares[man] = '1',
            1 => next.squares[square] = char::from(*rng.choice(b"QRBNPqrbnp")?),
            2 => next.turn = !next.turn,
            3 => next.clock = any_clock(rng),
            4 | 5 if self.kind.history => next.played.clear(),
            6 if self.kind.restricted => next.only.clear(),
            7 => next.squares.swap(man, square),
            _ => next.squares.swap(man, man ^ rng.choice([1, 2, 3, 8, 9, 16, 24])?),
        }
        next.replayed(rng)
    }

    fn solve(&self, memory: &mut [Slot]) -> Option<u32> {
        self.search(memory).0.mate()
    }

    fn check(&self, memory: &mut [Slot]) -> Option<u32> {
        let ((verdict, first), query) = (self.search(memory), self.query());
        let oracle = Oracle { query, claims: self.kind.claims, graph: RefCell::default() };
        let Query { attacker, moves, .. } = query;
        let expected = match oracle.distance(&self.history, &self.only) {
            Some(moves) => Verdict::Win { attacker, moves },
            None => Verdict::None { attacker, moves },
        };
        let Self { kind, played, only, history, .. } = self;
        let case = || format!("{} after {played:?} under {kind:?} with {only:?}", history[0]);
        assert_eq!(verdict, expected, "{}", case());
        assert!(only.is_empty() || first.is_none_or(|mv| only.contains(&mv)), "{}", case());
        verdict.mate()
    }
}

#[test]
fn every_goal() {
    for (goal, steps) in GOALS.into_iter().zip([200, 200, 20]) {
        for claims in [true, false] {
            for (history, restricted) in EXTRAS {
                let kind = Kind { goal, claims, history, restricted };
                let count = crossings::<BoardCase>(kind, steps);
                assert!(count >= steps / 20, "{count} crossings for {kind:?}");
            }
        }
    }
}
