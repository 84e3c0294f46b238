//! Chooses the form of proof for a verdict, and has it written and checked.

use matein_core::proof::{Claim, Rules, Start};
use matein_core::{Goal, Query, Verdict};

use super::envelope::{self, FULL, Kind, internal};
use super::{Invalid, graph, regions, verify, walk};
use crate::error::Error;
use crate::game::{Board, Game, Move, Plane};
use crate::search::{Examiner, Halt};

const SPATIAL: &str = "there are no proofs in more than two dimensions";
/// Up to so many moves a bounded refutation is short, and any reader of version 1 can check it.
const SHORT_REFUTATION: u32 = 4;

/// Refuses, before any search, a question whose answer can have no proof.
pub(crate) fn admit(game: &Game, query: Query) -> Result<(), Error> {
    if query.goal != Goal::Mate {
        return Err(Error::unsupported("there are no proofs for the goals stalemate and draw"));
    } else if game.as_space().is_some() {
        return Err(Error::unsupported(SPATIAL));
    }
    // Whether a rule of the site can matter later depends on the length of the win.
    let Some(position) = game.as_plane() else { return Ok(()) };
    let (icn, shortest) = (position.to_string(), Query::least(query.attacker, 0));
    let plain = position.under_paper_rules(shortest).map(|plain| plain.to_string());
    let claim = |icn| Claim::new(Start::Plane { icn }, query.attacker, true, 0);
    let by_regions = regions::rules::Rules::of(&claim(plain.as_ref().unwrap_or(&icn))).map(drop);
    by_regions
        .or_else(|fault| graph::check::start(&claim(&icn), 0).map(drop).or(Err(fault)))
        .map_err(Error::unsupported)
}

/// The file that proves a win or a refutation, which holds for ever if `never`. It has passed the checker.
pub(crate) fn write(
    game: &Game,
    verdict: Verdict,
    never: bool,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<u8>, Halt> {
    let file = match game {
        Game::Board(rules) => on_board(game, rules, verdict, never, examiner),
        Game::Plane(position) => on_plane(position, verdict, examiner),
        Game::Space(_) => Err(Error::unsupported(SPATIAL).into()),
    }?;
    match verify(&file) {
        Ok(_) => Ok(file),
        Err(Invalid::TooLong | Invalid::TooManyForks) => Err(FULL),
        Err(Invalid::Fault { fault: fault @ super::Fault::Unsupported(_), .. }) => {
            Err(Error::unsupported(fault).into())
        }
        Err(invalid) => Err(internal(invalid)),
    }
}

fn claim_of(verdict: Verdict, start: Start<'_>) -> Result<Claim<'_>, Halt> {
    let (Verdict::Win { attacker, moves }
    | Verdict::WinWithin { attacker, moves }
    | Verdict::None { attacker, moves }) = verdict
    else {
        return Err(internal("the problem is undecided"));
    };
    let moves = u8::try_from(moves).ok().filter(|&moves| moves <= 250);
    let moves = moves.ok_or(Error::unsupported("there are no proofs of more than 250 moves"))?;
    Ok(Claim::new(start, attacker, verdict.mate().is_some(), moves))
}

fn on_board(
    game: &Game,
    rules: &Board,
    verdict: Verdict,
    never: bool,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<u8>, Halt> {
    let (attacker, draw_claims) = (verdict.attacker(), rules.has_draw_claims());
    let is_long =
        never && matches!(verdict, Verdict::None { moves, .. } if moves > SHORT_REFUTATION);
    if let Some(closure) = is_long.then(|| examiner.closure(game, attacker, true)).flatten() {
        let start = Start::Board { fen: &rules.position().to_string(), history: "", draw_claims };
        let claim = Claim::new(start, attacker, false, 0);
        let body = graph::write::body(&claim, examiner.room(), &mut |game, _| {
            let reply = game.as_board().and_then(|game| closure.reply(game.position()));
            Ok((reply.ok_or_else(|| internal("the set is not closed"))?.into(), 0))
        });
        return body?.seal(&(envelope::VERSION, claim, Kind::Graph));
    }
    let (origin, moves) = rules.history();
    let history: Vec<_> = moves.iter().map(|mv| mv.uci(false).to_string()).collect();
    let start = Start::Board { fen: &origin.to_string(), history: &history.join(" "), draw_claims };
    walk::file::<Board>(game, claim_of(verdict, start)?, examiner)
}

fn on_plane(
    position: &Plane,
    verdict: Verdict,
    examiner: &mut Examiner<'_>,
) -> Result<Vec<u8>, Halt> {
    let Claim { wins, moves: most, .. } = claim_of(verdict, Start::Plane { icn: "" })?;
    let (attacker, moves) = (verdict.attacker(), most.into());
    let query = Query::any(attacker, moves);
    let plain = position.under_paper_rules(query);
    let icn = plain.as_ref().unwrap_or(position).to_string();
    let claim = Claim::new(Start::Plane { icn: &icn }, attacker, wins, most);
    let mut knows = || examiner.workspace.chase(position, |chase| chase.knows(position, moves));
    // A win that is proven least has a short proof, and one of the chase has no other than a graph.
    let is_chased = matches!(verdict, Verdict::WinWithin { .. }) && knows() == Some(true);
    match plain.filter(|_| !is_chased) {
        Some(plain) if plain.admits(attacker, wins, moves).is_ok() => {
            walk::file::<Plane>(&plain.into(), claim, examiner)
        }
        Some(_) => {
            regions::write::body(&claim, examiner)?.seal(&(envelope::VERSION, claim, Kind::Regions))
        }
        // The ICN of the position alone would hide a repetition that can matter.
        None if !wins || position.unbounded(query, 0).is_none() => Err(Error::unsupported(
            "there are no proofs of games in which a rule of infinitechess.org can matter",
        )
        .into()),
        None => {
            let room = examiner.room();
            let body =
                graph::write::body(&claim, room, &mut |game, left| attack(game, left, examiner));
            body?.seal(&(envelope::VERSION, claim, Kind::Graph))
        }
    }
}

/// A move that wins within `left`, and the moves that it needs. The chase's come without any search.
fn attack(game: &Game, left: u8, examiner: &mut Examiner<'_>) -> Result<(Move, u8), Halt> {
    let chased = game
        .as_plane()
        .and_then(|position| examiner.workspace.chase(position, |chase| chase.attack(position))?);
    if let Some((mv, moves)) = chased.filter(|&(_, moves)| moves <= left.into()) {
        return Ok((mv.into(), moves as u8));
    }
    let finding = examiner.decide(game, Query::any(game.side_to_move(), left.into()))?;
    let found = finding.line.first().zip(finding.verdict.mate());
    found
        .map(|(&mv, moves)| (mv, moves as u8))
        .ok_or_else(|| internal("the search has no move for its verdict"))
}
