//! An analysis as programs read it.

use std::collections::BTreeMap;

use matein_core::board::retro::{Question, Retraction};
use serde::Serialize;

use super::words::texts;
use crate::read::{CheckOutOfTurn, Problem};
use crate::retro::Analysis;

#[derive(Default, Serialize)]
pub(super) struct Object<'a> {
    retractions: Vec<String>,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    position: String,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    flaw: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pgn: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    plies: Vec<PlyObject>,
    to_move: BTreeMap<String, Option<bool>>,
    castling: BTreeMap<String, Option<bool>>,
    en_passant: BTreeMap<String, Option<bool>>,
    rejected: Vec<Rejected>,
    nodes: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
}

#[derive(Serialize)]
struct PlyObject {
    side: String,
    could: Option<Vec<String>>,
    #[serde(rename = "move")]
    played: Option<String>,
    piece: Option<String>,
    capture: bool,
    captured: Option<String>,
}

#[derive(Serialize)]
struct Rejected {
    retraction: String,
    why: String,
}

impl<'a> Object<'a> {
    pub(super) fn out_of_turn(line: u64, check: &'a CheckOutOfTurn) -> Self {
        let (id, position, flaw) =
            (check.id.as_deref(), check.fen.clone(), Some(super::flaw(check)));
        Self { line, id, position, verdict: "illegal", flaw, ..Self::default() }
    }

    pub(super) fn new(line: u64, problem: &'a Problem, analysis: &Analysis) -> Self {
        let plies = analysis.by_ply.iter().zip(1..).map(|(found, ply)| PlyObject {
            side: analysis.mover(ply).to_string(),
            could: if ply == 1 { Some(&analysis.retractions[..]) } else { found.could() }
                .map(texts),
            played: found.must_play().map(|mv| mv.uci(false).to_string()),
            piece: found.must_move().map(|role| role.to_string()),
            capture: found.must_be_capture(),
            captured: found.must_capture().map(|role| role.to_string()),
        });
        let rejected = analysis.rejected.iter().map(|rejection| Rejected {
            retraction: rejection.retraction.to_string(),
            why: rejection.words(),
        });
        let [mut to_move, mut castling, mut en_passant] = [const { BTreeMap::new() }; 3];
        for &(question, answer) in &analysis.answers {
            match question {
                Question::ToMove(color) => to_move.insert(color.to_string(), answer.flatten()),
                Question::Castling(rook) => castling.insert(rook.to_string(), answer.flatten()),
                Question::EnPassant(at) => en_passant.insert(at.to_string(), answer.flatten()),
                _ => None,
            };
        }
        Self {
            retractions: texts(&analysis.retractions),
            line,
            id: problem.id.as_deref(),
            position: analysis.position.to_string(),
            verdict: analysis.verdict(),
            flaw: analysis.flaw.map(|flaw| flaw.to_string()),
            game: analysis.game().map(|game| game.iter().map(Retraction::to_string).collect()),
            start: analysis.start().map(|start| start.to_string()),
            pgn: super::pgn(problem, analysis),
            undecided: texts(&analysis.undecided),
            reason: analysis.unfinished().map(|reason| reason.to_string()),
            plies: plies.collect(),
            to_move,
            castling,
            en_passant,
            rejected: rejected.collect(),
            nodes: analysis.nodes,
            warnings: &problem.warnings,
        }
    }
}

impl Analysis {
    fn verdict(&self) -> &'static str {
        match self.game() {
            _ if self.reason.is_some() => "unknown",
            _ if self.is_illegal() => "illegal",
            Some(_) => "legal",
            None => "open",
        }
    }
}
