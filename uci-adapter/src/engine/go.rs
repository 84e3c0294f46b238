//! Answers `go`.

use anyhow::{Context, Result};
use matein_core::board::retro::RetroPosition;
use matein_core::uci::{Go, Mode};
use matein_core::{Color, Goal, Query, Verdict};

use super::control::Control;
use super::inbox::Inbox;
use super::options::Options;
use super::report::Report;
use super::{complain, perft, play, retro};
use crate::geometry::{Game, Position, moves_within};
use crate::memory;
use crate::solver::{Solver, Workspace};

/// Searches and answers. Even a bad `go` gets its `bestmove`, since the GUI waits for one.
pub(super) fn answer<G: Game>(
    game: &G,
    past: Option<RetroPosition>,
    go: Result<Go<'_>>,
    options: &Options,
    workspace: &mut G::Workspace<'_>,
    inbox: &mut Inbox,
) {
    let position = game.position();
    let read = go.and_then(|go| {
        game.check_goal(goal(go.mode))?;
        Ok((go, search_moves(position, go.searchmoves)?))
    });
    let (go, search_moves) = match read {
        Ok((mut go, search_moves)) => {
            if go.mode == Mode::Play && options.mate_in > 0 {
                go.mode = Mode::MateIn(options.mate_in);
            }
            (go, search_moves)
        }
        Err(error) => {
            complain(&error);
            let mut go = Go::default();
            go.nodes = Some(0);
            (go, None)
        }
    };
    let mut control = Control::new(&go, position.mover(), options.move_overhead, inbox);
    if let Mode::Perft(depth) = go.mode {
        return perft::divide(position, depth, search_moves, options.chess960, &mut control);
    }
    let mut solver = workspace.solver(game, memory::affordable(options.threads, options.hash));
    let mut report = Report::new(game, search_moves, options, control);
    let query = |attacker: Color, moves: u32, least| {
        let within = go.depth.map(|plies| moves_within(plies, attacker, position.mover()));
        let moves = moves.min(within.unwrap_or(moves));
        if least { Query::least(attacker, moves) } else { Query::any(attacker, moves) }
    };
    // Several lines can be put in order only if their lengths are exact.
    let ranked = options.multi_pv > 1;
    let attacker = go.attacker.unwrap_or(position.mover());
    let verdict = match go.mode {
        Mode::MateIn(moves) | Mode::StalemateIn(moves) | Mode::DrawIn { moves, .. } => {
            report.goal = goal(go.mode);
            let query = query(attacker, moves, true).with_goal(report.goal);
            Some(solve(query, &mut *solver, &mut report))
        }
        Mode::Mate(moves) if go.attacker.is_some() => {
            Some(solve(query(attacker, moves, ranked), &mut *solver, &mut report))
        }
        Mode::Mate(moves) => {
            let queries = [attacker, !attacker].map(|side| query(side, moves, ranked));
            Some(solve_either(queries, &mut *solver, &mut report))
        }
        Mode::Retro(plies) => {
            retro::answer(past, plies, &go, &mut report);
            None
        }
        _ => {
            play::choose(go.depth, &mut *solver, &mut report);
            None
        }
    };
    report.conclude(verdict);
}

fn goal(mode: Mode) -> Goal {
    match mode {
        Mode::StalemateIn(_) => Goal::Stalemate,
        Mode::DrawIn { repetition, .. } => Goal::Draw { repetition },
        _ => Goal::Mate,
    }
}

fn search_moves<P: Position>(position: &P, text: &str) -> Result<Option<Vec<P::Move>>> {
    let mut moves = Vec::new();
    for word in text.split_whitespace() {
        let mv = position.read_move(word).with_context(|| format!("bad search move '{word}'"))?;
        if !moves.contains(&mv) {
            moves.push(mv);
        }
    }
    Ok(Some(moves).filter(|moves| !moves.is_empty()))
}

fn solve<G: Game>(
    query: Query,
    solver: &mut dyn Solver<G::Move>,
    report: &mut Report<'_, G>,
) -> Verdict {
    let finding = solver.prove(query, report.unsettled().as_deref(), report);
    report.family.clone_from(&finding.family);
    if finding.line.is_empty() && !finding.family.is_empty() {
        report.stay_in_family();
    }
    if report.settle(&finding) {
        report.settle_more(query, solver);
    }
    finding.verdict
}

/// The verdict is about the side that mates, or else about the side to move.
fn solve_either<G: Game>(
    queries: [Query; 2],
    solver: &mut dyn Solver<G::Move>,
    report: &mut Report<'_, G>,
) -> Verdict {
    let findings = solver.prove_either(queries, report.unsettled().as_deref(), report);
    let mating = findings.iter().position(|finding| finding.verdict.mate().is_some());
    // Without a mate, the opponent's failure shows a move that holds.
    let shown = mating.unwrap_or(1);
    report.reach(findings[0].verdict);
    if report.settle(&findings[shown]) {
        report.settle_more(queries[shown], solver);
    }
    findings[mating.unwrap_or(0)].verdict
}
