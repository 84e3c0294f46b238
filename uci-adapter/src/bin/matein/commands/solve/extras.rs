//! The flags of `solve` that change the question or ask for more than a verdict.

use anyhow::{Result, bail, ensure};
use matein::read::Problem;
use matein::{Game, Goal, Query, Question};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum GoalName {
    Mate,
    Stalemate,
    Draw,
}

#[derive(Clone, clap::Args)]
pub(super) struct Extras {
    /// What the attacker tries to force; a mate always counts
    #[arg(long, value_enum, default_value_t = GoalName::Mate)]
    goal: GoalName,
    /// For the goal draw: the most positions that the play may go round in, 4 or more
    #[arg(long, value_name = "K", required_if_eq("goal", "draw"))]
    repetition: Option<u32>,
    /// Let neither repetition nor the fifty-move rule draw the game, as in compositions
    #[arg(long)]
    no_draw_claims: bool,
    /// List every first move that wins within N, with its distance
    #[arg(long)]
    keys: bool,
    /// Print the whole solution: set play, tries, keys, threats, defences and duals
    #[arg(long)]
    tree: bool,
    /// Print the whole solution of an 8×8 problem as PGN, and nothing else
    #[arg(long, conflicts_with = "json")]
    pub(super) pgn: bool,
}

/// What the flags change in every question.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    goal: Goal,
    draw_claims: bool,
    keys: bool,
    pub(super) tree: bool,
    pgn: bool,
    pub(super) proof: bool,
}

impl Extras {
    pub(super) fn terms(&self, proof: bool) -> Result<Terms> {
        let goal = match (self.goal, self.repetition) {
            (GoalName::Draw, Some(repetition)) => Goal::Draw { repetition },
            (_, Some(_)) => bail!("--repetition belongs to --goal draw"),
            (GoalName::Stalemate, None) => Goal::Stalemate,
            _ => Goal::Mate,
        };
        ensure!(
            goal == Goal::Mate || !proof,
            "there are no proofs for the goals stalemate and draw"
        );
        let Self { keys, tree, pgn, .. } = *self;
        Ok(Terms { goal, draw_claims: !self.no_draw_claims, keys, tree: tree || pgn, pgn, proof })
    }
}

impl Terms {
    /// The game to solve, and the question about it.
    pub(super) fn apply(self, problem: &Problem, query: Query) -> Result<(Game, Question)> {
        ensure!(
            !self.pgn || problem.game.as_board().is_some(),
            "there is no PGN on the infinite board, whose squares it cannot name; use --tree"
        );
        let mut game = problem.game.clone();
        game.set_draw_claims(self.draw_claims);
        let mut question = Question::new(query.with_goal(self.goal));
        (question.keys, question.tree, question.proof) = (self.keys, self.tree, self.proof);
        question.rated = problem.keys.iter().filter_map(|key| key.mv).collect();
        question.tolerated = if problem.stated.is_some() { 0 } else { query.moves };
        Ok((game, question))
    }
}
