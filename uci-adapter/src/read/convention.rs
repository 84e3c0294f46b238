//! The conventions of composition, for a diagram that does not state its rights.

use matein_core::board::Position;
use matein_core::board::retro::{Question, RetroPosition, Search, Tests};
use matein_core::{Reason, Slot};

use super::position::Fen;
use crate::game::{Game, Move};

/// How far back the analysis looks, as long as its nodes last.
const PLIES: [u32; 5] = [1, 2, 4, 8, 16];
const NODES: u64 = 1 << 15;
const SLOTS: usize = 1 << 10;

/// One of the ways to read a diagram whose rights exclude each other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// What it assumes, such as "Black may not castle kingside".
    pub assumption: String,
    /// The position with those rights.
    pub game: Game,
}

/// The cases of a diagram. There is one, unless rights exclude each other.
#[derive(Default)]
pub(super) struct Cases(Vec<Case>);

impl Cases {
    /// Fills in the rights that `fen` leaves open with all that some case has, so that the moves of
    /// every case can be read. A warning tells what is assumed, unless nothing is in question.
    pub(super) fn of(fen: &mut Fen, chess960: bool, warnings: &mut Vec<String>) -> Self {
        let unstated = fen.unstated();
        let Some((widest, diagram)) = widest(fen, chess960) else { return Self::default() };
        let castling =
            if unstated.castling { field(&widest, 2).replace('-', "") } else { String::new() };
        let is_capture = |question| matches!(question, Question::EnPassant(_));
        let has_capture = unstated.en_passant && diagram.questions().any(is_capture);
        if castling.is_empty() && !has_capture {
            return Self::default();
        }
        // Where no game reaches the diagram, the last moves may still tell its rights.
        let cases = [Tests::Legality, Tests::Validity]
            .into_iter()
            .find_map(|tests| analyse(&diagram, unstated.castling, tests, &PLIES))
            .map_or(vec![widest], |(plies, cases)| {
                // The deductions are slower, so they count only where they look as far back.
                let deduced = analyse(&diagram, unstated.castling, Tests::Deduction, &[plies]);
                deduced.map_or(cases, |(_, cases)| cases)
            });
        let may_castle = |case: &Position, flag| field(case, 2).contains(flag);
        let target = |case: &Position| Some(field(case, 3)).filter(|it| has_capture && it != "-");
        let (granted, lost): (String, String) =
            castling.chars().partition(|&flag| cases.iter().any(|case| may_castle(case, flag)));
        if !castling.is_empty() {
            let rights = if granted.is_empty() { "-" } else { &granted };
            fen.fields[2] = Some(rights.to_owned());
            let proof = lost.chars().map(|flag| format!("; {}", castles(flag, "provably may not")));
            let proof: String = proof.collect();
            if cases.len() == 1 || !proof.is_empty() {
                let at_most = if cases.len() == 1 { "" } else { "at most " };
                warnings.push(format!(
                    "castling is not stated; by convention the rights are {at_most}{rights}{proof}"
                ));
            }
        }
        fen.fields[3] = fen.fields[3].take().or(cases.iter().find_map(target));
        if let [only] = &cases[..] {
            warnings.extend(has_capture.then(|| match target(only) {
                Some(at) => format!("en passant is not stated; it is provably allowed on {at}"),
                None => {
                    "en passant is not stated or proven; by convention it is not allowed".into()
                }
            }));
            return Self::default();
        }
        let any_capture = cases.iter().any(|case| target(case).is_some());
        let describe = |case: &Position| {
            let differs = |&flag: &char| cases.iter().any(|other| !may_castle(other, flag));
            let may = |flag| castles(flag, if may_castle(case, flag) { "may" } else { "may not" });
            let capture = any_capture.then(|| match target(case) {
                Some(at) => format!("en passant is allowed on {at}"),
                None => "en passant is not allowed".to_owned(),
            });
            let facts: Vec<_> = granted.chars().filter(differs).map(may).chain(capture).collect();
            let case = case.with_counters(widest.halfmove_clock() as u16, widest.fullmove_number());
            Case { assumption: facts.join(" and "), game: case.into() }
        };
        Self(cases.iter().map(describe).collect())
    }

    /// Follows a move of the record, which rules out the cases that do not allow it.
    pub(super) fn play(&mut self, ply: Option<Move>) {
        self.0.retain_mut(|Case { game, .. }| match ply {
            Some(mv) => game.play(mv).is_ok(),
            None => game.play_null_move().is_ok(),
        });
    }

    /// Makes `game` the first case, and gives them all if they differ.
    pub(super) fn settle(mut self, game: &mut Game, warnings: &mut Vec<String>) -> Vec<Case> {
        self.0.dedup_by_key(|case| case.game.to_string());
        let assumptions: Vec<_> = self.0.iter().map(|case| case.assumption.as_str()).collect();
        warnings.extend(match assumptions[..] {
            [] => None,
            [only] => Some(format!("the rights are not stated; it is assumed that {only}")),
            _ => Some(format!(
                "the rights are not stated and exclude each other, so one of these cases must \
                 hold: {}",
                assumptions.join("; or ")
            )),
        });
        if let Some(first) = self.0.first() {
            game.clone_from(&first.game);
        }
        if self.0.len() > 1 { self.0 } else { Vec::new() }
    }
}

/// The diagram with every castling right that it could have, if it leaves a right open.
fn widest(fen: &Fen, chess960: bool) -> Option<(Position, RetroPosition)> {
    let (unstated, mut fen) = (fen.unstated(), fen.clone());
    if !unstated.castling && !unstated.en_passant {
        return None;
    }
    fen.fields[2].get_or_insert_with(|| "KQkq".to_owned());
    let (text, any_rook) = (fen.complete(), chess960 && !unstated.castling);
    let read = if any_rook { Position::from_fen_chess960 } else { Position::from_fen };
    let (position, _) = read(&text).ok()?;
    let diagram = RetroPosition::new(position).with_en_passant_of(&text);
    let diagram = if chess960 { diagram.in_chess960() } else { diagram };
    Some((position, if unstated.en_passant { diagram.with_unknown_en_passant() } else { diagram }))
}

/// The greatest of `depths` that the nodes allow and that leaves any cases, and those cases.
fn analyse(
    diagram: &RetroPosition,
    castling: bool,
    tests: Tests,
    depths: &[u32],
) -> Option<(u32, Vec<Position>)> {
    let mut slots = vec![Slot::EMPTY; SLOTS];
    let mut search = Search::new(&mut slots, tests);
    let mut stop = |nodes| (nodes >= NODES).then_some(Reason::Nodes);
    let deeper = |&plies: &u32| {
        let cases = Vec::from_iter(search.cases(diagram, castling, plies, &mut stop).ok()?);
        (!cases.is_empty()).then_some((plies, cases))
    };
    depths.iter().map_while(deeper).last()
}

fn field(position: &Position, index: usize) -> String {
    position.to_string().split(' ').nth(index).unwrap_or("-").to_owned()
}

fn castles(flag: char, may: &str) -> String {
    let side = if flag.is_ascii_uppercase() { "White" } else { "Black" };
    let wing = if flag.eq_ignore_ascii_case(&'k') { "kingside" } else { "queenside" };
    format!("{side} {may} castle {wing}")
}
