//! The walk on the plane. The model's attacker is White, and half of the cases reach the solver
//! with the colours exchanged.

use fastrand::Rng;
use matein_core::Color::{self, Black, White};
use matein_core::plane::{self, Move, Position, Square};
use matein_core::{Goal, Piece, Query, Role, Slot, Verdict};
use matein_tests::plane::goals::Oracle;
use matein_tests::plane::model::{Game, Man};
use matein_tests::plane::{games, position};

use crate::{Case, EXTRAS, GOALS, crossings, plies, some_of};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rules {
    /// Earlier moves do not count.
    Paper,
    /// The site's on the open plane: repetition, and perhaps the move rule.
    Open,
    /// All of the site's, within a small border.
    Closed,
}

#[derive(Clone, Copy, Debug)]
struct Kind {
    goal: Goal,
    rules: Rules,
    /// Whether the attacker and the defender have a king.
    kings: [bool; 2],
    history: bool,
    restricted: bool,
}

#[derive(Clone)]
struct PlaneCase {
    kind: Kind,
    start: Game,
    game: Game,
    only: Vec<Move>,
    attacker: Color,
}

fn add(rng: &mut Rng, game: &mut Game, piece: Piece, rules: Rules) {
    let at = match game.rules.border {
        [Some(left), Some(right), Some(bottom), Some(top)] => {
            (rng.i64(left..=right), rng.i64(bottom..=top))
        }
        _ => (rng.i64(-2..=2), rng.i64(-2..=2)),
    };
    if game.man(at).is_none() {
        game.now.men.push(Man { at, piece, right: rules == Rules::Closed && rng.u8(..4) == 0 });
    }
}

fn any_piece(rng: &mut Rng, letters: &str) -> Piece {
    rng.choice(letters.chars().collect::<Vec<_>>()).and_then(Piece::from_letter).expect(letters)
}

fn set_clock(rng: &mut Rng, game: &mut Game) {
    game.rules.limit = (rng.u8(..3) == 0).then(|| rng.u32(1..=12));
}

fn mirrored_move(mv: Move) -> Move {
    let mirrored = |at: Square| Square::new(at.x, -at.y);
    let mut image = Move::new(mirrored(mv.from), mirrored(mv.to));
    image.promotion = mv.promotion;
    image
}

/// A game without moves or en passant square, upside down and with the colours exchanged.
fn mirrored(start: &Game) -> Game {
    let mut image = start.clone();
    let [left, right, bottom, top] = start.rules.border;
    image.rules.border = [left, right, top.map(|y| -y), bottom.map(|y| -y)];
    image.rules.promotions.reverse();
    image.rules.promotions.iter_mut().flat_map(|side| &mut side.0).for_each(|rank| *rank *= -1);
    image.now.turn = !start.now.turn;
    for man in &mut image.now.men {
        (man.at.1, man.piece.color) = (-man.at.1, !man.piece.color);
    }
    image
}

impl PlaneCase {
    fn moves(&self) -> u32 {
        match (self.kind.goal, self.kind.rules) {
            (Goal::Draw { .. }, _) => (self.kind.restricted && self.game.now.turn == White).into(),
            (Goal::Stalemate, Rules::Paper | Rules::Open) => 1,
            _ => 2,
        }
    }

    /// Plays the history anew from the start, and replaces what has become illegal.
    fn replayed(mut self, rng: &mut Rng) -> Option<Self> {
        let Kind { kings, history, restricted, .. } = self.kind;
        let has_king = |color| {
            self.start.now.men.iter().any(|man| man.piece == Piece { color, role: Role::King })
        };
        // The oracle of families lists all positions within three plies, too many with more sliders.
        let is_slider = |man: &&Man| "QRB".contains(man.piece.letter());
        let sliders = self.start.now.men.iter().filter(is_slider).count();
        if [White, Black].map(has_king) != kings
            || matches!(self.kind.goal, Goal::Draw { .. }) && sliders > 2
            || !(1..=7).contains(&self.start.now.men.len())
            || self.start.in_check(!self.start.now.turn)
        {
            return None;
        }
        let legal = |game: &Game| game.continuations(&game.window(2));
        let replayed = self.game.past.iter().try_fold(self.start.clone(), |game, (_, mv)| {
            legal(&game).into_iter().find(|next| next.0 == *mv).map(|next| next.1)
        });
        self.game = replayed.unwrap_or_else(|| self.start.clone());
        if history && self.game.past.is_empty() {
            let plies = plies(rng);
            games::shuffle(rng, &mut self.game, plies);
        }
        let moves: Vec<_> = legal(&self.game).into_iter().map(|next| next.0).collect();
        self.only.retain(|mv| moves.contains(mv));
        if restricted && self.only.is_empty() {
            self.only = some_of(rng, moves);
        }
        (history != self.game.past.is_empty() && restricted != self.only.is_empty()).then_some(self)
    }

    /// The case as the solver gets it: its text, the position and the first moves.
    fn question(&self) -> (String, Position, Vec<Move>) {
        let seen = |mv: Move| if self.attacker == White { mv } else { mirrored_move(mv) };
        let start = if self.attacker == White { self.start.clone() } else { mirrored(&self.start) };
        let history: Vec<_> = self.game.past.iter().map(|past| seen(past.1)).collect();
        let listed: Vec<_> = history.iter().map(Move::to_string).collect();
        let text = format!("{start} {}", listed.join("|"));
        let now = if self.kind.rules == Rules::Paper {
            let mut now = position(&start.to_string());
            history.iter().for_each(|&mv| now.play(mv).expect(&text));
            now
        } else {
            position(&text)
        };
        (text, now, self.only.iter().copied().map(seen).collect())
    }

    fn query(&self) -> Query {
        Query::least(self.attacker, self.moves()).with_goal(self.kind.goal)
    }

