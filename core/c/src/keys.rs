//! Every first move that wins.

use matein_core::{Query, Reason, Verdict};

use crate::call::Output;
use crate::failure::Failure;
use crate::game::Game;
use crate::memory::Bytes;
use crate::solve::{Move, OnBoard, Workspace};
use crate::task::Task;
use crate::types::Outcome;
use crate::watch::Watch;

/// A position that the attacker, who is to move, is known to win.
pub(crate) struct Won<'a, 'b, 'o, W: Workspace<'a>> {
    game: W::Game,
    query: Query,
    chess960: bool,
    workspace: W,
    watch: &'b mut Watch<'a>,
    output: &'b mut Output<'o>,
}

/// Solves the problem, and then lists its keys: among the root moves, or else by `list_all`.
pub(crate) fn keys<'a, W: Workspace<'a>>(
    mut task: Task<'a>,
    memory: &'a mut Bytes,
    output: &mut Output<'_>,
    list_all: fn(&mut Won<'a, '_, '_, W>) -> Result<(), Reason>,
) -> Result<Outcome, Failure<'a>> {
    let game = W::Game::read(&task, &mut output.warning)?;
    let (query, root_moves) = (task.query(game.mover())?, W::root_moves(&game, &task)?);
    let (mut workspace, watch) = (W::new(&mut task, memory)?, &mut Watch::new(task.problem));
    let verdict = workspace.solve(&game, query, &root_moves, watch, drop);
    let mut listed = Ok(());
    if verdict.mate().is_some() && query.attacker == game.mover() && query.moves > 0 {
        let mut won = Won { game, query, chess960: task.chess960, workspace, watch, output };
        listed = match &*root_moves {
            [] => list_all(&mut won),
            moves => moves.iter().try_for_each(|&mv| won.examine(mv)),
        };
    }
    Ok(Outcome::new(verdict, 0).listed(listed, watch.nodes()))
}

impl<'a, W: Workspace<'a>> Won<'a, '_, '_, W> {
    /// Lists `mv` if it is a key.
    fn examine(&mut self, mv: Move<'a, W>) -> Result<(), Reason> {
        self.watch.go_on()?;
        let query = Query::least(self.query.attacker, self.query.moves - 1);
        let (game, query) = (self.game.after(mv), query.with_goal(self.query.goal));
        match self.workspace.solve(&game, query, &[], self.watch, drop) {
            Verdict::Win { moves, .. } => {
                let name = W::Game::name(mv, self.chess960);
                self.output.item(format_args!("{name} {}", moves + 1));
                Ok(())
            }
            Verdict::None { .. } => Ok(()),
            _ => self.watch.go_on().and(Err(Reason::Capacity)),
        }
    }
}

pub(crate) fn on_board<'a>(won: &mut Won<'a, '_, '_, OnBoard<'a>>) -> Result<(), Reason> {
    won.game.position().legal_moves().try_for_each(|mv| won.examine(mv))
}

#[cfg(not(target_os = "none"))]
pub(crate) fn on_plane<'a>(
    won: &mut Won<'a, '_, '_, crate::solve::OnPlane<'a>>,
) -> Result<(), Reason> {
    use matein_core::plane::{self, Key};

    let Won { game, query, workspace, watch, output, .. } = won;
    watch.go_on()?;
    plane::keys(game, *query, workspace.0, *watch, &mut |key| {
        let Key { first, step: (x, y), distance, .. } = key;
        match key.last {
            Some(last) if last == first.to => output.item(format_args!("{first} {distance}")),
            Some(last) => output.item(format_args!("{first} {distance} {x},{y} {last}")),
            None => output.item(format_args!("{first} {distance} {x},{y}")),
        }
    })
}
