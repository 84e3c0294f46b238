//! The flags of `solve` that change the question or ask for more than a verdict.

use anyhow::{Context, Result, bail, ensure};
use matein::read::Problem;
use matein::render::Style;
use matein::solution::Cut;
use matein::{Game, Goal, Question, Stipulation};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum GoalName {
    Mate,
    Stalemate,
    Draw,
}

#[derive(Clone, clap::Args)]
pub(super) struct Extras {
    /// What to solve, in place of what is stated: #3, =3, h#2, h#2.5, h=3, s#3, r#2, ser-h#8,
    /// ser-h=8 or dia12.5
    #[arg(long, value_name = "S", conflicts_with_all = ["moves", "attacker", "goal"])]
    pub(super) stipulation: Option<Stipulation>,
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
    /// Print the tree without set play and tries
    #[arg(long)]
    solution: bool,
    /// Print the tree without defences that allow a threat, and group those with the same answer
    #[arg(long)]
    brief: bool,
    /// Print the tree up to this move of the attacker
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The letter for the knight in text and HTML, such as S
    #[arg(long, value_name = "LETTER", value_parser = knight)]
    knight: Option<char>,
    /// Judge each problem's soundness, and exit with 1 if one has no solution or too many
    #[arg(long, conflicts_with = "goal")]
    pub(super) unique: bool,
    /// Print one HTML page with each problem's diagram and brief solution; with --tree, its tries too
    #[arg(long, conflicts_with_all = ["json", "pgn", "epd"])]
    pub(super) html: bool,
    /// Print the whole solution of an 8×8 problem as PGN, and nothing else
    #[arg(long, conflicts_with = "json")]
    pub(super) pgn: bool,
}

fn knight(text: &str) -> Result<char> {
    let is_free = |letter: &char| letter.is_uppercase() && !"KQRBPO".contains(*letter);
    text.parse().ok().filter(is_free).context("expected a capital letter that no other piece has")
}

/// What the flags change in every question.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) goal: Goal,
    draw_claims: bool,
    keys: bool,
    pub(super) tree: bool,
    cut: Cut,
    /// Whether every problem's soundness is judged.
    judged: bool,
    pgn: bool,
    html: bool,
    pub(super) proof: bool,
    pub(super) never: bool,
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
        let Self { keys, pgn, html, .. } = *self;
        let mut cut = Cut::default();
        (cut.solution_only, cut.depth) = (self.solution || html && !self.tree, self.depth);
        cut.brief = self.brief || html;
        let (tree, judged) = (self.tree || pgn || cut != Cut::default(), self.unique || html);
        Ok(Terms {
            goal,
            draw_claims: !self.no_draw_claims,
            keys,
            tree,
            cut,
            judged,
            pgn,
            html,
            proof,
            never: true,
        })
    }

    pub(super) fn style(&self) -> Style {
        let mut style = Style::default();
        (style.knight, style.grouped) = (self.knight, self.brief || self.html);
        style
    }
}

impl Terms {
    /// The game to solve, and the question about it.
    pub(super) fn apply(
        self,
        problem: &Problem,
        mut question: Question,
    ) -> Result<(Game, Question)> {
        ensure!(
            !self.pgn || problem.game.as_board().is_some(),
            "there is no PGN on the infinite board, whose squares it cannot name; use --tree"
        );
        let mut game = problem.game.clone();
        if !self.draw_claims {
            game.set_draw_claims(false);
        }
        (question.query.goal, question.never) = (self.goal, self.never);
        question.duals = self.judged || problem.is_composition && self.goal == Goal::Mate;
        (question.keys, question.proof) = (self.keys || question.duals, self.proof);
        // On the plane there is no tree against a slider, and a page does without.
        question.tree = self.tree && !(self.html && game.as_board().is_none());
        question.cut = self.cut;
        question.rated = problem.keys.iter().filter_map(|key| key.mv).collect();
        question.tolerated = if problem.stated.is_some() { 0 } else { question.query.moves };
        Ok((game, question))
    }
}
