//! Answers `go`.

use anyhow::{Context, Result};
use matein::analysis::{Analysis, Request, Task};
use matein::retro::RetroPosition;
use matein::uci::{Go, Mode};
use matein::{Color, Game, Goal, Limits, Move, Query, Solver};

use super::control::Control;
use super::inbox::Inbox;
use super::options::Options;
use super::output::complain;
use super::{perft, retro};

/// Searches and answers. Even a bad `go` gets its `bestmove`, since the GUI waits for one.
pub(super) fn answer(
    game: &Game,
    past: Option<RetroPosition>,
    go: Result<Go<'_>>,
    options: &Options,
    solver: &mut Solver,
    inbox: &mut Inbox,
) {
    let read = go.and_then(|go| Ok((go, search_moves(game, go.searchmoves)?)));
    let (mut go, first_moves) = match read {
        Ok(read) => read,
        Err(error) => return refuse(&error, game, options, solver, inbox),
    };
    if go.mode == Mode::Play && options.mate_in > 0 {
        go.mode = Mode::MateIn(options.mate_in);
    }
    let mut control = Control::new(&go, game, options, inbox);
    let mut request = Request::new(task(&go, game, options));
    (request.lines, request.first_moves) = (options.multi_pv as usize, first_moves);
    let analysis = match go.mode {
        Mode::Perft(depth) => return perft::divide(game, depth, request.first_moves, &mut control),
        Mode::Retro(plies) => {
            retro::answer(past, plies, &go, &mut control);
            solver.analyse(game, &request, Limits::default().nodes(0))
        }
        _ => solver.analyse(game, &request, control.limits()),
    };
    match analysis {
        Ok(analysis) => control.conclude(&analysis),
        Err(error) => refuse(&error.into(), game, options, solver, inbox),
    }
}

/// Says what is wrong, and gives the move that looks best at a glance.
fn refuse(
    error: &anyhow::Error,
    game: &Game,
    options: &Options,
    solver: &mut Solver,
    inbox: &mut Inbox,
) {
    complain(error);
    let mut request = Request::new(Task::Play(None));
    request.lines = options.multi_pv as usize;
    let glance: Result<Analysis, _> = solver.analyse(game, &request, Limits::default().nodes(0));
    match glance {
        Ok(analysis) => Control::new(&Go::default(), game, options, inbox).conclude(&analysis),
        Err(error) => complain(&error),
    }
}

fn task(go: &Go<'_>, game: &Game, options: &Options) -> Task {
    let query = |attacker: Color, moves: u32, least| {
        let within = go.depth.map(|plies| game.moves_within(plies, attacker));
        let moves = moves.min(within.unwrap_or(moves));
        if least { Query::least(attacker, moves) } else { Query::any(attacker, moves) }
    };
    // Several lines can be put in order only if their lengths are exact.
    let ranked = options.multi_pv > 1;
    let attacker = go.attacker.unwrap_or(game.side_to_move());
    let least = |moves, goal| Task::Solve(query(attacker, moves, true).with_goal(goal));
    match go.mode {
        Mode::MateIn(moves) => least(moves, Goal::Mate),
        Mode::StalemateIn(moves) => least(moves, Goal::Stalemate),
        Mode::DrawIn { moves, repetition } => least(moves, Goal::Draw { repetition }),
        Mode::Mate(moves) if go.attacker.is_some() => Task::Solve(query(attacker, moves, ranked)),
        Mode::Mate(moves) => {
            Task::Either([attacker, !attacker].map(|side| query(side, moves, ranked)))
        }
        _ => match options.stipulation {
            Some(mate) if mate.is_direct_mate() => least(mate.moves(), Goal::Mate),
            Some(other) if go.mode == Mode::Play => Task::Stipulated(other),
            _ => Task::Play(go.depth),
        },
    }
}

fn search_moves(game: &Game, text: &str) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for word in text.split_whitespace() {
        let mv = game.parse_move(word).with_context(|| format!("bad search move '{word}'"))?;
        if !moves.contains(&mv) {
            moves.push(mv);
        }
    }
    Ok(moves)
}