    /// The distance by the oracle, when slides end within `margin` of the men.
    fn expected(&self, margin: i64) -> Option<u32> {
        let oracle = Oracle { goal: self.kind.goal, window: self.game.window(margin) };
        let (mut game, moves) = (self.game.clone(), self.moves());
        if self.only.is_empty() || game.is_drawn() || oracle.is_reached(&mut game) {
            return oracle.distance(&game, moves);
        }
        let next = game.continuations(&oracle.window);
        let next = next.iter().filter(|next| self.only.contains(&next.0)).map(|next| &next.1);
        match game.now.turn {
            White => next.filter_map(|next| Some(oracle.distance(next, moves - 1)? + 1)).min(),
            Black => next
                .map(|next| oracle.distance(next, moves))
                .try_fold(0, |most, distance| Some(distance?.max(most))),
        }
    }
}

impl Case for PlaneCase {
    type Kind = Kind;

    fn random(rng: &mut Rng, kind: Kind) -> Option<Self> {
        let mut start = Game::of(&Position::empty(if rng.bool() { White } else { Black }));
        start.rules.repetition = kind.rules != Rules::Paper;
        if kind.rules != Rules::Paper {
            set_clock(rng, &mut start);
        }
        if kind.rules == Rules::Closed {
            start.rules.border = [0, rng.i64(1..=3), 0, rng.i64(1..=3)].map(Some);
            for side in start.rules.promotions.iter_mut().filter(|_| rng.bool()).collect::<Vec<_>>()
            {
                *side = (vec![rng.i64(0..=3)], vec![Role::Rook, Role::Knight]);
            }
        }
        for (color, has_king) in [White, Black].into_iter().zip(kind.kings) {
            if has_king {
                add(rng, &mut start, Piece { color, role: Role::King }, kind.rules);
            }
        }
        let attackers = if kind.rules == Rules::Closed { 1..=3 } else { 2..=4 };
        let defenders = usize::from(!kind.kings[1]) + usize::from(rng.u8(..3) == 0);
        let (letters, attackers) = match kind.goal {
            Goal::Draw { .. } => ("RRNP", 4..=5),
            _ => ("QRRBNP", attackers),
        };
        for (letters, count) in [(letters, rng.usize(attackers)), ("rbnnpp", defenders)] {
            for _ in 0..count {
                let piece = any_piece(rng, letters);
                add(rng, &mut start, piece, kind.rules);
            }
        }
        let attacker = if rng.bool() { White } else { Black };
        Self { kind, game: start.clone(), start, only: Vec::new(), attacker }.replayed(rng)
    }

    fn mutated(&self, rng: &mut Rng) -> Option<Self> {
        let (mut next, rules) = (self.clone(), self.kind.rules);
        let (start, index) = (&mut next.start, rng.usize(..self.start.now.men.len()));
        match rng.u8(..10) {
            0 => _ = start.now.men.remove(index),
            1 => {
                let piece = any_piece(rng, "QRBNPqrbnp");
                add(rng, start, piece, rules);
            }
            2 => start.now.turn = !start.now.turn,
            3 if rules != Rules::Paper => set_clock(rng, start),
            4 | 5 if self.kind.history => next.game.past.clear(),
            6 if self.kind.restricted => next.only.clear(),
            _ => {
                let piece = start.now.men.remove(index).piece;
                add(rng, start, piece, rules);
            }
        }
        next.attacker = !next.attacker;
        next.replayed(rng)
    }

    fn solve(&self, memory: &mut [Slot]) -> Option<u32> {
        let (_, now, only) = self.question();
        plane::solve(&now, self.query(), &only, memory, &mut |_| None).verdict().mate()
    }

    fn check(&self, memory: &mut [Slot]) -> Option<u32> {
        let ((text, now, only), query) = (self.question(), self.query());
        let solution = plane::solve(&now, query, &only, memory, &mut |_| None);
        let (verdict, line) = (solution.verdict(), solution.line());
        let case =
            || format!("{text} under {:?} for {query:?} with {only:?}: {verdict}", self.kind);
        if let Verdict::Unknown { .. } = verdict {
            let is_barred =
                matches!(query.goal, Goal::Draw { .. }) && now.under_paper_rules(query).is_none();
            assert!(is_barred, "{}", case());
            return None;
        }
        // Only a wide window is evidence against the solver.
        let agrees = |margin| self.expected(margin) == verdict.mate();
        assert!(agrees(2) || agrees(12), "{}", case());
        assert!(only.is_empty() || line.first().is_none_or(|mv| only.contains(mv)), "{}", case());
        verdict.mate()
    }
}

fn walk(goal: Goal, steps: [usize; 3]) {
    for (rules, steps) in [Rules::Paper, Rules::Open, Rules::Closed].into_iter().zip(steps) {
        for kings in [[true, true], [false, true], [true, false], [false, false]] {
            let kinds = EXTRAS.map(|(history, restricted)| Kind {
                goal,
                rules,
                kings,
                history,
                restricted,
            });
            let count: usize = kinds.map(|kind| crossings::<PlaneCase>(kind, steps)).iter().sum();
            // Other kinds have no wins, or hardly any.
            let has_edge = match goal {
                Goal::Mate => kings[1],
                Goal::Stalemate => true,
                _ => kings[1] && rules != Rules::Closed,
            };
            assert!(!has_edge || count >= steps / 4, "{count} crossings for {:?}", kinds[0]);
        }
    }
}

#[test]
fn mate() {
    walk(GOALS[0], [20, 20, 100]);
}

#[test]
fn stalemate() {
    walk(GOALS[1], [100, 100, 400]);
}

#[test]
fn draw() {
    walk(GOALS[2], [10, 10, 4]);
}
