//! The flags of `solve` that change the question or ask for more than a verdict, and their files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use matein_core::Goal;

use super::{svg, words};
use crate::geometry::{Game, with_game};
use crate::pool::Answer;
use crate::read::Problem;
use crate::terminal;
use crate::whole::Wanted;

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
    /// Write a proof of the verdict, which `matein verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write the diagram as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// What the flags change in every question.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) goal: Goal,
    pub(super) draw_claims: bool,
    pub(super) wanted: Wanted,
}

impl Extras {
    pub(super) fn terms(&self) -> Result<Terms> {
        let goal = match (self.goal, self.repetition) {
            (GoalName::Draw, Some(repetition)) => Goal::Draw { repetition },
            (_, Some(_)) => bail!("--repetition belongs to --goal draw"),
            (GoalName::Stalemate, None) => Goal::Stalemate,
            _ => Goal::Mate,
        };
        ensure!(
            goal == Goal::Mate || self.proof.is_none(),
            "there are no proofs for the goals stalemate and draw"
        );
        let Self { keys, tree, pgn, .. } = *self;
        let wanted = Wanted { keys, tree: tree || pgn, pgn, proof: self.proof.is_some() };
        Ok(Terms { goal, draw_claims: !self.no_draw_claims, wanted })
    }

    pub(super) fn has_files(&self) -> bool {
        self.files().next().is_some()
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        self.proof.as_deref().into_iter().chain(self.svg.as_deref())
    }

    /// Refuses, before a long search, a file that has no folder or would replace the `input`.
    pub(super) fn check_files(&self, input: &Path) -> Result<()> {
        ensure!(self.proof.is_none() || self.proof != self.svg, "--proof and --svg name one file");
        for path in self.files() {
            let name = path.display();
            ensure!(path != Path::new("-"), "--proof and --svg need a file, not standard output");
            ensure!(folder(path).is_dir(), "cannot write '{name}': its folder does not exist");
            if path.symlink_metadata().is_err() {
                continue;
            }
            // Renaming would replace a link that leads to no file, as /dev/stdout does in a pipe.
            let existing = path.canonicalize().ok().filter(|existing| existing.is_file());
            let existing = existing
                .with_context(|| format!("cannot write '{name}': it is not a regular file"))?;
            ensure!(input.canonicalize().ok() != Some(existing), "'{name}' is the input");
        }
        Ok(())
    }

    pub(super) fn write_files(&self, problem: &Problem, answer: &Answer) -> Result<()> {
        if let Some(path) = &self.svg {
            let mover = words::side(problem.game.mover());
            let sentence = words::sentence_on(answer.whole.goal, answer.verdict);
            let captions =
                problem.id.iter().cloned().chain([format!("{mover} to move. {sentence}")]);
            let (captions, defender): (Vec<_>, _) =
                (captions.collect(), !answer.verdict.attacker());
            let text = with_game!(&problem.game, game => {
                svg::draw(Game::position(game), defender, &captions)
            });
            write_atomically(path, text.as_bytes())?;
        }
        match (&self.proof, &answer.whole.proof) {
            (Some(path), Some(Ok(file))) => write_atomically(path, file)?,
            (Some(_), Some(Err(error))) => return Err(anyhow!("no proof is written: {error:#}")),
            (Some(_), None) => {
                terminal::tell("warning: no proof is written: the work is unfinished")
            }
            (None, _) => {}
        }
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Leaves either the old file or the whole new one, whenever the process ends.
fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // A link keeps pointing to its file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || -> std::io::Result<()> {
        // Opened plainly, the file gets the user's usual permissions and not private ones.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder(&target), create)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write '{}'", path.display()))
}
